//! What flip records and stored tables share: JSON lines under a header that names a format and its version.

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::game::{Error, printable};

/// The header, of any version up to `newest`, and the later lines that are not blank, each with its number.
///
/// Text of another format is [`Error::Malformed`] as a whole. Any other error lies in a line.
pub fn read<'a, Header: DeserializeOwned>(
    text: &'a str,
    format: &str,
    newest: u32,
) -> Result<(Header, impl Iterator<Item = (usize, &'a str)>), Error> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let (number, first) = lines.next().unwrap_or((1, ""));
    let foreign = format!("line {number}: it is not the header of a {format} file");
    let value: Value = parse(first).map_err(|error| Error::Malformed(format!("{foreign}: {error}")))?;
    if value["format"] != format {
        return Err(Error::Malformed(foreign));
    }
    // The version is judged first, since another version may have other keys.
    let header = check_version(&value["version"], newest).and_then(|()| parse(first));
    Ok((header.map_err(|error| error.in_line(number))?, lines))
}

/// The parser's own "line 1" would mislead, so an error gives only the column.
pub fn parse<T: DeserializeOwned>(line: &str) -> Result<T, Error> {
    serde_json::from_str(line).map_err(|error| {
        let cause = error.to_string().replace(" at line 1 column", " at column");
        Error::Malformed(printable(&cause))
    })
}

fn check_version(found: &Value, newest: u32) -> Result<(), Error> {
    if (1..=newest).any(|version| *found == version) {
        return Ok(());
    }
    let known = if newest == 1 { "" } else { "up to " };
    Err(Error::Invalid(format!("its version is {found}, and this program reads {known}{newest}")))
}
