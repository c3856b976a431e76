//! The campaign's rules of play, built on the shared simulation in `crate::sim` (the "core").
//!
//! The core moves units, times basic attacks, applies damage, and keeps Storage, the Inventory, jobs and Quests.
//! The campaign runs spawning and AI in [`Phase::Tactics`], works out each hit's damage and effects in
//! [`Phase::Blows`], and reacts to deaths, finished jobs and completed Quests in [`Phase::Aftermath`].

mod escort;
mod fact;
mod foes;
mod gear;
mod hazards;
mod loot;
mod order;
mod powers;
mod progression;
mod readings;
mod sheet;
mod sites;
pub mod spawner;
mod state;
mod statuses;
mod story;
mod strike;
mod travel;

use bevy::{app::App, ecs::prelude::*, math::Vec2};

pub use self::{
    fact::{Event, HitTag},
    gear::ItemRoll,
    hazards::{AreaShape, Hazard, Source},
    loot::{Drop, Find},
    order::{Act, PowerSlot},
    readings::{Change, changes},
    sheet::Sheet,
    spawner::EnemySpec,
    state::{ActiveEnemy, Journey, State},
};
use super::rules::{Campaign, ZoneId};
use crate::{
    data::Ticks,
    sim::{
        Blocker, Custom, Fact, Game, GameRules, Order, Phase, Rules, Settle, SimCommands, Tick, UnitId, UnitView,
        mechanics::{ai, auras, combat, movement, production, quests},
    },
};

impl GameRules for Campaign {
    fn revision(&self) -> u32 {
        1
    }

    fn install(&self, app: &mut App) {
        app.add_plugins((
            ai::plugin,
            movement::plugin,
            auras::plugin,
            combat::plugin,
            production::plugin,
            quests::plugin,
        ));
        let system = |step: fn(&mut Play)| move |world: &mut World| Play::within(world, step);
        app.add_systems(Tick, system(tactics).in_set(Phase::Tactics));
        app.add_systems(Tick, system(blows).in_set(Phase::Blows));
        app.add_systems(Tick, system(aftermath).in_set(Phase::Aftermath));
        app.add_systems(Settle, system(aftermath).in_set(Phase::Aftermath));
    }

    fn begin(&self, world: &mut World) {
        world.insert_resource(State::opening(self, world.resource()));
        Play::within(world, |play| play.begin());
    }

    fn capture(&self, world: &World) -> Vec<u8> {
        postcard::to_allocvec(world.resource::<State>()).expect("the state is plain data")
    }

    fn restore(&self, world: &mut World, state: &[u8]) {
        world.insert_resource(postcard::from_bytes::<State>(state).expect("this revision captured it"));
        Play::within(world, |play| play.lay_ground());
    }

    fn blockers(&self, game: Game, order: &Order) -> Vec<Blocker> {
        View::of(game).blockers(order)
    }

    fn carry_out(&self, world: &mut World, order: &Order) {
        Play::within(world, |play| play.carry_out(order));
    }
}

fn tactics(play: &mut Play) {
    play.keep_time();
    play.run_errand();
    play.spawn_packs();
    play.lead_escort();
    play.decide_for_enemies();
    play.pace_hero();
}

fn blows(play: &mut Play) {
    play.turn_attacks_into_blows();
    play.fly_bolts();
    play.land_hazards();
    play.run_statuses();
    play.regenerate();
}

fn aftermath(play: &mut Play) {
    for fact in play.core.unread_facts() {
        match fact {
            Fact::Defeated { unit, .. } if unit == play.unit => play.on_hero_died(),
            Fact::Defeated { unit, .. } => play.on_unit_died(unit),
            Fact::Respawned { unit, .. } if unit == play.unit => play.respawn_hero(),
            Fact::Crafted { item, slot, .. } => play.collect_work(item, slot),
            Fact::Discarded { .. } => play.forget_discarded(),
            Fact::Completed(quest) => play.pay_bounty(quest),
            _ => {}
        }
    }
    if play.view().me().is_alive() {
        play.look_around();
        play.pick_up();
    }
    play.advance_story();
    play.find_materials();
    play.refit();
}

/// Read-only access to a campaign, for order checks, the HUD and the bots.
#[derive(Clone, Copy)]
pub struct View<'w> {
    pub game: Game<'w>,
    pub rules: &'w Campaign,
    pub state: &'w State,
}

fn campaign_of(rules: &Rules) -> &Campaign {
    rules.of_game().expect("only a campaign comes here")
}

impl<'w> View<'w> {
    pub fn of(game: Game<'w>) -> Self {
        Self { game, rules: campaign_of(game.rules), state: game.own() }
    }

    pub fn now(self) -> Ticks {
        self.game.now()
    }

    /// The hero's unit.
    pub fn me(self) -> UnitView<'w> {
        self.game.unit(*self.rules.hero.unit)
    }

    pub fn zone(self) -> ZoneId {
        self.state.journey.zone
    }

    /// The living enemies on the map, each with its unit.
    pub fn foes(self) -> impl Iterator<Item = (UnitView<'w>, &'w ActiveEnemy)> {
        self.state.foes.iter().map(move |(&unit, foe)| (self.game.unit(unit), foe)).filter(|(unit, _)| unit.is_alive())
    }

    pub fn is_in_fight(self) -> bool {
        self.foes().any(|(_, foe)| foe.is_alert)
    }

    pub fn allows(self, act: Act) -> bool {
        self.game.allows(&act.into())
    }
}

/// Write access to a campaign: the mutable counterpart of [`View`].
pub(super) struct Play<'w> {
    pub(super) core: SimCommands<'w>,
    pub(super) rules: &'w Campaign,
    pub(super) state: &'w mut State,
    /// The hero.
    unit: UnitId,
    now: Ticks,
}

impl Play<'_> {
    pub(super) fn within(world: &mut World, play: impl FnOnce(&mut Play)) {
        let core = world.resource::<Rules>().clone();
        let now = Game::of(world).now();
        let rules = campaign_of(&core);
        world.resource_scope(|world, mut state: Mut<State>| {
            play(&mut Play { core: SimCommands::of(world), rules, state: &mut state, unit: *rules.hero.unit, now });
        });
    }

    pub(super) fn view(&self) -> View<'_> {
        View { game: self.core.game(), rules: self.rules, state: self.state }
    }

    fn tell(&mut self, event: Event) {
        self.core.record(Fact::Custom(Custom::new(event)));
    }

    fn at(&self, unit: UnitId) -> Vec2 {
        self.core.game().unit(unit).at
    }

    fn here(&self) -> Vec2 {
        self.at(self.unit)
    }
}
