//! `hero.ron`: levels, stats, classes and passives.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Amount, Chance, Condition, Effects, Few, Level, Links, Percent, written};
use crate::{
    data::{
        Checker, Count, Metres, Ref, Seconds, Table,
        files::{Name, Whole},
        looks::Hex,
    },
    sim::Spawn,
};

written! {
    struct Hero {
        #[serde(default, skip_serializing, rename = "version")]
        _version: Whole,
        unit: Ref<Spawn>,
        /// What she is called, and shown `With`, before she has a class.
        classless: String,
        levels: Levels,
        earnings: IndexMap<Feat, Earning>,
        born_with: Effects,
        pickup: Metres,
        attack: Strike,
        dodge: Dodge,
        flask: Flask,
        combat: Combat,
        stats: Table<Stat>,
        /// How many points she must have spent before she can choose a class.
        class_after_points: Few,
        ultimate_when: Condition,
        ultimate_hint: String,
        classes: Table<Class>,
        passives: Table<Passive>,
    }

    /// Level n takes `first + step × (n − 1) + growth × (n − 1)²` XP to leave.
    struct Levels {
        cap: Level,
        first: Count<1, 100_000>,
        step: Amount,
        growth: Amount,
        each_gives: Effects,
    }

    struct Earning {
        xp: Amount,
        score: Amount,
    }

    struct Strike {
        name: String,
        form: Form,
        range: Metres,
        seconds: Seconds,
        damage_percent: Percent,
        #[serde(default)]
        knockback: Metres,
    }

    struct Dodge {
        model: Name,
        metres: Metres,
        /// For this long nothing can hit her.
        lasts: Seconds,
        cooldown: Seconds,
    }

    struct Flask {
        name: String,
        model: Name,
        sips: Few,
        heal_percent: Chance,
    }

    struct Combat {
        /// After each attack she walks at half speed for this long.
        recovery: Seconds,
        stride: Seconds,
        counter: Seconds,
        shield: Seconds,
        weak_point_percent: Percent,
        max_resistance: Chance,
        /// How far a hit leaps or a status spreads, and what a leaping hit keeps.
        leap: Metres,
        leap_percent: Percent,
        afterimage: Metres,
        /// Of her maximum HP, each second in which no foe is after her.
        mending_percent: Chance,
    }

    struct Stat {
        name: String,
        note: String,
        model: Name,
        color: Hex,
        /// For each point.
        gives: Effects,
    }

    struct Class {
        name: String,
        note: String,
        gives: Effects,
        attack: Strike,
        power: Power,
        ultimate: Power,
    }

    struct Power {
        name: String,
        note: String,
        model: Name,
        cast: Seconds,
        cooldown: Seconds,
        /// How far away it can be aimed. With none, it is about her.
        #[serde(default)]
        range: Metres,
        radius: Metres,
        damage_percent: Percent,
        /// It strikes again every `pulse` for this long.
        #[serde(default)]
        lasts: Seconds,
        #[serde(default)]
        pulse: Seconds,
        #[serde(default)]
        knockback: Metres,
        /// Of her maximum HP.
        #[serde(default)]
        shield_percent: Percent,
        /// Of the HP that she has.
        #[serde(default)]
        cost_percent: Count<0, 90>,
        #[serde(default)]
        drain_percent: Percent,
    }

    /// Its rank is `levels.from`, plus her points in `primary`, plus half of those in `secondary`, up to `levels.to`.
    struct Passive {
        class: Ref<Class>,
        name: String,
        primary: Ref<Stat>,
        #[serde(default)]
        secondary: Option<Ref<Stat>>,
        levels: Span,
        /// For each rank.
        formula: Effects,
        cue: Cue,
        unlock: Condition,
        note: String,
    }

    struct Span {
        from: Level,
        to: Level,
    }
}

/// The eight kinds of action that earn XP and score.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Feat {
    Prize,
    Foe,
    Wave,
    Hidden,
    Chest,
    Clue,
    Objective,
    Landmark,
}

impl Feat {
    pub const ALL: [Self; 8] =
        [Self::Prize, Self::Foe, Self::Wave, Self::Hidden, Self::Chest, Self::Clue, Self::Objective, Self::Landmark];
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Form {
    /// Strikes her target, and all others in an arc this many degrees wide.
    Swing { degrees: Count<0, 360> },
    /// Flies after its target, and bursts over all within `size` of it.
    Bolt { speed: Metres, size: Metres },
    /// Lands at once, at any range.
    Lash,
}

/// What shows about her, in the colour of the passive's stat, and grows with its rank.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Cue {
    /// A ring that leaves her feet with each attack.
    Shock,
    /// Streaks behind her as she moves.
    Trail,
    /// Motes that circle her.
    Orbit,
}

impl Hero {
    pub(super) fn link(&self, check: &mut Checker, links: Links) {
        self.unit.link(check, "unit", &links.core.spawns);
        let unit = &links.core.spawns[*self.unit];
        if unit.in_reserve
            || !links.core.sides[links.core.kinds[unit.kind].side].player
            || links.core.kinds[unit.kind].respawn.is_none()
        {
            check.complain("unit", "must be one of the player's units, of a kind that has `respawn_seconds`");
        }
        for feat in Feat::ALL.iter().filter(|feat| !self.earnings.contains_key(*feat)) {
            check.complain("earnings", format!("has no entry for {feat:?}"));
        }
        check.needs_one("stats", self.stats.len());
        check.needs_one("classes", self.classes.len());
        links.conditions(check, "ultimate_when", [&self.ultimate_when]);
        let reaches = |check: &mut Checker, strike: &Strike| {
            if strike.range.get() < 2.0 * links.core.combat.body_radius + 0.05 {
                check
                    .complain("attack.range", "is less than the distance at which bodies touch, so it could never hit");
            }
        };
        reaches(check, &self.attack);
        check.each("classes", &self.classes, |check, class| reaches(check, &class.attack));
        check.each("passives", &self.passives, |check, passive| {
            links.to(check, "class", [&passive.class]);
            links.to(check, "primary", [&passive.primary]);
            links.to(check, "secondary", &passive.secondary);
            links.conditions(check, "unlock", [&passive.unlock]);
            if passive.levels.to.get() < passive.levels.from.get() {
                check.complain("levels", "`to` must not be less than `from`");
            }
        });
    }

    /// What it takes to leave `level`, unless that is the cap.
    pub fn xp_to_leave(&self, level: u32) -> Option<u64> {
        let (levels, above) = (&self.levels, u64::from(level - 1));
        let [first, step, growth] = [levels.first.get(), levels.step.get(), levels.growth.get()].map(u64::from);
        (level < levels.cap.get()).then(|| first + step * above + growth * above * above)
    }
}
