//! Which line of a talk is shown. The simulation counts a talk as heard at its first line, so the reader's place is
//! kept here: a talk goes on while she walks off, and one that is put aside goes on when she comes back.

use bevy::prelude::*;

use super::{UiState, give};
use crate::{
    data::within,
    games::campaign::{
        rules::{SiteId, TalkId},
        sim::{Act, View},
        ui::hud::offers_service,
    },
};

/// A talk is put aside when the hero is more than this many metres from where it began.
const EARSHOT: f32 = 14.0;

#[derive(Clone, Copy)]
struct Bookmark {
    site: SiteId,
    talk: TalkId,
    line: usize,
    is_at_last_line: bool,
}

#[derive(Clone, Default)]
pub(in crate::games::campaign::ui) struct Reading {
    open: Option<Bookmark>,
    unfinished: Vec<Bookmark>,
    /// The site and the talk that the simulation had in the last frame.
    visit: (Option<SiteId>, Option<TalkId>),
}

impl Reading {
    pub(in crate::games::campaign::ui) fn line(&self) -> Option<(TalkId, usize)> {
        self.open.map(|open| (open.talk, open.line))
    }

    pub(super) fn put_aside(&mut self) {
        self.unfinished.extend(self.open.take().filter(|open| !open.is_at_last_line));
    }

    fn turn_to(&mut self, view: View, site: SiteId, talk: TalkId, line: usize) {
        let lines = view.rules[talk].lines.len();
        self.open = (line < lines).then_some(Bookmark { site, talk, line, is_at_last_line: line + 1 == lines });
    }

    fn follow(&mut self, view: View) {
        let visit = (view.visit().site, view.visit().talk);
        let is_new = std::mem::replace(&mut self.visit, visit) != visit;
        let has_left = |open: Bookmark| {
            let is_near = view.rules.zone_of(open.site) == view.zone()
                && within(view.rules[open.site].spot, view.me().at, EARSHOT);
            (is_new && open.is_at_last_line) || !is_near || view.is_in_fight()
        };
        match visit {
            (Some(site), talk) if is_new => {
                self.put_aside();
                let place = self.unfinished.iter().position(|mark| mark.site == site);
                let mark = place.map(|place| self.unfinished.remove(place));
                // A new talk comes first, since it is shown only this once.
                let is_news = |mark: &Bookmark| talk.is_some_and(|talk| talk != mark.talk && !view.rules[talk].repeats);
                match (mark.filter(|mark| !is_news(mark)), talk) {
                    (Some(mark), _) => self.open = Some(mark),
                    (None, Some(talk)) => self.turn_to(view, site, talk, 0),
                    (None, None) => {}
                }
            }
            (None, _) if self.open.is_some_and(has_left) => self.put_aside(),
            _ => {}
        }
    }
}

pub(super) fn follow_visit(world: &mut World) {
    world.resource_scope(|world, mut ui_state: Mut<UiState>| ui_state.reading.follow(View::in_world(world)));
}

pub(super) fn next_line(world: &mut World) {
    let view = View::in_world(world);
    let visit = view.visit();
    let mut reading = world.resource::<UiState>().reading.clone();
    let was_open = reading.open;
    if let Some(open) = was_open {
        if open.is_at_last_line && visit.talk == Some(open.talk) && !view.rules[open.talk].answers.is_empty() {
            return;
        }
        reading.turn_to(view, open.site, open.talk, open.line + 1);
    }
    let goes_on_to_service = |site: SiteId| was_open.is_some() && offers_service(&view.rules[site].kind);
    let leaves = reading.open.is_none() && visit.site.is_some_and(|site| !goes_on_to_service(site));
    world.resource_mut::<UiState>().reading = reading;
    if leaves {
        give(world, Act::Leave);
    }
}
