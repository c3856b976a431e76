//! The campaign's log. Hits are not logged, since there are thousands; floating damage numbers show them.

use crate::{
    games::campaign::{
        rules::{Campaign, Feat, SiteKind},
        sim::{Event, PowerSlot},
    },
    playback::narration::{Line, Topic},
    sim::{Fact, Rules, with_article},
};

pub(super) fn retell(shared: &Rules, rules: &Campaign, fact: &Fact, usual: Option<Line>) -> Option<Line> {
    let hero = rules.hero_unit();
    match *fact {
        Fact::Custom(_) => tell(shared, rules, Event::of(fact)?),
        Fact::Defeated { unit, by } if unit == hero => {
            let is_named =
                rules.enemies.kinds.iter().any(|(_, enemy)| enemy.is_boss && *enemy.unit == shared.kind_id(by));
            let name = &shared.kind_of(by).name;
            let enemy = if is_named { name.clone() } else { with_article(name) };
            let cause = format!("to {enemy}; she wakes at her last rest");
            Some(Line { text: format!("{} fell", shared.unit_name(unit)), cause, topic: Topic::Loss })
        }
        Fact::Hit { .. }
        | Fact::Healed { .. }
        | Fact::Afflicted { .. }
        | Fact::Defeated { .. }
        | Fact::Respawned { .. }
        | Fact::Escaped { .. } => None,
        Fact::Wiped | Fact::Progressed { .. } => None,
        Fact::Bonus { source, gained, .. } => usual.map(|line| Line {
            text: format!("{} {}", shared[source.item()].name, if gained { "put on" } else { "taken off" }),
            cause: format!("{} slot", shared[source.item()].gear_slot().map_or("", |slot| &shared[slot].name)),
            ..line
        }),
        _ => usual,
    }
}

fn tell(shared: &Rules, rules: &Campaign, event: &Event) -> Option<Line> {
    let (topic, text, cause) = match *event {
        Event::Earned { feat, xp, score } => {
            let topic = if matches!(feat, Feat::Foe | Feat::Prize) { Topic::Routine } else { Topic::Gain };
            (topic, format!("+{xp} XP, +{score} score"), feat_text(feat).into())
        }
        Event::Levelled(level) => (Topic::Quest, format!("Level {level}"), "one point to spend".into()),
        Event::Spent(attribute) => {
            (Topic::Gain, format!("{} +1", rules[attribute].name), rules[attribute].note.clone())
        }
        Event::Respecced { points } => {
            (Topic::Work, format!("{points} points returned"), shared[*rules.loot.lethe].name.clone())
        }
        Event::Chose(class) => {
            (Topic::Quest, format!("She is a {}", rules[class].name), format!("{} is hers", rules[class].power.name))
        }
        Event::FoundMaterial(material) => {
            (Topic::Quest, format!("{} found", rules[material].name), "a material to attune to".into())
        }
        Event::Learned(which) => {
            let what = if which == PowerSlot::Ultimate { "Her ultimate" } else { "Her second skill" };
            (Topic::Quest, format!("{what} is hers"), "it is on the action bar".into())
        }
        Event::Backlash { damage } => {
            (Topic::Loss, format!("Backlash: {damage} HP"), "she cast under too much strain".into())
        }
        Event::Recovered(kind) => {
            (Topic::Loss, format!("{} is whole again", shared[*rules[kind].unit].name), "she left the fight".into())
        }
        Event::PortalOpened { to, closes_another } => {
            let cause = if closes_another { "the earlier one has closed" } else { "it stands in town" };
            (Topic::Work, format!("A portal leads to {}", rules[to].name), cause.into())
        }
        Event::Bought { ref roll, price } => {
            (Topic::Gain, format!("{} bought", roll.name(shared, rules)), format!("for {price}"))
        }
        Event::Tempered(ref roll) => {
            (Topic::Gain, format!("{} tempered", roll.name(shared, rules)), format!("to level {}", roll.level))
        }
        Event::Attuned(material) => (
            Topic::Work,
            format!("Attuned to {}", rules[material].name),
            format!("{:?} damage", rules[material].element),
        ),
        Event::Wave { pack, number } => {
            (Topic::Loss, rules[pack].name.clone(), format!("wave {number} of {}", rules[pack].waves.get()))
        }
        Event::Cleared(pack) if rules[pack].leader.is_some() || rules[pack].waves.get() > 1 => {
            (Topic::Quest, format!("{} cleared", rules[pack].name), "its last enemy was killed".into())
        }
        Event::Phase { kind, phase } => {
            let name = &shared[*rules[kind].unit].name;
            let phase = &rules[kind].phases[phase];
            (Topic::Loss, format!("{name}: {}", phase.name), phase.says.clone())
        }
        Event::PickedUp(ref roll) => {
            (Topic::Gain, roll.name(shared, rules), format!("picked up; level {}", roll.level))
        }
        Event::Sold { ref roll, price } => {
            (Topic::Work, format!("{} sold", roll.name(shared, rules)), format!("for {price}"))
        }
        Event::Socketed { ref roll, seal } => (
            Topic::Gain,
            format!("{} socketed", roll.name(shared, rules)),
            shared.name_of(shared[*rules[seal].recipe].output).into(),
        ),
        Event::Reached(area) => (Topic::Quest, rules[area].name.clone(), "reached".into()),
        Event::Used(site) => {
            let cause = match rules[site].kind {
                SiteKind::Rest => "rested: HP and flask are full, and she wakes here",
                SiteKind::Shrine { .. } => "blessed",
                SiteKind::Waypoint => "waypoint found",
                SiteKind::Hidden => "uncovered",
                _ => return None,
            };
            (Topic::Gain, rules[site].name.clone(), cause.into())
        }
        Event::EscortFell(site) => {
            (Topic::Loss, format!("{} turned back", rules[site].name), "they wait where they were".into())
        }
        Event::Passed(step) => (Topic::Quest, "Done".into(), rules[step].goal.clone()),
        Event::Began(difficulty) => {
            (Topic::Quest, "The story begins again".into(), format!("on {}", rules[difficulty].name))
        }
        _ => return None,
    };
    Some(Line { text, cause, topic })
}

fn feat_text(feat: Feat) -> &'static str {
    match feat {
        Feat::Prize => "a prize collected",
        Feat::Foe => "an enemy defeated",
        Feat::Wave => "a wave survived",
        Feat::Hidden => "a hidden reward found",
        Feat::Chest => "a chest opened",
        Feat::Clue => "a clue read",
        Feat::Objective => "an objective met",
        Feat::Landmark => "a landmark or an exit reached",
    }
}
