//! Where the hero is and has been: exits, waypoints, the town portal, and respawning after a death.

use std::collections::BTreeSet;

use bevy::{app::App, ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::{
    DropContents, Drops, Event, Packs, Tally, View,
    ground::LayGround,
    progression::{Earn, Refresh},
    view::CampaignRules,
};
use crate::{
    data::Id,
    games::campaign::rules::{AreaId, Campaign, DifficultyId, Feat, SiteId, SiteKind, StepId, TalkId, ZoneId},
    sim::{Blocker, Fact, SharedState, SimCommands, Units},
};

/// How far in front of a site the hero arrives, in metres.
const DOORSTEP: f32 = 3.5;
/// The portal that a death opens leads to a point more than this many metres from where the hero died.
const RETREAT: f32 = 18.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(enter).add_observer(step_through_portal).add_observer(open_portal_on_death);
    app.add_observer(rest).add_observer(return_to_rest);
}

/// One playthrough of the story. Beginning a difficulty starts a new one.
#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct Journey {
    pub difficulty: DifficultyId,
    pub zone: ZoneId,
    pub area: AreaId,
    /// The site at which the hero respawns.
    pub rest: SiteId,
    /// Where the open portal leads back to.
    pub portal: Option<(ZoneId, Vec2)>,
    /// Whether a death opened that portal, and not the hero.
    #[serde(skip)]
    pub is_portal_by_death: bool,
    /// How many steps of the story are passed.
    pub step: usize,
    pub reached: BTreeSet<AreaId>,
    pub used: BTreeSet<SiteId>,
    pub heard: BTreeSet<TalkId>,
}

impl Journey {
    pub fn initial(rules: &Campaign, difficulty: DifficultyId) -> Self {
        let start = *rules.zones.start;
        let area = *rules[start].area;
        let home_waypoints =
            rules.zones.sites.ids_where(|site| *site.area == area && matches!(site.kind, SiteKind::Waypoint));
        Self {
            difficulty,
            zone: rules.zone_of(start),
            area,
            rest: start,
            portal: None,
            is_portal_by_death: false,
            step: 0,
            reached: [area].into(),
            used: home_waypoints.collect(),
            heard: BTreeSet::new(),
        }
    }

    fn open_portal(&mut self, rules: &Campaign, at: Vec2, is_by_death: bool) -> Event {
        let closes_another = self.portal.replace((self.zone, at)).is_some();
        self.is_portal_by_death = is_by_death;
        Event::PortalOpened { to: rules.area_at(self.zone, at).unwrap_or(self.area), closes_another }
    }

    /// `None` once the story is over.
    pub(super) fn current_step(&self, rules: &Campaign) -> Option<StepId> {
        (self.step < rules.story.steps.len()).then(|| Id::new(self.step))
    }

    /// The area's level on this journey's difficulty.
    pub(super) fn level_of(&self, rules: &Campaign, area: AreaId) -> u32 {
        rules[area].level.get() + rules[self.difficulty].levels.get()
    }
}

impl View<'_> {
    pub fn is_in_town(self) -> bool {
        self.zone() == self.rules.zone_of(*self.rules.zones.portal)
    }

    /// A site's name. That of the open portal says where it leads.
    pub fn name_of_site(self, site: SiteId) -> String {
        let portal = self.journey.portal.filter(|_| matches!(self.rules[site].kind, SiteKind::Portal));
        let beyond = portal.and_then(|(zone, at)| self.rules.area_at(zone, at));
        beyond.map_or_else(|| self.rules[site].name.clone(), |area| format!("Portal: {}", self.rules[area].name))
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
        if difficulty.index() > self.difficulties_beaten() {
            let before: DifficultyId = Id::new(difficulty.index() - 1);
            return Some(Blocker::new(
                format!("{} is locked.", self.rules[difficulty].name),
                format!("Finish the story on {} first.", self.rules[before].name),
            ));
        }
        if difficulty == self.journey.difficulty && self.step().is_some() {
            return Some(Blocker::new(
                format!("She is on {} already.", self.rules[difficulty].name),
                "Finish the story, or start anew.",
            ));
        }
        let town = &self.rules[self.rules.zone_of(*self.rules.zones.portal)].name;
        (!self.is_in_town()).then(|| Blocker::new("The story begins in town.", format!("Return to {town} first.")))
    }
}

/// Moves the hero to a point in a zone.
#[derive(Event)]
pub(super) struct Enter {
    zone: ZoneId,
    at: Vec2,
    facing: Vec2,
}

impl Enter {
    pub(super) fn at_site(rules: &Campaign, site: SiteId) -> Self {
        let facing = rules[site].facing();
        Self { zone: rules.zone_of(site), at: rules[site].spot + facing * DOORSTEP, facing }
    }
}

/// The hero is about to be somewhere else, so all that is on the map with her goes.
#[derive(Event)]
pub(super) struct LeaveZone;

#[derive(Event)]
pub(super) struct StepThroughPortal;

/// Makes a site the one at which the hero respawns, and refreshes her.
#[derive(Event)]
pub(super) struct Rest(pub(super) SiteId);

/// A death costs no XP, items or coin, only a shrine's buff or a shield.
#[derive(Event)]
pub(super) struct HeroDied;

#[derive(Event)]
pub(super) struct ReturnToRest;

fn enter(trigger: Trigger<Enter>, rules: CampaignRules, mut journey: ResMut<Journey>, mut commands: Commands) {
    let Enter { zone, at, facing } = *trigger;
    journey.zone = zone;
    commands.trigger(LeaveZone);
    commands.trigger(LayGround);
    commands.teleport(rules.hero_unit(), at, facing);
    commands.record(Event::Entered(zone));
    commands.record(Fact::Checkpoint);
}

/// Keeps track of the area that the hero is in, and rewards her first visit to a landmark.
pub(super) fn enter_area(rules: CampaignRules, units: Units, mut journey: ResMut<Journey>, mut commands: Commands) {
    let hero = units.get(rules.hero_unit());
    let Some(area) = rules.area_at(journey.zone, hero.at).filter(|_| hero.is_alive()) else { return };
    journey.area = area;
    if journey.reached.insert(area) {
        commands.record(Event::Reached(area));
        if rules[area].landmark {
            commands.trigger(Earn::fully(Feat::Landmark, journey.level_of(&rules, area)));
        }
    }
}

pub(super) fn open_portal(world: &mut World, rules: &Campaign) {
    let at = View::in_world(world).me().at;
    let opened = world.resource_mut::<Journey>().open_portal(rules, at, false);
    world.commands().record(opened);
    world.commands().trigger(Enter::at_site(rules, *rules.zones.portal));
}

fn step_through_portal(_: Trigger<StepThroughPortal>, mut journey: ResMut<Journey>, mut commands: Commands) {
    if let Some((zone, at)) = journey.portal.take() {
        commands.trigger(Enter { zone, at, facing: Vec2::Y });
    }
}

/// If the hero will respawn in town, opens a portal from there to a point on the road a little before where she died.
/// A portal that she has opened herself is left as it is.
fn open_portal_on_death(
    _: Trigger<HeroDied>,
    rules: CampaignRules,
    units: Units,
    mut journey: ResMut<Journey>,
    mut commands: Commands,
) {
    let town = rules.zone_of(*rules.zones.portal);
    let has_her_own = rules.is_corrected && journey.portal.is_some() && !journey.is_portal_by_death;
    if has_her_own || journey.zone == town || rules.zone_of(journey.rest) != town {
        return;
    }
    let died_at = units.at(rules.hero_unit());
    let road = &rules.layout(journey.zone).road;
    let nearest = (0..road.len()).min_by(|&a, &b| road[a].distance(died_at).total_cmp(&road[b].distance(died_at)));
    if let Some(&at) =
        nearest.and_then(|nearest| road[..nearest].iter().rfind(|point| point.distance(died_at) > RETREAT))
    {
        commands.record(journey.open_portal(&rules, at, true));
    }
}

fn rest(trigger: Trigger<Rest>, mut journey: ResMut<Journey>, mut commands: Commands) {
    journey.rest = trigger.0;
    commands.trigger(Refresh);
    commands.record(Fact::Checkpoint);
}

fn return_to_rest(_: Trigger<ReturnToRest>, rules: CampaignRules, journey: Res<Journey>, mut commands: Commands) {
    commands.trigger(Enter::at_site(&rules, journey.rest));
    commands.trigger(Refresh);
}

/// Restarts the story on `difficulty`. The hero keeps all levels and possessions; the world and the Quests reset,
/// except that dropped gear stays on the ground.
pub(super) fn begin_journey(world: &mut World, rules: &Campaign, difficulty: DifficultyId) {
    world.insert_resource(Journey::initial(rules, difficulty));
    world.insert_resource(Packs::initial(rules));
    world.resource_mut::<Drops>().0.retain(|drop| matches!(drop.find, DropContents::Gear(_)));
    world.resource_mut::<Tally>().forget_journey();
    SharedState::of(world).forget_quests();
    world.commands().record(Event::Began(difficulty));
    world.commands().trigger(ReturnToRest);
}
