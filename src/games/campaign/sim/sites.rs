//! Sites (points of interest): NPCs, services, shrines, chests and clues. Some trigger when the hero comes near;
//! the others need an order to use them.

use super::{Event, Play, View};
use crate::{
    data::within,
    games::campaign::rules::{Effect, Feat, SiteId, SiteKind},
    sim::{Blocker, Fact, Intent},
};

// How close the hero must be to use a site. All of these distances are in metres.
const ARMS_LENGTH: f32 = 2.4;
/// A visit ends when the hero is farther than this from the site.
const EARSHOT: f32 = 5.0;
/// A waypoint unlocks within this distance.
const DISCOVERY: f32 = 8.0;
const HIDDEN: f32 = 3.0;
/// Walking within this distance of an open exit takes the hero through it.
const THRESHOLD: f32 = 2.0;

impl<'w> View<'w> {
    pub fn has_used(self, site: SiteId) -> bool {
        self.state.journey.used.contains(&site)
    }

    /// Whether the site is currently present in its zone.
    pub fn is_there(self, id: SiteId) -> bool {
        let site = &self.rules[id];
        let journey = &self.state.journey;
        self.holds(&site.there)
            && match &site.kind {
                SiteKind::Hidden | SiteKind::Prize => !self.has_used(id),
                SiteKind::Portal => journey.portal.is_some(),
                SiteKind::Escort { to, .. } => journey.escort != Some(id) && !self.has_used(**to),
                _ => true,
            }
    }

    /// The sites that are present in the hero's zone.
    pub fn sites(self) -> impl Iterator<Item = SiteId> {
        self.rules.zones.sites.ids().filter(move |&site| self.rules.zone_of(site) == self.zone() && self.is_there(site))
    }

    pub fn is_sealed(self, site: SiteId) -> bool {
        matches!(&self.rules[site].kind, SiteKind::Exit { needs, .. } if !self.holds(needs))
    }

    /// Whether clicking the site could do anything.
    pub fn is_usable(self, site: SiteId) -> bool {
        match self.rules[site].kind {
            SiteKind::Mark | SiteKind::Hidden | SiteKind::Prize => false,
            SiteKind::Chest => !self.has_used(site),
            _ => true,
        }
    }

    /// The blocker for a service, unless the hero is visiting a site that offers it.
    pub(super) fn unless_at(self, offers: impl Fn(&SiteKind) -> bool) -> Option<Blocker> {
        if self.state.hero.visiting.is_some_and(|site| offers(&self.rules[site].kind)) {
            return None;
        }
        let all = self.rules.zones.sites.ids_where(|site| offers(&site.kind));
        let nearest = all.min_by_key(|&site| self.rules.zone_of(site) != self.zone());
        Some(match nearest.map(|site| &self.rules[site]) {
            Some(site) => Blocker::new(
                "That cannot be done here.",
                format!("Go to {} ({}).", site.name, self.rules[*site.area].name),
            ),
            None => Blocker::new("That cannot be done anywhere in this scenario.", "Do something else."),
        })
    }

    pub(super) fn check_use(self, id: SiteId) -> Option<Blocker> {
        let site = &self.rules[id];
        let zone = self.rules.zone_of(id);
        if zone != self.zone() {
            return Some(Blocker::new(
                format!("{} is not here.", site.name),
                format!("Go to {} first.", self.rules[zone].name),
            ));
        }
        if !self.is_there(id) {
            return Some(Blocker::new(format!("{} is not there now.", site.name), "Follow the next goal."));
        }
        match &site.kind {
            SiteKind::Exit { sealed, .. } if self.is_sealed(id) => {
                Some(Blocker::new(format!("{} is sealed.", site.name), sealed))
            }
            SiteKind::Chest if self.has_used(id) => Some(Blocker::new("That chest is empty.", "Look for another.")),
            SiteKind::Rest => self.blocker_if_in_combat(),
            _ => None,
        }
    }

    pub(super) fn blocker_if_in_combat(self) -> Option<Blocker> {
        self.is_in_fight().then(|| Blocker::new("Enemies are after her.", "Defeat them, or get clear of them."))
    }
}

impl Play<'_> {
    pub(super) fn leave(&mut self) {
        let hero = &mut self.state.hero;
        hero.errand = None;
        hero.visiting = None;
        hero.talk = None;
    }

    pub(super) fn set_out_for(&mut self, site: SiteId) {
        self.leave();
        self.state.hero.errand = Some(site);
        self.core.instruct(self.unit, Intent::Move { to: self.rules[site].spot });
        self.run_errand();
    }

    pub(super) fn run_errand(&mut self) {
        let here = self.here();
        if self.state.hero.visiting.is_some_and(|site| !within(here, self.rules[site].spot, EARSHOT)) {
            self.leave();
        }
        let Some(site) = self.state.hero.errand else { return };
        let spot = self.rules[site].spot;
        if within(here, spot, ARMS_LENGTH) {
            self.leave();
            self.core.instruct(self.unit, Intent::Idle);
            self.core.face(self.unit, spot);
            match self.view().check_use(site) {
                Some(blocker) => self.core.record(Fact::Refused(vec![blocker])),
                None => self.visit(site),
            }
        } else if !matches!(self.view().me().intent, Intent::Move { .. }) {
            self.leave();
        }
    }

    fn visit(&mut self, id: SiteId) {
        let rules = self.rules;
        match &rules[id].kind {
            SiteKind::Exit { to, .. } => {
                self.note_use(id);
                return self.arrive_at(**to);
            }
            SiteKind::Portal => return self.step_through_portal(),
            SiteKind::Escort { unit, .. } => self.begin_escort(id, **unit),
            SiteKind::Rest => self.rest(id),
            SiteKind::Shrine { seconds, .. } => {
                let lasts = self.view().sheet().longer(*seconds, Effect::Blessing);
                self.state.hero.blessing = Some((id, self.now + lasts));
            }
            // These kinds have no interaction; `look_around` finds hidden rewards and prizes by distance.
            SiteKind::Mark | SiteKind::Hidden | SiteKind::Prize => return,
            _ => {}
        }
        if !self.note_use(id) && matches!(rules[id].kind, SiteKind::Rest | SiteKind::Shrine { .. }) {
            self.tell(Event::Used(id));
        }
        self.state.hero.visiting = Some(id);
        self.begin_talk(id);
    }

    /// Marks the site as used, and gives its one-time XP and loot. Returns false if it was already used.
    pub(super) fn note_use(&mut self, id: SiteId) -> bool {
        if !self.state.journey.used.insert(id) {
            return false;
        }
        let site = &self.rules[id];
        let loot = &self.rules.loot;
        let level = self.view().level_of(*site.area);
        self.tell(Event::Used(id));
        let (feat, spoils) = match site.kind {
            SiteKind::Chest => (Some(Feat::Chest), Some(&loot.chest)),
            SiteKind::Hidden => (Some(Feat::Hidden), Some(&loot.hidden)),
            SiteKind::Clue(_) => (Some(Feat::Clue), None),
            SiteKind::Exit { .. } | SiteKind::Waypoint if *site.area != *self.rules[*self.rules.zones.start].area => {
                (Some(Feat::Landmark), None)
            }
            SiteKind::Prize => {
                self.collect_goods(*loot.grain, 1);
                (Some(Feat::Prize), None)
            }
            _ => (None, None),
        };
        if let Some(feat) = feat {
            self.earn(feat, level, 100);
        }
        for spoils in spoils.into_iter().chain([&site.spoils]) {
            self.drop_loot(spoils, site.spot, level);
        }
        true
    }

    fn rest(&mut self, site: SiteId) {
        self.state.journey.rest = site;
        self.refresh();
        self.core.record(Fact::Checkpoint);
    }

    pub(super) fn refresh(&mut self) {
        self.state.hero.sips = self.rules.hero.flask.sips.get();
        self.cleanse(self.unit);
        self.core.heal(self.unit, u32::MAX);
    }

    /// Updates the hero's current area, and triggers nearby exits, waypoints, hidden rewards and prizes.
    pub(super) fn look_around(&mut self) {
        let rules = self.rules;
        let here = self.here();
        let zone = self.state.journey.zone;
        if let Some(area) = rules.zones.areas.ids_where(|area| *area.zone == zone && area.rect.contains(here)).next() {
            self.state.journey.area = area;
            if self.state.journey.reached.insert(area) {
                self.tell(Event::Reached(area));
                if rules[area].landmark {
                    self.earn_here(Feat::Landmark);
                }
            }
        }
        // Filter by distance first: few sites are near, and computing the hero's sheet is costly.
        let near = rules
            .zones
            .sites
            .ids_where(|site| within(site.spot, here, 2.0 * DISCOVERY) && *rules[*site.area].zone == zone);
        for site in near {
            let view = self.view();
            let reach = match &rules[site].kind {
                SiteKind::Exit { .. } if !view.is_sealed(site) && view.me().intent.destination().is_some() => THRESHOLD,
                _ if view.has_used(site) => continue,
                SiteKind::Waypoint => DISCOVERY,
                SiteKind::Hidden => HIDDEN,
                SiteKind::Prize => view.sheet().farther(rules.hero.pickup, Effect::Pickup),
                _ => continue,
            };
            if within(here, rules[site].spot, reach) && view.is_there(site) {
                self.note_use(site);
                if let SiteKind::Exit { to, .. } = &rules[site].kind {
                    return self.arrive_at(**to);
                }
            }
        }
    }
}
