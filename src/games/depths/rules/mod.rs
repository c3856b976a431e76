//! The definitions of Depths. Each file is read straight into its structs; [`resolve`] checks them, and that every room
//! can be played.

mod abilities;
mod diver;
mod dungeons;
mod enemies;
mod grid;
mod rooms;
mod specials;
mod tiles;

use serde_json::Value;

pub use self::{
    abilities::*,
    diver::*,
    dungeons::*,
    enemies::*,
    grid::{Cell, Direction, Grid, steps_between, tiles_between},
    rooms::*,
    specials::*,
    tiles::*,
};
use crate::{
    data::{Check, Checker, Count, files::Name, tables, written},
    sim::Definitions,
};

type Amount = Count<0, 10_000>;
type Positive = Count<1, 10_000>;
type Chance = Count<0, 100>;
type Steps = Count<0, 100>;
type Reach = Count<1, 30>;
type Level = Count<1, 200>;

written! {
    /// Each field is a file.
    struct Depths {
        diver: Diver,
        enemies: Enemies,
        tiles: Tiles,
        rooms: Rooms,
        dungeons: Dungeons,
    }
}

tables! {
    Depths:
    Potion, PotionId, "Potion" => diver.potions;
    Ability, AbilityId, "ability" => diver.abilities;
    Special, SpecialId, "special attack" => enemies.specials;
    Breakable, BreakableId, "breakable" => tiles.breakables;
    Kind, KindId, "kind of enemy" => enemies.kinds;
    Behaviour, BehaviourId, "behaviour" => enemies.behaviours;
    Tile, TileId, "tile" => tiles.tiles;
    Room, RoomId, "room" => rooms.rooms;
    Dungeon, DungeonId, "dungeon" => dungeons.dungeons;
}

pub(super) fn resolve(check: &mut Checker, files: Value, shared: &Definitions) -> Option<Depths> {
    let depths: Depths = serde_json::from_value(files).expect("each file was read as its type");
    shared.forbid_optional_rules(check);
    depths.register_tables(check);
    depths.check(check);
    if check.has_no_errors() {
        check.under("diver", |check| depths.diver.cross_check(check));
        check.under("tiles", |check| depths.tiles.cross_check(check));
    }
    // Rooms are parsed with the tile table, so they are checked only if there is no error so far.
    if check.has_no_errors() {
        check.under("tiles.workstation", |check| depths.tiles.check_workstation(check, depths.stations()));
        check.each("rooms.rooms", &depths.rooms.rooms, |check, room| room.cross_check(check, &depths.tiles, Use::Any));
        check.under("dungeons", |check| depths.dungeons.cross_check(check, &depths, shared));
    }
    check.has_no_errors().then_some(depths)
}

impl Depths {
    /// The screens of the Workstation, in the order of their tabs.
    pub fn stations(&self) -> impl DoubleEndedIterator<Item = Station> {
        Station::ALL.into_iter().filter(|&station| station != Station::Abilities || !self.diver.abilities.is_empty())
    }

    /// Every sprite name in the files, with the key that refers to it.
    pub(super) fn sprites_named(&self) -> Vec<(String, Name)> {
        let mut named = Vec::new();
        let mut add = |key: String, name: &Name| named.push((key, name.clone()));
        for name in self.diver.sprites() {
            add("diver.sprite".into(), &name);
        }
        for &stat in Stat::ALL.iter() {
            add("diver.stats".into(), &self.diver.stats[stat].sprite);
        }
        for (id, ability) in self.diver.abilities.iter() {
            let missile = if let AbilityEffect::Shoot { missile, .. } = &ability.effect { Some(missile) } else { None };
            for name in missile.into_iter().chain([&ability.sprite]) {
                add(format!("diver.abilities.{}", self.key(id)), name);
            }
        }
        for (id, kind) in self.enemies.kinds.iter() {
            for name in kind.missile.iter().chain([&kind.sprite]) {
                add(format!("enemies.kinds.{}", self.key(id)), name);
            }
        }
        for (id, breakable) in self.tiles.breakables.iter() {
            add(format!("tiles.breakables.{}", self.key(id)), &breakable.sprite);
        }
        for (id, tile) in self.tiles.tiles.iter() {
            let sprites = tile.sprites.iter().chain(&tile.face).chain(&tile.edge);
            for name in sprites {
                add(format!("tiles.tiles.{}", self.key(id)), name);
            }
        }
        for name in self.tiles.marks.all() {
            add("tiles.marks".into(), name);
        }
        for (id, dungeon) in self.dungeons.dungeons.iter() {
            let lessons = dungeon.tiers.iter().flat_map(|tier| &tier.opening).flat_map(|opening| &opening.lessons);
            let sprites = lessons.flat_map(|lesson| lesson.icon.iter().chain([&lesson.sprite]));
            for name in sprites.chain([&dungeon.prize.sprite]) {
                add(format!("dungeons.dungeons.{}", self.key(id)), name);
            }
            // A tileset may leave out any sprite but the floor, so that a misspelt one is noticed.
            for (number, tier) in (1..).zip(&dungeon.tiers) {
                if let Some(name) = self[*self.tiles.floor].sprites.first().and_then(|floor| tier.own_sprite(floor)) {
                    add(format!("dungeons.dungeons.{}.tiers.{number}.tileset", self.key(id)), &name);
                }
            }
        }
        named
    }
}
