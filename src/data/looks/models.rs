//! Models, put together from a few flat-coloured shapes. Metres, with Y up, facing +Z.

use bevy::prelude::{Srgba, Vec3};
use indexmap::IndexMap;
use serde::Deserialize;

use super::{Hex, check_measures, one};
use crate::data::{
    Checker,
    files::{Name, Whole, unknown},
};

const MAX_MODELS: usize = 2000;
const MAX_LIMBS: usize = 32;
/// The most parts in one model, counting each repeated copy.
const MAX_PARTS: usize = 2000;

/// One file of models.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Models {
    #[serde(default, rename = "version")]
    _version: Whole,
    palette: IndexMap<Name, Hex>,
    models: IndexMap<Name, Model>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Model {
    #[serde(default)]
    pub icon: IconView,
    /// Where smoke rises.
    #[serde(default)]
    pub smoke: Vec<Vec3>,
    /// For an item: where it sits on any unit that wears it.
    pub worn: Option<Worn>,
    /// For what attacks from afar.
    #[serde(default)]
    pub shot: Shot,
    pub limbs: Vec<Limb>,
}

#[derive(Deserialize, Default, Clone, Copy)]
pub enum Shot {
    #[default]
    Bolt,
    Arrow,
    Stone,
}

impl Shot {
    /// An attack with a longer range than this, in metres, is a shot.
    pub const FROM_RANGE: f32 = 3.0;
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Worn {
    pub at: Vec3,
    /// Rotation in degrees, as in [`Part::turn`].
    #[serde(default)]
    pub turn: Vec3,
    #[serde(default = "one")]
    pub scale: f32,
}

/// The camera for the model's icon. Angles are in degrees.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct IconView {
    pub yaw: f32,
    pub pitch: f32,
    /// With `span`, a square to frame instead of the whole model.
    pub focus: Option<Vec3>,
    pub span: Option<f32>,
}

impl Default for IconView {
    fn default() -> Self {
        Self { yaw: 30.0, pitch: 25.0, focus: None, span: None }
    }
}

/// Parts that move, appear and vanish together.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limb {
    #[serde(default)]
    pub pivot: Vec3,
    #[serde(default)]
    pub motion: Motion,
    #[serde(default)]
    pub shown: Shown,
    pub parts: Vec<Part>,
}

#[derive(Deserialize, Default, Clone, Copy)]
#[serde(deny_unknown_fields)]
pub enum Motion {
    #[default]
    Still,
    Spin {
        axis: Axis,
        per_second: f32,
    },
    Rock {
        axis: Axis,
        degrees: f32,
        per_second: f32,
    },
    /// Swings this many degrees while the unit walks.
    Stride(f32),
    /// Delivers the unit's attack.
    Strike,
}

#[derive(Deserialize, Clone, Copy)]
pub enum Axis {
    X,
    Y,
    Z,
}

#[derive(Deserialize, Default, Clone, PartialEq)]
pub enum Shown {
    #[default]
    Always,
    Working,
    /// Shown only while the unit wears this item.
    With(Name),
    Without(Name),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub shape: Shape,
    /// The part's centre in model space, not relative to its limb's pivot.
    pub at: Vec3,
    pub size: Vec3,
    /// Rotation in degrees about the part's centre: first Z, then X, then Y.
    #[serde(default)]
    pub turn: Vec3,
    /// The size of a box's or prism's top relative to its bottom.
    #[serde(default = "one")]
    pub taper: f32,
    #[serde(rename = "color")]
    color_name: Name,
    #[serde(skip)]
    pub color: Srgba,
    #[serde(default)]
    pub glow: bool,
    /// Adds a copy of the part, mirrored in the plane x = 0.
    #[serde(default)]
    pub mirror: bool,
    pub repeat: Option<Repeat>,
}

#[derive(Deserialize, Clone, Copy)]
pub enum Shape {
    Box,
    /// Upright, with this many sides.
    Prism(u8),
    Ball,
    /// A gable roof with its ridge along X.
    Wedge,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(deny_unknown_fields)]
pub struct Repeat {
    pub count: u16,
    pub step: Vec3,
}

impl Models {
    /// The dotted key and the id of each model in this file.
    pub(super) fn ids(&self) -> Vec<(String, Name)> {
        self.models.keys().map(|id| (format!("models.{id}"), id.clone())).collect()
    }

    pub(super) fn add_to(self, all: &mut IndexMap<Name, Model>, check: &mut Checker) {
        if !check.at_most("models", all.len() + self.models.len(), MAX_MODELS) {
            return;
        }
        for (id, mut model) in self.models {
            check.under(format!("models.{id}"), |check| model.check(check, &self.palette));
            for part in model.limbs.iter_mut().flat_map(|limb| &mut limb.parts) {
                part.color = self.palette.get(&part.color_name).map_or(Srgba::WHITE, |color| color.0);
            }
            all.insert(id, model);
        }
    }
}

impl Model {
    fn check(&self, check: &mut Checker, palette: &IndexMap<Name, Hex>) {
        let icon = &self.icon;
        check_measures(check, "icon", &[icon.yaw, icon.pitch]);
        check_measures(check, "icon.focus", &icon.focus.unwrap_or_default().to_array());
        check.number("icon.span", icon.span.unwrap_or(1.0).into(), 0.01..=1000.0);
        check.at_most("smoke", self.smoke.len(), MAX_LIMBS);
        check.list("smoke", &self.smoke, |check, at| check_measures(check, "", &at.to_array()));
        if let Some(worn) = &self.worn {
            check_measures(check, "worn", &[worn.at.to_array(), worn.turn.to_array()].concat());
            check.number("worn.scale", worn.scale.into(), 0.01..=100.0);
        }
        check.at_most("limbs", self.limbs.len(), MAX_LIMBS);
        let parts = self.limbs.iter().flat_map(|limb| &limb.parts);
        let copies: usize = parts.map(|part| part.repeat.map_or(1, |repeat| repeat.count.into())).sum();
        if !(1..=MAX_PARTS).contains(&copies) {
            check.complain("limbs", format!("has {copies} parts, and must have from 1 to {MAX_PARTS}"));
        }
        check.list("limbs", &self.limbs, |check, limb| {
            check_measures(check, "pivot", &limb.pivot.to_array());
            match limb.motion {
                Motion::Spin { per_second: measure, .. } | Motion::Stride(measure) => {
                    check_measures(check, "motion", &[measure])
                }
                Motion::Rock { degrees, per_second, .. } => check_measures(check, "motion", &[degrees, per_second]),
                Motion::Still | Motion::Strike => {}
            }
            check.list("parts", &limb.parts, |check, part| part.check(check, palette));
        });
    }
}

impl Part {
    fn check(&self, check: &mut Checker, palette: &IndexMap<Name, Hex>) {
        if !palette.contains_key(&self.color_name) {
            check.complain("color", unknown("colour", &self.color_name, palette.keys().map(|key| &**key)));
        }
        if let Shape::Prism(sides) = self.shape {
            check.whole("shape", sides, 3..=32);
        }
        check_measures(check, "at", &self.at.to_array());
        check_measures(check, "turn", &self.turn.to_array());
        for length in self.size.to_array() {
            check.number("size", length.into(), 0.0001..=1000.0);
        }
        check.number("taper", self.taper.into(), 0.0..=100.0);
        if let Some(repeat) = self.repeat {
            check_measures(check, "repeat.step", &repeat.step.to_array());
        }
    }
}
