//! Stats: each is a base value from the unit's kind, plus modifiers that have a source and perhaps an end.

pub(in crate::sim) mod definitions;
mod health;
mod modifiers;

use bevy::{app::App, ecs::prelude::*};

pub(in crate::sim) use self::health::StoredHealth;
pub use self::{
    health::Health,
    modifiers::{BonusSource, ItemHpBonus, Modifier, ModifierSource, Modifiers},
};
use crate::sim::{Attack, Clock, Phase, Rules, Stat, Tick, Unit, UnitKind};

pub fn plugin(app: &mut App) {
    app.add_systems(Tick, (expire_modifiers, apply_modifiers).chain().in_set(Phase::Stats));
}

/// The speed and attack that movement and combat use. A game's own systems may override them in [`Phase::Tactics`].
#[derive(Component, Clone, Copy)]
pub struct Stats {
    /// Metres a tick.
    pub step: f32,
    pub attack: Option<Attack>,
}

impl Stats {
    pub(in crate::sim) fn of(kind: &UnitKind, modifiers: &Modifiers) -> Self {
        let attack = kind.attack.map(|attack| Attack {
            damage: modifiers.damage(attack.damage, 100),
            every: modifiers.attack_every(attack.every),
            ..attack
        });
        // The factor is worked out first, so that with no modifier it is exactly 1.
        Self { step: kind.step() * modifiers.raised_length(1.0_f32, Stat::MoveSpeed), attack }
    }
}

fn expire_modifiers(clock: Res<Clock>, mut units: Query<&mut Modifiers>) {
    for mut modifiers in units.iter_mut().filter(|modifiers| modifiers.has_expired(clock.now())) {
        modifiers.remove_expired(clock.now());
    }
}

fn apply_modifiers(rules: Res<Rules>, mut units: Query<(&Unit, &Modifiers, &mut Stats), Changed<Modifiers>>) {
    for (unit, modifiers, mut stats) in &mut units {
        *stats = Stats::of(&rules[unit.kind], modifiers);
    }
}
