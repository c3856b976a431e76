//! Stats: each is a base value from the unit's kind, plus modifiers that have a source and perhaps an end.

mod boosts;
pub(in crate::sim) mod definitions;
mod health;
mod modifiers;
mod sheet;

use bevy::{app::App, ecs::prelude::*};

pub(in crate::sim) use self::{boosts::AddBoost, health::StoredHealth};
pub use self::{
    health::Health,
    modifiers::{BonusSource, ItemHpBonus, Modifier, ModifierSource, Modifiers},
    sheet::stat_changes,
};
use crate::sim::{Attack, Phase, Rules, Stat, Tick, Unit, UnitKind};

pub fn plugin(app: &mut App) {
    app.add_observer(boosts::add);
    app.add_systems(Tick, (boosts::expire, apply_modifiers).chain().in_set(Phase::Stats));
}

/// The speed and attack that movement and combat use. A game's own systems may override them in [`Phase::Tactics`].
#[derive(Component, Clone, Copy)]
pub struct Stats {
    /// Metres a tick.
    pub step: f32,
    pub attack: Option<Attack>,
}

impl Stats {
    pub fn of(kind: &UnitKind, modifiers: &Modifiers) -> Self {
        // Each factor is worked out first, so that with no modifier it is exactly 1.
        let factor = |stat| modifiers.raised_length(1.0_f32, stat);
        let attack = kind.attack.map(|attack| Attack {
            damage: modifiers.damage(attack.damage, 100),
            every: modifiers.attack_every(attack.every),
            range: attack.range * factor(Stat::Range),
        });
        Self { step: kind.step() * factor(Stat::MoveSpeed), attack }
    }
}

fn apply_modifiers(rules: Res<Rules>, mut units: Query<(&Unit, &Modifiers, &mut Stats), Changed<Modifiers>>) {
    for (unit, modifiers, mut stats) in &mut units {
        *stats = Stats::of(&rules[unit.kind], modifiers);
    }
}
