//! The game's icon, from the picture in `assets/icon.txt`. `build.rs` uses this file too.

/// Pixels along each side of the picture.
pub(super) const SIDE: u32 = 16;

/// The icon's RGBA bytes, at `scale` times its size.
pub(super) fn pixels(scale: u32) -> Vec<u8> {
    let rows = include_str!("../../assets/icon.txt").lines().flat_map(|row| (0..scale).map(move |_| row));
    rows.flat_map(str::chars).flat_map(|letter| (0..scale).flat_map(move |_| color(letter))).collect()
}

fn color(letter: char) -> [u8; 4] {
    let rgba: u32 = match letter {
        '#' => 0x24272AFF,
        'o' => 0xC19A50FF,
        'W' => 0xF1F5FAFF,
        's' => 0x8392A8FF,
        'G' => 0xF2C96DFF,
        'b' => 0xB06C36FF,
        _ => 0,
    };
    rgba.to_be_bytes()
}
