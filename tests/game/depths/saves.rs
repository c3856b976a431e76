//! Saving, resuming, and recordings of Depths.

use std::{path::Path, sync::Arc};

use serde_json::{Value, json};
use testgame::internal::{
    data::files::Document,
    playback::{Recording, Replayer, Script, headless, save},
    ui::LoadRequest,
};

use super::support::{depths, explorer};
use crate::support::{Sandbox, Tape, assert_says, quit, reloaded, through_a_file};

fn sample(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1").join(name)
}

#[test]
fn progress_survives_a_restart_at_the_workstation_and_in_mid_dive() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = depths().launch(&folder, LoadRequest::Latest(None));
    screen.explore(&mut explorer(), |view| view.state.cleared == 2 && view.state.dive.is_none());
    let hash = quit(screen);
    let mut screen = depths().launch(&folder, LoadRequest::Latest(None));
    assert_eq!((screen.snapshot().hash(), screen.read("/diver/cleared")), (hash, json!(2)));
    screen.explore(&mut explorer(), |view| view.under_way().is_some_and(|dive| dive.xp > 0));
    assert_eq!(quit(screen), depths().launch(&folder, LoadRequest::Latest(None)).snapshot().hash());
}

#[test]
fn the_stairs_save_so_that_not_even_a_crash_loses_what_was_kept() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = depths().launch(&folder, LoadRequest::Latest(None));
    screen.play("Do(Dive(1))").drop_crystal("amber", 0, 1).move_stairs(1).play("Do(Step(Down)), Do(Step(Right))");
    screen.assert_shows(&["Saved"]);
    assert_eq!(depths().launch(&folder, LoadRequest::Latest(None)).stored("amber"), 1);
}

#[test]
fn saving_and_loading_in_a_fight_gives_the_same_hash_as_playing_on() {
    let scene = depths().seed(4);
    let mut game = depths().seed(4).open();
    game.explore(&mut explorer(), |view| {
        view.state.cleared == 2 && view.enemies_in_sight().any(|enemy| enemy.is_alert)
    });
    let mut loaded = reloaded(&scene, through_a_file(&game));
    for game in [&mut game, &mut loaded] {
        assert!(game.explore(&mut explorer(), |view| view.state.cleared == 4));
    }
    assert_eq!(loaded.snapshot().hash(), game.snapshot().hash());
}

#[test]
fn under_other_rules_she_keeps_all_that_was_kept_and_the_potions_of_her_dive() {
    let mut game = depths().open();
    game.explore(&mut explorer(), |view| view.state.cleared == 3 && view.under_way().is_some_and(|dive| dive.xp > 0));
    let saved = through_a_file(&game);
    let brought = game.dive().brought.clone();
    // A good before all others moves every id.
    let mut loaded =
        reloaded(&depths().edit("economy.ron", "goods: {", "goods: { 'xp': (name: 'Star'),"), saved.clone());
    let mut progress = through_a_file(&loaded).progress;
    assert_eq!(progress["storage"].as_object_mut().unwrap().shift_remove("xp"), Some(json!(0)));
    assert_eq!((progress, loaded.read("/dive"), loaded.depths().packed()), (saved.progress, json!(null), brought));
}

#[test]
fn a_save_that_does_not_fit_is_refused_with_its_cause() {
    assert_says(&depths().with(json!({ "storage": { "opal": 1 } })).fault(), &["does not fit", "opal"]);
    assert_says(&depths().with(json!({ "level": 0 })).fault(), &["level is 0"]);
    let points = json!({ "health": 1, "speed": 0, "attack": 0, "defence": 0 });
    assert_says(&depths().with(json!({ "points": points })).fault(), &["more points"]);
}

fn replayed(recording: Recording) -> Sandbox {
    let recording = Arc::new(recording);
    let mut game = Sandbox::around(headless(&recording.scenario));
    let mut replayer = Replayer::new(recording);
    game.with_session(|session| session.play_with(&mut replayer));
    assert_eq!(replayer.divergence, None);
    game
}

#[test]
fn a_recording_verifies() {
    let (mut game, tape) = Tape::of(&depths().seed(9).rulebook().unwrap());
    game.explore(&mut explorer(), |view| view.state.cleared == 3);
    game.end();
    assert_eq!(replayed(tape.recording()).snapshot().hash(), game.snapshot().hash());
}

#[test]
fn the_samples_of_version_1_open_whole() {
    let saved = save::read(&sample("depths.save")).unwrap();
    // The recording holds the files of the release, under which the save resumes at its very turn.
    let recording = Tape::read(&std::fs::read_to_string(sample("depths.rec")).unwrap()).unwrap();
    let mut released = recording.scenario.clone();
    assert_eq!(replayed(recording).read("/diver/loadout/health"), 2);
    released.saved = Some(Arc::new(saved.clone()));
    assert!(save::is_exact(&saved, &released.rules));
    assert_eq!(through_a_file(&Sandbox::around(headless(&released))).progress, saved.progress);

    // Today's files add Tiers, Crystals and Potions, of which she has none yet.
    let kept = through_a_file(&reloaded(&depths(), saved.clone())).progress;
    for (field, value) in saved.progress.as_object().unwrap().iter() {
        match value {
            Value::Object(entries) => {
                entries.iter().for_each(|(key, value)| assert_eq!(&kept[field][key], value, "{key}"))
            }
            Value::Array(tiers) => assert!(kept[field].as_array().unwrap().starts_with(tiers)),
            _ => assert_eq!(&kept[field], value, "{field}"),
        }
    }

    let mut game = depths().open();
    let outcome =
        game.perform(Script::parse(&Document::read(&sample("depths-script.ron")).unwrap(), &game.scenario()).unwrap());
    assert_eq!(
        (outcome.refusals.len(), outcome.timed_out, game.read("/diver/loadout/health")),
        (2, Some(19), json!(2))
    );
}

#[test]
fn an_edit_takes_no_depth_away_and_gives_the_levels_that_her_xp_is_now_worth() {
    let game = depths().with(json!({ "cleared": 21, "xp": 19 })).set("diver.levels.first", 4).open();
    let progress = through_a_file(&game).progress;
    assert_eq!([&progress["cleared"], &progress["level"], &progress["xp"]], [21, 3, 1]);
}

#[test]
fn one_who_took_the_heart_in_the_release_finds_the_second_dungeon_open_and_her_abilities_waiting() {
    let mut game = reloaded(&depths(), save::read(&sample("depths.save")).unwrap());
    assert_eq!((game.quest("fukai"), game.depths().abilities_to_learn()), ("complete 1".into(), 6));
    assert_says(&game.refuse("Do(Dive(10))"), &["Clear Tier 9"]);
    assert_eq!(game.play("Do(Dive(9))").read("/dive/tier"), 9);
}

#[test]
fn a_save_keeps_marked_tiles_a_recharge_and_a_cracked_chest() {
    let scene = depths().knowing(&["dash"]);
    let mut game = scene.facing(&[("ogre", 1, 1, 0)]);
    game.put_breakable("chest", -1, 0).play("Do(Step(Left)), Do(Use('dash'))");
    let mut loaded = reloaded(&scene, through_a_file(&game));
    assert_eq!(loaded.read("/dive"), game.read("/dive"));
    assert_eq!([loaded.read("/dive/breakables/0/left"), loaded.read("/dive/recharging/dash")], [4, 14]);
    assert!(loaded.dive().is_marked(loaded.depths().state.at));
}

/// It was recorded before there were abilities, terrain or guardians, and holds the files of that time.
#[test]
fn a_whole_game_under_files_that_have_none_of_the_newer_rules_still_verifies() {
    let recording = Tape::read(&std::fs::read_to_string(sample("../depths-without-tactics.rec")).unwrap()).unwrap();
    assert_eq!(replayed(recording).quest("fukai"), "complete 1");
}
