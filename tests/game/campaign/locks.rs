//! No order of play can lock the story. At every step she dies, takes the portal, or is saved and
//! loaded, and the story must still come to its end.

use testgame::internal::{
    games::campaign::{rules::SiteKind, sim::View},
    playback::{Saved, save},
    sim::Effect,
};

use super::support::{CLASSES, Scene};
use crate::support::{Sandbox, reloaded};

#[derive(Debug, Clone, Copy)]
enum Mishap {
    Death,
    Portal,
    /// To the very tick.
    Reload,
    /// As after an edit or an update.
    ReloadProgress,
}

const MISHAPS: [Mishap; 4] = [Mishap::Death, Mishap::Portal, Mishap::Reload, Mishap::ReloadProgress];

fn suffer(scene: &Scene, game: &mut Sandbox, class: &str, mishap: Mishap) {
    match mishap {
        Mishap::Death if game.is_alive("myrra") => {
            let hero = game.id("myrra");
            let deaths = game.view().tally().deaths;
            game.apply(Effect::Damage(u32::MAX), hero);
            assert!(
                game.play("Stop(units: ['myrra']), Wait(3.1)").is_alive("myrra")
                    && game.view().tally().deaths == deaths + 1
            );
        }
        Mishap::Death => {}
        Mishap::Portal => {
            game.let_play(&mut game.bot(class), |view| view.me().is_alive() && !view.is_in_fight());
            if !game.view().is_in_town() {
                // She throws the way back away, as a second portal would.
                game.play("Do(Portal)").visit("town_exit").play("Do(Portal)");
            }
        }
        Mishap::Reload => *game = reloaded(scene, save::capture(game.game()).unwrap()),
        Mishap::ReloadProgress => {
            *game = reloaded(scene, Saved { rules: String::new(), ..save::capture(game.game()).unwrap() })
        }
    }
}

/// Each mishap at each step: as the step begins, or `late` ticks into it if it lasts that long.
fn play_through(scene: &Scene, class: &str, mishaps: &[Mishap], late: u64) -> usize {
    let mut game = scene.open();
    let mut steps = 0;
    while game.view().step().is_some() {
        let step = game.view().journey.step;
        let due = game.tick() + late;
        let is_past = |view: View| view.journey.step > step;
        game.let_play(&mut game.bot(class), |view| is_past(view) || view.now().0 >= due);
        for &mishap in mishaps.iter() {
            suffer(scene, &mut game, class, mishap);
        }
        assert!(
            game.let_play(&mut game.bot(class), is_past),
            "{class} is stuck after {mishaps:?}: {}\nShe is at {}, among {}, after:\n{}",
            game.view().goal(),
            game.at("myrra"),
            game.read("/foes"),
            game.log().lines().rev().take(20).collect::<Vec<_>>().join("\n")
        );
        steps += 1;
    }
    assert_eq!(game.play("Wait(0.1)").view().chapters_done(), 5);
    steps
}

/// With the story's own packs alone, and a hero who makes short work of them.
fn abridged() -> Scene {
    let scene = Scene::new()
        .hero(None, [0, 0, 0])
        .set("units.myrra.damage", 400)
        .set("units.myrra.hp", 5000)
        .set("units.myrra.speed", 15);
    scene.only(&["first_contact", "first_pack", "procession_1", "first_furrow", "felling", "warden", "polydegmon"])
}

#[test]
fn dying_taking_the_portal_and_loading_at_every_step_never_locks_the_story() {
    assert!(play_through(&abridged(), "fighter", &MISHAPS, 0) >= 20);
}

#[test]
#[ignore = "a long sweep"]
fn nor_does_any_one_of_them_in_the_middle_of_every_step_of_the_whole_game() {
    for (seed, mishap) in (1..).zip(MISHAPS) {
        for (class, late) in CLASSES.into_iter().zip([0, 150, 900]) {
            play_through(&Scene::new().seed(seed), class, &[mishap], late);
        }
    }
}

#[test]
fn a_player_who_runs_past_everyone_and_does_it_all_backwards_still_finishes() {
    let scene = abridged().only(&["first_furrow", "felling", "warden", "polydegmon"]).set("units.myrra.hp", 1_000_000);
    let mut game = scene.open();
    let defeat = |game: &mut Sandbox, pack: &str| {
        let pack = game.view().rules.find(pack).unwrap();
        let at = game.view().rules.zones.packs[pack].spot;
        game.play(&format!("Move(units: ['myrra'], to: ({}, {})), WaitUntil(Hurt('myrra'), 90)", at.x, at.y));
        assert!(game.let_play(&mut game.bot("mage"), |view| view.is_cleared(pack)));
    };
    defeat(game.visit("town_exit"), "first_furrow");
    game.play("Wait(1), Do(Portal)").visit("theano").visit("town_portal").visit("treeline");
    // The Felling and the altar, before she has taken a side.
    defeat(&mut game, "felling");
    assert_eq!(game.visit("altar").visit("foreman").read("/story/step"), "knot");
    game.refuse("Do(Use('altar_exit'))");
    assert!(game.let_play(&mut game.bot("mage"), |view| view.step().is_none()));
    let view = game.view();
    assert!(
        view.rules
            .zones
            .sites
            .iter()
            .all(|(id, site)| !matches!(site.kind, SiteKind::Exit { .. }) || !view.is_sealed(id))
    );
}
