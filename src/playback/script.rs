//! Scripts: read and checked whole, then played step by step.

use std::{collections::HashMap, fmt};

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{
    Session, State,
    steps::{Action, Reader, Step},
};
use crate::{
    files::{BadInput, Document, Whole},
    rules::{Rules, TICKS_PER_SECOND},
};

const MAX_STEPS: usize = 1_000_000;
/// For all waits and time-outs together.
const MAX_DAYS: u64 = 7;

pub(crate) struct Script {
    actions: Vec<Action>,
}

#[derive(Deserialize, Default)]
#[serde(rename = "Script", default, deny_unknown_fields)]
struct Written {
    #[serde(rename = "version")]
    _version: Whole,
    #[serde(deserialize_with = "limited_steps")]
    steps: Vec<Step>,
}

/// Stops at the limit, rather than first holding all of a list that is far too long.
fn limited_steps<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Step>, D::Error> {
    struct Steps;

    impl<'de> de::Visitor<'de> for Steps {
        type Value = Vec<Step>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list of steps")
        }

        fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Step>, A::Error> {
            let mut steps = Vec::new();
            while let Some(step) = list.next_element()? {
                if steps.len() == MAX_STEPS {
                    return Err(de::Error::custom(format!("there are too many steps; the limit is {MAX_STEPS}")));
                }
                steps.push(step);
            }
            Ok(steps)
        }
    }

    deserializer.deserialize_seq(Steps)
}

/// What `run --json` prints.
#[derive(Serialize)]
pub(crate) struct Outcome {
    pub(crate) end: State,
    pub(crate) snapshots: IndexMap<String, State>,
    pub(crate) refusals: Vec<Refusal>,
    /// The `WaitUntil` at which the script stopped.
    pub(crate) timed_out: Option<usize>,
}

/// All the blockers of one step, and their remedies in the same order.
#[derive(Serialize)]
pub(crate) struct Refusal {
    pub(crate) step: usize,
    pub(crate) blocker: String,
    pub(crate) remedy: String,
}

impl Script {
    pub(crate) fn parse(document: &Document, rules: &Rules) -> Result<Self, BadInput> {
        let Written { steps, .. } = if document.is_blank() { Written::default() } else { document.parse()? };
        let (mut actions, mut faults, mut labels) = (Vec::new(), Vec::new(), HashMap::new());
        let mut time_left = Some(MAX_DAYS * 24 * 3600 * TICKS_PER_SECOND);
        for (number, step) in (1..).zip(&steps) {
            let mut reader = Reader { rules, document, faults: &mut faults, number };
            let action = reader.read(step);
            match (&action, time_left) {
                (Action::Snapshot(label), _) => {
                    if let Some(earlier) = labels.insert(label.clone(), number) {
                        reader.complain(
                            "1",
                            format!(
                                "the label \"{label}\" is repeated, and would replace the snapshot of step {earlier}"
                            ),
                        );
                    }
                }
                (Action::Wait(time) | Action::WaitUntil(_, time), Some(left)) => {
                    time_left = left.checked_sub(time.0);
                    if time_left.is_none() {
                        reader.complain(
                            "1",
                            format!("the waits and time-outs add up to more than the limit of {MAX_DAYS} days"),
                        );
                    }
                }
                _ => {}
            }
            actions.push(action);
            if BadInput::has_enough(&faults) {
                break;
            }
        }
        BadInput::unless_empty(faults).map(|()| Self { actions })
    }

    /// A refused order is noted and the script goes on. A wait that times out ends it.
    pub(crate) fn play(&self, session: &mut Session) -> Outcome {
        let (mut snapshots, mut refusals, mut timed_out) = (IndexMap::new(), Vec::new(), None);
        for (step, action) in (1..).zip(&self.actions) {
            match action {
                Action::Give(order) => refusals.extend(session.give(order).err().map(|blockers| {
                    let (causes, remedies): (Vec<_>, Vec<_>) =
                        blockers.into_iter().map(|blocker| (blocker.cause, blocker.remedy)).unzip();
                    Refusal { step, blocker: causes.join(" "), remedy: remedies.join(" ") }
                })),
                Action::Wait(time) => (0..time.0).for_each(|_| session.tick()),
                Action::WaitUntil(until, limit) => {
                    let deadline = session.game().now() + *limit;
                    while !until.holds(session.game()) && session.game().now() < deadline {
                        session.tick();
                    }
                    if !until.holds(session.game()) {
                        timed_out = Some(step);
                        break;
                    }
                }
                Action::Snapshot(label) => _ = snapshots.insert(label.clone(), State::of(session)),
            }
        }
        Outcome { end: State::of(session), snapshots, refusals, timed_out }
    }
}
