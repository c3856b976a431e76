//! Labels in the world (GFR-018). The most urgent claim their space first.

use bevy::math::Vec2;
use bevy_egui::egui::vec2;
use egui_phosphor::fill as glyph;

use super::LabelLayer;
use crate::{
    sim::{SkillState, UnitView},
    ui::{
        hud::{coming, widgets::runs},
        selection::Aim,
        theme,
        theme::SMALL,
    },
};

pub(super) fn draw(board: &mut LabelLayer, units: &[UnitView]) {
    for unit in units {
        name_if_needed(board, unit);
    }
    flags_and_scrolls(board);
    coming_waves(board);
    buildings(board);
    zones(board);
}

/// Names a structure, and a unit that is drawn as a placeholder.
fn name_if_needed(board: &mut LabelLayer, unit: &UnitView) {
    let hud = board.hud;
    let rules = hud.game.rules;
    let kind = rules.kind_of(unit.id);
    let is_placeholder = hud.looks.is_placeholder(hud.looks.model_of(&rules.kinds, rules.kind_id(unit.id)));
    let foot = unit.at + hud.view.along_ground(Vec2::Y) * kind.structure.map_or(0.5, |structure| 0.42 * structure.size);
    if kind.building().is_none()
        && (is_placeholder || kind.structure.is_some())
        && let Some(at) = hud.on_screen(foot, 0.0)
    {
        board.plate(at, vec![runs(&SMALL, &[(&rules.unit_name(unit.id), theme::TEXT)])]);
    }
}

/// A countdown at the foot of each zone in which a trigger will spawn units.
fn coming_waves(board: &mut LabelLayer) {
    let hud = board.hud;
    let rules = hud.game.rules;
    for (wait, trigger) in hud.game.announced() {
        let (icon, color) = coming::look_of(hud.game, trigger);
        for wave in hud.game.next_waves(trigger) {
            let zone = &rules[wave.zone];
            if let Some(at) = hud.on_screen(zone.at + hud.view.along_ground(Vec2::Y) * zone.radius * 0.6, 0.0) {
                let text = format!("{icon} {} in {}", rules.count_of(wave.kind, wave.count), wait.countdown_clock());
                board.plate(at, vec![runs(&theme::bold(13.0), &[(&text, color)])]);
            }
        }
    }
}

fn flags_and_scrolls(board: &mut LabelLayer) {
    let hud = board.hud;
    let game = board.hud.game;
    let rules = board.hud.game.rules;
    let flags = game.flags().iter().map(|flag| {
        let item = &rules[flag.item];
        let bonus = if item.gives.is_empty() { format!("+{} HP", item.hp_percent) } else { item.bonus_in_words() };
        (flag.at, format!("{} {} {bonus}, {}", glyph::FLAG, item.short, (flag.expires - game.now()).countdown()))
    });
    let scrolls = rules.skills.iter().filter_map(|(id, skill)| match game.skill(id) {
        SkillState::Dropped { at } => Some((at, format!("{} {} Scroll", glyph::SCROLL, skill.name))),
        _ => None,
    });
    // Labels go at the foot of a Flag or Scroll, where they cover no unit.
    for (at, text) in flags.chain(scrolls) {
        if let Some(at) = hud.on_screen(at + hud.view.along_ground(Vec2::Y), 0.0) {
            board.plate(at, vec![runs(&theme::bold(12.5), &[(&text, theme::FOCUS)])]);
        }
    }
}

fn buildings(board: &mut LabelLayer) {
    let hud = board.hud;
    let rules = board.hud.game.rules;
    for placed in hud.game.buildings() {
        // The label goes at the Building's foot, on whichever side faces the camera.
        let foot = placed.area.center() + hud.view.along_ground(Vec2::Y) * placed.area.width() * 0.42;
        let Some(at) = hud.on_screen(foot, 0.0) else { continue };
        let building = &rules[placed.id];
        let status = hud.building_status(placed.id);
        let name = runs(&SMALL, &[(&building.name, theme::TEXT), (&format!(" · {}", building.role), theme::DIM)]);
        board.plate(at, vec![name, runs(&SMALL, &[(&status.text, status.color)])]);
    }
    for pad in hud.game.free_pads() {
        let Some(at) = hud.on_screen(rules.pads[pad.index()].area.center(), 0.0) else { continue };
        if !matches!(hud.aim, Some(Aim::Place(_))) {
            board.caption(at + vec2(0.0, 9.0), format!("Pad {}", pad.number()), theme::serif(17.0), theme::TEXT, 1.0);
        }
    }
}

/// Draws each zone's name above it, or below it if it lies inside another zone.
fn zones(board: &mut LabelLayer) {
    let hud = board.hud;
    let rules = board.hud.game.rules;
    for (id, zone) in rules.zones.iter() {
        let side = if hud.is_inner(id) { Vec2::Y * 1.15 } else { Vec2::NEG_Y * 0.95 };
        if let Some(at) = hud.on_screen(zone.at + hud.view.along_ground(side) * zone.radius, 0.0) {
            board.caption(at, zone.name.clone(), theme::serif(22.0), theme::TEXT, 1.0);
        }
    }
}
