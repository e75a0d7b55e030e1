//! Text around a solution: what may pass as a title, and what must not pass at all.

use hanoi_check::{Given, Judgement, Verdict, check};

const SENTENCE: &str = "Move disk %d from %f to %t\n";
const THREE_DISKS: &str = "1AC 2AB 1CB 3AC 1BA 2BC 1AC";

fn spell(moves: &str, shape: &str) -> String {
    let line =
        |it: &str| shape.replace("%d", &it[..1]).replace("%f", &it[1..2]).replace("%t", &it[2..]);
    moves.split(' ').map(line).collect()
}

fn passed(text: &str) -> Option<Judgement> {
    check(text.as_bytes(), &Given::default()).ok().filter(|it| it.verdict == Verdict::Optimal)
}

#[test]
fn nothing_passes_with_a_stray_or_broken_move() {
    for (shape, before, after) in [
        ("%f ---> %t\n", "", "C -> D\n"),
        ("%f %t\n", "A D\n", ""),
        (SENTENCE, "Move disk 1 from A to C\n\n", ""),
        (SENTENCE, "", "C -> B\nC -> B\nC -> B\n"),
        (SENTENCE, "", "C -> B\nMoved the tower from A to C\n"),
        (SENTENCE, "", "Move disk -1 from A to C\n"),
        (SENTENCE, "", "Move disk 1 from C to\n"),
        (SENTENCE, "", "Move disk 1 to A\n"),
        (SENTENCE, "", "Iterative:\n1 -> 3\n1 -> 3\n"),
        (SENTENCE, "", "Iterative:\n1 3\n1 2\n1 2\n1 3\n1 2\n1 3\n1 3\n"),
    ] {
        let text = format!("{before}{}{after}", spell(THREE_DISKS, shape));
        assert!(passed(&text).is_none(), "{text}");
    }
}

#[test]
fn what_the_text_leaves_open_is_noted() {
    for (title, shape, note) in [
        ("Hanoi, 3 disks, A -> C\n", "%f -> %t\n", "heading"),
        ("将3个盘子从A移动到C的步骤：\n", "从%f移动到%t\n", "heading"),
        ("", "Put disk %d onto %t (was on %f)\n", "no known word"),
        ("", "Move disk None from %f to %t\n", "only the pegs"),
        ("", "Move disk -%d from %f to %t\n", "only the pegs"),
    ] {
        let judgement = passed(&format!("{title}{}", spell(THREE_DISKS, shape))).expect(shape);
        assert!(judgement.notes.concat().contains(note), "{judgement}");
    }
}

#[test]
fn words_may_put_the_destination_first() {
    for shape in ["Disk %d goes into %t out of %f\n", "Disk %d: destination %t, source %f\n"] {
        assert!(passed(&spell(THREE_DISKS, shape)).is_some(), "{shape}");
        assert!(passed(&spell("1CA 2BA 1BC 3CA 1AB 2CB 1CA", shape)).is_none(), "{shape}");
    }
}

#[test]
fn a_lone_move_under_a_heading_is_a_solution() {
    let each = [THREE_DISKS, "1AC", "1AB 2AC 1BC"].map(|moves| spell(moves, SENTENCE));
    assert_eq!(passed(&each.join("Next:\n")).unwrap().solutions.len(), 3);
}

#[test]
fn any_cell_may_be_quoted() {
    let table = "disk,from,to\n1,A,\"B\"\n2,A,C\n1,B,C\n";
    assert!(passed(table).is_some());
    assert!(passed(&format!("{table}1,\"C\",A\n")).is_none());
}
