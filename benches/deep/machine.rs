//! What the figures were measured on.

use std::process::Command;

use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// `AMD EPYC (family 25, model 1), linux, rustc 1.95.0`, less whatever cannot be found out.
pub(crate) fn describe() -> String {
    let cpus = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    let system = System::new_with_specifics(cpus);
    let brand = system.cpus().first().map_or("", |cpu| cpu.brand());
    let processor = format!("{} {}", brand.trim(), generation().unwrap_or_default());
    let parts = [processor.trim(), std::env::consts::OS, &compiler().unwrap_or_default()];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

/// Virtual machines give several generations the same brand.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn generation() -> Option<String> {
    let features = raw_cpuid::CpuId::new().get_feature_info()?;
    Some(format!("(family {}, model {})", features.family_id(), features.model_id()))
}

#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
fn generation() -> Option<String> {
    None
}

/// Under `cargo run`, this is the compiler that has just built the program.
fn compiler() -> Option<String> {
    let rustc = std::env::var_os("RUSTC").unwrap_or("rustc".into());
    let version = Command::new(rustc).arg("--version").output().ok()?.stdout;
    Some(String::from_utf8_lossy(&version).split(" (").next()?.trim().to_owned())
}
