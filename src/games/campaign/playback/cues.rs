//! What the campaign's facts sound like.

use bevy::math::Vec2;

use crate::{
    games::campaign::{
        rules::{Campaign, SiteKind},
        sim::{Event, HitTag, Source, View},
    },
    playback::cues::{self, Cue, Cues},
    sim::{Fact, Game},
};

impl Cues for Campaign {
    fn cues_of<'g>(&self, game: Game<'g>, fact: &Fact, cues: &mut Vec<Cue<'g>>) {
        match fact {
            Fact::Custom(_) => cues.extend(Event::of(fact).and_then(|event| cue_of(View::of(game), event))),
            // A held button orders several times a second, and hits and packs have events of their own.
            Fact::SentTo(_) | Fact::SentAgainst(_) | Fact::Hit { .. } | Fact::Cleared(_) | Fact::Wiped => {}
            _ => cues::shared(game, fact, cues),
        }
    }

    fn place(&self, game: Game, _: Vec2) -> Vec<String> {
        let view = View::of(game);
        vec![self.key(view.journey.area).to_string(), self.key(view.zone()).to_string()]
    }

    fn listener(&self, game: Game) -> Option<Vec2> {
        Some(View::of(game).me().at)
    }
}

fn cue_of<'g>(view: View<'g>, event: &Event) -> Option<Cue<'g>> {
    let View { game, rules, .. } = view;
    let hero = view.me().id;
    let as_hero = |name| view.hero.class.into_iter().fold(Cue::new(name), |cue, class| cue.about(rules.key(class)));
    Some(match *event {
        Event::Attacked { by, .. } if by == hero => as_hero("swing"),
        Event::Missed { .. } => as_hero("swing"),
        Event::Arced { to, .. } => Cue::new("arc").at(game.unit(to).at),
        // An enemy's special attack is announced for as long as its mark is on the ground.
        Event::Cast { by, source: Source::Special(_) } => Cue::new("warning").of_unit(game, by),
        Event::Cast { source: Source::HeroPower(_), .. } => as_hero("cast"),
        Event::Landed { area, source: Source::Special(_), .. } => Cue::new("slam").at(area.origin()),
        Event::Landed { area, .. } => Cue::new("power").about(rules.key(view.hero.material)).at(area.origin()),
        Event::Wounded { target, tag, .. } => {
            let name = match tag {
                HitTag::Lingering(_) => return None,
                HitTag::Evaded => "evade",
                HitTag::Blocked | HitTag::Shielded => "block",
                _ if target == hero => "hurt",
                HitTag::WeakPoint | HitTag::Counter => "critical",
                HitTag::None => "hit",
            };
            Cue::new(name).at(game.unit(target).at)
        }
        Event::Dodged { .. } | Event::Dashed { .. } => Cue::new("dodge"),
        Event::Backlash { .. } => Cue::new("slam"),
        Event::Drank => Cue::new("drink"),
        Event::Wave { pack, .. } => Cue::new("wave").about(rules.key(pack)),
        Event::Phase { kind, .. } => Cue::new("phase").about(rules.key(kind)),
        Event::EscortFell(_) => Cue::new("quest_failed"),

        Event::Levelled(_) => Cue::new("level"),
        Event::Spent(_) | Event::Respecced { .. } | Event::Chose(_) => Cue::new("learn"),
        Event::FoundMaterial(_) | Event::Learned(_) => Cue::new("scroll"),
        Event::Attuned(material) => Cue::new("attune").about(rules.key(material)),
        Event::Dropped { at, tier: Some(tier), .. } => Cue::new("drop").about(rules.key(tier)).at(at),
        Event::PickedUp(_) => Cue::new("pick_up"),
        Event::CollectedGoods { good, .. } => Cue::new("collect").about(game.rules.goods.key(good)),
        Event::Sold { .. } | Event::Bought { .. } => Cue::new("sell"),
        Event::Socketed { .. } | Event::Tempered(_) => Cue::new("equip"),

        Event::Entered(zone) => Cue::new("travel").about(rules.key(zone)),
        Event::Used(site) => {
            let name = match rules[site].kind {
                SiteKind::Chest | SiteKind::Hidden => "chest",
                SiteKind::Shrine { .. } | SiteKind::Rest | SiteKind::Waypoint => "shrine",
                SiteKind::Prize => "collect",
                SiteKind::Clue(_) => "message",
                _ => return None,
            };
            Cue::new(name).about(rules.key(site))
        }
        Event::Passed(_) => Cue::new("cleared"),
        _ => return None,
    })
}
