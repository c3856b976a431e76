//! A fight run again from its start, with no window: as it was played, and with other gear.

use super::{Encounters, Ending, Fight, FightSummary, Pilot, Scenario, Session, headless};
use crate::{
    data::{TICKS_PER_SECOND, Ticks},
    sim,
    sim::{Game, Intent, Order, Outfit, UnitId, UnitView, nearest},
};

/// How long a run may go on after the real fight had ended.
const OVERTIME: Ticks = Ticks(120 * TICKS_PER_SECOND);

pub const EXPLANATION: &str = "Each run starts from the moment before the first hit, and gives the recorded \
    orders at their ticks. Full gear fills every slot with its best item, has no re-equipping, and leaves Skills, Flags and consumables as played.";

#[derive(Clone)]
pub struct WhatIf {
    pub runs: [Rerun; 3],
    /// Whether the "As played" run gave the same account and the same final state as the real fight.
    pub is_faithful: bool,
}

#[derive(Clone)]
pub struct Rerun {
    pub title: &'static str,
    /// `None` if no hit landed.
    pub summary: Option<FightSummary>,
    /// Says how this run departed from the recorded orders, and whether the bot took over.
    pub departures: String,
}

impl WhatIf {
    pub fn of(scenario: &Scenario, fight: &Fight) -> Self {
        let (as_played, hash) = rerun(scenario, fight, "As played", None);
        let is_faithful = as_played.summary.as_ref() == Some(&fight.summary) && hash == fight.closing_hash;
        let bare = rerun(scenario, fight, "No gear or Skills", Some(Outfit::Bare)).0;
        let full = rerun(scenario, fight, "Full gear", Some(Outfit::Full)).0;
        Self { runs: [as_played, bare, full], is_faithful }
    }

    /// Each figure's name, and its value in each run.
    pub fn rows(&self, real: &FightSummary) -> impl Iterator<Item = (&'static str, [String; 3])> {
        real.figures().into_iter().enumerate().map(|(row, (name, _))| {
            let value = |run: &Rerun| {
                run.summary.as_ref().map_or("no fight".into(), |summary| summary.figures()[row].1.clone())
            };
            (name, self.runs.each_ref().map(value))
        })
    }

    pub fn fidelity(&self) -> &'static str {
        if self.is_faithful {
            "The run as played matches the real fight exactly."
        } else {
            "The run as played differs from the real fight, so these runs are not to be trusted."
        }
    }
}

fn rerun(scenario: &Scenario, fight: &Fight, title: &'static str, outfit: Option<Outfit>) -> (Rerun, String) {
    let mut app = headless(scenario);
    fight.start_state.clone().restore(app.insert_resource(Encounters::expecting(&fight.party)).world_mut());
    if let Some(outfit) = outfit {
        sim::dress(app.world_mut(), outfit);
    }
    let mut bot = RerunBot { fight, outfit, next: 0, left_out: 0, refused: 0, redirected: 0, took_over: None };
    let mut session = Session::new(&mut app, drop);
    session.play_with(&mut bot);
    session.end();
    let hash = session.snapshot().hash();
    drop(session);
    let summary = app.world_mut().resource_mut::<Encounters>().finished.pop().map(|fight| fight.summary);
    (Rerun { title, summary, departures: bot.departures() }, hash)
}

/// Gives the recorded orders while they apply, and does the least that a player would when they do not.
struct RerunBot<'a> {
    fight: &'a Fight,
    outfit: Option<Outfit>,
    next: usize,
    left_out: u32,
    refused: u32,
    redirected: u32,
    took_over: Option<Ticks>,
}

impl Pilot for RerunBot<'_> {
    fn act(&mut self, session: &mut Session) -> bool {
        let fight = self.fight;
        let now = session.game().now();
        while let Some((_, order)) =
            fight.orders.get(self.next).filter(|(at, _)| *at <= now && !session.has_finished_fight())
        {
            self.next += 1;
            self.repeat(session, order);
        }
        let was_decided = matches!(fight.summary.ending, Ending::Won | Ending::Lost);
        if was_decided && now >= fight.closed_at && !session.has_finished_fight() {
            for &unit in &fight.party {
                let is_idle = session.game().unit(unit).intent == Intent::Idle;
                if is_idle && self.attack_nearest(session, vec![unit]) {
                    self.took_over.get_or_insert(now);
                }
            }
        }
        let overtime = if fight.summary.ending == Ending::Unfinished { Ticks::ZERO } else { OVERTIME };
        !session.has_finished_fight() && now < fight.closed_at + overtime
    }
}

impl RerunBot<'_> {
    fn repeat(&mut self, session: &mut Session, order: &Order) {
        let is_left_out = match order {
            Order::Equip { .. } | Order::Unequip(_) => self.outfit.is_some(),
            Order::Deploy { .. } | Order::Use { .. } | Order::EquipSkill(_) | Order::Cast { .. } => {
                self.outfit == Some(Outfit::Bare)
            }
            _ => false,
        };
        if is_left_out {
            self.left_out += 1;
        } else if session.give(order).is_err() {
            match order {
                Order::Attack { units, .. } if self.attack_nearest(session, units.clone()) => self.redirected += 1,
                _ => self.refused += 1,
            }
        }
    }

    fn attack_nearest(&self, session: &mut Session, units: Vec<UnitId>) -> bool {
        let choose = |game: Game| {
            let enemies = self.fight.enemies.iter().map(|&enemy| game.unit(enemy)).filter(UnitView::is_alive);
            Some(nearest(enemies, game.middle_of(units.iter().copied())?)?.id)
        };
        choose(session.game()).is_some_and(|target| session.give(&Order::Attack { units, target }).is_ok())
    }

    fn departures(&self) -> String {
        let counted = |count: u32, one: &str, many: &str| match count {
            0 => None,
            1 => Some(format!("1 {one}.")),
            _ => Some(format!("{count} {many}.")),
        };
        let departures = [
            counted(
                self.left_out,
                "order for an item or Skill was left out",
                "orders for items or Skills were left out",
            ),
            counted(self.refused, "order could no longer be obeyed", "orders could no longer be obeyed"),
            counted(
                self.redirected,
                "attack on a fallen enemy went to the nearest one instead",
                "attacks on fallen enemies went to the nearest one instead",
            ),
            self.took_over.map(|at| {
                let seconds = (at - self.fight.summary.start).seconds();
                format!("After {seconds:.1} s the orders ran out, and the bot took over, sending idle units at the nearest enemy.")
            }),
        ];
        let departures: Vec<_> = departures.into_iter().flatten().collect();
        if departures.is_empty() { "Only the recorded orders were given.".into() } else { departures.join(" ") }
    }
}
