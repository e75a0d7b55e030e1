use crate::*;

#[test]
fn bad_input_gets_one_clear_message_and_exit_2() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    for (arguments, cause) in [
        ("solve 65", "from 0 to 64, not \"65\""),
        ("solve -1", "from 0 to 64, not \"-1\""),
        ("trace three", "from 0 to 64, not \"three\""),
        ("solve 3 --solver recordstack", "did you mean \"record-stack\""),
        ("verify --solver counting,memoised", "did you mean \"memoized\""),
        ("solve 3 --pegs A,B,A", "\"A\" is repeated"),
        ("solve 3 --pegs A,,C", "is empty"),
        ("solve 3 --format '{from} {to'", "never closed"),
        ("solve 3 --format '{from}{_}{to}'", "{_} is for reading"),
        ("solve 3 --skip 8", "--skip 8 is past the end"),
        ("solve 3 --take -1", "whole number"),
        ("solve 64 --solver counting --skip 2000000000", "leave out --solver"),
        ("solve 64 --solver six-functions-typo --count", "limited to 30 disks"),
        ("at 3 8", "move 8 is past the end: the solution for 3 disks has 7 moves"),
        ("verify --disks 9-3", "reversed; write 3-9"),
        ("verify --disks -3", "not \"-3\""),
        ("verify --disks 0-64", "limited to 34 disks"),
        ("verify --jobs 0", "--jobs"),
        ("report --disks 40", "limited to 28 disks"),
        ("report --workload hash", "visit, print"),
        ("report --out file/below", "cannot write to the folder"),
        ("study --out file/below", "cannot write"),
        ("report --runner python3", "give a label and a command"),
        ("report --runner ../up=x", "the label names a folder"),
        ("report --runner a=x --runner A=y", "two runners have the label"),
        ("report --runner a=", "runner a: the command is empty"),
        ("compare a", "from 2 to 24 runs"),
        ("plot nowhere", "run.json"),
        ("diff a b --fail-above NaN", "0 or more"),
        ("check nowhere", "cannot read nowhere"),
        ("check", "the input is empty"),
        ("check file --disks 1-3", "only with --run"),
        ("check file --from A --to A", "the same peg"),
        ("check file --disks 3 --format '{disk} {to}'", "needs both {from} and {to}"),
        ("check --run no-such-program", "cannot start \"no-such-program\""),
        ("check --run ''", "is empty"),
        ("check --run x --disks 1-40", "limited to 26 disks"),
    ] {
        hanoi_in(&folder, arguments).refuses_for(cause);
    }
    assert_eq!(files_in(&folder).len(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for arguments in [
        "solve 3",
        "solve 20",
        "solve 3 --solver counting",
        "trace 3",
        "list",
        "at 3 1",
        "completions zsh",
    ] {
        let full = fs::File::create("/dev/full").unwrap();
        finish(command(arguments).stdout(full), "").refuses_for("No space left");
    }
    hanoi("study --out /dev/full").refuses_for("No space left");
}
