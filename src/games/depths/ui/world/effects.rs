//! Flashes, puffs and rising numbers, drawn from the recent facts and their ages.

use bevy::math::Vec2;
use bevy_egui::egui::{Color32, vec2};

use super::Canvas;
use crate::{
    games::depths::{
        rules::{AbilityEffect, Cell, Direction, PotionEffect},
        sim::{Event, Seen, Who},
        ui::events,
    },
    ui::{hud::LabelLayer, theme},
};

/// How long floating text rises, in seconds.
const RISE: f32 = 0.9;
/// How long the mark shows over an enemy that notices or loses the Diver, in seconds.
const STIR: f32 = 0.7;

/// How long a missile flies, in seconds.
const FLIGHT: f32 = 0.16;

/// A turn resolves instantly, so enemy hits are shown a little late, to read as replies to the Diver's action.
pub(super) fn delay_of(attacker: Who) -> f32 {
    if attacker == Who::Diver { 0.0 } else { 0.13 }
}

pub(super) fn paint(canvas: Canvas, board: &mut LabelLayer) {
    let Canvas { hud, view, glide, .. } = canvas;
    let rules = view.rules;
    let marks = &view.rules.tiles.marks;
    let her = view.state.at;
    let is_open = |cell| view.is_walkable(cell) && view.seen(cell) == Seen::Now;
    let mut sprite_batch = canvas.sprite_batch();
    let mut words = Vec::new();
    let mut flights = Vec::new();
    for (event, age) in events(hud).take_while(|&(_, age)| age < 2.0 * RISE) {
        let age = if let Event::Struck { by, .. } = event { age - delay_of(by) } else { age };
        let mut play = |name: &str, at: Cell| {
            if (0.0..canvas.sprite(name).length()).contains(&age) {
                let frame = canvas.sprite(name).frame_at(age, 0);
                sprite_batch.add(canvas.sprite_id(name), frame, canvas.area(at.as_vec2()), Color32::WHITE);
            }
        };
        let mut say = |at: Cell, text: String, size, color| words.push((at, text, size, color, age));
        match event {
            Event::Struck { target, at, damage, is_critical, .. } => {
                play(&marks.strike, at);
                let color = if target == Who::Diver { theme::ALARM } else { theme::TEXT };
                match is_critical {
                    true => say(at, format!("{damage}!"), 28.0, color.lerp_to_gamma(theme::FOCUS, 0.5)),
                    false => say(at, damage.to_string(), 20.0, color),
                }
            }
            Event::Killed { at, xp, .. } => {
                play(&marks.defeat, at);
                if xp > 0 {
                    say(at, format!("+{xp} XP"), 15.0, theme::FOCUS);
                }
            }
            Event::Used { ability, from, to } => match &rules[ability].effect {
                AbilityEffect::Shoot { missile, radius, .. } => {
                    flights.push((missile, from, to, age));
                    let burst = Direction::square(to, radius.get()).filter(|&cell| cell != to && is_open(cell));
                    flights.extend(burst.map(|cell| (missile, to, cell, age - FLIGHT)));
                }
                AbilityEffect::Dash { .. } => play(&marks.defeat, from),
                AbilityEffect::Mend { .. } => play(&marks.gain, from),
            },
            Event::Shot { kind, from, to } => {
                flights.extend(rules[kind].missile.iter().map(|missile| (missile, from, to, age)))
            }
            Event::Landed(at) if is_open(at) => play(&marks.strike, at),
            Event::Sprinted { from, .. } if is_open(from) => play(&marks.defeat, from),
            Event::Summoned { at, .. } => play(&marks.teleport, at),
            Event::Cracked { at, left, .. } => play(if left == 0 { &marks.defeat } else { &marks.strike }, at),
            Event::Drained { at, amount, .. } => say(at, format!("+{amount}"), 15.0, theme::POSITIVE),
            Event::Slowed { at, .. } if is_open(at) => say(at, "Slowed".into(), 14.0, theme::DIM),
            Event::Burned { at, health, .. } if is_open(at) => {
                say(at, (health.before - health.after).to_string(), 20.0, theme::PROGRESS)
            }
            Event::Unsealed(_) => say(her, "The seal is broken".into(), 20.0, theme::FOCUS),
            Event::Collected { good, at } => {
                play(&marks.gain, at);
                say(at, format!("+1 {}", hud.game.rules[good].short), 15.0, theme::TEXT);
            }
            Event::Healed(health) => say(her, format!("+{}", health.after - health.before), 22.0, theme::POSITIVE),
            Event::WoreOff(potion) => {
                say(her, format!("{} wore off", hud.game.rules[*rules[potion].good].short), 14.0, theme::DIM)
            }
            Event::Drank { potion, at } => match rules[potion].effect {
                PotionEffect::Thunderbolt { radius, .. } => {
                    let struck = Direction::square(at, radius.get()).filter(|&cell| cell != at && is_open(cell));
                    for cell in struck {
                        play(&marks.thunderbolt, cell);
                    }
                }
                PotionEffect::Teleport { .. } => play(&marks.teleport, her),
                _ => play(&marks.gain, her),
            },
            Event::AlertChanged { enemy, is_alert } if age < STIR => {
                for enemy in view.enemies_in_sight().filter(|it| it.who() == enemy && it.is_alert == is_alert) {
                    let area = canvas.area(glide.enemy(enemy) - Vec2::Y * 1.1);
                    canvas.add(
                        &mut sprite_batch,
                        if is_alert { &marks.alert } else { &marks.lost },
                        0,
                        area,
                        Color32::WHITE,
                    );
                }
            }
            _ => {}
        }
    }
    for (missile, from, to, age) in flights.into_iter().filter(|flight| (0.0..FLIGHT).contains(&flight.3)) {
        canvas.add(
            &mut sprite_batch,
            missile,
            0,
            canvas.area(from.as_vec2().lerp(to.as_vec2(), age / FLIGHT)),
            Color32::WHITE,
        );
    }
    sprite_batch.paint(&board.painter);
    for (at, text, size, color, age) in words.into_iter().filter(|word| (0.0..RISE).contains(&word.4)) {
        let tile = canvas.area(at.as_vec2());
        let risen = age / RISE;
        let at = tile.center_top() - vec2(0.0, 8.0 + 0.5 * tile.height() * risen);
        board.caption_of(at, hud.pixel_text(&text, size), color, (3.0 * (1.0 - risen)).min(1.0));
    }
}
