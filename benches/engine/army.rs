//! One melee that fills the view, for the cost of showing an army.

use bevy::math::{Rect, Vec2};
use serde_json::Value;

use crate::{
    field::{Field, block},
    window,
};

/// What `testgame bench` measures in 32 s, which is long enough for every panel, with `units` fighting in view.
pub(crate) fn bench(units: usize, flags: &[&str]) -> Value {
    let files = (units as f32).sqrt().round() as usize;
    // The two sides stand in alternate ranks, so that all of them fight from the start.
    let sides = ["soldier", "monster"];
    let field = Field {
        bounds: Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(files as f32 + 30.0)),
        tower_side: 5.0,
        towers: Vec::new(),
        units: block(units, files, Vec2::ZERO)
            .enumerate()
            .map(|(index, at)| (sides[index / files % 2], at * 0.7))
            .collect(),
    };
    let folder = tempfile::tempdir().unwrap();
    field.write(folder.path());
    window::bench(
        &[&["--scenario", folder.path().to_str().unwrap(), "--seconds", "32", "--quality", "low"], flags].concat(),
    )
}
