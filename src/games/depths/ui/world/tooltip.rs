//! What the pointer is over: an enemy and how to fight it, a breakable, or terrain.

use bevy_egui::egui::{Color32, vec2};

use super::{Canvas, pointed_at};
use crate::{
    data::capitalised,
    games::depths::{
        rules::Cell,
        sim::{Dive, Enemy, Seen, View},
    },
    ui::{
        hud::{LabelLayer, widgets},
        theme,
        theme::SMALL,
    },
};

type Lines = Vec<(String, Color32)>;

pub(super) fn draw(canvas: Canvas, board: &mut LabelLayer) {
    let view = canvas.view;
    let Some((dive, cell)) = view.under_way().zip(pointed_at(canvas.hud.world)) else { return };
    let enemy = view.enemies_in_sight().find(|enemy| enemy.covers(view.rules, cell));
    let (area, lines) = match enemy {
        Some(enemy) => (canvas.body_area(enemy, enemy.at.as_vec2()), about_enemy(view, dive, enemy)),
        None if view.seen(cell) == Seen::Never => return,
        None => (canvas.area(cell.as_vec2()), about_tile(view, cell)),
    };
    if !lines.is_empty() {
        let lines = lines.iter().map(|(text, color)| widgets::runs(&SMALL, &[(text, *color)]));
        board.plate(area.center_bottom() + vec2(0.0, 4.0), lines.collect());
    }
}

fn about_enemy(view: View, dive: &Dive, enemy: &Enemy) -> Lines {
    let rules = view.rules;
    let kind = &rules[enemy.kind];
    let mine = view.stats();
    let theirs = enemy.profile(rules).stats;
    let [least, most] = rules.diver.damage.usual(mine.attack, theirs.defence);
    let [weakest, hardest] = rules.diver.damage.usual(theirs.attack, mine.defence);
    let mut lines = vec![(format!("{}, level {}", kind.name, enemy.level), theme::FOCUS)];
    lines.extend(kind.note.clone().map(|note| (note, theme::DIM)));
    lines.push((format!("She hits it for {least}–{most}; it hits her for {weakest}–{hardest}"), theme::TEXT));
    lines.push((format!("Its speed is {}, and hers {}", theirs.speed, mine.speed), theme::TEXT));
    if let Some(telegraph) = dive.tactics.telegraphs.get(&enemy.id) {
        let name = &rules[telegraph.special].name;
        let harm = view.damage_of(enemy, telegraph.special).map(|[least, most]| format!(", for {least}–{most}"));
        lines.push((format!("{name} will land on the marked tiles{}", harm.unwrap_or_default()), theme::ALARM));
    }
    lines.extend(
        dive.tactics.stunned.get(&enemy.id).map(|turns| (format!("Stunned for {turns} of its turns"), theme::PROGRESS)),
    );
    lines
}

fn about_tile(view: View, cell: Cell) -> Lines {
    let rules = view.rules;
    let about = |name: String, text: String| vec![(name, theme::FOCUS), (text, theme::TEXT)];
    if let Some(breakable) = view.breakable_at(cell) {
        let text = format!("Holds a rare Crystal. Blows left: {}. Enemies hear them.", breakable.left);
        return about(rules[breakable.kind].name.clone(), text);
    }
    let described = view.ground().get(cell).and_then(|tile| Some((tile, rules[tile].terrain?.describe())));
    described.map_or(Vec::new(), |(tile, text)| about(capitalised(&rules.tiles.name_of(tile)), text))
}
