//! Unit deaths: loot, Scroll drops and kill credit, the reset after a party wipe, and respawns.

use bevy::{app::App, ecs::prelude::*, math::Vec2};

use crate::{
    data::Ticks,
    sim::{
        BonusSource, Fact, Game, Guard, Health, Intent, Life, QuestEvent, Rules, StockCause, Tick, UnitId, ZoneId,
        journal::record,
        mechanics::{movement, movement::Route, production::storage::MythicalStorage, quests::QuestCounters, skills},
        schedule::{Phase, Settle},
        units::{Body, UNIT_HAS_COMPONENTS, Unit, rules_of, unit_mut},
    },
};

pub(in crate::sim) fn plugin(app: &mut App) {
    app.init_resource::<PendingDeaths>().add_observer(add_respawn);
    app.add_systems(
        Tick,
        (resolve_defeats.in_set(Phase::Defeats), reset_after_wipe.in_set(Phase::Wipe), respawn.in_set(Phase::Respawns)),
    );
    app.add_systems(Settle, resolve_defeats.in_set(Phase::Defeats));
}

/// The (victim, killer) pairs of units that have just reached 0 HP. Empty between ticks and orders.
#[derive(Resource, Default)]
pub(in crate::sim) struct PendingDeaths(pub(in crate::sim) Vec<(UnitId, UnitId)>);

/// The unit returns to its spawn point this long after each death.
#[derive(Component)]
struct Respawn(Ticks);

fn add_respawn(spawned: Trigger<OnAdd, Unit>, units: Query<&Unit>, rules: Res<Rules>, mut commands: Commands) {
    let kind = &rules[units.get(spawned.entity()).expect(UNIT_HAS_COMPONENTS).kind];
    if let Some(wait) = kind.respawn {
        commands.entity(spawned.entity()).insert(Respawn(wait));
    }
}

fn resolve_defeats(world: &mut World) {
    let fallen = std::mem::take(&mut world.resource_mut::<PendingDeaths>().0);
    if fallen.is_empty() {
        return;
    }
    let rules = rules_of(world);
    for (unit, by) in fallen {
        on_unit_died(world, &rules, unit, by);
    }
    // Guards choose their next target themselves; everyone else stops after a kill.
    let game = Game::of(world);
    let is_down = |unit| !game.life(unit).is_alive();
    let done = rules.spawns.ids().filter(|&unit| game.intent(unit).target().is_some_and(is_down));
    for unit in done.filter(|&unit| !game.has::<Guard>(unit)).collect::<Vec<_>>() {
        *unit_mut(world, unit) = Intent::Idle;
    }
}

fn on_unit_died(world: &mut World, rules: &Rules, unit: UnitId, by: UnitId) {
    let at = Game::of(world).now();
    *unit_mut(world, unit) = Life::Defeated { at, by };
    *unit_mut(world, unit) = Intent::Idle;
    *unit_mut(world, unit) = Route::default();
    unit_mut::<Body>(world, unit).stride = Vec2::ZERO;
    record(world, Fact::Defeated { unit, by });

    for item in Game::of(world).unit(unit).health.auras().collect::<Vec<_>>() {
        let fact = unit_mut::<Health>(world, unit).revoke(unit, BonusSource::Aura(item));
        record(world, fact);
    }
    for &(good, count) in &rules.kind_of(unit).loot {
        let fact = world.resource_mut::<MythicalStorage>().add(good, count, StockCause::Loot(unit));
        record(world, fact);
    }
    skills::drop_scrolls(world, unit);
    world.resource_mut::<QuestCounters>().count(QuestEvent::Defeat(rules[unit].kind));

    let zone = rules[unit].zone;
    if Game::of(world).has::<Guard>(unit) && living_guards(Game::of(world), &[zone]).next().is_none() {
        record(world, Fact::Cleared(zone));
    }
}

fn living_guards(game: Game, zones: &[ZoneId]) -> impl Iterator<Item = UnitId> {
    let rules = game.rules;
    rules
        .spawns
        .ids()
        .filter(move |&unit| zones.contains(&rules[unit].zone) && game.has::<Guard>(unit) && game.life(unit).is_alive())
}

/// When the last party member dies, the guards of each zone that killed one, or is still fighting, heal fully and
/// return to their spawn points (GFR-045).
fn reset_after_wipe(world: &mut World) {
    let game = Game::of(world);
    let falls = game.rules.party().map(|unit| match game.life(unit) {
        Life::Alive | Life::Away => None,
        Life::Defeated { at, by } => Some((at, game.rules[by].zone)),
    });
    let Some(falls) = falls.collect::<Option<Vec<_>>>() else { return };
    if falls.iter().all(|&(at, _)| at != game.now()) {
        return;
    }
    let fighting = game.units().filter(|unit| unit.intent.target().is_some()).map(|unit| game.rules[unit.id].zone);
    let engaged: Vec<_> = falls.iter().map(|&(_, zone)| zone).chain(fighting).collect();
    let guards: Vec<_> = living_guards(game, &engaged).map(|unit| (unit, game.rules[unit].at)).collect();

    record(world, Fact::Wiped);
    for (unit, home) in guards {
        *unit_mut(world, unit) = Intent::Return { to: home };
        let hp = unit_mut::<Health>(world, unit).restore();
        if hp.before != hp.after {
            record(world, Fact::Healed { unit, hp });
        }
    }
}

fn respawn(world: &mut World, units: &mut QueryState<(&Unit, &Life, &Respawn)>) {
    let game = Game::of(world);
    let now = game.now();
    let due =
        units.iter(world).filter(|(_, life, wait)| matches!(**life, Life::Defeated { at, .. } if at + wait.0 <= now));
    let mut returning: Vec<_> = due.map(|(unit, ..)| (unit.id, game.rules[unit.id].at)).collect();
    if returning.is_empty() {
        return;
    }
    returning.sort_by_key(|&(unit, _)| unit);
    for (unit, at) in movement::put_down(game, returning) {
        *unit_mut(world, unit) = Body::standing(at, rules_of(world)[unit].facing);
        *unit_mut(world, unit) = Life::Alive;
        let hp = unit_mut::<Health>(world, unit).restore().after;
        record(world, Fact::Respawned { unit, hp });
    }
}
