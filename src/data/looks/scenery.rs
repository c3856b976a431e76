//! The land's colours, roads and decoration. Points are (x, z) in metres.

use bevy::prelude::{Srgba, Vec2};
use serde::Deserialize;

use super::{Hex, Model, check_measures, one};
use crate::data::{
    Checker, Table,
    files::{Name, Whole},
};

const MAX_ENTRIES: usize = 5000;
const MAX_POINTS: usize = 200;

#[derive(Deserialize, Clone)]
#[serde(deny_unknown_fields)]
pub struct Scenery {
    #[serde(default, rename = "version")]
    _version: Whole,
    pub grass: [Hex; 3],
    pub forest: Hex,
    pub haze: Hex,
    #[serde(default)]
    pub patches: Vec<Patch>,
    #[serde(default)]
    pub roads: Vec<Road>,
    #[serde(default)]
    pub rows: Vec<Row>,
    #[serde(default)]
    pub props: Vec<Prop>,
    #[serde(default)]
    pub scatters: Vec<Scatter>,
}

#[derive(Deserialize, Clone)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    /// The zone from whose centre the points count, so that this moves with it.
    pub zone: Option<Name>,
    pub at: Vec2,
    pub radius: f32,
    pub color: Hex,
    /// Blends the patch into the grass. Otherwise it is bare earth with an edge.
    #[serde(default)]
    pub tint: bool,
}

#[derive(Deserialize, Clone)]
#[serde(deny_unknown_fields)]
pub struct Road {
    pub width: f32,
    pub color: Hex,
    pub through: Vec<Vec2>,
}

/// A model repeated along a line.
#[derive(Deserialize, Clone)]
#[serde(deny_unknown_fields)]
pub struct Row {
    /// The zone from whose centre the points count, so that this moves with it.
    pub zone: Option<Name>,
    pub model: Name,
    pub step: f32,
    pub through: Vec<Vec2>,
}

#[derive(Deserialize, Clone)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    /// The zone from whose centre the points count, so that this moves with it.
    pub zone: Option<Name>,
    pub model: Name,
    pub at: Vec2,
    /// Rotation in degrees, anticlockwise from above.
    #[serde(default)]
    pub turn: f32,
    #[serde(default = "one")]
    pub scale: f32,
}

/// Models placed at random, from the seed.
#[derive(Deserialize, Clone)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    pub models: Vec<Name>,
    pub over: Over,
    pub per_hectare: f32,
    /// The minimum and maximum scale.
    pub scale: (f32, f32),
    /// From 0, an even spread, to 1, groves with nothing between them.
    #[serde(default)]
    pub clumping: f32,
    /// Metres to keep clear south of open ground, where a model would hide the units that walk there.
    #[serde(default)]
    pub setback: f32,
    /// Models are placed only at an x below `west_of` and above `east_of`.
    pub west_of: Option<f32>,
    pub east_of: Option<f32>,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(deny_unknown_fields)]
pub enum Over {
    /// The open ground of the whole map.
    Field,
    /// The surroundings, past the tree line.
    Beyond,
    Circle {
        at: Vec2,
        radius: f32,
    },
    /// The open ground inside a rectangle.
    Area {
        min: Vec2,
        max: Vec2,
    },
    /// A band beyond the edge, between two distances from it.
    Verge {
        from: f32,
        to: f32,
    },
}

impl Scenery {
    /// Empty black scenery, for a game that draws no terrain.
    pub(super) fn dark() -> Self {
        let black = Hex(Srgba::BLACK);
        Self {
            _version: Whole(1),
            grass: [black; 3],
            forest: black,
            haze: black,
            patches: Vec::new(),
            roads: Vec::new(),
            rows: Vec::new(),
            props: Vec::new(),
            scatters: Vec::new(),
        }
    }

    /// Each `zone` that is named, with its key.
    pub fn zones(&self) -> impl Iterator<Item = (String, &Name)> {
        fn of<'a>(
            list: &'a str,
            zones: impl Iterator<Item = &'a Option<Name>>,
        ) -> impl Iterator<Item = (String, &'a Name)> {
            (1..)
                .zip(zones)
                .filter_map(move |(number, zone): (u32, _)| Some((format!("{list}.{number}.zone"), zone.as_ref()?)))
        }
        of("patches", self.patches.iter().map(|patch| &patch.zone))
            .chain(of("rows", self.rows.iter().map(|row| &row.zone)))
            .chain(of("props", self.props.iter().map(|prop| &prop.zone)))
    }

    /// The scenery with all that names a `zone` moved to the zone's centre.
    pub fn placed(mut self, centre_of: impl Fn(&Name) -> Vec2) -> Self {
        let offset = |zone: &mut Option<Name>| zone.take().map_or(Vec2::ZERO, |zone| centre_of(&zone));
        for patch in &mut self.patches {
            patch.at += offset(&mut patch.zone);
        }
        for prop in &mut self.props {
            prop.at += offset(&mut prop.zone);
        }
        for row in &mut self.rows {
            let offset = offset(&mut row.zone);
            for point in &mut row.through {
                *point += offset;
            }
        }
        self
    }

    pub(super) fn check(&self, check: &mut Checker, models: &Table<Model>) {
        let model = |check: &mut Checker, field: &str, name: &Name| {
            if let Err(cause) = models.find(name) {
                check.complain(field, cause);
            }
        };
        let size = |check: &mut Checker, field: &str, value: f32| check.number(field, value.into(), 0.1..=1000.0);
        let line = |check: &mut Checker, points: &[Vec2]| {
            check.whole("through", points.len() as u64, 2..=MAX_POINTS as u64);
            check.list("through", points, |check, point| check_measures(check, "", &point.to_array()));
        };
        check.at_most("patches", self.patches.len(), MAX_POINTS);
        check.list("patches", &self.patches, |check, patch| {
            check_measures(check, "at", &patch.at.to_array());
            size(check, "radius", patch.radius);
        });
        check.at_most("roads", self.roads.len(), MAX_POINTS);
        check.list("roads", &self.roads, |check, road| {
            size(check, "width", road.width);
            line(check, &road.through);
        });
        check.at_most("rows", self.rows.len(), MAX_POINTS);
        check.list("rows", &self.rows, |check, row| {
            model(check, "model", &row.model);
            size(check, "step", row.step);
            line(check, &row.through);
        });
        check.at_most("props", self.props.len(), MAX_ENTRIES);
        check.list("props", &self.props, |check, prop| {
            model(check, "model", &prop.model);
            check_measures(check, "", &[prop.at.x, prop.at.y, prop.turn]);
            size(check, "scale", prop.scale);
        });
        check.at_most("scatters", self.scatters.len(), MAX_POINTS);
        check.list("scatters", &self.scatters, |check, scatter| {
            check.whole("models", scatter.models.len() as u64, 1..=MAX_POINTS as u64);
            check.list("models", &scatter.models, |check, name| model(check, "", name));
            check.number("per_hectare", scatter.per_hectare.into(), 0.0..=20_000.0);
            check.number("clumping", scatter.clumping.into(), 0.0..=1.0);
            size(check, "scale", scatter.scale.0);
            size(check, "scale", scatter.scale.1);
            check_measures(check, "setback", &[scatter.setback]);
            match scatter.over {
                Over::Circle { at, radius } => {
                    check_measures(check, "over.at", &at.to_array());
                    size(check, "over.radius", radius);
                }
                Over::Area { min, max } => check_measures(check, "over", &[min.x, min.y, max.x, max.y]),
                Over::Verge { from, to } => check_measures(check, "over", &[from, to]),
                Over::Field | Over::Beyond => {}
            }
        });
    }
}
