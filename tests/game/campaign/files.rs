//! Mistakes in the campaign's files, tunings and scripts.

use testgame::internal::{
    data::{Table, files::Document},
    games::campaign::rules::Campaign,
    playback::{Script, headless},
};

use super::support::Scene;
use crate::support::{Copy, Sandbox, assert_says};

#[test]
fn a_copy_from_new_plays_the_same_and_has_a_written_milestone() {
    let scenario = Copy::of("campaign").scenario();
    assert_eq!(scenario.rules.goals.milestone.as_ref().unwrap().unwritten(), [""; 0]);
    assert_eq!(Sandbox::around(headless(&scenario)).snapshot(), Scene::new().open().snapshot());
}

#[test]
fn a_mistake_is_named_with_its_file_and_its_cause() {
    for (file, old, new, causes) in [
        ("hero.ron", "primary: 'power'", "primary: 'powr'", ["hero.ron:", "did you mean \"power\""]),
        ("hero.ron", "Knockback: 10", "Knokback: 10", ["hero.ron:", "Knockback"]),
        ("hero.ron", "metres: 4.5", "metres: NaN", ["hero.ron:", "must be from 0 to 200 metres"]),
        ("hero.ron", "        Wave: (xp: 30, score: 150),", "", ["hero.ron:", "no entry for Wave"]),
        ("materials.ron", "model: 'fire'", "model: 'fyre'", ["materials.ron:", "no model \"fyre\""]),
        ("materials.ron", "Used('grave')", "Used('grav')", ["materials.ron:", "no site \"grav\""]),
        ("map.ron", "'ker': 16,", "'kre': 16,", ["map.ron:", "no unit kind \"kre\""]),
        ("loot.ron", "least: 8, most: 14", "least: 8, most: 4", ["loot.ron:", "less than `least`"]),
        ("zones.ron", "min: (134, -19)", "min: (140, -19)", ["zones.ron:", "must share at least 4 m"]),
        ("zones.ron", "at: (0, -8.3)", "at: (0, -80)", ["zones.ron:", "outside its area"]),
        ("zones.ron", "land: 'plain'", "land: 'plane'", ["zones.ron:", "no land \"plane\""]),
        ("story.ron", "Heard('charge')", "Heard('charj')", ["story.ron:", "no talk \"charj\""]),
        (
            "scenario.ron",
            "extension: 'campaign'",
            "extension: 'campain'",
            ["scenario.ron:", "did you mean \"campaign\""],
        ),
    ] {
        let fault = Scene::new().edit(file, old, new).fault();
        assert_says(&fault, &causes);
        assert!(!fault.contains(".ron:1:"), "{fault}");
    }
}

#[test]
fn a_tuning_is_checked_like_the_file_that_it_changes() {
    assert_says(
        &Scene::new().set("hero.flask.heal_percent", 101).fault(),
        &["tuning.ron:2", "hero.flask.heal_percent", "from 0 to 100"],
    );
    assert_says(&Scene::new().set("hero.flask.heal", 1).fault(), &["did you mean \"hero.flask."]);
}

#[test]
fn no_number_at_nought_or_at_its_limit_makes_the_game_panic() {
    // One of each kind of key, since the tables repeat theirs.
    let values = Scene::new().rulebook().unwrap().values();
    let mut kinds = std::collections::BTreeSet::new();
    let is_own = |key: &&String| {
        ["hero.", "foes.", "loot.", "materials.", "zones.", "story."].iter().any(|file| key.starts_with(file))
    };
    let keys: Vec<_> = values
        .keys()
        .filter(is_own)
        .filter(|key| values[*key].parse::<f64>().is_ok())
        .filter(|key| kinds.insert(key.rsplit('.').next()))
        .collect();
    for value in [0, 1, 100, 100_000] {
        // Those that take this value, all at once.
        let mut scene = keys.iter().fold(Scene::new(), |scene, key| scene.set(key, value));
        while let Err(fault) = scene.rulebook().and_then(|rulebook| rulebook.load()) {
            let fault = fault.to_string();
            let blamed: Vec<_> = keys.iter().filter(|key| fault.contains(key.rsplit_once('.').unwrap().0)).collect();
            let next =
                if blamed.is_empty() { keys.iter().filter(|key| key.starts_with("zones.")).collect() } else { blamed };
            let lighter = next.into_iter().fold(scene.clone(), |scene, key| scene.unset(key));
            assert!(lighter.changes() < scene.changes(), "{fault}");
            scene = lighter;
        }
        let mut game = scene.open();
        game.let_play(&mut game.bot("fighter"), |view| view.now().0 > 1500);
        assert!(game.tick() > 0 && scene.changes() > 10, "{value}");
    }
}

#[test]
fn a_script_with_a_name_that_does_not_exist_is_refused_before_it_runs() {
    let fault = |game: Sandbox, step: &str| {
        let text = format!("Script(steps: [\nWait(1),\n{}])", step.replace('\'', "\""));
        Script::parse(&Document::decode("script.ron", text.as_bytes()).unwrap(), &game.scenario())
            .err()
            .unwrap()
            .to_string()
    };
    for (step, cause) in [
        ("Do(Use('thean'))", "did you mean \"theano\""),
        ("Do(Wear(25))", "no slot 25"),
        ("Do(Dodg(towards: (0, 0)))", "Dodge"),
        ("WaitUntil(Holds(Cleared('nobody')), 5)", "no pack"),
    ] {
        assert_says(&fault(Scene::new().open(), step), &["script.ron:3", cause]);
    }
    assert_says(&fault(Sandbox::baseline(), "Do(Drink)"), &["script.ron:3"]);
}

#[test]
fn every_faulty_value_of_a_file_is_reported_at_once() {
    let scene = Scene::new().edit("hero.ron", "metres: 4.5", "metres: 450").edit(
        "hero.ron",
        "primary: 'power'",
        "primary: 'powr'",
    );
    assert_says(&scene.fault(), &["hero.dodge.metres: is 450.0", "there is no stat \"powr\""]);
}

#[test]
fn every_place_and_talk_that_a_released_script_can_name_is_still_there() {
    fn names<T>(table: &Table<T>) -> Vec<String> {
        table.ids().map(|id| table.key(id).to_string()).collect()
    }
    let all_of = |scene: Scene| {
        let game = scene.open();
        let Campaign { zones, story, .. } = game.view().rules;
        [names(&zones.areas), names(&zones.sites), names(&zones.packs), names(&story.talks), names(&story.steps)]
    };
    let kinds = all_of(Scene::recorded("campaign", "v1/campaign.rec")).into_iter().zip(all_of(Scene::new()));
    let lost = kinds.flat_map(|(released, now)| released.into_iter().filter(move |name| !now.contains(name)));
    assert_eq!(lost.collect::<Vec<_>>(), [""; 0]);
}
