//! Records how the harness is compiled, because a saved run has to say so.

use std::env;
use std::process::Command;

fn main() {
    let setting = |name| env::var(name).unwrap_or_default();
    let version = Command::new(setting("RUSTC")).arg("--version").output().expect("rustc runs");
    for (name, value) in [
        ("COMPILER", String::from_utf8_lossy(&version.stdout).trim().to_owned()),
        ("PROFILE", setting("PROFILE")),
        ("OPT_LEVEL", setting("OPT_LEVEL")),
        ("TARGET", setting("TARGET")),
        ("FLAGS", setting("CARGO_ENCODED_RUSTFLAGS").replace('\x1f', " ")),
    ] {
        println!("cargo::rustc-env=HANOI_{name}={value}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
