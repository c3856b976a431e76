//! The menu's lists: saves, recordings, and runs of the FPS gate.

use std::path::Path;

use bevy_egui::egui::Ui;
use egui_phosphor::fill as glyph;

use crate::{
    platform::user_data,
    playback::RecordingSummary,
    ui::{
        Archive, Menu,
        hud::{
            Hud, widgets,
            widgets::{Button, Look},
        },
        menu::{GateSummary, Launch, ListedRecording, ListedSave, Request},
        theme,
        theme::{BODY, SMALL},
    },
};

const ROW_HEIGHT: f32 = 28.0;
const TIME_WIDTH: f32 = 125.0;
const TITLE_WIDTH: f32 = 190.0;
const BUTTON_WIDTH: f32 = 90.0;
const QUICK_LOOK_SECONDS: u64 = 30;

/// The cells of a row, which leave room for that many `buttons`.
fn cells(ui: &mut Ui, [time, title, about]: [&str; 3], buttons: f32) {
    widgets::cell(ui, TIME_WIDTH, time, SMALL, theme::DIM);
    widgets::cell(ui, TITLE_WIDTH, title, theme::bold(13.5), theme::TEXT);
    widgets::cell(ui, ui.available_width() - buttons * (BUTTON_WIDTH + 6.0), about, BODY, theme::TEXT);
}

pub(super) fn saves(hud: &Hud, ui: &mut Ui, menu: &Menu) {
    if menu.saves.is_empty() {
        let text =
            "There are no saves yet. A game that keeps them is saved as you play, and resumes when it is opened.";
        return widgets::text(ui, text, BODY, theme::DIM);
    }
    for (number, ListedSave { launch, title, summary, time, is_running }) in (1..).zip(&menu.saves) {
        widgets::row(ui, ROW_HEIGHT, |ui| {
            cells(ui, [time, title, summary], 1.0);
            let (button, command) = match is_running {
                true => (Button::new("Playing"), Request::Close.into()),
                false => (Button::verb("Resume", &format!("save {number}")), launch.clone().into()),
            };
            button.wide(BUTTON_WIDTH).sends(hud, ui, command);
        });
    }
}

pub(super) fn folder_button(hud: &Hud, ui: &mut Ui, menu: &Menu) {
    if !menu.recordings.is_empty() {
        Button::new("Open folder").sends(hud, ui, Request::Reveal(menu.data().join(user_data::RECORDINGS)).into());
    }
}

pub(super) fn recordings(hud: &Hud, ui: &mut Ui, menu: &Menu) {
    if menu.recordings.is_empty() {
        return widgets::text(ui, "There are no recordings yet. Each game that you play leaves one.", BODY, theme::DIM);
    }
    let running = Archive::recording(hud.world);
    for (number, ListedRecording { path, summary }) in (1..).zip(&menu.recordings) {
        widgets::row(ui, ROW_HEIGHT, |ui| {
            let name = path.file_stem().unwrap_or_default().display().to_string();
            let Some(summary @ RecordingSummary { header, .. }) = summary else {
                return cells(ui, ["", &name, "This recording cannot be read."], 0.0);
            };
            let about = about_recording(summary, running.as_ref() == Some(path));
            cells(ui, [&header.started, header.scenario.as_ref().unwrap_or(&name), &about], 2.0);
            let button = |verb| Button::verb(verb, &format!("recording {number}")).wide(BUTTON_WIDTH);
            button("Watch").sends(hud, ui, Launch::Watch(path.clone()).into());
            button("Report").look(Look::Plain).sends(hud, ui, Request::Report(path.clone()).into());
        });
    }
}

fn about_recording(summary: &RecordingSummary, is_running: bool) -> String {
    let end = summary.end.clock();
    let state = match summary.is_won {
        Some(true) => format!("Won at {end}"),
        Some(false) => format!("Lost at {end}"),
        None if is_running => format!("This game, up to {end}"),
        None => format!("Up to {end}"),
    };
    if summary.has_writing { format!("{state}, with your notes or answers") } else { state }
}

pub(super) fn gate(hud: &Hud, ui: &mut Ui, menu: &Menu) {
    let about = "A bot plays the Baseline at full load, in a window of its own with fixed settings, and every frame is timed. \
        Leave that window in view; Esc stops it early. This page then opens with the result.";
    widgets::text(ui, about, BODY, theme::TEXT);
    widgets::row(ui, 52.0, |ui| {
        let whole = Button::new("Run the gate: ten minutes").look(Look::Primary);
        whole.large().sends(hud, ui, Launch::Gate { seconds: None }.into());
        let quick = Button::new(format!("A quick look: {QUICK_LOOK_SECONDS} seconds"));
        quick.large().sends(hud, ui, Launch::Gate { seconds: Some(QUICK_LOOK_SECONDS) }.into());
    });
    for (number, (page, run)) in (1..).zip(&menu.gate_runs) {
        ui.separator();
        gate_run(hud, ui, number, page, run);
    }
}

/// The latest run is shown in full.
fn gate_run(hud: &Hud, ui: &mut Ui, number: usize, page: &Path, run: &GateSummary) {
    let (icon, color) =
        if run.is_passed { (glyph::CHECK_CIRCLE, theme::POSITIVE) } else { (glyph::X_CIRCLE, theme::ALARM) };
    widgets::row(ui, ROW_HEIGHT, |ui| {
        let name = page.parent().and_then(Path::file_name).unwrap_or_default().display().to_string();
        widgets::cell(ui, TIME_WIDTH + 20.0, name, SMALL, theme::DIM);
        let width = ui.available_width() - BUTTON_WIDTH - 6.0;
        widgets::cell(ui, width, format!("{icon} {}", run.verdict), theme::bold(14.0), color);
        let button = Button::verb("Report", &format!("run {number}")).look(Look::Plain).wide(BUTTON_WIDTH);
        button.sends(hud, ui, Request::Reveal(page.into()).into());
    });
    if number > 1 {
        return;
    }
    for (name, value) in &run.figures {
        widgets::row(ui, 18.0, |ui| {
            widgets::cell(ui, TIME_WIDTH + 20.0, name, BODY, theme::DIM);
            widgets::cell(ui, ui.available_width(), value, BODY, theme::TEXT);
        });
    }
    let (text, color) = match run.caveats.is_empty() {
        true => ("This run is acceptance evidence for this machine.".into(), theme::POSITIVE),
        false => (format!("Not acceptance evidence. {}", run.caveats.join(" ")), theme::WARNING),
    };
    widgets::text(ui, text, BODY, color);
}
