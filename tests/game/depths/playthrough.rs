//! Whole games by the bot. `cargo test -- --ignored` runs the long sweeps.

use super::support::{depths, explorer};

/// Its minutes and deaths.
fn finish(seed: u64) -> (f64, u32) {
    let mut game = depths().seed(seed).open();
    assert!(game.explore(&mut explorer(), |view| view.state.is_finished()), "seed {seed}: {}", game.read("/diver"));
    assert_eq!(game.quest("fukai"), "complete 1");
    (game.game().now().seconds() / 60.0, game.depths().state.deaths())
}

fn careless_dies(seed: u64) -> bool {
    depths().seed(seed).open().explore(&mut explorer().careless(), |view| view.state.deaths() > 0)
}

#[test]
fn the_built_in_player_finishes_in_10_to_15_minutes_and_one_without_potions_or_points_dies() {
    let (minutes, _) = finish(1);
    assert!((10.0..=15.0).contains(&minutes), "{minutes}");
    assert!(careless_dies(1));
}

#[test]
#[ignore = "a long sweep"]
fn it_finishes_on_twenty_seeds_and_retries_after_deaths() {
    let mut games: Vec<_> = (1..=20).map(finish).collect();
    games.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert!((10.0..=15.0).contains(&games[10].0), "{games:?}");
    assert!(games.iter().any(|&(_, deaths)| deaths > 0), "{games:?}");
}

#[test]
#[ignore = "a long sweep"]
fn one_who_uses_no_potions_or_points_usually_dies() {
    let deaths = (1..=20).filter(|&seed| careless_dies(seed)).count();
    println!("It died on {deaths} of 20 seeds.");
    assert!(deaths >= 18);
}
