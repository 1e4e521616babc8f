//! Reads a results file's games, without the checks that a tournament needs.

use serde::Deserialize;
use serde_json::Value;

use super::game::MatchGame;
use super::header::{FORMAT, MatchHeader, MatchInfo, check_version};
use crate::game::Error;
use crate::record::formats::Games;
use crate::record::{ReadOptions, text};

pub fn is_match_results(bytes: &[u8]) -> bool {
    let first = serde_json::Deserializer::from_slice(bytes).into_iter::<Value>().next();
    first.is_some_and(|value| value.is_ok_and(|header| header["format"] == FORMAT))
}

/// The games in the order of the schedule, and then an error for each bad line. A game that is there twice, as
/// when files were joined, counts once. The games of a late entrant follow those of the league that it joined.
pub fn read(text: &str, options: ReadOptions) -> Games<'_> {
    let (mut headers, mut current, mut info) = (vec![MatchHeader::default()], 0, MatchInfo::default());
    let (mut games, mut errors) = (Vec::new(), Vec::new());
    for (number, line) in text::lines(whole_lines(text)) {
        let value = serde_json::from_str::<Value>(line).unwrap_or_default();
        if value["format"] != FORMAT {
            match MatchGame::deserialize(value) {
                Ok(game) => games.push((current, game, number)),
                Err(error) => {
                    errors.push(Error::Malformed(format!("it is not a game: {error}")).in_line(number))
                }
            }
            continue;
        }
        match check_version(&value).and_then(|()| MatchHeader::deserialize(&value).map_err(Error::malformed))
        {
            Ok(header) => {
                info.update(&header.info);
                current =
                    headers.iter().position(|known| known.setup == header.setup).unwrap_or(headers.len());
                headers.extend((current == headers.len()).then_some(header));
            }
            Err(error) => {
                errors.push(error.in_line(number));
                break;
            }
        }
    }
    for header in &mut headers {
        (header.setup.rule, header.info) = (options.rule.unwrap_or(header.setup.rule), info.clone());
    }
    games.sort_by_key(|(header, game, _)| (*header, game.number));
    games.dedup_by(|a, b| (a.0, &a.1) == (b.0, &b.1));
    let records = games.into_iter().map(move |(header, game, number)| {
        game.record(&headers[header]).checked().map_err(|error| error.in_line(number))
    });
    Box::new(records.chain(errors.into_iter().map(Err)))
}

/// The text without a torn last line. Only the start of a line of ours counts as one, so that another
/// program's file is refused and not cut.
pub fn whole_lines(text: &str) -> &str {
    let (whole, last) = text.split_at(text.rfind('\n').map_or(0, |at| at + 1));
    let header = format!(r#"{{"format":"{FORMAT}""#);
    let is_ours = !whole.trim().is_empty() || header.starts_with(last) || last.starts_with(&header);
    // A power cut can leave zeros where the end of the file should be.
    let is_torn = serde_json::from_str::<Value>(last.trim_end_matches('\0'))
        .is_err_and(|error| error.is_eof())
        || last.ends_with('\0');
    if is_ours && is_torn { whole } else { text }
}
