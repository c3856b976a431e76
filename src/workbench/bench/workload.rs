//! The benchmark's bot: it keeps every Building working and the party fighting, and counts how well that went.

use serde::Serialize;

use crate::{
    data::{TICKS_PER_SECOND, Ticks},
    games::strategy::{
        Strategy,
        tactics::{REACTION, casts, item_orders, placements, skill_orders},
    },
    playback::{BotGoal, Pilot, Scenario, Session},
    sim::{Game, Intent, Order, QuestEvent, RecipeId, SkillState, Thing},
};

/// Buildings are placed one by one, with this long between them.
const PLACING: Ticks = Ticks(3 * REACTION.0);
/// How often one unit is sent away from the fight, to find paths and to scare the wildlife.
const ERRAND: Ticks = Ticks(12 * TICKS_PER_SECOND);

#[derive(Default)]
pub struct Workload {
    pub tally: Tally,
    /// The game's own bot, which plays any game but the strategy game.
    player: Option<Box<dyn Pilot + Send>>,
}

/// Counts of what the bot did since the end of the set-up.
#[derive(Debug, Clone, Copy, Default, Serialize)]
pub struct Tally {
    pub ticks: u64,
    pub ticks_at_full_load: u64,
    pub skills_cast: u32,
    pub flags_deployed: u32,
    pub jobs_started: u32,
}

impl Tally {
    pub fn full_load_share(self) -> f64 {
        self.ticks_at_full_load as f64 / self.ticks.max(1) as f64
    }
}

impl Workload {
    /// The length of the set-up, in which Buildings are placed, gear is made and Skills are learned.
    pub const SET_UP: Ticks = Ticks(8 * TICKS_PER_SECOND);
}

impl Pilot for Workload {
    fn act(&mut self, session: &mut Session) -> bool {
        let now = session.game().now();
        if now == Self::SET_UP {
            self.tally = Tally::default();
        }
        if session.game().rules.of_game::<Strategy>().is_none() {
            let game = &Scenario::of(session.game()).game;
            let player = self.player.get_or_insert_with(|| game.bot(0, BotGoal::default()));
            player.act(session);
        } else if now.0.is_multiple_of(REACTION.0) {
            for order in proposals(session.game()) {
                if session.game().allows(&order) && session.give(&order).is_ok() {
                    match order {
                        Order::Cast { .. } => self.tally.skills_cast += 1,
                        Order::Deploy { .. } => self.tally.flags_deployed += 1,
                        Order::Start(_) => self.tally.jobs_started += 1,
                        _ => {}
                    }
                }
            }
        }
        self.tally.ticks += 1;
        self.tally.ticks_at_full_load += u64::from(is_at_full_load(session.game()));
        true
    }
}

/// Whether every Building is working, every unit is alive, and a fight is under way.
fn is_at_full_load(game: Game) -> bool {
    let rules = game.rules;
    let mut is_fighting = false;
    let all_alive = game.units().all(|unit| {
        is_fighting |=
            matches!(unit.intent, Intent::Attack { target, reached: true } if rules.may_attack(target, unit.id));
        unit.is_alive()
    });
    all_alive && is_fighting && rules.buildings.ids().all(|building| game.busy_for(building) > Ticks::ZERO)
}

fn proposals(game: Game) -> Vec<Order> {
    let rules = game.rules;
    let now = game.now();
    let mut orders = Vec::new();
    if now == Ticks::ZERO {
        orders.extend(rules.quests.ids().map(Order::Accept).chain([Order::AutoEngage(true)]));
    }
    // Place the last Building first, so that Crafts are under way early.
    orders.extend(placements(game).last().filter(|_| now.0.is_multiple_of(PLACING.0)));
    orders.extend(jobs(game).map(Order::Start).chain(item_orders(game)).chain(casts(game)));
    if rules.skills.ids().any(|skill| game.skill(skill) != SkillState::Equipped) {
        let carrier = rules.skills.iter().find(|&(id, _)| game.skill(id) == SkillState::Unknown);
        orders.extend(carrier.map(|(_, skill)| Order::Attack { units: game.party().collect(), target: skill.carrier }));
        orders.extend(skill_orders(game));
    }
    orders.extend(errand(game));
    orders
}

/// Recipes for the idle Buildings: one of each item, and then only what gets used up, so the Inventory never fills.
fn jobs(game: Game) -> impl Iterator<Item = RecipeId> {
    let idle = game.buildings().filter(|building| !building.is_working());
    idle.flat_map(move |building| {
        let mut recipes: Vec<_> = game.rules.recipes_at(building.id).collect();
        recipes.retain(|&recipe| match game.rules[recipe].output {
            Thing::Item(item) => game.times_done(QuestEvent::Craft(item)) == 0 || game.rules[item].aura().is_some(),
            Thing::Good(_) | Thing::Unit(_) => true,
        });
        recipes.sort_by_key(|&recipe| game.stock(game.rules[recipe].output));
        recipes
    })
}

/// Sends one unit away, alternately to hunt something that flees and to walk behind a Building.
fn errand(game: Game) -> Option<Order> {
    let rules = game.rules;
    let now = game.now().0;
    let round = now.is_multiple_of(ERRAND.0).then_some((now / ERRAND.0) as usize).filter(|&round| round > 0)?;
    let units = vec![game.party().last()?];
    if round % 2 == 1 {
        let flees = |&unit: &_| rules.kind_of(unit).flee.is_some();
        let target = rules.listed_units().filter(flees).cycle().nth(round / 2)?;
        return Some(Order::Attack { units, target });
    }
    let pad = rules.pads.iter().cycle().nth(round / 2)?.area;
    Some(Order::Move { units, to: pad.min - 1.0 })
}
