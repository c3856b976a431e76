//! What the story, an unlock or a script can wait for: the shared [`Condition`], with the campaign's own tests in it.

use std::{ops::Deref, sync::OnceLock};

use serde::{Deserialize, Serialize};

use super::{
    Area, AreaId, Class, ClassId, Level, Pack, PackId, Site, SiteId, SmallCount, Step, StepId, Talk, TalkId, Tier,
    TierId,
};
use crate::{
    data::{Check, Checker, Ref, written},
    sim::{Condition, Quest},
};

#[derive(Clone, Copy)]
pub enum StoryTest {
    Reached(AreaId),
    Cleared(PackId),
    /// The site has been used: opened, read, rested at or, for a waypoint, discovered.
    Used(SiteId),
    Heard(TalkId),
    Passed(StepId),
    /// The escort that begins at this site is under way.
    Escorting(SiteId),
    /// The hero is at least this level.
    Level(u32),
    /// The hero has spent at least this many points.
    Spent(u32),
    /// The hero wears an item of this tier or a higher one.
    Wears(TierId),
    HasClass,
    /// The hero has finished the story, on any difficulty.
    Finished,
    Class(ClassId),
}

/// A condition in a file or a script. Once checked, it dereferences to a [`Condition`]. The default always holds.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StoryCondition {
    written: Written,
    #[serde(skip)]
    linked: OnceLock<Condition<StoryTest>>,
}

impl Check for StoryCondition {
    fn check(&self, check: &mut Checker) {
        self.written.check(check);
    }
}

impl Deref for StoryCondition {
    type Target = Condition<StoryTest>;

    fn deref(&self) -> &Condition<StoryTest> {
        self.linked.get_or_init(|| self.written.linked())
    }
}

written! {
    #[derive(Default)]
    #[serde(rename = "Condition")]
    enum Written {
        #[default]
        Always,
        Reached(Ref<Area>),
        Cleared(Ref<Pack>),
        Used(Ref<Site>),
        Heard(Ref<Talk>),
        Passed(Ref<Step>),
        Complete(Ref<Quest>),
        Escorting(Ref<Site>),
        Level(Level),
        Spent(SmallCount),
        Wears(Ref<Tier>),
        HasClass,
        Finished,
        Class(Ref<Class>),
        All(Vec<Written>),
        Any(Vec<Written>),
        Not(Box<Written>),
    }
}

impl Written {
    fn linked(&self) -> Condition<StoryTest> {
        Condition::Own(match self {
            Self::Always => return Condition::All(Vec::new()),
            Self::Complete(quest) => return Condition::Complete(**quest),
            Self::All(parts) => return Condition::All(parts.iter().map(Self::linked).collect()),
            Self::Any(parts) => return Condition::Any(parts.iter().map(Self::linked).collect()),
            Self::Not(part) => return Condition::Not(Box::new(part.linked())),
            Self::Reached(area) => StoryTest::Reached(**area),
            Self::Cleared(pack) => StoryTest::Cleared(**pack),
            Self::Used(site) => StoryTest::Used(**site),
            Self::Heard(talk) => StoryTest::Heard(**talk),
            Self::Passed(step) => StoryTest::Passed(**step),
            Self::Escorting(site) => StoryTest::Escorting(**site),
            Self::Level(level) => StoryTest::Level(level.get()),
            Self::Spent(points) => StoryTest::Spent(points.get()),
            Self::Wears(tier) => StoryTest::Wears(**tier),
            Self::HasClass => StoryTest::HasClass,
            Self::Finished => StoryTest::Finished,
            Self::Class(class) => StoryTest::Class(**class),
        })
    }
}
