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
    let state = view.state;
    let hero = &view.state.hero;
    let journey = &view.state.journey;
    let sheet = view.sheet();
    let gear = view.game.slots().map(|(slot, _)| view.roll_in(slot).map(|make| SavedItem::of(rules, make)));
    let foes = view.foes().map(|(unit, foe)| {
        let wrongs: Vec<_> = foe.spec.wrongs.iter().map(|&wrong| rules.key(wrong)).collect();
        let about = json!({
            "pack": rules.key(foe.pack),
            "level": foe.level,
            "alert": foe.is_alert,
            "wrongs": wrongs,
            "phase": foe.phase + 1,
        });
        (view.game.rules.spawns.key(unit.id).to_string(), about)
    });
    json!({
        "hero": {
            "level": hero.level,
            "xp": hero.xp,
            "score": hero.score,
            "unspent": view.unspent(),
            "stats": by_name(view, rules.hero.stats.ids().map(|stat| (stat, json!(hero.points[stat.index()])))),
            "class": hero.class.map(|class| rules.key(class)),
            "passives": by_name(view, sheet.ranks.iter().map(|&(passive, rank)| (passive, json!(rank)))),
            "material": rules.key(hero.material),
            "materials": hero.materials.iter().map(|&material| rules.key(material)).collect::<Vec<_>>(),
            "damage": sheet.attack_damage(),
            "sips": hero.sips,
            "shield": hero.shield.map_or(0, |(amount, _)| amount),
            "visiting": hero.visiting.map(|site| rules.key(site)),
            "talk": hero.talk.map(|talk| rules.key(talk)),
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
        "stash": state.stash.iter().map(|serial| SavedItem::of(rules, &state.makes[serial])).collect::<Vec<_>>(),
        "foes": foes.collect::<Map<_, _>>(),
        "drops": journey.drops.iter().filter(|drop| drop.zone == journey.zone).map(|drop| drop.at).collect::<Vec<_>>(),
        "sites": by_name(view, view.sites().map(|site| {
            (site, json!({ "at": rules[site].spot, "used": view.has_used(site) }))
        })),
    })
}

/// The hero's progress so far, for `autoplay --json`.
pub(super) fn standing(view: View) -> Value {
    let rules = view.rules;
    let tally = &view.state.tally;
    let stretch = |&(time, level): &(Ticks, u32)| json!({ "seconds": time.seconds(), "level": level });
    json!({
        "chapters": view.chapters_done(),
        "level": view.state.hero.level,
        "score": view.state.hero.score,
        "class": view.state.hero.class.map(|class| rules.key(class)),
        "difficulty": rules.key(view.state.journey.difficulty),
        "deaths": tally.deaths,
        "segments": by_name(view, tally.segments.iter().map(|(&id, figures)| (id, stretch(figures)))),
        "areas": by_name(view, tally.areas.iter().map(|(&id, figures)| (id, stretch(figures)))),
    })
}
