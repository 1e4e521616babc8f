//! `tengen.Position`.

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList, PyString};
use tengen::{Color, Ending, Error, Point, Size};

use crate::cells::{self, name, names, points};
use crate::{json, refused};

/// A board under a rule, with a side to move.
#[pyclass(module = "tengen", eq)]
#[derive(PartialEq)]
pub struct Position(pub Box<tengen::Position>);

impl From<tengen::Position> for Position {
    fn from(position: tengen::Position) -> Self {
        Self(Box::new(position))
    }
}

type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

fn terms(rule: &str, size: Given) -> PyResult<(tengen::Rule, Size)> {
    Ok((rule.parse().map_err(refused)?, size.map(cells::size).transpose()?.unwrap_or_default()))
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (moves = None, rule = "freestyle", size = None))]
    fn new(moves: Given, rule: &str, size: Given) -> PyResult<Self> {
        let ((rule, size), moves) = (terms(rule, size)?, moves.map(points).transpose()?.unwrap_or_default());
        tengen::Position::from_points(rule, size, &moves).map(Self::from).map_err(refused)
    }

    /// Sets up stones in any numbers.
    #[staticmethod]
    #[pyo3(signature = (black, white, to_move, rule = "freestyle", size = None))]
    fn from_stones(
        black: &Bound<'_, PyAny>,
        white: &Bound<'_, PyAny>,
        to_move: &str,
        rule: &str,
        size: Given,
    ) -> PyResult<Self> {
        let ((rule, size), to_move) = (terms(rule, size)?, to_move.parse().map_err(refused)?);
        let black = points(black)?.into_iter().map(|point| (point, Color::Black));
        let white = points(white)?.into_iter().map(|point| (point, Color::White));
        tengen::Position::from_stones(rule, size, black.chain(white), to_move)
            .map(Self::from)
            .map_err(refused)
    }

    /// From the JSON object that the command line takes.
    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        serde_json::from_str(text).map(Self).map_err(refused)
    }

    fn to_json(&self) -> String {
        json(&self.0)
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// Plays for the side to move. A renju foul is played too, and loses.
    #[pyo3(signature = (cell, /))]
    fn play(&mut self, cell: &Bound<'_, PyAny>) -> PyResult<()> {
        self.0.play(cells::point(cell)?).map_err(refused)
    }

    fn pass_turn(&mut self) -> PyResult<()> {
        self.0.pass().map_err(refused)
    }

    /// Lifts the last stone, gives the turn to its owner, and returns its cell.
    fn undo<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        Ok(name(py, self.0.undo().ok_or_else(|| refused(Error::NothingToUndo))?))
    }

    #[getter]
    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    /// The width and the height.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.size().width(), self.0.size().height())
    }

    #[getter]
    fn to_move(&self) -> String {
        self.0.to_move().to_string()
    }

    /// The stones in the order in which they were played or set up.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        names(py, self.0.moves().iter().copied())
    }

    /// A cell's (x, y), counted from 0.
    #[pyo3(signature = (cell, /))]
    fn point(&self, cell: &Bound<'_, PyAny>) -> PyResult<(usize, usize)> {
        self.cell(cell).map(|point| (point.x(), point.y()))
    }

    #[pyo3(signature = (cell, /))]
    fn stone(&self, cell: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
        Ok(self.0.stone(self.cell(cell)?).map(|color| color.to_string()))
    }

    /// Every move that is no foul, row by row. A finished game has none.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        names(py, self.0.legal_moves())
    }

    #[pyo3(signature = (cell, /))]
    fn is_legal(&self, cell: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.0.is_legal(cells::point(cell)?))
    }

    /// The foul that Black would commit on this cell, whoever is to move.
    #[pyo3(signature = (cell, /))]
    fn foul(&self, cell: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
        Ok(self.0.foul(self.cell(cell)?).map(|foul| foul.to_string()))
    }

    /// Every cell that is forbidden to Black.
    fn forbidden<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        names(py, self.0.forbidden())
    }

    /// "black", "white" or "draw", or None while the game goes on.
    fn outcome(&self) -> Option<String> {
        self.0.outcome().map(|outcome| outcome.to_string())
    }

    /// Why the game ended: "line", "full board" or the name of Black's foul.
    fn ending(&self) -> Option<String> {
        self.0.ending().map(|ending| match ending {
            Ending::Foul(foul) => foul.to_string(),
            Ending::FullBoard => "full board".into(),
            _ => "line".into(),
        })
    }

    fn winning_line<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        names(py, self.0.winning_line())
    }

    /// A number that is the same for the same stones and side to move, in any order and in every release.
    fn key(&self) -> u64 {
        self.0.key()
    }

    /// The same, and also under every symmetry of the board.
    fn canonical_key(&self) -> u64 {
        self.0.canonical_key()
    }

    /// The stones as int8, indexed [y, x]: 1 is Black, and -1 White.
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.plane(py, "int8", |point| self.0.stone(point).map_or(0, |color| [1, -1_i8][color] as u8))
    }

    /// The legal moves as booleans, indexed [y, x].
    fn legal_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.plane(py, "bool", |point| self.0.is_legal(point).into())
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("tengen._svg")?.call_method1("draw", (this,))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((this.get_type().getattr("from_json")?, (this.try_borrow()?.to_json(),)))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let (rule, size, moves) = (self.0.rule(), self.0.size(), self.0.moves());
        if tengen::Position::from_points(rule, size, moves).is_ok_and(|played| played == *self.0) {
            format!(
                "Position('{}', rule='{rule}', size='{size}')",
                String::from_iter(moves.iter().map(Point::to_string))
            )
        } else {
            format!("Position.from_json('{}')", self.to_json())
        }
    }
}

impl Position {
    pub fn cell(&self, cell: &Bound<'_, PyAny>) -> PyResult<Point> {
        let (point, size) = (cells::point(cell)?, self.0.size());
        if size.contains(point) { Ok(point) } else { Err(refused(Error::OffBoard(point, size))) }
    }

    fn plane<'py>(
        &self,
        py: Python<'py>,
        kind: &str,
        byte: impl Fn(Point) -> u8,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (size, numpy) = (self.0.size(), py.import("numpy")?);
        let bytes = PyByteArray::new(py, &Vec::from_iter(size.points().map(byte)));
        numpy.call_method1("ndarray", ((size.height(), size.width()), kind, bytes))
    }
}
