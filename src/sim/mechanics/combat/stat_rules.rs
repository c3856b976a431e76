//! What stats and statuses do in a fight, for a game that has no formulas of its own: armor, drain, regeneration, and
//! statuses that slow, stun, weaken or make brittle.

use bevy::{app::App, ecs::prelude::*};

use super::Hits;
use crate::{
    data::{TICKS_PER_SECOND, percent_of},
    sim::{
        Cause, Clock, Effect, Modifiers, Phase, Roster, Rules, Settle, SimCommands, Stat, Stats, Tick, Unit, Units,
        mechanics::statuses::{ActiveStatus, Dose, Statuses},
    },
};

pub fn plugin(app: &mut App) {
    let on_the_second = |clock: Res<Clock>| clock.now().0.is_multiple_of(TICKS_PER_SECOND);
    app.add_systems(
        Tick,
        (
            hinder.run_if(any_with_component::<ActiveStatus>).in_set(Phase::Tactics),
            regenerate.run_if(on_the_second).in_set(Phase::Healing),
            modify_hits.in_set(Phase::Armor),
        ),
    );
    app.add_systems(Settle, modify_hits.in_set(Phase::Armor));
}

fn hinder(
    rules: Res<Rules>,
    roster: Res<Roster>,
    active: Query<&ActiveStatus>,
    statuses: Statuses,
    mut units: Query<(&Unit, &mut Modifiers, &mut Stats)>,
) {
    for entity in active.iter().filter_map(|status| roster.entity(status.unit)) {
        let Ok((unit, mut modifiers, mut stats)) = units.get_mut(entity) else { continue };
        let totals = statuses.totals(unit.id);
        let Stats { step, attack } = Stats::of(&rules[unit.kind], &modifiers);
        *stats =
            Stats { step: step * totals.speed_percent() as f32 / 100.0, attack: attack.filter(|_| !totals.is_stunned) };
        // The next tick then works the stats out anew, in case the status has ended.
        modifiers.set_changed();
    }
}

fn regenerate(units: Units, mut commands: Commands) {
    for unit in units.roster().iter().map(|(unit, _)| units.get(unit)) {
        let hp = unit.modifiers.total(Stat::Regeneration);
        if hp > 0 {
            commands.apply(Effect::Heal(hp), unit.id, Cause::Regeneration);
        }
    }
}

fn modify_hits(rules: Res<Rules>, units: Units, statuses: Statuses, mut hits: ResMut<Hits>, mut commands: Commands) {
    for hit in &mut hits.0 {
        let target = units.get(hit.target);
        let is_strike = matches!(hit.cause, Cause::Unit(_) | Cause::Skill(_));
        let weakness = if is_strike { statuses.totals(hit.attacker).less_damage_dealt } else { 0 };
        let dealt = percent_of(hit.damage, 100 - weakness);
        let dealt = percent_of(dealt, 100 + statuses.totals(hit.target).extra_damage_taken);
        hit.damage = target.modifiers.damage_taken(dealt);
        hit.blocked = dealt - hit.damage;

        let drain = units.get(hit.attacker).modifiers.total(Stat::Drain);
        if is_strike && drain > 0 {
            let hp = percent_of(hit.damage.min(target.health.current()), drain);
            commands.apply(Effect::Heal(hp), hit.attacker, Cause::Other("drain"));
        }
        if let (Cause::Unit(attacker), Some(status)) = (hit.cause, rules.kind_of(hit.attacker).inflicts) {
            let dose = Dose { hit_damage: dealt, ..Dose::plain(status, &rules[status]) };
            commands.apply(Effect::Status(dose), hit.target, Cause::Unit(attacker));
        }
    }
}
