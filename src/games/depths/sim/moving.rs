//! How enemies move, and how anybody is thrown. A body goes only where all its tiles are free, so a large one cannot
//! pass a door.

use super::{Enemy, GameMut, View};
use crate::{
    data::Id,
    games::depths::rules::{Cell, Direction, Grid, Kind},
};

/// How many extra steps an enemy will take to path around other enemies.
const DETOUR: u32 = 8;

pub(super) type Steps = Grid<Option<u32>>;

impl Steps {
    /// The steps to the nearest tile of a body.
    pub(super) fn to_body(&self, kind: &Kind, at: Cell) -> Option<u32> {
        kind.body(at).filter_map(|cell| self.get(cell)).min()
    }
}

impl View<'_> {
    /// Whether `cell` is walkable and has no actor on it.
    pub fn is_free(self, cell: Cell) -> bool {
        self.is_walkable(cell) && cell != self.state.at && self.enemy_at(cell).is_none()
    }

    /// Whether a step to `cell` would simply move the Diver there: it is free, and has neither a Crystal nor the stairs.
    pub fn can_stand_on(self, cell: Cell) -> bool {
        self.is_free(cell)
            && !self.is_stairs(cell)
            && self.under_way().is_some_and(|dive| dive.crystal_at(cell).is_none())
    }

    /// Whether the enemy's body could stand `at` another place, or at its own.
    fn has_room(self, enemy: &Enemy, at: Cell) -> bool {
        self.rules[enemy.kind].body(at).all(|cell| enemy.covers(self.rules, cell) || self.is_free(cell))
    }

    /// The steps of the enemy's body from `goals`, around other actors.
    fn steps_for(self, enemy: &Enemy, goals: impl IntoIterator<Item = Cell>, limit: u32) -> Steps {
        self.ground().steps_from(goals, limit, |at| self.has_room(enemy, at))
    }

    /// The nearest doorway on the Diver's shortest way to the stairs that the enemy can reach before her, or else the
    /// stairs themselves.
    fn post_of(self, enemy: &Enemy) -> Option<Cell> {
        let stairs = self.under_way()?.floor.stairs;
        let [hers, on] = [self.state.at, stairs]
            .map(|from| self.ground().steps_from([from], u32::MAX, |cell| self.is_walkable(cell)));
        let own = self.steps_for(enemy, [enemy.at], u32::MAX);
        let posts = self.ground().cells().filter_map(|cell| {
            let is_on_way = hers.get(cell)? + on.get(cell)? == hers.get(stairs)?;
            let is_in_time = own.get(cell)? < hers.get(cell)?;
            (is_on_way && is_in_time && (cell == stairs || self.is_narrow(cell))).then_some(cell)
        });
        posts.min_by_key(|&cell| own.get(cell))
    }
}

impl GameMut<'_> {
    /// Returns whether terrain has slowed the enemy there.
    fn move_enemy(&mut self, id: Id<Enemy>, to: Cell) -> bool {
        self.enemy_mut(id).at = to;
        self.terrain_acts_on_enemy(id, true)
    }

    fn choose_step(&mut self, enemy: Enemy, is_good: impl Fn(Cell) -> bool) -> Option<Cell> {
        let view = self.view();
        let choices = Direction::around(enemy.at).into_iter().filter(|&at| view.has_room(&enemy, at) && is_good(at));
        let choices: Vec<_> = choices.collect();
        let to = self.dive_mut().dice.one_of(choices)?;
        self.turn_enemy(enemy.id, to);
        Some(to)
    }

    /// One step to a random place beside the enemy that `is_good`. Returns false if there is none.
    pub(super) fn step_to_any(&mut self, enemy: Enemy, is_good: impl Fn(Cell) -> bool) -> bool {
        self.choose_step(enemy, is_good).map(|to| self.move_enemy(enemy.id, to)).is_some()
    }

    /// Roaming enemies keep out of fire, and out of the first room, so that it stays a safe place to arrive in and
    /// retreat to.
    pub(super) fn roam(&mut self, enemy: Enemy) -> bool {
        let view = self.view();
        let floor = &self.dive().floor;
        let may_enter = |&at: &Cell| {
            (!floor.is_in_first_room(at) || floor.is_in_first_room(enemy.at))
                && !view.rules[enemy.kind].body(at).any(|cell| view.burns(cell))
        };
        let allowed: Vec<_> = Direction::around(enemy.at).into_iter().filter(may_enter).collect();
        self.step_to_any(enemy, |at| allowed.contains(&at))
    }

    /// Up to `tiles` steps towards the Diver, who is `steps` away. Returns whether the enemy moved.
    pub(super) fn chase(&mut self, id: Id<Enemy>, steps: &Steps, tiles: u32) -> bool {
        let from = self.enemy_mut(id).at;
        for _ in 0..tiles {
            let enemy = *self.enemy_mut(id);
            let closer = self.steps_towards_diver(&enemy, steps);
            let to = (!closer.is_empty()).then(|| self.choose_step(enemy, |at| closer.contains(&at))).flatten();
            if to.is_none_or(|to| self.move_enemy(id, to)) {
                break;
            }
        }
        self.enemy_mut(id).at != from
    }

    /// The free places beside the enemy that begin a shortest path to the Diver: around other enemies if possible, and
    /// otherwise ignoring them.
    fn steps_towards_diver(&self, enemy: &Enemy, steps: &Steps) -> Vec<Cell> {
        let view = self.view();
        let kind = &self.rules[enemy.kind];
        let limit = steps.to_body(kind, enemy.at).unwrap_or(0) + DETOUR;
        let around = view.steps_for(enemy, kind.placings_over(self.state.at), limit);
        let distance = |at| if around.get(enemy.at).is_some() { around.get(at) } else { steps.to_body(kind, at) };
        let free = Direction::around(enemy.at).into_iter().filter(|&at| view.has_room(enemy, at));
        free.filter(|&at| distance(at).is_some() && distance(at) < distance(enemy.at)).collect()
    }

    /// Returns false if the enemy cannot get ahead of the Diver anywhere.
    pub(super) fn block(&mut self, enemy: Enemy) -> bool {
        let Some(post) = self.view().post_of(&enemy) else { return false };
        let steps = self.view().steps_for(&enemy, [post], u32::MAX);
        post == enemy.at || self.step_to_any(enemy, |at| steps.get(at) < steps.get(enemy.at))
    }

    /// A large enemy is too heavy to throw. Being thrown breaks off a special attack.
    pub(super) fn push_enemy(&mut self, id: Id<Enemy>, way: Direction, tiles: u32) {
        let is_large = self.rules[self.enemy_mut(id).kind].is_large();
        for _ in 0..if is_large { 0 } else { tiles } {
            let to = self.enemy_mut(id).at + way.step();
            if !self.view().is_free(to) {
                break;
            }
            self.dive_mut().tactics.telegraphs.remove(&id);
            self.move_enemy(id, to);
        }
    }

    /// She is never thrown onto the stairs or a Crystal, which she takes only by choice.
    pub(super) fn push_diver(&mut self, way: Direction, tiles: u32) {
        for _ in 0..tiles {
            let to = self.state.at + way.step();
            if !self.view().can_stand_on(to) {
                break;
            }
            self.state.at = to;
            self.terrain_acts_on_diver(false);
            self.look_around();
        }
    }
}
