//! `rooms.ron`: rooms as rows of characters ("signs"). Any room that loads can be joined to any other, and walked
//! through.

use serde::{Deserialize, Serialize};

use super::{Cell, Direction, Grid, Ground, TileId, Tiles};
use crate::data::{Check, Checker, Table, files::Whole, written};

/// The longest side of a room, in tiles.
const MAX_SIDE: i32 = 40;

written! {
    struct Rooms {
        #[serde(default, skip_serializing)]
        _version as "version": Whole,
        rooms: Table<Room>,
    }
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Room(Vec<String>);

/// What a room's signs mean depends on the tiles, so they are left to [`Room::cross_check`].
impl Check for Room {}

/// A marked cell of a room, where floor generation may put the start, the stairs, an enemy, a Crystal or a door.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Start,
    Stairs,
    Enemy,
    Crystal,
    Door,
}

impl Place {
    pub(super) fn of(sign: char) -> Option<Self> {
        [Self::Start, Self::Stairs, Self::Enemy, Self::Crystal, Self::Door].into_iter().find(|it| it.sign() == sign)
    }

    fn sign(self) -> char {
        ['@', '>', 'e', 'c', '+'][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Any,
    /// An opening room always comes first, so it never has the stairs.
    Opening,
}

impl Room {
    pub fn size(&self) -> Cell {
        Cell::new(self.0.first().map_or(0, |row| row.chars().count() as i32), self.0.len() as i32)
    }

    fn signs(&self) -> impl Iterator<Item = (Cell, char)> {
        (0..).zip(&self.0).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, sign)| (Cell::new(x, y), sign)))
    }

    pub fn places(&self, place: Place) -> impl Iterator<Item = Cell> {
        self.signs().filter(move |&(_, sign)| sign == place.sign()).map(|(cell, _)| cell)
    }

    fn doors(&self, way: Direction) -> impl Iterator<Item = Cell> {
        let is_outside = |cell: Cell| cell.min_element() < 0 || cell.cmpge(self.size()).any();
        self.places(Place::Door).filter(move |&door| is_outside(door + way.step()))
    }

    pub fn door(&self, way: Direction) -> Cell {
        self.doors(way).next().expect("loading checks the doors")
    }

    /// The room's tiles, with `floor` under each [`Place`] and the doors walled up.
    pub fn ground(&self, tiles: &Tiles, floor: TileId) -> Ground {
        let mut ground = Grid::new(self.size());
        for (cell, sign) in self.signs() {
            let under = |place| if place == Place::Door { *tiles.wall } else { floor };
            ground.set(cell, Place::of(sign).map(under).or(tiles.tile_with_sign(sign)));
        }
        ground
    }

    /// Checks the room's size and signs. Returns whether they are valid.
    pub(super) fn check_signs(&self, check: &mut Checker, tiles: &Tiles) -> bool {
        let size = self.size();
        let is_known = |sign| sign == ' ' || Place::of(sign).is_some() || tiles.tile_with_sign(sign).is_some();
        if size.min_element() < 3 || size.max_element() > MAX_SIDE {
            check.complain("", format!("must be from 3 to {MAX_SIDE} tiles wide and high"));
        } else if let Some(row) = self.0.iter().position(|row| row.chars().count() as i32 != size.x) {
            check.complain(&(row + 1).to_string(), format!("must be {} signs long, as the first row is", size.x));
        } else if let Some((cell, sign)) = self.signs().find(|&(_, sign)| !is_known(sign)) {
            complain_at(check, cell, &format!("no tile has the sign '{sign}'"));
        } else {
            return true;
        }
        false
    }

    pub(super) fn cross_check(&self, check: &mut Checker, tiles: &Tiles, used_as: Use) {
        if !self.check_signs(check, tiles) {
            return;
        }
        let needed = [(Place::Start, "start"), (Place::Stairs, "stairs")];
        let mut needed = needed.into_iter().filter(|&(place, _)| used_as == Use::Any || place == Place::Start);
        if let Some((place, name)) = needed.find(|&(place, _)| self.places(place).next().is_none()) {
            return check.complain("", format!("needs a place for the {name}, {}", place.sign()));
        }
        if Direction::ALL.iter().any(|&way| self.doors(way).count() != 1) || self.places(Place::Door).count() != 4 {
            return check.complain("", "needs one door, +, on each of its four outer edges, and no other");
        }
        let ground = self.ground(tiles, *tiles.floor);
        let is_floor = |cell| tiles.is_walkable(ground.get(cell));
        let floor = || ground.cells().filter(|&cell| is_floor(cell));
        // The stairs end a dive, so no path may have to cross them.
        let cut_off = |stairs: Option<Cell>| {
            let steps = ground
                .steps_from(self.places(Place::Start).take(1), u32::MAX, |cell| is_floor(cell) && Some(cell) != stairs);
            let inside_doors = Direction::ALL.map(|way| self.door(way) - way.step());
            floor().filter(|&cell| Some(cell) != stairs).chain(inside_doors).find(|&cell| steps.get(cell).is_none())
        };
        if let Some(cell) = floor().find(|&cell| Direction::around(cell).iter().any(|&next| ground.get(next).is_none()))
        {
            complain_at(check, cell, "the floor here needs a wall between it and the outside");
        } else if let Some(cell) = cut_off(None) {
            complain_at(check, cell, "there must be a floor here that can be walked to from the start");
        } else if let Some(stairs) = self.places(Place::Stairs).find(|&stairs| cut_off(Some(stairs)).is_some()) {
            complain_at(check, stairs, "stairs here would block the way to a door, or to a part of the room");
        }
    }
}

fn complain_at(check: &mut Checker, cell: Cell, cause: &str) {
    check.complain(&(cell.y + 1).to_string(), format!("at sign {}, {cause}", cell.x + 1));
}
