//! The pose of each model in this frame: units, Buildings, Flags, Scrolls and placement previews.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::{prelude::*, utils::HashMap};

use super::{SceneContext, lift, model_pool::Pose, render::Tint, shapes};
use crate::{
    data::{
        files::Name,
        looks::{ModelId, RUBBLE_MODEL, SCROLL_MODEL},
    },
    sim::{BonusSource, Cause, Fact, Life, Order, SkillState, Subject, UnitId, UnitView},
    ui::{ResetOnRestart, selection::Aim},
};

// Animation lengths, in seconds.
const STRIKE: f32 = 0.45;
const FLINCH: f32 = 0.25;
const FLASH: f32 = 0.1;
const FALL: f32 = 0.45;
const LIE_STILL: f32 = 1.1;
const SINK: f32 = 0.7;
const RISE: f32 = 0.3;

/// Unit models are made for a body of this radius, in metres.
const MODELLED_RADIUS: f32 = 0.52;
/// The placeholder is the size of a body, and is stretched by this to stand for a Building.
const PLACEHOLDER_ON_PAD: Vec3 = Vec3::new(4.0, 1.8, 4.0);
/// Radians of the walking cycle for each metre.
const GAIT_RADIANS_PER_METRE: f32 = 2.9;

pub(super) fn plugin(app: &mut App) {
    app.reset_on_restart::<Gaits>();
}

/// Each unit's facing and walk blend, which are smoothed from frame to frame.
#[derive(Resource, Default)]
pub(super) struct Gaits(HashMap<UnitId, Gait>);

#[derive(Clone, Copy, Default)]
struct Gait {
    facing: Quat,
    /// The blend from standing (0) to walking (1).
    walking: f32,
}

pub(super) fn poses(context: SceneContext, gaits: &mut Gaits, seconds: f32) -> Vec<Pose> {
    let walkers = context.game.units().filter(|unit| context.game.rules.kind_of(unit.id).structure.is_none());
    let units = walkers.filter_map(|unit| {
        let gait = gaits.0.entry(unit.id).or_default();
        gait.facing.smooth_nudge(&Quat::from_rotation_y(unit.facing.x.atan2(unit.facing.y)), 14.0, seconds);
        gait.walking.smooth_nudge(&f32::from(unit.stride != Vec2::ZERO), 14.0, seconds);
        let wearer = unit_pose(context, &unit, *gait)?;
        Some(worn_by(context, &wearer).into_iter().chain([wearer]))
    });
    units
        .flatten()
        .chain(buildings(context))
        .chain(structures(context))
        .chain(flags(context))
        .chain(scrolls(context))
        .chain(preview(context))
        .collect()
}

/// The progress, from 0 to 1, of an animation of `length` seconds at that `age`. `None` once it is over.
pub fn progress(age: Option<f32>, length: f32) -> Option<f32> {
    age.filter(|&age| age < length).map(|age| age / length)
}

/// The parts of a unit's appearance that each game decides.
pub struct UnitLook {
    /// Seconds since the unit last attacked.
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
    UnitLook {
        attacked: context.recent.since(context.moment, |fact| match *fact {
            Fact::Hit { cause, .. } => cause == Cause::Unit(unit.id),
            Fact::Cast { skill, .. } => rules[skill].hero == unit.id,
            _ => false,
        }),
        scale: 1.0,
        is_pointed_at: context.pointer.hovered() == Some(Subject::Unit(unit.id)),
        // An item that borrows a model is worn as that model is, and limbs may test for either id.
        gear: gear.flat_map(|bonus| ids_of(bonus.source.item())).collect(),
    }
}

fn unit_pose(context: SceneContext, unit: &UnitView, gait: Gait) -> Option<Pose> {
    let unit_look = context.game_scene.unit_look(context, unit);
    let rules = context.game.rules;
    let moment = context.moment;
    let recent = context.recent;
    let cycle = moment.seconds() * rules.kind_of(unit.id).speed * GAIT_RADIANS_PER_METRE + unit.id.stagger();
    let hurt = recent.since_hurt(moment, unit.id);
    let strike = progress(unit_look.attacked, STRIKE);
    let bump = |progress: Option<f32>| progress.map_or(0.0, |progress| (PI * progress).sin());
    let mut tilt =
        Quat::from_rotation_x(0.08 * gait.walking + 0.22 * bump(strike) - 0.28 * bump(progress(hurt, FLINCH)));
    let mut height = 0.07 * gait.walking * cycle.cos().abs();
    if let Life::Defeated { at, .. } = unit.life {
        let age = moment.since(at);
        progress(Some(age), LIE_STILL + SINK)?;
        let fallen = (age / FALL).min(1.0).powi(2);
        tilt = Quat::from_rotation_z(FRAC_PI_2 * fallen);
        height = 0.3 * fallen - ((age - LIE_STILL) / SINK).max(0.0) * 1.2;
    }
    let breath = 1.0 + 0.012 * (moment.seconds() * 2.2 + unit.id.stagger()).sin();
    let transform = Transform {
        translation: lift(recent.place_of(moment, unit), height),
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
        stride: gait.walking * cycle.sin(),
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

fn buildings(context: SceneContext<'_>) -> impl Iterator<Item = Pose> {
    context.game.buildings().map(move |building| {
        // The rise is timed in real time, since Buildings can be placed during a pause.
        let placed = context
            .recent
            .facts(context.moment)
            .find(|aged| matches!(*aged.fact, Fact::Placed { building: id, .. } if id == building.id));
        let risen = progress(placed.map(|aged| aged.real_age), RISE)
            .map_or(1.0, |progress| 1.0 - 0.8 * (1.0 - progress).powi(3));
        let mut transform = on_pad(building.area);
        transform.scale.y *= risen;
        let model = context.looks.model_of(&context.game.rules.buildings, building.id);
        let fighter = context.game.rules.unit_of(building.id).map(|unit| context.game.unit(unit));
        let is_busy = building.is_working() || fighter.is_some_and(|unit| unit.intent.target().is_some());
        Pose {
            outlined: context.pointer.hovered() == Some(Subject::Building(building.id)),
            working: is_busy.then(|| context.moment.seconds()),
            ..structure_pose(context, model, transform, fighter.map(|unit| unit.id))
        }
    })
}

/// A Building or another structure, which flashes when its `unit` is hit and strikes when it attacks.
fn structure_pose(context: SceneContext, model: ModelId, mut transform: Transform, unit: Option<UnitId>) -> Pose {
    if context.looks.is_placeholder(model) {
        transform.scale *= PLACEHOLDER_ON_PAD;
    }
    let hurt = unit.and_then(|unit| context.recent.since_hurt(context.moment, unit));
    let attacked = unit.and_then(|unit| usual_look(context, &context.game.unit(unit)).attacked);
    Pose {
        tint: if progress(hurt, FLASH).is_some() { Tint::Struck } else { Tint::Plain },
        strike: progress(attacked, STRIKE),
        ..Pose::still(model, transform)
    }
}

/// The map's structures, and the rubble of those and of Buildings.
fn structures(context: SceneContext<'_>) -> impl Iterator<Item = Pose> {
    let game = context.game;
    game.units().filter_map(move |unit| {
        let structure = game.rules.kind_of(unit.id).structure?;
        let transform = on_pad(structure.area(unit.at));
        if !unit.is_alive() {
            let is_built_over = game.buildings().any(|building| building.area.contains(unit.at));
            return (!is_built_over).then(|| Pose::still(context.looks.model(RUBBLE_MODEL), transform));
        }
        let model = context.looks.model_of(&game.rules.kinds, game.rules.kind_id(unit.id));
        structure.building.is_none().then(|| Pose {
            outlined: context.pointer.hovered() == Some(Subject::Unit(unit.id)),
            working: Some(context.moment.seconds()),
            ..structure_pose(context, model, transform, Some(unit.id))
        })
    })
}

/// Building models are made for a pad of five metres.
pub(super) fn on_pad(area: Rect) -> Transform {
    Transform::from_translation(lift(area.center(), 0.0)).with_scale(Vec3::splat(area.width() / 5.0))
}

fn flags(context: SceneContext<'_>) -> impl Iterator<Item = Pose> {
    context.game.flags().iter().map(move |flag| Pose {
        working: Some(context.moment.seconds()),
        ..Pose::still(
            context.looks.model_of(&context.game.rules.items, flag.item),
            Transform::from_translation(lift(flag.at, 0.0)),
        )
    })
}

fn scrolls(context: SceneContext<'_>) -> impl Iterator<Item = Pose> {
    context.game.rules.skills.ids().filter_map(move |skill| {
        let SkillState::Dropped { at } = context.game.skill(skill) else { return None };
        let seconds = context.moment.seconds();
        // A Scroll rises over the heads of nearby units, so that a fight never hides it.
        let living = context.game.units().filter(UnitView::is_alive);
        let nearest = living.map(|unit| context.moment.place_of(&unit).distance(at)).fold(f32::MAX, f32::min);
        let height = 0.15 + 2.6 * (2.6 - nearest).clamp(0.0, 1.0) + 0.1 * (2.0 * seconds).sin();
        let rotation = Quat::from_euler(EulerRot::YXZ, 0.5 * seconds.sin(), -0.35, 0.0);
        let transform = Transform { translation: lift(at, height), rotation, scale: Vec3::splat(1.25) };
        Some(Pose {
            outlined: context.pointer.hovered() == Some(Subject::Scroll(skill)),
            ..Pose::still(context.looks.model(SCROLL_MODEL), transform)
        })
    })
}

/// The Building or Flag that follows the pointer.
fn preview(context: SceneContext) -> Option<Pose> {
    let game = context.game;
    let aim = context.aim?;
    let spot = context.pointer.over?;
    let (model, transform) = match (aim, aim.order_at(game, spot)) {
        (Aim::Cast(_), _) => return None,
        (Aim::Deploy { slot, .. }, _) => (
            context.looks.model_of(&game.rules.items, game.slot(slot).item()?),
            Transform::from_translation(lift(spot.ground, 0.0)),
        ),
        (Aim::Place(building), order) => {
            let area = match order {
                Ok(Order::Place { pad, .. }) if game.building_on(pad).is_none() => game.rules.pads[pad.index()].area,
                _ => Rect::from_center_size(spot.ground, game.rules.pads.first()?.area.size()),
            };
            (context.looks.model_of(&game.rules.buildings, building), on_pad(area))
        }
    };
    let tint = if aim.blockers_at(game, spot).is_empty() { Tint::Allowed } else { Tint::Refused };
    Some(Pose { tint, ..Pose::still(model, transform) })
}
