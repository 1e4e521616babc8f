//! The summary in words and tables, which the terminal and the page both show.

use std::fmt;

use super::summary::{Encounter, Standing, Summary, Test};
use crate::app::arena::SprtVerdict;
use crate::app::page::TextTable;

impl Summary<'_> {
    pub(super) fn headline(&self) -> String {
        format!("{} of {} games, {} {}", self.games, self.scheduled, self.rule, self.size)
    }

    pub(super) fn tables(&self) -> Vec<TextTable> {
        let columns = ["Engine", "Won", "Drawn", "Lost", "Score", "Elo [95%]", "ms/move", "Forfeits"];
        let mut tables = vec![TextTable::new("Standings", &columns, self.standings.iter().map(standing_row))];
        if self.standings.len() > 2 {
            tables.push(self.cross_table());
        }
        let columns = ["Engine", "Opponent", "Elo [95%]", "Pairs at 0, ½, 1, 1½, 2"];
        tables.push(TextTable::new("Encounters", &columns, self.encounters.iter().map(encounter_row)));
        let columns = ["Elo", "Pairs", "LLR", "Bounds", "Verdict"];
        tables.extend(
            self.sprt.iter().map(|test| TextTable::new("SPRT", &columns, [test_row(test)].into_iter())),
        );
        tables
    }

    fn cross_table(&self) -> TextTable {
        let names = || self.standings.iter().map(|standing| standing.name);
        let cell = |row: &str, column: &str| {
            let cells = self.encounters.iter().filter_map(|Encounter { name, opponent, score: s }| {
                let ours = ((*name, *opponent) == (row, column)).then_some([s.wins, s.draws, s.losses]);
                ours.or(((*name, *opponent) == (column, row)).then_some([s.losses, s.draws, s.wins]))
            });
            cells
                .map(|[wins, draws, losses]| format!("+{wins} ={draws} -{losses}"))
                .next()
                .unwrap_or_default()
        };
        let row =
            |row: &str| [row.into()].into_iter().chain(names().map(|column| cell(row, column))).collect();
        TextTable::new("Cross table", &[""].into_iter().chain(names()).collect::<Vec<_>>(), names().map(row))
    }
}

fn standing_row(Standing { name, score, ms_per_move, forfeits }: &Standing) -> Vec<String> {
    let figure = |value: f64, unit| if value.is_nan() { String::new() } else { format!("{value:.1}{unit}") };
    let forfeits: Vec<_> = forfeits.iter().map(|(reason, count)| format!("{count} {reason}")).collect();
    vec![
        name.to_string(),
        score.wins.to_string(),
        score.draws.to_string(),
        score.losses.to_string(),
        figure(100.0 * score.score, "%"),
        score.elo.to_string(),
        figure(*ms_per_move, ""),
        forfeits.join(", "),
    ]
}

fn encounter_row(Encounter { name, opponent, score }: &Encounter) -> Vec<String> {
    let pairs = score.pairs.0.map(|count| count.to_string()).join(", ");
    vec![name.to_string(), opponent.to_string(), score.elo.to_string(), pairs]
}

fn test_row(Test { sprt, llr, bounds: [lower, upper], pairs, verdict }: &Test) -> Vec<String> {
    let verdict = match verdict {
        Some(SprtVerdict::Accepted) => "accepted",
        Some(SprtVerdict::Rejected) => "rejected",
        None => "undecided",
    };
    vec![
        format!("{} or {}", sprt.elo0, sprt.elo1),
        pairs.count().to_string(),
        format!("{llr:.2}"),
        format!("{lower:.2}, {upper:.2}"),
        verdict.into(),
    ]
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.headline())?;
        self.tables().iter().try_for_each(|table| write!(f, "\n{table}"))
    }
}
