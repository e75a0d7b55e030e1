//! Checking the loops of a function of the user's against its recursion.

use anyhow::Result;
use hanoi_experiment::problem_info::ProblemInfo;
use hanoi_experiment::sizes::Size;
use hanoi_problem::{Contest, Judgement};

use super::outcome::{Fault, Outcome};
use super::schedule::{Player, play_all};

/// An outcome for each of the contest's loops.
pub(crate) fn verify_loops(
    problem: &ProblemInfo,
    contest: &Contest<'_, '_>,
    jobs: usize,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Vec<Outcome>> {
    let names: Vec<&str> = contest.loops.iter().map(|entrant| entrant.name.as_str()).collect();
    play_all(problem, &names, &contest.sizes(), jobs, || contest, progress)
}

impl Player for &Contest<'_, '_> {
    fn play(&mut self, solver: usize, size: Size, _: &mut dyn FnMut(u64)) -> Result<Option<Fault>> {
        Ok(match self.judge(&self.loops[solver], size)? {
            Judgement::Agrees => None,
            Judgement::Differs(account) => Some(Fault::Wrong(account)),
            Judgement::NotBuilt(account) => Some(Fault::NotBuilt(account)),
            Judgement::Failed(account) => Some(Fault::Crashed(account)),
            Judgement::Unsteady(account) => Some(Fault::Unsteady(account)),
        })
    }
}
