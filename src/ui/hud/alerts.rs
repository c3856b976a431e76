//! What calls for attention at the top of the view: refusals, reminders, the Quest popup, and the
//! question before a loss.

use bevy_egui::egui::{Align2, Color32, Rect, Stroke, Ui, pos2};
use egui_phosphor::fill as glyph;

use super::{
    Hud, widgets,
    widgets::{Button, GUTTER, Look, Panel},
};
use crate::{
    sim::{Fact, QuestId, SkillState},
    ui::{
        controls::{Action, Command, Confirmation, Sheets},
        game_ui_of,
        selection::{Aim, Focus},
        theme,
        theme::BODY,
    },
};

/// How long a refusal is shown, in real seconds at any game speed. Each blocker adds `SECONDS_PER_BLOCKER`.
const REFUSAL_SECONDS: f32 = 5.0;
const SECONDS_PER_BLOCKER: f32 = 2.0;
const POPUP_SECONDS: f32 = 6.0;
/// With less height than this, in points, the less urgent alerts are hidden.
const ROOM_FOR_ALL: f32 = 150.0;

/// Draws the quit or restart confirmation, which no page may crowd out. Returns the top of the room below it.
pub(super) fn draw_exit_confirmation(hud: &Hud, room: Rect, sheets: &Sheets) -> f32 {
    let mut stack = Alerts { hud, room };
    if let Some(question) = sheets.question.as_ref().filter(|question| question.ends_game()) {
        stack.ask(question);
    }
    stack.room.top()
}

/// Draws the alerts, stacked downwards from the top of `room`.
pub(super) fn draw(hud: &Hud, room: Rect, sheets: &Sheets) {
    let mut stack = Alerts { hud, room };
    if let Some(text) = &sheets.note {
        stack.note(text);
    }
    if let Some(question) = sheets.question.as_ref().filter(|question| !question.ends_game()) {
        stack.ask(question);
    }
    stack.edit();
    stack.warning();
    // Under a sheet in a small window there is room for little, and a refusal matters most.
    let is_cramped = stack.room.height() < ROOM_FOR_ALL;
    if !is_cramped {
        stack.mode();
        game_ui_of(hud.world).alerts(&mut stack);
        stack.fight_report();
    }
    stack.refusal();
    for aged in hud.recent.facts(hud.moment).filter(|aged| aged.real_age < POPUP_SECONDS && hud.game.over().is_none()) {
        if let Fact::Completed(quest) = *aged.fact {
            stack.quest_popup(quest);
        }
    }
}

pub struct Alerts<'a> {
    pub(super) hud: &'a Hud<'a>,
    room: Rect,
}

impl Alerts<'_> {
    pub(super) fn panel(&self, name: impl std::hash::Hash, width: f32, edge: Color32) -> Panel {
        // Anchored by its left edge, as a centred panel would lag a frame behind each change of width.
        let width = width.min(self.room.width());
        Panel::new(name, Align2::LEFT_TOP, pos2(self.room.center().x - width / 2.0, self.room.top()), width)
            .framed(|frame| frame.stroke(Stroke::new(1.5, edge)))
            .on_top()
    }

    pub(super) fn take(&mut self, area: Rect) {
        self.room.min.y = area.bottom() + GUTTER / 2.0;
        self.hud.notices.borrow_mut().push(area);
    }

    pub(super) fn width_of(&self, text: &str) -> f32 {
        self.hud.ctx.fonts(|fonts| fonts.layout_no_wrap(text.into(), BODY, theme::TEXT).size().x)
            + 2.0 * widgets::PADDING
            + 4.0
    }

    fn ask(&mut self, question: &Confirmation) {
        let hud = self.hud;
        let area = self.panel("question", 440.0, theme::WARNING).show(hud, |ui| {
            widgets::text(ui, format!("{} {}", glyph::WARNING, question.question), theme::serif(20.0), theme::WARNING);
            widgets::text(ui, question.loss.trim(), BODY, theme::TEXT);
            widgets::row(ui, 30.0, |ui| {
                Button::new(question.yes).look(Look::Danger).sends(hud, ui, Command::Confirm);
                Button::new("Keep things as they are").sends(hud, ui, Command::Dismiss);
            });
        });
        self.take(area);
    }

    /// Says that the game is paused, or what the next click will do.
    fn mode(&mut self) {
        let hud = self.hud;
        let rules = self.hud.game.rules;
        let paused = (hud.pace.paused
            && hud.game.over().is_none()
            && hud.aim.is_none()
            && hud.replay.is_none()
            && hud.messages.banner.is_none())
        .then(|| format!("{} Paused. Orders still work; {} resumes.", glyph::PAUSE, hud.bindings.label(Action::Pause)));
        let aiming = hud.aim.map(|aim| {
            let what = match aim {
                Aim::Place(building) => match &rules[building].cost[..] {
                    [] => format!("Click a free pad to place the {}, for good.", rules[building].name),
                    cost => format!(
                        "Click a free pad to place the {} for {}.",
                        rules[building].name,
                        rules.goods_in_words(cost)
                    ),
                },
                Aim::Deploy { by, .. } => {
                    format!("Click inside the dashed ring around {} to deploy.", rules.unit_name(by))
                }
                Aim::Cast(skill) => format!("Left-click to cast {}.", rules[skill].name),
            };
            format!("{} {what} Esc or right-click cancels.", glyph::CROSSHAIR)
        });
        let lines = [("banner", hud.messages.banner.clone()), ("paused", paused), ("aiming", aiming)];
        for (name, line) in lines.into_iter().filter_map(|(name, line)| Some((name, line?))) {
            let area = self
                .panel(name, self.width_of(&line), theme::BRASS)
                .show_passive(hud, |ui| widgets::text(ui, line, BODY, theme::TEXT));
            self.take(area);
        }
    }

    /// Draws reminders of idle units under attack and of Skills to learn or equip. Each is a button that leads there.
    pub fn reminders(&mut self) {
        if self.hud.game.over().is_some() {
            return;
        }
        let hud = self.hud;
        let game = self.hud.game;
        let rules = self.hud.game.rules;
        let defenceless: Vec<_> = game.party().filter(|&unit| hud.is_defenceless(unit)).collect();
        let who = match defenceless[..] {
            [] => None,
            [unit] => Some(rules.unit_name(unit).into_owned()),
            _ => Some(format!("{} units", defenceless.len())),
        };
        let help = vec![Command::Select(defenceless.clone()), Command::LookAtUnits(defenceless)];
        let attacked = who.map(|who| (glyph::WARNING, format!("{who} under attack, no orders"), Look::Danger, help));
        let unfinished =
            rules.skills.iter().filter(|&(id, _)| hud.selection.focus() != Some(Focus::Skill(id))).filter_map(
                |(id, skill)| {
                    let text = match game.skill(id) {
                        SkillState::Dropped { .. } => format!("{} Scroll to learn", skill.name),
                        SkillState::Learned => format!("{} to equip", skill.name),
                        SkillState::Unknown | SkillState::Equipped => return None,
                    };
                    Some((glyph::SCROLL, text, Look::Primary, vec![Command::Inspect(Focus::Skill(id))]))
                },
            );
        for (index, (icon, text, look, commands)) in attacked.into_iter().chain(unfinished).enumerate() {
            let label = if look == Look::Danger {
                format!("{icon} {text}. Right-click an enemy, or turn on auto-engage.")
            } else {
                format!("{icon} {text}")
            };
            self.button(("reminder", index), label, text, look, commands);
        }
    }

    /// An alert that is one button, which tests and screen readers know by `name`.
    pub(super) fn button(
        &mut self,
        id: impl std::hash::Hash,
        label: String,
        name: String,
        look: Look,
        commands: Vec<Command>,
    ) {
        let hud = self.hud;
        let width = self.width_of(&label) * 1.08;
        let panel = self.panel(id, width, theme::BRASS).framed(|frame| frame.inner_margin(0).stroke(Stroke::NONE));
        let area = panel.show(hud, |ui| {
            if Button::new(label).named(name).look(look).wide(width).show(ui) {
                for command in commands {
                    hud.send(command);
                }
            }
        });
        self.take(area);
    }

    fn refusal(&mut self) {
        let hud = self.hud;
        // A later order that succeeded makes a refusal stale.
        let is_answer = |fact: &Fact| {
            matches!(
                fact,
                Fact::Refused(_)
                    | Fact::Placed { .. }
                    | Fact::Deployed { .. }
                    | Fact::Cast { .. }
                    | Fact::JobStarted { .. }
            )
        };
        let Some(latest) = hud.recent.facts(hud.moment).rfind(|aged| is_answer(aged.fact)) else { return };
        let Fact::Refused(blockers) = latest.fact else { return };
        if latest.real_age > REFUSAL_SECONDS + SECONDS_PER_BLOCKER * blockers.len() as f32 {
            return;
        }
        let widest = blockers
            .iter()
            .map(|blocker| self.width_of(&format!("{} {} {}", glyph::WARNING, blocker.cause, blocker.remedy)));
        let panel = self.panel("refusal", widest.fold(0.0, f32::max), theme::NEGATIVE);
        let area = panel.show_passive(hud, |ui| widgets::blockers(ui, blockers, false));
        self.take(area);
    }

    /// Clicks pass through the popup, so it never interrupts play (GFR-057).
    fn quest_popup(&mut self, quest: QuestId) {
        let rules = self.hud.game.rules;
        let more = game_ui_of(self.hud.world).after_quest(self.hud.game, quest);
        let panel = self
            .panel(("popup", quest), 420.0, theme::FOCUS)
            .framed(|frame| frame.fill(theme::PARCHMENT).inner_margin(8));
        let area = panel.show_passive(self.hud, |ui| {
            ui.vertical_centered(|ui: &mut Ui| {
                widgets::text(ui, format!("{} complete", rules[quest].name), theme::serif(26.0), theme::INK);
                widgets::text(
                    ui,
                    format!("{} {}.{more}", glyph::SEAL_CHECK, rules.task_of(quest)),
                    BODY,
                    theme::INK_POSITIVE,
                );
            });
        });
        self.take(area);
    }
}
