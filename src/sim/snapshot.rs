//! All gameplay state as one value, keyed by ids and never by entity. A game restored from a snapshot plays on exactly
//! as the original would, and a new game is just the opening snapshot restored.

use bevy::ecs::{prelude::*, system::RunSystemOnce};
use serde::{Deserialize, Serialize};

use super::{
    Health, Intent, Journal, Life, QuestState, Rules, Stats, colliders,
    colliders::Colliders,
    mechanics::{
        ai::AutoEngage,
        auras::Flags,
        combat::AttackCooldown,
        inventory::Inventory,
        movement::Route,
        production::{
            Work, buildings,
            buildings::{BuildingEntities, Site},
            storage::MythicalStorage,
        },
        quests::{QuestCounters, Quests},
        skills::Skills,
    },
    schedule::Clock,
    units::{Body, Roster, UNIT_HAS_COMPONENTS, Unit, rules_of},
};
use crate::data::Ticks;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    now: Ticks,
    storage: MythicalStorage,
    inventory: Inventory,
    buildings: Vec<Option<(Site, Work)>>,
    units: Vec<UnitState>,
    flags: Flags,
    skills: Skills,
    quests: Quests,
    deeds: QuestCounters,
    auto_engage: AutoEngage,
    /// The state from `GameRules::capture`. Not serialised when empty, so it does not affect the Baseline's hashes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    extension: Vec<u8>,
}

#[derive(Bundle, Debug, Clone, PartialEq, Serialize, Deserialize)]
struct UnitState {
    body: Body,
    health: Health,
    life: Life,
    intent: Intent,
    route: Route,
    swing: AttackCooldown,
}

impl Snapshot {
    pub(super) fn opening(rules: &Rules) -> Self {
        let units = rules.spawns.iter().map(|(_, spawn)| UnitState {
            body: Body::standing(spawn.at, spawn.facing),
            health: Health::full(rules[spawn.kind].hp),
            life: if spawn.in_reserve { Life::Away } else { Life::Alive },
            intent: Intent::Idle,
            route: Route::default(),
            swing: AttackCooldown::default(),
        });
        Self {
            now: Ticks::ZERO,
            storage: MythicalStorage::opening(rules),
            inventory: Inventory::opening(rules),
            buildings: vec![None; rules.buildings.len()],
            units: units.collect(),
            flags: Flags::default(),
            skills: Skills::opening(rules),
            quests: Quests(vec![QuestState::Available; rules.quests.len()]),
            deeds: QuestCounters::default(),
            auto_engage: AutoEngage(rules.combat.auto_engage),
            extension: Vec::new(),
        }
    }

    pub fn of(world: &World) -> Self {
        fn part<C: Component + Clone>(world: &World, entity: Entity) -> C {
            world.get::<C>(entity).expect(UNIT_HAS_COMPONENTS).clone()
        }
        fn whole<R: Resource + Clone>(world: &World) -> R {
            world.resource::<R>().clone()
        }
        let units = world.resource::<Roster>().iter().map(|(_, unit)| UnitState {
            body: part(world, unit),
            health: part(world, unit),
            life: part(world, unit),
            intent: part(world, unit),
            route: part(world, unit),
            swing: part(world, unit),
        });
        let buildings = world
            .resource::<BuildingEntities>()
            .0
            .iter()
            .map(|placed| placed.map(|at| (part(world, at), part(world, at))));
        Self {
            now: world.resource::<Clock>().0,
            storage: whole(world),
            inventory: whole(world),
            buildings: buildings.collect(),
            units: units.collect(),
            flags: whole(world),
            skills: whole(world),
            quests: whole(world),
            deeds: whole(world),
            auto_engage: whole(world),
            extension: world.resource::<Rules>().game.capture(world),
        }
    }

    /// Replaces the game in `world`, which must have the rules that this snapshot was taken under.
    pub fn restore(self, world: &mut World) {
        let rules = rules_of(world);
        let old_units = world.remove_resource::<Roster>().unwrap_or_default().0;
        let old_buildings = world.remove_resource::<BuildingEntities>().unwrap_or_default().0;
        for entity in old_units.into_iter().chain(old_buildings.into_iter().flatten()) {
            world.despawn(entity);
        }

        let Self { now, storage, inventory, buildings, units, flags, skills, quests, deeds, auto_engage, extension } =
            self;
        world.insert_resource(Clock(now));
        world.insert_resource(storage);
        world.insert_resource(inventory);
        world.insert_resource(flags);
        world.insert_resource(skills);
        world.insert_resource(quests);
        world.insert_resource(deeds);
        world.insert_resource(auto_engage);
        world.get_resource_or_init::<Journal>().set_time(now);

        let entities = rules.spawns.iter().zip(units).map(|((id, spawn), state)| {
            world.spawn((Unit { id, kind: spawn.kind }, Stats::of(&rules[spawn.kind]), state)).id()
        });
        let roster = Roster(entities.collect());
        world.insert_resource(roster);
        // Inserts the components that the mechanics' observers gave to the new units.
        world.flush();
        world.insert_resource(BuildingEntities(vec![None; buildings.len()]));
        for (building, (site, work)) in
            rules.buildings.ids().zip(buildings).filter_map(|(id, placed)| Some((id, placed?)))
        {
            buildings::spawn(world, building, site, work);
        }

        buildings::rebuild_ground(world);
        if !extension.is_empty() {
            rules.game.restore(world, &extension);
        }
        world.insert_resource(Colliders::new(&rules));
        world.run_system_once(colliders::refresh).expect("all of its resources are in place");
    }

    /// A hash of the state that is identical on every machine.
    pub fn hash(&self) -> String {
        let bytes = postcard::to_allocvec(self).expect("a snapshot is plain data");
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&bytes))
    }
}
