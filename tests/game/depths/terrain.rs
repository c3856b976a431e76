//! Cobwebs, reeds and starfire, and rocks and chests.

use serde_json::json;
use testgame::internal::games::depths::{
    rules::{Cell, Direction},
    sim::Seen,
};

use super::support::exact;
use crate::support::assert_says;

#[test]
fn a_cobweb_costs_her_or_a_chaser_two_turns_and_a_spider_none() {
    let mut game = exact().facing(&[("skeleton", 1, 5, 0)]);
    assert_eq!(game.lay("cobweb", -1, 0).repeat("Step(Left)", 1).enemy_places(), [[3, 0]]);
    let turns_to_arrive = |kind| {
        let scene = exact().set("enemies.kinds.spider.speed", 10).edit("enemies.ron", "Sprint(4)", "Sprint(1)");
        let mut game = scene.facing(&[(kind, 1, 4, 0)]);
        game.lay("cobweb", 3, 0);
        (1..).find(|_| game.repeat("Wait", 1).enemy_places() == [[1, 0]])
    };
    assert_eq!(["skeleton", "spider"].map(turns_to_arrive), [Some(5), Some(3)]);
}

#[test]
fn reeds_stop_sight_and_hide_her_from_beyond_two_steps() {
    let mut game = exact().still().facing(&[("skeleton", 1, -3, 0), ("skeleton", 1, 0, 2)]);
    let at = game.lay("reeds", 0, 0).lay("reeds", 1, 0).repeat("Wait", 1).depths().state.at;
    assert!([1, 3].map(|east| game.depths().seen(at + Cell::new(east, 0))) == [Seen::Now, Seen::Before]);
    assert_eq!([game.read("/dive/enemies/0/alert"), game.read("/dive/enemies/1/alert")], [false, true]);
}

#[test]
fn starfire_burns_a_fifth_each_turn_but_never_kills_and_her_ways_go_round_it() {
    let mut game = exact().facing(&[]);
    let beyond = game.lay("starfire", 1, 0).depths().state.at + Cell::new(2, 0);
    assert_ne!(game.depths().way_to(|cell| cell == beyond), Some(Direction::Right));
    assert_eq!(game.repeat("Step(Right)", 1).dive().health, 32);
    assert_eq!(game.repeat("Wait", 9).dive().health, 1);
}

#[test]
fn a_chest_takes_five_turns_wakes_enemies_and_gives_the_tiers_rarest_crystal() {
    // Its range is 6, and it keeps track of her to 10.
    let mut game = exact().still().facing(&[("skeleton", 1, -6, 2)]);
    let start = game.put_breakable("chest", 1, 0).repeat("Wait", 1).depths().state.at;
    assert_eq!(game.read("/dive/enemies/0/alert"), false);
    game.repeat("Step(Right)", 4);
    assert_eq!([game.read("/dive/enemies/0/alert"), game.read("/dive/haul")], [json!(true), json!({})]);
    assert_eq!((game.repeat("Step(Right)", 1).read("/dive/haul"), game.dive().turns), (json!({ "green": 1 }), 6));
    assert_eq!(game.repeat("Step(Right)", 1).depths().state.at, start + Cell::X);
}

#[test]
fn nobody_shoots_far_out_of_reeds() {
    let mut game = exact().still().knowing(&["sling"]).facing(&[("skeleton", 1, 5, 0)]);
    assert_says(&game.lay("reeds", 0, 0).refuse("Do(Use('sling'))"), &["clear line"]);
}
