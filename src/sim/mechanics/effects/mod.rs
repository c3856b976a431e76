//! What can be done to a unit or to the game, whatever does it: an item, a Skill, a reward, a trigger or a shot.

pub(in crate::sim) mod definitions;
pub(in crate::sim) mod waves;
mod words;

use bevy::{app::App, ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use self::waves::{SpawnWave, Wave};
use super::{
    combat::{Hit, Hits},
    inventory::gifts::OwedItems,
    movement::{Maneuver, Motion},
    production::{storage::MythicalStorage, unlocking::Unlock},
    quests::{CountFeat, Offer},
    stats::AddBoost,
    statuses::{Afflict, Cleanse, Dose},
    triggers::EndGame,
};
use crate::{
    data::{Ticks, within},
    sim::{
        Fact, FeatId, GameOver, Gives, GoodId, Health, ItemId, Journal, Life, QuestId, RecipeId, Roster, Rules, SideId,
        SimCommands, SkillId, StatusId, StockCause, TriggerId, UnitId, UnitKindId, ZoneId,
        units::{Body, UNIT_HAS_COMPONENTS},
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(apply).add_observer(apply_to_each).add_observer(waves::spawn);
}

/// Applied with [`SimCommands::apply`] or [`SimCommands::apply_all`].
#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    /// The damage lands with the next hits, which are those of this tick unless they have landed already.
    Damage(u32),
    /// Restores this much HP to a living unit.
    Heal(u32),
    /// Moves the unit at once, as far along this offset as there is room. It passes through units but not walls.
    Shove(Vec2),
    Boost {
        gives: Gives,
        lasts: Ticks,
    },
    Status(Dose),
    /// Removes all of the unit's statuses.
    Cleanse,
    /// Removes the statuses that root the unit.
    Unroot,
    /// Applies effects to the units that pass a filter.
    On(UnitFilter, Vec<Effect>),

    /// Adds goods to Storage.
    Give(GoodId, u64),
    /// Adds items to the Inventory, each as soon as a slot is empty.
    GiveItems(ItemId, u64),
    /// Takes goods from Storage, as far as it has them.
    Take(GoodId, u64),
    Spawn(Wave),
    Offer(QuestId),
    Unlock(RecipeId),
    /// Adds one to the count of a feat, which Quests may ask for.
    Count(FeatId),
    Say(String),
    End(GameOver),
}

impl Effect {
    pub const FULL_HEAL: Self = Self::Heal(u32::MAX);

    /// Whether the effect is applied to each of its targets. Any other is applied once.
    pub fn acts_on_a_unit(&self) -> bool {
        use Effect::*;
        matches!(self, Damage(_) | Heal(_) | Shove(_) | Boost { .. } | Status(_) | Cleanse | Unroot)
    }
}

/// Picks living units, which must pass every test that is given. Buildings are never picked.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct UnitFilter {
    pub sides: Vec<SideId>,
    pub kinds: Vec<UnitKindId>,
    pub zone: Option<ZoneId>,
    /// Metres from the unit that uses the item or casts the Skill.
    pub within: Option<f32>,
}

/// Who or what an effect comes from, for the journal and for the credit of a kill.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    Unit(UnitId),
    Skill(SkillId),
    Item {
        item: ItemId,
        by: UnitId,
    },
    Status {
        status: StatusId,
        by: UnitId,
    },
    Quest(QuestId),
    Trigger(TriggerId),
    Regeneration,
    /// Anything else, named in a word or two.
    Other(#[serde(skip)] &'static str),
}

impl Cause {
    /// The unit whose doing it is. Damage with no such unit counts as its target's own.
    pub fn unit(self, rules: &Rules) -> Option<UnitId> {
        match self {
            Self::Unit(by) | Self::Item { by, .. } | Self::Status { by, .. } => Some(by),
            Self::Skill(skill) => Some(rules[skill].hero),
            Self::Quest(_) | Self::Trigger(_) | Self::Regeneration | Self::Other(_) => None,
        }
    }
}

#[derive(Event)]
pub(in crate::sim) struct Apply {
    pub(in crate::sim) effect: Effect,
    /// With none, an effect that acts on a unit is applied to each of the player's.
    pub(in crate::sim) target: Option<UnitId>,
    pub(in crate::sim) cause: Cause,
}

fn apply(
    trigger: Trigger<Apply>,
    rules: Res<Rules>,
    roster: Res<Roster>,
    mut units: Query<(&Life, &mut Health)>,
    mut hits: ResMut<Hits>,
    mut storage: ResMut<MythicalStorage>,
    mut owed: ResMut<OwedItems>,
    mut journal: ResMut<Journal>,
    mut commands: Commands,
) {
    let Apply { ref effect, target, cause } = *trigger;
    let stock_cause =
        if let Cause::Other(words) = cause { StockCause::Other(words) } else { StockCause::Effect(cause) };
    let by = |target| cause.unit(&rules).unwrap_or(target);
    match (effect.clone(), target) {
        (Effect::Give(good, amount), _) => journal.record(storage.add(good, amount, stock_cause)),
        (Effect::GiveItems(item, count), _) => owed.add(item, count, cause),
        (Effect::Take(good, most), _) => {
            let amount = most.min(storage.amount(good));
            journal.record(storage.take(good, amount, stock_cause));
        }
        (Effect::Spawn(wave), _) => commands.trigger(SpawnWave { wave, cause }),
        (Effect::Offer(quest), _) => commands.trigger(Offer { quest, cause }),
        (Effect::Unlock(recipe), _) => commands.trigger(Unlock { recipe, cause }),
        (Effect::Count(feat), _) => commands.trigger(CountFeat(feat)),
        (Effect::Say(text), _) => journal.record(Fact::Said { text, cause }),
        (Effect::End(over), _) => commands.trigger(EndGame { over, cause }),
        (Effect::On(filter, effects), _) => commands.trigger(ApplyToEach { filter: Some(filter), effects, cause }),

        (effect, None) => commands.trigger(ApplyToEach { filter: None, effects: vec![effect], cause }),
        (Effect::Damage(damage), Some(target)) => hits.0.push(Hit::new(by(target), target, cause, damage)),
        (Effect::Heal(amount), Some(unit)) => {
            if let Some((Life::Alive, mut health)) = roster.entity(unit).and_then(|unit| units.get_mut(unit).ok()) {
                let hp = health.heal(amount);
                if hp.before != hp.after {
                    journal.record(Fact::Healed { unit, hp, cause });
                }
            }
        }
        (Effect::Shove(offset), Some(unit)) => commands.trigger(Maneuver(unit, Motion::Shove(offset))),
        (Effect::Boost { gives, lasts }, Some(unit)) => commands.trigger(AddBoost { unit, cause, gives, lasts }),
        (Effect::Status(dose), Some(unit)) => commands.trigger(Afflict { unit, by: by(unit), dose, cause }),
        (Effect::Cleanse, Some(unit)) => commands.trigger(Cleanse::all(unit)),
        (Effect::Unroot, Some(unit)) => commands.trigger(Cleanse { unit, only_roots: true }),
    }
}

#[derive(Event)]
struct ApplyToEach {
    /// `None` picks the units that the player commands.
    filter: Option<UnitFilter>,
    effects: Vec<Effect>,
    cause: Cause,
}

fn apply_to_each(
    trigger: Trigger<ApplyToEach>,
    rules: Res<Rules>,
    roster: Res<Roster>,
    bodies: Query<(&Body, &Life)>,
    mut commands: Commands,
) {
    let ApplyToEach { ref filter, ref effects, cause } = *trigger;
    let body_of = |entity| bodies.get(entity).expect(UNIT_HAS_COMPONENTS);
    let user_at = cause.unit(&rules).and_then(|user| roster.entity(user)).map(|entity| body_of(entity).0.at);
    for (unit, entity) in roster.iter() {
        let (body, life) = body_of(entity);
        let kind = rules.kind_of(unit);
        let passes = |filter: &UnitFilter| {
            let is_near = |(metres, from)| {
                let at = kind.nearest_point(body.at, from);
                within(from, at, metres) && !rules.walls.is_between(from, at)
            };
            kind.building().is_none()
                && (filter.sides.is_empty() || filter.sides.contains(&kind.side))
                && (filter.kinds.is_empty() || filter.kinds.contains(&rules.kind_id(unit)))
                && filter.zone.is_none_or(|zone| rules[zone].contains(body.at))
                && filter.within.zip(user_at).is_none_or(is_near)
        };
        if life.is_alive() && filter.as_ref().map_or(rules.is_commanded(unit), passes) {
            for effect in effects {
                commands.apply(effect.clone(), unit, cause);
            }
        }
    }
}
