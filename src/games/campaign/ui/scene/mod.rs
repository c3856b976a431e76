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

pub(super) fn draw(stage: SceneContext, sketch: &mut Sketch) -> Vec<Pose> {
    let view = View::of(stage.game);
    marks::draw(stage, view, sketch);
    effects::draw(stage, view, sketch);
    poses::sites(stage, view, sketch).into_iter().chain(poses::drops(stage, view, sketch)).collect()
}

fn tint(color: Hex) -> LinearRgba {
    color.0.into()
}

/// The colour of the hero's attacks and powers: that of the attuned material.
fn hers(view: View) -> LinearRgba {
    tint(view.rules[view.state.hero.material].color)
}

/// The colour of an enemy's attack.
fn theirs(element: Element) -> LinearRgba {
    linear(super::color_of(element), 1.0)
}
