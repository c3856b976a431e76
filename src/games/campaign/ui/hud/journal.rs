//! The journal: the next step, the story so far, and the clues that the hero has read.

use bevy_egui::egui::Rect;
use egui_phosphor::fill as glyph;

use super::Screen;
use crate::{
    games::campaign::rules::SiteKind,
    ui::{hud::widgets, theme, theme::BODY},
};

pub(super) fn page(screen: Screen, room: Rect) -> Rect {
    let view = screen.view;
    let rules = screen.view.rules;
    screen.page(room, "Journal", 720.0, |ui| {
        widgets::text(ui, format!("{} Next: {}", glyph::STAR, view.goal()), theme::bold(14.0), theme::FOCUS);
        let passed = || rules.story.steps.iter().take(view.journey.step).map(|(_, step)| step);
        // The latest chapter comes first, since the player most likely wants that one.
        for id in rules.story.chapters.ids().collect::<Vec<_>>().into_iter().rev() {
            let entries: Vec<_> = passed()
                .filter(|step| *step.chapter == id && !step.journal.is_empty() && view.holds(&step.until))
                .map(|step| &*step.journal)
                .collect();
            if !entries.is_empty() {
                widgets::parchment(ui, false, false, |ui| {
                    widgets::text(ui, &rules[id].name, theme::serif(20.0), theme::INK);
                    widgets::text(ui, entries.join(" "), BODY, theme::INK);
                });
            }
        }
        for site in view.journey.used.iter().map(|&site| &rules[site]) {
            if let SiteKind::Clue(text) = &site.kind {
                ui.label(widgets::runs(&BODY, &[(&format!("{}. ", site.name), theme::BRASS), (text, theme::TEXT)]));
            }
        }
    })
}
