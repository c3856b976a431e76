//! What each trigger does and when, and the triggers and rewards that cannot work as written.

use indexmap::IndexMap;
use serde::Serialize;

use crate::{
    data::{Name, Ticks},
    sim::{Condition, Effect, EffectSource, Game, QuestId, Rules, TriggerId},
};

#[derive(Serialize)]
pub(super) struct TriggerLine {
    pub(super) when: String,
    /// The second at which it first fires, if nothing changes but the clock.
    pub(super) first: Option<f64>,
    pub(super) every: Option<f64>,
    pub(super) does: String,
}

pub(super) fn lines(start: Game) -> IndexMap<Name, TriggerLine> {
    let rules = start.rules;
    let lines = rules.triggers.iter().map(|(id, trigger)| {
        let grows = trigger.effects.iter().filter_map(|effect| match effect {
            Effect::Spawn(wave) if wave.grows > 0 => Some(format!(", and {} more each time", wave.grows)),
            _ => None,
        });
        let does = match rules.party_effects_in_words(&trigger.effects) {
            words if words.is_empty() => "speaks".into(),
            words => words + &grows.collect::<String>(),
        };
        let line = TriggerLine {
            when: rules.condition_in_words(&trigger.when),
            first: start.fires_in(id).map(Ticks::seconds),
            every: trigger.every.map(Ticks::seconds),
            does,
        };
        (rules.triggers.key(id).clone(), line)
    });
    lines.collect()
}

pub(super) fn warnings(start: Game) -> Vec<String> {
    let rules = start.rules;
    let mut warnings = Vec::new();
    for (id, trigger) in rules.triggers.iter() {
        let key = rules.triggers.key(id);
        let ends = trigger.effects.iter().any(|effect| matches!(effect, Effect::End(_)));
        if let Some(why) = why_never(rules, id, &trigger.when).or_else(|| why_no_time(start, &trigger.when)) {
            warnings.push(format!("The trigger \"{key}\" can never fire: {why}."));
        } else if ends && start.fires_in(id) == Some(Ticks(1)) {
            warnings.push(format!("The trigger \"{key}\" ends the game on its first tick."));
        }
        if trigger.every.is_none()
            && trigger.effects.iter().any(|effect| matches!(effect, Effect::Spawn(wave) if wave.grows > 0))
        {
            warnings.push(format!("The trigger \"{key}\" has no `every`, so its `grows` does nothing."));
        }
    }
    for (source, effect) in rules.effects() {
        if let Effect::Spawn(wave) = effect
            && let Some(goal) = wave.attack
            && start.walking_distance(rules[wave.zone].at, rules[goal].at).is_none()
        {
            let [from, to] = [wave.zone, goal].map(|zone| &rules[zone].name);
            warnings.push(format!(
                "The raid of {} finds no way from the {from} to the {to}.",
                rules.name_of_source(source)
            ));
        }
    }
    let stuck = rules.quests.ids().filter(|&quest| is_never_offered(rules, quest));
    warnings.extend(
        stuck.map(|quest| format!("The {} is never offered: only its own reward offers it.", rules[quest].name)),
    );
    warnings
}

fn is_never_offered(rules: &Rules, quest: QuestId) -> bool {
    let is_its_own = |source| matches!(source, EffectSource::Reward(id) | EffectSource::Choice(id, _) if id == quest);
    let mut sources = rules.sources_of(Effect::Offer(quest)).peekable();
    sources.peek().is_some() && sources.all(is_its_own)
}

fn why_no_time(start: Game, condition: &Condition) -> Option<String> {
    let is_of_the_clock = condition.parts().iter().all(|part| matches!(part, Condition::Time(_)));
    (is_of_the_clock && condition.next_time(start, Ticks(1)).is_none()).then(|| "its times rule each other out".into())
}

fn why_never(rules: &Rules, trigger: TriggerId, condition: &Condition) -> Option<String> {
    match *condition {
        Condition::Destroyed(building) if rules.unit_of(building).is_none() => {
            Some(format!("the {} has no `hp`, so it cannot be destroyed", rules[building].name))
        }
        Condition::Failed(quest) if rules[quest].deadline.is_none() => {
            Some(format!("the {} has no `deadline`, so it cannot fail", rules[quest].name))
        }
        Condition::Since(other, _) if other == trigger => Some("it waits for its own firing".into()),
        Condition::GameOver => Some("no trigger fires once the game is over".into()),
        Condition::All(ref parts) => parts.iter().find_map(|part| why_never(rules, trigger, part)),
        Condition::Any(ref parts) => {
            let reasons: Option<Vec<_>> = parts.iter().map(|part| why_never(rules, trigger, part)).collect();
            reasons.map(|reasons| reasons.into_iter().next().unwrap_or("its `Any` is empty".into()))
        }
        _ => None,
    }
}
