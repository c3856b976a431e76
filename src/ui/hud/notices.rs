//! Alerts about the designer's own work: edited files, warnings, a note being typed, a fight's report.

use bevy_egui::egui::{Frame, Key, Margin, TextEdit};
use egui_phosphor::fill as glyph;

use super::{
    alerts::Alerts,
    widgets,
    widgets::{Button, Look},
};
use crate::ui::{
    Edit, LoadRequest, Warning,
    controls::{Action, Command, Sheet},
    theme,
    theme::{BODY, SMALL},
};

/// Real seconds for which a fight's outcome is offered.
const REPORT_SECONDS: f32 = 15.0;
const OFFER_WIDTH: f32 = 150.0;
const MAX_NOTE_CHARS: usize = 300;
/// The most lines shown of a bad edit's errors. `testgame check` lists them all.
const MAX_FAULT_LINES: usize = 5;

impl Alerts<'_> {
    pub(super) fn note(&mut self, text: &str) {
        let hud = self.hud;
        let mut text = text.to_owned();
        let area = self.panel("note", 520.0, theme::FOCUS).show(hud, |ui| {
            let title =
                format!("{} A note at {}. The game waits; Enter saves it.", glyph::NOTE_PENCIL, hud.game.now().clock());
            widgets::text(ui, title, BODY, theme::FOCUS);
            let field = TextEdit::singleline(&mut text).font(BODY).text_color(theme::TEXT).char_limit(MAX_NOTE_CHARS);
            let field = ui.add(field.desired_width(f32::INFINITY));
            if field.changed() {
                hud.send(Command::WriteNote(text));
            }
            if ui.input(|input| input.key_pressed(Key::Enter)) {
                hud.send(Command::CloseNote);
            } else if !field.has_focus() {
                field.request_focus();
            }
        });
        self.take(area);
    }

    pub(super) fn warning(&mut self) {
        let hud = self.hud;
        let Some(Warning { text, offer }) = &hud.messages.warning else { return };
        let text = format!("{} {text}", glyph::WARNING);
        let buttons = if offer.is_some() { 31.0 + OFFER_WIDTH + 7.0 } else { 31.0 };
        let width = (self.width_of(&text) + buttons + 3.0).min(720.0);
        let area = self.panel("warning", width, theme::WARNING).show(hud, |ui| {
            widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
                widgets::cell(ui, ui.available_width() - buttons, text, BODY, theme::WARNING);
                if let Some(save) = offer {
                    let resume = Button::new("Resume that game").look(Look::Primary).wide(OFFER_WIDTH);
                    resume.sends(hud, ui, Command::Switch(LoadRequest::File(save.clone())));
                }
                widgets::close_button(hud, ui, "Close warning", Command::DismissWarning);
            });
        });
        self.take(area);
    }

    pub(super) fn edit(&mut self) {
        let hud = self.hud;
        let area = match hud.edits.latest().filter(|_| !hud.edits.is_dismissed) {
            None => return,
            Some(Edit::Valid(_)) => self.panel("edit", 560.0, theme::POSITIVE).show(hud, |ui| {
                widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
                    let text = format!("{} Your files have changed, and are valid.", glyph::CHECK_CIRCLE);
                    widgets::cell(ui, ui.available_width() - 245.0, text, BODY, theme::TEXT);
                    let restart =
                        Button::new("Restart with them").look(Look::Primary).key(hud.bindings.label(Action::Restart));
                    restart.sends(hud, ui, Command::Restart);
                    Button::new("Not now").sends(hud, ui, Command::DismissEdit);
                });
            }),
            Some(Edit::Invalid(faults)) => self.panel("bad edit", 720.0, theme::NEGATIVE).show(hud, |ui| {
                widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
                    let text = format!("{} Your edit has a mistake. Play goes on as before.", glyph::WARNING);
                    widgets::cell(ui, ui.available_width() - 31.0, text, BODY, theme::ALARM);
                    widgets::close_button(hud, ui, "Close mistake", Command::DismissEdit);
                });
                let more = (faults.lines().count() > MAX_FAULT_LINES).then_some("`testgame check` lists them all.");
                let lines: Vec<_> = faults.lines().take(MAX_FAULT_LINES).chain(more).collect();
                widgets::text(ui, lines.join("\n"), SMALL, theme::TEXT);
            }),
        };
        self.take(area);
    }

    pub(super) fn fight_report(&mut self) {
        let hud = self.hud;
        let fight_reports = self.hud.fight_reports;
        let is_fresh = fight_reports.fresh_since.is_some_and(|since| hud.moment.real - since < REPORT_SECONDS);
        let Some(report) = fight_reports.reports.get(fight_reports.shown).filter(|_| is_fresh) else { return };
        // The line waits for its verdict, so that its button does not move.
        let Some(what_if) = report.what_if.get() else { return };
        let text = format!("{} {}. {}", glyph::SWORD, report.summary.headline(), what_if.verdict);
        let slim = |frame: Frame| frame.inner_margin(Margin::symmetric(8, 3));
        let area =
            self.panel("fight report", self.width_of(&text) + 102.0, theme::BRASS).framed(slim).show(hud, |ui| {
                widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
                    widgets::cell(ui, ui.available_width() - 101.0, text, BODY, theme::TEXT);
                    let open =
                        Button::new("Report").look(Look::Primary).wide(94.0).key(hud.bindings.label(Action::Report));
                    open.sends(hud, ui, Command::Toggle(Sheet::Fight));
                });
            });
        self.take(area);
    }
}
