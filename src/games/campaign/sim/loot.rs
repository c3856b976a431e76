//! Loot: rolling what enemies and chests drop.

use bevy::{
    app::App,
    ecs::{prelude::*, system::SystemParam},
    math::Vec2,
};
use serde::{Deserialize, Serialize};

use super::{Event, HeroState, ItemRoll, Journey, View, view::CampaignRules};
use crate::{
    data::{Ticks, percent_of},
    games::campaign::rules::{BountyId, Campaign, Chance, LootTable, PackId, SiteId, TalkId, ZoneId},
    sim::{Clock, Dice, GoodId, Ground, SimCommands, Stat, Units},
};

/// How far from its source a drop lands, in metres.
const SCATTER: f32 = 1.3;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(drop_loot).add_observer(drop_reward).add_observer(find_grain).add_observer(drop_grain);
}

/// The loot on the ground, in every zone.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct Drops(pub Vec<Drop>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Drop {
    pub zone: ZoneId,
    pub at: Vec2,
    pub since: Ticks,
    pub find: DropContents,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum DropContents {
    Goods(GoodId, u32),
    Gear(ItemRoll),
}

/// Whose loot table to roll.
#[derive(Clone, Copy)]
pub(super) enum LootSource {
    Enemy,
    Elite,
    Chest,
    Hidden,
    Site(SiteId),
    Pack(PackId),
    Talk(TalkId),
    Bounty(BountyId),
}

impl LootSource {
    fn table(self, rules: &Campaign) -> &LootTable {
        match self {
            Self::Enemy => &rules.loot.enemy,
            Self::Elite => &rules.loot.elite,
            Self::Chest => &rules.loot.chest,
            Self::Hidden => &rules.loot.hidden,
            Self::Site(site) => &rules[site].loot,
            Self::Pack(pack) => &rules[pack].loot,
            Self::Talk(talk) => &rules[talk].loot,
            Self::Bounty(bounty) => &rules[bounty].loot,
        }
    }
}

#[derive(Event)]
pub(super) struct DropLoot {
    pub(super) source: LootSource,
    pub(super) at: Vec2,
    pub(super) level: u32,
}

/// Drops loot at the hero's feet, and of her level.
#[derive(Event)]
pub(super) struct DropReward(pub(super) LootSource);

/// An enemy has died here, and may leave Grain by the hero's `GrainFind`.
#[derive(Event)]
pub(super) struct FindGrain {
    pub(super) at: Vec2,
}

#[derive(Event)]
struct DropGrain {
    at: Vec2,
    chance: u32,
}

#[derive(SystemParam)]
struct Dropper<'w, 's> {
    rules: CampaignRules<'w>,
    clock: Res<'w, Clock>,
    ground: Res<'w, Ground>,
    journey: Res<'w, Journey>,
    units: Units<'w, 's>,
    dice: ResMut<'w, Dice>,
    drops: ResMut<'w, Drops>,
    commands: Commands<'w, 's>,
}

impl Dropper<'_, '_> {
    fn is_lucky(&mut self, chance: Option<Chance>) -> bool {
        chance.is_none_or(|chance| self.dice.chance(chance.get()))
    }

    /// Puts `find` near a point, and never where the hero could not get at it.
    fn put(&mut self, near: Vec2, find: DropContents) {
        let wanted = near + self.dice.direction() * SCATTER;
        let is_reachable = |&at: &Vec2| self.ground.is_walkable(at) && self.ground.is_clear(near, at);
        let at = [wanted, near].into_iter().find(is_reachable).unwrap_or(self.units.at(self.rules.hero_unit()));
        let tier = if let DropContents::Gear(roll) = &find { Some(roll.tier) } else { None };
        self.commands.record(Event::Dropped { from: near, at, tier });
        self.drops.0.push(Drop { zone: self.journey.zone, at, since: self.clock.now(), find });
    }
}

fn drop_loot(trigger: Trigger<DropLoot>, rules: CampaignRules, mut dropper: Dropper) {
    let DropLoot { source, at, level } = *trigger;
    let table = source.table(&rules);
    for goods in &table.goods {
        if dropper.is_lucky(goods.chance) {
            // Coin is the only good whose amount grows with the level.
            let growth =
                if *goods.good == *rules.loot.coin { rules.loot.per_level_percent.get() * (level - 1) } else { 0 };
            dropper.put(at, DropContents::Goods(*goods.good, percent_of(goods.amount.get(), 100 + growth)));
        }
    }
    for entry in &table.gear {
        if dropper.is_lucky(entry.chance) {
            let luck = rules[dropper.journey.difficulty].luck_percent.get();
            let roll = ItemRoll::found(&rules.shared, &rules, &mut dropper.dice, entry, level, luck);
            dropper.put(at, DropContents::Gear(roll));
        }
    }
}

fn drop_reward(
    trigger: Trigger<DropReward>,
    rules: CampaignRules,
    hero: Res<HeroState>,
    units: Units,
    mut commands: Commands,
) {
    commands.trigger(DropLoot { source: trigger.0, at: units.at(rules.hero_unit()), level: hero.level });
}

fn find_grain(trigger: Trigger<FindGrain>, world: &World, mut commands: Commands) {
    commands.trigger(DropGrain { at: trigger.at, chance: View::in_world(world).sheet().total(Stat::GrainFind) });
}

fn drop_grain(trigger: Trigger<DropGrain>, rules: CampaignRules, mut dropper: Dropper) {
    if dropper.dice.chance(trigger.chance) {
        dropper.put(trigger.at, DropContents::Goods(*rules.loot.grain, 1));
    }
}
