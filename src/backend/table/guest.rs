//! Someone at a table, and the limits on what they write.

use serde::{Deserialize, Serialize};

use super::refuse;
use crate::game::Error;

const MAX_NAME_CHARS: usize = 24;

/// Whoever knows the key is this guest, so it is shown to nobody.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guest {
    pub key: String,
    pub name: String,
}

impl Guest {
    pub fn check(&self) -> Result<(), Error> {
        if !(16..=64).contains(&self.key.len()) {
            return refuse("a guest's key has 16 to 64 characters");
        }
        check_text("name", &self.name, MAX_NAME_CHARS)
    }
}

pub fn check_text(what: &str, text: &str, most: usize) -> Result<(), Error> {
    if text.trim().is_empty() || text.chars().count() > most || text.contains(char::is_control) {
        return refuse(format!("a {what} is one line of 1 to {most} characters"));
    }
    Ok(())
}
