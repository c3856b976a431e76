//! What the benchmark ran on, and how much memory it took.

use std::{
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use serde::Serialize;
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};
use wgpu_types::{AdapterInfo, DeviceType};

const MIB: u64 = 1 << 20;
pub(super) const NO_GPU: &str = "none";
const UNKNOWN: &str = "unknown";

#[derive(Debug, Clone, Serialize)]
pub struct Machine {
    pub cpu: String,
    pub gpu: String,
    pub driver: String,
    pub software_renderer: bool,
    pub ram_mib: u64,
    pub os: String,
    /// "release" or "debug".
    pub profile: &'static str,
}

impl Machine {
    pub fn this(adapter: Option<&AdapterInfo>) -> Self {
        let wanted =
            RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()).with_memory(MemoryRefreshKind::everything());
        let system = System::new_with_specifics(wanted);
        let brand = system.cpus().first().map_or(UNKNOWN, |cpu| cpu.brand().trim());
        // On Windows the kernel's version is the build number.
        let [os, kernel] =
            [System::long_os_version(), System::kernel_version()].map(|part| part.unwrap_or(UNKNOWN.into()));
        Self {
            cpu: format!("{brand}, {} threads", system.cpus().len()),
            gpu: adapter.map_or(NO_GPU.into(), |adapter| adapter.name.clone()),
            driver: adapter.map_or(NO_GPU.into(), |adapter| {
                format!("{} {} ({:?})", adapter.driver, adapter.driver_info, adapter.backend).trim().into()
            }),
            software_renderer: adapter.is_some_and(|adapter| adapter.device_type == DeviceType::Cpu),
            ram_mib: system.total_memory() / MIB,
            os: format!("{os}, {} {kernel}", if cfg!(windows) { "build" } else { "kernel" }),
            profile: if cfg!(debug_assertions) { "debug" } else { "release" },
        }
    }
}

/// Samples this process's resident memory on a thread of its own, so that no frame waits for it.
pub struct MemoryWatch {
    stop: Sender<()>,
    thread: JoinHandle<Vec<f64>>,
}

impl MemoryWatch {
    pub(super) const EVERY: Duration = Duration::from_secs(1);

    pub fn start() -> Self {
        let (stop, stopped) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut system = System::new();
            let mut samples = Vec::from_iter(resident_mib(&mut system));
            while stopped.recv_timeout(Self::EVERY) == Err(RecvTimeoutError::Timeout) {
                samples.extend(resident_mib(&mut system));
            }
            samples.extend(resident_mib(&mut system));
            samples
        });
        Self { stop, thread }
    }

    /// Stops sampling and returns the samples in MiB, including one from the start and one from the end.
    pub fn finish(self) -> Vec<f64> {
        drop(self.stop);
        self.thread.join().unwrap_or_default()
    }
}

fn resident_mib(system: &mut System) -> Option<f64> {
    let me = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[me]),
        false,
        ProcessRefreshKind::nothing().with_memory(),
    );
    Some(system.process(me)?.memory() as f64 / MIB as f64)
}
