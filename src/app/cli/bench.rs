//! `tengen bench`: the speed of the board and of the search, and the search's signature.

use std::fmt;
use std::hint::black_box;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{Args, value_parser};
use serde::Serialize;

use crate::engine::signature;
use crate::game::{Position, Rule};
use crate::grid::Size;
use crate::opening::random_openings;
use crate::platform::simd::{Isa, Simd, dispatch};
use crate::sort::Board;

#[derive(Args)]
pub struct Bench {
    /// The kernels: portable, avx2, avx512 or neon [default: the fastest that this processor has]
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
        let (isa, start) = (self.isa.unwrap_or_default(), Instant::now());
        let (nodes, vcf_nodes) = signature(isa, self.depth)?;
        let nodes_per_second = per_second(nodes, start.elapsed());
        let moves_per_second = dispatch!(isa, |simd| moves_per_second(simd, self.depth));
        let figures = Figures { isa: isa.name(), nodes, vcf_nodes, nodes_per_second, moves_per_second };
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
