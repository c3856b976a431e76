//! A time that no game can beat.

use super::{schedule, supply::Supply};
use crate::{
    data::Ticks,
    sim::{Effect, Game, QuestEvent, Thing},
};

/// With more jobs than this the search over their order is not tried.
const MAX_JOBS: u64 = 200;

/// The least time that the Quests' Crafts take, if the goal is every Quest and that time can be proved. Fights and
/// hunts count as instant.
pub(in crate::workbench) fn crafting_bound(start: Game) -> Option<Ticks> {
    let rules = start.rules;
    let supply = &Supply::of(start);
    let gives_items = rules.effects().any(|(_, effect)| matches!(effect, Effect::GiveItems(..)));
    if rules.can_be_won() || gives_items || supply.is_beyond_the_search() {
        return None;
    }
    let crafts = rules.quests.iter().filter_map(|(_, quest)| match quest.goal {
        QuestEvent::Craft(item) => Some((Thing::Item(item), u64::from(quest.count))),
        _ => None,
    });
    let crafts: Vec<_> = crafts.collect();
    let proved = |goal: &[(Thing, u64)]| {
        supply.bill(goal).ok().filter(|bill| bill.jobs.values().all(|&jobs| jobs <= MAX_JOBS))?;
        schedule::quickest(supply, goal).filter(|schedule| schedule.is_proven).map(|schedule| schedule.done)
    };
    // One Craft may count for two Quests, or be an input of another's. Only where none can do the Quests add up.
    let is_shared = |&(thing, _): &(Thing, u64)| {
        crafts.iter().filter(|craft| craft.0 == thing).count() > 1
            || rules.recipes.iter().any(|(_, it)| it.needs(thing))
    };
    let together = (crafts.len() > 1 && !crafts.iter().any(is_shared)).then(|| proved(&crafts)).flatten();
    crafts.chunks(1).filter_map(proved).chain(together).max()
}
