//! Statuses, such as burning, chilled and rooted. Each that is on a unit is an entity.

pub(in crate::sim) mod definitions;

use bevy::{
    app::App,
    ecs::{prelude::*, system::SystemParam},
};
use serde::{Deserialize, Serialize};

use crate::{
    data::{TICKS_PER_SECOND, Ticks, percent_of},
    sim::{
        Cause, Clock, Effect, Fact, Game, Journal, OldestFirst, Phase, Roster, Rules, SimCommands, Status, StatusId,
        Tick, UnitId, oldest_first,
    },
};

/// However strong a status is, it slows or weakens by no more than this many percent.
const MAX_HINDRANCE: u32 = 80;

pub fn plugin(app: &mut App) {
    app.add_plugins(oldest_first::track::<ActiveStatus>).add_observer(afflict).add_observer(cleanse);
    app.add_systems(
        Tick,
        (deal_damage, expire).chain().run_if(any_with_component::<ActiveStatus>).in_set(Phase::Statuses),
    );
}

/// One application of a status.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Dose {
    pub status: StatusId,
    pub lasts: Ticks,
    /// The damage of the hit that applies the status. Damage over time is a share of this.
    pub hit_damage: u32,
    /// Scales every percentage of the status.
    pub strength_percent: u32,
}

impl Dose {
    /// The status as its file has it. With no hit to take a share of, its percentage of damage is HP a second.
    pub(in crate::sim) fn plain(id: StatusId, status: &Status) -> Self {
        Self { status: id, lasts: status.seconds.ticks(), hit_damage: 100, strength_percent: 100 }
    }
}

/// A status on a unit. A unit has each once at most; a new one replaces the old.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ActiveStatus {
    pub unit: UnitId,
    pub status: StatusId,
    pub until: Ticks,
    by: UnitId,
    hit_damage: u32,
    strength_percent: u32,
}

/// No status slows, roots, stuns or frightens this unit.
#[derive(Component)]
pub struct Unstoppable;

/// A status has dealt this second's damage.
#[derive(Event)]
pub struct StatusDamage {
    pub unit: UnitId,
    pub status: StatusId,
    pub damage: u32,
}

#[derive(Event)]
pub(in crate::sim) struct Afflict {
    pub(in crate::sim) unit: UnitId,
    pub(in crate::sim) by: UnitId,
    pub(in crate::sim) dose: Dose,
    pub(in crate::sim) cause: Cause,
}

#[derive(Event)]
pub(in crate::sim) struct Cleanse {
    pub(in crate::sim) unit: UnitId,
    pub(in crate::sim) only_roots: bool,
}

impl Cleanse {
    pub(in crate::sim) fn all(unit: UnitId) -> Self {
        Self { unit, only_roots: false }
    }
}

/// The combined effect of one unit's statuses. The numbers are percentages.
#[derive(Default)]
pub struct StatusTotals {
    pub is_stunned: bool,
    pub is_frightened: bool,
    is_rooted: bool,
    slow: u32,
    pub extra_damage_taken: u32,
    pub less_damage_dealt: u32,
}

impl StatusTotals {
    fn of<'a>(rules: &Rules, statuses: impl Iterator<Item = &'a ActiveStatus>, is_unstoppable: bool) -> Self {
        let mut totals = Self::default();
        for active in statuses {
            let status = &rules[active.status];
            let scaled = |percent| percent_of(percent, active.strength_percent);
            totals.extra_damage_taken += scaled(status.brittle_percent.get());
            totals.less_damage_dealt =
                totals.less_damage_dealt.max(scaled(status.weaken_percent.get()).min(MAX_HINDRANCE));
            if !is_unstoppable {
                totals.is_stunned |= status.stuns;
                totals.is_frightened |= status.frightens;
                totals.is_rooted |= status.roots;
                totals.slow = totals.slow.max(scaled(status.slow_percent.get()).min(MAX_HINDRANCE));
            }
        }
        totals
    }

    /// The percentage of its normal speed that the unit keeps.
    pub fn speed_percent(&self) -> u32 {
        if self.is_stunned || self.is_rooted { 0 } else { 100 - self.slow }
    }
}

/// Lets a system ask what any unit's statuses add up to.
#[derive(SystemParam)]
pub struct Statuses<'w, 's> {
    rules: Res<'w, Rules>,
    roster: Res<'w, Roster>,
    active: Query<'w, 's, &'static ActiveStatus>,
    unstoppable: Query<'w, 's, (), With<Unstoppable>>,
}

impl Statuses<'_, '_> {
    pub fn totals(&self, unit: UnitId) -> StatusTotals {
        let is_unstoppable = self.roster.entity(unit).is_some_and(|entity| self.unstoppable.contains(entity));
        StatusTotals::of(&self.rules, self.active.iter().filter(|active| active.unit == unit), is_unstoppable)
    }
}

impl<'w> Game<'w> {
    /// The statuses on all units, oldest first.
    pub fn statuses(self) -> impl Iterator<Item = &'w ActiveStatus> {
        self.oldest_first_with::<ActiveStatus, ActiveStatus>().map(|(active, _)| active)
    }

    pub fn status_totals(self, unit: UnitId) -> StatusTotals {
        let is_unstoppable = self.component::<Unstoppable>(unit).is_some();
        StatusTotals::of(self.rules, self.statuses().filter(|active| active.unit == unit), is_unstoppable)
    }
}

fn afflict(
    trigger: Trigger<Afflict>,
    clock: Res<Clock>,
    statuses: Query<(Entity, &ActiveStatus)>,
    mut journal: ResMut<Journal>,
    mut commands: Commands,
) {
    let Afflict { unit, by, cause, dose: Dose { status, lasts, hit_damage, strength_percent } } = *trigger;
    match statuses.iter().find(|(_, old)| old.unit == unit && old.status == status) {
        Some((old, _)) => commands.entity(old).despawn(),
        None => journal.record(Fact::Afflicted { unit, status, cause }),
    }
    commands.spawn(ActiveStatus { unit, status, until: clock.now() + lasts, by, hit_damage, strength_percent });
}

fn cleanse(
    trigger: Trigger<Cleanse>,
    rules: Res<Rules>,
    statuses: Query<(Entity, &ActiveStatus)>,
    mut commands: Commands,
) {
    let Cleanse { unit, only_roots } = *trigger;
    for (entity, _) in
        statuses.iter().filter(|(_, active)| active.unit == unit && (!only_roots || rules[active.status].roots))
    {
        commands.entity(entity).despawn();
    }
}

/// Damage over time lands on each whole second of the game clock, so reapplying a status never delays it.
fn deal_damage(
    rules: Res<Rules>,
    clock: Res<Clock>,
    order: Res<OldestFirst<ActiveStatus>>,
    statuses: Query<&ActiveStatus>,
    mut commands: Commands,
) {
    if !clock.now().0.is_multiple_of(TICKS_PER_SECOND) {
        return;
    }
    for &ActiveStatus { unit, status, by, hit_damage, strength_percent, .. } in statuses.iter_many(order.iter()) {
        let damage = percent_of(hit_damage, percent_of(rules[status].damage_percent.get(), strength_percent));
        if damage > 0 {
            commands.apply(Effect::Damage(damage), unit, Cause::Status { status, by });
            commands.trigger(StatusDamage { unit, status, damage });
        }
    }
}

fn expire(clock: Res<Clock>, statuses: Query<(Entity, &ActiveStatus)>, mut commands: Commands) {
    for (entity, _) in statuses.iter().filter(|(_, active)| active.until <= clock.now()) {
        commands.entity(entity).despawn();
    }
}
