//! Plays a [`Plan`] with a person's reactions.
//!
//! What a timer on the screen announces, such as the end of a job, it meets on the tick, as a person can with the
//! pause key. All else it sees only when it looks, and answers at its next look.

use bevy::math::Vec2;

use super::{
    Part, Plan, Sequence, Terms,
    army::{Army, Briefing},
    fighting::Field,
    kit,
    works::Agenda,
};
use crate::{
    data::Ticks,
    games::strategy::goals::{is_decided, quarry},
    playback::{Pilot, Session},
    sim::{BuildingId, Game, ItemId, Order, QuestState, Slot},
};

pub struct Player {
    plan: Plan,
    terms: Terms,
    army: Army,
    agenda: Agenda,
    /// How many jobs of each Recipe it has started.
    started: Vec<u64>,
    /// For each Building, when the player next attends to it, in a game that wastes time.
    rests_until: Vec<Ticks>,
    /// When the next job or output that a timer shows is due.
    next_timer: Ticks,
    /// The yard as it was when the agenda was made, and whether the last look showed it otherwise.
    yard_seen: Vec<u64>,
    has_yard_changed: bool,
    /// All of the plan's works have been finished. That holds on, although a raid may leave one to be done again.
    is_prepared: bool,
    /// Decided at the last look.
    pending: Vec<Order>,
    given: Vec<(Ticks, Order)>,
}

impl Pilot for Player {
    fn act(&mut self, session: &mut Session) -> bool {
        let now = session.game().now();
        let is_looking = now.0.is_multiple_of(self.terms.reaction.0);
        if is_looking {
            for order in std::mem::take(&mut self.pending) {
                self.give(session, order);
            }
        }
        if now >= self.next_timer || (is_looking && self.has_yard_changed) {
            self.run_the_yard(session);
        }
        if is_looking {
            self.pending = self.look(session.game());
        }
        // The opening orders need no look.
        if now == Ticks::ZERO {
            for order in std::mem::take(&mut self.pending) {
                self.give(session, order);
            }
        }
        !is_decided(session.game())
    }
}

impl Player {
    pub fn new(mut plan: Plan, terms: Terms) -> Self {
        for errand in &mut plan.errands {
            errand.after_works = errand.after_works.min(plan.works.len());
        }
        Self {
            army: Army::new(&plan.errands),
            plan,
            terms,
            agenda: Agenda::default(),
            started: Vec::new(),
            rests_until: Vec::new(),
            next_timer: Ticks::ZERO,
            yard_seen: Vec::new(),
            has_yard_changed: false,
            is_prepared: false,
            pending: Vec::new(),
            given: Vec::new(),
        }
    }

    /// Every order that it gave, and when. None was refused.
    pub fn into_orders(self) -> Vec<(Ticks, Order)> {
        self.given
    }

    pub fn works_done(&self) -> usize {
        self.agenda.works_done
    }

    /// Whether it waits for something that is sure to come.
    pub fn is_waiting(&self, game: Game) -> bool {
        (self.agenda.is_busy && self.agenda.prey.is_empty() && self.may_prepare(game))
            || self.army.is_biding(game.now())
    }

    /// Whether a Quest asks for what cannot be made, and nothing in the rules could change that.
    pub fn is_barred(&self, game: Game) -> bool {
        self.agenda.is_goal_barred && game.rules.effects().next().is_none()
    }

    fn may_prepare(&self, game: Game) -> bool {
        let has_fought = || match game.rules.can_be_won() {
            true => self.army.has_cleared_a_zone(),
            false => quarry(game).is_none(),
        };
        self.terms.sequence != Some(Sequence::AttackFirst) || has_fought()
    }

    /// Returns whether the order was obeyed. One that the game has overtaken is dropped.
    fn give(&mut self, session: &mut Session, mut order: Order) -> bool {
        // A quarter of a metre is exact in a script, and short to read.
        if let Order::Move { to: point, .. } | Order::Cast { at: point, .. } | Order::Deploy { at: point, .. } =
            &mut order
        {
            *point = (*point * 4.0).round() / Vec2::splat(4.0);
        }
        let is_obeyed = session.game().allows(&order) && session.give(&order).is_ok();
        if is_obeyed {
            self.given.push((session.game().now(), order));
        }
        is_obeyed
    }

    fn run_the_yard(&mut self, session: &mut Session) {
        let game = session.game();
        let (rules, now) = (game.rules.clone(), game.now());
        self.started.resize(rules.recipes.len(), 0);
        self.rests_until.resize(rules.buildings.len(), Ticks::ZERO);
        let is_resting = |building: BuildingId| now < self.rests_until[building.index()];
        self.agenda = Agenda::of(game, &self.plan, &self.terms, &self.started, is_resting);
        let orders = if self.may_prepare(game) { std::mem::take(&mut self.agenda.orders) } else { Vec::new() };

        for _ in 0..rules.inventory_slots {
            let Some(orders) = kit::next_gear(session.game(), &self.plan, &self.agenda) else { break };
            for order in orders {
                self.give(session, order);
            }
        }
        for order in orders {
            let Order::Start(id) = order else {
                self.give(session, order);
                continue;
            };
            if session.game().lacks_slot_for(id) {
                for order in kit::free_a_slot(session.game(), &self.agenda) {
                    self.give(session, order);
                }
            }
            if self.give(session, order) {
                self.started[id.index()] += 1;
                let slowed = rules[id].duration.0 * 100 / u64::from(100 - self.terms.waste.0);
                self.rests_until[rules[id].building.index()] = now + Ticks(slowed);
            }
        }

        let game = session.game();
        let timers = game.buildings().filter(|placed| placed.is_working()).map(|placed| now + placed.remaining);
        let rests = self.rests_until.iter().copied().filter(|&until| until > now);
        self.next_timer = timers.chain(rests).min().unwrap_or(Ticks(u64::MAX));
        self.yard_seen = self.yard(game).collect();
        self.has_yard_changed = false;
    }

    /// Numbers that change whenever the agenda or the use of gear may have to.
    fn yard(&self, game: Game) -> impl Iterator<Item = u64> {
        let rules = game.rules;
        let counts = [
            game.slots().filter(|(_, slot)| *slot == Slot::Empty).count(),
            game.party().filter(|&unit| game.life(unit).is_alive()).count(),
            rules.buildings.ids().filter(|&building| game.is_destroyed(building)).count(),
            rules.quests.ids().filter(|&quest| game.quest(quest).is_open() || game.awaits_choice(quest)).count(),
            rules.triggers.ids().filter(|&trigger| game.times_fired(trigger) > 0).count(),
            self.may_prepare(game).into(),
        ];
        rules.goods.ids().map(move |good| game.stored(good)).chain(counts.map(|count| count as u64))
    }

    fn look(&mut self, game: Game) -> Vec<Order> {
        self.has_yard_changed = !self.yard(game).eq(self.yard_seen.iter().copied());
        let field = Field::of(game);
        let is_fighting = !field.attackers.is_empty();
        self.is_prepared |= !self.agenda.is_busy && self.agenda.works_done == self.plan.works.len();
        let briefing = Briefing {
            agenda: &self.agenda,
            may_attack: self.terms.sequence != Some(Sequence::PrepareFirst) || self.is_prepared,
            delay: self.terms.reaction + self.terms.reaction,
        };
        let mut orders = self.quest_orders(game);
        orders.extend((!game.auto_engage()).then_some(Order::AutoEngage(true)));
        orders.extend(self.army.orders(&field, &briefing));
        orders.extend(kit::skills(game, is_fighting));
        let is_usable = |&item: &ItemId| game.rules[item].gear_slot().is_none() && !game.rules[item].users().is_empty();
        if self.agenda.unclaimed.iter().any(is_usable) {
            orders.extend(kit::use_item(game, &self.agenda));
        }
        if self.terms.heals {
            orders.extend(kit::heal(game));
        }
        orders
    }

    fn quest_orders(&self, game: Game) -> Vec<Order> {
        let orders = game.rules.quests.iter().filter_map(|(quest, definition)| {
            if game.quest(quest) == QuestState::Available {
                return Some(Order::Accept(quest));
            }
            let choices =
                self.plan.choices.get(&quest).copied().into_iter().chain(definition.choices().map(|(id, _)| id));
            let mut allowed = choices.filter(|&choice| self.terms.allows(Part::Choice(quest, choice)));
            allowed.next().filter(|_| game.awaits_choice(quest)).map(|choice| Order::Choose { quest, choice })
        });
        orders.collect()
    }
}
