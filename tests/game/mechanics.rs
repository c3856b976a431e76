//! The building blocks that every game shares: units that come and go, modifiers, effects and conditions.

use bevy::prelude::*;
use testgame::internal::{
    data::Ticks,
    sim::{Condition, Effect, Modifier, ModifierSource, Modifiers, NewUnit, Order, Roster, SimCommands, Stat, UnitId},
};

use super::support::{Sandbox, Setup};

impl Sandbox {
    fn spawn(&mut self, kind: &str, zone: &str, at: Vec2) -> UnitId {
        let rules = self.rules();
        let kind = rules.kinds.find(kind).unwrap();
        let zone = rules.zones.find(zone).unwrap();
        let world = self.app.world_mut();
        let entity = world.spawn(NewUnit { kind, id: None, zone, at, facing: Vec2::Y, base_hp: rules[kind].hp }).id();
        world.flush();
        world.resource::<Roster>().iter().find(|&(_, other)| other == entity).unwrap().0
    }

    fn despawn(&mut self, unit: UnitId) {
        self.app.world_mut().commands().despawn_unit(unit);
        self.app.world_mut().flush();
    }
}

#[test]
fn a_new_unit_is_numbered_after_the_maps_and_takes_orders() {
    let mut game = Sandbox::baseline();
    let taken = game.at("soldier_1");
    let recruit = game.spawn("soldier", "yard", taken);
    assert_eq!((&*game.rules().unit_key(recruit), &*game.rules().unit_name(recruit)), ("soldier_4", "Soldier 4"));
    assert!(game.game().unit(recruit).at.distance(taken) >= 0.9);
    assert_eq!(game.game().party().count(), 6);

    let to = Vec2::new(0.0, 12.0);
    game.with_session(|session| session.give(&Order::Move { units: vec![recruit], to })).unwrap();
    assert!(game.watch(6).game().unit(recruit).at.distance(to) < 0.1);
}

#[test]
fn a_new_monster_guards_like_any_other_and_survives_a_snapshot() {
    let mut game = Sandbox::baseline();
    let monster = game.spawn("monster", "yard", Vec2::new(0.0, 5.0));
    assert_eq!(&*game.rules().unit_key(monster), "monster_11");
    assert!(game.ticks(5).game().unit(monster).intent.target().is_some());

    let mut copy = Sandbox::baseline();
    game.snapshot().restore(copy.app.world_mut());
    assert_eq!(copy.ticks(200).snapshot(), game.ticks(200).snapshot());
    assert!(
        game.game().party().any(|unit| game.game().unit(unit).health.current() < game.game().unit(unit).health.max())
    );
}

#[test]
fn a_unit_that_leaves_frees_its_id_and_counts_as_defeated() {
    let mut game = Sandbox::baseline();
    let first = game.spawn("deer", "meadow", Vec2::new(-20.0, 12.0));
    let second = game.spawn("deer", "meadow", Vec2::new(-20.0, 12.0));
    let is_defeated: Condition = Condition::Defeated(first);
    assert!(!is_defeated.holds(game.game()));
    game.despawn(first);
    assert!(is_defeated.holds(game.ticks(3).game()) && game.game().life(second).is_alive());
    assert_eq!(game.spawn("deer", "meadow", Vec2::new(-20.0, 12.0)), first);
}

#[test]
fn modifiers_of_one_stat_add_up_and_each_ends_at_its_own_time() {
    let mut game = Setup::baseline().set("units.soldier.speed", 3).open();
    let soldier = game.id("soldier_1");
    let entity = game.app.world().resource::<Roster>().entity(soldier).unwrap();
    let mut modifiers = game.app.world_mut().get_mut::<Modifiers>(entity).unwrap();
    for (amount, until) in [(50, Some(Ticks(10))), (50, None)] {
        modifiers.add(Modifier { source: ModifierSource::Game, stat: Stat::MoveSpeed, amount, until });
    }
    game.play("Move(units: ['soldier_1'], to: (0, 40))");
    let mut millimetres_a_tick = |ticks| (game.ticks(ticks).game().unit(soldier).stride.length() * 1000.0).round();
    assert_eq!([millimetres_a_tick(9), millimetres_a_tick(1)], [200.0, 150.0]);
}

#[test]
fn effects_hurt_heal_and_give() {
    let mut game = Sandbox::baseline();
    let soldier = game.id("soldier_1");
    assert_eq!(game.apply(Effect::Damage(30), soldier).ticks(1).hp("soldier_1"), (70, 100));
    assert_eq!(game.apply(Effect::Heal(10), soldier).hp("soldier_1"), (80, 100));
    assert_eq!(game.apply(Effect::FULL_HEAL, soldier).hp("soldier_1"), (100, 100));
    assert_eq!(
        game.apply(Effect::Damage(100), soldier).ticks(1).apply(Effect::FULL_HEAL, soldier).hp("soldier_1"),
        (0, 100)
    );

    let rope = game.rules().goods.find("rope").unwrap();
    assert_eq!(game.apply(Effect::Give(rope, 3), soldier).game().stored(rope), 3);
}
