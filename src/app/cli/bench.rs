//! `tengen bench`: the speed of the board and of the search, and the search's signature.

use std::fmt;
use std::hint::black_box;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{Args, value_parser};
use serde::Serialize;

use crate::engine::{Engine, Limits};
use crate::game::{Position, Rule};
use crate::grid::Size;
use crate::opening::random_openings;
use crate::platform::simd::{Isa, Simd, dispatch};
use crate::sort::Board;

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

#[derive(Args)]
pub struct Bench {
    /// The kernels: portable, avx2 or avx512 [default: the fastest that this processor has]
    #[arg(long)]
    isa: Option<Isa>,
    /// Search each position to this depth
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u32).range(1..))]
    depth: u32,
    /// Write the figures as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Figures {
    isa: &'static str,
    nodes: u64,
    vcf_nodes: u64,
    nodes_per_second: u64,
    moves_per_second: u64,
}

impl Bench {
    pub fn run(self) -> Result<ExitCode> {
        let mut engine = Engine::new();
        engine.isa = self.isa.unwrap_or_default();
        let (mut nodes, mut vcf_nodes, start) = (0, 0, Instant::now());
        for (rule, size, moves) in POSITIONS {
            let position = Position::from_moves(rule, size.parse()?, moves)?;
            engine.clear();
            let summary = engine.summarise(&position, &Limits::default().with_depth(self.depth))?;
            (nodes, vcf_nodes) = (nodes + summary.nodes, vcf_nodes + summary.four_nodes);
        }
        let nodes_per_second = per_second(nodes, start.elapsed());
        let moves_per_second = dispatch!(engine.isa, |simd| moves_per_second(simd, self.depth));
        let figures =
            Figures { isa: engine.isa.name(), nodes, vcf_nodes, nodes_per_second, moves_per_second };
        writeln!(
            io::stdout(),
            "{}",
            if self.json { serde_json::to_string(&figures)? } else { figures.to_string() }
        )?;
        Ok(ExitCode::SUCCESS)
    }
}

/// One move is a make and an undo, over games of 5 to 20 stones.
fn moves_per_second<S: Simd>(simd: S, effort: u32) -> u64 {
    let (mut moves, mut time) = (0, Duration::ZERO);
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju] {
        let games: Vec<Position> = random_openings(rule, Size::default(), 5..=20, 1).take(200).collect();
        let mut board = Board::new(simd, &Position::new(rule, Size::default()));
        let start = Instant::now();
        for game in games.iter().cycle().take(games.len() * 30 * effort.min(16) as usize) {
            game.moves().iter().for_each(|&point| board.make(point));
            black_box(&mut board);
            game.moves().iter().for_each(|_| board.undo());
            moves += game.moves().len() as u64;
        }
        time += start.elapsed();
    }
    per_second(moves, time)
}

fn per_second(count: u64, time: Duration) -> u64 {
    (count as f64 / time.as_secs_f64()) as u64
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = 100.0 * self.vcf_nodes as f64 / self.nodes as f64;
        writeln!(f, "kernels         {}", self.isa)?;
        writeln!(f, "nodes           {} ({share:.0}% in the search by fours)", self.nodes)?;
        writeln!(f, "nodes a second  {}", self.nodes_per_second)?;
        write!(f, "moves a second  {}", self.moves_per_second)
    }
}
