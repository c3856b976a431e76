//! Steps, hits and speed, and what must hold after any orders at all.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use proptest::{collection::vec, prelude::*};
use serde_json::json;
use testgame::internal::{
    data::Id,
    games::depths::{
        rules::{Cell, Direction},
        sim::{Act, Event, Means, Who},
    },
};

use super::support::{depths, exact};
use crate::{
    properties::seeded,
    support::{Sandbox, assert_says},
};

#[test]
fn she_steps_in_four_directions_and_a_wall_costs_no_turn() {
    let mut game = depths().facing(&[]);
    let start = game.depths().state.at;
    for (way, offset) in [("Up", [0, -1]), ("Left", [-1, -1]), ("Down", [-1, 0]), ("Right", [0, 0])] {
        assert_eq!(game.repeat(&format!("Step({way})"), 1).depths().state.at, start + Cell::from(offset));
    }
    assert_says(&game.repeat("Step(Left)", 1).repeat("Step(Up)", 3).refuse("Do(Step(Up))"), &["blocked"]);
    assert_eq!(game.dive().turns, 8);
}

#[test]
fn walking_into_an_enemy_attacks_and_into_a_crystal_collects_and_neither_moves_her() {
    let mut game = exact().facing(&[("skeleton", 1, 1, 0)]);
    let start = game.depths().state.at;
    // 7 less 1 defence of 18, and 6 less 1 of 40.
    game.drop_crystal("blue", 0, 1).play("Do(Step(Right))");
    assert_eq!((game.dive().floor.enemies[0].health, game.dive().health), (12, 35));
    game.play("Do(Step(Down))");
    assert_eq!(
        (game.read("/dive/haul"), game.dive().health, game.depths().state.at),
        (json!({ "blue": 1 }), 30, start)
    );
}

#[test]
fn nothing_happens_below_while_she_does_nothing() {
    let mut game = depths().facing(&[("bat", 1, 1, 0)]);
    assert_eq!(game.read("/dive"), game.play("Wait(30)").read("/dive"));
}

#[test]
fn speed_decides_how_often_each_acts() {
    // The hits of a Skeleton beside her, in 12 of her turns.
    for (hers, its, hits) in [(10, 10, 12), (20, 10, 6), (10, 20, 24), (10, 15, 18), (12, 7, 7), (10, 5, 6)] {
        let scene = exact().set("diver.stats.health.first", 1000).set("diver.stats.speed.first", hers);
        let mut game = scene.set("enemies.kinds.skeleton.speed", its).facing(&[("skeleton", 1, 1, 0)]);
        assert_eq!(game.repeat("Wait", 12).hits(false).len(), hits, "{hers} against {its}");
    }
}

#[test]
fn damage_varies_and_can_be_critical_on_both_sides_and_a_seed_fixes_it() {
    let fight = |seed| {
        let scene = depths().seed(seed).set("diver.stats.health.first", 10_000).set("diver.stats.attack.first", 8);
        let scene = scene.set("enemies.kinds.skeleton.health", 10_000).set("enemies.kinds.skeleton.attack", 8);
        let mut game = scene.facing(&[("skeleton", 1, 1, 0)]);
        game.repeat("Step(Right)", 1000);
        [true, false].map(|are_hers| game.hits(are_hers))
    };
    for hits in fight(1) {
        let of = |is_critical| hits.iter().filter(move |hit| hit.1 == is_critical).map(|hit| hit.0);
        // 8 give or take 2, times 1.8 if critical, less 1 defence.
        assert_eq!(of(false).collect::<BTreeSet<_>>(), [5, 6, 7, 8, 9].into());
        assert_eq!(of(true).collect::<BTreeSet<_>>(), [10, 12, 13, 15, 17].into());
        assert!((70..=130).contains(&of(true).count()));
    }
    assert_eq!(fight(1), fight(1));
    assert_ne!(fight(1), fight(2));
}

#[test]
fn a_hit_always_does_at_least_one() {
    let mut game = exact().set("diver.stats.defence.first", 99).facing(&[("golem", 1, 1, 0)]);
    assert_eq!(game.repeat("Wait", 1).hits(false), [(1, false)]);
}

/// A floor packed with enemies that notice her from afar, and a Diver who outlasts them.
fn horde(seed: u64, tier: usize, speed: u32, abilities: &[&str]) -> Sandbox {
    let scene = depths().with(json!({ "cleared": 15 })).knowing(abilities).seed(seed);
    let scene = scene.set("diver.stats.health.first", 10_000).set("diver.stats.speed.first", speed);
    let scene = scene.set("enemies.kinds.*.range", 60).set("dungeons.dungeons.*.tiers.*.enemies.count", 30);
    let mut game = scene.open();
    game.play(&format!("Do(Dive({tier}))"));
    // In the lair, where there is one, and so in reach of a large enemy.
    if let Some(beside) = game.depths().guardian().map(|guardian| guardian.at - Cell::X) {
        game.stage().at = beside;
    }
    game.fill_belt();
    game
}

fn any_act() -> impl Strategy<Value = Act> {
    prop_oneof![
        16 => (0..4_usize).prop_map(|way| Act::Step(Direction::ALL[way])),
        3 => Just(Act::Wait),
        1 => (0..9_usize).prop_map(|potion| Act::Drink(Id::new(potion))),
        3 => (0..4_usize).prop_map(|branch| Act::Use(Id::new(4 * branch), None)),
    ]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_two_actors_ever_share_a_tile_and_a_special_attack_hits_only_what_it_has_shown(
        seed: u64, tier in 1..=16_usize, speed in 1..30_u32, acts in vec(any_act(), 150)
    ) {
        let mut game = horde(seed, tier, speed, &["dash", "sling", "lead_shot", "hammer", "frost", "mend"]);
        for act in acts {
            let shown = game.dive().tactics.telegraphs.clone();
            let told = game.journal.len();
            _ = game.with_session(|session| session.give(&act.into()));
            let view = game.depths();
            let bodies = game.dive().floor.enemies.iter().flat_map(|enemy| enemy.body(view.rules));
            let places: Vec<_> = bodies.chain([view.state.at]).collect();
            prop_assert_eq!(places.iter().collect::<HashSet<_>>().len(), places.len());
            prop_assert!(places.iter().all(|&cell| view.is_walkable(cell)));
            for event in game.journal[told..].iter().filter_map(|entry| Event::of(&entry.fact)) {
                if let Event::Struck { by: Who::Enemy { id, .. }, with: Means::Special(_), at, .. } = *event {
                    prop_assert!(shown.get(&id).is_some_and(|telegraph| telegraph.tiles.contains(&at)));
                }
            }
        }
    }

    /// Acts are counted from outside: as the tiles that an enemy has moved, and the hits that it has struck. A sprint
    /// is one act for up to four tiles.
    #[test]
    fn none_acts_more_often_than_its_speed_allows(seed: u64, tier in 1..=16_usize, speed in 1..30_u32, acts in vec(any_act(), 150)) {
        let mut game = horde(seed, tier, speed, &["dash", "sling", "frost", "mend"]);
        // Since the dive began, in the time in which an actor of speed 1 acts once.
        let mut elapsed = 0.0;
        let mut totals = BTreeMap::new();
        for act in acts {
            let before = game.dive().floor.enemies.clone();
            let told = game.journal.len();
            let speed_before = game.depths().stats().speed;
            let turns_before = game.dive().turns;
            if game.with_session(|session| session.give(&act.into())).is_err() {
                continue;
            }
            let events = || game.journal[told..].iter().filter_map(|entry| Event::of(&entry.fact));
            // A dash takes none of her turns, and a step into a cobweb three.
            let is_slowed = events().any(|event| matches!(event, Event::Slowed { who: Who::Diver, .. }));
            let turns = game.dive().turns - turns_before + 2 * u32::from(is_slowed);
            // A Potion counts in the turn in which it is drunk, and in the one in which it wears off.
            let turn = f64::from(turns) / f64::from(game.depths().stats().speed.max(speed_before));
            elapsed += turn;
            for (was, is) in before.iter().filter_map(|was| Some((was, game.dive().floor.enemies.iter().find(|is| is.id == was.id)?))) {
                let hits = events().filter(|event| matches!(**event, Event::Struck { by, target: Who::Diver, .. } if by == is.who())).count();
                let sprints = events().filter(|event| matches!(**event, Event::Sprinted { enemy, .. } if enemy == is.who())).count();
                let moved = (is.at - was.at).abs().element_sum() as usize;
                let acted = (moved.saturating_sub(4 * sprints) + sprints + hits) as f64;
                let total = totals.entry(is.id).or_insert(0.0);
                let speed = f64::from(is.profile(game.depths().rules).stats.speed);
                *total += acted;
                prop_assert!(acted <= (turn * speed - 1e-9).ceil(), "{acted} acts in one turn at speed {speed}");
                prop_assert!(*total <= (elapsed * speed + 1e-4).ceil(), "{total} acts in {elapsed} at speed {speed}");
            }
        }
        prop_assert!(totals.values().any(|&total| total > 0.0));
    }
}
