//! Warnings about content in the campaign's files that loads, but can never happen in play.

use crate::{
    games::campaign::rules::{Campaign, SiteKind, StoryCondition, StoryTest},
    sim::{Condition, QuestEvent, Rules},
};

/// How many of an area's obstacles and decorations may find no room without a warning. Counts are upper bounds.
const MAY_BE_LEFT_OUT: usize = 12;

pub fn warnings(campaign: &Campaign, shared: &Rules) -> Vec<String> {
    let mut warnings = Vec::new();
    for (key, condition) in conditions(campaign) {
        warnings.extend(why_never(campaign, condition).map(|why| format!("{key} can never hold: {why}.")));
    }
    let class = Condition::Own(StoryTest::Spent(campaign.hero.class_after_points.get()));
    warnings.extend(why_never(campaign, &class).map(|why| format!("No class can ever be chosen: {why}.")));
    warnings.into_iter().chain(unused_quests(campaign, shared)).chain(unplaced_props(campaign)).collect()
}

/// Each condition that unlocks or gates something, with its key in the files.
fn conditions(campaign: &Campaign) -> Vec<(String, &StoryCondition)> {
    let Campaign { hero, materials, story, zones, .. } = campaign;
    let mut all = vec![("hero.ultimate_when".to_owned(), &hero.ultimate_when)];
    macro_rules! add {
        ($file:ident.$table:ident.*.$field:ident) => {
            add!($file.$table.*.$field as stringify!($field))
        };
        ($file:ident.$table:ident.*.$field:ident as $written:expr) => {
            for (id, entry) in $file.$table.iter() {
                let file = stringify!($file);
                let table = stringify!($table);
                all.push((format!("{file}.{table}.{}.{}", campaign.key(id), $written), &entry.$field));
            }
        };
    }
    add!(hero.passives.*.unlock);
    add!(materials.materials.*.found);
    add!(story.steps.*.until);
    add!(story.talks.*.when);
    add!(story.bounties.*.until);
    add!(zones.sites.*.present_when as "there");
    add!(zones.packs.*.present_when as "there");
    for (id, site) in zones.sites.iter() {
        if let SiteKind::Exit { needs, .. } = &site.kind {
            all.push((format!("zones.sites.{}.kind.needs", campaign.key(id)), needs));
        }
    }
    all
}

fn why_never(campaign: &Campaign, condition: &Condition<StoryTest>) -> Option<String> {
    match condition {
        &Condition::Own(test) => why_never_passed(campaign, test),
        Condition::All(parts) => parts.iter().find_map(|part| why_never(campaign, part)),
        Condition::Any(parts) => {
            let reasons: Option<Vec<_>> = parts.iter().map(|part| why_never(campaign, part)).collect();
            reasons.map(|reasons| reasons.into_iter().next().unwrap_or("it is an empty `Any`".into()))
        }
        Condition::Not(part) if matches!(&**part, Condition::All(parts) if parts.is_empty()) => {
            Some("it is `Not(Always)`".into())
        }
        _ => None,
    }
}

fn why_never_passed(campaign: &Campaign, test: StoryTest) -> Option<String> {
    let cap = campaign.hero.levels.cap.get();
    match test {
        StoryTest::Level(level) if level > cap => Some(format!("it needs level {level}, and the highest is {cap}")),
        StoryTest::Spent(points) if points >= cap => {
            Some(format!("it needs {points} points spent, and {cap} levels give {}", cap - 1))
        }
        StoryTest::Escorting(site) if !matches!(campaign[site].kind, SiteKind::Escort { .. }) => {
            Some(format!("no escort begins at \"{}\"", campaign.key(site)))
        }
        StoryTest::Heard(talk) => {
            let mut answers = campaign.story.talks.iter().flat_map(|(_, other)| &other.answers);
            let can_begin = campaign[talk].site.is_some() || answers.any(|(_, next)| **next == talk);
            (!can_begin).then(|| format!("the talk \"{}\" has no site, and no answer leads to it", campaign.key(talk)))
        }
        _ => None,
    }
}

fn unused_quests<'a>(campaign: &'a Campaign, shared: &'a Rules) -> impl Iterator<Item = String> + 'a {
    let chapters = campaign.story.chapters.iter().filter_map(|(_, chapter)| chapter.quest.as_ref());
    let bounties = campaign.story.bounties.iter().map(|(_, bounty)| &bounty.quest);
    let earned: Vec<_> = chapters.chain(bounties).map(|quest| shared[**quest].goal).collect();
    let unused = shared
        .quests
        .iter()
        .filter(move |(_, quest)| matches!(quest.goal, QuestEvent::Feat(_)) && !earned.contains(&quest.goal));
    unused.map(|(_, quest)| format!("The Quest {} cannot be completed: no chapter or bounty has it.", quest.name))
}

fn unplaced_props(campaign: &Campaign) -> Vec<String> {
    let mut warnings = Vec::new();
    for (id, area) in campaign.zones.areas.iter() {
        let props = || area.obstacles.iter().chain(&area.decoration);
        let asked = props().map(|prop| prop.count.get() as usize).sum::<usize>();
        let fixtures = campaign.layout(*area.zone).fixtures.iter();
        let placed = fixtures.filter(|fixture| area.rect.contains(fixture.area.center())).count();
        if placed + MAY_BE_LEFT_OUT < asked {
            warnings.push(format!(
                "zones.areas.{} asks for {asked} obstacles and decorations, and has room for {placed}.",
                campaign.key(id)
            ));
        }
    }
    warnings
}
