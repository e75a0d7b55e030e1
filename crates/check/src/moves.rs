//! The moves of a transcript, with a view of those to come.

use std::collections::VecDeque;
use std::io::Read;

use hanoi_text::count;
use hanoi_transcript::{ReadError, Reader, Reading, WrittenMove};

const MOST_MOVES: u64 = 1 << 26;

/// The moves end early at a limit, so that a fault before it still gets its verdict.
pub(crate) struct Moves<'a, R> {
    pub(crate) reader: Reader<R>,
    reading: &'a Reading,
    upcoming: VecDeque<WrittenMove>,
    /// How many moves each template has read.
    pub(crate) counts: Vec<u64>,
    /// The first few unread lines that look like moves, with the pegs that they name.
    pub(crate) lookalikes: Vec<(u64, (usize, usize))>,
    lookalikes_seen: u64,
    pub(crate) limit: Option<String>,
}

/// More lookalikes than this are commentary, and one of them is enough to show.
const MOST_LOOKALIKES: usize = 64;

impl<'a, R: Read> Moves<'a, R> {
    pub(crate) fn new(reader: Reader<R>, reading: &'a Reading) -> Self {
        let counts = vec![0; reading.templates().len()];
        Self {
            reader,
            reading,
            upcoming: VecDeque::new(),
            counts,
            lookalikes: Vec::new(),
            lookalikes_seen: 0,
            limit: None,
        }
    }

    #[inline]
    pub(crate) fn next(&mut self) -> Result<Option<WrittenMove>, ReadError> {
        self.upcoming.pop_front().map_or_else(|| self.read(), |next| Ok(Some(next)))
    }

    /// `next`, followed by the moves after it, to make `most` in all if there are that many.
    pub(crate) fn peek(
        &mut self,
        next: &WrittenMove,
        most: usize,
    ) -> Result<Vec<WrittenMove>, ReadError> {
        while self.upcoming.len() + 1 < most {
            let Some(later) = self.read()? else { break };
            self.upcoming.push_back(later);
        }
        Ok(std::iter::once(next).chain(&self.upcoming).cloned().collect())
    }

    #[inline]
    fn read(&mut self) -> Result<Option<WrittenMove>, ReadError> {
        if self.limit.is_some() {
            return Ok(None);
        }
        let next = self.reader.next_move(self.reading);
        let skipped = self.reader.skipped();
        if skipped.lookalikes > self.lookalikes_seen && self.lookalikes.len() < MOST_LOOKALIKES {
            self.lookalikes_seen = skipped.lookalikes;
            self.lookalikes
                .extend(skipped.lookalike_line.map(|line| (line, skipped.lookalike_pegs)));
        }
        match &next {
            Ok(Some(written)) if self.counts.iter().sum::<u64>() < MOST_MOVES => {
                self.counts[written.template] += 1
            }
            Ok(Some(_)) => {
                let most = count(MOST_MOVES, "move");
                self.limit =
                    Some(format!("the input has more than {most} (26 disks), which is the limit"));
            }
            Err(ReadError::Limit(limit)) => self.limit = Some(limit.clone()),
            Ok(None) | Err(_) => {}
        }
        if self.limit.is_some() { Ok(None) } else { next }
    }
}
