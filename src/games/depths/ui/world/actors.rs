//! The Diver, the enemies, Crystals and breakables, and the level and health that each enemy shows.

use std::{f32::consts::PI, sync::Arc};

use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{Color32, Galley, Rect, Stroke, StrokeKind, vec2};

use super::{
    Canvas,
    effects::delay_of,
    ground::{shade, variant},
};
use crate::{
    games::depths::{
        rules::{Direction, Pose},
        sim::{Ending, Enemy, Event, Means, Seen, Who},
        ui::events,
    },
    ui::{
        hud::{LabelLayer, widgets},
        theme,
    },
};

/// The lengths of the attack and hit animations, in seconds.
const LUNGE: f32 = 0.18;
const FLINCH: f32 = 0.22;
const NUMB: Color32 = Color32::from_rgb(0x8C, 0xC8, 0xFF);
const HURT: Color32 = Color32::from_rgb(0xFF, 0x50, 0x48);

/// An actor's animation state from the hits that it just dealt or took.
#[derive(Default)]
struct Hits {
    /// The direction of the actor's attack, and the seconds since it began.
    lunge: Option<(Vec2, f32)>,
    is_hurt: bool,
}

impl Hits {
    fn of(canvas: Canvas, who: Who, from: Vec2) -> Self {
        let mut hits = Self::default();
        for (event, age) in events(canvas.hud).take_while(|&(_, age)| age < 1.0) {
            if let Event::Cracked { at, .. } = event
                && who == Who::Diver
                && age < LUNGE
            {
                hits.lunge.get_or_insert((at.as_vec2() - from, age));
            }
            let Event::Struck { by, target, at, with, .. } = event else { continue };
            let age = age - delay_of(by);
            if by == who && with == Means::Blow && (0.0..LUNGE).contains(&age) {
                hits.lunge.get_or_insert(((at.as_vec2() - from).normalize_or_zero(), age));
            }
            hits.is_hurt |= target == who && (0.0..FLINCH).contains(&age);
        }
        hits
    }

    fn offset(&self) -> Vec2 {
        self.lunge.map_or(Vec2::ZERO, |(towards, age)| towards * 0.35 * (PI * age / LUNGE).sin())
    }
}

fn mirrored(area: Rect, is_so: bool) -> Rect {
    if is_so { Rect::from_min_max(area.right_top(), area.left_bottom()) } else { area }
}

pub(super) fn paint(canvas: Canvas, board: &LabelLayer) {
    let Canvas { hud, view, glide, .. } = canvas;
    let rules = view.rules;
    let state = view.state;
    let mut sprite_batch = canvas.sprite_batch();
    let lit = |cell| shade((glide.light(cell) * 1.35).min(Vec3::ONE));
    for &(cell, good) in state.dive.iter().flat_map(|dive| &dive.floor.crystals) {
        if view.seen(cell) != Seen::Never {
            canvas.add(
                &mut sprite_batch,
                hud.game.rules.goods.key(good),
                variant(cell),
                canvas.area(cell.as_vec2()),
                lit(cell),
            );
        }
    }
    for breakable in
        state.dive.iter().flat_map(|dive| &dive.floor.breakables).filter(|it| view.seen(it.at) != Seen::Never)
    {
        let kind = &rules[breakable.kind];
        let blows = (kind.turns.get() - breakable.left) as usize;
        let stages = canvas.sprite(&kind.sprite).frame_count();
        let stage = (blows * (stages - 1)).div_ceil(kind.turns.get() as usize);
        sprite_batch.add(canvas.sprite_id(&kind.sprite), stage, canvas.area(breakable.at.as_vec2()), lit(breakable.at));
    }
    for enemy in view.enemies_in_sight() {
        let nearest = enemy.nearest_tile(rules, state.at);
        let hits = Hits::of(canvas, enemy.who(), nearest.as_vec2());
        let area = mirrored(canvas.body_area(enemy, glide.enemy(enemy) + hits.offset()), enemy.faces_left);
        let is_stunned = state.dive.as_ref().is_some_and(|dive| dive.tactics.stunned.contains_key(&enemy.id));
        let color = if hits.is_hurt {
            HURT
        } else if is_stunned {
            NUMB
        } else {
            lit(nearest)
        };
        canvas.add(&mut sprite_batch, &rules[enemy.kind].sprite, enemy.id.index(), area, color);
        let tile = canvas.area(glide.enemy(enemy));
        if let Some(stars) = rules.tiles.marks.stunned.as_ref().filter(|_| is_stunned) {
            canvas.add(&mut sprite_batch, stars, 0, tile, Color32::WHITE);
        }
    }

    let hits = Hits::of(canvas, Who::Diver, state.at.as_vec2());
    let (pose, seconds) = match hits.lunge {
        Some((_, age)) => (Pose::Striking, age),
        None if glide.diver() != state.at.as_vec2() => (Pose::Walking, hud.moment.real),
        None => (Pose::Standing, hud.moment.real),
    };
    let has_fallen = state.dive.as_ref().is_some_and(|dive| matches!(dive.ending, Some(Ending::Fell(..))));
    let name = if has_fallen { rules.diver.fallen_sprite() } else { rules.diver.sprite(pose, state.facing) };
    let color = match view.under_way() {
        _ if hits.is_hurt => HURT,
        Some(dive) if dive.is_invisible(rules) => Color32::WHITE.gamma_multiply(0.4),
        _ => Color32::WHITE,
    };
    let area = mirrored(canvas.area(glide.diver() + hits.offset()), state.facing == Direction::Left);
    sprite_batch.add(canvas.sprite_id(&name), canvas.sprite(&name).frame_at(seconds, 0), area, color);
    sprite_batch.paint(&board.painter);
}

pub(super) fn label(canvas: Canvas, board: &mut LabelLayer) {
    let view = canvas.view;
    let Some(dive) = view.under_way() else { return };
    let her = canvas.area(canvas.glide.diver());
    if dive.health < view.stats().health {
        let track = Rect::from_center_size(her.center_top() - vec2(0.0, 3.0), vec2(her.width() * 0.8, 7.0));
        widgets::bar(&board.painter, track, dive.health as f32 / view.stats().health as f32, theme::POSITIVE);
    }
    for enemy in view.enemies_in_sight() {
        plate(canvas, board, enemy);
    }
}

/// An enemy's level and health bar. It is no wider than the enemy, so that the bars in a crowd do not overlap. For as long
/// as the enemy is after her, the bar has a bright edge, and a mark stands on it.
fn plate(canvas: Canvas, board: &LabelLayer, enemy: &Enemy) {
    let hud = canvas.hud;
    let body = canvas.body_area(enemy, canvas.glide.enemy(enemy));
    let texts = |size| [format!("L{}", enemy.level), enemy.health.to_string()].map(|text| hud.pixel_text(&text, size));
    let fits = |[level, health]: &[Arc<Galley>; 2]| level.size().x + health.size().x + 8.0 <= body.width();
    let [level, health] = Some(texts(13.0)).filter(fits).unwrap_or_else(|| texts(9.0));
    let area = Rect::from_center_size(body.center_top(), vec2(body.width() - 2.0, level.size().y.max(13.0)));
    let (badge, track) = area.split_left_right_at_x(area.left() + level.size().x + 4.0);
    let share = enemy.health as f32 / enemy.profile(canvas.view.rules).stats.health as f32;
    board.painter.rect_filled(area, 0.0, theme::WELL);
    widgets::bar(&board.painter, area, share, theme::INK_NEGATIVE.lerp_to_gamma(theme::NEGATIVE, 0.15));
    let color = if enemy.is_alert { theme::FOCUS } else { theme::PARCHMENT };
    for (text, place, color) in [(level, badge, color), (health, track, theme::TEXT)] {
        board.painter.galley(place.center() - text.mesh_bounds.center().to_vec2(), text, color);
    }
    if enemy.is_alert {
        board.painter.rect_stroke(area, 0.0, Stroke::new(1.0, theme::FOCUS), StrokeKind::Outside);
        let mark = hud.pixel_perfect_rect(area.right_top() + vec2(-8.0, -13.0), 32.0);
        let mut sprite_batch = canvas.sprite_batch();
        canvas.add(&mut sprite_batch, &canvas.view.rules.tiles.marks.alert, 0, mark, Color32::WHITE);
        sprite_batch.paint(&board.painter);
    }
}
