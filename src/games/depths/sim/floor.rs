//! Lays out a Tier: rooms on a lattice of plots, each joined by a corridor to the one that it grew from.
//!
//! Every room that loads is connected within itself, and corridors run only in the margins of the plots,
//! so a floor is connected by the way it is made.

use serde::{Deserialize, Serialize};

use super::Enemy;
use crate::{
    data::Id,
    games::depths::rules::{BreakableId, Cell, Depths, Direction, Does, Grid, Ground, Kind, Place, Room, TierId},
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
    #[serde(skip)]
    pub breakables: Vec<PlacedBreakable>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct PlacedBreakable {
    pub kind: BreakableId,
    pub at: Cell,
    /// How many more blows it takes.
    pub left: u32,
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
pub(super) fn draw<T>(dice: &mut Dice, choices: &mut Vec<T>) -> Option<T> {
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

/// The room that is the most corridors away from the first.
fn farthest_room(count: usize, links: &[(usize, usize)]) -> usize {
    let mut depths = vec![count; count];
    depths[0] = 0;
    for &(from, to) in links.iter().cycle().take(count * links.len()) {
        depths[to] = depths[to].min(depths[from] + 1);
        depths[from] = depths[from].min(depths[to] + 1);
    }
    (1..count).max_by_key(|&room| depths[room]).expect("a Tier has at least two rooms")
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
        let lair = rules.guardian_of(id).map(|guardian| {
            let index = farthest_room(spots.len(), &links);
            rooms[index] = &rules[*guardian.lair];
            index
        });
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
        let places_in = |is_lair: bool, place| {
            let later = plots.iter().enumerate().skip(1).filter(move |&(index, _)| (Some(index) == lair) == is_lair);
            later.flat_map(move |(_, plot)| plot.places(place))
        };
        let for_stairs = || places_in(lair.is_some(), Place::Stairs);
        let farthest = for_stairs().filter_map(|cell| steps.get(cell)).max().unwrap_or(0);
        let far_enough = for_stairs().filter(|&cell| steps.get(cell) >= Some(farthest * 2 / 3));
        let stairs = dice.one_of(far_enough).expect("loading checks each room's places");

        let rooms = plots.iter().map(|plot| (plot.corner, plot.room.size())).collect();
        let (enemies, crystals, breakables) = Default::default();
        let mut floor = Self { ground, rooms, start, stairs, enemies, crystals, breakables };
        if let Some(guardian) = rules.guardian_of(id) {
            let at = places_in(true, Place::Enemy).find_map(|place| floor.fit(rules, &rules[*guardian.kind], place));
            let at = at.expect("loading checks that the guardian fits");
            floor.enemies.push(Enemy::new(rules, Enemy::GUARDIAN, *guardian.kind, guardian.level.get(), at));
        }
        floor.spawn_enemies(rules, id, dice, places_in(false, Place::Enemy).collect());
        let mut certain: Vec<_> = plots[0].places(Place::Crystal).collect();
        let mut likely: Vec<_> =
            places_in(false, Place::Crystal).filter(|&cell| floor.enemy_at(rules, cell).is_none()).collect();
        if opening.is_none() {
            likely.append(&mut certain);
        }
        for _ in 0..tier.crystals.count.get() {
            let Some(at) = certain.pop().or_else(|| draw(dice, &mut likely)) else { break };
            floor.crystals.push((at, crystal(rules, id, dice, 1)));
        }
        floor.place_breakables(rules, id, dice, likely);
        floor
    }

    pub fn enemy_at(&self, rules: &Depths, cell: Cell) -> Option<&Enemy> {
        self.enemies.iter().find(|enemy| enemy.covers(rules, cell))
    }

    /// Where an enemy of this kind can stand so that it covers `place`.
    fn fit(&self, rules: &Depths, kind: &Kind, place: Cell) -> Option<Cell> {
        let is_bare = |cell| {
            rules.tiles.is_walkable(self.ground.get(cell))
                && cell != self.stairs
                && self.enemy_at(rules, cell).is_none()
        };
        kind.placings_over(place).find(|&at| kind.body(at).all(is_bare))
    }

    /// Puts the Tier's breakables at random cells of `places`, but none where it would cut any floor off.
    fn place_breakables(&mut self, rules: &Depths, tier: TierId, dice: &mut Dice, mut places: Vec<Cell>) {
        let wanted = rules[tier].breakables.iter().flat_map(|(kind, count)| (0..count.get()).map(move |_| **kind));
        for kind in wanted {
            while let Some(at) = draw(dice, &mut places) {
                self.breakables.push(PlacedBreakable { kind, at, left: rules[kind].turns.get() });
                if self.is_connected(rules) {
                    break;
                }
                self.breakables.pop();
            }
        }
    }

    /// Whether every open tile, each breakable and the stairs can be walked up to, with nothing broken.
    fn is_connected(&self, rules: &Depths) -> bool {
        let is_floor = |cell| rules.tiles.is_walkable(self.ground.get(cell));
        let is_open = |cell| is_floor(cell) && cell != self.stairs && self.breakables.iter().all(|it| it.at != cell);
        let steps = self.ground.steps_from([self.start], u32::MAX, is_open);
        let is_reached = |cell| steps.get(cell).is_some();
        self.ground
            .cells()
            .filter(|&cell| is_floor(cell))
            .all(|cell| is_reached(cell) || Direction::around(cell).into_iter().any(is_reached))
    }

    /// Spawns the Tier's enemies at random cells of `places`.
    fn spawn_enemies(&mut self, rules: &Depths, tier: TierId, dice: &mut Dice, mut places: Vec<Cell>) {
        let spawns = &rules[tier].enemies;
        let least = spawns.least_level.get();
        let most = spawns.most_level.get();
        for index in 0..spawns.count.get() as usize {
            let kind = dice.weighted(spawns.kinds.iter().map(|(kind, weight)| (**kind, weight.get())));
            let Some((kind, at)) =
                kind.and_then(|kind| Some((kind, self.take_place(rules, &rules[kind], dice, &mut places)?)))
            else {
                if places.is_empty() {
                    break;
                }
                continue;
            };
            let level = least + dice.below(most - least + 1);
            let enemy = Enemy { faces_left: dice.chance(50), ..Enemy::new(rules, Id::new(index), kind, level, at) };
            places.retain(|&place| !enemy.covers(rules, place));
            self.enemies.push(enemy);
        }
    }

    /// Chooses one of the `places` in which an enemy of this kind fits, and returns where it stands.
    fn take_place(&self, rules: &Depths, kind: &Kind, dice: &mut Dice, places: &mut Vec<Cell>) -> Option<Cell> {
        let fitting = (0..places.len()).filter(|&index| self.fit(rules, kind, places[index]).is_some());
        let index = if rules[*kind.behaviour].can(|does| matches!(does, Does::Block)) {
            // It starts as near to the stairs as it can, so as to be ahead of the Diver.
            let steps =
                self.ground.steps_from([self.stairs], u32::MAX, |cell| rules.tiles.is_walkable(self.ground.get(cell)));
            fitting.min_by_key(|&index| steps.get(places[index]))
        } else {
            Some(fitting.collect::<Vec<_>>())
                .filter(|fitting| !fitting.is_empty())
                .and_then(|fitting| dice.one_of(fitting))
        };
        self.fit(rules, kind, places.swap_remove(index?))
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
