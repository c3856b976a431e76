//! The campaign's only enemy spawner. [`roll_wave`] rolls every pack of every zone. A pack is on the map only while
//! the hero is near, so a tick costs the same however large the world is.

use std::{
    collections::BTreeSet,
    ops::{Index, IndexMut},
};

use bevy::{app::App, ecs::prelude::*, math::Vec2};
use serde::{Deserialize, Serialize};

use super::{
    Enemy, EnemySpec, Event, Journey, View,
    enemies::{Alert, Died, Enemies},
    loot::{DropLoot, FindGrain, LootSource},
    progression::Earn,
    travel::LeaveZone,
    view::CampaignRules,
};
use crate::{
    data::{Ticks, percent_of, within},
    games::campaign::rules::{
        Campaign, Difficulty, DifficultyId, EliteModifierId, EnemyKindId, Feat, Pack, PackId, Percent, Pool,
    },
    sim::{Clock, Dice, Intent, Life, NewUnit, Rules, SimCommands, UnitId, Units},
};

// Metres from the hero to a pack's centre: a pack spawns, an ambush spawns, and an idle pack despawns.
const SPAWN_RANGE: f32 = 36.0;
const AMBUSH_RANGE: f32 = 10.0;
const DESPAWN_RANGE: f32 = 48.0;
/// An enemy spawns this many metres from its pack's centre, or from its summoner's edge.
const PACK_RADIUS: f32 = 2.6;
/// The radius, in metres, of the ring in which an ambush or a later wave spawns.
const AMBUSH_RADIUS: f32 = 7.5;
/// The spawner runs once in this many ticks.
const EVERY: u64 = 10;
/// How long a corpse stays on the map.
const CORPSE_TIME: Ticks = Ticks(60);
const MAX_IN_A_WAVE: usize = 60;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(top_up).add_observer(summon).add_observer(count_kill).add_observer(end_wave);
    app.add_observer(dismiss).add_observer(dismiss_all);
}

/// How far each pack has been fought through.
#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct Packs(Vec<PackProgress>);

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PackProgress {
    pub waves_cleared: u32,
    /// The `place` of each enemy killed in the current wave.
    pub killed: BTreeSet<u32>,
}

impl Packs {
    pub fn initial(rules: &Campaign) -> Self {
        Self(vec![PackProgress::default(); rules.zones.packs.len()])
    }

    fn is_cleared(&self, rules: &Campaign, pack: PackId) -> bool {
        self[pack].waves_cleared >= rules[pack].waves.get()
    }
}

impl Index<PackId> for Packs {
    type Output = PackProgress;

    fn index(&self, pack: PackId) -> &PackProgress {
        &self.0[pack.index()]
    }
}

impl IndexMut<PackId> for Packs {
    fn index_mut(&mut self, pack: PackId) -> &mut PackProgress {
        &mut self.0[pack.index()]
    }
}

impl View<'_> {
    pub fn is_cleared(self, pack: PackId) -> bool {
        self.packs().is_cleared(self.rules, pack)
    }

    /// The enemies of the pack's current wave, each with its offset from the pack's centre.
    pub fn wave_of(self, pack: PackId) -> Vec<(EnemySpec, Vec2)> {
        let wave = self.packs()[pack].waves_cleared;
        members_of(self.rules, self.game.rules.seed, self.journey.difficulty, pack, wave)
    }
}

/// Rolls enemies from `pool` until their `worth_percent` adds up to `density` × 100, scaled for the party size and
/// the difficulty. The first may be an elite.
pub fn roll_wave(
    rules: &Campaign,
    pool: &Pool,
    density: u32,
    party: u32,
    difficulty: &Difficulty,
    dice: &mut Dice,
) -> Vec<EnemySpec> {
    let for_party = 100 + rules.enemies.party.density_percent.get() * party.saturating_sub(1);
    let mut room = percent_of(percent_of(density * 100, for_party), difficulty.density_percent.get());
    let mut specs = Vec::new();
    while room > 0 && specs.len() < MAX_IN_A_WAVE {
        let Some(kind) = dice.weighted(pool.enemies.iter().map(|(kind, weight)| (**kind, weight.get()))) else { break };
        room = room.saturating_sub(rules[kind].worth_percent.get());
        specs.push(EnemySpec::normal(kind));
    }
    if let Some(first) = specs.first_mut()
        && dice.chance(pool.elite_percent.get() + difficulty.elite_percent.get())
    {
        first.elite_modifiers = roll_elite_modifiers(pool, difficulty.elite_modifiers.get(), dice);
    }
    specs
}

fn roll_elite_modifiers(pool: &Pool, count: u32, dice: &mut Dice) -> Vec<EliteModifierId> {
    let mut chosen = Vec::new();
    for _ in 0..count {
        let left = pool.elite_modifiers.iter().map(|modifier| **modifier).filter(|modifier| !chosen.contains(modifier));
        let next = dice.one_of(left);
        chosen.extend(next);
    }
    chosen
}

/// The roll depends on nothing but these arguments, so a hero who leaves and returns meets the same enemies.
fn members_of(rules: &Campaign, seed: u64, difficulty: DifficultyId, id: PackId, wave: u32) -> Vec<(EnemySpec, Vec2)> {
    let dice = &mut Dice::new(seed, &format!("{} {wave} {}", rules.key(id), rules.key(difficulty)));
    let pack = &rules[id];
    let pool = &rules[*pack.pool];
    let difficulty = &rules[difficulty];
    let mut specs = roll_wave(rules, pool, pack.density.get(), rules.enemies.party.size.get(), difficulty, dice);
    if let Some(leader) = pack.leader.as_ref().filter(|_| wave + 1 == pack.waves.get()) {
        let elite_modifiers = roll_elite_modifiers(pool, difficulty.elite_modifiers.get() + 1, dice);
        specs.insert(0, EnemySpec { kind: **leader, elite_modifiers });
    }
    let is_ambush = pack.ambush || wave > 0;
    let mut offset = |index| {
        if is_ambush { dice.direction() * AMBUSH_RADIUS } else { dice.direction() * PACK_RADIUS * f32::from(index > 0) }
    };
    specs.into_iter().enumerate().map(|(index, spec)| (spec, offset(index))).collect()
}

/// Spawns the missing enemies of a pack's current wave, if the pack is due.
#[derive(Event)]
struct TopUp(PackId);

/// Summons up to `count` enemies, keeping the pack's living summons to twice `count` at most.
#[derive(Event)]
pub(super) struct Summon {
    pub(super) by: UnitId,
    pub(super) kind: EnemyKindId,
    pub(super) count: u32,
}

#[derive(Event)]
struct EndWave {
    pack: PackId,
    /// Where any loot drops.
    at: Vec2,
}

/// Takes an enemy or its corpse off the map.
#[derive(Event)]
struct Dismiss(UnitId);

/// Removes old corpses, and idle packs that the hero has left far behind.
pub(super) fn dismiss_finished(
    rules: CampaignRules,
    clock: Res<Clock>,
    units: Units,
    enemies: Enemies,
    mut commands: Commands,
) {
    if !clock.now().0.is_multiple_of(EVERY) {
        return;
    }
    let hero_at = units.at(rules.hero_unit());
    for (unit, enemy) in enemies.all() {
        let is_finished = match unit.life {
            Life::Defeated { at, .. } => at + CORPSE_TIME <= clock.now(),
            _ => !enemy.is_alert && !within(rules[enemy.pack].spot, hero_at, DESPAWN_RANGE),
        };
        if is_finished {
            commands.trigger(Dismiss(unit.id));
        }
    }
}

pub(super) fn spawn_near_packs(
    rules: CampaignRules,
    clock: Res<Clock>,
    journey: Res<Journey>,
    units: Units,
    mut commands: Commands,
) {
    let hero = units.get(rules.hero_unit());
    if !clock.now().0.is_multiple_of(EVERY) || !hero.is_alive() {
        return;
    }
    let is_near = |pack: &Pack| within(pack.spot, hero.at, SPAWN_RANGE) && *rules[*pack.area].zone == journey.zone;
    for pack in rules.zones.packs.ids_where(is_near) {
        commands.trigger(TopUp(pack));
    }
}

/// An enemy whose kind has all of its `reserves` on the map is left out, and spawns at a later top-up.
fn top_up(trigger: Trigger<TopUp>, world: &World, mut commands: Commands) {
    let view = View::in_world(world);
    let id = trigger.0;
    let pack = &view.rules[id];
    let hero_at = view.me().at;
    let present: Vec<_> = view.enemies().filter(|(_, enemy)| enemy.pack == id).map(|(_, enemy)| enemy.place).collect();
    let is_hiding = pack.ambush && present.is_empty() && !within(pack.spot, hero_at, AMBUSH_RANGE);
    if is_hiding || view.is_cleared(id) || !view.holds(&pack.present_when) {
        return;
    }
    let PackProgress { waves_cleared, killed } = &view.packs()[id];
    let survivors: Vec<_> = (0..).zip(view.wave_of(id)).filter(|(place, _)| !killed.contains(place)).collect();
    // An edit of the scenario can leave a wave with no enemy left to kill.
    if survivors.is_empty() {
        return commands.trigger(EndWave { pack: id, at: pack.spot });
    }
    let spawner = Spawner { shared: view.game.rules, rules: view.rules, journey: view.journey, hero_at };
    for (place, (spec, offset)) in survivors.into_iter().filter(|&(place, _)| !present.contains(&Some(place))) {
        commands.spawn(spawner.enemy(spec, id, Some(place), pack.spot + offset));
    }
    let is_ambush = pack.ambush || *waves_cleared > 0;
    if is_ambush && present.is_empty() && within(pack.spot, hero_at, view.rules.enemies.leash.get() - AMBUSH_RADIUS) {
        commands.trigger(Alert(id));
        commands.record(Event::Wave { pack: id, number: waves_cleared + 1 });
    }
}

fn summon(
    trigger: Trigger<Summon>,
    rules: CampaignRules,
    journey: Res<Journey>,
    units: Units,
    enemies: Enemies,
    mut dice: ResMut<Dice>,
    mut commands: Commands,
) {
    let Summon { by, kind, count } = *trigger;
    let Some(pack) = enemies.get(by).map(|summoner| summoner.pack) else { return };
    let summoned = enemies.living().filter(|(_, other)| other.pack == pack && other.place.is_none()).count() as u32;
    let spawner =
        Spawner { shared: &rules.shared, rules: &rules, journey: &journey, hero_at: units.at(rules.hero_unit()) };
    for _ in 0..count.min((2 * count).saturating_sub(summoned)) {
        let at = units.at(by) + dice.direction() * (PACK_RADIUS + enemies.extra_radius(by));
        commands.spawn(spawner.enemy(EnemySpec::normal(kind), pack, None, at));
    }
    commands.trigger(Alert(pack));
}

/// What a new enemy's stats and facing depend on.
struct Spawner<'a> {
    shared: &'a Rules,
    rules: &'a Campaign,
    journey: &'a Journey,
    hero_at: Vec2,
}

impl Spawner<'_> {
    fn enemy(&self, spec: EnemySpec, pack: PackId, place: Option<u32>, at: Vec2) -> (NewUnit, Enemy) {
        let Self { shared, rules, journey, hero_at } = *self;
        let kind = *rules[spec.kind].unit;
        let level = journey.level_of(rules, *rules[pack].area);
        let scaled = |base, per_level: Percent, elite: Percent, difficulty: Percent| {
            let at_level = percent_of(base, 100 + per_level.get() * (level - 1));
            percent_of(percent_of(at_level, if spec.is_elite(rules) { elite.get() } else { 100 }), difficulty.get())
        };
        let per_level = &rules.enemies.per_level;
        let elite = &rules.enemies.elite;
        let difficulty = &rules[journey.difficulty];
        let base_hp = scaled(shared[kind].hp, per_level.hp_percent, elite.hp_percent, difficulty.hp_percent);
        let base_damage = shared[kind].attack.map_or(0, |attack| attack.damage);
        let damage = scaled(base_damage, per_level.damage_percent, elite.damage_percent, difficulty.damage_percent);

        let at = rules.layout(journey.zone).nearest_open(at);
        let facing = (hero_at - at).normalize_or(Vec2::Y);
        let unit = NewUnit { kind, id: None, zone: shared[*rules.hero.unit].zone, at, facing, base_hp };
        let enemy = Enemy {
            specials_ready: vec![Ticks::ZERO; spec.specials(rules).count()],
            spec,
            pack,
            place,
            level,
            damage,
            home: at,
            is_alert: false,
            phase: 0,
            special_lands: Ticks::ZERO,
            habit_until: Ticks::ZERO,
        };
        (unit, enemy)
    }
}

/// Gives the XP and loot for a kill, and ends the wave if that was its last enemy.
fn count_kill(
    died: Trigger<Died>,
    rules: CampaignRules,
    journey: Res<Journey>,
    units: Units,
    enemies: Enemies,
    mut packs: ResMut<Packs>,
    mut commands: Commands,
) {
    let Some(&Enemy { ref spec, pack, place: Some(place), level, .. }) = enemies.get(died.0) else { return };
    let at = units.at(died.0);
    let is_elite = spec.is_elite(&rules);
    let elite_percent = if is_elite { rules.enemies.elite.xp_percent.get() } else { 100 };
    commands.trigger(Earn {
        feat: Feat::Foe,
        level,
        percent: percent_of(rules[spec.kind].worth_percent.get(), elite_percent),
    });
    commands.trigger(DropLoot { source: if is_elite { LootSource::Elite } else { LootSource::Enemy }, at, level });
    commands.trigger(FindGrain { at });

    let progress = &mut packs[pack];
    progress.killed.insert(place);
    if progress.killed.len()
        >= members_of(&rules, rules.shared.seed, journey.difficulty, pack, progress.waves_cleared).len()
    {
        commands.trigger(EndWave { pack, at });
    }
}

fn end_wave(
    trigger: Trigger<EndWave>,
    rules: CampaignRules,
    journey: Res<Journey>,
    enemies: Enemies,
    mut packs: ResMut<Packs>,
    mut commands: Commands,
) {
    let EndWave { pack, at } = *trigger;
    let level = journey.level_of(&rules, *rules[pack].area);
    packs[pack].waves_cleared += 1;
    packs[pack].killed.clear();
    if rules[pack].ambush || rules[pack].waves.get() > 1 {
        commands.trigger(Earn::fully(Feat::Wave, level));
    }
    if packs.is_cleared(&rules, pack) {
        for (summoned, _) in enemies.living().filter(|(_, enemy)| enemy.pack == pack) {
            commands.trigger(Dismiss(summoned.id));
        }
        commands.trigger(DropLoot { source: LootSource::Pack(pack), at, level });
        commands.record(Event::Cleared(pack));
    }
}

fn dismiss(trigger: Trigger<Dismiss>, rules: CampaignRules, units: Units, mut commands: Commands) {
    let hero = units.get(rules.hero_unit());
    commands.despawn_unit(trigger.0);
    if hero.intent.target() == Some(trigger.0) {
        commands.instruct(hero.id, Intent::Idle);
    }
}

/// Survivors return at full HP when the hero does; killed enemies stay dead.
fn dismiss_all(_: Trigger<LeaveZone>, rules: CampaignRules, enemies: Enemies, mut commands: Commands) {
    for (unit, enemy) in enemies.all() {
        enemy.report_recovery(&rules, unit, &mut commands);
        commands.trigger(Dismiss(unit.id));
    }
}
