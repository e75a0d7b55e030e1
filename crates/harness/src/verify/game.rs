//! One solver's game, from its first move to an account of what went wrong.

use hanoi_core::{Disks, Move, Peg};
use hanoi_referee::{Referee, Ruling, Terms};
use hanoi_text::count;

use super::outcome::Fault;
use crate::compiled::Stop;

/// A solver that has gone astray plays on, in case it breaks a rule too, for the length of the
/// right solution and this many moves more.
const GRACE_MOVES: u64 = 1000;

pub(crate) struct Game {
    referee: Referee,
    made: u64,
    most: u64,
    has_differed: bool,
    is_stopped: bool,
    findings: Vec<String>,
}

impl Game {
    pub(crate) fn new(disks: Disks) -> Self {
        Self {
            referee: Referee::new(disks),
            made: 0,
            most: disks.moves().saturating_add(GRACE_MOVES),
            has_differed: false,
            is_stopped: false,
            findings: Vec::new(),
        }
    }

    pub(crate) fn made(&self) -> u64 {
        self.made
    }

    /// Whether [`play`](Self::play) has said to stop.
    pub(crate) fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    #[inline]
    pub(crate) fn play(&mut self, next: Move) -> Result<(), Stop> {
        self.made += 1;
        let Ruling { due, illegal } = self.referee.judge(next);
        if due != Some(next) {
            self.note_difference(self.made, due, Some(next));
        }
        if let Some(illegal) = illegal {
            self.stop(format!("move {} is illegal: {illegal}", self.made))
        } else if self.made == self.most {
            self.stop(format!("it was cut off after {}", count(self.made, "move")))
        } else {
            Ok(())
        }
    }

    /// Ends the game for a reason other than its moves.
    #[cold]
    pub(crate) fn stop(&mut self, finding: String) -> Result<(), Stop> {
        self.findings.push(finding);
        self.is_stopped = true;
        Err(Stop)
    }

    /// The fault, if there was one, given the count that the solver returned.
    pub(crate) fn finish(mut self, returned: Option<u64>) -> Option<Fault> {
        if !self.is_stopped {
            self.judge_ending(returned);
        }
        if self.findings.is_empty() {
            return None;
        }
        Some(Fault::Wrong(Terms::default().account(&self.findings, self.referee.towers())))
    }

    fn judge_ending(&mut self, returned: Option<u64>) {
        if let Some(due) = self.referee.due() {
            self.note_difference(self.made + 1, Some(due), None);
        }
        let made = count(self.made, "move");
        match self.referee.towers().gathered_on() {
            Some(Peg::Right) => {}
            Some(peg) => {
                self.findings.push(format!("it ends with the tower on {peg}, not on right"))
            }
            None => self.findings.push(format!("it stops after {made}, with the tower unfinished")),
        }
        if returned != Some(self.made) {
            let returned = returned.map_or("none".to_owned(), |moves| moves.to_string());
            self.findings.push(format!("it made {made}, but returned a count of {returned}"));
        }
    }

    #[cold]
    fn note_difference(&mut self, number: u64, due: Option<Move>, got: Option<Move>) {
        if !self.has_differed {
            self.has_differed = true;
            let difference = Terms::default().difference(due, got);
            self.findings.push(format!("move {number} differs: {difference}"));
        }
    }
}
