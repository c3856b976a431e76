//! What the hero's hits and the enemies' have in common.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Event, HeroState, HitTag, enemies::Enemies, enemy_attacks::EnemyAttack, hero_attacks::HeroAttack,
    view::CampaignRules,
};
use crate::{
    games::campaign::rules::{Campaign, Element},
    sim::{Cause, Effect, Hit, Hits, SimCommands, StatusId, UnitId},
};

/// One hit, before the target's defences are applied.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct HitSpec {
    pub damage: u32,
    pub element: Element,
    pub status: Option<StatusId>,
    /// In metres.
    pub knockback: f32,
    pub drain_percent: u32,
    pub kind: HitKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum HitKind {
    /// An ordinary hit, which an enemy's shield can block.
    Attack,
    /// A power or a special attack: cannot be blocked, and always applies its status.
    Power,
    /// A hit chained from another enemy: cannot be blocked, and causes no knockback, status or further chain.
    Chained,
}

impl HitSpec {
    pub(super) fn new(kind: HitKind, damage: u32, element: Element, status: Option<StatusId>) -> Self {
        Self { damage, element, status, knockback: 0.0, drain_percent: 0, kind }
    }

    /// A hit with the element and status of the material that the hero is attuned to.
    pub(super) fn by_hero(rules: &Campaign, hero: &HeroState, kind: HitKind, damage: u32) -> Self {
        let material = &rules[hero.material];
        Self::new(kind, damage, material.element, material.status.as_deref().copied())
    }
}

/// Takes over the basic attacks that the shared combat has timed, to give them the campaign's own outcomes.
pub(super) fn intercept_attacks(
    rules: CampaignRules,
    enemies: Enemies,
    mut hits: ResMut<Hits>,
    mut commands: Commands,
) {
    for Hit { attacker, target, damage, .. } in hits.intercept() {
        if enemies.get(attacker).is_some_and(|enemy| rules[enemy.spec.kind].only_specials) {
            continue;
        }
        commands.record(Event::Attacked { by: attacker, target });
        if attacker == rules.hero_unit() {
            commands.trigger(HeroAttack { target, damage });
        } else {
            commands.trigger(EnemyAttack { attacker, target, damage });
        }
    }
}

/// Deals the final damage of a hit, and reports it even if there is none.
pub(super) fn wound(commands: &mut Commands, by: UnitId, target: UnitId, damage: u32, element: Element, tag: HitTag) {
    if damage > 0 {
        commands.apply(Effect::Damage(damage), target, Cause::Unit(by));
    }
    commands.record(Event::Wounded { target, damage, element, tag });
}

pub(super) fn heal(commands: &mut Commands, unit: UnitId, amount: u32) {
    if amount > 0 {
        commands.apply(Effect::Heal(amount), unit, Cause::Unit(unit));
    }
}

pub(super) fn heal_fully(commands: &mut Commands, unit: UnitId) {
    commands.apply(Effect::FULL_HEAL, unit, Cause::Unit(unit));
}
