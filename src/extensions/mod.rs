//! The extensions. This file is the only place where the core meets one by name.

pub(crate) mod campaign;
pub(crate) mod depths;

use crate::{
    rules::{Loader, Rules},
    window::Front,
};

pub(crate) const LOADERS: &[Loader] = &[campaign::LOADER, depths::LOADER];

pub(crate) fn front_for(rules: &Rules) -> Option<&'static dyn Front> {
    let campaign = rules.extended_by::<campaign::rules::Campaign>().map(|_| &campaign::CampaignFront as _);
    campaign.or(rules.extended_by::<depths::rules::Depths>().map(|_| &depths::DepthsFront as _))
}
