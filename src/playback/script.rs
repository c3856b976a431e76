//! Scripts: read and checked whole, then played step by step.

use std::{collections::HashMap, fmt, marker::PhantomData, mem::take};

use serde::{Deserialize, Deserializer, Serialize, de};

use super::{
    Pilot, Scenario, Session, State, StateFile,
    steps::{Action, Reader, Step},
};
use crate::{
    data::{
        TICKS_PER_SECOND, Ticks,
        files::{BadInput, Document, Whole},
    },
    sim::{Blocker, Game, Order},
};

const MAX_STEPS: usize = 1_000_000;
/// The limit on a script's waits and time-outs together, in days of game time.
const MAX_DAYS: u64 = 7;

pub struct Script {
    actions: Vec<Action>,
}

#[derive(Deserialize)]
#[serde(rename = "Script", deny_unknown_fields, bound = "S: Deserialize<'de>")]
struct Written<S> {
    #[serde(default, rename = "version")]
    _version: Whole,
    #[serde(default = "Vec::new", deserialize_with = "limited_steps")]
    steps: Vec<S>,
}

/// Stops at the limit, rather than first holding all of a list that is far too long.
fn limited_steps<'de, D: Deserializer<'de>, S: Deserialize<'de>>(deserializer: D) -> Result<Vec<S>, D::Error> {
    struct Steps<S>(PhantomData<S>);

    impl<'de, S: Deserialize<'de>> de::Visitor<'de> for Steps<S> {
        type Value = Vec<S>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list of steps")
        }

        fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Vec<S>, A::Error> {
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

    deserializer.deserialize_seq(Steps(PhantomData))
}

/// What `run --json` prints.
#[derive(Serialize)]
pub struct Outcome {
    pub end: State,
    #[serde(skip)]
    pub snapshots: Vec<Bookmark>,
    #[serde(rename = "snapshots")]
    pub states: Option<StateFile>,
    pub refusals: Vec<Refusal>,
    /// The step number of the `WaitUntil` that timed out and stopped the script.
    pub timed_out: Option<usize>,
}

/// The game's tick and hash at a `Snapshot` step.
pub struct Bookmark {
    pub label: String,
    pub tick: Ticks,
    pub hash: String,
}

/// All the blockers of one step, and their remedies in the same order.
#[derive(Serialize)]
pub struct Refusal {
    pub step: usize,
    pub blocker: String,
    pub remedy: String,
}

impl Script {
    /// The steps of a script in which `Do` holds an `O`, and `Holds` a `C`.
    pub fn steps_with<O, C>(document: &Document) -> Result<Vec<Step>, BadInput>
    where
        Step<O, C>: de::DeserializeOwned + Serialize,
    {
        // JSON has no NaN or infinity. A step with one becomes a wait that the reader refuses for that.
        let steps = document.parse::<Written<Step<O, C>>>()?.steps;
        Ok(steps
            .iter()
            .map(|step| {
                serde_json::to_value(step).and_then(serde_json::from_value::<Step>).unwrap_or(Step::Wait(f64::NAN))
            })
            .collect())
    }

    /// The text of a script that gives each order at its tick, and then waits until `end`.
    pub fn text_of(scenario: &Scenario, orders: &[(Ticks, Order)], end: Ticks) -> String {
        let mut text = String::from("Script(version: 1, steps: [\n");
        let mut write = |step: Step| {
            let style = ron::ser::PrettyConfig::new().depth_limit(0);
            text += &format!("    {},\n", ron::ser::to_string_pretty(&step, style).expect("a step is plain data"));
        };
        let mut now = Ticks::ZERO;
        for (at, order) in orders.iter().map(|(at, order)| (*at, Some(order))).chain([(end, None)]) {
            if at > now {
                // Two decimal places are enough to tell one tick from the next.
                write(Step::Wait(((at - now).seconds() * 100.0).round() / 100.0));
                now = at;
            }
            if let Some(order) = order {
                write(Step::of(scenario, order));
            }
        }
        text + "])\n"
    }

    /// Parses a script for a game that has no orders or conditions of its own.
    pub(super) fn shared_steps(document: &Document) -> Result<Vec<Step>, BadInput> {
        Ok(document.parse::<Written<Step>>()?.steps)
    }

    pub fn parse(document: &Document, scenario: &Scenario) -> Result<Self, BadInput> {
        let steps = if document.is_blank() { Vec::new() } else { scenario.game.steps(document)? };
        let mut actions = Vec::new();
        let mut faults = Vec::new();
        let mut labels = HashMap::new();
        let mut time_left = Some(MAX_DAYS * 24 * 3600 * TICKS_PER_SECOND);
        for (number, step) in (1..).zip(&steps) {
            let mut complain = |field: &str, cause| {
                faults.push(document.fault(&format!("steps.{number}.{field}"), format!("step {number}: {cause}")));
            };
            let action = Reader::read(scenario, step);
            match (&action, time_left) {
                (Err(complaints), _) => complaints.iter().for_each(|fault| complain(&fault.field, fault.cause.clone())),
                (Ok(Action::Snapshot(label)), _) => {
                    if let Some(earlier) = labels.insert(label.clone(), number) {
                        complain(
                            "1",
                            format!(
                                "the label \"{label}\" is repeated, and would replace the snapshot of step {earlier}"
                            ),
                        );
                    }
                }
                (Ok(Action::Wait(time) | Action::WaitUntil(_, time)), Some(left)) => {
                    time_left = left.checked_sub(time.0);
                    if time_left.is_none() {
                        complain(
                            "1",
                            format!("the waits and time-outs add up to more than the limit of {MAX_DAYS} days"),
                        );
                    }
                }
                _ => {}
            }
            actions.extend(action);
            if BadInput::has_enough(&faults) {
                break;
            }
        }
        BadInput::unless_empty(faults).map(|()| Self { actions })
    }
}

/// A script being played. A refused order is noted and the script goes on; a wait that times out ends it.
pub struct ScriptRun {
    script: Script,
    next: usize,
    /// When the current wait ends.
    deadline: Option<Ticks>,
    snapshots: Vec<Bookmark>,
    states: Option<StateFile>,
    refusals: Vec<Refusal>,
    timed_out: Option<usize>,
}

impl ScriptRun {
    /// The whole state at each snapshot is kept only if there is a file for `states`.
    pub fn of(script: Script, states: Option<StateFile>) -> Self {
        Self { script, next: 0, deadline: None, snapshots: Vec::new(), states, refusals: Vec::new(), timed_out: None }
    }

    /// Takes the results gathered so far, with `end` as the final state.
    pub fn outcome(&mut self, end: Game) -> Outcome {
        Outcome {
            end: State::of(end),
            snapshots: take(&mut self.snapshots),
            states: self.states.take(),
            refusals: take(&mut self.refusals),
            timed_out: self.timed_out,
        }
    }
}

impl Pilot for ScriptRun {
    fn act(&mut self, session: &mut Session) -> bool {
        let now = session.game().now();
        while let Some(action) = self.script.actions.get(self.next).filter(|_| self.timed_out.is_none()) {
            let step = self.next + 1;
            match action {
                Action::Give(order) => self.refusals.extend(session.give(order).err().map(|blockers| {
                    let (blocker, remedy) = Blocker::joined(&blockers);
                    Refusal { step, blocker, remedy }
                })),
                Action::Snapshot(label) => {
                    self.snapshots.push(Bookmark { label: label.clone(), tick: now, hash: session.snapshot().hash() });
                    if let Some(states) = &mut self.states {
                        states.add(label, &State::of(session.game()));
                    }
                }
                Action::WaitUntil(until, _) if until.holds(session.game()) => {}
                Action::Wait(time) | Action::WaitUntil(_, time) => {
                    // Time stands still in a game that is over.
                    if now < *self.deadline.get_or_insert(now + *time) && session.game().over().is_none() {
                        return true;
                    }
                    self.timed_out = matches!(action, Action::WaitUntil(..)).then_some(step);
                }
            }
            self.next = step;
            self.deadline = None;
        }
        false
    }
}
