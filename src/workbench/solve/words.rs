//! Tells a game in a few sentences, from what happened in it.

use indexmap::{IndexMap, IndexSet};

use super::Playthrough;
use crate::{
    data::{Ticks, listed},
    sim::{Fact, Rules, Thing, UnitId},
    workbench::account::Outing,
};

/// Such as "90 s" or "402.5 s (06:42)".
pub(in crate::workbench) fn length(time: Ticks) -> String {
    let seconds = (time.seconds() * 10.0).round() / 10.0;
    if seconds < 120.0 { format!("{seconds} s") } else { format!("{seconds} s ({})", time.clock()) }
}

pub(super) fn of(rules: &Rules, game: &Playthrough) -> Vec<String> {
    let account = &game.account;
    let mut placed = IndexMap::<String, Vec<&str>>::new();
    // Each product's count, and when the last was done.
    let mut made = IndexMap::<Thing, (u32, Ticks)>::new();
    let mut chosen = Vec::new();
    let mut lost = IndexSet::new();
    let mut raiders = Vec::new();
    for (at, fact) in account.facts() {
        let mut count = |thing| _ = made.entry(thing).and_modify(|it| *it = (it.0 + 1, at)).or_insert((1, at));
        match *fact {
            Fact::Placed { building, .. } if lost.contains(&building) => {}
            Fact::Placed { building, .. } => placed.entry(at.clock()).or_default().push(&rules[building].name),
            Fact::Crafted { item, .. } => count(Thing::Item(item)),
            Fact::Recruited { unit, .. } => count(Thing::Unit(rules.kind_id(unit))),
            Fact::Chosen { quest, choice } => {
                chosen.push(format!("{} for the {}", rules[quest].choice(choice).name, rules[quest].name));
            }
            Fact::Destroyed { building, .. } => _ = lost.insert(building),
            Fact::Defeated { unit, .. } => raiders.push(unit),
            _ => {}
        }
    }
    made.sort_by(|_, a, _, b| a.1.cmp(&b.1));
    let made = |recruits: bool| -> Vec<_> {
        let wanted = made.iter().filter(|(thing, _)| matches!(thing, Thing::Unit(_)) == recruits);
        let counted = wanted.map(|(&thing, &(count, at))| match thing {
            Thing::Unit(kind) => format!("{} by {}", rules.count_of(kind, count), at.clock()),
            _ if count > 1 => format!("{count} × {} by {}", rules.name_of(thing), at.clock()),
            _ => format!("{count} {} by {}", rules.name_of(thing), at.clock()),
        });
        counted.collect()
    };
    let sentence =
        |verb: &str, things: Vec<String>| (!things.is_empty()).then(|| format!("{verb} {}.", listed(things)));
    let placings = placed.into_iter().map(|(at, names)| {
        let when = if at == Ticks::ZERO.clock() { String::new() } else { format!(" at {at}") };
        Some(format!("Place the {}{when}.", listed(names)))
    });
    let yard = placings.chain([sentence("Craft", made(false)), sentence("Recruit", made(true))]);
    let outings = account.outings.iter().map(|(&zone, outing)| Some(tell_outing(rules, &rules[zone].name, outing)));
    let deaths = match game.deaths() {
        0 => "No unit falls.".into(),
        1 => "One unit falls.".into(),
        count => format!("Units fall {count} times."),
    };
    let rest = [
        sentence("Beat off", counted(rules, &raiders)),
        sentence("Choose", chosen),
        sentence("It loses", lost.into_iter().map(|building| format!("the {}", rules[building].name)).collect()),
        Some(deaths),
    ];
    yard.chain(outings).chain(rest).flatten().collect()
}

fn tell_outing(rules: &Rules, zone: &str, outing: &Outing) -> String {
    let mut crew = outing.crew.clone();
    crew.sort();
    let is_everyone = crew.len() > 1 && crew.iter().copied().eq(rules.starting_party());
    let who = if is_everyone { "the whole party".into() } else { listed(counted(rules, &crew)) };
    let defeated = listed(counted(rules, &outing.defeated));
    let result =
        if defeated.is_empty() { defeated } else { format!(", and {defeated} down by {}", outing.last_hit.clock()) };
    format!("Send {who} to the {zone}: first hit at {}{result}.", outing.first_hit.clock())
}

/// Such as "1 Melee Hero" and "3 Soldiers".
fn counted(rules: &Rules, units: &[UnitId]) -> Vec<String> {
    let mut kinds = IndexMap::<_, u32>::new();
    for &unit in units {
        *kinds.entry(rules.kind_id(unit)).or_default() += 1;
    }
    kinds.into_iter().map(|(kind, count)| rules.count_of(kind, count)).collect()
}
