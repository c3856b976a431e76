//! `hero.ron`: levels, stats, classes and passives.

use indexmap::IndexMap;

use super::{Amount, Chance, Level, Percent, SmallCount, StoryCondition, Twist, is_default, written};
use crate::{
    data::{
        Checker, Count, Metres, Ref, Seconds, Table,
        files::{Name, Whole},
        looks::Hex,
    },
    sim::{Definitions, Spawn, StatBonuses, Status},
};

written! {
    struct Hero {
        #[serde(default, skip_serializing)]
        _version as "version": Whole,
        unit: Ref<Spawn>,
        /// The hero's title before a class is chosen. It also names the outfit, for a model's `With`.
        classless: String,
        levels: Levels,
        earnings: IndexMap<Feat, Earning>,
        /// The modifiers that the hero starts with.
        born_with: StatBonuses,
        pickup: Metres,
        attack: Strike,
        dodge: Dodge,
        flask: Flask,
        combat: Combat,
        attributes as "stats": Table<Attribute>,
        /// How many stat points the hero must spend before choosing a class.
        class_after_points: SmallCount,
        /// The level at which a class's `skill` is hers.
        #[serde(default, skip_serializing_if = "is_default")]
        skill_level: Level,
        ultimate_when: StoryCondition,
        ultimate_hint: String,
        classes: Table<Class>,
        passives: Table<Passive>,
    }

    /// The XP curve: level n takes `first + step × (n − 1) + growth × (n − 1)²` XP to leave.
    struct Levels {
        cap: Level,
        first: Count<1, 100_000>,
        step: Amount,
        growth: Amount,
        each_gives: StatBonuses,
    }

    struct Earning {
        xp: Amount,
        score: Amount,
    }

    /// A basic attack.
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
        /// How long the hero is invulnerable.
        lasts: Seconds,
        cooldown: Seconds,
    }

    struct Flask {
        name: String,
        model: Name,
        sips: SmallCount,
        heal_percent: Chance,
    }

    struct Combat {
        /// After each attack the hero walks at half speed for this long.
        recovery: Seconds,
        /// How long the `Stride` speed bonus lasts after an attack or a cast.
        stride: Seconds,
        /// How long the `Counter` damage bonus lasts after a dodge.
        counter: Seconds,
        /// How long a shield lasts.
        shield: Seconds,
        weak_point_percent: Percent,
        max_resistance: Chance,
        /// How far a hit chains or a status spreads.
        chain_range as "leap": Metres,
        /// The share of its damage that a chained hit keeps.
        chain_percent as "leap_percent": Percent,
        /// The radius of the `Afterimage` damage that a dodge leaves behind.
        afterimage: Metres,
        /// The share of maximum HP that the hero regains each second out of combat.
        idle_heal_percent as "mending_percent": Chance,
    }

    /// What the hero spends points on, such as Power. The files and the HUD call it a stat.
    #[serde(rename = "Stat")]
    struct Attribute {
        name: String,
        note: String,
        model: Name,
        color: Hex,
        /// The modifiers that each point gives.
        gives: StatBonuses,
    }

    struct Class {
        name: String,
        note: String,
        gives: StatBonuses,
        attack: Strike,
        power: Power,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        skill: Option<Power>,
        ultimate: Power,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        strain: Option<Strain>,
    }

    /// A gauge from 0 to 100 that powers fill. It raises the hero's damage, and the chance that a cast turns on her.
    struct Strain {
        /// How much fades each second, in a fight and out of one.
        fades: Chance,
        fades_at_peace: Chance,
        /// The `Damage` that a full gauge gives.
        damage_percent: Percent,
        /// Above this, the chance of a backlash rises evenly, to certainty at 100.
        safe: Count<0, 99>,
        /// What a backlash costs, as a share of maximum HP. It never kills, and it empties the gauge.
        backlash_percent: Chance,
        /// What a backlash leaves on the hero.
        status: Ref<Status>,
    }

    struct Power {
        name: String,
        note: String,
        model: Name,
        cast: Seconds,
        cooldown: Seconds,
        /// How far away the power can be aimed. Without a range, it is centred on the hero.
        #[serde(default)]
        range: Metres,
        radius: Metres,
        damage_percent: Percent,
        /// The power hits again every `pulse` for this long.
        #[serde(default)]
        lasts: Seconds,
        #[serde(default)]
        pulse: Seconds,
        #[serde(default)]
        knockback: Metres,
        /// The shield that a cast gives, as a share of the hero's maximum HP.
        #[serde(default)]
        shield_percent: Percent,
        /// The cost of a cast, as a share of the hero's current HP.
        #[serde(default)]
        cost_percent: Count<0, 90>,
        #[serde(default)]
        drain_percent: Percent,
        #[serde(default, skip_serializing_if = "is_default")]
        shape: PowerShape,
        /// The power carries the hero to the end of its range.
        #[serde(default, skip_serializing_if = "is_default")]
        dashes: bool,
        /// How much a cast adds to the class's strain, and takes from it.
        #[serde(default, skip_serializing_if = "is_default")]
        strains: Chance,
        #[serde(default, skip_serializing_if = "is_default")]
        vents: Chance,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        twists: Vec<Twist>,
    }

    #[derive(Clone, Copy, Default, PartialEq)]
    enum PowerShape {
        #[default]
        Circle,
        /// From the hero to the end of the power's range, and `radius` to each side.
        Line,
        /// From the hero, as far as `radius`.
        Cone { degrees: Count<1, 360> },
    }

    /// A class passive. Its rank is `levels.from`, plus the hero's points in `primary`, plus half of those in
    /// `secondary`, up to `levels.to`.
    struct Passive {
        class: Ref<Class>,
        name: String,
        primary: Ref<Attribute>,
        #[serde(default)]
        secondary: Option<Ref<Attribute>>,
        levels: Span,
        /// The modifiers that each rank gives.
        formula: StatBonuses,
        cue: Cue,
        unlock: StoryCondition,
        note: String,
    }

    struct Span {
        from: Level,
        to: Level,
    }

    /// The eight kinds of action that earn XP and score.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
    enum Feat {
        Prize,
        /// A kill.
        Foe,
        Wave,
        Hidden,
        Chest,
        Clue,
        Objective,
        Landmark,
    }

    /// How a basic attack reaches its target.
    #[derive(Clone, Copy)]
    enum Form {
        /// Hits the target, and all other enemies in an arc this many degrees wide.
        Swing { degrees: Count<0, 360> },
        /// A projectile that homes in on the target, and also hits all enemies within `size` of it.
        Bolt { speed: Metres, size: Metres },
        /// Hits instantly, with no projectile.
        Lash,
    }

    /// A passive's visual effect on the hero. It has the colour of the passive's primary stat, and grows with its rank.
    #[derive(Clone, Copy, PartialEq)]
    enum Cue {
        /// A ring that spreads from the hero's feet with each attack.
        Shock,
        /// Streaks behind the moving hero.
        Trail,
        /// Motes that circle the hero.
        Orbit,
    }
}

impl Feat {
    pub const ALL: [Self; 8] =
        [Self::Prize, Self::Foe, Self::Wave, Self::Hidden, Self::Chest, Self::Clue, Self::Objective, Self::Landmark];
}

impl Hero {
    pub(super) fn cross_check(&self, check: &mut Checker, shared: &Definitions) {
        let unit = &shared.spawns[*self.unit];
        let kind = &shared.kinds[unit.kind];
        if unit.in_reserve || !shared.sides[kind.side].player || kind.respawn.is_none() {
            check.complain("unit", "must be one of the player's units, of a kind that has `respawn_seconds`");
        }
        for feat in Feat::ALL.iter().filter(|feat| !self.earnings.contains_key(*feat)) {
            check.complain("earnings", format!("has no entry for {feat:?}"));
        }
        check.needs_one("stats", self.attributes.len());
        check.needs_one("classes", self.classes.len());
        let reaches = |check: &mut Checker, strike: &Strike| {
            if strike.range.get() < 2.0 * shared.combat.body_radius + 0.05 {
                check
                    .complain("attack.range", "is less than the distance at which bodies touch, so it could never hit");
            }
        };
        reaches(check, &self.attack);
        check.each("classes", &self.classes, |check, class| reaches(check, &class.attack));
        check.each("passives", &self.passives, |check, passive| {
            if passive.levels.to.get() < passive.levels.from.get() {
                check.complain("levels", "`to` must not be less than `from`");
            }
        });
    }

    /// The XP needed to advance from `level`, or `None` at the cap.
    pub fn xp_to_leave(&self, level: u32) -> Option<u64> {
        let levels = &self.levels;
        let above = u64::from(level - 1);
        let [first, step, growth] = [levels.first.get(), levels.step.get(), levels.growth.get()].map(u64::from);
        (level < levels.cap.get()).then(|| first + step * above + growth * above * above)
    }
}
