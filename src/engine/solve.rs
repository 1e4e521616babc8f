//! The facade of the solver: a position, a kind of win and limits in; a verdict out.

use std::time::Duration;

use super::memory::fitting_table;
use super::{Engine, Limits, Stop};
use crate::game::{Error, Position};
use crate::platform::simd::dispatch;
use crate::search::SearchAdviser;
use crate::solve::{Adviser, Problem, SharedCount, Verdict, WinKind};

/// What the solver found, and the work that it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// A proven win, none, or unknown.
    pub verdict: Verdict,
    /// The nodes searched, over all threads.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
}

impl Engine {
    /// Looks for a forced win for the side to move. It fails only if the game is over or a thread cannot start.
    ///
    /// The limits of time and nodes apply, and the engine's settings of threads, memory and weights. With no
    /// limit it goes on until it knows the answer or its memory is full.
    ///
    /// ```
    /// use tengen::{Engine, Limits, Position, Rule, Size, Verdict, WinKind};
    ///
    /// let position = Position::from_moves(Rule::Freestyle, Size::default(), "h8 a1 i8 a15 j9 o1 j10 o15")?;
    /// let (mut engine, limits) = (Engine::new(), Limits::default().with_nodes(1_000_000));
    /// assert_eq!(engine.solve(&position, WinKind::Vcf, &limits)?.verdict, Verdict::None);
    ///
    /// let Verdict::Win(proof) = engine.solve(&position, WinKind::Vct, &limits)?.verdict else {
    ///     panic!("two open twos that cross are a win");
    /// };
    /// proof.check()?;
    /// println!("{:?}\n{}", proof.line(), proof.to_json());
    /// # Ok::<(), tengen::Error>(())
    /// ```
    pub fn solve(&mut self, position: &Position, kind: WinKind, limits: &Limits) -> Result<Solution, Error> {
        self.solve_until(position, kind, limits, &Stop::default())
    }

    /// As [`Self::solve`], but the verdict is unknown once `stop` is raised.
    pub fn solve_until(
        &mut self,
        position: &Position,
        kind: WinKind,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Solution, Error> {
        self.run_solver(position, kind, 0, limits, stop)
    }

    /// Looks for a win by threats in which up to `quiet_moves` of the attacker's moves in any line threaten no win
    /// by fours. Each of those must still leave a win, with one quiet move fewer, if the defender were to pass.
    /// One that the defender answers with a four does not count. With none it is [`WinKind::Vct`].
    pub fn solve_quiet(
        &mut self,
        position: &Position,
        quiet_moves: u8,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Solution, Error> {
        self.run_solver(position, WinKind::Vct, quiet_moves, limits, stop)
    }

    fn run_solver(
        &mut self,
        position: &Position,
        kind: WinKind,
        quiet_moves: u8,
        limits: &Limits,
        stop: &Stop,
    ) -> Result<Solution, Error> {
        if position.outcome().is_some() {
            return Err(Error::GameOver);
        }
        let budget = limits.budget(stop);
        let (start, shared) = (budget.hard.start, SharedCount::new(budget.hard.clone()));
        self.prepare_threads()?;
        let network = (kind == WinKind::Vct).then(|| self.network(position.rule()));
        let (network, helpers, memory) =
            (network.as_ref(), &self.helpers, self.memory.solver_size(self.threads()));
        let for_adviser = network.map_or(0, |_| fitting_table(&budget, self.threads()).min(memory / 4));
        let verdict = dispatch!(self.isa, |simd| {
            let adviser =
                network.map(|network| SearchAdviser::new(simd, position, network, helpers, for_adviser));
            let adviser = adviser.as_ref().map(|adviser| adviser as &dyn Adviser);
            let memory = memory - for_adviser;
            Problem { position, kind, quiet_moves, shared: &shared, memory, network, adviser, helpers }
                .solve(simd)
        });
        Ok(Solution { verdict, nodes: shared.nodes(), time: start.elapsed() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::grid::Size;

    #[test]
    fn with_the_advisers_turns_it_still_repeats_and_keeps_to_its_nodes() {
        let position = Position::from_moves(Rule::Freestyle, Size::default(), "h8h9i9g7i7g9i8i10").unwrap();
        let (mut engine, limits) = (Engine::new(), Limits::default().with_nodes(120_000));
        let mut solve = || engine.solve_quiet(&position, 2, &limits, &Stop::default()).unwrap();
        let (first, second) = (solve(), solve());
        assert!((60_000..122_000).contains(&first.nodes), "{first:?}");
        assert_eq!((first.nodes, first.verdict), (second.nodes, second.verdict));
    }

    #[test]
    fn a_raised_stop_ends_the_solver() {
        let position = Position::from_moves(Rule::Freestyle, Size::default(), "h8 a1 i9 a15").unwrap();
        let (mut engine, stop, limits) =
            (Engine::new(), Stop::default(), Limits::default().with_nodes(5_000));
        let mut nodes = || engine.solve_until(&position, WinKind::Vct, &limits, &stop).unwrap().nodes;
        let unstopped = nodes();
        stop.raise();
        assert!(nodes() < unstopped / 2, "{unstopped}");
    }
}
