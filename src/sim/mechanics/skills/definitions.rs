//! Skill definitions, and their validation.

use bevy::math::Vec2;

use crate::{
    data::{Checker, Id, Percent, Ref, Table, Ticks, nouns},
    sim::{
        AreaShape, Effect, Files, SideId, Spawn, UnitId,
        mechanics::effects::definitions::{Owner, effects},
    },
};

/// The letters that the game's own controls leave free.
const SKILL_KEYS: &str = "ZXCVRTYUIOJKLNM";

pub type SkillId = Id<Skill>;

nouns!(Skill => "Skill");

pub struct Skill {
    pub name: String,
    pub key: char,
    pub hero: UnitId,
    pub carrier: UnitId,
    pub damage: Percent,
    pub cooldown: Ticks,
    pub hits: Vec<SideId>,
    /// What the Skill hits, before it is [placed](AreaShape::placed).
    pub area: AreaShape,
    /// How far from the Hero the area may be put. With `None`, it starts at the Hero and only its heading is aimed.
    pub range: Option<f32>,
    /// Those that act on a unit are applied to each that is struck, and the others once.
    pub effects: Vec<Effect>,
}

impl Skill {
    /// Whether the Skill works through its effects alone. It then lands no hit, and can reach its own Hero.
    pub fn is_harmless(&self) -> bool {
        self.damage.0 == 0 && !self.effects.is_empty()
    }
}

/// The file format. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use crate::{
        data::{Count, Distance, Label, Name, Ref, Timer, bounded, written},
        sim::{Side, Spawn, mechanics::effects::definitions::raw::Effect},
    };

    bounded! {
        Degrees: 1.0..=360.0, "degrees";
    }

    written! {
        struct Skill {
            name: Label,
            key: char,
            hero: Ref<Spawn>,
            carrier: Ref<Spawn>,
            #[serde(default)]
            damage_percent: Count<0, 10_000>,
            cooldown_seconds: Timer,
            hits: Vec<Ref<Side>>,
            arc: Option<Arc>,
            blast: Option<Blast>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            effects: Vec<Effect>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            model: Option<Name>,
        }

        struct Arc {
            radius: Distance,
            degrees: Degrees,
        }

        struct Blast {
            range: Distance,
            radius: Distance,
        }
    }
}

pub fn skills(check: &mut Checker, files: &Files, spawns: &Table<Spawn>) -> Table<Skill> {
    let units = &files.units;
    let mut keys_taken = Vec::new();
    check.table("skills", &units.skills, |check, skill| {
        let key = skill.key.to_ascii_uppercase();
        if !SKILL_KEYS.contains(key) || keys_taken.contains(&key) {
            check.complain("key", format!("must be one of the letters {SKILL_KEYS}, and no other Skill's"));
        }
        keys_taken.push(key);
        let heros_kind = &units.units[spawns[*skill.hero].kind.index()];
        if !units.sides[heros_kind.side.name()].player || heros_kind.structure.is_some() {
            check.complain("hero", format!("\"{}\" is not one of the player's units", skill.hero.name()));
        }
        Skill {
            name: skill.name.get(),
            key,
            hero: (*skill.hero).into(),
            carrier: (*skill.carrier).into(),
            damage: Percent(skill.damage_percent.get()),
            cooldown: skill.cooldown_seconds.ticks(),
            hits: Ref::ids(&skill.hits),
            area: area(check, skill),
            range: skill.blast.as_ref().map(|blast| blast.range.get()),
            effects: effects(check, "effects", &skill.effects, Owner::ItemOrSkill, files),
        }
    })
}

fn area(check: &mut Checker, skill: &raw::Skill) -> AreaShape {
    match (&skill.arc, &skill.blast) {
        (Some(arc), None) => {
            AreaShape::Cone { from: Vec2::ZERO, heading: Vec2::Y, radius: arc.radius.get(), degrees: arc.degrees.get() }
        }
        (None, Some(blast)) => AreaShape::circle(Vec2::ZERO, blast.radius.get()),
        _ => {
            check.complain("", "a Skill has either `arc` or `blast`");
            AreaShape::circle(Vec2::ZERO, 0.0)
        }
    }
}
