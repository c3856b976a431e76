//! Special attacks. An enemy marks the tiles, stands still until the Diver has had her turns, and then hits whoever is
//! on them, other enemies included.

use super::{Enemy, Event, GameMut, Means, Telegraph, View};
use crate::{
    data::{Id, percent_of},
    games::depths::rules::{Cell, Direction, KindId, Shape, SpecialId, tiles_between},
};

/// No enemy summons while this many summoned ones are alive, which bounds the work of one turn.
const MAX_SUMMONED: usize = 4;

impl View<'_> {
    /// The least and most damage that a special attack of `enemy` would do to the Diver, short of a critical hit.
    pub fn damage_of(self, enemy: &Enemy, special: SpecialId) -> Option<[u32; 2]> {
        let percent = Some(self.rules[special].attack_percent.get()).filter(|&percent| percent > 0)?;
        Some(
            self.rules
                .diver
                .damage
                .usual(percent_of(enemy.profile(self.rules).stats.attack, percent), self.stats().defence),
        )
    }
}

impl GameMut<'_> {
    /// Returns false if the special attack cannot be made from here.
    pub(super) fn begin_special(&mut self, enemy: Enemy, special: SpecialId) -> bool {
        let rule = &self.rules[special];
        if rule.summons.is_some() && !self.may_summon() {
            return false;
        }
        let mut tiles = self.tiles_of(&enemy, rule.shape);
        tiles.retain(|&cell| self.view().is_walkable(cell) && !enemy.covers(self.rules, cell));
        let is_worth_it =
            if matches!(rule.shape, Shape::Beside(_)) { !tiles.is_empty() } else { tiles.contains(&self.state.at) };
        if is_worth_it {
            self.turn_enemy(enemy.id, self.state.at);
            let dive = self.dive_mut();
            dive.tactics
                .telegraphs
                .insert(enemy.id, Telegraph { special, tiles, due: dive.turns + rule.warning.get() });
            self.tell(Event::Telegraphed { enemy: enemy.who(), special });
        }
        is_worth_it
    }

    fn tiles_of(&mut self, enemy: &Enemy, shape: Shape) -> Vec<Cell> {
        let rules = self.rules;
        let view = self.view();
        let her = view.state.at;
        let from = enemy.nearest_tile(rules, her);
        let ahead = Direction::along(her - from).step();
        let sees_her = |range| tiles_between(from, her) <= range && view.has_sight(from, her);
        let ring = |least, most| {
            let square = Direction::square(enemy.at, most + rules[enemy.kind].size.get());
            square.filter(move |&cell| {
                let from = enemy.nearest_tile(rules, cell);
                (least..=most).contains(&tiles_between(from, cell)) && view.has_sight(from, cell)
            })
        };
        match shape {
            Shape::Line(length) if sees_her(length.get()) => (1..=length.get() as i32)
                .map(|step| from + ahead * step)
                .take_while(|&cell| !view.stops_shots(cell))
                .collect(),
            Shape::Around { from, to } => ring(from.get(), to.get()).collect(),
            Shape::Bar { range, arm } if sees_her(range.get()) => {
                let side = |way: Cell| {
                    (1..=arm.get() as i32).map(move |step| her + way * step).take_while(|&cell| !view.stops_shots(cell))
                };
                side(ahead.perp()).chain(side(-ahead.perp())).chain([her]).collect()
            }
            Shape::Rain { range, radius, chance } if sees_her(range.get()) => {
                let ways_out =
                    Direction::around(her).into_iter().filter(|&cell| view.can_stand_on(cell) && !view.burns(cell));
                let ways_out: Vec<_> = ways_out.collect();
                let near: Vec<_> =
                    Direction::square(her, radius.get()).filter(|&cell| view.has_sight(her, cell)).collect();
                let dice = &mut self.dive_mut().dice;
                let spared = dice.one_of(ways_out);
                near.into_iter()
                    .filter(|&cell| cell == her || Some(cell) != spared && dice.chance(chance.get()))
                    .collect()
            }
            Shape::Beside(count) => {
                let mut free: Vec<_> = ring(1, 1).filter(|&cell| view.is_free(cell)).collect();
                (0..count.get()).map_while(|_| super::floor::draw(&mut self.dive_mut().dice, &mut free)).collect()
            }
            Shape::Line(_) | Shape::Bar { .. } | Shape::Rain { .. } => Vec::new(),
        }
    }

    /// Spends the enemy's turn on its special attack, which lands if it is due. Returns false if it has begun none.
    pub(super) fn go_on_with_special(&mut self, id: Id<Enemy>) -> bool {
        let dive = self.dive_mut();
        let Some(telegraph) = dive.tactics.telegraphs.remove(&id) else { return false };
        if dive.turns < telegraph.due {
            dive.tactics.telegraphs.insert(id, telegraph);
        } else {
            self.land(id, telegraph);
        }
        true
    }

    fn land(&mut self, id: Id<Enemy>, Telegraph { special, tiles, .. }: Telegraph) {
        let rules = self.rules;
        let rule = &rules[special];
        let enemy = *self.enemy_mut(id);
        let attack = percent_of(enemy.profile(rules).stats.attack, rule.attack_percent.get());
        let is_harmful = rule.attack_percent.get() > 0;
        let bystanders = self.dive().floor.enemies.iter().filter(|other| is_harmful && other.id != id);
        let caught: Vec<_> = bystanders
            .filter_map(|other| Some((other.id, other.body(rules).find(|cell| tiles.contains(cell))?)))
            .collect();
        for (other, at) in caught {
            self.hit_enemy(other, at, attack, enemy.who(), Means::Special(special));
            self.slay_if_dead(other);
        }
        for &cell in &tiles {
            match &rule.summons {
                Some(kind) => self.summon(**kind, enemy.level, cell),
                None => self.tell(Event::Landed(cell)),
            }
        }
        if rule.is_fatal {
            self.enemy_mut(id).health = 0;
            self.slay_if_dead(id);
        }
        let her = self.state.at;
        if tiles.contains(&her) {
            if is_harmful {
                self.strike_diver(enemy, attack, Means::Special(special));
            }
            let away = Direction::along(her - enemy.nearest_tile(rules, her));
            self.push_diver(away, rule.pushes.get());
            self.push_diver(away.opposite(), rule.pulls.get());
        }
    }

    fn may_summon(&self) -> bool {
        self.dive().floor.enemies.iter().filter(|enemy| enemy.is_summoned()).count() < MAX_SUMMONED
    }

    fn summon(&mut self, kind: KindId, level: u32, at: Cell) {
        let rules = self.rules;
        if self.may_summon() && rules[kind].body(at).all(|cell| self.view().is_free(cell)) {
            let dive = self.dive_mut();
            let id = Id::new(Enemy::FIRST_SUMMONED.index() + dive.tactics.summoned as usize);
            dive.tactics.summoned += 1;
            // It first acts after the Diver's next turn.
            let enemy = Enemy { is_alert: true, ready_at: dive.ready_at, ..Enemy::new(rules, id, kind, level, at) };
            dive.floor.enemies.push(enemy);
            self.tell(Event::Summoned { enemy: enemy.who(), at });
        }
    }
}
