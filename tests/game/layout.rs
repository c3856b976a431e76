//! No text is clipped, overlapping or too small, on the busiest screens and in the smallest window.

use bevy::prelude::*;
use testgame::internal::ui::controls::HudCover;

use super::support::{Screen, Setup};

/// Pixels, at the smallest supported window.
const SMALLEST_TYPE: f32 = 9.0;

/// A job in every Building, an aura, a Scroll, a fight and a nearly full Inventory.
fn busy() -> Screen {
    let arena = Setup::baseline().stocked().put("monster_1", 14.0, 4.0).put("monster_2", 12.0, 12.0).put(
        "monster_3",
        14.0,
        12.0,
    );
    let mut screen = arena.set("storage.hilt", 7).set("storage.leather", 3).screen();
    screen.craft(&["t2_metal_armor", "morale_flag", "morale_flag"]).craft(&["iron_sword"; 6]).defeat(&["monster_1"]);
    screen.play(
        "Accept(quest: 'aggressive'), Accept(quest: 'production'), Equip(slot: 1, unit: 'soldier_1'), Equip(slot: 4, unit: 'soldier_1'),
         Start(recipe: 'forge_steel_blade'), Start(recipe: 'saw_plank'), Start(recipe: 'twist_rope'), Start(recipe: 'iron_sword'),
         Attack(units: PARTY, target: 'monster_2'), Wait(2), Deploy(slot: 2, by: 'soldier_1', at: (12, 6))",
    );
    screen.frames(400);
    screen
}

#[track_caller]
pub(super) fn assert_legible(screen: &mut Screen, what: &str) {
    let window = Rect::from_corners(Vec2::ZERO, screen.leave_window().frames(4).view().size());
    let pieces = screen.painted();
    for (index, piece) in pieces.iter().enumerate() {
        let text = &piece.text;
        let room = piece.clip.intersect(window).inflate(0.5);
        assert!(room.union(piece.area) == room, "{what}: {text:?} is clipped");
        assert!(piece.font_size >= SMALLEST_TYPE, "{what}: {text:?} is {} pixels high", piece.font_size);
        // The dark edge of a caption is the same text again.
        for other in pieces[..index].iter().filter(|other| other.text != *text) {
            assert!(
                other.area.intersect(piece.area).size().min_element() < 1.0,
                "{what}: {text:?} overlaps {:?}",
                other.text
            );
        }
    }
}

#[test]
fn every_panel_is_legible_from_1024x600_to_3840x2160() {
    let mut screen = busy();
    for (width, height) in [(1024, 600), (1280, 720), (1600, 900), (2560, 1440), (3840, 2160)] {
        screen.resize(width, height, 1.0);
        for button in [
            "Select all",
            "Soldier 1",
            "Workshop",
            "Forge",
            "Iron Mine",
            "Slot 3",
            "Slot 5",
            "Slot 1",
            "Slash",
            "Aggressive Quest",
            "Chains",
            "Keys",
        ] {
            assert_legible(screen.press(button), &format!("{button} at {width}×{height}"));
        }
        screen.tap(KeyCode::Escape);
    }
}

#[test]
fn the_world_has_at_least_60_percent_of_the_reference_window() {
    let mut screen = busy();
    for button in ["Select all", "Soldier 1", "Forge", "Workshop", "Slot 5"] {
        let panels = &screen.press(button).app.world().resource::<HudCover>().areas;
        let covered: f32 =
            panels.iter().filter(|area| area.height() > 30.0).map(|area| area.size().element_product()).sum();
        assert!(covered <= 0.4 * 1600.0 * 900.0, "{button}: the HUD covers {}%", covered / 14_400.0);
    }
}
