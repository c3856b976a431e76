//! The game with its real controls and HUD. Input goes in as the window's events, and what the HUD
//! paints can be read back.

use std::{
    ops::{Deref, DerefMut},
    time::Duration,
};

use bevy::{
    input::{
        ButtonState, InputPlugin,
        keyboard::{Key, KeyboardFocusLost, KeyboardInput, NativeKey},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::{WindowEvent, WindowFocused},
};
use bevy_egui::egui::{self, accesskit::Role};
use egui_kittest::{
    Harness,
    kittest::{By, Queryable},
};
use testgame::internal::{
    app,
    playback::Scenario,
    ui::{Pace, camera::GameCamera, hud, selection::Selection},
};

use super::{Sandbox, Setup, assert_says};

pub(crate) struct Screen {
    harness: Harness<'static, Sandbox>,
    window: Entity,
    /// In logical pixels, as all points here are.
    pointer: Vec2,
}

/// A piece of text as it was painted, in logical pixels.
pub(crate) struct Painted {
    pub(crate) text: String,
    pub(crate) area: Rect,
    pub(crate) clip: Rect,
    pub(crate) font_size: f32,
}

/// The app of a window, without the window.
pub(crate) fn app_of(scenario: Scenario, frames_per_second: u32) -> App {
    let window = Window { resolution: (1600.0, 900.0).into(), ..default() };
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        InputPlugin,
        WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() },
    ))
    .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / frames_per_second))
    .add_plugins(app::playable(scenario));
    app
}

impl Setup {
    pub(crate) fn app(&self, frames_per_second: u32) -> App {
        app_of(self.scenario(), frames_per_second)
    }

    pub(crate) fn screen(&self) -> Screen {
        Screen::of(self.scenario())
    }
}

impl Screen {
    pub(crate) fn baseline() -> Self {
        Setup::baseline().screen()
    }

    /// Paused, so that game time passes only when a test says so.
    pub(crate) fn of(scenario: Scenario) -> Self {
        let mut app = app_of(scenario, 60);
        app.world_mut().resource_mut::<Pace>().paused = true;
        Self::around(app)
    }

    pub(crate) fn around(mut app: App) -> Self {
        app.finish();
        app.cleanup();
        let window = app.world_mut().query_filtered::<Entity, With<Window>>().single(app.world());
        let frame = |ctx: &egui::Context, sandbox: &mut Sandbox| {
            sandbox.app.update();
            hud::draw(sandbox.app.world_mut(), ctx);
        };
        let harness = Harness::builder()
            .with_size([1600.0, 900.0])
            .with_step_dt(1.0 / 60.0)
            .build_state(frame, Sandbox::around(app));
        let mut screen = Self { harness, window, pointer: Vec2::ZERO };
        screen.frames(4);
        screen
    }

    pub(crate) fn frames(&mut self, count: usize) -> &mut Self {
        for _ in 0..count {
            // As the real backend does: in every frame, unless the window has no size.
            let size = self.window().size() / self.hud_scale();
            if size.min_element() >= 1.0 {
                self.harness.set_size(size.to_array().into());
            }
            self.harness.step();
        }
        self
    }

    /// Long enough for the camera to come to rest, and for the next click not to be a double one.
    pub(crate) fn settle(&mut self) -> &mut Self {
        self.frames(60)
    }

    pub(crate) fn window(&mut self) -> Mut<'_, Window> {
        let window = self.window;
        self.app.world_mut().get_mut(window).unwrap()
    }

    /// In physical pixels, at a display `scale` such as 1.5 for 150%.
    pub(crate) fn resize(&mut self, width: u32, height: u32, scale: f32) -> &mut Self {
        let mut window = self.window();
        window.resolution.set_scale_factor(scale);
        window.resolution.set_physical_resolution(width, height);
        let density = scale * self.hud_scale();
        self.harness.set_pixels_per_point(density);
        self.frames(5)
    }

    pub(crate) fn pixels_per_point(&self) -> f32 {
        self.harness.ctx.pixels_per_point()
    }

    fn hud_scale(&self) -> f32 {
        hud::scale_for(self.app.world().get(self.window).unwrap(), self.app.world().resource())
    }

    fn send<E: Event + Clone + Into<WindowEvent>>(&mut self, event: E) -> &mut Self {
        self.app.world_mut().send_event(event.clone().into());
        self.app.world_mut().send_event(event);
        self
    }

    pub(crate) fn type_text(&mut self, text: &str) -> &mut Self {
        self.send_to_hud(egui::Event::Text(text.into())).frames(2)
    }

    fn send_to_hud(&mut self, event: egui::Event) -> &mut Self {
        self.harness.input_mut().events.push(event);
        self
    }

    fn hud_pointer(&self) -> egui::Pos2 {
        (self.pointer / self.hud_scale()).to_array().into()
    }

    // These only queue their events. `frames` delivers all that are queued in one frame.

    pub(crate) fn point(&mut self, at: Vec2) -> &mut Self {
        self.pointer = at;
        let on_hud = self.hud_pointer();
        self.send(CursorMoved { window: self.window, position: at, delta: None })
            .send_to_hud(egui::Event::PointerMoved(on_hud))
    }

    pub(crate) fn button(&mut self, button: MouseButton, pressed: bool) -> &mut Self {
        let pos = self.hud_pointer();
        let modifiers = self.harness.input().modifiers;
        let on_hud =
            if button == MouseButton::Left { egui::PointerButton::Primary } else { egui::PointerButton::Secondary };
        self.send(MouseButtonInput { button, state: state_of(pressed), window: self.window })
            .send_to_hud(egui::Event::PointerButton { pos, button: on_hud, pressed, modifiers })
    }

    /// A key by its place, and what it types on the player's layout.
    pub(crate) fn key_typing(&mut self, key_code: KeyCode, typed: &str, pressed: bool) -> &mut Self {
        let logical_key =
            if typed.is_empty() { Key::Unidentified(NativeKey::Unidentified) } else { Key::Character(typed.into()) };
        if key_code == KeyCode::ShiftLeft {
            self.harness.input_mut().modifiers.shift = pressed;
        }
        if let Some(key) = egui::Key::from_name(&format!("{key_code:?}")) {
            self.send_to_hud(egui::Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: default(),
            });
        }
        self.send(KeyboardInput { key_code, logical_key, state: state_of(pressed), repeat: false, window: self.window })
    }

    pub(crate) fn key(&mut self, key: KeyCode, pressed: bool) -> &mut Self {
        self.key_typing(key, "", pressed)
    }

    pub(crate) fn leave_window(&mut self) -> &mut Self {
        self.send(CursorLeft { window: self.window }).send_to_hud(egui::Event::PointerGone)
    }

    pub(crate) fn focus(&mut self, focused: bool) -> &mut Self {
        self.window().focused = focused;
        if !focused {
            self.send(KeyboardFocusLost);
        }
        self.send(WindowFocused { window: self.window, focused })
    }

    // These are whole gestures, with the frames that they take.

    pub(crate) fn tap(&mut self, key: KeyCode) -> &mut Self {
        self.key(key, true).frames(1).key(key, false).frames(3)
    }

    pub(crate) fn holding(&mut self, key: KeyCode, gesture: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        gesture(self.key(key, true).frames(1)).key(key, false).frames(1)
    }

    pub(crate) fn drag(&mut self, button: MouseButton, from: Vec2, to: Vec2) -> &mut Self {
        self.point(from).frames(1).button(button, true).frames(1).point(to).frames(1).button(button, false).frames(3)
    }

    pub(crate) fn click_at(&mut self, at: Vec2) -> &mut Self {
        self.drag(MouseButton::Left, at, at)
    }

    pub(crate) fn right_click_at(&mut self, at: Vec2) -> &mut Self {
        self.drag(MouseButton::Right, at, at)
    }

    pub(crate) fn wheel(&mut self, at: Vec2, notches: f32) -> &mut Self {
        self.point(at).frames(1);
        self.send(MouseWheel { unit: MouseScrollUnit::Line, x: 0.0, y: notches, window: self.window });
        self.send_to_hud(egui::Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: egui::vec2(0.0, notches),
            modifiers: default(),
        })
        .settle()
    }

    /// Clicks the HUD's button of that name with the mouse, so that it fails if something covers it.
    #[track_caller]
    pub(crate) fn press(&mut self, name: &str) -> &mut Self {
        let area = self.frames(3).area_of(name);
        // Near its corner, where a card or a row has no button of its own.
        self.click_at(area.min + Vec2::splat(6.0))
    }

    #[track_caller]
    pub(crate) fn click_unit(&mut self, unit: &str) -> &mut Self {
        self.click_at(self.on_unit(unit))
    }

    pub(crate) fn click_ground(&mut self, x: f32, z: f32) -> &mut Self {
        self.click_at(self.on_ground(x, z))
    }

    // What is to be seen.

    pub(crate) fn view(&self) -> &GameCamera {
        self.app.world().resource()
    }

    pub(crate) fn selection(&self) -> &Selection {
        self.app.world().resource()
    }

    pub(crate) fn selected(&self) -> Vec<&str> {
        self.selection().units().iter().map(|&unit| &**self.game().rules.spawns.key(unit.spawn().unwrap())).collect()
    }

    pub(crate) fn on_ground(&self, x: f32, z: f32) -> Vec2 {
        self.view().lens().project(Vec2::new(x, z), 0.0).unwrap()
    }

    pub(crate) fn on_unit(&self, unit: &str) -> Vec2 {
        self.view().lens().project(self.at(unit), 1.0).unwrap()
    }

    pub(crate) fn on_pad(&self, number: usize) -> Vec2 {
        self.view().lens().project(self.game().rules.pads[number - 1].area.center(), 0.0).unwrap()
    }

    pub(crate) fn buttons(&self) -> Vec<String> {
        self.harness.query_all(By::new().role(Role::Button)).filter_map(|node| node.label()).collect()
    }

    pub(crate) fn focused_button(&self) -> Option<String> {
        self.harness.query_all(By::new().role(Role::Button)).find(|node| node.is_focused())?.label()
    }

    #[track_caller]
    pub(crate) fn area_of(&self, name: &str) -> Rect {
        let node = self.harness.query(By::new().role(Role::Button).label(name));
        let bounds =
            node.and_then(|node| node.raw_bounds()).unwrap_or_else(|| panic!("no {name:?} among {:?}", self.buttons()));
        let [x0, y0, x1, y1] =
            [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(|value| value as f32 * self.hud_scale());
        Rect::new(x0, y0, x1, y1)
    }

    /// Every shape of the last frame, with its clip rectangle.
    pub(crate) fn shapes(&self) -> Vec<(&egui::Shape, egui::Rect)> {
        let mut waiting: Vec<_> =
            self.harness.output().shapes.iter().rev().map(|clipped| (&clipped.shape, clipped.clip_rect)).collect();
        let mut shapes = Vec::new();
        while let Some((shape, clip)) = waiting.pop() {
            match shape {
                egui::Shape::Vec(inner) => waiting.extend(inner.iter().rev().map(|shape| (shape, clip))),
                _ => shapes.push((shape, clip)),
            }
        }
        shapes
    }

    pub(crate) fn painted(&self) -> Vec<Painted> {
        let scale = self.hud_scale();
        let to_pixels = |area: egui::Rect| {
            Rect::new(area.min.x * scale, area.min.y * scale, area.max.x * scale, area.max.y * scale)
        };
        let texts = self.shapes().into_iter().filter_map(|(shape, clip)| match shape {
            egui::Shape::Text(text) if !text.galley.text().is_empty() => Some(Painted {
                text: text.galley.text().replace('\u{a0}', " "),
                area: to_pixels(shape.visual_bounding_rect()),
                clip: to_pixels(clip),
                font_size: text
                    .galley
                    .job
                    .sections
                    .iter()
                    .map(|section| section.format.font_id.size)
                    .fold(f32::MAX, f32::min)
                    * scale,
            }),
            _ => None,
        });
        texts.collect()
    }

    /// All text on screen after a few frames, a line for each piece.
    pub(crate) fn text(&mut self) -> String {
        self.frames(3).painted().into_iter().map(|piece| piece.text + "\n").collect()
    }

    #[track_caller]
    pub(crate) fn assert_shows(&mut self, parts: &[&str]) -> &mut Self {
        assert_says(&self.text(), parts);
        self
    }

    /// Asserts that there is a button of this name, whatever it shows.
    #[track_caller]
    pub(crate) fn assert_offers(&mut self, button: &str) -> &mut Self {
        assert_says(&self.buttons().join("\n"), &[button]);
        self
    }

    #[track_caller]
    pub(crate) fn assert_hides(&mut self, part: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.contains(part), "{part:?} is on screen:\n{text}");
        self
    }
}

fn state_of(pressed: bool) -> ButtonState {
    if pressed { ButtonState::Pressed } else { ButtonState::Released }
}

impl Deref for Screen {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        self.harness.state()
    }
}

impl DerefMut for Screen {
    fn deref_mut(&mut self) -> &mut Sandbox {
        self.harness.state_mut()
    }
}
