//! The scrolling log: when, what changed, and why (GFR-065).

use std::collections::VecDeque;

use bevy::prelude::{App, EventReader, IntoSystemConfigs, Res, ResMut, Resource, Update};
use bevy_egui::egui::{Align2, Color32, Id, ScrollArea, Ui, pos2};

use super::{
    Hud, quests,
    theme::{self, SMALL},
    widgets::{self, Button, GUTTER, Panel},
};
use crate::{
    narration::{Line, Topic, narrate},
    rules::{Rules, Ticks},
    sim::Entry,
    window::Frame,
};

const MAX_LINES: usize = 400;
/// All lines are laid out only while the player can scroll to them.
const LINES_AT_REST: usize = 30;
const HEIGHT: f32 = 150.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Log>().add_systems(Update, write_log.in_set(Frame::Remember));
}

#[derive(Resource, Default)]
pub(super) struct Log(VecDeque<(Ticks, Line)>);

fn write_log(rules: Res<Rules>, mut entries: EventReader<Entry>, mut log: ResMut<Log>) {
    log.0.extend(entries.read().filter_map(|entry| Some((entry.at, narrate(&rules, &entry.fact)?))));
    while log.0.len() > MAX_LINES {
        // Income goes first, or a long wait would push out everything that mattered.
        let oldest_routine = log.0.iter().take(MAX_LINES * 3 / 4).position(|(_, line)| line.topic == Topic::Routine);
        log.0.remove(oldest_routine.unwrap_or(0));
    }
}

pub(super) fn draw(hud: &Hud, log: &Log, top: f32, bottom: f32) {
    let (income_id, scrolled_id) = (Id::new("log shows income"), Id::new("log is scrolled"));
    let is_set = |id| hud.ctx.data(|data| data.get_temp(id)).unwrap_or(false);
    let shows_income = is_set(income_id);
    Panel::new("log", Align2::RIGHT_TOP, pos2(hud.ctx.screen_rect().right() - GUTTER, top), quests::WIDTH).show(
        hud,
        |ui| {
            widgets::heading(ui, "Log", |ui| {
                if Button::new(if shows_income { "Hide income" } else { "Show income" }).show(ui) {
                    ui.data_mut(|data| data.insert_temp(income_id, !shows_income));
                }
            });
            let lines: Vec<_> = log.0.iter().filter(|(_, line)| shows_income || line.topic != Topic::Routine).collect();
            if lines.is_empty() {
                return widgets::text(ui, "Every change is listed here, with its cause.", SMALL, theme::DIM);
            }
            let height = HEIGHT.min(bottom - top - 50.0).max(20.0);
            let is_read =
                is_set(scrolled_id) || ui.rect_contains_pointer(ui.max_rect().with_max_y(top + height + 50.0));
            let first = if is_read { 0 } else { lines.len().saturating_sub(LINES_AT_REST) };
            let area = ScrollArea::vertical()
                .drag_to_scroll(false)
                .stick_to_bottom(true)
                .auto_shrink([false, true])
                .max_height(height);
            let shown = area.show(ui, |ui| lines[first..].iter().for_each(|(at, line)| entry(ui, *at, line)));
            let is_scrolled = is_read && shown.state.offset.y + shown.inner_rect.height() < shown.content_size.y - 1.0;
            ui.data_mut(|data| data.insert_temp(scrolled_id, is_scrolled));
        },
    );
}

fn entry(ui: &mut Ui, at: Ticks, line: &Line) {
    ui.horizontal_top(|ui| {
        widgets::text(ui, at.clock(), SMALL, theme::BRASS);
        ui.vertical(|ui| {
            ui.label(widgets::runs(
                &SMALL,
                &[(&line.text, color_of(line.topic)), ("\n", theme::DIM), (&line.cause, theme::DIM)],
            ))
        });
    });
}

fn color_of(topic: Topic) -> Color32 {
    match topic {
        Topic::Routine | Topic::Work | Topic::Blow => theme::TEXT,
        Topic::Gain => theme::POSITIVE.lerp_to_gamma(theme::TEXT, 0.2),
        Topic::Loss | Topic::Refusal => theme::ALARM,
        Topic::Quest => theme::FOCUS,
    }
}
