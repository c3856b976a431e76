//! One unit's part in a fight, and what its items did for it.
//!
//! For each item, a "ghost" copy of the unit takes the same hits without that item's HP and armor. Hits that the unit
//! survives and the ghost does not are credited to the item.

use std::collections::BTreeMap;

use super::Fighter;
use crate::sim::{
    BonusSource, Change, Entry, Fact, Game, ItemId, ModifierSource, Modifiers, Rules, SkillState, Stat, UnitId,
};

#[derive(Clone)]
pub(super) struct Ledger {
    pub(super) fighter: Fighter,
    /// The unit has fallen, and has neither dealt nor taken a hit since, though it may have respawned.
    pub(super) is_out: bool,
    base_hp: u32,
    /// The HP bonus that each item currently gives the unit.
    held: BTreeMap<ItemId, u32>,
    ghosts: BTreeMap<ItemId, Ghost>,
    /// The ghost with no item bonuses at all.
    bare: Ghost,
    /// The HP that enemies lost to its basic attacks, and would not have without each item.
    damage_added: BTreeMap<ItemId, u64>,
    /// HP gained during the fight, less any that was lost again when a bonus ended.
    pub(super) hp_from_equipping: u64,
    pub(super) hp_from_auras: u64,
}

#[derive(Clone, Copy, Default)]
struct Ghost {
    hp: u32,
    /// How many hits the unit survived that left this ghost dead.
    outlasted: u32,
}

impl Ledger {
    /// `pending` are facts that the game state already reflects, but that no ledger has counted yet.
    pub(super) fn open(game: Game, unit: UnitId, pending: &[Entry]) -> Self {
        let rules = game.rules;
        let health = game.unit(unit).health;
        let first_hit = pending.iter().find_map(|entry| match entry.fact {
            Fact::Hit { target, hp, .. } if target == unit => Some(hp.before),
            _ => None,
        });
        let mut held: BTreeMap<_, _> = game.unit(unit).bonuses().map(|bonus| (bonus.source.item(), bonus.hp)).collect();
        // If the first hit killed the unit, its auras are already gone, so add them back.
        held.extend(pending.iter().filter_map(|entry| match entry.fact {
            Fact::Bonus { unit: same, source, gained: false, max_hp, .. } if same == unit => {
                Some((source.item(), max_hp.before - max_hp.after))
            }
            _ => None,
        }));
        let hp = first_hit.unwrap_or(health.current());
        let bonuses = held.values().sum::<u32>();
        let skills =
            rules.skills.iter().filter(|&(id, skill)| skill.hero == unit && game.skill(id) == SkillState::Equipped);
        let ghost = |bonus: u32| Ghost { hp: hp.saturating_sub(bonus).max(1), outlasted: 0 };
        Self {
            fighter: Fighter {
                name: rules.unit_name(unit).into_owned(),
                hp,
                max_hp: health.max().max(health.base() + bonuses),
                gear: held.keys().map(|&item| rules[item].short.clone()).collect(),
                skills: skills.map(|(_, skill)| skill.name.clone()).collect(),
                dealt: 0,
                taken: 0,
                falls: 0,
                hp_left: hp,
            },
            is_out: false,
            base_hp: health.base(),
            ghosts: held.iter().map(|(&item, &bonus)| (item, ghost(bonus))).collect(),
            bare: ghost(bonuses),
            damage_added: BTreeMap::new(),
            held,
            hp_from_equipping: 0,
            hp_from_auras: 0,
        }
    }

    pub(super) fn take_hit(&mut self, game: Game, unit: UnitId, damage: u32, blocked: u32, hp: Change<u32>) {
        self.fighter.taken += u64::from(hp.before - hp.after);
        self.fighter.hp_left = hp.after;
        self.fighter.falls += u32::from(hp.after == 0);
        self.is_out = hp.after == 0;
        let modifiers = game.unit(unit).modifiers;
        let ghosts = self.ghosts.iter_mut().map(|(&item, ghost)| (ghost, without(modifiers, item)));
        for (ghost, modifiers) in ghosts.chain([(&mut self.bare, Modifiers::of_kind(game.rules.kind_of(unit)))]) {
            ghost.hp = ghost.hp.saturating_sub(modifiers.damage_taken(damage + blocked));
            ghost.outlasted += u32::from(ghost.hp == 0 && hp.after > 0);
        }
    }

    /// Credits each item with its share of a basic attack that did `damage`, as far as the target had `hp` to lose.
    pub(super) fn credit_weapons(&mut self, game: Game, unit: UnitId, damage: u32, hp: Change<u32>) {
        let modifiers = game.unit(unit).modifiers;
        let base = game.rules.kind_of(unit).attack.map_or(0, |attack| attack.damage);
        let full = u64::from(modifiers.damage(base, 100).max(1));
        for &item in self.held.keys() {
            let weaker = u64::from(damage) * u64::from(without(modifiers, item).damage(base, 100)) / full;
            *self.damage_added.entry(item).or_default() += u64::from(hp.before - hp.after).saturating_sub(weaker);
        }
    }

    pub(super) fn heal(&mut self, hp: Change<u32>) {
        self.fighter.hp_left = hp.after;
        for ghost in self.ghosts.values_mut().chain([&mut self.bare]).filter(|ghost| ghost.hp > 0) {
            ghost.hp = (ghost.hp + hp.after - hp.before).min(hp.after);
        }
    }

    pub(super) fn change_bonus(&mut self, source: BonusSource, gained: bool, hp: Change<u32>, max_hp: Change<u32>) {
        let item = source.item();
        let healed = match source {
            BonusSource::Gear(_) => &mut self.hp_from_equipping,
            BonusSource::Aura(_) => &mut self.hp_from_auras,
        };
        *healed = (*healed + u64::from(hp.after)).saturating_sub(hp.before.into());
        self.fighter.hp_left = hp.after;
        if gained {
            self.held.insert(item, max_hp.after - max_hp.before);
            self.ghosts.entry(item).or_insert(Ghost { hp: hp.before, outlasted: 0 });
        } else {
            self.held.remove(&item);
        }
        for (other, ghost) in self.ghosts.iter_mut().filter(|(other, ghost)| **other != item && ghost.hp > 0) {
            let own_max = max_hp.after - self.held.get(other).unwrap_or(&0);
            ghost.hp = (ghost.hp + hp.after.saturating_sub(hp.before)).min(own_max);
        }
    }

    pub(super) fn respawn(&mut self, hp: u32) {
        self.fighter.hp_left = hp;
        self.bare.hp = self.base_hp;
        for (item, ghost) in &mut self.ghosts {
            ghost.hp = hp - self.held.get(item).unwrap_or(&0);
        }
    }

    pub(super) fn items(&self) -> impl Iterator<Item = ItemId> {
        self.ghosts.keys().copied()
    }

    pub(super) fn has_items(&self) -> bool {
        !self.ghosts.is_empty()
    }

    /// Whether one of its items raises a stat other than HP.
    pub(super) fn has_more_than_hp(&self, rules: &Rules) -> bool {
        self.ghosts.keys().any(|&item| !rules[item].gives.is_empty())
    }

    pub(super) fn damage_added(&self) -> u64 {
        self.damage_added.values().sum()
    }

    /// Whether the unit never died, but would have without its items.
    pub(super) fn was_saved(&self) -> bool {
        self.fighter.falls == 0 && self.bare.outlasted > 0
    }

    /// How many extra hits the unit survived thanks to all its items together.
    pub(super) fn hits_bought(&self) -> u32 {
        self.bare.outlasted
    }

    pub(super) fn findings(&self, rules: &Rules) -> Vec<String> {
        let Fighter { name, falls, taken, hp_left, .. } = &self.fighter;
        let what = if self.has_more_than_hp(rules) { "" } else { " HP" };
        let effect = |items: &str, ghost: Ghost| match (ghost.outlasted, falls) {
            (0, _) => None,
            (_, 0) => Some(format!("{name} survived on {items}{what}.")),
            (count, _) => Some(format!("{name} stood {} longer on {items}{what}, and still fell.", hits(count))),
        };
        let names = |items: &[ItemId]| items.iter().map(|&item| &*rules[item].short).collect::<Vec<_>>().join(" and ");
        let (useful, idle): (Vec<ItemId>, Vec<ItemId>) =
            self.ghosts.keys().partition(|item| self.ghosts[item].outlasted > 0);
        let mut findings: Vec<_> =
            useful.iter().filter_map(|item| effect(&rules[*item].short, self.ghosts[item])).collect();
        let weapons = self.damage_added.iter().filter(|(_, added)| **added > 0);
        findings
            .extend(weapons.map(|(&item, added)| format!("{} added {added} damage for {name}.", rules[item].short)));
        // An item that works through speed, range or healing may have mattered in ways that no ghost shows.
        let is_all_counted = |item: &ItemId| {
            let is_counted = |(stat, _)| matches!(stat, Stat::Damage | Stat::Might | Stat::Armor | Stat::Life);
            rules[*item].gives.iter().all(is_counted)
        };
        let (mut idle, uncounted): (Vec<ItemId>, Vec<ItemId>) = idle.into_iter().partition(is_all_counted);
        findings.extend(
            uncounted
                .iter()
                .map(|&item| format!("{} gave {name} {}.", rules[item].short, rules[item].bonus_in_words())),
        );
        idle.retain(|item| self.damage_added.get(item).is_none_or(|&added| added == 0));
        if idle.is_empty() {
            return findings;
        }
        // Items can matter together even if none matters singly, as when either one would have been enough.
        let together = effect(&names(&idle), self.bare).filter(|_| useful.is_empty());
        findings.push(together.unwrap_or_else(|| {
            let why = match (taken, falls) {
                (0, _) => "was never hit".into(),
                (_, 0) => format!("had {hp_left} HP left"),
                _ => "fell on the same hit".into(),
            };
            format!("{} made no difference to {name}, who {why}.", names(&idle))
        }));
        findings
    }
}

fn without(modifiers: &Modifiers, item: ItemId) -> Modifiers {
    modifiers
        .without(ModifierSource::Item(BonusSource::Gear(item)))
        .without(ModifierSource::Item(BonusSource::Aura(item)))
}

pub(super) fn hits(count: u32) -> String {
    if count == 1 { "1 hit".into() } else { format!("{count} hits") }
}
