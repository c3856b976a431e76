//! The strategy game in a window: a free camera, a selection, and a panel for each mechanic.

use bevy::prelude::*;
use bevy_egui::egui;

use crate::{
    data::Ticks,
    sim::{Game, QuestId, Rules, UnitView},
    ui,
    ui::{
        GameScene, GameUi, Pace, Resets, Restart, Saves, camera, controls,
        controls::{Action, Control},
        hud,
        hud::{Alerts, Help, Hud, buildings, coming, inventory, party, quests, selected, top_bar, widgets::GUTTER},
        scene,
        scene::{Pose, SceneContext, Sketch, UnitLook},
        selection,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((ui::plugin(&StrategyUi), camera::free_plugin))
        .add_systems(PreUpdate, pause_if_resumed.run_if(resource_added::<Saves>))
        .add_systems(Restart, pause_if_resumed.after(Resets).run_if(resource_exists::<Saves>));
}

/// A save may be from the middle of a raid, and the player needs time to find the army.
fn pause_if_resumed(world: &mut World) {
    if Game::of(world).now() > Ticks::ZERO {
        world.resource_mut::<Pace>().paused = true;
    }
}

struct StrategyUi;

impl GameUi for StrategyUi {
    fn keys(&self, rules: &Rules) -> Vec<Control> {
        controls::command_keys(rules)
    }

    fn on_button(&self, world: &mut World, action: Action, is_down: bool) {
        selection::on_button(world, action, is_down);
    }

    fn help(&self, hud: &Hud) -> Help {
        use Action::{
            Add, Army, Assign, AttackMove, Chain, Flag, Hold, Log, PanDown, PanLeft, PanRight, PanUp, Questions,
            Report, Stop, TurnLeft, TurnRight, Yard,
        };
        let keys = |actions: &[Action]| Help::keys(hud, actions);
        let line = Help::line;
        let numbers = hud.bindings.numbers();
        let skills = hud
            .game
            .rules
            .skills
            .iter()
            .map(|(id, skill)| line(&keys(&[Action::cast(id)]), &format!("Aim {}; left-click casts", skill.name)));
        let command = [
            line("Left-click", "Select, or inspect"),
            line("Left-drag", "Select units in a box"),
            line(&keys(&[Add]), "Add to a selection, or remove"),
            line("Double-click", "Select all units of a kind"),
            line("Right-click", "Move, or attack; a marker too"),
            line(&keys(&[AttackMove]), "Attack-move; left-click sends"),
            line(&format!("{} + order", keys(&[Add])), "Queue it behind the others"),
            line(&keys(&[Hold, Stop]), "Hold ground; stop"),
            line("Drag an item", "Use it on a unit or a portrait"),
            line(&keys(&[Flag]), "Aim a Flag; left-click plants"),
            line(&keys(&[Army]), "Select all; twice to go there"),
            line(&format!("{} + {numbers}", keys(&[Assign])), &format!("Assign a group; {numbers} recalls it")),
        ];
        let view = vec![
            line(&keys(&[PanUp, PanLeft, PanDown, PanRight]), "Pan, as the window's edge does"),
            line(&keys(&[TurnLeft, TurnRight]), "Turn, as right-drag does"),
            line("Wheel", "Zoom"),
            line(&keys(&[Yard]), "Back to the Buildings"),
            line(&keys(&[Chain, Log]), "Production chains; the log"),
            line(&keys(&[Report]), "The last fight, and its what-ifs"),
            line(&keys(&[Questions]), "Answer the scenario's questions"),
        ];
        Help { title: "Command", play: command.into_iter().chain(skills).collect(), view }
    }

    fn game_scene(&self) -> Option<&dyn GameScene> {
        Some(self)
    }

    fn panels(&self, hud: &Hud) -> egui::Rect {
        let top = top_bar::draw(hud).bottom() + GUTTER;
        let party = party::draw(hud);
        let inventory = inventory::draw(hud);
        let selected = selected::draw(hud, party.right(), inventory.left());
        let buildings = buildings::draw(hud, top, party.top());
        let coming = coming::draw(hud, top);
        let quests = quests::draw(hud, coming.map_or(top, |coming| coming.bottom() + GUTTER), inventory.top());
        hud::log_panel(hud, "income", quests.bottom() + GUTTER, inventory.top());

        let room = egui::Rect::from_x_y_ranges(buildings.right()..=quests.left(), top..=selected.top());
        let room = room.shrink2(egui::vec2(GUTTER, 0.0));
        hud.fit_world_within(room.width());
        room
    }

    fn alerts(&self, alerts: &mut Alerts) {
        alerts.reminders();
        alerts.news();
    }

    fn after_quest(&self, game: Game, quest: QuestId) -> String {
        let reward = game.rules.gifts_in_words(quest);
        let reward = if reward.is_empty() { reward } else { format!(" Reward: {reward}.") };
        let choice = if game.awaits_choice(quest) { " Choose a reward." } else { "" };
        let is_sandbox =
            game.rules[quest].reward.is_empty() && game.rules[quest].choices().len() == 0 && !game.rules.can_be_won();
        if is_sandbox { " The sandbox stays open.".into() } else { reward + choice }
    }

    fn labels(&self, hud: &Hud) {
        hud::world::draw(hud);
    }
}

impl GameScene for StrategyUi {
    fn unit_look(&self, context: SceneContext, unit: &UnitView) -> UnitLook {
        scene::usual_look(context, unit)
    }

    fn draw(&self, context: SceneContext, sketch: &mut Sketch) -> Vec<Pose> {
        scene::marks::draw(context, sketch);
        scene::effects::draw(context, sketch);
        Vec::new()
    }
}
