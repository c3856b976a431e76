//! What the story, an unlock or a script can wait for.

use serde::{Deserialize, Serialize};

use super::{Area, Class, Few, Level, Links, Pack, Site, Step, Talk, Tier};
use crate::{
    data::{Checker, Ref},
    sim::Quest,
};

#[derive(Default, Serialize, Deserialize)]
pub enum Condition {
    #[default]
    Always,
    Reached(Ref<Area>),
    Cleared(Ref<Pack>),
    /// Opened, read, rested at, or for a waypoint discovered.
    Used(Ref<Site>),
    Heard(Ref<Talk>),
    Passed(Ref<Step>),
    Complete(Ref<Quest>),
    /// The escort that begins there is on its way.
    Escorting(Ref<Site>),
    /// At least.
    Level(Level),
    Spent(Few),
    Wears(Ref<Tier>),
    HasClass,
    /// She has been through the whole story, on any difficulty.
    Finished,
    Class(Ref<Class>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
}

impl Condition {
    pub fn link(&self, check: &mut Checker, links: Links) {
        match self {
            Self::Reached(area) => links.to(check, "", [area]),
            Self::Cleared(pack) => links.to(check, "", [pack]),
            Self::Used(site) | Self::Escorting(site) => links.to(check, "", [site]),
            Self::Heard(talk) => links.to(check, "", [talk]),
            Self::Passed(step) => links.to(check, "", [step]),
            Self::Complete(quest) => quest.link(check, "", &links.core.quests),
            Self::Wears(tier) => links.to(check, "", [tier]),
            Self::Class(class) => links.to(check, "", [class]),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.link(check, links)),
            Self::Not(part) => part.link(check, links),
            Self::Always | Self::Level(_) | Self::Spent(_) | Self::HasClass | Self::Finished => {}
        }
    }
}
