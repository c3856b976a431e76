//! Siege: that its choices are real, that it teaches itself, and that it is saved.

use std::path::Path;

use bevy::prelude::*;
use tempfile::tempdir;
use testgame::internal::{
    app::GAMES,
    data::{Percent, Ticks},
    games::strategy::{
        Bot, Doctrine,
        plan::{Part, Player, Terms},
    },
    playback::{Encounters, Ending, Pilot, Rulebook, Scenario, StartState, headless, save},
    sim::{Fact, QuestState},
    ui::{Edit, Edits, LoadRequest, Notices, Pace},
    workbench::{
        report::{self, Review},
        solve::{Budget, Search, Solution},
    },
};

use super::{
    layout::assert_legible,
    support::{Copy, Sandbox, Scene, Screen, Tape, assert_says, quit, reloaded, through_a_file},
};

const LATEST: LoadRequest = LoadRequest::Latest(None);

fn siege(difficulty: Option<&str>) -> Scenario {
    Rulebook::open(GAMES, Path::new("siege"), difficulty.map(Path::new)).unwrap().load().unwrap()
}

fn played(difficulty: Option<&str>, mut pilot: impl Pilot) -> Sandbox {
    let mut game = Sandbox::around(headless(&siege(difficulty)));
    game.with_session(|session| session.play_with(&mut pilot));
    game
}

/// Plays on until `seconds`.
fn play_until(game: &mut Sandbox, bot: &mut Bot, seconds: u64) {
    game.with_session(|session| {
        while session.game().now() < Ticks(30 * seconds) && bot.act(session) {
            session.tick();
        }
    });
}

#[test]
fn attacking_early_and_preparing_first_both_win_within_a_quarter_of_each_other() {
    let times = [Doctrine::Aggressive, Doctrine::Production].map(|doctrine| {
        let mut game = Sandbox::around(headless(&siege(None)));
        game.app.init_resource::<Encounters>();
        game.with_session(|session| session.play_with(&mut Bot::new(doctrine)));
        let last_fight = &game.app.world().resource::<Encounters>().finished.last().unwrap().summary;
        assert!(last_fight.place.contains("Chief's hold") && last_fight.ending == Ending::Won);
        assert_eq!(game.read("/outcome"), "won", "{doctrine:?}");
        assert_eq!(game.game().quest(game.rules().quests.find("last").unwrap()), QuestState::Complete);
        game.game().now().seconds()
    });
    let (quicker, slower) = (times[0].min(times[1]), times[0].max(times[1]));
    assert!(quicker >= 360.0 && slower <= 1.25 * quicker, "{times:?}");
}

/// Prints the figures of `docs/siege.md`. In turn it searches for a plan with each reward, and then with whichever part
/// is furthest behind. Each search begins from the best plans so far.
#[test]
#[ignore = "plays some 500 whole games"]
fn the_best_plan_takes_six_minutes_and_each_item_recruit_tower_and_reward_is_in_one_within_a_tenth_of_it() {
    const REWARDS: [&str; 6] = ["first.3", "first.2", "first.1", "second.3", "second.1", "second.2"];
    const OTHERS: [&str; 6] = ["iron_sword", "t2_metal_armor", "morale_flag", "soldier", "archer", "tower"];
    const MAX_SEARCHES: usize = 24;

    let scenario = siege(None);
    let parts = |id: &str| Part::find(&scenario.rules, &id.into()).unwrap();
    let mut found = vec![Search::new(Budget::games(64)).run(&scenario)];
    for search in 0.. {
        found.sort_by_key(Solution::time);
        let times = REWARDS.iter().chain(&OTHERS).map(|&id| {
            let uses_it = |it: &&Solution| parts(id).iter().all(|&part| it.best.account.uses(&scenario.rules, part));
            (id, found.iter().find(uses_it).map_or(f64::INFINITY, |it| it.time().unwrap().seconds()))
        });
        let times: Vec<_> = times.collect();
        let best = found[0].time().unwrap().seconds();
        let &(worst_part, worst) = times.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        println!("After {search} searches: {best:.0} s; {times:.0?}");
        assert!(best >= 360.0 && search < MAX_SEARCHES, "{}", found[0].sentences().join(" "));
        if search >= REWARDS.len() && worst <= 1.1 * best {
            return println!("{}", found[0].sentences().join("\n"));
        }
        let required = parts(REWARDS.get(search).unwrap_or(&worst_part));
        let hints = found.iter().take(8).map(|it| it.best.plan.clone()).collect();
        // Another seed each time, or a search that found nothing would only be repeated.
        let scenario = Scene::of("siege").seed(search as u64).scenario();
        let solution = Search { required, hints, ..Search::new(Budget::games(40)) }.run(&scenario);
        found.extend(solution.time().is_some().then_some(solution));
    }
}

#[test]
fn building_nothing_loses_and_so_does_never_leaving_the_yard() {
    for (doctrine, difficulty) in [(Doctrine::Rush, None), (Doctrine::Turtle, None), (Doctrine::Rush, Some("easy"))] {
        assert_eq!(played(difficulty, Bot::new(doctrine)).read("/outcome"), "lost", "{doctrine:?}");
    }
}

#[test]
fn a_slow_and_wasteful_player_wins_on_normal_and_a_slower_one_on_easy() {
    for (difficulty, reaction, waste) in [(None, 90, 20), (Some("easy"), 150, 40)] {
        let plan = Doctrine::Aggressive.plan(Sandbox::around(headless(&siege(difficulty))).game());
        let player = Player::new(plan, Terms { reaction: Ticks(reaction), waste: Percent(waste), ..Terms::default() });
        assert_eq!(played(difficulty, player).read("/outcome"), "won", "{difficulty:?}");
    }
}

#[test]
fn each_camps_raids_grow_until_it_is_razed_and_razing_offers_a_choice() {
    let mut game = Scene::of("siege").set("buildings.hall.hp", 1_000_000).set("units.wolf.damage", 0).open();
    game.play("Wait(150)").defeat(&["den"]).play("Wait(150), Choose(quest: 'first', choice: 1)");
    let wolf = game.rules().kinds.find("wolf").unwrap();
    let raids = game.journal.iter().filter_map(|entry| match entry.fact {
        Fact::Spawned { wave, .. } if wave.kind == wolf => Some(wave.count),
        _ => None,
    });
    assert_eq!(raids.collect::<Vec<_>>(), [3, 4]);
    assert_says(&game.log(), &["The Wolf Den is razed", "Iron hoard chosen"]);
}

#[test]
fn a_soldier_that_falls_leaves_the_army_and_the_selection_and_its_gear_comes_back() {
    let mut screen = Scene::of("siege").set("units.den.hp", 1).set("units.wolf.damage", 0).screen();
    screen.defeat(&["den"]).play("Wait(60), Choose(quest: 'first', choice: 3), Wait(1)");
    screen.play("Equip(slot: 1, unit: 'soldier_1'), Equip(slot: 2, unit: 'melee_hero')");
    screen.tap(KeyCode::KeyF).play(
        "Attack(units: ['soldier_1', 'melee_hero'], target: 'chief'),
         WaitUntil(All([Defeated('soldier_1'), Defeated('melee_hero')]), 90)",
    );
    let wearers: Vec<_> = screen.game().slots().take(2).map(|(_, slot)| slot.wearer()).collect();
    assert_eq!(wearers, [None, Some(screen.id("melee_hero"))]);
    let (soldier, hero) = (screen.id("soldier_1"), screen.id("melee_hero"));
    assert!(!screen.game().army().any(|unit| unit == soldier) && screen.game().army().any(|unit| unit == hero));
    assert_eq!(screen.frames(3).selected().len(), screen.game().army().count());
}

#[test]
fn the_first_quests_lead_from_an_empty_yard_to_a_sword() {
    let mut screen = Screen::of(siege(Some("easy")));
    screen.play("Wait(1)");
    screen
        .frames(5)
        .assert_shows(&["Place the Iron Mine", "Three camps will raid", "Wolf raid"])
        .assert_hides("Muster Quest");
    screen.play("Place(building: 'iron_mine', pad: 1), Place(building: 'forestry_lot', pad: 2), Place(building: 'thatch_field', pad: 3), Wait(1)");
    screen.frames(5).assert_shows(&["Place the Barracks", "Iron comes slowly"]);
    screen.play(
        "Place(building: 'barracks', pad: 4), Start(recipe: 'soldier'), WaitUntil(Complete('muster'), 30), Wait(1)",
    );
    screen.frames(5).assert_shows(&["Craft 1 Iron Sword", "Repeat"]).assert_hides("3/3");
    screen.press("Barracks").press("Repeat Train Archer").frames(3).assert_shows(&["Train Archer waits for Iron Ore"]);
}

#[test]
fn a_save_goes_on_exactly_from_the_middle_of_a_raid() {
    let scene = Scene::of("siege");
    let mut game = scene.open();
    play_until(&mut game, &mut Bot::new(Doctrine::Production), 185);
    let mut resumed = reloaded(&scene, through_a_file(&game));
    assert_eq!(resumed.play("Wait(120)").snapshot().hash(), game.play("Wait(120)").snapshot().hash());
}

/// A strategy game's save has only its exact moment, so a change to Siege's numbers must keep the old ones for it.
#[test]
fn the_sample_save_resumes_whole() {
    let saved = save::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/v1/siege.save")).unwrap();
    let game = reloaded(&Scene::of("siege"), saved.clone());
    assert!(save::is_exact(&saved, game.game().rules));
    assert_eq!(through_a_file(&game).summary, saved.summary);
    assert!(game.game().buildings().count() > 1 && game.tick() > 0);
}

#[test]
fn a_launch_resumes_a_game_under_way_and_begins_anew_after_one_that_is_over() {
    let (scene, folder) = (Scene::of("siege").set("buildings.hall.hp", 10), tempdir().unwrap());
    let (data, folder) = (folder.path(), folder.path().join("saves/siege"));
    let mut screen = scene.launch(&folder, LATEST);
    screen.play("Place(building: 'iron_mine', pad: 1), Move(units: PARTY, to: (-50, -20)), Wait(30)");
    let hash = quit(screen);

    let mut screen = scene.clone().set("units.wolf.hp", 36).launch(&folder, LATEST);
    assert_says(&screen.app.world().resource::<Notices>().warning.as_ref().unwrap().text, &["rules have changed"]);
    assert!(screen.read("/buildings").get("iron_mine").is_none());

    let mut screen = scene.launch(&folder, LATEST);
    assert!(screen.frames(5).app.world().resource::<Pace>().paused);
    assert_eq!(screen.snapshot().hash(), hash);
    screen.play("WaitUntil(GameOver, 200)");
    screen.frames(3).assert_shows(&["Defeat"]);
    quit(screen);
    let mut screen = scene.launch(&folder, LATEST);
    assert!(screen.tick() < 30);
    screen.with_menu("siege", data).press("Menu").press("Saves").assert_shows(&["lost", "Resume"]);
}

#[test]
fn a_restart_with_edited_rules_leaves_the_save_as_it_was() {
    let (copy, folder) = (Copy::of("siege"), tempdir().unwrap());
    let (data, folder) = (folder.path(), folder.path().join("saves/siege"));
    let mut screen = Scene::of("siege").launch(&folder, LATEST);
    screen.play("Place(building: 'iron_mine', pad: 1), Wait(30)");
    let edit = Edit::read(GAMES, copy.edit("units.ron", "hp: 35,", "hp: 36,").path(), None);
    screen.app.world_mut().resource_mut::<Edits>().store_reload(edit);
    screen.tap(KeyCode::F5).press("Restart anyway").play("Place(building: 'forge', pad: 1), Wait(1)");
    quit(screen);

    let mut screen = Scene::of("siege").launch(&folder, LATEST);
    screen.with_menu("siege", data).press("Menu").press("Saves").assert_shows(&["0:30, an army of 5"]);
}

#[test]
fn the_report_of_a_resumed_game_begins_where_the_game_did() {
    let scene = Scene::of("siege");
    let mut game = scene.open();
    play_until(&mut game, &mut Bot::new(Doctrine::Production), 130);
    let mut rulebook = scene.rulebook().unwrap();
    let saved = through_a_file(&game);
    rulebook.source.start = StartState { seed: saved.seed, saved: Some(saved) };
    let (mut game, tape) = Tape::of(&rulebook);
    game.play("Wait(10)").with_session(|session| session.end());
    let page = report::page(&[Review::of("game".into(), tape.recording())]);
    assert_says(&page, &["told only from there: game at 02:10", "Generating, 02:10 to 02:20"]);
    assert!(!page.contains("&quot;First fight&quot;"));
}

#[test]
fn every_panel_is_legible_in_the_thick_of_it() {
    let folder = tempdir().unwrap();
    let mut screen = Scene::of("siege").launch(&folder, LATEST);
    play_until(&mut screen, &mut Bot::new(Doctrine::Production), 290);
    screen.with_menu("siege", folder.path()).tap(KeyCode::KeyP).frames(900);
    for (width, height) in [(1600, 900), (1280, 720)] {
        screen.resize(width, height, 1.0);
        for button in ["Select all", "Barracks", "Workshop"] {
            assert_legible(screen.press(button), &format!("{button} at {width}×{height}"));
        }
        assert_legible(screen.press("Menu").press("Saves"), &format!("the saves at {width}×{height}"));
        screen.tap(KeyCode::Escape);
    }
}
