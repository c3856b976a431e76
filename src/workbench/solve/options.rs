//! What there is to decide in a scenario, read from its rules.

use crate::{
    games::strategy::plan::{Aim, Crew, Part, Terms, Work, camps, homes, prey},
    sim::{BuildingId, ChoiceId, Game, QuestEvent, QuestId, Rules, Thing, UnitKindId, ZoneId},
};

pub(super) struct Options<'a> {
    pub(super) rules: &'a Rules,
    /// The works that are of use by themselves: items, recruits, and Buildings that shoot or generate at a price.
    pub(super) products: Vec<Work>,
    /// The other works, whose place in a plan decides the order of jobs.
    pub(super) steps: Vec<Work>,
    pub(super) camps: Vec<ZoneId>,
    pub(super) hunts: Vec<Aim>,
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
        let recruits = |building| rules.recipes_at(building).any(|it| matches!(rules[it].output, Thing::Unit(_)));
        let placeable =
            rules.buildings.ids().filter(|&id| start.building(id).is_none() && terms.allows(Part::Building(id)));
        let useful = placeable
            .clone()
            .filter(|&id| rules.shoots(id) || (rules[id].generates.is_some() && !rules[id].cost.is_empty()));
        let choices = Part::all(rules).filter(|&part| terms.allows(part));
        Self {
            rules,
            products: products.into_iter().map(Work::Make).chain(useful.map(Work::Place)).collect(),
            steps: steps.into_iter().map(Work::Make).collect(),
            camps: camps(start),
            hunts: prey(rules).map(Aim::Hunt).collect(),
            homes: homes(rules),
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
