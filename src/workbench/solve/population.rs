//! The best games so far, from which new plans are bred.

use super::{Options, Playthrough, arena::Rank, mutation};
use crate::{
    data::Ticks,
    games::strategy::plan::Plan,
    sim::{Dice, Order},
};

const SIZE: usize = 20;
/// The most games that make the same things and take the same route, so that one idea does not crowd out the rest.
const MAX_ALIKE: usize = 3;
/// A game that takes this many percent of the best one's time is not played further.
const SLOWEST_PERCENT: u64 = 140;

/// The best is first.
#[derive(Default)]
pub(super) struct Population(Vec<Member>);

struct Member {
    game: Playthrough,
    rank: Rank,
    /// The Recipes that the game used, and then the zones that it attacked.
    idea: (Vec<usize>, Vec<usize>),
}

impl Population {
    pub(super) fn best(&self) -> Option<&Playthrough> {
        self.0.first().map(|member| &member.game)
    }

    pub(super) fn into_best(self) -> Option<Playthrough> {
        self.0.into_iter().next().map(|member| member.game)
    }

    /// A game that is still going at this time would not be admitted.
    pub(super) fn time_to_beat(&self) -> Option<Ticks> {
        let slowest = Ticks(self.best()?.time()?.0 * SLOWEST_PERCENT / 100);
        Some(self.0.get(SIZE - 1).and_then(|last| last.game.time()).map_or(slowest, |last| last.min(slowest)))
    }

    pub(super) fn admit(&mut self, games: Vec<Playthrough>) {
        // Of two games that rank alike the newer is kept, so that the search drifts across level ground.
        let mut candidates: Vec<_> = games.into_iter().map(Member::of).collect();
        candidates.append(&mut self.0);
        candidates.sort_by_key(|member| member.rank);
        for candidate in candidates {
            let alike = || self.0.iter().filter(|member| member.idea == candidate.idea);
            let is_same_game = |member: &Member| member.game.orders == candidate.game.orders;
            if self.0.len() < SIZE && alike().count() < MAX_ALIKE && !alike().any(is_same_game) {
                self.0.push(candidate);
            }
        }
    }

    /// `None` while there is no parent.
    pub(super) fn offspring(&self, options: &Options, dice: &mut Dice) -> Option<Plan> {
        let parent = self.pick(dice)?;
        let mut plan =
            if dice.chance(10) { mutation::crossed(&parent.plan, &self.pick(dice)?.plan) } else { parent.plan.clone() };
        loop {
            if mutation::mutate(&mut plan, parent, options, dice).is_some() && dice.chance(55) {
                return Some(plan);
            }
        }
    }

    /// The best of three that are drawn at random.
    fn pick(&self, dice: &mut Dice) -> Option<&Playthrough> {
        let place = (0..3).map(|_| dice.below(self.0.len() as u32)).min()?;
        self.0.get(place as usize).map(|member| &member.game)
    }
}

impl Member {
    fn of(game: Playthrough) -> Self {
        let started = game
            .orders
            .iter()
            .filter_map(|(_, order)| if let Order::Start(it) = order { Some(it.index()) } else { None });
        let mut recipes: Vec<_> = started.collect();
        recipes.sort_unstable();
        recipes.dedup();
        let route = game.account.outings.keys().map(|zone| zone.index()).collect();
        Self { rank: game.rank(), idea: (recipes, route), game }
    }
}
