//! The open database, and the answers to the commands about it. With none open, they are all skipped.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::edit::edit;
use super::store::{Store, authority};
use super::view::View;
use super::{DatabaseCommand, FileAction, PositionAction, files};
use crate::app::atomic_file::is_same_file;
use crate::app::protocol::output::Output;
use crate::book::yixin::{Key, YixinRecord};
use crate::engine::{Limits, Report};
use crate::game::Position;
use crate::grid::Point;
use crate::record::Charset;

/// The labels that tell an engine never to play a move, and to play it.
const AVOID: i8 = b'x' as i8;
const FORCE: i8 = b'!' as i8;

#[derive(Default)]
pub struct Desk {
    open: Option<(PathBuf, Store)>,
    pub is_read_only: bool,
    /// Of libraries, and of text from before databases were UTF-8.
    pub charset: Option<Charset>,
}

impl Desk {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// `board` is the position that the engine holds. A failure is told as a message, on which no GUI waits.
    pub fn serve(&mut self, command: DatabaseCommand, board: &Position, output: &mut Output<impl Write>) {
        let served = match command {
            DatabaseCommand::File(FileAction::Open, path) => self.open(path, output),
            DatabaseCommand::File(action, path) => self.use_file(action, &path, board, output),
            DatabaseCommand::At(action, moves) => self.act(action, board, &moves, output),
            DatabaseCommand::Save => self.save(output),
            DatabaseCommand::Refused(error) => self.open.as_ref().map_or(Ok(()), |_| Err(error.into())),
        };
        served.unwrap_or_else(|error| output.message(format_args!("{error:#}")));
    }

    /// Saves and closes. If the save fails the database stays open, so that nothing is lost.
    pub fn close(&mut self, output: &mut Output<impl Write>) -> Result<()> {
        self.save(output).inspect(|()| self.open = None)
    }

    /// Keeps to the moves that the user has marked, if any.
    pub fn narrow(&self, position: &Position, mut limits: Limits) -> Limits {
        let Some((_, store)) = &self.open else { return limits };
        let children = store.children(position);
        let marked = |mark| {
            children.iter().filter(move |(.., record)| record.label() == mark).map(|&(point, ..)| point)
        };
        limits.barred.extend(marked(AVOID));
        let forced: Vec<_> = marked(FORCE).filter(|point| !limits.barred.contains(point)).collect();
        if forced.is_empty() || limits.lines > 1 { limits } else { limits.with_allowed(forced) }
    }

    /// Keeps the score of each of a search's moves, where the database has nothing better.
    pub fn remember(&mut self, position: &Position, report: &Report) {
        let Some((_, store)) = self.open.as_mut().filter(|_| !self.is_read_only) else { return };
        for line in &report.lines {
            let (mut next, mut found) = (position.clone(), YixinRecord::default());
            // After the move, a forced result is a ply nearer.
            found.set_score(
                -line.score.value() - line.score.mate().map_or(0, i32::signum),
                report.depth,
                true,
            );
            if next.play(line.pv[0]).is_ok() {
                store.edit(&next, |record, _| {
                    if authority(&found) > authority(record) && ![AVOID, FORCE].contains(&record.label()) {
                        (record.label, record.value, record.depth_and_bound) =
                            (found.label, found.value, found.depth_and_bound);
                    }
                });
            }
        }
    }

    fn open(&mut self, path: PathBuf, output: &mut Output<impl Write>) -> Result<()> {
        self.close(output)?;
        let mut store = Store::default();
        if path.exists() {
            output.message(format_args!("DATABASE LOAD START {}", path.display()));
            let read = Store::read(&path);
            output.message("DATABASE LOAD DONE");
            store =
                read.with_context(|| format!("cannot open {}, so no database is in use", path.display()))?;
        }
        output.message(format_args!("Opened {}, with {} positions", path.display(), store.len()));
        self.open = Some((path, store));
        Ok(())
    }

    fn save(&mut self, output: &mut Output<impl Write>) -> Result<()> {
        let Some((path, store)) = self.open.as_mut().filter(|(_, store)| store.is_changed) else {
            return Ok(());
        };
        output.message(format_args!("DATABASE SAVE START {}", path.display()));
        let written = store.write(path);
        output.message("DATABASE SAVE DONE");
        written.context("the changes are not saved")
    }

    fn use_file(
        &mut self,
        action: FileAction,
        path: &Path,
        board: &Position,
        output: &mut Output<impl Write>,
    ) -> Result<()> {
        let Some((own, store)) = &mut self.open else { return Ok(()) };
        ensure!(!is_same_file(path, own), "{} is the open database", path.display());
        ensure!(
            !self.is_read_only || !matches!(action, FileAction::Merge | FileAction::ImportLibrary),
            "the open database is read-only"
        );
        output.message(
            files::run(action, store, path, board, self.charset)
                .with_context(|| format!("cannot use {}", path.display()))?,
        );
        Ok(())
    }

    fn act(
        &mut self,
        action: PositionAction,
        board: &Position,
        moves: &[Point],
        output: &mut Output<impl Write>,
    ) -> Result<()> {
        let Some((_, store)) = &mut self.open else { return Ok(()) };
        let mut position = Position::new(board.rule(), board.size());
        moves.iter().try_for_each(|&point| position.play_on(Some(point)))?;
        ensure!(Key::of(&position).is_some(), "a Yixin database has no place for caro");
        if !self.is_read_only {
            edit(store, &action, &position, output)?;
        }
        let view = View { store, position: &position, charset: self.charset };
        match action {
            PositionAction::ShowMoves | PositionAction::DeleteBelow(_) => view.show_moves(output),
            PositionAction::ShowMovesAndText => {
                view.show_moves(output);
                view.show_text(output);
            }
            PositionAction::ShowRecord | PositionAction::SetFields { .. } => view.show_record(output),
            PositionAction::ShowText => view.show_text(output),
            _ => {}
        }
        Ok(())
    }
}
