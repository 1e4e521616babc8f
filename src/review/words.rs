//! A review in words and rows, which every output for people shows.

use super::{ForcedWin, Grade, Judgement, Review};
use crate::game::Rule;
use crate::grid::{Color, Point};
use crate::opening::opening_name;

impl Review {
    /// Who played what, with which result.
    pub fn headline(&self) -> String {
        let record = &self.record;
        let position = record.position().ok();
        let is_named = record.rule == Rule::Renju && record.main_line().stones.is_empty();
        let opening = position.as_ref().filter(|_| is_named).and_then(opening_name);
        let result = record.result.or(position.and_then(|position| position.outcome()));
        let [black, white] = Color::BOTH.map(|color| self.player(color));
        let facts = [
            Some(format!("{black} – {white}")),
            Some(format!("{} {}", record.rule, record.size)),
            opening.map(String::from),
            result.map(|result| format!("result: {result}")),
        ];
        facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// A table for people: the names of the columns, then a row for each move.
    pub fn rows(&self) -> Vec<[String; 6]> {
        let row = |turn: &Judgement| {
            [
                turn.number.to_string(),
                format!("{} {}", turn.color, cell(turn.point)),
                percent(turn.for_black(turn.win_rate)),
                cell(turn.best),
                if turn.loss < 0.005 { String::new() } else { percent(turn.loss) },
                turn.notes(false).join("; "),
            ]
        };
        let head = ["#", "move", "black wins", "best", "loss", "notes"].map(String::from);
        [head].into_iter().chain(self.moves.iter().map(row)).collect()
    }

    /// A line for each player, and one for any moves that were left out.
    pub fn totals(&self) -> Vec<String> {
        let total = |color: Color| {
            let count = |is: &dyn Fn(&Judgement) -> bool| {
                self.moves.iter().filter(|turn| turn.color == color && is(turn)).count()
            };
            let [blunders, mistakes, inaccuracies] =
                Grade::GRADES.map(|(grade, _)| count(&|turn| turn.mistake == Some(grade)));
            let (player, missed) = (self.player(color), count(&|turn| turn.missed_win));
            format!(
                "{player}: blunders {blunders}, mistakes {mistakes}, inaccuracies {inaccuracies}, missed wins {missed}"
            )
        };
        let rest = (self.record.main_line().moves.len() > self.moves.len())
            .then(|| format!("the game ended with move {}; later moves are not reviewed", self.moves.len()));
        Color::BOTH.map(total).into_iter().chain(rest).collect()
    }

    fn player(&self, color: Color) -> String {
        match self.record.players[color].as_str() {
            "" => color.to_string(),
            name => format!("{name} ({color})"),
        }
    }
}

impl Judgement {
    /// All that is known of the move, a fact a line.
    pub fn comment(&self) -> String {
        let rate = |rate: f64| format!("black wins {}", percent(self.for_black(rate)));
        let played = format!("{}. {} {}: {}", self.number, self.color, cell(self.point), rate(self.win_rate));
        let best = (self.best != self.point)
            .then(|| format!("best {}: {}", cell(self.best), rate(self.best_win_rate)));
        [played].into_iter().chain(best).chain(self.notes(true)).collect::<Vec<_>>().join("\n")
    }

    /// What is remarkable about the move. Whole lines are too long for a table.
    fn notes(&self, with_lines: bool) -> Vec<String> {
        let tell = |verb: &str, win: &ForcedWin| {
            let kind = if win.proven { "a proven win" } else { "a forced win in the search's opinion" };
            let line: Vec<_> = win.line.iter().map(Point::to_string).collect();
            if with_lines { format!("{verb} {kind}: {}", line.join(" ")) } else { format!("{verb} {kind}") }
        };
        let notes = [
            self.mistake.map(|mistake| format!("{mistake:?}").to_lowercase()),
            self.is_opening.then(|| "opening rule".into()),
            self.foul.map(|foul| format!("foul: {foul}")),
            self.win.as_ref().map(|win| tell(if self.missed_win { "misses" } else { "has" }, win)),
            self.allowed_win.as_ref().map(|win| tell("allows", win)),
        ];
        notes.into_iter().flatten().collect()
    }
}

fn cell(point: Option<Point>) -> String {
    point.map_or("pass".into(), |point| point.to_string())
}

fn percent(rate: f64) -> String {
    format!("{:.0}%", 100.0 * rate)
}
