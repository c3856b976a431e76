//! The journal in words, for the log in the HUD and in the terminal (GFR-065).

use std::fmt::{self, Display};

use super::Scenario;
use crate::sim::{Blocker, BonusSource, Change, Entry, Fact, Rules, StockCause, Thing};

/// What changed, and why.
#[derive(Debug, Clone)]
pub struct Line {
    pub text: String,
    pub cause: String,
    pub topic: Topic,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Topic {
    /// Passive income, such as a Resource Building's output.
    Routine,
    Work,
    Gain,
    Combat,
    Loss,
    Refusal,
    Quest,
}

impl<T: Display> Display for Change<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}→{}", self.before, self.after)
    }
}

/// Formats an entry as one timestamped line, for a terminal or a file.
pub fn log_line(scenario: &Scenario, entry: &Entry) -> Option<String> {
    narrate(scenario, &entry.fact).map(|line| format!("{:>8.2} s  {} ({})", entry.at.seconds(), line.text, line.cause))
}

/// Puts a fact into words. `None` for a fact that is only shown in the scene, and not in the log.
pub fn narrate(scenario: &Scenario, fact: &Fact) -> Option<Line> {
    scenario.game.retell(&scenario.rules, fact, tell(&scenario.rules, fact))
}

fn tell(rules: &Rules, fact: &Fact) -> Option<Line> {
    let harm_to = |unit, otherwise| if rules.is_players(unit) { Topic::Loss } else { otherwise };
    let (topic, text, cause) = match *fact {
        Fact::SentTo(_)
        | Fact::SentAgainst(_)
        | Fact::Shoved { .. }
        | Fact::Afflicted { .. }
        | Fact::Checkpoint
        | Fact::Custom(_) => {
            return None;
        }
        Fact::Refused(ref blockers) => {
            let (causes, remedies) = Blocker::joined(blockers);
            (Topic::Refusal, format!("Refused: {causes}"), remedies)
        }

        Fact::Placed { building, pad } => {
            (Topic::Work, format!("{} placed", rules[building].name), format!("pad {}", pad.number()))
        }
        Fact::Stock { good, amount, cause } => {
            let (topic, cause) = match cause {
                StockCause::Generated(building) => (Topic::Routine, rules[building].name.clone()),
                StockCause::Committed(recipe) => (Topic::Work, format!("committed to {}", rules[recipe].name)),
                StockCause::Refunded(recipe) => (Topic::Work, format!("returned by {}", rules[recipe].name)),
                StockCause::Made(recipe) => (Topic::Gain, format!("{} finished", rules[recipe].name)),
                StockCause::Other(cause) => (Topic::Routine, cause.into()),
                StockCause::Loot(unit) => (Topic::Gain, format!("from {}", rules.unit_name(unit))),
            };
            (topic, format!("{} {amount}", rules[good].name), cause)
        }
        Fact::JobStarted { recipe, slot } => {
            let recipe = &rules[recipe];
            let consumed =
                recipe.consumed_item().map_or(String::new(), |item| format!(", consuming its {}", rules[item].name));
            let reserved = slot.map_or(String::new(), |slot| format!("; slot {} reserved{consumed}", slot.number()));
            (
                Topic::Work,
                format!("{} started", recipe.name),
                format!("{}, {}{reserved}", rules[recipe.building].name, recipe.duration),
            )
        }
        Fact::JobCancelled { recipe, slot } => {
            let recipe = &rules[recipe];
            let freed = slot.map_or(String::new(), |slot| match recipe.consumed_item() {
                Some(item) => format!("; {} is back in slot {}", rules.name_of(Thing::Item(item)), slot.number()),
                None => format!("; slot {} freed", slot.number()),
            });
            (Topic::Work, format!("{} cancelled", recipe.name), format!("{}{freed}", rules[recipe.building].name))
        }
        Fact::Crafted { item, slot, building } => (
            Topic::Gain,
            format!("{} crafted", rules[item].name),
            format!("{} to slot {}", rules[building].name, slot.number()),
        ),
        Fact::Discarded { item, slot } => {
            (Topic::Loss, format!("{} discarded", rules[item].name), format!("slot {} freed", slot.number()))
        }

        Fact::Bonus { unit, source, gained, hp, max_hp } => {
            let item = &rules[source.item()];
            let how = match (source, gained) {
                (BonusSource::Gear(_), true) => format!("equipped, +{}", item.hp),
                (BonusSource::Aura(_), true) => format!("aura, +{}", item.hp),
                (BonusSource::Gear(_), false) => "unequipped".into(),
                (BonusSource::Aura(_), false) => "aura lost".into(),
            };
            let topic = if gained { Topic::Gain } else { Topic::Work };
            (topic, format!("{} max HP {max_hp}", rules.unit_name(unit)), format!("{} {how}; HP {hp}", item.name))
        }
        Fact::Deployed { item, by } => {
            (Topic::Gain, format!("{} deployed", rules[item].name), format!("by {}", rules.unit_name(by)))
        }
        Fact::Expired { item } => (Topic::Work, format!("{} expired", rules[item].name), "no salvage".into()),

        Fact::AutoEngage(true) => (Topic::Work, "Auto-engage on".into(), "idle units attack hostiles near them".into()),
        Fact::AutoEngage(false) => (Topic::Work, "Auto-engage off".into(), "units attack only when ordered".into()),
        Fact::Hit { attacker, target, skill, damage, hp } => {
            let source = skill.map_or(rules.unit_name(attacker), |skill| (&rules[skill].name).into());
            (
                harm_to(target, Topic::Combat),
                format!("{} HP {hp}", rules.unit_name(target)),
                format!("{damage} from {source}"),
            )
        }
        Fact::Escaped { target, from } => {
            let cause = format!("{} is beyond {} m", rules.unit_name(target), rules.combat.pursuit_range);
            (Topic::Work, format!("{} gave up the chase", rules.unit_name(from)), cause)
        }
        Fact::Defeated { unit, by } => {
            let returns = rules.kind_of(unit).respawn.map_or(String::new(), |wait| format!("; returns in {wait}"));
            (
                harm_to(unit, Topic::Gain),
                format!("{} defeated", rules.unit_name(unit)),
                format!("by {}{returns}", rules.unit_name(by)),
            )
        }
        Fact::Cleared(zone) => (Topic::Quest, format!("{} cleared", rules[zone].name), "its last guard fell".into()),
        Fact::Wiped => (Topic::Loss, "The whole party is down".into(), "the survivors heal and walk home".into()),
        Fact::Healed { unit, hp } => {
            (Topic::Loss, format!("{} HP {hp}", rules.unit_name(unit)), "healed, as the party fell".into())
        }
        Fact::Respawned { unit, hp, zone } => (
            Topic::Gain,
            format!("{} HP 0→{hp}", rules.unit_name(unit)),
            format!("returned to the {}", rules[zone].name),
        ),

        Fact::ScrollDropped(skill) => (
            Topic::Quest,
            format!("{} Scroll dropped", rules[skill].name),
            format!("by {}", rules.unit_name(rules[skill].carrier)),
        ),
        Fact::Learned(skill) => (
            Topic::Gain,
            format!("{} learned", rules[skill].name),
            format!("by {}; not yet equipped", rules.unit_name(rules[skill].hero)),
        ),
        Fact::SkillEquipped(skill) => (
            Topic::Gain,
            format!("{} equipped", rules[skill].name),
            format!("by {}", rules.unit_name(rules[skill].hero)),
        ),
        Fact::Cast { skill, .. } => {
            (Topic::Combat, format!("{} cast", rules[skill].name), format!("ready again in {}", rules[skill].cooldown))
        }

        Fact::Accepted(quest) => (Topic::Quest, format!("{} accepted", rules[quest].name), rules.task_of(quest)),
        Fact::Progressed { quest, progress } => {
            (Topic::Quest, format!("{} {progress}", rules[quest].name), rules.task_of(quest))
        }
        Fact::Completed(quest) => (Topic::Quest, format!("{} complete", rules[quest].name), rules.task_of(quest)),
    };
    Some(Line { text, cause, topic })
}
