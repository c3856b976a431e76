//! `materials.ron`: the materials that give the hero's hits an element, a colour and a status; and the statuses.

use serde::{Deserialize, Serialize};

use super::{Chance, Condition, Few, Links, Percent, written};
use crate::data::{
    Checker, Ref, Seconds, Table,
    files::{Name, Whole},
    looks::Hex,
};

written! {
    struct Materials {
        #[serde(default, skip_serializing, rename = "version")]
        _version: Whole,
        /// The hero starts with the first material.
        materials: Table<Material>,
        statuses: Table<Status>,
    }

    struct Material {
        name: String,
        model: Name,
        color: Hex,
        #[serde(default)]
        element: Element,
        #[serde(default)]
        status: Option<Ref<Status>>,
        found: Condition,
        /// Tells the player where to look, until the material is found.
        hint: String,
    }

    /// A status effect. Damage, healing and shields are percentages of the hit that applied it.
    struct Status {
        name: String,
        color: Hex,
        seconds: Seconds,
        /// The damage dealt each second.
        #[serde(default)]
        damage_percent: Percent,
        #[serde(default)]
        slow_percent: Chance,
        #[serde(default)]
        roots: bool,
        #[serde(default)]
        stuns: bool,
        /// The afflicted unit takes this much more damage.
        #[serde(default)]
        brittle_percent: Percent,
        /// The afflicted unit deals this much less damage.
        #[serde(default)]
        weaken_percent: Chance,
        #[serde(default)]
        heal_percent: Percent,
        /// Applying the status gives the hero a shield, and removes every status from the hero.
        #[serde(default)]
        shield_percent: Percent,
        /// The hit chains to this many more enemies.
        #[serde(default)]
        leaps: Few,
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Element {
    #[default]
    Physical,
    Divine,
    Umbral,
}

impl Status {
    /// The status as a tooltip: "Burning, 3 s: 25% of the hit each second."
    pub fn describe(&self) -> String {
        let amounts = [
            (self.damage_percent.get(), "", "% of the hit each second"),
            (self.slow_percent.get(), "", "% slower"),
            (self.brittle_percent.get(), "takes ", "% more"),
            (self.weaken_percent.get(), "deals ", "% less"),
            (self.heal_percent.get(), "heals her for ", "% of the hit"),
            (self.shield_percent.get(), "cleanses her, and shields her for ", "% of the hit"),
            (self.leaps.get(), "leaps to ", " more"),
        ];
        let amounts = amounts
            .into_iter()
            .filter(|part| part.0 > 0)
            .map(|(amount, before, after)| format!("{before}{amount}{after}"));
        let holds = [(self.stuns, "cannot act"), (self.roots, "cannot walk")].into_iter().filter(|part| part.0);
        let parts: Vec<_> = holds.map(|(_, words)| words.to_owned()).chain(amounts).collect();
        format!("{}, {}: {}.", self.name, self.seconds.ticks(), parts.join("; "))
    }
}

impl Materials {
    pub(super) fn link(&self, check: &mut Checker, links: Links) {
        check.needs_one("materials", self.materials.len());
        check.each("materials", &self.materials, |check, material| {
            links.to(check, "status", &material.status);
            links.conditions(check, "found", [&material.found]);
        });
    }
}
