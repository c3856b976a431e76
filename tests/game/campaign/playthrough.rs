//! Whole games by the built-in players. `cargo test -- --ignored` runs the long sweeps.

use super::support::{CLASSES, Scene};
use crate::{
    extensions::campaign::{rules::Feat, sim::Event},
    tests::support::Sandbox,
};

fn first_chapter(class: &str, seed: u64) -> Sandbox {
    let mut game = Scene::new().seed(seed).open();
    assert!(
        game.let_play(&mut game.player(class), |view| view.chapters_done() == 1),
        "{class} on seed {seed}: {}",
        game.view().goal()
    );
    let level = game.view().state.myrra.level;
    assert!((7..=9).contains(&level), "{class} on seed {seed} is level {level}");
    assert_eq!(
        (game.read("/hero/class"), game.quest("well"), game.quest("burial")),
        (class.into(), "complete 1".into(), "complete 1".into())
    );
    game
}

#[test]
fn each_class_finishes_chapter_1_at_about_level_8_through_the_five_steps_and_all_eight_kinds_of_xp() {
    for class in CLASSES {
        let game = first_chapter(class, 1);
        let view = game.view();
        assert!(Feat::ALL.iter().all(|feat| view.state.tally.feats.get(feat).is_some_and(|&(_, xp)| xp > 0)));
        assert_eq!(view.state.myrra.materials.len(), 7);
        let when = |name: &str| {
            let is_it = |event: &Event| match *event {
                Event::Cleared(pack) => **view.rules.key(pack) == *name,
                Event::Used(site) => **view.rules.key(site) == *name,
                Event::PickedUp(ref make) => **view.rules.key(make.tier) == *name,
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
fn each_class_finishes_chapter_1_at_about_level_8_on_twenty_seeds() {
    (1..=20).for_each(|seed| CLASSES.into_iter().for_each(|class| _ = first_chapter(class, seed)));
}
