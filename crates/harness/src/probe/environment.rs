//! The machine and the build that this process runs on.

use hanoi_experiment::figures::{Build, Machine};
use hanoi_measure::{operating_system, processor_brand, processor_model};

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
    Machine {
        cpu: processor_brand().unwrap_or("unknown".to_owned()),
        cpu_model: processor_model(),
        cores: std::thread::available_parallelism().map_or(1, usize::from),
        system: operating_system(),
    }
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
