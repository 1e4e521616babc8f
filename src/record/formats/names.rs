//! The names that files give to rules and opening rules.

use crate::game::Rule;

/// In order of precedence, since a name may hold both a rule and an opening rule: "Freestyle Swap2".
const RULES: [(&str, Rule); 7] = [
    ("renju", Rule::Renju),
    ("连珠", Rule::Renju),
    ("連珠", Rule::Renju),
    ("freestyle", Rule::Freestyle),
    ("caro6", Rule::Caro6),
    ("caro", Rule::Caro),
    ("standard", Rule::Standard),
];

/// Each with the rule that it is played under.
const OPENINGS: [(&str, Rule); 9] = [
    ("rif", Rule::Renju),
    ("yamaguchi", Rule::Renju),
    ("taraguchi", Rule::Renju),
    ("tarannikov", Rule::Renju),
    ("soosyrv", Rule::Renju),
    ("soosorv", Rule::Renju),
    ("soosõrv", Rule::Renju),
    ("sakata", Rule::Renju),
    ("swap2", Rule::Standard),
];

/// The rule that a name or a Gomocup code stands for. Editors made for go write their own rules, which tell nothing.
pub fn rule(name: &str) -> Option<Rule> {
    name.parse().ok().or(find(name, &RULES)).or(find(name, &OPENINGS))
}

/// Whether a rule's name is, or holds, that of an opening rule.
pub fn has_opening_rule(name: &str) -> bool {
    find(name, &OPENINGS).is_some()
}

fn find(name: &str, table: &[(&str, Rule)]) -> Option<Rule> {
    let name = name
        .to_lowercase()
        .replace("free-style", "freestyle")
        .replace("swap-2", "swap2")
        .replace("swap 2", "swap2");
    let starts_word = |known: &str| {
        name.match_indices(known).any(|(at, _)| !name[..at].ends_with(|c: char| c.is_ascii_alphabetic()))
    };
    table.iter().find(|(known, _)| starts_word(known)).map(|&(_, rule)| rule)
}
