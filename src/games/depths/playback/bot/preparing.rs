//! What the bot does at the Workstation: it spends stat points, learns abilities, crafts, packs the loadout, and dives.

use super::Bot;
use crate::{
    games::depths::{
        rules::{AbilityId, PotionEffect, PotionId, Stat, Station},
        sim::{Act, View},
    },
    sim::{Dice, Order},
};

/// The bot cycles through these stats as it spends points.
const POINTS: [Stat; 7] = {
    use Stat::*;
    [Attack, Health, Defence, Attack, Health, Defence, Speed]
};

impl Bot {
    pub(super) fn prepare(&self, view: View) -> Order {
        let chore = self.is_careful.then(|| self.training(view).or_else(|| packing(view))).flatten();
        let (station, order) = chore.unwrap_or((Station::WayDown, Act::Dive(self.next_tier(view)).into()));
        match view.state.visiting {
            Some(open) if open == station => order,
            Some(_) => Act::Visit(station).into(),
            None => {
                view.way_to(|cell| view.station_at(cell) == Some(station)).map_or(Act::Visit(station), Act::Step).into()
            }
        }
    }

    fn training(&self, view: View) -> Option<(Station, Order)> {
        let state = view.state;
        if state.unspent() > 0 {
            let spent = (state.level - 1 - state.unspent()) as usize;
            let stat = self.bot_goal.stat.map_or(POINTS[spent % POINTS.len()], |stat| Stat::ALL[stat]);
            return Some((Station::Points, Act::Spend(stat).into()));
        }
        next_ability(view).filter(|_| self.has_tactics).map(|ability| (Station::Abilities, Act::Learn(ability).into()))
    }
}

/// Every branch comes before any upgrade. The seed decides among equals, so that a sweep tries the whole tree.
fn next_ability(view: View) -> Option<AbilityId> {
    let depth = |ability: AbilityId| {
        std::iter::successors(Some(ability), |&it| view.rules[it].after.as_deref().copied()).count()
    };
    let open: Vec<_> = view.rules.diver.abilities.ids().filter(|&ability| view.allows(Act::Learn(ability))).collect();
    let least = open.iter().map(|&ability| depth(ability)).min()?;
    let mut dice = Dice::new(view.game.rules.seed, &format!("ability {}", view.state.learned.len()));
    dice.one_of(open.into_iter().filter(|&ability| depth(ability) == least))
}

fn packing(view: View) -> Option<(Station, Order)> {
    let potions = || view.rules.diver.potions.ids();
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
        } else if view.allows(Act::Craft(potion)) {
            return Some((Station::Crafting, Act::Craft(potion).into()));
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
        PotionEffect::Thunderbolt { .. } | PotionEffect::Stun { .. } => &[3],
        PotionEffect::Teleport { .. } | PotionEffect::Recharge => &[5],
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
