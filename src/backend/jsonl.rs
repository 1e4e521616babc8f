//! What flip records and stored tables share: JSON lines under a header that names a format and its version.

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::game::{Error, printable};

/// The header, of any version up to `newest`, and the later lines that are not blank, each with its number.
pub fn read<'a, Header: DeserializeOwned>(
    text: &'a str,
    format: &str,
    newest: u32,
) -> Result<(Header, impl Iterator<Item = (usize, &'a str)>), Error> {
    let mut lines = lines(text);
    let (number, first) = lines.next().unwrap_or((1, ""));
    Ok((header(first, format, newest).map_err(|error| error.in_line(number))?, lines))
}

/// Whether the text's header names this format, whatever else is wrong with it.
pub fn is_of(text: &str, format: &str) -> bool {
    let header = lines(text).next().and_then(|(_, line)| parse::<Value>(line).ok());
    header.is_some_and(|header| header["format"] == format)
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty())
}

/// The parser's own "line 1" would mislead, so an error gives only the column.
pub fn parse<T: DeserializeOwned>(line: &str) -> Result<T, Error> {
    serde_json::from_str(line).map_err(|error| {
        let cause = error.to_string().replace(" at line 1 column", " at column");
        Error::Malformed(printable(&cause))
    })
}

/// The version is judged first, since another version may have other keys.
fn header<T: DeserializeOwned>(line: &str, format: &str, newest: u32) -> Result<T, Error> {
    let cause = match parse::<Value>(line) {
        Err(error) => format!("it is not the header of a {format} file: {error}"),
        Ok(value) if value["format"] != format => format!("it is not the header of a {format} file"),
        Ok(value) if !(1..=newest).any(|version| value["version"] == version) => {
            let known = if newest == 1 { "" } else { "up to " };
            format!("its version is {}, and this program reads {known}{newest}", value["version"])
        }
        Ok(_) => return parse(line),
    };
    Err(Error::Invalid(cause))
}
