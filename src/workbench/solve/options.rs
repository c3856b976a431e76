//! What there is to decide in a scenario, read from its rules.

use crate::{
    games::strategy::plan::{Aim, Crew, Part, Terms, Work},
    sim::{BuildingId, ChoiceId, Effect, Game, QuestEvent, QuestId, Rules, Thing, UnitKindId, ZoneId},
};

pub(super) struct Options<'a> {
    pub(super) rules: &'a Rules,
    /// The works that are of use by themselves: items, recruits, and Buildings that shoot or generate at a price.
    pub(super) products: Vec<Work>,
    /// The other works, whose place in a plan decides the order of jobs.
    pub(super) steps: Vec<Work>,
    /// The zones with enemies that fight or stand in the way, each the nearest to the one before.
    pub(super) camps: Vec<ZoneId>,
    pub(super) hunts: Vec<Aim>,
    /// The zones that raids go for.
    pub(super) homes: Vec<ZoneId>,
    pub(super) roles: Vec<(Crew, UnitKindId)>,
    pub(super) choices: Vec<(QuestId, ChoiceId)>,
    /// The Buildings whose pads matter, since they fight or recruit.
    pub(super) sited: Vec<BuildingId>,
}

impl<'a> Options<'a> {
    pub(super) fn of(start: Game<'a>, terms: &Terms) -> Self {
        let rules = start.rules;
        let recipes = rules.recipes.ids().filter(|&recipe| terms.allows_recipe(rules, recipe));
        let (products, steps): (Vec<_>, Vec<_>) = recipes.partition(|&recipe| match rules[recipe].output {
            Thing::Good(_) => false,
            Thing::Item(item) => !rules[item].users().is_empty() || is_asked_for(rules, Thing::Item(item)),
            Thing::Unit(_) => true,
        });
        let shoots = |building| rules.unit_of(building).is_some_and(|unit| rules.kind_of(unit).attack.is_some());
        let recruits = |building| rules.recipes_at(building).any(|it| matches!(rules[it].output, Thing::Unit(_)));
        let placeable =
            rules.buildings.ids().filter(|&id| start.building(id).is_none() && terms.allows(Part::Building(id)));
        let useful =
            placeable.clone().filter(|&id| shoots(id) || (rules[id].generates.is_some() && !rules[id].cost.is_empty()));
        let prey =
            rules.kinds.ids_where(|kind| !kind.loot.is_empty() && kind.attack.is_none() && !rules[kind.side].player);
        let mut homes: Vec<_> = rules
            .effects()
            .filter_map(|(_, effect)| if let Effect::Spawn(wave) = effect { wave.attack } else { None })
            .collect();
        homes.sort();
        homes.dedup();
        let choices = Part::all(rules).filter(|&part| terms.allows(part));
        Self {
            rules,
            products: products.into_iter().map(Work::Make).chain(useful.map(Work::Place)).collect(),
            steps: steps.into_iter().map(Work::Make).collect(),
            camps: camps(start),
            hunts: prey.map(Aim::Hunt).collect(),
            homes,
            roles: Crew::roles(rules),
            choices: choices
                .filter_map(|part| if let Part::Choice(quest, it) = part { Some((quest, it)) } else { None })
                .collect(),
            sited: placeable.filter(|&id| rules.unit_of(id).is_some() || recruits(id)).collect(),
        }
    }
}

fn is_asked_for(rules: &Rules, thing: Thing) -> bool {
    rules.quests.iter().any(|(_, quest)| matches!(quest.goal, QuestEvent::Craft(item) if Thing::Item(item) == thing))
}

fn camps(start: Game) -> Vec<ZoneId> {
    let rules = start.rules;
    let is_enemy = |kind: UnitKindId| {
        (rules[kind].attack.is_some() || rules[kind].structure.is_some())
            && start.party().any(|own| rules.kind_may_attack(rules.kind_id(own), kind))
    };
    let mut left: Vec<_> =
        rules.spawns.iter().filter(|(_, spawn)| is_enemy(spawn.kind)).map(|(_, it)| it.zone).collect();
    left.sort();
    left.dedup();
    let mut here = start.middle_of(start.party()).unwrap_or_default();
    let next = || {
        left.sort_by(|&a, &b| rules[b].at.distance(here).total_cmp(&rules[a].at.distance(here)));
        left.pop().inspect(|&camp| here = rules[camp].at)
    };
    std::iter::from_fn(next).collect()
}
