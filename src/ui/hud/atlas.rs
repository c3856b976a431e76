//! Adds new glyphs to egui's font texture in place.
//!
//! `bevy_egui` 0.33 converts the whole texture again for each new glyph. That takes some 7 ms, which would
//! cause a hitch whenever a letter is first shown.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{
    EguiManagedTextures, EguiPostUpdateSet, EguiRenderOutput,
    egui::{ImageData, TextureId, TextureOptions, epaint::ImageDelta},
};

pub(super) fn plugin(app: &mut App) {
    let between = patch_fonts.after(EguiPostUpdateSet::ProcessOutput).before(EguiPostUpdateSet::PostProcessOutput);
    app.add_systems(PostUpdate, between);
}

fn patch_fonts(
    mut outputs: Query<(Entity, &mut EguiRenderOutput)>,
    textures: Res<EguiManagedTextures>,
    mut images: ResMut<Assets<Image>>,
) {
    for (window, mut output) in &mut outputs {
        Arc::make_mut(&mut output.textures_delta).set.retain_mut(|(id, delta)| {
            // Glyphs and icons lie on whole pixels, so filtering would only cost time.
            delta.options = TextureOptions::NEAREST;
            let (TextureId::Managed(id), ImageDelta { image: ImageData::Font(glyphs), pos: Some([left, top]), .. }) =
                (&*id, &*delta)
            else {
                return true;
            };
            let Some(image) = textures.get(&(window, *id)).and_then(|texture| images.get_mut(&texture.handle)) else {
                return true;
            };
            let width = image.width() as usize;
            for (index, color) in glyphs.srgba_pixels(None).enumerate() {
                let pixel = (top + index / glyphs.width()) * width + left + index % glyphs.width();
                image.data[4 * pixel..][..4].copy_from_slice(&color.to_srgba_unmultiplied());
            }
            false
        });
    }
}
