//! Text to moves.
//!
//! `text` cleans the bytes. `pattern` matches one template at one place, and `scan` walks the text
//! with a whole [`Reading`]. A reading comes from `names` when the template is given, and from
//! `infer` when it is not, which takes candidates from `shape` and has `fit` weigh them.

mod column;
mod fit;
mod infer;
mod names;
mod pattern;
mod reading;
mod scan;
mod shape;
mod text;
mod token;

use std::io::{self, Read};

pub use reading::Reading;
pub use scan::{Skipped, WrittenMove};

use crate::Format;
use scan::Scanner;
use text::Text;

/// How much text is studied to learn the template and the names of the pegs.
const SAMPLE_BYTES: usize = 64 << 10;
/// No move is longer than this, so a scan stops this far before the end of what has been read.
const LOOKAHEAD_BYTES: usize = 512 << 10;

/// Why text could not be read as moves.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input itself failed.
    #[error("cannot read the input: {0}")]
    Io(#[from] io::Error),
    /// The bytes are not text in a supported encoding.
    #[error(
        "line {line} is not text in a known encoding; it is either binary data or needs saving as \
         UTF-8 (or UTF-16 with a byte-order mark)"
    )]
    Encoding {
        /// The first line that cannot be decoded.
        line: u64,
    },
    /// The input is past a limit, and may well be endless.
    #[error("{0}")]
    Limit(String),
    /// No reading fits, or several do. The message says what would settle it.
    #[error("{0}")]
    Unclear(String),
}

/// Reads moves from a stream, in bounded memory.
pub struct Reader<R> {
    text: Text<R>,
    scanner: Scanner,
}

impl<R: Read> Reader<R> {
    /// Reads far enough into `input` to learn from it.
    pub fn new(input: R) -> Result<Self, ReadError> {
        let mut text = Text::new(input);
        text.refill(0, 2 * LOOKAHEAD_BYTES)?;
        Ok(Self { text, scanner: Scanner::default() })
    }

    /// Whether the input holds nothing but white space.
    pub fn is_blank(&self) -> bool {
        self.text.ended() && self.text.window().trim().is_empty()
    }

    /// Works out the template from the text: the shape that repeats is the move, and the parts of
    /// it that vary are its fields. Refuses where that leaves doubt.
    pub fn infer(&self) -> Result<Reading, ReadError> {
        let is_cut = self.sample().len() < self.text.window().len();
        let limit =
            if is_cut { " (inference is limited to the first 64 KiB of the input)" } else { "" };
        infer::infer(self.sample()).map_err(|doubt| ReadError::Unclear(doubt + limit))
    }

    /// Learns the names of the pegs and the numbering of the disks for the given formats.
    pub fn learn(&self, formats: &[Format]) -> Result<Reading, ReadError> {
        names::learn(self.sample(), formats).map_err(ReadError::Unclear)
    }

    /// Whether the first match of `reading` is a heading such as `Solving A -> C`, and no move.
    pub fn opens_with_heading(&self, reading: &Reading) -> bool {
        fit::opens_with_heading(&reading.first_moves(self.sample()))
    }

    /// The peg that the tower seems to start on, as an index into [`Reading::peg_names`].
    pub fn likely_source(&self, reading: &Reading) -> Option<usize> {
        fit::likely_source(&fit::moves_in(reading, self.sample()), reading.smallest_disk)
    }

    /// The next move in the text, or `None` at its end.
    pub fn next_move(&mut self, reading: &Reading) -> Result<Option<WrittenMove>, ReadError> {
        loop {
            let window = self.text.window();
            let margin = if self.text.ended() { 0 } else { LOOKAHEAD_BYTES };
            if let Some(written) = self.scanner.next(window, window.len() - margin, reading) {
                return Ok(Some(written));
            }
            self.scanner.check_limits().map_err(ReadError::Limit)?;
            if self.text.ended() {
                return Ok(None);
            }
            let done = self.scanner.release(window);
            self.text.refill(done, 2 * LOOKAHEAD_BYTES)?;
        }
    }

    /// What has been passed over so far.
    pub fn skipped(&self) -> Skipped {
        self.scanner.skipped
    }

    /// The start of the text, cut between words.
    fn sample(&self) -> &str {
        let window = self.text.window();
        if window.len() <= SAMPLE_BYTES {
            return window;
        }
        let end = (0..=SAMPLE_BYTES).rfind(|&at| window.is_char_boundary(at)).unwrap_or(0);
        let sample = &window[..end];
        let whole_line = sample.rfind('\n').filter(|&at| at > SAMPLE_BYTES / 2);
        whole_line.map_or(sample.trim_end_matches(char::is_alphanumeric), |at| &sample[..at])
    }
}
