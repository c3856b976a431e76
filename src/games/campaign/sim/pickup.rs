//! Picking loot up. Goods come to the hero as she passes, and gear when she is told to take it.

use bevy::{app::App, ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::{Act, Belongings, Drop, DropContents, Drops, Event, Journey, View, view::CampaignRules};
use crate::{
    data::{Ticks, within},
    games::campaign::rules::Campaign,
    sim::{Blocker, Cause, Clock, Effect, GoodId, Intent, Inventory, Order, SimCommands, Stat, UnitId, Units},
};

/// A drop cannot be picked up for this long, so that the player sees it land.
const SETTLING: Ticks = Ticks(15);
/// An order to take gear means the nearest piece within this many metres of its point.
const AIM: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(pick_up);
}

/// Which gear the hero's orders let her pick up.
#[derive(Resource, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Fetching {
    #[default]
    Nothing,
    /// The piece that lies here.
    One(Vec2),
    /// Whatever she passes. A new game begins so, since a script that never chooses gear counts on it.
    All,
}

impl Fetching {
    /// What is left of it once `order` sends her somewhere.
    pub(super) fn after(self, order: &Order) -> Self {
        let act = if let Order::Custom(own) = order { own.get::<Act>() } else { None };
        let is_by_hand = matches!(act, Some(Act::Walk(_) | Act::Take(_) | Act::Strike(_)));
        let gathers = matches!(order, Order::Move { .. } | Order::AttackMove { .. } | Order::Then(_));
        if gathers || (self == Self::All && !is_by_hand) { Self::All } else { Self::Nothing }
    }
}

/// Picks up the drops within `reach` metres of the hero. Gear stays on the ground while her bag is full.
#[derive(Event)]
struct PickUp {
    reach: f32,
    room: usize,
}

impl<'w> View<'w> {
    /// The gear on the ground of the hero's zone.
    pub fn gear_lying(self) -> impl Iterator<Item = &'w Drop> {
        self.drops().iter().filter(move |drop| drop.zone == self.zone() && matches!(drop.find, DropContents::Gear(_)))
    }

    fn piece_near(self, at: Vec2) -> Option<Vec2> {
        let near = self.gear_lying().map(|drop| drop.at).filter(|&lies| within(lies, at, AIM));
        near.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
    }

    pub(super) fn check_take(self, at: Vec2) -> Option<Blocker> {
        let none = || Blocker::new("No gear lies there.", "Choose a piece on the ground.");
        self.piece_near(at).is_none().then(none).or_else(|| self.blocker_if_bag_is_full())
    }
}

pub(super) fn take(world: &mut World, rules: &Campaign, near: Vec2) {
    let at = View::in_world(world).piece_near(near).expect("the order was checked");
    world.insert_resource(Fetching::One(at));
    world.commands().instruct(rules.hero_unit(), Intent::Move { to: at });
}

pub(super) fn reach_for_drops(world: &World, mut commands: Commands) {
    let view = View::in_world(world);
    if view.me().is_alive() && view.drops().iter().any(|drop| drop.zone == view.zone()) {
        let reach = view.sheet().raised_length(view.rules.hero.pickup, Stat::Pickup);
        commands.trigger(PickUp { reach, room: view.room_in_bag() });
    }
}

fn pick_up(
    trigger: Trigger<PickUp>,
    rules: CampaignRules,
    clock: Res<Clock>,
    journey: Res<Journey>,
    units: Units,
    mut fetching: ResMut<Fetching>,
    mut drops: ResMut<Drops>,
    mut belongings: ResMut<Belongings>,
    mut inventory: ResMut<Inventory>,
    mut commands: Commands,
) {
    let PickUp { reach, mut room } = *trigger;
    let hero = units.get(rules.hero_unit());
    drops.0.retain(|drop| {
        if drop.zone != journey.zone || clock.now() < drop.since + SETTLING || !within(hero.at, drop.at, reach) {
            return true;
        }
        let is_chosen = *fetching == Fetching::One(drop.at);
        let is_wanted = is_chosen || *fetching == Fetching::All || !rules.loot.by_choice;
        match (&drop.find, inventory.empty_slot().filter(|_| is_wanted && room > 0)) {
            (&DropContents::Goods(good, amount), _) => collect_goods(&mut commands, hero.id, good, amount),
            (DropContents::Gear(roll), Some(slot)) => {
                room -= 1;
                inventory.stow(slot, belongings.add(&rules, roll.clone(), clock.now()));
                commands.record(Event::PickedUp(roll.clone()));
                if is_chosen {
                    *fetching = Fetching::Nothing;
                    commands.instruct(hero.id, Intent::Idle);
                }
            }
            (DropContents::Gear(_), None) => return true,
        }
        false
    });
}

pub(super) fn collect_goods(commands: &mut Commands, hero: UnitId, good: GoodId, amount: u32) {
    commands.apply(Effect::Give(good, amount.into()), hero, Cause::Other("picked up"));
    commands.record(Event::CollectedGoods { good, amount });
}
