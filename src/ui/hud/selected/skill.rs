//! A Skill or its Scroll: what it does, and the next step towards casting it.

use bevy_egui::egui::Ui;

use super::{header, prose};
use crate::{
    data::listed,
    data::{capitalised, looks::SCROLL_MODEL},
    sim::{AreaShape, Order, SkillId, SkillState},
    ui::{
        controls::{Action, Command},
        hud::{
            Hud, widgets,
            widgets::{Button, Look},
        },
        selection::Aim,
        theme,
    },
};

const MAX_KINDS_NAMED: usize = 3;

pub(super) fn draw(hud: &Hud, ui: &mut Ui, id: SkillId) {
    let game = hud.game;
    let rules = hud.game.rules;
    let skill = &hud.game.rules[id];
    let state = game.skill(id);
    let hero = &rules.unit_name(skill.hero);
    let (model, title) = match state {
        SkillState::Dropped { .. } => (hud.icon_named(SCROLL_MODEL), format!("{} Scroll", skill.name)),
        _ => (hud.icon_of(&rules.skills, id), skill.name.clone()),
    };
    header(hud, ui, Some(model), &title, &hud.skill_status(id), |_| {});

    let reach = game.skill_area(id).reach();
    let area = match (skill.range, skill.area) {
        (Some(range), _) => format!("within {reach} m of a point up to {range} m away"),
        (None, AreaShape::Cone { degrees, .. }) => format!("in a {degrees}° arc of {reach} m"),
        (None, _) => format!("within {reach} m"),
    };
    let kinds: Vec<_> = rules
        .kinds
        .iter()
        .filter(|(_, kind)| skill.hits.contains(&kind.side) && kind.building().is_none())
        .map(|(_, kind)| &*kind.plural)
        .collect();
    let is_for_enemies = skill.hits.iter().all(|&side| !rules[side].player);
    let whom = if kinds.len() > MAX_KINDS_NAMED && is_for_enemies { "enemies".into() } else { listed(kinds) };
    let strike = match skill.is_harmless() {
        true => format!("{hero} reaches {whom} {area}."),
        false => format!(
            "{hero} deals {} damage ({} of a basic attack) to {whom} {area}.",
            game.skill_damage(id),
            skill.damage
        ),
    };
    let effects = capitalised(&rules.effects_in_words(&skill.effects));
    let effects = if effects.is_empty() { effects } else { format!(" {effects}.") };
    prose(ui, format!("{strike}{effects} Cooldown {}.", game.skill_cooldown(id)));

    widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
        let (button, command, hint) = match state {
            SkillState::Unknown => {
                let carrier = format!(
                    "{} ({}) carries its Scroll.",
                    rules.unit_name(skill.carrier),
                    rules[hud.game.home(skill.carrier).zone].name
                );
                (Button::new("Show the carrier"), Command::LookAtUnits(vec![skill.carrier]), carrier)
            }
            SkillState::Dropped { .. } => (
                Button::verb("Learn", &skill.name),
                Command::Give(Order::Learn(id)),
                "It is kept for the whole session.".into(),
            ),
            SkillState::Learned => (
                Button::verb("Equip", &skill.name),
                Command::Give(Order::EquipSkill(id)),
                "It must be in the skill slot to be cast.".into(),
            ),
            SkillState::Equipped => {
                let button = Button::verb("Aim", &skill.name).key(hud.bindings.label(Action::cast(id)));
                let button = if game.skill_blockers(id).is_empty() { button } else { button.look(Look::Blocked) };
                (button, Command::Aim(Aim::Cast(id)), "Then left-click to cast.".into())
            }
        };
        button.wide(130.0).sends(hud, ui, command);
        widgets::cell(ui, ui.available_width(), hint, theme::BODY, theme::TEXT);
    });
}
