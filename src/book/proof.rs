//! The proofs in a book: those that the solver found, and the whole ones that the book's own moves make of them.

use std::collections::{BTreeMap, HashMap};

use rusqlite::params;
use xxhash_rust::xxh3::xxh3_64;

use super::Book;
use super::analysis::Analysis;
use super::error::{BookError, Result};
use super::keys::{Keys, canonical};
use crate::game::Position;
use crate::grid::Point;
use crate::solve::{Proof, ProofBuilder, ProofNode};

impl Book {
    /// The proof that the side to move wins, if the book has proven that. It is put together and checked, which for a
    /// win with many quiet moves can take minutes.
    pub fn proof(&self, position: &Position) -> std::result::Result<Option<Proof>, BookError> {
        self.read(|book| {
            if book.proven(position)?.is_none_or(|plies| plies < 0) {
                return book.proof_along_game(position);
            }
            let (mut builder, mut known) = (ProofBuilder::default(), HashMap::new());
            let first = book.add_win(position, &mut builder, &mut known)?;
            let proof = builder.finish(position, first);
            proof.check().map_err(BookError::damaged)?;
            Ok(Some(proof))
        })
    }

    /// Keeps a checked proof for the canonical orientation of its position, and returns its id.
    pub(super) fn store_proof(&self, proof: &Proof) -> Result<i64> {
        let nodes = serde_json::to_string(proof.transformed(proof.position().canonical_symmetry()).nodes())?;
        let id = xxh3_64(nodes.as_bytes()).cast_signed();
        self.db.prepare_cached("INSERT OR IGNORE INTO proofs VALUES (?, ?)")?.execute(params![id, nodes])?;
        Ok(id)
    }

    /// The solver's proof for this very position, with the analysis that names it.
    pub(super) fn stored_proof(&self, position: &Position) -> Result<Option<(Analysis, Proof)>> {
        let keys = Keys::of(position);
        let Some(analysis @ Analysis { proof: Some(id), .. }) = self.analysis(keys.id())? else {
            return Ok(None);
        };
        let nodes: String = self
            .db
            .prepare_cached("SELECT nodes FROM proofs WHERE id = ?")?
            .query_row([id], |row| row.get(0))?;
        let proof = Proof::with_nodes(canonical(position), serde_json::from_str(&nodes)?)
            .map_err(BookError::damaged)?;
        Ok(Some((analysis, proof.transformed(keys.symmetry().inverse()))))
    }

    /// What is left of a stored proof that the position's own moves have followed, checked.
    pub(super) fn proof_along_game(&self, position: &Position) -> Result<Option<Proof>> {
        let (mut earlier, mut defences) = (position.clone(), Vec::new());
        loop {
            if let Some((_, proof)) = self.stored_proof(&earlier)? {
                let rest = defences.iter().rev().try_fold(proof, |proof, &defence| proof.after(defence));
                return Ok(
                    rest.filter(|rest| rest.position().key() == position.key() && rest.check().is_ok())
                );
            }
            let (Some(defence), Some(_)) = (earlier.undo(), earlier.undo()) else { return Ok(None) };
            defences.push(defence);
        }
    }

    fn proven(&self, position: &Position) -> Result<Option<i32>> {
        Ok(self.analysis(Keys::of(position).id())?.and_then(|analysis| analysis.proven))
    }

    /// `known` has the node of each position that is done, by its key.
    fn add_win(
        &self,
        position: &Position,
        builder: &mut ProofBuilder,
        known: &mut HashMap<u64, usize>,
    ) -> Result<usize> {
        if let Some(&node) = known.get(&position.key()) {
            return Ok(node);
        }
        let node = if let Some((_, proof)) = self.stored_proof(position)? {
            builder.graft(&proof, 0).ok_or_else(|| BookError::damaged("a proof leads in a circle"))?
        } else {
            let (attack, mut replies) = (self.quickest_win(position)?, BTreeMap::new());
            let mut after = position.clone();
            after.play(attack)?;
            for defence in after.defences() {
                let mut next = after.clone();
                next.play(defence)?;
                replies.insert(defence, self.add_win(&next, builder, known)?);
            }
            builder.add(ProofNode::quiet(attack, replies))
        };
        known.insert(position.key(), node);
        Ok(node)
    }

    fn quickest_win(&self, position: &Position) -> Result<Point> {
        let (keys, mut wins) = (Keys::of(position), Vec::new());
        for point in position.legal_moves() {
            let proven = self.analysis(keys.after(Some(point)).id())?.and_then(|analysis| analysis.proven);
            wins.extend(proven.filter(|&plies| plies < 0).map(|plies| (-plies, point)));
        }
        Ok(wins
            .into_iter()
            .min()
            .ok_or_else(|| BookError::damaged("a proven position has no winning move"))?
            .1)
    }
}
