//! Hits that take time to arrive: projectiles (bolts), and telegraphed area attacks (hazards).

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{Event, Play, PowerSlot, strike::HitSpec};
use crate::{
    data::{Metres, TICKS_PER_SECOND, Ticks, within},
    games::campaign::rules::FoeId,
    sim::UnitId,
};

/// The hit radius of an enemy's bolt, in metres.
const BOLT_REACH: f32 = 0.7;
/// An enemy's bolt flies this many metres past the point that it was aimed at.
const OVERSHOOT: f32 = 4.0;

/// The shape and position of an area attack on the ground.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum AreaShape {
    Ring { at: Vec2, inner: f32, outer: f32 },
    Line { from: Vec2, heading: Vec2, length: f32, width: f32 },
    Cone { from: Vec2, heading: Vec2, radius: f32, degrees: f32 },
}

impl AreaShape {
    /// Whether `point` is in the area, or within about `margin` metres of it.
    pub fn covers(self, point: Vec2, margin: f32) -> bool {
        match self {
            Self::Ring { at, inner, outer } => (inner - margin..=outer + margin).contains(&at.distance(point)),
            Self::Line { from, heading, length, width } => {
                let offset = point - from;
                (-margin..=length + margin).contains(&offset.dot(heading))
                    && offset.perp_dot(heading).abs() <= width / 2.0 + margin
            }
            Self::Cone { from, heading, radius, degrees } => {
                let offset = point - from + heading * margin * 1.5;
                within(from, point, radius + margin)
                    && offset.normalize_or(heading).dot(heading) >= libm::cosf(degrees.to_radians() / 2.0)
            }
        }
    }

    pub fn origin(self) -> Vec2 {
        let (Self::Ring { at: origin, .. } | Self::Line { from: origin, .. } | Self::Cone { from: origin, .. }) = self;
        origin
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// The hero's power or ultimate.
    HeroPower(PowerSlot),
    Afterimage,
    /// An enemy's special attack, by its index in `EnemySpec::specials`.
    Special(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Hazard {
    pub by: UnitId,
    pub source: Source,
    pub spread: AreaShape,
    pub blow: HitSpec,
    pub shown: Ticks,
    pub lands: Ticks,
    every: Ticks,
    ends: Ticks,
    pub(super) summons: Option<(FoeId, u32)>,
}

impl Hazard {
    pub(super) fn once(
        by: UnitId,
        source: Source,
        spread: AreaShape,
        blow: HitSpec,
        now: Ticks,
        warning: Ticks,
    ) -> Self {
        let lands = now + warning.max(Ticks(1));
        Self { by, source, spread, blow, shown: now, lands, every: Ticks(1), ends: lands, summons: None }
    }

    pub(super) fn repeating(self, every: Ticks, lasts: Ticks) -> Self {
        if every == Ticks::ZERO { self } else { Self { every, ends: self.lands + lasts, ..self } }
    }

    pub fn is_hostile(&self) -> bool {
        matches!(self.source, Source::Special(_))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Bolt {
    pub by: UnitId,
    pub at: Vec2,
    /// How far the bolt moved in the last tick, and in which direction.
    pub stride: Vec2,
    pub size: f32,
    pub blow: HitSpec,
    /// The speed, in metres a tick.
    step: f32,
    goal: Goal,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Goal {
    Foe(UnitId),
    Point(Vec2),
}

impl Bolt {
    /// The hero's bolt homes in on its target.
    pub(super) fn homing(by: UnitId, at: Vec2, foe: UnitId, speed: Metres, size: f32, blow: HitSpec) -> Self {
        let step = speed.get().max(1.0) / TICKS_PER_SECOND as f32;
        Self { by, at, stride: Vec2::ZERO, size, blow, step, goal: Goal::Foe(foe) }
    }

    /// An enemy's bolt flies straight, so it can be sidestepped.
    pub(super) fn straight(by: UnitId, at: Vec2, aim: Vec2, speed: Metres, blow: HitSpec) -> Self {
        Self {
            goal: Goal::Point(aim + (aim - at).normalize_or_zero() * OVERSHOOT),
            ..Self::homing(by, at, by, speed, BOLT_REACH, blow)
        }
    }
}

impl Play<'_> {
    /// The units that enemies can hit: the hero and any escorted NPC, while alive.
    pub(super) fn friends(&self) -> Vec<UnitId> {
        [self.unit]
            .into_iter()
            .chain(self.view().escorted())
            .filter(|&unit| self.core.game().life(unit).is_alive())
            .collect()
    }

    pub(super) fn fly_bolts(&mut self) {
        for mut bolt in std::mem::take(&mut self.state.bolts) {
            let goal = match bolt.goal {
                Goal::Foe(foe) => self.at(foe),
                Goal::Point(point) => point,
            };
            let from = bolt.at;
            bolt.at = from.move_towards(goal, bolt.step);
            bolt.stride = bolt.at - from;
            let has_arrived = within(bolt.at, goal, 0.01);
            if let Goal::Foe(foe) = bolt.goal
                && has_arrived
            {
                for target in [foe].into_iter().chain(self.view().foes_near(goal, bolt.size, foe)) {
                    self.hit_enemy(target, bolt.blow, from);
                }
            } else if let Goal::Point(_) = bolt.goal
                && let Some(friend) =
                    self.friends().into_iter().find(|&friend| within(self.at(friend), bolt.at, bolt.size))
            {
                self.hit_friendly(bolt.by, friend, bolt.blow);
            } else if !has_arrived {
                self.state.bolts.push(bolt);
            }
        }
    }

    /// Lands the area attacks that are due. An enemy's attack is cancelled if the enemy dies or is stunned first.
    /// Where one enemy's areas overlap, a unit is hit only once in a tick.
    pub(super) fn land_hazards(&mut self) {
        let mut struck = Vec::new();
        for hazard in std::mem::take(&mut self.state.hazards) {
            let Hazard { by, source, spread, blow, .. } = hazard;
            if hazard.is_hostile()
                && (!self.core.game().life(by).is_alive() || self.view().status_totals(by).is_stunned)
            {
                continue;
            }
            if self.now < hazard.lands {
                self.state.hazards.push(hazard);
                continue;
            }
            self.tell(Event::Landed { spread, source, element: blow.element });
            if hazard.is_hostile() {
                for friend in self.friends() {
                    if blow.damage > 0 && spread.covers(self.at(friend), 0.0) && !struck.contains(&(by, friend)) {
                        struck.push((by, friend));
                        self.hit_friendly(by, friend, blow);
                    }
                }
                if let Some((foe, count)) = hazard.summons {
                    self.summon(by, foe, count);
                }
            } else {
                let view = self.view();
                let caught = view
                    .foes()
                    .filter(|(unit, _)| spread.covers(unit.at, view.girth(unit.id)))
                    .map(|(unit, _)| unit.id);
                for foe in caught.collect::<Vec<_>>() {
                    self.hit_enemy(foe, blow, spread.origin());
                }
            }
            let next = Hazard { lands: hazard.lands + hazard.every, ..hazard };
            self.state.hazards.extend((next.lands <= next.ends).then_some(next));
        }
    }
}
