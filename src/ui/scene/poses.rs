//! The poses of all but units: Buildings, structures, Flags, Scrolls and placement previews.

use bevy::prelude::*;

use super::{
    Pose, SceneContext,
    figures::{FLASH, STRIKE},
    lift,
    render::Tint,
    usual_look,
};
use crate::{
    data::looks::{ModelId, RUBBLE_MODEL, SCROLL_MODEL},
    sim::{Fact, Order, SkillState, Subject, UnitId},
    ui::selection::Aim,
};

/// Seconds that a new Building takes to rise.
const RISE: f32 = 0.3;
/// The placeholder is the size of a body, and is stretched by this to stand for a Building.
const PLACEHOLDER_ON_PAD: Vec3 = Vec3::new(4.0, 1.8, 4.0);

pub(super) fn poses(context: SceneContext<'_>) -> impl Iterator<Item = Pose> {
    buildings(context).chain(structures(context)).chain(flags(context)).chain(scrolls(context)).chain(preview(context))
}

/// The progress, from 0 to 1, of an animation of `length` seconds at that `age`. `None` once it is over.
pub fn progress(age: Option<f32>, length: f32) -> Option<f32> {
    age.filter(|&age| age < length).map(|age| age / length)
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
    context.units.iter().filter_map(move |unit| {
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
        let living = context.units.iter().filter(|unit| unit.is_alive());
        let nearest = living.map(|unit| context.moment.place_of(unit).distance(at)).fold(f32::MAX, f32::min);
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
    let (model, transform) = match (aim, aim.order_at(game, context.selection, spot)) {
        (Aim::Cast(_) | Aim::AttackMove, _) => return None,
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
    let tint = if aim.blockers_at(game, context.selection, spot).is_empty() { Tint::Allowed } else { Tint::Refused };
    Some(Pose { tint, ..Pose::still(model, transform) })
}
