//! The part of Depths in the state dump and in `autoplay --json`. Fields may be added, but never renamed.

use serde_json::{Map, Value, json};

use crate::games::depths::sim::{Dive, Ending, View};

fn by_potion(view: View, counts: &[u32]) -> Map<String, Value> {
    view.rules
        .diver
        .potions
        .ids()
        .zip(counts)
        .map(|(id, count)| (view.rules.key(id).to_string(), json!(count)))
        .collect()
}

pub(super) fn of(view: View) -> Value {
    let state = view.state;
    json!({
        "diver": {
            "level": state.level,
            "xp": state.xp,
            "unspent": state.unspent(),
            "stats": view.stats(),
            "cleared": state.cleared,
            "at": state.at,
            "visiting": state.visiting,
            "loadout": by_potion(view, &view.packed()),
            "abilities": view.abilities().map(|ability| view.rules.key(ability)).collect::<Vec<_>>(),
        },
        "dive": state.dive.as_ref().map(|it| dive(view, it)),
    })
}

fn dive(view: View, dive: &Dive) -> Value {
    let rules = view.rules;
    let goods = &view.game.rules.goods;
    let enemies = dive.floor.enemies.iter().map(|enemy| {
        json!({
            "id": enemy.id.number(),
            "kind": rules.key(enemy.kind),
            "level": enemy.level,
            "health": enemy.health,
            "at": enemy.at,
            "alert": enemy.is_alert,
            "size": rules[enemy.kind].size,
            "stunned": dive.tactics.stunned.get(&enemy.id).unwrap_or(&0),
            "marks": dive.tactics.telegraphs.get(&enemy.id).map_or(&[][..], |telegraph| &telegraph.tiles),
        })
    });
    let crystals = dive.floor.crystals.iter().map(|&(at, good)| json!({ "good": goods.key(good), "at": at }));
    let effects = dive.effects.iter().map(|(&potion, turns)| (rules.key(potion).to_string(), json!(turns)));
    let haul = dive.haul.iter().map(|(&good, count)| (goods.key(good).to_string(), json!(count)));
    let recharging =
        dive.tactics.recharging.iter().map(|(&ability, left)| (rules.key(ability).to_string(), json!(left)));
    let breakables =
        dive.floor.breakables.iter().map(|it| json!({ "kind": rules.key(it.kind), "at": it.at, "left": it.left }));
    json!({
        "tier": dive.tier.number(),
        "turns": dive.turns,
        "health": dive.health,
        "belt": by_potion(view, &dive.belt),
        "effects": effects.collect::<Map<_, _>>(),
        "haul": haul.collect::<Map<_, _>>(),
        "xp": dive.xp,
        "stairs": dive.floor.stairs,
        "enemies": enemies.collect::<Vec<_>>(),
        "crystals": crystals.collect::<Vec<_>>(),
        "breakables": breakables.collect::<Vec<_>>(),
        "recharging": recharging.collect::<Map<_, _>>(),
        "ending": dive.ending.map(|ending| match ending {
            Ending::Cleared(_) => "cleared",
            Ending::Fell(..) => "fell",
            Ending::Left => "left",
        }),
    })
}

pub(super) fn standing(view: View) -> Value {
    let state = view.state;
    let tiers = state.records.iter().map(|record| {
        json!({
            "dives": record.dives,
            "deaths": record.deaths,
            "turns": record.turns,
            "seconds": record.time.seconds(),
            "potions": record.potions,
            "level": record.level,
        })
    });
    let deepest = state.records.iter().rposition(|record| record.dives > 0).map_or(0, |index| index + 1);
    json!({
        "tier": deepest,
        "dungeons": state.dungeons_cleared(view.rules),
        "cleared": state.cleared,
        "level": state.level,
        "dives": state.dives(),
        "deaths": state.deaths(),
        "tiers": tiers.collect::<Vec<_>>(),
    })
}
