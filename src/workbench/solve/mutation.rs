//! Small changes to a plan.

use super::{Options, Playthrough};
use crate::{
    data::{Id, TICKS_PER_SECOND, Ticks},
    games::strategy::plan::{Aim, Crew, Errand, Muster, Plan, Tactic, Work},
    sim::Dice,
};

const MAX_WORKS: usize = 80;
const MAX_ERRANDS: usize = 24;

/// Changes `plan`, which comes of the game `parent`. `None` if the change that the dice chose does not apply to it.
pub(super) fn mutate(plan: &mut Plan, parent: &Playthrough, options: &Options, dice: &mut Dice) -> Option<()> {
    // A change to a work that the game never came to would only play the same game again.
    let works = plan.works.len().min(parent.works_done + 2);
    match dice.below(20) {
        0..8 => change_works(plan, works, options, dice),
        8..11 => change_errands(plan, options, dice),
        11..17 => {
            let errand = place_in(&plan.errands, dice)?;
            change_errand(&mut plan.errands[errand], works, parent.end, options, dice)
        }
        17 => dice.one_of(&options.choices).map(|&(quest, choice)| _ = plan.choices.insert(quest, choice)),
        18 => {
            let pad = Id::new(place_in(&options.rules.pads, dice)?);
            dice.one_of(&options.sited).map(|&building| _ = plan.pads.insert(building, pad))
        }
        _ => place_in(&options.roles, dice).map(|first| plan.first_wearer = first),
    }
}

fn place_in<T>(list: &[T], dice: &mut Dice) -> Option<usize> {
    (!list.is_empty()).then(|| dice.below(list.len() as u32) as usize)
}

fn up_to(most: usize, dice: &mut Dice) -> usize {
    dice.below(most as u32 + 1) as usize
}

/// Errands go on waiting for the same works, and one that waited for all of them waits for the new one too.
pub(super) fn insert_work(plan: &mut Plan, place: usize, work: Work) {
    for errand in plan.errands.iter_mut().filter(|errand| errand.after_works >= place.max(1)) {
        errand.after_works += 1;
    }
    plan.works.insert(place, work);
}

fn remove_work(plan: &mut Plan, place: usize) -> Work {
    for errand in plan.errands.iter_mut().filter(|errand| errand.after_works > place) {
        errand.after_works -= 1;
    }
    plan.works.remove(place)
}

/// Changes some of the first `works`.
fn change_works(plan: &mut Plan, works: usize, options: &Options, dice: &mut Dice) -> Option<()> {
    let change = dice.below(10);
    if change < 4 {
        let work = *dice.one_of(if change == 0 { &options.steps } else { &options.products })?;
        let copies = if matches!(work, Work::Make(_)) && dice.chance(30) { 2 + up_to(2, dice) } else { 1 };
        let place = up_to(works, dice);
        for _ in 0..copies.min(MAX_WORKS.saturating_sub(plan.works.len())) {
            insert_work(plan, place, work);
        }
        return Some(());
    }
    let place = place_in(&plan.works[..works], dice)?;
    match change {
        4..6 => _ = remove_work(plan, place),
        6 => plan.works[place] = *dice.one_of(&options.products)?,
        7 => {
            let (old, new) = (plan.works[place], *dice.one_of(&options.products)?);
            plan.works.iter_mut().skip(place).filter(|work| **work == old).for_each(|work| *work = new);
        }
        _ => {
            let work = plan.works.remove(place);
            plan.works.insert(up_to(works - 1, dice), work);
        }
    }
    Some(())
}

fn change_errands(plan: &mut Plan, options: &Options, dice: &mut Dice) -> Option<()> {
    let errands = &mut plan.errands;
    match dice.below(6) {
        0 | 1 if errands.len() < MAX_ERRANDS => {
            let zones = options.rules.zones.ids();
            let aim = match dice.below(6) {
                0 => Aim::Visit(dice.one_of(zones)?),
                1 => Aim::Clear(dice.one_of(zones)?),
                2 => *dice.one_of(&options.hunts)?,
                _ => Aim::Clear(*dice.one_of(&options.camps)?),
            };
            errands.insert(up_to(errands.len(), dice), Errand { crew: crew(options, dice)?, ..Errand::to(aim) });
        }
        2 => _ = errands.remove(place_in(errands, dice)?),
        // Two errands trade their aims, and keep their crews and times.
        3 => {
            let (first, second) = (place_in(errands, dice)?, place_in(errands, dice)?);
            (errands[first].aim, errands[second].aim) = (errands[second].aim, errands[first].aim);
        }
        _ => {
            let errand = errands.remove(place_in(errands, dice)?);
            errands.insert(up_to(errands.len(), dice), errand);
        }
    }
    Some(())
}

/// Everyone, one unit, all but one, all but a kind, or about half.
fn crew(options: &Options, dice: &mut Dice) -> Option<Crew> {
    let &(role, kind) = dice.one_of(&options.roles)?;
    let without = |roles: Vec<&(Crew, _)>| roles.iter().fold(Crew::EVERYONE, |crew, (role, _)| crew.toggled(*role));
    Some(match dice.below(5) {
        0 => Crew::EVERYONE,
        1 => role,
        2 => Crew::EVERYONE.toggled(role),
        3 => without(options.roles.iter().filter(|role| role.1 == kind).collect()),
        _ => without(options.roles.iter().filter(|_| dice.chance(50)).collect()),
    })
}

fn change_errand(errand: &mut Errand, works: usize, length: Ticks, options: &Options, dice: &mut Dice) -> Option<()> {
    let seconds = |count: u32| Ticks(u64::from(count) * TICKS_PER_SECOND);
    let has_raids = !options.homes.is_empty();
    match dice.below(if has_raids { 14 } else { 11 }) {
        0 => errand.crew = crew(options, dice)?,
        1 => errand.crew = errand.crew.toggled(dice.one_of(&options.roles)?.0),
        2 | 3 => {
            errand.after_works = up_to(works, dice);
            errand.waits_at = errand.waits_at.or(options.homes.first().copied());
        }
        4 => errand.after_works = (errand.after_works + up_to(6, dice)).saturating_sub(4).min(works),
        5 if errand.not_before == Ticks::ZERO => errand.not_before = seconds(dice.below(length.seconds() as u32)),
        5 => errand.not_before = errand.not_before + seconds(dice.below(41)) - seconds(20),
        6 | 7 => errand.muster = dice.one_of([Muster::None, Muster::Living, Muster::Everyone])?,
        8..11 => errand.tactic = dice.one_of([Tactic::Focus, Tactic::Deadliest, Tactic::Spread, Tactic::Raze])?,
        11 => errand.defends = !errand.defends,
        12 => errand.waits_at = dice.one_of(options.rules.zones.ids()),
        _ => errand.waits_at = dice.one_of(options.homes.iter().copied()).filter(|_| errand.waits_at.is_none()),
    }
    Some(())
}

/// The works of one plan with the errands of another.
pub(super) fn crossed(works_of: &Plan, errands_of: &Plan) -> Plan {
    let scaled = |&errand: &Errand| Errand {
        after_works: errand.after_works * works_of.works.len() / errands_of.works.len().max(1),
        ..errand
    };
    Plan { errands: errands_of.errands.iter().map(scaled).collect(), ..works_of.clone() }
}

/// Each plan that lacks one of the decisions of `plan`.
pub(super) fn simpler(plan: &Plan) -> Vec<Plan> {
    let mut plans = Vec::new();
    let mut add = |change: &dyn Fn(&mut Plan)| {
        let mut changed = plan.clone();
        change(&mut changed);
        plans.extend((changed != *plan).then_some(changed));
    };
    for place in (0..plan.works.len()).rev() {
        add(&|plan| _ = remove_work(plan, place));
    }
    for (place, &errand) in plan.errands.iter().enumerate() {
        add(&|plan| _ = plan.errands.remove(place));
        let Errand { crew, after_works, not_before, waits_at, muster, tactic, defends, .. } = Errand::to(errand.aim);
        let plainer = [
            Errand { crew, ..errand },
            Errand { after_works, ..errand },
            Errand { not_before, ..errand },
            Errand { waits_at, ..errand },
            Errand { muster, ..errand },
            Errand { tactic, ..errand },
            Errand { defends, ..errand },
        ];
        for errand in plainer {
            add(&|plan| plan.errands[place] = errand);
        }
    }
    add(&|plan| plan.pads.clear());
    add(&|plan| plan.first_wearer = 0);
    plans
}
