//! The top of the view: the HP bar of a boss or the hovered enemy, and banners for notable events.

use bevy_egui::egui::{Align2, Color32, Rect, Ui, vec2};

use super::Screen;
use crate::{
    games::campaign::{
        rules::{Amount, SiteKind},
        sim::{Enemy, Event, PowerSlot},
        ui::{
            color32,
            controls::{Page, Pointed, UiAction},
            events,
        },
    },
    sim::{Stat, UnitView},
    ui::{
        controls::Action,
        hud::{
            widgets,
            widgets::{GUTTER, Panel},
        },
        theme,
        theme::{BODY, SMALL},
    },
};

/// How long a banner shows, in real seconds.
const BANNER_SECONDS: f32 = 4.5;
const WIDTH: f32 = 560.0;
/// How many banners show at once.
const MOST: usize = 2;

/// Draws the enemy's HP bar and the banners, and returns the part of `room` that they take.
pub(super) fn draw(screen: Screen, room: Rect) -> Rect {
    let Screen { hud, view, ui_state } = screen;
    let mut taken = Rect::from_min_size(room.min, vec2(room.width(), 0.0));
    let mut show = |name: (&str, usize), width: f32, content: &dyn Fn(&mut Ui)| {
        let at = taken.center_bottom() + vec2(-width / 2.0, if taken.height() > 0.0 { GUTTER / 2.0 } else { 0.0 });
        let area =
            Panel::new(name, Align2::LEFT_TOP, at, width).show_passive(hud, |ui| _ = ui.vertical_centered(content));
        hud.keep_clear(area);
        taken = taken.union(area);
    };
    let is_boss = view.enemies().find(|(_, enemy)| enemy.is_alert && view.rules[enemy.spec.kind].is_boss);
    let pointed = || view.enemies().find(|(unit, _)| ui_state.pointed == Some(Pointed::Enemy(unit.id)));
    if let Some((unit, enemy)) = is_boss.or_else(pointed) {
        show(("enemy", 0), WIDTH.min(room.width()), &|ui| about_enemy(screen, ui, &unit, enemy));
    }
    let fresh = events(hud.recent, hud.moment).rev().filter(|(_, aged)| aged.real_age < BANNER_SECONDS);
    let fallen = view.game.returns_in(view.me().id).map(|wait| {
        (
            "She has fallen".into(),
            format!("She wakes at her last rest in {}, and loses nothing.", wait.countdown()),
            theme::ALARM,
        )
    });
    let banners = fallen.into_iter().chain(fresh.filter_map(|(event, _)| announce(screen, event)));
    for (index, (title, line, color)) in banners.take(MOST).enumerate() {
        let width =
            |text: &String, font| hud.ctx.fonts(|fonts| fonts.layout_no_wrap(text.clone(), font, color).size().x);
        let width = (width(&title, theme::serif(24.0)).max(width(&line, BODY)) + 50.0).min(WIDTH).min(room.width());
        show(("banner", index), width, &|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            widgets::text(ui, &title, theme::serif(24.0), color);
            widgets::text(ui, &line, BODY, theme::TEXT);
        });
    }
    taken
}

fn about_enemy(Screen { view, .. }: Screen, ui: &mut Ui, unit: &UnitView, enemy: &Enemy) {
    let rules = view.rules;
    let kind = &view.rules[enemy.spec.kind];
    ui.spacing_mut().item_spacing.y = 2.0;
    let phase = enemy.phase.checked_sub(1).map_or(String::new(), |phase| format!(": {}", kind.phases[phase].name));
    let color = if kind.is_boss || !enemy.spec.elite_modifiers.is_empty() { theme::FOCUS } else { theme::TEXT };
    widgets::text(ui, enemy.spec.name(view.game.rules, rules) + &phase, theme::serif(19.0), color);
    let track = ui.allocate_space(vec2(ui.available_width(), 16.0)).1;
    widgets::bar(ui.painter(), track, unit.health.current() as f32 / unit.health.max() as f32, theme::INK_NEGATIVE);
    for phase in &kind.phases {
        ui.painter().vline(
            track.left() + track.width() * phase.below_percent.get() as f32 / 100.0,
            track.top() - 4.0..=track.top() + 2.0,
            (2.0, theme::FOCUS),
        );
    }
    let figures = format!("Level {} · {}/{} HP", enemy.level, unit.health.current(), unit.health.max());
    ui.painter().text(track.center(), Align2::CENTER_CENTER, figures, theme::bold(12.5), theme::TEXT);
    let takes = kind.takes.iter().map(|(element, percent)| format!("Takes {}% of {element:?}.", percent.get()));
    let elite_modifiers = enemy.spec.elite_modifiers.iter().map(|&modifier| rules[modifier].note.clone());
    widgets::text(
        ui,
        [kind.note.clone()].into_iter().chain(elite_modifiers).chain(takes).collect::<Vec<_>>().join(" "),
        SMALL,
        theme::DIM,
    );
}

fn announce(screen: Screen, event: &Event) -> Option<(String, String, Color32)> {
    let view = screen.view;
    let rules = screen.view.rules;
    let shared = screen.view.game.rules;
    let (title, line) = match *event {
        Event::Levelled(level) if level == view.hero.level && view.unspent() > 0 => (
            format!("Level {level}"),
            format!("Press {} to spend the point.", screen.key(UiAction::TogglePage(Page::Hero))),
        ),
        Event::Chose(class) => {
            let key = screen.key(UiAction::Cast(PowerSlot::Power));
            (rules[class].name.clone(), format!("{} is on {key}. {}", rules[class].power.name, rules[class].power.note))
        }
        Event::Learned(which) => {
            let power = view.sheet().power(which)?;
            (power.name.clone(), format!("It is on {}. {}", screen.key(UiAction::Cast(which)), power.note))
        }
        Event::Backlash { damage } => {
            return Some((
                "Backlash".into(),
                format!("She cast under too much strain, and lost {damage} HP."),
                theme::ALARM,
            ));
        }
        Event::Recovered(kind) => {
            (format!("{} is whole again", shared[*rules[kind].unit].name), "She left the fight.".into())
        }
        Event::PortalOpened { to, closes_another } if closes_another || view.journey.is_portal_by_death => {
            let earlier = if closes_another { " The earlier one has closed." } else { "" };
            ("A portal opens in town".into(), format!("It leads to {}.{earlier}", rules[to].name))
        }
        Event::FoundMaterial(id) => {
            let key = screen.hud.bindings.label(Action::Group(id.index()));
            let status =
                rules[id].status.as_ref().map_or(String::new(), |status| view.game.rules[**status].describe("her"));
            return Some((
                format!("{} found", rules[id].name),
                format!("Press {key} to attune to it. {status}"),
                color32(rules[id].color),
            ));
        }
        Event::PickedUp(ref roll) if !view.is_in_fight() => {
            let line = format!("Press {} to compare it.", screen.key(UiAction::TogglePage(Page::Inventory)));
            return Some((roll.name(shared, rules), line, color32(rules[roll.tier].color)));
        }
        Event::Reached(area) if rules[area].landmark => {
            (rules[area].name.clone(), rules[*rules[area].zone].name.clone())
        }
        Event::Wave { pack, number } if rules[pack].waves.get() > 1 => {
            (rules[pack].name.clone(), format!("Wave {number} of {}", rules[pack].waves.get()))
        }
        Event::Phase { kind, phase } => {
            (rules[kind].phases[phase].name.clone(), format!("“{}”", rules[kind].phases[phase].says))
        }
        Event::EscortFell(site) => (format!("{} turned back", rules[site].name), "They wait where they were.".into()),
        Event::Used(site) => match &rules[site].kind {
            SiteKind::Waypoint => ("Waypoint found".into(), "Use it to travel to any other that she has found.".into()),
            SiteKind::Rest => (
                "Rested".into(),
                format!("Her HP and her {} are full. She wakes here if she falls.", rules.hero.flask.name),
            ),
            SiteKind::Shrine { gives, .. } => {
                let sheet = view.sheet();
                let blessed =
                    |(stat, amount): (&Stat, &Amount)| stat.describe(sheet.raised(amount.get(), Stat::Blessing));
                (rules[site].name.clone(), gives.iter().map(blessed).collect::<Vec<_>>().join(", "))
            }
            _ => return None,
        },
        _ => return None,
    };
    Some((title, line, theme::FOCUS))
}
