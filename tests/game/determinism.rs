//! The same orders give the same game, however it is run.

use std::collections::VecDeque;

use bevy::{ecs::schedule::LogLevel, prelude::*};
use testgame::internal::{
    data::Ticks,
    games::strategy::Style,
    playback::headless,
    sim,
    sim::{Game, Order, Snapshot, Tick},
    ui::scene,
};
use xxhash_rust::xxh3::xxh3_64;

use super::support::{Sandbox, Screen, Setup};
use crate::support::for_at_most;

/// A game with paths round Buildings, a hunt, jobs, gear, a Flag, both Skills and both camps.
struct Journey {
    orders: VecDeque<(Ticks, Order)>,
    /// After each tick.
    hashes: Vec<String>,
}

fn journey(style: Style, ticks: u64) -> Journey {
    let mut game = Sandbox::baseline();
    let party: Vec<_> = game.game().party().collect();
    let mut journey = Journey { orders: VecDeque::new(), hashes: Vec::new() };
    game.with_session(|session| {
        for tick in 0..ticks {
            let mut detour = (tick == 1).then(|| Order::Move { units: party.clone(), to: Vec2::new(9.0, -22.0) });
            while let Some(order) =
                detour.take().or_else(|| (tick == 0 || tick > 240).then(|| style.next_order(session.game())).flatten())
            {
                assert!(journey.orders.len() < 10_000, "the bot never runs out of orders");
                session.give(&order).unwrap();
                journey.orders.push_back((Ticks(tick), order));
            }
            session.tick();
            journey.hashes.push(session.snapshot().hash());
        }
    });
    journey
}

#[derive(Resource)]
struct Replay(Journey);

/// Gives the orders at their ticks from inside the fixed timestep, and hashes after each tick.
fn replaying(journey: &Journey, frames_per_second: u32) -> App {
    let mut app = Setup::baseline().app(frames_per_second);
    app.insert_resource(Replay(Journey { orders: journey.orders.clone(), hashes: Vec::new() }));
    app.add_systems(FixedPreUpdate, |world: &mut World| {
        let now = Game::of(world).now();
        while let Some((_, order)) = world.resource_mut::<Replay>().0.orders.pop_front_if(|(at, _)| *at == now) {
            sim::give(world, &order).unwrap();
        }
    });
    app.add_systems(FixedPostUpdate, |world: &mut World| {
        let hash = Snapshot::of(world).hash();
        world.resource_mut::<Replay>().0.hashes.push(hash);
    });
    app
}

#[track_caller]
fn assert_same(app: &App, journey: &Journey) {
    let replayed = &app.world().resource::<Replay>().0.hashes;
    assert!(replayed.len() >= journey.hashes.len());
    assert_eq!(replayed.iter().zip(&journey.hashes).position(|(a, b)| a != b), None, "the first tick that differs");
}

#[test]
fn every_tick_is_the_same_at_5_60_and_240_frames_a_second() {
    let journey = journey(Style::Aggressive, 2000);
    for frames_per_second in [5, 60, 240] {
        let mut app = replaying(&journey, frames_per_second);
        app.finish();
        let mut still = for_at_most(20000);
        while still(app.world().resource::<Replay>().0.hashes.len() < journey.hashes.len()) {
            app.update();
        }
        assert_same(&app, &journey);
    }
}

#[test]
fn drawing_and_selecting_change_nothing() {
    let journey = journey(Style::Production, 6600);
    let mut app = replaying(&journey, 5);
    app.add_plugins((AssetPlugin::default(), TransformPlugin))
        .init_asset::<Shader>()
        .init_asset::<Mesh>()
        .add_plugins(scene::plugin(None));
    let mut screen = Screen::around(app);
    let mut still = for_at_most(1000);
    while still(screen.tick() < 6600) {
        screen
            .press("Select all")
            .press("Workshop")
            .press("Slot 1")
            .press("Soldier 1")
            .tap(KeyCode::KeyG)
            .tap(KeyCode::Escape);
    }
    assert_same(&screen.app, &journey);
}

#[test]
fn drawing_changes_no_mesh_in_place_which_would_leak_and_keeps_no_old_one() {
    let mut app = Setup::baseline().app(60);
    app.add_plugins((AssetPlugin::default(), TransformPlugin))
        .init_asset::<Shader>()
        .init_asset::<Mesh>()
        .add_plugins(scene::plugin(None));
    app.add_systems(Update, |mut events: EventReader<AssetEvent<Mesh>>| {
        assert!(!events.read().any(|event| matches!(event, AssetEvent::Modified { .. })));
    });
    let mut screen = Screen::around(app);
    let mut meshes_after = |frames| screen.frames(frames).app.world().resource::<Assets<Mesh>>().len();
    assert_eq!(meshes_after(10), meshes_after(60));
}

#[test]
fn restoring_a_snapshot_into_another_world_equals_playing_on() {
    for style in [Style::Aggressive, Style::Production] {
        let journey = journey(style, 6600);
        let mut game = Sandbox::baseline();
        let mut orders = journey.orders.clone();
        for (tick, expected) in (0..).zip(&journey.hashes) {
            // Often enough to land in mid-stride, mid-swing and mid-aura.
            if tick % 97 == 0 {
                let text = ron::to_string(&game.snapshot()).unwrap();
                game = Sandbox::around(headless(&game.scenario()));
                ron::from_str::<Snapshot>(&text).unwrap().restore(game.app.world_mut());
            }
            while let Some((_, order)) = orders.pop_front_if(|(at, _)| at.0 == tick) {
                game.with_session(|session| session.give(&order)).unwrap();
            }
            assert_eq!(&game.ticks(1).snapshot().hash(), expected, "{style:?} at tick {tick}");
        }
    }
}

/// The sample is the same for every profile, core count and operating system. If a change of rules
/// or of the snapshot is meant to alter it, write the new digests there and give the reason.
#[test]
fn every_tick_is_the_same_as_on_the_machine_that_made_the_sample() {
    let digests = [Style::Aggressive, Style::Production]
        .map(|style| format!("{style:?} {:016x}", xxh3_64(journey(style, 6600).hashes.concat().as_bytes())));
    assert_eq!(digests[..], include_str!("../samples/journeys.txt").lines().collect::<Vec<_>>());
}

#[test]
#[should_panic(expected = "conflicting data access")]
fn a_system_whose_order_in_the_tick_is_ambiguous_is_an_error() {
    let mut game = Sandbox::baseline();
    assert_eq!(game.app.get_schedule(Tick).unwrap().get_build_settings().ambiguity_detection, LogLevel::Error);
    game.app.add_systems(Tick, |_: ResMut<sim::Journal>| {});
    game.ticks(1);
}
