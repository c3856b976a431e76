//! Checks sides, kinds of unit and Skills.

use super::{Checker, MAX_AMOUNT};
use crate::rules::{Area, Attack, Behaviour, Combat, Side, Skill, Table, UnitKind, raw};

/// With the largest bonuses on top, HP still fits its type.
const MAX_HP: u64 = 5_000_000;
/// Metres a second.
const MAX_SPEED: f64 = 100.0;
/// The letters that the game's own controls leave free.
const SKILL_KEYS: &str = "ZXCVRTYUIOJKLNM";

pub(super) fn combat(check: &mut Checker, files: &raw::Files) -> Combat {
    let combat = &files.units.combat;
    check.under("combat", |check| Combat {
        body_radius: check.number("body_radius", combat.body_radius, 0.1..=2.0),
        pursuit_range: check.distance("pursuit_range", combat.pursuit_range),
        auto_engage: combat.auto_engage.on,
        auto_engage_range: check.distance("auto_engage.range", combat.auto_engage.range),
    })
}

pub(super) fn sides(check: &mut Checker, files: &raw::Files) -> Table<Side> {
    let sides = &files.units.sides;
    check.table("sides", "side", sides, |check, side| Side {
        player: side.player,
        attacks: check.ids("attacks", "side", sides, &side.attacks),
    })
}

pub(super) fn kinds(check: &mut Checker, files: &raw::Files) -> Table<UnitKind> {
    check.table("units", "unit kind", &files.units.units, |check, kind| UnitKind {
        name: check.name("name", &kind.name),
        plural: check.name("plural", &kind.plural),
        side: check.id("side", "side", &files.units.sides, &kind.side),
        hp: check.whole("hp", kind.hp, 1..=MAX_HP) as u32,
        attack: attack(check, kind, files.units.combat.body_radius),
        speed: check.number("speed", kind.speed, 0.0..=MAX_SPEED),
        behaviour: behaviour(check, kind),
        loot: check.under("loot", |check| {
            let drops = kind.loot.iter();
            drops
                .map(|(good, &count)| {
                    (check.id(good, "good", &files.economy.goods, good), check.whole(good, count, 0..=MAX_AMOUNT))
                })
                .collect()
        }),
        respawn: kind.respawn_seconds.map(|seconds| check.timer("respawn_seconds", seconds)),
    })
}

fn attack(check: &mut Checker, kind: &raw::Unit, body_radius: f64) -> Option<Attack> {
    let damage = check.whole("damage", kind.damage, 0..=MAX_HP) as u32;
    let (Some(seconds), Some(range)) = (kind.attack_seconds, kind.range) else {
        if damage > 0 || kind.attack_seconds.is_some() || kind.range.is_some() {
            check.complain("damage", "a kind that attacks needs both `attack_seconds` and `range`");
        }
        return None;
    };
    let touching = 2.0 * body_radius;
    if (0.0..touching + 0.05).contains(&range) {
        check.complain("range", format!("is {range}, but bodies touch at {touching}, so it could never hit"));
    }
    Some(Attack { damage, every: check.timer("attack_seconds", seconds), range: check.distance("range", range) })
}

fn behaviour(check: &mut Checker, kind: &raw::Unit) -> Behaviour {
    match (&kind.guard, &kind.flee) {
        (None, None) => Behaviour::AwaitOrders,
        (Some(guard), None) => Behaviour::Guard {
            aggro: check.distance("guard.aggro", guard.aggro),
            leash: check.distance("guard.leash", guard.leash),
        },
        (None, Some(flee)) => {
            if flee.until < flee.within {
                check.complain(
                    "flee.until",
                    format!("is {}, and must be at least `within`, {}", flee.until, flee.within),
                );
            }
            Behaviour::Flee {
                within: check.distance("flee.within", flee.within),
                until: check.distance("flee.until", flee.until),
            }
        }
        (Some(_), Some(_)) => {
            check.complain("flee", "a kind has `guard` or `flee`, not both");
            Behaviour::AwaitOrders
        }
    }
}

pub(super) fn skills(check: &mut Checker, files: &raw::Files) -> Table<Skill> {
    let (units, spawns) = (&files.units, &files.map.map.spawns);
    let mut keys_taken = Vec::new();
    check.table("skills", "Skill", &units.skills, |check, skill| {
        let key = skill.key.to_ascii_uppercase();
        if !SKILL_KEYS.contains(key) || keys_taken.contains(&key) {
            check.complain("key", format!("must be one of the letters {SKILL_KEYS}, and no other Skill's"));
        }
        keys_taken.push(key);
        let heros_side = spawns.get(&skill.hero).and_then(|hero| units.sides.get(&units.units.get(&hero.kind)?.side));
        if heros_side.is_some_and(|side| !side.player) {
            check.complain("hero", format!("\"{}\" is not one of the player's units", skill.hero));
        }
        Skill {
            name: check.name("name", &skill.name),
            key,
            hero: check.id("hero", "unit", spawns, &skill.hero),
            carrier: check.id("carrier", "unit", spawns, &skill.carrier),
            damage: check.percent("damage_percent", skill.damage_percent),
            cooldown: check.timer("cooldown_seconds", skill.cooldown_seconds),
            hits: check.ids("hits", "side", &units.sides, &skill.hits),
            area: area(check, skill),
        }
    })
}

fn area(check: &mut Checker, skill: &raw::Skill) -> Area {
    match (&skill.arc, &skill.blast) {
        (Some(arc), None) => Area::Arc {
            radius: check.distance("arc.radius", arc.radius),
            degrees: check.number("arc.degrees", arc.degrees, 1.0..=360.0),
        },
        (None, Some(blast)) => Area::Blast {
            range: check.distance("blast.range", blast.range),
            radius: check.distance("blast.radius", blast.radius),
        },
        _ => {
            check.complain("", "a Skill has either `arc` or `blast`");
            Area::Blast { range: 0.0, radius: 0.0 }
        }
    }
}
