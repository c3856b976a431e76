//! Two crowds of 500 that change places through three staggered rows of towers. The game and
//! `landmass` get the same map, bodies, speed and end points, and one referee judges both.

use std::{
    fmt,
    time::{Duration, Instant},
};

use bevy::{
    app::App,
    math::{Rect, Vec2},
};
use testgame::internal::{
    data::{TICKS_PER_SECOND, Ticks},
    playback::{Scenario, Session},
    sim::{Game, Journal, Order, Tick},
};

use crate::field::{self, Field, block};

const CROWD: usize = 500;
/// Where the second crowd starts, and the first is sent.
const EAST: Vec2 = Vec2::new(45.0, 0.0);
/// A unit has arrived when it is this many metres from its crowd's goal. The end points of 500 reach
/// 17 m from it.
const GOAL_RADIUS: f32 = 18.0;
pub(crate) const TIME_LIMIT: Ticks = Ticks(240 * TICKS_PER_SECOND);

pub(crate) fn scenario() -> Scenario {
    let rows = [(-14.0, 0.0), (0.0, 7.0), (14.0, 0.0)];
    let towers =
        rows.into_iter().flat_map(|(x, shift)| (-3..=3).map(move |index| Vec2::new(x, index as f32 * 14.0 + shift)));
    let field = Field {
        bounds: Rect::new(-75.0, -45.0, 75.0, 45.0),
        tower_side: 6.0,
        towers: towers.filter(|at| at.y.abs() < 38.0).collect(),
        units: block(CROWD, 25, -EAST).chain(block(CROWD, 25, EAST)).map(|at| ("soldier", at)).collect(),
    };
    field.scenario()
}

fn goal_of(unit: usize) -> Vec2 {
    if unit < CROWD { EAST } else { -EAST }
}

/// Something that walks the crowds.
pub(crate) trait Walkers {
    fn tick(&mut self);
    fn places(&self) -> Vec<Vec2>;
}

/// The game, with one order given to each crowd.
pub(crate) fn ordered(scenario: &Scenario) -> App {
    let mut app = field::open(scenario);
    let units: Vec<_> = scenario.rules.starting_party().collect();
    for crowd in units.chunks(CROWD) {
        let order = Order::Move { units: crowd.to_vec(), to: goal_of(crowd[0].spawn().unwrap().index()) };
        Session::new(&mut app, drop).give(&order).unwrap();
    }
    app
}

impl Walkers for App {
    fn tick(&mut self) {
        self.world_mut().run_schedule(Tick);
        self.world_mut().resource_mut::<Journal>().drain().for_each(drop);
    }

    fn places(&self) -> Vec<Vec2> {
        Game::of(self.world()).units().map(|unit| unit.at).collect()
    }
}

pub(crate) struct Verdict {
    /// The tick of each arrival, earliest first.
    arrivals: Vec<Ticks>,
    ticks: u32,
    time: Duration,
    /// The least distance between two centres at any tick.
    closest: f32,
}

/// Runs until all have arrived, so that no idle tick flatters the mean.
pub(crate) fn referee(walkers: &mut dyn Walkers, limit: Ticks) -> Verdict {
    let mut verdict = Verdict { arrivals: Vec::new(), ticks: 0, time: Duration::ZERO, closest: f32::MAX };
    let mut on_the_way: Vec<_> = (0..2 * CROWD).collect();
    while !on_the_way.is_empty() && u64::from(verdict.ticks) < limit.0 {
        let start = Instant::now();
        walkers.tick();
        verdict.time += start.elapsed();
        verdict.ticks += 1;

        let places = walkers.places();
        let arrived = on_the_way.extract_if(.., |&mut unit| places[unit].distance(goal_of(unit)) <= GOAL_RADIUS);
        verdict.arrivals.extend(arrived.map(|_| Ticks(verdict.ticks.into())));
        verdict.closest = closest_pair(places, verdict.closest);
    }
    verdict
}

fn closest_pair(mut places: Vec<Vec2>, mut closest: f32) -> f32 {
    places.sort_unstable_by(|a, b| a.x.total_cmp(&b.x));
    for (index, a) in places.iter().enumerate() {
        let reach = a.x + closest;
        closest =
            places[index + 1..].iter().take_while(|b| b.x < reach).map(|b| a.distance(*b)).fold(closest, f32::min);
    }
    closest
}

impl Verdict {
    pub(crate) fn mean_tick(&self) -> Duration {
        self.time / self.ticks
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let by = |percent: usize| {
            let arrival = self.arrivals.get(2 * CROWD * percent / 100 - 1);
            arrival.map_or("never".into(), |tick| format!("{:.1} s", tick.seconds()))
        };
        let (count, closest, [half, most, all]) = (self.arrivals.len(), self.closest, [50, 90, 100].map(by));
        write!(f, "{count} arrived, half by {half}, 90% by {most}, all by {all}; ")?;
        write!(f, "closest centres {closest:.3} m; {:.2?} a tick over the whole crossing", self.mean_tick())
    }
}
