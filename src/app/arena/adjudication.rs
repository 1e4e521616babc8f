//! Ending a game early, once the scores that both engines report agree on its result.

use std::num::NonZeroU16;
use std::str::FromStr;

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};

use super::{Reason, Setup};
use crate::grid::Color;

/// The words after which engines give a score, for their own side.
const SCORE_WORDS: [&str; 6] = ["ev", "eval", "evaluation", "score", "val", "value"];

/// A game is lost once the loser's last `moves` scores are `-score` or less, and the winner's are `score` or more.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Resign {
    pub score: NonZeroU16,
    pub moves: NonZeroU16,
}

/// A game of at least `stones` is drawn once both sides' last `moves` scores are within `score` of zero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draw {
    pub score: u16,
    pub moves: NonZeroU16,
    pub stones: u16,
}

fn numbers(text: &str) -> Vec<u16> {
    text.split(',').map(|number| number.trim().parse().ok()).collect::<Option<_>>().unwrap_or_default()
}

impl FromStr for Resign {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        match numbers(text).into_iter().map(NonZeroU16::new).collect::<Vec<_>>()[..] {
            [Some(score), Some(moves)] => Ok(Self { score, moves }),
            _ => Err(anyhow!("expected a score and a number of moves, each from 1, such as 800,3")),
        }
    }
}

impl FromStr for Draw {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        match numbers(text)[..] {
            [score, moves, stones] => NonZeroU16::new(moves).map(|moves| Self { score, moves, stones }),
            _ => None,
        }
        .ok_or_else(|| {
            anyhow!("expected a score, a number of moves from 1 and a number of stones, such as 20,8,80")
        })
    }
}

impl Setup {
    /// The winner and the reason, given each side's score for each of its moves. A move without a score settles nothing.
    pub(super) fn adjudicate(
        &self,
        scores: &[Vec<Option<i32>>; 2],
        stones: usize,
    ) -> Option<(Option<Color>, Reason)> {
        let lately = |color: Color, moves: NonZeroU16, holds: &dyn Fn(i32) -> bool| {
            scores[color].iter().rev().take_while(|score| score.is_some_and(holds)).count()
                >= moves.get().into()
        };
        let has_won = |&winner: &Color| {
            self.resign.is_some_and(|Resign { score, moves }| {
                let least = i32::from(score.get());
                lately(winner, moves, &|own| own >= least) && lately(!winner, moves, &|own| own <= -least)
            })
        };
        let is_drawn = self.draw.is_some_and(|draw| {
            let is_level = |color| lately(color, draw.moves, &|own| own.unsigned_abs() <= draw.score.into());
            stones >= draw.stones.into() && Color::BOTH.into_iter().all(is_level)
        });
        let won = Color::BOTH.into_iter().find(has_won).map(|winner| (Some(winner), Reason::Resignation));
        won.or(is_drawn.then_some((None, Reason::LevelScores)))
    }
}

/// The score in a MESSAGE such as `depth 9 ev -35` or `Eval +M5`. A forced result is beyond every limit.
pub fn reported_score(message: &str) -> Option<i32> {
    let message = message.to_ascii_lowercase();
    let words =
        message.split(|c: char| c.is_whitespace() || ":=|,;()".contains(c)).filter(|word| !word.is_empty());
    let mut words =
        words.skip_while(|word| !SCORE_WORDS.contains(word)).skip(1).skip_while(|&word| word == "cp");
    let forced = |is_loss: bool| if is_loss { -i32::MAX } else { i32::MAX };
    match words.next()? {
        "mate" => words.next()?.parse().ok().map(|moves: i32| forced(moves < 0)),
        word => match word.trim_start_matches(['+', '-']).strip_prefix('m') {
            Some(plies) => {
                (plies == "*" || plies.parse::<u32>().is_ok()).then(|| forced(word.starts_with('-')))
            }
            None => word.parse().ok(),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_read_as_engines_write_them() {
        for (message, score) in [
            ("depth 9-14 ev -35 n 5000 n/ms 900 tm 5 pv H8", Some(-35)),
            ("Speed 1M | Depth 12-20 | Eval +M5 | Node 200K", Some(i32::MAX)),
            ("Evaluation: 120", Some(120)),
            ("info score cp 17", Some(17)),
            ("score mate -3", Some(-i32::MAX)),
            ("eval -M*", Some(-i32::MAX)),
            // A win rate is on another scale.
            ("value=0.51", None),
            ("eval maybe", None),
            ("depth 9", None),
        ] {
            assert_eq!(reported_score(message), score, "{message}");
        }
    }
}
