//! A book as game trees.

use std::collections::HashSet;

use super::Book;
use super::error::{BookError, Result};
use super::keys::{Id, Keys, unpack};
use crate::game::{Position, Rule};
use crate::grid::{Color, Point, Size};
use crate::record::{Move, Node, NodeId, Record};

impl Book {
    /// The book as trees, with its comments and labels: all that lies below `root`, or else the whole of it.
    ///
    /// The most played move comes first. A position that several lines reach is continued only in the first of them.
    /// Evaluations become SGF's `V`, for Black, and proven wins `GB[2]` or `GW[2]`. The trees are held in memory.
    pub fn records(&self, root: Option<&Position>) -> std::result::Result<Vec<Record>, BookError> {
        self.read(|book| {
            let roots = match root {
                Some(root) => vec![root.clone()],
                None => book.starts()?,
            };
            // Positions from a Yixin database have no moves that lead to them, and must be sought among all cells.
            let mut dry = Walk { book, seen: HashSet::new(), orphans: HashSet::new() };
            roots.iter().try_for_each(|root| dry.tree(root).map(drop))?;
            let mut select = book.db.prepare("SELECT id FROM positions ORDER BY length(stones), id")?;
            let mut orphans: Vec<Id> =
                select.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?;
            orphans.retain(|id| !dry.seen.contains(id));

            let mut walk = Walk { book, seen: HashSet::new(), orphans: orphans.iter().copied().collect() };
            let mut records = Vec::new();
            for start in &roots {
                records.extend(walk.tree(start)?);
            }
            for &id in orphans.iter().filter(|_| root.is_none()) {
                if !walk.seen.contains(&id) {
                    records.extend(walk.tree(&book.position(id)?)?);
                }
            }
            let is_bare =
                |record: &Record| record.tree.walk().count() == 1 && !record.tree[NodeId::ROOT].has_notes();
            records.retain(|record| root.is_some() || !is_bare(record));
            Ok(records)
        })
    }

    /// The rule and the board of one of the book's positions, unless it is empty.
    pub fn sample_board(&self) -> std::result::Result<Option<(Rule, Size)>, BookError> {
        self.read(|book| {
            let id: Option<Id> = book.db.query_row("SELECT min(id) FROM positions", [], |row| row.get(0))?;
            let noted = id
                .map(|id| book.position(id))
                .transpose()?
                .map(|position| (position.rule(), position.size()));
            Ok(book.game(1)?.map(|game| (game.line.rule, game.line.size)).or(noted))
        })
    }

    /// The empty board of each rule and size, and each position from which a game starts or goes on after a pass.
    fn starts(&self) -> Result<Vec<Position>> {
        let mut select = self.db.prepare("SELECT DISTINCT substr(stones, 1, 3) FROM positions")?;
        let boards =
            select.query_map([], |row| row.get::<_, Vec<u8>>(0))?.collect::<rusqlite::Result<Vec<_>>>()?;
        let mut starts: Vec<_> =
            boards.into_iter().filter_map(|board| unpack(&[&board[..], &[0]].concat())).collect();
        let mut seen = HashSet::new();
        self.each_game(|mut game| {
            game.line.moves.truncate(game.plies);
            let after_passes: Vec<_> =
                (1..=game.line.moves.len()).filter(|&ply| game.line.moves[ply - 1].is_none()).collect();
            for ply in after_passes.into_iter().rev().chain([0]) {
                game.line.moves.truncate(ply);
                let start = game.line.position()?;
                starts.extend(seen.insert(start.canonical_key()).then_some(start));
            }
            Ok(())
        })?;
        starts.sort_by_key(|start| start.moves().len());
        Ok(starts)
    }

    fn position(&self, id: Id) -> Result<Position> {
        let stones: Vec<u8> =
            self.db.query_row("SELECT stones FROM positions WHERE id = ?", [id], |row| row.get(0))?;
        Ok(unpack(&stones).ok_or_else(|| BookError::damaged("a position is impossible"))?)
    }
}

struct Walk<'a> {
    book: &'a Book,
    seen: HashSet<Id>,
    /// The positions that no known move leads to.
    orphans: HashSet<Id>,
}

impl Walk<'_> {
    /// None if an earlier tree has it.
    fn tree(&mut self, root: &Position) -> Result<Option<Record>> {
        if self.seen.contains(&Keys::of(root).id()) {
            return Ok(None);
        }
        let mut record = Record::from_position(root);
        let mut waiting = vec![(record.tree.main_line().last().unwrap_or(NodeId::ROOT), root.clone())];
        while let Some((id, position)) = waiting.pop() {
            let keys = Keys::of(&position);
            if !self.seen.insert(keys.id()) {
                continue;
            }
            let moves = self.annotate(&mut record.tree[id], &position, &keys)?;
            let first = waiting.len();
            for point in moves {
                let mut next = position.clone();
                next.play_on(Some(point)).map_err(BookError::damaged)?;
                waiting.push((
                    record.tree.push(id, Move { color: position.to_move(), point: Some(point) }),
                    next,
                ));
            }
            waiting[first..].reverse();
        }
        Ok(Some(record))
    }

    /// Writes the position's notes into its node, and returns its moves.
    fn annotate(&mut self, node: &mut Node, position: &Position, keys: &Keys) -> Result<Vec<Point>> {
        let (book, for_black) = (self.book, |score: i32| [score, -score][position.to_move()]);
        node.add_comment(&book.comment(keys.id())?);
        match book.analysis(keys.id())?.and_then(|analysis| analysis.value()) {
            Some(value) if value.is_proven => {
                let winner = if for_black(value.score.value()) > 0 { Color::Black } else { Color::White };
                node.add_property(["GB", "GW"][winner], "2");
            }
            Some(value) => node.add_property("V", &for_black(value.score.value()).to_string()),
            None => {}
        }
        let mut moves = Vec::new();
        for row in book.move_rows(keys.id())? {
            let equal = keys.points(row.cell);
            let Some(point) = row.written.filter(|point| equal.contains(point)).or(equal.first().copied())
            else {
                continue;
            };
            let analysis = book.analysis(keys.after(Some(point)).id())?;
            if row.played.counts.games > 0 || analysis.is_some() {
                let score = analysis.and_then(|analysis| analysis.value()).map(|value| -value.score);
                moves.push((row.played.counts.games, score, point));
            }
            if let Some(label) = row.label {
                node.notes_mut().labels.push((point, label));
            }
        }
        moves.sort_by_key(|&(games, score, _)| std::cmp::Reverse((games, score)));
        let mut moves: Vec<_> = moves.into_iter().map(|(.., point)| point).collect();
        if !self.orphans.is_empty() {
            let empty = position.size().points().filter(|&point| position.is_empty(point));
            let found: Vec<_> = empty
                .filter(|&point| {
                    self.orphans.remove(&keys.after(Some(point)).id()) && !moves.contains(&point)
                })
                .collect();
            moves.extend(found);
        }
        Ok(moves)
    }
}
