//! The scrolling log: when, what changed, and why (GFR-065).

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::{App, EventReader, IntoSystemConfigs, Res, ResMut, Resource, Update};
use bevy_egui::egui::{Align2, Color32, Galley, Id, LayerId, Order, Pos2, Rect, ScrollArea, Ui, pos2, vec2};
use egui_phosphor::fill as glyph;

use super::{
    Hud, quests, widgets,
    widgets::{Button, GUTTER, Panel},
};
use crate::{
    data::Ticks,
    playback::{
        Scenario,
        narration::{Line, Topic, narrate},
    },
    sim::Entry,
    ui::{
        Frame, Jumped, ResetOnRestart,
        controls::{Command, Sheet},
        theme,
        theme::{BODY, SMALL},
    },
};

const MAX_LINES: usize = 400;
/// The key of the switch for routine lines in egui's memory.
const SHOWS_ROUTINE: &str = "log shows routine";
const HEIGHT: f32 = 134.0;
const CLOCK_WIDTH: f32 = 34.0;
/// The width left for an entry's text, beside its time and the scroll bar.
const TEXT_WIDTH: f32 = quests::WIDTH - CLOCK_WIDTH - 33.0;

pub(super) fn plugin(app: &mut App) {
    app.reset_on_restart::<Log>().add_systems(Update, write_log.in_set(Frame::ReadJournal));
}

#[derive(Resource, Default)]
struct Log(VecDeque<(Ticks, Line)>);

fn write_log(
    scenario: Res<Scenario>,
    mut entries: EventReader<Entry>,
    mut jumps: EventReader<Jumped>,
    mut log: ResMut<Log>,
) {
    if jumps.read().filter(|jump| jump.is_restored).count() > 0 {
        log.0.clear();
    }
    for (at, line) in entries.read().filter_map(|entry| Some((entry.at, narrate(&scenario, &entry.fact)?))) {
        // Repeats of a refusal collapse into one line, so that mashing a key cannot flush the log.
        log.0.pop_back_if(|(_, last)| line.topic == Topic::Refusal && last.text == line.text);
        log.0.push_back((at, line));
    }
    // A battle can write hundreds of lines in one frame.
    let flood = log.0.len().saturating_sub(2 * MAX_LINES);
    log.0.drain(..flood);
    while log.0.len() > MAX_LINES {
        // Routine lines such as income are dropped first, or a long wait would push out everything that mattered.
        let oldest_routine = log.0.iter().take(MAX_LINES * 3 / 4).position(|(_, line)| line.topic == Topic::Routine);
        log.0.remove(oldest_routine.unwrap_or(0));
    }
}

/// `routine` is the Show/Hide button's name for the routine lines, which are hidden by default.
pub fn draw(hud: &Hud, routine: &str, top: f32, bottom: f32) {
    let log = hud.world.resource::<Log>();
    let scrolled_id = Id::new("log is scrolled");
    let is_set = |id| hud.ctx.data(|data| data.get_temp(id)).unwrap_or(false);
    let shows_income = is_set(Id::new(SHOWS_ROUTINE));
    Panel::new("log", Align2::RIGHT_TOP, pos2(hud.ctx.screen_rect().right() - GUTTER, top), quests::WIDTH).show(
        hud,
        |ui| {
            widgets::heading(ui, "Log", |ui| {
                Button::new(glyph::ARROWS_OUT).named("Open the log").wide(widgets::BUTTON_HEIGHT).sends(
                    hud,
                    ui,
                    Command::Toggle(Sheet::Log),
                );
                if Button::new(format!("{} {routine}", if shows_income { "Hide" } else { "Show" })).show(ui) {
                    ui.data_mut(|data| data.insert_temp(Id::new(SHOWS_ROUTINE), !shows_income));
                }
                if !hud.fight_reports.reports.is_empty() {
                    Button::new("Fights").sends(hud, ui, Command::Toggle(Sheet::Fight));
                }
            });
            let lines: Vec<_> = log.0.iter().filter(|(_, line)| shows_income || line.topic != Topic::Routine).collect();
            if lines.is_empty() {
                return widgets::text(ui, "Each change appears here, with its cause.", SMALL, theme::DIM);
            }
            let height = HEIGHT.min(bottom - top - 50.0).max(20.0);
            let is_read =
                is_set(scrolled_id) || ui.rect_contains_pointer(ui.max_rect().with_max_y(top + height + 50.0));
            let fitting = lines.iter().rev().scan(-ui.spacing().item_spacing.y, |used, (_, line)| {
                *used += words(ui, line).size().y + ui.spacing().item_spacing.y;
                (*used <= height).then_some(())
            });
            // Unless hovered or scrolled, the log lays out only the entries that fit whole.
            let first = if is_read { 0 } else { lines.len() - fitting.count().max(1) };
            let area = ScrollArea::vertical()
                .drag_to_scroll(false)
                .stick_to_bottom(true)
                .auto_shrink(false)
                .max_height(height);
            let shown = area.show(ui, |ui| lines[first..].iter().for_each(|(at, line)| entry(ui, *at, line)));
            let is_scrolled = is_read && shown.state.offset.y + shown.inner_rect.height() < shown.content_size.y - 1.0;
            ui.data_mut(|data| data.insert_temp(scrolled_id, is_scrolled));
        },
    );
}

/// The last few lines of the log, which fade. They take no clicks, and lie on no panel. `at` is their lower right corner.
pub fn draw_feed(hud: &Hud, at: Pos2) {
    const MOST: usize = 4;
    const SECONDS: f32 = 7.0;

    let painter = hud.ctx.layer_painter(LayerId::new(Order::Middle, Id::new("feed")));
    let lines = hud.world.resource::<Log>().0.iter().rev().filter(|(_, line)| line.topic != Topic::Routine).take(MOST);
    let mut bottom = at.y;
    for (when, line) in lines {
        let strength = (SECONDS - hud.moment.since(*when)).min(1.0);
        if strength <= 0.0 {
            return;
        }
        let [color, dim] = [color_of(line.topic), theme::DIM].map(|color| color.gamma_multiply(strength));
        let mut job = widgets::runs(&SMALL, &[(&line.text, color), (" · ", dim), (&line.cause, dim)]);
        job.wrap.max_width = quests::WIDTH - 12.0;
        let words = painter.layout_job(job);
        let area = Align2::RIGHT_BOTTOM.anchor_size(pos2(at.x, bottom), words.size() + vec2(12.0, 4.0));
        if hud.notices.borrow().iter().any(|other| other.intersects(area)) {
            return;
        }
        painter.rect_filled(area, widgets::CORNER, theme::PANEL.gamma_multiply(0.96 * strength));
        painter.galley(area.min + vec2(6.0, 2.0), words, color);
        hud.keep_clear(area);
        bottom = area.top() - 2.0;
    }
}

/// The log as a sheet, with one line for each entry.
pub(super) fn draw_sheet(hud: &Hud, room: Rect) -> Rect {
    const ROW: f32 = 18.0;

    let shows_routine = hud.ctx.data(|data| data.get_temp(Id::new(SHOWS_ROUTINE))).unwrap_or(false);
    let lines: Vec<_> = hud
        .world
        .resource::<Log>()
        .0
        .iter()
        .filter(|(_, line)| shows_routine || line.topic != Topic::Routine)
        .collect();
    Panel::new("log sheet", Align2::CENTER_TOP, room.center_top(), room.width().min(760.0)).on_top().show(hud, |ui| {
        widgets::heading(ui, "Log", |ui| widgets::close_button(hud, ui, "Close sheet", Command::Toggle(Sheet::Log)));
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().drag_to_scroll(false).stick_to_bottom(true).auto_shrink([false, true]);
        area.max_height((room.height() - 90.0).max(100.0)).show_rows(ui, ROW, lines.len(), |ui, shown| {
            for (at, line) in &lines[shown] {
                let row = ui.allocate_space(vec2(ui.available_width(), ROW)).1;
                let mut left = row.left_center();
                let clock = at.clock();
                for (text, color) in
                    [(&clock, theme::BRASS), (&line.text, color_of(line.topic)), (&line.cause, theme::DIM)]
                {
                    left.x = widgets::fitted(
                        ui.painter(),
                        left,
                        Align2::LEFT_CENTER,
                        text,
                        BODY,
                        color,
                        row.right() - left.x,
                    )
                    .right()
                        + 10.0;
                }
            }
        });
    })
}

fn words(ui: &Ui, line: &Line) -> Arc<Galley> {
    let mut job =
        widgets::runs(&SMALL, &[(&line.text, color_of(line.topic)), ("\n", theme::DIM), (&line.cause, theme::DIM)]);
    job.wrap.max_width = TEXT_WIDTH;
    ui.painter().layout_job(job)
}

fn entry(ui: &mut Ui, at: Ticks, line: &Line) {
    ui.horizontal_top(|ui| {
        let clock = ui.allocate_space(vec2(CLOCK_WIDTH, 1.0)).1;
        widgets::fitted(ui.painter(), clock.min, Align2::LEFT_TOP, &at.clock(), SMALL, theme::BRASS, CLOCK_WIDTH + 3.0);
        ui.label(words(ui, line));
    });
}

fn color_of(topic: Topic) -> Color32 {
    match topic {
        Topic::Routine | Topic::Work | Topic::Combat => theme::TEXT,
        Topic::Gain => theme::POSITIVE.lerp_to_gamma(theme::TEXT, 0.2),
        Topic::Loss | Topic::Refusal => theme::ALARM,
        Topic::Quest => theme::FOCUS,
    }
}
