//! The steps of a script as they are written, and what each means under the rules. These names are
//! the format of scripts and of recorded orders: add to them, but never rename one.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Scenario, ScriptFormat};
use crate::{
    data::{
        Checker, Id, MAX_DEFINITIONS, Table, Ticks,
        files::{Name, Whole},
    },
    sim::{Condition, Order, Rules, SlotId, UnitId, Vocabulary, WrittenCondition},
};

/// A point may be off the map, but not so far that arithmetic on it fails.
const MAX_COORDINATE: f64 = 1e9;

type Point = (f64, f64);

/// One step of a script. `O` and `C` are a game's own orders and conditions.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Step<O = Value, C = Value> {
    Place { building: Name, pad: Whole },
    Start { recipe: Name },
    Improve { recipe: Name, slot: Whole },
    Cancel { building: Name },
    Repeat { recipe: Name, on: bool },
    Move { units: Vec<Name>, to: Point },
    Attack { units: Vec<Name>, target: Name },
    AttackMove { units: Vec<Name>, to: Point },
    Hold { units: Vec<Name> },
    Then(Box<Self>),
    Stop { units: Vec<Name> },
    AutoEngage(bool),
    Equip { slot: Whole, unit: Name },
    Unequip { slot: Whole },
    Discard { slot: Whole },
    Use { slot: Whole, unit: Name },
    Deploy { slot: Whole, by: Name, at: Point },
    Learn { skill: Name },
    EquipSkill { skill: Name },
    Cast { skill: Name, at: Point },
    Accept { quest: Name },
    Choose { quest: Name, choice: Whole },
    Do(O),
    Wait(f64),
    WaitUntil(WrittenCondition<C>, f64),
    Snapshot(String),
}

impl Step {
    /// The step that gives `order`.
    pub(super) fn of(scenario: &Scenario, order: &Order) -> Self {
        let rules = &scenario.rules;
        let unit = |unit| rules.unit_key(unit);
        let all = |units: &[UnitId]| units.iter().copied().map(unit).collect();
        let building = |id| rules.buildings.key(id).clone();
        let skill = |id| rules.skills.key(id).clone();
        let counted = |number: usize| Whole(number as u64);
        let point = |at: Vec2| (at.x.into(), at.y.into());
        match *order {
            Order::Place { building: id, pad } => Self::Place { building: building(id), pad: counted(pad.number()) },
            Order::Start(recipe) => Self::Start { recipe: rules.recipes.key(recipe).clone() },
            Order::Improve { recipe, slot } => {
                Self::Improve { recipe: rules.recipes.key(recipe).clone(), slot: counted(slot.number()) }
            }
            Order::Custom(ref order) => Self::Do(scenario.game.write_order(rules, order)),
            Order::Cancel(id) => Self::Cancel { building: building(id) },
            Order::Move { ref units, to } => Self::Move { units: all(units), to: point(to) },
            Order::Attack { ref units, target } => Self::Attack { units: all(units), target: unit(target) },
            Order::AttackMove { ref units, to } => Self::AttackMove { units: all(units), to: point(to) },
            Order::Hold(ref units) => Self::Hold { units: all(units) },
            Order::Then(ref order) => Self::Then(Box::new(Self::of(scenario, order))),
            Order::Stop(ref units) => Self::Stop { units: all(units) },
            Order::AutoEngage(on) => Self::AutoEngage(on),
            Order::Equip { slot, unit: id } => Self::Equip { slot: counted(slot.number()), unit: unit(id) },
            Order::Unequip(slot) => Self::Unequip { slot: counted(slot.number()) },
            Order::Discard(slot) => Self::Discard { slot: counted(slot.number()) },
            Order::Deploy { slot, by, at } => {
                Self::Deploy { slot: counted(slot.number()), by: unit(by), at: point(at) }
            }
            Order::Learn(id) => Self::Learn { skill: skill(id) },
            Order::EquipSkill(id) => Self::EquipSkill { skill: skill(id) },
            Order::Cast { skill: id, at } => Self::Cast { skill: skill(id), at: point(at) },
            Order::Repeat { recipe, on } => Self::Repeat { recipe: rules.recipes.key(recipe).clone(), on },
            Order::Use { slot, unit: id } => Self::Use { slot: counted(slot.number()), unit: unit(id) },
            Order::Choose { quest, choice } => {
                Self::Choose { quest: rules.quests.key(quest).clone(), choice: counted(choice.number()) }
            }
            Order::Accept(quest) => Self::Accept { quest: rules.quests.key(quest).clone() },
        }
    }
}

/// A step whose names are resolved.
pub enum Action {
    Give(Order),
    Wait(Ticks),
    WaitUntil(Condition, Ticks),
    Snapshot(String),
}

/// Resolves one step. A faulty value is reported, and replaced so that reading can go on.
pub(super) struct Reader<'a> {
    rules: &'a Rules,
    format: &'a dyn ScriptFormat,
    complaints: Vec<Complaint>,
}

pub(super) struct Complaint {
    pub(super) field: String,
    pub(super) cause: String,
}

impl Reader<'_> {
    pub(super) fn read(scenario: &Scenario, step: &Step) -> Result<Action, Vec<Complaint>> {
        let mut reader = Reader { rules: &scenario.rules, format: &*scenario.game, complaints: Vec::new() };
        let action = reader.action(step);
        if reader.complaints.is_empty() { Ok(action) } else { Err(reader.complaints) }
    }

    fn action(&mut self, step: &Step) -> Action {
        let rules = self.rules;
        Action::Give(match step {
            Step::Wait(seconds) => return Action::Wait(self.time(*seconds)),
            Step::WaitUntil(condition, seconds) => {
                return Action::WaitUntil(self.condition(condition), self.time(*seconds));
            }
            Step::Snapshot(label) => return Action::Snapshot(label.clone()),
            Step::Place { building, pad } => Order::Place {
                building: self.id("building", &rules.buildings, building),
                pad: self.counted("pad", *pad, rules.pads.len()),
            },
            Step::Start { recipe } => Order::Start(self.id("recipe", &rules.recipes, recipe)),
            Step::Improve { recipe, slot } => {
                Order::Improve { recipe: self.id("recipe", &rules.recipes, recipe), slot: self.slot(*slot) }
            }
            Step::Do(step) => {
                self.own(|format| format.read_order(rules, step)).map_or(Order::Stop(Vec::new()), Order::Custom)
            }
            Step::Cancel { building } => Order::Cancel(self.id("building", &rules.buildings, building)),
            Step::Move { units, to } => Order::Move { units: self.units(units), to: self.point("to", *to) },
            Step::Attack { units, target } => {
                Order::Attack { units: self.units(units), target: self.unit("target", target) }
            }
            Step::AttackMove { units, to } => Order::AttackMove { units: self.units(units), to: self.point("to", *to) },
            Step::Hold { units } => Order::Hold(self.units(units)),
            Step::Then(step) => Order::Then(Box::new(self.queued(step))),
            Step::Stop { units } => Order::Stop(self.units(units)),
            Step::AutoEngage(on) => Order::AutoEngage(*on),
            Step::Equip { slot, unit } => Order::Equip { slot: self.slot(*slot), unit: self.unit("unit", unit) },
            Step::Unequip { slot } => Order::Unequip(self.slot(*slot)),
            Step::Discard { slot } => Order::Discard(self.slot(*slot)),
            Step::Deploy { slot, by, at } => {
                Order::Deploy { slot: self.slot(*slot), by: self.unit("by", by), at: self.point("at", *at) }
            }
            Step::Learn { skill } => Order::Learn(self.id("skill", &rules.skills, skill)),
            Step::EquipSkill { skill } => Order::EquipSkill(self.id("skill", &rules.skills, skill)),
            Step::Cast { skill, at } => {
                Order::Cast { skill: self.id("skill", &rules.skills, skill), at: self.point("at", *at) }
            }
            Step::Repeat { recipe, on } => Order::Repeat { recipe: self.id("recipe", &rules.recipes, recipe), on: *on },
            Step::Use { slot, unit } => Order::Use { slot: self.slot(*slot), unit: self.unit("unit", unit) },
            Step::Choose { quest, choice } => {
                // A Quest with no choices is left for the order's own check to refuse.
                let offered = rules.quests.find(quest).map_or(0, |quest| rules[quest].choices().len());
                let choice = self.counted("choice", *choice, if offered == 0 { MAX_DEFINITIONS } else { offered });
                Order::Choose { quest: self.id("quest", &rules.quests, quest), choice }
            }
            Step::Accept { quest } => Order::Accept(self.id("quest", &rules.quests, quest)),
        })
    }

    fn queued(&mut self, step: &Step) -> Order {
        let before = self.complaints.len();
        let action = self.action(step);
        for complaint in &mut self.complaints[before..] {
            complaint.field.insert_str(0, "1.");
        }
        if let Action::Give(order @ (Order::Move { .. } | Order::Attack { .. } | Order::AttackMove { .. })) = action {
            return order;
        }
        self.complain("1", "only `Move`, `Attack` and `AttackMove` can be queued with `Then`".into());
        Order::Stop(Vec::new())
    }

    fn condition(&mut self, condition: &WrittenCondition) -> Condition {
        let Self { rules, format, .. } = *self;
        let names = Vocabulary {
            rules,
            find_unit: &|name| rules.find_unit(name),
            read_own: &|own| format.read_condition(rules, own),
        };
        let check = &mut Checker::default();
        check.field(1, condition);
        let linked = check.under(1, |check| condition.link(check, &names));
        for complaint in check.finish().err().into_iter().flatten() {
            self.complain(&complaint.key, complaint.cause);
        }
        linked
    }

    fn own<T>(&mut self, read: impl FnOnce(&dyn ScriptFormat) -> Result<T, String>) -> Option<T> {
        read(self.format).map_err(|cause| self.complain("1", cause)).ok()
    }

    fn complain(&mut self, field: &str, cause: String) {
        self.complaints.push(Complaint { field: field.into(), cause });
    }

    fn id<T>(&mut self, field: &str, table: &Table<T>, name: &Name) -> Id<T> {
        table.find(name).unwrap_or_else(|cause| {
            self.complain(field, cause);
            Id::new(0)
        })
    }

    fn unit(&mut self, field: &str, name: &Name) -> UnitId {
        self.rules.find_unit(name).unwrap_or_else(|cause| {
            self.complain(field, cause);
            Id::new(0).into()
        })
    }

    fn units(&mut self, names: &[Name]) -> Vec<UnitId> {
        (1..).zip(names).map(|(number, name)| self.unit(&format!("units.{number}"), name)).collect()
    }

    fn slot(&mut self, number: Whole) -> SlotId {
        self.counted("slot", number, self.rules.inventory_slots)
    }

    fn counted<T>(&mut self, noun: &str, Whole(number): Whole, count: usize) -> Id<T> {
        if (1..=count as u64).contains(&number) {
            return Id::new(number as usize - 1);
        }
        self.complain(noun, format!("there is no {noun} {number}; they count from 1 to {count}"));
        Id::new(0)
    }

    fn point(&mut self, field: &str, (x, z): Point) -> Vec2 {
        if !(x.abs() <= MAX_COORDINATE && z.abs() <= MAX_COORDINATE) {
            self.complain(
                field,
                format!("({x:?}, {z:?}) is not a point; each part must be finite and within {MAX_COORDINATE} m"),
            );
        }
        Vec2::new(x as f32, z as f32)
    }

    fn time(&mut self, seconds: f64) -> Ticks {
        if seconds.is_finite() && seconds >= 0.0 {
            return Ticks::from_seconds(seconds);
        }
        self.complain("1", format!("{seconds:?} is not a time; it must be finite and not negative"));
        Ticks::ZERO
    }
}
