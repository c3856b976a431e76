//! How many hits the player's units need for a kill, and how many kill them with each set of gear.

use serde::Serialize;

use super::listed;
use crate::{
    data::{Ticks, files::Name},
    sim::{ItemId, Rules, SkillId, UnitKindId, with_article},
};

/// The most gear sets to try for one kind of unit. The smallest sets are kept.
const MAX_GEAR_SETS: usize = 256;

#[derive(Serialize)]
pub(super) struct Kill {
    attacker: Name,
    target: Name,
    /// Null if the attacker does no damage.
    pub(super) hits: Option<u32>,
    /// The time from the first hit to the last.
    pub(super) seconds: Option<f64>,
    #[serde(skip)]
    pub(super) kinds: [UnitKindId; 2],
}

/// How many hits from one kind of enemy kill one of the player's units with one set of gear.
#[derive(Serialize)]
pub(super) struct Survival {
    unit: Name,
    gear: Vec<Name>,
    pub(super) max_hp: u32,
    attacker: Name,
    pub(super) hits: u32,
    #[serde(skip)]
    pub(super) kinds: [UnitKindId; 2],
    #[serde(skip)]
    pub(super) items: Vec<ItemId>,
}

/// Pairs each of the player's unit kinds with each non-player kind. Only kinds that spawn on the map count.
fn match_ups(rules: &Rules) -> Vec<[UnitKindId; 2]> {
    let present = rules.kinds.ids().filter(|&kind| rules.spawns.iter().any(|(_, spawn)| spawn.kind == kind));
    let (own, others): (Vec<_>, Vec<_>) = present.partition(|&kind| rules[rules[kind].side].player);
    others.iter().flat_map(|&other| own.iter().map(move |&own| [own, other])).collect()
}

pub(super) fn kills(rules: &Rules) -> Vec<Kill> {
    let fights = match_ups(rules).into_iter().filter(|&[own, other]| rules.kind_may_attack(own, other));
    let kills = fights.filter_map(|kinds @ [own, other]| {
        let attack = rules[own].attack?;
        let hits = (attack.damage > 0).then(|| rules[other].hp.div_ceil(attack.damage));
        let seconds = hits.map(|hits| Ticks(attack.every.0 * u64::from(hits - 1)).seconds());
        Some(Kill {
            attacker: rules.kinds.key(own).clone(),
            target: rules.kinds.key(other).clone(),
            hits,
            seconds,
            kinds,
        })
    });
    kills.collect()
}

pub(super) fn survivals(rules: &Rules) -> Vec<Survival> {
    let mut survivals = Vec::new();
    for kinds @ [own, enemy] in match_ups(rules).into_iter().filter(|&[own, enemy]| rules.kind_may_attack(enemy, own)) {
        let Some(attack) = rules[enemy].attack.filter(|attack| attack.damage > 0) else { continue };
        survivals.extend(gear_sets(rules, own).into_iter().map(|items| {
            let max_hp =
                items.iter().fold(rules[own].hp, |hp, &item| hp.saturating_add(rules[item].hp.of(rules[own].hp)));
            Survival {
                unit: rules.kinds.key(own).clone(),
                gear: items.iter().map(|&item| rules.items.key(item).clone()).collect(),
                max_hp,
                attacker: rules.kinds.key(enemy).clone(),
                hits: max_hp.div_ceil(attack.damage),
                kinds,
                items,
            }
        }));
    }
    survivals
}

/// The gear combinations for `kind`: one item or none in each gear slot, and in or out of each aura.
fn gear_sets(rules: &Rules, kind: UnitKindId) -> Vec<Vec<ItemId>> {
    let slots = rules.gear_slots.ids().map(|slot| rules.gear_for(kind, slot).collect::<Vec<_>>());
    let auras = rules.items.ids_where(|item| item.aura().is_some_and(|aura| aura.affects.contains(&kind)));
    slots.chain(auras.map(|item| vec![item])).fold(vec![Vec::new()], |mut sets: Vec<Vec<_>>, options| {
        let longer = options.iter().flat_map(|&item| sets.iter().map(move |set| [set, &[item][..]].concat()));
        sets.extend(longer.collect::<Vec<_>>());
        sets.sort_by_key(Vec::len);
        sets.truncate(MAX_GEAR_SETS);
        sets
    })
}

pub(super) fn gear_name(rules: &Rules, items: &[ItemId]) -> String {
    if items.is_empty() { "no gear".into() } else { listed(items.iter().map(|&item| &*rules[item].short)) }
}

fn by_match_up(survivals: &[Survival]) -> impl Iterator<Item = &[Survival]> {
    survivals.chunk_by(|a, b| a.kinds == b.kinds)
}

/// Warns of each item whose HP bonus lets its user survive no extra hit.
pub(super) fn useless_bonuses(rules: &Rules, survivals: &[Survival]) -> impl Iterator<Item = String> {
    by_match_up(survivals).flat_map(move |survivals| {
        let [own, enemy] = survivals[0].kinds.map(|kind| with_article(&rules[kind].name));
        rules.items.ids().filter_map(move |item| {
            let sets = survivals.iter().filter(|survival| survival.items.contains(&item)).filter_map(|with| {
                let others: Vec<_> = with.items.iter().copied().filter(|&other| other != item).collect();
                Some((
                    survivals.iter().find(|survival| survival.items == others)?.hits == with.hits,
                    gear_name(rules, &others),
                ))
            });
            let sets: Vec<_> = sets.collect();
            let idle: Vec<_> = sets.iter().filter(|set| set.0).map(|set| &*set.1).collect();
            let when = match idle.len() {
                0 => return None,
                all if all == sets.len() => String::new(),
                _ => format!(" with {}", idle.join(", or with ")),
            };
            Some(format!("{}: {own}{when} survives no extra hit from {enemy}.", rules[item].name))
        })
    })
}

pub(super) fn findings(rules: &Rules, kills: &[Kill], survivals: &[Survival]) -> impl Iterator<Item = String> {
    let outdone = by_match_up(survivals).flat_map(move |survivals| {
        let alone =
            || survivals.iter().filter(|survival| survival.items.len() == 1 && survival.hits > survivals[0].hits);
        alone().filter_map(move |larger| {
            let smaller = alone().find(|other| other.max_hp < larger.max_hp && other.hits == larger.hits)?;
            let [own, enemy] = larger.kinds.map(|kind| with_article(&rules[kind].name));
            let [larger, smaller] = [larger, smaller].map(|survival| &rules[survival.items[0]].name);
            Some(format!("Against {enemy}, {larger} alone lets {own} survive no more hits than {smaller} alone."))
        })
    });
    let skills =
        rules.skills.ids().flat_map(move |skill| kills.iter().filter_map(move |kill| idle_skill(rules, skill, kill)));
    outdone.chain(skills)
}

/// A finding if one cast of the Skill does not lower the hits needed for this kill.
fn idle_skill(rules: &Rules, id: SkillId, kill: &Kill) -> Option<String> {
    let skill = &rules[id];
    let [own, target] = kill.kinds;
    let hits = kill.hits?;
    let damage = rules[own].attack?.damage;
    let with_skill = 1 + rules[target].hp.saturating_sub(rules.skill_damage(id)).div_ceil(damage);
    let applies = rules.kind_id(skill.hero) == own && skill.hits.contains(&rules[target].side);
    (applies && with_skill >= hits).then(|| {
        let name = &skill.name;
        let damage = rules.skill_damage(id);
        let target = with_article(&rules[target].name);
        format!(
            "One {name} ({damage} damage) does not lower the {hits} hits that {} needs for {target}.",
            rules.unit_name(skill.hero)
        )
    })
}
