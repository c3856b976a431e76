//! The hero's character sheet: all of her modifiers, and the values that the rules derive from them.

use std::{borrow::Cow, ops::Deref};

use bevy::ecs::{prelude::*, system::SystemParam};

use super::{HeroState, ItemRoll, PowerSlot, View, view::CampaignRules};
use crate::{
    data::{Ticks, percent_of},
    games::campaign::rules::{Ability, AttributeId, Campaign, ClassId, Element, PassiveId, Power, SiteKind, Strike},
    sim::{BonusSource, Modifiers, Roster, Stat, StatBonuses, UnitKind, UnitView, Units},
};

/// Dereferences to the hero's [`Modifiers`].
#[derive(Clone)]
pub struct Sheet<'w> {
    pub(super) rules: &'w Campaign,
    kind: &'w UnitKind,
    class: Option<ClassId>,
    modifiers: Cow<'w, Modifiers>,
}

impl Deref for Sheet<'_> {
    type Target = Modifiers;

    fn deref(&self) -> &Modifiers {
        &self.modifiers
    }
}

/// Gives combat the sheet as [`update_modifiers`] left it in this tick.
#[derive(SystemParam)]
pub(super) struct HeroSheet<'w, 's> {
    rules: CampaignRules<'w>,
    hero: Res<'w, HeroState>,
    units: Units<'w, 's>,
}

impl HeroSheet<'_, '_> {
    pub(super) fn get(&self) -> Sheet<'_> {
        let unit = self.rules.hero_unit();
        let modifiers = Cow::Borrowed(self.units.get(unit).modifiers);
        Sheet { rules: &self.rules, kind: self.rules.shared.kind_of(unit), class: self.hero.class, modifiers }
    }
}

/// Works out the hero's modifiers anew, since any part of the story can unlock a passive.
pub(super) fn update_modifiers(world: &World, mut commands: Commands) {
    let view = View::in_world(world);
    let me = view.me();
    let mut modifiers = me.modifiers.clone();
    modifiers.copy_from_game(&view.sheet());
    if modifiers != *me.modifiers {
        commands.entity(view.hero_entity()).insert(modifiers);
    }
}

pub(super) fn update_base_hp(world: &World, mut commands: Commands) {
    let view = View::in_world(world);
    let UnitView { mut health, modifiers, .. } = view.me();
    let base = view.sheet().base_hp();
    if base != health.base() {
        health.rebase(base, modifiers);
        commands.entity(view.hero_entity()).insert(health);
    }
}

impl<'w> View<'w> {
    pub fn sheet(self) -> Sheet<'w> {
        self.sheet_of(self.hero, None)
    }

    /// A preview of the sheet with one more point in `attribute`.
    pub fn sheet_after_spending(self, attribute: AttributeId) -> Sheet<'w> {
        self.sheet_of(&self.hero.with_point(attribute), None)
    }

    /// A preview of the sheet with `class` chosen.
    pub fn sheet_as(self, class: ClassId) -> Sheet<'w> {
        self.sheet_of(&self.hero.with_class(class), None)
    }

    /// A preview of the sheet with `item` equipped.
    pub fn sheet_wearing(self, item: &ItemRoll) -> Sheet<'w> {
        self.sheet_of(self.hero, Some(item))
    }

    fn sheet_of(self, hero: &HeroState, new_item: Option<&ItemRoll>) -> Sheet<'w> {
        let modifiers = Cow::Owned(View { hero, ..self }.modifiers(new_item));
        Sheet { rules: self.rules, kind: self.game.rules.kind_of(self.rules.hero_unit()), class: hero.class, modifiers }
    }

    /// Each unlocked passive of the hero's class, with its rank.
    pub fn passive_ranks(self) -> impl Iterator<Item = (PassiveId, u32)> {
        let points = |attribute: AttributeId| self.hero.points[attribute.index()];
        let passives = self.rules.hero.passives.iter();
        let unlocked =
            passives.filter(move |(_, passive)| Some(*passive.class) == self.hero.class && self.holds(&passive.unlock));
        unlocked.map(move |(id, passive)| {
            let earned = points(*passive.primary) + passive.secondary.as_deref().map_or(0, |&other| points(other) / 2);
            (id, (passive.levels.from.get() + earned).min(passive.levels.to.get()))
        })
    }

    fn modifiers(self, new_item: Option<&ItemRoll>) -> Modifiers {
        let Self { rules, hero, .. } = self;
        let mut modifiers = Modifiers::default();
        let mut add_times = |bonuses: &StatBonuses, times: u32| {
            modifiers.add_from_game(bonuses.iter().map(|(&stat, amount)| (stat, amount.get().saturating_mul(times))));
        };
        add_times(&rules.hero.born_with, 1);
        add_times(&rules.hero.levels.each_gives, hero.level - 1);
        for (id, attribute) in rules.hero.attributes.iter() {
            add_times(&attribute.gives, hero.points[id.index()]);
        }
        if let Some(class) = hero.class {
            add_times(&rules[class].gives, 1);
        }
        for (passive, rank) in self.passive_ranks() {
            add_times(&rules[passive].formula, rank);
        }
        let is_kept = |worn: &&ItemRoll| new_item.is_none_or(|new| self.slot_of(new) != self.slot_of(worn));
        for item in self.worn().map(|(_, roll)| roll).filter(is_kept).chain(new_item) {
            modifiers.add_from_game(item.bonuses(rules));
            modifiers.add_item(self.game.rules, BonusSource::Gear(*rules[item.gear].item));
        }
        modifiers.add_from_game([(Stat::Damage, self.strain_bonus())]);
        if let Some(SiteKind::Shrine { gives, .. }) = hero.blessing.map(|(shrine, _)| &rules[shrine].kind) {
            let strength = 100 + modifiers.total(Stat::Blessing);
            modifiers.add_from_game(gives.iter().map(|(&stat, amount)| (stat, percent_of(amount.get(), strength))));
        }
        modifiers
    }

    fn hero_entity(self) -> Entity {
        self.game.resource::<Roster>().entity(self.rules.hero_unit()).expect("the hero never leaves the map")
    }
}

impl<'w> Sheet<'w> {
    pub fn strike(&self) -> &'w Strike {
        self.class.map_or(&self.rules.hero.attack, |class| &self.rules[class].attack)
    }

    /// How far her plain attack reaches, in metres.
    pub fn reach(&self) -> f32 {
        // The factor is worked out first, so that with no modifier it is exactly 1.
        self.strike().range.get() * self.raised_length(1.0_f32, Stat::Range)
    }

    pub fn power(&self, which: PowerSlot) -> Option<&'w Power> {
        which.of_class(&self.rules[self.class?])
    }

    pub fn cooldown_of(&self, ability: Ability) -> Ticks {
        match PowerSlot::of(ability) {
            None => self.shortened_time(self.rules.hero.dodge.cooldown, Stat::Recovery),
            Some(which) => {
                self.power(which).map_or(Ticks::ZERO, |power| self.shortened_time(power.cooldown, Stat::Cooldown))
            }
        }
    }

    /// The chance in a hundred that a plain attack misses her.
    pub fn evasion(&self) -> u32 {
        self.total(Stat::Evasion).min(self.rules.hero.combat.max_resistance.get())
    }

    pub fn base_hp(&self) -> u32 {
        self.kind.hp + self.total(Stat::Life)
    }

    pub fn max_hp(&self) -> u32 {
        self.modifiers.max_hp(self.base_hp())
    }

    /// `percent` of the hero's damage.
    pub fn damage(&self, percent: u32) -> u32 {
        self.modifiers.damage(self.kind.attack.map_or(0, |attack| attack.damage), percent)
    }

    pub fn attack_damage(&self) -> u32 {
        self.damage(self.strike().damage_percent.get())
    }

    pub fn attack_every(&self) -> Ticks {
        self.modifiers.attack_every(self.strike().seconds)
    }

    pub fn power_damage(&self, power: &Power) -> u32 {
        self.damage(self.raised(power.damage_percent.get(), Stat::Burst))
    }

    pub fn power_shield(&self, power: &Power) -> u32 {
        percent_of(self.max_hp(), self.raised(power.shield_percent.get(), Stat::Shield))
    }

    pub(super) fn shield_lasts(&self) -> Ticks {
        self.raised_time(self.rules.hero.combat.shield, Stat::Duration)
    }

    /// The movement speed, in metres a second.
    pub fn speed(&self) -> f32 {
        self.raised_length(self.kind.speed, Stat::MoveSpeed)
    }

    pub fn resistance(&self, element: Element) -> u32 {
        let total = match element {
            Element::Physical => self.total(Stat::Armor),
            Element::Umbral => self.total(Stat::Warding),
            Element::Divine => 0,
        };
        total.min(self.rules.hero.combat.max_resistance.get())
    }
}
