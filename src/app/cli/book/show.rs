//! `tengen book show`.

use std::fmt;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde::Serialize;

use super::open_book;
use crate::app::cli::board::{Drawing, spaced};
use crate::app::cli::input::{InputArgs, Question};
use crate::app::cli::source::name;
use crate::app::page::TextTable;
use crate::app::stderr::tell;
use crate::book::{BookMove, Counts, Entry, Filter, GameInfo, Value};
use crate::game::{Position, printable};
use crate::grid::Color;

/// A proven position has a move for every cell, which only a script wants to see.
const MOST_MOVES: usize = 30;

#[derive(clap::Args)]
pub struct Show {
    book: PathBuf,
    #[command(flatten)]
    input: InputArgs,
    /// Count only the games of this player: a whole name, or a word of one
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// And only those in which the player held this colour: black or white
    #[arg(long = "as", value_name = "COLOUR", requires = "player")]
    color: Option<Color>,
}

impl Show {
    pub fn run(self) -> Result<ExitCode> {
        let (book, filter) = (open_book(&self.book)?, Filter { player: self.player, color: self.color });
        let mut other_board = book.sample_board().with_context(|| name(&self.book))?;
        self.input.answer_each(|Question { position, .. }| {
            let entry = book.entry(&position, &filter).with_context(|| name(&self.book))?;
            let is_unknown = entry.counts.games == 0 && entry.moves.is_empty() && entry.value.is_none();
            if let Some((rule, size)) =
                other_board.take_if(|board| is_unknown && *board != (position.rule(), position.size()))
            {
                tell!("note: the book has {rule} on {size}; --rule {rule} --size {size} asks for that");
            }
            Ok(Shown { entry, position })
        })
    }
}

#[derive(Serialize)]
struct Shown {
    #[serde(flatten)]
    entry: Entry,
    #[serde(skip)]
    position: Position,
}

/// For the side that it belongs to.
pub fn in_words(value: Option<Value>) -> String {
    let Some(Value { score, is_proven, .. }) = value else { return String::new() };
    match score.mate() {
        Some(plies) => {
            let (result, moves) = (if plies > 0 { "win" } else { "loss" }, plies.unsigned_abs().div_ceil(2));
            if is_proven {
                format!("proven {result} within {moves}")
            } else {
                format!("{result} in {moves}, unproven")
            }
        }
        None => format!("{:.1}%", 100.0 * score.win_rate()),
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { entry: Entry { counts, value, comment, moves, recent }, position } = self;
        let (side, shown) = (position.to_move(), &moves[..moves.len().min(MOST_MOVES)]);
        Drawing::new(position).mark(shown.iter().map(|known| known.point), '*').fmt(f)?;
        writeln!(f, "{} {}, {side} to move", position.rule(), position.size())?;
        let Counts { games, black, draws, white } = counts;
        writeln!(f, "games: {games} (black won {black}, drawn {draws}, white won {white})")?;
        if value.is_some() {
            writeln!(f, "for {side}: {}", in_words(*value))?;
        }
        comment.lines().try_for_each(|line| writeln!(f, "{}", printable(line)))?;
        if !moves.is_empty() {
            let columns =
                ["move", "games", "black", "draws", "white", &format!("for {side}"), "label", "notes"];
            write!(f, "\n{}", TextTable::new("Moves", &columns, shown.iter().map(move_row)))?;
        }
        if moves.len() > shown.len() {
            writeln!(f, "  and {} more, which --json lists", moves.len() - shown.len())?;
        }
        if recent.iter().any(|game| game.players.iter().any(|name| !name.is_empty())) {
            write!(
                f,
                "\n{}",
                TextTable::new(
                    "Games",
                    &["black", "white", "result", "event", "date"],
                    recent.iter().map(game_row)
                )
            )?;
        }
        Ok(())
    }
}

fn move_row(
    BookMove { point, equivalent, counts, reached, value, label, comment }: &BookMove,
) -> Vec<String> {
    let count = |count: i64| if counts.games == 0 { String::new() } else { count.to_string() };
    let notes = [
        (!equivalent.is_empty()).then(|| format!("same as {}", spaced(equivalent))),
        (*reached > counts.games).then(|| format!("reached in {reached} games in all")),
        comment.lines().next().map(|line| printable(line).chars().take(60).collect()),
    ];
    let counts = [counts.games, counts.black, counts.draws, counts.white].map(count);
    let words =
        [in_words(*value), printable(label), notes.into_iter().flatten().collect::<Vec<_>>().join("; ")];
    [point.to_string()].into_iter().chain(counts).chain(words).collect()
}

fn game_row(GameInfo { players: [black, white], result, event, date }: &GameInfo) -> Vec<String> {
    let result = result.map(|result| result.to_string()).unwrap_or_default();
    [black, white, &result, event, date].map(|text| printable(text)).into()
}
