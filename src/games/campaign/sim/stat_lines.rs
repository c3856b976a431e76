//! The hero's sheet as named, exact values for display, and how a choice would change them.

use super::{PowerSlot, Sheet};
use crate::{
    data::Ticks,
    games::campaign::rules::{Element, Form},
};

#[derive(Debug, Clone, PartialEq)]
pub struct StatLine {
    pub name: String,
    pub text: String,
    /// The value as a number for comparison, signed so that higher is better.
    comparison_value: f64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    pub name: String,
    pub before: String,
    pub after: String,
    pub is_gain: bool,
}

pub fn changes(before: &Sheet, after: &Sheet) -> Vec<Change> {
    let pairs = before.all_stat_lines().into_iter().zip(after.all_stat_lines());
    let changed = pairs.filter(|(before, after)| before.text != after.text);
    changed
        .map(|(before, after)| Change {
            is_gain: after.comparison_value > before.comparison_value,
            name: after.name,
            before: before.text,
            after: after.text,
        })
        .collect()
}

#[derive(Default)]
struct Readings(Vec<StatLine>);

impl Readings {
    fn add(&mut self, name: impl Into<String>, comparison_value: f64, text: String) {
        self.0.push(StatLine { name: name.into(), text, comparison_value });
    }

    fn count(&mut self, name: impl Into<String>, value: u32) {
        self.add(name, value.into(), value.to_string());
    }

    fn percent(&mut self, name: &str, value: u32) {
        self.add(name, value.into(), format!("{value}%"));
    }

    fn metres(&mut self, name: impl Into<String>, value: f32) {
        self.add(name, value.into(), format!("{value:.2} m"));
    }

    /// `better` is 1 if a longer time is better, and −1 if a shorter one is.
    fn time(&mut self, name: impl Into<String>, value: Ticks, better: f64) {
        self.add(name, better * value.seconds(), format!("{:.2} s", value.seconds()));
    }
}

impl Sheet<'_> {
    /// The readings whose value is not zero.
    pub fn stat_lines(&self) -> Vec<StatLine> {
        self.all_stat_lines().into_iter().filter(|reading| reading.comparison_value != 0.0).collect()
    }

    /// Every reading, most important first. Sheets of one class give the same rows, which [`changes`] pairs by index.
    fn all_stat_lines(&self) -> Vec<StatLine> {
        use crate::sim::Stat::*;
        let hero = &self.rules.hero;
        let strike = self.strike();
        let mut all = Readings::default();
        all.count("Damage", self.attack_damage());
        all.count("Maximum HP", self.max_hp());
        all.time("Attack every", self.attack_every(), -1.0);
        all.add("Speed", self.speed().into(), format!("{:.2} m/s", self.speed()));
        all.percent("Physical resistance", self.resistance(Element::Physical));
        all.percent("Umbral resistance", self.resistance(Element::Umbral));
        all.percent("Evasion", self.evasion());
        all.percent("Status chance", self.total(StatusChance).min(100));
        all.percent("Second target", self.total(Targeting).min(100));
        if let Some(power) = self.power(PowerSlot::Power) {
            all.count(format!("{} damage", power.name), self.power_damage(power));
            all.time(format!("{} every", power.name), self.shortened_time(power.cooldown, Cooldown), -1.0);
            all.metres(format!("{} radius", power.name), self.raised_length(power.radius, Area));
            all.time("Cast time", self.shortened_time(power.cast, CastSpeed), -1.0);
            all.time(format!("{} lasts", power.name), self.raised_time(power.lasts, Duration), 1.0);
            all.count("Shield", self.power_shield(power));
        }
        if let Form::Bolt { size, .. } = strike.form {
            all.metres("Bolt size", self.raised_length(size, BoltSize));
        }
        all.metres("Knockback", self.raised_length(strike.knockback, Knockback));
        all.time("Dodge lasts", self.raised_time(hero.dodge.lasts, DodgeWindow), 1.0);
        all.time("Dodge every", self.shortened_time(hero.dodge.cooldown, Recovery), -1.0);
        all.metres("Pickup reach", self.raised_length(hero.pickup, Pickup));
        all.time("Recovery", self.shortened_time(hero.combat.recovery, Recovery), -1.0);
        for (name, stat) in
            [("Status strength", Intensity), ("Status duration", Duration), ("Shrines and clues", Blessing)]
        {
            all.percent(name, 100 + self.total(stat));
        }
        #[rustfmt::skip]
        let chances = [("Weak point", WeakPoint), ("Shield break", Break), ("Hit leaps", Chain), ("Status spreads", Spread), ("Grain find", GrainFind)];
        for (name, stat) in chances {
            all.percent(name, self.total(stat).min(100));
        }
        for (name, stat) in [("Counter", Counter), ("Stride", Stride), ("Drain", Drain)] {
            all.percent(name, self.total(stat));
        }
        all.count("Afterimage", self.damage(self.total(Afterimage)));
        all.count("HP a second", self.total(Regeneration));
        all.0
    }
}
