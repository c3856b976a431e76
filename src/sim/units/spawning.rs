//! Units that appear and disappear during play.

use bevy::{app::App, ecs::prelude::*, math::Vec2};

use super::{Absent, Body, Home, Intent, Life, Roster, Stats, UNIT_HAS_COMPONENTS, Unit, UnitId};
use crate::sim::{
    Health, Modifiers, Rules, StandingOrders, UnitKindId, ZoneId,
    mechanics::{
        combat::AttackCooldown,
        movement::{Bodies, Route},
        statuses::Cleanse,
    },
};

pub(in crate::sim) fn plugin(app: &mut App) {
    app.init_resource::<Roster>().add_observer(spawn).add_observer(despawn);
}

/// Spawn an entity with this component, and any of a game's own, to make a unit of it.
///
/// The unit gets the lowest id of its kind that no unit on the map has, and the free ground nearest to `at`. If all of
/// its kind's `reserves` are on the map, the entity is despawned instead.
#[derive(Component, Clone, Copy)]
pub struct NewUnit {
    pub kind: UnitKindId,
    /// The id to take, for a unit that the data refers to.
    pub id: Option<UnitId>,
    pub zone: ZoneId,
    pub at: Vec2,
    /// A unit vector.
    pub facing: Vec2,
    pub base_hp: u32,
}

/// Takes a unit off the map, and frees its id.
#[derive(Event)]
pub(in crate::sim) struct Despawn(pub(in crate::sim) UnitId);

/// The components that every unit has.
#[derive(Bundle)]
pub(in crate::sim) struct UnitBundle {
    pub(in crate::sim) unit: Unit,
    pub(in crate::sim) home: Home,
    pub(in crate::sim) body: Body,
    pub(in crate::sim) life: Life,
    pub(in crate::sim) health: Health,
    pub(in crate::sim) modifiers: Modifiers,
    pub(in crate::sim) stats: Stats,
    pub(in crate::sim) intent: Intent,
    pub(in crate::sim) orders: StandingOrders,
    pub(in crate::sim) route: Route,
    pub(in crate::sim) cooldown: AttackCooldown,
}

fn spawn(
    added: Trigger<OnAdd, NewUnit>,
    requests: Query<&NewUnit>,
    rules: Res<Rules>,
    mut map: ParamSet<(Bodies, ResMut<Roster>)>,
    mut commands: Commands,
) {
    let entity = added.entity();
    let new = *requests.get(entity).expect("it has just been added");
    let at = if rules[new.kind].structure.is_some() { new.at } else { map.p0().free_ground_near(new.at) };
    let mut roster = map.p1();
    let mut candidates = new.id.into_iter().chain(rules.ids_for_new(new.kind).take_while(|_| new.id.is_none()));
    let Some(id) = candidates.find(|&id| roster.entity(id).is_none()) else {
        return commands.entity(entity).despawn();
    };
    roster.add(id, entity);
    let modifiers = Modifiers::of_kind(&rules[new.kind]);
    commands.entity(entity).remove::<NewUnit>().insert(UnitBundle {
        unit: Unit { id, kind: new.kind },
        home: id.spawn().map_or(Home { zone: new.zone, at, facing: new.facing }, |spawn| Home::of(&rules[spawn])),
        body: Body::standing(at, new.facing),
        life: Life::Alive,
        health: Health::full(new.base_hp.max(1)),
        stats: Stats::of(&rules[new.kind], &modifiers),
        modifiers,
        intent: Intent::Idle,
        orders: StandingOrders::default(),
        route: Route::default(),
        cooldown: AttackCooldown::default(),
    });
}

fn despawn(
    trigger: Trigger<Despawn>,
    units: Query<(&Home, &Body, &Health, &AttackCooldown)>,
    mut roster: ResMut<Roster>,
    mut commands: Commands,
) {
    let unit = trigger.0;
    let Some(entity) = roster.entity(unit) else { return };
    let (&home, body, &health, &cooldown) = units.get(entity).expect(UNIT_HAS_COMPONENTS);
    roster.mark_absent(unit, Absent { home, body: Body::standing(body.at, body.facing), health, cooldown });
    commands.trigger(Cleanse::all(unit));
    commands.entity(entity).despawn();
}
