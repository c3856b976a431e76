//! Editing Depths: mistakes are named, and more dungeons need only data.

use std::path::Path;

use testgame::internal::{
    app::GAMES,
    games::depths::playback::Bot,
    playback::{BotGoal, Source},
};

use super::support::{depths, explorer};
use crate::support::{Copy, assert_says};

#[test]
fn a_room_that_could_not_be_played_is_refused_at_its_line() {
    for (old, new, cause) in [
        ("'#c.e.....e.c#'", "'#c.e.....e.c'", "13 signs long"),
        ("'#c.e.....e.c#'", "'#c.e..?..e.c#'", "at sign 7, no tile has the sign '?'"),
        ("'#c.e.....e.c#'", "'.c.e.....e.c#'", "needs a wall"),
        ("'##t###+###t##'", "'##t#######t##'", "one door"),
        ("'#c,.....@...#'", "'#c,.........#'", "a place for the start"),
        ("'#c.e.....e.c#'", "'#c.e.###.e.c#'", "can be walked to"),
        ("'#c.e.....e.c#'", "'#c.e..>..e.c#'", "stairs here would block"),
    ] {
        assert_says(&depths().edit("rooms.ron", old, new).fault(), &["rooms.ron:", "cistern", cause]);
    }
}

#[test]
fn other_mistakes_name_their_file_and_cause() {
    for (file, old, new, cause) in [
        ("diver.ron", "good: 'speed_potion'", "good: 'sped_potion'", "speed_potion"),
        ("diver.ron", "good: 'speed_potion'", "good: 'health_potion'", "already"),
        ("diver.ron", "first: 10", "first: 0", "at least 1"),
        ("diver.ron", "sprite: 'diver'", "sprite: 'miner'", "miner_up"),
        ("enemies.ron", "behaviour: 'coward'", "behaviour: 'cowerd'", "coward"),
        ("enemies.ron", "sprite: 'rat'", "sprite: 'mouse'", "no sprite \"mouse\""),
        ("enemies.ron", "speed: 7", "speed: 0", "from 1 to 100"),
        ("tiles.ron", "sign: ','", "sign: 'e'", "already has a meaning"),
        ("tiles.ron", "Xp____H___bpX", "Xp________bpX", "WayDown"),
        ("tiles.ron", "wall: 'wall'", "wall: 'moss'", "must block"),
        ("dungeons.ron", "least_level: 1, most_level: 1", "least_level: 2, most_level: 1", "least_level"),
        ("dungeons.ron", "column: 2, row: 1", "column: 30, row: 1", "outside the room"),
        ("dungeons.ron", "'cistern',", "'cisturn',", "cistern"),
        ("economy.ron", "goods: {", "goods: { 'opal': (name: 'Opal'),", "no sprite \"opal\""),
        ("sprites/things.ron", ".......kk....... ", ".......kk...... ", "16 characters"),
        ("sprites/things.ron", ".......kk....... ", ".......k?....... ", "palette"),
        ("diver.ron", "after: 'dash'", "after: 'pounce'", "listed before"),
        ("diver.ron", "missile: 'fire_shot'", "missile: 'fire'", "no sprite \"fire\""),
        ("enemies.ron", "Special('slam')", "Special('slum')", "slam"),
        ("enemies.ron", "size: 3", "size: 4", "from 1 to 3"),
        ("tiles.ron", "X__D____k___X", "X_______k___X", "Abilities"),
        ("dungeons.ron", "tileset: 'roots'", "tileset: 'root'", "floor:roots"),
        ("dungeons.ron", "lair: 'lair_hoshi'", "lair: 'coil'", "bare floor"),
        ("sprites/font.ron", "'ABCDEFGHIJKLM'", "'ABCDEFGHIJKL'", "needs 12 glyphs"),
        ("sprites/font.ron", "'ABCDEFGHIJKLM'", "'ABCDEFGHIJKLN'", "already has a glyph"),
        ("sprites/things.ron", "of: 'crystal'", "of: 'cristal'", "crystal"),
        ("sprites/things.ron", "'health_potion'", "'slime'", "enemies.ron"),
    ] {
        let copy = Copy::of("depths");
        let quoted = |text: &str| if text.starts_with("sign") { text.into() } else { text.replace('\'', "\"") };
        let fault = copy.edit(file, &quoted(old), &quoted(new)).load().err().expect(new).to_string();
        assert_says(&fault, &[file.rsplit('/').next().unwrap(), cause]);
    }
}

#[test]
fn a_second_dungeon_with_its_own_rooms_and_enemies_needs_only_data() {
    let burrow = "dungeons: { 'burrow': (quest: 'burrow', prize: (name: 'the Cat', sprite: 'cat'), ending: 'Found.', rooms: ['coil'],
        tiers: [(name: 'Den', tint: '#AA8866', rooms: 2, xp: 5, crystals: (count: 1, kinds: [('violet', 1)]),
            enemies: (count: 1, least_level: 1, most_level: 1, kinds: [('rat', 1)]))]),";
    let scene = depths()
        .edit("dungeons.ron", "dungeons: {", burrow)
        .edit("scenario.ron", "feats: {", "feats: { 'cat': 'Find the cat',")
        .edit("scenario.ron", "quests: {", "quests: { 'burrow': (name: 'Burrow', goal: Feat('cat'), count: 1),");
    let mut game = scene.open();
    assert!(game.explore(&mut Bot::new(BotGoal { rounds: 2, ..BotGoal::default() }), |view| view.state.cleared == 2));
    assert_eq!((game.quest("burrow"), game.quest("fukai")), ("complete 1".into(), "active 0".into()));
    assert!(game.stored("violet") > 0);
}

#[test]
fn a_dungeons_quest_must_be_one_that_it_can_complete() {
    assert_says(&depths().set("quests.fukai.count", 2).fault(), &["fukai.quest", "a count of 1"]);
}

#[test]
fn the_built_in_player_is_only_killed_by_the_deadliest_enemies_that_load() {
    let extremes = [("health", 10_000), ("attack", 10_000), ("speed", 100), ("range", 100)];
    let scene = depths().set("diver.stats.attack.first", 1).set("diver.stats.speed.first", 1);
    let scene =
        extremes.into_iter().fold(scene, |scene, (key, value)| scene.set(&format!("enemies.kinds.slime.{key}"), value));
    let mut game = scene.open();
    game.explore(&mut explorer(), |view| view.state.deaths() == 3);
    assert_eq!(game.depths().state.deaths(), 3);
}

#[test]
fn a_copy_has_no_file_that_it_does_not_use_and_a_second_building_needs_no_map() {
    let source = Source::open(GAMES, Path::new("depths")).unwrap();
    for (path, _) in source.files() {
        assert!(!["units.ron", "map.ron", "scenery.ron"].contains(&path) && !path.starts_with("models/"), "{path}");
    }
    let second = "buildings: { 'stairs': (name: 'Still', role: 'Crafting'),";
    let game = crate::support::Scene::of("depths").edit("economy.ron", "buildings: {", second).open();
    assert_eq!(game.game().buildings().count(), 2);
}
