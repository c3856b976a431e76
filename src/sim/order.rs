//! The only way for a player to change the game: an order is checked, then applied whole or refused.

use bevy::{ecs::prelude::*, math::Vec2};

use super::{
    BuildingId, ChoiceId, Custom, Fact, Game, PadId, QuestId, RecipeId, SimCommands, SkillId, SlotId, UnitId, journal,
    mechanics::{
        auras, inventory,
        inventory::{consumables, equipment},
        movement::orders,
        production,
        production::{buildings, repeating},
        quests,
        quests::rewards,
        skills,
    },
    schedule::Settle,
    units::rules_of,
};

/// All that a player can do. `docs/commands.md` describes each as a script step.
#[derive(Debug, Clone, PartialEq)]
pub enum Order {
    Place { building: BuildingId, pad: PadId },
    Start(RecipeId),
    Improve { recipe: RecipeId, slot: SlotId },
    Cancel(BuildingId),
    Repeat { recipe: RecipeId, on: bool },
    Move { units: Vec<UnitId>, to: Vec2 },
    Attack { units: Vec<UnitId>, target: UnitId },
    AttackMove { units: Vec<UnitId>, to: Vec2 },
    Hold(Vec<UnitId>),
    Then(Box<Order>),
    Stop(Vec<UnitId>),
    AutoEngage(bool),
    Equip { slot: SlotId, unit: UnitId },
    Unequip(SlotId),
    Discard(SlotId),
    Use { slot: SlotId, unit: UnitId },
    Deploy { slot: SlotId, by: UnitId, at: Vec2 },
    Learn(SkillId),
    EquipSkill(SkillId),
    Cast { skill: SkillId, at: Vec2 },
    Accept(QuestId),
    Choose { quest: QuestId, choice: ChoiceId },
    Custom(Custom),
}

impl Order {
    /// The group that the order commands, if it is that kind of order.
    pub fn units(&self) -> Option<&[UnitId]> {
        match self {
            Self::Move { units, .. }
            | Self::Attack { units, .. }
            | Self::AttackMove { units, .. }
            | Self::Hold(units)
            | Self::Stop(units) => Some(units),
            Self::Then(order) => order.units(),
            _ => None,
        }
    }
}

/// One reason why an order is refused, and a remedy that the player can follow (GFR-011). Both are whole sentences.
#[derive(Debug, Clone, PartialEq)]
pub struct Blocker {
    pub cause: String,
    pub remedy: String,
}

impl Blocker {
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: remedy.into() }
    }

    /// The causes of all `blockers` as one text, and their remedies as another, in the same order.
    pub fn joined(blockers: &[Self]) -> (String, String) {
        let (causes, remedies): (Vec<_>, Vec<_>) =
            blockers.iter().map(|blocker| (&*blocker.cause, &*blocker.remedy)).unzip();
        (causes.join(" "), remedies.join(" "))
    }

    /// A list of one blocker, for a check that returns early.
    pub fn alone(cause: impl Into<String>, remedy: impl Into<String>) -> Vec<Self> {
        vec![Self::new(cause, remedy)]
    }
}

impl Game<'_> {
    /// Every reason why `order` would be refused. The HUD shows these before the click.
    pub fn blockers(self, order: &Order) -> Vec<Blocker> {
        if let Some(over) = self.over() {
            return Blocker::alone(format!("The game is {}.", over.word()), "Start a new game to play again.");
        }
        let blockers = self.rules.game_rules.blockers(self, order);
        if !blockers.is_empty() {
            return blockers;
        }
        match *order {
            Order::Improve { recipe, slot } => production::check_improve(self, recipe, slot),
            Order::Place { building, pad } => buildings::check_place(self, building, pad),
            Order::Start(recipe) => production::check_start(self, recipe),
            Order::Cancel(building) => production::check_cancel(self, building),
            Order::Move { ref units, .. }
            | Order::AttackMove { ref units, .. }
            | Order::Hold(ref units)
            | Order::Stop(ref units) => orders::check_units(self, units),
            Order::Then(ref order) => orders::check_queue(self, order),
            Order::Attack { ref units, target } => orders::check_attack(self, units, target),
            Order::AutoEngage(_) | Order::Custom(_) => Vec::new(),
            Order::Equip { slot, unit } => equipment::check_equip(self, slot, unit),
            Order::Unequip(slot) => equipment::check_unequip(self, slot),
            Order::Discard(slot) => inventory::check_discard(self, slot),
            Order::Deploy { slot, by, at } => auras::check_deploy(self, slot, by, at),
            Order::Learn(skill) => skills::check_learn(self, skill),
            Order::EquipSkill(skill) => skills::check_equip(self, skill),
            Order::Cast { skill, at } => skills::check_cast(self, skill, at),
            Order::Repeat { recipe, on } => repeating::check_repeat(self, recipe, on),
            Order::Use { slot, unit } => consumables::check_use(self, slot, unit),
            Order::Choose { quest, choice } => rewards::check_choose(self, quest, choice),
            Order::Accept(quest) => quests::check_accept(self, quest),
        }
    }

    pub fn allows(self, order: &Order) -> bool {
        self.blockers(order).is_empty()
    }
}

/// Carries out `order` at once, between ticks. A refusal changes nothing but the journal.
pub fn give(world: &mut World, order: &Order) -> Result<(), Vec<Blocker>> {
    let blockers = Game::of(world).blockers(order);
    if !blockers.is_empty() {
        journal::record(world, Fact::Refused(blockers.clone()));
        return Err(blockers);
    }
    match *order {
        Order::Place { building, pad } => buildings::place(world, building, pad),
        Order::Start(recipe) => production::start(world, recipe, Game::of(world).slot_for(recipe)),
        Order::Improve { recipe, slot } => production::start(world, recipe, Some(slot)),
        Order::Cancel(building) => production::cancel(world, building),
        Order::Move { .. } | Order::Attack { .. } | Order::AttackMove { .. } => orders::send(world, order),
        Order::Then(ref order) => orders::queue(world, order),
        Order::Hold(ref units) => orders::hold(world, units),
        Order::Stop(ref units) => orders::stop(world, units),
        Order::AutoEngage(on) => orders::set_auto_engage(world, on),
        Order::Equip { slot, unit } => equipment::equip(world, slot, unit),
        Order::Unequip(slot) => equipment::unequip(world, slot),
        Order::Discard(slot) => inventory::discard(world, slot),
        Order::Deploy { slot, by, at } => auras::deploy(world, slot, by, at),
        Order::Learn(skill) => skills::learn(world, skill),
        Order::EquipSkill(skill) => skills::equip(world, skill),
        Order::Cast { skill, at } => skills::cast(world, skill, at),
        Order::Accept(quest) => world.commands().activate_quest(quest),
        Order::Repeat { recipe, on } => repeating::set_repeat(world, recipe, on),
        Order::Use { slot, unit } => consumables::use_item(world, slot, unit),
        Order::Choose { quest, choice } => rewards::choose(world, quest, choice),
        Order::Custom(_) => {}
    }
    rules_of(world).game_rules.carry_out(world, order);
    world.flush();
    world.run_schedule(Settle);
    Ok(())
}
