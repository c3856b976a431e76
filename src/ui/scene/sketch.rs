//! Translucent shapes that are drawn anew in each frame, in the order given, as one mesh. Their
//! edges fade out, so they are smooth without anti-aliasing.

use std::f32::consts::TAU;

use bevy::{prelude::*, render::view::NoFrustumCulling};

use super::{lift, mesh::Polygons, render::Layer};

/// The height of marks on the ground, just above shadows, in metres.
const GROUND: f32 = 0.06;
/// The width over which an edge fades out, in metres.
const FEATHER: f32 = 0.05;

pub(super) fn spawn_canvas(mut commands: Commands) {
    let canvas = commands.spawn((Mesh3d::default(), Layer::Overlay, NoFrustumCulling)).id();
    commands.insert_resource(Canvas(canvas));
}

#[derive(Resource)]
struct Canvas(Entity);

pub struct Sketch {
    polygons: Polygons,
    eye: Transform,
    /// The player has asked for less motion, so what only decorates is left out.
    pub(super) is_calm: bool,
}

/// A circle on the ground, or a slice of one.
#[derive(Clone, Copy)]
pub struct Round {
    centre: Vec3,
    from: f32,
    sweep: f32,
}

impl Round {
    pub fn at(centre: Vec2) -> Self {
        Self { centre: lift(centre, GROUND), from: 0.0, sweep: TAU }
    }

    pub fn slice(self, from: f32, sweep: f32) -> Self {
        Self { from, sweep, ..self }
    }

    pub fn raised(self, height: f32) -> Self {
        Self { centre: self.centre.with_y(height), ..self }
    }
}

impl Sketch {
    pub(super) fn seen_from(eye: Transform, is_calm: bool) -> Self {
        Self { polygons: Polygons::default(), eye, is_calm }
    }

    /// Shows the sketch as a new mesh asset each time: Bevy 0.15 never frees what a changed mesh held on the GPU.
    pub(super) fn show(self, world: &mut World) {
        let canvas = world.resource::<Canvas>().0;
        let mesh = world.resource_mut::<Assets<Mesh>>().add(self.polygons.into_mesh());
        world.entity_mut(canvas).insert(Mesh3d(mesh));
    }

    /// Bands about a centre, with a colour at each radius.
    pub fn bands(&mut self, round: Round, stops: &[(f32, LinearRgba)]) {
        let radius = stops.last().map_or(0.0, |stop| stop.0);
        let steps = ((8.0 + 7.0 * radius).min(96.0) * round.sweep.abs() / TAU).ceil() as usize;
        let spoke = |step: usize| lift(Vec2::from_angle(round.from + round.sweep * step as f32 / steps as f32), 0.0);
        for (a, b) in (0..steps).map(|step| (spoke(step), spoke(step + 1))) {
            for (&inner, &outer) in stops.iter().zip(&stops[1..]) {
                let corner =
                    |spoke: Vec3, (radius, color): (f32, LinearRgba)| (round.centre + spoke * radius.max(0.0), color);
                self.polygons.add(Vec3::Y, [corner(a, inner), corner(b, inner), corner(b, outer), corner(a, outer)]);
            }
        }
    }

    pub fn ring(&mut self, round: Round, radius: f32, width: f32, color: LinearRgba) {
        self.bands(round, &stroke(width, color).map(|(offset, color)| (radius + offset, color)));
    }

    pub fn dashed_ring(&mut self, centre: Vec2, radius: f32, color: LinearRgba) {
        let dashes = (radius * 4.0).clamp(8.0, 64.0) as usize;
        let pitch = TAU / dashes as f32;
        for dash in 0..dashes {
            self.ring(Round::at(centre).slice(pitch * dash as f32, pitch * 0.6), radius, 0.07, color);
        }
    }

    /// A soft spot on the ground.
    pub fn soft_spot(&mut self, centre: Vec2, radius: f32, color: LinearRgba) {
        self.bands(Round::at(centre), &[(0.0, color), (radius, color.with_alpha(0.0))]);
    }

    /// An area of effect: a rim, with a wash inside it that leaves the middle clear.
    pub fn area(&mut self, round: Round, radius: f32, color: LinearRgba) {
        self.bands(round, &[(radius - 2.5, color.with_alpha(0.0)), (radius, color.with_alpha(0.4 * color.alpha))]);
        self.ring(round, radius, 0.08, color);
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: LinearRgba) {
        let across = lift((to - from).perp().normalize_or_zero(), 0.0);
        self.ribbon([lift(from, GROUND), lift(to, GROUND)], across, width, [color; 2]);
    }

    pub fn frame(&mut self, area: Rect, width: f32, color: LinearRgba) {
        let corners = [area.min, area.min.with_x(area.max.x), area.max, area.max.with_x(area.min.x), area.min];
        for (&from, &to) in corners.iter().zip(&corners[1..]) {
            let overhang = (to - from).normalize_or_zero() * width / 2.0;
            self.line(from - overhang, to + overhang, width, color);
        }
    }

    /// A line through the air that fades towards its `tail`.
    pub fn streak(&mut self, head: Vec3, tail: Vec3, width: f32, color: LinearRgba) {
        let across = (tail - head).cross(*self.eye.forward()).normalize_or_zero();
        self.ribbon([head, tail], across, width, [color, color.with_alpha(0.0)]);
    }

    fn ribbon(&mut self, ends: [Vec3; 2], across: Vec3, width: f32, colors: [LinearRgba; 2]) {
        let [near, far] =
            [0, 1].map(|end| stroke(width, colors[end]).map(|(offset, color)| (ends[end] + across * offset, color)));
        for band in 0..3 {
            self.polygons.add(Vec3::Y, [near[band], near[band + 1], far[band + 1], far[band]]);
        }
    }

    /// A disc in the air that faces the camera, shading from `core` to `rim`.
    pub fn puff(&mut self, centre: Vec3, radius: f32, core: LinearRgba, rim: LinearRgba) {
        const SIDES: usize = 9;
        let edge = |side: usize| {
            (centre + self.eye.rotation * Vec2::from_angle(TAU * side as f32 / SIDES as f32).extend(0.0) * radius, rim)
        };
        let fan: Vec<_> = [(centre, core)].into_iter().chain((0..=SIDES).map(edge)).collect();
        self.polygons.add(Vec3::Y, fan);
    }

    pub fn glow(&mut self, centre: Vec3, radius: f32, color: LinearRgba) {
        self.puff(centre, radius, color, color.with_alpha(0.0));
    }
}

/// A line's cross-section: each edge's offset from the middle, and its colour.
fn stroke(width: f32, color: LinearRgba) -> [(f32, LinearRgba); 4] {
    let half = width / 2.0;
    let clear = color.with_alpha(0.0);
    [(-half - FEATHER, clear), (-half, color), (half, color), (half + FEATHER, clear)]
}
