//! The workbench as the player meets it: recording, notes, fight reports, edits and replays.

use std::{fs, path::Path, sync::Arc};

use bevy::prelude::*;
use testgame::internal::{
    app::GAMES,
    data::Ticks,
    games::strategy::Style,
    playback::{Decision, Pilot, RecordWallClock, Recording, Replayer, Rulebook, Source, headless},
    ui::{Archive, Edit, Edits, FightReports, Replay, scene},
};

use super::reports::{page, words};
use crate::support::{Copy, Sandbox, Screen, Setup, Tape, app_of, assert_says, for_at_most};

fn recorded(tape: &Tape) -> Screen {
    let mut screen = Screen::baseline();
    tape.attach(&mut screen.app, &Setup::baseline().rulebook().unwrap(), RecordWallClock::Yes);
    screen
}

#[test]
fn clicks_refusals_pauses_and_notes_are_recorded_and_typing_gives_no_orders() {
    let tape = Tape::with_room(usize::MAX);
    let mut screen = recorded(&tape);
    screen
        .frames(1)
        .press("Accept Aggressive Quest")
        .tap(KeyCode::KeyZ)
        .press("2×")
        .settle()
        .tap(KeyCode::F2)
        .frames(3);
    let tick = screen.tick();
    let pose = screen.view().pose();
    screen.type_text("Hard to say").tap(KeyCode::KeyF).tap(KeyCode::KeyD).settle();
    assert_eq!((screen.tick(), screen.view().pose(), screen.selected().len()), (tick, pose, 0));
    screen.tap(KeyCode::Escape).settle();
    assert!(screen.tick() > tick);
    screen.app.world_mut().send_event(AppExit::Success);
    screen.frames(1);

    let report = words(&page([tape.recording()]));
    assert_says(
        &report,
        &["|Hard to say|", "Slash belongs to Melee Hero", "Paused|2|", "2×|2|", "Defeat 10 Monsters|00:00|"],
    );
    assert!(!report.contains("cut short") && !report.contains("differs"));
}

#[test]
fn answers_that_are_typed_in_the_game_stay_with_its_recording() {
    let tape = Tape::with_room(usize::MAX);
    let mut screen = recorded(&tape);
    screen.frames(1).tap(KeyCode::F4).frames(3).assert_shows(&["Your verdict", "Undecided"]);
    let question = screen.painted().into_iter().find(|it| it.text.starts_with("2. Can you say")).unwrap().area;
    let tick = screen.tick();
    screen.click_at(Vec2::new(question.center().x, question.max.y + 12.0)).type_text("Only the Armor");
    screen.tap(KeyCode::KeyF).tap(KeyCode::KeyL).press("Stop").press("Continue").settle();
    assert_eq!((screen.tick(), screen.selected().len()), (tick, 0));
    // The window is closed with the sheet still open.
    screen.app.world_mut().send_event(AppExit::Success);
    screen.frames(1);
    let answers = tape.recording().answers();
    assert!(answers.text(2).starts_with("Only the Armor"), "{answers:?}");
    assert_eq!(answers.decision, Some(Decision::Continue));
    Tape::assert_verifies(&tape.text());
    assert_says(&words(&page([tape.recording()])), &["Only the Armor", "Your decision, after game 1: continue."]);
}

#[test]
fn a_disk_that_is_full_or_cannot_be_written_gives_a_warning_and_play_goes_on() {
    let mut screen = recorded(&Tape::with_room(1000));
    screen.frames(3).assert_shows(&["The recording has stopped"]);
    screen
        .press("Close warning")
        .press("Accept Aggressive Quest")
        .tap(KeyCode::F2)
        .assert_shows(&["not being recorded"]);
    assert_eq!(screen.quest("aggressive"), "active 0");

    let file = tempfile::NamedTempFile::new().unwrap();
    let mut screen = Screen::baseline();
    screen.app.insert_resource(Archive::new(Some(file.path().join("recordings"))));
    Archive::begin(screen.app.world_mut(), &Setup::baseline().rulebook().unwrap());
    screen.frames(3).assert_shows(&["This game is not being recorded: cannot write in"]);
}

#[test]
fn a_fight_is_reported_when_it_is_over_and_the_report_blocks_nothing() {
    let mut screen = Screen::baseline();
    screen.tap(KeyCode::F3).assert_shows(&["Each fight is reported here"]).tap(KeyCode::Escape);
    screen.defeat(&["monster_1", "monster_2", "monster_3", "monster_4", "monster_5"]);
    screen.frames(3).app.world().resource::<FightReports>().reports[0].what_if.wait();
    screen.frames(3).assert_shows(&["Near camp: won in", "No gear was used."]);
    for (width, height) in [(1600, 900), (1024, 600)] {
        screen.resize(width, height, 1.0).press("Fights").assert_shows(&[
            "Full gear",
            "matches the real fight",
            "120/120 HP",
        ]);
        screen.press("Close sheet");
    }
    let tick = screen.tick();
    screen.tap(KeyCode::F3).press("1×").press("Auto-engage").settle().assert_shows(&["What if"]);
    assert!(screen.tick() > tick && screen.game().auto_engage());
}

#[test]
fn gnfr_013_an_edit_is_offered_a_bad_one_shows_its_error_and_a_restart_begins_a_new_recording() {
    let copy = Copy::of("trolls");
    let data = tempfile::tempdir().unwrap();
    let rulebook = Rulebook::open(GAMES, copy.path(), None).unwrap();
    let mut app = app_of(rulebook.load().unwrap(), 60);
    app.add_plugins((AssetPlugin::default(), TransformPlugin))
        .init_asset::<Shader>()
        .init_asset::<Mesh>()
        .add_plugins(scene::plugin(None));
    Archive::begin(app.insert_resource(Archive::new(Some(data.path().into()))).world_mut(), &rulebook);
    app.insert_resource(Edits::since(rulebook));
    let mut screen = Screen::around(app);
    screen.place_all();
    screen.press("Select all").press("Quarry").settle();
    let save = |screen: &mut Screen| {
        screen.app.world_mut().resource_mut::<Edits>().store_reload(Edit::read(GAMES, copy.path(), None));
        screen.frames(3);
    };

    save(&mut screen);
    assert!(screen.app.world().resource::<Edits>().latest().is_none(), "nothing has changed");
    copy.edit("units.ron", "hp: 100,", "hp: 0,");
    save(&mut screen);
    let tick = screen.assert_shows(&["Your edit has a mistake", "units.ron:", "units.soldier.hp"]).tick();
    assert!(screen.tap(KeyCode::F5).settle().tick() > tick);

    // Fewer of everything, so that any id that outlived the restart would be out of range.
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1/scenario");
    fs::remove_dir_all(copy.path().join("models")).and_then(|()| fs::create_dir(copy.path().join("models"))).unwrap();
    for (path, text) in Source::open(GAMES, &sample).unwrap().files() {
        fs::write(copy.path().join(path), text).unwrap();
    }
    save(&mut screen);
    screen.press("Not now").tap(KeyCode::F5).frames(4);
    assert!(screen.tick() < 10 && screen.selected().is_empty() && screen.game().buildings().count() == 0);
    assert!(screen.rules().buildings.find("quarry").is_err());
    screen.settle();

    let files = fs::read_dir(data.path()).unwrap().map(|entry| entry.unwrap().path());
    let recordings =
        files.filter(|path| path.extension().unwrap() == "rec").map(|path| Recording::read(GAMES, &path).unwrap());
    let mut games: Vec<_> = recordings.map(|game| (game.notices().is_empty(), game.rules().name == "Trolls")).collect();
    games.sort_unstable();
    assert_eq!(games, [(false, false), (true, true)], "the first is whole, and the second is still being written");
}

#[test]
fn a_replay_seeks_both_ways_to_the_state_of_playing_straight_and_takes_no_orders() {
    let (mut game, tape) = Setup::baseline().recorded();
    game.autoplay(Style::Aggressive);
    game.end();
    let straight = |tick: u64| {
        let mut game = Sandbox::around(headless(&game.scenario()));
        let mut replayer = Replayer::new(Arc::new(tape.recording()));
        game.with_session(|session| (0..tick).for_each(|_| _ = replayer.act(session).then(|| session.tick())));
        game.snapshot()
    };
    let mut app = Setup::baseline().app(60);
    Replay::show(&mut app, tape.recording());
    let mut screen = Screen::around(app);
    let arrive = |screen: &mut Screen| {
        let mut still = for_at_most(1000);
        while still(screen.frames(1).app.world().resource::<Replay>().goal().is_some()) {}
        screen.frames(2).tick()
    };

    let bar = screen.press("Pause replay").area_of("Seek bar");
    screen.click_at(bar.center());
    let middle = arrive(&mut screen);
    assert!(middle.abs_diff(game.tick() / 2) < 30, "{middle} of {}", game.tick());
    screen.tap(KeyCode::ArrowLeft);
    assert_eq!((arrive(&mut screen), screen.snapshot()), (middle - 300, straight(middle - 300)));
    for tick in [620, 3, 1000, 3000] {
        screen.app.world_mut().resource_mut::<Replay>().seek(Ticks(tick));
        assert_eq!((arrive(&mut screen), screen.snapshot()), (tick, straight(tick)));
    }
    assert_eq!(screen.app.world().resource::<FightReports>().reports.len(), 2, "each fight once");

    screen.press("Auto-engage").assert_shows(&["You are watching this game"]);
    assert_eq!(screen.snapshot(), straight(3000));
    screen.app.world_mut().resource_mut::<Replay>().seek(Ticks(game.tick() - 20));
    arrive(&mut screen);
    screen.press("Play replay").settle();
    assert_eq!(screen.snapshot(), game.snapshot());
}
