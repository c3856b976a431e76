//! Frame times, and the figures that come from them.

use std::io::{self, Write};

use super::result::{GATE_AVERAGE_FPS, GATE_LOW_FPS};

/// One frame's times, in milliseconds.
#[derive(Debug, Clone, Copy)]
pub(super) struct Frame {
    /// From the start of this frame to the start of the next.
    pub(super) whole: f64,
    /// Input, ticks, scene and HUD: all that the main thread does before the renderer takes over.
    pub(super) work: f64,
}

#[derive(Debug, Default)]
pub struct Frames(pub(super) Vec<Frame>);

impl Frames {
    pub fn push(&mut self, whole_ms: f64, work_ms: f64) {
        self.0.push(Frame { whole: whole_ms, work: work_ms });
    }

    pub fn is_empty(&self) -> bool {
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

    /// The rate that the run was at or under for 1% of its time. Unlike [`Self::low_fps`], it cannot be
    /// raised by adding quick frames between the slow ones.
    pub(super) fn low_fps_by_time(&self) -> f64 {
        let mut left_ms = self.seconds() * 1000.0 / 100.0;
        let reaches_percent = |time: &f64| {
            left_ms -= time;
            left_ms < 0.0
        };
        self.slowest_first(|frame| frame.whole).into_iter().find(reaches_percent).map_or(0.0, |time| 1000.0 / time)
    }

    pub(super) fn meet_gate(&self) -> bool {
        self.average_fps() >= GATE_AVERAGE_FPS && self.low_fps().min(self.low_fps_by_time()) >= GATE_LOW_FPS
    }

    /// How many frames were slower than `fps`, and their seconds in all.
    pub(super) fn slower_than(&self, fps: f64) -> (usize, f64) {
        let slow = self.0.iter().map(|frame| frame.whole / 1000.0).filter(|&seconds| seconds > fps.recip());
        slow.fold((0, 0.0), |(count, total), seconds| (count + 1, total + seconds))
    }

    /// Whether the frames kept step with a screen of `refresh_hz`, as they do under vsync.
    pub(super) fn are_held_to(&self, refresh_hz: f64) -> bool {
        /// Single frames jitter, so the rate is averaged over this many.
        const STRETCH: usize = 30;
        /// Windows reports a 59.94 Hz screen as 59 Hz.
        const TOLERANCE: f64 = 0.02;

        let rate =
            |frames: &[Frame]| 1000.0 * frames.len() as f64 / frames.iter().map(|frame| frame.whole).sum::<f64>();
        let ratios: Vec<_> = self.0.chunks_exact(STRETCH).map(|frames| rate(frames) / refresh_hz).collect();
        let in_step = ratios.iter().filter(|&ratio| (ratio - 1.0).abs() <= TOLERANCE).count();
        let quicker = ratios.iter().filter(|&ratio| ratio - 1.0 > TOLERANCE).count();
        2 * in_step > ratios.len() && 20 * quicker <= ratios.len()
    }

    pub(super) fn worst_ms(&self) -> f64 {
        self.0.iter().map(|frame| frame.whole).fold(0.0, f64::max)
    }

    pub(super) fn work_p99_ms(&self) -> f64 {
        self.slowest_percent(|frame| frame.work).last().copied().unwrap_or(0.0)
    }

    /// The slowest 1% of the times, rounded up to a whole frame, slowest first.
    fn slowest_percent(&self, time: fn(&Frame) -> f64) -> Vec<f64> {
        let mut times = self.slowest_first(time);
        times.truncate(times.len().div_ceil(100));
        times
    }

    fn slowest_first(&self, time: fn(&Frame) -> f64) -> Vec<f64> {
        let mut times: Vec<_> = self.0.iter().map(time).collect();
        times.sort_unstable_by(|a, b| b.total_cmp(a));
        times
    }

    /// Each frame, with the second at which it began.
    pub(super) fn timed(&self) -> impl Iterator<Item = (f64, Frame)> {
        self.0.iter().scan(0.0, |now, &frame| Some((std::mem::replace(now, *now + frame.whole / 1000.0), frame)))
    }

    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "frame,start_s,frame_ms,main_thread_ms")?;
        for (number, (start, Frame { whole, work })) in (1..).zip(self.timed()) {
            writeln!(out, "{number},{start:.4},{whole:.4},{work:.4}")?;
        }
        out.flush()
    }
}
