//! The Diver's ability tree, in `diver.ron`. Each root begins a branch, and an upgrade replaces the ability before it.

use super::{AbilityId, Amount, Diver, Positive, Reach, Steps};
use crate::data::{Checker, Count, Ref, files::Name, written};

/// One branch for each ability key.
pub const MAX_BRANCHES: usize = 5;

written! {
    struct Ability {
        name: String,
        sprite: Name,
        /// The ability that this one upgrades. Of several upgrades of one ability, only one can be learned.
        after: Option<Ref<Ability>>,
        recharge: Recharge,
        /// Using it takes no turn.
        #[serde(default)]
        is_free as "free": bool,
        effect: AbilityEffect,
    }

    #[derive(Clone, Copy)]
    enum Recharge {
        Turns(Positive),
        /// Waiting does not bring it back, so it cannot heal her for nothing.
        Kills(Positive),
    }

    #[serde(rename = "Effect")]
    enum AbilityEffect {
        /// Her next `steps` take no time and touch no terrain. Any other action ends the dash.
        Dash {
            steps: Reach,
            /// Added to the blow that ends the dash.
            #[serde(default)]
            bonus_percent: Amount,
        },
        /// Hits one enemy along a line of sight, and every other within `radius` of it.
        Shoot {
            missile: Name,
            range: Reach,
            attack_percent: Positive,
            #[serde(default)]
            radius: Count<0, 10>,
            /// How many of its own turns each enemy loses.
            #[serde(default)]
            stuns: Steps,
            /// How many tiles a one-tile enemy is thrown back.
            #[serde(default)]
            pushes: Steps,
            #[serde(default)]
            ignores_defence: bool,
        },
        Mend {
            percent: Count<1, 100>,
        },
    }
}

impl Recharge {
    pub fn count(self) -> u32 {
        let (Self::Turns(count) | Self::Kills(count)) = self;
        count.get()
    }

    /// `count` of what it waits for, such as "3 turns".
    pub fn words(self, count: u32) -> String {
        let noun = if matches!(self, Self::Turns(_)) { "turn" } else { "kill" };
        format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
    }
}

impl Diver {
    pub(super) fn check_abilities(&self, check: &mut Checker) {
        if self.branches().count() > MAX_BRANCHES {
            check.complain("abilities", format!("at most {MAX_BRANCHES} can have no `after`, since each has a key"));
        }
        for (id, ability) in self.abilities.iter() {
            if ability.after.as_ref().is_some_and(|after| **after >= id) {
                let field = format!("abilities.{}.after", self.abilities.key(id));
                check.complain(&field, "must name an ability that is listed before this one");
            }
        }
    }

    /// The first ability of each branch, in the order of their keys.
    pub fn branches(&self) -> impl Iterator<Item = AbilityId> {
        self.abilities.ids_where(|ability| ability.after.is_none())
    }

    pub fn upgrades_of(&self, id: AbilityId) -> impl Iterator<Item = AbilityId> {
        self.abilities.ids_where(move |ability| ability.after.as_deref() == Some(&id))
    }
}
