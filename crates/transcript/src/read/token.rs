//! Cutting text into numbers, words and symbols.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    Digit,
    Letter,
    /// A letter of a script that is written without spaces, or a pictograph.
    Wide,
    Symbol(char),
}

impl Class {
    #[inline]
    pub(super) fn of(c: char) -> Self {
        match c {
            '0'..='9' => Self::Digit,
            'a'..='z' | 'A'..='Z' | '_' => Self::Letter,
            '\0'..='\x7f' => Self::Symbol(c),
            // This range includes the combining marks that words of these scripts contain.
            '\u{c0}'..='\u{1fff}' => Self::Letter,
            c if c.is_alphanumeric() || c >= '\u{1f000}' => Self::Wide,
            c => Self::Symbol(c),
        }
    }

    pub(super) fn is_symbol(self) -> bool {
        matches!(self, Self::Symbol(_))
    }
}

/// How finely text is cut. The finer grains find fields that are glued to their neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grain {
    Words,
    Letters,
    Characters,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) class: Class,
    pub(super) after_space: bool,
}

pub(super) fn tokens(text: &str, grain: Grain) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = text;
    loop {
        let start = rest.trim_start();
        let Some(first) = start.chars().next() else { return tokens };
        let class = Class::of(first);
        let whole_run = match grain {
            Grain::Words => !class.is_symbol(),
            Grain::Letters => class == Class::Digit,
            Grain::Characters => false,
        };
        let length = match whole_run {
            true => start.find(|c| Class::of(c) != class).unwrap_or(start.len()),
            false => first.len_utf8(),
        };
        tokens.push(Token { text: &start[..length], class, after_space: start.len() < rest.len() });
        rest = &start[length..];
    }
}

/// Whether `at` lies inside a number or inside a word of a script that uses spaces. A capital
/// followed by a small letter starts a word, as in `to CMove disk`.
#[inline]
pub(super) fn splits_word(text: &str, at: usize) -> bool {
    let mut after = text[at..].chars();
    let (Some(before), Some(next)) = (text[..at].chars().next_back(), after.next()) else {
        return false;
    };
    match (Class::of(before), Class::of(next)) {
        (Class::Digit, Class::Digit) => true,
        (Class::Letter, Class::Letter) => {
            !(next.is_uppercase() && after.next().is_some_and(char::is_lowercase))
        }
        _ => false,
    }
}
