//! Derives each shape by recursion from the rule's definition of a win.

use super::Shape;
use crate::game::Rule;
use crate::grid::Color;

/// One side of a line as one colour sees it: nothing past the first enemy stone or wall matters.
#[derive(Clone, Copy)]
pub struct Side {
    /// Bit 0 is the nearest cell.
    stones: u8,
    length: u8,
    /// Whether an enemy stone ends it, which in caro is not the same as the edge.
    enemy: bool,
}

impl Side {
    const COUNT: usize = 128;

    pub fn of(arm: &[Option<Color>], color: Color) -> Self {
        let length = arm.iter().take_while(|&&cell| cell != Some(!color)).count();
        let stones = arm[..length].iter().rev().fold(0, |bits, cell| bits << 1 | u8::from(cell.is_some()));
        Self { stones, length: length as u8, enemy: length < arm.len() }
    }

    fn index(self) -> usize {
        usize::from(1 << self.length | self.stones) << 1 | usize::from(self.enemy)
    }

    fn run(self) -> u8 {
        self.stones.trailing_ones() as u8
    }

    fn empty_cells(self) -> impl Iterator<Item = u8> {
        (0..self.length).filter(move |cell| self.stones >> cell & 1 == 0)
    }

    fn with_stone(self, cell: u8) -> Self {
        Self { stones: self.stones | 1 << cell, ..self }
    }

    fn with_enemy(self, cell: u8) -> Self {
        Self { stones: self.stones & ((1 << cell) - 1), length: cell, enemy: true }
    }
}

/// Both sides of a centre cell that holds one of our stones.
type Line = [Side; 2];

/// Every line that results from one change to one empty cell.
fn successors([back, forth]: Line, change: fn(Side, u8) -> Side) -> impl Iterator<Item = Line> {
    let behind = back.empty_cells().map(move |cell| [change(back, cell), forth]);
    behind.chain(forth.empty_cells().map(move |cell| [back, change(forth, cell)]))
}

fn run_length(line: Line) -> usize {
    usize::from(1 + line[0].run() + line[1].run())
}

/// Classifies lines for one colour under one rule, and remembers the answers.
pub struct Deriver {
    rule: Rule,
    color: Color,
    known: Vec<Option<Shape>>,
}

impl Deriver {
    pub fn new(rule: Rule, color: Color) -> Self {
        Self { rule, color, known: vec![None; Side::COUNT * Side::COUNT] }
    }

    #[inline]
    pub fn shape(&mut self, line: Line) -> Shape {
        let index = line[0].index() * Side::COUNT + line[1].index();
        self.known[index].unwrap_or_else(|| {
            let shape = self.derive(line);
            *self.known[index].insert(shape)
        })
    }

    fn derive(&mut self, line: Line) -> Shape {
        if self.wins(line) {
            return Shape::Five;
        }
        if self.rule.has_fouls(self.color) && run_length(line) > 5 {
            return Shape::Foul;
        }
        if self.threatens(line) {
            return self.kind_of_four(line);
        }
        let mut ways = [0; Shape::COUNT];
        for next in successors(line, Side::with_stone) {
            ways[self.shape(next) as usize] += 1;
        }
        let ways_to = |shapes: &[Shape]| shapes.iter().map(|&shape| ways[shape as usize]).sum::<u32>();
        let to_three = ways_to(&[Shape::Three, Shape::WideThree]);
        let ladder = [
            (ways_to(&[Shape::OpenFour]) > 1, Shape::WideThree),
            (ways_to(&[Shape::OpenFour]) > 0, Shape::Three),
            (ways_to(&[Shape::Four]) > 0, Shape::ClosedThree),
            (to_three > 2, Shape::WideTwo),
            (to_three > 0, Shape::OpenTwo),
            (ways_to(&[Shape::ClosedThree]) > 0, Shape::ClosedTwo),
            (ways_to(&[Shape::OpenTwo, Shape::WideTwo]) > 0, Shape::OpenOne),
            (ways_to(&[Shape::ClosedTwo]) > 0, Shape::ClosedOne),
        ];
        ladder.into_iter().find_map(|(reached, shape)| reached.then_some(shape)).unwrap_or(Shape::Dead)
    }

    fn wins(&self, line: Line) -> bool {
        let flanked = line.iter().all(|side| side.enemy && side.run() == side.length);
        self.rule.run_wins(self.color, run_length(line), flanked)
    }

    fn threatens(&self, line: Line) -> bool {
        successors(line, Side::with_stone).any(|next| self.wins(next))
    }

    /// Counting five-points would not do: in caro one stone can stop two of them.
    fn kind_of_four(&self, line: Line) -> Shape {
        if !successors(line, Side::with_enemy).all(|blocked| self.threatens(blocked)) {
            Shape::Four
        } else if self.rule.has_fouls(self.color) && run_length(line) != 4 {
            Shape::Foul
        } else {
            Shape::OpenFour
        }
    }
}
