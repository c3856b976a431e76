//! What the bot does at the Workstation: it spends stat points, crafts, packs the loadout, and dives.

use crate::{
    games::depths::{
        rules::{PotionEffect, PotionId, Stat, Station, TierId},
        sim::{Act, View},
    },
    sim::Order,
};

/// The bot cycles through these stats as it spends points.
const POINTS: [Stat; 7] = {
    use Stat::*;
    [Attack, Health, Defence, Attack, Health, Defence, Speed]
};

pub(super) fn order(view: View, is_careful: bool, tier: TierId) -> Order {
    let chore = is_careful.then(|| chore(view)).flatten();
    let (station, order) = chore.unwrap_or((Station::WayDown, Act::Dive(tier).into()));
    match view.state.visiting {
        Some(open) if open == station => order,
        Some(_) => Act::Visit(station).into(),
        None => {
            view.way_to(|cell| view.station_at(cell) == Some(station)).map_or(Act::Visit(station), Act::Step).into()
        }
    }
}

fn chore(view: View) -> Option<(Station, Order)> {
    let state = view.state;
    let potions = || view.rules.diver.potions.ids();
    if state.unspent() > 0 {
        let spent = state.level - 1 - state.unspent();
        return Some((Station::Points, Act::Spend(POINTS[spent as usize % POINTS.len()]).into()));
    }
    // Fill the loadout from the wish list: take owned Potions, and craft the first missing one that is affordable.
    let mut chosen = vec![0; potions().count()];
    let mut room = view.rules.diver.weight_limit.get();
    for potion in wishes(view) {
        let weight = view.rules[potion].weight.get();
        if weight > room {
            continue;
        }
        if chosen[potion.index()] < view.owned(potion) {
            chosen[potion.index()] += 1;
            room -= weight;
        } else if let Some(start) = view.recipe_of(potion).map(Order::Start)
            && view.game.allows(&start)
        {
            return Some((Station::Crafting, start));
        }
    }
    let packed = view.packed();
    let unpack = potions().find(|potion| packed[potion.index()] > chosen[potion.index()]).map(Act::Unpack);
    let pack = || potions().find(|potion| packed[potion.index()] < chosen[potion.index()]).map(Act::Pack);
    unpack.or_else(pack).map(|act| (Station::Loadout, act.into()))
}

/// The Potions that the bot wants, best first. Healing Potions appear several times.
fn wishes(view: View) -> Vec<PotionId> {
    let ranks = |effect| match effect {
        PotionEffect::Heal { .. } => &[0, 1, 4, 9][..],
        PotionEffect::Raise { stat: Stat::Defence, .. } => &[2],
        PotionEffect::Thunderbolt { .. } => &[3],
        PotionEffect::Teleport { .. } => &[5],
        PotionEffect::Raise { stat: Stat::Speed, .. } => &[6],
        PotionEffect::Invisibility { .. } => &[7],
        PotionEffect::Raise { .. } => &[8],
    };
    let potions = view.rules.diver.potions.iter();
    let mut wishes: Vec<_> =
        potions.flat_map(|(id, potion)| ranks(potion.effect).iter().map(move |rank| (rank, id))).collect();
    wishes.sort();
    wishes.into_iter().map(|(_, potion)| potion).collect()
}
