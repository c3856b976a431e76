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
    /// The site has been used: opened, read, rested at or, for a waypoint, discovered.
    Used(Ref<Site>),
    Heard(Ref<Talk>),
    Passed(Ref<Step>),
    Complete(Ref<Quest>),
    /// The escort that begins at this site is under way.
    Escorting(Ref<Site>),
    /// The hero is at least this level.
    Level(Level),
    /// The hero has spent at least this many stat points.
    Spent(Few),
    /// The hero wears an item of this tier or a higher one.
    Wears(Ref<Tier>),
    HasClass,
    /// The hero has finished the story, on any difficulty.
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
