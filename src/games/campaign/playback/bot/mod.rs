//! The bots, one for each class. They give only the orders that a person could, five times a second, and work from the
//! rules alone, so they also play tuned and edited campaigns.

mod fighting;
mod kit;
mod roaming;

use std::collections::BTreeSet;

use crate::{
    data::{Id, TICKS_PER_SECOND, Ticks},
    games::campaign::{
        rules::{ClassId, SiteId, StepId},
        sim::{Act, View},
    },
    playback::{BotGoal, Pilot, Route, Session},
    sim::{Order, QuestState},
};

const REACTION: Ticks = Ticks(6);
/// The bot gives up when the story has not advanced for this long.
const PATIENCE: Ticks = Ticks(45 * 60 * TICKS_PER_SECOND);

/// A bot that plays the campaign as one class.
pub struct Bot {
    class: ClassId,
    bot_goal: BotGoal,
    /// A careless bot spends no points, equips nothing and ignores telegraphs.
    is_careful: bool,
    /// A bot that does not fight only walks to its goal, and stands there.
    fights: bool,
    /// The current story step, and when the bot reached it.
    progress: Option<(Option<StepId>, Ticks)>,
    /// The sites that the bot has visited since it came to town.
    errands: BTreeSet<SiteId>,
    /// The steps whose class shrine the bot has already visited, each with the hero's level at the time.
    tried: BTreeSet<(StepId, u32)>,
    /// The bot's current destination, and when it was chosen.
    destination: Option<(roaming::Destination, Ticks)>,
    /// The destinations that the bot failed to reach.
    abandoned: Vec<roaming::Destination>,
}

/// The index of the last difficulty that the bot is to play.
fn last_round(view: View, bot_goal: BotGoal) -> usize {
    (bot_goal.rounds as usize).clamp(1, view.rules.enemies.difficulties.len()) - 1
}

/// Whether the story is finished. The last chapter's Quest completes a tick after its last step, so both are checked.
fn is_story_finished(view: View) -> bool {
    view.step().is_none()
        && view.chapters_done() == view.rules.story.chapters.ids_where(|chapter| chapter.quest.is_some()).count()
}

pub(super) fn has_reached(view: View, bot_goal: BotGoal) -> bool {
    let is_done =
        bot_goal.until.map_or(is_story_finished(view), |quest| view.game.quest(quest) == QuestState::Complete);
    is_done && view.journey.difficulty.index() >= last_round(view, bot_goal)
}

impl Bot {
    pub fn new(class: ClassId, bot_goal: BotGoal) -> Self {
        let (progress, errands, tried, destination, abandoned) = Default::default();
        Self { class, bot_goal, is_careful: true, fights: true, progress, errands, tried, destination, abandoned }
    }

    pub fn careless(self) -> Self {
        Self { is_careful: false, ..self }
    }

    pub fn peaceful(self) -> Self {
        Self { fights: false, ..self }
    }

    fn is_direct(&self) -> bool {
        self.bot_goal.route == Route::Direct
    }

    fn orders(&mut self, view: View) -> Vec<Order> {
        if !view.me().is_alive() {
            return Vec::new();
        }
        let chores =
            self.is_careful.then(|| kit::build_order(view, self.class, self.bot_goal.stat.map(Id::new))).flatten();
        let mut orders: Vec<_> = chores.into_iter().collect();
        if let Some(fighting) = self.fights.then(|| fighting::orders(view, self.is_careful)).flatten() {
            // Time spent fighting must not count towards giving up on a destination.
            self.destination = None;
            orders.extend(fighting);
        } else if orders.is_empty() && is_story_finished(view) && view.is_in_town() {
            (self.tried, self.abandoned) = Default::default();
            orders.push(
                Act::Begin(Id::new(view.journey.difficulty.number().min(last_round(view, self.bot_goal)))).into(),
            );
        } else if orders.is_empty() {
            orders = self.roam(view);
        }
        orders
    }
}

impl Pilot for Bot {
    fn act(&mut self, session: &mut Session) -> bool {
        let view = View::of(session.game());
        let now = view.now();
        let step = view.step();
        self.progress.take_if(|(known, _)| *known != step);
        let (_, since) = *self.progress.get_or_insert((step, now));
        let is_over = is_story_finished(view) && view.journey.difficulty.index() >= last_round(view, self.bot_goal);
        if has_reached(view, self.bot_goal) || is_over || now - since > PATIENCE {
            return false;
        }
        if now.0.is_multiple_of(REACTION.0) {
            for order in self.orders(view) {
                _ = session.game().allows(&order) && session.give(&order).is_ok();
            }
        }
        true
    }
}
