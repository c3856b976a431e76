//! The floors that seeds give.

use std::collections::{BTreeSet, HashSet};

use testgame::internal::{
    games::depths::{
        rules::{Cell, Depths},
        sim::floor::Floor,
    },
    sim::Dice,
};

use super::support::depths;

/// All that she can walk to. Written apart from the game's own search, which it checks.
fn walk(rules: &Depths, floor: &Floor) -> HashSet<Cell> {
    let mut reached = HashSet::from([floor.start]);
    let mut waiting = vec![floor.start];
    while let Some(cell) = waiting.pop() {
        for next in [Cell::X, Cell::Y, Cell::NEG_X, Cell::NEG_Y].map(|step| cell + step) {
            assert!(floor.ground.get(next).is_some(), "the floor at {cell} has no wall");
            // The stairs end the dive, so no way leads on from them.
            if rules.tiles.is_walkable(floor.ground.get(next)) && reached.insert(next) && next != floor.stairs {
                waiting.push(next);
            }
        }
    }
    reached
}

#[test]
fn a_thousand_seeds_give_connected_tiers_with_reachable_stairs_and_crystals_and_a_safe_first_room() {
    let game = depths().open();
    let rules = game.depths().rules;
    for (seed, tier) in (0..1000).flat_map(|seed| rules.tiers().map(move |tier| (seed, tier))) {
        let floor = Floor::lay_out(rules, tier, &mut Dice::new(seed, "floor 1"));
        let which = (seed, tier.number());
        let reached = walk(rules, &floor);
        let walkable = floor.ground.cells().filter(|&cell| rules.tiles.is_walkable(floor.ground.get(cell)));
        assert_eq!(walkable.count(), reached.len(), "a part is cut off in {which:?}");

        let enemies = floor.enemies.iter().map(|enemy| enemy.at);
        let crystals = floor.crystals.iter().map(|it| it.0);
        let things: Vec<_> = enemies.clone().chain(crystals).chain([floor.start, floor.stairs]).collect();
        assert!(things.iter().all(|cell| reached.contains(cell)), "{which:?}");
        assert_eq!(things.iter().collect::<HashSet<_>>().len(), things.len(), "two things share a tile in {which:?}");
        assert!(floor.is_in_first_room(floor.start) && !floor.is_in_first_room(floor.stairs), "{which:?}");
        assert!(!enemies.clone().any(|cell| floor.is_in_first_room(cell)), "{which:?}");
        assert!(floor.enemies.len() >= 3 && floor.crystals.len() >= 5, "{which:?}");
    }
}

#[test]
fn each_dive_has_a_new_floor_and_new_stairs_and_a_seed_always_gives_the_same() {
    let stairs = |seed| {
        let mut game = depths().seed(seed).open();
        (0..12).map(|_| game.play("Do(Dive(1)), Do(Leave)").dive().floor.stairs.to_array()).collect::<Vec<_>>()
    };
    assert_eq!(stairs(1), stairs(1));
    assert_ne!(stairs(1), stairs(2));
    assert!(stairs(1).iter().collect::<BTreeSet<_>>().len() >= 8);
}

#[test]
fn there_are_at_least_twelve_rooms_and_five_kinds_of_enemy_and_all_are_in_use() {
    let game = depths().open();
    let rules = game.depths().rules;
    let rooms: BTreeSet<_> = rules.tiers().flat_map(|tier| &rules.dungeon_of(tier).rooms).map(|room| **room).collect();
    let kinds: BTreeSet<_> = rules.tiers().flat_map(|tier| &rules[tier].enemies.kinds).map(|kind| *kind.0).collect();
    assert_eq!((rooms.len(), kinds.len()), (rules.rooms.rooms.len(), rules.enemies.kinds.len()));
    assert!(rooms.len() >= 12 && kinds.len() >= 5);
}

#[test]
fn deeper_means_stronger_enemies_and_scarcer_rarer_crystals() {
    let game = depths().open();
    let rules = game.depths().rules;
    // Over 200 floors each: the enemies' level, Crystals to a room, and the rank of a Crystal's colour.
    let means = rules.tiers().map(|tier| {
        let floors: Vec<_> = (0..200).map(|seed| Floor::lay_out(rules, tier, &mut Dice::new(seed, "floor"))).collect();
        let mean = |values: Vec<f32>| values.iter().sum::<f32>() / values.len() as f32;
        [
            mean(floors.iter().flat_map(|floor| &floor.enemies).map(|enemy| enemy.level as f32).collect()),
            mean(floors.iter().map(|floor| floor.crystals.len() as f32 / floor.rooms.len() as f32).collect()),
            mean(floors.iter().flat_map(|floor| &floor.crystals).map(|crystal| crystal.1.index() as f32).collect()),
        ]
    });
    for pair in means.collect::<Vec<_>>().windows(2) {
        let ([level, plenty, rarity], deeper) = (pair[0], pair[1]);
        assert!(deeper[0] > level && deeper[1] <= plenty && deeper[2] > rarity, "{pair:?}");
    }
}
