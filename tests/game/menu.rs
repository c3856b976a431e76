//! The menu: all that can be reached without a command line, and the questions before a loss.

use std::{fs, path::Path};

use bevy::prelude::*;
use tempfile::tempdir;
use testgame::internal::{
    app::GAMES,
    platform::user_data::files_in,
    playback::RecordingSummary,
    ui::{
        Archive, Menu, Pace, ReportWriter, StillPlaying,
        menu::{Choice, GateSummary, Launch},
    },
};

use crate::{
    layout::assert_legible,
    support::{Screen, assert_says, for_at_most, quit},
};

const PLACE: &str = "Place(building: 'iron_mine', pad: 1), Wait(2)";

fn play(scenario: impl AsRef<Path>, tuning: Option<&str>) -> Option<Launch> {
    let choice = Choice { scenario: scenario.as_ref().into(), tuning: tuning.map(Into::into) };
    Some(Launch::Play { choice, save: None })
}

fn has_quit(screen: &mut Screen) -> bool {
    !screen.app.world().resource::<Events<AppExit>>().is_empty()
}

#[test]
fn a_window_that_a_script_or_a_test_plays_has_no_menu() {
    let mut screen = Screen::baseline();
    assert!(!screen.tap(KeyCode::F10).buttons().contains(&"Menu".into()));
    screen.assert_hides("Recordings").tap(KeyCode::F1).assert_hides("F10");
}

#[test]
fn the_menu_opens_by_its_button_and_its_key_and_holds_the_game_and_its_keys() {
    let data = tempdir().unwrap();
    let mut screen = Screen::attended("baseline", data.path());
    screen.app.world_mut().resource_mut::<Pace>().paused = false;
    screen.press("Menu").assert_shows(&["Recordings", "The game waits."]);
    let (tick, view) = (screen.tick(), screen.view().goal());
    screen.tap(KeyCode::KeyF).holding(KeyCode::KeyW, Screen::settle).point(Vec2::new(1.0, 400.0)).settle();
    screen.click_at(Vec2::new(30.0, 450.0));
    assert_eq!((screen.tick(), screen.view().goal(), screen.selected().len()), (tick, view, 0));

    assert!(screen.tap(KeyCode::Escape).settle().assert_hides("Recordings").tick() > tick);
    screen.tap(KeyCode::F10).assert_shows(&["Recordings"]).tap(KeyCode::F10).assert_hides("Recordings");
}

#[test]
fn every_built_in_scenario_and_tuning_has_a_picture_and_a_line() {
    let data = tempdir().unwrap();
    let mut screen = Screen::attended("baseline", data.path());
    let listed = &screen.press("Menu").app.world().resource::<Menu>().catalogue;
    for (name, _) in GAMES.iter().flat_map(|game| game.scenarios) {
        let game = listed.iter().find(|game| game.scenario == Path::new(name)).unwrap_or_else(|| panic!("{name}"));
        assert!(game.picture.is_some() && game.line.len() > 20, "{name}");
        assert!(game.variants.iter().all(|variant| variant.line.len() > 20), "{name}");
    }
    assert_eq!(listed.iter().map(|game| game.variants.len()).sum::<usize>(), 8);
}

#[test]
fn an_untouched_game_is_left_without_a_question_or_a_recording() {
    let data = tempdir().unwrap();
    let mut screen = Screen::attended("baseline", data.path());
    assert_eq!(screen.press("Menu").press("Play Siege, Easy").departure(), play("siege", Some("easy")));
    assert_eq!(fs::read_dir(data.path().join("recordings")).unwrap().count(), 0);
}

#[test]
fn a_game_that_keeps_no_saves_asks_before_it_is_left_restarted_or_quit() {
    let data = tempdir().unwrap();
    let mut screen = Screen::attended("baseline", data.path());
    screen.play(PLACE);
    screen.press("Menu");
    for button in ["Play Depths, Dive", "Restart", "Quit"] {
        screen.press(button).assert_shows(&["keeps no saves", "Its recording stays."]).press("Keep things as they are");
        assert_eq!((screen.departure(), has_quit(&mut screen), screen.game().buildings().count()), (None, false, 1));
    }
    screen.press("Restart").tap(KeyCode::Escape).press("Restart").press("Start again").assert_hides("Recordings");
    assert_eq!(screen.game().buildings().count(), 0);

    screen.play(PLACE);
    assert_eq!(screen.press("Menu").press("Play Depths, Dive").press("Leave it").departure(), play("depths", None));
    assert_eq!(files_in(&data.path().join("recordings"), "rec").len(), 2);
}

#[test]
fn a_game_that_keeps_saves_is_saved_and_left_and_resumes_from_any_other() {
    let data = tempdir().unwrap();
    let mut screen = Screen::attended("siege", data.path());
    screen.play(PLACE);
    assert_eq!(screen.press("Menu").press("Play Baseline, Balanced").departure(), play("baseline", Some("balanced")));

    let mut screen = Screen::attended("baseline", data.path());
    screen.press("Menu").press("Saves").assert_shows(&["Siege", "an army of 5"]).press("Resume save 1");
    let Some(Launch::Play { choice, save: Some(save) }) = screen.departure() else { panic!() };
    assert_eq!((&*choice.scenario, save.parent()), (Path::new("siege"), Some(&*data.path().join("saves/siege"))));
}

#[test]
fn a_restart_keeps_the_saved_game_which_then_resumes_in_the_same_window() {
    let data = tempdir().unwrap();
    let mut screen = Screen::attended("siege", data.path());
    let buildings = screen.play(PLACE).game().buildings().count();
    screen.press("Menu").press("Restart").assert_shows(&["stays under Saves"]).press("Start again");
    assert_eq!(screen.game().buildings().count(), buildings - 1);
    screen.press("Menu").press("Saves").press("Resume save 1").assert_hides("Recordings");
    assert_eq!((screen.game().buildings().count(), screen.departure()), (buildings, None));
}

#[test]
fn a_game_that_cannot_be_saved_is_not_left_unasked() {
    let data = tempdir().unwrap();
    fs::write(data.path().join("saves"), "in the way").unwrap();
    let mut screen = Screen::attended("siege", data.path());
    screen.play(PLACE);
    screen.press("Menu").press("Play Depths, Dive").assert_shows(&["could not be saved", "would be lost"]);
    assert_eq!(screen.departure(), None);
}

#[test]
fn the_menus_button_is_in_the_same_place_in_every_game() {
    let data = tempdir().unwrap();
    let place = |scenario| Screen::attended(scenario, data.path()).area_of("Menu");
    assert_eq!(["siege", "trolls", "campaign", "depths"].map(place), [place("baseline"); 4]);
}

#[test]
fn the_campaign_offers_its_difficulties() {
    let data = tempdir().unwrap();
    Screen::attended("campaign", data.path()).press("Menu").assert_shows(&["Mortal", "Heroic", "Divine"]);
}

#[test]
fn an_editable_copy_is_opened_listed_and_not_started_while_it_has_a_mistake() {
    let data = tempdir().unwrap();
    let mut screen = Screen::attended("baseline", data.path());
    screen.press("Menu").press("Copy to edit Siege").assert_shows(&["Your copy is in", "siege-copy-1"]);
    let folder = data.path().join("scenarios/siege-copy-1");
    assert!(folder.with_added_extension("opened").exists() && folder.join("sounds/siege.ron").exists());

    let units = fs::read_to_string(folder.join("units.ron")).unwrap();
    fs::write(folder.join("units.ron"), units.replace("hp: 35,", "hp: -1,")).unwrap();
    screen.press("Play siege-copy-1, Hard").assert_shows(&["That cannot start.", "units.ron"]);
    assert_eq!(screen.departure(), None);
    fs::write(folder.join("units.ron"), units).unwrap();
    assert_eq!(screen.press("Play siege-copy-1, Hard").departure(), play(folder, Some("hard")));
}

#[test]
fn a_recording_is_watched_or_opened_as_a_report() {
    let data = tempdir().unwrap();
    let mut first = Screen::attended("baseline", data.path());
    first.play("Place(building: 'iron_mine', pad: 1), Wait(75)");
    let recording = Archive::recording(first.app.world()).unwrap();
    quit(first);
    fs::File::options().append(true).open(&recording).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();

    let mut screen = Screen::attended("depths", data.path());
    screen.app.insert_resource(ReportWriter(|path, StillPlaying(is_playing)| {
        Ok(path.with_extension(if is_playing { "so-far" } else { "html" }))
    }));
    screen.press("Menu").press("Recordings").assert_shows(&["Baseline", "Up to 01:15", "Depths", "This game"]);
    screen.press("Report recording 2");
    let mut goes_on = for_at_most(10_000);
    while goes_on(!screen.text().contains("The report is in")) {}
    assert!(recording.with_extension("html.opened").exists());
    assert_eq!(screen.press("Watch recording 2").departure(), Some(Launch::Watch(recording)));
}

#[test]
fn clearing_asks_and_leaves_the_newest_and_all_that_hold_writing_or_cannot_be_read() {
    let data = tempdir().unwrap();
    let folder = data.path().join("recordings");
    let record = |note: bool| {
        let mut screen = Screen::attended("baseline", data.path());
        if note {
            screen.tap(KeyCode::F2).type_text("Too slow").tap(KeyCode::Enter);
        }
        let path = Archive::recording(screen.app.world()).unwrap();
        quit(screen);
        assert_eq!(RecordingSummary::read(&path).unwrap().has_writing, note);
        let text = fs::read(&path).unwrap();
        fs::remove_file(path.with_extension("log")).and_then(|()| fs::remove_file(path)).unwrap();
        text
    };
    let (noted, plain) = (record(true), record(false));
    let old = [("noted", &noted[..]), ("damaged", b"?"), ("old-1", &plain), ("old-2", &plain)];
    let newer: Vec<_> = (1..10).map(|number| format!("new-{number}")).collect();
    for (age, (name, text)) in (1..).zip(old.into_iter().chain(newer.iter().map(|name| (&**name, &plain[..])))) {
        let path = folder.join(name).with_extension("rec");
        fs::write(&path, text).and_then(|()| fs::write(path.with_extension("log"), "")).unwrap();
        let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(age);
        fs::File::options().append(true).open(path).unwrap().set_modified(time).unwrap();
    }

    let mut screen = Screen::attended("baseline", data.path());
    screen.press("Menu").press("Recordings").assert_shows(&["with your notes", "cannot be read"]);
    screen.press("Clear old recordings").assert_shows(&["2 recordings would be deleted"]);
    assert_eq!(files_in(&folder, "rec").len(), 14);
    screen.press("Delete them").assert_shows(&["Deleted 2 recordings."]);
    assert_eq!((files_in(&folder, "rec").len(), files_in(&folder, "log").len()), (12, 12));
    assert!(folder.join("noted.rec").exists() && folder.join("damaged.rec").exists());
    screen.press("Clear old recordings").assert_shows(&["No recording is old enough"]);
}

#[test]
fn the_gate_runs_from_the_menu_which_shows_its_latest_result() {
    let data = tempdir().unwrap();
    let run = data.path().join("benchmarks/2026-01-01_10-00-00");
    let summary = GateSummary {
        is_passed: false,
        verdict: "Fail against the gate.".into(),
        figures: vec![("Average FPS".into(), "41.5".into())],
        caveats: vec!["It is a debug build.".into()],
        page: "report.html".into(),
    };
    fs::create_dir_all(&run).unwrap();
    fs::write(run.join(GateSummary::FILE), serde_json::to_vec(&summary).unwrap()).unwrap();

    let mut screen = Screen::attended("baseline", data.path());
    let text = screen.press("Menu").press("FPS gate").press("Report run 1").text();
    assert_says(&text, &["Fail against the gate.", "41.5", "Not acceptance evidence. It is a debug build."]);
    assert!(run.join("report.html.opened").exists());
    assert_eq!(screen.press("Run the gate: ten minutes").departure(), Some(Launch::Gate { seconds: None }));
}

#[test]
fn every_page_and_the_top_bar_are_legible_in_each_game_at_each_size() {
    let data = tempdir().unwrap();
    for scenario in ["baseline", "campaign", "depths"] {
        let mut screen = Screen::attended(scenario, data.path());
        for (width, height) in [(1600, 900), (1024, 600)] {
            assert_legible(screen.resize(width, height, 1.0), &format!("{scenario} at {width}×{height}"));
            screen.press("Menu");
            // In a small window the list of games scrolls, and so is cut off by design.
            let games = (width == 1600).then_some("Games");
            for page in games.into_iter().chain(["Saves", "Recordings", "FPS gate", "Settings", "Keys"]) {
                assert_legible(screen.press(page), &format!("{page} in {scenario} at {width}×{height}"));
            }
            screen.press("Back");
        }
    }
}
