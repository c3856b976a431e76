//! Whole games by the bots. `cargo test -- --ignored` runs the long sweeps.

use testgame::internal::{
    games::depths::{playback::Bot, rules::Stat},
    playback::BotGoal,
};

use super::support::{depths, explorer};

/// Its minutes and deaths.
fn finish(seed: u64, goal: BotGoal) -> (f64, u32) {
    let mut game = depths().seed(seed).open();
    let is_done =
        game.explore(&mut Bot::new(goal), |view| view.state.dungeons_cleared(view.rules) == goal.rounds as usize);
    assert!(is_done, "seed {seed}: {}", game.read("/diver"));
    assert_eq!(game.quest(["fukai", "numa", "hoshi"][goal.rounds as usize - 1]), "complete 1");
    (game.game().now().seconds() / 60.0, game.depths().state.deaths())
}

fn all_three() -> BotGoal {
    BotGoal { rounds: 3, ..BotGoal::default() }
}

/// Its deaths until it has taken the Heart, or has given up.
fn deaths_of(mut bot: Bot, seed: u64) -> u32 {
    let mut game = depths().seed(seed).open();
    game.explore(&mut bot, |_| false);
    game.depths().state.deaths()
}

fn careless_dies(seed: u64) -> bool {
    depths().seed(seed).open().explore(&mut explorer().careless(), |view| view.state.deaths() > 0)
}

fn assert_tactics_pay(seeds: u64) {
    let [explorer, brawler] = [explorer, || explorer().brawling()]
        .map(|bot: fn() -> Bot| (1..=seeds).map(|seed| deaths_of(bot(), seed)).sum::<u32>());
    println!("Over {seeds} seeds the explorer died {explorer} times, and the brawler {brawler}.");
    assert!(brawler >= 3 * explorer.max(1));
}

#[test]
fn the_bot_takes_the_heart_in_10_to_15_minutes_and_one_without_potions_or_points_dies() {
    let (minutes, _) = finish(1, BotGoal::default());
    assert!((10.0..=15.0).contains(&minutes), "{minutes}");
    assert!(careless_dies(1));
}

#[test]
fn it_goes_on_through_all_three_dungeons() {
    finish(1, all_three());
}

#[test]
fn one_who_only_walks_into_enemies_dies_three_times_as_often() {
    assert_tactics_pay(2);
}

#[test]
#[ignore = "a long sweep"]
fn it_finishes_all_three_on_twenty_seeds_and_retries_after_deaths() {
    let mut minutes: Vec<_> = (1..=20).map(|seed| finish(seed, BotGoal::default()).0).collect();
    minutes.sort_by(f64::total_cmp);
    assert!((10.0..=15.0).contains(&minutes[10]), "{minutes:?}");
    assert!((1..=20).map(|seed| finish(seed, all_three()).1).sum::<u32>() > 0);
}

#[test]
#[ignore = "a long sweep"]
fn tactics_pay_on_twenty_seeds() {
    assert_tactics_pay(20);
}

#[test]
#[ignore = "a long sweep"]
fn all_points_in_speed_are_no_worse_than_all_in_attack() {
    let deaths = |stat| {
        (1..=20).map(|seed| finish(seed, BotGoal { stat: Some(stat as usize), ..BotGoal::default() }).1).sum::<u32>()
    };
    let [speed, attack] = [Stat::Speed, Stat::Attack].map(deaths);
    println!("It died {speed} times with Speed, and {attack} with Attack.");
    assert!(speed <= attack);
}

#[test]
#[ignore = "a long sweep"]
fn one_who_uses_no_potions_or_points_usually_dies() {
    let deaths = (1..=20).filter(|&seed| careless_dies(seed)).count();
    println!("It died on {deaths} of 20 seeds.");
    assert!(deaths >= 18);
}
