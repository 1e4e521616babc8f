//! A weight file as a flat list of integers.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::app::atomic_file;
use crate::app::train::fit::{ARCHITECTURE, carried_over};
use crate::evaluate::Weights;
use crate::evaluate::features::side_count;
use crate::evaluate::tensor::Tensor;
use crate::game::Rule;

/// The tensors of a rule's list, in order. Under renju most come twice, Black's first.
pub fn tensors(rule: Rule) -> impl Iterator<Item = Tensor> {
    ARCHITECTURE.tensors(side_count(rule)).map(|(tensor, _)| tensor)
}

/// The list for a rule, from a file of any rule and architecture.
pub fn read_weights(file: &Path, rule: Rule) -> Result<Vec<i16>> {
    let read = || -> Result<Weights> { Ok(Weights::from_bytes(&std::fs::read(file)?)?) };
    let weights = read().with_context(|| format!("cannot read {}", file.display()))?;
    let weights = carried_over(rule, &weights);
    let tensors = ARCHITECTURE.tensors(side_count(rule));
    Ok(tensors.flat_map(|(tensor, side)| weights.tensor(tensor, side)).copied().collect())
}

/// Saves a rule's list.
pub fn write_weights(file: &Path, rule: Rule, values: &[i16]) -> Result<()> {
    let length = ARCHITECTURE.length(side_count(rule));
    ensure!(values.len() == length, "{rule} has {length} weights, not {}", values.len());
    atomic_file::save(file, &Weights::from_fn(ARCHITECTURE, rule, |_, index| values[index]).to_bytes())
}
