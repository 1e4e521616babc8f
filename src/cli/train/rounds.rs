//! The whole loop: play, fit, gate, and again.
//!
//! Each step leaves a file in the folder and is skipped if that file is there, so the same command resumes.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use serde::{Deserialize, Serialize};

use super::{GameArgs, load, matches, save, steps};
use crate::arena::{Pairs, Shard};
use crate::evaluate::Weights;
use crate::train::{Effort, Fit, Gate, Player, SelfPlay};

/// The rounds whose games a fit uses.
const WINDOW: u32 = 4;
const EPOCHS: u32 = 3;
const RATE: f32 = 0.003;

#[derive(Args)]
pub struct Rounds {
    /// The folder for the games and weights of each round, and for best.weights
    #[arg(required = true)]
    folder: Option<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
    /// The first player: a weight file, `embedded`, or `none` to start from the hand-set tables
    #[arg(long, value_name = "FILE", default_value = "none")]
    from: PathBuf,
    /// How many rounds
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
    /// Games of self-play in each round
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(2..))]
    games: u32,
    /// Nodes for each move of self-play; the gate uses twice as many
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(1..))]
    nodes: u32,
    /// Pairs of games in each gate
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u64).range(1..))]
    pairs: u64,
}

impl Rounds {
    pub fn run(self) -> Result<()> {
        let folder = self.folder.as_ref().context("a folder is needed")?;
        let mut best = load(&self.from, self.game.rule)?;
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        for round in 1..=self.rounds {
            let file = |round: u32, kind: &str| folder.join(format!("round-{round}.{kind}"));
            let (challenger, results) = self.round(round, best.as_ref(), file)?;
            let wins = results.score() > 0.5;
            writeln!(
                io::stdout(),
                "round {round}: {}, {}",
                matches::verdict(&results),
                if wins { "kept" } else { "dropped" }
            )?;
            if wins {
                best = Some(challenger);
            }
            if let Some(best) = &best {
                save(&folder.join("best.weights"), &best.to_bytes())?;
            }
        }
        best.map(drop).context("no network has beaten the hand-set tables yet; use more --games or --rounds")
    }

    fn round(
        &self,
        round: u32,
        best: Option<&Weights>,
        file: impl Fn(u32, &str) -> PathBuf,
    ) -> Result<(Weights, Pairs)> {
        let (rule, sizes, nodes) = (self.game.rule, self.game.size.as_slice(), u64::from(self.nodes));
        let seed = self.game.seed.wrapping_mul(1000).wrapping_add(round.into());
        let batch =
            SelfPlay { rule, sizes, weights: best, nodes, seed, games: self.games, shard: Shard::WHOLE };
        steps::play(&batch, &file(round, "games"))?;

        let (weights, gate) = (file(round, "weights"), file(round, "gate.json"));
        if !weights.exists() {
            let recent: Vec<PathBuf> =
                (round.saturating_sub(WINDOW) + 1..=round).map(|r| file(r, "games")).collect();
            let fit = Fit { start: best, epochs: EPOCHS, rate: RATE, seed };
            save(&weights, &steps::fit(&fit, &steps::read_samples(&recent)?)?.to_bytes())?;
        }
        let challenger = load(&weights, rule)?.context("a file always gives weights")?;

        if !gate.exists() {
            let players = [&Player::new(Some(&challenger), rule), &Player::new(best, rule)];
            let terms = Gate { rule, sizes, effort: Effort::Nodes(2 * nodes), seed: !seed };
            let results = matches::gate(&terms, players, self.pairs);
            save(&gate, &Verdict::write(&results)?)?;
        }
        let unusable = || format!("cannot use {}; delete it, and the gate is played again", gate.display());
        Ok((challenger, Verdict::read(&fs::read(&gate)?).with_context(unusable)?))
    }
}

/// The result of a gate, as it is stored.
#[derive(Serialize, Deserialize)]
struct Verdict {
    version: u32,
    /// How many pairs gave the challenger 0, 1, 2, 3 and 4 half points.
    pairs: [u32; 5],
}

impl Verdict {
    const VERSION: u32 = 1;

    fn write(results: &Pairs) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec(&Self { version: Self::VERSION, pairs: results.0.map(|count| count as u32) })?)
    }

    fn read(file: &[u8]) -> Result<Pairs> {
        let Self { version, pairs } = serde_json::from_slice(file)?;
        ensure!(
            version == Self::VERSION,
            "its version is {version}, and this program reads {}",
            Self::VERSION
        );
        Ok(Pairs(pairs.map(u64::from)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gate_of_version_1_still_opens() {
        assert_eq!(Verdict::read(br#"{"version":1,"pairs":[1,2,3,4,5]}"#).unwrap().0, [1, 2, 3, 4, 5]);
        assert!(Verdict::read(br#"{"version":2,"pairs":[1,2,3,4,5]}"#).is_err());
    }
}
