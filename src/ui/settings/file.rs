//! The file that the settings are kept in. Nothing in it can stop the game from starting.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::{core::FrameCount, prelude::*, time::common_conditions::on_real_timer};
use ron::{extensions::Extensions, ser::PrettyConfig};

use super::Settings;
use crate::{
    data::{
        Check, Checker,
        files::{BadInput, Document},
    },
    platform::user_data,
    playback::save,
    ui::Notices,
};

const NAME: &str = "settings.ron";
const HEADING: &str = "// TestGame's settings. The menu writes this file, and without it all is as usual.\n";
/// This file exists from the start of a window on a chosen backend until that has drawn for a while.
const TRIAL: &str = "backend-on-trial";
const TRIAL_FRAMES: u32 = 60;
/// A slider changes the settings in every frame, so they are not written at each change.
const WRITE_EVERY: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    let has_drawn = |frames: Res<FrameCount>| frames.0 == TRIAL_FRAMES;
    let systems = (
        write_if_changed.run_if(on_real_timer(WRITE_EVERY).or(on_event::<AppExit>)),
        end_trial.run_if(has_drawn.or(on_event::<AppExit>)),
    );
    app.add_systems(Last, systems.run_if(resource_exists::<SettingsFile>));
}

#[derive(Resource)]
pub struct SettingsFile {
    folder: PathBuf,
    /// What the file holds, or the defaults if it cannot be used.
    known: Settings,
    /// The file has a fault. It is moved aside before any other is written.
    is_faulty: bool,
}

impl SettingsFile {
    /// Reads the settings in `folder`. Also returns what the player must be told of any that are not in force.
    pub fn open(folder: &Path) -> (Self, Settings, Option<String>) {
        let path = folder.join(NAME);
        let read = if path.exists() { read(&path) } else { Ok(Settings::default()) };
        let mut warning =
            read.as_ref().err().map(|fault| format!("{fault}. The usual settings are in force, and the file is kept."));
        let mut file = Self { folder: folder.into(), is_faulty: read.is_err(), known: read.unwrap_or_default() };
        let mut settings = file.known.clone();
        if fs::remove_file(folder.join(TRIAL)).is_ok()
            && let Some(backend) = settings.backend.take()
        {
            warning = Some(format!("The last start on {} failed, so the backend is automatic again.", backend.name()));
            // If this fails, the next start tries that backend and comes here again.
            _ = file.write(&settings);
        }
        (file, settings, warning)
    }

    /// Call this before a window opens on the backend of the settings. If that fails or crashes, the next start does
    /// without it. False if that cannot be promised.
    pub fn begin_trial(&self) -> bool {
        fs::write(self.folder.join(TRIAL), "").is_ok()
    }

    fn write(&mut self, settings: &Settings) -> io::Result<()> {
        self.known = settings.clone();
        let path = self.folder.join(NAME);
        if self.is_faulty && path.exists() {
            fs::rename(&path, self.folder.join(format!("settings-unread-{}.ron", user_data::stamp())))?;
        }
        self.is_faulty = false;
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let text = options.to_string_pretty(settings, PrettyConfig::new().compact_arrays(true));
        save::replace(&path, (HEADING.to_owned() + &text.expect("settings are plain data") + "\n").as_bytes())
    }
}

fn read(path: &Path) -> Result<Settings, BadInput> {
    let document = Document::read(path)?;
    let settings: Settings = document.parse()?;
    let check = &mut Checker::default();
    settings.check(check);
    check.finish().map(|()| settings).map_err(|complaints| complaints[0].in_document(&document).into())
}

fn write_if_changed(settings: Res<Settings>, mut file: ResMut<SettingsFile>, mut notices: ResMut<Notices>) {
    if *settings != file.known
        && let Err(error) = file.write(&settings)
    {
        let folder = file.folder.display();
        notices
            .warn(format!("The settings could not be saved in {folder}: {error}. They last until this window closes."));
    }
}

fn end_trial(file: Res<SettingsFile>) {
    // There is usually no such file.
    _ = fs::remove_file(file.folder.join(TRIAL));
}
