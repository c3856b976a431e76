//! States as a word, an icon and a colour together (GNFR-006), for every panel that shows them.

use std::mem::discriminant;

use bevy_egui::egui::Color32;
use egui_phosphor::fill as glyph;

use super::Hud;
use crate::{
    data::capitalised,
    playback::narration::changes_in_words,
    sim::{
        BonusSource, BuildingId, BuildingView, Cause, Effect, Intent, ItemId, Modifiers, Order, Purpose, Raid, Rules,
        Stance, StandingOrders, Stats, UnitId, UnitView, stat_changes,
    },
    ui::theme,
};

pub struct Status {
    pub text: String,
    pub color: Color32,
}

impl Status {
    pub fn new(icon: &str, word: impl std::fmt::Display, color: Color32) -> Self {
        Self { text: format!("{icon} {word}"), color }
    }
}

impl Hud<'_> {
    pub fn building_status(&self, building: BuildingId) -> Status {
        let game = self.game;
        let rules = self.game.rules;
        let Some(placed) = game.building(building) else {
            return match game.is_destroyed(building) {
                true => Status::new(glyph::FIRE, "Destroyed", theme::ALARM),
                false => Status::new(glyph::MAP_PIN, "Not placed", theme::DIM),
            };
        };
        let wait = placed.remaining.countdown();
        if rules[building].generates.is_some() {
            let Some((good, amount)) = game.next_output(building) else {
                return Status::new(glyph::PROHIBIT, "Deposit used up", theme::DIM);
            };
            let left = game.deposit_left(building).map_or(String::new(), |left| format!(", {left} left"));
            return Status::new(
                glyph::PLANT,
                format!("+{amount} {} in {wait}{left}", rules[good].name),
                theme::POSITIVE,
            );
        }
        let repeated = game.repeated_at(building);
        if let Some(job) = placed.job {
            let icon = if repeated == Some(job) { glyph::REPEAT } else { glyph::HOURGLASS_MEDIUM };
            return Status::new(icon, format!("{}, {wait}", rules[job].name), theme::PROGRESS);
        }
        if let Some(recipe) = repeated {
            let missing = rules[recipe].inputs.iter().find(|&&(thing, need)| game.stock(thing) < need);
            let awaited = match missing {
                Some(&(thing, _)) => rules.name_of(thing),
                None if game.lacks_slot_for(recipe) => "a free slot",
                None => "its turn",
            };
            return Status::new(glyph::REPEAT, format!("{} waits for {awaited}", rules[recipe].name), theme::DIM);
        }
        if rules.recipes_at(building).next().is_none() {
            let fighter = rules.unit_of(building).filter(|&unit| rules.kind_of(unit).attack.is_some());
            return match fighter.map(|unit| game.unit(unit).intent.target()) {
                Some(Some(target)) => {
                    Status::new(glyph::SWORD, format!("Attacking {}", rules.unit_name(target)), theme::WARNING)
                }
                Some(None) => Status::new(glyph::EYE, "On watch", theme::DIM),
                None => Status::new(glyph::HOUSE, "Standing", theme::DIM),
            };
        }
        let ready: Vec<_> = rules.recipes_at(building).filter(|&recipe| game.allows(&Order::Start(recipe))).collect();
        let subject = match ready[..] {
            [] => return Status::new(glyph::MOON, "Idle: no Recipe can start", theme::DIM),
            [only] => format!("{} is", rules[only].name),
            _ => format!("{} Recipes are", ready.len()),
        };
        Status::new(glyph::WARNING_CIRCLE, format!("Idle: {subject} ready to start"), theme::WARNING)
    }

    /// The progress of a Building's job or next output, from 0 to 1.
    pub fn building_progress(&self, placed: BuildingView) -> Option<f32> {
        let rules = self.game.rules;
        let whole =
            placed.job.map(|job| rules[job].duration).or(rules[placed.id].generates.map(|output| output.every))?;
        placed.is_working().then(|| 1.0 - placed.remaining.share_of(whole))
    }

    pub fn is_defenceless(&self, unit: UnitId) -> bool {
        self.game.rules.is_commanded(unit) && self.recent.is_defenceless(self.game, self.moment, unit)
    }

    /// `in_full` names the target, where there is room for that.
    pub fn unit_status(&self, unit: &UnitView, in_full: bool) -> Status {
        let either = |full: String, short: &str| if in_full { full } else { short.into() };
        let orders = self.game.component::<StandingOrders>(unit.id);
        let stance = orders.and_then(StandingOrders::stance);
        let queued = orders.map(|orders| orders.queue().len()).filter(|&count| count > 0 && in_full);
        let mut status = match (self.game.returns_in(unit.id), unit.intent) {
            (Some(wait), _) => Status::new(
                glyph::SKULL,
                either(format!("Defeated, back in {}", wait.countdown()), &format!("Back {}", wait.countdown())),
                theme::ALARM,
            ),
            _ if !unit.is_alive() && self.game.rules.kind_of(unit.id).structure.is_some() => {
                Status::new(glyph::FIRE, "Destroyed", theme::ALARM)
            }
            _ if !unit.is_alive() => Status::new(glyph::SKULL, "Defeated", theme::ALARM),
            _ if self.is_defenceless(unit.id) => {
                Status::new(glyph::WARNING, either("Under attack, no orders".into(), "No orders"), theme::ALARM)
            }
            (_, Intent::Idle) if stance == Some(Stance::Holding) => {
                Status::new(glyph::SHIELD, "Holding", theme::PROGRESS)
            }
            (_, Intent::Idle | Intent::Move { .. }) if stance.is_some() => {
                Status::new(glyph::SWORD, "Advancing", theme::WARNING)
            }
            (_, Intent::Idle) => Status::new(glyph::MOON, "Idle", theme::DIM),
            (_, Intent::Move { .. }) if let Some(&Raid(zone)) = self.game.component(unit.id) => {
                Status::new(glyph::FOOTPRINTS, format!("Raiding the {}", self.game.rules[zone].name), theme::WARNING)
            }
            (_, Intent::Move { .. }) => Status::new(glyph::FOOTPRINTS, "Moving", theme::PROGRESS),
            (_, Intent::Return { .. }) => Status::new(glyph::FOOTPRINTS, "Returning home", theme::PROGRESS),
            (_, Intent::Flee { .. }) => Status::new(glyph::FOOTPRINTS, "Fleeing", theme::WARNING),
            (_, Intent::Attack { target, .. }) => Status::new(
                glyph::SWORD,
                either(format!("Attacking {}", self.game.rules.unit_name(target)), "Attacking"),
                theme::WARNING,
            ),
        };
        status.text.extend(queued.map(|count| format!(", then {count} more")));
        status
    }

    /// What most of the living among `units` are doing, unless any is under attack with no orders.
    pub(super) fn group_status(&self, units: &[UnitId]) -> Status {
        /// A large group is judged by a sample.
        const SAMPLE: usize = 15;

        let living = || units.iter().copied().filter(|&unit| self.game.life(unit).is_alive());
        let sample: Vec<_> =
            living().step_by(units.len().div_ceil(SAMPLE).max(1)).map(|unit| self.game.unit(unit)).collect();
        let alike = |unit: &&UnitView| {
            sample.iter().filter(|other| discriminant(&other.intent) == discriminant(&unit.intent)).count()
        };
        let typical =
            living().find(|&unit| self.is_defenceless(unit)).or(sample.iter().max_by_key(alike).map(|unit| unit.id));
        self.unit_status(&self.game.unit(typical.unwrap_or(units[0])), false)
    }

    /// The colour of a unit's health bar.
    pub fn side_color(&self, unit: UnitId) -> Color32 {
        let rules = self.game.rules;
        let kind = rules.kind_of(unit);
        match (rules.is_players(unit), kind.attack.is_some() || kind.structure.is_some()) {
            (true, _) => theme::POSITIVE,
            (false, true) => theme::NEGATIVE,
            (false, false) => theme::PARCHMENT,
        }
    }
}

/// A unit's maximum HP as a sum: "100 + 5 Sword + 10 Armor = 115 HP".
pub fn hp_sum(rules: &Rules, base: u32, modifiers: &Modifiers) -> String {
    let mut bonuses: Vec<_> = modifiers.bonuses(base).collect();
    bonuses.retain(|bonus| bonus.hp > 0 || rules[bonus.source.item()].gives.is_empty());
    bonuses.sort_by_key(|bonus| bonus.source.item());
    let bonuses: String =
        bonuses.iter().map(|bonus| format!(" + {} {}", bonus.hp, rules[bonus.source.item()].short)).collect();
    let max = modifiers.max_hp(base);
    let boosted = max - base - modifiers.bonuses(base).map(|bonus| bonus.hp).sum::<u32>();
    let bonuses = if boosted > 0 { format!("{bonuses} + {boosted} boost") } else { bonuses };
    if bonuses.is_empty() { format!("{max} HP") } else { format!("{base}{bonuses} = {max} HP") }
}

/// How many hits of its hardest-hitting enemy a unit survives from full health, and that enemy's name.
pub fn hits_survived<'r>(rules: &'r Rules, unit: &UnitView, modifiers: &Modifiers) -> Option<(u32, &'r str)> {
    let side = rules.kind_of(unit.id).side;
    let enemies = rules.kinds.iter().filter(|(_, kind)| rules[kind.side].attacks.contains(&side));
    let hits =
        enemies.filter_map(|(_, kind)| Some((Stats::of(kind, &Modifiers::of_kind(kind)).attack?.damage, &*kind.name)));
    let (damage, enemy) = hits.max_by_key(|&(damage, _)| damage)?;
    Some(((modifiers.max_hp(unit.health.base()) - 1).checked_div(modifiers.damage_taken(damage))?, enemy))
}

/// Words the result of [`hits_survived`]: "survives 10 Monster hits".
pub fn survives((hits, enemy): (u32, &str)) -> String {
    format!("survives {hits} {enemy} {}", if hits == 1 { "hit" } else { "hits" })
}

/// The verb for using `item`, and what that would do for `unit`.
pub(super) fn use_of_item(rules: &Rules, unit: &UnitView, item: ItemId) -> (&'static str, String) {
    match &rules[item].purpose {
        Purpose::Deploy(_) => ("Deploy", effect_of(rules, unit, BonusSource::Aura(item))),
        Purpose::Consume { effects, .. } => ("Use", effect_of_using(rules, unit, item, effects)),
        Purpose::Wear { .. } | Purpose::Input => ("Equip", effect_of(rules, unit, BonusSource::Gear(item))),
    }
}

/// What a bonus would do for a unit: "100 + 10 Armor = 110 HP; survives 10 Monster hits (was 9)".
pub fn effect_of(rules: &Rules, unit: &UnitView, source: BonusSource) -> String {
    let base = unit.health.base();
    let after = unit.modifiers.with_item(rules, source);
    let is_hp_alone = rules[source.item()].gives.is_empty();
    let hits = match [unit.modifiers, &after].map(|modifiers| hits_survived(rules, unit, modifiers)) {
        [Some((was, _)), Some(now)] if was != now.0 => format!("; {} (was {was})", survives(now)),
        [_, Some(_)] if is_hp_alone => "; survives no extra hit".into(),
        _ => String::new(),
    };
    let changes = || capitalised(&changes_in_words(&stat_changes(rules.kind_of(unit.id), unit.modifiers, &after)));
    (if is_hp_alone { hp_sum(rules, base, &after) } else { changes() }) + &hits
}

/// What a consumable would do for the unit that uses it: "HP 55→95; damage 15→21 for 20 s".
pub fn effect_of_using(rules: &Rules, unit: &UnitView, item: ItemId, effects: &[Effect]) -> String {
    let mut hp = unit.health.current();
    let parts = effects.iter().map(|effect| match *effect {
        Effect::Heal(_) if hp == unit.health.max() => "already at full HP".into(),
        Effect::Heal(amount) => {
            let before = hp;
            hp = hp.saturating_add(amount).min(unit.health.max());
            format!("HP {before}→{hp}")
        }
        Effect::Boost { ref gives, lasts } => {
            let mut after = unit.modifiers.clone();
            after.add_boost(Cause::Item { item, by: unit.id }, gives, lasts);
            format!("{} for {lasts}", changes_in_words(&stat_changes(rules.kind_of(unit.id), unit.modifiers, &after)))
        }
        _ => rules.effects_in_words(std::slice::from_ref(effect)),
    });
    capitalised(&parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; "))
}
