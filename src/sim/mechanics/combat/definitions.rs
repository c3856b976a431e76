//! Definitions of sides (factions), kinds of unit and their attacks, and their validation.

use bevy::math::Vec2;

use crate::{
    data::{Checker, Id, MAX_AMOUNT, TICKS_PER_SECOND, Table, Ticks, within},
    sim::{Files, Flee, GoodId, Guard, mechanics::ai},
};

/// Low enough that HP still fits a `u32` with the largest bonuses added.
const MAX_HP: u64 = 5_000_000;
/// Metres a second.
const MAX_SPEED: f64 = 100.0;

pub type SideId = Id<Side>;
pub type UnitKindId = Id<UnitKind>;

pub struct Combat {
    pub body_radius: f32,
    pub pursuit_range: f32,
    pub auto_engage: bool,
    pub auto_engage_range: f32,
}

pub struct Side {
    pub player: bool,
    pub attacks: Vec<SideId>,
}

pub struct UnitKind {
    pub name: String,
    pub plural: String,
    pub side: SideId,
    pub hp: u32,
    pub attack: Option<Attack>,
    /// Metres a second.
    pub speed: f32,
    pub guard: Option<Guard>,
    pub flee: Option<Flee>,
    pub loot: Vec<(GoodId, u64)>,
    pub respawn: Option<Ticks>,
}

impl UnitKind {
    /// Metres a tick.
    pub fn step(&self) -> f32 {
        self.speed / TICKS_PER_SECOND as f32
    }

    /// Whether a unit of this kind at `from` has `to` in range of its attack.
    pub(in crate::sim) fn can_reach(&self, from: Vec2, to: Vec2) -> bool {
        self.attack.is_some_and(|attack| within(from, to, attack.range))
    }

    /// The attack range in metres, or 0 for a kind that has no attack.
    pub fn reach(&self) -> f32 {
        self.attack.map_or(0.0, |attack| attack.range)
    }
}

#[derive(Clone, Copy)]
pub struct Attack {
    pub damage: u32,
    pub every: Ticks,
    pub range: f32,
}

/// The file format, before validation. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use crate::{
        data::{
            Named,
            files::{Name, Whole},
            written,
        },
        sim::mechanics::ai::definitions::raw::{AutoEngage, Flee, Guard},
    };

    written! {
        struct Combat {
            body_radius: f64,
            pursuit_range: f64,
            auto_engage: AutoEngage,
        }

        struct Side {
            #[serde(default)]
            player: bool,
            attacks: Vec<Name>,
        }

        struct Unit {
            name: String,
            plural: String,
            side: Name,
            hp: Whole,
            damage: Whole,
            attack_seconds: Option<f64>,
            range: Option<f64>,
            speed: f64,
            guard: Option<Guard>,
            flee: Option<Flee>,
            #[serde(default)]
            loot: Named<Whole>,
            respawn_seconds: Option<f64>,
        }
    }
}

pub fn combat(check: &mut Checker, files: &Files) -> Combat {
    let combat = &files.units.combat;
    check.under("combat", |check| Combat {
        body_radius: check.number("body_radius", combat.body_radius, 0.1..=2.0),
        pursuit_range: check.distance("pursuit_range", combat.pursuit_range),
        auto_engage: combat.auto_engage.on,
        auto_engage_range: check.distance("auto_engage.range", combat.auto_engage.range),
    })
}

pub fn sides(check: &mut Checker, files: &Files) -> Table<Side> {
    let sides = &files.units.sides;
    check.table("sides", "side", sides, |check, side| Side {
        player: side.player,
        attacks: check.ids("attacks", "side", sides, &side.attacks),
    })
}

pub fn kinds(check: &mut Checker, files: &Files) -> Table<UnitKind> {
    check.table("units", "unit kind", &files.units.units, |check, kind| UnitKind {
        name: check.name("name", &kind.name),
        plural: check.name("plural", &kind.plural),
        side: check.id("side", "side", &files.units.sides, &kind.side),
        hp: check.whole("hp", kind.hp, 1..=MAX_HP) as u32,
        attack: attack(check, kind, files.units.combat.body_radius),
        speed: check.number("speed", kind.speed, 0.0..=MAX_SPEED),
        guard: kind.guard.as_ref().map(|guard| ai::definitions::guard(check, guard)),
        flee: kind.flee.as_ref().map(|flee| ai::definitions::flee(check, flee, kind.guard.is_some())),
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
