//! A sliding window of clean text over a stream of bytes.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};

use anstream::adapter::StripStr;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::ReadError;

/// Colour codes and the like shrink to nothing, so they need a limit of their own.
const MOST_INVISIBLE_BYTES: usize = 16 << 20;

/// Decoded text without terminal codes, in which all white space is `' '` or `'\n'`.
pub(super) struct Text<R> {
    decoder: DecodeReaderBytes<R, Vec<u8>>,
    terminal_codes: StripStr,
    pub(super) window: String,
    pub(super) ended: bool,
    lines_dropped: u64,
    after_return: bool,
}

impl<R: Read> Text<R> {
    pub(super) fn new(input: R) -> Self {
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build(input);
        let (terminal_codes, window) = Default::default();
        Self {
            decoder,
            terminal_codes,
            window,
            ended: false,
            lines_dropped: 0,
            after_return: false,
        }
    }

    /// Drops the first `done` bytes, and reads until the window holds `wanted` or the input ends.
    pub(super) fn refill(&mut self, done: usize, wanted: usize) -> Result<(), ReadError> {
        self.lines_dropped += line_ends(&self.window[..done]);
        self.window.drain(..done);
        let mut chunk = vec![0; 16 << 10];
        let mut taken = 0;
        while self.window.len() < wanted && !self.ended {
            let length = match self.decoder.read(&mut chunk) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                result => result?,
            };
            self.ended = length == 0;
            self.append(&encoding_rs::UTF_8.decode_without_bom_handling(&chunk[..length]).0)?;
            taken += length;
            if taken > MOST_INVISIBLE_BYTES {
                let limit = "the input has 16 MiB of little but terminal codes, which is the limit";
                return Err(ReadError::Limit(limit.into()));
            }
        }
        Ok(())
    }

    fn append(&mut self, chunk: &str) -> Result<(), ReadError> {
        // A CRLF may be split between two chunks.
        let whole = chunk.strip_prefix('\n').filter(|_| self.after_return).unwrap_or(chunk);
        self.after_return = chunk.ends_with('\r');
        let chunk: &str = &match whole.contains('\r') {
            true => Cow::from(whole.replace("\r\n", "\n").replace('\r', "\n")),
            false => Cow::from(whole),
        };
        // The decoder marks what it cannot decode, and no text holds a NUL.
        let undecodable = [chunk.find('\0'), chunk.find(char::REPLACEMENT_CHARACTER)];
        if let Some(at) = undecodable.into_iter().flatten().min() {
            let line = self.lines_dropped + line_ends(&self.window) + line_ends(&chunk[..at]) + 1;
            return Err(ReadError::Encoding { line });
        }
        let is_plain =
            chunk.bytes().fold(true, |plain, b| plain & matches!(b, b' '..=b'~' | b'\n'));
        // Most text needs no more than this, which is several times faster.
        if is_plain && self.terminal_codes == StripStr::new() {
            self.window.push_str(chunk);
            return Ok(());
        }
        for visible in self.terminal_codes.strip_next(chunk) {
            self.window.extend(visible.chars().filter_map(|c| match c {
                '\u{feff}' | '\u{200b}' => None,
                c if c != '\n' && c.is_whitespace() => Some(' '),
                c => Some(c),
            }));
        }
        Ok(())
    }
}

#[inline]
pub(super) fn line_ends(text: &str) -> u64 {
    // Counting each short run in a byte lets the compiler use vector instructions.
    let in_run = |run: &[u8]| run.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    text.as_bytes().chunks(128).map(|run| u64::from(in_run(run))).sum()
}
