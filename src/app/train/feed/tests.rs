use std::collections::HashSet;
use std::sync::Arc;

use super::record::{Cell, Header, record_bytes};
use super::*;
use crate::app::train::tests::some_games;
use crate::evaluate::Weights;
use crate::game::Rule;
use crate::grid::Size;

fn lessons(rule: Rule) -> Lessons {
    let games = some_games(rule, 8).into_iter().filter(|game| game.size == Size::default());
    Lessons::new(rule, Size::default(), games.collect())
}

fn read(record: &[u8]) -> (&Header, &[Cell]) {
    let (header, cells) = record.split_at(ROW_BYTES);
    (bytemuck::from_bytes(header), bytemuck::cast_slice(cells))
}

fn with_state(cells: &[Cell], state: u8) -> impl Iterator<Item = usize> {
    (0..cells.len()).filter(move |&place| cells[place].flags % 4 == state)
}

#[test]
fn a_lesson_shares_its_policy_among_its_choices_under_any_symmetry() {
    let lessons = lessons(Rule::Renju);
    let (numbers, bytes) = (Vec::from_iter(0..lessons.count()), record_bytes(lessons.size));
    let (mut records, mut labels) = (vec![0; numbers.len() * bytes], vec![9.0; numbers.len() * 226]);
    lessons.write(&numbers, 1, &mut records, &mut labels);
    for (record, labels) in records.chunks(bytes).zip(labels.chunks(226)) {
        let (header, cells) = read(record);
        let on_choices: f32 = with_state(cells, 3).map(|place| labels[1 + place]).sum();
        assert!((on_choices - 1.0).abs() < 1e-5 && (0.0..=1.0).contains(&labels[0]));
        let [own, opponents] = [1, 2].map(|state| with_state(cells, state).count());
        assert_eq!((own, opponents - own), (header.half_stones.into(), header.side.into()));
    }
}

#[test]
fn walks_go_on_by_their_answers_and_never_face_a_four() {
    let size = Size::new(20, 17).unwrap();
    let (mut walks, bytes) = (Walks::new(Arc::new(lessons(Rule::Caro)), size, 100, 1), record_bytes(size));
    let (mut answers, mut records) = (vec![[-1.0; 1 + DRAWS]; 100], vec![0; 100 * bytes]);
    let (mut seen, mut followed) = (HashSet::new(), 0);
    for _ in 0..20 {
        walks.step(&answers, &mut records);
        for (record, answer) in records.chunks(bytes).zip(&mut answers) {
            let (header, cells) = read(record);
            assert!(header.best_ranks % 12 < 11 && header.best_ranks / 12 < 10, "{}", header.best_ranks);
            followed += usize::from(answer[1] >= 0.0 && matches!(cells[answer[1] as usize].flags, 1 | 2));
            *answer = [0.0, with_state(cells, 3).last().unwrap() as f32, -1.0, -1.0];
            seen.insert(record.to_vec());
        }
    }
    assert!(followed > 1400 && seen.len() > 1800, "{followed} {}", seen.len());
}

#[test]
fn swapping_a_pattern_twice_restores_it() {
    let swapped = swapped_patterns();
    assert!((0..swapped.len()).all(|pattern| swapped[swapped[pattern]] == pattern));
    assert!(swapped[BLANK] == BLANK && swapped[BLANK + 1] != BLANK + 1);
}

#[test]
fn weights_survive_the_flat_list() {
    let folder = tempfile::tempdir().unwrap();
    let (file, bytes) = (folder.path().join("weights"), Weights::embedded(Rule::Renju).to_bytes());
    std::fs::write(&file, &bytes).unwrap();
    let values = read_weights(&file, Rule::Renju).unwrap();
    write_weights(&file, Rule::Renju, &values).unwrap();
    assert!(std::fs::read(&file).unwrap() == bytes);
    assert!(write_weights(&file, Rule::Caro, &values).unwrap_err().to_string().contains("weights, not"));
}
