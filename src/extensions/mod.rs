//! The extensions. This file is the only place where the core meets one by name.

pub(crate) mod campaign;

use crate::{
    rules::{Loader, Rules},
    window::Front,
};

pub(crate) const LOADERS: &[Loader] = &[campaign::LOADER];

pub(crate) fn front_for(rules: &Rules) -> Option<&'static dyn Front> {
    rules.extended_by::<campaign::rules::Campaign>().map(|_| &campaign::CampaignFront as _)
}
