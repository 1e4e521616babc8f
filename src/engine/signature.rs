//! The search's signature: its nodes over fixed positions. Any change to what it searches changes that number.

use super::{Engine, Limits, Stop};
use crate::game::{Error, Position, Rule};
use crate::grid::Bitboard;
use crate::platform::simd::Isa;

/// Positions from self-play, 9 to 27 stones in.
const POSITIONS: [(Rule, &str, &str); 10] = [
    (Rule::Freestyle, "15", "l8m9g5h3o11i7j5j7g7"),
    (Rule::Freestyle, "15", "j12j11i10i9h10i11h11h12g13j9k10j10k9k8k11j7"),
    (Rule::Freestyle, "15", "m5l6k6j7l4k3j5j4l7m8k5i5n5l5h6m6j8j6h4h7k7k8g5f4h3i4i6"),
    (Rule::Freestyle, "20", "g18g14j15f15i16h17g16h16h15i14h14g15f14i12h13h12g12i15i13j13"),
    (Rule::Standard, "15", "o6o7l8l7o9l6k8k6j7i6j6j8k7"),
    (Rule::Standard, "15", "n6o6o5k9j8i9j9j7k8i10i8h8k10l11j11l8g7l7i7i12i11g6"),
    (Rule::Renju, "15", "a2a7e1c4e4e5f5g6g7f7"),
    (Rule::Renju, "15", "k3n1m5j3o4l4j6k4l6k7m6k6m7m8k8l7j5"),
    (Rule::Renju, "15", "c14e10f12c8g8e12f11c10f10f9e11d11f13f14d12g9e9c9c11d10b10e13d7i11"),
    (Rule::Caro, "15", "a6c5a4e1f4b1e2f6g4e5a5a7d4e4g5c1d1e6"),
];

/// The nodes that one thread takes to this depth, and those of them that are in the quiescence search by fours.
pub fn signature(isa: Isa, depth: u32) -> Result<(u64, u64), Error> {
    let mut engine = Engine { isa, ..Engine::new() };
    let (limits, mut nodes, mut four_nodes) = (Limits::default().with_depth(depth), 0, 0);
    for (rule, size, moves) in POSITIONS {
        let position = Position::from_moves(rule, size.parse()?, moves)?;
        engine.clear();
        let result =
            engine.run(&position, limits.budget(&Stop::default()), 1, Bitboard::EMPTY, &mut |_| {})?;
        (nodes, four_nodes) = (nodes + result.nodes, four_nodes + result.four_nodes);
    }
    Ok((nodes, four_nodes))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A speed-up keeps this number. A change to the search or to the weights puts the new one here and in
    /// `docs/strength.md`, with the result of its paired games in the commit.
    #[test]
    fn the_signature_is_pinned() {
        assert_eq!(signature(Isa::default(), 16).unwrap().0, 1_703_795);
    }

    #[test]
    fn every_instruction_set_gives_one_answer_under_every_rule() {
        for rule in Rule::ALL {
            let position = Position::from_moves(rule, Default::default(), "h8i9j8g9").unwrap();
            let answer = |isa| {
                let report = Engine { isa, ..Engine::new() }
                    .best_move(&position, &Limits::default().with_nodes(3_000))
                    .unwrap();
                (report.lines, report.nodes)
            };
            let answers = Vec::from_iter(Isa::available().into_iter().map(answer));
            assert!(answers.iter().all(|answer| *answer == answers[0]), "{rule}: {answers:?}");
        }
    }
}
