//! A Quest: what it asks, how far it has come, and what to do next.

use bevy_egui::egui::Ui;
use egui_phosphor::fill as glyph;

use super::{header, prose};
use crate::{
    data::capitalised,
    sim::{Effect, Forecast, Order, QuestEvent, QuestId, QuestState, Thing},
    ui::{
        controls::{Command, Sheet},
        hud::{
            Hud, cards,
            status::Status,
            widgets,
            widgets::{Button, Look},
        },
        theme,
    },
};

pub(super) fn draw(hud: &Hud, ui: &mut Ui, id: QuestId) {
    let game = hud.game;
    let rules = hud.game.rules;
    let quest = &hud.game.rules[id];
    let status = match game.quest(id) {
        QuestState::Available => Status::new(glyph::SCROLL, "Available", theme::DIM),
        QuestState::Active { progress } => {
            Status::new(glyph::FLAG, format!("Active, {progress}/{}", quest.count), theme::PROGRESS)
        }
        QuestState::Hidden => Status::new(glyph::LOCK_SIMPLE, "Not on offer yet", theme::DIM),
        QuestState::Failed => Status::new(glyph::X_CIRCLE, "Failed: its deadline has passed", theme::ALARM),
        QuestState::Complete => Status::new(glyph::SEAL_CHECK, "Complete", theme::POSITIVE),
    };
    let model = match quest.goal {
        QuestEvent::Defeat(kind) => Some(hud.icon_of(&rules.kinds, kind)),
        QuestEvent::Craft(item) => Some(hud.icon_of(&rules.items, item)),
        QuestEvent::Feat(_) => None,
    };
    header(hud, ui, model, &quest.name, &status, |ui| {
        if game.quest(id) == QuestState::Available {
            Button::new("Accept").look(Look::Primary).gives(hud, ui, Order::Accept(id));
        }
    });
    let done = game.times_done(quest.goal);
    let reward = match rules.party_effects_in_words(&quest.reward) {
        words if !words.is_empty() => format!(" Reward: {words}."),
        _ if quest.choices().len() == 0 && quest.reward.is_empty() && !rules.can_be_won() => {
            " It gives no reward.".into()
        }
        _ => String::new(),
    };
    let verb = if game.quest(id) == QuestState::Available { "Accept and complete" } else { "Complete" };
    let deadline = game.time_left(id).map(|left| format!(" {verb} it within {}.", left.countdown_clock()));
    let task = rules.task_of(id);
    let deadline = deadline.unwrap_or_default();
    let so_far = format!(" Done since launch: {done}, which counts whenever it is accepted.");
    prose(ui, format!("{task}.{}{deadline}{reward}", if quest.is_automatic { "" } else { &so_far }));
    widgets::blockers(ui, game.why_stuck(id).as_slice(), false);
    choices(hud, ui, id);
    if done >= quest.count || !game.quest(id).is_open() {
        return;
    }

    widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| match quest.goal {
        QuestEvent::Defeat(kind) => {
            for (zone, place) in rules.zones.iter() {
                let left = game
                    .units()
                    .filter(|unit| unit.is_alive() && rules.kind_id(unit.id) == kind && game.home(unit.id).zone == zone)
                    .count();
                if left > 0 {
                    Button::new(format!("{}: {left} left", place.name)).sends(hud, ui, Command::LookAt(place.at));
                }
            }
        }
        QuestEvent::Feat(_) => {}
        QuestEvent::Craft(_) => {
            Button::new("Show the chains").sends(hud, ui, Command::Toggle(Sheet::Chain));
            let mut plan = Forecast::new(game);
            if let Some(task) = plan.plan_quest(id).then(|| plan.next_task()).flatten() {
                widgets::cell(
                    ui,
                    ui.available_width(),
                    format!("Next: {}", game.describe(task)),
                    theme::BODY,
                    theme::TEXT,
                );
            }
        }
    });
}

/// A card for each reward of which the player takes one.
fn choices(hud: &Hud, ui: &mut Ui, quest: QuestId) {
    const ACROSS: usize = 4;

    let rules = hud.game.rules;
    let ids: Vec<_> = rules[quest].choices().map(|(id, _)| id).collect();
    let body = |ui: &mut Ui, id| {
        let choice = rules[quest].choice(id);
        widgets::text(ui, &choice.name, theme::serif(17.0), theme::INK);
        widgets::text(ui, capitalised(&rules.party_effects_in_words(&choice.effects)), theme::SMALL, theme::INK);
        for effect in &choice.effects {
            let (name, have, more) = match *effect {
                Effect::Give(good, count) => (&rules[good].name, hud.game.stored(good), count),
                Effect::Spawn(wave) if rules[rules[wave.kind].side].player => {
                    (&rules[wave.kind].plural, hud.game.stock(Thing::Unit(wave.kind)), wave.count.into())
                }
                _ => continue,
            };
            if hud.game.chosen(quest).is_none() {
                widgets::text(ui, format!("{name} {have}→{}", have.saturating_add(more)), theme::SMALL, theme::INK_DIM);
            }
        }
    };
    let foot = |ui: &mut Ui, choice| match hud.game.chosen(quest) {
        Some(chosen) if chosen == choice => {
            widgets::text(ui, format!("{} Chosen", glyph::SEAL_CHECK), theme::bold(13.0), theme::INK_POSITIVE)
        }
        Some(_) => widgets::text(ui, "Not chosen", theme::SMALL, theme::INK_DIM),
        None => {
            let button = Button::verb("Choose", &rules[quest].choice(choice).name).wide(ui.available_width());
            button.gives(hud, ui, Order::Choose { quest, choice });
        }
    };
    cards(ui, "choices", ACROSS, &ids, body, foot);
}
