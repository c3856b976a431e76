//! A replay's seek bar, marked with its fights, Quests and notes.

use bevy_egui::egui::{Align2, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};
use egui_phosphor::fill as glyph;

use super::{
    Hud, widgets,
    widgets::{Button, Panel},
};
use crate::{
    data::Ticks,
    playback::RecordedEvent,
    ui::{Replay, controls::Command, theme, theme::SMALL},
};

/// How long a note stays on screen after the tick at which it was made.
const NOTE_TICKS: Ticks = Ticks(240);

pub(super) fn draw(hud: &Hud, replay: &Replay, room: Rect) -> Rect {
    let now = replay.goal().unwrap_or(hud.game.now());
    let length = replay.recording.length;
    Panel::new("seek bar", Align2::LEFT_TOP, room.min, room.width()).show(hud, |ui| {
        widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
            widgets::text(ui, "Replay", theme::serif(19.0), theme::FOCUS);
            Button::new(glyph::SKIP_BACK).named("To the start").sends(hud, ui, Command::Seek(Ticks::ZERO));
            let (icon, name) =
                if hud.pace.paused { (glyph::PLAY, "Play replay") } else { (glyph::PAUSE, "Pause replay") };
            Button::new(icon).named(name).sends(hud, ui, Command::TogglePause);
            widgets::text(ui, format!("{} / {}", now.clock(), length.clock()), theme::monospace(13.0), theme::TEXT);
            track(hud, ui, replay, now);
        });
        let current =
            replay.recording.events.iter().rev().filter(|event| event.at <= now && now < event.at + NOTE_TICKS);
        if let Some(RecordedEvent::Note(text)) =
            current.map(|event| &event.event).find(|it| matches!(it, RecordedEvent::Note(_)))
        {
            widgets::text(ui, format!("{} {text}", glyph::NOTE_PENCIL), SMALL, theme::TEXT);
        }
    })
}

fn track(hud: &Hud, ui: &mut Ui, replay: &Replay, now: Ticks) {
    let start = replay.recording.start;
    let length = replay.recording.length;
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), widgets::BUTTON_HEIGHT), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Seek bar"));
    let rail = area.shrink2(vec2(7.0, 8.0));
    let painter = ui.painter();
    let x = |at: Ticks| rail.left() + rail.width() * (at - start).share_of(length - start).min(1.0);

    painter.rect_filled(rail, 2.0, theme::SEAM);
    painter.rect_filled(rail.with_max_x(x(now)), 2.0, theme::BRASS);
    for event in &replay.recording.events {
        let (from, to, color) = match &event.event {
            RecordedEvent::Fight(summary) => (
                summary.start.min(length),
                event.at.min(summary.start.min(length) + summary.length.min(length)),
                theme::ALARM,
            ),
            RecordedEvent::Completed(_) => (event.at, event.at, theme::FOCUS),
            RecordedEvent::Note(_) => (event.at, event.at, theme::TEXT),
            _ => continue,
        };
        let rows =
            if from == to { area.top() + 1.0..=rail.top() - 1.0 } else { rail.bottom() + 2.0..=area.bottom() - 2.0 };
        painter.rect_filled(Rect::from_x_y_ranges(x(from) - 1.5..=x(to) + 1.5, rows), 1.0, color);
    }
    painter.circle(pos2(x(now), rail.center().y), 7.0, theme::FOCUS, (1.5, theme::WELL));

    if let Some(pointer) = response.interact_pointer_pos() {
        let to = start
            + Ticks::from_seconds(
                (length - start).seconds() * f64::from(((pointer.x - rail.left()) / rail.width()).clamp(0.0, 1.0)),
            );
        if to != now {
            hud.send(Command::Seek(to));
        }
    }
}
