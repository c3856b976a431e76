//! All that a player has earned, by name. These names are the format of saves.
//!
//! This is loaded when the rules have changed since the save was made. The hero then respawns at the last rest site. A
//! place or a talk that the scenario no longer has is skipped, but anything missing that the hero owns is an error, so
//! that nothing of value is ever dropped in silence.

use std::collections::BTreeSet;

use bevy::{ecs::prelude::*, math::Vec2};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{
    data::{Id, Ticks, files::Name},
    games::campaign::{
        rules::{Campaign, Feat, Listed, Pack, ZoneId},
        sim::{
            Belongings, DifficultiesBeaten, Drop, DropContents, Drops, Explored, Fetching, HeroState, ItemRoll,
            Journey, PackProgress, Packs, Sold, Tally, View, wake_hero,
        },
    },
    sim::{Dice, QuestState, Rules, SharedState, SimCommands, Slot, SlotId, Thing},
};

#[derive(Serialize, Deserialize)]
pub(super) struct Progress {
    tick: Ticks,
    level: u32,
    xp: u64,
    score: u64,
    #[serde(rename = "stats")]
    attributes: IndexMap<Name, u32>,
    class: Option<Name>,
    material: Name,
    materials: Vec<Name>,
    storage: IndexMap<Name, u64>,
    inventory: Vec<SavedSlot>,
    stash: Vec<SavedItem>,
    jobs: Vec<Job>,
    /// How many difficulties the hero has finished.
    beaten: usize,
    difficulty: Name,
    /// The story steps that are passed. The story resumes after the last one that the scenario still has.
    passed: Vec<Name>,
    /// Each accepted Quest, and whether it is complete.
    quests: IndexMap<Name, bool>,
    rest: Name,
    portal: Option<(Name, Vec2)>,
    reached: Vec<Name>,
    used: Vec<Name>,
    heard: Vec<Name>,
    /// For each pack, how many waves are cleared, and which enemies of the next are dead.
    packs: IndexMap<Name, (u32, BTreeSet<u32>)>,
    drops: Vec<(Name, Vec2, SavedDrop)>,
    deaths: u32,
    feats: IndexMap<Feat, (u32, u64)>,
    segments: IndexMap<Name, (Ticks, u32)>,
    areas: IndexMap<Name, (Ticks, u32)>,
    fighting: IndexMap<Name, Ticks>,
    #[serde(default)]
    ultimates: u32,
    #[serde(default)]
    is_portal_by_death: bool,
    #[serde(default)]
    sold: Sold,
    /// Each block of the map that she has seen some of. A save without any has seen each area that she has reached.
    #[serde(default)]
    seen: Vec<(Name, i32, i32, u64)>,
}

/// A saved piece of gear.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedItem {
    gear: Name,
    tier: Name,
    level: u32,
    affixes: IndexMap<Name, u32>,
    seal: Option<Name>,
}

/// A piece of gear in an Inventory slot.
#[derive(Serialize, Deserialize)]
struct SavedSlot {
    slot: usize,
    worn: bool,
    piece: SavedItem,
}

#[derive(Serialize, Deserialize)]
struct Job {
    recipe: Name,
    slot: Option<usize>,
    remaining: Ticks,
}

/// Loot on the ground.
#[derive(Serialize, Deserialize)]
enum SavedDrop {
    Goods(Name, u32),
    Gear(SavedItem),
}

/// Loaded values are clamped to these limits, so that no sum can overflow. No real save comes near them.
const MAX_LEVEL: u32 = 1000;
const MAX_TICKS: Ticks = Ticks(1 << 40);

impl SavedItem {
    pub(super) fn of(rules: &Campaign, roll: &ItemRoll) -> Self {
        Self {
            gear: rules.key(roll.gear).clone(),
            tier: rules.key(roll.tier).clone(),
            level: roll.level,
            affixes: roll.affixes.iter().map(|&(affix, amount)| (rules.key(affix).clone(), amount)).collect(),
            seal: roll.seal.map(|seal| rules.key(seal).clone()),
        }
    }

    fn roll(&self, rules: &Campaign) -> Result<ItemRoll, String> {
        Ok(ItemRoll {
            gear: rules.find(&self.gear)?,
            tier: rules.find(&self.tier)?,
            level: self.level.clamp(1, MAX_LEVEL),
            affixes: self
                .affixes
                .iter()
                .map(|(affix, &amount)| Ok((rules.find(affix)?, amount)))
                .collect::<Result<_, String>>()?,
            seal: self.seal.as_ref().map(|seal| rules.find(seal)).transpose()?,
        })
    }
}

fn names<T: Listed>(rules: &Campaign, ids: &BTreeSet<Id<T>>) -> Vec<Name> {
    ids.iter().map(|&id| rules.key(id).clone()).collect()
}

fn keyed<'a, T: Listed, V: Clone + 'a>(
    rules: &Campaign,
    entries: impl IntoIterator<Item = (&'a Id<T>, &'a V)>,
) -> IndexMap<Name, V> {
    entries.into_iter().map(|(&id, value)| (rules.key(id).clone(), value.clone())).collect()
}

fn known<T: Listed>(rules: &Campaign, names: &[Name]) -> BTreeSet<Id<T>> {
    names.iter().filter_map(|name| rules.find(name).ok()).collect()
}

fn known_entries<T: Listed, V: Clone, C: FromIterator<(Id<T>, V)>>(rules: &Campaign, entries: &IndexMap<Name, V>) -> C {
    entries.iter().filter_map(|(name, value)| Some((rules.find(name).ok()?, value.clone()))).collect()
}

impl Progress {
    pub(super) fn of(view: View) -> Self {
        let game = view.game;
        let shared = view.game.rules;
        let rules = view.rules;
        let View { hero, journey, .. } = view;
        let tally = view.tally();
        let held = game.slots().filter_map(|(id, slot)| {
            Some(SavedSlot {
                slot: id.number(),
                worn: slot.wearer().is_some(),
                piece: SavedItem::of(rules, view.roll_in(id)?),
            })
        });
        let jobs = game.buildings().filter_map(|building| {
            let job = building.job?;
            let slot = game.slots().find(|(_, slot)| matches!(*slot, Slot::Reserved { recipe, .. } if recipe == job));
            Some(Job {
                recipe: shared.recipes.key(job).clone(),
                slot: slot.map(|(id, _)| id.number()),
                remaining: building.remaining,
            })
        });
        let accepted = shared.quests.ids().filter(|&quest| game.quest(quest) != QuestState::Available);
        let packs = rules.zones.packs.ids().map(|pack| (pack, &view.packs()[pack]));
        let packs = packs.filter(|&(_, progress)| *progress != PackProgress::default());
        let drops = view.drops().iter().map(|drop| {
            let lying = match &drop.find {
                DropContents::Goods(good, amount) => SavedDrop::Goods(shared.goods.key(*good).clone(), *amount),
                DropContents::Gear(roll) => SavedDrop::Gear(SavedItem::of(rules, roll)),
            };
            (rules.key(drop.zone).clone(), drop.at, lying)
        });
        Self {
            tick: game.now(),
            level: hero.level,
            xp: hero.xp,
            score: hero.score,
            attributes: rules
                .hero
                .attributes
                .ids()
                .map(|attribute| (rules.key(attribute).clone(), hero.points[attribute.index()]))
                .collect(),
            class: hero.class.map(|class| rules.key(class).clone()),
            material: rules.key(hero.material).clone(),
            materials: names(rules, &hero.materials),
            storage: shared.goods.ids().map(|good| (shared.goods.key(good).clone(), game.stored(good))).collect(),
            inventory: held.collect(),
            stash: view.belongings().stash().map(|roll| SavedItem::of(rules, roll)).collect(),
            jobs: jobs.collect(),
            beaten: view.difficulties_beaten(),
            difficulty: rules.key(journey.difficulty).clone(),
            passed: rules.story.steps.ids().take(journey.step).map(|step| rules.key(step).clone()).collect(),
            quests: accepted
                .map(|quest| (shared.quests.key(quest).clone(), game.quest(quest) == QuestState::Complete))
                .collect(),
            rest: rules.key(journey.rest).clone(),
            portal: journey.portal.map(|(zone, at)| (rules.key(zone).clone(), at)),
            reached: names(rules, &journey.reached),
            used: names(rules, &journey.used),
            heard: names(rules, &journey.heard),
            packs: packs
                .map(|(pack, progress)| (rules.key(pack).clone(), (progress.waves_cleared, progress.killed.clone())))
                .collect(),
            drops: drops.collect(),
            deaths: tally.deaths,
            feats: tally.feats.iter().map(|(&feat, &figures)| (feat, figures)).collect(),
            segments: keyed(rules, &tally.segments),
            areas: keyed(rules, &tally.areas),
            fighting: keyed(rules, &tally.fighting),
            ultimates: tally.ultimates,
            is_portal_by_death: journey.is_portal_by_death,
            sold: view.sold().clone(),
            seen: view
                .explored()
                .0
                .iter()
                .map(|(&(zone, x, y), &bits)| (rules.key(zone).clone(), x, y, bits))
                .collect(),
        }
    }

    /// Restores this progress into `world`, which must hold a fresh game.
    pub(super) fn restore_into(&self, world: &mut World, rules: &Campaign) -> Result<(), String> {
        let shared = &world.resource::<Rules>().clone();
        SharedState::of(world).set_clock(self.tick.min(MAX_TICKS));
        world.insert_resource(self.hero(rules)?);
        self.restore_storage(world, shared)?;
        self.restore_items(world, shared, rules)?;
        self.restore_jobs(world, shared)?;
        world.insert_resource(self.journey(rules)?);
        world.insert_resource(self.packs(rules));
        world.insert_resource(self.drops(shared, rules)?);
        world.insert_resource(self.tally(rules));
        world.insert_resource(self.explored(rules));
        world.insert_resource(self.sold.clone());
        world.insert_resource(Fetching::Nothing);
        world.insert_resource(DifficultiesBeaten(self.beaten));
        world.insert_resource(Dice::new(shared.seed, &format!("play from {}", self.tick.0)));
        self.restore_quests(world, shared);
        wake_hero(world);
        Ok(())
    }

    fn hero(&self, rules: &Campaign) -> Result<HeroState, String> {
        let mut hero = HeroState {
            level: self.level.clamp(1, MAX_LEVEL),
            xp: self.xp,
            score: self.score,
            class: self.class.as_ref().map(|class| rules.find(class)).transpose()?,
            material: rules.find(&self.material)?,
            materials: self.materials.iter().map(|material| rules.find(material)).collect::<Result<_, _>>()?,
            ..HeroState::initial(rules)
        };
        for (attribute, &points) in self.attributes.iter().filter(|(_, points)| **points > 0) {
            hero.points[rules.hero.attributes.find(attribute)?.index()] = points.min(MAX_LEVEL);
        }
        Ok(hero)
    }

    fn restore_storage(&self, world: &mut World, shared: &Rules) -> Result<(), String> {
        let mut state = SharedState::of(world);
        for good in shared.goods.ids() {
            state.change_stock(good, -(shared[good].starting as i64), "loaded");
        }
        for (good, &amount) in self.storage.iter().filter(|(_, amount)| **amount > 0) {
            state.change_stock(shared.goods.find(good)?, amount.min(i64::MAX as u64) as i64, "loaded");
        }
        Ok(())
    }

    /// What no longer fits in the Inventory goes to the stash.
    fn restore_items(&self, world: &mut World, shared: &Rules, rules: &Campaign) -> Result<(), String> {
        for item in &self.stash {
            world.resource_mut::<Belongings>().add_to_stash(item.roll(rules)?);
        }
        for SavedSlot { slot, worn, piece } in &self.inventory {
            let roll = piece.roll(rules)?;
            let view = View::in_world(world);
            let now = view.now();
            let is_worn = *worn && view.item_replaced_by(&roll).is_none();
            let Some(slot) = slot_numbered(shared, *slot).filter(|&slot| view.game.slot(slot) == Slot::Empty) else {
                world.resource_mut::<Belongings>().add_to_stash(roll);
                continue;
            };
            let piece = world.resource_mut::<Belongings>().add(rules, roll, now);
            SharedState::of(world).stow(slot, piece);
            if is_worn {
                SharedState::of(world).equip(slot, rules.hero_unit());
            }
        }
        Ok(())
    }

    /// A job that no longer has its slot gives its inputs back.
    fn restore_jobs(&self, world: &mut World, shared: &Rules) -> Result<(), String> {
        let mut state = SharedState::of(world);
        for job in &self.jobs {
            let recipe = shared.recipes.find(&job.recipe)?;
            let slot = job.slot.and_then(|number| slot_numbered(shared, number));
            let held = slot.map(|slot| state.game().slot(slot));
            let fits = match shared[recipe].output {
                Thing::Good(_) => true,
                _ if shared[recipe].improves => matches!(held, Some(Slot::Occupied(_))),
                _ => held == Some(Slot::Empty),
            };
            if fits {
                state.resume_job(recipe, slot, job.remaining.min(shared[recipe].duration));
                continue;
            }
            for (good, count) in shared[recipe].goods() {
                state.change_stock(good, count as i64, "returned");
            }
        }
        Ok(())
    }

    fn journey(&self, rules: &Campaign) -> Result<Journey, String> {
        let opening = Journey::initial(rules, rules.find(&self.difficulty)?);
        Ok(Journey {
            step: self.passed.iter().rev().find_map(|step| rules.story.steps.find(step).ok()).map_or(0, Id::number),
            rest: rules.find(&self.rest).unwrap_or(opening.rest),
            portal: self.portal.as_ref().and_then(|(zone, at)| {
                let zone = rules.find(zone).ok()?;
                Some((zone, if rules.is_corrected { reachable(rules, zone, *at) } else { *at }))
            }),
            is_portal_by_death: self.is_portal_by_death,
            reached: known(rules, &self.reached),
            used: known(rules, &self.used),
            heard: known(rules, &self.heard),
            ..opening
        })
    }

    fn packs(&self, rules: &Campaign) -> Packs {
        let mut packs = Packs::initial(rules);
        for (pack, (waves_cleared, killed)) in known_entries::<Pack, _, Vec<_>>(rules, &self.packs) {
            packs[pack] = PackProgress { waves_cleared, killed };
        }
        packs
    }

    /// A drop in a zone that the scenario no longer has moves to the first zone of the story.
    fn drops(&self, shared: &Rules, rules: &Campaign) -> Result<Drops, String> {
        let mut drops = Vec::new();
        for (zone, at, saved) in &self.drops {
            let find = match saved {
                SavedDrop::Goods(good, amount) => DropContents::Goods(shared.goods.find(good)?, *amount),
                SavedDrop::Gear(item) => DropContents::Gear(item.roll(rules)?),
            };
            let zone = rules.find(zone).unwrap_or(rules.zone_of(*rules.zones.start));
            drops.push(Drop { zone, at: reachable(rules, zone, *at), since: Ticks::ZERO, find });
        }
        Ok(Drops(drops))
    }

    fn explored(&self, rules: &Campaign) -> Explored {
        if self.seen.is_empty() {
            return Explored::of_areas(rules, known(rules, &self.reached));
        }
        let seen = self.seen.iter().filter_map(|(zone, x, y, bits)| Some(((rules.find(zone).ok()?, *x, *y), *bits)));
        Explored(seen.collect())
    }

    fn tally(&self, rules: &Campaign) -> Tally {
        Tally {
            deaths: self.deaths,
            ultimates: self.ultimates.min(u32::MAX / 2),
            feats: self.feats.clone().into_iter().collect(),
            segments: known_entries(rules, &self.segments),
            areas: known_entries(rules, &self.areas),
            fighting: known_entries(rules, &self.fighting),
        }
    }

    fn restore_quests(&self, world: &mut World, shared: &Rules) {
        SharedState::of(world).forget_quests();
        for (quest, &is_complete) in &self.quests {
            let Ok(quest) = shared.quests.find(quest) else { continue };
            let state = if is_complete { QuestState::Complete } else { QuestState::Active { progress: 0 } };
            SharedState::of(world).set_quest(quest, state);
            if is_complete {
                world.commands().count_once(shared[quest].goal);
            }
        }
    }
}

fn slot_numbered(shared: &Rules, number: usize) -> Option<SlotId> {
    (1..=shared.inventory_slots).contains(&number).then(|| Id::new(number - 1))
}

/// An edit or an update may have put a wall where something of hers lay.
fn reachable(rules: &Campaign, zone: ZoneId, at: Vec2) -> Vec2 {
    let layout = rules.layout(zone);
    if rules.is_corrected { layout.nearest_clear(at) } else { layout.nearest_open(at) }
}
