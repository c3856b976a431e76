//! The definition of a status, and its validation.

use crate::{
    data::{Checker, Count, Id, Label, Seconds, Table, is_default, looks::Hex, nouns, written},
    sim::Files,
};

pub type StatusId = Id<Status>;

nouns!(Status => "status");

written! {
    /// A status effect. Damage, healing and shields are percentages of the hit that applied it.
    #[derive(Clone)]
    struct Status {
        name: String,
        color: Hex,
        seconds: Seconds,
        /// The damage dealt each second.
        #[serde(default)]
        damage_percent: Count<0, 10_000>,
        #[serde(default)]
        slow_percent: Count<0, 100>,
        #[serde(default)]
        roots: bool,
        #[serde(default)]
        stuns: bool,
        /// The afflicted enemy runs from its target.
        #[serde(default, skip_serializing_if = "is_default")]
        frightens: bool,
        /// The afflicted unit takes this much more damage.
        #[serde(default)]
        brittle_percent: Count<0, 10_000>,
        /// The afflicted unit deals this much less damage.
        #[serde(default)]
        weaken_percent: Count<0, 100>,
        /// Applying the status heals the attacker.
        #[serde(default)]
        heal_percent: Count<0, 10_000>,
        /// Applying the status gives the attacker a shield, and removes every status from the attacker.
        #[serde(default)]
        shield_percent: Count<0, 10_000>,
        /// The hit chains to this many more enemies.
        #[serde(default)]
        leaps: Count<0, 40>,
    }
}

impl Status {
    /// The status as a tooltip: "Burning, 3 s: 25% of the hit each second." `attacker` is a name or a pronoun.
    pub fn describe(&self, attacker: &str) -> String {
        let amounts = [
            (self.damage_percent.get(), "", "% of the hit each second"),
            (self.slow_percent.get(), "", "% slower"),
            (self.brittle_percent.get(), "takes ", "% more"),
            (self.weaken_percent.get(), "deals ", "% less"),
            (self.heal_percent.get(), &format!("heals {attacker} for "), "% of the hit"),
            (self.shield_percent.get(), &format!("cleanses {attacker}, and shields {attacker} for "), "% of the hit"),
            (self.leaps.get(), "leaps to ", " more"),
        ];
        let amounts = amounts
            .into_iter()
            .filter(|part| part.0 > 0)
            .map(|(amount, before, after)| format!("{before}{amount}{after}"));
        let holds = [(self.stuns, "cannot act"), (self.roots, "cannot walk"), (self.frightens, "runs away")]
            .into_iter()
            .filter(|part| part.0);
        let parts: Vec<_> = holds.map(|(_, words)| words.to_owned()).chain(amounts).collect();
        format!("{}, {}: {}.", self.name, self.seconds.ticks(), parts.join("; "))
    }
}

/// The statuses in `units.ron`. A game that has a table of its own uses that instead.
pub fn statuses(check: &mut Checker, files: &Files) -> Table<Status> {
    check.table("statuses", &files.units.statuses, |check, status| {
        check.field("name", &Label::from(status.name.clone()));
        let own_rules = [
            ("heal_percent", status.heal_percent.get()),
            ("shield_percent", status.shield_percent.get()),
            ("leaps", status.leaps.get()),
            ("frightens", status.frightens.into()),
        ];
        for (field, _) in own_rules.into_iter().filter(|&(_, amount)| amount > 0) {
            check.complain(field, "does nothing in a strategy game");
        }
        status.clone()
    })
}
