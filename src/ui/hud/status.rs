//! States as a word, an icon and a colour together (GNFR-006), for every panel that shows them.

use bevy_egui::egui::Color32;
use egui_phosphor::fill as glyph;

use super::Hud;
use crate::{
    sim::{BonusSource, BuildingId, BuildingView, Intent, Modifiers, Order, Rules, UnitId, UnitView},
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
            return Status::new(glyph::MAP_PIN, "Not placed", theme::DIM);
        };
        let wait = placed.remaining.countdown();
        if let Some(output) = rules[building].generates {
            return Status::new(
                glyph::PLANT,
                format!("+{} {} in {wait}", output.amount, rules[output.good].name),
                theme::POSITIVE,
            );
        }
        if let Some(job) = placed.job {
            return Status::new(glyph::HOURGLASS_MEDIUM, format!("{}, {wait}", rules[job].name), theme::PROGRESS);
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
        Some(1.0 - placed.remaining.share_of(whole))
    }

    pub fn is_defenceless(&self, unit: UnitId) -> bool {
        self.game.rules.is_players(unit) && self.recent.is_defenceless(self.game, self.moment, unit)
    }

    /// `in_full` names the target, where there is room for that.
    pub fn unit_status(&self, unit: &UnitView, in_full: bool) -> Status {
        let either = |full: String, short: &str| if in_full { full } else { short.into() };
        match (self.game.returns_in(unit.id), unit.intent) {
            (Some(wait), _) => Status::new(
                glyph::SKULL,
                either(format!("Defeated, back in {}", wait.countdown()), &format!("Back {}", wait.countdown())),
                theme::ALARM,
            ),
            _ if !unit.is_alive() => Status::new(glyph::SKULL, "Defeated", theme::ALARM),
            _ if self.is_defenceless(unit.id) => {
                Status::new(glyph::WARNING, either("Under attack, no orders".into(), "No orders"), theme::ALARM)
            }
            (_, Intent::Idle) => Status::new(glyph::MOON, "Idle", theme::DIM),
            (_, Intent::Move { .. }) => Status::new(glyph::FOOTPRINTS, "Moving", theme::PROGRESS),
            (_, Intent::Return { .. }) => Status::new(glyph::FOOTPRINTS, "Returning home", theme::PROGRESS),
            (_, Intent::Flee { .. }) => Status::new(glyph::FOOTPRINTS, "Fleeing", theme::WARNING),
            (_, Intent::Attack { target, .. }) => Status::new(
                glyph::SWORD,
                either(format!("Attacking {}", self.game.rules.unit_name(target)), "Attacking"),
                theme::WARNING,
            ),
        }
    }

    /// The colour of a unit's health bar.
    pub fn side_color(&self, unit: UnitId) -> Color32 {
        let rules = self.game.rules;
        match (rules.is_players(unit), rules.kind_of(unit).attack) {
            (true, _) => theme::POSITIVE,
            (false, Some(_)) => theme::NEGATIVE,
            (false, None) => theme::PARCHMENT,
        }
    }
}

/// A unit's maximum HP as a sum: "100 + 5 Sword + 10 Armor = 115 HP".
pub fn hp_sum(rules: &Rules, base: u32, modifiers: &Modifiers) -> String {
    let mut bonuses: Vec<_> = modifiers.bonuses(base).collect();
    bonuses.sort_by_key(|bonus| bonus.source.item());
    let bonuses: String =
        bonuses.iter().map(|bonus| format!(" + {} {}", bonus.hp, rules[bonus.source.item()].short)).collect();
    let max = modifiers.max_hp(base);
    if bonuses.is_empty() { format!("{max} HP") } else { format!("{base}{bonuses} = {max} HP") }
}

/// How many hits of its hardest-hitting enemy a unit survives from full health, and that enemy's name.
pub fn hits_survived(rules: &Rules, unit: UnitId, max_hp: u32) -> Option<(u32, &str)> {
    let side = rules.kind_of(unit).side;
    let enemies = rules.kinds.iter().filter(|(_, kind)| rules[kind.side].attacks.contains(&side));
    let hits = enemies.filter_map(|(_, kind)| Some((kind.attack?.damage, &*kind.name)));
    let (damage, enemy) = hits.max_by_key(|&(damage, _)| damage).filter(|&(damage, _)| damage > 0)?;
    Some(((max_hp - 1) / damage, enemy))
}

/// Words the result of [`hits_survived`]: "survives 10 Monster hits".
pub fn survives((hits, enemy): (u32, &str)) -> String {
    format!("survives {hits} {enemy} {}", if hits == 1 { "hit" } else { "hits" })
}

/// What a bonus would do for a unit: "100 + 10 Armor = 110 HP; survives 10 Monster hits (was 9)".
pub fn effect_of(rules: &Rules, unit: &UnitView, source: BonusSource) -> String {
    let base = unit.health.base();
    let mut after = unit.modifiers.clone();
    if !after.has(source) {
        after.add_item(rules, source);
    }
    let hits = match [unit.health.max(), after.max_hp(base)].map(|max_hp| hits_survived(rules, unit.id, max_hp)) {
        [Some((was, _)), Some(now)] if was != now.0 => format!("; {} (was {was})", survives(now)),
        [_, Some(_)] => "; survives no extra hit".into(),
        _ => String::new(),
    };
    hp_sum(rules, base, &after) + &hits
}
