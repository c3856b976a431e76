//! Walls stop paths, sight and shots.

use bevy::math::{Rect, Vec2};
use proptest::{collection::vec, prelude::*};
use testgame::internal::sim::Effect;

use super::with;
use crate::{
    properties::seeded,
    support::{Copy, assert_says},
};

fn walled(walls: &str) -> Copy {
    with(&format!("// map.ron, in walls\n{walls},\n"))
}

#[test]
fn a_unit_walks_round_a_wall_and_never_round_its_end_off_the_map() {
    let mut game = walled("((20, -30), (22, 40))").open();
    game.play("Move(units: ['soldier_1'], to: (30, -20))");
    let wall = Rect::new(20.0, -24.0, 22.0, 40.0).inflate(0.449);
    for _ in 0..1200 {
        assert!(!wall.contains(game.ticks(1).at("soldier_1")));
    }
    assert_eq!(game.at("soldier_1"), Vec2::new(30.0, -20.0));
}

#[test]
fn a_guard_does_not_see_through_a_wall_and_a_caster_walks_until_it_has_a_shot() {
    let mut game = walled("((66, -8), (67, 8))").open();
    game.play("Move(units: ['spellcasting_hero'], to: (64.5, 0)), Wait(30)");
    assert_eq!((game.at("spellcasting_hero"), game.target("monster_1")), (Vec2::new(64.5, 0.0), None));
    game.play("Attack(units: ['spellcasting_hero'], target: 'monster_1'), Wait(1)");
    assert_eq!(game.hp("monster_1").0, 60);
    game.play("WaitUntil(Hurt('monster_1'), 10)");
    assert!(game.at("spellcasting_hero").y.abs() > 8.0 || game.at("spellcasting_hero").x > 67.0);
}

#[test]
fn a_skill_is_not_cast_over_a_wall_and_its_blast_stops_at_one() {
    let mut game = walled("((68, -8), (68.5, 8))").open();
    let carrier = game.id("monster_4");
    game.apply(Effect::Damage(60), carrier).ticks(1);
    game.play("Learn(skill: 'fireball'), EquipSkill(skill: 'fireball')").walk("spellcasting_hero", 64.0, 0.0);
    assert_says(&game.refuse("Cast(skill: 'fireball', at: (69.5, 0))"), &["A wall is in the way."]);
    assert_eq!(game.play("Cast(skill: 'fireball', at: (67.9, 0))").hp("monster_1").0, 60);
}

#[test]
fn razing_a_gate_opens_the_way_and_check_warns_of_what_is_cut_off() {
    let copy = with(
        "// units.ron, in units
        'gate': (name: 'Gate', plural: 'Gates', side: 'monsters', hp: 50, damage: 0, speed: 0, structure: (size: 4)),
        // map.ron, in spawns
        'gate': (name: 'Gate', kind: 'gate', zone: 'yard', at: (40, 20)),
        // map.ron, in walls
        ((39, -24), (41, 18)), ((39, 22), (41, 108)),\n",
    );
    assert_says(&super::files::check(&copy), &["leave the party no way to the Near camp"]);
    let mut game = copy.open();
    assert!(
        game.play("Move(units: ['soldier_1'], to: (50, -10)), WaitUntil(Idle('soldier_1'), 60)").at("soldier_1").x
            < 39.0
    );
    game.defeat(&["gate"]).walk("soldier_1", 0.0, -9.0).walk("soldier_1", 50.0, -10.0);
}

/// Walls with a lane of 3 m between them, clear of the yard, the meadow and the camps.
fn any_walls() -> impl Strategy<Value = Vec<Rect>> {
    let wall = (-35.0..40.0_f32, 25.0..80.0_f32, 3.0..40.0_f32, 0.3..3.0_f32, any::<bool>());
    vec(wall, 1..14).prop_map(|walls| {
        let mut apart: Vec<Rect> = Vec::new();
        for (x, z, length, thickness, runs_east) in walls {
            let size = if runs_east { Vec2::new(length, thickness) } else { Vec2::new(thickness, length) };
            let wall = Rect::from_corners(Vec2::new(x, z), (Vec2::new(x, z) + size).min(Vec2::new(50.0, 100.0)));
            if apart.iter().all(|other| other.inflate(3.0).intersect(wall).is_empty()) {
                apart.push(wall);
            }
        }
        apart
    })
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn the_party_arrives_whatever_walls_stand_in_the_way(walls in any_walls(), goals in vec((-40.0..45.0_f32, -22.0..104.0_f32), 4)) {
        let written: Vec<_> = walls.iter().map(|Rect { min, max }| format!("(({}, {}), ({}, {}))", min.x, min.y, max.x, max.y)).collect();
        let mut game = walled(&written.join(", ")).open();
        game.play("Place(building: 'forge', pad: 5)");
        for (x, z) in goals {
            game.play(&format!("Move(units: PARTY, to: ({x}, {z})), WaitUntil(All([Idle('soldier_1'), Idle('soldier_2'), Idle('melee_hero')]), 120)"));
            for unit in ["soldier_1", "soldier_2", "melee_hero"] {
                prop_assert!(game.at(unit).distance(Vec2::new(x, z)) < 6.0, "{unit} stopped at {}, short of ({x}, {z})", game.at(unit));
            }
        }
    }
}
