//! The poses of units: walking, the wind-up and the blow, the flinch and the fall.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::{prelude::*, utils::HashMap};

use super::{
    Pose, SceneContext, lift,
    pose::{Figure, IMPACT, along},
    progress,
    render::Tint,
    shapes,
};
use crate::{
    data::{
        files::Name,
        looks::{Looks, Motion},
    },
    sim::{BonusSource, Life, Rules, Stats, Subject, UnitId, UnitKindId, UnitView},
    ui::{ResetOnRestart, theme},
};

// Animation lengths, in seconds.
pub(super) const STRIKE: f32 = 0.45;
const WIND_UP: f32 = 0.35;
const FLINCH: f32 = 0.25;
pub(super) const FLASH: f32 = 0.1;
const FALL: f32 = 0.45;
const LIE_STILL: f32 = 1.1;
const SINK: f32 = 0.7;

/// Unit models are made for a body of this radius, in metres.
const MODELLED_RADIUS: f32 = 0.52;
/// Radians of the walking cycle for each metre.
const GAIT_RADIANS_PER_METRE: f32 = 2.9;
/// How far a hit knocks a model back, in metres. The unit itself stays where it is.
const RECOIL: f32 = 0.14;
/// How far towards the camera to look for a Building or a wall that may hide a unit, in metres. Outlining every unit
/// would slow a software renderer.
const COVER_DISTANCES: [f32; 3] = [1.0, 2.5, 4.0];

pub(super) fn plugin(app: &mut App) {
    app.reset_on_restart::<Gaits>();
}

/// Each unit's facing and walk blend, which are smoothed from frame to frame.
#[derive(Resource, Default)]
pub(super) struct Gaits(HashMap<UnitId, Gait>);

#[derive(Clone, Copy)]
struct Gait {
    facing: Quat,
    /// The blend from standing (0) to walking (1).
    walking: f32,
}

pub(super) fn poses(context: SceneContext, gaits: &mut Gaits, seconds: f32) -> Vec<Pose> {
    let rules = context.game.rules;
    let structures = context.units.iter().filter_map(|unit| Some(rules.kind_of(unit.id).structure?.area(unit.at)));
    let buildings = context.game.buildings().map(|building| building.area);
    let cover: Vec<_> = buildings.chain(structures).chain(rules.walls.areas().iter().copied()).collect();
    let may_be_hidden = |at: Vec2| {
        let in_front = |metres| at.move_towards(context.lens.eye().xz(), metres);
        cover.iter().any(|area| COVER_DISTANCES.iter().any(|&metres| area.inflate(0.75).contains(in_front(metres))))
    };
    let blend = 1.0 - (-14.0 * seconds).exp();
    let mut poses = Vec::with_capacity(context.units.len());
    for unit in context.units.iter().filter(|unit| rules.kind_of(unit.id).structure.is_none()) {
        let facing = Quat::from_rotation_y(unit.facing.x.atan2(unit.facing.y));
        let gait = gaits.0.entry(unit.id).or_insert(Gait { facing, walking: 0.0 });
        *gait = Gait {
            facing: gait.facing.lerp(facing, blend),
            walking: gait.walking.lerp(f32::from(unit.stride != Vec2::ZERO), blend),
        };
        let Some(mut wearer) = unit_pose(context, unit, *gait) else { continue };
        let side = if rules.is_players(unit.id) { theme::TEXT } else { theme::ALARM };
        wearer.figure = Some(Figure {
            when_hidden: (unit.is_alive() && may_be_hidden(unit.at)).then_some(side),
            is_ringed: context.throng.is_crowd() && unit.is_alive() && context.selection.has(unit.id),
        });
        poses.extend(worn_by(context, &wearer));
        poses.push(wearer);
    }
    poses
}

/// The height of the top of a kind's model, without its arms and weapon, in metres.
pub fn head_height(looks: &Looks, rules: &Rules, kind: UnitKindId) -> f32 {
    let limbs = &looks.models[looks.model_of(&rules.kinds, kind)].limbs;
    let trunk = limbs.iter().filter(|limb| matches!(limb.motion, Motion::Still)).flat_map(|limb| &limb.parts);
    trunk.map(|part| part.at.y + part.size.y / 2.0).fold(1.0, f32::max) * rules.combat.body_radius / MODELLED_RADIUS
}

/// The parts of a unit's appearance that each game decides.
pub struct UnitLook {
    /// Seconds since the unit's attack animation began.
    pub attacked: Option<f32>,
    pub scale: f32,
    pub is_pointed_at: bool,
    /// The names of worn gear, which limbs' `With` and `Without` conditions test.
    pub gear: Vec<Name>,
}

/// A unit's default look, from the shared mechanics alone.
pub fn usual_look(context: SceneContext, unit: &UnitView) -> UnitLook {
    let rules = context.game.rules;
    let gear = unit.bonuses().filter(|bonus| matches!(bonus.source, BonusSource::Gear(_)));
    let ids_of = |item| {
        let mut ids = vec![rules.items.key(item).clone(), context.looks.model_name(&rules.items, item).clone()];
        ids.dedup();
        ids
    };
    let follow_through = context.recent.since_attacked(context.moment, unit.id).map(|age| IMPACT * STRIKE + age);
    let wind_up = || progress(next_blow_in(context, unit), WIND_UP).map(|left| (1.0 - left) * IMPACT * STRIKE);
    UnitLook {
        attacked: follow_through.filter(|&seconds| seconds < STRIKE).or_else(wind_up),
        scale: 1.0,
        is_pointed_at: context.pointer.hovered() == Some(Subject::Unit(unit.id)),
        // An item that borrows a model is worn as that model is, and limbs may test for either id.
        gear: gear.flat_map(|bonus| ids_of(bonus.source.item())).collect(),
    }
}

/// Seconds until a unit that is in range of its target, or walking up to it, will hit it.
fn next_blow_in(context: SceneContext, unit: &UnitView) -> Option<f32> {
    let game = context.game;
    let target = unit.intent.target()?;
    let ready_in = context.moment.until(game.now() + game.attack_ready_in(unit.id));
    if ready_in > WIND_UP {
        return None;
    }
    let stats = game.component::<Stats>(unit.id)?;
    let aim = game.rules.kind_of(target).nearest_point(game.unit(target).at, unit.at);
    let gap = unit.at.distance(aim) - stats.attack?.range;
    let speed = game.rules.kind_of(unit.id).speed;
    if gap <= 0.0 { Some(ready_in) } else { (unit.stride != Vec2::ZERO).then(|| ready_in.max(gap / speed)) }
}

fn unit_pose(context: SceneContext, unit: &UnitView, gait: Gait) -> Option<Pose> {
    let SceneContext { moment, recent, game, .. } = context;
    let rules = game.rules;
    let unit_look = context.game_scene.unit_look(context, unit);
    let cycle = moment.seconds() * rules.kind_of(unit.id).speed * GAIT_RADIANS_PER_METRE + unit.id.stagger();
    let (swing, bob) = cycle.sin_cos();
    let hurt = recent.since_hurt(moment, unit.id);
    let flinch = progress(hurt, FLINCH).map_or(0.0, |progress| (PI * progress).sin());
    let strike = progress(unit_look.attacked, STRIKE);
    let lean = strike.map_or(0.0, |progress| along([(0.0, 0.0), (0.28, -0.14), (IMPACT, 0.24), (1.0, 0.0)], progress));
    let mut tilt = Quat::from_rotation_x(0.08 * gait.walking + lean - 0.2 * flinch);
    let mut height = 0.07 * gait.walking * bob.abs();
    if let Life::Defeated { at, .. } = unit.life {
        let age = moment.since(at);
        progress(Some(age), LIE_STILL + SINK)?;
        let fallen = (age / FALL).min(1.0).powi(2);
        tilt = Quat::from_rotation_z(FRAC_PI_2 * fallen);
        height = 0.3 * fallen - ((age - LIE_STILL) / SINK).max(0.0) * 1.2;
    }
    let attacker = (flinch > 0.0).then(|| recent.last_hurt_by(unit.id)).flatten();
    let recoil = attacker.map_or(Vec2::ZERO, |attacker| (unit.at - game.unit(attacker).at).normalize_or_zero());
    let breath = 1.0 + 0.012 * (moment.seconds() * 2.2 + unit.id.stagger()).sin();
    let transform = Transform {
        translation: lift(recent.place_of(moment, unit) + recoil * RECOIL * flinch, height),
        rotation: gait.facing * tilt,
        scale: Vec3::ONE.with_y(breath) * unit_look.scale * rules.combat.body_radius / MODELLED_RADIUS,
    };

    Some(Pose {
        tint: match progress(hurt, FLASH) {
            Some(_) => Tint::Struck,
            None if unit.is_alive() => Tint::Plain,
            None => Tint::Fallen,
        },
        outlined: unit_look.is_pointed_at,
        working: Some(moment.seconds()),
        stride: gait.walking * swing,
        strike,
        gear: unit_look.gear,
        ..Pose::still(context.looks.model_of(&rules.kinds, rules.kind_id(unit.id)), transform)
    })
}

/// Poses gear whose own model says where it is worn, so that a new item needs no change to the models of units.
fn worn_by(context: SceneContext, wearer: &Pose) -> Vec<Pose> {
    let poses = wearer.gear.iter().filter_map(|item| {
        let model = context.looks.models.id_of(item)?;
        let worn = context.looks.models[model].worn.as_ref()?;
        let placed =
            Transform { translation: worn.at, rotation: shapes::rotation(worn.turn), scale: Vec3::splat(worn.scale) };
        Some(Pose { tint: wearer.tint, ..Pose::still(model, wearer.transform * placed) })
    });
    poses.collect()
}
