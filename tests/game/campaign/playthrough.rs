//! Whole games by the bots. `cargo test -- --ignored` runs the long sweeps.

use testgame::internal::{
    games::campaign::{
        playback::Bot,
        rules::Feat,
        sim::{Event, View},
    },
    playback::BotGoal,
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

#[test]
#[ignore = "a long sweep"]
fn each_class_does_the_same_on_twenty_seeds() {
    for seed in 1..=20 {
        CLASSES.into_iter().for_each(|class| _ = whole_act(class, seed));
    }
}

#[test]
#[ignore = "a long sweep"]
fn one_hero_of_each_class_is_carried_through_heroic_and_divine() {
    for class in CLASSES {
        let mut game = Scene::new().open();
        let mut bot = Bot::new(game.view().rules.find(class).unwrap(), BotGoal { rounds: 3, until: None });
        assert!(game.let_play(&mut bot, |view| view.difficulties_beaten() == 3), "{class}: {}", game.view().goal());
        assert_eq!(game.read("/hero/level"), 30);
    }
}
