//! What is told of a fight, and what it would have been with other gear.

use testgame::internal::{
    app::GAMES,
    data::Ticks,
    games::strategy::Style,
    playback::{Encounters, Ending, Fight, FightSummary, Source, WhatIf},
    sim::Outfit,
};

use crate::support::{Copy, MONSTERS, Sandbox, Setup, Tape, assert_says};

fn fights(game: &Sandbox) -> &[Fight] {
    &game.app.world().resource::<Encounters>().finished
}

/// Soldier 1 is in reach of Monster 1, the only one of its camp, and steps up after crafting `items`.
/// Soldiers swing at 0, 1.2, 2.4 s and so on, and Monsters at 0, 1.5, 3 s.
fn duel(monster_hp: u32, items: &[&str]) -> Sandbox {
    let copy = Copy::of("baseline");
    copy.edit("map.ron", r#"zone: "near_camp", at: (69.5, 0)"#, r#"zone: "meadow", at: (30, 40)"#);
    let setup = Setup::baseline().stocked().set("units.monster.hp", monster_hp).set("units.monster.speed", 0);
    let mut rulebook = setup.put("soldier_1", 20.0, 40.0).rulebook().unwrap();
    rulebook.source = Source::open(GAMES, copy.path()).unwrap();
    let mut game = Tape::of(&rulebook).0;
    game.craft(items);
    game
}

const FIGHT: &str = "Attack(units: ['soldier_1'], target: 'monster_1')";

fn only_fight(game: &mut Sandbox) -> (FightSummary, WhatIf) {
    game.play("Wait(30)");
    let [fight] = fights(game) else { panic!("{} fights", fights(game).len()) };
    let what_if = WhatIf::of(&game.scenario(), fight);
    assert!(what_if.is_faithful);
    (fight.summary.clone(), what_if)
}

fn endings(what_if: &WhatIf) -> Vec<(&str, Ending)> {
    what_if.runs.iter().map(|run| (&*run.title, run.ending().unwrap())).collect()
}

#[test]
fn a_soldier_who_takes_ten_hits_in_armor_survived_on_it_and_would_have_lost_without() {
    // Thirteen swings take 14.4 s, in which the Monster lands ten.
    let mut game = duel(195, &["t2_metal_armor"]);
    let (summary, what_if) = only_fight(game.play(&format!("Equip(slot: 1, unit: 'soldier_1'), {FIGHT}")));
    assert_eq!((summary.ending, summary.length), (Ending::Won, Ticks(432)));
    assert_eq!(summary.party[0].cells(), ["Soldier 1", "110/110 HP", "Armor", "195", "100", "10 HP"]);
    assert_eq!(summary.enemies[0].cells(), ["Monster 1", "195/195 HP", "none", "100", "195", "Fell"]);
    assert_eq!(
        (&*summary.verdict, &summary.findings[..]),
        ("Gear kept Soldier 1 standing.", &["Soldier 1 survived on Armor HP.".into()][..])
    );

    assert_eq!(endings(&what_if), [("As played", Ending::Won), ("No gear", Ending::Lost), ("Full gear", Ending::Won)]);
    assert_eq!(what_if.verdict, "Gear decided it: without, it is lost.");
    let [bare, full] =
        [Outfit::NoGear, Outfit::Full].map(|it| &what_if.run(it).unwrap().summary.as_ref().unwrap().party[0]);
    assert_eq!((bare.max_hp, full.max_hp, full.hp_left), (100, 115, 15));
}

#[test]
fn gear_is_not_decisive_when_the_soldier_had_hp_to_spare_or_fell_anyway() {
    let equip = format!("Equip(slot: 1, unit: 'soldier_1'), {FIGHT}");
    let (summary, what_if) = only_fight(duel(60, &["iron_sword"]).play(&equip));
    assert_eq!(summary.verdict, "Against the same hits, gear kept nobody standing.");
    assert_eq!(what_if.verdict, "Gear was not decisive.");
    assert_eq!(summary.findings, ["Sword made no difference to Soldier 1, who had 75 HP left."]);

    let (summary, _) = only_fight(duel(600, &["iron_sword"]).play(&equip));
    assert_eq!(
        (summary.ending, &*summary.verdict),
        (Ending::Lost, "Gear bought 1 hit more, for units that still fell.")
    );
    assert_eq!(summary.findings, ["Soldier 1 stood 1 hit longer on Sword HP, and still fell."]);
}

#[test]
fn two_items_that_would_each_have_done_are_credited_together() {
    let mut game = duel(195, &["iron_sword", "t2_metal_armor"]);
    let (summary, what_if) = only_fight(
        game.play(&format!("Equip(slot: 1, unit: 'soldier_1'), Equip(slot: 2, unit: 'soldier_1'), {FIGHT}")),
    );
    assert_eq!(summary.findings, ["Soldier 1 survived on Sword and Armor HP."]);
    let lost: Vec<_> = endings(&what_if).into_iter().filter(|run| run.1 == Ending::Lost).collect();
    assert_eq!((what_if.runs.len(), lost), (5, vec![("No gear", Ending::Lost)]));
}

#[test]
fn each_item_is_taken_away_alone_and_the_verdict_names_the_one_that_the_win_needed() {
    // Fourteen swings take 15.6 s, in which the Monster lands eleven: 110 HP, which only both items together outlast.
    let mut game = duel(210, &["iron_sword", "t2_metal_armor"]);
    let equip = "Equip(slot: 1, unit: 'soldier_1'), Equip(slot: 2, unit: 'soldier_1')";
    let (_, what_if) = only_fight(game.play(&format!("{equip}, {FIGHT}")));
    assert_says(&what_if.verdict, &["Gear decided it", "The win needed the Sword and the Armor."]);

    let (_, what_if) = only_fight(duel(210, &[]).play(FIGHT));
    assert_eq!(what_if.verdict, "No gear was used. Full gear would have won it.");
}

#[test]
fn the_verdict_follows_the_table_and_a_wiped_party_has_no_hp_left() {
    let strong = [("iron_sword", 50), ("t2_metal_armor", 100), ("morale_flag", 50)].iter();
    let setup = strong.fold(Setup::baseline(), |setup, &(item, hp)| setup.set(&format!("items.{item}.hp_percent"), hp));
    let setup = setup.set("units.monster.hp", 130).set("units.monster.damage", 16).set("recipes.*.seconds", 65);
    let (mut game, _) = setup.recorded();
    assert!(game.autoplay(Style::Production));
    let far = fights(&game).iter().find(|fight| fight.summary.place == "Far camp").unwrap();
    let what_if = WhatIf::of(&game.scenario(), far);
    let result = |outfit| what_if.run(outfit).unwrap().summary.as_ref().map(|it| (it.ending, it.party_hp_left()));
    let results = [Outfit::NoGear, Outfit::NoSkills, Outfit::Bare].map(result);
    assert_eq!(results, [(Ending::Won, 198), (Ending::Lost, 0), (Ending::Lost, 0)].map(Some));
    assert_eq!(what_if.verdict, "Gear was not decisive. The win needed Skills.");
}

#[test]
fn hp_gained_by_re_equipping_and_by_auras_is_counted_but_not_what_was_clamped_away() {
    let mut game = duel(195, &["t2_metal_armor", "morale_flag"]);
    let cycle = "Equip(slot: 1, unit: 'soldier_1'), Unequip(slot: 1),";
    // One hit down, the second turn of the Armor has nothing left to heal.
    game.play(&format!("{FIGHT}, WaitUntil(Hurt('soldier_1'), 10), {cycle} {cycle} Wait(6), {cycle} {cycle}"));
    let (summary, what_if) = only_fight(game.play("Deploy(slot: 2, by: 'soldier_1', at: (27, 40))"));
    assert_eq!((summary.hp_from_equipping, summary.hp_from_auras, summary.party[0].hp_left), (30, 5, 35));
    assert_eq!(what_if.runs[1].departures, "9 orders for items or Skills were left out.");
}

#[test]
fn a_stand_in_takes_over_where_the_orders_run_out_and_says_so() {
    // With the Fireball two Monsters are left on one hit each, so the orders for them are brief.
    let setup = Setup::baseline().dummies().set("skills.fireball.damage_percent", 400);
    // Each Monster strikes once, so that the first fight ends with the party still in their reach.
    let setup = setup.set("units.monster.attack_seconds", 600);
    let setup = MONSTERS[..5]
        .iter()
        .zip(0..5_u8)
        .fold(setup, |setup, (monster, index)| setup.put(monster, 5.0, 1.2 * f64::from(index)));
    let (mut game, _) = setup.recorded();
    game.master_skills().play("Wait(16), Cast(skill: 'fireball', at: (5, 1.8))").defeat(&[
        "monster_2",
        "monster_3",
        "monster_5",
    ]);
    let [broken_off, won] = fights(&game) else { panic!("{} fights", fights(&game).len()) };
    assert_eq!(
        (broken_off.summary.ending, won.summary.ending, won.summary.enemies.len()),
        (Ending::Disengaged, Ending::Won, 3)
    );
    assert_says(&won.summary.findings.concat(), &["Fireball was cast once, for 112 damage."]);

    let what_if = WhatIf::of(&game.scenario(), won);
    assert!(what_if.is_faithful);
    assert_eq!(endings(&what_if), ["As played", "No Skills", "Full gear"].map(|title| (title, Ending::Won)));
    assert_says(&what_if.runs[1].departures, &["1 order for an item or Skill was left out.", "the bot took over"]);
    assert!(what_if.runs[1].summary.as_ref().unwrap().length > won.summary.length);
    assert_eq!(what_if.runs[0].departures, "Only the recorded orders were given.");
}

#[test]
fn a_fight_is_not_lost_while_help_is_on_its_way() {
    // Without Armor the Soldier falls after 13.5 s, before the Hero is even sent.
    let mut game = duel(300, &["t2_metal_armor"]);
    game.walk("melee_hero", 15.0, 40.0)
        .play(&format!("Equip(slot: 1, unit: 'soldier_1'), {FIGHT}, WaitUntil(Hurt('soldier_1'), 10)"));
    let (summary, what_if) = only_fight(game.play("Wait(14), Attack(units: ['melee_hero'], target: 'monster_1')"));
    assert_eq!((summary.ending, summary.party[1].falls), (Ending::Won, 1));
    assert_eq!(endings(&what_if), ["As played", "No gear", "Full gear"].map(|title| (title, Ending::Won)));
}

#[test]
fn each_camp_is_one_fight_a_hunt_is_none_and_each_runs_again_exactly() {
    for style in [Style::Aggressive, Style::Production] {
        let (mut game, _) = Setup::baseline().recorded();
        assert!(game.autoplay(style));
        let told: Vec<_> = fights(&game)
            .iter()
            .map(|fight| (&*fight.summary.place, fight.summary.ending, fight.enemies.len()))
            .collect();
        assert_eq!(told, [("Near camp", Ending::Won, 5), ("Far camp", Ending::Won, 5)]);
        // Its Flag goes up after the first hit, and before any Soldier has traded one.
        assert_eq!(fights(&game)[0].summary.hp_from_auras, if style == Style::Production { 15 } else { 0 });
        for fight in fights(&game) {
            assert_eq!(fight.summary.party.iter().map(|fighter| fighter.dealt).sum::<u64>(), 300);
            assert!(WhatIf::of(&game.scenario(), fight).is_faithful);
        }
    }
}

#[test]
fn a_run_that_does_not_match_the_real_fight_says_so() {
    let mut game = duel(60, &[]);
    game.play(&format!(
        "{FIGHT}, WaitUntil(Hurt('soldier_1'), 10), Stop(units: ['soldier_1']), Wait(2), {FIGHT}, Wait(9)"
    ));
    let mut fight = fights(&game)[0].clone();
    fight.orders.remove(0);
    assert_says(WhatIf::of(&game.scenario(), &fight).fidelity(), &["differs"]);
}

#[test]
fn a_fight_that_the_session_ends_is_unfinished_and_runs_again_only_so_far() {
    let mut game = duel(600, &[]);
    game.play(&format!("{FIGHT}, Wait(6)")).end();
    let what_if = WhatIf::of(&game.scenario(), &fights(&game)[0]);
    assert_eq!(
        (what_if.is_faithful, endings(&what_if)),
        (true, vec![("As played", Ending::Unfinished), ("Full gear", Ending::Unfinished)])
    );
}
