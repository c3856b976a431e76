//! Read-only access to the campaign's rules and state.

use std::ops::Deref;

use bevy::ecs::{prelude::*, system::SystemParam};

use super::{
    Belongings, DifficultiesBeaten, Drop, Drops, HeroState, Journey, Packs, Tally, order::Act, powers::Timers,
    shield::Shield, visits::Visit,
};
use crate::{
    data::Ticks,
    games::campaign::rules::{Campaign, ZoneId},
    sim::{Game, Rules, UnitView},
};

/// Lets a system read the campaign's definitions.
#[derive(SystemParam)]
pub(super) struct CampaignRules<'w> {
    pub(super) shared: Res<'w, Rules>,
}

impl Deref for CampaignRules<'_> {
    type Target = Campaign;

    fn deref(&self) -> &Campaign {
        campaign_of(&self.shared)
    }
}

fn campaign_of(rules: &Rules) -> &Campaign {
    rules.of_game().expect("only a campaign comes here")
}

/// All of a campaign in progress, for order checks, conditions, the HUD and the bots.
#[derive(Clone, Copy)]
pub struct View<'w> {
    pub game: Game<'w>,
    pub rules: &'w Campaign,
    pub hero: &'w HeroState,
    pub journey: &'w Journey,
}

impl<'w> View<'w> {
    pub fn of(game: Game<'w>) -> Self {
        Self { game, rules: campaign_of(game.rules), hero: game.resource(), journey: game.resource() }
    }

    pub fn in_world(world: &'w World) -> Self {
        Self::of(Game::of(world))
    }

    pub fn now(self) -> Ticks {
        self.game.now()
    }

    /// The hero's unit.
    pub fn me(self) -> UnitView<'w> {
        self.game.unit(self.rules.hero_unit())
    }

    pub fn zone(self) -> ZoneId {
        self.journey.zone
    }

    pub fn allows(self, act: Act) -> bool {
        self.game.allows(&act.into())
    }

    pub fn timers(self) -> &'w Timers {
        self.game.resource()
    }

    pub fn visit(self) -> &'w Visit {
        self.game.resource()
    }

    /// The damage that the hero's shield can still absorb.
    pub fn shield(self) -> Option<u32> {
        self.game.resource::<Shield>().left()
    }

    pub fn belongings(self) -> &'w Belongings {
        self.game.resource()
    }

    pub fn packs(self) -> &'w Packs {
        self.game.resource()
    }

    /// The loot on the ground, in every zone.
    pub fn drops(self) -> &'w [Drop] {
        &self.game.resource::<Drops>().0
    }

    pub fn tally(self) -> &'w Tally {
        self.game.resource()
    }

    pub fn difficulties_beaten(self) -> usize {
        self.game.resource::<DifficultiesBeaten>().0
    }
}
