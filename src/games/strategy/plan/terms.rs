//! What a [`Player`](super::Player) may do, and how well it does it.

use crate::{
    data::{Name, Percent, Ticks, files::unknown},
    sim::{BuildingId, ChoiceId, QuestId, RecipeId, Rules},
};

#[derive(Debug, Clone, PartialEq)]
pub struct Terms {
    /// The player looks at the game this often, and what it decides is done at its next look. So it answers what it
    /// could not foresee after one to two of these.
    pub reaction: Ticks,
    /// The share of a busy Building's time in which the player leaves it idle.
    pub waste: Percent,
    /// Whether it heals units by equipping their gear again.
    pub heals: bool,
    pub sequence: Option<Sequence>,
    pub forbidden: Vec<Part>,
}

impl Default for Terms {
    fn default() -> Self {
        Self { reaction: Ticks(9), waste: Percent(0), heals: false, sequence: None, forbidden: Vec::new() }
    }
}

impl Terms {
    pub fn allows(&self, part: Part) -> bool {
        !self.forbidden.contains(&part)
    }

    pub fn allows_recipe(&self, rules: &Rules, recipe: RecipeId) -> bool {
        self.allows(Part::Recipe(recipe)) && self.allows(Part::Building(rules[recipe].building))
    }
}

/// Keeps a player from preparing and attacking at the same time.
#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Sequence {
    /// Place and make nothing until the fights are over, or where a trigger wins, until a camp has fallen
    AttackFirst,
    /// Attack no camp until all that the plan makes is made
    PrepareFirst,
}

/// Something that a plan can use, or do without.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    Building(BuildingId),
    Recipe(RecipeId),
    Choice(QuestId, ChoiceId),
}

impl Part {
    pub fn all(rules: &Rules) -> impl Iterator<Item = Self> {
        let choices = rules
            .quests
            .iter()
            .flat_map(|(id, quest)| quest.choices().map(move |(choice, _)| Self::Choice(id, choice)));
        rules.buildings.ids().map(Self::Building).chain(rules.recipes.ids().map(Self::Recipe)).chain(choices)
    }

    /// Every part with this id. A Building and a Recipe may share one.
    pub fn find(rules: &Rules, id: &Name) -> Result<Vec<Self>, String> {
        let found: Vec<_> = Self::all(rules).filter(|part| part.id(rules) == **id).collect();
        if found.is_empty() {
            let ids: Vec<_> = Self::all(rules).map(|part| part.id(rules)).collect();
            return Err(unknown("Recipe, Building or reward", id, ids.iter().map(String::as_str)));
        }
        Ok(found)
    }

    /// A reward's id is its Quest's and its number, such as `arm.2`.
    pub fn id(self, rules: &Rules) -> String {
        match self {
            Self::Building(building) => rules.buildings.key(building).to_string(),
            Self::Recipe(recipe) => rules.recipes.key(recipe).to_string(),
            Self::Choice(quest, choice) => format!("{}.{}", rules.quests.key(quest), choice.number()),
        }
    }

    pub fn name(self, rules: &Rules) -> String {
        match self {
            Self::Building(building) => rules[building].name.clone(),
            Self::Recipe(recipe) => rules[recipe].name.clone(),
            Self::Choice(quest, choice) => format!("{} ({})", rules[quest].choice(choice).name, rules[quest].name),
        }
    }
}
