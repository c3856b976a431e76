//! The journal in words, for the log in the HUD and in the terminal (GFR-065).

use std::fmt::{self, Display};

use super::Scenario;
use crate::sim::{Blocker, BonusSource, Cause, Change, Entry, Fact, Rules, StockCause, Thing};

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
    let name_of = |cause| rules.name_of_cause(cause).into_owned();
    let (topic, text, cause) = match *fact {
        Fact::SentTo(_)
        | Fact::SentAgainst(_)
        | Fact::Shoved { .. }
        | Fact::Fired(_)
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
        Fact::Destroyed { building, pad, by, job } => {
            let lost = job.map_or(String::new(), |job| format!("; {} is lost, with its inputs", rules[job].name));
            let cause = format!("by {}; pad {} is free{lost}", rules.unit_name(by), pad.number());
            (Topic::Loss, format!("{} destroyed", rules[building].name), cause)
        }
        Fact::Depleted(building) => {
            (Topic::Loss, format!("{} stopped", rules[building].name), "its deposit is used up".into())
        }
        Fact::Stock { good, amount, cause } => {
            let (topic, cause) = match cause {
                StockCause::Generated(building) => (Topic::Routine, rules[building].name.clone()),
                StockCause::Committed(recipe) => (Topic::Work, format!("committed to {}", rules[recipe].name)),
                StockCause::Refunded(recipe) => (Topic::Work, format!("returned by {}", rules[recipe].name)),
                StockCause::Made(recipe) => (Topic::Gain, format!("{} finished", rules[recipe].name)),
                StockCause::Built(building) => (Topic::Work, format!("paid for the {}", rules[building].name)),
                StockCause::Effect(cause) if amount.after < amount.before => (Topic::Loss, name_of(cause)),
                StockCause::Effect(cause) => (Topic::Gain, name_of(cause)),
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
        Fact::Recruited { unit, recipe } => {
            let cause = format!("{} at the {}", rules[recipe].name, rules[rules[recipe].building].name);
            (Topic::Gain, format!("{} recruited", rules.unit_name(unit)), cause)
        }
        Fact::Repeats { recipe, on } => {
            let state = if on { "repeats" } else { "no longer repeats" };
            (Topic::Work, format!("{} {state}", rules[recipe].name), rules[rules[recipe].building].name.clone())
        }
        Fact::Unlocked { recipe, cause } => (Topic::Quest, format!("{} unlocked", rules[recipe].name), name_of(cause)),
        Fact::Received { item, slot, cause } => (
            Topic::Gain,
            format!("{} received", rules[item].name),
            format!("{}, to slot {}", name_of(cause), slot.number()),
        ),
        Fact::Used { item, by, slot } => {
            let cause = format!("by {}; slot {} freed", rules.unit_name(by), slot.number());
            (Topic::Work, format!("{} used", rules[item].name), cause)
        }
        Fact::Discarded { item, slot } => {
            (Topic::Loss, format!("{} discarded", rules[item].name), format!("slot {} freed", slot.number()))
        }

        Fact::Bonus { unit, source, gained, hp, max_hp, ref changes } => {
            let item = &rules[source.item()];
            let bonus = if item.gives.is_empty() { format!("+{}", item.hp_percent) } else { item.bonus_in_words() };
            let how = match (source, gained) {
                (BonusSource::Gear(_), true) => format!("equipped, {bonus}"),
                (BonusSource::Aura(_), true) => format!("aura, {bonus}"),
                (BonusSource::Gear(_), false) => "unequipped".into(),
                (BonusSource::Aura(_), false) => "aura lost".into(),
            };
            let topic = if gained { Topic::Gain } else { Topic::Work };
            let changes = if item.gives.is_empty() { format!("max HP {max_hp}") } else { changes_in_words(changes) };
            let hp = if item.gives.is_empty() || max_hp.before != max_hp.after {
                format!("; HP {hp}")
            } else {
                String::new()
            };
            (topic, format!("{} {changes}", rules.unit_name(unit)), format!("{} {how}{hp}", item.name))
        }
        Fact::Boosted { unit, cause, lasts, ref changes } => {
            let (topic, how) =
                lasts.map_or((Topic::Work, "wore off".into()), |lasts| (Topic::Gain, format!("for {lasts}")));
            (
                topic,
                format!("{} {}", rules.unit_name(unit), changes_in_words(changes)),
                format!("{} {how}", name_of(cause)),
            )
        }
        Fact::Afflicted { unit, status, cause } => {
            let text = format!("{} is {}", rules.unit_name(unit), rules[status].name);
            (harm_to(unit, Topic::Combat), text, format!("{}, for {}", name_of(cause), rules[status].seconds.ticks()))
        }
        Fact::Deployed { item, by } => {
            (Topic::Gain, format!("{} deployed", rules[item].name), format!("by {}", rules.unit_name(by)))
        }
        Fact::Expired { item } => (Topic::Work, format!("{} expired", rules[item].name), "no salvage".into()),

        Fact::AutoEngage(true) => (Topic::Work, "Auto-engage on".into(), "idle units attack hostiles near them".into()),
        Fact::AutoEngage(false) => (Topic::Work, "Auto-engage off".into(), "units attack only when ordered".into()),
        Fact::Hit { target, cause, damage, blocked, hp, .. } => {
            let armor = if blocked > 0 { format!("; armor stopped {blocked}") } else { String::new() };
            (
                harm_to(target, Topic::Combat),
                format!("{} HP {hp}", rules.unit_name(target)),
                format!("{damage} from {}{armor}", name_of(cause)),
            )
        }
        Fact::Escaped { target, from } => {
            let cause = format!("{} is beyond {} m", rules.unit_name(target), rules.combat.pursuit_range);
            (Topic::Work, format!("{} gave up the chase", rules.unit_name(from)), cause)
        }
        Fact::Defeated { unit, by } => {
            let verb = if rules.kind_of(unit).structure.is_some() { "destroyed" } else { "defeated" };
            let returns = rules.kind_of(unit).respawn.map_or(String::new(), |wait| format!("; returns in {wait}"));
            (
                harm_to(unit, Topic::Gain),
                format!("{} {verb}", rules.unit_name(unit)),
                format!("by {}{returns}", rules.unit_name(by)),
            )
        }
        Fact::Cleared(zone) => (Topic::Quest, format!("{} cleared", rules[zone].name), "its last guard fell".into()),
        Fact::Wiped => (Topic::Loss, "The whole party is down".into(), "the survivors heal and walk home".into()),
        Fact::Healed { unit, hp, cause } => {
            let topic = if rules.is_players(unit) { Topic::Gain } else { Topic::Loss };
            let topic = if cause == Cause::Regeneration { Topic::Routine } else { topic };
            (topic, format!("{} HP {hp}", rules.unit_name(unit)), name_of(cause))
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
        Fact::Cast { skill, cooldown, .. } => {
            (Topic::Combat, format!("{} cast", rules[skill].name), format!("ready again in {cooldown}"))
        }

        Fact::Accepted(quest) => (Topic::Quest, format!("{} accepted", rules[quest].name), rules.task_of(quest)),
        Fact::Progressed { quest, progress } => {
            (Topic::Quest, format!("{} {progress}", rules[quest].name), rules.task_of(quest))
        }
        Fact::Completed(quest) => (Topic::Quest, format!("{} complete", rules[quest].name), rules.task_of(quest)),
        Fact::Offered { quest, cause } => (Topic::Quest, format!("{} offered", rules[quest].name), name_of(cause)),
        Fact::Failed(quest) => (Topic::Loss, format!("{} failed", rules[quest].name), "its deadline has passed".into()),
        Fact::Chosen { quest, choice } => {
            let quest = &rules[quest];
            (Topic::Quest, format!("{} chosen", quest.choice(choice).name), format!("reward of the {}", quest.name))
        }

        Fact::Spawned { wave, cause } => {
            let topic = if rules[rules[wave.kind].side].player { Topic::Gain } else { Topic::Loss };
            (topic, rules.wave_in_words(wave), name_of(cause))
        }
        Fact::Said { ref text, cause } => (Topic::Quest, text.clone(), name_of(cause)),
        Fact::LimitMet { cause, ref limit } => {
            let what = if matches!(cause, Cause::Trigger(_)) { "is stopped for good" } else { "spawned nothing" };
            (Topic::Refusal, format!("{} {what}", name_of(cause)), format!("it would pass {limit}"))
        }
        Fact::Ended { ref over, cause } => {
            let topic = if over.is_won { Topic::Quest } else { Topic::Loss };
            (topic, format!("The game is {}. {}", over.word(), over.reason), name_of(cause))
        }
    };
    Some(Line { text, cause, topic })
}

/// The result of [`stat_changes`](crate::sim::stat_changes) as one phrase.
pub fn changes_in_words(changes: &[String]) -> String {
    if changes.is_empty() { "stats unchanged".into() } else { changes.join(", ") }
}
