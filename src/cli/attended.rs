//! A window that a person plays in, or watches a replay in. It has their settings and the menu, and when they leave
//! by the menu it starts what they chose.

use std::{env, ffi::OsString, path::PathBuf};

use bevy::app::App;
use clap::ValueEnum;

use super::{Failure, Setup, play, report};
use crate::{
    app,
    app::{GAMES, Graphics},
    platform::{desktop, terminal, user_data},
    playback::Scenario,
    ui::{
        Menu, Notices, ReportWriter, Settings,
        menu::{Departure, Launch},
        settings::SettingsFile,
    },
};

pub(super) fn open(setup: &Setup, scenario: Scenario, running: Launch) -> Result<App, Failure> {
    // With no data folder there is nothing to list or to keep, and the recording says why.
    let Ok(data) = user_data::root() else { return setup.window(scenario) };
    let (file, settings, warning) = SettingsFile::open(&data);
    let is_on_trial = setup.graphics.backend.is_none() && settings.backend.is_some() && file.begin_trial();
    let mut app = match app::open(scenario, setup.graphics, settings, |_| {}) {
        Ok(app) => app,
        // A process can open a window only once. The next finds the trial unfinished, and does without that backend.
        Err(_) if is_on_trial => return Err(relaunch(&Vec::from_iter(env::args_os().skip(1)))),
        Err(cause) => return Err(Failure::Unable(cause)),
    };
    app.insert_resource(file)
        .insert_resource(Menu::new(GAMES, data, running))
        .insert_resource(ReportWriter(report::write_beside));
    if let Some(warning) = warning {
        app.world_mut().resource_mut::<Notices>().warn(warning);
    }
    Ok(app)
}

/// Runs the window until it is closed. `play_flags` go to any game that the menu starts.
pub(super) fn show(app: App, setup: &Setup, play_flags: &[&str]) -> Result<(), Failure> {
    let before = app.world().resource::<Settings>().clone();
    let departure = app.world().get_resource::<Menu>().map(Menu::departure);
    let ending = play::show(app);
    let Some(Departure { launch, settings }) = departure.and_then(|departure| departure()) else { return ending };
    if let Err(failure) = ending {
        terminal::warn(failure);
    }

    // A flag holds until the player chooses otherwise in the settings.
    let mut graphics = setup.graphics;
    graphics.quality = graphics.quality.filter(|_| settings.quality == before.quality);
    graphics.backend = graphics.backend.filter(|_| settings.backend == before.backend);
    let flag = |name: &str, path: PathBuf| [name.into(), path.into_os_string()];
    let mut arguments: Vec<OsString> = Vec::new();
    match launch {
        Launch::Play { choice, save } => {
            arguments.extend(flag("--scenario", choice.scenario));
            arguments.extend(choice.tuning.into_iter().flat_map(|tuning| flag("--tuning", tuning)));
            arguments.extend(save.into_iter().flat_map(|save| flag("--load", save)));
            arguments.extend(play_flags.iter().map(OsString::from));
        }
        Launch::Watch(recording) => arguments.extend(flag("replay", recording)),
        Launch::Gate { seconds } => {
            // The gate ignores the settings, but on some machines only one backend works.
            graphics.backend = graphics.backend.or(settings.backend);
            arguments.extend(["bench".into(), "--from-menu".into()]);
            arguments.extend(seconds.map(|seconds| format!("--seconds={seconds}").into()));
        }
    }
    arguments.extend(flags_of(graphics));
    Err(relaunch(&arguments))
}

/// Opens the game at the menu's page of the gate, after a run that was started there.
pub(super) fn return_from_gate(setup: &Setup) -> Failure {
    relaunch(&Vec::from_iter(["--from-gate".into()].into_iter().chain(flags_of(setup.graphics))))
}

fn flags_of(graphics: Graphics) -> impl Iterator<Item = OsString> {
    let quality = graphics.quality.and_then(|it| it.to_possible_value()).map(|value| ("quality", value));
    let backend = graphics.backend.and_then(|it| it.to_possible_value()).map(|value| ("backend", value));
    quality.into_iter().chain(backend).map(|(flag, value)| format!("--{flag}={}", value.get_name()).into())
}

fn relaunch(arguments: &[OsString]) -> Failure {
    match desktop::relaunch(arguments) {
        Ok(()) => Failure::HandedOver,
        Err(error) => Failure::Unable(format!("the game could not start itself again: {error}")),
    }
}
