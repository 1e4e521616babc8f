//! What players type, send and save.

use crate::backend::flip_attempt::Attempt;
use crate::game::parse_moves;
use crate::play::TimeControl;
use crate::puzzle::flip::State;
use crate::puzzle::tictactoe::{Mode, TicTacToe};

/// The input is a flip record, and then lines typed into each small game.
pub fn small_games(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let _ = (text.parse::<TimeControl>(), text.parse::<Mode>());
    let mut attempt = Attempt::from_bytes(bytes).unwrap_or_else(|_| Attempt::new(State::start()));
    for (ms, line) in (0..20).zip(text.lines()) {
        let _ = attempt.enter(line, ms);
    }
    assert_eq!(Attempt::from_bytes(&attempt.to_bytes()).unwrap(), attempt);

    let mode = ["00", "01", "10", "11"][bytes.len() % 4].parse().unwrap();
    let mut game = TicTacToe::new(3 + bytes.len() % 7, mode).unwrap();
    for point in parse_moves(&text).unwrap_or_default() {
        let is_legal = game.outcome().is_none() && game.free().iter().any(|free| free == point);
        assert_eq!(game.play(point).is_ok(), is_legal);
    }
}
