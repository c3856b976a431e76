//! What terrain does to whoever steps or stands in it. It is the same for the Diver and for enemies.

use super::{Enemy, Event, GameMut, View, Who, hits::wound, turns::turn_interval};
use crate::{
    data::{Id, percent_of},
    games::depths::rules::{Cell, Terrain, TileId},
    sim::Change,
};

impl View<'_> {
    fn terrain_tile(self, cell: Cell) -> Option<(TileId, Terrain)> {
        let tile = self.ground().get(cell)?;
        Some((tile, self.rules[tile].terrain?))
    }

    pub fn terrain_at(self, cell: Cell) -> Option<Terrain> {
        self.terrain_tile(cell).map(|(_, terrain)| terrain)
    }

    pub fn burns(self, cell: Cell) -> bool {
        matches!(self.terrain_at(cell), Some(Terrain::Burns(_)))
    }

    /// If `cell` hides whoever is in it, from how many steps away they can still be noticed.
    pub(super) fn hides_beyond(self, cell: Cell) -> Option<u32> {
        if let Terrain::Hides(steps) = self.terrain_at(cell)? { Some(steps.get()) } else { None }
    }
}

impl Terrain {
    pub fn describe(self) -> String {
        match self {
            Self::Slows(turns) => format!("Whoever steps in loses {} of their turns.", turns.get()),
            Self::Hides(steps) => {
                format!("Stops sight and shots, and hides whoever is in it from beyond {} steps.", steps.get())
            }
            Self::Burns(percent) => format!("Takes {}% of the health of whoever steps or stands in it.", percent.get()),
        }
    }
}

fn burn(health: &mut u32, full: u32, percent: u32) -> Change<u32> {
    wound(health, percent_of(full, percent).min(*health - 1))
}

impl GameMut<'_> {
    pub(super) fn terrain_acts_on_diver(&mut self, has_entered: bool) {
        let view = self.view();
        let at = view.state.at;
        let stats = view.stats();
        match view.under_way().and(view.terrain_tile(at)) {
            Some((tile, Terrain::Slows(turns))) if has_entered => {
                self.dive_mut().ready_at += turn_interval(stats.speed) * u64::from(turns.get());
                self.tell(Event::Slowed { who: Who::Diver, at, tile });
            }
            Some((tile, Terrain::Burns(percent))) => {
                let health = burn(&mut self.dive_mut().health, stats.health, percent.get());
                self.tell(Event::Burned { who: Who::Diver, at, tile, health });
            }
            _ => {}
        }
    }

    /// Returns whether the enemy was slowed.
    pub(super) fn terrain_acts_on_enemy(&mut self, id: Id<Enemy>, has_entered: bool) -> bool {
        let rules = self.rules;
        let enemy = *self.enemy_mut(id);
        let who = enemy.who();
        let under = enemy.body(rules).find_map(|at| Some((at, self.view().terrain_tile(at)?)));
        match under.filter(|_| !rules[enemy.kind].ignores_terrain) {
            Some((at, (tile, Terrain::Slows(turns)))) if has_entered => {
                self.delay_enemy(id, turns.get());
                self.tell(Event::Slowed { who, at, tile });
                return true;
            }
            Some((at, (tile, Terrain::Burns(percent)))) if enemy.health > 1 => {
                let health = burn(&mut self.enemy_mut(id).health, enemy.profile(rules).stats.health, percent.get());
                self.tell(Event::Burned { who, at, tile, health });
            }
            _ => {}
        }
        false
    }
}
