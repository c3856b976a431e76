//! Idle packs stroll about their places.

use bevy::ecs::prelude::*;

use super::{enemies::Enemies, view::CampaignRules};
use crate::{
    data::TICKS_PER_SECOND,
    sim::{Clock, Dice, Ground, Intent, SimCommands},
};

/// How often a pack chooses where to go next, in ticks.
const EVERY: u64 = 4 * TICKS_PER_SECOND;
/// The ticks between one pack's choice and the next pack's, so that they do not all set off together.
const STAGGER: u64 = 37;
/// The share of its speed at which an enemy strolls.
pub(super) const PACE_PERCENT: u32 = 40;

/// Strolling has dice of its own, so that which packs are on the map changes no fight.
pub(super) fn stroll(
    rules: CampaignRules,
    clock: Res<Clock>,
    ground: Res<Ground>,
    enemies: Enemies,
    mut commands: Commands,
) {
    let now = clock.now().0;
    for (unit, enemy) in enemies.living() {
        let range = rules[enemy.pack].wanders.get();
        let is_due = (now + STAGGER * enemy.pack.index() as u64).is_multiple_of(EVERY);
        if !is_due || range == 0.0 || enemy.is_alert || unit.intent != Intent::Idle {
            continue;
        }
        let mut dice = Dice::new(rules.shared.seed, &format!("{} strolls at {now}", rules.key(enemy.pack)));
        let to = enemy.home + dice.direction() * dice.between(range / 3.0, range);
        if ground.is_walkable(to) && ground.is_clear(unit.at, to) {
            commands.instruct(unit.id, Intent::Move { to });
        }
    }
}
