//! What the campaign adds to the scene: each zone's land and light, sites, loot and effects.

mod effects;
mod land;
mod marks;
mod poses;

use bevy::prelude::*;

pub(super) use self::{land::plugin, poses::unit_look};
use crate::{
    data::looks::Hex,
    games::campaign::{rules::Element, sim::View},
    ui::{
        scene::{Pose, SceneContext, Sketch},
        theme::linear,
    },
};

pub(super) fn draw(context: SceneContext, sketch: &mut Sketch) -> Vec<Pose> {
    let view = View::of(context.game);
    marks::draw(context, view, sketch);
    effects::draw(context, view, sketch);
    poses::sites(context, view, sketch).into_iter().chain(poses::drops(context, view, sketch)).collect()
}

fn tint(color: Hex) -> LinearRgba {
    color.0.into()
}

/// The colour of the hero's attacks and powers: that of the attuned material.
fn hero_color(view: View) -> LinearRgba {
    tint(view.rules[view.hero.material].color)
}

/// The colour of an enemy's attack.
fn enemy_color(element: Element) -> LinearRgba {
    linear(super::color_of(element), 1.0)
}
