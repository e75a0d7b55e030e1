//! The machine and the build that a run is made on.

use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::run::Environment;

pub(super) fn describe() -> Environment {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    Environment {
        compiler: env!("HANOI_COMPILER").to_owned(),
        profile: if cfg!(debug_assertions) { "debug" } else { env!("HANOI_PROFILE") }.to_owned(),
        opt_level: env!("HANOI_OPT_LEVEL").to_owned(),
        flags: env!("HANOI_FLAGS").to_owned(),
        target: env!("HANOI_TARGET").to_owned(),
        cpu: system.cpus().first().map_or("unknown", |cpu| cpu.brand().trim()).to_owned(),
        cores: std::thread::available_parallelism().map_or(1, usize::from),
        system: System::long_os_version().unwrap_or_else(|| std::env::consts::OS.to_owned()),
    }
}
