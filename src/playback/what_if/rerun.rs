//! One run of a fight again from its start, with no window.

use super::Rerun;
use crate::{
    data::{TICKS_PER_SECOND, Ticks},
    playback::{Encounters, Ending, Fight, Pilot, Scenario, Session, headless},
    sim,
    sim::{Game, Intent, Order, Outfit, UnitId, UnitView, nearest},
};

/// How long a run may go on after the real fight had ended.
const OVERTIME: Ticks = Ticks(120 * TICKS_PER_SECOND);

/// Returns the run, and the hash of its final state.
pub(super) fn rerun(scenario: &Scenario, fight: &Fight, outfit: Option<Outfit>) -> (Rerun, String) {
    let title = match outfit {
        None => "As played".into(),
        Some(Outfit::NoGear) => "No gear".into(),
        Some(Outfit::NoSkills) => "No Skills".into(),
        Some(Outfit::Bare) => "No gear or Skills".into(),
        Some(Outfit::Without(item)) => format!("No {}", scenario.rules[item].short),
        Some(Outfit::Full) => "Full gear".into(),
    };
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
    (Rerun { title, outfit, summary, departures: bot.departures() }, hash)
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
        let game = session.game();
        let is_left_out = self.outfit.is_some_and(|outfit| match *order {
            Order::Equip { slot, .. } | Order::Unequip(slot) | Order::Deploy { slot, .. } | Order::Use { slot, .. } => {
                game.slot(slot).item().is_some_and(|item| outfit.lacks(game.rules, item))
            }
            Order::EquipSkill(_) | Order::Cast { .. } => outfit.lacks_skills(),
            _ => false,
        });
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
