//! `tiles.ron`: what the signs of a room stand for, and the Workstation.

use super::{Direction, Grid, Place, Reach, Room, TileId};
use crate::data::{
    Checker, Count, Ref, Table,
    files::{Name, Whole},
    is_default,
    looks::Hex,
    written,
};

written! {
    struct Tiles {
        #[serde(default, skip_serializing)]
        _version as "version": Whole,
        tiles: Table<Tile>,
        floor: Ref<Tile>,
        wall: Ref<Tile>,
        workstation: Workstation,
        marks: Marks,
        #[serde(default, skip_serializing_if = "Table::is_empty")]
        breakables: Table<Breakable>,
    }

    struct Tile {
        sign: char,
        #[serde(default)]
        blocks: Blocks,
        sprites: Vec<Name>,
        #[serde(default)]
        face: Vec<Name>,
        #[serde(default)]
        edge: Vec<Name>,
        #[serde(default)]
        glows: bool,
        station: Option<Station>,
        /// It stops shots.
        #[serde(default, skip_serializing_if = "is_default")]
        is_cover as "cover": bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        terrain: Option<Terrain>,
    }

    /// What a tile does to whoever is in it, on either side.
    #[derive(Clone, Copy)]
    enum Terrain {
        /// Stepping in takes this many turns more.
        Slows(Reach),
        /// It stops sight and shots. Whoever is in it is noticed, shot at or able to shoot only within this many steps.
        Hides(Reach),
        /// Each step or turn in it takes this percentage of full health, but never the last point.
        Burns(Count<1, 100>),
    }

    /// A rock or a chest. It blocks the way until it is broken, and then gives a Crystal.
    struct Breakable {
        name: String,
        /// Its frames are the stages of its breaking.
        sprite: Name,
        turns: Reach,
        /// The Crystal is one of this many of the Tier's rarest.
        among_rarest: Reach,
    }

    /// The hub room, where the player crafts, packs and spends stat points between dives.
    struct Workstation {
        name: String,
        tint: Hex,
        /// The tile under the Diver's start position.
        floor: Ref<Tile>,
        rows: Room,
    }

    /// Sprites for the stairs, HUD icons and effects.
    struct Marks {
        stairs: Name,
        xp: Name,
        weight: Name,
        alert: Name,
        lost: Name,
        strike: Name,
        defeat: Name,
        thunderbolt: Name,
        gain: Name,
        teleport: Name,
        #[serde(skip_serializing_if = "Option::is_none")]
        stunned: Option<Name>,
        /// Drawn over a prize while its guardian lives.
        #[serde(skip_serializing_if = "Option::is_none")]
        seal: Option<Name>,
    }

    #[derive(Clone, Copy, Default, PartialEq)]
    enum Blocks {
        #[default]
        Nothing,
        Feet,
        /// Blocks both sight and movement.
        Sight,
    }

    /// The screen that opens when the Diver walks into a tile. The variant names appear in scripts and recordings.
    #[derive(Debug, Clone, Copy, PartialEq)]
    enum Station {
        Crafting,
        Loadout,
        Points,
        WayDown,
        Games,
        Abilities,
    }
}

impl Station {
    pub(super) const ALL: [Self; 6] =
        [Self::Crafting, Self::Loadout, Self::Points, Self::Abilities, Self::WayDown, Self::Games];
}

/// A map of tiles, in which `None` is solid rock.
pub type Ground = Grid<Option<TileId>>;

impl Marks {
    pub(super) fn all(&self) -> impl Iterator<Item = &Name> {
        let Self { stairs, xp, weight, alert, lost, strike, defeat, thunderbolt, gain, teleport, stunned, seal } = self;
        [stairs, xp, weight, alert, lost, strike, defeat, thunderbolt, gain, teleport]
            .into_iter()
            .chain(stunned)
            .chain(seal)
    }
}

impl Tiles {
    pub(super) fn cross_check(&self, check: &mut Checker) {
        let mut signs = Vec::new();
        check.each("tiles", &self.tiles, |check, tile| {
            if tile.sign == ' ' || Place::of(tile.sign).is_some() || signs.contains(&tile.sign) {
                check.complain("sign", format!("'{}' already has a meaning", tile.sign));
            }
            signs.push(tile.sign);
        });
        let floors = [("floor", &self.floor), ("workstation.floor", &self.workstation.floor)];
        for (field, tile) in floors.into_iter().chain([("wall", &self.wall)]) {
            let is_wall = field == "wall";
            if self.is_walkable(Some(**tile)) == is_wall {
                check.complain(field, if is_wall { "must block the way" } else { "must not block the way" });
            }
        }
    }

    pub(super) fn check_workstation(&self, check: &mut Checker, mut needed: impl Iterator<Item = Station>) {
        let room = &self.workstation.rows;
        if !check.under("rows", |check| room.check_signs(check, self)) {
            return;
        }
        let ground = self.workstation_ground();
        let start = room.places(Place::Start).next();
        let steps = ground.steps_from(start, u32::MAX, |cell| self.is_walkable(ground.get(cell)));
        let within_reach =
            ground.cells().filter(|&cell| Direction::around(cell).iter().any(|&by| steps.get(by).is_some()));
        let stations: Vec<_> = within_reach.filter_map(|cell| self.tiles[ground.get(cell)?].station).collect();
        if let Some(missing) = needed.find(|station| !stations.contains(station)) {
            check.complain("rows", format!("she cannot walk from a start, @, to a tile with `station: {missing:?}`"));
        }
    }

    pub fn workstation_ground(&self) -> Ground {
        self.workstation.rows.ground(self, *self.workstation.floor)
    }

    pub(super) fn tile_with_sign(&self, sign: char) -> Option<TileId> {
        self.tiles.ids_where(|tile| tile.sign == sign).next()
    }

    /// A tile has no display name, so text calls it by its id.
    pub fn name_of(&self, tile: TileId) -> String {
        self.tiles.key(tile).replace('_', " ")
    }

    pub fn blocks(&self, tile: Option<TileId>) -> Blocks {
        tile.map_or(Blocks::Sight, |tile| self.tiles[tile].blocks)
    }

    pub fn is_walkable(&self, tile: Option<TileId>) -> bool {
        self.blocks(tile) == Blocks::Nothing
    }
}
