//! Walking up to a site and using it: services, shrines and dialogues.

use bevy::{app::App, ecs::prelude::*};
use serde::{Deserialize, Serialize};

use super::{
    Event, Journey, View,
    escort::BeginEscort,
    loot::{DropReward, LootSource},
    progression::Bless,
    run,
    sites::UseSite,
    travel::{Enter, HeroDied, LeaveZone, Rest, StepThroughPortal},
    view::CampaignRules,
};
use crate::{
    data::within,
    games::campaign::rules::{Campaign, SiteId, SiteKind, TalkId},
    sim::{Blocker, Fact, Intent, SimCommands, Stat, Units},
};

/// How close the hero must be to use a site, in metres.
const USE_RANGE: f32 = 2.4;
/// A visit ends when the hero is more than this many metres from the site.
const VISIT_RANGE: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(arrive).add_observer(begin_visit).add_observer(begin_talk).add_observer(hear);
    app.add_observer(end_visit::<EndVisit>).add_observer(end_visit::<LeaveZone>).add_observer(end_visit::<HeroDied>);
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct Visit {
    /// The site that the hero is walking to, and will use on arrival.
    pub walking_to: Option<SiteId>,
    /// The site that the hero is using, such as a trader.
    pub site: Option<SiteId>,
    pub talk: Option<TalkId>,
}

impl View<'_> {
    /// The blocker for a service, unless the hero is visiting a site that offers it.
    pub(super) fn unless_at(self, offers: impl Fn(&SiteKind) -> bool) -> Option<Blocker> {
        if self.visit().site.is_some_and(|site| offers(&self.rules[site].kind)) {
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

    /// The dialogue that using the site would start.
    pub fn talk_at(self, site: SiteId) -> Option<TalkId> {
        let talks = &self.rules.story.talks;
        let mut own = talks.ids_where(move |talk| talk.site.as_deref() == Some(&site) && self.holds(&talk.when));
        // A dialogue that asks a question is offered again until it is answered.
        let is_open = |talk: TalkId| {
            !talks[talk].answers.is_empty()
                && !talks[talk].answers.iter().any(|(_, next)| self.journey.heard.contains(next))
        };
        own.find(|&talk| talks[talk].repeats || !self.journey.heard.contains(&talk) || is_open(talk))
    }

    pub(super) fn check_answer(self, answer: usize) -> Option<Blocker> {
        let is_offered = self.visit().talk.is_some_and(|talk| answer < self.rules[talk].answers.len());
        (!is_offered).then(|| {
            Blocker::new(
                format!("There is no answer {} to give.", answer + 1),
                "Speak with someone who asks a question.",
            )
        })
    }
}

#[derive(Event)]
pub(super) struct EndVisit;

/// The hero has walked up to the site that she was sent to use.
#[derive(Event)]
struct Arrive(SiteId);

#[derive(Event)]
struct BeginVisit(SiteId);

/// Starts the site's dialogue, if it has one to offer.
#[derive(Event)]
struct BeginTalk(SiteId);

#[derive(Event)]
struct Hear(TalkId);

pub(super) fn set_out_for(world: &mut World, rules: &Campaign, site: SiteId) {
    world.insert_resource(Visit { walking_to: Some(site), ..Visit::default() });
    world.commands().instruct(rules.hero_unit(), Intent::Move { to: rules[site].spot });
    run(world, approach_site);
}

pub(super) fn answer(world: &mut World, rules: &Campaign, answer: usize) {
    let talk = world.resource::<Visit>().talk.expect("the order was checked");
    world.commands().trigger(Hear(*rules[talk].answers[answer].1));
}

pub(super) fn approach_site(rules: CampaignRules, units: Units, mut visit: ResMut<Visit>, mut commands: Commands) {
    let hero = units.get(rules.hero_unit());
    if visit.site.is_some_and(|site| !within(hero.at, rules[site].spot, VISIT_RANGE)) {
        *visit = Visit::default();
    }
    let Some(site) = visit.walking_to else { return };
    let spot = rules[site].spot;
    if within(hero.at, spot, USE_RANGE) {
        *visit = Visit::default();
        commands.instruct(hero.id, Intent::Idle);
        commands.face(hero.id, spot);
        commands.trigger(Arrive(site));
    } else if !matches!(hero.intent, Intent::Move { .. }) {
        *visit = Visit::default();
    }
}

fn arrive(trigger: Trigger<Arrive>, world: &World, mut commands: Commands) {
    let site = trigger.0;
    let view = View::in_world(world);
    let kind = &view.rules[site].kind;
    if let Some(blocker) = view.check_use(site) {
        return commands.record(Fact::Refused(vec![blocker]));
    }
    match kind {
        SiteKind::Exit { to, .. } => {
            commands.trigger(UseSite(site));
            return commands.trigger(Enter::at_site(view.rules, **to));
        }
        SiteKind::Portal => return commands.trigger(StepThroughPortal),
        SiteKind::Escort { unit, .. } => commands.trigger(BeginEscort { site, unit: (**unit).into() }),
        SiteKind::Rest => commands.trigger(Rest(site)),
        SiteKind::Shrine { seconds, .. } => {
            commands.trigger(Bless {
                shrine: site,
                until: view.now() + view.sheet().raised_time(*seconds, Stat::Blessing),
            });
        }
        // These kinds have no interaction; hidden rewards and prizes are found by distance.
        SiteKind::Mark | SiteKind::Hidden | SiteKind::Prize => return,
        _ => {}
    }
    if view.has_used(site) && matches!(kind, SiteKind::Rest | SiteKind::Shrine { .. }) {
        commands.record(Event::Used(site));
    }
    commands.trigger(UseSite(site));
    commands.trigger(BeginVisit(site));
    commands.trigger(BeginTalk(site));
}

fn begin_visit(trigger: Trigger<BeginVisit>, mut visit: ResMut<Visit>) {
    visit.site = Some(trigger.0);
}

fn begin_talk(trigger: Trigger<BeginTalk>, world: &World, mut commands: Commands) {
    if let Some(talk) = View::in_world(world).talk_at(trigger.0) {
        commands.trigger(Hear(talk));
    }
}

fn hear(trigger: Trigger<Hear>, mut visit: ResMut<Visit>, mut journey: ResMut<Journey>, mut commands: Commands) {
    let talk = trigger.0;
    visit.talk = Some(talk);
    if journey.heard.insert(talk) {
        commands.trigger(DropReward(LootSource::Talk(talk)));
    }
}

fn end_visit<Cause: bevy::ecs::event::Event>(_: Trigger<Cause>, mut visit: ResMut<Visit>) {
    *visit = Visit::default();
}
