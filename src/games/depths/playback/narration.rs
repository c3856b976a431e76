//! The log of Depths.

use crate::{
    games::depths::{
        rules::{Depths, KindId, PotionId},
        sim::{Ending, Event, Who},
    },
    playback::narration::{Line, Topic},
    sim::{Fact, Rules, StockCause},
};

pub(super) fn retell(shared: &Rules, rules: &Depths, fact: &Fact, usual: Option<Line>) -> Option<Line> {
    match fact {
        Fact::Custom(_) => tell(shared, rules, *Event::of(fact)?),
        // Crafting here is near-instant, so only a job's output is logged.
        Fact::JobStarted { .. } | Fact::Progressed { .. } => None,
        Fact::Stock { cause: StockCause::Committed(_), .. } => usual.map(|line| Line { topic: Topic::Routine, ..line }),
        _ => usual,
    }
}

/// An enemy's name for display, such as "level 3 Rat".
pub fn name_of(rules: &Depths, kind: KindId, level: u32) -> String {
    format!("level {level} {}", rules[kind].name)
}

fn tell(shared: &Rules, rules: &Depths, event: Event) -> Option<Line> {
    let potion_name = |potion: PotionId| &shared[*rules[potion].good].name;
    let name = |who| match who {
        Who::Diver => &rules.diver.name,
        Who::Enemy { kind, .. } => &rules[kind].name,
    };
    let (topic, text, cause) = match event {
        Event::AlertChanged { .. } => return None,
        Event::Packed { potion, count } => {
            (Topic::Work, format!("{} {count}", potion_name(potion)), "in the loadout".into())
        }
        Event::Spent { stat, value } => {
            (Topic::Gain, format!("{} {value}", rules.diver.stats[stat].name), "one point".into())
        }
        Event::Dived(tier) => (Topic::Quest, format!("Dived to Tier {}", tier.number()), rules[tier].name.clone()),
        Event::Struck { by, target, with, damage, is_critical, health, .. } => (
            if target == Who::Diver { Topic::Loss } else { Topic::Combat },
            format!("{} health {health}", name(target)),
            format!(
                "{damage} from {}{}",
                with.map_or(name(by), potion_name),
                if is_critical { ", critical" } else { "" }
            ),
        ),
        Event::Killed { enemy, xp, loot, .. } => {
            let loot = loot.map_or(String::new(), |good| format!("; it dropped a {}", shared[good].name));
            (Topic::Gain, format!("{} defeated", name(enemy)), format!("+{xp} XP{loot}"))
        }
        Event::Collected { good, .. } => {
            (Topic::Gain, format!("{} collected", shared[good].name), "not kept yet".into())
        }
        Event::Drank { potion, .. } => (Topic::Work, format!("{} used", potion_name(potion)), "it took a turn".into()),
        Event::Healed(health) => (Topic::Gain, format!("{} health {health}", rules.diver.name), "healed".into()),
        Event::WoreOff(potion) => {
            (Topic::Work, format!("{} wore off", potion_name(potion)), "its effect is over".into())
        }
        Event::Ended { tier, ending, carried } => {
            let number = tier.number();
            match ending {
                Ending::Cleared(_) => (Topic::Quest, format!("Tier {number} cleared"), format!("{carried} kept")),
                Ending::Left => (Topic::Loss, format!("Left Tier {number}"), format!("{carried} lost")),
                Ending::Fell(kind, level) => (
                    Topic::Loss,
                    format!("Fell in Tier {number}"),
                    format!("to a {}; {carried} lost", name_of(rules, kind, level)),
                ),
            }
        }
        Event::Levelled(level) => (Topic::Quest, format!("Level {level}"), "one point to spend".into()),
    };
    Some(Line { text, cause, topic })
}
