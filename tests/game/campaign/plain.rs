//! The land and what is on it: the shuffle, shrines, rests, waypoints, the portal, loot and the escort.

use std::collections::BTreeSet;

use bevy::math::{IVec2, Vec2};
use serde_json::json;
use testgame::internal::{
    games::campaign::{
        rules::Campaign,
        sim::{Drop, DropContents, Event},
    },
    playback::Scenario,
    sim::Stat,
};

use super::support::Scene;
use crate::support::{Sandbox, assert_says};

/// Floods each zone on a grid of half a metre, which owes nothing to the game's own paths.
fn assert_connected(rules: &Campaign, seed: u64) {
    for zone in rules.zones.zones.ids() {
        let layout = rules.layout(zone);
        let cell = |at: Vec2| ((at - layout.bounds.min) * 2.0).as_ivec2();
        let size = cell(layout.bounds.max) + 1;
        let index = |cell: IVec2| (cell.y * size.x + cell.x) as usize;
        let mut closed = vec![false; (size.x * size.y) as usize];
        for wall in &layout.walls {
            let min = cell(wall.min - 0.45).max(IVec2::ZERO);
            let max = cell(wall.max + 0.45).min(size - 1);
            for y in min.y..=max.y {
                closed[index(IVec2::new(min.x, y))..=index(IVec2::new(max.x, y))].fill(true);
            }
        }
        let sites = rules.zones.sites.iter().map(|(id, site)| (rules.key(id), *site.area, site.spot));
        let packs = rules.zones.packs.iter().map(|(id, pack)| (rules.key(id), *pack.area, pack.spot));
        let places: Vec<_> = sites.chain(packs).filter(|(_, area, _)| *rules[*area].zone == zone).collect();
        let mut reached = vec![false; closed.len()];
        let mut waiting = vec![cell(places[0].2)];
        while let Some(next) = waiting.pop() {
            if next.cmpge(IVec2::ZERO).all()
                && next.cmplt(size).all()
                && !closed[index(next)]
                && !std::mem::replace(&mut reached[index(next)], true)
            {
                waiting.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| next + step));
            }
        }
        for (key, _, at) in places {
            assert!(reached[index(cell(at))], "seed {seed}: {key} at {at} cannot be reached");
        }
    }
}

fn check_seeds(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        assert_connected(Scene::new().seed(seed).scenario().rules.of_game().unwrap(), seed);
    }
}

#[test]
fn every_site_and_pack_can_be_walked_to() {
    check_seeds(0..12);
}

#[test]
fn so_can_they_with_the_deepest_bays_and_with_edges_between_whole_metres() {
    let scene = Scene::new().rename("ragged: 1", "ragged: 4");
    let edges = scene
        .rulebook()
        .unwrap()
        .source
        .tunables(None)
        .into_iter()
        .filter(|(key, _)| key.starts_with("zones.areas") && key.ends_with(".z"));
    let scene = edges.fold(scene, |scene, (key, value)| scene.set(&key, value.as_f64().unwrap() + 0.3));
    assert!(scene.changes() > 10);
    for seed in 0..12 {
        assert_connected(scene.clone().seed(seed).scenario().rules.of_game().unwrap(), seed);
    }
}

#[test]
#[ignore = "a long sweep"]
fn every_site_and_pack_can_be_walked_to_on_a_thousand_seeds() {
    check_seeds(0..1000);
}

#[test]
fn the_seed_shuffles_terrain_spawns_chests_and_dens_and_leaves_the_landmarks() {
    let [first, again, second] = [1, 1, 2].map(|seed| Scene::new().seed(seed).scenario());
    let describe = |scenario: &Scenario| {
        let rules: &Campaign = scenario.rules.of_game().unwrap();
        let site = |name| rules.zones.sites[rules.find(name).unwrap()].spot;
        let obstacles = rules.layout(rules.find("plain").unwrap()).fixtures.iter().map(|fixture| fixture.area.center());
        let pack = rules.zones.packs[rules.find("channel_pack_1").unwrap()].spot;
        let shuffled = [obstacles.sum(), pack, site("barrow_line_chest_1"), site("old_well")];
        (["plain_entrance", "floor_shrine", "herm", "treeline"].map(site), shuffled)
    };
    let first = describe(&first);
    let again = describe(&again);
    let second = describe(&second);
    assert_eq!((first, first.0), (again, second.0));
    assert!(first.1.iter().zip(second.1).all(|(a, b)| *a != b), "{first:?} {second:?}");
}

#[test]
fn one_order_takes_her_the_whole_way_across_the_plain() {
    for seed in 1..=3 {
        let mut game = Scene::new().seed(seed).only(&[]).at("gate_stele").open();
        assert!(game.walk("myrra", 225.0, 70.0).tick() < 130 * 30);
        assert_eq!(game.read("/story/area"), "treeline");
    }
}

#[test]
fn the_first_two_keres_always_leave_a_blessed_sickle_that_changes_her_damage() {
    for seed in 1..=5 {
        let mut game = Scene::new().seed(seed).only(&["first_contact"]).at("gate_stele").open();
        let tier = game.view().rules.find("blessed").unwrap();
        let pack = game.view().rules.find("first_contact").unwrap();
        game.walk("myrra", 118.0, 0.0);
        for ker in ["ker_1", "ker_2"] {
            game.play(&format!("Attack(units: ['myrra'], target: '{ker}'), WaitUntil(Defeated('{ker}'), 30)"));
        }
        assert!(game.play("Wait(0.4)").view().is_cleared(pack));
        let is_prize = |drop: &&Drop| matches!(&drop.find, DropContents::Gear(roll) if roll.tier == tier && roll.gear.index() == 0);
        let at = game.view().drops().iter().find(is_prize).unwrap().at;
        let before = game.read("/hero/damage").as_u64();
        game.walk("myrra", at.x, at.y).play("WaitUntil(Holding('sickle'), 2)");
        let slot = (1..).find(|&slot| game.slot(slot) == "occupied sickle").unwrap();
        assert!(game.play(&format!("Do(Wear({slot}))")).read("/hero/damage").as_u64() > before);
    }
}

#[test]
fn a_piece_has_as_many_different_affixes_as_its_tier_says() {
    let scene = Scene::new()
        .edit("loot.ron", "gear: [()]", &format!("gear: [{}]", "(),".repeat(600)))
        .only(&[])
        .at("furrows_chest_1");
    let mut game = scene.open();
    game.visit("furrows_chest_1");
    let view = game.view();
    let mut counts = [0; 4];
    for drop in view.drops() {
        let DropContents::Gear(roll) = &drop.find else { continue };
        counts[roll.tier.index()] += 1;
        assert_eq!(roll.affixes.iter().map(|affix| affix.0).collect::<BTreeSet<_>>().len(), roll.tier.index());
    }
    assert!(counts.is_sorted_by(|a, b| a > b) && counts[3] > 0, "{counts:?}");
    // What does not fit stays on the ground.
    let lying = view.drops().len();
    let Vec2 { x, y } = view.gear_lying().next().unwrap().at;
    game.play(&format!("Wait(1), Move(units: ['myrra'], to: ({x}, {y})), Wait(3)"));
    assert!(game.view().room_in_bag() == 0 && game.view().drops().len() >= lying - 22);
    assert_says(&game.refuse("Do(Use('furrows_chest_1'))"), &["empty"]);
}

#[test]
fn demeters_shrine_heals_her_and_finds_grain_for_three_minutes() {
    let mut game = Scene::new()
        .hero("sorcerer", [0, 0, 0])
        .set("hero.combat.mending_percent", 0)
        .only(&[])
        .at("floor_shrine")
        .open();
    let grain_find = |game: &Sandbox| game.view().sheet().total(Stat::GrainFind);
    let hurt = game.visit("floor_shrine").play("Do(Power(at: (260, 0)))").hp("myrra").0;
    assert_eq!((game.play("Wait(10)").hp("myrra").0, grain_find(&game)), (hurt + 20, 20));
    assert_eq!(grain_find(game.play("Wait(170)")), 0);
}

#[test]
fn she_wakes_whole_at_her_last_rest_and_keeps_all_that_she_had() {
    let mut game = Scene::new().only(&["barrow_line_pack_12"]).at("herm_waypoint").open();
    let rest = game.visit("herm_rest").at("myrra");
    let pack = game.view().rules.zones.packs[game.view().rules.find("barrow_line_pack_12").unwrap()].spot;
    game.play(&format!(
        "AutoEngage(false), Move(units: ['myrra'], to: ({}, {})), WaitUntil(Defeated('myrra'), 200)",
        pack.x, pack.y
    ));
    let score = game.read("/hero/score");
    let obols = game.stored("obol");
    assert_says(&game.refuse("Do(Portal)"), &["defeated", "Wait 3 s"]);
    assert!(game.play("Wait(3)").at("myrra").distance(rest) < 6.0);
    assert_eq!((game.hp("myrra").0, game.read("/hero/score"), game.stored("obol")), (game.hp("myrra").1, score, obols));
}

#[test]
fn a_waypoint_is_found_by_coming_near_and_only_then_travelled_to() {
    let mut game = Scene::new().only(&[]).open();
    assert_says(&game.visit("town_waypoint").refuse("Do(Travel('herm_waypoint'))"), &["not found"]);
    game.visit("town_exit").walk("myrra", 400.0, 0.0).play("Do(Portal)");
    assert_eq!(game.visit("town_waypoint").play("Do(Travel('herm_waypoint'))").read("/story/area"), "boundary_herm");
}

#[test]
fn the_town_portal_leads_back_to_the_very_spot_once_and_not_out_of_a_fight() {
    let mut game = Scene::new().only(&["first_contact"]).at("gate_stele").open();
    let from = game.at("myrra");
    assert_eq!(game.play("Do(Portal)").read("/story/zone"), "eleusis");
    assert_says(&game.refuse("Do(Portal)"), &["already"]);
    assert_eq!(game.visit("town_portal").at("myrra"), from);
    assert!(game.view().journey.portal.is_none());
    assert_says(
        &game.play("Move(units: ['myrra'], to: (124, 0)), WaitUntil(Hurt('myrra'), 20)").refuse("Do(Portal)"),
        &["Enemies are after her"],
    );
}

#[test]
fn the_mourners_walk_only_in_her_company_and_bury_their_dead() {
    let mut game = Scene::new().only(&[]).at("family").with(json!({ "quests": { "burial": false } })).open();
    let left_behind = game.visit("family").walk("myrra", 410.0, 20.0).at("mourners_1");
    assert_eq!(game.play("Wait(5)").at("mourners_1"), left_behind);
    assert!(
        game.let_play(&mut game.bot("mage"), |view| {
            view.hero.materials.contains(&view.rules.find("shadow").unwrap())
        })
    );
    assert_eq!((game.play("Wait(1)").quest("burial"), game.is_alive("mourners_1")), ("complete 1".into(), false));
}

#[test]
fn an_escort_that_falls_can_be_tried_again() {
    let mut game =
        Scene::new().hero("fighter", [9, 0, 0]).set("units.mourners.hp", 1).only(&["procession_1"]).at("family").open();
    game.visit("family").play("AutoEngage(false), Move(units: ['myrra'], to: (404, 56)), Wait(3), Move(units: ['myrra'], to: (397, 62)), Wait(20)");
    assert!(game.events().any(|(_, event)| matches!(event, Event::EscortFell(_))));
    assert!(game.view().escort_site().is_none() && game.view().is_there(game.view().rules.find("family").unwrap()));
}
