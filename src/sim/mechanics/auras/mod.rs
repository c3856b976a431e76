//! Deployed Flags, and the bonus that their auras give (GFR-033 to GFR-037).

pub(in crate::sim) mod definitions;

use bevy::{app::App, ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::{inventory, inventory::Inventory};
use crate::{
    data::{Ticks, within},
    sim::{
        Aura, Blocker, BonusSource, Fact, Game, Health, ItemId, Journal, Modifiers, Rules, SlotId, Tick, UnitId,
        colliders::Colliders,
        journal, remedies,
        schedule::{Clock, Phase, Settle},
        units::{Roster, UNIT_HAS_COMPONENTS, rules_of},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Tick, (expire_flags, apply_auras).chain().in_set(Phase::Auras));
    app.add_systems(Settle, apply_auras.in_set(Phase::Auras));
}

#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::sim) struct Flags(pub(in crate::sim) Vec<Flag>);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Flag {
    pub item: ItemId,
    pub at: Vec2,
    pub expires: Ticks,
}

impl Flag {
    pub fn aura(self, rules: &Rules) -> &Aura {
        aura_of(rules, self.item)
    }
}

fn aura_of(rules: &Rules, item: ItemId) -> &Aura {
    rules[item].aura().expect("only items with an aura are deployed")
}

pub(in crate::sim) fn check_deploy(game: Game, slot: SlotId, by: UnitId, at: Vec2) -> Vec<Blocker> {
    let rules = game.rules;
    let item = match inventory::spare_item(game, slot) {
        Ok(item) => item,
        Err(blocker) => return vec![blocker],
    };
    let item_name = &rules[item].name;
    let unit_name = &rules.unit_name(by);
    let Some(aura) = rules[item].aura() else {
        return Blocker::alone(format!("{item_name} cannot be deployed."), game.use_of(item));
    };
    let is_able = rules.is_commanded(by) && aura.by.contains(&rules.kind_id(by));
    let unable = (!is_able).then(|| Blocker::new(format!("{unit_name} cannot deploy {item_name}."), game.use_of(item)));
    let from = game.unit(by).at;
    let too_far = || {
        (!within(from, at, aura.range)).then(|| {
            Blocker::new(
                format!(
                    "That spot is {} from {unit_name}, and the limit is {} m.",
                    remedies::metres_between(from, at),
                    aura.range
                ),
                format!("Choose a nearer spot, or move {unit_name} closer."),
            )
        })
    };
    let no_ground = (!game.is_walkable(at))
        .then(|| Blocker::new("That spot is not walkable ground.", "Choose open ground on the map."));
    // The distance matters only from a unit that could deploy.
    unable.or_else(|| remedies::blocker_unless_alive(game, by)).or_else(too_far).into_iter().chain(no_ground).collect()
}

pub(in crate::sim) fn deploy(world: &mut World, slot: SlotId, by: UnitId, at: Vec2) {
    let item = world.resource_mut::<Inventory>().take(slot).item;
    let expires = world.resource::<Clock>().0 + aura_of(&rules_of(world), item).lasts;
    world.resource_mut::<Flags>().0.push(Flag { item, at, expires });
    journal::record(world, Fact::Deployed { item, by });
}

fn expire_flags(clock: Res<Clock>, mut flags: ResMut<Flags>, mut journal: ResMut<Journal>) {
    for flag in flags.0.extract_if(.., |flag| flag.expires <= clock.0) {
        journal.record(Fact::Expired { item: flag.item });
    }
}

/// Compares the units inside each aura with those that have its bonus. So a unit that moves between two Flags of one
/// item keeps its HP, with no bonus removed and granted again.
fn apply_auras(
    rules: Res<Rules>,
    flags: Res<Flags>,
    colliders: Res<Colliders>,
    roster: Res<Roster>,
    mut units: Query<(&mut Health, &mut Modifiers)>,
    mut journal: ResMut<Journal>,
) {
    if flags.0.is_empty() && units.iter().all(|(_, modifiers)| modifiers.auras().next().is_none()) {
        return;
    }
    let mut inside = Vec::new();
    for flag in &flags.0 {
        let aura = flag.aura(&rules);
        let near = colliders.units_within(flag.at, aura.radius).into_iter();
        inside.extend(
            near.filter(|&(unit, _)| aura.affects.contains(&rules.kind_id(unit))).map(|(unit, _)| (unit, flag.item)),
        );
    }
    inside.sort_unstable();
    inside.dedup();

    for (unit, entity) in roster.iter() {
        let (mut health, mut modifiers) = units.get_mut(entity).expect(UNIT_HAS_COMPONENTS);
        let left: Vec<_> = modifiers.auras().filter(|&item| inside.binary_search(&(unit, item)).is_err()).collect();
        for item in left {
            journal.record(health.revoke(&mut modifiers, &rules, unit, BonusSource::Aura(item)));
        }
    }
    for (unit, item) in inside {
        let Some(entity) = roster.entity(unit) else { continue };
        let (mut health, mut modifiers) = units.get_mut(entity).expect(UNIT_HAS_COMPONENTS);
        if !modifiers.has(BonusSource::Aura(item)) {
            journal.record(health.grant(&mut modifiers, &rules, unit, BonusSource::Aura(item)));
        }
    }
}
