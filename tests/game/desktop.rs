//! The window on a real desktop: where it opens, its edges, and a crash in the renderer.

use bevy::{prelude::*, window::CursorGrabMode};
use testgame::internal::{app::placement::Placement, platform::crash};
use wgpu_types::Backend;

use super::support::{Screen, assert_near, assert_says};

#[test]
fn a_window_opens_centred_and_whole_inside_the_work_area() {
    let screens = [(1366, 768), (1920, 1080), (1920, 1200), (2560, 1440), (3840, 2160)];
    for ((width, height), scale) in screens.into_iter().flat_map(|size| [1.0, 1.25, 1.5, 2.0].map(|it| (size, it))) {
        let scaled = |x: f32, y: f32| (Vec2::new(x, y) * scale).as_ivec2();
        // A second monitor, left of the first, with the taskbar at its foot.
        let work_area = IRect::new(-width, 0, 0, height - scaled(0.0, 48.0).y);
        let frame = scaled(16.0, 39.0);
        let wanted = scaled(1600.0, 900.0);
        let Placement { corner, size } = Placement::within(work_area, frame, wanted);
        let before = corner - work_area.min;
        let after = work_area.max - (corner + size + frame);
        assert!(before.min(after).min_element() >= 0, "{width}×{height} at {scale}");
        assert!((before - after).abs().max_element() <= 1);
        assert_near(size.x as f32 / size.y as f32, 16.0 / 9.0, 0.01);
        assert_eq!(size == wanted, (wanted + frame).cmple(work_area.size()).all());
    }
    let at_150_percent = Placement::within(IRect::new(0, 0, 2560, 1368), IVec2::new(22, 56), IVec2::new(2400, 1350));
    assert_eq!(at_150_percent, Placement { corner: IVec2::new(103, 0), size: IVec2::new(2332, 1312) });
}

#[test]
fn a_frame_that_is_misreported_neither_moves_nor_shrinks_the_window() {
    let wanted = IVec2::new(1600, 900);
    for frame in [IVec2::new(0, -901), IVec2::new(2, 870), IVec2::new(i32::MIN, i32::MAX)] {
        let placement = Placement::within(IRect::new(0, 0, 1920, 1080), frame, wanted);
        assert_eq!(placement, Placement { corner: IVec2::new(160, 90), size: wanted }, "{frame}");
    }
}

/// How far the ground has slid on screen, after the pointer has passed these points and left the window.
fn slide_after_leaving(path: [Vec2; 2], then: fn(&mut Screen) -> &mut Screen) -> Vec2 {
    let mut screen = Screen::baseline();
    let before = screen.view().pose().focus;
    then(screen.point(path[0]).frames(1).point(path[1]).leave_window().frames(1)).settle().settle();
    let stopped = screen.view().pose().focus;
    assert_near(screen.settle().view().pose().focus.distance(stopped), 0.0, 0.01);
    Vec2::from_angle(screen.view().pose().yaw).rotate(stopped - before)
}

#[test]
fn a_flick_that_overshoots_an_edge_pans_that_way_for_a_moment() {
    let middle = Vec2::new(800.0, 450.0);
    for way in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
        // The pointer is last seen a fifth of the way short of the edge.
        let slide = slide_after_leaving([middle + way * middle * 0.6, middle + way * middle * 0.8], |screen| screen);
        assert!(slide.dot(way) > 10.0, "{way}: {slide}");
    }
}

#[test]
fn a_flick_stops_on_switching_away_or_coming_back_and_a_window_on_top_is_no_flick() {
    let flick = [Vec2::new(1300.0, 450.0), Vec2::new(1500.0, 450.0)];
    assert!(slide_after_leaving(flick, |screen| screen.focus(false).frames(2).focus(true)).length() < 1.0);
    assert!(slide_after_leaving(flick, |screen| screen.point(Vec2::new(1400.0, 450.0))).length() < 1.0);
    assert_eq!(slide_after_leaving([Vec2::new(800.0, 450.0), Vec2::new(810.0, 450.0)], |screen| screen), Vec2::ZERO);
}

#[test]
fn full_screen_confines_the_pointer_for_as_long_as_it_has_the_focus() {
    let grab = |screen: &mut Screen| screen.frames(2).window().cursor_options.grab_mode;
    let mut screen = Screen::baseline();
    assert_eq!(grab(&mut screen), CursorGrabMode::None);
    assert_eq!(grab(screen.tap(KeyCode::F11)), CursorGrabMode::Confined);
    assert_eq!(grab(screen.focus(false)), CursorGrabMode::None);
    assert_eq!(grab(screen.focus(true)), CursorGrabMode::Confined);
    assert_eq!(grab(screen.tap(KeyCode::F11)), CursorGrabMode::None);
}

#[test]
fn a_crash_in_the_renderer_names_the_other_backend() {
    let in_renderer = r"C:\crates\bevy_render-0.15.3\src\view\window\mod.rs";
    assert_says(&crash::headline(in_renderer, Some(Backend::Vulkan)), &["renderer", "--backend dx12"]);
    assert_says(&crash::headline("wgpu-23.0.1/src/backend/wgpu_core.rs", Some(Backend::Dx12)), &["--backend vulkan"]);
    assert_says(&crash::headline("src/sim/combat.rs", Some(Backend::Vulkan)), &["a fault of its own"]);
}
