//! The Skill buttons. Each shows its key and its state, and a click takes the next step.

use bevy_egui::egui::{Align2, Rect, Ui, pos2, vec2};
use egui_phosphor::fill as glyph;

use super::{Hud, status::Status, widgets};
use crate::{
    data::Ticks,
    sim::{SkillId, SkillState},
    ui::{
        controls::{Action, Command},
        selection::{Aim, Focus},
        theme,
        theme::SMALL,
    },
};

const HEIGHT: f32 = 36.0;

pub(super) fn draw(hud: &Hud, ui: &mut Ui) {
    let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
    let skills: Vec<_> = hud.game.rules.skills.ids().collect();
    for pair in skills.chunks(2) {
        ui.horizontal(|ui| pair.iter().for_each(|&skill| button(hud, ui, skill, width)));
    }
}

impl Hud<'_> {
    pub(super) fn skill_status(&self, skill: SkillId) -> Status {
        let cooldown = self.game.cooldown(skill);
        match self.game.skill(skill) {
            SkillState::Unknown => Status::new(glyph::LOCK_SIMPLE, "Scroll not found", theme::DIM),
            SkillState::Dropped { .. } => Status::new(glyph::SCROLL, "Scroll dropped", theme::WARNING),
            SkillState::Learned => Status::new(glyph::WARNING_CIRCLE, "Learned, unequipped", theme::WARNING),
            SkillState::Equipped if !self.game.life(self.game.rules[skill].hero).is_alive() => {
                Status::new(glyph::SKULL, "Hero defeated", theme::ALARM)
            }
            SkillState::Equipped if cooldown > Ticks::ZERO => {
                Status::new(glyph::HOURGLASS_MEDIUM, format!("Ready in {}", cooldown.countdown()), theme::PROGRESS)
            }
            SkillState::Equipped => Status::new(glyph::CHECK_CIRCLE, "Equipped, ready", theme::POSITIVE),
        }
    }
}

fn button(hud: &Hud, ui: &mut Ui, id: SkillId, width: f32) {
    let game = hud.game;
    let skill = &hud.game.rules[id];
    let is_equipped = game.skill(id) == SkillState::Equipped;
    let chosen = hud.aim == Some(Aim::Cast(id)) || hud.selection.focus() == Some(Focus::Skill(id));
    let tile = widgets::tile(ui, vec2(width, HEIGHT), &skill.name, chosen);
    let area = tile.rect;
    let painter = ui.painter();
    let status = hud.skill_status(id);

    hud.paint_icon(
        painter,
        hud.icon_of(&game.rules.skills, id),
        area.left_center() + vec2(19.0, 0.0),
        28.0,
        is_equipped,
    );
    let text = area.with_min_x(area.left() + 38.0).with_max_x(area.right() - 5.0);
    let color = if is_equipped { theme::TEXT } else { theme::DIM };
    widgets::fitted(
        painter,
        pos2(text.left(), area.top() + 10.5),
        Align2::LEFT_CENTER,
        &skill.name,
        theme::bold(13.0),
        color,
        text.width() - 22.0,
    );
    widgets::fitted(
        painter,
        pos2(text.left(), area.top() + 25.0),
        Align2::LEFT_CENTER,
        &status.text,
        SMALL,
        status.color,
        text.width(),
    );
    widgets::keycap(painter, area.right_top() + vec2(-12.0, 11.0), &hud.bindings.label(Action::cast(id)));
    if game.cooldown(id) > Ticks::ZERO {
        let track = Rect::from_x_y_ranges(text.x_range(), area.bottom() - 5.0..=area.bottom() - 1.0);
        widgets::bar(painter, track, 1.0 - game.cooldown(id).share_of(game.skill_cooldown(id)), theme::PROGRESS);
    }
    if tile.clicked() {
        hud.send(if is_equipped { Command::Aim(Aim::Cast(id)) } else { Command::Inspect(Focus::Skill(id)) });
    }
}
