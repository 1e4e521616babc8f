//! `tengen.Record`, its nodes and its files.

use std::collections::HashMap;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tengen::record::{self, Format, GameFile, Move, NodeId, ReadOptions, Writer};
use tengen::{Color, Error, Outcome};

use crate::position::Position;
use crate::{cells, refused};

/// A game as a file has it: a tree of moves with comments, and who played.
#[pyclass(module = "tengen", eq)]
#[derive(PartialEq)]
pub struct Record(pub record::Record);

#[pymethods]
impl Record {
    /// The game that led to a position.
    #[new]
    fn new(position: &Position) -> Self {
        Self(record::Record::from_position(&position.0))
    }

    #[getter]
    fn rule(&self) -> String {
        self.0.rule.to_string()
    }

    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.size.width(), self.0.size.height())
    }

    /// Black and White. A name that is not known is empty.
    #[getter]
    fn players(&self) -> (&str, &str) {
        (&self.0.players[0], &self.0.players[1])
    }

    #[setter]
    fn set_players(&mut self, players: [String; 2]) {
        self.0.players = players;
    }

    /// "black", "white" or "draw", as the file says.
    #[getter]
    fn result(&self) -> Option<String> {
        self.0.result.map(|result| result.to_string())
    }

    #[setter]
    fn set_result(&mut self, result: Option<&str>) -> PyResult<()> {
        self.0.result = result.map(str::parse::<Outcome>).transpose().map_err(refused)?;
        Ok(())
    }

    #[getter]
    fn event(&self) -> &str {
        &self.0.event
    }

    #[setter]
    fn set_event(&mut self, event: String) {
        self.0.event = event;
    }

    #[getter]
    fn date(&self) -> &str {
        &self.0.date
    }

    #[setter]
    fn set_date(&mut self, date: String) {
        self.0.date = date;
    }

    /// What was doubtful in its file.
    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings.iter().map(ToString::to_string).collect()
    }

    /// The main line. None is a pass.
    #[getter]
    fn moves(&self) -> Vec<Option<String>> {
        self.0.main_line().moves.iter().map(|turn| turn.map(|point| point.to_string())).collect()
    }

    #[getter]
    fn root(this: Py<Self>) -> Node {
        Node { record: this, id: NodeId::ROOT }
    }

    /// The position after so many moves of the main line, or after all.
    #[pyo3(signature = (ply = None))]
    fn position(&self, ply: Option<i64>) -> PyResult<Position> {
        let mut line = self.0.main_line();
        if let Some(ply) = ply {
            let most = line.moves.len();
            let kept = usize::try_from(ply).ok().filter(|&ply| ply <= most);
            line.moves
                .truncate(kept.ok_or_else(|| refused(format_args!("ply {ply} is not from 0 to {most}")))?);
        }
        line.position().map(Position::from).map_err(refused)
    }

    fn to_sgf(&self) -> PyResult<String> {
        let mut writer = Writer::new(Vec::new(), Format::Sgf).stating_rule();
        writer.write(&self.0).map_err(refused)?;
        String::from_utf8(writer.finish()?.0).map_err(refused)
    }

    fn __repr__(&self) -> String {
        let [black, white] = &self.0.players;
        format!("<Record of {} moves, {}, {black:?} against {white:?}>", self.moves().len(), self.0.rule)
    }
}

/// One move in a record's tree, or its root.
#[pyclass(module = "tengen", frozen)]
pub struct Node {
    record: Py<Record>,
    id: NodeId,
}

impl Node {
    fn read<T>(&self, py: Python<'_>, look: impl FnOnce(&record::Record) -> T) -> PyResult<T> {
        Ok(look(&self.record.try_borrow(py)?.0))
    }

    fn at(&self, py: Python<'_>, id: NodeId) -> Self {
        Self { record: self.record.clone_ref(py), id }
    }
}

#[pymethods]
impl Node {
    /// None at the root, for a pass, and where stones are only set up.
    #[getter]
    fn r#move(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.read(py, |record| Some(record.tree[self.id].turn?.point?.to_string()))
    }

    /// Who moves or passes.
    #[getter]
    fn color(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.read(py, |record| Some(record.tree[self.id].turn?.color.to_string()))
    }

    #[getter]
    fn comment(&self, py: Python<'_>) -> PyResult<String> {
        self.read(py, |record| record.tree[self.id].notes().comment.clone())
    }

    #[setter]
    fn set_comment(&self, py: Python<'_>, comment: String) -> PyResult<()> {
        self.record.try_borrow_mut(py)?.0.tree[self.id].notes_mut().comment = comment;
        Ok(())
    }

    /// The text on each cell that has one.
    #[getter]
    fn labels(&self, py: Python<'_>) -> PyResult<HashMap<String, String>> {
        self.read(py, |record| {
            record.tree[self.id]
                .notes()
                .labels
                .iter()
                .map(|(point, text)| (point.to_string(), text.clone()))
                .collect()
        })
    }

    #[getter]
    fn parent(&self, py: Python<'_>) -> PyResult<Option<Self>> {
        self.read(py, |record| record.tree.parent(self.id).map(|id| self.at(py, id)))
    }

    /// The first continues the main line.
    #[getter]
    fn children(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        self.read(py, |record| record.tree.children(self.id).map(|id| self.at(py, id)).collect())
    }

    fn position(&self, py: Python<'_>) -> PyResult<Position> {
        self.read(py, |record| record.line_to(self.id).position())?.map(Position::from).map_err(refused)
    }

    /// The child that plays this move, which is added if there is none.
    #[pyo3(signature = (cell, /))]
    fn play(&self, cell: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (py, point) = (cell.py(), cells::point(cell)?);
        let mut position = self.position(py)?.0;
        let color: Color = position.to_move();
        position.play(point).map_err(refused)?;
        let id = self.record.try_borrow_mut(py)?.0.tree.play(self.id, Move { color, point: Some(point) });
        Ok(self.at(py, id))
    }

    /// Makes the line to this node the main line.
    fn promote(&self, py: Python<'_>) -> PyResult<()> {
        self.record.try_borrow_mut(py)?.0.tree.promote(self.id);
        Ok(())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.record.is(&other.record) && self.id == other.id
    }
}

#[pyfunction]
pub fn read_games(
    py: Python<'_>,
    bytes: Vec<u8>,
    rule: Option<&str>,
    size: Option<&Bound<'_, PyAny>>,
    encoding: Option<&str>,
) -> PyResult<Vec<(Option<Record>, String)>> {
    let mut options = ReadOptions::default();
    options.rule = rule.map(str::parse).transpose().map_err(refused)?;
    options.size = size.map(cells::size).transpose()?;
    options.charset = encoding.map(str::parse).transpose().map_err(refused)?;
    let either = |game: Result<_, Error>| match game {
        Ok(record) => (Some(Record(record)), String::new()),
        Err(error) => (None, error.to_string()),
    };
    py.detach(|| Ok(GameFile::new(bytes, options).map_err(refused)?.games().map(either).collect()))
}

/// The bytes of a file of this name, and in words what it has no place for.
#[pyfunction]
pub fn write_games<'py>(
    py: Python<'py>,
    records: Vec<PyRef<'py, Record>>,
    name: PathBuf,
) -> PyResult<(Bound<'py, PyBytes>, String)> {
    let unknown =
        || refused(format_args!("{} does not end in .sgf, .lib, .psq, .pgn or .txt", name.display()));
    let mut writer = Writer::new(Vec::new(), Format::of_path(&name).ok_or_else(unknown)?).stating_rule();
    for (number, record) in (1..).zip(&records) {
        writer.write(&record.0).map_err(|error| refused(format_args!("game {number}: {error}")))?;
    }
    let (bytes, left_out) = writer.finish().map_err(refused)?;
    Ok((PyBytes::new(py, &bytes), left_out.to_string()))
}
