//! What a scenario makes impossible, or lets a player make impossible.

use super::{listed, supply::Supply, travel::distance};
use crate::{
    data::within,
    sim::{Effect, EffectSource, Forecast, Game, LANE_CLEARANCE, QuestEvent, QuestId, RecipeId, Rules, Thing},
};

pub(super) fn of_economy<'a>(supply: &'a Supply) -> impl Iterator<Item = String> + 'a {
    let rules = supply.rules;
    let unwritten =
        rules.goals.milestone.iter().map(|milestone| milestone.unwritten()).filter(|fields| !fields.is_empty());
    let milestone = unwritten.map(|fields| format!("The Extension Milestone is not written yet: {}.", listed(fields)));
    let is_given =
        |item| rules.effects().any(|(_, effect)| matches!(*effect, Effect::GiveItems(given, _) if given == item));
    let items = rules.items.ids().filter(move |&item| !is_given(item)).map(Thing::Item);
    let recruits = rules.kinds.ids().map(Thing::Unit).filter(|&kind| rules.recipe_for(kind).is_some());
    let items = items.chain(recruits).filter_map(|thing| {
        let lacking = supply.bill(&[(thing, 1)]).err()?;
        Some(format!("{} cannot be made: {}.", rules.name_of(thing), lack_of(supply, lacking)))
    });
    let buildings = rules.buildings.ids().filter(|&building| Forecast::new(supply.start).place(building).is_none());
    let buildings = buildings.map(|building| format!("The {} can never be paid for.", rules[building].name));
    milestone.chain(items).chain(buildings).chain(rules.quests.ids().flat_map(|quest| of_quest(supply, quest)))
}

pub(super) fn of_map(start: Game) -> impl Iterator<Item = String> {
    let rules = start.rules;
    let home = start.party().next().map(|unit| start.home(unit).zone);
    let cut_off =
        rules.zones.iter().filter(move |&(zone, _)| home.is_some_and(|home| distance(start, home, zone).is_none()));
    let is_breakable =
        |unit| rules.kind_of(unit).structure.is_some() && start.party().any(|own| rules.may_attack(own, unit));
    let unless = if rules.listed_units().any(is_breakable) { ", unless it breaks through a structure" } else { "" };
    let cut_off = cut_off
        .map(move |(_, zone)| format!("Walls or structures leave the party no way to the {}{unless}.", zone.name));
    let camps = rules.zones.iter().filter_map(|(id, zone)| {
        let guards = rules.spawns.iter().map(|(_, spawn)| spawn);
        let guards = guards.filter(|spawn| spawn.zone == id && rules[spawn.kind].guard.is_some());
        let strays: Vec<_> = guards.filter(|spawn| !within(spawn.at, zone.at, zone.radius)).collect();
        let first = strays.first()?;
        Some(format!(
            "The zone {} has {} of its guards outside it, such as {}, {:.0} m from its centre. Its marker leads to \
             the zone, and not to them.",
            zone.name,
            strays.len(),
            first.name,
            first.at.distance(zone.at)
        ))
    });
    let lost = rules.skills.iter().filter(|(_, skill)| rules.max_kills(rules.kind_id(skill.carrier)) == 0);
    let skills = lost.filter(|(_, skill)| !rules.is_players(skill.carrier)).map(|(_, skill)| {
        format!("{} cannot be learned: the party cannot defeat {}.", skill.name, rules.unit_name(skill.carrier))
    });
    camps.chain(skills).chain(cut_off).chain(narrow_gap(rules))
}

/// The first gap between two walls that a body fits through, but no path is sure to.
fn narrow_gap(rules: &Rules) -> Option<String> {
    let walls = rules.walls.areas();
    let body = 2.0 * rules.combat.body_radius;
    let pairs = (0..walls.len()).flat_map(|first| (0..first).map(move |second| (second, first)));
    pairs.into_iter().find_map(|(first, second)| {
        let [a, b] = [walls[first], walls[second]];
        let (near_a, near_b) = (a.max.min(b.max), a.min.max(b.min));
        let gap = (near_b - near_a).max_element();
        let is_filled = || walls.iter().any(|other| other.contains(near_a.midpoint(near_b)));
        (gap > body && gap < body + LANE_CLEARANCE && !is_filled()).then(|| {
            format!(
                "Walls {} and {} are {gap:.1} m apart. A unit fits through, but a path may need {:.1} m: widen the gap, or close it.",
                first + 1, second + 1, body + LANE_CLEARANCE
            )
        })
    })
}

fn lack_of(supply: &Supply, thing: Thing) -> String {
    let name = supply.rules.name_of(thing);
    match thing {
        Thing::Good(good) => match supply.limit(good).unwrap_or(0) {
            0 => format!("nothing gives {name}"),
            limit => format!("there is only ever {limit} {name}"),
        },
        Thing::Item(_) | Thing::Unit(_) => format!("no Recipe makes {name}"),
    }
}

fn of_quest(supply: &Supply, id: QuestId) -> Vec<String> {
    /// The most Crafts to plan, to hold against a deadline.
    const MAX_PLANNED: u64 = 100;

    let rules = supply.rules;
    let quest = &supply.rules[id];
    let impossible = |why: String| vec![format!("The {} cannot be completed: {why}.", quest.name)];
    let goal = match quest.goal {
        QuestEvent::Feat(feat) => {
            let counts = rules.sources_of(Effect::Count(feat)).map(|source| rules.times_applied(source));
            let most = counts.fold(0, u64::saturating_add);
            let why = format!("it asks for a count of {}, and the `Count` effects come to {most}", quest.count);
            return if most < quest.count.into() { impossible(why) } else { Vec::new() };
        }
        QuestEvent::Craft(item) => (Thing::Item(item), quest.count.into()),
        QuestEvent::Defeat(kind) => {
            let on_offer = rules.max_kills(kind);
            let is_own = rules[rules[kind].side].player;
            let why =
                format!("it asks for {} {}, and the party can defeat {on_offer}", quest.count, rules[kind].plural);
            return if on_offer < quest.count.into() && !is_own { impossible(why) } else { Vec::new() };
        }
    };
    let needs = match supply.bill(&[goal]) {
        Ok(bill) => bill,
        Err(lacking) => return impossible(lack_of(supply, lacking)),
    };
    let is_its_own =
        |source| matches!(source, EffectSource::Reward(quest) | EffectSource::Choice(quest, _) if quest == id);
    let is_own_reward = |&&recipe: &&RecipeId| {
        supply.start.is_locked(recipe) && rules.sources_of(Effect::Unlock(recipe)).all(is_its_own)
    };
    if let Some(&recipe) = needs.jobs.keys().find(is_own_reward) {
        return impossible(format!("it needs {}, which only its own reward unlocks", rules[recipe].name));
    }
    let soonest = Forecast::new(supply.start).obtain(goal.0, goal.1.min(MAX_PLANNED));
    let is_offered_at_launch = supply.start.quest(id).is_open();
    if let Some((soonest, deadline)) =
        soonest.zip(quest.deadline).filter(|(soonest, deadline)| is_offered_at_launch && soonest > deadline)
    {
        return vec![format!(
            "The {} has a deadline of {deadline}, and its Crafts take about {}.",
            quest.name,
            soonest.countdown()
        )];
    }
    let rivals = rules.recipes.ids().filter(|recipe| !needs.jobs.contains_key(recipe));
    let lock_outs = rivals.filter_map(|recipe| {
        let (count, lacking) = jobs_to_lock_out(supply, goal, recipe)?;
        Some(format!(
            "The {} can be locked out: {count} × {} would leave too little {}.",
            quest.name,
            rules[recipe].name,
            rules.name_of(lacking)
        ))
    });
    lock_outs.collect()
}

/// The fewest affordable jobs of `recipe` that leave too little for `goal`, and the thing that runs short.
fn jobs_to_lock_out(supply: &Supply, goal: (Thing, u64), recipe: RecipeId) -> Option<(u64, Thing)> {
    const MANY: u64 = 1 << 32;

    let inputs = |count: u64| times(supply.rules, recipe, count);
    let with_goal = |count| supply.bill(&[inputs(count), vec![goal]].concat());
    with_goal(MANY).err()?;
    let mut harmless = 0;
    let mut harmful = MANY;
    while harmful - harmless > 1 {
        let middle = harmless.midpoint(harmful);
        *(if with_goal(middle).is_ok() { &mut harmless } else { &mut harmful }) = middle;
    }
    supply.bill(&inputs(harmful)).ok()?;
    Some((harmful, with_goal(harmful).err()?))
}

fn times(rules: &Rules, recipe: RecipeId, count: u64) -> Vec<(Thing, u64)> {
    rules[recipe].inputs.iter().map(|&(thing, each)| (thing, each * count)).collect()
}
