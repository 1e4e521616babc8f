//! Splits PGN into tokens.

use crate::game::{Error, parse_turns};
use crate::grid::{Color, Point};
use crate::record::text::is_blank;

#[derive(Clone)]
pub enum Token<'a> {
    Tag(&'a str, String),
    /// Of a move, or of a pair of moves.
    Number(usize),
    /// Of a pair, before its second move: `3...`.
    SecondHalf(usize),
    /// One word of moves, and any `!` or `?` after it.
    Moves(Vec<Option<Point>>, &'a str),
    /// `--`, which is a pass, or in an opening stands for a turn that laid no stone.
    Dashes,
    /// The colour that a player picks in an opening.
    Choice(Color),
    Comment(&'a str),
    /// A line that starts with `#`, as in a move list.
    Settings(&'a str),
    Open,
    Close,
    Result(&'a str),
    Bad(Error),
}

/// In characters. It keeps a file without line breaks from being searched to its end for each tag.
const MAX_TAG: usize = 1000;
pub const RESULTS: [&str; 7] = ["1-0", "0-1", "1/2-1/2", "*", "½-½", "0.5-0.5", "1/2"];

/// Whether a line starts with a tag, or with the first number and a move.
pub fn starts(line: &str) -> bool {
    let mut tokens = Tokens { rest: line, has_tags: false };
    match tokens.next() {
        Some(Token::Number(1)) => matches!(tokens.next(), Some(Token::Moves(..))),
        first => matches!(first, Some(Token::Tag(..))),
    }
}

#[derive(Clone)]
pub struct Tokens<'a> {
    pub rest: &'a str,
    /// After tags, a semicolon starts a comment, as PGN has it. Without them it parts moves, as in a list.
    pub has_tags: bool,
}

impl<'a> Tokens<'a> {
    pub fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start_matches(|c| is_blank(c) || c == ',' || (c == ';' && !self.has_tags));
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn take_until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(ends).unwrap_or(self.rest.len()))
    }

    fn line(&mut self) -> &'a str {
        self.take_until(|c| c == '\r' || c == '\n')
    }

    fn tag(&mut self) -> Token<'a> {
        let line = Self {
            rest: &self.rest[..self.rest.char_indices().nth(MAX_TAG).map_or(self.rest.len(), |(at, _)| at)],
            ..*self
        }
        .line();
        let parts = line[1..].split_once('"').filter(|(name, _)| {
            !name.trim().is_empty() && name.trim().chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        });
        if let Some((name, quoted)) = parts {
            let (mut chars, mut value) = (quoted.chars(), String::new());
            while let Some(c) = chars.next() {
                if let ('"', Some(rest)) = (c, chars.as_str().trim_start().strip_prefix(']')) {
                    self.take(line.len() - rest.len());
                    return Token::Tag(name.trim(), value);
                }
                value.extend(if c == '\\' { chars.next() } else { Some(c) });
            }
        }
        Token::Bad(Error::syntax(self.take(line.len()), "a tag such as [Black \"name\"]"))
    }

    fn comment(&mut self) -> Token<'a> {
        let text = &self.take_until(|c| c == '}')[1..];
        if self.rest.is_empty() {
            return Token::Bad(Error::malformed("the file is cut off inside this comment"));
        }
        self.take(1);
        Token::Comment(text.trim())
    }

    fn word(&mut self) -> Token<'a> {
        let is_end = |c: char| is_blank(c) || "{()[;".contains(c);
        let word = self.clone().take_until(is_end);
        let digits = word.bytes().take_while(u8::is_ascii_digit).count();
        let after = &self.rest[digits..];
        let rest = after.strip_prefix([')', ':', '、']).unwrap_or(after.trim_start_matches(['.', '…']));
        if let Ok(number) = word[..digits].parse()
            && !RESULTS.contains(&word)
            && (rest.len() < after.len() || digits == word.len())
        {
            self.rest = rest;
            return if after.starts_with("..") || after.starts_with('…') {
                Token::SecondHalf(number)
            } else {
                Token::Number(number)
            };
        }
        let word = self.take(word.len()).trim_end_matches(',');
        let (moves, judgement) = word.split_at(word.trim_end_matches(['!', '?']).len());
        match (word, word.parse(), parse_turns(moves)) {
            ("--", ..) => Token::Dashes,
            _ if RESULTS.contains(&word) => Token::Result(word),
            _ if word.starts_with('$') => Token::Comment(word),
            (_, Ok(color), _) => Token::Choice(color),
            (.., Ok(moves)) => Token::Moves(moves, judgement),
            _ => Token::Bad(Error::syntax(word, "a cell such as h8")),
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_blanks();
        Some(match self.rest.chars().next()? {
            '[' => self.tag(),
            '{' => self.comment(),
            ';' => Token::Comment(self.line()[1..].trim()),
            '#' => Token::Settings(self.line()),
            '(' | ')' => {
                if self.take(1) == "(" {
                    Token::Open
                } else {
                    Token::Close
                }
            }
            _ => self.word(),
        })
    }
}
