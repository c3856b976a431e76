//! What a bot plays for: to win, or where nothing wins, to complete every Quest.

use crate::sim::{Condition, Effect, Game, Quest, QuestEvent, QuestId, QuestState, UnitId};

pub fn has_reached_goal(game: Game) -> bool {
    match game.over() {
        Some(over) => over.is_won,
        None => {
            !game.rules.can_be_won() && game.rules.quests.ids().all(|quest| game.quest(quest) == QuestState::Complete)
        }
    }
}

/// Whether there is no use in playing on.
pub fn is_decided(game: Game) -> bool {
    game.over().is_some() || (!game.rules.can_be_won() && pending_quests(game).next().is_none())
}

/// The Quests that are open, or yet to be offered.
pub(super) fn pending_quests(game: Game) -> impl Iterator<Item = QuestId> {
    game.rules
        .quests
        .ids()
        .filter(move |&quest| !matches!(game.quest(quest), QuestState::Complete | QuestState::Failed))
}

/// The questions in the conditions of the triggers that win, or that offer a Quest.
pub(super) fn winning_questions(game: Game<'_>) -> impl Iterator<Item = &Condition> {
    winning_conditions(game).flat_map(Condition::parts)
}

/// The conditions of the triggers that have yet to win the game, offer a Quest, or count towards the goal.
pub(super) fn winning_conditions(game: Game<'_>) -> impl Iterator<Item = &Condition> {
    let leads_on = move |effect: &Effect| match effect {
        Effect::Offer(_) => true,
        Effect::Count(_) => !game.rules.can_be_won(),
        Effect::End(over) => over.is_won,
        _ => false,
    };
    let triggers = game
        .rules
        .triggers
        .iter()
        .filter(move |&(id, trigger)| game.times_fired(id) == 0 && trigger.effects.iter().any(leads_on));
    triggers.map(|(_, trigger)| &trigger.when)
}

/// The living enemies of the first Quest that asks for some, or else those that a winning trigger waits on.
pub(super) fn quarry(game: Game) -> Option<Vec<UnitId>> {
    let of_quests = pending_quests(game).map(|id| &game.rules[id]).filter_map(|quest| match quest.goal {
        QuestEvent::Defeat(kind) if game.times_done(quest.goal) < quest.count => Some(game.living(kind).collect()),
        _ => None,
    });
    let of_triggers = winning_questions(game).map(|question| match *question {
        Condition::Defeated(unit) if game.life(unit).is_alive() && !game.rules.is_players(unit) => vec![unit],
        Condition::Cleared(zone) => game.defenders_of(zone).collect(),
        _ => Vec::new(),
    });
    let mut lists = of_quests.chain(of_triggers);
    // Where nothing can win or appear, a bot waits for the first Quest's enemies to respawn.
    let is_patient = game.rules.triggers.is_empty();
    lists.find(|units: &Vec<_>| is_patient || !units.is_empty())
}

/// How far the game is from its goal, in thousandths of a Quest or of a winning question. Damage to the map's enemies
/// counts too, so that of two games that fall short the nearer one can be told.
pub fn shortfall(game: Game) -> u64 {
    const WHOLE: u64 = 1000;

    let rules = game.rules;
    let unmet: u64 = if rules.can_be_won() {
        WHOLE * winning_questions(game).filter(|question| !question.holds(game)).count() as u64
    } else {
        let left = |(id, quest): (_, &Quest)| {
            (WHOLE * u64::from(quest.count - game.progress(id))).div_ceil(quest.count.into())
        };
        rules.quests.iter().map(left).sum()
    };
    let is_enemy = |&unit: &UnitId| {
        let kind = rules.kind_of(unit);
        !rules.is_players(unit) && (kind.attack.is_some() || kind.structure.is_some())
    };
    let (hp, max_hp) = rules
        .listed_units()
        .filter(is_enemy)
        .map(|unit| game.unit(unit).health)
        .fold((0, 1), |sums, it| (sums.0 + u64::from(it.current()), sums.1 + u64::from(it.max())));
    unmet + WHOLE * hp / max_hp
}
