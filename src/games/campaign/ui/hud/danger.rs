//! The edges of the view turn red while the hero is near death.

use bevy_egui::egui::{Color32, LayerId, Mesh, Shape};

use super::Screen;
use crate::ui::Settings;

/// The share of her HP below which she is in danger.
pub(super) const LOW_HP: f32 = 0.35;

pub(super) fn draw(Screen { hud, view, .. }: Screen) {
    let health = view.me().health;
    let share = health.current() as f32 / health.max() as f32;
    if share >= LOW_HP {
        return;
    }
    let is_calm = hud.world.resource::<Settings>().reduced_motion;
    let beat = if is_calm { 1.0 } else { 0.85 + 0.15 * (6.0 * hud.moment.seconds()).sin() };
    let red = Color32::from_rgb(0xB0, 0x08, 0x08).gamma_multiply(beat * (0.85 - share));
    let outer = hud.ctx.screen_rect();
    let inner = outer.shrink(0.2 * outer.height());
    let mut mesh = Mesh::default();
    for (rect, color) in [(outer, red), (inner, Color32::TRANSPARENT)] {
        for corner in [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()] {
            mesh.colored_vertex(corner, color);
        }
    }
    for side in 0..4 {
        let next = (side + 1) % 4;
        mesh.add_triangle(side, next, 4 + side);
        mesh.add_triangle(next, 4 + next, 4 + side);
    }
    hud.ctx.layer_painter(LayerId::background()).add(Shape::mesh(mesh));
}
