//! The specimen must stay a copy of the real functions, but for its typo.

use hanoi_core::Solver;
use hanoi_six_functions::{SixFunctions, SixFunctionsTypo};

fn functions(source: &str) -> Vec<&str> {
    let from_first = source.lines().skip_while(|line| !line.starts_with("fn "));
    from_first.take_while(|line| !line.starts_with("///")).collect()
}

#[test]
fn the_specimen_differs_in_one_line() {
    let (right, wrong) = (functions(SixFunctions::SOURCE), functions(SixFunctionsTypo::SOURCE));
    assert_eq!(right.len(), wrong.len());
    let differing: Vec<_> = right.iter().zip(&wrong).filter(|(a, b)| a != b).collect();
    assert_eq!(differing.len(), 1);
    assert!(differing[0].1.trim().starts_with("mid_to_left(disks, sink)"));
}
