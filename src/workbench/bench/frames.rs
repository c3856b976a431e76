//! Frame times, and the figures that come from them.

use std::io::{self, Write};

/// In milliseconds.
#[derive(Debug, Clone, Copy)]
pub(super) struct Frame {
    /// From its start to the start of the next.
    pub(super) whole: f64,
    /// Input, ticks, scene and HUD: all that the main thread does before the renderer takes over.
    pub(super) work: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Frames(pub(super) Vec<Frame>);

impl Frames {
    pub(crate) fn push(&mut self, whole_ms: f64, work_ms: f64) {
        self.0.push(Frame { whole: whole_ms, work: work_ms });
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn seconds(&self) -> f64 {
        self.0.iter().map(|frame| frame.whole).sum::<f64>() / 1000.0
    }

    pub(super) fn average_fps(&self) -> f64 {
        self.0.len() as f64 / self.seconds()
    }

    /// The rate of the slowest 1% of frames, from their mean time.
    pub(super) fn low_fps(&self) -> f64 {
        let slowest = self.slowest_percent(|frame| frame.whole);
        1000.0 * slowest.len() as f64 / slowest.iter().sum::<f64>()
    }

    pub(super) fn worst_ms(&self) -> f64 {
        self.0.iter().map(|frame| frame.whole).fold(0.0, f64::max)
    }

    pub(super) fn work_p99_ms(&self) -> f64 {
        self.slowest_percent(|frame| frame.work).last().copied().unwrap_or(0.0)
    }

    /// Slowest first, and at least one.
    fn slowest_percent(&self, time: fn(&Frame) -> f64) -> Vec<f64> {
        let mut times: Vec<_> = self.0.iter().map(time).collect();
        times.sort_unstable_by(|a, b| b.total_cmp(a));
        times.truncate(times.len().div_ceil(100));
        times
    }

    /// Each frame, with the second at which it began.
    pub(super) fn timed(&self) -> impl Iterator<Item = (f64, Frame)> {
        self.0.iter().scan(0.0, |now, &frame| Some((std::mem::replace(now, *now + frame.whole / 1000.0), frame)))
    }

    pub(crate) fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "frame,start_s,frame_ms,main_thread_ms")?;
        for (number, (start, Frame { whole, work })) in (1..).zip(self.timed()) {
            writeln!(out, "{number},{start:.4},{whole:.4},{work:.4}")?;
        }
        out.flush()
    }
}
