//! A Quest: what it asks, how far it has come, and what to do next.

use bevy_egui::egui::Ui;
use egui_phosphor::fill as glyph;

use super::{header, prose};
use crate::{
    sim::{Forecast, Order, QuestEvent, QuestId, QuestState},
    ui::{
        controls::{Command, Sheet},
        hud::{
            Hud,
            status::Status,
            widgets,
            widgets::{Button, Look},
        },
        theme,
    },
};

pub(super) fn draw(hud: &Hud, ui: &mut Ui, id: QuestId) {
    let game = hud.game;
    let rules = hud.game.rules;
    let quest = &hud.game.rules[id];
    let status = match game.quest(id) {
        QuestState::Available => Status::new(glyph::SCROLL, "Available", theme::DIM),
        QuestState::Active { progress } => {
            Status::new(glyph::FLAG, format!("Active, {progress}/{}", quest.count), theme::PROGRESS)
        }
        QuestState::Complete => Status::new(glyph::SEAL_CHECK, "Complete", theme::POSITIVE),
    };
    let model = match quest.goal {
        QuestEvent::Defeat(kind) => Some(hud.icon_of(&rules.kinds, kind)),
        QuestEvent::Craft(item) => Some(hud.icon_of(&rules.items, item)),
        QuestEvent::Feat(_) => None,
    };
    header(hud, ui, model, &quest.name, &status, |ui| {
        if game.quest(id) == QuestState::Available {
            Button::new("Accept").look(Look::Primary).gives(hud, ui, Order::Accept(id));
        }
    });
    let done = game.times_done(quest.goal);
    prose(
        ui,
        format!(
            "{}. Done since launch: {done}, which counts whenever it is accepted. It gives no reward.",
            rules.task_of(id)
        ),
    );
    widgets::blockers(ui, game.why_stuck(id).as_slice(), false);
    if done >= quest.count {
        return;
    }

    widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| match quest.goal {
        QuestEvent::Defeat(kind) => {
            for (zone, place) in rules.zones.iter() {
                let left = game
                    .units()
                    .filter(|unit| unit.is_alive() && rules.kind_id(unit.id) == kind && game.home(unit.id).zone == zone)
                    .count();
                if left > 0 {
                    Button::new(format!("{}: {left} left", place.name)).sends(hud, ui, Command::LookAt(place.at));
                }
            }
        }
        QuestEvent::Feat(_) => {}
        QuestEvent::Craft(_) => {
            Button::new("Show the chains").sends(hud, ui, Command::Toggle(Sheet::Chain));
            let mut plan = Forecast::new(game);
            if let Some(task) = plan.plan_quest(id).then(|| plan.next_task()).flatten() {
                widgets::cell(
                    ui,
                    ui.available_width(),
                    format!("Next: {}", game.describe(task)),
                    theme::BODY,
                    theme::TEXT,
                );
            }
        }
    });
}
