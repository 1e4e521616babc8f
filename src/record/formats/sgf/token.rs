//! Splits SGF into tokens, on bytes, so that the moves do not depend on the charset.
//!
//! In GBK, Big5 and Shift-JIS the second byte of a character can be `]` or `\`, and real files often declare
//! the wrong charset or none. So after a byte outside ASCII, a `]` ends its value only if SGF goes on from there.

pub enum Token<'a> {
    Open,
    Close,
    Node,
    /// A property's name in capitals, and one of its values, still encoded and escaped.
    Value(String, &'a [u8]),
}

#[derive(Clone)]
pub struct Tokens<'a> {
    bytes: &'a [u8],
    offset: usize,
    /// Where the latest token starts.
    pub start: usize,
    /// The property to which a further value belongs.
    name: Option<String>,
    /// Then no `]` is half of a character.
    is_utf8: bool,
}

/// Whether a game starts on one of the lines.
pub fn is_sgf(bytes: &[u8]) -> bool {
    let mut lines = bytes.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii);
    lines.any(|line| line.starts_with(b"(;") || line == b"(")
}

impl<'a> Tokens<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0, start: 0, name: None, is_utf8: str::from_utf8(bytes).is_ok() }
    }

    /// Skips the text between games, and tells whether another follows.
    pub fn find_game(&mut self) -> Result<bool, &'static str> {
        loop {
            self.start = self.offset;
            match &self.bytes[self.offset..] {
                [] => return Ok(false),
                [b'(', rest @ ..] if matches!(rest.trim_ascii_start(), [] | [b';', ..]) => return Ok(true),
                [b'[', ..] => return Err("a property stands outside a game, which starts with \"(;\""),
                _ => self.offset += 1,
            }
        }
    }

    /// The next token inside a game.
    pub fn next(&mut self) -> Result<Token<'a>, &'static str> {
        let rest = self.bytes[self.offset..].trim_ascii_start();
        self.start = self.bytes.len() - rest.len();
        let token = match rest.first() {
            None => return Err("the file is cut off inside a game"),
            Some(b'(') => Token::Open,
            Some(b')') => Token::Close,
            Some(b';') => Token::Node,
            Some(_) => return self.value(rest),
        };
        self.offset = self.start + 1;
        self.name = None;
        Ok(token)
    }

    fn value(&mut self, rest: &'a [u8]) -> Result<Token<'a>, &'static str> {
        const NO_PROPERTY: &str = "expected a property such as B[hh]";
        let (letters, rest) = split_name(rest);
        if !letters.is_empty() {
            self.name = Some(name(letters));
        }
        let (name, rest) = match (self.name.clone(), rest) {
            (_, []) => return Err("the file is cut off inside a game"),
            (Some(name), [b'[', rest @ ..]) => (name, rest),
            _ => return Err(NO_PROPERTY),
        };
        // People leave brackets in comments unescaped, so `][` in one starts no second value.
        let length = value_length(rest, self.is_utf8 && name != "C" && name != "GC");
        let value = &rest[..length.ok_or("the file is cut off inside this property")?];
        if ends_in_move(value) {
            return Err("this property lacks its \"]\" and runs into a move");
        }
        self.offset = self.bytes.len() - rest.len() + value.len() + 1;
        Ok(Token::Value(name, value))
    }
}

/// The letters at the start, and what follows them and any space.
fn split_name(bytes: &[u8]) -> (&[u8], &[u8]) {
    let (letters, rest) = bytes.split_at(bytes.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
    (letters, rest.trim_ascii_start())
}

/// Old files spell names out, and then only the capitals count: `AddBlack` is `AB`.
fn name(letters: &[u8]) -> String {
    let is_spelt_out = letters.len() > 2 && letters.iter().any(u8::is_ascii_uppercase);
    let counts = |letter: &&u8| !is_spelt_out || letter.is_ascii_uppercase();
    letters.iter().filter(counts).map(|letter| char::from(letter.to_ascii_uppercase())).collect()
}

fn value_length(bytes: &[u8], may_be_list: bool) -> Option<usize> {
    let (mut backslashes, mut after_ascii) = (0, true);
    for (index, &byte) in bytes.iter().enumerate() {
        if byte == b']' {
            let rest = &bytes[index + 1..];
            // A damaged move must be an error, and not become a part of the comment before it.
            let before_move = backslashes == 0 && matches!(rest, [b';', b'B' | b'W', ..]);
            let is_plain = after_ascii || (may_be_list && rest.trim_ascii_start().starts_with(b"["));
            let ends = if is_plain { backslashes % 2 == 0 } else { before_move || sgf_goes_on(rest) };
            if ends {
                return Some(index);
            }
        }
        if byte == b'\\' {
            backslashes += 1;
        } else {
            (backslashes, after_ascii) = (0_usize, byte.is_ascii());
        }
    }
    None
}

/// Whether these bytes can follow a value: a property comes next, or the end of the file.
fn sgf_goes_on(bytes: &[u8]) -> bool {
    // A byte-order mark and Ctrl-Z may stand between games.
    let is_structure = |byte: &&u8| byte.is_ascii_whitespace() || b";()\x1a".contains(byte);
    let mut rest = &bytes[bytes.iter().take_while(is_structure).count()..];
    if let Some(after) = rest.strip_prefix("\u{feff}".as_bytes()) {
        rest = &after[after.iter().take_while(is_structure).count()..];
    }
    let (letters, [b'[', value @ ..]) = split_name(rest) else { return rest.is_empty() };
    match letters {
        // A move has no escapes, but one that is quoted in a comment has.
        b"B" | b"W" | b"b" | b"w" => {
            !value.iter().take(3).take_while(|&&byte| byte != b']').any(|&byte| byte == b'\\')
        }
        // The only lists of text are labels, such as `[hh:A]`.
        [] => value.get(2) == Some(&b':'),
        _ => letters.len() <= 2 || letters[0].is_ascii_uppercase(),
    }
}

/// Whether a value ends like `B[hh`, and so has taken the bracket of a move for its own.
fn ends_in_move(value: &[u8]) -> bool {
    matches!(value, [.., b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z'])
}
