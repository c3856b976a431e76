//! How a bot fights: it leaves telegraphed areas first, then casts a power, then attacks the nearest enemy. Between
//! attacks it uses its speed: it dodges out of a crowd, and with a ranged attack it steps back.

use bevy::math::Vec2;

use crate::{
    data::{Ticks, within},
    games::campaign::sim::{Act, Enemy, PowerSlot, View},
    sim::{Intent, Order, Stat, UnitId, UnitView, mechanics::hazards::Hazard, nearest},
};

/// The bot's reaction time: it ignores a telegraph that has shown for less than this.
const NOTICING: Ticks = Ticks(8);
/// How many metres the bot keeps clear of a telegraphed area.
const MARGIN: f32 = 0.5;
/// The bot attacks an idle enemy within this many metres, if nothing is in the way.
const PICKS_A_FIGHT: f32 = 10.0;
/// An enemy within this many metres is about to hit.
const CLOSE: f32 = 2.6;
/// The bot steps back only if its next attack is this far off.
const TIME_TO_STEP: Ticks = Ticks(9);
/// The bot casts nothing that has more than this chance of a backlash.
const BACKLASH_PERCENT: u32 = 15;
/// The bot drinks from the flask below this percentage of maximum HP.
const DRINK_BELOW_PERCENT: u32 = 45;

/// The bot's combat orders, or `None` when there is no fight.
pub(super) fn orders(view: View, is_careful: bool) -> Option<Vec<Order>> {
    let me = view.me();
    let sheet = view.sheet();
    let near = view.enemies().filter(|(unit, enemy)| {
        let is_at_hand = within(unit.at, me.at, PICKS_A_FIGHT) && view.game.is_clear(me.at, unit.at);
        (enemy.is_alert || is_at_hand) && !matches!(unit.intent, Intent::Return { .. })
    });
    let closest = nearest(near.map(|(unit, _)| unit), me.at)?;
    let in_reach = |unit: &UnitView| {
        within(me.at, unit.at, sheet.reach() + view.extra_radius(unit.id) + 0.1) && view.is_in_sight(me.at, unit.at)
    };
    let target = me
        .intent
        .target()
        .map(|target| view.game.unit(target))
        .filter(|unit| unit.is_alive() && in_reach(unit))
        .unwrap_or(closest);

    let is_thirsty = me.health.current() * 100 < me.health.max() * DRINK_BELOW_PERCENT;
    let mut orders: Vec<Order> = is_thirsty.then(|| Act::Drink.into()).into_iter().collect();
    let harmful = view.area_attacks().filter(|(_, attack)| attack.is_hostile() && attack.hit.damage > 0);
    let is_seen = |hazard: &&Hazard| is_careful && hazard.timing.shown + NOTICING <= view.now();
    let threats: Vec<_> = harmful.map(|(hazard, _)| hazard).filter(is_seen).collect();
    if let Some(lands) =
        threats.iter().filter(|hazard| hazard.area.covers(me.at, 0.15)).map(|hazard| hazard.timing.lands).min()
    {
        orders.extend(escape(view, &threats, lands - view.now()));
        return Some(orders);
    }
    if let Some(home) = far_home(view, target.id).filter(|_| threats.is_empty()) {
        orders.extend(me.intent.destination().is_none_or(|to| !within(to, home, 1.5)).then(|| Act::Walk(home).into()));
        return Some(orders);
    }
    for (which, worth_casting) in [(PowerSlot::Ultimate, 4), (PowerSlot::Power, 2), (PowerSlot::Skill, 1)] {
        let caught = view.reach_of(which, target.at).map_or(0, |area| {
            let worth = |enemy: &Enemy| {
                if view.rules[enemy.spec.kind].is_boss || !enemy.spec.elite_modifiers.is_empty() { 4 } else { 1 }
            };
            view.enemies()
                .filter(|(unit, _)| {
                    area.covers(unit.at, view.extra_radius(unit.id)) && view.is_in_sight(area.origin(), unit.at)
                })
                .map(|(_, enemy)| worth(enemy))
                .sum()
        });
        let is_unwise = sheet.power(which).is_some_and(|power| {
            let is_risky = is_careful && power.strains.get() > 0 && view.backlash_chance() > BACKLASH_PERCENT;
            is_risky || (is_thirsty && power.cost_percent.get() > 0) || (power.dashes && !threats.is_empty())
        });
        if caught >= worth_casting && !is_unwise {
            orders.push(Act::Cast(which, target.at).into());
        }
    }
    if let Some(footwork) = is_careful.then(|| footwork(view, &threats)).flatten() {
        orders.push(footwork);
        return Some(orders);
    }
    let step = me.at.move_towards(target.at, 1.5);
    if !in_reach(&target) && threats.iter().any(|hazard| hazard.area.covers(step, MARGIN)) {
        orders.extend((me.intent != Intent::Idle).then(|| Order::Stop(vec![me.id])));
    } else if me.intent.target() != Some(target.id) {
        orders.push(Order::Attack { units: vec![me.id], target: target.id });
    }
    Some(orders)
}

/// The place of the target's pack, if the hero is so far from it that a step back would end the fight and heal the pack.
fn far_home(view: View, target: UnitId) -> Option<Vec2> {
    let (_, enemy) = view.enemies().find(|(unit, enemy)| unit.id == target && enemy.is_alert)?;
    let leash = view.rules[enemy.spec.kind].leash.unwrap_or(view.rules.enemies.leash).get();
    Some(view.rules[enemy.pack].spot).filter(|&home| !within(home, view.me().at, 0.8 * leash))
}

/// A dodge or a step away from the enemies that have closed in, while her attack is not ready.
fn footwork(view: View, threats: &[&Hazard]) -> Option<Order> {
    let me = view.me();
    let sheet = view.sheet();
    if view.game.attack_ready_in(me.id) < TIME_TO_STEP {
        return None;
    }
    let close: Vec<_> =
        view.enemies().filter(|(unit, _)| within(unit.at, me.at, CLOSE + view.extra_radius(unit.id))).collect();
    let &(_, first) = close.first()?;
    let away =
        close.iter().map(|(unit, _)| (me.at - unit.at).normalize_or_zero()).sum::<Vec2>().normalize_or(me.facing);
    // Too far from a pack's place, the pack would go home and heal.
    let home = view.rules[first.pack].spot;
    let is_good = |&spot: &Vec2| {
        view.game.is_walkable(spot)
            && view.game.is_clear(me.at, spot)
            && within(spot, home, 0.6 * view.rules.enemies.leash.get())
            && threats.iter().all(|hazard| !hazard.area.covers(spot, MARGIN))
    };
    let ways = [away, away + away.perp(), away - away.perp(), away.perp(), -away.perp()];
    let to = ways.map(|way| me.at + way.normalize() * view.rules.hero.dodge.metres.get()).into_iter().find(is_good)?;
    let is_ranged = sheet.reach() > 2.0 * CLOSE;
    // Against a boss the dodge is kept for its special attacks.
    let faces_boss = view.enemies().any(|(_, enemy)| enemy.is_alert && view.rules[enemy.spec.kind].is_boss);
    if (is_ranged || close.len() >= 3) && !faces_boss && view.allows(Act::Dodge(to)) {
        return Some(Act::Dodge(to).into());
    }
    is_ranged.then(|| Act::Walk(to).into())
}

/// Leaves the telegraphed areas: on foot if there is time, and otherwise with a dodge whose window covers the hit.
fn escape(view: View, threats: &[&Hazard], left: Ticks) -> Option<Order> {
    let me = view.me();
    let sheet = view.sheet();
    let ways = (1..=8_u8).flat_map(|metres| {
        (0..16_u8).map(move |turn| (f32::from(metres), f32::from(turn) * std::f32::consts::TAU / 16.0))
    });
    let mut spots = ways.map(|(metres, angle)| me.at + Vec2::from(libm::sincosf(angle)) * metres);
    let is_safe = |&spot: &Vec2| {
        view.game.is_walkable(spot)
            && view.game.is_clear(me.at, spot)
            && threats.iter().all(|hazard| !hazard.area.covers(spot, MARGIN))
    };
    let spot = spots.find(is_safe);
    let has_time = spot.is_some_and(|spot| spot.distance(me.at) < sheet.speed() * left.seconds() as f32 * 0.8);
    let dodge = Act::Dodge(spot.unwrap_or(me.at - me.facing));
    if !has_time && left <= sheet.raised_time(view.rules.hero.dodge.lasts, Stat::DodgeWindow) && view.allows(dodge) {
        return Some(dodge.into());
    }
    spot.map(|to| Order::Move { units: vec![me.id], to })
}
