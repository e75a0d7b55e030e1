use serde_json::{Value, json};

use crate::*;

#[test]
fn json_gives_graders_the_verdict_and_the_fault() {
    let typo = hanoi("solve 5 --solver six-functions-typo").exits(0);
    let found: Value =
        serde_json::from_str(&finish(&mut command("check --json"), &typo).exits(1)).unwrap();
    let expected = json!({
        "verdict": "illegal", "disks": 5, "source": "left", "target": "right", "moves": 35,
        "format": "move {disk} from {from} to {to}",
        "fault": { "move": 12, "line": 12, "reason": "disk 2 is not on top of mid" },
    });
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&found[key], value));
    assert_eq!(found["first_difference"]["move"], 11);
}

#[test]
fn a_longer_solution_passes_only_when_accepted() {
    let detour = "A ---> B\nB ---> C\n";
    assert!(finish(&mut command("check --format arrow"), detour).exits(1).starts_with("longer"));
    finish(&mut command("check --format arrow --accept-longer"), detour).exits(0);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let moves = hanoi("solve 3 --format '{from} \u{9b}\u{202e}\x07 {to}'").exits(0);
    for arguments in ["check", "check --json"] {
        let out = finish(&mut command(arguments), &moves).exits(0);
        assert!(out.is_ascii() && !out.contains('\x07'), "{out:?}");
    }
}

fn run(program: &str, flags: &str) -> Outcome {
    finish(command(&format!("check {flags}")).args(["--run", program]), "")
}

#[test]
fn run_finds_the_smallest_size_that_fails() {
    let solve = format!("{} solve {{n}}", shell_words::quote(HANOI));
    assert!(run(&solve, "").exits(0).starts_with("The program is right for 1-10 disks."));
    assert!(
        run(&format!("{solve} --solver six-functions-typo"), "")
            .exits(1)
            .contains("first fails at 5 disks")
    );
    assert!(run(&format!("{solve} --take 0"), "").exits(1).contains("incomplete: 1 disk"));
    let crash = run(&format!("{solve} --solver nobody"), "").exits(1);
    assert!(crash.contains("failed: 1 disk") && crash.contains("no solver is named"), "{crash}");
}

#[cfg(unix)]
mod with_a_shell {
    use super::*;

    fn script(text: &str, flags: &str) -> Outcome {
        run(&shell_words::join(["sh", "-c", text, HANOI]), flags)
    }

    #[test]
    fn a_target_that_follows_parity_is_caught() {
        let by_parity =
            r#"read n; [ $((n % 2)) = 1 ] && pegs=A,B,C || pegs=A,C,B; "$0" solve $n --pegs $pegs"#;
        assert!(script(by_parity, "").exits(1).contains("wrong-peg: 2 disks from A to C"));
    }

    #[test]
    fn the_command_meets_no_shell() {
        let folder = TempDir::new().unwrap();
        hanoi_in(&folder, "check --disks 1 --run 'true ; touch a > b'").exits(1);
        assert!(files_in(&folder).is_empty());
    }

    #[test]
    fn time_and_output_are_limited() {
        assert!(
            script("sleep 60", "--timeout 0.1 --disks 1")
                .exits(1)
                .contains("still running after 100ms")
        );
        assert!(script("yes", "--disks 1").exits(1).contains("more than the limit of 16 MiB"));
    }

    #[test]
    fn no_process_is_left_behind() {
        let folder = TempDir::new().unwrap();
        let late = folder.path().join("late");
        script(
            &format!(r#"(sleep 0.5; touch '{}') & "$0" solve {{n}}"#, late.display()),
            "--disks 3",
        )
        .exits(0);
        std::thread::sleep(std::time::Duration::from_secs(1));
        assert!(!late.exists());
    }
}
