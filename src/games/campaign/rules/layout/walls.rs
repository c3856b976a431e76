//! The geometry of ground that is made of rectangles.

use bevy::math::{Rect, Vec2};

/// Rectangles that cover all of `bounds` that is not `open`.
pub(super) fn around(bounds: Rect, open: &[Rect]) -> Vec<Rect> {
    let mut levels: Vec<_> = open.iter().chain([&bounds]).flat_map(|rect| [rect.min.y, rect.max.y]).collect();
    levels.sort_by(f32::total_cmp);
    levels.dedup();
    let mut walls: Vec<Rect> = Vec::new();
    for (&top, &bottom) in levels.iter().zip(&levels[1..]) {
        let spans =
            open.iter().filter(|rect| rect.min.y <= top && bottom <= rect.max.y).map(|rect| (rect.min.x, rect.max.x));
        for (left, right) in gaps((bounds.min.x, bounds.max.x), spans) {
            match walls.iter_mut().find(|above| (above.min.x, above.max.x, above.max.y) == (left, right, top)) {
                Some(above) => above.max.y = bottom,
                None => walls.push(Rect::new(left, top, right, bottom)),
            }
        }
    }
    walls
}

/// Rectangles that cover what is left of `whole` once the `holes` are taken out.
pub(super) fn without(whole: Rect, holes: &[Rect]) -> Vec<Rect> {
    let holes: Vec<_> = holes.iter().map(|hole| hole.intersect(whole)).filter(|hole| !hole.is_empty()).collect();
    around(whole, &holes)
}

/// The boundary lines of the `open` ground, each moved out by `offset`, with gaps at the `gates`.
pub(super) fn edges(open: &[Rect], gates: &[Rect], offset: f32) -> Vec<[Vec2; 2]> {
    let mut edges = Vec::new();
    for rect in open {
        for (along, across) in [(0, 1), (1, 0)] {
            for (level, out) in [(rect.min[across], -offset), (rect.max[across], offset)] {
                let beside = open
                    .iter()
                    .chain(gates)
                    .filter(|other| (other.min[across]..other.max[across]).contains(&(level + out)));
                let point = |at: f32| if along == 0 { Vec2::new(at, level + out) } else { Vec2::new(level + out, at) };
                let closed =
                    gaps((rect.min[along], rect.max[along]), beside.map(|other| (other.min[along], other.max[along])));
                edges.extend(closed.into_iter().map(|(from, to)| [point(from), point(to)]));
            }
        }
    }
    edges
}

/// The parts of a stretch that none of `spans` covers.
fn gaps((mut from, to): (f32, f32), spans: impl Iterator<Item = (f32, f32)>) -> Vec<(f32, f32)> {
    let mut spans: Vec<_> = spans.filter(|span| span.0 < to).collect();
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut gaps = Vec::new();
    for (start, end) in spans.into_iter().chain([(to, to)]) {
        if from < start {
            gaps.push((from, start));
        }
        from = from.max(end);
    }
    gaps
}

/// The stretch of edge that two rectangles share, if that is at least `width` long.
pub(super) fn doorway(a: Rect, b: Rect, width: f32) -> Option<Rect> {
    let shared = Rect { min: a.min.max(b.min), max: a.max.min(b.max) };
    (shared.size().min_element() >= 0.0 && shared.size().max_element() >= width).then_some(shared)
}
