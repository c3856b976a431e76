//! Whole games by the bots. `cargo test -- --ignored` runs the long sweeps.

use testgame::internal::{
    games::campaign::{
        playback::Bot,
        rules::Feat,
        sim::{Event, PowerSlot, View},
    },
    playback::{BotGoal, Route},
};

use super::support::{CLASSES, Scene};
use crate::support::Sandbox;

/// Chapter 1 and then the rest, with the level after each.
fn whole_act(class: &str, seed: u64) -> Sandbox {
    let mut game = Scene::new().seed(seed).open();
    let mut bot = game.bot(class);
    for (chapters, levels) in [(1, 7..=9), (5, 14..=16)] {
        let is_done = |view: View| view.chapters_done() == chapters && (chapters < 5 || view.step().is_none());
        assert!(game.let_play(&mut bot, is_done), "{class} on seed {seed}: {}", game.view().goal());
        let level = game.view().hero.level;
        assert!(levels.contains(&level), "{class} on seed {seed} is level {level} after chapter {chapters}");
        assert_eq!(
            (game.read("/hero/class"), game.quest("well"), game.quest("burial")),
            (class.into(), "complete 1".into(), "complete 1".into())
        );
    }
    game
}

#[test]
fn each_class_is_about_level_8_after_chapter_1_and_15_after_the_act_with_all_eight_kinds_of_xp() {
    for class in CLASSES {
        let game = whole_act(class, 1);
        let view = game.view();
        assert!(Feat::ALL.iter().all(|feat| view.tally().feats.get(feat).is_some_and(|&(_, xp)| xp > 0)));
        assert_eq!(view.hero.materials.len(), 7);
        // The five steps of the Plain come in their order.
        let when = |name: &str| {
            let is_it = |event: &Event| match *event {
                Event::Cleared(pack) => **view.rules.key(pack) == *name,
                Event::Used(site) => **view.rules.key(site) == *name,
                Event::PickedUp(ref roll) => **view.rules.key(roll.tier) == *name,
                _ => false,
            };
            game.events().find(|(_, event)| is_it(event)).unwrap().0
        };
        assert!(
            ["first_contact", "blessed", "floor_shrine", "first_pack", "herm_waypoint", "first_furrow"]
                .map(when)
                .is_sorted()
        );
    }
}

/// The whole story, by a bot with that goal.
fn finished(class: &str, seed: u64, goal: BotGoal) -> Sandbox {
    let mut game = Scene::new().seed(seed).open();
    let mut bot = Bot::new(game.view().rules.find(class).unwrap(), goal);
    let is_done = game.let_play(&mut bot, |view| view.step().is_none());
    assert!(is_done, "{class} on seed {seed}, {:?}: {}", goal.route, game.view().goal());
    game
}

fn direct() -> BotGoal {
    BotGoal { route: Route::Direct, ..BotGoal::default() }
}

#[test]
fn following_the_marker_alone_gives_each_class_at_the_shrine_and_its_ultimate_before_the_deep_grove() {
    for class in CLASSES {
        let mut game = finished(class, 1, direct());
        let rules = game.view().rules;
        let when = |wanted: Event| game.events().find(|(_, event)| **event == wanted).unwrap().0;
        let reached = |area| when(Event::Reached(rules.find(area).unwrap()));
        assert!(when(Event::Chose(rules.find(class).unwrap())) < reached("channel"));
        assert!(when(Event::Learned(PowerSlot::Ultimate)) < reached("deep_grove"));
        assert!(game.view().tally().ultimates >= 3);
        assert_eq!(game.quest("well"), "available 0");
    }
}

#[test]
fn a_bot_that_only_walks_loses_at_the_threshing_floor() {
    let mut game = Scene::new().only(&["first_pack"]).open();
    let mut bot = Bot::new(game.view().rules.find("fighter").unwrap(), direct()).peaceful();
    // The lessons before it wait for a fight, unless she has passed them by.
    game.visit("town_exit").walk("myrra", 252.0, 0.0);
    assert!(game.let_play(&mut bot, |view| view.tally().deaths == 3));
    assert_eq!(game.read("/story/step"), "first_pack");
}

#[test]
#[ignore = "a long sweep"]
fn each_class_finishes_on_twenty_seeds_by_both_routes() {
    for seed in 1..=20 {
        for class in CLASSES {
            whole_act(class, seed);
            finished(class, seed, direct());
        }
    }
}

fn assert_no_trap(class: &str, stat: usize, seed: u64) {
    let deaths = finished(class, seed, BotGoal { stat: Some(stat), ..BotGoal::default() }).view().tally().deaths;
    assert!(deaths <= 5, "{class} with stat {stat} on seed {seed} died {deaths} times");
}

#[test]
fn agility_alone_is_no_trap() {
    CLASSES.into_iter().for_each(|class| assert_no_trap(class, 1, 1));
}

#[test]
#[ignore = "a long sweep"]
fn no_single_stat_is_a_trap_for_any_class() {
    for (seed, class) in (1..=5).flat_map(|seed| CLASSES.map(|class| (seed, class))) {
        (0..3).for_each(|stat| assert_no_trap(class, stat, seed));
    }
}

/// How many times over one hero loses her full HP on each difficulty.
fn lives_lost(class: &str, seed: u64) -> [u32; 3] {
    let mut game = Scene::new().seed(seed).open();
    let mut bot = Bot::new(game.view().rules.find(class).unwrap(), BotGoal { rounds: 3, ..BotGoal::default() });
    let lives = [1, 2, 3].map(|beaten| {
        let earlier = game.damages("myrra").len();
        let is_beaten = game.let_play(&mut bot, |view| view.difficulties_beaten() == beaten);
        assert!(is_beaten, "{class} on seed {seed}: {}", game.view().goal());
        game.damages("myrra")[earlier..].iter().sum::<u32>() / game.hp("myrra").1
    });
    println!("The {class} lost {lives:?} times her HP on seed {seed}, and died {} times.", game.view().tally().deaths);
    assert_eq!(game.read("/hero/level"), 30);
    lives
}

#[test]
#[ignore = "a long sweep"]
fn each_class_is_carried_through_heroic_and_divine_and_each_costs_her_more() {
    for class in CLASSES {
        let games = [1, 2, 3, 4, 5].map(|seed| lives_lost(class, seed));
        assert!(games.iter().all(|[mortal, _, divine]| mortal < divine), "{class}: {games:?}");
        // One bad fight can outweigh the rest of a game, so neighbouring difficulties are compared over all five.
        let [mortal, heroic, divine] = [0, 1, 2].map(|round| games.iter().map(|lives| lives[round]).sum::<u32>());
        assert!(mortal < heroic && heroic < divine, "{class}: {games:?}");
    }
}
