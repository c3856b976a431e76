//! A unit with an open route arrives, whatever friends are in its way.

use bevy::math::Vec2;
use proptest::{collection::vec, prelude::*};
use testgame::internal::sim::{Order, UnitId};

use crate::{
    properties::seeded,
    support::{Copy, Sandbox, Tape},
};

#[test]
fn a_soldier_gets_past_the_party_parked_in_a_lane_and_a_released_recording_of_it_still_verifies() {
    let mut game = Sandbox::baseline();
    let others = "['melee_hero', 'spellcasting_hero', 'soldier_1', 'soldier_2']";
    game.place_all().play(&format!(
        "Move(units: ['soldier_3'], to: (-9, -13.25)), Wait(15), Move(units: {others}, to: (0, 5)), Wait(12),
         Move(units: {others}, to: (2.2, -13.0)), Wait(15), Move(units: ['soldier_3'], to: (12, -13.25))"
    ));
    assert_eq!(game.watch(20).at("soldier_3"), Vec2::new(12.0, -13.25));
    Tape::assert_verifies(include_str!("../samples/blocked-lane.rec"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn whatever_idle_friends_stand_in_a_lane_a_unit_arrives_at_its_own_pace(
        centre in -8.0_f32..8.0,
        offsets in vec((-2.5_f32..2.5, -1.25_f32..1.25), 4..60),
        is_eastward in any::<bool>(),
    ) {
        let mut parked: Vec<Vec2> = Vec::new();
        for at in offsets.into_iter().map(|(x, z)| Vec2::new(centre + x, -13.25 + z)) {
            if parked.iter().all(|other| other.distance(at) > 0.91) {
                parked.push(at);
            }
        }
        let way = if is_eastward { 1.0 } else { -1.0 };
        let friends = parked.iter().enumerate().map(|(index, &at)| (format!("idle_{index}"), "soldier", at));
        let mut game = Sandbox::crowded(friends.chain([("walker".into(), "soldier", Vec2::new(-15.0 * way, -13.25))]));
        game.place_all().play(&format!("Move(units: ['walker'], to: ({}, -13.25))", 15.0 * way));
        for _ in 0..40 * 30 {
            game.ticks(1).assert_bodies_apart();
            prop_assert!(game.game().units().all(|unit| unit.stride.length() < 0.14));
            if game.game().is_idle(game.id("walker")) {
                break;
            }
        }
        prop_assert!(game.at("walker").distance(Vec2::new(15.0 * way, -13.25)) < 1.0, "{}", game.at("walker"));
    }
}

/// Two crowds that change places through three staggered rows of blocks with 3 m lanes. Returns the seconds that took.
fn cross_a_maze(crowd: usize) -> u64 {
    let copy = Copy::of("baseline");
    let rows = [(14.0, 0.0), (25.0, 5.5), (36.0, 0.0)];
    let blocks = rows
        .into_iter()
        .flat_map(|(x, shift)| (0..5_u8).map(move |index| Vec2::new(x, 35.0 + shift + 11.0 * f32::from(index))));
    let mut walls: String =
        blocks.map(|at| format!("(({}, {}), ({}, {})),", at.x - 4.0, at.y - 4.0, at.x + 4.0, at.y + 4.0)).collect();
    walls += "((10, -24), (40, 31)), ((10, 83), (18, 108)), ((21, 88.5), (29, 108)), ((32, 83), (40, 108)),";
    copy.add(&format!("// map.ron, in walls\n{walls}\n"));
    copy.edit("map.ron", "(13.5, -9)]", "(-22.5, -9)]").edit("map.ron", "(9, -17.5)", "(-18, -17.5)").edit(
        "units.ron",
        "aggro: 6",
        "aggro: 0.1",
    );
    let goals = [Vec2::new(66.0, 52.0), Vec2::new(-16.0, 52.0)];
    let spawns: String = (0..2 * crowd)
        .map(|index| {
            let place = index % crowd;
            let at = goals[1 - index / crowd]
                + Vec2::new((place / 20) as f32 - (crowd / 40) as f32, (place % 20) as f32 - 10.0) * 1.4;
            format!("\"u{index}\": (name: \"U\", kind: \"soldier\", zone: \"yard\", at: ({}, {})),", at.x, at.y)
        })
        .collect();
    let mut game = copy.edit("map.ron", "spawns: {", &format!("spawns: {{ {spawns}")).open();
    let units: Vec<UnitId> = game.rules().listed_units().take(2 * crowd).collect();
    for (units, &to) in units.chunks(crowd).zip(&goals) {
        game.with_session(|session| session.give(&Order::Move { units: units.to_vec(), to })).unwrap();
    }
    let left = |game: &Sandbox| {
        let is_across = |(index, &unit): (usize, &UnitId)| {
            (game.game().unit(unit).at.x - 25.0) * (goals[index / crowd].x - 25.0).signum() > 15.0
        };
        units.iter().enumerate().filter(|&unit| !is_across(unit)).count()
    };
    let seconds = (1..=900).find(|_| {
        game.ticks(30).assert_bodies_apart();
        left(&game) == 0
    });
    seconds.unwrap_or_else(|| panic!("{} of {} are not across", left(&game), units.len()))
}

#[test]
fn two_crowds_that_meet_in_lanes_of_three_metres_get_through() {
    let seconds = cross_a_maze(200);
    println!("{seconds} s");
    assert!(seconds < 600, "{seconds} s");
}

#[test]
#[ignore = "slow"]
fn two_crowds_of_five_hundred_get_through_too() {
    let seconds = cross_a_maze(500);
    println!("{seconds} s");
    assert!(seconds < 900);
}
