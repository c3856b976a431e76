//! Finds the fights in a game's journal, and keeps what is needed to summarise each and to run it again.
//!
//! A fight begins with a hit between one of the player's units and an enemy that can hit back. Every enemy of that
//! zone, or of that raid, then counts as part of it. It ends when everyone on one side has fallen and not come back to
//! it, when the game is won or lost, or after a lull.

mod ledger;
mod summary;

use std::collections::{BTreeMap, BTreeSet};

use bevy::ecs::prelude::*;

use self::ledger::Ledger;
pub use self::summary::{Ending, FightSummary, Fighter};
use crate::{
    data::{TICKS_PER_SECOND, Ticks},
    sim::{
        Cause, Entry, Fact, Game, ItemId, Life, Order, Raid, Rules, SkillId, Snapshot, UnitId, WIPE_HEALING, ZoneId,
    },
};

/// A fight ends as disengaged after this long with no hit.
const LULL: Ticks = Ticks(10 * TICKS_PER_SECOND);

/// Tracks fights. A [`Session`](super::Session) updates this resource if its world has one.
#[derive(Resource, Default, Clone)]
pub struct Encounters {
    open: Option<OpenFight>,
    /// A fight is not lost while one of these units is alive and has yet to join it.
    expected: Vec<UnitId>,
    /// Finished fights, kept until a caller removes them.
    pub finished: Vec<Fight>,
}

#[derive(Clone)]
pub struct Fight {
    pub summary: FightSummary,
    /// The game state just before the tick or the order that caused the first hit.
    pub start_state: Snapshot,
    /// The orders carried out since `start_state`.
    pub orders: Vec<(Ticks, Order)>,
    pub party: Vec<UnitId>,
    pub enemies: Vec<UnitId>,
    /// The items that the party wore, stood near or used.
    pub items: Vec<ItemId>,
    pub has_casts: bool,
    pub closed_at: Ticks,
    pub closing_hash: String,
}

#[derive(Clone)]
struct OpenFight {
    start_state: Snapshot,
    orders: Vec<(Ticks, Order)>,
    first_hit: Ticks,
    last_hit: Ticks,
    /// The zone that each group of enemies came from, and whether the group is a raid.
    zones: BTreeSet<(ZoneId, bool)>,
    party: BTreeMap<UnitId, Ledger>,
    enemies: BTreeMap<UnitId, Ledger>,
    /// The player's units that have not dealt or taken a hit yet. HP that they gain counts if they join later.
    reserves: BTreeMap<UnitId, Ledger>,
    /// Each Skill's cast count and total damage.
    skills: BTreeMap<SkillId, (u32, u64)>,
    /// How often each consumable was used.
    consumed: BTreeMap<ItemId, u32>,
}

impl Encounters {
    pub fn expecting(party: &[UnitId]) -> Self {
        Self { expected: party.to_vec(), ..Self::default() }
    }

    /// Whether the next step could begin a fight, and so needs a snapshot from before it.
    pub(super) fn is_quiet(&self) -> bool {
        self.open.is_none()
    }

    /// Processes one tick, or one `order` that was carried out. Returns the fight that it ended, if any.
    pub(super) fn observe(
        &mut self,
        game: Game,
        before: Option<Snapshot>,
        order: Option<&Order>,
        entries: &[Entry],
    ) -> Option<&Fight> {
        if let Some(start_state) = before.filter(|_| entries.iter().any(|entry| opponents(game, &entry.fact).is_some()))
        {
            let first_hit = game.now();
            let last_hit = game.now();
            let (orders, zones, party, enemies, reserves, skills, consumed) = Default::default();
            self.open = Some(OpenFight {
                start_state,
                orders,
                first_hit,
                last_hit,
                zones,
                party,
                enemies,
                reserves,
                skills,
                consumed,
            });
        }
        let fight = self.open.as_mut()?;
        fight.orders.extend(order.map(|order| (game.now(), order.clone())));
        for index in 0..entries.len() {
            fight.note(game, &entries[index..]);
        }

        let is_coming = |unit: UnitId| {
            let view = game.unit(unit);
            let has_joined = fight.party.contains_key(&unit);
            let is_sent = view.intent.target().is_some_and(|target| fight.enemies.contains_key(&target));
            view.is_alive() && !has_joined && (is_sent || self.expected.contains(&unit))
        };
        let ending = match () {
            () if fight.enemies.values().all(|ledger| ledger.fighter.hp_left == 0) => Ending::Won,
            () if fight.party.values().all(|ledger| ledger.is_out) && !game.party().any(is_coming) => Ending::Lost,
            () if let Some(over) = game.over() => {
                if over.is_won {
                    Ending::Won
                } else {
                    Ending::Lost
                }
            }
            () if game.now() >= fight.last_hit + LULL => Ending::Disengaged,
            () => return None,
        };
        self.close(game, ending)
    }

    pub(super) fn close(&mut self, game: Game, ending: Ending) -> Option<&Fight> {
        let fight = self.open.take()?;
        let items = fight.party.values().flat_map(Ledger::items).chain(fight.consumed.keys().copied());
        let items: BTreeSet<_> = items.collect();
        self.finished.push(Fight {
            summary: fight.summary(game.rules, ending),
            items: items.into_iter().collect(),
            has_casts: !fight.skills.is_empty(),
            party: fight.party.into_keys().collect(),
            enemies: fight.enemies.into_keys().collect(),
            start_state: fight.start_state,
            orders: fight.orders,
            closed_at: game.now(),
            closing_hash: game.snapshot().hash(),
        });
        self.finished.last()
    }
}

/// The player's unit and its enemy, if `fact` is a hit between such a pair. The poison of one that is long dead is no
/// fight.
fn opponents(game: Game, fact: &Fact) -> Option<(UnitId, UnitId)> {
    let rules = game.rules;
    let Fact::Hit { attacker, target, cause, .. } = *fact else { return None };
    if matches!(cause, Cause::Status { .. })
        && matches!(game.life(attacker), Life::Defeated { at, .. } if at < game.now())
    {
        return None;
    }
    let (own, enemy) = if rules.is_players(attacker) { (attacker, target) } else { (target, attacker) };
    (rules.is_players(own) && !rules.is_players(enemy) && rules.may_attack(enemy, own)).then_some((own, enemy))
}

impl OpenFight {
    /// Counts the first entry of `pending`. The rest are needed only to open new ledgers.
    fn note(&mut self, game: Game, pending: &[Entry]) {
        let fact = &pending[0].fact;
        if let Some((own, enemy)) = opponents(game, fact) {
            self.last_hit = game.now();
            self.enlist(game, own, enemy, pending);
        }
        match *fact {
            Fact::Hit { attacker, target, cause, damage, blocked, hp } => {
                let Some(victim) = self.ledger(target) else { return };
                victim.take_hit(game, target, damage, blocked, hp);
                let lost = u64::from(hp.before - hp.after);
                if let Some(striker) = self.ledger(attacker).filter(|_| attacker != target) {
                    striker.fighter.dealt += lost;
                    striker.is_out &= striker.fighter.hp_left == 0 || matches!(cause, Cause::Status { .. });
                    if cause == Cause::Unit(attacker) {
                        striker.credit_weapons(game, attacker, damage, hp);
                    }
                }
                if let Cause::Skill(skill) = cause {
                    self.skills.entry(skill).or_default().1 += lost;
                }
            }
            Fact::Cast { skill, .. } => self.skills.entry(skill).or_default().0 += 1,
            Fact::Used { item, .. } => *self.consumed.entry(item).or_default() += 1,
            Fact::Healed { unit, hp, cause } if cause != WIPE_HEALING => {
                if let Some(ledger) = self.ledger(unit) {
                    ledger.heal(hp);
                }
            }
            Fact::Bonus { unit, source, gained, hp, max_hp, .. } => {
                if let Some(ledger) = self.ledger(unit) {
                    ledger.change_bonus(source, gained, hp, max_hp);
                }
            }
            Fact::Respawned { unit, hp, .. } => {
                if let Some(ledger) = self.ledger(unit) {
                    ledger.respawn(hp);
                }
            }
            _ => {}
        }
    }

    fn enlist(&mut self, game: Game, own: UnitId, enemy: UnitId, pending: &[Entry]) {
        let rules = game.rules;
        let group_of = |unit| (game.home(unit).zone, game.component::<Raid>(unit).is_some());
        let group = group_of(enemy);
        if self.zones.is_empty() {
            let ledgers = game.party().map(|unit| (unit, Ledger::open(game, unit, pending)));
            self.reserves.extend(ledgers.filter(|(_, ledger)| ledger.fighter.hp > 0));
        }
        if self.zones.insert(group) {
            let camp = game.unit_ids().filter(|&unit| group_of(unit) == group && rules.may_attack(unit, own));
            let ledgers = camp.map(|unit| (unit, Ledger::open(game, unit, pending)));
            self.enemies.extend(ledgers.filter(|(_, ledger)| ledger.fighter.hp > 0));
        }
        self.party
            .entry(own)
            .or_insert_with(|| self.reserves.remove(&own).unwrap_or_else(|| Ledger::open(game, own, pending)));
        self.enemies.entry(enemy).or_insert_with(|| Ledger::open(game, enemy, pending));
    }

    fn ledger(&mut self, unit: UnitId) -> Option<&mut Ledger> {
        self.party.get_mut(&unit).or(self.enemies.get_mut(&unit)).or(self.reserves.get_mut(&unit))
    }

    fn summary(&self, rules: &Rules, ending: Ending) -> FightSummary {
        let party = || self.party.values();
        let saved: Vec<_> = party().filter(|ledger| ledger.was_saved()).map(|ledger| &*ledger.fighter.name).collect();
        let verdict = match party().map(Ledger::hits_bought).sum() {
            _ if !party().any(Ledger::has_items) => "No gear was used.".into(),
            _ if !saved.is_empty() => format!("Gear kept {} standing.", saved.join(" and ")),
            0 if party().any(|ledger| ledger.has_more_than_hp(rules)) => {
                match party().map(Ledger::damage_added).sum() {
                    0_u64 => "Gear changed the party's stats; the what-ifs show to what effect.".into(),
                    added => format!("Gear added {added} damage."),
                }
            }
            0 => "Against the same hits, gear kept nobody standing.".into(),
            count => format!("Gear bought {} more, for units that still fell.", ledger::hits(count)),
        };
        let times = |count: u32| if count == 1 { "once".into() } else { format!("{count} times") };
        let skills = self.skills.iter().map(|(&skill, &(casts, damage))| {
            let damage = if rules[skill].is_harmless() { String::new() } else { format!(", for {damage} damage") };
            format!("{} was cast {}{damage}.", rules[skill].name, times(casts))
        });
        let consumed =
            self.consumed.iter().map(|(&item, &uses)| format!("{} was used {}.", rules[item].name, times(uses)));
        let place =
            |&(zone, is_raid): &(ZoneId, bool)| format!("{}{}", rules[zone].name, if is_raid { " raid" } else { "" });
        let fighters = |side: &BTreeMap<_, Ledger>| side.values().map(|ledger| ledger.fighter.clone()).collect();
        FightSummary {
            place: self.zones.iter().map(place).collect::<Vec<_>>().join(" and "),
            start: self.first_hit,
            length: self.last_hit - self.first_hit,
            ending,
            party: fighters(&self.party),
            enemies: fighters(&self.enemies),
            hp_from_equipping: party().map(|ledger| ledger.hp_from_equipping).sum(),
            hp_from_auras: party().map(|ledger| ledger.hp_from_auras).sum(),
            verdict,
            findings: party().flat_map(|ledger| ledger.findings(rules)).chain(skills).chain(consumed).collect(),
        }
    }
}
