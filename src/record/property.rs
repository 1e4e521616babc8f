//! An SGF property that is kept as it came, and SGF's way of escaping text.

use crate::game::Error;

/// The properties that the fields of a [`Node`](super::Node) and its notes stand for, or that a writer makes.
const RESERVED: [&str; 10] = ["B", "W", "AB", "AW", "AE", "PL", "C", "FF", "CA", "SZ"];

/// One value of an SGF property. A list, such as `LN[aa:bb][cc:dd]`, is several of one name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Property {
    name: String,
    /// With SGF's escapes, since an escaped colon differs from one that parts the two halves of a value.
    escaped: String,
}

impl Property {
    /// The name must be of capital letters, and not that of a move, a set-up, a comment, `FF`, `CA` or `SZ`.
    pub fn new(name: &str, text: &str) -> Result<Self, Error> {
        if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_uppercase()) || RESERVED.contains(&name)
        {
            return Err(Error::syntax(name, "the name of an SGF property that has no field of its own"));
        }
        Ok(Self::from_text(name, text))
    }

    /// Such as `GN`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value, without escapes.
    pub fn text(&self) -> String {
        unescaped(&self.escaped).map(|(c, _)| c).collect()
    }

    pub(super) fn from_text(name: &str, text: &str) -> Self {
        Self { name: name.into(), escaped: escape(text.chars().map(|c| (c, false))) }
    }

    /// From the text between the brackets.
    pub(crate) fn from_sgf(name: &str, value: &str) -> Self {
        Self { name: name.into(), escaped: escape(unescaped(value)) }
    }

    pub(crate) fn escaped(&self) -> &str {
        &self.escaped
    }
}

/// Each character, and whether a backslash stood before it. One before a line break joins the two lines.
fn unescaped(value: &str) -> impl Iterator<Item = (char, bool)> {
    let mut chars = value.chars();
    std::iter::from_fn(move || {
        chars.next().and_then(|c| if c == '\\' { Some((chars.next()?, true)) } else { Some((c, false)) })
    })
    .filter(|&pair| pair != ('\n', true))
}

fn escape(chars: impl Iterator<Item = (char, bool)>) -> String {
    let mut value = String::new();
    for (c, was_escaped) in chars {
        // `[` needs no escape, but with one no reader can take text for a property.
        value.extend((matches!(c, '\\' | '[' | ']') || (c == ':' && was_escaped)).then_some('\\'));
        value.push(if matches!(c, '\0' | '\r') { ' ' } else { c });
    }
    value
}
