//! Conditions in words, for remedies and `check`.

use super::Condition;
use crate::sim::{Rules, with_article};

impl Rules {
    /// A clause that can follow "when", such as "the Workshop is destroyed".
    pub fn condition_in_words(&self, condition: &Condition) -> String {
        let joined = |parts: &[Condition], word| {
            let clauses = parts.iter().map(|part| match part {
                Condition::All(_) | Condition::Any(_) => format!("({})", self.condition_in_words(part)),
                _ => self.condition_in_words(part),
            });
            clauses.collect::<Vec<_>>().join(word)
        };
        match condition {
            Condition::All(parts) if parts.is_empty() => "the game begins".into(),
            Condition::Any(parts) if parts.is_empty() => "nothing can hold".into(),
            Condition::All(parts) => joined(parts, " and "),
            Condition::Any(parts) => joined(parts, " or "),
            Condition::Not(part) => match self.subject_and_state(part) {
                Some((subject, state)) => format!("{subject} is not {state}"),
                None => format!("not ({})", self.condition_in_words(part)),
            },
            question => match self.subject_and_state(question) {
                Some((subject, state)) => format!("{subject} is {state}"),
                None => "the game's own condition holds".into(),
            },
        }
    }

    /// The two halves of a single question, which "is" or "is not" can join.
    fn subject_and_state(&self, question: &Condition) -> Option<(String, String)> {
        let the = |name: &str, state: &str| (format!("the {name}"), state.to_owned());
        let unit = |unit, state: &str| (self.unit_name(unit).into_owned(), state.to_owned());
        Some(match *question {
            Condition::Defeated(id) => unit(id, "defeated"),
            Condition::Alive(id) => unit(id, "alive"),
            Condition::Hurt(id) => unit(id, "hurt"),
            Condition::Idle(id) => unit(id, "idle"),
            Condition::Stored(good, count) => (format!("{count} {}", self[good].name), "in Storage".into()),
            Condition::Holding(item) => (with_article(&self[item].name), "in the Inventory".into()),
            Condition::Finished(building) => the(&self[building].name, "idle"),
            Condition::Complete(quest) => the(&self[quest].name, "complete"),
            Condition::Failed(quest) => the(&self[quest].name, "failed"),
            Condition::Time(time) => the("clock", &format!("at {} or later", time.clock())),
            Condition::Since(trigger, wait) => (self[trigger].name.clone(), format!("{wait} past")),
            Condition::Placed(building) => the(&self[building].name, "placed"),
            Condition::Destroyed(building) => the(&self[building].name, "destroyed"),
            Condition::Entered(zone) => ("one of your units".into(), format!("in the {}", self[zone].name)),
            Condition::Cleared(zone) => the(&self[zone].name, "cleared"),
            Condition::Wiped => the("whole party", "down"),
            Condition::GameOver => the("game", "over"),
            Condition::All(_) | Condition::Any(_) | Condition::Not(_) | Condition::Own(_) => return None,
        })
    }
}
