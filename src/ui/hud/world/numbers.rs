//! Numbers that float up from where something changed.

use bevy_egui::egui::{Color32, vec2};
use egui_phosphor::fill as glyph;

use super::{
    LabelLayer,
    bars::{Heads, ROOFTOP},
};
use crate::{
    sim::{BonusSource, Cause, Fact, Game, StockCause, UnitId},
    ui::theme,
};

/// How long a number floats, in seconds of game time, so that a pause holds it for reading.
const LIFETIME: f32 = 1.1;
/// How far a number rises, in points.
const RISE: f32 = 26.0;
const MAX_NUMBERS: usize = 14;
/// Regeneration of fewer HP than this gets no number, or a whole army's would bury the hits.
const NOTABLE_HEALING: u32 = 5;

pub(super) fn draw(board: &mut LabelLayer, heads: &Heads) {
    let hud = board.hud;
    let game = board.hud.game;
    let rules = board.hud.game.rules;
    let over_unit = |unit| heads.over(hud, &game.unit(unit));
    let over_building = |building| hud.on_screen(game.building(building)?.area.center(), ROOFTOP);
    let bright = theme::POSITIVE.lerp_to_gamma(theme::TEXT, 0.45);
    let fresh = || hud.recent.facts(hud.moment).rev().take_while(|aged| aged.age < LIFETIME);
    // One number for each unit's basic hits, or a melee is lost behind them. The log has every hit.
    let mut numbered = Vec::new();
    let mut shown = 0;
    for aged in fresh() {
        let (at, text, color) = match *aged.fact {
            Fact::Hit { target, damage, cause: Cause::Skill(skill), .. } => {
                (over_unit(target), format!("−{damage} {}", rules[skill].name), theme::FOCUS)
            }
            Fact::Hit { target, .. } if !numbered.contains(&target) => {
                numbered.push(target);
                let Some(at) = over_unit(target) else { continue };
                let (text, color) =
                    blows(game, target, fresh().filter(|other| other.age == aged.age).map(|other| other.fact));
                (Some(at), text, color)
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
            Fact::Healed { hp, cause: Cause::Regeneration, .. } if hp.after - hp.before < NOTABLE_HEALING => continue,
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
        shown += 1;
        if shown > MAX_NUMBERS {
            return;
        }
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

/// The sum of the basic hits on `target` among `facts`. It is gold, and says by how much, if a bonus added to it or
/// absorbed some of it.
fn blows<'a>(game: Game, target: UnitId, facts: impl Iterator<Item = &'a Fact>) -> (String, Color32) {
    let base_hp = game.unit(target).health.base();
    let (mut total, mut added, mut absorbed) = (0_u64, 0_u64, 0_u64);
    for fact in facts {
        let Fact::Hit { attacker, target: hit, cause, damage, blocked, hp } = *fact else { continue };
        if hit != target || matches!(cause, Cause::Skill(_)) {
            continue;
        }
        let usual = game.rules.kind_of(attacker).attack.filter(|_| cause == Cause::Unit(attacker));
        total += u64::from(damage);
        added += usual.map_or(0, |attack| u64::from((damage + blocked).saturating_sub(attack.damage)));
        absorbed += u64::from(blocked + hp.before.saturating_sub(hp.after.max(base_hp)));
    }
    let bonus =
        |icon: &str, sign: &str, amount| if amount > 0 { format!(" {icon}{sign}{amount}") } else { String::new() };
    let plain = if game.rules.is_players(target) { theme::ALARM } else { theme::TEXT };
    let text = format!("−{total}{}{}", bonus(glyph::SWORD, "+", added), bonus(glyph::SHIELD, "", absorbed));
    (text, if added + absorbed > 0 { theme::FOCUS } else { plain })
}
