//! The part of a book that a run has in memory, and the backing up of results through it.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::task::{Done, Finding};
use crate::book::analysis::{Analysis, backed_up};
use crate::book::error::Result;
use crate::book::keys::{Cell, Id, Keys, canonical};
use crate::book::{Book, Value};
use crate::engine::Hints;
use crate::game::Position;
use crate::grid::Point;
use crate::solve::Proof;

/// From this score, a win rate of 95%, a side is set to prove its win and its opponent to try every defence.
pub const DECISIVE: i32 = 600;

pub struct Graph<'a> {
    book: &'a Book,
    pub(super) vertices: HashMap<Id, Vertex>,
    changed: BTreeSet<Id>,
    new_moves: Vec<(Id, Cell)>,
    new_proofs: Vec<(Id, Proof)>,
    newly_proven: u64,
}

pub(super) struct Vertex {
    /// In its canonical orientation, as are the points below.
    pub position: Position,
    pub analysis: Analysis,
    /// One of each set of equal moves that leave the opponent no five, and where it leads. None until it is needed.
    pub moves: Option<Vec<(Point, Id)>>,
    /// The wins that answered its moves.
    pub hints: Hints,
    pub is_busy: bool,
}

impl<'a> Graph<'a> {
    pub fn new(book: &'a Book) -> Self {
        Self {
            book,
            vertices: HashMap::new(),
            changed: BTreeSet::new(),
            new_moves: Vec::new(),
            new_proofs: Vec::new(),
            newly_proven: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    pub fn is_proven(&self, id: Id) -> bool {
        self.vertices.get(&id).is_some_and(|vertex| vertex.analysis.proven.is_some())
    }

    /// Whether a move to this position has been analysed, or is being so.
    pub(super) fn is_listed(&self, id: Id) -> bool {
        self.vertices.get(&id).is_some_and(|vertex| vertex.is_busy || vertex.analysis.value().is_some())
    }

    pub fn load(&mut self, position: &Position) -> Result<Id> {
        let id = Keys::of(position).id();
        if !self.vertices.contains_key(&id) {
            let analysis = self.book.analysis(id)?.unwrap_or_default();
            self.vertices.insert(
                id,
                Vertex {
                    position: canonical(position),
                    analysis,
                    moves: None,
                    hints: Hints::default(),
                    is_busy: false,
                },
            );
        }
        Ok(id)
    }

    /// The moves of a position. The first call reads what the book has of the positions after them.
    pub(super) fn moves(&mut self, id: Id) -> Result<Vec<(Point, Id)>> {
        if let Some(moves) = &self.vertices[&id].moves {
            return Ok(moves.clone());
        }
        let position = self.vertices[&id].position.clone();
        let (keys, mut seen, mut points) = (Keys::of(&position), HashSet::new(), position.defences());
        // Where every move must be tried, the near ones come first: they are the likeliest to hold.
        points.sort_by_key(|point| position.moves().iter().map(|stone| stone.distance(*point)).min());
        let moves: Vec<_> = points
            .into_iter()
            .map(|point| (point, keys.after(Some(point)).id()))
            .filter(|&(_, next)| seen.insert(next))
            .collect();
        for &(point, next) in &moves {
            if self.book.analysis(next)?.is_some() {
                self.load(&after(&position, point)?)?;
            }
        }
        self.vertex(id).moves = Some(moves.clone());
        Ok(moves)
    }

    /// Starts the analysis of a move, and returns the position after it.
    pub(super) fn open_move(&mut self, id: Id, point: Point) -> Result<Position> {
        let position = &self.vertices[&id].position;
        let next = after(position, point)?;
        self.new_moves.push((id, Keys::of(position).cell(point)));
        self.load(&next).map(|_| next)
    }

    pub fn apply(&mut self, Done { path, position, finding }: Done) -> Result<()> {
        let id = self.load(&position)?;
        let vertex = self.vertex(id);
        let (was_examined, known) = (vertex.analysis.work > 0, vertex.analysis);
        vertex.is_busy = false;
        match finding {
            Finding::Drawn => vertex.analysis.score = Some(0),
            Finding::Best { point, score, depth } => {
                // A deeper search from a Yixin database is believed, though it names no move.
                let score = known.score.filter(|_| !was_examined && known.depth > depth).unwrap_or(score);
                vertex.analysis.rest =
                    Some((position.canonical_symmetry().apply(point, position.size()), score));
                vertex.analysis.depth = if was_examined { known.depth } else { depth.max(known.depth) };
            }
            Finding::Won(proof) => {
                self.prove(id, plies_to_five(&proof));
                if let [.., parent, _] = path[..] {
                    self.vertex(parent).hints.add(&proof);
                }
                self.new_proofs.push((id, *proof));
            }
        }
        for &id in path.iter().rev() {
            let work = &mut self.vertex(id).analysis.work;
            *work = work.saturating_add(1);
            self.changed.insert(id);
            self.refresh(id)?;
        }
        Ok(())
    }

    /// Works a position's result out from those after its moves.
    pub fn refresh(&mut self, id: Id) -> Result<()> {
        if self.is_proven(id) || self.vertices[&id].position.outcome().is_some() {
            return Ok(());
        }
        let moves = self.moves(id)?;
        let analyses: Vec<_> = moves
            .iter()
            .map(|(_, next)| self.vertices.get(next).map(|next| next.analysis).unwrap_or_default())
            .collect();
        let vertex = &self.vertices[&id];
        if let Some(plies) = analyses.iter().filter_map(|next| next.proven).filter(|&plies| plies < 0).max() {
            self.prove(id, 1 - plies);
        } else if analyses.iter().all(|next| next.proven.is_some()) {
            // With no move that stops a five, that five is the second ply. With only fouls left, Black has lost as soon.
            self.prove(id, -1 - analyses.iter().filter_map(|next| next.proven).max().unwrap_or(1));
        } else if let Some(rest) = self.rest_score(id) {
            let listed =
                analyses.iter().filter_map(Analysis::value).map(|value| backed_up(value.score.value()));
            let score =
                listed.chain(analyses.iter().any(|next| next.value().is_none()).then_some(rest)).max();
            if score.is_some() && score != vertex.analysis.score {
                self.vertex(id).analysis.score = score;
                self.changed.insert(id);
            }
        }
        Ok(())
    }

    /// The most that a move without analysis is thought to be worth, once the position has been searched.
    pub(super) fn rest_score(&self, id: Id) -> Option<i32> {
        let vertex = &self.vertices[&id];
        let (point, score) = vertex.analysis.rest?;
        // Once that move has its own analysis, its score only bounds the others, and must not pass for a win.
        let next = self.vertices.get(&Keys::of(&vertex.position).after(Some(point)).id());
        Some(if next.is_some_and(|next| next.analysis.value().is_some()) {
            score.min(DECISIVE - 1)
        } else {
            score
        })
    }

    /// Writes what has changed, and returns how many positions were proven since the last time.
    pub fn save(&mut self) -> Result<u64> {
        self.book.change(|book| {
            for (id, proof) in std::mem::take(&mut self.new_proofs) {
                self.vertex(id).analysis.proof = Some(book.store_proof(&proof)?);
            }
            self.new_moves.drain(..).try_for_each(|(id, cell)| book.note_move(id, cell, None, None))?;
            let mut changed = std::mem::take(&mut self.changed).into_iter().map(|id| &self.vertices[&id]);
            changed.try_for_each(|vertex| book.set_analysis(&vertex.position, &vertex.analysis))
        })?;
        Ok(std::mem::take(&mut self.newly_proven))
    }

    /// The value of a position and its best line, in its own orientation. All must have been saved.
    pub fn best_play(&mut self, root: &Position) -> Result<(Option<Value>, Vec<Point>)> {
        let (mut position, id) = (root.clone(), self.load(root)?);
        let value = self.vertices[&id].analysis.value();
        while position.outcome().is_none() {
            if let Some((_, proof)) = self.book.stored_proof(&position)? {
                proof.line().into_iter().try_for_each(|point| position.play(point))?;
                break;
            }
            let (id, back) = (self.load(&position)?, position.canonical_symmetry().inverse());
            let moves = self.moves(id)?;
            let rated = |(point, next): (Point, Id)| {
                let value = -self.vertices.get(&next)?.analysis.value()?;
                Some((value.is_proven && value.score.value() > 0, value.score, point))
            };
            let best = moves.into_iter().filter_map(rated).max();
            let Some((.., point)) = best else { break };
            position.play(back.apply(point, root.size()))?;
        }
        Ok((value, position.moves()[root.moves().len()..].to_vec()))
    }

    pub(super) fn vertex(&mut self, id: Id) -> &mut Vertex {
        self.vertices.get_mut(&id).expect("a position is loaded before its id is used")
    }

    fn prove(&mut self, id: Id, plies: i32) {
        self.newly_proven += u64::from(self.vertex(id).analysis.proven.replace(plies).is_none());
        self.changed.insert(id);
    }
}

fn after(position: &Position, point: Point) -> Result<Position> {
    let mut next = position.clone();
    Ok(next.play(point).map(|()| next)?)
}

/// A proof ends with a five, or with a four that cannot be met and so needs one more move.
fn plies_to_five(proof: &Proof) -> i32 {
    let (position, first) = (proof.position(), proof.first_step());
    if position.wins(first.attack(), position.to_move()) { 1 } else { 2 * first.length() as i32 + 1 }
}
