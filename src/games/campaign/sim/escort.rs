//! Escorts: an NPC walks to its goal while the hero is near and no alerted enemy is. If the NPC dies or the hero
//! leaves the zone, the NPC returns to its starting site, and the escort can be tried again.

use super::{Event, Play, View};
use crate::{
    data::within,
    games::campaign::rules::{SiteId, SiteKind, share},
    sim::{Intent, UnitId},
};

// In metres: how close to the NPC the hero or an enemy counts as near, and how close to its goal the NPC must get.
const COMPANY: f32 = 12.0;
const ARRIVED: f32 = 3.0;

impl View<'_> {
    /// Who is being escorted, and where to.
    pub fn escort(self) -> Option<(UnitId, SiteId)> {
        let SiteKind::Escort { unit, to } = &self.rules[self.state.journey.escort?].kind else { return None };
        Some((**unit, **to))
    }

    pub(super) fn escorted(self) -> Option<UnitId> {
        self.escort().map(|(unit, _)| unit)
    }
}

impl Play<'_> {
    pub(super) fn begin_escort(&mut self, site: SiteId, unit: UnitId) {
        self.end_escort();
        let view = self.view();
        let spot = self.rules[site].spot;
        let facing = self.rules[site].facing();
        let growth = self.rules.foes.per_level.hp_percent.get() * (view.level_of(*self.rules[site].area) - 1);
        let hp = share(view.game.rules.kind_of(unit).hp, 100 + growth);
        self.core.spawn_reserve(unit, spot, facing, hp);
        self.state.journey.escort = Some(site);
    }

    pub(super) fn lead_escort(&mut self) {
        let view = self.view();
        let Some((unit, goal)) = view.escort() else { return };
        let body = view.game.unit(unit);
        let to = self.rules[goal].spot;
        let is_safe = !view.foes().any(|(other, foe)| foe.is_alert && within(other.at, body.at, COMPANY));
        let walks = is_safe && within(body.at, self.here(), COMPANY);
        if is_safe && within(body.at, to, ARRIVED) {
            self.end_escort();
            self.note_use(goal);
        } else if walks != body.intent.destination().is_some() {
            self.core.instruct(unit, if walks { Intent::Move { to } } else { Intent::Idle });
        }
    }

    pub(super) fn lose_escort(&mut self) {
        if let Some(site) = self.state.journey.escort {
            self.tell(Event::EscortFell(site));
        }
        self.end_escort();
    }

    pub(super) fn end_escort(&mut self) {
        if let Some(unit) = self.view().escorted() {
            self.cleanse(unit);
            self.core.withdraw(unit);
        }
        self.state.journey.escort = None;
    }
}
