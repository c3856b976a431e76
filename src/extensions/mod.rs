//! The extensions. This file is the only place where the core meets one by name.

pub mod campaign;
pub mod depths;

use crate::{
    rules::{Loader, Rules},
    window::Front,
};

pub const LOADERS: &[Loader] = &[campaign::LOADER, depths::LOADER];

pub fn front_for(rules: &Rules) -> Option<&'static dyn Front> {
    let campaign = rules.extended_by::<campaign::rules::Campaign>().map(|_| &campaign::CampaignFront as _);
    campaign.or(rules.extended_by::<depths::rules::Depths>().map(|_| &depths::DepthsFront as _))
}
