//! Unit deaths: loot, Scroll drops and kill credit, the reset after a party wipe, and respawns.

use bevy::{app::App, ecs::prelude::*, math::Vec2};

use crate::{
    data::Ticks,
    sim::{
        BonusSource, Cause, Clock, Fact, Guard, Health, Home, Intent, Journal, Life, Modifiers, Phase, QuestEvent,
        Roster, Rules, Settle, StandingOrders, StockCause, Tick, Unit, UnitId,
        mechanics::{
            inventory::equipment::unequip_all,
            movement::{Bodies, Route, navigation::rebuild_ground},
            production::{buildings::Destroy, storage::MythicalStorage},
            quests::QuestCounters,
            skills::Skills,
            statuses::Cleanse,
        },
        units::{Body, UNIT_HAS_COMPONENTS},
    },
};

/// Why guards heal when the whole party is down.
pub const WIPE_HEALING: Cause = Cause::Other("healed, as the party fell");

pub(in crate::sim) fn plugin(app: &mut App) {
    let resolve_defeats = || (mark_defeated, stop_attackers).chain().run_if(any_deaths);
    app.init_resource::<PendingDeaths>().add_observer(add_respawn);
    app.add_systems(
        Tick,
        (
            resolve_defeats().in_set(Phase::Defeats),
            reset_after_wipe.in_set(Phase::Wipe),
            respawn.in_set(Phase::Respawns),
        ),
    );
    app.add_systems(Settle, resolve_defeats().in_set(Phase::Defeats));
}

/// The (victim, killer) pairs of units that have just reached 0 HP. Empty between ticks and orders.
#[derive(Resource, Default)]
pub(in crate::sim) struct PendingDeaths(pub(in crate::sim) Vec<(UnitId, UnitId)>);

/// The unit returns to its spawn point this long after each death.
#[derive(Component)]
pub(in crate::sim) struct Respawn(pub(in crate::sim) Ticks);

fn add_respawn(spawned: Trigger<OnAdd, Unit>, units: Query<&Unit>, rules: Res<Rules>, mut commands: Commands) {
    let kind = &rules[units.get(spawned.entity()).expect(UNIT_HAS_COMPONENTS).kind];
    if let Some(wait) = kind.respawn {
        commands.entity(spawned.entity()).insert(Respawn(wait));
    }
}

fn any_deaths(deaths: Res<PendingDeaths>) -> bool {
    !deaths.0.is_empty()
}

fn mark_defeated(
    rules: Res<Rules>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    mut deaths: ResMut<PendingDeaths>,
    mut units: Query<(&mut Life, &mut Intent, &mut StandingOrders, &mut Route, &mut Body)>,
    mut vitals: Query<(&mut Health, &mut Modifiers)>,
    guards: Query<(Entity, &Home), With<Guard>>,
    mut storage: ResMut<MythicalStorage>,
    mut skills: ResMut<Skills>,
    mut counters: ResMut<QuestCounters>,
    mut journal: ResMut<Journal>,
    mut commands: Commands,
) {
    for (unit, by) in deaths.0.drain(..) {
        let entity = roster.entity(unit).expect("the unit was hit a moment ago");
        let (mut life, mut intent, mut orders, mut route, mut body) = units.get_mut(entity).expect(UNIT_HAS_COMPONENTS);
        *life = Life::Defeated { at: clock.now(), by };
        *intent = Intent::Idle;
        *orders = StandingOrders::default();
        *route = Route::default();
        body.stride = Vec2::ZERO;
        let kind = rules.kind_of(unit);
        match kind.building() {
            Some(building) => commands.trigger(Destroy { building, by }),
            None => journal.record(Fact::Defeated { unit, by }),
        }
        if kind.structure.is_some() {
            commands.queue(rebuild_ground);
        }

        let (mut health, mut modifiers) = vitals.get_mut(entity).expect(UNIT_HAS_COMPONENTS);
        for item in modifiers.auras().collect::<Vec<_>>() {
            journal.record(health.revoke(&mut modifiers, &rules, unit, BonusSource::Aura(item)));
        }
        if modifiers.boosts().next().is_some() {
            modifiers.remove_boosts();
            *health = health.under(&rules, &modifiers);
        }
        commands.trigger(Cleanse::all(unit));
        if rules.gear_returns && kind.respawn.is_none() && rules.is_commanded(unit) {
            commands.queue(move |world: &mut World| unequip_all(world, unit));
        }

        for &(good, count) in &kind.loot {
            journal.record(storage.add(good, count, StockCause::Loot(unit)));
        }
        skills.drop_scrolls(&rules, unit, body.at, &mut journal);
        counters.count(QuestEvent::Defeat(rules.kind_id(unit)));

        let is_alive = |guard| units.get(guard).is_ok_and(|(life, ..)| life.is_alive());
        if let Ok((_, &Home { zone, .. })) = guards.get(entity)
            && !guards.iter().any(|(guard, home)| home.zone == zone && is_alive(guard))
        {
            journal.record(Fact::Cleared(zone));
        }
    }
}

/// Stops each unit whose target has died, except guards, which choose their next target themselves.
fn stop_attackers(roster: Res<Roster>, lives: Query<&Life>, mut intents: Query<&mut Intent, Without<Guard>>) {
    let is_alive = |unit| roster.entity(unit).and_then(|entity| lives.get(entity).ok()) == Some(&Life::Alive);
    for mut intent in intents.iter_mut().filter(|intent| intent.target().is_some_and(|target| !is_alive(target))) {
        *intent = Intent::Idle;
    }
}

/// When the last party member dies, the guards of each zone that killed one, or is still fighting, heal fully and
/// return to their spawn points (GFR-045).
fn reset_after_wipe(
    rules: Res<Rules>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    units: Query<(&Life, &Home, Has<Guard>)>,
    mut fighters: Query<(&mut Intent, &mut Health, &Home)>,
    mut journal: ResMut<Journal>,
) {
    let party = roster.iter().filter(|&(unit, _)| rules.is_commanded(unit));
    let deaths = party.map(|(_, entity)| match *units.get(entity).expect(UNIT_HAS_COMPONENTS).0 {
        Life::Alive | Life::Away => None,
        Life::Defeated { at, by } => Some((at, by)),
    });
    let Some(deaths) = deaths.collect::<Option<Vec<_>>>() else { return };
    if deaths.iter().all(|&(at, _)| at != clock.now()) {
        return;
    }
    let killers = units.iter_many(deaths.iter().filter_map(|&(_, by)| roster.entity(by))).map(|(_, home, _)| home.zone);
    let fighting = fighters.iter().filter(|(intent, ..)| intent.target().is_some()).map(|(.., home)| home.zone);
    let engaged: Vec<_> = killers.chain(fighting).collect();

    journal.record(Fact::Wiped);
    for (unit, entity) in roster.iter() {
        let (life, home, is_guard) = units.get(entity).expect(UNIT_HAS_COMPONENTS);
        if is_guard && life.is_alive() && engaged.contains(&home.zone) {
            let (mut intent, mut health, _) = fighters.get_mut(entity).expect(UNIT_HAS_COMPONENTS);
            *intent = Intent::Return { to: home.at };
            let hp = health.restore();
            if hp.before != hp.after {
                journal.record(Fact::Healed { unit, hp, cause: WIPE_HEALING });
            }
        }
    }
}

fn respawn(
    clock: Res<Clock>,
    mut units: Query<(Entity, &Unit, &Respawn, &Home, &mut Health)>,
    mut bodies: Bodies,
    mut journal: ResMut<Journal>,
) {
    let mut due = Vec::new();
    for (entity, unit, wait, &home, health) in &mut units {
        if matches!(bodies.life(entity), Life::Defeated { at, .. } if at + wait.0 <= clock.now()) {
            due.push((unit.id, home, health));
        }
    }
    due.sort_by_key(|&(unit, ..)| unit);
    bodies.put_down(due.iter().map(|&(unit, home, _)| (unit, home.at, home.facing)).collect());
    for (unit, home, mut health) in due {
        journal.record(Fact::Respawned { unit, hp: health.restore().after, zone: home.zone });
    }
}
