//! How many whole games a search can play, on a given number of cores.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use rayon::prelude::*;
use testgame::internal::{
    app::GAMES,
    data::Ticks,
    games::strategy::plan::Terms,
    playback::Rulebook,
    workbench::solve::{Arena, Budget, Limits, Search},
};

const GAMES_IN_A_RUN: u32 = 100;

/// The time for each game, when the Baseline's best plan is played over and over by its player.
pub(crate) fn time_per_game(cores: usize) -> Duration {
    let scenario = Rulebook::open(GAMES, Path::new("baseline"), None).unwrap().load().unwrap();
    let plan = Search::new(Budget::QUICK).run(&scenario).best.plan;
    let arena = Arena::new(&scenario, Terms::default(), Vec::new());
    let play = |_| assert_eq!(arena.play(plan.clone(), Limits::default()).time(), Some(Ticks::from_seconds(90.0)));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(cores).build().unwrap();
    let start = Instant::now();
    pool.install(|| (0..GAMES_IN_A_RUN).into_par_iter().for_each(play));
    start.elapsed() / GAMES_IN_A_RUN
}
