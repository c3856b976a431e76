//! Definitions of triggers, and their validation.

use crate::{
    data::{Checker, Id, Table, Ticks, Timer, capitalised, nouns},
    sim::{
        Condition, Definitions, Effect, Files, Vocabulary,
        mechanics::effects::definitions::{Owner, effects},
    },
};

pub type TriggerId = Id<ScenarioTrigger>;

nouns!(ScenarioTrigger => "trigger");

/// A condition, and the effects that follow from it. It is no relation of Bevy's `Trigger`.
pub struct ScenarioTrigger {
    pub name: String,
    pub when: Condition,
    /// The time after which the trigger can fire again. With `None` it fires once.
    pub every: Option<Ticks>,
    pub effects: Vec<Effect>,
    /// The HUD does not count down to the trigger.
    pub is_hidden: bool,
}

/// The file format. A field's path is its tuning key, so a rename breaks scenarios and tunings.
pub mod raw {
    use crate::{
        data::{Label, Timer, written},
        sim::{WrittenCondition, mechanics::effects::definitions::raw::Effect},
    };

    written! {
        struct Trigger {
            name: Option<Label>,
            when: WrittenCondition,
            every: Option<Timer>,
            effects: Vec<Effect>,
            #[serde(default)]
            hidden: bool,
        }
    }
}

/// The triggers, whose conditions are left for [`link_conditions`].
pub fn triggers(check: &mut Checker, files: &Files) -> Table<ScenarioTrigger> {
    let mut ids = files.scenario.triggers.keys();
    check.table("triggers", &files.scenario.triggers, |check, trigger| {
        let id_as_name = ids.next().map(|id| capitalised(&id.replace(['_', '-'], " ")));
        check.needs_one("effects", trigger.effects.len());
        ScenarioTrigger {
            name: trigger.name.as_ref().map(|name| name.get()).or(id_as_name).unwrap_or_default(),
            when: Condition::All(Vec::new()),
            every: trigger.every.map(Timer::ticks),
            effects: effects(check, "effects", &trigger.effects, Owner::Trigger, files),
            is_hidden: trigger.hidden,
        }
    })
}

/// A condition may name a unit that an effect spawns, so it is linked once all else is defined.
pub fn link_conditions(check: &mut Checker, files: &Files, rules: &mut Definitions) {
    for (id, (key, trigger)) in rules.triggers.ids().zip(&files.scenario.triggers) {
        let names = Vocabulary {
            rules,
            find_unit: &|name| rules.find_unit_among(name, |kind| rules.can_appear(kind)),
            read_own: &|_| Err("`Holds` is not a condition of a strategy game".into()),
        };
        let when = check.under(format!("triggers.{key}.when"), |check| trigger.when.link(check, &names));
        rules.triggers.get_mut(id).when = when;
    }
}
