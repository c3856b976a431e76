//! The ability tree's screen, and the panel of the abilities that she can use below.

use bevy_egui::egui::{Align, Align2, Frame, Layout, Ui, pos2, vec2};
use egui_phosphor::fill as glyph;

use super::diver;
use crate::{
    games::depths::{
        rules::AbilityId,
        sim::{Act, Dive, View},
        ui::controls::ability_key,
    },
    ui::{
        controls::{Action, Command},
        hud::{
            Hud, widgets,
            widgets::{Button, GUTTER, Panel},
        },
        theme,
        theme::{BODY, SMALL},
    },
};

const ROW_HEIGHT: f32 = 40.0;
/// In a narrower card than this, the button takes the icon's place.
const ROOM_FOR_ICON: f32 = 185.0;

/// What a branch's number key learns: its next ability, unless there is a choice.
pub(in crate::games::depths::ui) fn next_in_branch(view: View, root: AbilityId) -> Option<AbilityId> {
    let Some(latest) = view.in_use(root) else { return Some(root) };
    let mut upgrades = view.rules.diver.upgrades_of(latest);
    upgrades.next().filter(|_| upgrades.next().is_none())
}

pub(super) fn tree(hud: &Hud, ui: &mut Ui, view: View) {
    let roots: Vec<_> = view.rules.diver.branches().collect();
    ui.columns(roots.len(), |columns| {
        for (branch, (ui, &root)) in columns.iter_mut().zip(&roots).enumerate() {
            let keyed = next_in_branch(view, root).map(|next| (next, hud.bindings.label(Action::Group(branch))));
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                branch_from(hud, ui, view, root, keyed.as_ref());
            });
        }
    });
}

/// Draws an ability, and its upgrades below it. `keyed` is the ability that the branch's key learns, and that key.
fn branch_from(hud: &Hud, ui: &mut Ui, view: View, id: AbilityId, keyed: Option<&(AbilityId, String)>) {
    let ability = &view.rules[id];
    let is_learned = view.state.learned.contains(&id);
    let is_next = view.is_next_in_tree(id);
    let can_learn = view.allows(Act::Learn(id));
    let content = |ui: &mut Ui| {
        let (ink, faint) = if is_learned || is_next { (theme::INK, theme::INK) } else { (theme::TEXT, theme::DIM) };
        widgets::row(ui, 32.0, |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            if !can_learn || ui.available_width() > ROOM_FOR_ICON {
                hud.icon(ui, hud.icon_named(&ability.sprite), 32.0);
            }
            widgets::text(ui, &ability.name, theme::serif(17.0), ink);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if is_learned {
                    widgets::text(ui, glyph::CHECK_CIRCLE, theme::bold(18.0), theme::INK_POSITIVE);
                } else if can_learn {
                    let key = keyed.filter(|(next, _)| *next == id).map(|(_, key)| key.clone());
                    Button::verb("Learn", &ability.name).key(key.unwrap_or_default()).gives(
                        hud,
                        ui,
                        Act::Learn(id).into(),
                    );
                }
            });
        });
        widgets::text(ui, view.describe_ability(id), SMALL, faint);
    };
    if is_learned || is_next {
        widgets::parchment(ui, is_learned, false, content);
    } else {
        let frame = Frame::new().fill(theme::RAISED).corner_radius(widgets::CORNER).inner_margin(vec2(8.0, 6.0));
        frame.show(ui, content);
    }
    for (index, upgrade) in view.rules.diver.upgrades_of(id).enumerate() {
        ui.vertical_centered(|ui| {
            widgets::text(ui, if index == 0 { glyph::CARET_DOWN } else { "or" }, SMALL, theme::BRASS)
        });
        branch_from(hud, ui, view, upgrade, keyed);
    }
}

/// Draws her abilities in the lower left corner.
pub(super) fn panel(hud: &Hud, view: View, dive: &Dive) {
    if view.abilities().next().is_none() {
        return;
    }
    let mut pointed = None;
    let corner = pos2(GUTTER, hud.ctx.screen_rect().bottom() - GUTTER);
    let area = Panel::new("abilities", Align2::LEFT_BOTTOM, corner, diver::WIDTH).show(hud, |ui| {
        for (branch, root) in view.rules.diver.branches().enumerate() {
            pointed = view.in_use(root).filter(|&ability| row(hud, ui, view, dive, ability, branch)).or(pointed);
        }
    });
    if let Some(ability) = pointed {
        let about = Panel::new("ability", Align2::LEFT_BOTTOM, area.right_top() + vec2(4.0, 60.0), 300.0).on_top();
        hud.keep_clear(
            about.show_passive(hud, |ui| widgets::text(ui, view.describe_ability(ability), BODY, theme::TEXT)),
        );
    }
}

/// Draws one ability's button. Returns whether it is hovered.
fn row(hud: &Hud, ui: &mut Ui, view: View, dive: &Dive, id: AbilityId, branch: usize) -> bool {
    let ability = &view.rules[id];
    let act = Act::Use(id, None);
    let dash = dive.tactics.dash.filter(|&(dashing, _)| dashing == id);
    let (state, color) = match (dash, dive.tactics.recharging.get(&id)) {
        (Some((_, steps)), _) => (format!("Free steps: {steps}"), theme::FOCUS),
        (_, Some(&left)) => (format!("Back in {}", ability.recharge.words(left)), theme::DIM),
        _ => ("Ready".into(), theme::POSITIVE),
    };
    let tile =
        widgets::tile(ui, vec2(ui.available_width(), ROW_HEIGHT), &format!("Use {}", ability.name), dash.is_some());
    let area = tile.rect;
    let painter = ui.painter();
    let is_usable = view.allows(act) || dash.is_some();
    hud.paint_icon(painter, hud.icon_named(&ability.sprite), area.left_center() + vec2(20.0, 0.0), 32.0, is_usable);
    let key = hud.bindings.label(ability_key(branch));
    let room = area.width() - 50.0 - widgets::keycap_width(&key);
    let left = area.left_center() + vec2(42.0, 0.0);
    widgets::fitted(painter, left, Align2::LEFT_BOTTOM, &ability.name, theme::bold(14.0), theme::TEXT, room);
    widgets::fitted(painter, left, Align2::LEFT_TOP, &state, SMALL, color, room);
    widgets::keycap(painter, area.right_center() - vec2(5.0 + widgets::keycap_width(&key) / 2.0, 0.0), &key);
    if tile.clicked() {
        hud.send(Command::Give(act.into()));
    }
    tile.hovered()
}
