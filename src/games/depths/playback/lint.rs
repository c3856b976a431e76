//! Warnings about content in the files of Depths that can never be obtained, used or spawned as written.

use std::collections::BTreeSet;

use crate::{
    games::depths::{
        rules::{Depths, Does, TierId},
        sim::floor::Floor,
    },
    sim::{Dice, GoodId, Rules, Thing},
};

/// How many floors of each Tier are generated, to see how many enemies and Crystals fit.
const SAMPLES: usize = 20;

pub fn warnings(depths: &Depths, shared: &Rules) -> Vec<String> {
    let counts = depths.tiers().flat_map(|tier| unplaced_counts(depths, tier));
    let highest = depths.diver.levels.highest.get();
    let too_high = depths.diver.ability_levels.iter().filter(|level| level.get() > highest);
    let too_high = too_high
        .map(|level| format!("The ability of level {} is never learned: the highest level is {highest}.", level.get()));
    let unlearned = (!depths.diver.abilities.is_empty() && depths.diver.ability_levels.is_empty())
        .then(|| "No ability can be learned: `ability_levels` is empty.".into());
    unusable_potions(depths, shared)
        .into_iter()
        .chain(too_high)
        .chain(unlearned)
        .chain(absent_enemies(depths))
        .chain(counts)
        .collect()
}

fn unusable_potions(depths: &Depths, shared: &Rules) -> Vec<String> {
    let renewable = renewable_goods(depths, shared);
    let mut warnings = Vec::new();
    for (_, potion) in depths.diver.potions.iter() {
        let name = &shared[*potion.good].name;
        let weight = potion.weight.get();
        let limit = depths.diver.weight_limit.get();
        if weight > limit {
            warnings.push(format!("{name} can never be packed: it weighs {weight}, and she carries {limit}."));
        }
        if renewable.contains(&*potion.good) {
            continue;
        }
        let Some(recipe) = shared.recipe_for(Thing::Good(*potion.good)) else {
            let is_absent = shared[*potion.good].starting == 0;
            warnings
                .extend(is_absent.then(|| format!("{name} cannot be had: no Recipe makes it, and no Tier has it.")));
            continue;
        };
        for (good, _) in shared[recipe].goods().filter(|(good, _)| !renewable.contains(good)) {
            let how =
                if shared[good].starting == 0 { "cannot be made" } else { "can be made only from her first stock" };
            warnings.push(format!("{name} {how}: no Tier has any {}.", shared[good].name));
        }
    }
    warnings
}

/// The goods that spawn or drop in a Tier or that a Building generates, and all that can be crafted from them.
fn renewable_goods(depths: &Depths, shared: &Rules) -> BTreeSet<GoodId> {
    let tiers = depths.tiers().map(|tier| &depths[tier]);
    let yielding = tiers.filter(|tier| tier.crystals.count.get() + tier.enemies.count.get() > 0);
    let mut goods: BTreeSet<_> = yielding.flat_map(|tier| &tier.crystals.kinds).map(|(good, _)| **good).collect();
    goods.extend(shared.buildings.iter().filter_map(|(_, building)| Some(building.generates?.good)));
    // Each pass adds at least one link of every chain.
    for _ in shared.recipes.ids() {
        for (_, recipe) in shared.recipes.iter() {
            if let Thing::Good(output) = recipe.output
                && recipe.goods().all(|(input, _)| goods.contains(&input))
            {
                goods.insert(output);
            }
        }
    }
    goods
}

fn absent_enemies(depths: &Depths) -> impl Iterator<Item = String> {
    let spawns = depths.tiers().map(|tier| &depths[tier].enemies).filter(|enemies| enemies.count.get() > 0);
    let mut met: BTreeSet<_> = spawns.flat_map(|enemies| &enemies.kinds).map(|(kind, _)| **kind).collect();
    met.extend(depths.tiers().filter_map(|tier| depths.guardian_of(tier)).map(|guardian| *guardian.kind));
    let summoned =
        met.iter().flat_map(|&kind| &depths[*depths[kind].behaviour].0).filter_map(|rule| match &rule.does {
            Does::Special(special) => depths[**special].summons.as_deref().copied(),
            _ => None,
        });
    met.extend(summoned.collect::<Vec<_>>());
    let absent = depths.enemies.kinds.iter().filter(move |(id, _)| !met.contains(id));
    absent.map(|(_, kind)| format!("The {} is never met: no Tier has it.", kind.name))
}

fn unplaced_counts(depths: &Depths, id: TierId) -> impl Iterator<Item = String> {
    let tier = &depths[id];
    let floors: Vec<_> =
        (0..SAMPLES).map(|sample| Floor::lay_out(depths, id, &mut Dice::new(sample as u64, "sample floor"))).collect();
    let median = |count: fn(&Floor) -> usize| {
        let mut counts: Vec<_> = floors.iter().map(count).collect();
        counts.sort_unstable();
        counts[SAMPLES / 2]
    };
    let counts = [
        (
            "enemies",
            tier.enemies.count.get(),
            median(|floor| floor.enemies.iter().filter(|enemy| !enemy.is_guardian()).count()),
        ),
        (
            "breakables",
            tier.breakables.iter().map(|(_, count)| count.get()).sum(),
            median(|floor| floor.breakables.len()),
        ),
        ("Crystals", tier.crystals.count.get(), median(|floor| floor.crystals.len())),
    ];
    counts.into_iter().filter(|&(_, asked, placed)| placed < asked as usize).map(move |(things, asked, placed)| {
        format!(
            "Tier {} asks for {asked} {things}, and its rooms have places for about {placed}. Give it more rooms.",
            id.number()
        )
    })
}
