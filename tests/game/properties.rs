//! What must hold after any orders at all, valid or not.

use bevy::math::Vec2;
use proptest::{
    collection::vec,
    prelude::*,
    test_runner::{Config, RngSeed},
};
use testgame::internal::{
    data::Id,
    sim::{Fact, Order, QuestState, Rules, Slot, SpawnId, StockCause, Thing, UnitId},
};

use super::support::{Sandbox, Setup};

#[derive(Debug, Clone)]
enum Move {
    Give(Order),
    Wait(u64),
}

fn id<T: 'static>(count: usize) -> impl Strategy<Value = Id<T>> + Clone {
    (0..count).prop_map(Id::new)
}

fn listed(index: usize) -> UnitId {
    SpawnId::new(index).into()
}

fn unit(count: usize) -> impl Strategy<Value = UnitId> + Clone {
    (0..count).prop_map(listed)
}

fn any_move() -> impl Strategy<Value = Move> {
    let near = |x: std::ops::Range<f32>, z: std::ops::Range<f32>| (x, z).prop_map(Vec2::from);
    let point = prop_oneof![6 => near(-16.0..20.0, -22.0..12.0), 1 => near(-80.0..130.0, -60.0..150.0)];
    let target = unit(13);
    let unit = prop_oneof![5 => unit(5), 1 => unit(18)];
    let units = prop_oneof![3 => vec(unit.clone(), 0..5), 1 => Just((0..5).map(listed).collect())];
    let slot = prop_oneof![4 => id(3), 1 => id(10)];
    let order = prop_oneof![
        4 => (id(7), id(7)).prop_map(|(building, pad)| Order::Place { building, pad }),
        8 => id(9).prop_map(Order::Start),
        1 => id(7).prop_map(Order::Cancel),
        5 => (units.clone(), point.clone()).prop_map(|(units, to)| Order::Move { units, to }),
        5 => (units.clone(), target).prop_map(|(units, target)| Order::Attack { units, target }),
        1 => units.prop_map(Order::Stop),
        1 => any::<bool>().prop_map(Order::AutoEngage),
        3 => (slot.clone(), unit.clone()).prop_map(|(slot, unit)| Order::Equip { slot, unit }),
        1 => slot.clone().prop_map(Order::Unequip),
        1 => slot.clone().prop_map(Order::Discard),
        4 => (slot, unit, near(-5.0..8.0, -6.0..6.0)).prop_map(|(slot, by, at)| Order::Deploy { slot, by, at }),
        1 => id(2).prop_map(Order::Learn),
        1 => id(2).prop_map(Order::EquipSkill),
        3 => (id(2), point).prop_map(|(skill, at)| Order::Cast { skill, at }),
        1 => id(2).prop_map(Order::Accept),
    ];
    prop_oneof![3 => order.prop_map(Move::Give), 1 => (1..120_u64).prop_map(Move::Wait)]
}

/// The Baseline, or the same with short jobs and a camp in the yard so that more happens.
fn any_game() -> impl Strategy<Value = Setup> {
    let recipes =
        ["smelt_ingot", "saw_plank", "twist_rope", "iron_sword", "t1_leather_armor", "t2_metal_armor", "morale_flag"];
    let quick = recipes
        .iter()
        .fold(Setup::baseline().stocked(), |setup, recipe| setup.set(&format!("recipes.{recipe}.seconds"), 2));
    let crowded =
        (1..=5_u8).fold(quick, |setup, number| setup.put(&format!("monster_{number}"), 8.0 + f64::from(number), -8.0));
    prop_oneof![1 => Just(Setup::baseline()), 3 => Just(crowded)]
}

/// The raw goods that went into one `thing`, by the design's table.
fn raw_goods(rules: &Rules, thing: Thing) -> [i64; 4] {
    match rules.name_of(thing) {
        "Iron Ore" | "Iron Ingot" | "Steel Blade" => [1, 0, 0, 0],
        "Timber" | "Plank" | "Hilt" => [0, 1, 0, 0],
        "Thatch" | "Rope" => [0, 0, 1, 0],
        "Leather" => [0, 0, 0, 1],
        "Iron Sword" => [1, 1, 0, 0],
        "T1 Leather Armor" => [0, 0, 1, 1],
        "T2 Metal Armor" => [1, 0, 1, 1],
        "Morale Flag" => [0, 1, 0, 1],
        other => panic!("{other} is not in the design"),
    }
}

/// Ore, Timber, Thatch and Leather in any form, less what Resource Buildings have added.
fn materials(sandbox: &Sandbox) -> [i64; 4] {
    let game = sandbox.game();
    let rules = sandbox.game().rules;
    let stored = rules.goods.ids().map(|good| (Thing::Good(good), game.stored(good) as i64));
    let in_jobs = game.buildings().filter_map(|building| Some((rules[building.job?].output, 1)));
    let held = game
        .slots()
        .filter(|(_, slot)| !matches!(slot, Slot::Reserved { .. }))
        .filter_map(|(_, slot)| Some((Thing::Item(slot.item()?), 1)));
    let living_deer =
        game.units().filter(|unit| unit.is_alive() && rules.kind_of(unit.id).name == "Deer").count() as i64;
    let come_and_gone = sandbox.journal.iter().filter_map(|entry| match entry.fact {
        Fact::Deployed { item, .. } | Fact::Discarded { item, .. } => Some((Thing::Item(item), 1)),
        Fact::Stock { good, cause: StockCause::Generated(_), .. } => Some((Thing::Good(good), -1)),
        _ => None,
    });
    stored.chain(in_jobs).chain(held).chain(come_and_gone).fold([0, 0, 0, living_deer], |sum, (thing, count)| {
        std::array::from_fn(|raw| sum[raw] + count * raw_goods(rules, thing)[raw])
    })
}

fn quest_stages(sandbox: &Sandbox) -> Vec<u32> {
    let stage = |quest| match sandbox.game().quest(quest) {
        QuestState::Hidden | QuestState::Available => 0,
        QuestState::Active { progress } => 1 + progress,
        QuestState::Complete | QuestState::Failed => u32::MAX,
    };
    sandbox.game().rules.quests.ids().map(stage).collect()
}

fn assert_units_sound(sandbox: &Sandbox) {
    sandbox.assert_bodies_apart();
    for unit in sandbox.game().units() {
        let allowed = if unit.is_alive() { 1..=unit.health.max() } else { 0..=0 };
        assert!(allowed.contains(&unit.health.current()), "{:?} has {:?}", unit.id, unit.health);
    }
}

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` widen the search.
pub(super) fn seeded(cases: u32) -> Config {
    proptest::test_runner::contextualize_config(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_orders_leave_a_sound_game(setup in any_game(), moves in vec(any_move(), 150..300)) {
        let mut game = setup.open();
        let opening = materials(&game);
        for step in moves {
            let stages = quest_stages(&game);
            match step {
                Move::Wait(ticks) => (0..ticks).for_each(|_| assert_units_sound(game.ticks(1))),
                Move::Give(order) => {
                    let before = game.snapshot().hash();
                    if let Err(blockers) = game.with_session(|session| session.give(&order)) {
                        prop_assert_eq!(game.snapshot().hash(), before);
                        prop_assert!(!blockers.is_empty());
                        prop_assert!(blockers.iter().all(|blocker| blocker.cause.ends_with('.') && blocker.remedy.ends_with('.')));
                    }
                }
            }
            assert_units_sound(&game);
            prop_assert_eq!(materials(&game), opening);
            prop_assert!(quest_stages(&game).into_iter().zip(stages).all(|(now, before)| now >= before));
        }
    }

    #[test]
    fn two_groups_that_cross_lose_little_time(
        party in Just((0..5).map(listed).collect::<Vec<_>>()).prop_shuffle(),
        (in_lane, half, drift) in (any::<bool>(), 8.0..12.0_f32, -0.5..0.5_f32),
    ) {
        let mut game = Sandbox::baseline();
        game.place_all();
        let z = if in_lane { -13.2 } else { 40.0 };
        for (side, seconds) in [(-1.0, 30), (1.0, (2.0 * half / 3.5 + 3.0) as u64 + 1)] {
            let goals = [(&party[..2], Vec2::new(side * half, z)), (&party[2..], Vec2::new(-side * half, z + drift))];
            for (units, to) in goals {
                game.with_session(|session| session.give(&Order::Move { units: units.to_vec(), to })).unwrap();
            }
            game.watch(seconds);
            for (units, to) in goals {
                prop_assert!(units.iter().all(|&unit| game.game().unit(unit).at.distance(to) < 2.5));
            }
        }
    }

    #[test]
    fn any_marches_end_near_their_goals_and_at_rest(marches in vec((vec(unit(5), 1..6), -20.0..20.0_f32, -26.0..4.0_f32, 0..90_u64), 1..12)) {
        let mut game = Sandbox::baseline();
        game.place_all();
        let mut goals = [None; 5];
        for (units, x, z, ticks) in marches {
            for unit in units.iter() { goals[unit.spawn().unwrap().index()] = Some(Vec2::new(x, z)); }
            game.with_session(|session| session.give(&Order::Move { units, to: Vec2::new(x, z) })).unwrap();
            for _ in 0..ticks { assert_units_sound(game.ticks(1)); }
        }
        game.watch(20);
        for (unit, goal) in game.game().units().zip(goals) {
            prop_assert_eq!((unit.intent.destination(), unit.stride), (None, Vec2::ZERO));
            prop_assert!(goal.is_none_or(|goal| goal.distance(unit.at) < 6.0), "{:?} stopped at {}", unit.id, unit.at);
        }
    }
}
