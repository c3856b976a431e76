//! Definitions of sides (factions), kinds of unit and their attacks, and their validation.

use bevy::math::Vec2;

use crate::{
    data::{Checker, Id, Ref, TICKS_PER_SECOND, Table, Ticks, Timer, nouns, within},
    sim::{Files, Flee, GoodId, Guard, mechanics::ai},
};

/// How many metres an attack must reach beyond the distance at which bodies touch: 0.05, less what rounding can take.
const MIN_REACH: f32 = 0.049_99;

pub type SideId = Id<Side>;
pub type UnitKindId = Id<UnitKind>;

nouns!(Side => "side", UnitKind => "unit kind");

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

/// The file format. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use indexmap::IndexMap;

    use crate::{
        data::{Count, Distance, Label, Ref, Timer, bounded, written},
        sim::{
            Good,
            mechanics::{
                ai::definitions::raw::{AutoEngage, Flee, Guard},
                production::definitions::raw::Amount,
            },
        },
    };

    /// Low enough that HP still fits a `u32` with the largest bonuses added.
    const MAX_HP: u32 = 5_000_000;

    bounded! {
        BodyRadius: 0.1..=2.0, "metres";
        Speed: 0.0..=100.0, "metres a second";
    }

    written! {
        struct Combat {
            body_radius: BodyRadius,
            pursuit_range: Distance,
            auto_engage: AutoEngage,
        }

        struct Side {
            #[serde(default)]
            player: bool,
            attacks: Vec<Ref<super::Side>>,
        }

        struct Unit {
            name: Label,
            plural: Label,
            side: Ref<super::Side>,
            hp: Count<1, MAX_HP>,
            damage: Count<0, MAX_HP>,
            attack_seconds: Option<Timer>,
            range: Option<Distance>,
            speed: Speed,
            guard: Option<Guard>,
            flee: Option<Flee>,
            #[serde(default)]
            loot: IndexMap<Ref<Good>, Amount>,
            respawn_seconds: Option<Timer>,
        }
    }
}

pub fn combat(files: &Files) -> Combat {
    let combat = &files.units.combat;
    Combat {
        body_radius: combat.body_radius.get(),
        pursuit_range: combat.pursuit_range.get(),
        auto_engage: combat.auto_engage.on,
        auto_engage_range: combat.auto_engage.range.get(),
    }
}

pub fn sides(check: &mut Checker, files: &Files) -> Table<Side> {
    check.table("sides", &files.units.sides, |_, side| Side { player: side.player, attacks: Ref::ids(&side.attacks) })
}

pub fn kinds(check: &mut Checker, files: &Files) -> Table<UnitKind> {
    check.table("units", &files.units.units, |check, kind| UnitKind {
        name: kind.name.get(),
        plural: kind.plural.get(),
        side: *kind.side,
        hp: kind.hp.get(),
        attack: attack(check, kind, files.units.combat.body_radius),
        speed: kind.speed.get(),
        guard: kind.guard.as_ref().map(ai::definitions::guard),
        flee: kind.flee.as_ref().map(|flee| ai::definitions::flee(check, flee, kind.guard.is_some())),
        loot: kind.loot.iter().map(|(good, count)| (**good, count.get().into())).collect(),
        respawn: kind.respawn_seconds.map(Timer::ticks),
    })
}

fn attack(check: &mut Checker, kind: &raw::Unit, body_radius: raw::BodyRadius) -> Option<Attack> {
    let damage = kind.damage.get();
    let (Some(seconds), Some(range)) = (kind.attack_seconds, kind.range) else {
        if damage > 0 || kind.attack_seconds.is_some() || kind.range.is_some() {
            check.complain("damage", "a kind that attacks needs both `attack_seconds` and `range`");
        }
        return None;
    };
    let range = range.get();
    let touching = 2.0 * body_radius.get();
    if range < touching + MIN_REACH {
        check.complain("range", format!("is {range}, but bodies touch at {touching}, so it could never hit"));
    }
    Some(Attack { damage, every: seconds.ticks(), range })
}
