//! The component that makes a unit an enemy, and the ways to look enemies up.

use bevy::{
    app::App,
    ecs::{prelude::*, system::SystemParam},
    math::Vec2,
};
use serde::{Deserialize, Serialize};

use super::{
    Event,
    view::{CampaignRules, View},
};
use crate::{
    data::{Ticks, within},
    games::campaign::rules::{Campaign, EliteModifier, EliteModifierId, EnemyKindId, Habit, PackId, Special},
    sim::{Clock, Ground, Roster, Rules, SimCommands, Unit, UnitId, UnitView, Units, mechanics::statuses::Unstoppable},
};

/// How long a newly alerted enemy waits before using a special attack.
const WAKING: Ticks = Ticks(30);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(remember_home).add_observer(make_bosses_unstoppable).add_observer(alert).add_observer(scatter);
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EnemySpec {
    pub kind: EnemyKindId,
    /// What makes the enemy an elite. A normal enemy has none.
    pub elite_modifiers: Vec<EliteModifierId>,
}

impl EnemySpec {
    pub(super) fn normal(kind: EnemyKindId) -> Self {
        Self { kind, elite_modifiers: Vec::new() }
    }

    pub fn modifiers<'r>(&self, rules: &'r Campaign) -> impl Iterator<Item = &'r EliteModifier> {
        self.elite_modifiers.iter().map(|&modifier| &rules[modifier])
    }

    /// A boss can have elite modifiers too, but does not count as an elite: its stats get no elite scaling.
    pub fn is_elite(&self, rules: &Campaign) -> bool {
        !self.elite_modifiers.is_empty() && !rules[self.kind].is_boss
    }

    pub fn specials<'r>(&self, rules: &'r Campaign) -> impl Iterator<Item = &'r Special> {
        rules[self.kind].specials.iter().chain(self.modifiers(rules).filter_map(|modifier| modifier.special.as_ref()))
    }

    /// The enemy's name, then the names of its elite modifiers: "Ker, that the wells failed".
    pub fn name(&self, shared: &Rules, rules: &Campaign) -> String {
        let modifiers: Vec<_> = self.modifiers(rules).map(|modifier| &*modifier.name).collect();
        let name = &shared[*rules[self.kind].unit].name;
        if modifiers.is_empty() { name.clone() } else { format!("{name}, {}", modifiers.join(" and ")) }
    }
}

#[derive(Component, Clone, Serialize, Deserialize)]
pub struct Enemy {
    pub spec: EnemySpec,
    pub pack: PackId,
    /// The enemy's index in its wave. A summoned enemy has none, and gives no XP or loot.
    pub place: Option<u32>,
    pub level: u32,
    pub damage: u32,
    /// Where the enemy spawned, and returns to when it gives up.
    pub(super) home: Vec2,
    pub is_alert: bool,
    /// The phase of the fight, counted from 0.
    pub phase: usize,
    /// When each special attack comes off cooldown, in the order of [`EnemySpec::specials`].
    pub(super) specials_ready: Vec<Ticks>,
    /// When the enemy's latest special attack lands.
    pub special_lands: Ticks,
    /// When the enemy stops retreating or scattering, or can blink again, according to its [`Habit`].
    pub(super) habit_until: Ticks,
}

impl Enemy {
    /// Tells the player if what is about to be undone is her work on a boss.
    pub(super) fn report_recovery(&self, rules: &Campaign, body: UnitView, commands: &mut Commands) {
        if rules[self.spec.kind].is_boss && body.is_alive() && body.health.current() < body.health.max() {
            commands.record(Event::Recovered(self.spec.kind));
        }
    }

    pub(super) fn alert(&mut self, now: Ticks) {
        if !self.is_alert {
            self.is_alert = true;
            self.specials_ready.fill(now + WAKING);
        }
    }
}

/// Alerts every enemy of a pack.
#[derive(Event)]
pub(super) struct Alert(pub(super) PackId);

/// An enemy or an escorted NPC has died.
#[derive(Event)]
pub(super) struct Died(pub(super) UnitId);

/// Lets a system look at the enemies on the map.
#[derive(SystemParam)]
pub(super) struct Enemies<'w, 's> {
    rules: CampaignRules<'w>,
    ground: Res<'w, Ground>,
    units: Units<'w, 's>,
    enemies: Query<'w, 's, &'static Enemy>,
}

impl Enemies<'_, '_> {
    pub(super) fn get(&self, unit: UnitId) -> Option<&Enemy> {
        self.enemies.get(self.units.roster().entity(unit)?).ok()
    }

    /// The enemies and their corpses, in id order.
    pub(super) fn all(&self) -> impl Iterator<Item = (UnitView<'_>, &Enemy)> {
        let enemies =
            self.units.roster().iter().filter_map(|(unit, entity)| Some((unit, self.enemies.get(entity).ok()?)));
        enemies.map(|(unit, enemy)| (self.units.get(unit), enemy))
    }

    pub(super) fn living(&self) -> impl Iterator<Item = (UnitView<'_>, &Enemy)> {
        self.all().filter(|(unit, _)| unit.is_alive())
    }

    /// The living enemies within `radius` and in sight of `at`, nearest first, leaving out `except`.
    pub(super) fn near(&self, at: Vec2, radius: f32, except: UnitId) -> Vec<UnitId> {
        let near = self
            .living()
            .filter(|(unit, _)| unit.id != except && within(unit.at, at, radius) && self.is_in_sight(at, unit.at));
        let mut near: Vec<_> = near.map(|(unit, _)| (unit.at.distance_squared(at), unit.id)).collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        near.into_iter().map(|(_, unit)| unit).collect()
    }

    pub(super) fn is_in_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.ground.is_in_sight(from, to)
    }

    pub(super) fn extra_radius(&self, unit: UnitId) -> f32 {
        self.get(unit).map_or(0.0, |enemy| self.rules[enemy.spec.kind].extra_radius.get())
    }

    pub(super) fn any_is_alert(&self) -> bool {
        self.living().any(|(_, enemy)| enemy.is_alert)
    }
}

impl<'w> View<'w> {
    /// The living enemies, in id order.
    pub fn enemies(self) -> impl Iterator<Item = (UnitView<'w>, &'w Enemy)> {
        self.game.units_with().filter(|(unit, _)| unit.is_alive())
    }

    pub fn enemy(self, unit: UnitId) -> Option<&'w Enemy> {
        self.game.component(unit)
    }

    pub fn is_elite(self, enemy: &Enemy) -> bool {
        enemy.spec.is_elite(self.rules)
    }

    pub fn is_in_fight(self) -> bool {
        self.enemies().any(|(_, enemy)| enemy.is_alert)
    }

    /// How many metres farther away than usual a unit can be hit from.
    pub fn extra_radius(self, unit: UnitId) -> f32 {
        self.enemy(unit).map_or(0.0, |enemy| self.rules[enemy.spec.kind].extra_radius.get())
    }
}

/// A new unit is put on the nearest free ground, which is known only once it is on the map.
fn remember_home(spawned: Trigger<OnAdd, Unit>, units: Units, mut enemies: Query<(&Unit, &mut Enemy)>) {
    if let Ok((unit, mut enemy)) = enemies.get_mut(spawned.entity()) {
        enemy.home = units.at(unit.id);
    }
}

fn make_bosses_unstoppable(
    added: Trigger<OnAdd, Enemy>,
    rules: CampaignRules,
    enemies: Query<&Enemy>,
    mut commands: Commands,
) {
    if enemies.get(added.entity()).is_ok_and(|enemy| rules[enemy.spec.kind].is_boss) {
        commands.entity(added.entity()).try_insert(Unstoppable);
    }
}

fn alert(trigger: Trigger<Alert>, clock: Res<Clock>, mut enemies: Query<&mut Enemy>) {
    for mut enemy in enemies.iter_mut().filter(|enemy| enemy.pack == trigger.0) {
        enemy.alert(clock.now());
    }
}

fn scatter(
    died: Trigger<Died>,
    rules: CampaignRules,
    clock: Res<Clock>,
    roster: Res<Roster>,
    mut enemies: Query<&mut Enemy>,
) {
    let Some(pack) = roster.entity(died.0).and_then(|entity| enemies.get(entity).ok()).map(|dead| dead.pack) else {
        return;
    };
    for mut enemy in enemies.iter_mut().filter(|enemy| enemy.pack == pack) {
        if let Habit::Skitter { seconds, .. } = rules[enemy.spec.kind].habit {
            enemy.habit_until = clock.now() + seconds.ticks();
        }
    }
}
