//! The one small health bar over each unit (GFR-063). It is no wider than a body, so it can stay over its own.

use bevy_egui::egui::{Color32, Pos2, Rect, pos2, vec2};

use super::LabelLayer;
use crate::{
    sim::{Health, UnitKind, UnitView},
    ui::{
        hud::{Hud, widgets},
        scene::head_height,
        theme,
    },
};

/// The height of a structure's bar and numbers, in metres.
pub(super) const ROOFTOP: f32 = 4.6;
/// With more units than this in view, only those that are hurt most have a bar.
const MAX_BARS: usize = 100;
// In points.
const HEIGHT: f32 = 7.0;
const MIN_WIDTH: f32 = 16.0;
const MAX_WIDTH: f32 = 56.0;
/// The share of its HP at which a unit is marked as about to die.
const DYING: f32 = 0.3;

/// The height of each kind of unit, in metres.
pub(super) struct Heads(Vec<f32>);

impl Heads {
    pub(super) fn of(hud: &Hud) -> Self {
        let rules = hud.game.rules;
        let height = |(id, kind): (_, &UnitKind)| {
            if kind.structure.is_some() { ROOFTOP } else { head_height(hud.looks, rules, id) + 0.3 }
        };
        Self(rules.kinds.iter().map(height).collect())
    }

    /// Where a unit's bar and numbers go.
    pub(super) fn over(&self, hud: &Hud, unit: &UnitView) -> Option<Pos2> {
        hud.on_screen(hud.moment.place_of(unit), self.0[hud.game.rules.kind_id(unit.id).index()])
    }
}

fn share(health: Health) -> f32 {
    health.current() as f32 / health.max() as f32
}

/// Draws the bars, and keeps later labels off the bodies. Returns the units that have a bar.
pub(super) fn draw<'w>(board: &mut LabelLayer<'w>, heads: &Heads) -> Vec<UnitView<'w>> {
    let hud = board.hud;
    let rules = hud.game.rules;
    // A Building has its label, and shows a bar only once it is damaged.
    let is_whole_building = |unit: &UnitView| rules.kind_of(unit.id).building().is_some() && share(unit.health) == 1.0;
    let living = hud.game.units().filter(|unit| unit.is_alive() && !is_whole_building(unit));
    let mut units: Vec<_> = living.filter_map(|unit| Some((heads.over(hud, &unit)?, unit))).collect();
    if units.len() > MAX_BARS {
        units.retain(|(_, unit)| share(unit.health) < 1.0);
        units.sort_by(|a, b| share(a.1.health).total_cmp(&share(b.1.health)));
        units.truncate(MAX_BARS / 2);
    }
    units.sort_by(|a, b| b.0.y.total_cmp(&a.0.y));

    let mut bodies = Vec::new();
    for &(head, unit) in &units {
        let structure = rules.kind_of(unit.id).structure;
        let metres = structure.map_or(2.0 * rules.combat.body_radius, |structure| structure.size);
        let width = metres * hud.lens.pixels_per_metre(unit.at) / hud.scale;
        if let Some(area) =
            board.claim(Rect::from_center_size(head, vec2((0.95 * width).clamp(MIN_WIDTH, MAX_WIDTH), HEIGHT)))
        {
            bar(board, area, &unit);
        }
        if let Some(foot) = hud.on_screen(hud.moment.place_of(&unit), 0.0).filter(|_| structure.is_none()) {
            bodies.push(Rect::from_two_pos(pos2(head.x - width / 2.0, head.y), foot + vec2(width / 2.0, width / 4.0)));
        }
    }
    board.taken.extend(bodies);
    units.into_iter().map(|(_, unit)| unit).collect()
}

fn bar(board: &LabelLayer, area: Rect, unit: &UnitView) {
    let hud = board.hud;
    // The player's bars are pale and the enemy's deep red, so that the sides differ in value as well as in hue.
    let color = match hud.side_color(unit.id) {
        theme::POSITIVE => theme::FRIEND,
        theme::NEGATIVE => theme::FOE,
        other => other,
    };
    if share(unit.health) <= DYING {
        widgets::pixel_rect(&board.painter, area.expand(1.5), Color32::WHITE);
    }
    widgets::health_bar(&board.painter, area, unit.health, color);
}
