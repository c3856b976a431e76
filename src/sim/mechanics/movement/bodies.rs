//! Moves that are not walking: appearing, being shoved, and making way for a Building. Bodies never overlap after one.

use bevy::{
    ecs::{prelude::*, system::SystemParam},
    math::{Rect, Vec2},
};

use super::{
    Route,
    crowd::{Crowd, member_of},
    navigation::Ground,
};
use crate::sim::{
    Fact, Intent, Journal, Life, Roster, Rules, StandingOrders, UnitId,
    mechanics::production::buildings::{BuildingEntities, Site},
    units::{Body, UNIT_HAS_COMPONENTS},
};

/// Does something to a unit's body or intent. Nothing happens if the unit is not on the map.
#[derive(Event)]
pub(in crate::sim) struct Maneuver(pub(in crate::sim) UnitId, pub(in crate::sim) Motion);

#[derive(Clone, Copy)]
pub(in crate::sim) enum Motion {
    Instruct(Intent),
    Face(Vec2),
    Teleport { at: Vec2, facing: Vec2 },
    Shove(Vec2),
}

#[derive(Event)]
pub(in crate::sim) struct SetGround {
    pub(in crate::sim) bounds: Rect,
    pub(in crate::sim) walls: Vec<Rect>,
    pub(in crate::sim) screens: Vec<Rect>,
}

/// Moves every unit that overlaps a Building to the nearest free ground.
#[derive(Event)]
pub(in crate::sim) struct Evict;

#[derive(SystemParam)]
pub(in crate::sim) struct Bodies<'w, 's> {
    rules: Res<'w, Rules>,
    ground: Res<'w, Ground>,
    roster: Res<'w, Roster>,
    units: Query<'w, 's, (&'static mut Body, &'static mut Life)>,
}

impl Bodies<'_, '_> {
    pub(in crate::sim) fn life(&self, unit: Entity) -> Life {
        *self.units.get(unit).expect(UNIT_HAS_COMPONENTS).1
    }

    /// The position nearest to `at` where a new unit fits.
    pub(in crate::sim) fn free_ground_near(&self, at: Vec2) -> Vec2 {
        self.crowd().free_near(&self.ground, at, at, None)
    }

    /// Stands each unit in turn, alive, on the free ground nearest to a position, and with a facing.
    pub(in crate::sim) fn put_down(&mut self, wanted: Vec<(UnitId, Vec2, Vec2)>) {
        if wanted.is_empty() {
            return;
        }
        let mut crowd = self.crowd();
        for (unit, at, facing) in wanted {
            let Some((member, entity)) = member_of(&self.roster, unit).zip(self.roster.entity(unit)) else { continue };
            let at = crowd.free_near(&self.ground, at, at, Some(member));
            crowd.put(member, at);
            let (mut body, mut life) = self.units.get_mut(entity).expect(UNIT_HAS_COMPONENTS);
            *body = Body::standing(at, facing);
            *life = Life::Alive;
        }
    }

    /// The farthest position along `offset` where `unit` fits, with no wall or Building on the way.
    fn farthest_room(&self, unit: UnitId, from: Vec2, offset: Vec2) -> Option<Vec2> {
        const TRIES: u8 = 16;
        let crowd = self.crowd();
        let member = member_of(&self.roster, unit);
        let mut places = (1..=TRIES).rev().map(|step| from + offset * f32::from(step) / f32::from(TRIES));
        places.find(|&to| self.ground.is_clear(from, to) && crowd.has_room(&self.ground, to, member))
    }

    fn iter(&self) -> impl Iterator<Item = (UnitId, &Body, Life)> {
        self.roster.iter().map(|(unit, entity)| {
            let (body, &life) = self.units.get(entity).expect(UNIT_HAS_COMPONENTS);
            (unit, body, life)
        })
    }

    fn crowd(&self) -> Crowd {
        Crowd::at_rest(&self.rules, self.iter())
    }

    fn body_mut(&mut self, unit: Entity) -> Mut<'_, Body> {
        self.units.get_mut(unit).expect(UNIT_HAS_COMPONENTS).0
    }
}

pub(super) fn maneuver(
    trigger: Trigger<Maneuver>,
    mut bodies: Bodies,
    mut walkers: Query<(&mut Intent, &mut StandingOrders, &mut Route)>,
    mut journal: ResMut<Journal>,
) {
    let Maneuver(unit, motion) = *trigger;
    let Some(entity) = bodies.roster.entity(unit) else { return };
    let mut instruct = |wanted| {
        let (mut intent, mut orders, mut route) = walkers.get_mut(entity).expect(UNIT_HAS_COMPONENTS);
        *intent = wanted;
        *orders = StandingOrders::default();
        *route = Route::default();
    };
    match motion {
        Motion::Instruct(intent) => instruct(intent),
        Motion::Face(point) => {
            let mut body = bodies.body_mut(entity);
            body.facing = body.facing_towards(point);
        }
        Motion::Teleport { at, facing } => {
            bodies.put_down(vec![(unit, at, facing)]);
            instruct(Intent::Idle);
        }
        Motion::Shove(offset) => {
            let Body { at: from, facing, .. } = *bodies.body_mut(entity);
            if let Some(to) = bodies.farthest_room(unit, from, offset).filter(|&to| to != from) {
                *bodies.body_mut(entity) = Body::standing(to, facing);
                journal.record(Fact::Shoved { unit, by: to - from });
            }
        }
    }
}

pub(super) fn evict(_: Trigger<Evict>, mut bodies: Bodies) {
    let walkers = bodies.iter().filter(|&(unit, ..)| bodies.rules.kind_of(unit).structure.is_none());
    let in_the_way = walkers.filter(|(_, body, life)| life.is_alive() && !bodies.ground.is_walkable(body.at));
    let wanted = in_the_way.map(|(unit, body, _)| (unit, body.at, body.facing)).collect();
    bodies.put_down(wanted);
}

pub(super) fn set_ground(
    trigger: Trigger<SetGround>,
    rules: Res<Rules>,
    buildings: Res<BuildingEntities>,
    sites: Query<&Site>,
    mut ground: ResMut<Ground>,
) {
    let SetGround { bounds, ref walls, ref screens } = *trigger;
    let footprints =
        sites.iter_many(buildings.iter().map(|(_, entity)| entity)).map(|site| rules.pads[site.0.index()].area);
    let obstacles = walls.iter().copied().chain(footprints.filter(|area| bounds.contains(area.center())));
    *ground = Ground::walled(bounds, obstacles, screens.clone(), rules.combat.body_radius);
}
