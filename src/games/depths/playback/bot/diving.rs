//! What the bot does in a dive: it explores while healthy, and heads for the stairs once it is not.

use super::Bot;
use crate::games::depths::{
    rules::{Cell, Direction, PotionEffect},
    sim::{Act, Dive, Enemy, View},
};

/// Below this percentage of health, counting its healing Potions, the bot stops chasing and heads for the stairs.
const WARY: u32 = 60;
/// After this many turns the bot heads for the stairs, and after twice as many it abandons the dive.
const LONG_DIVE: u32 = 1500;

fn distance(from: Cell, to: Cell) -> i32 {
    (from - to).abs().element_sum()
}

impl Bot {
    pub(super) fn next_dive_act(&mut self, view: View, dive: &Dive) -> Act {
        if dive.turns >= 2 * LONG_DIVE {
            return Act::Leave;
        }
        let at = view.state.at;
        let near: Vec<_> =
            view.enemies_in_sight().filter(|enemy| enemy.is_alert && distance(enemy.at, at) <= 3).collect();
        if let Some(act) = self.is_careful.then(|| potion(view, dive, &near)).flatten() {
            return act;
        }
        let beside =
            view.enemies_in_sight().filter_map(|enemy| Some((enemy.health, Direction::between(at, enemy.at)?)));
        if let Some((_, way)) = beside.min_by_key(|&(health, _)| health).filter(|_| !dive.is_invisible(view.rules)) {
            return Act::Step(way);
        }
        // Whoever closes the gap takes the first hit, so wait a turn for the enemy to do it.
        self.has_waited = !self.has_waited && near.iter().any(|enemy| distance(enemy.at, at) == 2);
        if self.has_waited {
            return Act::Wait;
        }
        self.way_on(view, dive).map_or(Act::Leave, Act::Step)
    }

    fn way_on(&mut self, view: View, dive: &Dive) -> Option<Direction> {
        let at = view.state.at;
        let full = view.stats().health;
        let stairs = dive.floor.stairs;
        let healing = view.rules.diver.potions.iter().zip(&dive.belt).map(|((_, potion), count)| match potion.effect {
            PotionEffect::Heal { percent } if self.is_careful => percent.get() * count,
            _ => 0,
        });
        let is_bold = dive.health * 100 / full + healing.sum::<u32>() >= WARY && dive.turns < LONG_DIVE;
        let nearest = view.enemies_in_sight().map(|enemy| enemy.at).min_by_key(|&enemy| distance(enemy, at));
        self.quarry = nearest
            .or(self.quarry)
            .filter(|&quarry| quarry != at && quarry != stairs && is_bold && !dive.is_invisible(view.rules));

        let to_stairs = || view.way_to(|cell| cell == stairs);
        let is_edge = |cell| cell != stairs && view.borders_unexplored(cell);
        let is_crystal = |cell| dive.crystal_at(cell).is_some();
        let beside_crystal = || Direction::ALL.into_iter().find(|way| is_crystal(at + way.step()));
        beside_crystal()
            .or_else(|| self.quarry.and_then(|quarry| view.way_to(|cell| cell == quarry)))
            .or_else(|| (!is_bold).then(to_stairs).flatten())
            .or_else(|| view.way_to(is_crystal))
            .or_else(|| view.way_to(is_edge))
            .or_else(to_stairs)
    }
}

fn potion(view: View, dive: &Dive, near: &[&Enemy]) -> Option<Act> {
    let rules = view.rules;
    let stats = view.stats();
    // The most damage that the nearby enemies could deal before the bot's next turn, ignoring critical hits.
    let danger = near.iter().map(|enemy| enemy.profile(rules).stats).map(|theirs| {
        f64::from(rules.diver.damage.usual(theirs.attack, stats.defence)[1])
            * f64::from(theirs.speed.div_ceil(stats.speed))
    });
    let danger: f64 = danger.sum();
    let blows_needed: f64 = near.iter().map(|enemy| f64::from(enemy.health.div_ceil(stats.attack.max(1)))).sum();
    let is_desperate = f64::from(dive.health) <= danger * 1.5;
    let is_hard = danger * blows_needed > f64::from(stats.health * 2 / 3);
    let urgency = |effect| match effect {
        PotionEffect::Heal { percent } => {
            (is_desperate || dive.health * 100 < stats.health * (85u32.saturating_sub(percent.get()))).then_some(1)
        }
        PotionEffect::Thunderbolt { radius, .. } => {
            (view.enemies_within(radius.get()).len() > 1 && (is_hard || is_desperate)).then_some(0)
        }
        PotionEffect::Teleport { .. } | PotionEffect::Invisibility { .. } => is_desperate.then_some(2),
        PotionEffect::Raise { .. } => (is_hard && dive.effects.is_empty()).then_some(3),
    };
    let useful = rules.diver.potions.iter().filter_map(|(id, potion)| Some((urgency(potion.effect)?, id)));
    useful.filter(|&(_, id)| view.allows(Act::Drink(id))).min().map(|(_, id)| Act::Drink(id))
}
