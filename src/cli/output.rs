//! A game's log and its summary, as the commands print them.

use std::io::{self, Write};

use crate::{
    platform::terminal,
    playback::{Scenario, narration::log_line},
    sim::{Entry, Game},
};

pub(super) fn print_entry(scenario: &Scenario, entry: &Entry) {
    if let Some(line) = log_line(scenario, entry) {
        // A failed write must not end the game. Printing the command's summary reports the same failure later.
        _ = writeln!(terminal::stdout(), "{line}");
    }
}

pub(super) fn print_summary(game: Game) -> io::Result<()> {
    let mut out = terminal::stdout();
    writeln!(out, "\nEnded at {} (tick {}), hash {}", game.now(), game.now().0, game.snapshot().hash())?;
    for (heading, entries) in summary(game) {
        writeln!(out, "  {heading:<10} {}", if entries.is_empty() { "empty".into() } else { entries.join(", ") })?;
    }
    if let Some(over) = game.over() {
        writeln!(out, "\nThe game is {}. {}", over.word(), over.reason)?;
    }
    for figures in Scenario::of(game).game.figures(game) {
        writeln!(out, "\n{figures}")?;
    }
    Ok(())
}

fn summary(game: Game) -> [(&'static str, Vec<String>); 4] {
    let rules = game.rules;
    let storage = rules.goods.iter().map(|(id, good)| format!("{} {}", good.name, game.stored(id)));
    let inventory = game
        .slots()
        .filter_map(|(id, slot)| Some(format!("{}: {} ({})", id.number(), rules[slot.item()?].name, slot.state())));
    let party = game.party().map(|id| {
        let health = game.unit(id).health;
        format!("{} {}/{}", rules.unit_name(id), health.current(), health.max())
    });
    let quests = rules
        .quests
        .iter()
        .map(|(id, quest)| format!("{} {} {}/{}", quest.name, game.quest(id).word(), game.progress(id), quest.count));
    [
        ("Storage", storage.collect()),
        ("Inventory", inventory.collect()),
        ("Party", party.collect()),
        ("Quests", quests.collect()),
    ]
}
