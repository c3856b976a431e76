//! What calls for attention at the top of the view: refusals, reminders, the Quest popup, and the
//! question before a loss.

use std::cell::Cell;

use bevy_egui::egui::{Align2, Color32, Id, Rect, Stroke, Ui, pos2};
use egui_phosphor::fill as glyph;

use super::{
    Hud, widgets,
    widgets::{Button, GUTTER, Look, Panel},
};
use crate::{
    sim::{Fact, QuestId, SkillState},
    ui::{
        controls::{Action, Command, Confirmation, LastRefusal, Sheets},
        game_ui_of,
        selection::{Aim, Focus},
        theme,
        theme::BODY,
    },
};

/// How long a refusal is shown, in real seconds at any game speed. Each blocker adds `SECONDS_PER_BLOCKER`.
const REFUSAL_SECONDS: f32 = 5.0;
const SECONDS_PER_BLOCKER: f32 = 2.0;
/// The key of the last frame's alerts in egui's memory.
const ROWS: &str = "alert rows";
const POPUP_SECONDS: f32 = 6.0;
/// With less height than this, in points, the less urgent alerts are hidden.
const ROOM_FOR_ALL: f32 = 150.0;

/// Draws the quit or restart confirmation, which no page may crowd out. Returns the top of the room below it.
pub(super) fn draw_exit_confirmation(hud: &Hud, room: Rect, sheets: &Sheets) -> f32 {
    let mut stack = Alerts::new(hud, room);
    if let Some(question) = sheets.question.as_ref().filter(|question| question.ends_game()) {
        stack.ask(question);
    }
    stack.room.top()
}

/// Draws the alerts, stacked downwards from the top of `room`.
pub(super) fn draw(hud: &Hud, room: Rect, sheets: &Sheets) {
    let mut stack = Alerts::new(hud, room);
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
    stack.remember();
}

pub struct Alerts<'a> {
    pub(super) hud: &'a Hud<'a>,
    room: Rect,
    /// The last frame's alerts.
    before: Vec<Row>,
    /// The alert that the pointer is on. It stays where it is, and keeps others from its place even once it has gone,
    /// so that nothing moves under a click.
    pinned: Option<Row>,
    rows: Vec<Row>,
    /// The alert that is being drawn.
    current: Cell<Id>,
}

type Row = (Id, Rect);

impl<'a> Alerts<'a> {
    fn new(hud: &'a Hud<'a>, room: Rect) -> Self {
        let before: Vec<Row> = hud.ctx.data(|data| data.get_temp(Id::new(ROWS))).unwrap_or_default();
        let pointer = hud.ctx.pointer_hover_pos();
        let pinned = before.iter().copied().find(|(_, area)| pointer.is_some_and(|at| area.contains(at)));
        Self { hud, room, before, pinned, rows: Vec::new(), current: Cell::new(Id::NULL) }
    }

    fn remember(mut self) {
        self.rows.extend(self.pinned);
        self.hud.ctx.data_mut(|data| data.insert_temp(Id::new(ROWS), self.rows));
    }

    fn top_for(&self, id: Id) -> f32 {
        /// For an alert that is new, in points.
        const USUAL_HEIGHT: f32 = 32.0;

        let top = self.room.top();
        let height = self.before.iter().find(|row| row.0 == id).map_or(USUAL_HEIGHT, |row| row.1.height());
        match self.pinned {
            Some((pinned, area)) if pinned == id => area.top(),
            Some((_, area)) if top < area.bottom() && top + height > area.top() => area.bottom() + GUTTER / 2.0,
            _ => top,
        }
    }

    pub(super) fn panel(&self, name: impl std::hash::Hash, width: f32, edge: Color32) -> Panel {
        // Anchored by its left edge, as a centred panel would lag a frame behind each change of width.
        let width = width.min(self.room.width());
        self.current.set(Id::new(&name));
        Panel::new(
            name,
            Align2::LEFT_TOP,
            pos2(self.room.center().x - width / 2.0, self.top_for(self.current.get())),
            width,
        )
        .framed(|frame| frame.stroke(Stroke::new(1.5, edge)))
        .on_top()
    }

    pub(super) fn take(&mut self, area: Rect) {
        let id = self.current.get();
        if self.pinned.is_none_or(|(pinned, _)| pinned != id) {
            self.room.min.y = area.bottom() + GUTTER / 2.0;
        }
        self.rows.push((id, area));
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
                Aim::AttackMove => {
                    format!("Click where to go, fighting on the way. {} queues it.", hud.bindings.label(Action::Add))
                }
                Aim::Cast(skill) => format!("Left-click to cast {}.", rules[skill].name),
            };
            format!("{} {what} {} or right-click cancels.", glyph::CROSSHAIR, hud.bindings.label(Action::Close))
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
        for (icon, text, look, commands) in attacked.into_iter().chain(unfinished) {
            let label = if look == Look::Danger {
                format!("{icon} {text}. Right-click an enemy, or turn on auto-engage.")
            } else {
                format!("{icon} {text}")
            };
            // The text of the first changes with the number of units, so it cannot be the alert's id.
            let id = ("reminder", (look != Look::Danger).then(|| text.clone()));
            self.button(id, label, text, look, commands);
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
        let blockers = &LastRefusal::still_blocking(hud.world, blockers);
        if blockers.is_empty() {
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
