//! What a click would do, shown by the cursor's shape and a hint beside it.

use bevy_egui::egui::{Align2, Color32, CursorIcon, Id, LayerId, Margin, Order as Depth, Pos2, pos2, vec2};
use egui_phosphor::fill as glyph;

use super::LabelLayer;
use crate::{
    sim::{Blocker, Subject, UnitId},
    ui::{
        controls::{Action, HudTarget, Keyboard, PlayerRole, Spot},
        hud::{Hud, status, widgets, widgets::Panel},
        selection::{Aim, drop_of_carried},
        theme,
        theme::SMALL,
    },
};

pub(super) fn draw(hud: &Hud) {
    let Some(at) = hud.pointer.at().map(|at| hud.point(at)) else { return };
    let commands = !hud.selection.units().is_empty() && *hud.world.resource::<PlayerRole>() == PlayerRole::Player;
    if let Some(item) = hud.pointer.carried().and_then(|slot| hud.game.slot(slot).item()) {
        hud.ctx.set_cursor_icon(CursorIcon::Grabbing);
        let painter = hud.ctx.layer_painter(LayerId::new(Depth::Tooltip, Id::new("carried")));
        hud.paint_icon(&painter, hud.icon_of(&hud.game.rules.items, item), at + vec2(18.0, 2.0), 34.0, true);
        let hint = drop_of_carried(hud.world).map(|(unit, order)| {
            let (verb, effect) = status::use_of_item(hud.game.rules, &hud.game.unit(unit), item);
            verdict(&hud.game.blockers(&order), &format!("{verb}, {}: {effect}", hud.game.rules.unit_name(unit)))
        });
        return tooltip(hud, at, hint.unwrap_or(("Drop it on a unit or a portrait".into(), theme::DIM)));
    }
    match (hud.aim, hud.pointer.over) {
        (Some(aim), Some(spot)) => {
            let blockers = aim.blockers_at(hud.game, hud.selection, spot);
            hud.ctx.set_cursor_icon(if blockers.is_empty() { CursorIcon::Crosshair } else { CursorIcon::NotAllowed });
            let does = match (aim, spot.subject) {
                (Aim::AttackMove, Some(_)) => format!("Attack{}", queueing(hud)),
                (Aim::AttackMove, None) => format!("Attack-move{}", queueing(hud)),
                _ => "Valid".into(),
            };
            tooltip(hud, at, verdict(&blockers, &does));
        }
        (None, Some(Spot { subject: Some(Subject::Unit(unit)), .. })) => on_unit(hud, at, unit),
        (None, Some(Spot { subject: Some(_), .. })) => hud.ctx.set_cursor_icon(CursorIcon::PointingHand),
        (None, Some(_)) if commands && !hud.pointer.is_pressed() => {
            let plus = if queueing(hud).is_empty() { "" } else { "+" };
            LabelLayer::of(hud).outlined(
                at + vec2(24.0, 20.0),
                &format!("{}{plus}", glyph::FOOTPRINTS),
                theme::BODY,
                theme::TEXT,
            );
        }
        (_, None) if commands && matches!(HudTarget::under_pointer(hud.world), Some(HudTarget::Marker(_))) => {
            tooltip(hud, at, (format!("Click to look; right-click marches there{}", queueing(hud)), theme::TEXT));
        }
        _ => {}
    }
}

fn on_unit(hud: &Hud, at: Pos2, unit: UnitId) {
    let rules = hud.game.rules;
    let is_target = hud.selection.units().iter().any(|&own| rules.may_attack(own, unit));
    hud.ctx.set_cursor_icon(if is_target { CursorIcon::Crosshair } else { CursorIcon::PointingHand });
    let health = hud.game.unit(unit).health;
    let hint = if is_target { format!("; right-click attacks{}", queueing(hud)) } else { String::new() };
    tooltip(hud, at, (format!("{}, {}/{}{hint}", rules.unit_name(unit), health.current(), health.max()), theme::TEXT));
}

/// What to add to the hint of an order while Shift would queue it.
fn queueing(hud: &Hud) -> &'static str {
    if hud.world.resource::<Keyboard>().holds(Action::Add) { ", queued" } else { "" }
}

/// `does`, unless something blocks it.
fn verdict(blockers: &[Blocker], does: &str) -> (String, Color32) {
    match blockers.first() {
        None => (format!("{} {does}", glyph::CHECK_CIRCLE), theme::POSITIVE),
        Some(blocker) => (format!("{} {}", glyph::PROHIBIT, blocker.cause), theme::ALARM),
    }
}

fn tooltip(hud: &Hud, pointer: Pos2, (text, color): (String, Color32)) {
    let width = hud.ctx.fonts(|fonts| fonts.layout_no_wrap(text.clone(), SMALL, color).size().x) + 16.0;
    let corner =
        pos2((pointer.x + 20.0).min(hud.screen.right() - width), (pointer.y + 22.0).min(hud.screen.bottom() - 24.0));
    let panel = Panel::new("at pointer", Align2::LEFT_TOP, corner, width).on_top();
    let panel = panel.framed(|frame| frame.inner_margin(Margin::symmetric(6, 2)));
    let area = panel.show_passive(hud, |ui| widgets::text(ui, text, SMALL, color));
    hud.notices.borrow_mut().push(area);
}
