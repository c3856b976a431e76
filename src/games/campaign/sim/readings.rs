//! The hero's sheet as named, exact values for display, and how a choice would change them.

use super::{PowerSlot, Sheet};
use crate::{
    data::Ticks,
    games::campaign::rules::{Element, Form},
};

#[derive(Debug, Clone, PartialEq)]
pub struct Reading {
    pub name: String,
    pub text: String,
    /// The value as a number for comparison, signed so that higher is better.
    gear_score: f64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    pub name: String,
    pub before: String,
    pub after: String,
    pub is_gain: bool,
}

pub fn changes(before: &Sheet, after: &Sheet) -> Vec<Change> {
    let pairs = before.all_readings().into_iter().zip(after.all_readings());
    let changed = pairs.filter(|(before, after)| before.text != after.text);
    changed
        .map(|(before, after)| Change {
            is_gain: after.gear_score > before.gear_score,
            name: after.name,
            before: before.text,
            after: after.text,
        })
        .collect()
}

#[derive(Default)]
struct Readings(Vec<Reading>);

impl Readings {
    fn add(&mut self, name: impl Into<String>, gear_score: f64, text: String) {
        self.0.push(Reading { name: name.into(), text, gear_score });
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
    pub fn readings(&self) -> Vec<Reading> {
        self.all_readings().into_iter().filter(|reading| reading.gear_score != 0.0).collect()
    }

    /// Every reading, most important first. Sheets of one class give the same rows, which [`changes`] pairs by index.
    fn all_readings(&self) -> Vec<Reading> {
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
        all.percent("Status chance", self.total(StatusChance).min(100));
        all.percent("Second target", self.total(Targeting).min(100));
        if let Some(power) = self.power(PowerSlot::Power) {
            all.count(format!("{} damage", power.name), self.power_damage(power));
            all.time(format!("{} every", power.name), self.sooner(power.cooldown, Cooldown), -1.0);
            all.metres(format!("{} radius", power.name), self.farther(power.radius, Area));
            all.time("Cast time", self.sooner(power.cast, CastSpeed), -1.0);
            all.time(format!("{} lasts", power.name), self.longer(power.lasts, Duration), 1.0);
            all.count("Shield", self.power_shield(power));
        }
        if let Form::Bolt { size, .. } = strike.form {
            all.metres("Bolt size", self.farther(size, BoltSize));
        }
        all.metres("Knockback", self.farther(strike.knockback, Knockback));
        all.time("Dodge lasts", self.longer(hero.dodge.lasts, DodgeWindow), 1.0);
        all.time("Dodge every", self.sooner(hero.dodge.cooldown, Recovery), -1.0);
        all.metres("Pickup reach", self.farther(hero.pickup, Pickup));
        all.time("Recovery", self.sooner(hero.combat.recovery, Recovery), -1.0);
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
