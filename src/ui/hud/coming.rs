//! The countdowns to timed triggers, such as raids.

use bevy_egui::egui::{Align2, Color32, Rect, Ui, WidgetInfo, WidgetType, pos2, vec2};
use egui_phosphor::fill as glyph;

use super::{
    Hud, quests, widgets,
    widgets::{GUTTER, Panel},
};
use crate::{
    data::{Ticks, capitalised},
    sim::{Effect, Game, TriggerId},
    ui::{controls::Command, theme, theme::SMALL},
};

const MAX_SHOWN: usize = 3;
/// A window that is lower than this, in points, shows one fewer, to leave room for the Quests.
const FULL_HEIGHT: f32 = 850.0;

/// `None` if nothing is coming.
pub fn draw(hud: &Hud, top: f32) -> Option<Rect> {
    let coming = hud.game.announced();
    let shown = MAX_SHOWN - usize::from(hud.ctx.screen_rect().height() < FULL_HEIGHT);
    let corner = pos2(hud.ctx.screen_rect().right() - GUTTER, top);
    (!coming.is_empty()).then(|| {
        Panel::new("coming", Align2::RIGHT_TOP, corner, quests::WIDTH).show(hud, |ui| {
            widgets::heading(ui, "Coming", |ui| {
                if coming.len() > shown {
                    widgets::text(ui, format!("and {} later", coming.len() - shown), SMALL, theme::DIM);
                }
            });
            for &(wait, trigger) in coming.iter().take(shown) {
                countdown(hud, ui, trigger, wait);
            }
        })
    })
}

/// The icon and the colour of a trigger: a threat, or else good or harmless news.
pub(super) fn look_of(game: Game, trigger: TriggerId) -> (&'static str, Color32) {
    let rules = game.rules;
    let is_threat = rules[trigger].effects.iter().any(|effect| match effect {
        Effect::Spawn(wave) => !rules[rules[wave.kind].side].player,
        Effect::End(over) => !over.is_won,
        Effect::Take(..) | Effect::Damage(_) => true,
        _ => false,
    });
    if is_threat { (glyph::SWORD, theme::ALARM) } else { (glyph::HOURGLASS_MEDIUM, theme::PROGRESS) }
}

fn countdown(hud: &Hud, ui: &mut Ui, trigger: TriggerId, wait: Ticks) {
    const MARGIN: f32 = 6.0;
    const TITLE_HEIGHT: f32 = 21.0;

    let rules = hud.game.rules;
    let (icon, color) = look_of(hud.game, trigger);
    let width = ui.available_width();
    let does = capitalised(&rules.party_effects_in_words(&hud.game.next_effects(trigger)));
    let does = ui.painter().layout(does, SMALL, theme::TEXT, width - 2.0 * MARGIN);
    let name = &rules[trigger].name;
    let label = format!("{name} in {}: {}", wait.countdown_clock(), does.text());
    let tile = widgets::tile(
        ui,
        vec2(width, TITLE_HEIGHT + does.size().y + 4.0),
        &format!("Coming {}", rules.triggers.key(trigger)),
        false,
    );
    tile.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &label));

    let painter = ui.painter();
    let title = tile.rect.shrink2(vec2(MARGIN, 0.0)).with_max_y(tile.rect.top() + TITLE_HEIGHT + 2.0);
    let clock =
        painter.text(title.right_center(), Align2::RIGHT_CENTER, wait.countdown_clock(), theme::monospace(14.0), color);
    let room = clock.left() - title.left() - MARGIN;
    widgets::fitted(
        painter,
        title.left_center(),
        Align2::LEFT_CENTER,
        &format!("{icon} {name}"),
        theme::bold(13.5),
        color,
        room,
    );
    painter.galley(title.left_top() + vec2(0.0, TITLE_HEIGHT), does, theme::TEXT);
    if let Some(wave) = hud.game.next_waves(trigger).next().filter(|_| tile.clicked()) {
        hud.send(Command::LookAt(rules[wave.zone].at));
    }
}
