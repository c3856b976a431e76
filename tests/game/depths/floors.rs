//! The floors that seeds give.

use std::collections::{BTreeSet, HashSet};

use testgame::internal::{
    games::depths::{
        rules::{Cell, Depths, Dungeon},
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
            // The stairs end the dive, so no way leads on from them, and none may need anything broken.
            let leads_on = next != floor.stairs && floor.breakables.iter().all(|breakable| breakable.at != next);
            if rules.tiles.is_walkable(floor.ground.get(next)) && reached.insert(next) && leads_on {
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

        let enemies: Vec<_> = floor.enemies.iter().flat_map(|enemy| enemy.body(rules)).collect();
        let enemies = enemies.into_iter();
        let crystals = floor.crystals.iter().map(|it| it.0).chain(floor.breakables.iter().map(|it| it.at));
        let things: Vec<_> = enemies.clone().chain(crystals).chain([floor.start, floor.stairs]).collect();
        assert!(things.iter().all(|cell| reached.contains(cell)), "{which:?}");
        assert_eq!(things.iter().collect::<HashSet<_>>().len(), things.len(), "two things share a tile in {which:?}");
        assert!(floor.is_in_first_room(floor.start) && !floor.is_in_first_room(floor.stairs), "{which:?}");
        assert!(!enemies.clone().any(|cell| floor.is_in_first_room(cell)), "{which:?}");
        assert!(
            floor.enemies.len() >= 3 && floor.crystals.len() as u32 >= rules[tier].crystals.count.get().min(5),
            "{which:?}"
        );
        assert_eq!(
            floor.enemies.iter().filter(|enemy| enemy.is_guardian()).count(),
            rules.ended_by(tier).iter().count()
        );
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
fn each_dungeon_has_rooms_enemies_terrain_and_a_crystal_of_its_own_and_each_tier_a_tileset() {
    let game = depths().open();
    let rules = game.depths().rules;
    let shared = game.rules();
    let dungeons: Vec<_> = rules.dungeons.dungeons.iter().map(|(_, dungeon)| dungeon).collect();
    let lists =
        |of: &dyn Fn(&Dungeon) -> BTreeSet<String>| dungeons.iter().map(|dungeon| of(dungeon)).collect::<Vec<_>>();
    let own = |lists: Vec<BTreeSet<String>>| {
        let is_own = |name: &&String| lists.iter().filter(|list| list.contains(*name)).count() == 1;
        lists.iter().map(|list| list.iter().filter(is_own).cloned().collect::<Vec<_>>()).collect::<Vec<_>>()
    };
    let counts = |lists| own(lists).iter().map(Vec::len).collect::<Vec<_>>();
    assert_eq!(
        counts(lists(&|dungeon| dungeon.rooms.iter().map(|room| room.name().to_string()).collect())),
        [18, 10, 10]
    );
    let kinds = lists(&|dungeon| {
        dungeon.tiers.iter().flat_map(|tier| &tier.enemies.kinds).map(|kind| kind.0.name().to_string()).collect()
    });
    assert_eq!(counts(kinds), [9, 6, 6]);
    assert_eq!(
        counts(lists(&|dungeon| dungeon
            .tiers
            .iter()
            .flat_map(|tier| &tier.tileset)
            .map(ToString::to_string)
            .collect())),
        [8, 4, 4]
    );
    let crystals = lists(&|dungeon| {
        dungeon
            .tiers
            .iter()
            .flat_map(|tier| &tier.crystals.kinds)
            .map(|good| shared.goods.key(*good.0).to_string())
            .collect()
    });
    assert_eq!(own(crystals), [["violet"], ["rose"], ["white"]]);
    let terrain = lists(&|dungeon| {
        let grounds = dungeon.rooms.iter().map(|room| rules[**room].ground(&rules.tiles, *rules.tiles.floor));
        let tiles = grounds.flat_map(|ground| ground.cells().filter_map(move |cell| ground.get(cell)));
        tiles.filter(|&tile| rules[tile].terrain.is_some()).map(|tile| rules.key(tile).to_string()).collect()
    });
    assert_eq!(own(terrain), [["cobweb"], ["reeds"], ["starfire"]]);
}

#[test]
fn deeper_means_stronger_enemies_and_scarcer_rarer_crystals() {
    let game = depths().open();
    let rules = game.depths().rules;
    // Over 200 floors each: the enemies' level, all the Crystals that a floor can be expected to give, and the rank of a Crystal's colour.
    let means = rules.tiers().map(|tier| {
        let floors: Vec<_> = (0..200).map(|seed| Floor::lay_out(rules, tier, &mut Dice::new(seed, "floor"))).collect();
        let share = rules[tier].loot_percent.map_or(1.0, |percent| percent.get() as f32 / 100.0);
        let drops = |floor: &Floor| {
            floor
                .enemies
                .iter()
                .map(|enemy| (enemy.profile(rules).loot_chance as f32 / 100.0 * share).min(1.0))
                .sum::<f32>()
        };
        let mean = |values: Vec<f32>| values.iter().sum::<f32>() / values.len() as f32;
        [
            mean(floors.iter().flat_map(|floor| &floor.enemies).map(|enemy| enemy.level as f32).collect()),
            mean(
                floors
                    .iter()
                    .map(|floor| (floor.crystals.len() + floor.breakables.len()) as f32 + drops(floor))
                    .collect(),
            ),
            mean(floors.iter().flat_map(|floor| &floor.crystals).map(|crystal| crystal.1.index() as f32).collect()),
        ]
    });
    let means: Vec<_> = means.collect();
    for pair in [&means[..8], &means[8..12], &means[12..]].into_iter().flat_map(|dungeon| dungeon.windows(2)) {
        let ([level, plenty, rarity], deeper) = (pair[0], pair[1]);
        assert!(deeper[0] > level && deeper[1] < plenty && deeper[2] > rarity, "{pair:?}");
    }
}
