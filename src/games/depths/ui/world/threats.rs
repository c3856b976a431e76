//! What she must know before she moves: the tiles that special attacks will hit, and whom her shots would.

use bevy_egui::egui::{Color32, Rect, Stroke, StrokeKind, vec2};

use super::{Canvas, pointed_at};
use crate::{
    games::depths::{
        sim::{Act, Seen},
        ui::controls::aimed,
    },
    ui::{hud::LabelLayer, theme},
};

const HARM: Color32 = Color32::from_rgb(0xFF, 0x3B, 0x30);
const SUMMONS: Color32 = Color32::from_rgb(0xC8, 0x7B, 0xFF);

/// Paints each marked tile, under the actors. It is crossed out as well as coloured.
pub(super) fn paint_marks(canvas: Canvas, board: &LabelLayer) {
    let view = canvas.view;
    for telegraph in view.under_way().iter().flat_map(|dive| dive.tactics.telegraphs.values()) {
        let color = if view.rules[telegraph.special].summons.is_some() { SUMMONS } else { HARM };
        for cell in telegraph.tiles.iter().filter(|&&cell| view.seen(cell) != Seen::Never) {
            let area = canvas.area(cell.as_vec2());
            let dot = area.width() / 16.0;
            board.painter.rect(
                area.shrink(dot / 2.0),
                0.0,
                color.gamma_multiply(0.35),
                Stroke::new(dot, color),
                StrokeKind::Inside,
            );
            for step in -3_i8..=3 {
                for side in [-1.0, 1.0] {
                    let centre = area.center() + vec2(side, 1.0) * f32::from(step) * dot;
                    board.painter.rect_filled(Rect::from_center_size(centre, vec2(dot, dot)), 0.0, color);
                }
            }
        }
    }
}

pub(super) fn label(canvas: Canvas, board: &mut LabelLayer) {
    let Canvas { hud, view, glide, .. } = canvas;
    let Some(dive) = view.under_way() else { return };
    let pointed = pointed_at(hud.world);
    let shots = view.abilities().filter(|&ability| view.allows(Act::Use(ability, None)));
    for (enemy, _) in shots.filter_map(|ability| view.target_of(ability, aimed(view, pointed))) {
        let area = canvas.body_area(enemy, glide.enemy(enemy));
        let arm = canvas.area(glide.diver()).width() / 5.0;
        for (corner, inwards) in [(area.left_bottom(), 1.0), (area.right_bottom(), -1.0)] {
            let ends = vec![corner + vec2(inwards * arm, 0.0), corner, corner - vec2(0.0, arm)];
            board.painter.line(ends, Stroke::new(arm / 4.0, theme::FOCUS));
        }
    }
    for enemy in view.enemies_in_sight() {
        if let Some(telegraph) = dive.tactics.telegraphs.get(&enemy.id) {
            let turns = telegraph.due.saturating_sub(dive.turns);
            let name = &view.rules[telegraph.special].name;
            let text = if turns > 1 { format!("{name} in {turns}") } else { format!("{name}!") };
            let at = canvas.body_area(enemy, glide.enemy(enemy)).center_top() - vec2(0.0, 12.0);
            board.caption_of(at, hud.pixel_text(&text, 16.0), theme::TEXT, 1.0);
        }
    }
}
