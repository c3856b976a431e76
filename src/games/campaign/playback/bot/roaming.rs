//! Where a bot goes between fights: through each area in turn, doing all that there is to do, as far as the story's
//! next goal.

use bevy::math::Vec2;

use super::{Bot, kit};
use crate::{
    data::{Id, TICKS_PER_SECOND, Ticks, within},
    games::campaign::{
        rules::{Aim, AreaId, Extent, Pack, PackId, SiteId, SiteKind, ZoneId},
        sim::{Act, DropContents, View},
    },
    sim::Order,
};

/// How long the bot heads for one destination, with no fight on the way, before it gives that up.
const PERSISTENCE: Ticks = Ticks(90 * TICKS_PER_SECOND);
/// The bot notices a hidden reward within this many metres.
const NOTICE_RANGE: f32 = 14.0;
/// How strongly the bot prefers destinations near the previous area, so that it seldom has to turn back.
const THOROUGHNESS: f32 = 0.7;

/// A destination of the bot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Destination {
    Site(SiteId),
    Pack(PackId),
    Drop(Vec2),
}

/// How far along the road an area is. A side-den counts as the area that it branches off.
fn rank(view: View, area: AreaId) -> AreaId {
    match &view.rules[area].extent {
        Extent::Den { off, .. } => rank(view, **off),
        Extent::Fixed { .. } => area,
    }
}

fn walk(view: View, to: Vec2) -> Vec<Order> {
    let is_on_way = view.me().intent.destination().is_some_and(|goal| within(goal, to, 1.5));
    (!is_on_way).then(|| Order::Move { units: vec![view.me().id], to }).into_iter().collect()
}

fn visit(view: View, site: SiteId) -> Vec<Order> {
    match view.rules[site].kind {
        SiteKind::Hidden | SiteKind::Prize | SiteKind::Mark => walk(view, view.rules[site].spot),
        _ if view.visit().walking_to == Some(site) => Vec::new(),
        _ => vec![Act::Use(site).into()],
    }
}

impl Bot {
    pub(super) fn roam(&mut self, view: View) -> Vec<Order> {
        let rules = view.rules;
        if !view.is_in_town() {
            self.errands.clear();
        }
        if view.visit().talk.is_some_and(|talk| !rules[talk].answers.is_empty()) {
            // The answer depends on the class and the seed, so that a sweep takes every branch.
            let count = view.visit().talk.map_or(1, |talk| rules[talk].answers.len());
            return vec![Act::Answer((self.class.index() + view.game.rules.seed as usize % count) % count).into()];
        }
        if view.allows(Act::Choose(self.class)) {
            return vec![Act::Choose(self.class).into()];
        }
        if let Some(site) =
            view.visit().site.filter(|&site| view.is_in_town() && !self.is_direct() && self.errands.insert(site))
        {
            return kit::service_orders(view, site);
        }
        let aim = self.next_aim(view);
        let goal_zone = aim.map_or(rules.zone_of(*rules.zones.portal), |aim| view.place_of(aim).0);
        if let Some((unit, goal)) = view.escort() {
            return walk(view, view.game.unit(unit).at.move_towards(rules[goal].spot, 4.0));
        }
        let furthest = match aim {
            _ if goal_zone < view.zone() || self.is_direct() => None,
            Some(Aim::Site(site)) => Some(rank(view, *rules[**site].area)),
            Some(Aim::Pack(pack)) => Some(rank(view, *rules[**pack].area)),
            None => None,
        };
        if let Some(destination) =
            furthest.and_then(|furthest| self.choose_destination(view, furthest)).or_else(|| self.nearest_drop(view))
        {
            return self.plan_quest(view, destination);
        }
        match aim {
            _ if goal_zone != view.zone() => travel(view, goal_zone),
            Some(Aim::Site(site)) => visit(view, **site),
            Some(pack) => walk(view, view.place_of(pack).1),
            None => Vec::new(),
        }
    }

    /// The target of the first unmet step that has one. After a visit to the class shrine, the thorough bot skips its
    /// step until the hero gains a level.
    fn next_aim<'w>(&mut self, view: View<'w>) -> Option<&'w Aim> {
        let rules = view.rules;
        let level = view.hero.level;
        let ahead = rules.story.steps.iter().skip(view.journey.step).filter(|(_, step)| {
            !view.holds(&step.until) && !step.unless.as_ref().is_some_and(|unless| view.holds(unless))
        });
        for (id, aim) in ahead.filter_map(|(id, step)| Some((id, step.at.as_ref()?))) {
            if matches!(aim, Aim::Site(site) if view.visit().site == Some(**site)
                && matches!(rules[**site].kind, SiteKind::Classes))
            {
                self.tried.insert((id, level));
            }
            if self.is_direct() || !self.tried.contains(&(id, level)) {
                return Some(aim);
            }
        }
        None
    }

    fn is_wanted(&self, view: View, site: SiteId) -> bool {
        let spot = view.rules[site].spot;
        match view.rules[site].kind {
            _ if view.is_in_town() && kit::has_business(view, site) => !self.errands.contains(&site),
            SiteKind::Classes => view.is_ready_for_class(),
            SiteKind::Escort { .. } => true,
            SiteKind::Hidden => {
                within(view.me().at, spot, NOTICE_RANGE)
                    || self.destination.is_some_and(|(destination, _)| destination == Destination::Site(site))
            }
            SiteKind::Chest | SiteKind::Prize | SiteKind::Clue(_) | SiteKind::Shrine { .. } | SiteKind::Waypoint => {
                !view.has_used(site)
            }
            SiteKind::Rest | SiteKind::Lethe => !view.has_used(site) && !view.is_in_town(),
            SiteKind::Person => kit::has_business(view, site),
            _ => false,
        }
    }

    fn nearest_drop(&self, view: View) -> Option<Destination> {
        let here = view.me().at;
        let fits = |find: &DropContents| matches!(find, DropContents::Goods(..)) || view.room_in_bag() > 0;
        let range = if self.is_direct() { NOTICE_RANGE / 2.0 } else { 2.0 * NOTICE_RANGE };
        // The drop that the bot is heading for counts as near, since the path may first lead away from it.
        let is_near = |at| {
            within(at, here, range)
                || self.destination.is_some_and(|(destination, _)| destination == Destination::Drop(at))
        };
        let drops = view.drops().iter().filter(|drop| drop.zone == view.zone() && is_near(drop.at) && fits(&drop.find));
        let wanted = drops.map(|drop| drop.at).filter(|&at| !self.abandoned.contains(&Destination::Drop(at)));
        wanted.min_by(|a, b| a.distance(here).total_cmp(&b.distance(here))).map(Destination::Drop)
    }

    fn choose_destination(&self, view: View, furthest: AreaId) -> Option<Destination> {
        let rules = view.rules;
        let here = view.me().at;
        if let Some(drop) = self.nearest_drop(view) {
            return Some(drop);
        }
        let sites = view
            .sites()
            .filter(|&site| self.is_wanted(view, site))
            .map(|site| (Destination::Site(site), *rules[site].area, rules[site].spot, false));
        let packs = rules.zones.packs.iter().filter(|&(id, pack)| {
            *rules[*pack.area].zone == view.zone() && !view.is_cleared(id) && view.holds(&pack.present_when)
        });
        let is_finale = |pack: &Pack| pack.leader.is_some() && rank(view, *pack.area) == *pack.area;
        let packs = packs.map(|(id, pack)| (Destination::Pack(id), *pack.area, pack.spot, is_finale(pack)));
        let all = sites
            .chain(packs)
            .filter(|(destination, area, ..)| rank(view, *area) <= furthest && !self.abandoned.contains(destination));
        let cost = |&(destination, area, at, is_finale): &(Destination, AreaId, Vec2, bool)| {
            // A shrine's blessing is for the fights of its area.
            let is_shrine =
                matches!(destination, Destination::Site(site) if matches!(rules[site].kind, SiteKind::Shrine { .. }));
            let area = rank(view, area);
            let before = &rules[Id::new(area.index().saturating_sub(1)) as AreaId];
            let behind =
                if *before.zone == view.zone() { THOROUGHNESS * before.rect.center().distance(at) } else { 0.0 };
            (area, !is_shrine, is_finale, (at.distance(here) + behind) as u32)
        };
        // The bot keeps its current destination, or it could alternate for ever between two on either side.
        let all: Vec<_> = all.collect();
        let kept =
            all.iter().find(|(destination, ..)| self.destination.is_some_and(|(chosen, _)| chosen == *destination));
        kept.or_else(|| all.iter().min_by_key(|choice| cost(choice))).map(|choice| choice.0)
    }

    fn plan_quest(&mut self, view: View, destination: Destination) -> Vec<Order> {
        self.destination.take_if(|(chosen, _)| *chosen != destination);
        let (_, since) = *self.destination.get_or_insert((destination, view.now()));
        if view.now() - since > PERSISTENCE {
            self.abandoned.push(destination);
        }
        match destination {
            Destination::Site(site) => visit(view, site),
            Destination::Drop(at) => walk(view, at),
            Destination::Pack(pack) => walk(
                view,
                view.enemies().find(|(_, enemy)| enemy.pack == pack).map_or(view.rules[pack].spot, |(unit, _)| unit.at),
            ),
        }
    }
}

fn travel(view: View, goal: ZoneId) -> Vec<Order> {
    let rules = view.rules;
    if goal < view.zone() && view.allows(Act::Portal) {
        return vec![Act::Portal.into()];
    }
    let Some(way) = view.way_to(goal) else { return Vec::new() };
    if view.visit().site != Some(way) {
        return visit(view, way);
    }
    let known = rules.zones.sites.ids().filter(|&site| view.allows(Act::Travel(site)));
    let best = known.min_by_key(|&site| rules.zone_of(site).index().abs_diff(goal.index()));
    best.map(|site| Act::Travel(site).into()).into_iter().collect()
}
