//! The definitions of a scenario: read, tuned and checked once, and never changed in play.
//!
//! Each mechanic checks its own part of the [`Files`] and turns every name into a typed id, so no tick
//! compares strings. Distances are metres, centre to centre on the ground.

mod design_goals;
mod files;
mod map;

use std::{
    any::Any,
    ops::{Deref, Index},
    sync::Arc,
};

use bevy::{ecs::prelude::*, math::Rect};

pub use self::{
    design_goals::{BLANK_MILESTONE, DesignGoals, Milestone, Occasion, Target},
    files::{EconomyFile, Files, MapFile, ScenarioFile, UnitsFile},
    map::{Pad, PadId, Spawn, SpawnId, Zone, ZoneId},
};
use super::{
    Building, BuildingId, Combat, GameRules, GearSlot, GearSlotId, Good, GoodId, Item, ItemId, Quest, QuestEvent,
    QuestFeat, QuestId, Recipe, RecipeId, Side, Skill, SkillId, Status, StatusId, Thing, UnitId, UnitKind, UnitKindId,
    mechanics::{combat, inventory, production, quests, skills},
};
use crate::data::{Checker, Id, Table};

/// Everything that the shared mechanics read from a scenario, with each name linked to its id.
pub struct Definitions {
    pub name: String,
    pub goals: DesignGoals,
    pub goods: Table<Good>,
    pub items: Table<Item>,
    pub inventory_slots: usize,
    pub gear_slots: Table<GearSlot>,
    pub buildings: Table<Building>,
    pub recipes: Table<Recipe>,
    pub combat: Combat,
    pub sides: Table<Side>,
    pub kinds: Table<UnitKind>,
    pub skills: Table<Skill>,
    pub quests: Table<Quest>,
    pub bounds: Rect,
    pub pads: Vec<Pad>,
    pub zones: Table<Zone>,
    pub spawns: Table<Spawn>,
    /// For each kind, the highest number in the name of one of the map's units.
    pub(super) numbers_taken: Vec<u32>,
    pub feats: Table<QuestFeat>,
    pub seed: u64,
    /// A hash of the contents of the gameplay files, after tuning.
    pub fingerprint: String,
}

impl Definitions {
    /// Validates `files`, and leaves `check` ready for a game's own files to refer to the result. `None` after a
    /// complaint.
    pub fn read(check: &mut Checker, files: &Files, seed: u64) -> Option<Self> {
        files.check_values(check);
        if !check.has_no_errors() {
            return None;
        }
        let (bounds, pads, zones, spawns) = map::resolve(check, files);
        // The reserves are units too.
        check.register_table(&spawns);
        let text = serde_json::to_vec(files).expect("the files are plain data");
        let definitions = Self {
            name: files.scenario.name.get(),
            goals: design_goals::resolve(check, files),
            goods: production::definitions::goods(check, files),
            items: inventory::definitions::items(check, files),
            inventory_slots: files.economy.inventory.slots.get() as usize,
            gear_slots: inventory::definitions::gear_slots(check, files),
            buildings: production::definitions::buildings(check, files),
            recipes: production::definitions::recipes(check, files),
            combat: combat::definitions::combat(files),
            sides: combat::definitions::sides(check, files),
            kinds: combat::definitions::kinds(check, files),
            skills: skills::definitions::skills(check, files),
            quests: quests::definitions::quests(check, files),
            feats: quests::definitions::feats(check, files),
            numbers_taken: map::numbers_taken(files, &spawns),
            bounds,
            pads,
            zones,
            spawns,
            seed,
            fingerprint: format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&text)),
        };
        check.has_no_errors().then_some(definitions)
    }
}

/// The definitions and the game's own rules for this session. Cheap to clone, since both are shared.
#[derive(Resource, Clone)]
pub struct Rules {
    definitions: Arc<Definitions>,
    pub(super) game_rules: Arc<dyn GameRules>,
}

impl Deref for Rules {
    type Target = Definitions;

    fn deref(&self) -> &Definitions {
        &self.definitions
    }
}

macro_rules! index_by_id {
    ($($definition:ty => $table:ident),* $(,)?) => {$(
        impl Index<Id<$definition>> for Rules {
            type Output = $definition;

            fn index(&self, id: Id<$definition>) -> &$definition {
                &self.$table[id]
            }
        }
    )*};
}

index_by_id! {
    Good => goods, Item => items, GearSlot => gear_slots, Building => buildings, Recipe => recipes,
    Side => sides, UnitKind => kinds, Spawn => spawns, Skill => skills, Quest => quests, Zone => zones,
}

impl Index<StatusId> for Rules {
    type Output = Status;

    fn index(&self, id: StatusId) -> &Status {
        &self.game_rules.statuses().expect("a status's id comes from its game's table")[id]
    }
}

impl Rules {
    pub fn new(definitions: Definitions, game_rules: Arc<dyn GameRules>) -> Self {
        Self { definitions: Arc::new(definitions), game_rules }
    }

    /// The game's own rules, if the running game is a `G`.
    pub fn of_game<G: GameRules>(&self) -> Option<&G> {
        (&*self.game_rules as &dyn Any).downcast_ref()
    }

    pub fn kind_may_attack(&self, attacker: UnitKindId, target: UnitKindId) -> bool {
        self[attacker].attack.is_some() && self[self[attacker].side].attacks.contains(&self[target].side)
    }

    /// How many kills of `kind` the scenario allows the party: 0 if it cannot hurt them, `u64::MAX` if they respawn.
    pub fn max_kills(&self, kind: UnitKindId) -> u64 {
        let can_hurt = |unit: UnitId| {
            self.kind_may_attack(self.kind_id(unit), kind)
                && self.kind_of(unit).attack.is_some_and(|attack| attack.damage > 0)
        };
        let by_skill =
            self.skills.iter().any(|(id, skill)| skill.hits.contains(&self[kind].side) && self.skill_damage(id) > 0);
        match self.spawns.ids_where(|spawn| spawn.kind == kind).count() as u64 {
            _ if !by_skill && !self.starting_party().any(can_hurt) => 0,
            1.. if self[kind].respawn.is_some() => u64::MAX,
            count => count,
        }
    }

    /// The items that a unit of `kind` can equip in `slot`.
    pub fn gear_for(&self, kind: UnitKindId, slot: GearSlotId) -> impl Iterator<Item = ItemId> {
        self.items.ids_where(move |item| item.gear_slot() == Some(slot) && item.users().contains(&kind))
    }

    pub fn name_of(&self, thing: Thing) -> &str {
        match thing {
            Thing::Good(good) => &self[good].name,
            Thing::Item(item) => &self[item].name,
        }
    }

    pub fn recipes_at(&self, building: BuildingId) -> impl Iterator<Item = RecipeId> {
        self.recipes.ids_where(move |recipe| recipe.building == building)
    }

    pub fn recipe_for(&self, thing: Thing) -> Option<RecipeId> {
        self.recipes.ids_where(move |recipe| recipe.output == thing).next()
    }

    pub fn generators_of(&self, good: GoodId) -> impl Iterator<Item = BuildingId> {
        self.buildings.ids_where(move |building| building.generates.is_some_and(|output| output.good == good))
    }

    /// The names of `kinds` as text, such as "a Melee Hero or a Soldier".
    pub fn kinds_in_words(&self, kinds: &[UnitKindId]) -> String {
        let names: Vec<_> = kinds.iter().map(|&kind| with_article(&self[kind].name)).collect();
        names.join(" or ")
    }

    pub fn skill_damage(&self, skill: SkillId) -> u32 {
        let skill = &self[skill];
        skill.damage.of(self.kind_of(skill.hero).attack.map_or(0, |attack| attack.damage))
    }

    /// A Quest's objective as text, such as "Defeat 10 Monsters".
    pub fn task_of(&self, quest: QuestId) -> String {
        let Quest { goal, count, .. } = self[quest];
        match goal {
            QuestEvent::Defeat(kind) if count == 1 => format!("Defeat 1 {}", self[kind].name),
            QuestEvent::Defeat(kind) => format!("Defeat {count} {}", self[kind].plural),
            QuestEvent::Craft(item) => format!("Craft {count} {}", self[item].name),
            QuestEvent::Feat(feat) => self.feats[feat].task.clone(),
        }
    }
}

pub fn with_article(name: &str) -> String {
    let article = if name.starts_with(['A', 'E', 'I', 'O', 'U']) { "an" } else { "a" };
    format!("{article} {name}")
}
