//! `tengen train mix`: a sum of networks, weight by weight.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::{load_file, save};
use crate::evaluate::Weights;

/// Enough for shares such as 0.33, 0.33 and 0.33.
const SUM_TOLERANCE: f32 = 0.011;

#[derive(Clone)]
struct Part {
    path: PathBuf,
    share: f32,
}

#[derive(Args)]
pub struct MixArgs {
    /// Weight files of one descent, with shares that add up to 1. The result has the first one's rule
    #[arg(required = true, value_name = "FILE=SHARE", value_parser = parse_part)]
    parts: Vec<Part>,
    /// The weight file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl MixArgs {
    pub fn run(self) -> Result<()> {
        let sum: f32 = self.parts.iter().map(|part| part.share).sum();
        ensure!((sum - 1.0).abs() <= SUM_TOLERANCE, "the shares add up to {sum:.2}, and must add up to 1");
        let mut networks: Vec<(Weights, f32)> = Vec::new();
        for Part { path, share } in &self.parts {
            let weights = load_file(path)?;
            let own = weights.architecture();
            let first = networks.first().map_or(own, |(first, _)| first.architecture());
            let (file, [own_name, first_name]) = (path.display(), [own.name(), first.name()]);
            ensure!(
                own == first,
                "{file} has the architecture {own_name}, and the files before it {first_name}"
            );
            networks.push((weights, share / sum));
        }
        save(&self.out, &mix(&networks).to_bytes())
    }
}

fn parse_part(text: &str) -> Result<Part> {
    let (path, share) = text.rsplit_once('=').context("it needs a share, as in new.weights=0.5")?;
    let share = share.parse().ok().filter(|share: &f32| share.is_finite());
    Ok(Part { path: path.into(), share: share.context("the share is not a number")? })
}

/// Weights with one side lend it to both of renju's. Renju lends Black's to other rules.
fn mix(networks: &[(Weights, f32)]) -> Weights {
    let (architecture, rule) = (networks[0].0.architecture(), networks[0].0.rule());
    Weights::from_fn(architecture, rule, |tensor, index| {
        let side = usize::from(!architecture.range(tensor, 0).contains(&index));
        let place = index - architecture.range(tensor, side).start;
        let terms =
            networks.iter().map(|(weights, share)| share * f32::from(weights.tensor(tensor, side)[place]));
        // Half of all means of two are ties, and rounding those outwards would make the weights grow.
        terms.sum::<f32>().round_ties_even() as i16
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluate::Architecture;
    use crate::evaluate::layout::{PATTERN, VALUE};
    use crate::game::Rule;

    #[test]
    fn a_mix_keeps_renjus_sides_apart_and_its_weights_in_range() {
        let of_black = |index| index < Architecture::Rays.length(1);
        let renju = Weights::from_fn(
            Architecture::Rays,
            Rule::Renju,
            |_, index| if of_black(index) { 100 } else { 20 },
        );
        let caro = Weights::from_fn(Architecture::Rays, Rule::Caro, |_, _| 10);
        let mixed = mix(&[(renju.clone(), 1.5), (caro.clone(), -0.5)]);
        assert_eq!([0, 1].map(|side| mixed.tensor(VALUE, side)[3]), [145, 25]);
        assert_eq!(mixed.tensor(PATTERN, 0)[3], PATTERN.limit);
        let mixed = mix(&[(caro, 0.5), (renju, 0.5)]);
        assert_eq!((mixed.rule(), mixed.tensor(VALUE, 0)[3]), (Rule::Caro, 55));
    }
}
