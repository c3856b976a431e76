//! The definitions of a scenario: read, tuned and checked once, and never changed in play.
//!
//! Each mechanic checks its own part of the [`Files`] and turns every name into a typed id, so no tick
//! compares strings. Distances are metres, centre to centre on the ground.

mod corrections;
mod design_goals;
mod files;
mod groups;
mod map;
mod obstacles;

use std::{
    any::Any,
    ops::{Deref, Index},
    sync::Arc,
};

use bevy::{
    ecs::prelude::*,
    math::{Rect, Vec2},
};

use self::map::MapLayout;
pub use self::{
    corrections::Corrections,
    design_goals::{BLANK_MILESTONE, DesignGoals, Milestone, Occasion, Target},
    files::{EconomyFile, Files, MapFile, ScenarioFile, UnitsFile},
    map::{Pad, PadId, Spawn, SpawnId, Zone, ZoneId},
};
use super::{
    Building, BuildingId, Combat, Condition, Effect, GameRules, GearSlot, GearSlotId, Good, GoodId, Item, ItemId,
    Modifiers, Quest, QuestEvent, QuestFeat, QuestId, Recipe, RecipeId, ScenarioTrigger, Side, Skill, SkillId, Stat,
    Stats, Status, StatusId, Thing, UnitKind, UnitKindId, Walls,
    mechanics::{combat, inventory, movement::navigation::MeshCache, production, quests, skills, statuses, triggers},
};
use crate::data::{Checker, Id, Table, percent_of};

/// Everything that the shared mechanics read from a scenario, with each name linked to its id.
pub struct Definitions {
    pub name: String,
    pub goals: DesignGoals,
    pub goods: Table<Good>,
    pub items: Table<Item>,
    pub inventory_slots: usize,
    /// Whether gaining an HP bonus raises current HP by as much, as in the Baseline.
    pub equipping_heals: bool,
    /// Whether the gear of a unit that has fallen for good is unequipped.
    pub(super) gear_returns: bool,
    pub repeat_jobs: bool,
    pub gear_slots: Table<GearSlot>,
    pub buildings: Table<Building>,
    pub recipes: Table<Recipe>,
    pub combat: Combat,
    pub sides: Table<Side>,
    pub kinds: Table<UnitKind>,
    pub skills: Table<Skill>,
    pub quests: Table<Quest>,
    pub statuses: Table<Status>,
    pub triggers: Table<ScenarioTrigger>,
    pub bounds: Rect,
    pub walls: Walls,
    pub(super) meshes: MeshCache,
    pub pads: Vec<Pad>,
    pub zones: Table<Zone>,
    pub spawns: Table<Spawn>,
    /// For each kind, the highest number in the name of one of the map's units.
    pub(super) numbers_taken: Vec<u32>,
    pub feats: Table<QuestFeat>,
    /// Whether a strategy game is saved as it is played.
    pub keeps_saves: bool,
    /// The key of each value that only the strategy game has a rule for.
    optional_rules: Vec<String>,
    pub seed: u64,
    pub corrections: Corrections,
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
        let MapLayout { bounds, pads, walls, zones, spawns } = map::resolve(check, files);
        if !check.has_no_errors() && (!files.map.map.groups.is_empty() || spawns.len() < files.map.map.spawns.len()) {
            // Too many spawns, or a group that found no room, have left ids without units.
            return None;
        }
        let mut numbers_taken =
            map::numbers_taken(files, spawns.iter().map(|(id, spawn)| (spawns.key(id), spawn.kind.index())));
        let kinds = combat::definitions::kinds(check, files);
        numbers_taken.resize(kinds.len(), 0);
        // The reserves are units too.
        check.register_table(&spawns);
        let text = serde_json::to_vec(files).expect("the files are plain data");
        let mut definitions = Self {
            name: files.scenario.name.get(),
            goals: design_goals::resolve(check, files),
            goods: production::definitions::goods(check, files),
            items: inventory::definitions::items(check, files),
            inventory_slots: files.economy.inventory.slots.get() as usize,
            equipping_heals: files.economy.inventory.equipping_heals.unwrap_or(true),
            gear_returns: files.economy.inventory.gear_returns.unwrap_or(false),
            repeat_jobs: files.economy.repeat_jobs.unwrap_or(false),
            gear_slots: inventory::definitions::gear_slots(check, files),
            buildings: production::definitions::buildings(check, files),
            recipes: production::definitions::recipes(check, files),
            combat: combat::definitions::combat(files),
            sides: combat::definitions::sides(check, files),
            kinds,
            skills: skills::definitions::skills(check, files, &spawns),
            quests: quests::definitions::quests(check, files),
            feats: quests::definitions::feats(check, files),
            keeps_saves: files.scenario.saves.unwrap_or(false),
            statuses: statuses::definitions::statuses(check, files),
            triggers: triggers::definitions::triggers(check, files),
            optional_rules: files.optional_rules(),
            numbers_taken,
            walls: Walls::new(walls),
            meshes: MeshCache::default(),
            bounds,
            pads,
            zones,
            spawns,
            seed,
            corrections: Corrections::LATEST,
            fingerprint: format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&text)),
        };
        triggers::definitions::link_conditions(check, files, &mut definitions);
        check.has_no_errors().then_some(definitions)
    }

    /// Complains of each optional rule of the strategy game that the files use, for a game that has none of them.
    pub fn forbid_optional_rules(&self, check: &mut Checker) {
        for key in &self.optional_rules {
            check.complain(key, "uses a rule that only strategy scenarios have");
        }
    }

    /// Whether the game is lost with the Building.
    pub fn is_vital(&self, building: BuildingId) -> bool {
        fn follows(condition: &Condition, building: BuildingId) -> bool {
            match condition {
                Condition::Destroyed(it) => *it == building,
                Condition::Any(parts) => parts.iter().any(|part| follows(part, building)),
                _ => false,
            }
        }
        self.triggers.iter().any(|(_, trigger)| {
            follows(&trigger.when, building)
                && trigger.effects.iter().any(|effect| matches!(effect, Effect::End(over) if !over.is_won))
        })
    }

    pub fn shoots(&self, building: BuildingId) -> bool {
        self.kinds.iter().any(|(_, kind)| kind.building() == Some(building) && kind.attack.is_some())
    }

    /// The zone that a point belongs to: the smallest that contains it, or else the nearest.
    pub fn zone_at(&self, point: Vec2) -> ZoneId {
        let rank = |id| match &self.zones[id] {
            zone if zone.contains(point) => (false, zone.radius),
            zone => (true, zone.at.distance(point)),
        };
        let best = self.zones.ids().min_by(|&a, &b| rank(a).0.cmp(&rank(b).0).then(rank(a).1.total_cmp(&rank(b).1)));
        best.expect("the player's units start in a zone")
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
    ScenarioTrigger => triggers,
}

impl Index<StatusId> for Rules {
    type Output = Status;

    fn index(&self, id: StatusId) -> &Status {
        &self.game_rules.statuses().unwrap_or(&self.statuses)[id]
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

    /// Whether `attacker` would attack `target` unasked: their sides are at war, so harmless animals are spared.
    pub(super) fn is_hostile(&self, attacker: UnitKindId, target: UnitKindId) -> bool {
        self.kind_may_attack(attacker, target) && self[self[target].side].attacks.contains(&self[attacker].side)
    }

    /// The kinds of unit that the map has, that can appear, or that are Buildings.
    pub fn kinds_in_play(&self) -> impl Iterator<Item = UnitKindId> {
        self.kinds.ids().filter(|&kind| {
            self.spawns.iter().any(|(_, spawn)| spawn.kind == kind)
                || self.can_appear(kind)
                || self[kind].building().is_some()
        })
    }

    /// How many of the map's units of `kind` the player can kill: 0 if nothing hurts them, `u64::MAX` if they respawn.
    pub fn max_kills_on_map(&self, kind: UnitKindId) -> u64 {
        self.max_kills_among(kind, self.spawns.ids_where(|spawn| spawn.kind == kind).count() as u64)
    }

    /// Like [`Self::max_kills_on_map`], with the units that effects spawn.
    pub fn max_kills(&self, kind: UnitKindId) -> u64 {
        let spawned = self.effects().filter_map(|(source, effect)| match effect {
            Effect::Spawn(wave) if wave.kind == kind => {
                Some(self.times_applied(source).saturating_mul(wave.count.into()))
            }
            _ => None,
        });
        self.max_kills_on_map(kind).saturating_add(self.max_kills_among(kind, spawned.fold(0, u64::saturating_add)))
    }

    fn max_kills_among(&self, kind: UnitKindId, count: u64) -> u64 {
        let can_hurt = |own: UnitKindId| {
            let attack = Stats::of(&self[own], &Modifiers::of_kind(&self[own])).attack;
            self[self[own].side].player
                && self.kind_may_attack(own, kind)
                && attack.is_some_and(|attack| attack.damage > 0)
        };
        let by_skill =
            self.skills.iter().any(|(id, skill)| skill.hits.contains(&self[kind].side) && self.skill_damage(id) > 0);
        match count {
            0 => 0,
            _ if !by_skill && !self.kinds_in_play().any(can_hurt) => 0,
            _ if self[kind].respawn.is_some() => u64::MAX,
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
            Thing::Unit(kind) => &self[kind].name,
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

    /// The damage of a Skill whose Hero has no gear.
    pub fn skill_damage(&self, skill: SkillId) -> u32 {
        self.skill_damage_with(skill, &Modifiers::of_kind(self.kind_of(self[skill].hero)))
    }

    pub(super) fn skill_damage_with(&self, skill: SkillId, modifiers: &Modifiers) -> u32 {
        let skill = &self[skill];
        let basic = Stats::of(self.kind_of(skill.hero), modifiers).attack.map_or(0, |attack| attack.damage);
        modifiers.raised(percent_of(basic, skill.damage.0), Stat::Burst)
    }

    /// A Quest's objective as text, such as "Defeat 10 Monsters".
    pub fn task_of(&self, quest: QuestId) -> String {
        let Quest { goal, count, .. } = self[quest];
        match goal {
            QuestEvent::Defeat(kind) if self[kind].structure.is_some() => {
                format!("Destroy {}", self.count_of(kind, count))
            }
            QuestEvent::Defeat(kind) => format!("Defeat {}", self.count_of(kind, count)),
            QuestEvent::Craft(item) => format!("Craft {count} {}", self[item].name),
            QuestEvent::Feat(feat) => self.feats[feat].task.clone(),
        }
    }
}

pub fn with_article(name: &str) -> String {
    let article = if name.starts_with(['A', 'E', 'I', 'O', 'U']) { "an" } else { "a" };
    format!("{article} {name}")
}
