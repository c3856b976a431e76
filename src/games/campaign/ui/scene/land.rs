//! Gives the scene the land of the hero's zone, and the light of the hero's area.

use bevy::prelude::*;

use crate::{
    data::looks::{Looks, Prop, Road, Row},
    games::campaign::{rules::ZoneId, sim::View},
    sim::Game,
    ui::{
        Frame, ResetOnRestart,
        scene::{Land, Light},
    },
};

const ROAD_WIDTH: f32 = 3.0;
/// How fast the light fades to an area's own: `exp(-LIGHT_FADE_RATE)` of the difference is left after a second.
const LIGHT_FADE_RATE: f32 = 0.9;

pub(in crate::games::campaign::ui) fn plugin(app: &mut App) {
    app.reset_on_restart::<Shown>().add_systems(Update, show_zone.in_set(Frame::ReadJournal));
}

#[derive(Resource, Default)]
struct Shown(Option<ZoneId>);

fn show_zone(world: &mut World) {
    let view = View::of(Game::of(world));
    let zone = view.zone();
    let area = &view.rules[view.journey.area];
    let wanted = Light {
        tint: area.light.map_or(LinearRgba::WHITE, super::tint),
        gloom: area.gloom_percent.get() as f32 / 100.0,
    };
    if world.resource::<Shown>().0 != Some(zone) {
        let land = land_of(view, world.resource());
        world.insert_resource(land);
        world.insert_resource(Shown(Some(zone)));
        return world.insert_resource(wanted);
    }
    let light = *world.resource::<Light>();
    let seconds = world.resource::<Time<Real>>().delta_secs();
    // Each change makes the renderer bind every material again, so the fade stops once it is near enough.
    if light.tint.to_vec3().distance(wanted.tint.to_vec3()) + (light.gloom - wanted.gloom).abs() > 0.01 {
        let share = 1.0 - (-LIGHT_FADE_RATE * seconds).exp();
        world.insert_resource(Light {
            tint: light.tint.mix(&wanted.tint, share),
            gloom: light.gloom.lerp(wanted.gloom, share),
        });
    }
}

/// The current zone's fixed scenery, with the road, edges and props that the seed has added.
fn land_of(view: View, looks: &Looks) -> Land {
    let zone = &view.rules[view.zone()];
    let layout = view.rules.layout(view.zone());
    let own = zone.land.as_ref().and_then(|name| looks.lands.find(name).ok());
    let mut scenery = own.map_or(&looks.scenery, |land| &looks.lands[land]).clone();
    let road = zone.road.filter(|_| layout.road.len() > 1).map(|color| Road {
        width: ROAD_WIDTH,
        color,
        through: layout.road.clone(),
    });
    scenery.roads.extend(road);
    let edge = |through: &[Vec2; 2]| Row {
        zone: None,
        model: zone.edge.clone(),
        step: zone.edge_step.get().max(0.5),
        through: through.into(),
    };
    scenery.rows.extend(layout.edges.iter().map(edge));
    let fixtures = layout.fixtures.iter().map(|fixture| Prop {
        zone: None,
        model: fixture.model.clone(),
        at: fixture.area.center(),
        turn: 0.0,
        scale: 1.0,
    });
    scenery.props.extend(fixtures);
    let pads = view.game.buildings().map(|building| building.area).filter(|pad| layout.bounds.contains(pad.center()));
    let sites = view.rules.zones.sites.ids().filter(|&site| view.rules.zone_of(site) == view.zone());
    let bare = sites
        .map(|site| Rect::from_center_half_size(view.rules[site].spot, Vec2::ONE))
        .chain(layout.fixtures.iter().map(|fixture| fixture.area))
        .chain(layout.water.iter().flat_map(|&water| squares(water)));
    Land { scenery, bounds: layout.bounds, open: layout.open.clone(), pads: pads.collect(), bare: bare.collect() }
}

/// Squares that together cover `area`, since bare ground is round and a long strip would clear far too much.
fn squares(area: Rect) -> impl Iterator<Item = Rect> {
    let side = area.size().min_element().max(1.0);
    let along = area.size() - side;
    let count = (along.max_element() / side * 2.0).ceil().max(1.0);
    (0..=count as u16).map(move |index| {
        Rect::from_center_size(area.min + side / 2.0 + along * f32::from(index) / count, Vec2::splat(side))
    })
}
