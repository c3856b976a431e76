//! The UI's colours and fonts: iron-grey panels, brass edges and parchment cards.

use std::sync::Arc;

use bevy::color::{Alpha, ColorToPacked, LinearRgba, Srgba};
use bevy_egui::egui::{self, Color32, FontData, FontDefinitions, FontFamily, FontId, Stroke, style::ScrollStyle};

use crate::data::looks::Hex;

// The design's ten colours.
pub const PANEL: Color32 = Color32::from_rgb(0x24, 0x27, 0x2A);
pub const RAISED: Color32 = Color32::from_rgb(0x30, 0x33, 0x38);
pub const PARCHMENT: Color32 = Color32::from_rgb(0xD8, 0xC9, 0xA5);
pub const TEXT: Color32 = Color32::from_rgb(0xF1, 0xE8, 0xD2);
pub const BRASS: Color32 = Color32::from_rgb(0xC1, 0x9A, 0x50);
pub const POSITIVE: Color32 = Color32::from_rgb(0x78, 0xA9, 0x6B);
pub const WARNING: Color32 = Color32::from_rgb(0xD4, 0x9A, 0x52);
pub const NEGATIVE: Color32 = Color32::from_rgb(0xC7, 0x65, 0x5C);
pub const PROGRESS: Color32 = Color32::from_rgb(0x70, 0xA6, 0xB8);
pub const FOCUS: Color32 = Color32::from_rgb(0xF2, 0xC9, 0x6D);

// Extra shades, for where the ten would not be legible.
/// The background of a recessed area in a panel.
pub const WELL: Color32 = Color32::from_rgb(0x18, 0x1A, 0x1C);
/// Borders and separators.
pub const SEAM: Color32 = Color32::from_rgb(0x47, 0x49, 0x4B);
pub const DIM: Color32 = Color32::from_rgb(0xB0, 0xAA, 0x9B);
/// [`NEGATIVE`] for small text and for lines on grass.
pub const ALARM: Color32 = Color32::from_rgb(0xFF, 0x7D, 0x6E);
/// The health bars in the world, which must stand out from grass and from each other.
pub const FRIEND: Color32 = Color32::from_rgb(0x8C, 0xF0, 0x82);
pub const FOE: Color32 = Color32::from_rgb(0xEE, 0x33, 0x2B);
/// Text on parchment.
pub const INK: Color32 = Color32::from_rgb(0x2A, 0x22, 0x16);
pub const INK_DIM: Color32 = Color32::from_rgb(0x55, 0x48, 0x32);
pub const INK_POSITIVE: Color32 = Color32::from_rgb(0x28, 0x58, 0x20);
pub const INK_NEGATIVE: Color32 = Color32::from_rgb(0x8C, 0x25, 0x1C);

/// Converts a theme colour to linear RGBA, for the scene.
pub fn linear(color: Color32, alpha: f32) -> LinearRgba {
    LinearRgba::from(Srgba::rgb_u8(color.r(), color.g(), color.b())).with_alpha(alpha)
}

/// Converts a colour from a data file for egui.
pub fn color32(Hex(color): Hex) -> Color32 {
    let [red, green, blue, _] = color.to_u8_array();
    Color32::from_rgb(red, green, blue)
}

pub const SMALL: FontId = FontId::proportional(12.5);
pub const BODY: FontId = FontId::proportional(14.0);

/// The icon of an empty state.
pub const NOTHING: &str = "○";

const SERIF: &str = "serif";
const BOLD: &str = "bold";

pub fn serif(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(SERIF.into()))
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// Fixed-width, so that a changing number does not jitter.
pub const fn monospace(size: f32) -> FontId {
    FontId::monospace(size)
}

/// Installs the fonts and the style. The fonts take effect from the next frame.
pub fn install(ctx: &egui::Context) {
    /// The index of Libertinus Serif Semibold among the fonts of `typst-assets` 0.13.
    const LIBERTINUS_SEMIBOLD: usize = 4;

    let faces = [
        ("sans", dejavu::sans_condensed::regular()),
        (BOLD, dejavu::sans_condensed::bold()),
        ("mono", dejavu::sans_mono::bold()),
        (SERIF, typst_assets::fonts().nth(LIBERTINUS_SEMIBOLD).unwrap_or(dejavu::serif::bold())),
    ];
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.extend(faces.map(|(name, bytes)| (name.into(), Arc::new(FontData::from_static(bytes)))));
    fonts.font_data.insert("icons".into(), Arc::new(egui_phosphor::Variant::Fill.font_data()));
    let families = [
        (FontFamily::Proportional, "sans"),
        (FontFamily::Monospace, "mono"),
        (FontFamily::Name(BOLD.into()), BOLD),
        (FontFamily::Name(SERIF.into()), SERIF),
    ];
    fonts.families = families.map(|(family, face)| (family, vec![face.into(), "icons".into(), "sans".into()])).into();
    ctx.set_fonts(fonts);

    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.set_theme(egui::Theme::Dark);
    ctx.style_mut(|style| {
        style.spacing.item_spacing = egui::vec2(6.0, 4.0);
        style.spacing.interact_size.y = 16.0;
        style.spacing.scroll = ScrollStyle { bar_width: 5.0, bar_inner_margin: 3.0, ..ScrollStyle::solid() };
        style.interaction.selectable_labels = false;
        style.interaction.interact_radius = 0.0;
        style.visuals.extreme_bg_color = WELL;
        style.visuals.widgets.noninteractive.bg_stroke = Stroke::new(1.0, SEAM);
        style.visuals.widgets.inactive.bg_fill = BRASS.gamma_multiply(0.6);
        style.visuals.widgets.hovered.bg_fill = BRASS;
        style.visuals.widgets.active.bg_fill = FOCUS;
    });
}
