//! Which enemy each unit of a crew attacks.

use bevy::math::Vec2;

use super::Tactic;
use crate::{
    data::within,
    sim::{Game, UnitId, UnitView, nearest},
};

/// A unit minds the enemies that fight within this many metres of it.
const ALERT_RANGE: f32 = 10.0;

/// What one look shows.
pub(super) struct Field<'w> {
    pub(super) game: Game<'w>,
    /// The living units that are not the player's.
    pub(super) others: Vec<UnitView<'w>>,
    /// Those among them that are attacking something of the player's.
    pub(super) attackers: Vec<UnitView<'w>>,
}

impl<'w> Field<'w> {
    pub(super) fn of(game: Game<'w>) -> Self {
        let rules = game.rules;
        let others = game.unit_ids().filter(|&unit| !rules.is_players(unit) && game.life(unit).is_alive());
        let others: Vec<_> = others.map(|unit| game.unit(unit)).collect();
        let attackers = others.iter().filter(|enemy| enemy.intent.target().is_some_and(|it| rules.is_players(it)));
        Self { game, attackers: attackers.copied().collect(), others }
    }

    fn threatens(&self, enemy: &UnitView, unit: &UnitView) -> bool {
        let rules = self.game.rules;
        within(enemy.at, unit.at, ALERT_RANGE.max(rules.kind_of(enemy.id).reach()))
            && rules.may_attack(unit.id, enemy.id)
            && !rules.walls.is_between(unit.at, enemy.at)
    }

    /// The attacker that a crew gangs up on. `last` is the one that it chose before.
    pub(super) fn common_target(
        &self,
        crew: &[UnitView],
        tactic: Tactic,
        last: Option<UnitId>,
    ) -> Option<UnitView<'w>> {
        let engaged: Vec<_> =
            crew.iter().filter(|unit| self.attackers.iter().any(|enemy| self.threatens(enemy, unit))).collect();
        let threats =
            || self.attackers.iter().copied().filter(|enemy| engaged.iter().any(|it| self.threatens(enemy, it)));
        let middle = engaged.iter().map(|unit| unit.at).sum::<Vec2>() / engaged.len().max(1) as f32;
        let danger = |enemy: &UnitView| {
            let attack = self.game.rules.kind_of(enemy.id).attack;
            let damage = attack.map_or(0.0, |attack| attack.damage as f32 / attack.every.0 as f32);
            damage / enemy.health.current() as f32 / (ALERT_RANGE + enemy.at.distance(middle))
        };
        threats().find(|enemy| Some(enemy.id) == last).or_else(|| match tactic {
            Tactic::Focus => nearest(threats(), middle),
            Tactic::Deadliest => threats().max_by(|a, b| danger(a).total_cmp(&danger(b))),
            Tactic::Spread | Tactic::Raze => None,
        })
    }

    /// The attacker near `unit` that it should fight, if there is one.
    pub(super) fn answer(&self, unit: &UnitView, common: Option<UnitView>) -> Option<UnitId> {
        let threats = || self.attackers.iter().copied().filter(|enemy| self.threatens(enemy, unit));
        let wanted = common.filter(|enemy| self.threatens(enemy, unit)).map(|enemy| enemy.id).or(unit.intent.target());
        Some(threats().find(|enemy| Some(enemy.id) == wanted).or_else(|| nearest(threats(), unit.at))?.id)
    }

    /// The one of `targets` that `unit` goes for. It keeps to the one that it has, and to a gate that is in its way.
    pub(super) fn approach(&self, unit: &UnitView, targets: &[UnitView<'w>], tactic: Tactic) -> Option<UnitId> {
        let rules = self.game.rules;
        let is_structure = |target: UnitId| rules.kind_of(target).structure.is_some();
        let valid = || targets.iter().copied().filter(|target| rules.may_attack(unit.id, target.id));
        let preferred = || valid().filter(|target| is_structure(target.id) == (tactic == Tactic::Raze));
        let kept = unit.intent.target().filter(|&it| is_structure(it) || preferred().any(|target| target.id == it));
        kept.or_else(|| Some(nearest(preferred(), unit.at).or_else(|| nearest(valid(), unit.at))?.id))
    }
}
