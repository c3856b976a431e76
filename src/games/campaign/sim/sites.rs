//! Sites (points of interest): which are present, which trigger when the hero comes near, and their one-time rewards.

use bevy::{app::App, ecs::prelude::*, math::Vec2};

use super::{
    Event, Journey, View,
    loot::{DropLoot, LootSource},
    pickup::collect_goods,
    progression::Earn,
    travel::Enter,
    view::CampaignRules,
};
use crate::{
    data::within,
    games::campaign::rules::{Feat, SiteId, SiteKind},
    sim::{SimCommands, Stat, Units},
};

/// A waypoint unlocks within this many metres.
const WAYPOINT_RANGE: f32 = 8.0;
/// A hidden reward is found within this many metres.
const HIDDEN_RANGE: f32 = 3.0;
/// Walking within this many metres of an open exit takes the hero through it.
const EXIT_RANGE: f32 = 2.0;
/// No site triggers from farther away than this many metres, whatever the hero's pickup reach.
const MAX_RANGE: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(pass_by).add_observer(use_site).add_observer(reward);
}

impl<'w> View<'w> {
    pub fn has_used(self, site: SiteId) -> bool {
        self.journey.used.contains(&site)
    }

    /// Whether the site is currently present in its zone.
    pub fn is_there(self, id: SiteId) -> bool {
        let site = &self.rules[id];
        let journey = self.journey;
        self.holds(&site.present_when)
            && match &site.kind {
                SiteKind::Hidden | SiteKind::Prize => !self.has_used(id),
                SiteKind::Portal => journey.portal.is_some(),
                SiteKind::Escort { to, .. } => self.escort_site() != Some(id) && !self.has_used(**to),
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
}

/// Marks a site as used, and gives its XP and loot if that is the first time.
#[derive(Event)]
pub(super) struct UseSite(pub(super) SiteId);

#[derive(Event)]
struct Reward(SiteId);

/// The hero, at `from`, may be near enough to trigger a site.
#[derive(Event)]
struct PassBy {
    site: SiteId,
    from: Vec2,
}

pub(super) fn notice_near_sites(rules: CampaignRules, journey: Res<Journey>, units: Units, mut commands: Commands) {
    let rules = &*rules;
    let hero = units.get(rules.hero_unit());
    if !hero.is_alive() {
        return;
    }
    for (id, site) in rules.zones.sites.iter().filter(|(_, site)| within(site.spot, hero.at, MAX_RANGE)) {
        let can_trigger = match site.kind {
            SiteKind::Exit { .. } => true,
            SiteKind::Waypoint | SiteKind::Hidden | SiteKind::Prize => !journey.used.contains(&id),
            _ => false,
        };
        if can_trigger && rules.zone_of(id) == journey.zone {
            commands.trigger(PassBy { site: id, from: hero.at });
        }
    }
}

fn pass_by(trigger: Trigger<PassBy>, world: &World, mut commands: Commands) {
    let PassBy { site, from } = *trigger;
    let view = View::in_world(world);
    let rules = view.rules;
    let me = view.me();
    let range = match &rules[site].kind {
        // An earlier exit has taken the hero elsewhere.
        _ if me.at != from => return,
        SiteKind::Exit { .. } if !view.is_sealed(site) && me.intent.destination().is_some() => EXIT_RANGE,
        SiteKind::Waypoint => WAYPOINT_RANGE,
        SiteKind::Hidden => HIDDEN_RANGE,
        SiteKind::Prize => view.sheet().raised_length(rules.hero.pickup, Stat::Pickup),
        _ => return,
    };
    if within(from, rules[site].spot, range) && view.is_there(site) {
        commands.trigger(UseSite(site));
        if let SiteKind::Exit { to, .. } = &rules[site].kind {
            commands.trigger(Enter::at_site(rules, **to));
        }
    }
}

fn use_site(trigger: Trigger<UseSite>, mut journey: ResMut<Journey>, mut commands: Commands) {
    if journey.used.insert(trigger.0) {
        commands.record(Event::Used(trigger.0));
        commands.trigger(Reward(trigger.0));
    }
}

fn reward(trigger: Trigger<Reward>, world: &World, mut commands: Commands) {
    let view = View::in_world(world);
    let rules = view.rules;
    let site = &rules[trigger.0];
    let level = view.level_of(*site.area);
    let is_in_first_area = *site.area == *rules[*rules.zones.start].area;
    let earn = |feat| Earn::fully(feat, level);
    let drop = |source| DropLoot { source, at: site.spot, level };
    match site.kind {
        SiteKind::Chest => {
            commands.trigger(earn(Feat::Chest));
            commands.trigger(drop(LootSource::Chest));
        }
        SiteKind::Hidden => {
            commands.trigger(earn(Feat::Hidden));
            commands.trigger(drop(LootSource::Hidden));
        }
        SiteKind::Clue(_) => {
            commands.trigger(Earn { percent: view.sheet().raised(100, Stat::Blessing), ..earn(Feat::Clue) })
        }
        SiteKind::Exit { .. } | SiteKind::Waypoint if !is_in_first_area => commands.trigger(earn(Feat::Landmark)),
        SiteKind::Prize => {
            collect_goods(&mut commands, rules.hero_unit(), *rules.loot.grain, 1);
            commands.trigger(earn(Feat::Prize));
        }
        _ => {}
    }
    commands.trigger(drop(LootSource::Site(trigger.0)));
}
