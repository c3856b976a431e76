//! Definitions of sides (factions), kinds of unit and their attacks, and their validation.

use std::fmt;

use bevy::math::{Rect, Vec2};

use crate::{
    data::{Checker, Id, MAX_DEFINITIONS, Ref, TICKS_PER_SECOND, Table, Ticks, Timer, nouns},
    sim::{BuildingId, Files, Flee, Gives, GoodId, Guard, Stat, StatusId, mechanics::ai},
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
    /// What every unit of the kind has on top of the values above.
    pub gives: Gives,
    /// The status that each of its basic attacks applies.
    pub inflicts: Option<StatusId>,
    pub structure: Option<Structure>,
}

/// What makes a unit a square that never moves, and that others walk round while it stands.
#[derive(Clone, Copy)]
pub struct Structure {
    /// The side of the square, in metres.
    pub size: f32,
    /// Half the side of the square less a body's radius. Range is measured to this, as if bodies lined the edge.
    core: f32,
    /// The Building that the unit fights for. Each Building with HP has a kind of its own, with one unit.
    pub building: Option<BuildingId>,
}

impl Structure {
    fn new(size: f32, files: &Files, building: Option<BuildingId>) -> Self {
        Self { size, core: (size / 2.0 - files.units.combat.body_radius.get()).max(0.0), building }
    }

    pub fn area(self, centre: Vec2) -> Rect {
        Rect::from_center_size(centre, Vec2::splat(self.size))
    }
}

impl UnitKind {
    /// Metres a tick.
    pub fn step(&self) -> f32 {
        self.speed / TICKS_PER_SECOND as f32
    }

    /// The point of a unit at `at` to which range and sight are measured from `from`.
    pub fn nearest_point(&self, at: Vec2, from: Vec2) -> Vec2 {
        self.structure.map_or(at, |Structure { core, .. }| from.clamp(at - core, at + core))
    }

    /// Whether it is a structure that cannot fight back.
    pub(in crate::sim) fn is_passive_structure(&self) -> bool {
        self.structure.is_some() && self.attack.is_none()
    }

    pub fn building(&self) -> Option<BuildingId> {
        self.structure?.building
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

impl fmt::Display for Attack {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} damage every {}, range {} m", self.damage, self.every, (self.range * 100.0).round() / 100.0)
    }
}

/// The file format. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use indexmap::IndexMap;

    use crate::{
        data::{Count, Distance, Label, Name, Ref, Timer, bounded, written},
        sim::{
            Good, StatBonuses, Status,
            mechanics::{
                ai::definitions::raw::{AutoEngage, Flee, Guard},
                production::definitions::raw::Amount,
            },
        },
    };

    /// Low enough that HP still fits a `u32` with the largest bonuses added.
    pub const MAX_HP: u32 = 5_000_000;

    bounded! {
        BodyRadius: 0.1..=2.0, "metres";
        Speed: 0.0..=100.0, "metres a second";
        StructureSize: 1.0..=50.0, "metres";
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
            #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
            gives: StatBonuses,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            inflicts: Option<Ref<Status>>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            structure: Option<Structure>,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            model: Option<Name>,
        }

        struct Structure {
            size: StructureSize,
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
    let mut kinds = check.table("units", &files.units.units, |check, kind| UnitKind {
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
        gives: innate_stats(check, kind),
        inflicts: kind.inflicts.as_deref().copied(),
        structure: structure(check, kind, files),
    });
    add_buildings(check, files, &mut kinds);
    kinds
}

fn innate_stats(check: &mut Checker, kind: &raw::Unit) -> Gives {
    if kind.gives.contains_key(&Stat::Life) {
        check.complain("gives.life", "a kind's own HP is its `hp`");
    }
    Gives::read(check, &kind.gives)
}

fn structure(check: &mut Checker, kind: &raw::Unit, files: &Files) -> Option<Structure> {
    let size = kind.structure.as_ref()?.size.get();
    let ways_to_move = [
        ("speed", kind.speed.get() > 0.0),
        ("guard", kind.guard.is_some()),
        ("flee", kind.flee.is_some()),
        ("respawn_seconds", kind.respawn_seconds.is_some()),
    ];
    for (field, _) in ways_to_move.into_iter().filter(|&(_, is_given)| is_given) {
        check.complain(field, "a structure has speed 0, and no `guard`, `flee` or `respawn_seconds`");
    }
    if let Some(range) = kind.range {
        check_structure_range(check, "range", range.get(), size, files);
    }
    Some(Structure::new(size, files, None))
}

/// A structure's own range counts from its centre.
fn check_structure_range(check: &mut Checker, field: &str, range: f32, size: f32, files: &Files) {
    let nearest = size / 2.0 + files.units.combat.body_radius.get();
    if range < nearest + MIN_REACH {
        check.complain(
            field,
            format!("is {range}, but no body comes within {nearest} of its centre, so it could never hit"),
        );
    }
}

/// Adds a kind for each Building that has HP, so that combat treats it as it does any structure.
fn add_buildings(check: &mut Checker, files: &Files, kinds: &mut Table<UnitKind>) {
    let size = files.map.map.pad_size.get();
    let players_side = files.units.sides.values().position(|side| side.player).map(Id::new);
    for (index, (key, building)) in files.economy.buildings.iter().enumerate() {
        check.under(format!("buildings.{key}"), |check| {
            let Some(hp) = building.hp else {
                if building.attack.is_some() {
                    check.complain("attack", "a Building that attacks needs `hp`, so that it can be attacked in turn");
                }
                return;
            };
            let Some(side) = players_side else { return check.complain("hp", "no side is the player's") };
            let attack = building.attack.as_ref().map(|attack| {
                check_structure_range(check, "attack.range", attack.range.get(), size, files);
                Attack { damage: attack.damage.get(), every: attack.seconds.ticks(), range: attack.range.get() }
            });
            let kind = UnitKind {
                name: building.name.get(),
                plural: building.name.get(),
                side,
                hp: hp.get(),
                attack,
                speed: 0.0,
                guard: None,
                flee: None,
                loot: Vec::new(),
                respawn: None,
                gives: Gives::default(),
                inflicts: None,
                structure: Some(Structure::new(size, files, Some(Id::new(index)))),
            };
            if kinds.len() >= MAX_DEFINITIONS {
                check.complain(
                    "hp",
                    format!("kinds of unit and Buildings with HP are limited to {MAX_DEFINITIONS} in all"),
                );
            } else if files.map.map.spawns.contains_key(key) || !kinds.add(key.clone(), kind) {
                check
                    .complain("hp", "a unit or a kind of unit has the same id, so an attack could not tell them apart");
            }
        });
    }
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
