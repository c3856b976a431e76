//! All gameplay state as one value, keyed by ids and never by entity. A game restored from a snapshot plays on exactly
//! as the original would, and a new game is just the opening snapshot restored.

use bevy::ecs::{prelude::*, system::RunSystemOnce};
use serde::{Deserialize, Serialize};

use super::{
    Game, Health, Hits, Home, Intent, Journal, Life, Modifiers, Raid, Rules, StandingOrders, Stats, UnitId, colliders,
    colliders::Colliders,
    mechanics::{
        ai::AutoEngage,
        auras::Flags,
        combat::AttackCooldown,
        inventory::{Inventory, gifts::OwedItems},
        movement::{Route, navigation::rebuild_ground},
        production::{
            Mined, Work, buildings,
            buildings::{BuildingEntities, Site},
            repeating::Repeating,
            storage::MythicalStorage,
            unlocking::Unlocked,
        },
        quests::{Offers, QuestCounters, Quests, rewards::Chosen},
        skills::Skills,
        stats::StoredHealth,
        statuses::ActiveStatus,
        triggers::{Firings, GameResult},
    },
    oldest_first::Transient,
    schedule::Clock,
    units::{Absent, Body, Roster, UNIT_HAS_COMPONENTS, Unit, UnitBundle, rules_of},
};
use crate::data::Ticks;

/// The state of a game at one tick. These field names are part of the save format.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    now: Ticks,
    storage: MythicalStorage,
    inventory: Inventory,
    buildings: Vec<Option<(Site, Work)>>,
    /// The units that the map lists, in its order.
    units: Vec<UnitState>,
    flags: Flags,
    skills: Skills,
    quests: Quests,
    #[serde(rename = "deeds")]
    counters: QuestCounters,
    auto_engage: AutoEngage,
    // What follows is not serialised when empty, so the hashes of a game that does not use it stay as they are.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unlisted_units: Vec<(UnitId, Home, UnitState)>,
    /// A game's own state, as `GameRules::capture` gave it.
    #[serde(default, skip_serializing_if = "Vec::is_empty", rename = "extension")]
    game_state: Vec<u8>,
    #[serde(default, skip_serializing_if = "OptionalState::is_unused")]
    optional: OptionalState,
}

/// Declares [`OptionalState`] from the resources that it holds.
macro_rules! optional_state {
    ($($field:ident: $resource:ty,)*) => {
        /// The state of the rules that a scenario must opt in to. These field names are part of the save format.
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        struct OptionalState {
            $($field: $resource,)*
            /// Empty in a game that has statuses of its own, which stores them with its own state.
            statuses: Vec<ActiveStatus>,
        }

        impl OptionalState {
            fn of(game: Game) -> Self {
                let statuses = game.statuses().filter(|_| game.rules.game_rules.statuses().is_none());
                Self { $($field: game.resource::<$resource>().clone(),)* statuses: statuses.copied().collect() }
            }

            fn restore(self, world: &mut World) {
                $(world.insert_resource(self.$field);)*
                for status in self.statuses {
                    world.spawn(status);
                }
            }

            fn is_unused(&self) -> bool {
                *self == Self::default()
            }
        }
    };
}

optional_state! {
    mined: Mined,
    unlocked: Unlocked,
    repeating: Repeating,
    owed_items: OwedItems,
    offers: Offers,
    chosen: Chosen,
    firings: Firings,
    hits: Hits,
    result: GameResult,
}

/// One unit in a snapshot. These field names are part of the save format.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct UnitState {
    body: Body,
    health: StoredHealth,
    life: Life,
    intent: Intent,
    route: Route,
    swing: AttackCooldown,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    raid: Option<Raid>,
    #[serde(default, skip_serializing_if = "StandingOrders::is_empty")]
    orders: StandingOrders,
}

impl UnitState {
    fn of(game: Game, id: UnitId) -> Self {
        let unit = game.unit(id);
        let last_cooldown = || game.roster().absent(id).map(|last| &last.cooldown);
        Self {
            body: Body { at: unit.at, facing: unit.facing, stride: unit.stride },
            health: StoredHealth::of(unit.health, unit.modifiers),
            life: unit.life,
            intent: unit.intent,
            route: game.component(id).cloned().unwrap_or_default(),
            swing: game.component(id).or_else(last_cooldown).copied().unwrap_or_default(),
            raid: game.component(id).copied(),
            orders: game.component(id).cloned().unwrap_or_default(),
        }
    }

    fn restore(self, world: &mut World, rules: &Rules, id: UnitId, home: Home) {
        let Self { body, health, life, intent, route, swing: cooldown, raid, orders } = self;
        let (health, modifiers) = health.restore(rules, rules.kind_of(id));
        if life == Life::Away {
            return world.resource_mut::<Roster>().mark_absent(id, Absent { home, body, health, cooldown });
        }
        let unit = Unit { id, kind: rules.kind_id(id) };
        let stats = Stats::of(&rules[unit.kind], &modifiers);
        let bundle = UnitBundle { unit, home, body, life, health, modifiers, stats, intent, orders, route, cooldown };
        let entity = match raid {
            Some(raid) => world.spawn((bundle, raid)).id(),
            None => world.spawn(bundle).id(),
        };
        world.resource_mut::<Roster>().add(id, entity);
    }
}

impl Snapshot {
    pub(super) fn initial(rules: &Rules) -> Self {
        let units = rules.spawns.iter().map(|(_, spawn)| UnitState {
            body: Body::standing(spawn.at, spawn.facing),
            health: StoredHealth::of(Health::full(rules[spawn.kind].hp), &Modifiers::NONE),
            life: if spawn.in_reserve { Life::Away } else { Life::Alive },
            intent: Intent::Idle,
            route: Route::default(),
            swing: AttackCooldown::default(),
            raid: None,
            orders: StandingOrders::default(),
        });
        Self {
            now: Ticks::ZERO,
            storage: MythicalStorage::initial(rules),
            inventory: Inventory::initial(rules),
            buildings: vec![None; rules.buildings.len()],
            units: units.collect(),
            flags: Flags::default(),
            skills: Skills::initial(rules),
            quests: Quests::initial(rules),
            counters: QuestCounters::default(),
            auto_engage: AutoEngage(rules.combat.auto_engage),
            unlisted_units: Vec::new(),
            game_state: Vec::new(),
            optional: OptionalState::default(),
        }
    }

    pub fn of(world: &World) -> Self {
        fn part<C: Component + Clone>(world: &World, entity: Entity) -> C {
            world.get::<C>(entity).expect(UNIT_HAS_COMPONENTS).clone()
        }
        fn whole<R: Resource + Clone>(world: &World) -> R {
            world.resource::<R>().clone()
        }
        let game = Game::of(world);
        let units = game.rules.listed_units().map(|id| UnitState::of(game, id));
        let unlisted = game.all_unit_ids().into_iter().skip(game.rules.spawns.len());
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
            counters: whole(world),
            auto_engage: whole(world),
            unlisted_units: unlisted.map(|id| (id, game.home(id), UnitState::of(game, id))).collect(),
            game_state: game.rules.game_rules.capture(world),
            optional: OptionalState::of(game),
        }
    }

    /// Replaces the game in `world`, which must have the rules that this snapshot was taken under.
    pub fn restore(self, world: &mut World) {
        let rules = rules_of(world);
        let old = world
            .query_filtered::<Entity, Or<(With<Unit>, With<Site>, With<Transient>)>>()
            .iter(world)
            .collect::<Vec<_>>();
        for entity in old {
            world.despawn(entity);
        }

        let Self {
            now,
            storage,
            inventory,
            buildings,
            units,
            flags,
            skills,
            quests,
            counters,
            auto_engage,
            unlisted_units,
            game_state,
            optional,
        } = self;
        world.insert_resource(Clock(now));
        world.insert_resource(storage);
        world.insert_resource(inventory);
        world.insert_resource(flags);
        world.insert_resource(skills);
        world.insert_resource(quests);
        world.insert_resource(counters);
        world.insert_resource(auto_engage);
        optional.restore(world);
        world.get_resource_or_init::<Journal>().set_time(now);

        world.insert_resource(Roster::default());
        let listed = rules.spawns.iter().zip(units).map(|((id, spawn), state)| (id.into(), Home::of(spawn), state));
        for (id, home, state) in listed.chain(unlisted_units) {
            state.restore(world, &rules, id, home);
        }
        // Inserts the components that the mechanics' observers gave to the new units.
        world.flush();
        world.insert_resource(BuildingEntities(vec![None; buildings.len()]));
        for (building, (site, work)) in
            rules.buildings.ids().zip(buildings).filter_map(|(id, placed)| Some((id, placed?)))
        {
            buildings::spawn(world, building, site, work);
        }

        rebuild_ground(world);
        if !game_state.is_empty() {
            rules.game_rules.restore(world, &game_state);
            world.flush();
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
