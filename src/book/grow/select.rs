//! Which line to analyse next.
//!
//! From the root, each side follows its best move, or one that is nearly as good and has had little work, as in a
//! Monte Carlo tree search. Once a side is far ahead it keeps to one move, and the other has to try them all, since
//! that is what a proof needs.

use std::collections::HashSet;

use super::graph::{DECISIVE, Graph};
use super::task::{Kind, Task};
use crate::book::analysis::backed_up;
use crate::book::error::Result;
use crate::book::keys::{Id, Keys};
use crate::grid::Point;

/// The score that a move may lack and still get its turn, while it has had no work.
const CURIOSITY: f64 = 80.0;

/// What can be done in a position.
#[derive(Clone, Copy)]
enum Choice {
    /// Going on with an analysed move.
    Follow(Id),
    /// Adding one more.
    Rest,
}

impl Graph<'_> {
    /// None if all that is worth doing is under way.
    pub fn next_task(&mut self, root: Id) -> Result<Option<Task>> {
        loop {
            let (mut path, mut tried, mut found_proof) = (Vec::new(), HashSet::new(), false);
            let task = self.descend(root, &mut path, &mut tried, &mut found_proof)?;
            // A position that another line has proven changes the choices above it.
            if task.is_some() || !found_proof {
                return Ok(task);
            }
        }
    }

    fn descend(
        &mut self,
        id: Id,
        path: &mut Vec<Id>,
        tried: &mut HashSet<Id>,
        found_proof: &mut bool,
    ) -> Result<Option<Task>> {
        if self.is_proven(id) || !tried.insert(id) {
            return Ok(None);
        }
        path.push(id);
        let vertex = &self.vertices[&id];
        let mut task = None;
        if vertex.analysis.work == 0 {
            let position = vertex.position.clone();
            task = (!std::mem::replace(&mut self.vertex(id).is_busy, true)).then(|| Task {
                path: path.clone(),
                position,
                kind: Kind::Examine(None),
            });
        } else if vertex.position.outcome().is_none() {
            self.refresh(id)?;
            *found_proof |= self.is_proven(id);
            for choice in self.choices(id)? {
                task = match choice {
                    Choice::Follow(next) => self.descend(next, path, tried, found_proof)?,
                    Choice::Rest => self.add_move(id, path)?,
                };
                if task.is_some() {
                    break;
                }
            }
        }
        path.pop();
        Ok(task)
    }

    /// The most urgent first.
    fn choices(&mut self, id: Id) -> Result<Vec<Choice>> {
        let moves = if self.is_proven(id) { Vec::new() } else { self.moves(id)? };
        let analysed = |&(_, next): &(Point, Id)| {
            let analysis = self.vertices.get(&next)?.analysis;
            let score = analysis.score.filter(|_| analysis.proven.is_none())?;
            Some((backed_up(score), analysis.work, Choice::Follow(next)))
        };
        let has_rest = moves.iter().any(|&(_, next)| !self.is_listed(next));
        // The search's move has no more claim than the others once it is being examined.
        let is_taken = self.rest_move(id).is_some_and(|(_, next)| self.is_listed(next));
        let rest = self
            .rest_score(id)
            .filter(|_| has_rest)
            .map(|score| if is_taken { score.min(DECISIVE - 1) } else { score });
        let rest = rest.map(|score| (score, 0, Choice::Rest));
        let mut choices: Vec<_> = moves.iter().filter_map(analysed).chain(rest).collect();

        if let Some(&(_, _, winning)) =
            choices.iter().filter(|choice| choice.0 >= DECISIVE).max_by_key(|choice| (choice.0, choice.1))
        {
            return Ok(vec![winning]);
        }
        // A winning move whose first search is under way needs no rival yet.
        if self.vertices[&id].analysis.score >= Some(DECISIVE)
            && moves.iter().any(|(_, next)| self.vertices.get(next).is_some_and(|next| next.is_busy))
        {
            return Ok(Vec::new());
        }
        let total = f64::from(self.vertices[&id].analysis.work).ln_1p();
        let urgency = |&(score, work, _): &(i32, u32, Choice)| {
            f64::from(score) + CURIOSITY * (total / (f64::from(work) + 1.0)).sqrt()
        };
        choices.sort_by(|a, b| urgency(b).total_cmp(&urgency(a)));
        Ok(choices.into_iter().map(|(.., choice)| choice).collect())
    }

    /// The move that the last search of the position found, and where it leads.
    fn rest_move(&self, id: Id) -> Option<(Point, Id)> {
        let vertex = &self.vertices[&id];
        vertex.analysis.rest.map(|(point, _)| (point, Keys::of(&vertex.position).after(Some(point)).id()))
    }

    /// Examines the best move that has no analysis, or first finds out which that is.
    fn add_move(&mut self, id: Id, path: &[Id]) -> Result<Option<Task>> {
        let open: Vec<_> = self.moves(id)?.into_iter().filter(|&(_, next)| !self.is_listed(next)).collect();
        let is_hopeless = self.rest_score(id).is_some_and(|score| score <= -DECISIVE);
        let best = self.rest_move(id).and_then(|(_, wanted)| open.iter().find(|&&(_, next)| next == wanted));
        // If every move that is left loses, their order does not matter.
        if let Some(&(point, next)) = best.or(open.first().filter(|_| is_hopeless)) {
            let position = self.open_move(id, point)?;
            self.vertex(next).is_busy = true;
            let hints = is_hopeless.then(|| self.vertices[&id].hints.clone());
            return Ok(Some(Task { path: [path, &[next]].concat(), position, kind: Kind::Examine(hints) }));
        }
        let vertex = self.vertex(id);
        if std::mem::replace(&mut vertex.is_busy, true) {
            return Ok(None);
        }
        let (position, keys) = (vertex.position.clone(), Keys::of(&vertex.position));
        let open: HashSet<_> = open.into_iter().map(|(_, next)| next).collect();
        let barred =
            position.legal_moves().filter(|&point| !open.contains(&keys.after(Some(point)).id())).collect();
        Ok(Some(Task { path: path.to_vec(), position, kind: Kind::Widen(barred) }))
    }
}
