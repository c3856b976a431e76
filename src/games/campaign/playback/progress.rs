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
        rules::{Campaign, Feat, Listed, Pack},
        sim::{Drop, Find, ItemRoll, Journey, Play, View},
    },
    sim::{Dice, QuestState, Rules, SimCommands, Slot, Thing},
};

#[derive(Serialize, Deserialize)]
pub(super) struct Progress {
    tick: Ticks,
    level: u32,
    xp: u64,
    score: u64,
    stats: IndexMap<Name, u32>,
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
const MOST_LEVELS: u32 = 1000;
const MOST_TICKS: Ticks = Ticks(1 << 40);

impl SavedItem {
    pub(super) fn of(rules: &Campaign, make: &ItemRoll) -> Self {
        Self {
            gear: rules.key(make.gear).clone(),
            tier: rules.key(make.tier).clone(),
            level: make.level,
            affixes: make.affixes.iter().map(|&(affix, amount)| (rules.key(affix).clone(), amount)).collect(),
            seal: make.seal.map(|seal| rules.key(seal).clone()),
        }
    }

    fn make(&self, rules: &Campaign) -> Result<ItemRoll, String> {
        Ok(ItemRoll {
            gear: rules.find(&self.gear)?,
            tier: rules.find(&self.tier)?,
            level: self.level.clamp(1, MOST_LEVELS),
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
        let core = view.game.rules;
        let rules = view.rules;
        let state = view.state;
        let hero = &state.hero;
        let journey = &state.journey;
        let tally = &state.tally;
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
                recipe: core.recipes.key(job).clone(),
                slot: slot.map(|(id, _)| id.number()),
                remaining: building.remaining,
            })
        });
        let accepted = core.quests.ids().filter(|&quest| game.quest(quest) != QuestState::Available);
        let packs =
            rules.zones.packs.ids().zip(&journey.packs).filter(|(_, (waves, fallen))| *waves > 0 || !fallen.is_empty());
        let drops = journey.drops.iter().map(|drop| {
            let lying = match &drop.find {
                Find::Goods(good, amount) => SavedDrop::Goods(core.goods.key(*good).clone(), *amount),
                Find::Gear(make) => SavedDrop::Gear(SavedItem::of(rules, make)),
            };
            (rules.key(drop.zone).clone(), drop.at, lying)
        });
        Self {
            tick: game.now(),
            level: hero.level,
            xp: hero.xp,
            score: hero.score,
            stats: rules.hero.stats.ids().map(|stat| (rules.key(stat).clone(), hero.points[stat.index()])).collect(),
            class: hero.class.map(|class| rules.key(class).clone()),
            material: rules.key(hero.material).clone(),
            materials: names(rules, &hero.materials),
            storage: core.goods.ids().map(|good| (core.goods.key(good).clone(), game.stored(good))).collect(),
            inventory: held.collect(),
            stash: state.stash.iter().map(|serial| SavedItem::of(rules, &state.makes[serial])).collect(),
            jobs: jobs.collect(),
            beaten: state.beaten,
            difficulty: rules.key(journey.difficulty).clone(),
            passed: rules.story.steps.ids().take(journey.step).map(|step| rules.key(step).clone()).collect(),
            quests: accepted
                .map(|quest| (core.quests.key(quest).clone(), game.quest(quest) == QuestState::Complete))
                .collect(),
            rest: rules.key(journey.rest).clone(),
            portal: journey.portal.map(|(zone, at)| (rules.key(zone).clone(), at)),
            reached: names(rules, &journey.reached),
            used: names(rules, &journey.used),
            heard: names(rules, &journey.heard),
            packs: packs.map(|(pack, fate)| (rules.key(pack).clone(), fate.clone())).collect(),
            drops: drops.collect(),
            deaths: tally.deaths,
            feats: tally.feats.iter().map(|(&feat, &figures)| (feat, figures)).collect(),
            segments: keyed(rules, &tally.segments),
            areas: keyed(rules, &tally.areas),
            fighting: keyed(rules, &tally.fighting),
        }
    }

    /// Restores this progress into `world`, which must hold a fresh game.
    pub(super) fn restore_into(&self, world: &mut World) -> Result<(), String> {
        SimCommands::of(world).set_clock(self.tick.min(MOST_TICKS));
        let core = world.resource::<Rules>().clone();
        let mut result = Ok(());
        Play::within(world, |play| {
            result = self
                .restore_hero(play)
                .and_then(|()| self.restore_belongings(play, &core))
                .and_then(|()| self.restore_journey(play, &core));
            play.state.dice = Dice::new(core.seed, &format!("play from {}", self.tick.0));
            play.refit();
            play.respawn_hero();
        });
        result
    }

    fn restore_hero(&self, play: &mut Play) -> Result<(), String> {
        let rules = play.rules;
        let hero = &mut play.state.hero;
        hero.level = self.level.clamp(1, MOST_LEVELS);
        hero.xp = self.xp;
        hero.score = self.score;
        for (stat, &points) in self.stats.iter().filter(|(_, points)| **points > 0) {
            hero.points[rules.hero.stats.find(stat)?.index()] = points.min(MOST_LEVELS);
        }
        hero.class = self.class.as_ref().map(|class| rules.find(class)).transpose()?;
        hero.material = rules.find(&self.material)?;
        hero.materials = self.materials.iter().map(|material| rules.find(material)).collect::<Result<_, _>>()?;
        Ok(())
    }

    /// What no longer fits in the Inventory goes to the stash.
    fn restore_belongings(&self, play: &mut Play, core: &Rules) -> Result<(), String> {
        let slot_of = |number: usize| (1..=core.inventory_slots).contains(&number).then(|| Id::new(number - 1));
        for good in core.goods.ids() {
            play.core.change_stock(good, -(core[good].starting as i64), "loaded");
        }
        for (good, &amount) in self.storage.iter().filter(|(_, amount)| **amount > 0) {
            play.core.change_stock(core.goods.find(good)?, amount.min(i64::MAX as u64) as i64, "loaded");
        }
        for piece in &self.stash {
            let serial = play.register(piece.make(play.rules)?);
            play.state.stash.push(serial);
        }
        for SavedSlot { slot, worn, piece } in &self.inventory {
            let make = piece.make(play.rules)?;
            let is_worn = *worn && play.view().rival_of(&make).is_none();
            let serial = play.register(make);
            let Some(slot) = slot_of(*slot).filter(|&slot| play.core.game().slot(slot) == Slot::Empty) else {
                play.state.stash.push(serial);
                continue;
            };
            play.stow(slot, serial);
            if is_worn {
                play.core.equip(slot, *play.rules.hero.unit);
            }
        }
        for job in &self.jobs {
            let recipe = core.recipes.find(&job.recipe)?;
            let slot = job.slot.and_then(slot_of);
            let held = slot.map(|slot| play.core.game().slot(slot));
            let fits = match core[recipe].output {
                Thing::Good(_) => true,
                _ if core[recipe].improves => matches!(held, Some(Slot::Occupied(_))),
                _ => held == Some(Slot::Empty),
            };
            if fits {
                play.core.resume_job(recipe, slot, job.remaining.min(core[recipe].takes));
            } else {
                core[recipe].goods().for_each(|(good, count)| play.core.change_stock(good, count as i64, "returned"));
            }
        }
        Ok(())
    }

    fn restore_journey(&self, play: &mut Play, core: &Rules) -> Result<(), String> {
        let rules = play.rules;
        let mut journey = Journey::opening(rules, rules.find(&self.difficulty)?);
        journey.step =
            self.passed.iter().rev().find_map(|step| rules.story.steps.find(step).ok()).map_or(0, Id::number);
        journey.rest = rules.find(&self.rest).unwrap_or(journey.rest);
        journey.portal = self.portal.as_ref().and_then(|(zone, at)| Some((rules.find(zone).ok()?, *at)));
        journey.reached = known(rules, &self.reached);
        journey.used = known(rules, &self.used);
        journey.heard = known(rules, &self.heard);
        for (pack, fate) in known_entries::<Pack, _, Vec<_>>(rules, &self.packs) {
            journey.packs[pack.index()] = fate;
        }
        for (zone, at, lying) in &self.drops {
            let find = match lying {
                SavedDrop::Goods(good, amount) => Find::Goods(core.goods.find(good)?, *amount),
                SavedDrop::Gear(piece) => Find::Gear(piece.make(rules)?),
            };
            let zone = rules.find(zone).unwrap_or(journey.zone);
            journey.drops.push(Drop { zone, at: rules.lay(zone).nearest_open(*at), since: Ticks::ZERO, find });
        }
        play.state.journey = journey;
        play.state.beaten = self.beaten;
        let tally = &mut play.state.tally;
        tally.deaths = self.deaths;
        tally.feats = self.feats.clone().into_iter().collect();
        tally.segments = known_entries(rules, &self.segments);
        tally.areas = known_entries(rules, &self.areas);
        tally.fighting = known_entries(rules, &self.fighting);
        play.core.forget_quests();
        for (quest, &is_complete) in &self.quests {
            let Ok(quest) = core.quests.find(quest) else { continue };
            play.core
                .set_quest(quest, if is_complete { QuestState::Complete } else { QuestState::Active { progress: 0 } });
            if is_complete {
                play.achieve(quest);
            }
        }
        Ok(())
    }
}
