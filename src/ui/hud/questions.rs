//! The sheet on which the designer answers the scenario's questions, and decides whether to go on.

use bevy_egui::egui::{Align2, Rect, ScrollArea, TextEdit, Ui};

use super::{
    Hud, widgets,
    widgets::{Button, Look, Panel},
};
use crate::{
    playback::{Answers, Decision, Recorder},
    ui::{
        Questionnaire,
        controls::{Command, PlayerRole, Sheet},
        theme,
        theme::{BODY, SMALL},
    },
};

const MAX_ANSWER_CHARS: usize = 1000;

pub(super) fn draw(hud: &Hud, room: Rect) -> Rect {
    Panel::new("questions", Align2::CENTER_TOP, room.center_top(), room.width().min(760.0)).on_top().show(hud, |ui| {
        widgets::heading(ui, "Your verdict", |ui| {
            widgets::close_button(hud, ui, "Close sheet", Command::Toggle(Sheet::Questions));
        });
        if !hud.world.contains_resource::<Recorder>() || *hud.world.resource::<PlayerRole>() != PlayerRole::Player {
            let text = "Answers go into the recording of a game that you play, and this is not one.";
            return widgets::text(ui, text, BODY, theme::DIM);
        }
        widgets::text(
            ui,
            "The game waits. Your answers stay with its recording, and its report shows them.",
            SMALL,
            theme::DIM,
        );
        ui.separator();
        let answers = &hud.world.resource::<Questionnaire>().typed;
        let height = (room.height() - 125.0).max(60.0);
        ScrollArea::vertical().drag_to_scroll(false).max_height(height).show(ui, |ui| questions(hud, ui, answers));
        ui.separator();
        widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
            let decided = answers.decision.map_or("Undecided", Decision::word);
            widgets::cell(
                ui,
                ui.available_width() - 215.0,
                format!("Is it worth going on? {decided}."),
                BODY,
                theme::FOCUS,
            );
            for decision in [Decision::Continue, Decision::Stop] {
                let button = Button::new(decision.word()).wide(100.0);
                let button = if answers.decision == Some(decision) { button.look(Look::Primary) } else { button };
                button.sends(hud, ui, Command::Answer(Answers { decision: Some(decision), ..answers.clone() }));
            }
        });
    })
}

fn questions(hud: &Hud, ui: &mut Ui, answers: &Answers) {
    for (number, question) in (1..).zip(&hud.game.rules.goals.questions) {
        widgets::text(ui, format!("{number}. {question}"), BODY, theme::TEXT);
        let mut text = answers.texts.get(&number).cloned().unwrap_or_default();
        let field = TextEdit::singleline(&mut text).font(BODY).text_color(theme::FOCUS).char_limit(MAX_ANSWER_CHARS);
        if ui.add(field.desired_width(f32::INFINITY)).changed() {
            let mut answers = answers.clone();
            answers.texts.insert(number, text);
            hud.send(Command::Answer(answers));
        }
    }
}
