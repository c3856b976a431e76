//! What must hold after any orders at all, in a game that has every optional rule.

use std::sync::LazyLock;

use bevy::math::Vec2;
use proptest::{collection::vec, prelude::*, sample::Index};
use testgame::internal::{
    data::Id,
    playback::{Scenario, headless},
    sim::{Fact, Game, Order, Slot, Snapshot},
};

use super::with_all_examples;
use crate::{properties::seeded, support::Sandbox};

/// The manual's examples and more, so quick and so close together that all of it happens within a few minutes.
static BUSY: LazyLock<Scenario> = LazyLock::new(|| {
    let copy = with_all_examples();
    copy.add(
        r##"// units.ron, in statuses
        "burning": (name: "Burning", color: "#FF8030", seconds: 3, damage_percent: 20, slow_percent: 30),
        // economy.ron, in items
        "bomb": (name: "Bomb", consume: (by: ["soldier"], effects: [On(within: 9, effects: [Damage(20), Status("burning")])])),
        // scenario.ron, in triggers
        "aid": (when: Time(0), every: 9, effects: [Give("bomb", 1), Give("salve", 1), Give("mail", 1), Give("iron_ore", 3), Give("timber", 2), Damage(5)]),
        "sortie": (when: Time(2), every: 25, effects: [Spawn(kind: "monster", count: 2, zone: "meadow", attack: "yard"), Offer("rush"), Unlock("mail")]),
        // map.ron, in walls
        ((-16, 4), (-15, 12)),
        "##,
    );
    copy.edit("economy.ron", "hp: 400, pad: 8", "hp: 900, pad: 8").edit("economy.ron", "hp: 400, cost", "hp: 40, cost");
    copy.edit("economy.ron", "role: \"Crafting\"", "role: \"Crafting\", hp: 30").edit(
        "economy.ron",
        "amount: 1, seconds: 10)",
        "amount: 1, seconds: 2, deposit: 7)",
    );
    copy.edit("economy.ron", "slots: 10", "slots: 10, equipping_heals: false").edit(
        "units.ron",
        "hp: 60,",
        "hp: 60, inflicts: \"burning\",",
    );
    copy.edit("scenario.ron", "Defeat(\"deer\")", "Defeat(\"monster\")").scenario()
});

/// An order for the game as it stands, so that it can name units that have appeared. `None` is a wait.
fn order(game: Game, kind: u8, [first, second]: [Index; 2], to: Vec2) -> Option<Order> {
    let rules = game.rules;
    let all: Vec<_> = game.unit_ids().collect();
    let party: Vec<_> = game.party().collect();
    let unit = if kind.is_multiple_of(7) { *second.get(&all) } else { *second.get(&party) };
    let slot = Id::new(first.index(rules.inventory_slots));
    let recipe = Id::new(rules.recipes.len() - 1 - first.index(6));
    let building = Id::new(first.index(rules.buildings.len()));
    let quest = Id::new(first.index(rules.quests.len()));
    Some(match kind {
        0..3 => Order::Place { building, pad: Id::new(second.index(rules.pads.len())) },
        3..6 => Order::Start(recipe),
        6 => Order::Repeat { recipe, on: second.index(3) > 0 },
        7..10 => Order::Use { slot, unit },
        10 => Order::Cancel(building),
        11 => Order::Equip { slot, unit },
        12 => Order::Unequip(slot),
        13 => Order::Accept(quest),
        14 => Order::Choose { quest, choice: Id::new(second.index(3)) },
        15 => Order::Move { units: vec![unit], to },
        16 => Order::Attack { units: party, target: *second.get(&all) },
        17 => Order::AutoEngage(first.index(4) > 0),
        _ => return None,
    })
}

fn assert_sound(sandbox: &Sandbox) {
    let game = sandbox.game();
    sandbox.assert_bodies_apart();
    for unit in game.units() {
        let allowed = if unit.is_alive() { 1..=unit.health.max() } else { 0..=0 };
        assert!(allowed.contains(&unit.health.current()), "{:?} has {:?}", unit.id, unit.health);
        let kind = game.rules.kind_of(unit.id);
        assert!(
            kind.structure.is_some() || !unit.is_alive() || game.is_walkable(unit.at),
            "{:?} is in an obstacle",
            unit.id
        );
        assert!(kind.building().is_none_or(|building| game.building(building).is_some() == unit.is_alive()));
    }
    for (_, slot) in game.slots() {
        if let Slot::Reserved { recipe, .. } = slot {
            assert_eq!(game.building(game.rules[recipe].building).and_then(|placed| placed.job), Some(recipe));
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_orders_leave_a_sound_game_that_a_snapshot_restores_and_the_journal_explains(
        moves in vec((0..24_u8, any::<[Index; 2]>(), -25.0..25.0_f32, -22.0..20.0_f32), 250..400),
    ) {
        let mut game = Sandbox::around(headless(&BUSY));
        let mut twin = Sandbox::around(headless(&BUSY));
        for (number, (kind, picks, x, z)) in moves.into_iter().enumerate() {
            if number % 5 == 0 {
                let text = ron::to_string(&game.snapshot()).unwrap();
                ron::from_str::<Snapshot>(&text).unwrap().restore(twin.app.world_mut());
            }
            match order(game.game(), kind, picks, Vec2::new(x, z)) {
                None => for _ in 0..=picks[0].index(90) {
                    assert_sound(game.ticks(1));
                    twin.ticks(1);
                },
                Some(order) => {
                    let before = game.snapshot();
                    _ = twin.with_session(|session| session.give(&order));
                    if let Err(blockers) = game.with_session(|session| session.give(&order)) {
                        prop_assert_eq!(game.snapshot(), before);
                        prop_assert!(blockers.iter().all(|blocker| blocker.cause.ends_with('.') && blocker.remedy.ends_with('.')));
                    }
                }
            }
            assert_sound(&game);
            prop_assert_eq!(game.snapshot().hash(), twin.snapshot().hash());
        }

        let mut stock: Vec<_> = BUSY.rules.goods.iter().map(|(_, good)| good.starting).collect();
        for entry in &game.journal {
            if let Fact::Stock { good, amount, .. } = entry.fact {
                prop_assert_eq!(std::mem::replace(&mut stock[good.index()], amount.after), amount.before);
            }
        }
        prop_assert!(BUSY.rules.goods.ids().all(|good| game.game().stored(good) == stock[good.index()]));
        prop_assert!(game.log().matches("(Iron Mine)").count() <= 7);
    }
}
