//! `testgame bench`

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::{Failure, Setup, attended, play};
use crate::{
    app,
    data::TICKS_PER_SECOND,
    platform::{desktop, terminal, user_data},
    playback::{Pilot, Scenario, Session, headless},
    ui::{Piloted, Settings, menu::GateSummary},
    workbench::{
        bench,
        bench::{BenchResult, GATE_SECONDS, Load, MemoryWatch, Run, Stopwatch, Workload},
    },
};

const MAX_SECONDS: u64 = 24 * 3600;
const CSV: &str = "frames.csv";
const PAGE: &str = "report.html";

/// Measure the frame rate through ten minutes of full load: the FPS gate
#[derive(clap::Args)]
#[command(after_help = "Esc, Ctrl+C or closing the window stops it early, and still gives a report.\n\n\
    Example:\n  testgame bench\n  testgame bench --seconds 30 --quality low --out quick-look")]
pub(super) struct Options {
    /// How long to measure; less than the default is not acceptance evidence
    #[arg(long, value_name = "N", default_value_t = GATE_SECONDS, value_parser = clap::value_parser!(u64).range(1..=MAX_SECONDS))]
    seconds: u64,
    /// Where to write frames.csv and report.html [default: a new folder among the user's data]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Time only the workload's simulation, as fast as it runs, and write no files
    #[arg(long, conflicts_with = "out")]
    no_window: bool,
    /// Run all but the renderer, to time the main thread alone
    #[arg(long, conflicts_with = "no_window")]
    no_draw: bool,
    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,
    /// The menu started this run, and opens again after it.
    #[arg(long, hide = true)]
    from_menu: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    result: &'a BenchResult,
    csv: String,
    report: String,
}

/// The result of `--no-window`.
#[derive(Serialize)]
struct HeadlessResult {
    acceptance_evidence: bool,
    wall_seconds: f64,
    peak_memory_mib: f64,
    hash: String,
    #[serde(flatten)]
    load: Load,
}

pub(super) fn execute(options: &Options, setup: &Setup) -> Result<(), Failure> {
    let scenario = bench::scenario(&setup.rulebook()?)?;
    if options.no_window {
        return simulate(options, &scenario);
    }
    if !options.from_menu {
        return measure(options, setup, scenario);
    }
    desktop::close_own_console();
    if let Err(failure @ Failure::Unable(_)) = measure(options, setup, scenario) {
        desktop::tell(&format!("error: {failure}"));
    }
    if desktop::must_end() { Ok(()) } else { Err(attended::return_from_gate(setup)) }
}

fn measure(options: &Options, setup: &Setup, scenario: Scenario) -> Result<(), Failure> {
    let rules = scenario.rules.clone();
    let mut app =
        app::open(scenario, setup.graphics.undrawn(options.no_draw), Settings::default(), bench::adjust_window)
            .map_err(Failure::Unable)?;
    let folder = prepare_folder(options.out.as_deref())?;

    let style = ProgressStyle::with_template("{bar:40} {pos} of {len} s; Esc or Ctrl+C stops early");
    let progress = ProgressBar::new(options.seconds).with_style(style.expect("the template is sound"));
    let stopwatch = Stopwatch::new(Duration::from_secs(options.seconds), setup.is_custom(), progress.clone());
    let workload = Arc::new(Mutex::new(Workload::default()));
    stopwatch.attach(app.insert_resource(Piloted(workload.clone())));
    desktop::stay_awake();
    play::show(app)?;
    progress.finish_and_clear();

    let Some(run) = stopwatch.finish() else {
        return Err(Failure::FellShort("the benchmark was stopped during its set-up, so nothing was measured".into()));
    };
    let tally = workload.lock().unwrap_or_else(PoisonError::into_inner).tally;
    let result = BenchResult::of(&run, Load::new(&rules, tally));
    // The figures are printed even if the files cannot be written.
    let mut written = write_files(&folder, &run, &result);
    if options.out.is_none() {
        written = written.and_then(|()| write_summary(&folder, &result));
    }
    let [csv, report] = [CSV, PAGE].map(|name| folder.join(name).display().to_string());
    if options.json {
        terminal::print_json(&Report { result: &result, csv, report })?;
    } else {
        print_result(&result)?;
        if written.is_ok() {
            writeln!(terminal::stdout(), "Wrote {report}\n  and {csv}")?;
        }
    }
    written.map_err(|error| cannot_write(&folder, &error))?;
    if result.passed || options.no_draw {
        Ok(())
    } else {
        Err(Failure::FellShort("the run did not pass the gate".into()))
    }
}

/// Finds out now, and not after ten minutes, whether the results can be kept.
fn prepare_folder(chosen: Option<&Path>) -> Result<PathBuf, Failure> {
    let folder = match chosen {
        Some(folder) => folder.into(),
        None => user_data::folder(user_data::BENCHMARKS)
            .map_err(|error| Failure::Unable(error.to_string()))?
            .join(user_data::stamp()),
    };
    if let Some(name) = [CSV, PAGE].into_iter().find(|name| folder.join(name).exists()) {
        return Err(Failure::Unable(format!("{} already holds a {name}; choose another --out", folder.display())));
    }
    let writable = fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder));
    writable.map_err(|error| cannot_write(&folder, &error)).map(|_| folder)
}

fn cannot_write(folder: &Path, error: &io::Error) -> Failure {
    Failure::Unable(format!("cannot write in {}: {error}", folder.display()))
}

fn write_files(folder: &Path, run: &Run, result: &BenchResult) -> io::Result<()> {
    File::create_new(folder.join(PAGE))?.write_all(bench::page(run, result).as_bytes())?;
    run.frames.write_csv(BufWriter::new(File::create_new(folder.join(CSV))?))
}

/// Lets the menu list the run.
fn write_summary(folder: &Path, result: &BenchResult) -> io::Result<()> {
    let figures = result.figures().into_iter().chain(result.circumstances());
    let summary = GateSummary {
        is_passed: result.passed,
        verdict: result.verdict(),
        figures: figures.map(|(name, value)| (name.into(), value)).collect(),
        caveats: result.caveats.clone(),
        page: PAGE.into(),
    };
    Ok(serde_json::to_writer_pretty(File::create_new(folder.join(GateSummary::FILE))?, &summary)?)
}

fn print_result(result: &BenchResult) -> io::Result<()> {
    let mut out = terminal::stdout();
    for (name, value) in result.figures().into_iter().chain(result.circumstances()) {
        writeln!(out, "{name:<14}{value}")?;
    }
    writeln!(out, "\n{}", result.verdict())?;
    if result.acceptance_evidence {
        writeln!(out, "This run is acceptance evidence for this machine.")
    } else {
        writeln!(out, "Not acceptance evidence. {}", result.caveats.join(" "))
    }
}

fn simulate(options: &Options, scenario: &Scenario) -> Result<(), Failure> {
    let start = Instant::now();
    let memory = MemoryWatch::start();
    let mut app = headless(scenario);
    let mut workload = Workload::default();
    let mut session = Session::new(&mut app, drop);
    for _ in 0..Workload::SET_UP.0 + options.seconds * TICKS_PER_SECOND {
        workload.act(&mut session);
        session.tick();
    }
    let result = HeadlessResult {
        acceptance_evidence: false,
        wall_seconds: start.elapsed().as_secs_f64(),
        peak_memory_mib: memory.finish().into_iter().fold(0.0, f64::max),
        hash: session.snapshot().hash(),
        load: Load::new(&scenario.rules, workload.tally),
    };
    if options.json {
        return Ok(terminal::print_json(&result)?);
    }
    let HeadlessResult { wall_seconds, peak_memory_mib, hash, load, .. } = result;
    let seconds = options.seconds;
    let percent = 100.0 * load.full_load_share;
    Ok(writeln!(
        terminal::stdout(),
        "Simulated {seconds} s in {wall_seconds:.3} s and {peak_memory_mib:.0} MiB, {percent:.1}% of it at full load; hash \
         {hash}.\nNot acceptance evidence: nothing was drawn."
    )?)
}
