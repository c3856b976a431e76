//! What the facts of Depths sound like.

use bevy::math::Vec2;

use crate::{
    games::depths::{
        rules::{Cell, Depths},
        sim::{Ending, Event, Means, View, Who},
    },
    playback::cues::{self, Cue, Cues},
    sim::{Fact, Game},
};

/// Sounds are placed in metres, and at this size the tiles in sight are within hearing.
const METRES_PER_TILE: f32 = 3.0;

fn place_of(cell: Cell) -> Vec2 {
    cell.as_vec2() * METRES_PER_TILE
}

impl Cues for Depths {
    fn cues_of<'g>(&self, game: Game<'g>, fact: &Fact, cues: &mut Vec<Cue<'g>>) {
        match Event::of(fact) {
            Some(&event) => cues.extend(cue_of(View::of(game), event)),
            None => cues::shared(game, fact, cues),
        }
    }

    /// A Potion is made at once, so nothing is ever at work for long.
    fn ongoing_cues<'g>(&self, _: Game<'g>, _: &mut Vec<Cue<'g>>) {}

    fn place(&self, game: Game, _: Vec2) -> Vec<String> {
        let tier = View::of(game).state.dive.as_ref().map(|dive| &self[dive.tier].name);
        vec![tier.unwrap_or(&self.tiles.workstation.name).to_lowercase()]
    }

    fn listener(&self, game: Game) -> Option<Vec2> {
        Some(place_of(View::of(game).state.at))
    }
}

fn cue_of(view: View, event: Event) -> Option<Cue> {
    let rules = view.rules;
    let about = |name, who| match who {
        Who::Enemy { kind, .. } => Cue::new(name).about(rules.key(kind)),
        Who::Diver => Cue::new(name),
    };
    Some(match event {
        Event::Packed { .. } => Cue::new("select"),
        Event::Spent { .. } | Event::Learned(_) => Cue::new("learn"),
        Event::Dived(_) => Cue::new("dive"),
        Event::Struck { with: Means::Potion(_), .. } => return None,
        Event::Struck { by, target: Who::Diver, .. } => about("hurt", by),
        Event::Struck { target, at, is_critical, .. } => {
            about(if is_critical { "critical" } else { "hit" }, target).at(place_of(at))
        }
        Event::Killed { enemy, at, .. } => about("death", enemy).at(place_of(at)),
        Event::AlertChanged { enemy, is_alert: true } => about("notice", enemy),
        Event::Collected { good, .. } => Cue::new("collect").about(view.game.rules.goods.key(good)),
        Event::Drank { potion, .. } => Cue::new("drink").about(rules.key(potion)),
        Event::WoreOff(_) => Cue::new("cancel"),
        Event::Ended { ending: Ending::Cleared(_), .. } => Cue::new("cleared"),
        Event::Ended { ending: Ending::Fell(..), .. } => Cue::new("fall"),
        Event::Ended { ending: Ending::Left, .. } => Cue::new("cancel"),
        Event::Levelled(_) => Cue::new("level"),
        Event::Used { ability, .. } => Cue::new("ability").about(rules.key(ability)).about(&rules[ability].sprite),
        Event::Shot { kind, from, .. } => Cue::new("shoot").about(rules.key(kind)).at(place_of(from)),
        Event::Sprinted { enemy, from } => about("sprint", enemy).at(place_of(from)),
        Event::Telegraphed { enemy, .. } => about("warning", enemy),
        Event::Landed(at) | Event::Summoned { at, .. } => Cue::new("slam").at(place_of(at)),
        Event::Unsealed(_) => Cue::new("unseal"),
        Event::Slowed { who: Who::Diver, .. } => Cue::new("cancel"),
        Event::Burned { at, .. } => Cue::new("burn").at(place_of(at)),
        Event::Cracked { breakable, at, .. } => Cue::new("crack").about(rules.key(breakable)).at(place_of(at)),
        Event::AlertChanged { .. } | Event::Healed(_) | Event::Drained { .. } | Event::Slowed { .. } => return None,
    })
}
