//! Forced wins.

use std::mem::MaybeUninit;

use tengen::{Engine, Error, Limits, Position, Solution, Stop, Verdict, WinKind};

use crate::engine::TengenEngine;
use crate::position::{TengenPoints, TengenPosition, read};
use crate::search::{TengenLimits, TengenStop, on_own_stack, prepare};
use crate::status::{TengenStatus, give};

#[repr(C)]
pub enum TengenVerdict {
    /// A limit was reached first.
    Unknown = 0,
    /// There is no win of that kind. A slower one is not ruled out.
    None = 1,
    /// Its proof has been checked.
    Win = 2,
}

#[repr(C)]
pub struct TengenSolution {
    verdict: TengenVerdict,
    nodes: u64,
    /// The moves of both sides in a win.
    line: TengenPoints,
}

/// Looks for a forced win of the side to move, by threats (VCT) or by fours alone (VCF). `limits`, of which the nodes
/// and the time apply, and `stop` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn tengen_solve(
    engine: Option<&mut TengenEngine>,
    position: Option<&TengenPosition>,
    is_by_fours: bool,
    limits: Option<&TengenLimits>,
    stop: Option<&TengenStop>,
    out: Option<&mut MaybeUninit<TengenSolution>>,
) -> TengenStatus {
    let kind = if is_by_fours { WinKind::Vcf } else { WinKind::Vct };
    run_solver(engine, position, limits, stop, out, |engine, position, limits, stop| {
        engine.solve_until(position, kind, limits, stop)
    })
}

/// As `tengen_solve` by threats, but any line of the win may also have up to `quiet_moves`, which threaten only such
/// a win.
#[unsafe(no_mangle)]
pub extern "C" fn tengen_solve_quiet(
    engine: Option<&mut TengenEngine>,
    position: Option<&TengenPosition>,
    quiet_moves: u8,
    limits: Option<&TengenLimits>,
    stop: Option<&TengenStop>,
    out: Option<&mut MaybeUninit<TengenSolution>>,
) -> TengenStatus {
    run_solver(engine, position, limits, stop, out, |engine, position, limits, stop| {
        engine.solve_quiet(position, quiet_moves, limits, stop)
    })
}

fn run_solver(
    engine: Option<&mut TengenEngine>,
    position: Option<&TengenPosition>,
    limits: Option<&TengenLimits>,
    stop: Option<&TengenStop>,
    out: Option<&mut MaybeUninit<TengenSolution>>,
    solver: impl FnOnce(&mut Engine, &Position, &Limits, &Stop) -> Result<Solution, Error> + Send,
) -> TengenStatus {
    give(out, || {
        let limits = limits.map(|limits| limits.for_solver());
        let (position, (engine, limits, stop)) = (read(position)?, prepare(engine, limits.as_ref(), stop)?);
        let solve = || {
            let solution = solver(engine, position, &limits, &stop)?;
            let (verdict, line) = match solution.verdict {
                Verdict::Win(proof) => proof.check().map(|()| (TengenVerdict::Win, proof.line()))?,
                Verdict::None => (TengenVerdict::None, Vec::new()),
                Verdict::Unknown => (TengenVerdict::Unknown, Vec::new()),
            };
            Ok::<_, Error>(TengenSolution {
                verdict,
                nodes: solution.nodes,
                line: line.into_iter().collect(),
            })
        };
        Ok(on_own_stack(solve, || ())??)
    })
}
