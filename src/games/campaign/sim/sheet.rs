//! The hero's character sheet: the sum of all modifiers, and the values that the rules derive from it.

use std::ops::Index;

use super::{ItemRoll, PowerSlot, View};
use crate::{
    data::{Metres, Seconds, Ticks},
    games::campaign::rules::{
        Campaign, ClassId, Effect, Effects, Element, PassiveId, Power, SiteKind, StatId, Strike, share,
    },
    sim::{ItemId, Rules, UnitKind},
};

#[derive(Clone)]
pub struct Sheet<'w> {
    pub(super) rules: &'w Campaign,
    core: &'w Rules,
    class: Option<ClassId>,
    sums: [u32; Effect::COUNT],
    /// The equipped items. Each adds its share of base HP, as in the strategy game's Baseline scenario.
    worn: Vec<ItemId>,
    pub ranks: Vec<(PassiveId, u32)>,
}

impl Index<Effect> for Sheet<'_> {
    type Output = u32;

    fn index(&self, effect: Effect) -> &u32 {
        &self.sums[effect as usize]
    }
}

impl<'w> View<'w> {
    pub fn sheet(self) -> Sheet<'w> {
        self.sheet_if(None, None, None)
    }

    /// Previews the sheet with one more point in a stat, with `piece` equipped, or with `class` chosen.
    pub fn sheet_if(self, point: Option<StatId>, piece: Option<&ItemRoll>, class: Option<ClassId>) -> Sheet<'w> {
        let rules = self.rules;
        let hero = &rules.hero;
        let state = &self.state.hero;
        let class = class.or(state.class);
        let points = |stat: StatId| state.points[stat.index()] + u32::from(point == Some(stat));
        let mut sheet = Sheet {
            rules,
            core: self.game.rules,
            class,
            sums: [0; Effect::COUNT],
            worn: Vec::new(),
            ranks: Vec::new(),
        };
        sheet.add(&hero.born_with, 1);
        sheet.add(&hero.levels.each_gives, state.level - 1);
        for (id, stat) in hero.stats.iter() {
            sheet.add(&stat.gives, points(id));
        }
        if let Some(class) = class {
            sheet.add(&rules[class].gives, 1);
        }
        for (id, passive) in hero.passives.iter().filter(|(_, passive)| Some(*passive.class) == class) {
            if self.holds_as(&passive.unlock, class) {
                let earned = points(*passive.primary) + passive.secondary.as_ref().map_or(0, |stat| points(**stat) / 2);
                let rank = (passive.levels.from.get() + earned).min(passive.levels.to.get());
                sheet.add(&passive.formula, rank);
                sheet.ranks.push((id, rank));
            }
        }
        let kept = self
            .worn()
            .map(|(_, make)| make)
            .filter(|make| piece.is_none_or(|new| self.slot_of(new) != self.slot_of(make)));
        for make in kept.chain(piece) {
            for (effect, amount) in make.effects(rules) {
                sheet.raise(effect, amount);
            }
            sheet.worn.push(*rules[make.gear].item);
        }
        if let Some(SiteKind::Shrine { gives, .. }) = state.blessing.map(|(shrine, _)| &rules[shrine].kind) {
            let strength = 100 + sheet[Effect::Blessing];
            for (&effect, amount) in gives.iter() {
                sheet.raise(effect, share(amount.get(), strength));
            }
        }
        sheet
    }
}

impl<'w> Sheet<'w> {
    fn add(&mut self, effects: &Effects, times: u32) {
        for (&effect, amount) in effects.iter() {
            self.raise(effect, amount.get().saturating_mul(times));
        }
    }

    fn raise(&mut self, effect: Effect, amount: u32) {
        /// The cap on each sum: far above any real value, and low enough that adding two cannot overflow.
        const MOST: u32 = 1_000_000;
        self.sums[effect as usize] = self[effect].saturating_add(amount).min(MOST);
    }

    pub fn more(&self, base: u32, effect: Effect) -> u32 {
        share(base, 100 + self[effect])
    }

    pub fn farther(&self, base: Metres, effect: Effect) -> f32 {
        base.get() * (100 + self[effect]) as f32 / 100.0
    }

    pub fn longer(&self, base: Seconds, effect: Effect) -> Ticks {
        Ticks(self.more(base.ticks().0 as u32, effect).into())
    }

    /// `base`, shortened by the percentage speed bonus `effect`, to the nearest tick.
    pub fn sooner(&self, base: Seconds, effect: Effect) -> Ticks {
        let speed = u64::from(100 + self[effect]);
        Ticks((base.ticks().0 * 100 + speed / 2) / speed)
    }

    pub fn strike(&self) -> &'w Strike {
        self.class.map_or(&self.rules.hero.attack, |class| &self.rules[class].attack)
    }

    pub fn power(&self, which: PowerSlot) -> Option<&'w Power> {
        let class = &self.rules[self.class?];
        Some(if which == PowerSlot::Power { &class.power } else { &class.ultimate })
    }

    fn kind(&self) -> &'w UnitKind {
        self.core.kind_of(*self.rules.hero.unit)
    }

    pub fn base_hp(&self) -> u32 {
        self.kind().hp + self[Effect::Life]
    }

    pub fn max_hp(&self) -> u32 {
        self.worn.iter().fold(self.base_hp(), |sum, &item| sum.saturating_add(self.core[item].hp.of(self.base_hp())))
    }

    /// `percent` of the hero's damage, with the `Might` and `Damage` modifiers included.
    pub fn damage(&self, percent: u32) -> u32 {
        let base = self.kind().attack.map_or(0, |attack| attack.damage) + self[Effect::Might];
        share(base, self.more(percent, Effect::Damage))
    }

    pub fn attack_damage(&self) -> u32 {
        self.damage(self.strike().damage_percent.get())
    }

    pub fn attack_every(&self) -> Ticks {
        self.sooner(self.strike().seconds, Effect::AttackSpeed).max(Ticks(1))
    }

    pub fn power_damage(&self, power: &Power) -> u32 {
        self.damage(self.more(power.damage_percent.get(), Effect::Burst))
    }

    pub fn power_shield(&self, power: &Power) -> u32 {
        share(self.max_hp(), self.more(power.shield_percent.get(), Effect::Shield))
    }

    /// The movement speed, in metres a second.
    pub fn speed(&self) -> f32 {
        self.kind().speed * (100 + self[Effect::MoveSpeed]) as f32 / 100.0
    }

    pub fn resistance(&self, element: Element) -> u32 {
        let sum = match element {
            Element::Physical => self[Effect::Armor],
            Element::Umbral => self[Effect::Warding],
            Element::Divine => 0,
        };
        sum.min(self.rules.hero.combat.max_resistance.get())
    }
}
