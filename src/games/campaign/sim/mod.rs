//! The campaign's rules of play, built on the shared mechanics.
//!
//! Those move units, time basic attacks, apply damage and statuses, fly projectiles and land hazards. The campaign
//! spawns enemies and runs their AI in [`Phase::Tactics`], works out each hit in [`Phase::ModifyHits`], and reacts to
//! deaths, finished jobs and completed Quests in [`Phase::Aftermath`].
//!
//! Each file owns its components and resources. To change another file's, it triggers an event that the owner observes.

mod area_attacks;
mod bolts;
mod enemies;
mod enemy_ai;
mod enemy_attacks;
mod escort;
mod explored;
mod fact;
mod gear;
mod ground;
mod hero_attacks;
mod hits;
mod item_roll;
mod loot;
mod order;
mod pickup;
mod powers;
mod progression;
mod pursuit;
mod sheet;
mod shield;
mod shop;
mod sites;
pub mod spawner;
mod stat_lines;
mod stored;
mod story;
mod strain;
mod tally;
mod tooltips;
mod travel;
mod twists;
mod view;
mod visits;
mod wandering;

use bevy::{
    app::App,
    ecs::{prelude::*, system::RunSystemOnce},
};

use self::view::CampaignRules;
pub use self::{
    area_attacks::{AreaAttack, Source},
    bolts::Bolt,
    enemies::{Enemy, EnemySpec},
    explored::Explored,
    fact::{Event, HitTag},
    gear::Belongings,
    item_roll::ItemRoll,
    loot::{Drop, DropContents, Drops},
    order::{Act, PowerSlot},
    pickup::Fetching,
    progression::HeroState,
    sheet::Sheet,
    shop::Sold,
    spawner::{PackProgress, Packs},
    stat_lines::{Change, changes},
    story::DifficultiesBeaten,
    tally::Tally,
    travel::Journey,
    twists::Landing,
    view::View,
};
use super::rules::Campaign;
use crate::{
    data::{Id, Table},
    sim::{
        Blocker, Fact, Game, GameRules, Journal, Order, Phase, Rules, Settle, SharedState, Status, Tick, UnitKindId,
        mechanics::{ai, auras, combat, effects, hazards, movement, production, projectiles, quests, stats, statuses},
    },
};

impl GameRules for Campaign {
    fn revision(&self) -> u32 {
        1
    }

    fn install(&self, app: &mut App) {
        app.add_plugins((
            stats::plugin,
            effects::plugin,
            ai::plugin,
            movement::plugin,
            auras::plugin,
            combat::plugin,
            projectiles::plugin,
            hazards::plugin,
            statuses::plugin,
            production::plugin,
            quests::plugin,
        ));
        app.add_plugins((
            enemies::plugin,
            spawner::plugin,
            hero_attacks::plugin,
            enemy_attacks::plugin,
            bolts::plugin,
            area_attacks::plugin,
            shield::plugin,
            powers::plugin,
            twists::plugin,
            ground::plugin,
        ));
        app.add_plugins((
            progression::plugin,
            gear::plugin,
            loot::plugin,
            pickup::plugin,
            sites::plugin,
            visits::plugin,
            travel::plugin,
            escort::plugin,
            story::plugin,
            tally::plugin,
        ));
        schedule_systems(app);
    }

    fn can_spawn(&self, kind: UnitKindId) -> bool {
        self.enemies.kinds.iter().any(|(_, enemy)| *enemy.unit == kind)
    }

    fn statuses(&self) -> Option<&Table<Status>> {
        Some(&self.materials.statuses)
    }

    fn begin(&self, world: &mut World) {
        let rules = world.resource::<Rules>().clone();
        stored::begin(world, self, rules.seed);
        for building in rules.buildings.ids() {
            SharedState::of(world).place(building, Id::new(building.index()));
        }
        wake_hero(world);
        story::catch_up(world);
        // A newly opened game has nothing to save or to report.
        SharedState::of(world).clear_journal();
    }

    fn capture(&self, world: &World) -> Vec<u8> {
        stored::capture(world, self)
    }

    fn restore(&self, world: &mut World, state: &[u8]) {
        stored::restore(world, self, state);
    }

    fn blockers(&self, game: Game, order: &Order) -> Vec<Blocker> {
        View::of(game).blockers(order)
    }

    fn carry_out(&self, world: &mut World, order: &Order) {
        order::carry_out(world, self, order);
    }
}

/// The order of these systems is a rule of play, since most of them roll the same dice.
fn schedule_systems(app: &mut App) {
    let tactics = (
        progression::expire_blessing,
        shield::expire,
        tally::count_tick,
        visits::approach_site,
        spawner::dismiss_finished,
        spawner::spawn_near_packs,
        escort::lead,
        pursuit::stand_unless_asked,
        wandering::stroll,
        enemy_ai::decide,
        enemy_ai::set_stats,
        sheet::update_modifiers,
        hero_attacks::set_stats,
    );
    let aftermath = || {
        (
            react_to_facts,
            travel::enter_area,
            sites::notice_near_sites,
            pickup::reach_for_drops,
            story::check_step,
            story::record_ending,
            story::update_quests,
            progression::find_materials,
            powers::announce_new,
            sheet::update_base_hp,
            explored::look_around,
            ground::keep_up,
        )
            .chain()
            .in_set(Phase::Aftermath)
    };
    app.add_systems(Tick, tactics.chain().in_set(Phase::Tactics));
    app.add_systems(Tick, (area_attacks::forget_targets, hits::intercept_attacks).in_set(Phase::ModifyHits));
    app.add_systems(Tick, (powers::regenerate, strain::fade).chain().in_set(Phase::Healing));
    app.add_systems(Tick, aftermath()).add_systems(Settle, aftermath());
}

fn react_to_facts(rules: CampaignRules, mut journal: ResMut<Journal>, mut commands: Commands) {
    let hero = rules.hero_unit();
    for fact in journal.unread_facts() {
        match fact {
            Fact::Defeated { unit, .. } if unit == hero => commands.trigger(travel::HeroDied),
            Fact::Defeated { unit, .. } => commands.trigger(enemies::Died(unit)),
            Fact::Respawned { unit, .. } if unit == hero => commands.trigger(travel::ReturnToRest),
            Fact::Crafted { item, slot, .. } => commands.trigger(gear::Crafted { item, slot }),
            Fact::Discarded { .. } => commands.trigger(gear::Discarded),
            Fact::Completed(quest) => commands.trigger(story::QuestCompleted(quest)),
            _ => {}
        }
    }
}

/// Puts the hero at her last rest site with full HP, in a game that has just been begun or loaded.
pub(super) fn wake_hero(world: &mut World) {
    run(world, sheet::update_base_hp);
    world.trigger(travel::ReturnToRest);
    world.flush();
}

/// Runs one of the campaign's systems outside a tick.
fn run<Marker>(world: &mut World, system: impl IntoSystem<(), (), Marker>) {
    world.flush();
    world.run_system_once(system).expect("the campaign's resources are in place");
}
