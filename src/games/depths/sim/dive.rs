//! How a dive begins, and what each of its three endings keeps.

use super::{Dive, Ending, Event, GameMut, View, floor::Floor};
use crate::{
    data::percent_of,
    games::depths::rules::{Direction, Grid, TierId},
    sim::{Blocker, Dice, Fact},
};

impl View<'_> {
    /// What the stairs of `tier` would give now.
    pub fn xp_at_stairs(self, tier: TierId) -> u32 {
        let xp = self.rules[tier].xp.get();
        let share = self.rules.dungeons.again_xp_percent.filter(|_| tier.index() < self.state.cleared);
        share.map_or(xp, |share| percent_of(xp, share.get()))
    }

    pub(super) fn check_dive(self, tier: TierId) -> Result<(), Blocker> {
        let reached = self.state.deepest_tier();
        if tier > reached {
            let cause = format!("She has not reached Tier {}.", tier.number());
            return Err(Blocker::new(cause, format!("Clear Tier {} first.", reached.number())));
        }
        self.game.buildings().find(|building| building.job.is_some()).map_or(Ok(()), |busy| {
            let cause = format!("The {} is at work, and nothing is crafted below.", self.game.rules[busy.id].name);
            Err(Blocker::new(cause, format!("Wait {}.", busy.remaining.countdown())))
        })
    }
}

impl GameMut<'_> {
    pub(super) fn begin_dive(&mut self, tier: TierId) {
        let brought = self.view().packed();
        self.store_potions(&brought, -1, "taken below");
        let record = &mut self.state.records[tier.index()];
        record.dives = record.dives.saturating_add(1);
        // Each dive has its own random streams, so its floor does not depend on the rolls of earlier dives.
        let seed = self.shared.game().rules.seed;
        let number = self.state.dives();
        let floor = Floor::lay_out(self.rules, tier, &mut Dice::new(seed, &format!("floor {number}")));
        self.state.at = floor.start;
        self.state.facing = Direction::default();
        self.state.visiting = None;
        self.state.dive = Some(Dive {
            tier,
            seen: Grid::new(floor.ground.size()),
            floor,
            health: self.state.stats(self.rules).health,
            ready_at: 0,
            turns: 0,
            effects: Default::default(),
            belt: brought.clone(),
            brought,
            haul: Default::default(),
            xp: 0,
            dice: Dice::new(seed, &format!("turns {number}")),
            began: self.shared.game().now(),
            ending: None,
            tactics: Default::default(),
        });
        self.look_around();
        self.tell(Event::Dived(tier));
        self.shared.record(Fact::Checkpoint);
    }

    pub(super) fn reach_stairs(&mut self) {
        let tier = self.dive().tier;
        let before = self.state.level;
        let xp = self.dive().xp.saturating_add(self.view().xp_at_stairs(tier));
        self.dive_mut().xp = xp;
        self.state.xp = self.state.xp.saturating_add(xp);
        self.state.gain_levels(self.rules);
        for (good, count) in self.dive().haul.clone() {
            self.shared.change_stock(good, count.into(), "kept at the stairs");
        }
        self.state.records[tier.index()].level.get_or_insert(self.state.level);
        self.state.cleared = self.state.cleared.max(tier.number());
        if let Some(dungeon) = self.rules.ended_by(tier) {
            let goal = self.shared.game().rules[*dungeon.quest].goal;
            self.shared.count(goal);
        }
        self.end_dive(Ending::Cleared(self.state.level - before));
        for level in before + 1..=self.state.level {
            self.tell(Event::Levelled(level));
        }
    }

    pub(super) fn end_dive(&mut self, ending: Ending) {
        let now = self.shared.game().now();
        let is_death = matches!(ending, Ending::Fell(..));
        let returns_all = is_death || ending == Ending::Left && self.rules.diver.leaving_returns_potions;
        let dive = self.dive_mut();
        dive.ending = Some(ending);
        let &mut Dive { tier, turns, began, .. } = dive;
        let carried = dive.carried();
        let used = dive.brought.iter().sum::<u32>() - dive.belt.iter().sum::<u32>();
        let returned = if returns_all { dive.brought.clone() } else { dive.belt.clone() };
        self.store_potions(&returned, 1, "brought back");

        let record = &mut self.state.records[tier.index()];
        record.deaths = record.deaths.saturating_add(is_death.into());
        record.turns = record.turns.saturating_add(turns);
        record.potions = record.potions.saturating_add(used);
        record.time = record.time + (now - began);
        self.tell(Event::Ended { tier, ending, carried });
        self.shared.record(Fact::Checkpoint);
    }

    fn store_potions(&mut self, counts: &[u32], sign: i64, cause: &'static str) {
        for ((_, potion), &count) in self.rules.diver.potions.iter().zip(counts).filter(|(_, count)| **count > 0) {
            self.shared.change_stock(*potion.good, sign * i64::from(count), cause);
        }
    }
}
