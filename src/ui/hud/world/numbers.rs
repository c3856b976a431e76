//! Numbers that float up from where something changed.

use bevy_egui::egui::vec2;

use super::{LabelLayer, labels::ROOFTOP};
use crate::{
    sim::{BonusSource, Cause, Fact, StockCause},
    ui::theme,
};

/// How long a number floats, in seconds of game time, so that a pause holds it for reading.
const LIFETIME: f32 = 1.1;
/// How far a number rises, in points.
const RISE: f32 = 26.0;

pub(super) fn draw(board: &mut LabelLayer) {
    let hud = board.hud;
    let game = board.hud.game;
    let rules = board.hud.game.rules;
    let over_unit = |unit| hud.over_head(&game.unit(unit));
    let over_building = |building| hud.on_screen(game.building(building)?.area.center(), ROOFTOP);
    let bright = theme::POSITIVE.lerp_to_gamma(theme::TEXT, 0.45);
    let fresh = || hud.recent.facts(hud.moment).rev().filter(|aged| aged.age < LIFETIME);
    // One number for each unit's basic hits, or a melee is lost behind them. The log has every hit.
    let mut numbered = Vec::new();
    for aged in fresh() {
        let (at, text, color) = match *aged.fact {
            Fact::Hit { target, damage, cause: Cause::Skill(skill), .. } => {
                (over_unit(target), format!("−{damage} {}", rules[skill].name), theme::FOCUS)
            }
            Fact::Hit { target, .. } if !numbered.contains(&target) => {
                numbered.push(target);
                let together = fresh().filter(|other| other.age == aged.age).filter_map(|other| match *other.fact {
                    Fact::Hit { target: same, damage, cause, .. }
                        if same == target && !matches!(cause, Cause::Skill(_)) =>
                    {
                        Some(u64::from(damage))
                    }
                    _ => None,
                });
                let color = if rules.is_players(target) { theme::ALARM } else { theme::TEXT };
                (over_unit(target), format!("−{}", together.sum::<u64>()), color)
            }
            Fact::Bonus { unit, source: source @ BonusSource::Gear(_), gained, max_hp, .. } => {
                let (sign, color) = if gained { ('+', theme::FOCUS) } else { ('−', theme::DIM) };
                let item = &rules[source.item()];
                let hp = if item.gives.is_empty() {
                    max_hp.before.abs_diff(max_hp.after).to_string()
                } else {
                    String::new()
                };
                (over_unit(unit), format!("{sign}{hp} {}", item.short), color)
            }
            Fact::Boosted { unit, cause, lasts: Some(_), .. } => {
                (over_unit(unit), rules.name_of_cause(cause).into(), theme::FOCUS)
            }
            Fact::Afflicted { unit, status, .. } => {
                (over_unit(unit), rules[status].name.clone(), theme::color32(rules[status].color))
            }
            Fact::Recruited { unit, .. } => (over_unit(unit), rules.unit_name(unit).into(), theme::FOCUS),
            Fact::Healed { unit, hp, .. } => (over_unit(unit), format!("+{}", hp.after - hp.before), bright),
            Fact::Crafted { item, building, .. } => {
                (over_building(building), format!("+1 {}", rules[item].name), theme::FOCUS)
            }
            Fact::Stock { good, amount, cause } => {
                let at = match cause {
                    StockCause::Generated(building) => over_building(building),
                    StockCause::Made(recipe) => over_building(rules[recipe].building),
                    StockCause::Loot(unit) => over_unit(unit),
                    StockCause::Built(_) | StockCause::Effect(_) => continue,
                    StockCause::Committed(_) | StockCause::Refunded(_) | StockCause::Other(_) => continue,
                };
                (at, format!("+{} {}", amount.after - amount.before, rules[good].name), bright)
            }
            _ => continue,
        };
        let Some(at) = at else { continue };
        let done = aged.age / LIFETIME;
        board.caption(
            at - vec2(0.0, 6.0 + RISE * done),
            text,
            theme::bold(16.0),
            color,
            (0.5 + 3.0 * (1.0 - done)).min(1.0),
        );
    }
}
