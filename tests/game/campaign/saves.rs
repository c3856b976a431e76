//! Saving, resuming, and recordings of the campaign.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde_json::json;
use tempfile::TempDir;
use testgame::internal::{
    app::GAMES,
    games::campaign::sim::View,
    playback::{Recording, Replayer, StartState, headless, save},
    ui::{LoadRequest, Saves},
};

use super::support::Scene;
use crate::support::{Sandbox, Screen, Tape, assert_says, quit, reloaded, through_a_file};

fn launch(folder: &TempDir, request: LoadRequest) -> Screen {
    Scene::new().launch(folder, request)
}

fn files(folder: &TempDir, extension: &str) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|it| it == extension));
    files.sort();
    files
}

#[test]
fn saving_and_loading_midway_gives_the_same_hash_as_playing_on() {
    let scene = Scene::new().seed(5);
    let mut game = Scene::new().seed(5).open();
    let mut bot = game.bot("mage");
    // In mid-fight, with a bolt in the air and a hit about to land; and again in mid-escort.
    let moments: [fn(View) -> bool; 2] = [
        |view| view.bolts().count() > 0 && view.area_attacks().count() > 0 && view.game.statuses().count() > 0,
        |view| view.escort_site().is_some(),
    ];
    for moment in moments {
        assert!(game.let_play(&mut bot, moment));
        let mut loaded = reloaded(&scene, through_a_file(&game));
        assert_eq!(loaded.snapshot().hash(), game.snapshot().hash());
        let end = game.tick() + 60 * 30;
        for game in [&mut game, &mut loaded] {
            game.let_play(&mut game.bot("mage"), |view| view.now().0 == end);
        }
        assert_eq!(loaded.snapshot().hash(), game.snapshot().hash());
    }
}

#[test]
fn under_other_rules_a_save_keeps_all_her_progress_and_she_wakes_at_her_rest() {
    let mut game = Scene::new().open();
    let smithy = game.rules().buildings.find("smithy").unwrap();
    assert!(
        game.let_play(&mut game.bot("sorcerer"), |view| view.hero.class.is_some() && view.game.busy_for(smithy).0 > 0)
    );
    let saved = through_a_file(&game);
    // A good before all others moves every id.
    let edited =
        Scene::new().edit("economy.ron", "goods: {", "goods: { 'rope': (name: 'Rope'),").set("units.ker.hp", 40);
    let mut loaded = reloaded(&edited, saved.clone());
    let mut progress = through_a_file(&loaded).progress;
    assert_eq!(progress["storage"].as_object_mut().unwrap().shift_remove("rope"), Some(json!(0)));
    assert_eq!((progress, loaded.read("/story/area")), (saved.progress, json!("eleusis")));
    assert!(loaded.let_play(&mut loaded.bot("sorcerer"), |view| view.chapters_done() == 1));
}

#[test]
fn a_save_that_names_a_piece_which_the_scenario_has_lost_is_refused_by_name() {
    assert_says(
        &Scene::new().carrying(&[("halberd", "plain", json!({}))]).fault(),
        &["does not fit", "no gear \"halberd\""],
    );
}

#[test]
fn it_saves_at_a_rest_on_a_zone_change_and_on_exit_and_resumes_on_launch() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = launch(&folder, LoadRequest::Latest(None));
    let saved_tick =
        || files(&folder, "save").first().map(|path| save::read(path).unwrap().progress["tick"].as_u64().unwrap());
    screen.play("Wait(3)");
    assert_eq!((screen.frames(2).tick(), saved_tick()), (90, None));
    for site in ["town_hearth", "town_exit"] {
        screen.visit(site);
        assert_eq!(Some(screen.assert_shows(&["Saved"]).tick()), saved_tick());
    }
    let before_exit = screen.tick();
    screen.play("Move(units: ['myrra'], to: (110, 3)), Wait(0.5)");
    let hash = quit(screen);
    assert_eq!(save::read(&files(&folder, "previous")[0]).unwrap().progress["tick"], before_exit);
    assert_eq!(launch(&folder, LoadRequest::Latest(None)).snapshot().hash(), hash);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn starting_anew_leaves_the_earlier_save_which_can_be_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = launch(&folder, LoadRequest::New(4));
    screen.visit("theano").play("Do(Leave)");
    screen.press("Games").press("Start anew").frames(3);
    let first = files(&folder, "save").remove(0);
    let bytes = fs::read(&first).unwrap();
    assert_eq!((screen.game().rules.seed, screen.read("/story/step")), (5, json!("meet_theano")));
    screen.visit("town_hearth");
    screen.frames(2);
    assert_eq!((files(&folder, "save").len(), fs::read(&first).unwrap()), (2, bytes));
    screen.press("Games").press(&format!("Resume {}", first.file_stem().unwrap().display())).frames(3);
    assert_eq!((screen.game().rules.seed, screen.read("/story/step")), (4, json!("meet_chiron")));
}

#[test]
fn a_damaged_save_is_reported_and_left_untouched_and_its_previous_copy_is_played() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = launch(&folder, LoadRequest::Latest(None));
    let at_rest = screen.visit("town_hearth").snapshot().hash();
    screen.frames(2).play("Wait(1)");
    quit(screen);
    let path = files(&folder, "save").remove(0);
    let previous = files(&folder, "previous").remove(0);
    let whole = fs::read_to_string(&path).unwrap();
    let copy = fs::read(&previous).unwrap();
    for (text, cause) in [
        (whole[..whole.len() / 2].to_owned(), "damaged"),
        (whole.replacen("\"level\":1", "\"level\":9", 1), "checksum"),
        (whole.replacen("\"version\":1", "\"version\":2", 1), "version 2"),
        (String::new(), "not a TestGame save"),
    ] {
        fs::write(&path, &text).unwrap();
        let mut screen = launch(&folder, LoadRequest::Latest(None));
        assert_eq!(screen.assert_shows(&[cause, "left as it is", "previous copy"]).snapshot().hash(), at_rest);
        quit(screen);
        assert_eq!((fs::read_to_string(&path).unwrap(), fs::read(&previous).unwrap()), (text, copy.clone()));
        for other in files(&folder, "save").into_iter().filter(|other| *other != path) {
            fs::remove_file(other).unwrap();
        }
    }
}

#[test]
fn a_save_that_cannot_be_written_is_told_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let mut screen = launch(&folder, LoadRequest::New(1));
    screen.app.insert_resource(Saves::in_folder(folder.path().join("file/saves")));
    screen.visit("town_hearth");
    screen.assert_shows(&["could not be saved"]).press("Games").press("Start anew").frames(3);
    assert_eq!(screen.game().rules.seed, 1, "an unsaved game must not be left");
}

#[test]
fn the_sample_save_of_version_1_opens_whole() {
    let saved = save::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1/campaign.save")).unwrap();
    let mut game = reloaded(&Scene::new(), saved.clone());
    let kept = through_a_file(&game).progress;
    for (field, value) in saved.progress.as_object().unwrap() {
        assert_eq!(&kept[field], value, "{field}");
    }
    assert!(game.let_play(&mut game.bot("mage"), |view| view.chapters_done() == 1));
}

#[test]
fn a_recording_of_a_resumed_game_holds_its_save_and_verifies() {
    let mut first = Scene::new().seed(3).open();
    first.let_play(&mut first.bot("fighter"), |view| view.hero.level == 2);
    let mut rulebook = Scene::new().rulebook().unwrap();
    rulebook.source.start = StartState { seed: 3, saved: Some(through_a_file(&first)) };
    let (mut game, tape) = Tape::of(&rulebook);
    game.let_play(&mut game.bot("fighter"), |view| view.hero.level == 5);
    game.play("Do(Dodge(towards: (0.1, 0.7)))").end();
    let recording = Arc::new(tape.recording());
    assert_eq!(recording.start.0, first.tick());
    let mut again = Sandbox::around(headless(&recording.scenario));
    let mut replayer = Replayer::new(recording);
    again.with_session(|session| session.play_with(&mut replayer));
    assert_eq!((again.snapshot().hash(), replayer.divergence), (game.snapshot().hash(), None));
}

#[test]
fn a_second_window_on_the_same_save_never_writes_over_the_first_ones_play() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = launch(&folder, LoadRequest::Latest(None));
    first.visit("town_hearth");
    quit(first);
    let mut played = launch(&folder, LoadRequest::Latest(None));
    let mut second = launch(&folder, LoadRequest::Latest(None));
    played.visit("theano");
    let hash = quit(played);
    let first = files(&folder, "save").remove(0);
    second.visit("chiron");
    quit(second);
    assert_eq!((files(&folder, "save").len(), launch(&folder, LoadRequest::File(first)).snapshot().hash()), (2, hash));
}

#[test]
fn a_chapter_whose_steps_are_passed_is_complete_however_the_game_was_saved() {
    let mut game = Scene::new().with(json!({ "passed": ["glean"], "quests": { "chapter_1": false } })).open();
    assert_eq!((game.ticks(2).quest("chapter_1"), game.quest("chapter_2")), ("complete 1".into(), "active 0".into()));
}

#[test]
fn a_released_save_that_resumes_at_its_very_tick_has_its_map_and_is_not_caught_in_a_site() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1/campaign.rec");
    let mut released = Sandbox::around(headless(&Recording::read(GAMES, &path).unwrap().scenario));
    let hearth = released.view().rules.zones.sites[released.view().rules.find("town_hearth").unwrap()].spot;
    assert!(released.walk("myrra", hearth.x, hearth.y).at("myrra").distance(hearth) < 0.2);

    let mut game = reloaded(&Scene::recorded("campaign", "v1/campaign.rec"), through_a_file(&released));
    assert!(game.at("myrra").distance(hearth) < 2.0 && game.game().is_walkable(game.at("myrra")));
    assert!(game.view().has_seen(hearth + 10.0));
    assert_eq!(game.visit("town_exit").read("/story/zone"), "plain");
}

#[test]
fn a_blow_in_place_just_after_a_resume_has_all_her_bonuses() {
    let scene = Scene::dummies(1).set("hero.born_with.statuschance", 100).set("hero.attack.range", 12).attuned("fire");
    let mut game = scene.begin();
    let mut loaded = reloaded(&scene, through_a_file(&game));
    let at = game.at("ker_1");
    for game in [&mut game, &mut loaded] {
        game.play(&format!("Do(Strike(towards: ({}, {})))", at.x, at.y));
        assert_eq!(game.statuses("ker_1").len(), 1);
    }
    assert_eq!(loaded.ticks(30).snapshot().hash(), game.ticks(30).snapshot().hash());
}
