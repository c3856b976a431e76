//! Alerts from a scenario's optional rules: what triggers say and do, Buildings under attack, and rewards to choose.

use egui_phosphor::fill as glyph;

use super::{alerts::Alerts, widgets, widgets::Look};
use crate::{
    data::listed,
    playback::{Answers, Recorder, Scenario, narration::narrate},
    sim::{Effect, Fact, QuestState},
    ui::{
        Questionnaire,
        controls::{Command, Sheet, Sheets},
        selection::Focus,
        theme,
        theme::BODY,
    },
};

/// Real seconds for which news stays. Each of its characters adds `SECONDS_PER_CHARACTER`.
const NEWS_SECONDS: f32 = 6.0;
const SECONDS_PER_CHARACTER: f32 = 0.03;
const MAX_NEWS: usize = 3;
const MAX_WIDTH: f32 = 620.0;
/// Game seconds after a hit for which a Building counts as under attack.
const ALARM_SECONDS: f32 = 4.0;

impl Alerts<'_> {
    pub fn news(&mut self) {
        let hud = self.hud;
        if let Some(over) = hud.game.over() {
            if hud.world.resource::<Sheets>().open != Some(Sheet::End) {
                let text = format!("The game is {}. Show the result", over.word());
                self.button("result", text.clone(), text, Look::Primary, vec![Command::Toggle(Sheet::End)]);
            }
            return;
        }
        self.rewards_to_choose();
        self.buildings_under_attack();
        self.recent_news();
        self.questions_to_answer();
    }

    /// A sandbox has no end screen to ask from.
    fn questions_to_answer(&mut self) {
        let (game, world) = (self.hud.game, self.hud.world);
        let is_done = game.rules.quests.ids().all(|quest| game.quest(quest) == QuestState::Complete);
        let is_unanswered = world.resource::<Questionnaire>().typed == Answers::default();
        let may_ask = self.hud.edits.can_play_again()
            && world.contains_resource::<Recorder>()
            && world.resource::<Sheets>().open.is_none();
        if is_done && is_unanswered && may_ask && !game.rules.can_be_won() && !game.rules.goals.questions.is_empty() {
            let text = "Every Quest is complete. Give your verdict".to_owned();
            self.button("verdict", text.clone(), text, Look::Primary, vec![Command::Toggle(Sheet::Questions)]);
        }
    }

    fn rewards_to_choose(&mut self) {
        let hud = self.hud;
        let waiting = hud.game.rules.quests.iter().filter(|&(id, _)| hud.game.awaits_choice(id));
        for (id, quest) in waiting.filter(|&(id, _)| hud.selection.focus() != Some(Focus::Quest(id))) {
            let text = format!("{}: a reward to choose", quest.name);
            self.button(
                ("reward", id),
                format!("{} {text}", glyph::GIFT),
                text,
                Look::Primary,
                vec![Command::Inspect(Focus::Quest(id))],
            );
        }
    }

    fn buildings_under_attack(&mut self) {
        let hud = self.hud;
        let rules = hud.game.rules;
        let is_hit = |unit| hud.recent.since_hurt(hud.moment, unit).is_some_and(|age| age < ALARM_SECONDS);
        let attacked: Vec<_> =
            hud.game.buildings().filter(|placed| rules.unit_of(placed.id).is_some_and(is_hit)).collect();
        if let Some(first) = attacked.first() {
            let text = format!("{} under attack", listed(attacked.iter().map(|placed| &rules[placed.id].name)));
            let look = vec![Command::LookAt(first.area.center())];
            self.button("buildings attacked", format!("{} {text}", glyph::WARNING), text, Look::Danger, look);
        }
    }

    fn recent_news(&mut self) {
        let hud = self.hud;
        let news = hud.recent.facts(hud.moment).rev().filter_map(|aged| {
            let (icon, color) = match aged.fact {
                Fact::Said { .. } => (glyph::CHAT_CIRCLE_TEXT, theme::FOCUS),
                Fact::Spawned { wave, .. } if wave.attack.is_some() => (glyph::SWORD, theme::ALARM),
                Fact::Offered { quest, .. } if hud.game.rules[*quest].is_automatic => return None,
                Fact::Offered { .. } | Fact::Unlocked { .. } => (glyph::SCROLL, theme::FOCUS),
                Fact::Destroyed { .. } | Fact::Depleted(_) | Fact::Failed(_) | Fact::LimitMet { .. } => {
                    (glyph::WARNING, theme::ALARM)
                }
                _ => return None,
            };
            let line = narrate(Scenario::of(hud.game), aged.fact)?;
            let text = match aged.fact {
                Fact::Said { .. } => line.text,
                Fact::Spawned { cause, .. } => {
                    let together = hud.recent.facts(hud.moment).filter(|other| other.age == aged.age);
                    let waves = together.filter_map(|other| match other.fact {
                        Fact::Spawned { wave, cause: its } if its == cause => Some(Effect::Spawn(*wave)),
                        _ => None,
                    });
                    format!("{}.", hud.game.rules.party_effects_in_words(&waves.collect::<Vec<_>>()))
                }
                Fact::Offered { .. } | Fact::Unlocked { .. } => format!("{}.", line.text),
                _ => format!("{} ({}).", line.text, line.cause),
            };
            (aged.real_age < NEWS_SECONDS + SECONDS_PER_CHARACTER * text.len() as f32)
                .then(|| (format!("{icon} {text}"), color))
        });
        // Each wave of a raid tells of the whole raid.
        let mut latest: Vec<_> = news.collect();
        latest.dedup();
        for (index, (text, color)) in latest.into_iter().take(MAX_NEWS).rev().enumerate() {
            let panel = self.panel(("news", index), self.width_of(&text).min(MAX_WIDTH), color);
            let area = panel.show_passive(hud, |ui| widgets::text(ui, text, BODY, theme::TEXT));
            self.take(area);
        }
    }
}
