//! Judges a game from its last move back to its first.
//!
//! Going backwards, the worth of the move that was played is already known: it is that of the next position.
//! So each search looks only at the other moves, and the better of the two is the worth of this position.
//! A loss that shows only later in the game is thereby charged to the last move that could have avoided it.

use std::time::Duration;

use super::{ForcedWin, Grade, Judgement, Review};
use crate::engine::{Engine, Limits, Line, Stop};
use crate::game::{Error, Outcome, Position};
use crate::grid::{Color, Point};
use crate::opening::OpeningRule;
use crate::record::Record;
use crate::solve::{Verdict, WinKind};

/// The time for each position, if no limit is given.
const DEFAULT_TIME: Duration = Duration::from_millis(200);
/// The solver gets one part in this many of a search's time and nodes.
const SOLVER_PARTS: u32 = 4;
/// The solver's nodes when only the depth is limited.
const SOLVER_NODES: u64 = 100_000;
/// How many better moves may be refuted before the position counts as hopeless.
const ATTEMPTS: usize = 3;
/// A side with less than this, and a proven win against it both before and after its move, had no way out.
const HOPELESS: f64 = 0.1;
/// From this loss up, allowing a forced win is a blunder. A poor position has little win rate left to lose.
const FATAL_LOSS: f64 = 0.03;

impl Review {
    /// Reviews the main line of a game. The limits of time, depth and nodes are those of each position, and the
    /// solver takes a quarter more. With none of the three, each position gets 200 ms.
    ///
    /// The engine is cleared first, so one thread with a node or depth limit gives the same review each time.
    pub fn new(engine: &mut Engine, record: &Record, limits: &Limits) -> Result<Self, Error> {
        Self::with_progress(engine, record, limits, &Stop::default(), |_| {})
    }

    /// As [`Self::new`], but `progress` hears what part of the work is done, from 0 to 1, and a raised `stop` ends
    /// it with [`Error::Stopped`].
    pub fn with_progress(
        engine: &mut Engine,
        record: &Record,
        limits: &Limits,
        stop: &Stop,
        progress: impl FnMut(f64),
    ) -> Result<Self, Error> {
        let Limits { time, depth, nodes, .. } = *limits;
        let limits = &Limits { time, depth, nodes, ..Limits::default() }.or_time(DEFAULT_TIME).for_analysis();
        Reviewer { engine, limits, stop }.review(record, progress)
    }
}

struct Reviewer<'a> {
    engine: &'a mut Engine,
    limits: &'a Limits,
    stop: &'a Stop,
}

/// How a position, or one move in it, stands for the side to move.
#[derive(Clone, Default)]
struct Standing {
    rate: f64,
    pv: Vec<Point>,
    /// Set if it wins by force. The line is empty once the game is over.
    win: Option<ForcedWin>,
    is_lost: bool,
}

impl Standing {
    fn won(win: ForcedWin) -> Self {
        Self { rate: 1.0, pv: win.line.clone(), win: Some(win), is_lost: false }
    }

    fn lost() -> Self {
        Self { is_lost: true, ..Self::default() }
    }

    fn searched(Line { score, pv, .. }: Line) -> Self {
        match score.mate() {
            Some(1..) => Self::won(ForcedWin { proven: false, line: pv }),
            mate => Self { rate: score.win_rate(), pv, win: None, is_lost: mate.is_some() },
        }
    }

    /// The standing of the opponent's move that led here.
    fn before(&self, played: Option<Point>) -> Self {
        let pv: Vec<_> = played.map(|point| [&[point], &self.pv[..]].concat()).unwrap_or_default();
        let win = self.is_lost.then(|| ForcedWin { proven: false, line: pv.clone() });
        Self { rate: 1.0 - self.rate, pv, win, is_lost: self.win.is_some() }
    }
}

/// A position of the game.
struct Stage {
    position: Position,
    played: Option<Point>,
    /// Whether the opening rule governs that move.
    is_opening: bool,
    proof: Option<ForcedWin>,
}

impl Reviewer<'_> {
    fn review(&mut self, record: &Record, mut progress: impl FnMut(f64)) -> Result<Review, Error> {
        let mut stages = stages(record)?;
        let (count, parts) = (stages.len(), f64::from(SOLVER_PARTS));
        let (mut done, stop) = (0.0, self.stop);
        let mut advance = |weight: f64| {
            done += weight;
            progress(done / (count as f64 * (parts + 1.0)));
            if stop.is_raised() { Err(Error::Stopped) } else { Ok(()) }
        };
        self.engine.clear();
        for stage in &mut stages {
            stage.proof = self.prove(&stage.position)?;
            advance(1.0)?;
        }
        let mut next = self.last_standing(&stages)?;
        let mut moves = Vec::new();
        for ply in (0..count - 1).rev() {
            advance(parts)?;
            let played = next.before(stages[ply].played);
            let best = self.standing(&stages, ply, &played)?;
            moves.push(judge(&stages[ply], ply, &played, &best, next.win));
            next = best;
        }
        // A stop during the last search has cut it short.
        advance(0.0)?;
        moves.reverse();
        Ok(Review { record: record.clone(), moves })
    }

    fn last_standing(&mut self, stages: &[Stage]) -> Result<Standing, Error> {
        let ply = stages.len() - 1;
        let Stage { position, proof, .. } = &stages[ply];
        Ok(match (position.outcome(), proof) {
            (Some(Outcome::Draw), _) => Standing { rate: 0.5, ..Standing::default() },
            (Some(Outcome::Win(winner)), _) if winner == position.to_move() => {
                Standing::won(ForcedWin { proven: true, line: Vec::new() })
            }
            (None, Some(proof)) => Standing::won(proof.clone()),
            (None, None) if !follows_proof(stages, ply) => {
                self.search(position, &[])?.unwrap_or_else(Standing::lost)
            }
            _ => Standing::lost(),
        })
    }

    /// The standing of the best move at this ply, given that of the move that was played.
    fn standing(&mut self, stages: &[Stage], ply: usize, played: &Standing) -> Result<Standing, Error> {
        let stage = &stages[ply];
        if stage.is_opening {
            return Ok(played.clone());
        } else if let Some(proof) = &stage.proof {
            return Ok(Standing::won(proof.clone()));
        }
        let other = self.alternative(stage, played)?;
        let is_hemmed_in = ply > 0 && stages[ply - 1].proof.is_some() && stages[ply + 1].proof.is_some();
        let is_lost = follows_proof(stages, ply) || (is_hemmed_in && other.rate < HOPELESS);
        let is_better = other.rate > played.rate || (played.pv.is_empty() && !other.pv.is_empty());
        Ok(match if is_better { other.clone() } else { played.clone() } {
            best if is_lost => Standing { pv: best.pv, ..Standing::lost() },
            best => Standing { is_lost: best.is_lost && other.is_lost, ..best },
        })
    }

    /// The best move other than the one played. If it would make that one a mistake, it is searched again first.
    fn alternative(&mut self, stage: &Stage, played: &Standing) -> Result<Standing, Error> {
        let mut barred = Vec::from_iter(stage.played);
        for _ in 0..ATTEMPTS {
            let Some(other) = self.search(&stage.position, &barred)? else { return Ok(Standing::lost()) };
            if other.is_lost || !(played.is_lost || Grade::of(other.rate - played.rate).is_some()) {
                return Ok(other);
            }
            barred.push(other.pv[0]);
            if let Some(confirmed) = self.confirm(&stage.position, other)? {
                return Ok(confirmed);
            }
        }
        Ok(Standing::default())
    }

    /// Searches the position after a move, as that after the played one was, and keeps the lower of the two
    /// estimates. `None` if the move turns out to lose by force.
    fn confirm(&mut self, position: &Position, first: Standing) -> Result<Option<Standing>, Error> {
        let mut after = position.clone();
        after.play(first.pv[0])?;
        if first.win.is_some() || after.outcome().is_some() {
            return Ok(Some(first));
        }
        if self.prove(&after)?.is_some() {
            return Ok(None);
        }
        let second = self.search(&after, &[])?.map(|reply| reply.before(Some(first.pv[0])));
        let lower = second.filter(|second| second.rate < first.rate).unwrap_or(first);
        Ok((!lower.is_lost).then_some(lower))
    }

    /// `None` if every legal move is barred.
    fn search(&mut self, position: &Position, barred: &[Point]) -> Result<Option<Standing>, Error> {
        let limits = self.limits.clone().with_barred(barred.iter().copied());
        let best =
            self.engine.search_without_clearing(position, &limits, self.stop, &mut |_| {})?.lines.remove(0);
        Ok((!barred.contains(&best.pv[0])).then(|| Standing::searched(best)))
    }

    /// A win by fours is tried first, as the plainer one to show.
    fn prove(&mut self, position: &Position) -> Result<Option<ForcedWin>, Error> {
        if position.outcome().is_some() {
            return Ok(None);
        }
        let time = self.limits.time.map(|time| time / SOLVER_PARTS);
        let nodes = self.limits.nodes.map(|nodes| nodes.div_ceil(SOLVER_PARTS.into()));
        let limits =
            Limits { time, nodes: nodes.or(time.is_none().then_some(SOLVER_NODES)), ..Limits::default() };
        for kind in [WinKind::Vcf, WinKind::Vct] {
            if let Verdict::Win(proof) = self.engine.solve_until(position, kind, &limits, self.stop)?.verdict
            {
                return Ok(proof.check().is_ok().then(|| ForcedWin { proven: true, line: proof.line() }));
            }
        }
        Ok(None)
    }
}

/// The position before each move, and the last one. A foul that the players overlooked does not end the game.
fn stages(record: &Record) -> Result<Vec<Stage>, Error> {
    let (line, rule, size) = (record.main_line(), record.rule, record.size);
    let opening = OpeningRule::named_in(&record.opening.rule).filter(|_| line.stones.is_empty());
    let (mut position, mut stages) = (line.start()?, Vec::new());
    for played in line.moves {
        if position.outcome().is_some() {
            let stones = position.moves().iter().map(|&point| (point, position.stone(point)));
            position = Position::set_up(rule, size, stones, position.to_move())?;
        }
        if position.outcome().is_some() {
            break;
        }
        let is_opening = opening.is_some_and(|rule| rule.governs(stages.len(), &record.opening.swaps));
        stages.push(Stage { position: position.clone(), played, is_opening, proof: None });
        position.play_on(played)?;
    }
    if stages.is_empty() {
        return Err(Error::NothingToReview);
    }
    stages.push(Stage { position, played: None, is_opening: false, proof: None });
    Ok(stages)
}

/// Whether the move before this ply was the first of a proven win.
fn follows_proof(stages: &[Stage], ply: usize) -> bool {
    let is_followed =
        |stage: &Stage| stage.proof.as_ref().is_some_and(|win| win.line.first() == stage.played.as_ref());
    stages[..ply].last().is_some_and(is_followed)
}

/// `reply` is the opponent's forced win after the move, if there is one.
fn judge(
    stage: &Stage,
    ply: usize,
    played: &Standing,
    best: &Standing,
    reply: Option<ForcedWin>,
) -> Judgement {
    let color = stage.position.to_move();
    let win_rate = played.rate.min(best.rate);
    let loss = best.rate - win_rate;
    let missed_win = best.win.is_some() && played.win.is_none();
    let mistake = if played.is_lost && !best.is_lost && loss >= FATAL_LOSS {
        Some(Grade::Blunder)
    } else {
        Grade::of(loss).map(|grade| if missed_win { Grade::Blunder } else { grade })
    };
    Judgement {
        number: ply + 1,
        color,
        point: stage.played,
        win_rate,
        best: best.pv.first().copied(),
        best_win_rate: best.rate,
        pv: best.pv.clone(),
        loss,
        mistake,
        win: best.win.clone(),
        missed_win,
        allowed_win: reply.filter(|win| !best.is_lost && !win.line.is_empty()),
        is_opening: stage.is_opening,
        foul: stage.played.filter(|_| color == Color::Black).and_then(|point| stage.position.foul(point)),
    }
}
