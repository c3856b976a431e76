//! The camera follows the hero, and heavy blows shake it.

use bevy::prelude::*;

use super::Steering;
use crate::{
    data::within,
    games::campaign::{
        rules::ZoneId,
        sim::{Event, HitTag, Source, View},
        ui::events,
    },
    ui::{
        Moment, Recent, Settings,
        camera::{CameraPose, GameCamera},
    },
};

const YAW: f32 = -0.16;
/// The camera's starting distance, in metres.
const DISTANCE: f32 = 40.0;
const FARTHEST: f32 = 48.0;
/// When the hero is more than this many metres from the camera's focus, the camera cuts rather than pans.
const CUT: f32 = 14.0;
/// How long a blow shakes the camera, in seconds.
const SHAKE: f32 = 0.22;

#[derive(Resource, Default)]
pub(super) struct ShownZone(Option<ZoneId>);

pub(super) fn follow(world: &mut World) {
    let view = View::in_world(world);
    let focus = world.resource::<Recent>().place_of(Moment::of(world), &view.me());
    let jolt = if world.resource::<Settings>().reduced_motion { Vec2::ZERO } else { jolt(world, view) };
    let zone = view.zone();
    let was_in = world.resource_mut::<ShownZone>().0.replace(zone);
    let mut camera = world.resource_mut::<GameCamera>();
    camera.jolt = jolt;
    let goal = camera.goal();
    let pose =
        CameraPose { focus, yaw: YAW, distance: if was_in.is_some() { goal.distance.min(FARTHEST) } else { DISTANCE } };
    if was_in == Some(zone) && within(goal.focus, focus, CUT) {
        return camera.head_for(pose);
    }
    camera.cut_to(pose);
    // A held button would walk the hero straight back out of the exit.
    world.resource_mut::<Steering>().let_go();
}

fn jolt(world: &World, view: View) -> Vec2 {
    let me = view.me();
    let metres = |event: &Event| match *event {
        Event::Wounded { target, damage, .. } if target == me.id => {
            (2.0 * damage as f32 / me.health.max() as f32).min(0.4)
        }
        Event::Wounded { tag: HitTag::WeakPoint | HitTag::Counter, .. } => 0.12,
        Event::Wounded { tag: HitTag::None, .. } => 0.04,
        Event::Landed { source: Source::HeroPower(which), .. } => {
            if view.sheet().power(which).is_some_and(|power| power.lasts.get() > 0.0) { 0.08 } else { 0.25 }
        }
        Event::Landed { source: Source::Special(_), .. } => 0.15,
        _ => 0.0,
    };
    let fresh = events(world.resource(), Moment::of(world)).map(|(event, aged)| (event, aged.age.max(aged.real_age)));
    let shakes = fresh
        .filter(|&(_, age)| age < SHAKE)
        .map(|(event, age)| Vec2::from_angle(1.0 + 70.0 * age) * metres(event) * (1.0 - age / SHAKE));
    shakes.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
}
