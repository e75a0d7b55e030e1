use serde_json::{Value, json};

use crate::*;

fn events(solver: &str) -> Vec<Value> {
    let lines = hanoi(&format!("trace 3 --json --solver {solver}")).exits(0);
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_solvers_trace_holds_its_moves() {
    for solver in solver_names() {
        let events = events(&solver);
        assert!(events.iter().all(|event| event["stack"].is_array()));
        let moves = events.iter().filter(|event| event["event"] == "move");
        let line = |m: &Value| {
            format!("move {} from {} to {}\n", m["disk"], m["from"], m["to"]).replace('"', "")
        };
        assert_eq!(moves.map(line).collect::<String>(), hanoi("solve 3").exits(0), "{solver}");
    }
}

#[test]
fn each_stack_is_in_its_solvers_own_terms() {
    let first =
        |solver, event| events(solver).into_iter().find(|each| each["event"] == event).unwrap();
    assert_eq!(first("six-functions", "move")["stack"][1]["name"], "left_to_mid");
    assert_eq!(first("record-stack", "flag")["stack"][1]["finished"], true);
    assert_eq!(first("program-counter", "update")["frame"]["resume"], "AfterFirst");
    assert_eq!(first("counting", "return")["returned"], 0);
    assert_eq!(first("closed-form", "move")["stack"][2], json!({ "disk": 1, "bit": 1 }));
    assert!(hanoi("trace 3 --solver parallel").err.contains("only moves"));
}

#[test]
fn the_study_page_is_one_small_file() {
    let folder = TempDir::new().unwrap();
    assert!(hanoi_in(&folder, "study").exits(0).contains("hanoi-study.html"));
    let page = &files_in(&folder)["hanoi-study.html"];
    assert!(page.len() < 3_000_000);
    assert!(solver_names().iter().all(|name| page.contains(&format!("\"name\":\"{name}\""))));
    assert_eq!(page.matches("</script>").count(), 2);
}
