//! The orders of Depths: what blocks each, and which rule carries it out.

use super::{Dive, Ending, GameMut, View};
use crate::{
    games::depths::rules::{AbilityId, Cell, Direction, PotionId, Stat, Station, TierId},
    sim::{Blocker, Custom, Order},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Act {
    /// Moves one tile, or bumps into what is there: attacks an enemy, collects a Crystal, strikes a breakable or opens a station.
    Step(Direction),
    Wait,
    Drink(PotionId),
    /// Uses an ability. A shot goes to the enemy on that tile, or with none to the nearest that it can hit.
    Use(AbilityId, Option<Cell>),
    /// Abandons the dive.
    Leave,

    Visit(Station),
    /// Closes the station's screen, or the dive's result screen.
    Close,
    /// Starts the Potion's Recipe, and packs the Potion if it fits.
    Craft(PotionId),
    Pack(PotionId),
    Unpack(PotionId),
    Spend(Stat),
    Learn(AbilityId),
    Dive(TierId),
}

impl From<Act> for Order {
    fn from(act: Act) -> Self {
        Self::Custom(Custom::new(act))
    }
}

impl Act {
    pub fn of(order: &Order) -> Option<Self> {
        if let Order::Custom(own) = order { own.get().copied() } else { None }
    }
}

impl<'w> View<'w> {
    pub(super) fn blockers(self, order: &Order) -> Vec<Blocker> {
        let verdict = match (Act::of(order), order) {
            (Some(Act::Craft(potion)), _) if let Some(recipe) = self.recipe_of(potion) => {
                return self.game.blockers(&Order::Start(recipe));
            }
            (Some(act), _) => self.check(act),
            (None, Order::Start(_)) => self.require_no_dive("Nothing is crafted below."),
            (None, _) => Ok(()),
        };
        verdict.err().into_iter().collect()
    }

    fn check(self, act: Act) -> Result<(), Blocker> {
        match act {
            Act::Step(way) => self.check_step(way),
            Act::Wait | Act::Leave => self.require_dive().map(drop),
            Act::Drink(potion) => self.check_drink(self.require_dive()?, potion),
            Act::Use(ability, at) => self.check_use(self.require_dive()?, ability, at),
            Act::Craft(potion) => {
                Err(Blocker::new(format!("No Recipe makes a {}.", self.potion_name(potion)), "Choose another Potion."))
            }
            Act::Learn(ability) => {
                self.require_no_dive("Nothing is learned below.").and_then(|()| self.check_learn(ability))
            }
            Act::Visit(Station::Abilities) if self.rules.diver.abilities.is_empty() => {
                Err(Blocker::new("This scenario has no abilities.", "Choose another station."))
            }
            Act::Visit(_) => self.require_no_dive("She is far below the Workstation."),
            Act::Close
                if self.state.visiting.is_none() && self.state.dive.as_ref().is_none_or(|it| it.ending.is_none()) =>
            {
                Err(Blocker::new("No screen is open.", "Walk into a station of the Workstation to open one."))
            }
            Act::Close => Ok(()),
            Act::Pack(potion) => {
                self.require_no_dive("Nothing is packed below.").and_then(|()| self.check_pack(potion))
            }
            Act::Unpack(potion) => {
                self.require_no_dive("Nothing is packed below.").and_then(|()| self.check_unpack(potion))
            }
            Act::Spend(_) if self.state.unspent() == 0 => {
                Err(Blocker::new("She has no point to spend.", "Each level gives one. Bring XP to a Tier's stairs."))
            }
            Act::Spend(_) => self.require_no_dive("No point is spent below."),
            Act::Dive(tier) => self.require_no_dive("She is below already.").and_then(|()| self.check_dive(tier)),
        }
    }

    /// Refuses with the cause `otherwise` if a dive is under way.
    fn require_no_dive(self, otherwise: &str) -> Result<(), Blocker> {
        self.under_way().map_or(Ok(()), |dive| {
            Err(Blocker::new(otherwise, format!("Reach {}, or leave the Tier.", self.rules.goal_of(dive.tier))))
        })
    }

    /// The dive that is under way, or a refusal if there is none.
    fn require_dive(self) -> Result<&'w Dive, Blocker> {
        self.under_way().ok_or_else(|| Blocker::new("She is not on a dive.", "Take the way down."))
    }

    /// Whether a step into `cell` would do anything, enemies and seals aside.
    pub fn can_step_into(self, cell: Cell) -> bool {
        self.is_walkable(cell) || self.station_at(cell).is_some() || self.breakable_at(cell).is_some()
    }

    fn check_step(self, way: Direction) -> Result<(), Blocker> {
        let to = self.state.at + way.step();
        if self.state.dive.is_some() && self.under_way().is_none() {
            Err(Blocker::new("This dive is over.", "Go back to the Workstation, or dive again."))
        } else if let Some((dive, guardian)) = self.under_way().zip(self.guardian())
            && to == dive.floor.stairs
            && self.enemy_at(to).is_none()
        {
            let cause = format!("A seal is on {}.", self.rules.goal_of(dive.tier));
            Err(Blocker::new(cause, format!("Defeat the {}.", self.rules[guardian.kind].name)))
        } else if self.can_step_into(to) {
            Ok(())
        } else {
            Err(Blocker::new("The way is blocked.", "Step another way."))
        }
    }
}

impl GameMut<'_> {
    pub(super) fn carry_out(&mut self, act: Act) {
        match act {
            Act::Step(way) if self.state.dive.is_none() => self.stroll(way),
            Act::Step(way) => self.step(way),
            Act::Wait => self.take_turn(|_| {}),
            Act::Drink(potion) => self.take_turn(|play| play.drink(potion)),
            Act::Use(ability, at) => self.use_ability(ability, at),
            Act::Leave => self.end_dive(Ending::Left),
            Act::Visit(station) => self.visit(Some(station)),
            Act::Close => self.visit(None),
            Act::Craft(potion) => self.craft(potion),
            Act::Learn(ability) => self.learn(ability),
            Act::Pack(potion) => self.pack(potion, 1),
            Act::Unpack(potion) => self.pack(potion, -1),
            Act::Spend(stat) => self.spend(stat),
            Act::Dive(tier) => self.begin_dive(tier),
        }
    }
}
