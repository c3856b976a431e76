//! The campaign's definitions. Each file is read straight into its structs; [`resolve`] checks them, and lays the land
//! out from the seed.

mod condition;
mod enemies;
mod hero;
mod layout;
mod loot;
mod materials;
mod story;
mod twists;
mod zones;

use bevy::math::Vec2;
use serde_json::Value;

pub use self::{
    condition::{StoryCondition, StoryTest},
    enemies::*,
    hero::*,
    layout::ZoneLayout,
    loot::*,
    materials::*,
    story::*,
    twists::*,
    zones::*,
};
use crate::{
    data::{Check, Checker, Count, files::Name, is_default, tables, written},
    sim::{Definitions, UnitId},
};

pub type Amount = Count<0, 100_000>;
pub type Percent = Count<0, 10_000>;
pub type Chance = Count<0, 100>;
pub type SmallCount = Count<0, 40>;
pub type Level = Count<1, 200>;

fn all() -> Percent {
    Percent::clamped(100)
}

written! {
    /// Each field but the last is a file.
    struct Campaign {
        hero: Hero,
        materials: Materials,
        enemies as "foes": Enemies,
        loot: Loot,
        zones: Zones,
        story: Story,
        /// The generated layout of each zone, indexed by its id.
        #[serde(skip)]
        layouts: Vec<ZoneLayout>,
        /// False only in a recording from before the corrections to these rules.
        #[serde(skip)]
        is_corrected: bool,
    }
}

impl Check for ZoneLayout {}

tables! {
    Campaign:
    Attribute, AttributeId, "stat" => hero.attributes;
    Class, ClassId, "class" => hero.classes;
    Passive, PassiveId, "passive" => hero.passives;
    Material, MaterialId, "material" => materials.materials;
    EnemyKind, EnemyKindId, "kind of enemy" => enemies.kinds;
    EliteModifier, EliteModifierId, "elite modifier" => enemies.elite_modifiers;
    Pool, PoolId, "pool" => enemies.pools;
    Difficulty, DifficultyId, "difficulty" => enemies.difficulties;
    Tier, TierId, "tier" => loot.tiers;
    Gear, GearId, "gear" => loot.gear;
    Affix, AffixId, "affix" => loot.affixes;
    Seal, SealId, "seal" => loot.seals;
    Zone, ZoneId, "zone" => zones.zones;
    Area, AreaId, "area" => zones.areas;
    Site, SiteId, "site" => zones.sites;
    Pack, PackId, "pack" => zones.packs;
    Chapter, ChapterId, "chapter" => story.chapters;
    Segment, SegmentId, "segment" => story.segments;
    Step, StepId, "step" => story.steps;
    Talk, TalkId, "talk" => story.talks;
    Bounty, BountyId, "bounty" => story.bounties;
}

pub(super) fn resolve(check: &mut Checker, files: Value, shared: &Definitions, seed: u64) -> Option<Campaign> {
    let mut campaign: Campaign = serde_json::from_value(files).expect("each file was read as its type");
    campaign.is_corrected = shared.corrections.mends_lone_hero_rules();
    shared.forbid_optional_rules(check);
    campaign.register_tables(check);
    check.register_table(&campaign.materials.statuses);
    campaign.check(check);
    if check.has_no_errors() {
        check.under("hero", |check| campaign.hero.cross_check(check, shared));
        check.needs_one("materials.materials", campaign.materials.materials.len());
        check.under("foes", |check| campaign.enemies.cross_check(check, shared));
        check.under("loot", |check| campaign.loot.cross_check(check, shared));
        check.under("zones", |check| campaign.zones.cross_check(check, shared));
        check.under("story", |check| campaign.story.cross_check(check, shared));
    }
    if check.has_no_errors() {
        campaign.layouts =
            check.under("zones", |check| layout::lay_out(check, &mut campaign.zones, &campaign.enemies, shared, seed));
    }
    check.has_no_errors().then_some(campaign)
}

impl Campaign {
    pub fn layout(&self, zone: ZoneId) -> &ZoneLayout {
        &self.layouts[zone.index()]
    }

    pub fn hero_unit(&self) -> UnitId {
        (*self.hero.unit).into()
    }

    /// The area that a point lies in. A passage to a den is in none.
    pub fn area_at(&self, zone: ZoneId, at: Vec2) -> Option<AreaId> {
        self.zones.areas.ids_where(move |area| *area.zone == zone && area.rect.contains(at)).next()
    }

    pub fn zone_of(&self, site: SiteId) -> ZoneId {
        *self[*self[site].area].zone
    }

    /// Each model that the files name, with the key of the entry that names it.
    pub(super) fn models_named(&self) -> Vec<(String, Name)> {
        let mut models = vec![
            ("hero.flask".to_owned(), self.hero.flask.model.clone()),
            ("hero.dodge".into(), self.hero.dodge.model.clone()),
        ];
        let mut add = |table: &str, key: &Name, names: Vec<&Name>| {
            models.extend(names.into_iter().map(|name| (format!("{table}.{key}"), name.clone())));
        };
        for (id, attribute) in self.hero.attributes.iter() {
            add("hero.stats", self.key(id), vec![&attribute.model]);
        }
        for (id, class) in self.hero.classes.iter() {
            let powers = [&class.power, &class.ultimate].into_iter().chain(&class.skill);
            add("hero.classes", self.key(id), powers.map(|power| &power.model).collect());
        }
        for (id, material) in self.materials.materials.iter() {
            add("materials.materials", self.key(id), vec![&material.model]);
        }
        for (id, zone) in self.zones.zones.iter() {
            add("zones.zones", self.key(id), vec![&zone.edge]);
        }
        for (id, area) in self.zones.areas.iter() {
            add(
                "zones.areas",
                self.key(id),
                area.obstacles.iter().chain(&area.decoration).map(|prop| &prop.model).collect(),
            );
        }
        for (id, site) in self.zones.sites.iter() {
            add("zones.sites", self.key(id), site.model.iter().chain(&site.model_after).collect());
        }
        models
    }
}
