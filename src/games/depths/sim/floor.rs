//! Lays out a Tier: rooms on a lattice of plots, each joined by a corridor to the one that it grew from.
//!
//! Every room that loads is connected within itself, and corridors run only in the margins of the plots,
//! so a floor is connected by the way it is made.

use serde::{Deserialize, Serialize};

use super::Enemy;
use crate::{
    data::Id,
    games::depths::rules::{Cell, Depths, Direction, Grid, Ground, Place, Room, TierId},
    sim::{Dice, GoodId},
};

/// The gap, in tiles, between the largest room and the edge of its plot.
const MARGIN: i32 = 2;

#[derive(Serialize, Deserialize)]
pub struct Floor {
    pub ground: Ground,
    /// The upper left corner and the size of each room. The starting room is first.
    pub rooms: Vec<(Cell, Cell)>,
    pub start: Cell,
    pub stairs: Cell,
    pub enemies: Vec<Enemy>,
    pub crystals: Vec<(Cell, GoodId)>,
}

/// A room as placed on the floor.
struct Plot<'a> {
    room: &'a Room,
    /// The plot's coordinates on the lattice.
    spot: Cell,
    corner: Cell,
    is_mirrored: bool,
}

impl Plot<'_> {
    fn on_floor(&self, cell: Cell) -> Cell {
        self.corner + if self.is_mirrored { cell.with_x(self.room.size().x - 1 - cell.x) } else { cell }
    }

    fn places(&self, place: Place) -> impl Iterator<Item = Cell> {
        self.room.places(place).map(|cell| self.on_floor(cell))
    }

    fn door(&self, way: Direction) -> Cell {
        self.on_floor(self.room.door(if self.is_mirrored && way.step().x != 0 { way.opposite() } else { way }))
    }
}

/// Removes and returns a random element of `choices`.
fn draw<T>(dice: &mut Dice, choices: &mut Vec<T>) -> Option<T> {
    (!choices.is_empty()).then(|| choices.swap_remove(dice.below(choices.len() as u32) as usize))
}

/// The spot of each room, and each pair of rooms that is joined.
fn lattice(dice: &mut Dice, count: usize, loop_chance: u32) -> (Vec<Cell>, Vec<(usize, usize)>) {
    let mut spots = vec![Cell::ZERO];
    let mut links = Vec::new();
    while spots.len() < count {
        let free = spots.iter().enumerate().flat_map(|(from, &spot)| Direction::around(spot).map(|next| (from, next)));
        // Later rooms are likelier to be built on, which makes long paths rather than a clump.
        let free = free.filter(|(_, next)| !spots.contains(next)).map(|choice| (choice, 1 + 2 * choice.0 as u32));
        let (from, next) = dice.weighted(free).expect("the lattice has no end");
        let beside = (0..spots.len()).filter(|&other| Direction::between(spots[other], next).is_some());
        links.extend(
            beside.filter(|&other| other == from || dice.chance(loop_chance)).map(|other| (other, spots.len())),
        );
        spots.push(next);
    }
    let least = spots.iter().copied().fold(Cell::ZERO, Cell::min);
    (spots.into_iter().map(|spot| spot - least).collect(), links)
}

impl Floor {
    pub fn lay_out(rules: &Depths, id: TierId, dice: &mut Dice) -> Self {
        let tier = &rules[id];
        let (spots, links) = lattice(dice, tier.rooms.get() as usize, rules.dungeons.loop_chance.get());
        let opening = tier.opening.as_ref().map(|opening| &opening.rows);
        let mut rooms: Vec<_> = opening.into_iter().collect();
        let mut deck = Vec::new();
        while rooms.len() < spots.len() {
            // No room comes twice until each has come once.
            match draw(dice, &mut deck) {
                Some(room) => rooms.push(room),
                None => deck = rules.dungeon_of(id).rooms.iter().map(|room| &rules[**room]).collect(),
            }
        }
        let pitch = rooms.iter().map(|room| room.size()).fold(Cell::ZERO, Cell::max) + 2 * MARGIN;
        let plot = |(index, (room, spot)): (usize, (_, Cell))| Plot {
            room,
            spot,
            corner: spot * pitch + (pitch - Room::size(room)) / 2,
            // An opening room is never mirrored, because its tutorial hints have fixed positions.
            is_mirrored: (index > 0 || opening.is_none()) && dice.chance(50),
        };
        let plots: Vec<_> = rooms.into_iter().zip(spots).enumerate().map(plot).collect();

        let ground = build(rules, &plots, &links, pitch);
        let start = dice.one_of(plots[0].places(Place::Start)).expect("loading checks each room's places");
        let steps = ground.steps_from([start], u32::MAX, |cell| rules.tiles.is_walkable(ground.get(cell)));
        let later = |place| plots[1..].iter().flat_map(move |plot| plot.places(place));
        let farthest = later(Place::Stairs).filter_map(|cell| steps.get(cell)).max().unwrap_or(0);
        let far_enough = later(Place::Stairs).filter(|&cell| steps.get(cell) >= Some(farthest * 2 / 3));
        let stairs = dice.one_of(far_enough).expect("loading checks each room's places");

        let rooms = plots.iter().map(|plot| (plot.corner, plot.room.size())).collect();
        let mut floor = Self { ground, rooms, start, stairs, enemies: Vec::new(), crystals: Vec::new() };
        floor.spawn_enemies(rules, id, dice, later(Place::Enemy).collect());
        let mut certain: Vec<_> = plots[0].places(Place::Crystal).collect();
        let mut likely: Vec<_> = later(Place::Crystal).collect();
        if opening.is_none() {
            likely.append(&mut certain);
        }
        for _ in 0..tier.crystals.count.get() {
            let Some(at) = certain.pop().or_else(|| draw(dice, &mut likely)) else { break };
            floor.crystals.push((at, crystal(rules, id, dice, 1)));
        }
        floor
    }

    /// Spawns the Tier's enemies at random cells of `places`.
    fn spawn_enemies(&mut self, rules: &Depths, tier: TierId, dice: &mut Dice, mut places: Vec<Cell>) {
        let spawns = &rules[tier].enemies;
        let least = spawns.least_level.get();
        let most = spawns.most_level.get();
        for index in 0..spawns.count.get() as usize {
            let kind = dice.weighted(spawns.kinds.iter().map(|(kind, weight)| (**kind, weight.get())));
            let (Some(kind), Some(at)) = (kind, draw(dice, &mut places)) else { break };
            let level = least + dice.below(most - least + 1);
            let health = rules.enemies.profile(&rules[kind], level).stats.health;
            let id = Id::new(index);
            let faces_left = dice.chance(50);
            self.enemies.push(Enemy { id, kind, level, at, health, is_alert: false, faces_left, ready_at: 0 });
        }
    }

    pub fn is_in_first_room(&self, cell: Cell) -> bool {
        let (corner, size) = self.rooms[0];
        cell.cmpge(corner).all() && cell.cmplt(corner + size).all()
    }
}

/// Rolls a Tier's Crystal table `draws` times, and returns the rarest result.
pub(super) fn crystal(rules: &Depths, tier: TierId, dice: &mut Dice, draws: u32) -> GoodId {
    let kinds = &rules[tier].crystals.kinds;
    let drawn = (0..draws).filter_map(|_| dice.weighted(kinds.iter().map(|(_, weight)| weight.get()).enumerate()));
    *kinds[drawn.max().unwrap_or(0)].0
}

fn build(rules: &Depths, plots: &[Plot], links: &[(usize, usize)], pitch: Cell) -> Ground {
    let tiles = &rules.tiles;
    let mut ground = Grid::new((plots.iter().map(|plot| plot.spot).fold(Cell::ZERO, Cell::max) + 1) * pitch);
    for plot in plots {
        let own = plot.room.ground(tiles, *tiles.floor);
        for cell in own.cells() {
            ground.set(plot.on_floor(cell), own.get(cell));
        }
    }
    for (from, to) in links.iter().map(|&(from, to)| (&plots[from], &plots[to])) {
        let way = Direction::between(from.spot, to.spot).expect("only neighbours are joined");
        let mut at = from.door(way);
        let end = to.door(way.opposite());
        let border = from.spot.max(to.spot) * pitch;
        let on_border = |door: Cell| if way.step().x == 0 { door.with_y(border.y) } else { door.with_x(border.x) };
        for bend in [on_border(at), on_border(end), end] {
            loop {
                for cell in Direction::block(at) {
                    ground.set(cell, ground.get(cell).or(Some(*tiles.wall)));
                }
                ground.set(at, Some(*tiles.floor));
                if at == bend {
                    break;
                }
                at += (bend - at).signum();
            }
        }
    }
    ground
}
