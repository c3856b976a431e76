//! Goods, items and recruits as nodes, from raw on the left to finished on the right.

use std::collections::BTreeMap;

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Ui, UiBuilder, epaint::CubicBezierShape, vec2};
use egui_phosphor::fill as glyph;

use crate::{
    sim::{Effect, EffectSource, Rules, Thing},
    ui::{
        controls::Command,
        hud::{Hud, status::Status, widgets},
        selection::Focus,
        theme,
        theme::SMALL,
    },
};

const NODE_HEIGHT: f32 = 50.0;
const ROW_PITCH: f32 = 58.0;
/// The fraction of a column's width that its nodes take. The rest is for the links.
const NODE_SHARE: f32 = 0.84;

const LINE_COLORS: [Color32; 4] = [theme::PROGRESS, theme::POSITIVE, theme::FOCUS, theme::NEGATIVE];

/// Each thing's column and row.
fn layout(rules: &Rules) -> BTreeMap<Thing, (usize, usize)> {
    let inputs =
        |thing| rules.recipe_for(thing).into_iter().flat_map(|recipe| &rules[recipe].inputs).map(|&(input, _)| input);
    let recruits = rules.kinds.ids().map(Thing::Unit).filter(|&kind| rules.recipe_for(kind).is_some());
    let mut waiting: Vec<_> =
        rules.goods.ids().map(Thing::Good).chain(rules.items.ids().map(Thing::Item)).chain(recruits).collect();
    let mut places = BTreeMap::<Thing, (usize, usize)>::new();
    // Recipes form no cycle, so each pass finds something whose inputs all have their places.
    for column in 0..waiting.len() {
        let ready: Vec<_> =
            waiting.extract_if(.., |thing| inputs(*thing).all(|input| places.contains_key(&input))).collect();
        let mut taken = Vec::new();
        for thing in ready {
            // Level with the input that was made last, or as near to that as there is room.
            let wanted = inputs(thing)
                .map(|input| places[&input])
                .max_by_key(|&(column, row)| (column, std::cmp::Reverse(row)))
                .map_or(0, |(_, row)| row);
            let row = (wanted..).find(|row| !taken.contains(row)).unwrap_or(wanted);
            taken.push(row);
            places.insert(thing, (column, row));
        }
    }
    places
}

pub(super) fn draw(hud: &Hud, ui: &mut Ui) {
    let rules = hud.game.rules;
    let places = layout(rules);
    let (columns, rows) =
        places.values().fold((1, 1), |(columns, rows), &(column, row)| (columns.max(column + 1), rows.max(row + 1)));
    let canvas = ui.allocate_space(vec2(ui.available_width(), (rows - 1) as f32 * ROW_PITCH + NODE_HEIGHT)).1;
    let pitch = canvas.width() / (columns as f32 - 1.0 + NODE_SHARE);
    let area_of = |thing: Thing| {
        let (column, row) = places[&thing];
        Rect::from_min_size(
            canvas.min + vec2(column as f32 * pitch, row as f32 * ROW_PITCH),
            vec2(pitch * NODE_SHARE, NODE_HEIGHT),
        )
    };

    for (_, recipe) in rules.recipes.iter() {
        for &(input, need) in &recipe.inputs {
            // Lines that cross are told apart by the colour of the row that they start from.
            let color = LINE_COLORS[places[&input].1 % LINE_COLORS.len()];
            let color = color.lerp_to_gamma(theme::PANEL, if hud.game.stock(input) >= need { 0.0 } else { 0.35 });
            let from = places[&input];
            let to = places[&recipe.output];
            let is_blocked =
                places.values().any(|&(column, row)| row == from.1 && (from.0 + 1..to.0).contains(&column));
            ui.painter().extend(link(
                area_of(input),
                area_of(recipe.output),
                pitch * (1.0 - NODE_SHARE),
                is_blocked,
                Stroke::new(2.0, color),
            ));
        }
    }
    for &thing in places.keys() {
        node(hud, &mut ui.new_child(UiBuilder::new().max_rect(area_of(thing))), thing);
    }
}

/// The link between two nodes. If its row `is_blocked` by another node, it runs in the lane between two rows.
fn link(from: Rect, to: Rect, gap: f32, is_blocked: bool, stroke: Stroke) -> Vec<Shape> {
    let bend = |a: Pos2, b: Pos2| {
        let pull = vec2((b.x - a.x) / 2.0, 0.0);
        CubicBezierShape::from_points_stroke([a, a + pull, b - pull, b], false, Color32::TRANSPARENT, stroke).into()
    };
    let start = from.right_center();
    let end = to.left_center();
    let tip = Shape::circle_filled(end, 4.0, stroke.color);
    if !is_blocked {
        let leave = Pos2::new(end.x - gap, start.y);
        return vec![Shape::line_segment([start, leave], stroke), bend(leave, end), tip];
    }
    let lane = end.y + ROW_PITCH / 2.0 * if start.y < end.y { -1.0 } else { 1.0 };
    let enter = Pos2::new(start.x + gap, lane);
    let leave = Pos2::new(end.x - gap, lane);
    vec![bend(start, enter), Shape::line_segment([enter, leave], stroke), bend(leave, end), tip]
}

fn node(hud: &Hud, ui: &mut Ui, thing: Thing) {
    let game = hud.game;
    let rules = hud.game.rules;
    let (source, focus) = source_of(hud, thing);
    let tile = widgets::tile(ui, ui.max_rect().size(), &format!("Chain of {}", rules.name_of(thing)), false);
    let area = tile.rect;
    let painter = ui.painter();

    let in_work =
        game.buildings().filter(|at| at.job.is_some_and(|job| rules[job].output == thing)).map(|at| at.remaining).min();
    let status = match (game.stock(thing), in_work) {
        (0, None) => Status::new(theme::NOTHING, "None", theme::DIM),
        (count, None) if matches!(thing, Thing::Unit(_)) => {
            Status::new(glyph::USERS, format!("{count} alive"), theme::POSITIVE)
        }
        (stock, None) => Status::new(glyph::CHECK_CIRCLE, format!("{stock} in stock"), theme::POSITIVE),
        (stock, Some(wait)) => {
            Status::new(glyph::HOURGLASS_MEDIUM, format!("{stock}, next in {}", wait.countdown()), theme::PROGRESS)
        }
    };
    hud.paint_icon(painter, hud.icon_of_thing(thing), area.left_center() + vec2(19.0, 0.0), 30.0, true);
    let lines = [
        (rules.name_of(thing), theme::bold(12.5), theme::TEXT),
        (&source, SMALL, theme::DIM),
        (&status.text, SMALL, status.color),
    ];
    for (down, (text, font, color)) in [10.0, 25.0, 40.0].into_iter().zip(lines) {
        widgets::fitted(
            painter,
            area.left_top() + vec2(38.0, down),
            Align2::LEFT_CENTER,
            text,
            font,
            color,
            area.width() - 41.0,
        );
    }
    if let Some(focus) = focus.filter(|_| tile.clicked()) {
        hud.send(Command::Inspect(focus));
        if let Focus::Unit(unit) = focus {
            hud.send(Command::LookAtUnits(vec![unit]));
        }
    }
}

/// Where a thing comes from: a description, and the panel that a click opens.
fn source_of(hud: &Hud, thing: Thing) -> (String, Option<Focus>) {
    let game = hud.game;
    let rules = hud.game.rules;
    if let Some(id) = rules.recipe_for(thing) {
        let time = if game.is_locked(id) { "locked".into() } else { rules[id].duration.to_string() };
        return (format!("{}, {time}", rules[rules[id].building].name), Some(Focus::Recipe(id)));
    }
    let is_given = |effect: &Effect| match *effect {
        Effect::Give(good, _) => thing == Thing::Good(good),
        Effect::GiveItems(item, _) => thing == Thing::Item(item),
        _ => false,
    };
    let gift = rules.effects().find(|(_, effect)| is_given(effect)).map(|(source, _)| {
        let quest =
            if let EffectSource::Reward(quest) | EffectSource::Choice(quest, _) = source { Some(quest) } else { None };
        (format!("From {}", rules.name_of_source(source)), quest.map(Focus::Quest))
    });
    let Thing::Good(good) = thing else { return gift.unwrap_or(("No Recipe".into(), None)) };
    if let Some(building) = rules.generators_of(good).next() {
        let left: Option<u64> = rules.generators_of(good).map(|building| game.deposit_left(building)).sum();
        let left = left.map_or(String::new(), |left| format!(", {left} left"));
        return (format!("{}{left}", rules[building].name), Some(Focus::Building(building)));
    }
    let Some((kind, prey)) = rules.kinds.iter().find(|(_, kind)| kind.loot.iter().any(|&(loot, _)| loot == good))
    else {
        return gift.unwrap_or(("No source".into(), None));
    };
    let living: Vec<_> = game.units().filter(|unit| unit.is_alive() && rules.kind_id(unit.id) == kind).collect();
    (format!("{}, {} left", prey.plural, living.len()), living.first().map(|unit| Focus::Unit(unit.id)))
}
