//! Travel between zones: exits, waypoints, the town portal, and respawning after a death.

use bevy::math::Vec2;

use super::{Event, Find, Journey, Play, View};
use crate::{
    data::Id,
    games::campaign::rules::{DifficultyId, SiteId, SiteKind, ZoneId},
    sim::{Blocker, Fact},
};

/// How far in front of a site the hero arrives, in metres.
const DOORSTEP: f32 = 3.5;
/// The portal that a death opens leads to a point more than this many metres from where the hero died.
const RETREAT: f32 = 18.0;

impl View<'_> {
    pub fn is_in_town(self) -> bool {
        self.zone() == self.rules.zone_of(*self.rules.zones.portal)
    }

    pub(super) fn check_portal(self) -> Option<Blocker> {
        let here = || {
            Blocker::new(
                format!("She is in {} already.", self.rules[self.zone()].name),
                "Use the portal from the field.",
            )
        };
        self.is_in_town().then(here).or_else(|| self.blocker_if_in_combat())
    }

    pub(super) fn check_travel(self, to: SiteId) -> Option<Blocker> {
        let is_waypoint = |kind: &SiteKind| matches!(kind, SiteKind::Waypoint);
        let site = &self.rules[to];
        if !is_waypoint(&site.kind) {
            return Some(Blocker::new(format!("{} is not a waypoint.", site.name), "Choose one that she has found."));
        }
        let unknown = || {
            Blocker::new(
                format!("The waypoint at {} is not found yet.", self.rules[*site.area].name),
                "Walk there once.",
            )
        };
        self.unless_at(is_waypoint)
            .or_else(|| (!self.has_used(to)).then(unknown))
            .or_else(|| self.blocker_if_in_combat())
    }

    pub(super) fn check_begin(self, difficulty: DifficultyId) -> Option<Blocker> {
        if difficulty.index() > self.state.beaten {
            let before: DifficultyId = Id::new(difficulty.index() - 1);
            return Some(Blocker::new(
                format!("{} is locked.", self.rules[difficulty].name),
                format!("Finish the story on {} first.", self.rules[before].name),
            ));
        }
        if difficulty == self.state.journey.difficulty && self.step().is_some() {
            return Some(Blocker::new(
                format!("She is on {} already.", self.rules[difficulty].name),
                "Finish the story, or start anew.",
            ));
        }
        let town = &self.rules[self.rules.zone_of(*self.rules.zones.portal)].name;
        (!self.is_in_town()).then(|| Blocker::new("The story begins in town.", format!("Return to {town} first.")))
    }
}

impl Play<'_> {
    pub(super) fn begin(&mut self) {
        for building in self.core.game().rules.buildings.ids() {
            self.core.place(building, Id::new(building.index()));
        }
        self.respawn_hero();
        self.refit();
        self.advance_story();
        // Drop the facts that setup recorded: a newly opened game has nothing to save or to report.
        self.core.clear_journal();
    }

    /// Restarts the story on `difficulty`. The hero keeps all levels and possessions; the world and the Quests reset,
    /// except that dropped gear stays on the ground.
    pub(super) fn begin_journey(&mut self, difficulty: DifficultyId) {
        self.clear_field();
        let mut journey = Journey::opening(self.rules, difficulty);
        journey.drops.extend(self.state.journey.drops.extract_if(.., |drop| matches!(drop.find, Find::Gear(_))));
        self.state.journey = journey;
        let tally = &mut self.state.tally;
        (tally.segments, tally.areas, tally.fighting) = Default::default();
        self.core.forget_quests();
        self.tell(Event::Began(difficulty));
        self.respawn_hero();
    }

    pub(super) fn lay_ground(&mut self) {
        let lay = self.rules.lay(self.state.journey.zone);
        self.core.set_ground(lay.bounds, &lay.walls);
    }

    pub(super) fn arrive_at(&mut self, site: SiteId) {
        let facing = self.rules[site].facing();
        self.enter(self.rules.zone_of(site), self.rules[site].spot + facing * DOORSTEP, facing);
    }

    fn enter(&mut self, zone: ZoneId, at: Vec2, facing: Vec2) {
        self.clear_field();
        self.state.journey.zone = zone;
        self.lay_ground();
        self.core.put(self.unit, at, facing);
        self.tell(Event::Entered(zone));
        self.core.record(Fact::Checkpoint);
    }

    /// Despawns all enemies, projectiles and hazards. Survivors return at full HP; killed enemies stay dead.
    fn clear_field(&mut self) {
        self.leave();
        self.end_escort();
        for unit in self.state.foes.keys().copied().collect::<Vec<_>>() {
            self.dismiss(unit);
        }
        self.state.bolts.clear();
        self.state.hazards.clear();
    }

    pub(super) fn open_portal(&mut self) {
        self.state.journey.portal = Some((self.state.journey.zone, self.here()));
        self.arrive_at(*self.rules.zones.portal);
    }

    pub(super) fn step_through_portal(&mut self) {
        if let Some((zone, at)) = self.state.journey.portal.take() {
            self.enter(zone, at, Vec2::Y);
        }
    }

    /// Handles the hero's death. If the hero will respawn in town, opens a portal from there to a point on the road
    /// a little before the place of death.
    pub(super) fn on_hero_died(&mut self) {
        let rules = self.rules;
        let here = self.here();
        let journey = &mut self.state.journey;
        let town = rules.zone_of(*rules.zones.portal);
        let road = &rules.lay(journey.zone).road;
        let nearest = (0..road.len()).min_by(|&a, &b| road[a].distance(here).total_cmp(&road[b].distance(here)));
        let clear = nearest.and_then(|nearest| road[..nearest].iter().rfind(|point| point.distance(here) > RETREAT));
        if let Some(&at) = clear.filter(|_| journey.zone != town && rules.zone_of(journey.rest) == town) {
            journey.portal = Some((journey.zone, at));
        }
        self.state.tally.deaths += 1;
        self.state.hero.shield = None;
        self.state.hero.blessing = None;
        self.cleanse(self.unit);
        self.leave();
    }

    /// Respawns the hero at the last checkpoint. A death costs no XP, items or coin, only a shrine's buff or a shield.
    pub fn respawn_hero(&mut self) {
        self.arrive_at(self.state.journey.rest);
        self.refresh();
    }
}
