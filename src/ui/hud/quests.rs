//! The Quest tracker.

use bevy_egui::egui::{Align, Align2, Layout, Rect, ScrollArea, Ui, pos2, vec2};
use egui_phosphor::fill as glyph;

use super::{
    Hud, widgets,
    widgets::{Button, GUTTER, Panel},
};
use crate::{
    data::capitalised,
    sim::{Game, Order, QuestId, QuestState},
    ui::{controls::Command, selection::Focus, theme, theme::SMALL},
};

pub const WIDTH: f32 = 264.0;

/// The height that the tracker leaves for the log below it.
const LOG_ROOM: f32 = 130.0;

pub fn draw(hud: &Hud, top: f32, bottom: f32) -> Rect {
    let screen = hud.ctx.screen_rect();
    Panel::new("quests", Align2::RIGHT_TOP, pos2(screen.right() - GUTTER, top), WIDTH).show(hud, |ui| {
        widgets::heading(ui, "Quests", |_| {});
        ScrollArea::vertical()
            .drag_to_scroll(false)
            .max_height((screen.height() * 0.45).min(bottom - top - LOG_ROOM - 50.0).max(60.0))
            .show(ui, |ui| {
                for quest in tracked(hud.game) {
                    quest_card(hud, ui, quest);
                }
            });
    })
}

/// A game that can be won has a goal beyond its Quests, so those that are done make room for the rest.
fn tracked(game: Game) -> impl Iterator<Item = QuestId> {
    game.rules.quests.ids().filter(move |&quest| match game.quest(quest) {
        QuestState::Hidden => false,
        QuestState::Complete => game.awaits_choice(quest) || !game.rules.can_be_won(),
        _ => true,
    })
}

fn quest_card(hud: &Hud, ui: &mut Ui, id: QuestId) {
    let game = hud.game;
    let quest = &hud.game.rules[id];
    let card = widgets::card(ui, &quest.name, hud.selection.focus() == Some(Focus::Quest(id)), |ui| {
        widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
            widgets::cell(ui, ui.available_width() - 84.0, &quest.name, theme::serif(17.0), theme::INK);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| match game.quest(id) {
                QuestState::Available => Button::verb("Accept", &quest.name).gives(hud, ui, Order::Accept(id)),
                QuestState::Active { .. } => {
                    widgets::text(ui, format!("{} Active", glyph::FLAG), theme::bold(12.5), theme::INK_DIM)
                }
                QuestState::Hidden => {}
                QuestState::Failed => {
                    widgets::text(ui, format!("{} Failed", glyph::X_CIRCLE), theme::bold(12.5), theme::INK_NEGATIVE)
                }
                QuestState::Complete if game.awaits_choice(id) => Button::verb(
                    "Choose",
                    &format!("a reward for {}", quest.name),
                )
                .sends(hud, ui, Command::Inspect(Focus::Quest(id))),
                QuestState::Complete => {
                    widgets::text(ui, format!("{} Complete", glyph::SEAL_CHECK), theme::bold(12.5), theme::INK_POSITIVE)
                }
            });
        });
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            if !matches!(game.quest(id), QuestState::Available | QuestState::Failed) {
                widgets::text(ui, format!("{}/{}", game.progress(id), quest.count), theme::monospace(13.0), theme::INK);
            }
            ui.vertical(|ui| widgets::text(ui, game.rules.task_of(id), SMALL, theme::INK));
        });
        if let QuestState::Active { progress } = game.quest(id) {
            let track = ui.allocate_space(vec2(ui.available_width(), 7.0)).1;
            widgets::bar(ui.painter(), track, progress as f32 / quest.count as f32, theme::INK_POSITIVE);
        }
        if let Some(left) = game.time_left(id) {
            widgets::text(
                ui,
                format!("{} {} left", glyph::TIMER, left.countdown_clock()),
                theme::bold(12.5),
                theme::INK_NEGATIVE,
            );
        }
        let choices: Vec<_> = quest.choices().map(|(_, choice)| &*choice.name).collect();
        let rewards = [game.rules.gifts_in_words(id), choices.join(" or ")];
        for reward in rewards.iter().filter(|reward| !reward.is_empty() && game.quest(id).is_open()) {
            widgets::text(ui, format!("{} {}", glyph::GIFT, capitalised(reward)), SMALL, theme::INK_DIM);
        }
        widgets::blockers(ui, game.why_stuck(id).as_slice(), true);
    });
    if card.clicked() {
        hud.send(Command::Inspect(Focus::Quest(id)));
    }
}
