//! An opening's next step in plain words, for a player who does not know the rule.

use super::{Action, Opening, OpeningRule, Player, Step};
use crate::grid::Color;

impl Opening {
    /// What the player whose turn it is must do, as in `place a white stone, 2 of 3`. None once the opening is over.
    pub fn task(&self) -> Option<String> {
        let part = |left: usize, all: usize| match all {
            1 => String::new(),
            _ => format!(", {} of {all}", all - left + 1),
        };
        Some(match self.turn()?.1 {
            Step::Place(left) => {
                format!(
                    "place a {} stone{}",
                    self.position().to_move(),
                    part(left, self.stones_in_turn(left))
                )
            }
            Step::Offer(left) => {
                format!("offer a black fifth move{}", part(left, self.fifths().len() + left))
            }
            Step::Choose | Step::ChooseOrAdd | Step::ChooseOrOffer => "pick a colour".into(),
            Step::Declare(_) => "say how many fifth moves Black must offer".into(),
            Step::Keep => "keep one of the black fifth moves".into(),
        })
    }

    /// The same as an instruction to that player: what to do, where, and what follows.
    ///
    /// ```
    /// use tengen::opening::{Action, Opening, OpeningRule};
    /// use tengen::{Position, Rule, Size};
    ///
    /// let mut opening = Opening::new(OpeningRule::Rif, Position::new(Rule::Renju, Size::default()))?;
    /// opening.apply(Action::Cell("h8".parse()?))?;
    /// let prompt = "Place a white stone, 2 of 3, next to h8. Your opponent then picks a colour.";
    /// assert_eq!(opening.prompt().unwrap(), prompt);
    /// # Ok::<(), tengen::Error>(())
    /// ```
    pub fn prompt(&self) -> Option<String> {
        let ((player, step), mut task) = (self.turn()?, self.task()?);
        task[..1].make_ascii_uppercase();
        let place = match step {
            Step::Place(_) => format!(", {}", self.zone_in_words()),
            Step::Offer(_) => ", anywhere that mirrors no other".into(),
            Step::Keep => ", and the others go".into(),
            _ => String::new(),
        };
        let (next, otherwise) = (
            self.after_step(),
            match step {
                Step::ChooseOrAdd => " Or add a white and a black stone, and your opponent picks.",
                Step::ChooseOrOffer => {
                    " Or stay Black and offer ten fifth moves, for your opponent to keep one."
                }
                _ => "",
            },
        );
        let sequel = match step {
            Step::Choose | Step::ChooseOrAdd | Step::ChooseOrOffer => next.sequel(None),
            _ => next.sequel(Some(player)),
        };
        Some(format!("{task}{place}. {sequel}.{otherwise}"))
    }

    /// How many stones the player lays in this turn, of which `left` are still to come.
    fn stones_in_turn(&self, left: usize) -> usize {
        use OpeningRule::*;
        match (self.rule(), self.position().moves().len() + left) {
            (Swap2, 5) => 2,
            (Swap | Swap2 | Rif | Soosyrv8 | Yamaguchi, 3) => 3,
            _ => 1,
        }
    }

    fn zone_in_words(&self) -> String {
        let (zone, centre) =
            (self.rule().zone(self.position().moves().len()), self.position().size().centre());
        match (*zone.start(), *zone.end()) {
            (0, 0) => format!("on {centre}"),
            (0, 1) => format!("next to {centre}"),
            (0, usize::MAX) => "anywhere".into(),
            (0, reach) => format!("in the central {0}x{0}", 2 * reach + 1),
            (lines, _) => format!("at least {lines} lines from {centre}"),
        }
    }

    /// The opening once this step is over. What kind of step follows does not depend on how this one is taken, so
    /// asking the referee keeps the words true to the rule.
    fn after_step(&self) -> Self {
        let mut next = self.clone();
        let (count, choice) = match self.turn() {
            Some((_, Step::Place(count) | Step::Offer(count))) => (count, None),
            Some((_, Step::Keep)) => (1, None),
            Some((_, Step::Declare(_))) => (1, Some(Action::Declare(1))),
            _ => (1, Some(Action::Take(Color::Black))),
        };
        for _ in 0..count {
            if let Some(action) = choice.or_else(|| next.cells().first().copied().map(Action::Cell)) {
                next.apply(action).expect("the action is one that the step allows");
            }
        }
        next
    }

    /// Who acts here, and how: told to `listener` or, while the colours are open, by colour.
    fn sequel(&self, listener: Option<Player>) -> String {
        let mover = self.position().to_move();
        let actor = self.turn().map_or(self.holder(mover), |(player, _)| player);
        let (verb, rest) = match self.turn().map(|(_, step)| step) {
            None if listener.is_none() => ("move", ", and the colours are settled".into()),
            None => ("move", format!(" as {}, in ordinary play", mover.title())),
            Some(Step::Place(_)) => ("place", format!(" stone {}", self.position().moves().len() + 1)),
            Some(Step::Choose) => ("pick", " a colour".into()),
            Some(Step::ChooseOrAdd) => ("pick", " a colour, or two more stones".into()),
            Some(Step::ChooseOrOffer) => ("pick", " a colour, or an offer of ten fifth moves".into()),
            Some(Step::Declare(_)) => ("say", " how many fifth moves Black must offer".into()),
            Some(Step::Offer(1)) => ("offer", " a fifth move".into()),
            Some(Step::Offer(count)) => ("offer", format!(" {count} fifth moves")),
            Some(Step::Keep) => ("keep", " one".into()),
        };
        match listener {
            Some(listener) if listener == actor => format!("You then {verb}{rest}"),
            Some(_) => format!("Your opponent then {verb}s{rest}"),
            None if self.holder(Color::Black) == actor => format!("Black then {verb}s{rest}"),
            None => format!("White then {verb}s{rest}"),
        }
    }
}
