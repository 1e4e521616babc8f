//! Step 1, scan: for each cell, direction and colour, the shape that a stone there would make.
//!
//! Each cell holds a [`Window`] for each direction: one number that spells the cells on either side.
//! A stone adds a constant to the windows that see it, and a table turns a window into both [`Shape`]s.

mod derive;
mod shape;
mod table;
mod window;

pub use shape::Shape;
pub use table::ShapeTable;
pub use window::{Arm, Window};

use crate::game::Position;
use crate::grid::{Color, Direction, Point};

/// Slack on both sides of a plane, so that updates run past the edge with no test.
const MARGIN: usize = 192;
const PLANE: usize = MARGIN + Point::COUNT + MARGIN;

/// One value for each point, on the board or near it.
pub type Plane<T> = [T; PLANE];

/// A plane that holds one value everywhere.
pub const fn plane<T: Copy>(value: T) -> Plane<T> {
    [value; PLANE]
}

/// The place in a [`Plane`] that lies `offset` from a point.
#[inline(always)]
pub const fn slot(point: Point, offset: isize) -> usize {
    (MARGIN + point.index()).wrapping_add_signed(offset)
}

/// The windows and shapes of a whole board.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Scan {
    /// Black's shape in the low four bits and White's in the high four.
    shapes: [Plane<u8>; 4],
    /// All bits set on the empty cells of the board.
    empty: Plane<u8>,
    windows: [Plane<Window>; 4],
    table: &'static ShapeTable,
    /// How far each line runs both ways before a dead stone or the edge; only if there are dead stones.
    walled: Option<Box<Plane<[[u8; 2]; 4]>>>,
}

impl Scan {
    /// Reads every window from the position itself.
    pub fn new(position: &Position) -> Self {
        let table = ShapeTable::of(position.rule());
        let (size, dead) = (position.size(), position.dead_stones());
        let mut scan = Self {
            shapes: [plane(0); 4],
            empty: plane(0),
            windows: [plane(Window::default()); 4],
            table,
            walled: (!dead.is_empty()).then(|| Box::new(plane([[0; 2]; 4]))),
        };
        // Stays `None` off the board and on a dead stone.
        let mut cells = plane(None);
        for point in size.points().filter(|&point| !dead.contains(point)) {
            cells[slot(point, 0)] = Some(position.stone(point));
        }
        for point in size.points() {
            let at = slot(point, 0);
            scan.empty[at] = if position.is_empty(point) { !0 } else { 0 };
            for direction in Direction::ALL {
                let arm = |way: isize| {
                    let (cells, stride) = (&cells, way * direction.stride());
                    (1..table.reach() as isize + 1).map_while(move |steps| cells[slot(point, steps * stride)])
                };
                if let Some(walled) = &mut scan.walled {
                    walled[at][direction as usize] = [arm(-1).count() as u8, arm(1).count() as u8];
                }
                let window = Window::of(Window::arm_index(arm(-1)), Window::arm_index(arm(1)), table.reach());
                scan.windows[direction as usize][at] = window;
                scan.shapes[direction as usize][at] = table.pair(window);
            }
        }
        scan
    }

    /// Puts a stone on an empty cell.
    #[inline(always)]
    pub fn place(&mut self, point: Point, color: Color) {
        self.empty[slot(point, 0)] = 0;
        self.shift(point, Window::digit(color));
    }

    /// Takes a stone off again.
    #[inline(always)]
    pub fn lift(&mut self, point: Point, color: Color) {
        self.empty[slot(point, 0)] = !0;
        self.shift(point, -Window::digit(color));
    }

    /// Adds `digit` to each window that sees `point`.
    #[inline(always)]
    fn shift(&mut self, point: Point, digit: i32) {
        match (&self.walled, self.table.reach()) {
            (None, 4) => self.shift_within::<4>(point, digit),
            (None, _) => self.shift_within::<5>(point, digit),
            _ => self.shift_between_walls(point, digit),
        }
    }

    #[inline(always)]
    fn shift_within<const REACH: usize>(&mut self, point: Point, digit: i32) {
        self.shift_ring(point, digit, 1, REACH);
        self.shift_ring(point, digit, 2, REACH);
        self.shift_ring(point, digit, 3, REACH);
        self.shift_ring(point, digit, 4, REACH);
        if REACH > 4 {
            self.shift_ring(point, digit, 5, REACH);
        }
    }

    /// The eight cells at one distance. With that a constant, so is every offset and weight.
    #[inline(always)]
    fn shift_ring(&mut self, point: Point, digit: i32, distance: isize, reach: usize) {
        let pairs = self.table.pairs();
        for direction in Direction::ALL {
            for way in 0..2 {
                let steps = distance * (2 * way - 1);
                let at = slot(point, direction.stride() * steps);
                let window = self.windows[direction as usize][at].plus(digit * Window::weight(-steps, reach));
                self.windows[direction as usize][at] = window;
                self.shapes[direction as usize][at] = pairs[window.index()];
            }
        }
    }

    /// The edge needs no such care, because what lies beyond it is never read.
    #[cold]
    fn shift_between_walls(&mut self, point: Point, digit: i32) {
        for direction in Direction::ALL {
            for steps in self.steps(point, direction) {
                let at = slot(point, direction.stride() * steps);
                let window = &mut self.windows[direction as usize][at];
                *window = window.plus(digit * Window::weight(-steps, self.table.reach()));
                self.shapes[direction as usize][at] = self.table.pair(*window);
            }
        }
    }

    /// The steps along a line that stay inside a cell's window.
    #[inline(always)]
    fn steps(&self, point: Point, direction: Direction) -> impl Iterator<Item = isize> + use<> {
        let [back, forth] = match &self.walled {
            Some(walled) => walled[slot(point, 0)][direction as usize],
            None => [self.table.reach() as u8; 2],
        };
        (-isize::from(back)..isize::from(forth) + 1).filter(|&steps| steps != 0)
    }

    /// How many cells a window sees on each side.
    #[inline(always)]
    pub fn reach(&self) -> usize {
        self.table.reach()
    }

    /// Whether the point is an empty cell of the board.
    #[inline(always)]
    pub fn is_empty(&self, point: Point) -> bool {
        self.empty[slot(point, 0)] != 0
    }

    /// What surrounds a cell in one direction.
    #[inline(always)]
    pub fn window(&self, point: Point, direction: Direction) -> Window {
        self.windows[direction as usize][slot(point, 0)]
    }

    /// What `color` would make in each direction by playing here.
    #[inline(always)]
    pub fn shapes(&self, point: Point, color: Color) -> [Shape; 4] {
        let shape = |direction: usize| Shape::unpack(self.shapes[direction][slot(point, 0)], color);
        [shape(0), shape(1), shape(2), shape(3)]
    }

    /// Each empty cell of a line, with the shape that `color` would make on `point` once `added` had a
    /// stone on that cell. Every defence is found this way, so none depends on a list of patterns.
    #[inline(always)]
    pub fn shapes_after(
        &self,
        point: Point,
        direction: Direction,
        color: Color,
        added: Color,
    ) -> impl Iterator<Item = (Point, Shape)> {
        let window = self.window(point, direction);
        self.steps(point, direction).filter_map(move |steps| {
            let cell = point.step(direction, steps);
            let after = window.plus(Window::digit(added) * Window::weight(steps, self.reach()));
            self.is_empty(cell).then(|| (cell, Shape::unpack(self.table.pair(after), color)))
        })
    }

    /// The packed shapes of each direction and the mask of empty cells, for the vector kernels.
    #[inline(always)]
    pub fn planes(&self) -> (&[Plane<u8>; 4], &Plane<u8>) {
        (&self.shapes, &self.empty)
    }
}
