//! What each ability, twist and Recipe does, in words and with the hero's exact values.

use super::{ItemRoll, PowerSlot, Sheet, View};
use crate::{
    data::{Ref, listed, percent_of},
    games::campaign::rules::{Ability, Named, Power, PowerShape, Twist},
    sim::{RecipeId, Stat, Status, Thing},
};

impl<'w> View<'w> {
    /// The ability's name in the hero's class, or else what any class's would be called.
    pub fn name_of(self, ability: Ability) -> &'w str {
        let power = PowerSlot::of(ability).and_then(|which| self.sheet().power(which));
        let generic = match ability {
            Ability::Dodge => "Dodge",
            Ability::Power => "Class power",
            Ability::Skill => "Second skill",
            Ability::Ultimate => "Ultimate",
        };
        power.map_or(generic, |power| &power.name)
    }

    /// What an ability does before its twists, one fact to a line.
    pub fn ability_in_words(self, ability: Ability) -> Vec<String> {
        let sheet = self.sheet();
        let Some(which) = PowerSlot::of(ability) else {
            let dodge = &self.rules.hero.dodge;
            let safe_for = sheet.raised_time(dodge.lasts, Stat::DodgeWindow).seconds();
            let afterimage = sheet.damage(sheet.total(Stat::Afterimage));
            let lines = [
                Some(format!("Leaps {} m towards the pointer, and tears free of roots.", dodge.metres.get())),
                Some(format!("Nothing can hit her for {safe_for:.2} s.")),
                (afterimage > 0).then(|| format!("Leaves {afterimage} damage behind.")),
                Some(format!("Ready again in {:.2} s.", sheet.cooldown_of(ability).seconds())),
            ];
            return lines.into_iter().flatten().collect();
        };
        sheet.power(which).map_or(Vec::new(), |power| power_in_words(&sheet, power, ability))
    }

    pub fn twist_in_words(self, twist: &Twist) -> String {
        let sheet = self.sheet();
        let name = |status: &Ref<Status>| &self.game.rules[**status].name;
        let lasting = |seconds| format!("{:.1} s", sheet.raised_time(seconds, Stat::Duration).seconds());
        let bursts = |radius, percent| {
            format!("for {} damage within {:.1} m", sheet.damage(percent), sheet.raised_length(radius, Stat::Area))
        };
        match *twist {
            Twist::Explode { radius, damage_percent } => {
                format!("Enemies explode, {}.", bursts(radius, damage_percent.get()))
            }
            Twist::Shatter { ref status, radius, damage_percent } => {
                format!("{} enemies shatter, {}.", name(status), bursts(radius, damage_percent.get()))
            }
            Twist::Chain { count, damage_percent } => {
                format!(
                    "Chains through {} enemies, for {} damage each.",
                    count.get() + 1,
                    sheet.damage(damage_percent.get())
                )
            }
            Twist::Afflict(ref status) => self.game.rules[**status].describe("her"),
            Twist::Pull(metres) => format!("Draws enemies {} m in.", metres.get()),
            Twist::Ground { ref status, seconds } => {
                format!("For {}, enemies on that ground are {}.", lasting(seconds), name(status))
            }
            Twist::Trail { ref status, seconds, .. } => {
                format!("For {}, enemies on its trail are {}.", lasting(seconds), name(status))
            }
            Twist::Echo { after, damage_percent } => {
                format!("Lands again {} later, at {}%.", after.ticks(), damage_percent.get())
            }
            Twist::Fan(degrees) => format!("Also lands {}° to each side.", degrees.get()),
            Twist::Blink(metres) => format!("She blinks {} m back, unless it moves her.", metres.get()),
            Twist::Ward(percent) => {
                format!("Shields her for {}.", percent_of(sheet.max_hp(), sheet.raised(percent.get(), Stat::Shield)))
            }
            Twist::Mend(percent) => format!("Heals {} HP.", percent_of(sheet.max_hp(), percent.get())),
            Twist::Evade(seconds) => format!("Nothing can hit her for {}.", seconds.ticks()),
            Twist::Recharge(other, seconds) => format!("{} is ready {} sooner.", self.name_of(other), seconds.ticks()),
        }
    }

    /// What a Recipe makes, at the hero's level.
    pub fn craft_in_words(self, recipe: RecipeId) -> Option<String> {
        let loot = &self.rules.loot;
        if let Some((_, seal)) = loot.seals.iter().find(|(_, seal)| *seal.recipe == recipe) {
            return Some(listed(seal.gives.iter().map(|(stat, amount)| stat.describe(amount.get()))));
        }
        let Thing::Item(item) = self.game.rules[recipe].output else { return None };
        let roll = ItemRoll {
            gear: loot.crafted_as(item)?,
            tier: *loot.crafted,
            level: self.hero.level,
            affixes: Vec::new(),
            seal: None,
        };
        let hp = self.game.rules[item].hp_percent.0;
        let own = (hp > 0).then_some((Stat::MaxHp, hp)).into_iter().chain(roll.bonuses(self.rules));
        let affixes = self.rules[roll.tier].affixes.get();
        let by_chance = (affixes > 0).then(|| format!("{affixes} more by chance"));
        let words = listed(own.map(|(stat, amount)| stat.describe(amount)).chain(by_chance));
        Some(format!("{}: {words}", self.game.rules[self.slot_of(&roll)].name))
    }

    /// "Starfall: Lands again 1 s later, at 60%."
    pub fn named_in_words(self, named: &Named) -> String {
        let twists: Vec<_> = named.twists.iter().map(|twist| self.twist_in_words(twist)).collect();
        format!("{}: {}", self.name_of(named.changes), twists.join(" "))
    }
}

fn power_in_words(sheet: &Sheet, power: &Power, ability: Ability) -> Vec<String> {
    let radius = sheet.raised_length(power.radius, Stat::Area);
    let range = power.range.get();
    let place = match power.shape {
        PowerShape::Circle if range == 0.0 => format!("within {radius:.1} m of her"),
        PowerShape::Circle => format!("within {radius:.1} m of a point up to {range} m away"),
        PowerShape::Line => format!("in a line {range} m long and {:.1} m wide", 2.0 * radius),
        PowerShape::Cone { degrees } => format!("in a cone of {}°, {radius:.1} m long", degrees.get()),
    };
    let pulses = sheet.raised_time(power.lasts, Stat::Duration).0.checked_div(power.pulse.ticks().0).unwrap_or(0) + 1;
    let times = if pulses > 1 { format!(", {pulses} times,") } else { String::new() };
    let knockback = sheet.raised_length(power.knockback, Stat::Knockback);
    let amounts = [
        (sheet.power_shield(power), "Shields her for ", "."),
        (power.drain_percent.get(), "Heals her for ", "% of its damage."),
        (power.cost_percent.get(), "Costs ", "% of the HP that she has."),
        (power.strains.get(), "Adds ", " strain."),
        (power.vents.get(), "Vents ", " strain."),
    ];
    let amounts =
        amounts.into_iter().filter(|part| part.0 > 0).map(|(amount, before, after)| format!("{before}{amount}{after}"));
    let [cast, cooldown] =
        [sheet.shortened_time(power.cast, Stat::CastSpeed), sheet.cooldown_of(ability)].map(|time| time.seconds());
    [format!("{} damage{times} {place}.", sheet.power_damage(power))]
        .into_iter()
        .chain((knockback > 0.0).then(|| format!("Throws enemies {knockback:.1} m back.")))
        .chain(amounts)
        .chain([format!("Takes {cast:.2} s, and is ready again in {cooldown:.2} s.")])
        .collect()
}
