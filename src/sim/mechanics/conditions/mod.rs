//! Questions about the state of a game, which scripts and stories wait for.

use std::sync::Arc;

use crate::sim::{BuildingId, Game, GoodId, Intent, ItemId, QuestId, QuestState, Slot, UnitId};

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
}

impl<Own> Condition<Own> {
    pub fn holds_with(&self, game: Game, answer: &impl Fn(&Own) -> bool) -> bool {
        match *self {
            Self::Defeated(unit) => game.is_known(unit) && !game.life(unit).is_alive(),
            Self::Alive(unit) => game.life(unit).is_alive(),
            Self::Hurt(unit) => game.unit(unit).health.current() < game.unit(unit).health.max(),
            Self::Idle(unit) => game.is_known(unit) && game.unit(unit).intent == Intent::Idle,
            Self::Stored(good, count) => game.stored(good) >= count,
            Self::Holding(item) => {
                game.slots().any(|(_, slot)| slot.item() == Some(item) && !matches!(slot, Slot::Reserved { .. }))
            }
            Self::Finished(building) => game.building(building).is_some_and(|placed| placed.job.is_none()),
            Self::Complete(quest) => game.quest(quest) == QuestState::Complete,
            Self::All(ref parts) => parts.iter().all(|part| part.holds_with(game, answer)),
            Self::Any(ref parts) => parts.iter().any(|part| part.holds_with(game, answer)),
            Self::Not(ref part) => !part.holds_with(game, answer),
            Self::Own(ref question) => answer(question),
        }
    }
}
