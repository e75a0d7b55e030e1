//! What the recursions work on. The functions are `#[inline]`, so that they cost the same in every
//! crate that calls them.

/// A link of a list.
pub struct Node {
    /// Its number.
    pub value: u64,
    /// The rest of the list.
    pub next: Option<Box<Node>>,
}

/// Adds a number to a checksum. The order matters, so a compiler cannot turn a recursion that mixes
/// on its way back into a loop that mixes on its way out.
#[inline]
pub fn mix(checksum: u64, value: u64) -> u64 {
    checksum.rotate_left(5).wrapping_add(value)
}

/// A sum, as a tree.
pub enum Expr {
    /// A leaf.
    Number(i64),
    /// Two smaller sums.
    Add(Box<Expr>, Box<Expr>),
}

/// The sum does not fit in an `i64`.
#[derive(Debug, PartialEq)]
pub struct Overflow;

/// A place in arithmetic such as `1+2*(3+4)`.
pub struct Parser<'a> {
    text: &'a [u8],
    at: usize,
}

/// The text has something else than the grammar needs.
#[derive(Debug, PartialEq)]
pub struct Unexpected {
    /// Where, in bytes.
    pub at: usize,
}

impl<'a> Parser<'a> {
    /// The start of `text`.
    #[inline]
    pub fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), at: 0 }
    }

    /// Steps over `symbol` if it comes next.
    #[inline]
    pub fn eat(&mut self, symbol: u8) -> bool {
        let is_next = self.text.get(self.at) == Some(&symbol);
        if is_next {
            self.at += 1;
        }
        is_next
    }

    /// Steps over `symbol`, which must come next.
    #[inline]
    pub fn expect(&mut self, symbol: u8) -> Result<(), Unexpected> {
        if self.eat(symbol) { Ok(()) } else { Err(Unexpected { at: self.at }) }
    }

    /// Steps over a digit, which must come next.
    #[inline]
    pub fn digit(&mut self) -> Result<u64, Unexpected> {
        let Some(digit @ b'0'..=b'9') = self.text.get(self.at) else {
            return Err(Unexpected { at: self.at });
        };
        self.at += 1;
        Ok(u64::from(digit - b'0'))
    }
}
