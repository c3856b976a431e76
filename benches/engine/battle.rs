//! Two armies that pick their own targets and close through a row of towers.

use std::time::{Duration, Instant};

use bevy::math::{Rect, Vec2};
use testgame::internal::{
    playback::{Scenario, Session},
    sim::{Fact, Order},
};

use crate::field::{self, Field, block};

/// Half a minute: the armies meet after about three seconds.
pub(crate) const TICKS: u32 = 900;
/// Metres from one tower to the next, and between the two front ranks.
const TOWER_PITCH: f32 = 14.0;
const NO_MANS_LAND: f32 = 20.0;

/// Each army is twice as wide as it is deep, whatever its size.
pub(crate) fn scenario(units: usize) -> Scenario {
    let files = (units as f32).sqrt().round() as usize;
    let half = Vec2::new((units / 2).div_ceil(files) as f32, files as f32) * 0.75;
    let centre = Vec2::X * (NO_MANS_LAND / 2.0 + half.x);
    let party = block(units / 2, files, -centre).enumerate();
    let party = party.map(|(index, at)| (if index % 5 == 0 { "spellcasting_hero" } else { "soldier" }, at));
    let towers = (half.y / TOWER_PITCH).round() as i32;
    let field = Field {
        bounds: Rect::from_center_half_size(Vec2::ZERO, centre + half + 20.0),
        tower_side: 5.0,
        towers: (-towers..=towers).map(|index| Vec2::Y * TOWER_PITCH * index as f32).collect(),
        units: party.chain(block(units / 2, files, centre).map(|at| ("monster", at))).collect(),
    };
    field.scenario()
}

#[derive(Debug, Default)]
pub(crate) struct Battle {
    pub(crate) time: Duration,
    pub(crate) worst_tick: Duration,
    pub(crate) hits: u32,
    pub(crate) defeats: u32,
    pub(crate) hash: String,
}

pub(crate) fn fight(scenario: &Scenario) -> Battle {
    let mut app = field::open(scenario);
    let mut battle = Battle::default();
    let mut session = Session::new(&mut app, |entry| match entry.fact {
        Fact::Hit { .. } => battle.hits += 1,
        Fact::Defeated { .. } => battle.defeats += 1,
        _ => {}
    });
    session.give(&Order::AutoEngage(true)).unwrap();
    for _ in 0..TICKS {
        let start = Instant::now();
        session.tick();
        let took = start.elapsed();
        (battle.time, battle.worst_tick) = (battle.time + took, battle.worst_tick.max(took));
    }
    battle.hash = session.snapshot().hash();
    drop(session);
    battle
}
