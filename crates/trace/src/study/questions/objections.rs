//! Why a guess is not what happens next.

use hanoi_core::Peg;
use hanoi_text::count;

use super::question::{Question, describe, is_same_kind, spare};
use crate::step::{Action, Step, label};

impl Question<'_> {
    pub(super) fn objection(&self, guess: Action) -> String {
        self.reason_against(guess).unwrap_or_else(|| self.when_it_happens(guess))
    }

    /// What the disks and the stack have to say against a guess.
    fn reason_against(&self, guess: Action) -> Option<String> {
        let answer = self.future[0].action;
        let last = self.past.last();
        let stands_on = |disks, peg| last.is_some_and(|step| step.stands_on(disks, peg));
        match (guess, answer) {
            (Action::Move(next), _) => match self.broken_rule(next) {
                Some(rule) => Some(format!("That would break a rule: {rule}.")),
                None if self.towers.next_toward(Peg::Right) != Some(next) => {
                    Some("That move is legal, but it is not on the shortest way.".to_owned())
                }
                None => None,
            },
            (Action::Pop(frame) | Action::Flag(frame) | Action::Return(frame, _), _)
                if Some(frame) != last?.below_top(0) =>
            {
                Some(format!("{} is not on top of the stack.", label(frame)))
            }
            (Action::Return(frame, _), Action::Return(_, Some(moves))) => {
                Some(format!("{} has made {}.", label(frame), count(moves, "move")))
            }
            (Action::Return(frame, _), _) if !stands_on(frame.disks, frame.to) => {
                Some(format!("Its tower does not stand on {} yet.", frame.to))
            }
            (Action::Flag(frame), _) if !stands_on(frame.disks.saturating_sub(1), spare(frame)) => {
                Some(format!(
                    "Its first half is not over: the smaller disks are not all on {}.",
                    spare(frame)
                ))
            }
            (Action::Call(wrong), Action::Call(right))
            | (Action::Push(wrong), Action::Push(right))
                if (wrong.disks, wrong.from) == (right.disks, right.from) =>
            {
                Some(format!("The target is {}; {} is only the spare peg.", right.to, wrong.to))
            }
            (Action::Call(frame), _) if frame.disks > 0 && !stands_on(frame.disks, frame.from) => {
                Some(format!("That tower does not stand on {} now.", frame.from))
            }
            (Action::Count(_), Action::Count(_)) => Some("The counter goes up by one.".to_owned()),
            _ => None,
        }
    }

    fn when_it_happens(&self, guess: Action) -> String {
        let text = describe(guess);
        let is_guess =
            |step: &Step| is_same_kind(step.action, guess) && describe(step.action) == text;
        let since = self.past.iter().rev().position(is_guess).map(|steps| steps as u64 + 1);
        let until = self.future.iter().position(is_guess).map(|steps| steps as u64);
        // An entry that is on the stack has yet to come off, whatever an earlier one like it did.
        let since = since
            .filter(|_| !matches!(guess, Action::Pop(_) | Action::Flag(_) | Action::Return(..)));
        match (since, until) {
            (Some(1), _) => "That has just happened.".to_owned(),
            (Some(since), until) if until.is_none_or(|until| since < until) => {
                format!("That happened {} ago.", count(since, "step"))
            }
            (_, Some(until)) => format!("That comes {} later.", count(until, "step")),
            _ => "That is no part of the work that is left.".to_owned(),
        }
    }
}
