//! Who and what stands in a zone: how units look, the sites, and what lies on the ground.

use bevy::prelude::*;

use super::tint;
use crate::{
    data::{files::Name, within},
    games::campaign::{
        rules::{SiteId, SiteKind},
        sim::{Drop, DropContents, Event, View},
        ui::{
            controls::{Pointed, UiState},
            events,
        },
    },
    sim::UnitView,
    ui::{
        scene,
        scene::{Pose, Round, SceneContext, Sketch, UnitLook, lift},
        theme,
        theme::linear,
    },
};

/// Nothing farther from the hero than this many metres can be in view.
const SIGHT: f32 = 48.0;
/// People turn to face the hero within this many metres.
const GREETING: f32 = 6.0;
/// The scale of units. The Baseline's models are a little small, to leave room in a crowd, so this enlarges them.
const UNIT_SCALE: f32 = 1.12;
const ELITE_STATURE: f32 = 1.45;
/// How long a drop is in the air, in seconds.
const FLIGHT: f32 = 0.45;

pub(in crate::games::campaign::ui) fn unit_look(context: SceneContext, unit: &UnitView) -> UnitLook {
    let view = View::of(context.game);
    let enemy = view.enemy(unit.id);
    let is_hers = |event: &Event| match *event {
        Event::Attacked { by, .. } => by == unit.id,
        Event::Missed { .. } => unit.id == view.me().id,
        Event::Cast { by, .. } => by == unit.id && enemy.is_none(),
        _ => false,
    };
    let attacked = events(context.recent, context.moment).rfind(|(event, _)| is_hers(event)).map(|(_, aged)| aged.age);
    // A special attack holds the arm at the top of its swing until it lands.
    let special = enemy
        .filter(|enemy| enemy.special_lands.0 > 0)
        .map(|enemy| context.moment.since(enemy.special_lands) * f32::from(enemy.special_lands <= view.now()) + 0.05);
    let outfit = view.hero.class.map_or(Name::from(&view.rules.hero.classless), |class| view.rules.key(class).clone());
    let worn =
        context.game.slots().filter(|(_, slot)| slot.wearer() == Some(unit.id)).filter_map(|(_, slot)| slot.item());
    let worn = worn.map(|item| context.game.rules.items.key(item).clone());
    UnitLook {
        attacked: attacked.into_iter().chain(special).reduce(f32::min),
        scale: if enemy.is_some_and(|enemy| view.is_elite(enemy)) { ELITE_STATURE } else { UNIT_SCALE },
        is_pointed_at: context.game.resource::<UiState>().pointed == Some(Pointed::Enemy(unit.id)),
        gear: if unit.id == view.me().id { worn.chain([outfit]).collect() } else { Vec::new() },
    }
}

pub(super) fn sites(context: SceneContext, view: View, sketch: &mut Sketch) -> Vec<Pose> {
    let near = view.sites().filter(|&site| within(view.rules[site].spot, view.me().at, SIGHT));
    near.filter_map(|site| site_pose(context, view, site, sketch)).collect()
}

fn site_pose(context: SceneContext, view: View, id: SiteId, sketch: &mut Sketch) -> Option<Pose> {
    let site = &view.rules[id];
    let seconds = context.moment.seconds();
    let here = context.place_of(view.me().id);
    let is_after = if let SiteKind::Exit { .. } = site.kind { !view.is_sealed(id) } else { view.has_used(id) };
    let model = match site.model_after.as_ref().filter(|_| is_after).or(site.model.as_ref()) {
        Some(name) => context.looks.model(name),
        None if matches!(site.kind, SiteKind::Prize) => {
            context.looks.model_of(&context.game.rules.goods, *view.rules.loot.grain)
        }
        None => return None,
    };
    let is_person = site.kind.is_person();
    let turned = if is_person { ((GREETING - site.spot.distance(here)) / 2.0).clamp(0.0, 1.0) } else { 0.0 };
    let yaw = |facing: Vec2| Quat::from_rotation_y(facing.x.atan2(facing.y));
    let mut transform = Transform::from_translation(lift(site.spot, 0.0))
        .with_rotation(yaw(site.facing()).slerp(yaw(here - site.spot), turned));
    // The models of gates are made to be walked through eastwards.
    if matches!(site.kind, SiteKind::Exit { .. }) {
        transform.rotate_y(std::f32::consts::FRAC_PI_2);
    }
    let pulse = 0.5 + 0.5 * (2.5 * seconds + site.spot.x).sin();
    match site.kind {
        SiteKind::Prize => {
            transform.translation.y = 0.1 + 0.15 * pulse;
            sketch.soft_spot(site.spot, 1.1, linear(theme::FOCUS, 0.8));
        }
        SiteKind::Hidden => sketch.glow(lift(site.spot, 0.7), 0.45, linear(theme::TEXT, 0.9 * pulse.powi(6))),
        SiteKind::Chest | SiteKind::Clue(_) if !is_after => {
            sketch.soft_spot(site.spot, 1.9, linear(theme::FOCUS, 0.35 + 0.25 * pulse))
        }
        SiteKind::Rest => sketch.soft_spot(site.spot, 4.5, LinearRgba::new(1.0, 0.5, 0.12, 0.3 + 0.06 * pulse)),
        SiteKind::Portal => sketch.glow(lift(site.spot, 1.4), 1.6, linear(theme::PROGRESS, 0.6 + 0.3 * pulse)),
        _ if is_person => transform.scale.y = 1.0 + 0.012 * pulse,
        _ => {}
    }
    scene::smoke(context, sketch, model, transform);
    Some(Pose {
        outlined: context.game.resource::<UiState>().pointed == Some(Pointed::Site(id)),
        working: (is_after || !matches!(site.kind, SiteKind::Waypoint)).then_some(seconds),
        ..Pose::still(model, transform)
    })
}

pub(super) fn drops(context: SceneContext, view: View, sketch: &mut Sketch) -> Vec<Pose> {
    let shared = context.game.rules;
    let rules = view.rules;
    let near = view.drops().iter().filter(|drop| drop.zone == view.zone() && within(drop.at, view.me().at, SIGHT));
    let pose = |drop: &Drop| {
        let age = context.moment.since(drop.since);
        let source = events(context.recent, context.moment).find_map(|(event, _)| match *event {
            Event::Dropped { from, at, .. } if at == drop.at && age < FLIGHT => Some(from),
            _ => None,
        });
        let flown = (age / FLIGHT).min(1.0);
        let model = match &drop.find {
            DropContents::Goods(good, _) => {
                sketch.soft_spot(drop.at, 0.9, linear(theme::FOCUS, 0.6));
                context.looks.model_of(&shared.goods, *good)
            }
            DropContents::Gear(roll) => {
                let color = tint(rules[roll.tier].color);
                if let Some(done) = scene::progress((age >= FLIGHT).then_some(age - FLIGHT), 0.5) {
                    sketch.ring(Round::at(drop.at), 0.4 + 1.6 * done.sqrt(), 0.12, color.with_alpha(1.0 - done));
                }
                sketch.soft_spot(drop.at, 1.3, color.with_alpha(0.9 * flown));
                sketch.streak(
                    lift(drop.at, 0.0),
                    lift(drop.at, 1.5 + 1.5 * roll.tier.index() as f32),
                    0.45,
                    color.with_alpha(0.55 * flown.floor()),
                );
                context.looks.model_of(&shared.items, *rules[roll.gear].item)
            }
        };
        let at = source.map_or(drop.at, |from| from.lerp(drop.at, flown));
        let height = 0.15 + if source.is_some() { 10.0 * flown * (1.0 - flown) } else { 0.0 };
        let turn = Quat::from_rotation_y(1.2 * age) * Quat::from_rotation_x(std::f32::consts::TAU * flown);
        let transform = Transform::from_translation(lift(at, height)).with_rotation(turn).with_scale(Vec3::splat(1.15));
        let outlined = context.game.resource::<UiState>().pointed == Some(Pointed::Gear(drop.at));
        Pose { outlined, ..Pose::still(model, transform) }
    };
    near.map(pose).collect()
}
