//! The native half of the Python package. Answers cross as JSON text or as the bytes of arrays, and `python/tengen`
//! gives them their types. What users see of these classes is in `_tengen.pyi` there.

mod arrays;
mod book;
mod cells;
mod engine;
mod position;
mod proof;
mod record;
mod waiting;

use std::fmt::Display;

use pyo3::PyClass;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;

pyo3::create_exception!(
    tengen,
    Error,
    PyValueError,
    "Input that Tengen refuses. The message names the cause."
);

fn refused(cause: impl Display) -> PyErr {
    Error::new_err(cause.to_string())
}

fn json(value: &impl Serialize) -> String {
    serde_json::json!(value).to_string()
}

/// Python aligns an object to 16 bytes, and a bitboard needs more. So whatever holds one is boxed.
fn add_class<T: PyClass>(module: &Bound<'_, PyModule>) -> PyResult<()> {
    const { assert!(align_of::<T>() <= 16) };
    module.add_class::<T>()
}

#[pymodule]
fn _tengen(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("Error", module.py().get_type::<Error>())?;
    add_class::<position::Position>(module)?;
    add_class::<proof::Proof>(module)?;
    add_class::<record::Record>(module)?;
    add_class::<record::Node>(module)?;
    add_class::<engine::Limits>(module)?;
    add_class::<engine::Engine>(module)?;
    add_class::<book::Book>(module)?;
    module.add_function(wrap_pyfunction!(record::read_games, module)?)?;
    module.add_function(wrap_pyfunction!(record::write_games, module)?)?;
    module.add_function(wrap_pyfunction!(arrays::label, module)?)?;
    module.add_function(wrap_pyfunction!(arrays::read_self_play, module)?)
}
