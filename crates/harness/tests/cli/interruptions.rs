//! Signals and failed writes leave every file whole, and no process behind.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};

use crate::*;

/// Runs a shell script in `folder`, with `hanoi` as its `$0`.
fn shell(folder: &TempDir, script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script, HANOI]).current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn signal_once_timing(mut child: Child, signal: &str) -> ExitStatus {
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notes.any(|line| line.unwrap().starts_with("Timing")));
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    child.wait_with_output().unwrap().status
}

/// A test that was started in the background, or under `nohup`, has had some signals ignored for it.
fn can_be_ended_by(signal: &str) -> bool {
    !Command::new("sh").args(["-c", &format!("kill -{signal} $$")]).status().unwrap().success()
}

#[test]
fn a_signal_ends_a_report_by_that_signal_and_leaves_the_previous_one_whole() {
    for (name, number) in [("HUP", 1), ("INT", 2), ("KILL", 9), ("TERM", 15)] {
        if can_be_ended_by(name) {
            let folder = saved_run(|_, text| text);
            let child = command("report --disks 1-6 --out .").current_dir(&folder).spawn().unwrap();
            assert_eq!(signal_once_timing(child, name).signal(), Some(number));
            assert!(files_in(&folder) == files_in(FIXTURE));
        }
    }
}

#[test]
fn an_ignored_hangup_stays_ignored() {
    let folder = TempDir::new().unwrap();
    let child = shell(&folder, r#"trap '' HUP; exec "$0" report --quick --disks 1-2 --out ."#)
        .spawn()
        .unwrap();
    assert!(signal_once_timing(child, "HUP").success());
}

#[test]
fn an_interruption_kills_what_a_runner_started() {
    let folder = TempDir::new().unwrap();
    // Each sleeper holds the test's own pipe open, so the test waits for any that is left alive.
    fs::write(
        folder.path().join("runner"),
        r#"(sleep 100; touch survived) & exec "$HANOI" runner"#,
    )
    .unwrap();
    let script = r#"exec 3>&1; HANOI="$0" exec "$0" report --disks 1-3 --runner 'a=sh runner'"#;
    assert_eq!(
        signal_once_timing(shell(&folder, script).spawn().unwrap(), "TERM").signal(),
        Some(15)
    );
    assert!(!folder.path().join("survived").exists());
}

#[test]
fn a_write_that_fails_leaves_the_earlier_files_whole() {
    let folder = saved_run(|_, text| text);
    hanoi_in(&folder, "plot .").exits(0);
    fs::write(folder.path().join("page.html"), "the earlier page").unwrap();
    let before = files_in(&folder);
    for (arguments, file) in [("study --out page.html", "page.html"), ("plot .", "report.")] {
        let script = format!(r#"trap '' XFSZ; ulimit -f 4; exec "$0" {arguments}"#);
        finish(&mut shell(&folder, &script), "").refuses_for(file);
        assert!(files_in(&folder) == before);
    }
}

#[test]
fn a_conversion_that_cannot_be_written_leaves_the_source_whole() {
    let folder = TempDir::new().unwrap();
    // The original fits the limit of 512 or 1024 bytes a block, and its loops do not.
    let function = |n| format!("fn f{n}(n:u8)->u8{{if n<2{{n}}else{{f{n}(n-1)+f{n}(n-2)}}}}\n");
    fs::write(folder.path().join("a.rs"), (0..40).map(function).collect::<String>()).unwrap();
    let before = files_in(&folder);
    let script = r#"trap '' XFSZ; ulimit -f 16; exec "$0" convert a.rs --write --allow-no-vcs"#;
    let outcome = finish(&mut shell(&folder, script), "");
    assert!(outcome.status > 0 && outcome.err.contains("too large"), "{outcome:#?}");
    assert!(files_in(&folder) == before);
}

#[test]
fn an_interrupted_conversion_leaves_no_draft_and_no_copy() {
    // The build script signals the converter in the middle of `cargo check`.
    let build = r#"fn main() {
        std::process::Command::new("sh").args(["-c", "kill -TERM $CONVERTER"]).status().unwrap();
    }"#;
    let folder = packages::package("2021", &[("src/lib.rs", convert::GCD), ("build.rs", build)]);
    let temporary = TempDir::new().unwrap();
    let script = r#"CONVERTER=$$ exec "$0" convert . --write --allow-no-vcs"#;
    let mut command = shell(&folder, script);
    let status = command.env("TMPDIR", temporary.path()).env_remove("CARGO_TARGET_DIR").output();
    assert_eq!(status.unwrap().status.signal(), Some(15));
    assert_eq!(files_in(folder.path().join("src"))["lib.rs"], convert::GCD);
    assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn many_jobs_need_little_memory() {
    let script = r#"ulimit -v 500000; exec "$0" verify --jobs 256 --disks 0-12 --solver counting,frame-stack"#;
    finish(&mut shell(&TempDir::new().unwrap(), script), "").exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_runner_leaves_nothing_behind_in_another_session() {
    let folder = TempDir::new().unwrap();
    // The sleeper holds the test's own pipe open, so the test waits if it is left alive.
    let runner = "setsid sh -c 'touch left; sleep 100; touch survived' &
        until [ -e left ]; do sleep 0.01; done";
    fs::write(folder.path().join("runner"), runner).unwrap();
    let script = r#"exec 3>&1; exec "$0" report --runner 'a=sh runner'"#;
    assert_eq!(shell(&folder, script).output().unwrap().status.code(), Some(2));
    assert!(folder.path().join("left").exists() && !folder.path().join("survived").exists());
}
