//! The ground: faceted grass, roads, bare earth and the pads. All of it is flat (GFR-062).

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    land::{Land, Landscape},
    lift,
    mesh::Chunks,
    noise::{Noise, cells},
    render::Layer,
};
use crate::{data::looks::Scenery, sim::Rules, ui::theme};

/// How far the land goes on beyond the map, in metres. The haze is solid by then.
pub(super) const SURROUNDS: f32 = 46.0;
/// The side of a facet of grass, in metres.
const FACET: f32 = 3.0;
/// The width over which bare earth fades into grass, in metres.
const VERGE: f32 = 0.16;

// The heights of the ground's layers, in metres. Each lies over those before it.
const VERGE_HEIGHT: f32 = 0.005;
const ROAD_HEIGHT: f32 = 0.01;
const PATCH_HEIGHT: f32 = 0.016;
const PAD_HEIGHT: f32 = 0.022;

pub(super) fn spawn_ground(
    rules: Res<Rules>,
    land: Res<Land>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    let pads = &land.pads;
    let noise = Noise(rules.seed);
    let mut land = Layers { scenery: &land.scenery, land: &land, noise, chunks: Chunks::default() };
    // From the top down, so that what is covered is never painted.
    for &pad in pads.iter() {
        land.lay_pad(pad);
    }
    land.lay_patches();
    land.lay_roads();
    land.lay_grass();
    for mesh in land.chunks.into_meshes() {
        commands.spawn((Landscape, Mesh3d(meshes.add(mesh)), Layer::Ground));
    }
}

/// A smooth line through `points`, in steps of a metre or two.
pub(super) fn curve(points: &[Vec2]) -> Vec<Vec2> {
    let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let spline = CubicCardinalSpline::new_catmull_rom(points.to_vec()).to_curve();
    spline.map_or_else(
        |_| points.to_vec(),
        |curve| curve.iter_positions(((length / 1.5) as usize).clamp(2, 2000)).collect(),
    )
}

struct Layers<'a> {
    scenery: &'a Scenery,
    land: &'a Land,
    noise: Noise,
    chunks: Chunks,
}

impl Layers<'_> {
    fn grass_at(&self, at: Vec2) -> LinearRgba {
        let [dark, middle, light] = self.scenery.grass.map(|color| LinearRgba::from(color.0));
        let shade = 1.3 * self.noise.fork(3).smooth(at, 19.0) + 0.7 * self.noise.fork(4).smooth(at, 7.0);
        let mut color = if shade < 1.0 { dark.mix(&middle, shade) } else { middle.mix(&light, shade - 1.0) };
        for patch in self.scenery.patches.iter().filter(|patch| patch.tint) {
            color = color
                .mix(&patch.color.0.into(), ((1.15 - at.distance(patch.at) / patch.radius) * 2.2).clamp(0.0, 0.85));
        }
        color.mix(&self.scenery.forest.0.into(), (self.land.beyond(at) / 5.0).min(1.0))
    }

    /// `color`, a little lighter or darker from one `cell` to the next.
    fn speckled(&self, color: LinearRgba, cell: IVec2) -> LinearRgba {
        (color * (0.95 + 0.1 * self.noise.fork(5).at(cell))).with_alpha(1.0)
    }

    /// Adds a polygon, wound so that it faces up.
    fn add_polygon<const N: usize>(&mut self, height: f32, mut corners: [(Vec2, LinearRgba); N]) {
        if (corners[1].0 - corners[0].0).perp_dot(corners[2].0 - corners[0].0) > 0.0 {
            corners.reverse();
        }
        self.chunks.at(corners[0].0).add(Vec3::Y, corners.map(|(at, color)| (lift(at, height), color)));
    }

    fn lay_grass(&mut self) {
        let noise = self.noise;
        let corner = |cell: IVec2| (cell.as_vec2() + (noise.offset(cell) - 0.5) * 0.5) * FACET;
        for cell in cells(self.land.bounds.inflate(SURROUNDS), FACET) {
            let [a, b, c, d] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|step| corner(cell + step));
            let halves = if noise.at(cell) < 0.5 { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] };
            for (half, corners) in (0..).zip(halves) {
                let color = self.speckled(self.grass_at(corners.iter().sum::<Vec2>() / 3.0), cell * 2 + half);
                self.add_polygon(0.0, corners.map(|at| (at, color)));
            }
        }
    }

    /// Fades from an edge of bare earth out into the grass, which also hides the edge's pixels.
    fn lay_verge(&mut self, color: LinearRgba, [(a, out_a), (b, out_b)]: [(Vec2, Vec2); 2]) {
        let far_a = a + out_a * VERGE;
        let far_b = b + out_b * VERGE;
        // The verge lies lower than the earth, so it starts under that, or grass would show between them.
        let a = a - out_a * VERGE / 4.0;
        let b = b - out_b * VERGE / 4.0;
        self.add_polygon(
            VERGE_HEIGHT,
            [(a, color), (b, color), (far_b, self.grass_at(far_b)), (far_a, self.grass_at(far_a))],
        );
    }

    fn lay_roads(&mut self) {
        let roads = &self.scenery.roads;
        for (index, road) in roads.iter().enumerate() {
            let line = curve(&road.through);
            let color = LinearRgba::from(road.color.0);
            let height = ROAD_HEIGHT + 0.005 * index as f32 / roads.len() as f32;
            let noise = self.noise.fork(6);
            let edge = |step: usize, side: f32| {
                let out =
                    (line[(step + 1).min(line.len() - 1)] - line[step.saturating_sub(1)]).perp().normalize_or_zero()
                        * side;
                (line[step] + out * road.width * (0.34 + 0.28 * noise.smooth(line[step] + out * 9.0, 1.8)), out)
            };
            for step in 1..line.len() {
                let [left, right] = [1.0, -1.0].map(|side| [edge(step - 1, side), edge(step, side)]);
                for (half, corners) in
                    (0..).zip([[left[0].0, left[1].0, right[1].0], [left[0].0, right[1].0, right[0].0]])
                {
                    let shade = self.speckled(color, IVec2::new(step as i32, half));
                    self.add_polygon(height, corners.map(|at| (at, shade)));
                }
                self.lay_verge(color, left);
                self.lay_verge(color, right);
            }
            for end in [line[0], line[line.len() - 1]] {
                self.lay_round(end, road.width * 0.45, color, height - 0.0003);
            }
        }
    }

    fn lay_patches(&mut self) {
        let patches = &self.scenery.patches;
        for (index, patch) in patches.iter().enumerate().filter(|(_, patch)| !patch.tint) {
            self.lay_round(
                patch.at,
                patch.radius,
                patch.color.0.into(),
                PATCH_HEIGHT + 0.005 * index as f32 / patches.len() as f32,
            );
        }
    }

    fn lay_round(&mut self, centre: Vec2, radius: f32, color: LinearRgba, height: f32) {
        let sides = ((radius * 3.0) as i32).clamp(8, 90);
        let noise = self.noise.fork(7);
        let rim = |index: i32| {
            let out = Vec2::from_angle(TAU * (index % sides) as f32 / sides as f32);
            (centre + out * radius * (0.88 + 0.24 * noise.smooth(centre + out * radius, 2.0)), out)
        };
        for index in 0..sides {
            let a = rim(index);
            let b = rim(index + 1);
            let inner_a = centre.lerp(a.0, 0.6);
            let inner_b = centre.lerp(b.0, 0.6);
            self.add_polygon(height, [centre, inner_a, inner_b].map(|at| (at, color)));
            for (half, corners) in (0..).zip([[inner_a, a.0, b.0], [inner_a, b.0, inner_b]]) {
                let shade = self.speckled(color, IVec2::new(index, half));
                self.add_polygon(height, corners.map(|at| (at, shade)));
            }
            self.lay_verge(color, [a, b]);
        }
    }

    /// Paving stones in a dark bed.
    fn lay_pad(&mut self, area: Rect) {
        const STONES: i32 = 4;
        let corners = |area: Rect, color| {
            [area.min, area.min.with_x(area.max.x), area.max, area.max.with_x(area.min.x)].map(|at| (at, color))
        };
        let stone = theme::linear(theme::PARCHMENT, 1.0).mix(&LinearRgba::rgb(0.4, 0.36, 0.32), 0.6);
        self.add_polygon(PAD_HEIGHT, corners(area.inflate(0.12), (stone * 0.42).with_alpha(1.0)));
        for cell in (0..STONES * STONES).map(|index| IVec2::new(index % STONES, index / STONES)) {
            let size = area.size() / STONES as f32;
            let min = area.min + cell.as_vec2() * size;
            let shade = (stone * (0.68 + 0.36 * self.noise.at(cell + area.min.as_ivec2() * STONES))).with_alpha(1.0);
            self.add_polygon(PAD_HEIGHT + 0.005, corners(Rect::from_corners(min, min + size).inflate(-0.05), shade));
        }
    }
}
