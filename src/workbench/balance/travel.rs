//! How long the walk is between the places where units start.

use indexmap::IndexMap;
use serde::Serialize;

use crate::{
    data::files::Name,
    sim::{Game, Rules, UnitId, UnitKindId, ZoneId},
};

/// With more camps than this, only the trips from the start are listed.
const MAX_PAIRED: usize = 8;

/// A walk between the centres of two zones: in a straight line, or on a map with walls, round them.
#[derive(Serialize)]
pub(super) struct Trip {
    from: Name,
    to: Name,
    pub(super) metres: f64,
    /// The walking time for each of the player's unit kinds that can move.
    pub(super) seconds: IndexMap<Name, f64>,
    #[serde(skip)]
    pub(super) zones: [ZoneId; 2],
}

pub(super) fn walkers(rules: &Rules) -> impl Iterator<Item = UnitKindId> {
    rules
        .kinds
        .ids()
        .filter(|&kind| rules[kind].speed > 0.0 && rules.starting_party().any(|unit| rules.kind_id(unit) == kind))
}

pub(super) fn trips(game: Game) -> Vec<Trip> {
    let rules = game.rules;
    let Some((leader, start)) = rules.spawns.iter().find(|&(id, _)| rules.is_players(id.into())) else {
        return Vec::new();
    };
    let zones_of = |wanted: &dyn Fn(UnitId) -> bool| -> Vec<_> {
        let has_one = |&zone: &ZoneId| rules.spawns.iter().any(|(id, spawn)| spawn.zone == zone && wanted(id.into()));
        rules.zones.ids().filter(|&zone| zone != start.zone).filter(has_one).collect()
    };
    let outward = zones_of(&|unit| !rules.is_players(unit)).into_iter().map(|zone| [start.zone, zone]);
    let mut camps = zones_of(&|unit| rules.may_attack(unit, leader.into()));
    camps.truncate(if camps.len() > MAX_PAIRED { 0 } else { MAX_PAIRED });
    let between =
        camps.iter().enumerate().flat_map(|(index, &from)| camps[index + 1..].iter().map(move |&to| [from, to]));

    let walkers: Vec<_> = walkers(rules).collect();
    let hundredths = |value: f32| (f64::from(value) * 100.0).round() / 100.0;
    let trips = outward.chain(between).filter_map(|zones @ [from, to]| {
        let metres = distance(game, from, to)?;
        let seconds =
            walkers.iter().map(|&kind| (rules.kinds.key(kind).clone(), hundredths(metres / rules[kind].speed)));
        let [from, to] = zones.map(|zone| rules.zones.key(zone).clone());
        Some(Trip { from, to, metres: hundredths(metres), seconds: seconds.collect(), zones })
    });
    trips.collect()
}

/// `None` if there is no way.
pub(super) fn distance(game: Game, from: ZoneId, to: ZoneId) -> Option<f32> {
    let [from, to] = [from, to].map(|zone| game.rules[zone].at);
    if game.rules.walls.areas().is_empty() { Some(from.distance(to)) } else { game.walking_distance(from, to) }
}
