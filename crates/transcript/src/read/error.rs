//! Why text could not be read.

use std::io;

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
    /// No reading fits. The message says what the text lacks.
    #[error("{0}")]
    Unclear(String),
}
