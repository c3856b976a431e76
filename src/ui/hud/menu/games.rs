//! The menu's page of games, each with its picture and its tunings.

use std::io::Cursor;

use bevy_egui::egui::{Align, Align2, ColorImage, Id, Image, Layout, TextureHandle, TextureOptions, Ui, Vec2};
use egui_phosphor::fill as glyph;

use crate::ui::{
    Menu, game_ui_of,
    hud::{
        Hud, widgets,
        widgets::{Button, Look},
    },
    menu::{Launch, ListedGame, Request, Variant},
    theme,
    theme::{BODY, SMALL},
};

const PICTURE: Vec2 = Vec2::new(192.0, 108.0);
const BUTTON_WIDTH: f32 = 110.0;

pub(super) fn draw(hud: &Hud, ui: &mut Ui, menu: &Menu) {
    for (index, game) in menu.catalogue.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        ui.horizontal_top(|ui| {
            picture(ui, game);
            ui.add_space(6.0);
            ui.vertical(|ui| about(hud, ui, menu, game));
        });
    }
}

fn about(hud: &Hud, ui: &mut Ui, menu: &Menu, game: &ListedGame) {
    let ListedGame { scenario, title, .. } = game;
    ui.spacing_mut().item_spacing.y = 2.0;
    widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
        widgets::text(ui, title, theme::serif(21.0), theme::FOCUS);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (button, request) = match game.is_editable {
                true => (Button::verb("Open folder", title), Request::Reveal(scenario.clone())),
                false => (Button::verb("Copy to edit", title), Request::Copy(scenario.clone())),
            };
            button.look(Look::Plain).wide(BUTTON_WIDTH).sends(hud, ui, request.into());
        });
    });
    widgets::text(ui, &game.line, BODY, theme::TEXT);
    ui.add_space(3.0);
    for Variant { choice, name, line } in &game.variants {
        let is_playing = menu.playing() == Some(choice);
        widgets::row(ui, widgets::BUTTON_HEIGHT, |ui| {
            widgets::cell(ui, 100.0, name, theme::bold(13.5), if is_playing { theme::FOCUS } else { theme::TEXT });
            widgets::cell(ui, ui.available_width() - BUTTON_WIDTH - 6.0, line, SMALL, theme::DIM);
            let (button, command) = match is_playing {
                true => (Button::new("Playing").look(Look::Plain), Request::Close.into()),
                false => {
                    let play = Button::verb("Play", &format!("{title}, {name}"));
                    (play, Launch::Play { choice: choice.clone(), save: None }.into())
                }
            };
            button.wide(BUTTON_WIDTH).sends(hud, ui, command);
        });
        if is_playing {
            game_ui_of(hud.world).menu_rows(hud, ui);
        }
    }
}

fn picture(ui: &mut Ui, game: &ListedGame) {
    let area = ui.allocate_space(PICTURE).1;
    let Some(png) = game.picture else {
        ui.painter().rect_filled(area, widgets::CORNER, theme::WELL);
        ui.painter().text(area.center(), Align2::CENTER_CENTER, glyph::FOLDER_OPEN, theme::serif(48.0), theme::BRASS);
        return;
    };
    let key = Id::new(("picture", &game.scenario));
    let texture = ui.data(|data| data.get_temp::<TextureHandle>(key)).unwrap_or_else(|| {
        let image = decode(png).expect("the built-in pictures are valid");
        let texture = ui.ctx().load_texture("picture", image, TextureOptions::LINEAR);
        ui.data_mut(|data| data.insert_temp(key, texture.clone()));
        texture
    });
    Image::new(&texture).corner_radius(widgets::CORNER).paint_at(ui, area);
}

/// Decodes a PNG file with three bytes to a pixel.
fn decode(png: &[u8]) -> Result<ColorImage, png::DecodingError> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info()?;
    let size = <[u32; 2]>::from(reader.info().size()).map(|side| side as usize);
    let mut pixels = vec![0; 3 * size[0] * size[1]];
    reader.next_frame(&mut pixels)?;
    Ok(ColorImage::from_rgb(size, &pixels))
}
