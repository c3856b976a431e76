//! GFR-001 to GFR-011: selection, commands, placement and the camera.

use bevy::prelude::*;
use testgame::internal::{data::Id, ui::selection::Focus};

use crate::support::{PARTY, Sandbox, Screen, Setup, assert_near, assert_says};

const SOLDIERS: [&str; 3] = ["soldier_1", "soldier_2", "soldier_3"];

fn destination(screen: &Screen, unit: &str) -> Option<Vec2> {
    screen.game().unit(screen.id(unit)).intent.destination()
}

#[test]
fn gfr_001_storage_quests_units_and_zones_can_be_inspected() {
    let mut screen = Screen::baseline();
    screen.assert_shows(&[
        "Mythical Storage",
        "Ore",
        "Rope",
        "Defeat 10 Monsters",
        "120/120",
        "Near camp",
        "Far camp",
        "Deer meadow",
    ]);
    screen.click_unit("soldier_3").assert_shows(&["15 damage every 1.2 s, range 1.5 m", "3.5 m/s"]);
}

#[test]
fn gfr_002_placement_is_free_immediate_and_final() {
    let mut game = Sandbox::baseline();
    let storage = game.state()["storage"].clone();
    game.play("Place(building: 'forge', pad: 4)");
    assert_eq!((game.tick(), &game.state()["storage"]), (0, &storage));
    game.play("Start(recipe: 'smelt_ingot')");
    assert_says(&game.refuse("Place(building: 'sawmill', pad: 4)"), &["taken by the Forge", "pad 1"]);
    assert_says(&game.refuse("Place(building: 'forge', pad: 5)"), &["cannot be moved"]);
}

#[test]
fn gfr_002_the_preview_says_whether_a_pad_is_valid() {
    let mut screen = Screen::baseline();
    screen.play("Place(building: 'sawmill', pad: 5)");
    screen.assert_shows(&["Pad 4"]).press("Place Forge");
    let taken = screen.on_pad(5);
    let free = screen.on_pad(4);
    let grass = screen.on_ground(12.0, -3.0);
    screen.point(taken).assert_shows(&["Pad 5 is taken by the Sawmill."]);
    screen.click_at(grass).assert_shows(&["Buildings stand only on pads."]);
    screen.point(free).assert_shows(&["Valid"]).click_at(free);
    assert_eq!(screen.state()["buildings"]["forge"]["pad"], 4);
}

#[test]
fn gfr_002_units_on_a_pad_are_moved_to_the_nearest_free_ground() {
    let mut game = Sandbox::baseline();
    game.play("Move(units: PARTY, to: (4.5, -9)), Wait(6)");
    let before = PARTY.map(|unit| game.at(unit));
    game.play("Place(building: 'forge', pad: 6)").assert_bodies_apart();
    for (unit, before) in PARTY.into_iter().zip(before) {
        assert!((0.5..3.6).contains(&game.at(unit).distance(before)), "{unit}");
    }
}

#[test]
fn gfr_003_there_are_seven_buildings_with_their_own_recipes() {
    let rules = Sandbox::baseline().rules();
    let work: Vec<_> = rules
        .buildings
        .iter()
        .map(|(id, building)| {
            let recipes: Vec<_> = rules.recipes_at(id).map(|recipe| &*rules[recipe].name).collect();
            format!("{}, {}: {}", building.name, building.role, recipes.join(", "))
        })
        .collect();
    let expected = [
        "Iron Mine, Resource: ",
        "Forestry Lot, Resource: ",
        "Thatch Field, Resource: ",
        "Forge, Processing: Smelt Ingot, Forge Steel Blade",
        "Sawmill, Processing: Saw Plank, Form Hilt",
        "Ropery, Processing: Twist Rope",
        "Workshop, Crafting: Iron Sword, T1 Leather Armor, T2 Metal Armor, Morale Flag",
    ];
    assert_eq!(work, expected);
    assert_eq!(rules.pads.len(), 7);
}

#[test]
fn gfr_004_a_building_is_used_while_the_army_is_away_and_stays_selected() {
    let mut screen = Screen::baseline();
    screen.place_all().play("Move(units: PARTY, to: (50, 0)), Wait(10)");
    screen
        .tap(KeyCode::KeyF)
        .press("Go to Near camp")
        .settle()
        .press("Forge")
        .press("Start Smelt Ingot")
        .press("Slot 1");
    assert_eq!(screen.state()["buildings"]["forge"]["job"], "smelt_ingot");
    assert_eq!(screen.selected(), PARTY);
}

#[test]
fn gfr_005_a_left_click_selects_one_thing_of_any_kind() {
    let mut screen = Setup::baseline().carriers_at_hand().screen();
    screen.place_all().defeat(&["monster_1"]).play("Move(units: PARTY, to: (-3, 1)), Wait(8)");
    assert_eq!(screen.frames(2).click_unit("soldier_1").click_unit("melee_hero").selected(), ["melee_hero"]);

    let rules = screen.rules();
    let pad = screen.on_pad(5);
    let scroll = screen.on_unit("monster_1");
    let focus = |screen: &mut Screen| screen.selection().focus().unwrap();
    assert_eq!(focus(screen.click_at(scroll)), Focus::Skill(rules.skills.find("slash").unwrap()));
    assert_eq!(focus(screen.click_unit("monster_4")), Focus::Unit(rules.find_unit("monster_4").unwrap()));
    assert_eq!(focus(screen.click_at(pad)), Focus::Building(rules.buildings.find("sawmill").unwrap()));
    assert_eq!(focus(screen.press("Recipe Form Hilt")), Focus::Recipe(rules.recipes.find("form_hilt").unwrap()));
    assert_eq!(focus(screen.press("Slot 3")), Focus::Slot(Id::new(2)));
    assert_eq!(focus(screen.press("Production Quest")), Focus::Quest(rules.quests.find("production").unwrap()));
}

#[test]
fn gfr_006_a_box_selects_only_the_players_units_and_shift_adds_or_removes() {
    let mut screen = Setup::baseline().dummies().put("monster_1", 4.0, 1.0).screen();
    let from = screen.on_ground(-4.0, -3.5);
    let to = screen.on_ground(6.0, 2.2);
    assert_eq!(screen.drag(MouseButton::Left, from, to).selected(), PARTY);

    screen.holding(KeyCode::ShiftLeft, |screen| screen.click_unit("melee_hero").click_unit("spellcasting_hero"));
    assert_eq!(screen.selected(), SOLDIERS);
    screen.holding(KeyCode::ShiftLeft, |screen| screen.click_unit("melee_hero"));
    assert_eq!(screen.selected().len(), 4);
    assert_eq!(screen.holding(KeyCode::ShiftLeft, |screen| screen.drag(MouseButton::Left, from, to)).selected(), PARTY);
    assert!(
        screen.holding(KeyCode::ShiftLeft, |screen| screen.drag(MouseButton::Left, from, to)).selected().is_empty()
    );
}

#[test]
fn gfr_007_a_right_click_moves_on_ground_and_attacks_a_target() {
    let mut screen = Setup::baseline().put("monster_1", 12.0, 0.0).stray("deer_1", -12.0, 0.0).screen();
    let ground = screen.on_ground(7.0, -3.0);
    screen.click_unit("soldier_1").right_click_at(ground);
    assert_near(destination(&screen, "soldier_1").unwrap().distance(Vec2::new(7.0, -3.0)), 0.0, 0.01);
    for target in ["monster_1", "deer_1"] {
        let at = screen.on_unit(target);
        assert_eq!(screen.right_click_at(at).target("soldier_1"), Some(target));
    }
    assert_eq!(screen.target("soldier_2"), None);
}

#[test]
fn gfr_007_the_order_comes_on_release_unless_the_pointer_went_over_8_pixels() {
    let mut screen = Screen::baseline();
    let at = screen.click_unit("soldier_1").on_ground(7.0, -3.0);
    screen.drag(MouseButton::Right, at, at + Vec2::X * 8.5).settle();
    assert_eq!(destination(&screen, "soldier_1"), None);

    let at = screen.on_ground(7.0, -3.0);
    screen.point(at).button(MouseButton::Right, true).frames(2).point(at + Vec2::X * 8.0).frames(2);
    assert_eq!(destination(&screen, "soldier_1"), None);
    screen.button(MouseButton::Right, false).frames(1);
    assert_near(destination(&screen, "soldier_1").unwrap().distance(Vec2::new(7.0, -3.0)), 0.0, 0.01);
}

#[test]
fn gfr_008_each_of_nine_groups_is_assigned_and_recalled() {
    use KeyCode::*;
    let digits = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
    let mut screen = Screen::baseline();
    for (digit, unit) in digits.into_iter().zip(PARTY.into_iter().cycle()) {
        screen.click_unit(unit).holding(ControlLeft, |screen| screen.tap(digit));
    }
    for (digit, unit) in digits.into_iter().zip(PARTY.into_iter().cycle()) {
        assert_eq!(screen.tap(digit).selected(), [unit]);
    }
}

#[test]
fn gfr_009_keys_and_window_edges_pan() {
    let ways = [
        (KeyCode::KeyW, Vec2::new(800.0, 0.0), Vec2::NEG_Y),
        (KeyCode::KeyS, Vec2::new(800.0, 899.0), Vec2::Y),
        (KeyCode::KeyA, Vec2::new(0.0, 450.0), Vec2::NEG_X),
        (KeyCode::KeyD, Vec2::new(1599.0, 450.0), Vec2::X),
    ];
    let mut screen = Screen::baseline();
    for (key, edge, way) in ways {
        let mut slide = |gesture: &dyn Fn(&mut Screen) -> &mut Screen| {
            let before = screen.on_ground(0.0, -9.0);
            (before - gesture(&mut screen).settle().on_ground(0.0, -9.0)).dot(way)
        };
        assert!(slide(&|screen| screen.holding(key, |screen| screen.frames(8))) > 50.0, "{key:?}");
        assert!(slide(&|screen| screen.point(edge).frames(8).point(Vec2::splat(450.0))) > 50.0, "{edge}");
    }
}

#[test]
fn gfr_009_q_e_and_a_right_drag_rotate() {
    let mut screen = Screen::baseline();
    let start = screen.view().pose().yaw;
    let left = screen.holding(KeyCode::KeyQ, |screen| screen.frames(20)).settle().view().pose().yaw;
    let right = screen.holding(KeyCode::KeyE, |screen| screen.frames(40)).settle().view().pose().yaw;
    let dragged =
        screen.drag(MouseButton::Right, Vec2::splat(450.0), Vec2::new(650.0, 450.0)).settle().view().pose().yaw;
    assert!(left < start - 0.3 && right > start + 0.3 && dragged < right - 0.3);
}

#[test]
fn gfr_009_the_wheel_zooms_within_bounds() {
    let mut screen = Screen::baseline();
    let mut zoom = |notches| screen.wheel(Vec2::new(800.0, 450.0), notches).view().pose().distance;
    let start = zoom(0.0);
    let nearest = zoom(50.0);
    assert_near(zoom(50.0), nearest, 0.01);
    let farthest = zoom(-100.0);
    assert_near(zoom(-100.0), farthest, 0.01);
    assert!(nearest < start && start < farthest && farthest < 3.0 * nearest);
}

#[test]
fn gfr_010_escape_cancels_aiming_first_and_then_closes_the_panel() {
    let mut screen = Screen::baseline();
    screen.click_unit("soldier_1").press("Forge").press("Place on a pad").assert_shows(&["Click a free pad"]);
    screen.tap(KeyCode::Escape).assert_hides("Click a free pad");
    screen.press("Forge").assert_shows(&["Smelt Ingot"]).tap(KeyCode::Escape).assert_hides("Smelt Ingot");
    assert_eq!(screen.selected(), ["soldier_1"]);
    screen.press("Sawmill").assert_shows(&["Form Hilt"]).press("Close panel").assert_hides("Form Hilt");
}

#[test]
fn gfr_011_every_kind_of_invalid_order_changes_nothing_and_has_a_remedy() {
    let mut game = Sandbox::baseline();
    game.play("Accept(quest: 'aggressive')");
    let cases = [
        ("Start(recipe: 'smelt_ingot')", "not placed"),
        ("Cancel(building: 'forge')", "no job"),
        ("Move(units: [], to: (1, 1))", "No unit is selected"),
        ("Move(units: ['soldier_1', 'monster_1'], to: (1, 1))", "not yours"),
        ("Attack(units: ['soldier_1'], target: 'soldier_2')", "not a valid target"),
        ("Stop(units: ['deer_1'])", "not yours"),
        ("Equip(slot: 1, unit: 'soldier_1')", "empty"),
        ("Unequip(slot: 1)", "Nothing in slot 1"),
        ("Discard(slot: 10)", "empty"),
        ("Deploy(slot: 1, by: 'soldier_1', at: (0, 3))", "empty"),
        ("Learn(skill: 'slash')", "Defeat Monster 1"),
        ("EquipSkill(skill: 'fireball')", "has not dropped"),
        ("Cast(skill: 'slash', at: (0, 3))", "has not dropped"),
        ("Accept(quest: 'aggressive')", "already accepted"),
    ];
    for (step, blocker) in cases {
        assert_says(&game.refuse(step), &[blocker]);
    }
}

#[test]
fn gfr_011_every_blocker_is_named_with_a_remedy_that_can_be_done() {
    let mut game = Sandbox::baseline();
    let armor = "Start(recipe: 't1_leather_armor')";
    assert_says(
        &game.refuse(armor),
        &["Workshop is not placed", "1 Rope, have 0", "1 Leather, have 0", "Place the Ropery", "Hunt a Deer"],
    );
    assert_says(&game.place_all().refuse(armor), &["Start Twist Rope at the Ropery"]);
    assert_says(&game.play("Start(recipe: 'twist_rope'), Wait(12)").refuse(armor), &["Wait 18 s for the Ropery"]);
}

#[test]
fn gfr_011_nobody_is_told_to_start_a_craft_that_has_no_slot() {
    let mut game = Setup::baseline().stocked().set("inventory.slots", 1).open();
    assert_says(&game.craft(&["iron_sword"]).refuse("Start(recipe: 't2_metal_armor')"), &["discard an item"]);
}

#[test]
fn gfr_011_nobody_is_sent_to_hunt_when_no_deer_is_left() {
    let mut game = Setup::baseline().set("storage.plank", 3).set("storage.rope", 1).open();
    game.defeat(&["deer_1", "deer_2", "deer_3"])
        .craft(&["morale_flag", "morale_flag"])
        .play("Start(recipe: 'morale_flag')");
    let refusal = game.refuse("Start(recipe: 't1_leather_armor')");
    assert_says(&refusal, &["Cancel Morale Flag at the Workshop"]);
    let later = game.play("Wait(30)").refuse("Start(recipe: 't2_metal_armor')");
    assert_says(&later, &["No Leather is left"]);
    assert!(!refusal.contains("Hunt") && !later.contains("Hunt"));
}
