//! The plans that a search starts from: the plain ideas that a player would try first.

use super::Options;
use crate::{
    games::strategy::plan::{Aim, Errand, Muster, Part, Plan, Sequence, Terms, War, Work},
    sim::{Game, Thing, UnitKindId},
};

/// The sizes of the armies that are tried.
const RECRUITS: [usize; 2] = [4, 12];

/// Armies of several sizes, where the scenario calls for one.
pub(super) fn wars(start: Game, terms: &Terms) -> Vec<Plan> {
    let prepares_first = terms.sequence == Some(Sequence::PrepareFirst);
    let mut wars = Vec::new();
    for attacks_early in [!prepares_first, false] {
        for (recruits_per_gear, has_defences) in [(2, false), (1, true)] {
            let reserves = if prepares_first { 0 } else { 12 };
            wars.extend([18, 14, 22, 10].map(|recruits| War {
                recruits,
                recruits_per_gear,
                reserves,
                has_defences,
                attacks_early,
            }));
        }
    }
    wars.into_iter().filter(|_| War::is_waged(start.rules)).map(|war| war.plan(start)).collect()
}

/// The likeliest come first, for a search that can play only a few.
pub(super) fn all(options: &Options) -> Vec<Plan> {
    let kits = kits(options);
    let camps = options.camps.len();
    let mut plans = Vec::new();
    for is_split in [true, false] {
        // How many camps are attacked before the works are finished.
        for at_once in [camps.saturating_sub(1), 0, camps] {
            for works in &kits {
                let errands = errands(options, is_split, if works.is_empty() { camps } else { at_once }, works.len());
                plans.push(Plan { works: works.clone(), errands, ..Plan::default() });
            }
        }
    }
    plans
}

/// Nothing; then gear for everyone, one of everything, and armies, alone and with gear.
fn kits(options: &Options) -> Vec<Vec<Work>> {
    let rules = options.rules;
    let output = |work| if let Work::Make(recipe) = work { Some(rules[recipe].output) } else { None };
    let wearers = |work| match output(work) {
        Some(Thing::Item(item)) if rules[item].gear_slot().is_some() => {
            rules.starting_party().filter(|&unit| rules[item].users().contains(&rules.kind_id(unit))).count()
        }
        _ => 0,
    };
    let in_turns = |count: &dyn Fn(Work) -> usize| -> Vec<Work> {
        let turns = 0..options.products.iter().map(|&work| count(work)).max().unwrap_or(0);
        turns.flat_map(|turn| options.products.iter().copied().filter(move |&work| turn < count(work))).collect()
    };
    let gear = |work| wearers(work).min(rules.inventory_slots);
    let mut kits = vec![Vec::new(), in_turns(&gear), options.products.clone()];
    for size in RECRUITS {
        let recruits = |work| if matches!(output(work), Some(Thing::Unit(_))) { size } else { 0 };
        kits.extend([in_turns(&recruits), in_turns(&|work| recruits(work) + gear(work))]);
    }
    kits.extend(options.products.iter().map(|&work| vec![work; gear(work)]));
    kits
}

fn errands(options: &Options, is_split: bool, at_once: usize, works: usize) -> Vec<Errand> {
    let speed = |kind: UnitKindId| options.rules[kind].speed;
    let quickest = options.roles.iter().min_by(|a, b| speed(b.1).total_cmp(&speed(a.1))).filter(|_| is_split);
    let hunts = options.hunts.iter().map(|&aim| Errand::to(aim));
    let hunts = hunts.map(|hunt| Errand { crew: quickest.map_or(hunt.crew, |&(role, _)| role), ..hunt });
    let attacks = options.camps.iter().enumerate().map(|(index, &camp)| {
        let attack = Errand::to(Aim::Clear(camp));
        let waits_at = options.homes.first().copied();
        if index < at_once { attack } else { Errand { after_works: works, waits_at, muster: Muster::Living, ..attack } }
    });
    hunts.chain(attacks).collect()
}

/// The plan, with each of `parts` that it lacks.
pub(super) fn with_parts(mut plan: Plan, parts: &[Part]) -> Plan {
    for &part in parts {
        let work = match part {
            Part::Building(building) => Work::Place(building),
            Part::Recipe(recipe) => Work::Make(recipe),
            Part::Choice(quest, choice) => {
                plan.choices.insert(quest, choice);
                continue;
            }
        };
        if !plan.works.contains(&work) {
            super::mutation::insert_work(&mut plan, 0, work);
        }
    }
    plan
}
