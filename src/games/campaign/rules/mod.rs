//! The campaign's definitions. Each file is read straight into its structs, which check their own
//! numbers; [`resolve`] then links the names, and lays the land out from the seed.

mod condition;
mod effect;
mod foes;
mod hero;
mod layout;
mod loot;
mod materials;
mod story;
mod walls;
mod zones;

use serde::Deserialize;
use serde_json::Value;

pub use self::{
    condition::Condition,
    effect::{Effect, Effects},
    foes::*,
    hero::*,
    layout::ZoneLayout,
    loot::*,
    materials::*,
    story::*,
    zones::*,
};
pub use crate::data::share;
use crate::{
    data::{
        Checker, Count, Ref,
        files::{Name, Whole},
        tables, written,
    },
    sim::Definitions,
};

pub type Amount = Count<0, 100_000>;
pub type Percent = Count<0, 10_000>;
pub type Chance = Count<0, 100>;
pub type Few = Count<0, 40>;
pub type Level = Count<1, 200>;

fn all() -> Percent {
    Percent::try_from(Whole(100)).expect("100 is a percentage")
}

#[derive(Deserialize)]
pub struct Campaign {
    pub hero: Hero,
    pub materials: Materials,
    pub foes: Foes,
    pub loot: Loot,
    pub zones: Zones,
    pub story: Story,
    /// The generated layout of each zone, indexed by its id.
    #[serde(skip)]
    lays: Vec<ZoneLayout>,
}

tables! {
    Campaign:
    Stat, StatId, "stat" => hero.stats;
    Class, ClassId, "class" => hero.classes;
    Passive, PassiveId, "passive" => hero.passives;
    Material, MaterialId, "material" => materials.materials;
    Status, StatusId, "status" => materials.statuses;
    Foe, FoeId, "foe" => foes.kinds;
    EliteModifier, EliteModifierId, "wrong" => foes.wrongs;
    Pool, PoolId, "pool" => foes.pools;
    Difficulty, DifficultyId, "difficulty" => foes.difficulties;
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

pub(super) fn resolve(check: &mut Checker, files: Value, core: &Definitions, seed: u64) -> Option<Campaign> {
    let mut campaign: Campaign = check.read(files)?;
    let links = Links { campaign: &campaign, core };
    check.under("hero", |check| campaign.hero.link(check, links));
    check.under("materials", |check| campaign.materials.link(check, links));
    check.under("foes", |check| campaign.foes.link(check, links));
    check.under("loot", |check| campaign.loot.link(check, links));
    check.under("zones", |check| campaign.zones.link(check, links));
    check.under("story", |check| campaign.story.link(check, links));
    if check.has_no_errors() {
        campaign.lays =
            check.under("zones", |check| layout::lay_out(check, &mut campaign.zones, &campaign.foes, core, seed));
    }
    check.has_no_errors().then_some(campaign)
}

/// The definitions that a name in the files can refer to: the campaign's and those of the shared mechanics.
#[derive(Clone, Copy)]
pub struct Links<'a> {
    pub campaign: &'a Campaign,
    pub core: &'a Definitions,
}

impl Links<'_> {
    fn to<'r, T: Listed>(self, check: &mut Checker, field: &str, names: impl IntoIterator<Item = &'r Ref<T>>) {
        for name in names {
            name.link(check, field, T::table(self.campaign));
        }
    }

    fn conditions<'r>(self, check: &mut Checker, field: &str, conditions: impl IntoIterator<Item = &'r Condition>) {
        check.under(field, |check| conditions.into_iter().for_each(|condition| condition.link(check, self)));
    }
}

impl Campaign {
    pub fn lay(&self, zone: ZoneId) -> &ZoneLayout {
        &self.lays[zone.index()]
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
        for (id, stat) in self.hero.stats.iter() {
            add("hero.stats", self.key(id), vec![&stat.model]);
        }
        for (id, class) in self.hero.classes.iter() {
            add("hero.classes", self.key(id), vec![&class.power.model, &class.ultimate.model]);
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
                area.obstacles.iter().chain(&area.decoration).map(|piece| &piece.model).collect(),
            );
        }
        for (id, site) in self.zones.sites.iter() {
            add("zones.sites", self.key(id), site.model.iter().chain(&site.model_after).collect());
        }
        models
    }
}
