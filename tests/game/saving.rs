//! No play is lost: what is saved and when, which game a launch resumes, and a disk that says no.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::{prelude::*, time::TimeUpdateStrategy, window::WindowCloseRequested};
use tempfile::{TempDir, tempdir};
use testgame::internal::{
    app::GAMES,
    platform::user_data,
    playback::save,
    ui::{Edit, Edits, LoadRequest, Saves, UNSAVED},
};

use super::support::{Copy, Scene, Screen, assert_says, quit, through_a_file};

const LATEST: LoadRequest = LoadRequest::Latest(None);

fn depths() -> Scene {
    Scene::of("depths")
}

/// A game with a Red Crystal in it does not fit this.
fn renamed_good() -> Scene {
    depths().rename("'red'", "'ruby'")
}

fn saves(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    user_data::files_in(folder.as_ref(), save::EXTENSION)
}

/// Leaves one save in `folder`, of a game in mid-dive, and gives its hash.
fn played(folder: impl AsRef<Path>) -> String {
    let mut screen = depths().launch(folder, LATEST);
    screen.play("Do(Dive(1)), Do(Wait)");
    quit(screen)
}

fn close_window(screen: &mut Screen) -> Option<AppExit> {
    screen.app.world_mut().send_event(WindowCloseRequested { window: Entity::PLACEHOLDER });
    screen.frames(1).app.should_exit()
}

#[test]
fn an_untouched_game_is_never_saved() {
    for name in ["campaign", "depths"] {
        let folder = tempdir().unwrap();
        let mut screen = Scene::of(name).launch(&folder, LATEST);
        screen.play("Wait(40)");
        screen.tap(KeyCode::F1).settle();
        quit(screen);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0, "{name}");
    }
    let folder = tempdir().unwrap();
    played(&folder);
    let bytes = fs::read(&saves(&folder)[0]).unwrap();
    let mut screen = depths().launch(&folder, LATEST);
    screen.play("Wait(5)");
    quit(screen);
    assert_eq!(fs::read(&saves(&folder)[0]).unwrap(), bytes);
}

#[test]
fn a_game_that_is_killed_has_lost_less_than_half_a_minute() {
    let folder = tempdir().unwrap();
    let mut screen = depths().launch(&folder, LATEST);
    screen.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1)));
    screen.play("Do(Dive(1))");
    for _ in 0..2 {
        screen.frames(1).play("Do(Wait)");
        screen.frames(28);
        screen.app.world().resource::<Saves>().wait_for_writer();
        assert_eq!(depths().launch(&folder, LATEST).snapshot().hash(), screen.snapshot().hash());
    }
}

#[test]
fn a_refused_move_is_tried_again_a_few_times() {
    for (refusals, succeeds) in [(0, true), (3, true), (usize::MAX, false)] {
        let mut attempts = 0;
        let result = save::with_retries(|| {
            attempts += 1;
            if attempts > refusals { Ok(()) } else { Err(io::ErrorKind::PermissionDenied.into()) }
        });
        assert_eq!((result.is_ok(), attempts), (succeeds, refusals.min(4) + 1));
    }
}

#[test]
fn neither_a_previous_copy_nor_a_file_that_cannot_be_replaced_costs_the_save() {
    let blocked: [fn(&Path) -> PathBuf; 2] = [save::previous_copy, Path::to_path_buf];
    for blocked in blocked {
        let folder = tempdir().unwrap();
        played(&folder);
        let mut screen = depths().launch(&folder, LATEST);
        let path = blocked(&saves(&folder)[0]);
        _ = fs::remove_file(&path);
        fs::create_dir(&path).unwrap();
        screen.play("Do(Wait)");
        let hash = quit(screen);
        fs::remove_dir(path).unwrap();
        assert_eq!(depths().launch(&folder, LATEST).snapshot().hash(), hash);
    }
}

#[cfg(windows)]
#[test]
fn a_save_that_a_scanner_holds_open_goes_on_in_a_new_file() {
    use std::os::windows::fs::OpenOptionsExt;
    const OTHERS_MAY_READ: u32 = 1;

    let folder = tempdir().unwrap();
    played(&folder);
    let mut screen = depths().launch(&folder, LATEST);
    let _scanner = fs::File::options().read(true).share_mode(OTHERS_MAY_READ).open(&saves(&folder)[0]).unwrap();
    screen.play("Do(Wait)");
    assert_eq!(quit(screen), depths().launch(&folder, LATEST).snapshot().hash());
}

/// A game that has been played, and whose folder of saves cannot be made while `folder` holds a `file`.
fn unsavable(folder: &TempDir) -> Screen {
    fs::write(folder.path().join("file"), "").unwrap();
    let mut screen = depths().launch(folder.path().join("file/saves"), LATEST);
    screen.play("Do(Visit(Crafting))");
    screen
}

#[test]
fn a_window_whose_game_cannot_be_saved_stays_open_and_says_why() {
    let folder = tempdir().unwrap();
    let mut screen = unsavable(&folder);
    assert_eq!(close_window(&mut screen), None);
    screen.assert_shows(&["Quit without saving?", "could not be saved in"]);
    fs::remove_file(folder.path().join("file")).unwrap();
    assert_eq!(close_window(&mut screen), Some(AppExit::Success));
    assert_eq!(saves(folder.path().join("file/saves")).len(), 1);
}

#[test]
fn quitting_without_the_save_is_an_error() {
    #[derive(Resource)]
    struct Ended(AppExit);

    let folder = tempdir().unwrap();
    let mut screen = unsavable(&folder);
    screen.app.add_systems(First, |mut exits: EventReader<AppExit>, mut commands: Commands| {
        for exit in exits.read() {
            commands.insert_resource(Ended(exit.clone()));
        }
    });
    close_window(&mut screen);
    screen.press("Quit without saving");
    assert_eq!(screen.app.world().resource::<Ended>().0, UNSAVED);
}

#[test]
fn the_real_game_is_resumed_once_an_edit_that_locked_it_out_is_undone() {
    let folder = tempdir().unwrap();
    let hash = played(&folder);
    let mut screen = renamed_good().launch(&folder, LATEST);
    screen.assert_shows(&["does not fit", "\"red\"", "this is a new game"]);
    quit(screen);
    assert_eq!(depths().launch(&folder, LATEST).snapshot().hash(), hash);
}

#[test]
fn the_latest_game_that_fits_is_resumed_and_the_one_that_does_not_is_named() {
    let folder = tempdir().unwrap();
    let hash = played(&folder);
    let mut screen = renamed_good().launch(&folder, LoadRequest::New(2));
    screen.play("Do(Visit(Crafting))");
    quit(screen);
    let mut screen = depths().launch(&folder, LATEST);
    assert_eq!(screen.assert_shows(&["\"ruby\"", "this is an earlier game"]).snapshot().hash(), hash);
}

#[test]
fn a_game_that_stood_in_for_the_real_one_offers_it_when_it_fits_again() {
    let folder = tempdir().unwrap();
    played(&folder);
    let dive = depths().launch(&folder, LATEST).read("/dive");
    let mut screen = renamed_good().launch(&folder, LATEST);
    // With no Ruby left, this game fits the scenario as it was too.
    screen.play("Do(Visit(Crafting)), Start(recipe: 'health_potion'), Wait(1)");
    quit(screen);
    let mut unanswered = depths().launch(&folder, LATEST);
    unanswered.assert_shows(&["stood in for"]).play("Do(Visit(Loadout))");
    quit(unanswered);
    let mut screen = depths().launch(&folder, LATEST);
    assert_eq!(screen.press("Resume that game").read("/dive"), dive);
    quit(screen);
    assert_eq!(depths().launch(&folder, LATEST).assert_hides("stood in for").read("/dive"), dive);
}

#[test]
fn the_game_of_a_renamed_folder_is_named_and_offered() {
    let all = tempdir().unwrap();
    played(all.path().join("old-name-0badf00d"));
    played(all.path().join("depths"));
    let folder = all.path().join("new-name-00c0ffee");
    Scene::of("campaign").launch(&folder, LATEST).assert_hides("renamed");
    let mut screen = depths().launch(&folder, LATEST);
    screen.assert_shows(&["renamed or moved", "old-name-0badf00d", "Level 1"]).press("Resume that game");
    assert_eq!(screen.read("/dive/turns"), 1);
    assert_eq!(quit(screen), depths().launch(&folder, LATEST).snapshot().hash());
}

#[test]
fn an_offer_is_made_at_each_launch_until_it_is_turned_down() {
    let all = tempdir().unwrap();
    played(all.path().join("old-name-0badf00d"));
    let folder = all.path().join("new-name-00c0ffee");
    for is_last in [false, false, true] {
        let mut screen = depths().launch(&folder, LATEST);
        screen.assert_shows(&["Resume that game"]);
        if is_last {
            screen.press("Close warning");
        }
        screen.play("Do(Visit(Crafting))");
        quit(screen);
    }
    depths().launch(&folder, LATEST).assert_hides("Resume that game");
}

#[test]
fn restarting_with_other_rules_in_mid_dive_asks_first() {
    let folder = tempdir().unwrap();
    let copy = Copy::of("depths");
    let edit = |screen: &mut Screen, old, new| {
        let edit = Edit::read(GAMES, copy.edit("diver.ron", old, new).path(), None);
        screen.app.world_mut().resource_mut::<Edits>().store_reload(edit);
        screen.tap(KeyCode::F5);
    };
    played(&folder);
    let mut screen = depths().launch(&folder, LATEST);
    let dive = screen.read("/dive");
    assert_eq!(dive["turns"], 1);
    edit(&mut screen, "// ", "// A comment changes no rule. ");
    assert_eq!(screen.assert_hides("Restart with your edits?").read("/dive"), dive);

    edit(&mut screen, "sight: 7", "sight: 6");
    screen.assert_shows(&["Restart with your edits?", "dive into Tier 1"]).press("Keep things as they are");
    assert_eq!(screen.read("/dive"), dive);
    screen.tap(KeyCode::F5).press("Restart anyway");
    assert!(screen.read("/dive").is_null());
}

#[test]
fn a_launch_under_other_rules_says_that_the_dive_is_over_and_keeps_its_save() {
    let folder = tempdir().unwrap();
    let hash = played(&folder);
    let first = saves(&folder).remove(0);
    let edited = depths().edit("diver.ron", "sight: 7", "sight: 6");
    let mut screen = edited.launch(&folder, LATEST);
    screen.assert_shows(&["rules have changed", "dive into Tier 1"]).play("Do(Dive(1))");
    quit(screen);
    edited.launch(&folder, LATEST).assert_hides("Resume that game");
    depths().launch(&folder, LATEST).assert_shows(&["Resume that game"]);
    assert_eq!(depths().launch(&folder, LoadRequest::File(first)).snapshot().hash(), hash);
}

#[test]
fn a_save_is_read_as_an_editor_may_have_saved_it_and_hidden_files_beside_it_are_not() {
    let folder = tempdir().unwrap();
    let hash = played(&folder);
    let path = saves(&folder).remove(0);
    let text = format!("\u{feff}{}", fs::read_to_string(&path).unwrap().replace('\n', "\r\n"));
    for bytes in [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        fs::write(&path, bytes).unwrap();
        fs::write(folder.path().join("._game.save"), [0, 5, 22, 7]).unwrap();
        assert_eq!(depths().launch(&folder, LATEST).assert_hides("left as it is").snapshot().hash(), hash);
    }
}

#[test]
fn a_save_of_another_game_is_refused_as_that() {
    for (name, other) in [("campaign", "depths"), ("depths", "campaign"), ("depths", "baseline")] {
        let mut rulebook = Scene::of(other).rulebook().unwrap();
        rulebook.source.start.saved = Some(through_a_file(&Scene::of(name).open()));
        assert_says(&rulebook.load().err().unwrap().to_string(), &[&format!("--scenario {name}")]);
    }
}
