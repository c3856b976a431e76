//! The styles of `autoplay`. Where raids must be beaten off and an army raised, each is a [`Plan`] that is drawn up from
//! the rules. Elsewhere the first two are the simpler bots of [`Style`], whose games are released.

use super::{
    Style,
    bot::TIME_LIMIT,
    plan::{Aim, Part, Plan, Player, Terms, War},
};
use crate::{
    playback::{Pilot, Session},
    sim::{Game, Rules},
};

const RECRUITS: usize = 18;
const RESERVES: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Doctrine {
    /// Raises its whole army and its defences, and then marches.
    Production,
    /// Marches on the first camp at once, and on each later one with a larger army.
    Aggressive,
    /// Builds nothing.
    Rush,
    /// Builds everything, and never leaves home.
    Turtle,
}

impl Doctrine {
    /// The first is the default.
    pub const ALL: [Self; 4] = [Self::Production, Self::Aggressive, Self::Rush, Self::Turtle];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Ends the sentence "It gave up …".
    pub fn where_stuck(self, game: Game) -> String {
        if matches!(self, Self::Production | Self::Turtle) { Style::Production } else { Style::Aggressive }
            .where_stuck(game)
    }

    fn pilot(self, start: Game) -> Box<dyn Pilot + Send> {
        let rules = start.rules;
        let is_at_war = War::is_waged(rules);
        match self {
            Self::Production if !is_at_war => Box::new(Style::Production),
            Self::Aggressive if !is_at_war => Box::new(Style::Aggressive),
            _ => Box::new(Player::new(self.plan(start), self.terms(rules))),
        }
    }

    fn terms(self, rules: &Rules) -> Terms {
        let forbidden = rules.buildings.ids().map(Part::Building).filter(|_| self == Self::Rush);
        Terms { forbidden: forbidden.collect(), ..Terms::default() }
    }

    pub fn plan(self, start: Game) -> Plan {
        let attacks_early = matches!(self, Self::Aggressive | Self::Rush);
        let war = War {
            recruits: RECRUITS,
            recruits_per_gear: 2,
            reserves: RESERVES,
            has_defences: !attacks_early,
            attacks_early,
        };
        let mut plan = war.plan(start);
        if self == Self::Turtle {
            plan.errands.retain(|errand| matches!(errand.aim, Aim::Clear(_)));
            plan.errands.iter_mut().for_each(|errand| errand.not_before = TIME_LIMIT);
        }
        plan
    }
}

/// Plays a [`Doctrine`] until the game is decided, or for an hour.
pub struct Bot {
    doctrine: Doctrine,
    /// Chosen at the first sight of the game.
    pilot: Option<Box<dyn Pilot + Send>>,
}

impl Bot {
    pub fn new(doctrine: Doctrine) -> Self {
        Self { doctrine, pilot: None }
    }
}

impl Pilot for Bot {
    fn act(&mut self, session: &mut Session) -> bool {
        let pilot = self.pilot.get_or_insert_with(|| self.doctrine.pilot(session.game()));
        session.game().now() < TIME_LIMIT && pilot.act(session)
    }
}
