//! The summary in words and tables, which the terminal and the page both show.

use std::fmt;

use super::rating_list::Rating;
use super::summary::{Encounter, Engine, Standing, Summary, Test};
use crate::app::arena::{Draw, Resign, SprtVerdict};
use crate::app::page::TextTable;
use crate::game::printable;

impl Summary<'_> {
    pub(super) fn headline(&self) -> String {
        format!("{} of {} games, {} {}", self.games, self.scheduled, self.rule, self.size)
    }

    /// The conditions of play, as sentences.
    pub(super) fn conditions(&self) -> Vec<String> {
        let first = &self.engines[0].time_control;
        let is_same = self.engines.iter().all(|engine| engine.time_control == *first);
        let conditions = [
            self.date.map(|date| format!("Begun on {date}.")),
            Some(format!("Time control: {}.", if is_same { first } else { "it differs by engine" })),
            self.opening_rule.map(|rule| format!("Opening rule: {rule}.")),
            self.resign.map(|Resign { score, moves }| {
                format!("A game is given up at a score of {score} for {moves} moves.")
            }),
            self.draw.map(|Draw { score, moves, stones }| {
                format!(
                    "From {stones} stones on, a game is drawn at scores within {score} for {moves} moves."
                )
            }),
        ];
        conditions.into_iter().flatten().collect()
    }

    /// The ratings, where they say more than the one encounter does, and the standings.
    pub fn leaders(&self) -> Vec<TextTable> {
        let columns = ["Engine", "Won", "Drawn", "Lost", "Score", "Elo [95%]", "ms/move", "Forfeits"];
        let standings = TextTable::new("Standings", &columns, self.standings.iter().map(standing_row));
        let ratings = (self.standings.len() > 2 || self.anchor.is_some()).then(|| self.rating_table());
        ratings.into_iter().chain([standings]).collect()
    }

    pub(super) fn engine_table(&self) -> TextTable {
        let row = |Engine { name, time_control, threads, about }: &Engine| {
            vec![
                name.to_string(),
                time_control.clone(),
                threads.to_string(),
                printable(about.unwrap_or_default()),
            ]
        };
        TextTable::new(
            "Engines",
            &["Engine", "Time control", "Threads", "About"],
            self.engines.iter().map(row),
        )
    }

    fn rating_table(&self) -> TextTable {
        let row = |(index, Rating { name, elo, los }): (usize, &Rating)| {
            let is_anchor = self.anchor.is_some_and(|anchor| anchor.name == *name);
            let interval = elo
                .map(|elo| if is_anchor { "anchor".into() } else { format!("±{:.0}", elo.high - elo.value) });
            vec![
                (index + 1).to_string(),
                name.to_string(),
                // Adding zero turns -0 into 0.
                elo.map_or("unrated".into(), |elo| (elo.value.round() + 0.0).to_string()),
                interval.unwrap_or_default(),
                percent(self.ratings.get(index + 1).and_then(|next| los.get(next.name))),
            ]
        };
        TextTable::new(
            "Ratings",
            &["#", "Engine", "Rating", "95%", "LOS over next"],
            self.ratings.iter().enumerate().map(row),
        )
    }

    pub(super) fn tables(&self) -> Vec<TextTable> {
        let mut tables = self.leaders();
        if self.standings.len() > 2 {
            tables.push(self.cross_table());
        }
        let columns = ["Engine", "Opponent", "Elo [95%]", "Pairs at 0, ½, 1, 1½, 2", "LOS"];
        tables.push(TextTable::new(
            "Encounters",
            &columns,
            self.encounters.iter().map(|encounter| self.encounter_row(encounter)),
        ));
        let columns = ["Elo", "Pairs", "LLR", "Bounds", "Verdict"];
        tables.extend(
            self.sprt.iter().map(|test| TextTable::new("SPRT", &columns, [test_row(test)].into_iter())),
        );
        tables
    }

    fn encounter_row(&self, Encounter { name, opponent, score }: &Encounter) -> Vec<String> {
        let pairs = score.pairs.0.map(|count| count.to_string()).join(", ");
        let los = self
            .ratings
            .iter()
            .find(|rating| rating.name == *name)
            .and_then(|rating| rating.los.get(opponent));
        vec![name.to_string(), opponent.to_string(), score.elo.to_string(), pairs, percent(los)]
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

fn percent(chance: Option<&f64>) -> String {
    chance.map(|chance| format!("{:.1}%", 100.0 * chance)).unwrap_or_default()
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
        self.event.iter().try_for_each(|event| writeln!(f, "{}", printable(event)))?;
        writeln!(f, "{}", printable(&self.conditions().join(" ")))?;
        self.tables().iter().try_for_each(|table| write!(f, "\n{table}"))
    }
}
