//! All that the campaign adds to a snapshot. The order of the fields is part of the save format and of the hash.
//!
//! A field that the state's own types mark `#[serde(skip)]` is stored in [`AddedState`].

use bevy::{ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::{
    AreaAttack, Belongings, Bolt, DifficultiesBeaten, Drops, Enemy, Explored, HeroState, Journey, Packs, Sold, Source,
    Tally,
    escort::Escort,
    ground::{Evict, LayGround},
    hits::HitSpec,
    pickup::Fetching,
    powers::{Announced, Timers},
    pursuit::Asked,
    shield::Shield,
    view::View,
    visits::Visit,
};
use crate::{
    data::{Id, Ticks},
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

pub(super) fn begin(world: &mut World, rules: &Campaign, seed: u64) {
    StoredState::initial(rules, seed).restore(world);
    AddedState { fetching: Fetching::All, ..Default::default() }.restore(world);
}

pub(super) fn capture(world: &World, rules: &Campaign) -> Vec<u8> {
    let state = StoredState::of(world);
    let bytes = if rules.is_corrected {
        postcard::to_allocvec(&(state, AddedState::of(world)))
    } else {
        postcard::to_allocvec(&state)
    };
    bytes.expect("the state is plain data")
}

pub(super) fn restore(world: &mut World, rules: &Campaign, bytes: &[u8]) {
    let (state, rest) = postcard::take_from_bytes::<StoredState>(bytes).expect("this revision captured it");
    state.restore(world);
    let added =
        (!rest.is_empty()).then(|| postcard::from_bytes::<AddedState>(rest).expect("this revision captured it"));
    added.unwrap_or_default().restore(world);
    world.commands().trigger(LayGround);
    // A save of the first release has no map, and she may stand where a site is now solid.
    if rest.is_empty() && rules.is_corrected {
        let explored = Explored::of_areas(rules, world.resource::<Journey>().reached.iter().copied());
        world.insert_resource(explored);
        world.commands().trigger(Evict);
    }
}

fn copy<R: Resource + Clone>(world: &World) -> R {
    world.resource::<R>().clone()
}

/// What follows the [`StoredState`], except in the saves and recordings of the first release.
#[derive(Default, Serialize, Deserialize)]
struct AddedState {
    skill_ready: Ticks,
    strain: u32,
    ultimates: u32,
    is_portal_by_death: bool,
    announced: Announced,
    asked: Asked,
    fetching: Fetching,
    sold: Sold,
    explored: Explored,
}

impl AddedState {
    fn of(world: &World) -> Self {
        let view = View::in_world(world);
        Self {
            skill_ready: view.timers().skill,
            strain: view.hero.strain,
            ultimates: view.tally().ultimates,
            is_portal_by_death: view.journey.is_portal_by_death,
            announced: copy(world),
            asked: copy(world),
            fetching: copy(world),
            sold: copy(world),
            explored: copy(world),
        }
    }

    fn restore(self, world: &mut World) {
        world.resource_mut::<Timers>().skill = self.skill_ready;
        world.resource_mut::<HeroState>().strain = self.strain;
        world.resource_mut::<Tally>().ultimates = self.ultimates;
        world.resource_mut::<Journey>().is_portal_by_death = self.is_portal_by_death;
        world.insert_resource(self.announced);
        world.insert_resource(self.asked);
        world.insert_resource(self.fetching);
        world.insert_resource(self.sold);
        world.insert_resource(self.explored);
    }
}

#[derive(Serialize, Deserialize)]
struct StoredState {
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
    fn initial(rules: &Campaign, seed: u64) -> Self {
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

    fn of(world: &World) -> Self {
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
    fn restore(self, world: &mut World) {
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
