//! Many positions at once, as the bytes of numpy arrays.

use std::sync::Mutex;
use std::thread;

use bytemuck::Pod;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use tengen::record::SelfPlayFile;
use tengen::{Color, Engine, Error, Outcome, Point, Position, Stop};

use crate::engine::{Limits, count, with_weights};
use crate::waiting::{Watch, deep_thread};
use crate::{position, refused};

type Array<'py> = Bound<'py, PyByteArray>;

fn array<'py, T: Pod>(py: Python<'py>, values: &[T]) -> Array<'py> {
    PyByteArray::new(py, bytemuck::cast_slice(values))
}

fn xy(point: Point) -> [i32; 2] {
    [point.x() as i32, point.y() as i32]
}

/// One position, and the places for its labels.
struct Task<'a> {
    index: usize,
    position: &'a Position,
    /// The network's value, the win rate, the score, and the best move's x and y. A float holds each exactly enough.
    row: &'a mut [f32; 5],
    policy: &'a mut [f32],
}

impl Task<'_> {
    fn label(
        &mut self,
        engine: &mut Engine,
        limits: Option<&tengen::Limits>,
        stop: &Stop,
    ) -> Result<(), Error> {
        let (evaluation, width) = (engine.evaluate(self.position)?, self.position.size().width());
        for prior in &evaluation.policy {
            self.policy[prior.point.y() * width + prior.point.x()] = prior.probability as f32;
        }
        let report = limits.map(|limits| engine.search(self.position, limits, stop, |_| {})).transpose()?;
        let guess = (evaluation.score, evaluation.policy.first().map(|prior| prior.point));
        let (score, best) = report.map_or(guess, |report| (report.score(), Some(report.best_move())));
        let [x, y] = best.map_or([-1; 2], xy);
        *self.row = [
            evaluation.score.win_rate() as f32,
            score.win_rate() as f32,
            score.value() as f32,
            x as f32,
            y as f32,
        ];
        Ok(())
    }
}

/// The rows and the policies of positions of one size.
#[pyfunction]
pub fn label<'py>(
    py: Python<'py>,
    positions: Vec<PyRef<'py, position::Position>>,
    limits: Option<&Limits>,
    jobs: i64,
    weights: Option<&[u8]>,
) -> PyResult<(Array<'py>, Array<'py>)> {
    let positions: Vec<Position> = positions.into_iter().map(|position| *position.0.clone()).collect();
    let size = positions.first().map(Position::size).unwrap_or_default();
    for (index, position) in positions.iter().enumerate() {
        if position.size() != size {
            return Err(refused(format_args!(
                "positions[{index}] is on {}, and the first on {size}",
                position.size()
            )));
        } else if position.outcome().is_some() {
            return Err(refused(format_args!("positions[{index}]: {}", Error::GameOver)));
        }
    }
    let (mut rows, mut policies) =
        (vec![[0.0; 5]; positions.len()], vec![0.0; positions.len() * size.cells()]);
    let places = rows.iter_mut().zip(policies.chunks_mut(size.cells()));
    let mut tasks: Vec<_> = (0..)
        .zip(&positions)
        .zip(places)
        .map(|((index, position), (row, policy))| Task { index, position, row, policy })
        .collect();
    // An engine keeps the network of one rule.
    tasks.sort_by_key(|task| task.position.rule().code());

    let (jobs, tasks) = (usize::from(count::<u16>("jobs", jobs)?).min(tasks.len()), Mutex::new(tasks));
    let limits = limits.map(|limits| limits.limits.clone().for_analysis());
    let work = |stop: &Stop| {
        let mut engine = with_weights(weights).map_err(refused)?;
        while let Some(mut task) =
            tasks.lock().ok().and_then(|mut tasks| tasks.pop()).filter(|_| !stop.is_raised())
        {
            let labelled = task.label(&mut engine, limits.as_ref(), stop);
            labelled.map_err(|error| refused(format_args!("positions[{}]: {error}", task.index)))?;
        }
        PyResult::Ok(())
    };
    Watch::default().run(py, |stop, _| {
        thread::scope(|scope| {
            let workers = (0..jobs)
                .map(|_| deep_thread().spawn_scoped(scope, || work(stop)))
                .collect::<Result<Vec<_>, _>>()?;
            workers
                .into_iter()
                .try_for_each(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })??;
    drop(tasks);
    Ok((array(py, &rows), array(py, &policies)))
}

/// The rule, and tables of int32 for the games, their turns and the turns' rivals. `selfplay.py` names the columns.
#[pyfunction]
pub fn read_self_play<'py>(
    py: Python<'py>,
    bytes: &[u8],
) -> PyResult<(String, Array<'py>, Array<'py>, Array<'py>)> {
    let file = SelfPlayFile::from_bytes(bytes).map_err(refused)?;
    let (mut games, mut turns, mut rivals) = (Vec::new(), Vec::new(), Vec::new());
    for game in &file.games {
        let outcome = game.outcome.map_or(0, |outcome| match outcome {
            Outcome::Win(Color::Black) => 1,
            Outcome::Win(Color::White) => 2,
            Outcome::Draw => 3,
        });
        games.push(
            [game.size.width(), game.size.height(), game.turns.len(), game.opening.into(), outcome]
                .map(|number| number as i32),
        );
        for turn in &game.turns {
            rivals.extend(turn.rivals.iter().map(|rival| {
                let [x, y] = xy(rival.point);
                [turns.len() as i32, x, y, rival.score]
            }));
            let ([played_x, played_y], [best_x, best_y]) = (xy(turn.played), xy(turn.best.point));
            turns.push([played_x, played_y, best_x, best_y, turn.best.score]);
        }
    }
    Ok((file.rule.to_string(), array(py, &games), array(py, &turns), array(py, &rivals)))
}
