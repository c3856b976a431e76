//! The log of Depths.

use crate::{
    games::depths::{
        rules::{Depths, KindId, PotionId},
        sim::{Ending, Event, Means, Who},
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
        Event::AlertChanged { .. } | Event::Shot { .. } | Event::Landed(_) => return None,
        Event::Learned(ability) => (Topic::Gain, format!("{} learned", rules[ability].name), "for good".into()),
        Event::Used { ability, .. } => {
            let ability = &rules[ability];
            (
                Topic::Routine,
                format!("{} used", ability.name),
                format!("back in {}", ability.recharge.words(ability.recharge.count())),
            )
        }
        Event::Sprinted { enemy, .. } => (Topic::Routine, format!("{} sprinted", name(enemy)), "towards her".into()),
        Event::Drained { enemy, amount, .. } => {
            (Topic::Combat, format!("{} healed {amount}", name(enemy)), "by its bite".into())
        }
        Event::Telegraphed { enemy, special } => {
            (Topic::Combat, format!("{} began {}", name(enemy), rules[special].name), "its tiles are marked".into())
        }
        Event::Summoned { enemy, .. } => (Topic::Combat, format!("{} appeared", name(enemy)), "it was summoned".into()),
        Event::Unsealed(tier) => {
            (Topic::Quest, "The seal is broken".into(), format!("she can take {}", rules.goal_of(tier)))
        }
        Event::Slowed { who: Who::Diver, tile, .. } => {
            (Topic::Loss, format!("{} slowed", rules.diver.name), format!("by {}", rules.tiles.name_of(tile)))
        }
        Event::Burned { who, tile, health, .. } => (
            if who == Who::Diver { Topic::Loss } else { Topic::Combat },
            format!("{} health {health}", name(who)),
            format!("from {}", rules.tiles.name_of(tile)),
        ),
        Event::Slowed { .. } => return None,
        Event::Cracked { breakable, left: 0, .. } => {
            (Topic::Work, format!("{} broken", rules[breakable].name), "it held a Crystal".into())
        }
        Event::Cracked { breakable, left, .. } => {
            (Topic::Routine, format!("{} struck", rules[breakable].name), format!("blows left: {left}"))
        }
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
                match with {
                    Means::Blow | Means::Shot => name(by),
                    Means::Potion(potion) => potion_name(potion),
                    Means::Ability(ability) => &rules[ability].name,
                    Means::Special(special) => &rules[special].name,
                },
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
