//! What the terminal and the browser both tell a player.

use std::io;

use crate::game::{Foul, Position};
use crate::grid::{Color, Point};
use crate::opening::Action;
use crate::record::{Format, Record, Writer};

/// The cells that the side to move may not take, and why.
pub fn fouls(position: &Position) -> impl Iterator<Item = (Point, Foul)> {
    let is_bound = position.outcome().is_none() && position.to_move() == Color::Black;
    position
        .size()
        .points()
        .filter(move |_| is_bound)
        .filter_map(|point| Some((point, position.foul(point)?)))
}

/// As in `h8` or `add two stones, g7, k9`.
pub fn in_words(actions: &[Action]) -> String {
    actions.iter().map(Action::to_string).collect::<Vec<_>>().join(", ")
}

/// The file of a game that a player saves. It names its rule, since it may be loaded beside any other.
pub fn saved_game(record: &Record, format: Format) -> io::Result<Vec<u8>> {
    let mut writer = Writer::new(Vec::new(), format).stating_rule();
    writer.write(record)?;
    Ok(writer.finish()?.0)
}
