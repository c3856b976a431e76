//! The campaign's part of the state dump and of `autoplay --json`. Fields may be added, but never renamed.

use serde_json::{Map, Value, json};

use super::progress::SavedItem;
use crate::{
    data::{Id, Ticks},
    games::campaign::{rules::Listed, sim::View},
};

fn by_name<T: Listed>(view: View, entries: impl IntoIterator<Item = (Id<T>, Value)>) -> Map<String, Value> {
    entries.into_iter().map(|(id, value)| (view.rules.key(id).to_string(), value)).collect()
}

pub(super) fn of(view: View) -> Value {
    let rules = view.rules;
    let hero = view.hero;
    let journey = view.journey;
    let sheet = view.sheet();
    let gear = view.game.slots().map(|(slot, _)| view.roll_in(slot).map(|roll| SavedItem::of(rules, roll)));
    let enemies = view.enemies().map(|(unit, enemy)| {
        let elite_modifiers: Vec<_> = enemy.spec.elite_modifiers.iter().map(|&modifier| rules.key(modifier)).collect();
        let about = json!({
            "pack": rules.key(enemy.pack),
            "level": enemy.level,
            "alert": enemy.is_alert,
            "wrongs": elite_modifiers,
            "phase": enemy.phase + 1,
        });
        (view.game.rules.unit_key(unit.id).to_string(), about)
    });
    json!({
        "hero": {
            "level": hero.level,
            "xp": hero.xp,
            "score": hero.score,
            "unspent": view.unspent(),
            "stats": by_name(view, rules.hero.attributes.ids().map(|attribute| (attribute, json!(hero.points[attribute.index()])))),
            "class": hero.class.map(|class| rules.key(class)),
            "passives": by_name(view, view.passive_ranks().map(|(passive, rank)| (passive, json!(rank)))),
            "material": rules.key(hero.material),
            "materials": hero.materials.iter().map(|&material| rules.key(material)).collect::<Vec<_>>(),
            "damage": sheet.attack_damage(),
            "strain": hero.strain,
            "sips": hero.sips,
            "shield": view.shield().unwrap_or(0),
            "visiting": view.visit().site.map(|site| rules.key(site)),
            "talk": view.visit().talk.map(|talk| rules.key(talk)),
        },
        "story": {
            "difficulty": rules.key(journey.difficulty),
            "zone": rules.key(journey.zone),
            "area": rules.key(journey.area),
            "step": view.step().map(|step| rules.key(step)),
            "goal": view.goal(),
            "chapters": view.chapters_done(),
        },
        "gear": gear.collect::<Vec<_>>(),
        "stash": view.belongings().stash().map(|roll| SavedItem::of(rules, roll)).collect::<Vec<_>>(),
        "foes": enemies.collect::<Map<_, _>>(),
        "drops": view.drops().iter().filter(|drop| drop.zone == journey.zone).map(|drop| drop.at).collect::<Vec<_>>(),
        "sites": by_name(view, view.sites().map(|site| {
            (site, json!({ "at": rules[site].spot, "used": view.has_used(site) }))
        })),
    })
}

/// The hero's progress so far, for `autoplay --json`.
pub(super) fn standing(view: View) -> Value {
    let rules = view.rules;
    let tally = view.tally();
    let stretch = |&(time, level): &(Ticks, u32)| json!({ "seconds": time.seconds(), "level": level });
    json!({
        "chapters": view.chapters_done(),
        "level": view.hero.level,
        "score": view.hero.score,
        "class": view.hero.class.map(|class| rules.key(class)),
        "difficulty": rules.key(view.journey.difficulty),
        "deaths": tally.deaths,
        "ultimates": tally.ultimates,
        "segments": by_name(view, tally.segments.iter().map(|(&id, figures)| (id, stretch(figures)))),
        "areas": by_name(view, tally.areas.iter().map(|(&id, figures)| (id, stretch(figures)))),
    })
}
