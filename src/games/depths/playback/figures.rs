//! Statistics for each Tier, and the length of the playthrough against the design's target.

use crate::{
    data::Id,
    games::depths::sim::{Record, View},
    playback::Figures,
};

/// This many deaths in one Tier raise a warning.
const MANY_DEATHS: u32 = 4;

pub(super) fn of(View { game, rules, state }: View) -> Figures {
    let is_shown = |&(id, record): &(_, &Record)| {
        record.dives > 0 || std::ptr::eq(rules.dungeon_of(id), rules.dungeon_of(Id::new(0)))
    };
    let rows = rules.tiers().zip(&state.records).filter(is_shown).map(|(id, record)| {
        let [dives, deaths, turns, potions] =
            [record.dives, record.deaths, record.turns, record.potions].map(|it| it.to_string());
        let level = record.level.map_or("not cleared".into(), |level| level.to_string());
        [format!("{} {}", id.number(), rules[id].name), dives, deaths, turns, record.time.clock(), potions, level]
    });
    let least = rules.dungeons.least_minutes.get();
    let most = rules.dungeons.most_minutes.get();
    let title = format!(
        "Level {} after {}; the first dungeon is meant to take {least} to {most} min",
        state.level,
        game.now().clock()
    );
    Figures::new(&title, ["Tier", "Dives", "Deaths", "Turns", "Time", "Potions used", "Level on clearing"], rows)
}

pub(super) fn warnings(View { game, rules, state }: View) -> Vec<String> {
    let least = rules.dungeons.least_minutes.get();
    let most = rules.dungeons.most_minutes.get();
    let is_off = state.dungeons_cleared(rules) == 1
        && !(f64::from(least)..=f64::from(most)).contains(&(game.now().seconds() / 60.0));
    let length = is_off.then(|| {
        format!("It took {}, and the first dungeon is meant to take {least} to {most} minutes.", game.now().clock())
    });
    let deadly = rules.tiers().zip(&state.records).filter(|(_, record)| record.deaths >= MANY_DEATHS);
    length
        .into_iter()
        .chain(deadly.map(|(id, record)| format!("It fell {} times in Tier {}.", record.deaths, id.number())))
        .collect()
}
