//! The campaign's only enemy spawner. [`roll_wave`] rolls every pack of every zone. A pack is on the map only while
//! the hero is near, so a tick costs the same however large the world is.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{ActiveEnemy, Event, Find, Play, View};
use crate::{
    data::{Ticks, within},
    games::campaign::rules::{Campaign, Difficulty, Effect, EliteModifierId, Feat, FoeId, PackId, Pool, share},
    sim::{Dice, Intent, Life, UnitId},
};

// Metres from the hero to a pack's centre: a pack spawns, an ambush spawns, and an idle pack despawns.
const SPAWN_RANGE: f32 = 36.0;
const AMBUSH: f32 = 10.0;
const WITHDRAW: f32 = 48.0;
/// An enemy spawns this many metres from its pack's centre, or from its summoner's edge.
const PACK_RADIUS: f32 = 2.6;
/// The radius, in metres, of the ring in which an ambush or a later wave spawns.
const AMBUSH_RADIUS: f32 = 7.5;
/// The spawner runs once in this many ticks.
const EVERY: u64 = 10;
/// How long a corpse stays before its unit returns to the reserve, the pool of unspawned units.
const CORPSE_TIME: Ticks = Ticks(60);
const MOST_IN_A_WAVE: usize = 60;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EnemySpec {
    pub foe: FoeId,
    /// The elite modifiers. A normal enemy has none.
    pub wrongs: Vec<EliteModifierId>,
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
    let for_party = 100 + rules.foes.party.density_percent.get() * party.saturating_sub(1);
    let mut room = share(share(density * 100, for_party), difficulty.density_percent.get());
    let mut specs = Vec::new();
    while room > 0 && specs.len() < MOST_IN_A_WAVE {
        let Some(foe) = dice.weighted(pool.foes.iter().map(|(foe, weight)| (**foe, weight.get()))) else { break };
        room = room.saturating_sub(rules[foe].worth_percent.get());
        specs.push(EnemySpec { foe, wrongs: Vec::new() });
    }
    if let Some(first) =
        specs.first_mut().filter(|_| dice.chance(pool.elite_percent.get() + difficulty.elite_percent.get()))
    {
        first.wrongs = wrongs(pool, difficulty.wrongs.get(), dice);
    }
    specs
}

fn wrongs(pool: &Pool, count: u32, dice: &mut Dice) -> Vec<EliteModifierId> {
    let mut chosen = Vec::new();
    for _ in 0..count {
        let next = dice.one_of(pool.wrongs.iter().map(|wrong| **wrong).filter(|wrong| !chosen.contains(wrong)));
        chosen.extend(next);
    }
    chosen
}

impl View<'_> {
    pub fn is_elite(self, foe: &ActiveEnemy) -> bool {
        foe.spec.is_elite(self.rules)
    }

    pub fn is_cleared(self, pack: PackId) -> bool {
        self.state.journey.packs[pack.index()].0 >= self.rules[pack].waves.get()
    }

    /// The enemies of the pack's current wave, each with its offset from the pack's centre. The roll depends only on
    /// the seed, pack, wave and difficulty, so a hero who leaves and returns meets the same enemies.
    pub fn wave_of(self, id: PackId) -> Vec<(EnemySpec, Vec2)> {
        let rules = self.rules;
        let journey = &self.state.journey;
        let pack = &rules[id];
        let wave = journey.packs[id.index()].0;
        let difficulty = &rules[journey.difficulty];
        let purpose = format!("{} {wave} {}", rules.key(id), rules.key(journey.difficulty));
        let dice = &mut Dice::new(self.game.rules.seed, &purpose);
        let pool = &rules[*pack.pool];
        let mut specs = roll_wave(rules, pool, pack.density.get(), rules.foes.party.size.get(), difficulty, dice);
        if let Some(leader) = pack.leader.as_ref().filter(|_| wave + 1 == pack.waves.get()) {
            specs.insert(0, EnemySpec { foe: **leader, wrongs: wrongs(pool, difficulty.wrongs.get() + 1, dice) });
        }
        let rises = pack.ambush || wave > 0;
        let place = |index, dice: &mut Dice| {
            if rises { dice.direction() * AMBUSH_RADIUS } else { dice.direction() * PACK_RADIUS * f32::from(index > 0) }
        };
        specs.into_iter().enumerate().map(|(index, spec)| (spec, place(index, dice))).collect()
    }
}

impl Play<'_> {
    pub(super) fn spawn_packs(&mut self) {
        if !self.now.0.is_multiple_of(EVERY) {
            return;
        }
        let game = self.core.game();
        let here = self.here();
        let now = self.now;
        let is_done = |&(&unit, foe): &(&UnitId, &ActiveEnemy)| match game.life(unit) {
            Life::Defeated { at, .. } => at + CORPSE_TIME <= now,
            _ => !foe.is_alert && !within(self.rules[foe.pack].spot, here, WITHDRAW),
        };
        let done: Vec<_> = self.state.foes.iter().filter(is_done).map(|(&unit, _)| unit).collect();
        for unit in done {
            self.dismiss(unit);
        }
        for (id, pack) in self.rules.zones.packs.iter() {
            let view = self.view();
            let reach = if pack.ambush && !view.foes().any(|(_, foe)| foe.pack == id) { AMBUSH } else { SPAWN_RANGE };
            let is_near = *self.rules[*pack.area].zone == view.zone() && within(pack.spot, here, reach);
            if is_near && view.me().is_alive() && !view.is_cleared(id) && view.holds(&pack.there) {
                self.top_up(id);
            }
        }
    }

    /// Spawns the missing enemies of the pack's current wave. One with no free unit in the reserve spawns later.
    fn top_up(&mut self, id: PackId) {
        let (pack, (wave, fallen)) = (&self.rules[id], self.state.journey.packs[id.index()].clone());
        let was_out = self.view().foes().any(|(_, foe)| foe.pack == id);
        let rises = pack.ambush || wave > 0;
        let specs = self.view().wave_of(id);
        // An edit of the scenario can leave a wave with no enemy left to kill.
        if (0..specs.len() as u32).all(|place| fallen.contains(&place)) {
            return self.end_wave(id, pack.spot);
        }
        for (place, (spec, offset)) in (0..).zip(specs) {
            if !fallen.contains(&place)
                && !self.view().foes().any(|(_, foe)| (foe.pack, foe.place) == (id, Some(place)))
            {
                self.field(spec, id, Some(place), pack.spot + offset);
            }
        }
        if rises && !was_out && within(pack.spot, self.here(), self.rules.foes.leash.get() - AMBUSH_RADIUS) {
            self.alert_pack(id);
            self.tell(Event::Wave { pack: id, number: wave + 1 });
        }
    }

    fn field(&mut self, spec: EnemySpec, pack: PackId, place: Option<u32>, at: Vec2) {
        let rules = self.rules;
        let view = self.view();
        let core = view.game.rules;
        let kind = *rules[spec.foe].unit;
        let difficulty = &rules[view.state.journey.difficulty];
        let mut free =
            core.spawns.ids_where(|spawn| spawn.kind == kind).filter(|&unit| view.game.life(unit) == Life::Away);
        let Some(unit) = free.next() else { return };
        drop(free);
        let level = view.level_of(*rules[pack].area);
        let is_elite = spec.is_elite(rules);
        let scaled = |base, per_level: u32, elite: u32, harder| {
            share(share(share(base, 100 + per_level * (level - 1)), if is_elite { elite } else { 100 }), harder)
        };
        let per_level = &rules.foes.per_level;
        let elite = &rules.foes.elite;
        let hp = scaled(core[kind].hp, per_level.hp_percent.get(), elite.hp_percent.get(), difficulty.hp_percent.get());
        let base = core[kind].attack.map_or(0, |attack| attack.damage);
        let damage =
            scaled(base, per_level.damage_percent.get(), elite.damage_percent.get(), difficulty.damage_percent.get());
        let at = rules.lay(view.zone()).nearest_open(at);
        self.core.spawn_reserve(unit, at, (self.here() - at).normalize_or(Vec2::Y), hp);
        let ready = vec![Ticks::ZERO; spec.specials(rules).count()];
        let home = self.at(unit);
        let (striking, habit) = Default::default();
        self.state.foes.insert(
            unit,
            ActiveEnemy { spec, pack, place, level, damage, home, is_alert: false, phase: 0, ready, striking, habit },
        );
    }

    /// Summons up to `count` enemies, keeping the pack's living summons to twice `count` at most.
    pub(super) fn summon(&mut self, by: UnitId, foe: FoeId, count: u32) {
        let Some(pack) = self.state.foes.get(&by).map(|caller| caller.pack) else { return };
        let already =
            self.view().foes().filter(|(_, other)| other.pack == pack && other.place.is_none()).count() as u32;
        for _ in 0..count.min((2 * count).saturating_sub(already)) {
            let at = self.at(by) + self.state.dice.direction() * (PACK_RADIUS + self.view().girth(by));
            self.field(EnemySpec { foe, wrongs: Vec::new() }, pack, None, at);
        }
        self.alert_pack(pack);
    }

    pub(super) fn dismiss(&mut self, unit: UnitId) {
        self.state.foes.remove(&unit);
        self.cleanse(unit);
        self.core.withdraw(unit);
        if self.view().me().intent.target() == Some(unit) {
            self.core.instruct(self.unit, Intent::Idle);
        }
    }

    /// Handles the death of an enemy or the escorted NPC.
    pub(super) fn on_unit_died(&mut self, unit: UnitId) {
        self.cleanse(unit);
        let Some(ActiveEnemy { spec, pack, place, level, .. }) = self.state.foes.get(&unit).cloned() else {
            return self.lose_escort();
        };
        self.scatter(pack);
        let (rules, at, Some(place)) = (self.rules, self.at(unit), place) else { return };
        let is_elite = spec.is_elite(rules);
        let worth =
            share(rules[spec.foe].worth_percent.get(), if is_elite { rules.foes.elite.xp_percent.get() } else { 100 });
        self.earn(Feat::Foe, level, worth);
        self.drop_loot(if is_elite { &rules.loot.elite } else { &rules.loot.foe }, at, level);
        let chance = self.view().sheet()[Effect::GrainFind];
        if self.state.dice.chance(chance) {
            self.leave_at(at, Find::Goods(*rules.loot.grain, 1));
        }
        let size = self.view().wave_of(pack).len();
        let fallen = &mut self.state.journey.packs[pack.index()].1;
        fallen.insert(place);
        if fallen.len() >= size {
            self.end_wave(pack, at);
        }
    }

    fn end_wave(&mut self, id: PackId, at: Vec2) {
        let pack = &self.rules[id];
        let level = self.view().level_of(*self.rules[id].area);
        let (wave, fallen) = &mut self.state.journey.packs[id.index()];
        *wave += 1;
        *fallen = Default::default();
        if pack.ambush || pack.waves.get() > 1 {
            self.earn(Feat::Wave, level, 100);
        }
        if self.view().is_cleared(id) {
            let summoned: Vec<_> =
                self.view().foes().filter(|(_, foe)| foe.pack == id).map(|(unit, _)| unit.id).collect();
            for unit in summoned {
                self.dismiss(unit);
            }
            self.drop_loot(&pack.spoils, at, level);
            self.tell(Event::Cleared(id));
        }
    }
}
