//! The settings, their file, and the player's own keys.

use std::{fs, path::Path};

use bevy::{prelude::*, window::WindowMode};
use tempfile::tempdir;
use testgame::internal::ui::{
    Pace, Settings,
    controls::Bindings,
    scene::Quality,
    settings::{Backend, SettingsFile},
};

use crate::support::{Copy, Screen, assert_says, quit};

fn remap(screen: &mut Screen, control: &str, key: KeyCode) {
    screen.press("Menu").press("Keys").press(&format!("Key 1 of {control}")).tap(key);
}

fn help(screen: &mut Screen) -> String {
    let text = screen.tap(KeyCode::F1).text();
    screen.tap(KeyCode::F1);
    text
}

fn opened(text: impl AsRef<[u8]>) -> (Settings, Option<String>) {
    let data = tempdir().unwrap();
    fs::write(data.path().join("settings.ron"), text).unwrap();
    let (_, settings, warning) = SettingsFile::open(data.path());
    (settings, warning)
}

#[test]
fn a_remapped_key_works_is_shown_and_outlasts_a_restart_in_its_own_game_only() {
    let data = tempdir().unwrap();
    let mut screen = Screen::attended("baseline", data.path());
    remap(&mut screen, "Production chains", KeyCode::KeyJ);
    screen.assert_shows(&["\"Production chains\" now has J."]);
    quit(screen);

    let mut screen = Screen::attended("siege", data.path());
    screen.assert_shows(&["Chains\nJ\n"]).tap(KeyCode::KeyG).assert_hides("Production chains");
    screen.tap(KeyCode::KeyJ).assert_shows(&["Production chains"]);
    assert_says(&help(&mut screen), &["J L\nProduction chains"]);
    assert_says(&help(&mut Screen::attended("campaign", data.path())), &["J\nJournal", "G\nGames"]);
}

#[test]
fn a_clash_is_named_and_the_two_controls_exchange_keys_until_they_are_reset() {
    let data = tempdir().unwrap();
    let mut screen = Screen::attended("baseline", data.path());
    remap(&mut screen, "Select all", KeyCode::KeyW);
    screen.assert_shows(&["W was the key of \"Pan up\", which now has F."]).press("Back");
    let view = screen.view().goal();
    assert_eq!((screen.tap(KeyCode::KeyW).selected().len(), screen.view().goal()), (5, view));
    assert_ne!(screen.holding(KeyCode::KeyF, Screen::settle).view().goal(), view);

    screen.press("Menu").press("Reset Pan up").assert_shows(&["\"Select all\", which now has F."]);
    assert_eq!(*screen.app.world().resource::<Settings>(), Settings::default());
    screen.press("Key 1 of Stop").tap(KeyCode::KeyM).press("Key 1 of Hold").tap(KeyCode::KeyN).press("Reset all keys");
    assert_eq!(*screen.app.world().resource::<Settings>(), Settings::default());
}

#[test]
fn every_key_of_every_game_can_be_changed_and_then_stands_on_the_controls_sheet() {
    for scenario in ["baseline", "campaign", "depths"] {
        let data = tempdir().unwrap();
        let mut screen = Screen::attended(scenario, data.path());
        let controls = Bindings::of(screen.app.world()).controls().to_vec();
        let mut ids: Vec<_> = controls.iter().map(|control| &control.id).collect();
        ids.sort();
        ids.dedup();
        assert_eq!(ids.len(), controls.len(), "{scenario}");
        for control in &controls {
            remap(&mut screen, &control.name, KeyCode::F24);
            assert_eq!(Bindings::of(screen.app.world()).label(control.action), "F24");
            let is_pace = ["pause", "slower", "faster"].contains(&&*control.id);
            let is_listed =
                !["restart", "rewind", "skip"].contains(&&*control.id) && (scenario != "depths" || !is_pace);
            let sheet = screen.press("Back").press("Keys").text();
            assert!(!is_listed || sheet.contains("F24"), "{scenario}: {}", control.id);
            screen.press("Menu").press("Reset all keys").press("Back");
        }
    }
}

#[test]
fn escape_and_tab_are_not_taken_and_escape_always_closes_the_menu() {
    let data = tempdir().unwrap();
    let mut screen = Screen::attended("depths", data.path());
    remap(&mut screen, "Wait a turn", KeyCode::Escape);
    screen
        .assert_shows(&["as it was"])
        .press("Key 1 of Wait a turn")
        .tap(KeyCode::Tab)
        .assert_shows(&["cannot be chosen"]);
    assert_eq!(*screen.app.world().resource::<Settings>(), Settings::default());
    screen.press("Key 1 of Cancel, or close").tap(KeyCode::KeyQ).tap(KeyCode::Escape).assert_hides("Recordings");
}

#[test]
fn a_letter_that_closes_can_still_be_typed_in_a_note() {
    let data = tempdir().unwrap();
    let mut screen = Screen::attended("baseline", data.path());
    remap(&mut screen, "Cancel, or close", KeyCode::KeyM);
    screen.press("Back").tap(KeyCode::F2).key_typing(KeyCode::KeyM, "m", true).frames(2).assert_shows(&["A note at"]);
}

#[test]
fn a_chosen_key_keeps_its_place_and_its_letter_on_another_layout() {
    let data = tempdir().unwrap();
    let mut screen = Screen::attended("baseline", data.path());
    screen.press("Menu").press("Keys").press("Key 1 of Pause").key_typing(KeyCode::Semicolon, "m", true).frames(2);
    quit(screen);

    let mut screen = Screen::attended("baseline", data.path());
    assert_says(&help(&mut screen), &["M, Space\nPause"]);
    assert!(!screen.key_typing(KeyCode::Semicolon, "m", true).frames(2).app.world().resource::<Pace>().paused);
}

#[test]
fn a_skill_whose_key_the_player_had_taken_is_shown_to_have_none() {
    let (data, copy) = (tempdir().unwrap(), Copy::of("baseline"));
    fs::write(data.path().join("settings.ron"), r#"(keys: (games: {"strategy": {"stop": [KeyZ]}}))"#).unwrap();
    let mut screen = Screen::attended(copy.path().to_str().unwrap(), data.path());
    screen.press("Menu").press("Keys").assert_shows(&["Slash\nNo key"]);
    screen.press("Key 1 of Slash").tap(KeyCode::KeyM).assert_shows(&["Slash\nM\n"]);
}

#[test]
fn each_setting_takes_effect_and_is_kept() {
    let data = tempdir().unwrap();
    let mut screen = Screen::attended("baseline", data.path());
    let height = screen.area_of("Menu").height();
    screen.press("Menu").press("Settings");
    for button in
        ["Window mode: Full screen", "Quality: High", "Backend: Vulkan", "Edge panning: Off", "Reduced motion: On"]
    {
        screen.press(button);
    }
    screen.press("Interface scale: 125%").press("Back");
    assert_eq!(screen.area_of("Menu").height(), 1.25 * height);
    assert_ne!(screen.window().mode, WindowMode::Windowed);
    let view = screen.view().goal();
    assert_eq!(screen.point(Vec2::new(1.0, 600.0)).settle().view().goal(), view);
    screen.key(KeyCode::KeyD, true).frames(2);
    assert!(screen.view().pose() == screen.view().goal() && screen.view().goal() != view);
    screen.tap(KeyCode::F11);
    quit(screen);

    let (_, settings, warning) = SettingsFile::open(data.path());
    let Settings { full_screen, quality, backend, edge_panning, reduced_motion, .. } = settings;
    assert_eq!((quality, backend, warning), (Some(Quality::High), Some(Backend::Vulkan), None));
    assert_eq!((full_screen, edge_panning, reduced_motion, settings.interface_scale.get()), (false, false, true, 125));
}

#[test]
fn the_sample_of_version_1_opens_whole_however_it_was_saved() {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1/settings.ron")).unwrap();
    let (settings, warning) = opened(&text);
    assert_eq!((settings.volumes.ambience.get(), settings.quality, warning), (40, Some(Quality::Low), None));
    assert_eq!(settings.keys.games["depths"]["wait"], [KeyCode::Semicolon]);
    let as_notepad: Vec<u8> =
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(opened(as_notepad), (settings, None));
}

#[test]
fn a_faulty_file_is_named_and_kept_and_the_game_starts_as_usual() {
    let faults: [(&[u8], &str); 6] = [
        (b"", "is empty"),
        (b"\xff\x00\xfe\x01\x02", "settings.ron"),
        (b"(version: 2, new: 1)", "format version 2"),
        (b"(\nvolumes: (master: 500))", "settings.ron:2: volumes.master: is 500"),
        (b"(interface_scale: 0)", "must be from 70 to 125"),
        (b"(edge_paning: false)", "did you mean \"edge_panning\""),
    ];
    for (text, cause) in faults {
        let (settings, warning) = opened(text);
        assert_eq!(settings, Settings::default());
        assert_says(&warning.unwrap(), &[cause]);
    }

    let data = tempdir().unwrap();
    fs::write(data.path().join("settings.ron"), "(version: 2)").unwrap();
    quit(Screen::attended("baseline", data.path()));
    assert_eq!(fs::read_to_string(data.path().join("settings.ron")).unwrap(), "(version: 2)");
    let mut screen = Screen::attended("baseline", data.path());
    screen.assert_shows(&["The usual settings are in force"]).tap(KeyCode::F11);
    quit(screen);
    let texts = fs::read_dir(data.path()).unwrap().filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok());
    assert_eq!(texts.filter(|text| text == "(version: 2)").count(), 1);
    assert!(SettingsFile::open(data.path()).1.full_screen);
}

#[test]
fn a_backend_that_never_drew_is_given_up_at_the_next_start() {
    let data = tempdir().unwrap();
    fs::write(data.path().join("settings.ron"), "(backend: Dx12, reduced_motion: true)").unwrap();
    let mut screen = Screen::attended("baseline", data.path());
    assert!(screen.app.world().resource::<SettingsFile>().begin_trial());
    screen.settle();
    let (file, settings, _) = SettingsFile::open(data.path());
    assert_eq!(settings.backend, Some(Backend::Dx12));

    assert!(file.begin_trial());
    let (_, settings, warning) = SettingsFile::open(data.path());
    assert_says(&warning.unwrap(), &["DirectX 12 failed"]);
    assert_eq!((settings.backend, settings.reduced_motion), (None, true));
    assert_eq!(SettingsFile::open(data.path()).1, settings);
}
