//! The engine behind `tengen.Engine`, and the limits of its searches.

use std::sync::Mutex;
use std::time::Duration;

use pyo3::prelude::*;
use serde_json::json;
use tengen::review::Review;
use tengen::{Verdict, WinKind};

use crate::cells::points;
use crate::position::Position;
use crate::proof::Proof;
use crate::record::Record;
use crate::waiting::{Watch, sole_use};
use crate::{json, refused};

/// Each move with its probability.
type Policy = Vec<(String, f64)>;

/// A whole number from 1 up.
pub fn count<T: TryFrom<i64>>(name: &str, number: i64) -> PyResult<T> {
    if number < 1 {
        return Err(refused(format_args!("{name} must be at least 1, not {number}")));
    }
    number.try_into().map_err(|_| refused(format_args!("{name}: {number} is too large")))
}

/// Infinity is as good as no limit.
pub fn duration(name: &str, ms: f64) -> PyResult<Duration> {
    if ms.is_nan() || ms < 0.0 {
        return Err(refused(format_args!("{name} must be at least 0, not {ms}")));
    }
    Ok(Duration::from_millis(ms as u64))
}

#[pyclass(module = "tengen._tengen", frozen)]
pub struct Limits {
    pub limits: tengen::Limits,
    counts_work: bool,
}

#[pymethods]
impl Limits {
    #[new]
    #[pyo3(signature = (
        time_ms, nodes, depth, *, lines = 1, distinct = false, random = true, allow = None, avoid = None, clock = None
    ))]
    #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        time_ms: Option<f64>,
        nodes: Option<i64>,
        depth: Option<i64>,
        lines: i64,
        distinct: bool,
        random: bool,
        allow: Option<&Bound<'_, PyAny>>,
        avoid: Option<&Bound<'_, PyAny>>,
        clock: Option<(f64, f64)>,
    ) -> PyResult<Self> {
        let mut limits = tengen::Limits::default()
            .with_lines(count::<u16>("lines", lines)?.into())
            .with_distinct(distinct)
            .with_random(random)
            .with_barred(avoid.map(points).transpose()?.unwrap_or_default());
        if let Some(ms) = time_ms {
            limits = limits.with_time(duration("time_ms", ms)?);
        }
        if let Some(nodes) = nodes {
            limits = limits.with_nodes(count("nodes", nodes)?);
        }
        if let Some(depth) = depth {
            limits = limits.with_depth(count("depth", depth)?);
        }
        if let Some((left, increment)) = clock {
            limits = limits.with_clock(duration("clock_ms", left)?, duration("increment_ms", increment)?);
        }
        if let Some(allowed) = allow {
            limits = limits.with_allowed(points(allowed)?);
        }
        Ok(Self { limits, counts_work: nodes.or(depth).is_some() })
    }
}

#[pyclass(module = "tengen._tengen", frozen)]
pub struct Engine {
    engine: Mutex<tengen::Engine>,
    has_seed: bool,
}

pub fn with_weights(weights: Option<&[u8]>) -> Result<tengen::Engine, tengen::Error> {
    weights.map_or_else(|| Ok(tengen::Engine::new()), tengen::Engine::with_weights)
}

/// Another thread may change the original while the GIL is released.
pub fn copy_of(position: &Bound<'_, Position>) -> PyResult<tengen::Position> {
    Ok(*position.try_borrow()?.0.clone())
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        level: i64,
        threads: i64,
        seed: Option<u64>,
        hash_mb: Option<i64>,
        weights: Option<&[u8]>,
    ) -> PyResult<Self> {
        let mut engine = with_weights(weights).map_err(refused)?;
        engine.set_level(count("level", level)?).map_err(refused)?;
        engine.set_threads(count("threads", threads)?).map_err(refused)?;
        engine.set_seed(seed);
        let mebibytes = hash_mb.map(|mib| count::<u16>("hash_mb", mib)).transpose()?;
        engine.set_hash_size(mebibytes.map(|mib| usize::from(mib).saturating_mul(1 << 20)));
        Ok(Self { engine: Mutex::new(engine), has_seed: seed.is_some() })
    }

    fn clear(&self) -> PyResult<()> {
        sole_use(&self.engine, "engine").map(|mut engine| engine.clear())
    }

    fn search(&self, position: &Bound<'_, Position>, limits: &Limits, watch: Watch) -> PyResult<String> {
        let (py, position) = (position.py(), copy_of(position)?);
        self.run(py, limits, &watch, |engine, stop, tell| {
            Ok(json(&engine.search(&position, &limits.limits, stop, |report| tell(json(report)))?))
        })
    }

    /// No win is claimed until its proof has been checked.
    fn solve(
        &self,
        position: &Bound<'_, Position>,
        kind: &str,
        quiet_moves: i64,
        limits: &Limits,
        watch: Watch,
    ) -> PyResult<(String, Option<Proof>)> {
        let quiet_moves = u8::try_from(quiet_moves)
            .map_err(|_| refused(format_args!("quiet_moves must be from 0 to 255, not {quiet_moves}")))?;
        let is_by_fours = match kind {
            "vcf" if quiet_moves > 0 => return Err(refused("a win by fours has no quiet_moves")),
            "vcf" => true,
            "vct" => false,
            _ => return Err(refused(format_args!("{kind:?} is not a kind of win: vcf or vct"))),
        };
        let (py, position) = (position.py(), copy_of(position)?);
        self.run(py, limits, &watch, |engine, stop, _| {
            let solution = if is_by_fours {
                engine.solve_until(&position, WinKind::Vcf, &limits.limits, stop)
            } else {
                engine.solve_quiet(&position, quiet_moves, &limits.limits, stop)
            }?;
            let answer = json(&solution);
            let Verdict::Win(proof) = solution.verdict else { return Ok((answer, None)) };
            proof.check().map(|()| (answer, Some(Proof(proof))))
        })
    }

    fn review(
        &self,
        record: &Bound<'_, Record>,
        limits: &Limits,
        watch: Watch,
    ) -> PyResult<(String, Record)> {
        let (py, record) = (record.py(), record.try_borrow()?.0.clone());
        self.run(py, limits, &watch, |engine, stop, tell| {
            let review =
                Review::with_progress(engine, &record, &limits.limits, stop, |done| tell(json(&done)))?;
            let answer = json!({ "moves": review.moves, "black_rates": review.black_rates() });
            Ok((answer.to_string(), Record(review.annotated())))
        })
    }

    /// The score, its win rate and the policy.
    fn evaluate(&self, position: &Position) -> PyResult<(i32, f64, Policy)> {
        let evaluation = sole_use(&self.engine, "engine")?.evaluate(&position.0).map_err(refused)?;
        let policy = evaluation.policy.iter().map(|prior| (prior.point.to_string(), prior.probability));
        Ok((evaluation.score.value(), evaluation.score.win_rate(), policy.collect()))
    }
}

impl Engine {
    /// As on the command line, an answer that should repeat comes from a cleared engine.
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        limits: &Limits,
        watch: &Watch,
        work: impl FnOnce(&mut tengen::Engine, &tengen::Stop, &dyn Fn(String)) -> Result<T, tengen::Error> + Send,
    ) -> PyResult<T> {
        let engine = &mut *sole_use(&self.engine, "engine")?;
        if limits.counts_work || self.has_seed {
            engine.clear();
        }
        watch.run(py, |stop, tell| work(engine, stop, tell))?.map_err(refused)
    }
}
