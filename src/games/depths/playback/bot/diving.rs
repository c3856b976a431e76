//! What the bot does in a dive: it explores while healthy, and heads for the stairs once it is not.

use super::{Bot, tactics};
use crate::{
    games::depths::{
        rules::{Direction, PotionEffect},
        sim::{Act, Dive, Enemy, Seen, View},
    },
    playback::Route,
};

/// Below this percentage of health, counting its healing Potions, the bot stops chasing and heads for the stairs.
const WARY: u32 = 60;
/// After this many turns the bot heads for the stairs, and after twice as many it abandons the dive.
const LONG_DIVE: u32 = 1500;

impl Bot {
    pub(super) fn next_dive_act(&mut self, view: View, dive: &Dive) -> Act {
        if dive.turns >= 2 * LONG_DIVE {
            return Act::Leave;
        }
        let at = view.state.at;
        let gap = |enemy: &Enemy| enemy.gap_to(view.rules, at);
        let near: Vec<_> = view.enemies_in_sight().filter(|enemy| enemy.is_alert && gap(enemy) <= 3).collect();
        let is_hidden = dive.is_invisible(view.rules) && view.guardian().is_none_or(|guardian| !guardian.is_alert);
        let tactic = |tactic: fn(View, &Dive) -> Option<Act>| self.has_tactics.then(|| tactic(view, dive)).flatten();
        let urgent = tactic(tactics::escape)
            .or_else(|| tactic(tactics::mend))
            .or_else(|| self.is_careful.then(|| potion(view, dive, &near)).flatten())
            .or_else(|| tactic(tactics::shoot).filter(|_| !is_hidden && dive.tactics.dash.is_none()))
            .or_else(|| tactic(|view, _| tactics::close_in(view)).filter(|_| !is_hidden));
        if let Some(act) = urgent {
            return act;
        }
        let beside = view
            .enemies_in_sight()
            .filter_map(|enemy| Some((enemy.health, Direction::between(at, enemy.nearest_tile(view.rules, at))?)));
        if let Some((_, way)) = beside.min_by_key(|&(health, _)| health).filter(|_| !is_hidden) {
            self.patience = tactics::PATIENCE;
            return Act::Step(way);
        }
        if self.has_tactics && dive.tactics.dash.is_none() {
            if let Some(act) = self.hold_a_door(view) {
                return act;
            }
            // Whoever closes the gap takes the first hit, so wait a turn for the enemy to do it.
            self.has_waited =
                !self.has_waited && near.iter().any(|enemy| gap(enemy) == 2 && tactics::comes_by_itself(view, enemy));
            if self.has_waited {
                return Act::Wait;
            }
        }
        match self.way_on(view, dive, is_hidden) {
            Some(way) if self.has_tactics && dive.is_marked(at + way.step()) && !dive.is_marked(at) => Act::Wait,
            way => way.map_or(Act::Leave, Act::Step),
        }
    }

    fn way_on(&mut self, view: View, dive: &Dive, is_hidden: bool) -> Option<Direction> {
        let at = view.state.at;
        let full = view.stats().health;
        let stairs = dive.floor.stairs;
        let healing = view.rules.diver.potions.iter().zip(&dive.belt).map(|((_, potion), count)| match potion.effect {
            PotionEffect::Heal { percent } if self.is_careful => percent.get() * count,
            _ => 0,
        });
        let is_well = dive.health * 100 / full + healing.sum::<u32>() >= WARY;
        let is_bold = is_well && dive.turns < LONG_DIVE && self.bot_goal.route == Route::Thorough;
        let nearest = view.enemies_in_sight().min_by_key(|enemy| enemy.gap_to(view.rules, at));
        // An enemy that shoots would only follow, so even a wary bot goes for it.
        let is_pressed = nearest.is_some_and(|enemy| enemy.is_alert);
        self.quarry = nearest.map(|enemy| enemy.nearest_tile(view.rules, at)).or(self.quarry).filter(|&quarry| {
            quarry != at && (quarry != stairs || nearest.is_some()) && (is_bold || is_pressed) && !is_hidden
        });

        // A sealed prize can only be had through its guardian.
        let to_stairs = || match view.guardian() {
            Some(guardian) => view.way_to(|cell| view.seen(stairs) != Seen::Never && guardian.covers(view.rules, cell)),
            None => view.way_to(|cell| cell == stairs),
        };
        let is_crystal = |cell| dive.crystal_at(cell).is_some() && (cell != stairs || view.guardian().is_none());
        let is_loot = |cell| is_crystal(cell) || is_bold && view.breakable_at(cell).is_some();
        let beside_crystal = || Direction::ALL.into_iter().find(|way| !is_pressed && is_crystal(at + way.step()));
        beside_crystal()
            .or_else(|| self.quarry.and_then(|quarry| view.way_to(|cell| cell == quarry)))
            .or_else(|| (!is_bold).then(to_stairs).flatten())
            .or_else(|| view.way_to(is_loot))
            .or_else(|| view.way_to(|cell| view.is_worth_exploring(cell)))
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
            (view.enemies_around(view.state.at, radius.get()).len() > 1 && (is_hard || is_desperate)).then_some(0)
        }
        PotionEffect::Teleport { .. } | PotionEffect::Invisibility { .. } => is_desperate.then_some(2),
        PotionEffect::Stun { .. } => (is_hard && dive.tactics.stunned.is_empty()).then_some(2),
        PotionEffect::Recharge => (is_hard && dive.tactics.recharging.len() > 2).then_some(3),
        PotionEffect::Raise { .. } => (is_hard && dive.effects.is_empty()).then_some(3),
    };
    let useful = rules.diver.potions.iter().filter_map(|(id, potion)| Some((urgency(potion.effect)?, id)));
    useful.filter(|&(_, id)| view.allows(Act::Drink(id))).min().map(|(_, id)| Act::Drink(id))
}
