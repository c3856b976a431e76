//! The bots. They see what the HUD shows and give the same orders as the mouse, and they work from the rules alone, so
//! they also play tuned and edited scenarios.

use super::tactics::{REACTION, casts, item_orders, placements, skill_orders};
use crate::{
    data::{TICKS_PER_SECOND, Ticks},
    playback::{Pilot, Session},
    sim::{Forecast, Game, ItemId, Order, QuestEvent, QuestId, QuestState, Task, Thing, UnitKindId, UnitView, nearest},
};

/// How long a bot plays before it gives up.
const TIME_LIMIT: Ticks = Ticks(3600 * TICKS_PER_SECOND);
/// How often a bot checks whether it can still finish in time.
const REVIEW: Ticks = Ticks(60 * TICKS_PER_SECOND);
/// Caps the orders of one decision, so that no rules can make a bot loop for ever. The largest scenario needs fewer.
const MAX_ORDERS: usize = 5000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Style {
    /// Marches on the camps at once, and crafts only what a Quest asks for.
    Aggressive,
    /// Crafts and equips one of every item first, and then fights.
    Production,
}

/// Whether a bot has reached its goal.
pub fn all_quests_complete(game: Game) -> bool {
    open_quests(game).next().is_none()
}

fn open_quests(game: Game) -> impl Iterator<Item = QuestId> {
    game.rules.quests.ids().filter(move |&quest| game.quest(quest) != QuestState::Complete)
}

/// Plays until every Quest is complete, or cannot be completed within the time limit.
impl Pilot for Style {
    fn act(&mut self, session: &mut Session) -> bool {
        let now = session.game().now();
        let is_hopeless = now > Ticks::ZERO && now.0.is_multiple_of(REVIEW.0) && self.is_too_slow(session.game());
        if all_quests_complete(session.game()) || now >= TIME_LIMIT || is_hopeless {
            return false;
        }
        if now.0.is_multiple_of(REACTION.0) {
            for _ in 0..MAX_ORDERS {
                let Some(order) = self.next_order(session.game()) else { break };
                session.give(&order).expect("a player gives only orders that it has checked");
            }
        }
        !all_quests_complete(session.game())
    }
}

impl Style {
    /// The first style is the default.
    pub const ALL: [Self; 2] = [Self::Production, Self::Aggressive];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// The most pressing order that is allowed and would change something.
    pub fn next_order(self, game: Game) -> Option<Order> {
        let rules = game.rules;
        let plan = self.plan(game);
        let accept = rules.quests.ids().map(Order::Accept);
        let start = plan
            .tasks()
            .iter()
            .filter_map(|&task| if let Task::Start(recipe) = task { Some(Order::Start(recipe)) } else { None });
        let chores = accept.chain(placements(game)).chain(skill_orders(game)).chain(start);
        chores
            .chain(item_orders(game))
            .chain(casts(game))
            .chain(self.attack(game, &plan))
            .find(|order| game.allows(order))
    }

    /// Ends the sentence "It gave up …".
    pub fn where_stuck(self, game: Game) -> String {
        let rules = game.rules;
        let open = open_quests(game).map(|id| {
            let cause = game.why_stuck(id).map(|blocker| format!(": {}", blocker.cause.trim_end_matches('.')));
            format!(
                "the {} at {} of {}{}",
                rules[id].name,
                game.progress(id),
                rules[id].count,
                cause.unwrap_or_default()
            )
        });
        let mut text = format!("with {}", open.collect::<Vec<_>>().join(", and "));
        let plan = self.plan(game);
        if let Some(task) = plan.next_task() {
            let step = game.describe(task);
            text +=
                &format!(". Its crafting needed {} more, and its next step was: {step}", plan.duration().countdown());
        }
        text.trim_end_matches('.').into()
    }

    /// Whether each open Quest waits on crafting that would end long after the time limit.
    fn is_too_slow(self, game: Game) -> bool {
        let is_late = |plan: &Forecast| plan.duration().0 > 2 * (TIME_LIMIT - game.now()).0;
        open_quests(game).all(|quest| match game.rules[quest].goal {
            QuestEvent::Craft(_) => {
                let mut plan = Forecast::new(game);
                plan.plan_quest(quest) && is_late(&plan)
            }
            QuestEvent::Defeat(_) | QuestEvent::Feat(_) => self == Self::Production && is_late(&self.plan(game)),
        })
    }

    fn plan(self, game: Game) -> Forecast {
        let mut plan = Forecast::new(game);
        let mut keep_if = |works: &dyn Fn(&mut Forecast) -> bool| {
            let mut longer = plan.clone();
            if works(&mut longer) {
                plan = longer;
            }
        };
        for quest in game.rules.quests.ids() {
            keep_if(&|plan| plan.plan_quest(quest));
        }
        let is_quests = |item| game.rules.quests.iter().any(|(_, quest)| quest.goal == QuestEvent::Craft(item));
        let has_room = game.slots().any(|(_, slot)| slot.item().is_none());
        let wanted = |&item: &ItemId| {
            self == Self::Production && has_room && game.times_done(QuestEvent::Craft(item)) == 0 && !is_quests(item)
        };
        for item in game.rules.items.ids_where(|item| !item.users().is_empty()).filter(wanted) {
            keep_if(&|plan| plan.obtain(Thing::Item(item), 1).is_some());
        }
        plan
    }

    /// Sends the whole party at one target.
    fn attack(self, game: Game, plan: &Forecast) -> Option<Order> {
        let rules = game.rules;
        let party: Vec<_> = game.party().map(|unit| game.unit(unit)).filter(UnitView::is_alive).collect();
        let middle = game.middle_of(game.party())?;

        let prey = plan.tasks().iter().find_map(|&task| if let Task::Hunt(kind) = task { Some(kind) } else { None });
        let quarry = rules.quests.iter().find_map(|(_, quest)| match quest.goal {
            QuestEvent::Defeat(kind) if game.times_done(quest.goal) < quest.count => Some(kind),
            _ => None,
        });
        let is_prepared = plan.tasks().is_empty() && game.buildings().all(|building| building.job.is_none());
        let kind: UnitKindId = match self {
            Self::Aggressive => quarry.or(prey)?,
            Self::Production => prey.or(quarry.filter(|_| is_prepared))?,
        };

        let candidates = || game.units().filter(|unit| unit.is_alive() && rules.kind_id(unit.id) == kind);
        let current = candidates().find(|target| party.iter().any(|unit| unit.intent.target() == Some(target.id)));
        let target = current.or_else(|| nearest(candidates(), middle))?.id;
        let unoccupied =
            party.iter().filter(|unit| unit.intent.target() != Some(target) && rules.may_attack(unit.id, target));
        Some(Order::Attack { units: unoccupied.map(|unit| unit.id).collect(), target })
    }
}
