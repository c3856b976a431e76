//! The definitions of a scenario: read, tuned and checked once, and never changed in play.
//!
//! The files become the plain structs of [`raw`], which a [`Tuning`] may patch. [`resolve`] checks
//! those and turns every name into a typed [`Id`], so no tick compares strings.

mod bounded;
mod brief;
mod definitions;
mod dice;
mod extension;
pub mod looks;
mod quantities;
mod raw;
mod resolve;
mod rulebook;
mod source;
mod table;
mod tuning;
mod written;

use std::{ops::Index, sync::Arc};

use bevy::prelude::{Deref, Resource};
pub use bounded::{Count, Metres, Place, Ref, Seconds};
pub use brief::{Brief, Milestone, Occasion, Target};
pub use definitions::*;
pub use dice::Dice;
pub use extension::{ArtNeeded, Extension, Loader, Outset, Saved, tree_of};
pub use quantities::{MAX_COORDINATE, Percent, TICKS_PER_SECOND, Ticks, share, within};
pub use resolve::Checker;
pub use rulebook::Rulebook;
pub use source::{Scenario, Source};
pub use table::{Id, Noun, Table};
pub use tuning::Tuning;
pub(crate) use written::{tables, written};

/// The rules in force. A clone shares them.
#[derive(Resource, Clone, Deref)]
pub struct Rules(#[deref] Arc<Definitions>);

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

impl Rules {
    /// The definitions of the scenario's extension, if it is that one.
    pub fn extended_by<E: Extension>(&self) -> Option<&E> {
        (self.extension.as_deref()? as &dyn std::any::Any).downcast_ref()
    }

    /// Whether it is drawn in sprites alone, with no land and no models.
    pub fn is_flat(&self) -> bool {
        self.extension.as_ref().is_some_and(|extension| extension.is_flat())
    }

    pub fn kind_of(&self, unit: UnitId) -> &UnitKind {
        &self[self[unit].kind]
    }

    pub fn is_players(&self, unit: UnitId) -> bool {
        self[self.kind_of(unit).side].player
    }

    /// The units that the player commands.
    pub fn party(&self) -> impl Iterator<Item = UnitId> {
        self.spawns.ids().filter(|&unit| self.is_players(unit))
    }

    pub fn may_attack(&self, attacker: UnitId, target: UnitId) -> bool {
        self.preys_on(self[attacker].kind, self[target].kind)
    }

    pub fn preys_on(&self, attacker: UnitKindId, target: UnitKindId) -> bool {
        self[attacker].attack.is_some() && self[self[attacker].side].attacks.contains(&self[target].side)
    }

    /// How often the party could defeat a unit of `kind`. `u64::MAX` if those return.
    pub fn defeats_on_offer(&self, kind: UnitKindId) -> u64 {
        let can_hurt = |unit: UnitId| {
            self.preys_on(self[unit].kind, kind) && self.kind_of(unit).attack.is_some_and(|attack| attack.damage > 0)
        };
        let by_skill =
            self.skills.iter().any(|(id, skill)| skill.hits.contains(&self[kind].side) && self.skill_damage(id) > 0);
        match self.spawns.ids_where(|spawn| spawn.kind == kind).count() as u64 {
            _ if !by_skill && !self.party().any(can_hurt) => 0,
            1.. if self[kind].respawn.is_some() => u64::MAX,
            count => count,
        }
    }

    /// What a `kind` of unit could wear in `slot`.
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

    /// "a Melee Hero or a Soldier".
    pub fn any_of(&self, kinds: &[UnitKindId]) -> String {
        let names: Vec<_> = kinds.iter().map(|&kind| with_article(&self[kind].name)).collect();
        names.join(" or ")
    }

    pub fn skill_damage(&self, skill: SkillId) -> u32 {
        let skill = &self[skill];
        skill.damage.of(self.kind_of(skill.hero).attack.map_or(0, |attack| attack.damage))
    }

    /// "Defeat 10 Monsters".
    pub fn task_of(&self, quest: QuestId) -> String {
        let Quest { goal, count, .. } = self[quest];
        match goal {
            Deed::Defeat(kind) if count == 1 => format!("Defeat 1 {}", self[kind].name),
            Deed::Defeat(kind) => format!("Defeat {count} {}", self[kind].plural),
            Deed::Craft(item) => format!("Craft {count} {}", self[item].name),
            Deed::Feat(feat) => self.feats[feat].task.clone(),
        }
    }
}

pub fn with_article(name: &str) -> String {
    let article = if name.starts_with(['A', 'E', 'I', 'O', 'U']) { "an" } else { "a" };
    format!("{article} {name}")
}
