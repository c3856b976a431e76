//! The advice shown with a refused order. It is worked out from the current state, so the player can always follow it.

use bevy::math::Vec2;

use super::{
    Blocker, BuildingId, Forecast, Game, Life, Order, QuestEvent, QuestId, RecipeId, Slot, Task, Thing, UnitId,
    with_article,
};
use crate::sim::Effect;

const NEW_SESSION: &str = "Start a new session to try again.";

impl Game<'_> {
    /// A blocker unless `unit` is alive.
    pub fn blocker_unless_alive(self, unit: UnitId) -> Option<Blocker> {
        blocker_unless_alive(self, unit)
    }

    /// One step of a [`Forecast`], worded as an instruction to the player.
    pub fn describe(self, task: Task) -> String {
        let rules = self.rules;
        match task {
            Task::Place(building) => format!("Place the {}.", rules[building].name),
            // A `Forecast` ignores Inventory space, so that is checked here.
            Task::Start(recipe) if self.lacks_slot_for(recipe) => for_full_inventory(self).into(),
            Task::Start(recipe) => {
                format!("Start {} at the {}.", rules[recipe].name, rules[rules[recipe].building].name)
            }
            Task::Earn(source) => self.next_step_to(source),
            Task::Hunt(kind) => format!("Hunt {}.", with_article(&rules[kind].name)),
            Task::Await(building) => {
                format!("Wait {} for the {}.", self.busy_for(building).countdown(), rules[building].name)
            }
        }
    }

    /// The next step of `plan`. A wait comes with the job that follows it, since waiting alone would not help.
    fn describe_next(self, plan: &Forecast) -> Option<String> {
        let task = plan.next_task()?;
        let step = self.describe(task);
        let (Task::Await(building), Some(&(start, job))) = (task, plan.jobs().first()) else { return Some(step) };
        let recipe = &self.rules[job];
        let (wait, job) =
            (step.trim_end_matches('.'), format!("{} at the {}", recipe.name, self.rules[recipe.building].name));
        Some(match start > self.busy_for(building) {
            true => format!("{wait}; in {}, start {job}.", start.countdown()),
            false => format!("{wait}, then start {job}."),
        })
    }

    /// What to do now to get one more output of `recipe`.
    pub fn next_step(self, recipe: RecipeId) -> String {
        let mut plan = Forecast::new(self);
        match plan.make(recipe).and_then(|_| self.describe_next(&plan)) {
            Some(step) => step,
            None if self.is_locked(recipe) => self.how_to_cause(Effect::Unlock(recipe)),
            None => {
                let building = self.rules[recipe].building;
                if self.building(building).is_none() && Forecast::new(self).place(building).is_none() {
                    return not_placed(self, building).remedy;
                }
                let mut inputs = self.rules[recipe].inputs.iter();
                let short = inputs.find(|&&(thing, need)| Forecast::new(self).obtain(thing, need).is_none());
                short.map_or("Its inputs compete for too few goods.".into(), |&(thing, need)| {
                    for_shortage(self, thing, need)
                })
            }
        }
    }

    /// Why a Quest cannot be completed as things stand, if that is so.
    pub fn why_stuck(self, quest: QuestId) -> Option<Blocker> {
        let QuestEvent::Craft(item) = self.rules[quest].goal else { return None };
        if !self.quest(quest).is_open() || Forecast::new(self).plan_quest(quest) {
            return None;
        }
        let cause = match exhausted(self, Thing::Item(item)) {
            Thing::Item(same) if same == item => format!("{} can no longer be made.", self.rules[item].name),
            lacking => format!("No {} is left for {}.", self.rules.name_of(lacking), self.rules[item].name),
        };
        Some(Blocker::new(cause, cancel_for(self, |plan| plan.plan_quest(quest)).unwrap_or(NEW_SESSION.into())))
    }

    /// A Quest that can still be completed, but that `order` would make impossible.
    pub fn quest_stranded_by(self, order: &Order) -> Option<QuestId> {
        let mut after = Forecast::new(self);
        match *order {
            Order::Start(recipe) => after.queue(recipe)?,
            Order::Discard(slot) => after.obtain(Thing::Item(self.slot(slot).spare()?.item), 1)?,
            Order::Place { building, .. } if !self.rules[building].cost.is_empty() => after.place(building)?,
            _ => return None,
        };
        let mut quests = self.rules.quests.ids().filter(|&quest| self.quest(quest).is_open());
        quests.find(|&quest| !after.clone().plan_quest(quest) && Forecast::new(self).plan_quest(quest))
    }
}

/// A blocker if the player has fewer than `need` of `thing`.
pub(super) fn blocker_if_short(game: Game, thing: Thing, need: u64) -> Option<Blocker> {
    let have = game.stock(thing);
    let cause = || format!("Needs {need} {}, have {have}.", game.rules.name_of(thing));
    (have < need).then(|| Blocker::new(cause(), for_shortage(game, thing, need)))
}

fn for_shortage(game: Game, thing: Thing, need: u64) -> String {
    let mut plan = Forecast::new(game);
    if plan.obtain(thing, need).is_some()
        && let Some(step) = game.describe_next(&plan)
    {
        return step;
    }
    if let Thing::Good(good) = thing
        && let Some(found) = &game.rules[good].where_to_find
    {
        return found.clone();
    }
    let worn = game.slots().find(|(_, slot)| slot.wearer().is_some() && slot.item().map(Thing::Item) == Some(thing));
    worn.map(|(slot, _)| format!("Unequip the one in slot {}.", slot.number()))
        .or_else(|| cancel_for(game, |plan| plan.obtain(thing, need).is_some()))
        .unwrap_or_else(|| {
            format!("No {} is left in this session: make something else.", game.rules.name_of(exhausted(game, thing)))
        })
}

/// Advises cancelling a job, if its refunded inputs would let a plan `succeed`.
fn cancel_for(game: Game, succeed: impl Fn(&mut Forecast) -> bool) -> Option<String> {
    game.buildings().find_map(|building| {
        let job = &game.rules[building.job?].name;
        let mut plan = Forecast::new(game);
        plan.cancel(building.id);
        succeed(&mut plan)
            .then(|| format!("Cancel {job} at the {} to get its inputs back.", game.rules[building.id].name))
    })
}

/// Follows the Recipe inputs of `thing` back to the good or item that has run out.
fn exhausted(game: Game, thing: Thing) -> Thing {
    let inputs = game.rules.recipe_for(thing).into_iter().flat_map(|recipe| &game.rules[recipe].inputs);
    let mut short = inputs.filter(|&&(input, need)| Forecast::new(game).obtain(input, need).is_none());
    short.next().map_or(thing, |&(input, _)| exhausted(game, input))
}

pub(super) fn for_full_inventory(game: Game) -> &'static str {
    let any = |test: fn(Slot) -> bool| game.slots().any(|(_, slot)| test(slot));
    if any(|slot| slot.spare().is_some()) {
        "Use up or discard an item."
    } else if any(|slot| slot.wearer().is_some()) {
        "Unequip and discard an item."
    } else {
        "Cancel a Craft to free its slot."
    }
}

/// The distance as text, rounded up to the centimetre so that an out-of-range distance never prints as the limit.
pub(super) fn metres_between(a: Vec2, b: Vec2) -> String {
    format!("{:.2} m", (a.distance(b) * 100.0 - 0.01).ceil() / 100.0)
}

pub(super) fn not_placed(game: Game, building: BuildingId) -> Blocker {
    let state = if game.is_destroyed(building) { "destroyed" } else { "not placed" };
    let remedy = match game.placing_blockers(building).pop() {
        Some(Blocker { cause, remedy }) => format!("Placing it {} {remedy}", cause.replacen("Needs", "needs", 1)),
        None => "Place it on a free pad.".into(),
    };
    Blocker::new(format!("The {} is {state}.", game.rules[building].name), remedy)
}

pub(super) fn not_yours(game: Game, unit: UnitId) -> Blocker {
    let why = if game.rules.is_players(unit) { "takes no orders" } else { "is not yours to command" };
    Blocker::new(format!("{} {why}.", game.rules.unit_name(unit)), "Choose one of your own units.")
}

/// A blocker unless `unit` is alive.
pub(super) fn blocker_unless_alive(game: Game, unit: UnitId) -> Option<Blocker> {
    let name = game.rules.unit_name(unit);
    match game.life(unit) {
        Life::Alive => None,
        Life::Away => Some(Blocker::new(format!("{name} is not on the map."), "Choose a living unit.")),
        Life::Defeated { .. } => {
            let wait = game.returns_in(unit).map(|wait| format!("Wait {} for the return.", wait.countdown()));
            Some(Blocker::new(format!("{name} is defeated."), wait.unwrap_or("Choose a living unit.".into())))
        }
    }
}
