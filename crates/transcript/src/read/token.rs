//! Cutting text into numbers, words and symbols.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    Number,
    /// A word of one letter, which is what most pegs are called.
    Letter,
    Word,
    /// One character of a script that is written without spaces, or a pictograph.
    Wide,
    Symbol(char),
}

impl Class {
    #[inline]
    pub(super) fn of(c: char) -> Self {
        match c {
            '0'..='9' => Self::Number,
            'a'..='z' | 'A'..='Z' | '_' => Self::Word,
            '\0'..='\x7f' => Self::Symbol(c),
            // This range includes the combining marks that words of these scripts contain.
            '\u{c0}'..='\u{1fff}' => Self::Word,
            c if c.is_alphanumeric() || c >= '\u{1f000}' => Self::Wide,
            c => Self::Symbol(c),
        }
    }

    /// The class of a whole token or name.
    pub(super) fn of_text(text: &str) -> Self {
        match text.chars().next_back().map_or(Self::Word, Self::of) {
            Self::Word if text.chars().nth(1).is_none() => Self::Letter,
            class => class,
        }
    }

    /// Whether it would pass for a peg's name even if it never changed.
    pub(super) fn is_label(self) -> bool {
        matches!(self, Self::Number | Self::Letter)
    }

    pub(super) fn is_symbol(self) -> bool {
        matches!(self, Self::Symbol(_))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    pub(super) class: Class,
    pub(super) after_space: bool,
}

impl Token<'_> {
    pub(super) fn is_word(&self) -> bool {
        !self.class.is_symbol()
    }
}

/// Each name once, in the order in which to try them: `A1` before `A`.
pub(super) fn longest_first(mut names: Vec<String>) -> Vec<String> {
    names.sort_by_key(|name| (std::cmp::Reverse(name.len()), name.clone()));
    names.dedup();
    names
}

/// The tokens of `text`. Each of `phrases` is one token, wherever it stands.
pub(super) fn tokens<'a>(text: &'a str, phrases: &[String]) -> Vec<Token<'a>> {
    let phrase_at = |text: &str| phrases.iter().find(|phrase| text.starts_with(*phrase));
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(class) = rest.chars().next().map(Class::of) {
        let ends_token = |&(at, c): &(usize, char)| match class {
            Class::Number => Class::of(c) != class,
            Class::Word => !splits_word(rest, at) || phrase_at(&rest[at..]).is_some(),
            _ => true,
        };
        let end = rest.char_indices().skip(1).find(ends_token).map_or(rest.len(), |(at, _)| at);
        let word = &rest[..phrase_at(rest).map_or(end, String::len)];
        let is_name = phrase_at(rest).is_some() && word.parse::<u64>().is_err();
        let class = if is_name { Class::Letter } else { Class::of_text(word) };
        let after_space = text[..text.len() - rest.len()].ends_with(char::is_whitespace);
        tokens.push(Token { text: word, class, after_space });
        rest = rest[word.len()..].trim_start();
    }
    tokens
}

/// Whether `at` lies inside a number or inside a word of a script that uses spaces. A capital
/// followed by a small letter starts a word, as in `to CMove disk`.
#[inline]
pub(super) fn splits_word(text: &str, at: usize) -> bool {
    let is_gap = |at: usize| text.as_bytes().get(at).is_none_or(|&byte| byte < b'0');
    if is_gap(at) || is_gap(at.wrapping_sub(1)) {
        return false;
    }
    let mut after = text[at..].chars();
    match (text[..at].chars().next_back().map(Class::of), after.next()) {
        (Some(Class::Number), Some(next)) => next.is_ascii_digit(),
        (Some(Class::Word), Some(next)) if Class::of(next) == Class::Word => {
            !(next.is_uppercase() && after.next().is_some_and(char::is_lowercase))
        }
        _ => false,
    }
}
