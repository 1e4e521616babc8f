//! Moves, rules and sizes as Python spells them.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString};
use tengen::{Point, Size};

use crate::refused;

/// From `"h8"` or `(7, 7)`.
pub fn point(cell: &Bound<'_, PyAny>) -> PyResult<Point> {
    if let Ok(text) = cell.cast::<PyString>() {
        return text.to_str()?.parse().map_err(refused);
    }
    let Ok([x, y]) = cell.extract::<[i64; 2]>() else {
        return Err(PyTypeError::new_err(format!(
            "a move is text such as 'h8' or a pair (x, y), not {cell:?}"
        )));
    };
    let point = usize::try_from(x).ok().zip(usize::try_from(y).ok()).and_then(|(x, y)| Point::new(x, y));
    point.ok_or_else(|| refused(format_args!("({x}, {y}) is off the board")))
}

/// From any iterable of moves, or from text such as `"h8 i9"`.
pub fn points(cells: &Bound<'_, PyAny>) -> PyResult<Vec<Point>> {
    match cells.cast::<PyString>() {
        Ok(text) => tengen::parse_moves(text.to_str()?).map_err(refused),
        Err(_) => cells.try_iter()?.map(|cell| point(&cell?)).collect(),
    }
}

/// From `15`, `"20x15"` or `(20, 15)`.
pub fn size(size: &Bound<'_, PyAny>) -> PyResult<Size> {
    let text = size
        .extract::<(i64, i64)>()
        .map_or_else(|_| size.to_string(), |(width, height)| format!("{width}x{height}"));
    text.parse().map_err(refused)
}

/// The names are made once, since making them would cost more than finding the legal moves.
pub fn name(py: Python<'_>, point: Point) -> Bound<'_, PyString> {
    static ROWS: PyOnceLock<Vec<Vec<Py<PyString>>>> = PyOnceLock::new();
    let row = |y| {
        Vec::from_iter(
            (0..)
                .map_while(|x| Point::new(x, y))
                .map(|cell| PyString::intern(py, &cell.to_string()).unbind()),
        )
    };
    let rows = ROWS.get_or_init(py, || (0..).map(row).take_while(|row| !row.is_empty()).collect());
    rows[point.y()][point.x()].bind(py).clone()
}

pub fn names(py: Python<'_>, points: impl IntoIterator<Item = Point>) -> PyResult<Bound<'_, PyList>> {
    PyList::new(py, Vec::from_iter(points.into_iter().map(|point| name(py, point))))
}
