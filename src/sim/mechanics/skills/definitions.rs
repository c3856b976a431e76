//! Skill definitions, and their validation.

use crate::{
    data::{Checker, Id, Percent, Table, Ticks},
    sim::{Files, SideId, UnitId},
};

/// The letters that the game's own controls leave free.
const SKILL_KEYS: &str = "ZXCVRTYUIOJKLNM";

pub type SkillId = Id<Skill>;

pub struct Skill {
    pub name: String,
    pub key: char,
    pub hero: UnitId,
    pub carrier: UnitId,
    pub damage: Percent,
    pub cooldown: Ticks,
    pub hits: Vec<SideId>,
    pub area: Area,
}

#[derive(Clone, Copy)]
pub enum Area {
    Arc { radius: f32, degrees: f32 },
    Blast { range: f32, radius: f32 },
}

/// The file format, before validation. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use crate::data::{
        files::{Name, Whole},
        written,
    };

    written! {
        struct Skill {
            name: String,
            key: char,
            hero: Name,
            carrier: Name,
            damage_percent: Whole,
            cooldown_seconds: f64,
            hits: Vec<Name>,
            arc: Option<Arc>,
            blast: Option<Blast>,
        }

        struct Arc {
            radius: f64,
            degrees: f64,
        }

        struct Blast {
            range: f64,
            radius: f64,
        }
    }
}

pub fn skills(check: &mut Checker, files: &Files) -> Table<Skill> {
    let units = &files.units;
    let spawns = &files.map.map.spawns;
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
