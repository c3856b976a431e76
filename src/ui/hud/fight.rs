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
const WHAT_IF_COLUMNS: [f32; 4] = [0.3, 0.21, 0.28, 0.21];
/// The fraction of the width that the fighters table takes, when the what-ifs are beside it.
const LEFT_SHARE: f32 = 0.55;
const MIN_WIDTH_FOR_TWO: f32 = 900.0;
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
            widgets::text(ui, &summary.verdict, theme::bold(14.0), theme::WARNING);
            ui.separator();
            let width = ui.available_width();
            if width < MIN_WIDTH_FOR_TWO {
                what_ifs(ui, summary, what_if.get());
                ui.separator();
                return fighters(ui, summary);
            }
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(width * LEFT_SHARE);
                    fighters(ui, summary);
                });
                ui.add_space(12.0);
                ui.vertical(|ui| what_ifs(ui, summary, what_if.get()));
            });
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

fn what_ifs(ui: &mut Ui, summary: &FightSummary, what_if: Option<&WhatIf>) {
    let Some(what_if) = what_if else { return widgets::text(ui, "Running the fight again…", SMALL, theme::DIM) };
    let titles = ["What if"].into_iter().chain(what_if.runs.iter().map(|run| run.title));
    row(ui, &WHAT_IF_COLUMNS, titles, theme::bold(12.5), theme::BRASS);
    for (name, values) in what_if.rows(summary) {
        // Highlight the rows that differ between runs.
        let color = if values.iter().all(|value| *value == values[0]) { theme::DIM } else { theme::TEXT };
        row(ui, &WHAT_IF_COLUMNS, [name.to_owned()].into_iter().chain(values), SMALL, color);
    }
    ui.separator();
    widgets::text(ui, what_if.fidelity(), SMALL, if what_if.is_faithful { theme::DIM } else { theme::ALARM });
    for run in &what_if.runs[1..] {
        ui.label(widgets::runs(
            &SMALL,
            &[(run.title, theme::TEXT), (": ", theme::TEXT), (&run.departures, theme::DIM)],
        ));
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
