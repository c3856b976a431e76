//! The benchmark's one-page report.

use maud::html;

use super::{
    BenchResult, MemoryWatch, Run,
    result::{GATE_AVERAGE_FPS, GATE_LOW_FPS},
};
use crate::workbench::{
    page,
    page::{facts, figures},
    plot,
    plot::Series,
};

/// The frames are grouped into this many time buckets for the plot.
const STRETCHES: f64 = 450.0;

pub fn page(run: &Run, result: &BenchResult) -> String {
    let seconds = result.seconds;
    let timed: Vec<_> = run.frames.timed().map(|(start, frame)| (start, frame.whole)).collect();
    let stretch_of = |start: f64| (start / seconds * STRETCHES) as u32;
    let over_stretches = |value: fn(&[(f64, f64)]) -> f64| {
        timed.chunk_by(|a, b| stretch_of(a.0) == stretch_of(b.0)).map(|frames| (frames[0].0, value(frames))).collect()
    };
    let line = |name: &str, color, points| Series { name: name.into(), color, dashed: false, points };
    let gate = |fps: f64, color| Series {
        dashed: true,
        ..line(&format!("{fps} FPS"), color, vec![(0.0, 1000.0 / fps), (seconds, 1000.0 / fps)])
    };
    let times = [
        line(
            "Slowest frame",
            "var(--warn)",
            over_stretches(|frames| frames.iter().map(|frame| frame.1).fold(0.0, f64::max)),
        ),
        line(
            "Mean",
            "var(--progress)",
            over_stretches(|frames| frames.iter().map(|frame| frame.1).sum::<f64>() / frames.len() as f64),
        ),
        gate(GATE_AVERAGE_FPS, "var(--good)"),
        gate(GATE_LOW_FPS, "var(--bad)"),
    ];
    let sampled =
        (0..).zip(&run.memory_mib).map(|(index, &mib)| ((MemoryWatch::EVERY * index).as_secs_f64().min(seconds), mib));
    let memory = [line("Memory", "var(--brass)", sampled.collect())];

    let body = html! {
        h2.good[result.passed].bad[!result.passed] { (result.verdict()) }
        @if result.acceptance_evidence {
            p { "This run is acceptance evidence for the machine below, and for no other (GNFR-001, GNFR-002)." }
        } @else {
            p { b.warn { "Not acceptance evidence. " } (result.caveats.join(" ")) }
        }
        (figures(result.figures()))
        section {
            h3 { "Frame time in ms; lower is better" }
            (plot::lines("Frame time", [960.0, 210.0], seconds, result.worst_frame_ms.max(20.0), &times))
            (plot::legend(times.iter().map(|series| (&*series.name, series.color))))
            h3 { "Memory in MiB" }
            (plot::lines("Memory", [960.0, 110.0], seconds, result.peak_memory_mib, &memory))
        }
        section {
            (facts(result.circumstances().into_iter().chain([("Method", result.method.into()), ("Workload", result.load.workload.clone())])))
        }
    };
    page::page("TestGame benchmark", false, body)
}
