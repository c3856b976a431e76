//! The HTML report.

use std::path::Path;

use testgame::internal::{
    app::GAMES,
    data::{Tuning, files::Document},
    games::strategy::Style,
    playback::{BY_HAND, RecordedEvent, Recording, Rulebook, Source},
    workbench::{report, report::Review},
};

use crate::support::{Copy, Setup, Tape, assert_says};

pub(super) fn page(recordings: impl IntoIterator<Item = Recording>) -> String {
    let reviews: Vec<_> =
        (1..).zip(recordings).map(|(number, recording)| Review::of(format!("game {number}"), recording)).collect();
    report::page(&reviews)
}

/// What a reader sees, with a bar after each cell of a table.
pub(super) fn words(page: &str) -> String {
    let page = page.replace("</td>", "|");
    page.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect()
}

fn played(setup: &Setup, style: Style) -> Tape {
    let (mut game, tape) = setup.recorded();
    game.autoplay(style);
    game.end();
    tape
}

#[test]
fn a_report_counts_work_idle_time_storage_and_refusals() {
    let (mut game, tape) = Setup::baseline().recorded();
    game.play("Wait(10), Place(building: 'forge', pad: 4), Place(building: 'iron_mine', pad: 1), Start(recipe: 'smelt_ingot'), Wait(40)");
    game.play(
        "Accept(quest: 'production'), Start(recipe: 'smelt_ingot'), Wait(10), Cancel(building: 'forge'), Wait(50)",
    );
    for _ in 0..2 {
        game.refuse("Unequip(slot: 3)");
    }
    game.end();
    let expected = [
        "Forge|00:10|2|00:40|01:00 (60%)|",
        "Iron Mine|00:10|–|01:40|00:00 (0%)|",
        "Sawmill|never|",
        "Smelt Ingot, 00:10 to 00:40",
        "Smelt Ingot, 00:50 to 01:00",
        "Iron Ore: 11 at the end",
        "01:50|2|Nothing in slot 3 is equipped.|Equip an item first.|",
        "Craft 1 T2 Metal Armor|00:50|never|",
        "Both Quests|06:00 to 10:00|never|not reached|",
        "There was no fight.",
        "Do you want to play or build another loop",
    ];
    assert_says(&words(&page([tape.recording()])), &expected);
}

#[test]
fn two_games_are_compared_with_their_what_ifs_targets_and_differing_numbers() {
    let tuned = Setup::baseline().set("units.soldier.hp", 110);
    let page = page(
        [played(&Setup::baseline(), Style::Aggressive), played(&tuned, Style::Production)].map(|tape| tape.recording()),
    );
    let words = words(&page);
    assert_eq!(words.matches("The run as played matches the real fight exactly.").count(), 4);
    let expected = [
        "2 of 2 games reached their goal.",
        "Near camp: won in",
        "No gear was used.",
        "Production Quest|01:30 at the earliest|01:30|on target|",
        " s early|",
        "units.soldier.hp|100|110|Sets the scene.|",
        "Numbers that differKeygame 1game 2units.soldier.hp|100|110|",
    ];
    assert_says(&words, &expected);
    assert!(["http", "src=", "href=", "<script", "url(", "NaN"].iter().all(|outside| !page.contains(outside)));
}

#[test]
fn a_page_opens_with_its_conclusion_and_one_table_of_every_game_beside_the_best_plan() {
    let styles = [Style::Aggressive, Style::Production, Style::Aggressive];
    let mut recordings = styles.map(|style| played(&Setup::baseline(), style).recording());
    assert_says(&words(&page([played(&Setup::baseline(), Style::Aggressive).recording()])), &["this page has 0"]);
    recordings.iter_mut().for_each(|recording| recording.header.player = BY_HAND.into());
    let words = words(&page(recordings));
    let in_order = [
        "3 of 3 games reached their goal.",
        "behind the best plan found, which takes 01:30.",
        "Gear decided none of 6 fights",
        "three whole games in a row (GFR-073), and this page has 3.",
        "game 1|02:18|",
        "game 2|03:29|",
        "game 3|02:18|",
        "Best plan|01:30|",
        "Near camp: won in",
    ];
    assert_says(&words, &in_order);
    assert!(in_order.map(|part| words.find(part)).is_sorted());
}

#[test]
fn text_from_the_user_stays_text() {
    const MARKUP: &str = "<img src=x onerror=go()>&'</svg>";
    let copy = Copy::of("baseline");
    for (file, name) in [
        ("scenario.ron", "Baseline"),
        ("economy.ron", "Forge"),
        ("economy.ron", "Smelt Ingot"),
        ("map.ron", "Near camp"),
        ("map.ron", "Soldier 1"),
    ] {
        copy.edit(file, &format!("name: \"{name}\""), &format!("name: \"{MARKUP}\""));
    }
    copy.edit("scenario.ron", "Unwritten", MARKUP).edit("scenario.ron", "Did you", MARKUP);
    let tuning = format!(r#"Tuning(changes: [(key: "storage.rope", value: 1, why: "{MARKUP}")])"#);
    let tuning = Tuning::parse(Document::decode("tuning.ron", tuning.as_bytes()).unwrap()).ok();
    let (mut game, tape) = Tape::of(&Rulebook { source: Source::open(GAMES, copy.path()).unwrap(), tuning });
    game.with_session(|session| session.note(RecordedEvent::Note(MARKUP.into())));
    game.refuse("Start(recipe: 'smelt_ingot')");
    game.autoplay(Style::Aggressive);
    let page = report::page(&[Review::of(MARKUP.into(), tape.recording())]);
    assert!(!page.contains("<img") && page.matches("</svg>").count() == 2);
    assert!(page.matches("&lt;img src=x onerror=go()&gt;&amp;").count() > 10);
}

#[test]
fn a_recording_of_an_earlier_revision_still_tells_what_happened_then() {
    // Under these rules the game would now go quite differently from how it was recorded.
    let text = played(&Setup::baseline(), Style::Aggressive).text();
    let earlier =
        text.replacen(r#""revision":1"#, r#""revision":0"#, 1).replacen("hp: 60, damage: 10", "hp: 600, damage: 10", 1);
    let words = words(&page([Tape::read(&earlier).unwrap()]));
    let expected = [
        "an earlier revision",
        "ticks 0 to 30",
        "Near camp: won in",
        "Far camp: won in",
        "No what-if",
        "2 of 2Quests complete",
    ];
    assert_says(&words, &expected);
}

#[test]
fn a_fight_that_a_crash_cut_short_is_still_told() {
    let (mut game, tape) = Setup::baseline().recorded();
    game.play("Attack(units: PARTY, target: 'monster_1'), WaitUntil(Defeated('monster_1'), 60), Wait(1)");
    assert_says(
        &words(&page([tape.recording()])),
        &["cut short", "Near camp: unfinished after", "matches the real fight"],
    );
}

/// The sample is never recorded again, so in time it will be of an earlier revision.
#[test]
fn a_version_1_recording_opens_whole() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1/recording.rec");
    let expected = [
        "Smelt Ingot, 00:05 to 00:35",
        "Near camp: won in",
        "The Forge is busy.",
        "Paused|",
        "A note, for the sample",
        "units.soldier.hp|100|110|",
    ];
    assert_says(&words(&page([Recording::read(GAMES, &sample).unwrap()])), &expected);
}
