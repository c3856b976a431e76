//! The bot. It knows only what the screen would show, and takes about as long over each order as a person who knows the
//! keys. It works from the rules alone, so it also plays edited games.

mod diving;
mod preparing;
mod tactics;

use crate::{
    data::{Id, TICKS_PER_SECOND, Ticks},
    games::depths::{
        rules::{Cell, TierId},
        sim::{Act, Ending, View},
    },
    playback::{BotGoal, Pilot, Session},
    sim::{BuildingView, Order, QuestState},
};

/// How long the bot pauses after each kind of order. `STEP` is about the pace of a held key.
const STEP: Ticks = Ticks(6);
const ATTACK: Ticks = Ticks(14);
const CLICK: Ticks = Ticks(24);
const READING: Ticks = Ticks(60);
/// The bot gives up after this many dives without clearing a new Tier.
const PATIENCE: u32 = 40;
/// The bot also gives up after this long without clearing a new Tier: twice the whole game's intended length.
const TIME_FOR_A_TIER: Ticks = Ticks(30 * 60 * TICKS_PER_SECOND);

pub struct Bot {
    bot_goal: BotGoal,
    /// A careless bot uses no Potions and spends no stat points.
    is_careful: bool,
    /// A bot without tactics only walks into the nearest enemy. It learns no ability, and ignores doors and marked tiles.
    has_tactics: bool,
    ready_at: Ticks,
    /// The number of dives since the bot last cleared a new Tier, and how many Tiers were cleared by then.
    dives_without_progress: (u32, usize),
    /// How many Tiers are cleared, and when the bot gives up unless that number has grown.
    deadline: Option<(usize, Ticks)>,
    /// Where the bot last saw the enemy that it is chasing.
    quarry: Option<Cell>,
    /// The bot just waited for an enemy to approach. It never waits twice in a row.
    has_waited: bool,
    /// How many more turns the bot will spend on holding a doorway, before it goes out to fight.
    patience: u32,
}

pub(super) fn has_reached(view: View, bot_goal: BotGoal) -> bool {
    let has_played_all =
        view.state.is_finished() || view.state.dungeons_cleared(view.rules) >= bot_goal.rounds as usize;
    bot_goal.until.map_or(has_played_all, |quest| view.game.quest(quest) == QuestState::Complete)
}

fn running_job(view: View) -> Option<BuildingView> {
    view.game.buildings().find(|building| building.job.is_some())
}

/// Ends the sentence "It gave up …".
pub(super) fn where_stuck(view: View) -> String {
    let View { game, rules, state } = view;
    if let Some(BuildingView { job: Some(job), remaining, .. }) = running_job(view) {
        return format!("at the Workstation, where {} still needed {}", game.rules[job].name, remaining.countdown());
    }
    let tier = state.deepest_tier();
    let record = state.records[tier.index()];
    let opponent = view.enemies_in_sight().find(|enemy| enemy.gap_to(rules, state.at) == 1);
    let fight =
        opponent.map(|enemy| format!(", fighting a {} that had {} health", rules[enemy.kind].name, enemy.health));
    format!(
        "at Tier {} ({}), at level {}{}; dives there: {}, deaths: {}",
        tier.number(),
        rules[tier].name,
        state.level,
        fight.unwrap_or_default(),
        record.dives,
        record.deaths
    )
}

impl Bot {
    pub fn new(bot_goal: BotGoal) -> Self {
        Self {
            bot_goal,
            is_careful: true,
            has_tactics: true,
            ready_at: Ticks::ZERO,
            dives_without_progress: (0, 0),
            deadline: None,
            quarry: None,
            has_waited: false,
            patience: tactics::PATIENCE,
        }
    }

    pub fn careless(self) -> Self {
        Self { is_careful: false, ..self.brawling() }
    }

    pub fn brawling(self) -> Self {
        Self { has_tactics: false, ..self }
    }

    /// After two failures the bot farms the previous Tier for XP and Crystals, and then tries again.
    fn next_tier(&self, view: View) -> TierId {
        let (tries, cleared) = self.dives_without_progress;
        let is_stuck = cleared == view.state.cleared && tries % 3 == 2;
        Id::new(view.state.deepest_tier().index().saturating_sub(is_stuck.into()))
    }

    fn decide(&mut self, view: View) -> Order {
        let Some(dive) = &view.state.dive else { return self.prepare(view) };
        match dive.ending {
            None => self.next_dive_act(view, dive).into(),
            Some(Ending::Cleared(_)) if !self.is_careful => Act::Dive(self.next_tier(view)).into(),
            Some(_) => Act::Close.into(),
        }
    }
}

/// How long the bot pauses after `act`. Steps are quick only while no alert enemy is in sight.
fn time_after(view: View, act: Option<Act>, from: Cell) -> Ticks {
    let has_moved = view.state.at != from;
    match act {
        Some(Act::Dive(_) | Act::Visit(_)) => READING,
        _ if view.state.dive.is_some() && view.under_way().is_none() => READING,
        Some(Act::Step(_)) if view.state.visiting.is_some() => READING,
        Some(Act::Step(_)) if has_moved && !view.enemies_in_sight().any(|enemy| enemy.is_alert) => STEP,
        Some(Act::Step(_) | Act::Wait | Act::Use(..)) => ATTACK,
        _ => CLICK,
    }
}

impl Pilot for Bot {
    fn act(&mut self, session: &mut Session) -> bool {
        let view = View::of(session.game());
        let now = view.game.now();
        self.deadline.take_if(|(cleared, _)| *cleared != view.state.cleared);
        let (_, deadline) = *self.deadline.get_or_insert((view.state.cleared, now + TIME_FOR_A_TIER));
        // The bot waits for a running crafting job to finish.
        let wait = running_job(view).map_or(Ticks::ZERO, |building| building.remaining);
        let is_spent = self.dives_without_progress.0 > PATIENCE || now + wait > deadline;
        if has_reached(view, self.bot_goal) || view.state.is_finished() || is_spent {
            return false;
        }
        if now < self.ready_at || running_job(view).is_some() {
            return true;
        }
        let order = self.decide(view);
        let from = view.state.at;
        let cleared = view.state.cleared;
        let act = Act::of(&order);
        if matches!(act, Some(Act::Dive(_))) {
            self.dives_without_progress =
                (if self.dives_without_progress.1 == cleared { self.dives_without_progress.0 + 1 } else { 1 }, cleared);
            self.quarry = None;
        }
        let is_obeyed = session.give(&order).is_ok();
        let view = View::of(session.game());
        self.ready_at = view.game.now() + time_after(view, act, from);
        is_obeyed
    }
}
