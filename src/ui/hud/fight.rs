//! The encounter report: who fought, what their gear did, and the same fight with other gear.

use bevy_egui::egui::{Align2, Color32, FontId, Rect, ScrollArea, Ui};
use egui_phosphor::fill as glyph;

use super::{
    Hud, widgets,
    widgets::{Button, Panel},
};
use crate::{
    playback::{FightSummary, Fighter, WhatIf},
    ui::{
        FightReport,
        controls::{Command, Sheet},
        theme,
        theme::{BODY, SMALL},
    },
};

/// Each column's share of the width.
const FIGHTER_COLUMNS: [f32; 6] = [0.25, 0.19, 0.23, 0.09, 0.09, 0.15];
const WHAT_IF_COLUMNS: [f32; 8] = [0.16, 0.11, 0.08, 0.07, 0.07, 0.19, 0.16, 0.16];
/// The most fighters listed for each side.
const MAX_FIGHTERS: usize = 30;

pub(super) fn draw(hud: &Hud, room: Rect) -> Rect {
    let fight_reports = hud.fight_reports;
    let count = hud.fight_reports.reports.len();
    let report = fight_reports.reports.get(fight_reports.shown);
    Panel::new("fight", Align2::CENTER_TOP, room.center_top(), room.width().min(1040.0)).on_top().show(hud, |ui| {
        widgets::heading(ui, &report.map_or("Encounter report".into(), |report| report.summary.headline()), |ui| {
            widgets::close_button(hud, ui, "Close sheet", Command::Toggle(Sheet::Fight));
            if let Some(report) = report.filter(|_| count > 1) {
                let step = |by: usize| Command::ShowFight((fight_reports.shown + by) % count);
                Button::new(glyph::CARET_RIGHT).named("Next fight").sends(hud, ui, step(1));
                Button::new(glyph::CARET_LEFT).named("Previous fight").sends(hud, ui, step(count - 1));
                let which = format!("{} of {count}, at {}", fight_reports.shown + 1, report.summary.start.clock());
                widgets::text(ui, which, SMALL, theme::DIM);
            }
        });
        let Some(FightReport { summary, what_if }) = report else {
            return widgets::text(ui, "Each fight is reported here once it is over.", BODY, theme::DIM);
        };
        ScrollArea::vertical().drag_to_scroll(false).max_height((room.height() - 50.0).max(100.0)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let verdict = what_if.get().map_or("Running the fight again…", |what_if| &what_if.verdict);
            widgets::text(ui, verdict, theme::bold(14.0), theme::WARNING);
            ui.separator();
            what_ifs(ui, what_if.get());
            ui.separator();
            fighters(ui, summary);
        });
    })
}

fn fighters(ui: &mut Ui, summary: &FightSummary) {
    row(ui, &FIGHTER_COLUMNS, Fighter::COLUMNS, theme::bold(12.5), theme::BRASS);
    for (side, color) in [(&summary.party, theme::TEXT), (&summary.enemies, theme::DIM)] {
        for fighter in side.iter().take(MAX_FIGHTERS) {
            row(ui, &FIGHTER_COLUMNS, fighter.cells(), SMALL, color);
        }
        if side.len() > MAX_FIGHTERS {
            widgets::text(ui, format!("and {} more", side.len() - MAX_FIGHTERS), SMALL, color);
        }
    }
    ui.separator();
    for finding in summary.findings.iter().take(MAX_FIGHTERS) {
        widgets::text(ui, finding, SMALL, theme::TEXT);
    }
    widgets::text(ui, summary.healing(), SMALL, theme::DIM);
}

fn what_ifs(ui: &mut Ui, what_if: Option<&WhatIf>) {
    let Some(what_if) = what_if else { return };
    row(ui, &WHAT_IF_COLUMNS, ["What if"].into_iter().chain(FightSummary::FIGURES), theme::bold(12.5), theme::BRASS);
    for run in &what_if.runs {
        let color = if run.ending() == what_if.runs[0].ending() { theme::TEXT } else { theme::WARNING };
        row(ui, &WHAT_IF_COLUMNS, run.cells(), SMALL, color);
    }
    ui.separator();
    widgets::text(ui, what_if.fidelity(), SMALL, if what_if.is_faithful { theme::DIM } else { theme::ALARM });
    for (titles, departures) in what_if.departures() {
        ui.label(widgets::runs(&SMALL, &[(&titles, theme::TEXT), (": ", theme::TEXT), (departures, theme::DIM)]));
    }
}

fn row(ui: &mut Ui, shares: &[f32], cells: impl IntoIterator<Item = impl Into<String>>, font: FontId, color: Color32) {
    let width = ui.available_width() - ui.spacing().item_spacing.x * shares.len() as f32;
    widgets::row(ui, 16.0, |ui| {
        for (share, cell) in shares.iter().zip(cells) {
            widgets::cell(ui, width * share, cell, font.clone(), color);
        }
    });
}
