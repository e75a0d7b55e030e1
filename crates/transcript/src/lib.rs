//! Moves to text, and text to moves.
//!
//! A [`Format`] is a preset or a template, the same for writing and reading. A [`Formatter`] writes
//! it; a [`Reader`] finds it in whatever a program printed, or infers it.
//!
//! ```
//! use hanoi_core::{Move, Peg};
//! use hanoi_transcript::{Formatter, Reader};
//!
//! let formatter = Formatter::new(&"arrow".parse()?, None)?;
//! let mut line = Vec::new();
//! formatter.write(1, Move::new(1, Peg::Left, Peg::Right), &mut line)?;
//! assert_eq!(line, b"A ---> C\n");
//!
//! let reader = Reader::new("How many? x => y\nx => z\ny => z\n".as_bytes())?;
//! assert_eq!(reader.infer()?.templates(), ["{from} => {to}"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod format;
mod peg_names;
mod quoting;
mod read;
mod write;

pub use format::{Format, FormatError};
pub use peg_names::PegNames;
pub use quoting::{from_spreadsheet_cell, to_spreadsheet_cell};
pub use read::{Lookalike, ReadError, Reader, Reading, Skipped, WrittenMove};
pub use write::Formatter;
