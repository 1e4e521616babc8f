//! The work on one position, which a thread does by itself.

use crate::book::keys::Id;
use crate::engine::{Engine, Hints, Limits, Stop};
use crate::evaluate::score::is_forced;
use crate::game::{Error, Position};
use crate::grid::Point;
use crate::solve::{Proof, Verdict};

/// From this score up, the solver is asked for a proof.
const PROMISING: i32 = 300;
/// How many times its usual nodes the solver gets where the search sees a forced win.
const CONFIDENCE: u64 = 10;

pub struct Task {
    /// From the root to the position.
    pub path: Vec<Id>,
    /// In the orientation of the position before it, which is that of the hints.
    pub position: Position,
    pub kind: Kind,
}

pub enum Kind {
    /// A first look. It has the wins that held after its siblings if the side to move is expected to win.
    Examine(Option<Hints>),
    /// Finding the best move other than these.
    Widen(Vec<Point>),
}

pub enum Finding {
    Won(Box<Proof>),
    Best {
        point: Point,
        score: i32,
        depth: u32,
    },
    /// The board is full.
    Drawn,
}

pub struct Done {
    pub path: Vec<Id>,
    pub position: Position,
    pub finding: Finding,
}

impl Task {
    pub fn run(self, engine: &mut Engine, nodes: u64, stop: &Stop) -> Result<Done, Error> {
        let Self { path, position, kind } = self;
        let finding = match kind {
            _ if position.outcome().is_some() => Finding::Drawn,
            Kind::Examine(hints) => examine(engine, &position, hints, nodes, stop)?,
            Kind::Widen(barred) => search(engine, &position, barred, nodes, stop)?,
        };
        Ok(Done { path, position, finding })
    }
}

fn examine(
    engine: &mut Engine,
    position: &Position,
    hints: Option<Hints>,
    nodes: u64,
    stop: &Stop,
) -> Result<Finding, Error> {
    if let Some(hints) = hints {
        let proof = hints
            .find(position)
            .map_or_else(|| solve(engine, position, nodes, stop), |proof| Ok(Some(proof)))?;
        if let Some(proof) = proof {
            return Ok(Finding::Won(Box::new(proof)));
        }
    }
    let finding = search(engine, position, Vec::new(), nodes, stop)?;
    let Finding::Best { score: score @ PROMISING.., .. } = finding else { return Ok(finding) };
    let nodes = nodes.saturating_mul(if is_forced(score) { CONFIDENCE } else { 1 });
    Ok(solve(engine, position, nodes, stop)?.map_or(finding, |proof| Finding::Won(Box::new(proof))))
}

fn search(
    engine: &mut Engine,
    position: &Position,
    barred: Vec<Point>,
    nodes: u64,
    stop: &Stop,
) -> Result<Finding, Error> {
    let limits = Limits::default().with_nodes(nodes).with_barred(barred).for_analysis();
    let report = engine.search_without_clearing(position, &limits, stop, &mut |_| {})?;
    Ok(Finding::Best { point: report.best_move(), score: report.score().value(), depth: report.depth })
}

/// Nothing counts as proven before the checker has accepted it.
fn solve(engine: &mut Engine, position: &Position, nodes: u64, stop: &Stop) -> Result<Option<Proof>, Error> {
    // However few nodes a search gets, a five or a short run of fours must be found.
    Ok(match engine.solve_plainly(position, &Limits::default().with_nodes(nodes.max(1000)), stop)?.verdict {
        Verdict::Win(proof) => proof.check().is_ok().then_some(*proof),
        _ => None,
    })
}
