//! The machine and the build that this process runs on.

use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::figures::{Build, Machine};

pub(crate) fn this_build() -> Build {
    let options = hanoi_codegen::options!();
    Build {
        compiler: env!("HANOI_COMPILER").to_owned(),
        profile: if cfg!(debug_assertions) { "debug" } else { env!("HANOI_PROFILE") }.to_owned(),
        opt_level: env!("HANOI_OPT_LEVEL").to_owned(),
        flags: env!("HANOI_FLAGS").to_owned(),
        target: env!("HANOI_TARGET").to_owned(),
        lto: lto(options).map(str::to_owned),
        codegen_units: codegen_units(options).map(str::to_owned),
        threads: Some(rayon::current_num_threads() as u64),
    }
}

/// A library is only prepared for link-time optimisation, so thin and fat look alike from here.
fn lto(options: &str) -> Option<&'static str> {
    options.lines().rev().find_map(|option| match option {
        "lto=off" | "lto=no" | "embed-bitcode=no" => Some("off"),
        _ if option.starts_with("lto") || option == "linker-plugin-lto" => Some("on"),
        _ => None,
    })
}

fn codegen_units(options: &str) -> Option<&str> {
    let given = options.lines().rev().find_map(|option| option.strip_prefix("codegen-units="));
    given.or((!options.is_empty()).then_some("default"))
}

pub(crate) fn this_machine() -> Machine {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand = system.cpus().first().map(|cpu| cpu.brand().trim());
    Machine {
        cpu: brand.filter(|brand| !brand.is_empty()).unwrap_or("unknown").to_owned(),
        cpu_model: cpu_model(),
        cores: std::thread::available_parallelism().map_or(1, usize::from),
        system: System::long_os_version().unwrap_or_else(|| std::env::consts::OS.to_owned()),
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn cpu_model() -> Option<String> {
    let features = raw_cpuid::CpuId::new().get_feature_info()?;
    Some(format!("family {}, model {}", features.family_id(), features.model_id()))
}

/// On ARM only the kernel may ask. Apple's brands name their generation anyway.
#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
fn cpu_model() -> Option<String> {
    let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let field =
        |name| Some(info.lines().find(|line| line.starts_with(name))?.split_once(':')?.1.trim());
    Some(format!("implementer {}, part {}", field("CPU implementer")?, field("CPU part")?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_read_as_cargo_passes_them() {
        let read = |options| (lto(options), codegen_units(options));
        assert_eq!(
            read("opt-level=3\nembed-bitcode=no\ncodegen-units=1"),
            (Some("off"), Some("1"))
        );
        assert_eq!(read("opt-level=3\nlinker-plugin-lto"), (Some("on"), Some("default")));
        assert_eq!(read(""), (None, None));
        assert!(this_build().codegen_units.is_some());
    }
}
