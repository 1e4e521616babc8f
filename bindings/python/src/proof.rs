//! `tengen.Proof`.

use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::cells::names;
use crate::position::Position;
use crate::record::Record;
use crate::waiting::Watch;
use crate::{cells, refused};

/// A forced win of the side to move, with an answer to every defence.
#[pyclass(module = "tengen", frozen)]
pub struct Proof(pub Box<tengen::Proof>);

#[pymethods]
impl Proof {
    /// From what `tengen solve --proof` writes. It is not checked.
    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        tengen::Proof::from_json(text).map(Box::new).map(Self).map_err(refused)
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// Replays it under the plain rules, and raises Error at the first flaw.
    fn check(&self, py: Python<'_>) -> PyResult<()> {
        Watch::default().run(py, |_, _| self.0.check())?.map_err(refused)
    }

    #[getter]
    fn position(&self) -> Position {
        self.0.position().clone().into()
    }

    /// The winning move.
    #[getter]
    fn r#move(&self) -> String {
        self.0.first_step().attack().to_string()
    }

    /// The moves of both sides, against the longest defence.
    fn line<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        names(py, self.0.line())
    }

    /// The defences to the move that have an answer of their own. Any other gets one common answer.
    fn defences<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        names(py, self.0.first_step().defences().map(|(defence, _)| defence))
    }

    /// What is left after the move and this defence, or None if they cannot be played.
    #[pyo3(signature = (defence, /))]
    fn after(&self, defence: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        Ok(self.0.after(cells::point(defence)?).map(Box::new).map(Self))
    }

    /// As a game tree.
    fn to_record(&self) -> PyResult<Record> {
        tengen::record::Record::from_proof(&self.0).map(Record).map_err(refused)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((this.get_type().getattr("from_json")?, (this.get().to_json(),)))
    }

    /// The order in which the stones came is no part of a proof's file, and so none of its identity.
    fn __eq__(&self, other: &Self) -> bool {
        self.to_json() == other.to_json()
    }

    fn __repr__(&self) -> String {
        format!("<Proof that {} wins by {}>", self.0.position().to_move(), self.r#move())
    }
}
