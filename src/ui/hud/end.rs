//! The end screen: the result, how the game went, and what to do next.

use bevy_egui::egui::{Align2, Rect, ScrollArea, Stroke, Ui};

use super::{
    Hud, widgets,
    widgets::{Button, Look, Panel},
};
use crate::{
    playback::Ending,
    sim::{QuestEvent, QuestState},
    ui::{
        Archive,
        controls::{Command, Sheet},
        theme,
        theme::BODY,
    },
};

pub(super) fn draw(hud: &Hud, room: Rect) -> Rect {
    let Some(over) = hud.game.over() else { return room.with_max_y(room.top()) };
    let (title, color) = if over.is_won { ("Victory", theme::FOCUS) } else { ("Defeat", theme::ALARM) };
    let panel = Panel::new("end", Align2::CENTER_TOP, room.center_top(), room.width().min(680.0)).on_top();
    panel.framed(|frame| frame.stroke(Stroke::new(2.0, color)).inner_margin(16)).show(hud, |ui| {
        ui.vertical_centered(|ui| {
            widgets::text(ui, title, theme::serif(44.0), color);
            widgets::text(ui, &over.reason, theme::serif(20.0), theme::TEXT);
        });
        ui.separator();
        ScrollArea::vertical()
            .drag_to_scroll(false)
            .max_height((room.height() - 210.0).max(60.0))
            .show(ui, |ui| figures(hud, ui));
        ui.separator();
        buttons(hud, ui);
    })
}

fn figures(hud: &Hud, ui: &mut Ui) {
    let game = hud.game;
    let rules = game.rules;
    let done = |event| u64::from(game.times_done(event));
    let defeats = |is_own: bool| -> u64 {
        let kinds =
            rules.kinds.ids_where(|kind| rules[kind.side].player == is_own && !(is_own && kind.structure.is_some()));
        kinds.map(|kind| done(QuestEvent::Defeat(kind))).sum()
    };
    let buildings_lost: u64 =
        rules.kinds.ids_where(|kind| kind.building().is_some()).map(|kind| done(QuestEvent::Defeat(kind))).sum();
    let fights = &hud.fight_reports.reports;
    let won = fights.iter().filter(|fight| fight.summary.ending == Ending::Won).count();
    let complete = rules.quests.ids().filter(|&quest| game.quest(quest) == QuestState::Complete).count();
    let lines = [
        ("Time", game.now().clock()),
        ("Quests complete", format!("{complete} of {}", rules.quests.len())),
        ("Fights won", format!("{won} of {}", fights.len())),
        ("Enemies defeated", defeats(false).to_string()),
        ("Your units fallen", defeats(true).to_string()),
        ("Buildings lost", buildings_lost.to_string()),
        ("Items crafted", rules.items.ids().map(|item| done(QuestEvent::Craft(item))).sum::<u64>().to_string()),
    ];
    for (name, value) in lines {
        widgets::row(ui, 19.0, |ui| {
            ui.add_space(ui.available_width() * 0.25);
            widgets::cell(ui, 170.0, name, BODY, theme::DIM);
            widgets::text(ui, value, theme::bold(14.0), theme::TEXT);
        });
    }
}

fn buttons(hud: &Hud, ui: &mut Ui) {
    let buttons = [
        (hud.edits.can_play_again(), Button::new("Play again").look(Look::Primary), Command::PlayAgain),
        (Archive::can_report(hud.world), Button::new("Full report"), Command::OpenReport),
        (
            !hud.fight_reports.reports.is_empty(),
            Button::new("Fights").named("See the fights"),
            Command::Toggle(Sheet::Fight),
        ),
        (hud.edits.can_play_again(), Button::new("Your verdict"), Command::Toggle(Sheet::Questions)),
        (true, Button::new("See the map"), Command::Toggle(Sheet::End)),
    ];
    let buttons: Vec<_> = buttons.into_iter().filter(|&(is_offered, ..)| is_offered).collect();
    let width =
        (ui.available_width() + ui.spacing().item_spacing.x) / buttons.len() as f32 - ui.spacing().item_spacing.x;
    ui.horizontal(|ui| {
        for (_, button, command) in buttons {
            button.large().wide(width).sends(hud, ui, command);
        }
    });
}
