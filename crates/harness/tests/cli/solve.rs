use std::io::{BufRead, BufReader, Read};

use crate::*;

#[test]
fn each_preset_has_its_own_line_and_pegs() {
    for (arguments, expected) in [
        ("", "move 1 from left to right\n"),
        ("--format arrow", "A ---> C\n"),
        ("--format pairs", "1 3\n"),
        ("--format csv", "step,disk,from,to\n1,1,left,right\n"),
        ("--format jsonl", "{\"step\":1,\"disk\":1,\"from\":\"left\",\"to\":\"right\"}\n"),
        ("--format '{{{step}}} {to}←{from}' --pegs '左,中,{to}'", "{1} {to}←左\n"),
        (
            "--format csv --pegs '=1+1,b,say \"c\"'",
            "step,disk,from,to\n1,1,'=1+1,\"say \"\"c\"\"\"\n",
        ),
    ] {
        assert_eq!(hanoi(&format!("solve 1 {arguments}")).exits(0), expected);
    }
    assert_eq!(hanoi("solve 0").exits(0), "");
}

#[test]
fn counting_takes_no_time_and_tells_the_truth() {
    for (arguments, count) in [
        ("64", "18446744073709551615"),
        ("64 --solver counting", "18446744073709551615"),
        ("5 --solver six-functions-typo", "35"),
        ("5 --skip 29 --take 9", "2"),
    ] {
        assert_eq!(hanoi(&format!("solve {arguments} --count")).exits(0).trim(), count);
    }
}

#[test]
fn slices_join_up_into_the_whole() {
    for route in ["", "--solver record-stack", "--solver closed-form"] {
        let slice = |range| hanoi(&format!("solve 5 --format csv {route} {range}")).exits(0);
        let parts = ["--take 9", "--skip 9 --take 1", "--skip 10", "--skip 31"].map(slice);
        assert_eq!(parts.concat(), slice(""));
    }
    assert_eq!(
        hanoi("solve 64 --skip 18446744073709551614").exits(0),
        "move 1 from mid to right\n"
    );
}

#[test]
fn every_route_gives_the_same_bytes() {
    let arguments = "solve 17 --pegs 左邊,b,the-third";
    let expected = hanoi(&format!("{arguments} --solver from-to-other")).exits(0);
    assert!(hanoi(&format!("{arguments} --plain-writes")).exits(0) == expected);

    let file = tempfile::NamedTempFile::new().unwrap();
    finish(command(arguments).stdout(file.reopen().unwrap()), "").exits(0);
    assert!(fs::read_to_string(file.path()).unwrap() == expected);

    // This reader takes small bites, and the last ones after the writer has gone.
    let mut writer = command(arguments).spawn().unwrap();
    let mut pipe = BufReader::with_capacity(999, writer.stdout.take().unwrap());
    let mut read = Vec::new();
    while read.len() + 2000 < expected.len() {
        pipe.read_until(b'\n', &mut read).unwrap();
    }
    assert!(writer.wait().unwrap().success());
    pipe.read_to_end(&mut read).unwrap();
    assert!(read == expected.as_bytes());
}

#[test]
fn a_closed_pipe_ends_64_disks_quietly() {
    let named = solver_names().into_iter().flat_map(|name| {
        ["solve 64", "trace 64", "trace 64 --json"]
            .map(|command| format!("{command} --solver {name}"))
    });
    for arguments in named.chain(["solve 64".into(), "solve 64 --plain-writes".into()]) {
        let mut child = command(&arguments).spawn().unwrap();
        assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(3).count(), 3);
        let output = child.wait_with_output().unwrap();
        let quiet = output.stderr.is_empty() || output.stderr.ends_with(b"only moves.\n");
        assert!(output.status.success() && quiet, "{arguments}: {output:?}");
    }
}

#[test]
fn at_gives_the_move_and_the_pegs_after_it() {
    assert_eq!(
        hanoi("at 3 4 --json").exits(0).trim(),
        r#"{"disk":3,"from":"left","to":"right","pegs":{"left":[],"mid":[2,1],"right":[3]}}"#
    );
    assert_eq!(
        hanoi("at 2 0 --json").exits(0).trim(),
        r#"{"disk":null,"from":null,"to":null,"pegs":{"left":[2,1],"mid":[],"right":[]}}"#
    );
}

#[cfg(unix)]
#[test]
fn an_output_that_is_open_only_for_reading_is_an_error() {
    let (reading_end, _writing_end) = std::io::pipe().unwrap();
    finish(command("solve 20").stdout(reading_end), "").refuses_for("cannot write the output");
}
