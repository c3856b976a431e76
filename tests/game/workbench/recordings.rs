//! Recordings: whole, cut short, damaged, and from other versions of the game.

use std::{fs, path::Path, sync::Arc};

use testgame::internal::{
    app::GAMES,
    data::Ticks,
    games::strategy::Style,
    platform::{crash::CrashFiles, user_data},
    playback::{Divergence, RecordWallClock, Recorder, Recording, Replayer, headless},
};

use crate::support::{Sandbox, Setup, Tape, assert_says};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");

fn replay(recording: Recording) -> (Sandbox, Replayer) {
    let mut game = Sandbox::around(headless(&recording.scenario));
    let mut replayer = Replayer::new(Arc::new(recording));
    game.with_session(|session| session.play_with(&mut replayer));
    (game, replayer)
}

/// Ten seconds, with a march at five.
fn short_game() -> String {
    let (mut game, tape) = Setup::baseline().recorded();
    game.play("Place(building: 'forge', pad: 4), Wait(5), Move(units: PARTY, to: (20, 5)), Wait(5)").end();
    tape.text()
}

#[test]
fn every_kind_of_order_plays_again_to_the_same_state_under_the_recorded_tuning() {
    let (mut game, tape) = Setup::baseline().stocked().carriers_at_hand().recorded();
    game.craft(&["iron_sword", "morale_flag", "t1_leather_armor"]).master_skills().play(
        "Accept(quest: 'production'), Start(recipe: 'saw_plank'), Cancel(building: 'sawmill'), AutoEngage(true),
         Equip(slot: 1, unit: 'soldier_1'), Unequip(slot: 1), Discard(slot: 3), Deploy(slot: 2, by: 'soldier_1', at: (7.1, 4.3)),
         Cast(skill: 'fireball', at: (3.3, 1.7)), Move(units: PARTY, to: (0.1, 20.7)), Wait(1.1), Stop(units: PARTY), Wait(0.2)",
    );
    game.refuse("Unequip(slot: 9)");
    game.end();
    let recording = tape.recording();
    assert_eq!((recording.header.seed, recording.notices()), (7, Vec::new()));
    let (again, replayer) = replay(recording);
    assert_eq!((again.snapshot(), again.log(), replayer.divergence), (game.snapshot(), game.log(), None));
    assert_eq!(replayer.agreed, (game.tick() as usize / 30 + 1, Ticks(game.tick())));
}

#[test]
fn a_recording_cut_at_any_byte_plays_up_to_its_last_whole_entry() {
    let text = short_game();
    let body = text.match_indices('\n').nth(1).unwrap().0;
    for cut in (body..text.len() - 1).step_by(23) {
        let recording = Tape::read(&text[..cut]).unwrap();
        assert_says(&recording.notices().concat(), &["cut short"]);
        let last_whole =
            text[body..cut].lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok()).next_back();
        let (game, replayer) = replay(recording);
        assert_eq!(
            (game.tick(), replayer.divergence),
            (last_whole.map_or(0, |line| line["tick"].as_u64().unwrap()), None)
        );
    }
    // A power cut can leave a tail of zeroes.
    assert_eq!(Tape::read(&format!("{}\0\0\0", &text[..text.len() - 20])).unwrap().length, Ticks(300));
    for (cut, cause) in
        [(0, "not a TestGame recording"), (30, "cut short in its first line"), (900, "before the game began")]
    {
        assert_says(&Tape::read(&text[..cut]).err().unwrap().to_string(), &["game.rec", cause]);
    }
}

#[test]
fn a_changed_order_is_named_by_the_first_stretch_of_ticks_that_differs() {
    let (_, replayer) = replay(Tape::read(&short_game().replace("[20.0,5.0]", "[20.0,6.0]")).unwrap());
    assert_eq!(replayer.divergence, Some(Divergence { after: Ticks(150), by: Ticks(180) }));
    assert_says(&replayer.divergence.unwrap().to_string(), &["ticks 150 to 180", "00:05 to 00:06"]);
}

#[test]
fn damage_and_a_newer_format_are_refused_with_the_line_and_the_cause() {
    let text = short_game();
    for (old, new, says) in [
        (r#""version":1,"revision""#, r#""version":2,"unheard_of""#, ["game.rec:1:", "format version 2"]),
        (r#""building":"forge","pad":4"#, r#""building":"farge","pad":4"#, ["game.rec:3:", "did you mean \"forge\""]),
        (r#""pad":4"#, r#""pad":40"#, ["game.rec:3:", "no pad 40"]),
        (r#"{"tick":60,"#, r#"{"tick":6,"#, ["game.rec:6:", "cannot follow"]),
        (r#"{"tick":60,"#, r#"{"tick":18446744073709551615,"#, ["game.rec:6:", "cannot follow"]),
        (r#"{"tick":60,"#, "rubbish", ["game.rec:6:", "damaged"]),
        (r#""map.ron":"#, r#""nap.ron":"#, ["game.rec", "no map.ron"]),
    ] {
        assert!(text.contains(old), "{old}");
        assert_says(&Tape::read(&text.replacen(old, new, 1)).err().unwrap().to_string(), &says);
    }
}

#[test]
fn a_full_disk_ends_the_recording_and_not_the_game() {
    let setup = Setup::baseline();
    let tape = Tape::with_room(short_game().len() + 1000);
    let mut game = setup.open();
    tape.attach(&mut game.app, &setup.rulebook().unwrap(), RecordWallClock::No);
    assert!(game.autoplay(Style::Aggressive));
    let mut recorder = game.app.world_mut().resource_mut::<Recorder>();
    assert!(recorder.take_failure().is_some() && recorder.take_failure().is_none());
    assert_eq!(replay(tape.recording()).1.divergence, None);
}

#[test]
fn a_crash_report_names_the_recording_and_the_log_and_the_log_keeps_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let recording = folder.path().join("game.rec");
    let log = folder.path().join("game.log");
    fs::write(&log, "Forge placed\n").unwrap();
    let told =
        CrashFiles { recording: Some(recording.clone()), log: Some(log.clone()) }.report("panicked at walk.rs:7");
    assert_says(&told, &[recording.to_str().unwrap(), log.to_str().unwrap()]);
    assert_says(&fs::read_to_string(log).unwrap(), &["Forge placed", "panicked at walk.rs:7"]);
}

#[test]
fn games_begun_in_the_same_second_get_files_of_their_own_with_names_that_windows_allows() {
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..3 {
        let (path, _) = user_data::create_in(folder.path(), "rec").unwrap();
        assert!(
            path.file_name().unwrap().to_str().unwrap().chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

/// They were made on another machine, by another build. A change that is meant to alter the game
/// raises `sim::REVISION`, records these again, and gives its reason. The format's own sample, which was
/// played in a window, is then left out of this list instead.
#[test]
fn the_sample_recordings_verify() {
    for name in ["recordings/aggressive", "recordings/production", "v1/recording", "v1/campaign"] {
        let recording = Recording::read(GAMES, &Path::new(SAMPLES).join(format!("{name}.rec"))).unwrap();
        assert_eq!(recording.notices(), Vec::<String>::new(), "{name}");
        let (_, replayer) = replay(recording);
        assert!(replayer.divergence.is_none() && replayer.agreed.0 > 100, "{name}: {:?}", replayer.divergence);
    }
}
