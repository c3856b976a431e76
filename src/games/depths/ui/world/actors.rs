//! The Diver, the enemies and the Crystals, and the level and health that each enemy shows.

use std::f32::consts::PI;

use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use super::{
    Canvas,
    effects::delay_of,
    ground::{shade, variant},
    pointed_at,
};
use crate::{
    games::depths::{
        rules::{Direction, Pose},
        sim::{Ending, Enemy, Event, Seen, Who},
        ui::events,
    },
    ui::{
        hud::{LabelLayer, widgets},
        theme,
        theme::SMALL,
    },
};

/// The lengths of the attack and hit animations, in seconds.
const LUNGE: f32 = 0.18;
const FLINCH: f32 = 0.22;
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
            let Event::Struck { by, target, at, with, .. } = event else { continue };
            let age = age - delay_of(by);
            if by == who && with.is_none() && (0.0..LUNGE).contains(&age) {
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
    for enemy in view.enemies_in_sight() {
        let hits = Hits::of(canvas, enemy.who(), enemy.at.as_vec2());
        let area = mirrored(canvas.area(glide.enemy(enemy) + hits.offset()), enemy.faces_left);
        canvas.add(
            &mut sprite_batch,
            &rules[enemy.kind].sprite,
            enemy.id.index(),
            area,
            if hits.is_hurt { HURT } else { lit(enemy.at) },
        );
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
    sprite_batch.add(hud.looks.sprite(&name), canvas.sprite(&name).frame_at(seconds, 0), area, color);
    sprite_batch.paint(&board.painter);
}

pub(super) fn label(canvas: Canvas, board: &mut LabelLayer) {
    let view = canvas.view;
    let pointed = pointed_at(canvas.hud.world);
    let Some(dive) = view.under_way() else { return };
    let her = canvas.area(canvas.glide.diver());
    if dive.health < view.stats().health {
        let track = Rect::from_center_size(her.center_top() - vec2(0.0, 3.0), vec2(her.width() * 0.8, 7.0));
        widgets::bar(&board.painter, track, dive.health as f32 / view.stats().health as f32, theme::POSITIVE);
    }
    for enemy in view.enemies_in_sight() {
        plate(canvas, board, enemy);
    }
    if let Some(enemy) = view.enemies_in_sight().find(|enemy| Some(enemy.at) == pointed) {
        let rules = view.rules;
        let mine = view.stats();
        let theirs = enemy.profile(view.rules).stats;
        let [least, most] = rules.diver.damage.usual(mine.attack, theirs.defence);
        let [weakest, hardest] = rules.diver.damage.usual(theirs.attack, mine.defence);
        let lines = [
            (format!("{}, level {}", rules[enemy.kind].name, enemy.level), theme::FOCUS),
            (format!("She hits it for {least}–{most}; it hits her for {weakest}–{hardest}"), theme::TEXT),
            (format!("Its speed is {}, and hers {}", theirs.speed, mine.speed), theme::TEXT),
        ];
        let lines = lines.map(|(text, color)| widgets::runs(&SMALL, &[(&text, color)]));
        board.plate(canvas.area(enemy.at.as_vec2()).center_bottom() + vec2(0.0, 4.0), lines.into());
    }
}

/// An enemy's level and health bar. It is no wider than a tile, so that the bars in a crowd do not overlap.
fn plate(canvas: Canvas, board: &LabelLayer, enemy: &Enemy) {
    let tile = canvas.area(canvas.glide.enemy(enemy));
    let area = Rect::from_center_size(tile.center_top(), vec2(tile.width() - 2.0, 15.0));
    let (badge, track) = area.split_left_right_at_x(area.left() + (0.42 * area.width()).min(26.0));
    let share = enemy.health as f32 / enemy.profile(canvas.view.rules).stats.health as f32;
    board.painter.rect_filled(area, 2.0, theme::WELL);
    widgets::bar(&board.painter, track, share, theme::INK_NEGATIVE.lerp_to_gamma(theme::NEGATIVE, 0.3));
    let font = theme::bold(11.5);
    let color = if enemy.is_alert { theme::FOCUS } else { theme::DIM };
    board.painter.text(badge.center(), Align2::CENTER_CENTER, format!("L{}", enemy.level), font.clone(), color);
    board.painter.text(track.center(), Align2::CENTER_CENTER, enemy.health, font, theme::TEXT);
}
