//! Questions about the state of a game, which scripts, triggers and stories wait for.

pub(in crate::sim) mod definitions;
mod words;

use std::sync::Arc;

use crate::{
    data::Ticks,
    sim::{BuildingId, Game, GoodId, ItemId, QuestId, QuestState, Raid, Slot, TriggerId, UnitId, UnitView, ZoneId},
};

/// A question that only a game's own rules can answer.
pub type Test = Arc<dyn Fn(Game) -> bool + Send + Sync>;

/// `Own` is the form in which a game asks its own questions.
pub enum Condition<Own = Test> {
    /// The unit has been on the map, and is not alive now.
    Defeated(UnitId),
    Alive(UnitId),
    Hurt(UnitId),
    Idle(UnitId),
    /// Storage holds at least this much.
    Stored(GoodId, u64),
    Holding(ItemId),
    /// The Building is placed, and has no job.
    Finished(BuildingId),
    Complete(QuestId),
    /// The Quest's deadline has passed.
    Failed(QuestId),
    /// The clock is at or after this time.
    Time(Ticks),
    /// The trigger last fired at least this long ago.
    Since(TriggerId, Ticks),
    Placed(BuildingId),
    /// The Building has been destroyed, and not rebuilt.
    Destroyed(BuildingId),
    /// One of the player's units stands in the zone.
    Entered(ZoneId),
    /// No enemy that belongs to the zone is alive, apart from raiders.
    Cleared(ZoneId),
    /// None of the player's units is alive.
    Wiped,
    GameOver,
    /// With no parts, this always holds.
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    Own(Own),
}

impl Condition {
    pub fn holds(&self, game: Game) -> bool {
        self.holds_with(game, &|test| test(game))
    }

    /// The first time from `earliest` on at which the condition will hold, if nothing changes but the clock.
    pub fn next_time(&self, game: Game, earliest: Ticks) -> Option<Ticks> {
        let turning_points = self.parts().into_iter().filter_map(|part| part.time_of_turning(game));
        let times = turning_points.filter(|&time| time > earliest).chain([earliest]);
        times.filter(|&time| self.holds_at(game, time, &|test| test(game))).min()
    }
}

impl<Own> Condition<Own> {
    pub fn holds_with(&self, game: Game, answer: &impl Fn(&Own) -> bool) -> bool {
        self.holds_at(game, game.now(), answer)
    }

    /// The questions that the condition is made of, without the `All`, `Any` and `Not` that join them.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::parts).collect(),
            Self::Not(part) => part.parts(),
            question => vec![question],
        }
    }

    /// When a question about the clock turns true.
    fn time_of_turning(&self, game: Game) -> Option<Ticks> {
        match *self {
            Self::Time(time) => Some(time),
            Self::Since(trigger, wait) => game.last_firing(trigger).map(|fired| fired + wait),
            _ => None,
        }
    }

    fn holds_at(&self, game: Game, now: Ticks, answer: &impl Fn(&Own) -> bool) -> bool {
        let living_party = || game.party().map(|unit| game.unit(unit)).filter(UnitView::is_alive);
        match *self {
            Self::Failed(quest) => game.quest(quest) == QuestState::Failed,
            Self::Time(_) | Self::Since(..) => self.time_of_turning(game).is_some_and(|time| time <= now),
            Self::Placed(building) => game.building(building).is_some(),
            Self::Destroyed(building) => game.is_destroyed(building),
            Self::Entered(zone) => living_party().any(|unit| game.rules[zone].contains(unit.at)),
            Self::Cleared(zone) => game.defenders_of(zone).next().is_none(),
            Self::Wiped => living_party().next().is_none(),
            Self::GameOver => game.over().is_some(),
            Self::Defeated(unit) => game.is_known(unit) && !game.life(unit).is_alive(),
            Self::Alive(unit) => game.life(unit).is_alive(),
            Self::Hurt(unit) => game.unit(unit).health.current() < game.unit(unit).health.max(),
            Self::Idle(unit) => game.is_known(unit) && game.is_idle(unit),
            Self::Stored(good, count) => game.stored(good) >= count,
            Self::Holding(item) => {
                game.slots().any(|(_, slot)| slot.item() == Some(item) && !matches!(slot, Slot::Reserved { .. }))
            }
            Self::Finished(building) => game.building(building).is_some_and(|placed| placed.job.is_none()),
            Self::Complete(quest) => game.quest(quest) == QuestState::Complete,
            Self::All(ref parts) => parts.iter().all(|part| part.holds_at(game, now, answer)),
            Self::Any(ref parts) => parts.iter().any(|part| part.holds_at(game, now, answer)),
            Self::Not(ref part) => !part.holds_at(game, now, answer),
            Self::Own(ref question) => answer(question),
        }
    }
}

impl Game<'_> {
    /// The living enemies whose home is `zone`, apart from those that it has sent on a raid.
    pub fn defenders_of(self, zone: ZoneId) -> impl Iterator<Item = UnitId> {
        self.unit_ids().filter(move |&unit| {
            !self.rules.is_players(unit)
                && self.life(unit).is_alive()
                && self.home(unit).zone == zone
                && self.component::<Raid>(unit).is_none()
        })
    }
}
