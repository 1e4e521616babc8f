//! What `tengen play` shows.

use std::fmt;

use crate::app::cli::board::{Drawing, spaced};
use crate::backend::describe::fouls;
use crate::grid::Color;
use crate::opening::{Opening, Step};
use crate::play::Game;

pub const HELP: &str = "\
h8           play on a cell
hint         ask the engine
undo         take back your last move
draw         offer a draw
resign       give up this game
restart      begin again
save FILE    write the game as .sgf, .lib, .psq, .pgn or .txt
load FILE    go on with the first game of a file
quit         leave";

/// The board, the players and what the game waits for.
pub struct Screen<'a> {
    pub game: &'a Game,
    pub has_color: bool,
}

impl fmt::Display for Screen<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, position) = (self.game, self.game.position());
        let fouls: Vec<_> = fouls(position).map(|(point, _)| point).collect();
        let fifths = game.opening().map_or(&[][..], Opening::fifths);
        let moves = game.line().moves;
        let drawing = Drawing::new(position).mark(fouls.clone(), '!').mark(fifths.iter().copied(), '?');
        let drawing = drawing.frame(moves.last().copied().flatten());
        writeln!(f)?;
        if self.has_color { drawing.painted(&position.winning_line()).fmt(f) } else { drawing.fmt(f) }?;
        for color in Color::BOTH {
            let player = game.holder(color);
            let label = if self.has_color { ["Black", "White"] } else { ["Black (X)", "White (O)"] }[color];
            let clock = game.time_left(player).map(|left| left.as_millis().div_ceil(1000));
            let clock = clock.map(|seconds| format!("  {}:{:02}", seconds / 60, seconds % 60));
            let name = game.engine_name(player).unwrap_or("person".into());
            writeln!(f, "{label}: {name}{}", clock.unwrap_or_default())?;
        }
        for (legend, cells) in [("Forbidden (!)", &fouls[..]), ("On offer (?)", fifths)] {
            if !cells.is_empty() {
                writeln!(f, "{legend}: {}", spaced(cells))?;
            }
        }
        if let Some(prompt) = game.opening().filter(|_| !game.awaits_engine()).and_then(Opening::prompt) {
            writeln!(f, "{prompt}")?;
        }
        let words = match game.step() {
            Some(Step::Choose) => ": type black or white",
            Some(Step::ChooseOrAdd) => ": type black, white or add",
            Some(Step::ChooseOrOffer) => ": type black, white or ten",
            Some(Step::Declare(_)) => ": type the number",
            _ => "",
        };
        match game.turn() {
            Some(_) => writeln!(f, "Move {}. {}{words}.", moves.len() + 1, game.status()),
            None => writeln!(f, "Game over at move {}. {}.", moves.len(), game.status()),
        }
    }
}
