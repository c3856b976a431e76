//! All that the campaign adds to a snapshot. The order of the fields is part of the save format and of the hash.

use bevy::{ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::{
    AreaAttack, Belongings, Bolt, DifficultiesBeaten, Drops, Enemy, HeroState, Journey, Packs, Source, Tally,
    escort::Escort, hits::HitSpec, powers::Timers, shield::Shield, view::View, visits::Visit,
};
use crate::{
    data::Id,
    games::campaign::rules::{Campaign, EnemyKindId},
    sim::{
        AreaShape, Dice, Roster, UnitId,
        mechanics::{
            hazards::{Hazard, Timing},
            projectiles::{Goal, Projectile},
            statuses::ActiveStatus,
        },
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredState {
    dice: Dice,
    hero: HeroState,
    shield: Shield,
    timers: Timers,
    visit: Visit,
    belongings: Belongings,
    beaten: DifficultiesBeaten,
    journey: Journey,
    packs: Packs,
    escort: Escort,
    drops: Drops,
    tally: Tally,
    enemies: Vec<(UnitId, Enemy)>,
    statuses: Vec<ActiveStatus>,
    bolts: Vec<StoredBolt>,
    area_attacks: Vec<StoredAreaAttack>,
}

#[derive(Serialize, Deserialize)]
struct StoredBolt {
    by: UnitId,
    at: Vec2,
    stride: Vec2,
    bolt: Bolt,
    step: f32,
    goal: Goal,
}

#[derive(Serialize, Deserialize)]
struct StoredAreaAttack {
    by: UnitId,
    source: Source,
    area: AreaShape,
    hit: HitSpec,
    timing: Timing,
    summons: Option<(EnemyKindId, u32)>,
}

impl StoredState {
    pub(super) fn initial(rules: &Campaign, seed: u64) -> Self {
        Self {
            dice: Dice::new(seed, "play"),
            hero: HeroState::initial(rules),
            shield: Shield::default(),
            timers: Timers::default(),
            visit: Visit::default(),
            belongings: Belongings::default(),
            beaten: DifficultiesBeaten(0),
            journey: Journey::initial(rules, Id::new(0)),
            packs: Packs::initial(rules),
            escort: Escort::default(),
            drops: Drops::default(),
            tally: Tally::default(),
            enemies: Vec::new(),
            statuses: Vec::new(),
            bolts: Vec::new(),
            area_attacks: Vec::new(),
        }
    }

    pub(super) fn of(world: &World) -> Self {
        fn copy<R: Resource + Clone>(world: &World) -> R {
            world.resource::<R>().clone()
        }
        let view = View::in_world(world);
        let bolts = view.bolts().map(|(&Projectile { by, at, stride, step, goal }, &bolt)| StoredBolt {
            by,
            at,
            stride,
            bolt,
            step,
            goal,
        });
        let area_attacks =
            view.area_attacks().map(|(&Hazard { by, area, timing, .. }, &AreaAttack { source, hit, summons })| {
                StoredAreaAttack { by, source, area, hit, timing, summons }
            });
        Self {
            dice: copy(world),
            hero: copy(world),
            shield: copy(world),
            timers: copy(world),
            visit: copy(world),
            belongings: copy(world),
            beaten: copy(world),
            journey: copy(world),
            packs: copy(world),
            escort: copy(world),
            drops: copy(world),
            tally: copy(world),
            enemies: view.game.units_with::<Enemy>().map(|(unit, enemy)| (unit.id, enemy.clone())).collect(),
            statuses: view.game.statuses().copied().collect(),
            bolts: bolts.collect(),
            area_attacks: area_attacks.collect(),
        }
    }

    /// The world must already hold the snapshot's units.
    pub(super) fn restore(self, world: &mut World) {
        world.insert_resource(self.dice);
        world.insert_resource(self.hero);
        world.insert_resource(self.shield);
        world.insert_resource(self.timers);
        world.insert_resource(self.visit);
        world.insert_resource(self.belongings);
        world.insert_resource(self.beaten);
        world.insert_resource(self.journey);
        world.insert_resource(self.packs);
        world.insert_resource(self.escort);
        world.insert_resource(self.drops);
        world.insert_resource(self.tally);
        for (unit, enemy) in self.enemies {
            let entity = world.resource::<Roster>().entity(unit).expect("an enemy is stored with its unit");
            world.entity_mut(entity).insert(enemy);
        }
        for status in self.statuses {
            world.spawn(status);
        }
        for StoredBolt { by, at, stride, bolt, step, goal } in self.bolts {
            world.spawn((Projectile { by, at, stride, step, goal }, bolt));
        }
        for StoredAreaAttack { by, source, area, hit, timing, summons } in self.area_attacks {
            world.spawn(AreaAttack { source, hit, summons }.with_hazard(by, area, timing));
        }
    }
}
