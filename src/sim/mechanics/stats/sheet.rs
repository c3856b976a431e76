//! A unit's stats as the player reads them, so that the log and the HUD show the same values before and after.

use super::{Modifiers, Stats};
use crate::{
    data::TICKS_PER_SECOND,
    sim::{Stat, UnitKind},
};

/// Each stat that differs between two sets of modifiers, such as "damage 15→21".
pub fn stat_changes(kind: &UnitKind, before: &Modifiers, after: &Modifiers) -> Vec<String> {
    let pairs = sheet(kind, before).into_iter().zip(sheet(kind, after));
    let changed = pairs.filter(|(before, after)| before != after);
    changed.map(|((name, before, unit), (_, after, _))| format!("{name} {before}→{after}{unit}")).collect()
}

/// Each stat's name, its value to two decimal places, and what follows the value.
fn sheet(kind: &UnitKind, modifiers: &Modifiers) -> [(&'static str, f64, &'static str); 11] {
    let Stats { step, attack } = Stats::of(kind, modifiers);
    let total = |stat| f64::from(modifiers.total(stat));
    let lines = [
        ("max HP", modifiers.max_hp(kind.hp).into(), ""),
        ("damage", attack.map_or(0.0, |attack| attack.damage.into()), ""),
        ("attacks every", attack.map_or(0.0, |attack| attack.every.seconds()), " s"),
        ("range", attack.map_or(0.0, |attack| attack.range.into()), " m"),
        ("speed", f64::from(step) * TICKS_PER_SECOND as f64, " m/s"),
        ("armor", total(Stat::Armor).min(100.0), "%"),
        ("regeneration", total(Stat::Regeneration), " HP a second"),
        ("drain", total(Stat::Drain), "%"),
        ("Skill damage", 100.0 + total(Stat::Burst), "%"),
        ("Skill radius", 100.0 + total(Stat::Area), "%"),
        ("Skill recharge", 100.0 + total(Stat::Cooldown), "%"),
    ];
    lines.map(|(name, value, unit)| (name, (value * 100.0).round() / 100.0, unit))
}
