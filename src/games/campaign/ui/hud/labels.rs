//! Labels over the world: health bars, the names of sites and loot, floating numbers, and the goal marker.

use bevy::math::Vec2;
use bevy_egui::egui::{Color32, CursorIcon, Pos2, Rect, Shape, Stroke, vec2};
use egui_phosphor::fill as glyph;

use super::Screen;
use crate::{
    data::within,
    games::campaign::{
        rules::{Aim, Feat, SiteKind},
        sim::{Act, DropContents, Enemy, Event, HitTag, Source, View},
        ui::{color_of, color32, controls::Pointed},
    },
    sim::{Fact, Order, UnitId, UnitView},
    ui::{
        controls::Command,
        hud,
        hud::{LabelLayer, widgets, widgets::runs},
        theme,
        theme::SMALL,
    },
};

/// How far above the ground a unit's bar and numbers show, in metres.
const OVERHEAD: f32 = 2.6;
/// Sites and loot within this many metres of the hero show their names.
const READABLE: f32 = 17.0;
/// How long a floating number shows, in seconds of game time.
const LIFETIME: f32 = 0.9;

pub(super) fn sign_of(kind: &SiteKind) -> (&'static str, Color32) {
    match kind {
        SiteKind::Person | SiteKind::Escort { .. } => (glyph::CHAT_CIRCLE, theme::TEXT),
        SiteKind::Trader(_) => (glyph::COINS, theme::TEXT),
        SiteKind::Stash => (glyph::ARCHIVE, theme::TEXT),
        SiteKind::Board => (glyph::SCROLL, theme::TEXT),
        SiteKind::Works(_) => (glyph::HAMMER, theme::TEXT),
        SiteKind::Lethe => (glyph::DROP, theme::PROGRESS),
        SiteKind::Classes | SiteKind::Shrine { .. } => (glyph::SPARKLE, theme::POSITIVE),
        SiteKind::Rest => (glyph::CAMPFIRE, theme::WARNING),
        SiteKind::Waypoint | SiteKind::Portal => (glyph::SPIRAL, theme::PROGRESS),
        SiteKind::Exit { .. } => (glyph::SIGNPOST, theme::TEXT),
        SiteKind::Clue(_) => (glyph::BOOK_OPEN, theme::PARCHMENT),
        SiteKind::Chest | SiteKind::Hidden | SiteKind::Prize | SiteKind::Mark => (glyph::TREASURE_CHEST, theme::BRASS),
    }
}

/// Where the next goal is, or the way to its zone; and the order that goes there.
pub(super) fn goal_marker(view: View<'_>) -> Option<((&str, Order), Vec2)> {
    let rules = view.rules;
    let walk = |name, to| Some(((name, Act::Walk(to).into()), to));
    if let Some((_, goal)) = view.escort() {
        return walk(&*rules[goal].name, rules[goal].spot);
    }
    let aim = rules[view.step()?].at.as_ref()?;
    let site = match (aim, view.place_of(aim)) {
        (_, (zone, _)) if zone != view.zone() => view.way_to(zone)?,
        (Aim::Pack(pack), (_, at)) => return walk(&rules[**pack].name, at),
        (Aim::Site(site), _) => **site,
    };
    // A site that she cannot use yet, such as a hearth in mid-fight, can still be walked to.
    if !view.allows(Act::Use(site)) && !view.is_sealed(site) {
        return walk(&rules[site].name, rules[site].spot);
    }
    Some(((&rules[site].name, Act::Use(site).into()), rules[site].spot))
}

pub(super) fn marker(Screen { hud, view, .. }: Screen) {
    if let Some(((name, order), at)) = goal_marker(view) {
        hud::marker(hud, name, &format!(", {:.0} m", at.distance(view.me().at)), at, 0.0, Command::Give(order));
    }
}

pub(in crate::games::campaign::ui) fn labels(board: &mut LabelLayer) {
    let screen = Screen::of(board.hud);
    match screen.ui_state.pointed {
        Some(Pointed::Enemy(_)) => screen.hud.ctx.set_cursor_icon(CursorIcon::Crosshair),
        Some(Pointed::Site(_) | Pointed::Gear(_)) => screen.hud.ctx.set_cursor_icon(CursorIcon::PointingHand),
        None => {}
    }
    draw_hero_silhouette(screen, board);
    bars(screen, board);
    // Reserve the hero's space on screen, so that no name plate covers it.
    if let Some(head) = over(screen, screen.view.me().id) {
        board.claim(Rect::from_min_size(head + vec2(-16.0, 8.0), vec2(32.0, 62.0)));
    }
    names(screen, board);
    numbers(screen, board);
}

fn over(Screen { hud, view, .. }: Screen, unit: UnitId) -> Option<Pos2> {
    let is_elite = view.enemy(unit).is_some_and(|enemy| view.is_elite(enemy));
    let height = OVERHEAD + 2.6 * view.extra_radius(unit) + if is_elite { 0.6 } else { 0.0 };
    hud.on_screen(hud.recent.place_of(hud.moment, &view.game.unit(unit)), height)
}

/// Draws the hero's silhouette when behind a boss, which could hide the hero just when position matters most.
fn draw_hero_silhouette(screen: Screen, board: &LabelLayer) {
    let Screen { hud, view, .. } = screen;
    let here = hud.recent.place_of(hud.moment, &view.me());
    let forward = hud.view.along_ground(Vec2::Y);
    let hides_her = |(unit, enemy): (UnitView, &Enemy)| {
        let offset = unit.at - here;
        let extra_radius = view.extra_radius(unit.id);
        let is_in_front = (0.0..OVERHEAD + 3.0 * extra_radius).contains(&offset.dot(forward));
        view.rules[enemy.spec.kind].is_boss && is_in_front && offset.perp_dot(forward).abs() < 1.0 + extra_radius
    };
    if view.enemies().any(hides_her)
        && let (Some(feet), Some(head)) = (hud.on_screen(here, 0.0), hud.on_screen(here, 2.2))
    {
        let height = feet.distance(head);
        let edge = Stroke::new(1.5, theme::WELL);
        let shoulders = feet.lerp(head, 0.72);
        let body = vec![shoulders, feet + vec2(0.24 * height, 0.0), feet - vec2(0.24 * height, 0.0)];
        board.painter.add(Shape::convex_polygon(body, theme::TEXT.gamma_multiply(0.75), edge));
        board.painter.circle(feet.lerp(head, 0.82), 0.17 * height, theme::TEXT, edge);
    }
}

/// Draws health bars. An unhurt enemy has none unless it is an alerted elite, so that bars do not fill the screen.
fn bars(screen: Screen, board: &mut LabelLayer) {
    let view = screen.view;
    let enemies = view
        .enemies()
        .filter(|(unit, enemy)| unit.health.current() < unit.health.max() || (enemy.is_alert && view.is_elite(enemy)));
    let enemies = enemies.map(|(unit, enemy)| {
        (unit.id, theme::NEGATIVE, if enemy.spec.elite_modifiers.is_empty() { 34.0 } else { 64.0 })
    });
    let friends = view.is_in_fight().then(|| view.me().id).into_iter().chain(view.escort().map(|(unit, _)| unit));
    for (unit, color, width) in friends.map(|unit| (unit, theme::POSITIVE, 48.0)).chain(enemies) {
        let health = view.game.unit(unit).health;
        if let Some(area) = over(screen, unit).and_then(|at| board.claim(Rect::from_center_size(at, vec2(width, 7.0))))
        {
            board.painter.rect_filled(area, 2.0, theme::WELL);
            widgets::bar(&board.painter, area, health.current() as f32 / health.max() as f32, color);
        }
    }
}

fn names(screen: Screen, board: &mut LabelLayer) {
    let Screen { hud, view, ui_state } = screen;
    let rules = view.rules;
    let here = view.me().at;
    let goal = goal_marker(view).map(|(_, at)| at);
    let mut plate = |at: Vec2, text: &[(&str, Color32)]| {
        if let Some(at) = hud.on_screen(at + hud.view.along_ground(Vec2::Y), 0.0) {
            board.plate(at, vec![runs(&SMALL, text)]);
        }
    };
    // Skip the site being visited: its page names it, and its name plate would be pushed over its face.
    for id in view.sites().filter(|&site| view.is_usable(site) && view.visit().site != Some(site)) {
        let site = &rules[id];
        let is_pointed = ui_state.pointed == Some(Pointed::Site(id));
        let is_goal = goal == Some(site.spot);
        let is_minor =
            matches!(site.kind, SiteKind::Chest) || (matches!(site.kind, SiteKind::Clue(_)) && view.has_used(id));
        if is_pointed
            || is_goal
            || (!is_minor
                && !view.is_in_fight()
                && within(site.spot, here, READABLE + 10.0 * f32::from(view.is_in_town())))
        {
            let has_news = view.talk_at(id).is_some_and(|talk| !rules[talk].repeats);
            let (icon, color) = match () {
                () if is_goal => (glyph::STAR, theme::FOCUS),
                () if view.is_sealed(id) => (glyph::LOCK_SIMPLE, theme::ALARM),
                () => (sign_of(&site.kind).0, if has_news { theme::FOCUS } else { sign_of(&site.kind).1 }),
            };
            plate(
                site.spot,
                &[
                    (&format!("{icon} "), color),
                    (&view.name_of_site(id), if is_goal { theme::FOCUS } else { theme::TEXT }),
                ],
            );
        }
    }
    for (unit, enemy) in view.enemies().filter(|(_, enemy)| view.is_elite(enemy)) {
        plate(unit.at, &[(&enemy.spec.name(view.game.rules, rules), theme::FOCUS)]);
    }
    for drop in view.drops().iter().filter(|drop| drop.zone == view.zone() && within(drop.at, here, READABLE)) {
        if let DropContents::Gear(roll) = &drop.find {
            let mark = if rules[roll.gear].named.is_some() { format!("{} ", glyph::STAR_FOUR) } else { String::new() };
            let is_pointed = ui_state.pointed == Some(Pointed::Gear(drop.at));
            let color = if is_pointed { Color32::WHITE } else { color32(rules[roll.tier].color) };
            plate(drop.at, &[(&mark, theme::FOCUS), (&roll.name(view.game.rules, rules), color)]);
        }
    }
}

fn numbers(screen: Screen, board: &mut LabelLayer) {
    let Screen { hud, view, .. } = screen;
    let rules = view.rules;
    let me = view.me().id;
    // Show only the latest damage number on each unit, or the numbers would hide a melee.
    let mut numbered = Vec::new();
    for aged in hud.recent.facts(hud.moment).rev().take_while(|aged| aged.age < LIFETIME) {
        let (unit, text, size, color) = match Event::of(aged.fact) {
            Some(&Event::Wounded { target, damage, element, tag }) if !numbered.contains(&target) => {
                numbered.push(target);
                let usual = if target == me { color_of(element) } else { theme::TEXT };
                let (text, size, color) = match tag {
                    HitTag::None => (damage.to_string(), 16.0, usual),
                    HitTag::WeakPoint => (format!("{damage}!"), 22.0, theme::FOCUS),
                    HitTag::Counter => (format!("{damage} counter"), 16.0, theme::FOCUS),
                    HitTag::Blocked => (format!("{} {damage}", glyph::SHIELD), 14.0, theme::DIM),
                    HitTag::Shielded => (format!("{} {damage}", glyph::SHIELD), 14.0, theme::PROGRESS),
                    HitTag::Evaded => ("Dodged".into(), 16.0, theme::PROGRESS),
                    HitTag::Lingering(status) => (damage.to_string(), 14.0, color32(view.game.rules[status].color)),
                };
                (target, text, size, color)
            }
            None if let Fact::Afflicted { unit, status, .. } = *aged.fact
                && unit == me =>
            {
                (me, view.game.rules[status].name.clone(), 16.0, color32(view.game.rules[status].color))
            }
            Some(&Event::Cast { by, source: Source::Special(index) }) => {
                let enemy = view.enemy(by).filter(|enemy| rules[enemy.spec.kind].is_boss);
                let Some(special) = enemy.and_then(|enemy| enemy.spec.specials(rules).nth(index)) else { continue };
                (by, special.name.clone(), 16.0, theme::WARNING)
            }
            Some(&Event::Earned { feat, xp, .. }) if feat != Feat::Foe => (me, format!("+{xp} XP"), 14.0, theme::FOCUS),
            Some(&Event::CollectedGoods { good, amount }) => {
                (me, format!("+{amount} {}", view.game.rules[good].name), 14.0, theme::PARCHMENT)
            }
            _ => continue,
        };
        let done = aged.age / LIFETIME;
        if let Some(at) = over(screen, unit) {
            board.caption(
                at - vec2(0.0, 6.0 + 26.0 * done),
                text,
                theme::bold(size),
                color,
                (0.5 + 3.0 * (1.0 - done)).min(1.0),
            );
        }
    }
}
