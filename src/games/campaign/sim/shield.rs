//! The hero's shield, which absorbs damage for a while.

use bevy::{app::App, ecs::prelude::*};
use serde::{Deserialize, Serialize};

use super::travel::HeroDied;
use crate::{data::Ticks, sim::Clock};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(raise).add_observer(lose_on_death);
}

/// The damage that the shield can still absorb, and when it expires.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(super) struct Shield(Option<(u32, Ticks)>);

impl Shield {
    pub(super) fn left(&self) -> Option<u32> {
        self.0.map(|(left, _)| left)
    }

    /// How much of `damage` the shield takes, or `None` if there is no shield.
    pub(super) fn absorb(&mut self, damage: u32) -> Option<u32> {
        let (left, _) = self.0.as_mut()?;
        let absorbed = damage.min(*left);
        *left -= absorbed;
        self.0.take_if(|(left, _)| *left == 0);
        Some(absorbed)
    }
}

/// Shields do not stack; the hero keeps the larger one.
#[derive(Event)]
pub(super) struct RaiseShield {
    pub(super) amount: u32,
    pub(super) lasts: Ticks,
}

fn raise(trigger: Trigger<RaiseShield>, clock: Res<Clock>, mut shield: ResMut<Shield>) {
    if shield.left().is_none_or(|left| left <= trigger.amount) {
        shield.0 = Some((trigger.amount, clock.now() + trigger.lasts));
    }
}

fn lose_on_death(_: Trigger<HeroDied>, mut shield: ResMut<Shield>) {
    shield.0 = None;
}

pub(super) fn expire(clock: Res<Clock>, mut shield: ResMut<Shield>) {
    shield.0.take_if(|(_, until)| *until <= clock.now());
}
