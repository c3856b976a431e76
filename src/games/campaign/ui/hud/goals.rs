//! The next goal, which always shows, and the bounties and the job that are under way.

use bevy_egui::egui::{Align2, Rect, pos2};
use egui_phosphor::fill as glyph;

use super::Screen;
use crate::{
    games::campaign::ui::controls::Page,
    sim::QuestState,
    ui::{
        hud,
        hud::{
            widgets,
            widgets::{Button, GUTTER, Panel},
        },
        theme,
        theme::{BODY, SMALL},
    },
};

pub(super) fn draw(screen: Screen, top: f32) -> Rect {
    let Screen { hud, view, .. } = screen;
    let rules = view.rules;
    let shared = view.game.rules;
    Panel::new("goals", Align2::RIGHT_TOP, pos2(hud.ctx.screen_rect().right() - GUTTER, top), hud::SIDE_WIDTH)
        .show_over_ground(hud, |ui| {
            widgets::heading(ui, "Next goal", |ui| screen.opener(ui, Button::new("Journal"), Page::Journal));
            widgets::parchment(ui, false, false, |ui| {
                let chapter = view.step().map_or("The story is told", |step| &rules[*rules[step].chapter].name);
                widgets::text(ui, chapter, theme::serif(17.0), theme::INK);
                widgets::text(ui, view.goal(), BODY, theme::INK);
            });
            for (_, bounty) in rules
                .story
                .bounties
                .iter()
                .filter(|(_, bounty)| matches!(view.game.quest(*bounty.quest), QuestState::Active { .. }))
            {
                let name = format!("{} {}\n", glyph::SCROLL, shared[*bounty.quest].name);
                let task = shared.task_of(*bounty.quest);
                ui.label(widgets::runs(&SMALL, &[(&name, theme::TEXT), (&task, theme::DIM)]));
            }
            for building in view.game.buildings().filter(|building| building.job.is_some()) {
                let status = hud.building_status(building.id);
                widgets::text(ui, status.text, SMALL, status.color);
            }
        })
}
