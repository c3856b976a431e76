//! What makes an area other than a rectangle: its own cuts, and the ragged edge that the seed gives it.

use bevy::math::{Rect, Vec2};

use super::{AreaId, DOORWAY, Plan, overlap, rects, walls};

impl Plan<'_> {
    /// Takes the area's `cuts` out of it. The passage to a den goes on through any that lie before it.
    pub(super) fn cut(&mut self, id: AreaId) {
        let rect = self.zones.areas[id].rect;
        let cuts = rects(&self.zones.areas[id].cuts);
        let necks = self.necks.iter().filter(|neck| overlap(neck.inflate(0.5), rect));
        let passages: Vec<_> = necks.map(|&neck| self.passage(neck, id)).collect();
        for &cut in &cuts {
            walls::without(cut, &passages).into_iter().for_each(|part| self.take_out(part));
        }
        self.taken.extend(
            passages.iter().filter(|passage| !self.necks.contains(passage)).map(|passage| passage.inflate(1.0)),
        );
    }

    /// A den's `neck`, lengthened into the area that it leads `off` until it comes out of every cut.
    pub(super) fn passage(&self, neck: Rect, off: AreaId) -> Rect {
        let area = &self.zones.areas[off];
        let cuts = rects(&area.cuts);
        let inwards = (area.rect.center().y - neck.center().y).signum();
        let mouth = |passage: Rect| {
            let y = if inwards > 0.0 { passage.max.y } else { passage.min.y };
            Rect::new(neck.min.x, y, neck.max.x, y + inwards)
        };
        let mut passage = neck;
        while cuts.iter().any(|&cut| overlap(cut.intersect(area.rect), mouth(passage))) {
            passage = passage.union(mouth(passage));
        }
        passage
    }

    /// Moves stretches of the area's edge inwards, but never before a doorway nor so as to narrow a way.
    pub(super) fn fray(&mut self, id: AreaId) {
        let area = &self.zones.areas[id];
        let rect = area.rect;
        let step = self.zones.zones[*area.zone].edge_step.get().max(1.0);
        let deepest = area.ragged.get().min((rect.size().min_element() / 4.0 / step) as u32);
        if deepest == 0 {
            return;
        }
        let mut bays = Vec::new();
        for (along, across) in [(0, 1), (1, 0)] {
            for (level, inwards) in [(rect.min[across], 1.0), (rect.max[across], -1.0)] {
                let point = |at: f32, level: f32| if along == 0 { Vec2::new(at, level) } else { Vec2::new(level, at) };
                let mut from = rect.min[along];
                while from < rect.max[along] {
                    let to = (from + step * (2 + self.dice.below(3)) as f32).min(rect.max[along]);
                    // Two deep bays that met would shut a corner off.
                    let is_near_corner =
                        (from - rect.min[along]).min(rect.max[along] - to) < step * (deepest + 1) as f32;
                    let depth =
                        step * self.dice.below(deepest + 1).min(if is_near_corner { 1 } else { deepest }) as f32;
                    bays.push(Rect::from_corners(point(from, level), point(to, level + inwards * depth)));
                    from = to;
                }
            }
        }
        bays.retain(|&bay| {
            let neighbours = self.layout.open.iter().filter(|&&open| open != rect);
            let is_in_the_way = neighbours.chain(&self.taken).any(|&other| overlap(other, bay.inflate(1.5)));
            let narrows = |&wall: &Rect| overlap(wall, bay.inflate(DOORWAY)) && !overlap(wall, bay.inflate(0.1));
            !bay.is_empty() && !is_in_the_way && !self.layout.walls.iter().any(narrows)
        });
        bays.into_iter().for_each(|bay| self.take_out(bay));
    }

    fn take_out(&mut self, cut: Rect) {
        self.cuts.push(cut);
        self.layout.walls.push(cut);
    }
}
