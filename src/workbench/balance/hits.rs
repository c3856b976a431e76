//! How many hits the player's units need for a kill, and how many kill them with each set of gear.

use serde::Serialize;

use super::listed;
use crate::{
    data::{Ticks, files::Name},
    sim::{BonusSource, Item, ItemId, Modifiers, Rules, SkillId, Stat, Stats, UnitKindId, with_article},
};

/// The most gear sets to try for one kind of unit. The smallest sets are kept.
const MAX_GEAR_SETS: usize = 256;

#[derive(Serialize)]
pub(super) struct Kill {
    attacker: Name,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    gear: Vec<Name>,
    target: Name,
    /// Null if the attacker does no damage.
    pub(super) hits: Option<u32>,
    /// The time from the first hit to the last.
    pub(super) seconds: Option<f64>,
    #[serde(skip)]
    pub(super) kinds: [UnitKindId; 2],
    #[serde(skip)]
    pub(super) items: Vec<ItemId>,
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

/// Pairs each of the player's unit kinds with each non-player kind. Only kinds that are in play count.
fn match_ups(rules: &Rules) -> Vec<[UnitKindId; 2]> {
    let present = rules.kinds_in_play();
    let (own, others): (Vec<_>, Vec<_>) = present.partition(|&kind| rules[rules[kind].side].player);
    others.iter().flat_map(|&other| own.iter().map(move |&own| [own, other])).collect()
}

pub(super) fn kills(rules: &Rules) -> Vec<Kill> {
    let fights = match_ups(rules).into_iter().filter(|&[own, other]| rules.kind_may_attack(own, other));
    let sharpens =
        |item: &Item| item.gives.iter().any(|(stat, _)| matches!(stat, Stat::Damage | Stat::Might | Stat::AttackSpeed));
    let armed =
        fights.flat_map(|kinds| gear_sets(rules, kinds[0], sharpens).into_iter().map(move |items| (kinds, items)));
    let kills = armed.filter_map(|(kinds @ [own, other], items)| {
        let attack = Stats::of(&rules[own], &modifiers_with(rules, own, &items)).attack?;
        let damage = Modifiers::of_kind(&rules[other]).damage_taken(attack.damage);
        let hits = (damage > 0).then(|| rules[other].hp.div_ceil(damage));
        Some(Kill {
            attacker: rules.kinds.key(own).clone(),
            gear: items.iter().map(|&item| rules.items.key(item).clone()).collect(),
            target: rules.kinds.key(other).clone(),
            hits,
            seconds: hits.map(|hits| Ticks(attack.every.0 * u64::from(hits - 1)).seconds()),
            kinds,
            items,
        })
    });
    kills.collect()
}

fn modifiers_with(rules: &Rules, kind: UnitKindId, items: &[ItemId]) -> Modifiers {
    items
        .iter()
        .fold(Modifiers::of_kind(&rules[kind]), |modifiers, &item| modifiers.with_item(rules, BonusSource::Gear(item)))
}

fn defends(stat: Stat) -> bool {
    matches!(stat, Stat::Armor | Stat::Life)
}

/// Whether the item bears on the hits survived. One that gives nothing at all is listed too, and warned of.
fn protects(item: &Item) -> bool {
    item.hp_percent.0 > 0 || item.gives.is_empty() || item.gives.iter().any(|(stat, _)| defends(stat))
}

/// Warns of gear that heals much each time that it is equipped again.
pub(super) fn large_heals(rules: &Rules) -> impl Iterator<Item = String> {
    /// The share of a wearer's base HP from which the heal counts as large. The Baseline's largest is 10.
    const LARGE_PERCENT: u64 = 20;

    let gear = rules.items.ids_where(|item| rules.equipping_heals && item.gear_slot().is_some());
    gear.filter_map(|item| {
        let heals = rules[item]
            .users()
            .iter()
            .map(|&kind| (kind, modifiers_with(rules, kind, &[item]).max_hp(rules[kind].hp) - rules[kind].hp));
        let (kind, hp) = heals.max_by_key(|&(kind, hp)| 100 * u64::from(hp) / u64::from(rules[kind].hp))?;
        (100 * u64::from(hp) >= LARGE_PERCENT * u64::from(rules[kind].hp)).then(|| {
            format!(
                "{}: equipping it again heals {} by {hp} HP, for free and as often as the player clicks. \
                 `equipping_heals: false` in `inventory` stops that.",
                rules[item].name,
                with_article(&rules[kind].name)
            )
        })
    })
}

pub(super) fn survivals(rules: &Rules) -> Vec<Survival> {
    let mut survivals = Vec::new();
    for kinds @ [own, enemy] in match_ups(rules).into_iter().filter(|&[own, enemy]| rules.kind_may_attack(enemy, own)) {
        let Some(attack) =
            Stats::of(&rules[enemy], &Modifiers::of_kind(&rules[enemy])).attack.filter(|attack| attack.damage > 0)
        else {
            continue;
        };
        survivals.extend(gear_sets(rules, own, protects).into_iter().map(|items| {
            let modifiers = modifiers_with(rules, own, &items);
            let max_hp = modifiers.max_hp(rules[own].hp);
            Survival {
                unit: rules.kinds.key(own).clone(),
                gear: items.iter().map(|&item| rules.items.key(item).clone()).collect(),
                max_hp,
                attacker: rules.kinds.key(enemy).clone(),
                // Armor that stops every hit counts as leaving 1 damage, to keep this a number.
                hits: max_hp.div_ceil(modifiers.damage_taken(attack.damage).max(1)),
                kinds,
                items,
            }
        }));
    }
    survivals
}

/// The combinations of the items that are `wanted` for `kind`: one item or none in each gear slot, and in or out of
/// each aura.
fn gear_sets(rules: &Rules, kind: UnitKindId, wanted: impl Fn(&Item) -> bool) -> Vec<Vec<ItemId>> {
    let slots = rules
        .gear_slots
        .ids()
        .map(|slot| rules.gear_for(kind, slot).filter(|&item| wanted(&rules[item])).collect::<Vec<_>>());
    let auras =
        rules.items.ids_where(|item| wanted(item) && item.aura().is_some_and(|aura| aura.affects.contains(&kind)));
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
        let only_defends = |item: &Item| item.gives.iter().all(|(stat, _)| defends(stat));
        rules.items.ids_where(only_defends).filter_map(move |item| {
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
        let alone = || {
            survivals.iter().filter(|survival| {
                matches!(survival.items[..], [item] if rules[item].gives.is_empty())
                    && survival.hits > survivals[0].hits
            })
        };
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
    let hits = kill.hits.filter(|_| kill.items.is_empty() && skill.effects.is_empty())?;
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
