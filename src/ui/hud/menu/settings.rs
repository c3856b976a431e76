//! The menu's page of settings.

use bevy_egui::egui::{Slider, Ui};

use crate::{
    data::Count,
    ui::{
        Menu, Settings,
        hud::{Hud, widgets, widgets::Button},
        menu::Request,
        scene::Quality,
        settings::{Backend, Volume},
        sound::HAS_DEVICE,
        theme,
        theme::{BODY, SMALL},
    },
};

const ROW_HEIGHT: f32 = 32.0;
const NAME_WIDTH: f32 = 150.0;
const CHOICES_WIDTH: f32 = 370.0;
const SCALES: [u32; 5] = [70, 85, 100, 110, 125];

/// Resets all but the keys, which have a page and a reset of their own.
pub(super) fn reset_button(hud: &Hud, ui: &mut Ui) {
    let usual = Settings { keys: hud.world.resource::<Settings>().keys.clone(), ..Settings::default() };
    Button::new("Reset these settings").sends(hud, ui, Request::Change(usual).into());
}

pub(super) fn draw(hud: &Hud, ui: &mut Ui, menu: &Menu) {
    let before = hud.world.resource::<Settings>();
    let mut settings = before.clone();
    let heading = |ui: &mut Ui, title| {
        ui.add_space(6.0);
        widgets::text(ui, title, theme::serif(19.0), theme::BRASS);
    };
    let on_or_off = [("On".to_owned(), true), ("Off".to_owned(), false)];

    heading(ui, "Sound");
    if !HAS_DEVICE {
        widgets::text(ui, "This build is silent. On Linux, build with --features sound.", BODY, theme::WARNING);
    }
    volume(hud, ui, "Everything", &mut settings.volumes.master);
    volume(hud, ui, "Effects", &mut settings.volumes.effects);
    volume(hud, ui, "Ambience", &mut settings.volumes.ambience);

    heading(ui, "Picture");
    let modes = [("Window".into(), false), ("Full screen".into(), true)];
    choice(ui, "Window mode", &mut settings.full_screen, modes, "");
    let scales = SCALES.map(|percent| (format!("{percent}%"), Count::clamped(percent)));
    choice(ui, "Interface scale", &mut settings.interface_scale, scales, "It grows only as far as the panels fit.");
    let qualities = [("Automatic", None), ("Low", Some(Quality::Low)), ("High", Some(Quality::High))];
    let qualities = qualities.map(|(name, quality)| (name.into(), quality));
    choice(ui, "Quality", &mut settings.quality, qualities, "High smooths edges, and has more ground cover.");
    let backends = [Backend::Dx12, Backend::Vulkan].into_iter().filter(|&it| cfg!(windows) || it != Backend::Dx12);
    let backends = [("Automatic".into(), None)].into_iter().chain(backends.map(|it| (it.name().into(), Some(it))));
    let note = "From the next start. One that fails goes back to automatic.";
    choice(ui, "Backend", &mut settings.backend, backends, note);
    widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
        ui.add_space(NAME_WIDTH + 6.0);
        Button::new("Reopen the window now").sends(hud, ui, menu.running.clone().into());
    });

    heading(ui, "Comfort");
    let note = "The pointer at the window's edge moves a free camera.";
    choice(ui, "Edge panning", &mut settings.edge_panning, on_or_off.clone(), note);
    let note = "No gliding camera, smoke, sparks or flickering light.";
    choice(ui, "Reduced motion", &mut settings.reduced_motion, on_or_off, note);

    if settings != *before {
        hud.send(Request::Change(settings).into());
    }
}

fn volume(hud: &Hud, ui: &mut Ui, name: &str, volume: &mut Volume) {
    widgets::row(ui, ROW_HEIGHT, |ui| {
        widgets::cell(ui, NAME_WIDTH, name, BODY, theme::TEXT);
        ui.spacing_mut().slider_width = CHOICES_WIDTH;
        ui.visuals_mut().selection.bg_fill = theme::BRASS;
        ui.visuals_mut().widgets.inactive.bg_fill = theme::SEAM;
        let mut percent = volume.get();
        let slider = ui.add(Slider::new(&mut percent, 0..=100).step_by(5.0).show_value(false).trailing_fill(true));
        if slider.changed() {
            *volume = Volume::clamped(percent);
        }
        if slider.drag_stopped() || (slider.changed() && !slider.dragged()) {
            hud.send(Request::TrySound.into());
        }
        widgets::text(ui, format!("{percent:>4}%"), theme::monospace(14.0), theme::TEXT);
    });
}

/// A row of buttons, of which the one for `value` is lit.
fn choice<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    options: impl IntoIterator<Item = (String, T)>,
    note: &str,
) {
    widgets::row(ui, ROW_HEIGHT, |ui| {
        widgets::cell(ui, NAME_WIDTH, name, BODY, theme::TEXT);
        let options: Vec<_> = options.into_iter().collect();
        let width = (CHOICES_WIDTH + 6.0) / options.len() as f32 - 6.0;
        for (label, option) in options {
            if Button::new(&label).named(format!("{name}: {label}")).lit(*value == option).wide(width).show(ui) {
                *value = option;
            }
        }
        ui.add_space(6.0);
        widgets::cell(ui, ui.available_width(), note, SMALL, theme::DIM);
    });
}
