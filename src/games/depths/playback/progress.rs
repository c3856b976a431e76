//! The player's permanent progress, keyed by name. The field names are the save format.
//!
//! A save falls back on this when the rules have changed since it was made. The Diver then resumes at the Workstation,
//! and the Potions of an unfinished dive and the inputs of a running job are refunded. An owned good that the scenario
//! no longer defines is an error, so that nothing is dropped silently.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{
    data::{Ticks, files::Name},
    games::depths::{
        rules::{Stat, Stats},
        sim::{GameMut, Record, View},
    },
    sim::{QuestState, Rules},
};

/// Limits on a loaded save. No real game comes near them, and within them no sum overflows.
const MAX_LEVEL: u32 = 200;
const MAX_COUNT: u64 = 1 << 48;

#[derive(Serialize, Deserialize)]
pub(super) struct Progress {
    tick: Ticks,
    level: u32,
    xp: u32,
    points: Stats,
    cleared: usize,
    storage: IndexMap<Name, u64>,
    loadout: IndexMap<Name, u32>,
    tiers: Vec<Record>,
    /// One that the tree no longer has, or no longer leads to, can be chosen anew.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    abilities: Vec<Name>,
}

impl Progress {
    pub(super) fn of(View { game, rules, state }: View) -> Self {
        let mut storage: Vec<_> = game.rules.goods.ids().map(|good| game.stored(good)).collect();
        let below = state.dive.iter().filter(|dive| dive.ending.is_none());
        let brought = below.flat_map(|dive| rules.diver.potions.iter().zip(&dive.brought));
        let brought = brought.map(|((_, potion), &count)| (*potion.good, count.into()));
        let committed = game.buildings().filter_map(|building| building.job).flat_map(|job| game.rules[job].goods());
        for (good, count) in brought.chain(committed) {
            storage[good.index()] += count;
        }
        Self {
            tick: game.now(),
            level: state.level,
            xp: state.xp,
            points: state.points,
            cleared: state.cleared,
            storage: game.rules.goods.ids().map(|good| game.rules.goods.key(good).clone()).zip(storage).collect(),
            loadout: rules.diver.potions.ids().map(|id| (rules.key(id).clone(), state.loadout[id.index()])).collect(),
            tiers: state.records.clone(),
            abilities: state.learned.iter().map(|&ability| rules.key(ability).clone()).collect(),
        }
    }

    pub(super) fn check(&self, rules: &Rules) -> Result<(), String> {
        if !(1..=MAX_LEVEL).contains(&self.level) {
            return Err(format!("its level is {}, and must be from 1 to {MAX_LEVEL}", self.level));
        }
        if Stat::ALL.iter().map(|&stat| u64::from(self.points[stat])).sum::<u64>() >= self.level.into() {
            return Err("it has spent more points than its level gives".into());
        }
        let times = self.tiers.iter().map(|record| record.time.0).chain([self.tick.0]);
        if times.chain(self.storage.values().copied()).any(|count| count > MAX_COUNT) {
            return Err("it holds a time or an amount that is too large".into());
        }
        self.storage.iter().filter(|(_, count)| **count > 0).try_for_each(|(good, _)| rules.goods.find(good).map(drop))
    }

    pub(super) fn restore_into(&self, GameMut { shared, rules, state }: &mut GameMut) {
        let own = shared.game().rules.clone();
        shared.set_clock(self.tick);
        for good in own.goods.ids() {
            let wanted = self.storage.get(own.goods.key(good)).copied().unwrap_or(0);
            shared.change_stock(good, wanted as i64 - shared.game().stored(good) as i64, "saved");
        }
        state.level = self.level;
        state.xp = self.xp;
        state.points = self.points;
        state.gain_levels(rules);
        state.cleared = self.cleared;
        for (record, saved) in state.records.iter_mut().zip(&self.tiers) {
            *record = *saved;
        }
        for ability in rules.diver.abilities.ids().filter(|&ability| self.abilities.contains(rules.key(ability))) {
            let is_next = View { game: shared.game(), rules, state }.is_next_in_tree(ability);
            state.learned.extend(is_next.then_some(ability));
        }
        let chosen = |id| self.loadout.get(rules.key(id)).map_or(0, |&count| count.min(rules.diver.weight_limit.get()));
        state.loadout = rules.diver.potions.ids().map(chosen).collect();
        for dungeon in rules.tiers().take(state.cleared).filter_map(|tier| rules.ended_by(tier)) {
            shared.count(own[*dungeon.quest].goal);
            shared.set_quest(*dungeon.quest, QuestState::Complete);
        }
    }
}
