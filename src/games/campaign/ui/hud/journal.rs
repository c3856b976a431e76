//! The journal: the next step, the story so far, the clues that the hero has read, and all that she has been told.

use bevy_egui::egui::{Id, Rect, Ui};
use egui_phosphor::fill as glyph;

use super::{Screen, services::tabs};
use crate::{
    data::Ref,
    games::campaign::rules::{Site, SiteKind, TalkId},
    ui::{
        hud::{widgets, widgets::Button},
        theme,
        theme::BODY,
    },
};

pub(super) fn page(screen: Screen, room: Rect) -> Rect {
    let view = screen.view;
    let rules = screen.view.rules;
    screen.page(room, "Journal", 720.0, |ui| {
        widgets::text(ui, format!("{} Next: {}", glyph::STAR, view.goal()), theme::bold(14.0), theme::FOCUS);
        if tabs(ui, &["Story and clues", "Talks"], |_, _| {}) == 1 {
            return talks(screen, ui);
        }
        let passed = || rules.story.steps.iter().take(view.journey.step).map(|(_, step)| step);
        // The latest chapter comes first, since the player most likely wants that one.
        for id in rules.story.chapters.ids().collect::<Vec<_>>().into_iter().rev() {
            let entries: Vec<_> = passed()
                .filter(|step| *step.chapter == id && !step.journal.is_empty() && view.holds(&step.until))
                .map(|step| &*step.journal)
                .collect();
            if !entries.is_empty() {
                widgets::parchment(ui, false, false, |ui| {
                    widgets::text(ui, &rules[id].name, theme::serif(20.0), theme::INK);
                    widgets::text(ui, entries.join(" "), BODY, theme::INK);
                });
            }
        }
        for site in view.journey.used.iter().map(|&site| &rules[site]) {
            if let SiteKind::Clue(text) = &site.kind {
                ui.label(widgets::runs(&BODY, &[(&format!("{}. ", site.name), theme::BRASS), (text, theme::TEXT)]));
            }
        }
    })
}

/// A button for each talk that she has heard, and the whole of the one that is chosen.
fn talks(Screen { view, .. }: Screen, ui: &mut Ui) {
    const OPENING_WORDS: usize = 4;

    let speaker = |who: &Option<Ref<Site>>| match who {
        Some(site) => view.rules[**site].name.clone(),
        None => view.game.rules.unit_name(view.me().id).into_owned(),
    };
    let key = Id::new("the talk that is read again");
    let mut chosen: Option<TalkId> = ui.data(|data| data.get_temp(key)).flatten();
    ui.horizontal_wrapped(|ui| {
        for id in view.journey.heard.iter().copied().filter(|&talk| !view.rules[talk].repeats) {
            let (who, words) = &view.rules[id].lines[0];
            let opening: Vec<_> = words.split(' ').take(OPENING_WORDS).collect();
            let button = Button::new(format!("{}: {}…", speaker(who), opening.join(" ").trim_end_matches(['.', ','])));
            if button.named(format!("Read {}", view.rules.key(id))).lit(chosen == Some(id)).show(ui) {
                chosen = (chosen != Some(id)).then_some(id);
            }
        }
    });
    ui.data_mut(|data| data.insert_temp(key, chosen));
    for (who, words) in
        chosen.iter().filter(|talk| view.journey.heard.contains(talk)).flat_map(|&talk| &view.rules[talk].lines)
    {
        ui.label(widgets::runs(&BODY, &[(&format!("{}: ", speaker(who)), theme::BRASS), (words, theme::TEXT)]));
    }
}
