//! Make and undo, evaluation and search, on each instruction set: `cargo bench`.

#![allow(missing_docs)]

use std::hint::black_box;
use std::sync::Arc;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use tengen::internal::{Board, Evaluator, Isa, Network, Portable, Simd, Weights, parse_moves};
use tengen::{Engine, Limits, Position, Rule, Size};

const GAME: &str = "c3 e4 d6 f5 d5 d7 e6 f7 e7 f6 f8 c5 f4 e9 d3 e3";
const RULES: [Rule; 2] = [Rule::Freestyle, Rule::Renju];

fn pipeline_on<S: Simd>(criterion: &mut Criterion, simd: S, isa: &str) {
    let moves = parse_moves(GAME).unwrap();
    let mut group = criterion.benchmark_group(isa);
    group.throughput(Throughput::Elements(moves.len() as u64));
    for rule in RULES {
        let mut board = Board::new(simd, &Position::new(rule, Size::default()));
        let mut evaluator =
            Evaluator::new(Some(&Arc::new(Network::new(&Weights::embedded(rule), rule))), &board);
        group.bench_function(format!("make and undo/{rule}"), |bencher| {
            bencher.iter(|| {
                moves.iter().for_each(|&point| board.make(black_box(point)));
                moves.iter().for_each(|_| board.undo());
            });
        });
        group.bench_function(format!("make, evaluate and undo/{rule}"), |bencher| {
            bencher.iter(|| {
                black_box(evaluator.value(&mut board));
                for &point in &moves {
                    board.make(point);
                    black_box(evaluator.value(&mut board));
                }
                moves.iter().for_each(|_| board.undo());
            });
        });
    }
}

fn pipeline(criterion: &mut Criterion) {
    for isa in Isa::available() {
        match isa {
            Isa::Portable => pipeline_on(criterion, Portable, isa.name()),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(simd) => pipeline_on(criterion, simd, isa.name()),
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(simd) => pipeline_on(criterion, simd, isa.name()),
            #[cfg(target_arch = "aarch64")]
            Isa::Paired(simd) => pipeline_on(criterion, simd, isa.name()),
        }
    }
}

fn search(criterion: &mut Criterion) {
    const NODES: u64 = 50_000;
    let mut group = criterion.benchmark_group("search");
    group.sample_size(20).throughput(Throughput::Elements(NODES));
    for rule in RULES {
        let position = Position::from_moves(rule, Size::default(), "c3 e4 d6 f5").unwrap();
        let mut engine = Engine::new();
        group.bench_function(rule.to_string(), |bencher| {
            bencher.iter(|| {
                engine.clear();
                engine.best_move(&position, &Limits::default().with_nodes(NODES)).unwrap()
            });
        });
    }
}

criterion_group!(benches, pipeline, search);
criterion_main!(benches);
