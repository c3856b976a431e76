//! The minimap, and the buttons that open the Inventory and Games pages.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Rect, vec2};
use egui_phosphor::fill as glyph;

use super::{Screen, labels};
use crate::{
    games::campaign::{rules::SiteKind, ui::controls::Page},
    ui::{
        hud,
        hud::{
            widgets,
            widgets::{Button, GUTTER, Look, Panel},
        },
        theme,
        theme::SMALL,
    },
};

const HEIGHT: f32 = 132.0;
const POINTS_PER_METRE: f32 = 1.9;

pub(super) fn draw(screen: Screen) -> Rect {
    let Screen { hud, view, .. } = screen;
    let rules = view.rules;
    let layout = view.rules.layout(view.zone());
    let here = view.me().at;
    Panel::new("map", Align2::RIGHT_BOTTOM, hud.ctx.screen_rect().max - vec2(GUTTER, GUTTER), hud::SIDE_WIDTH).show(
        hud,
        |ui| {
            let area = ui.allocate_space(vec2(ui.available_width(), HEIGHT)).1;
            let painter = ui.painter_at(area);
            // A small zone is shown whole, and a large one centred on the hero.
            let fitting = (Vec2::new(area.width(), HEIGHT) / (layout.bounds.size() + 6.0)).min_element();
            let (centre, scale) =
                if fitting > POINTS_PER_METRE { (layout.bounds.center(), fitting) } else { (here, POINTS_PER_METRE) };
            let point = |at: Vec2| area.center() + egui::Vec2::from((at - centre).to_array()) * scale;
            let fill = |ground: &bevy::math::Rect, color| {
                let shown = Rect::from_two_pos(point(ground.min), point(ground.max));
                _ = shown
                    .intersects(area)
                    .then(|| painter.add(egui::Shape::mesh(mesh_of(shown.intersect(area), color))));
            };
            painter.rect_filled(area, widgets::CORNER, theme::WELL);
            for open in layout.open.iter() {
                fill(open, theme::SEAM);
            }
            for wall in layout.walls.iter() {
                fill(wall, theme::WELL);
            }
            // The goal's icon is drawn first, and no icon is drawn over another.
            let mut signed = Vec::new();
            let mut sign = |at, icon: &str, color| {
                let cell = Rect::from_center_size(at, vec2(14.0, 14.0));
                if area.contains_rect(cell) && !signed.iter().any(|other: &Rect| other.intersects(cell)) {
                    signed.push(cell);
                    painter.text(at, Align2::CENTER_CENTER, icon, SMALL, color);
                }
            };
            if let Some((_, at)) = labels::goal_marker(view) {
                sign(area.shrink(8.0).clamp(point(at)), glyph::STAR, theme::FOCUS);
            }
            for site in view.sites() {
                let (icon, color) = match rules[site].kind {
                    SiteKind::Hidden | SiteKind::Prize | SiteKind::Mark => continue,
                    SiteKind::Chest | SiteKind::Clue(_) if view.has_used(site) => continue,
                    _ => labels::sign_of(&rules[site].kind),
                };
                sign(point(rules[site].spot), icon, color);
            }
            for (unit, _) in view.enemies() {
                painter.circle_filled(point(unit.at), 1.8, theme::ALARM);
            }

            painter.circle(point(here), 3.5, theme::TEXT, (1.0, theme::WELL));
            widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
                let inventory = match view.game.empty_slot() {
                    Some(_) => Button::new("Inventory"),
                    None => Button::new("Inventory full").look(Look::Danger),
                };
                screen.opener(ui, inventory.named("Inventory").wide(142.0), Page::Inventory);
                screen.opener(ui, Button::new("Games").wide(ui.available_width()), Page::Games);
            });
        },
    )
}

/// A rectangle without anti-aliased edges, which would show as seams between neighbours.
fn mesh_of(area: Rect, color: egui::Color32) -> egui::Mesh {
    let mut mesh = egui::Mesh::default();
    mesh.add_colored_rect(area, color);
    mesh
}
