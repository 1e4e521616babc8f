//! The book behind `tengen.Book`.

use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::prelude::*;
use serde_json::json;
use tengen::Stop;
use tengen::book::{self, AddOptions, BookError, Filter, GrowOptions, Growth};

use crate::engine::{copy_of, count, duration};
use crate::position::Position;
use crate::proof::Proof;
use crate::record::Record;
use crate::waiting::{Watch, sole_use};
use crate::{json, refused};

/// None once it is closed.
#[pyclass(module = "tengen._tengen", frozen)]
pub struct Book(Mutex<Option<book::Book>>);

#[pymethods]
impl Book {
    #[new]
    fn new(path: PathBuf, writable: bool) -> PyResult<Self> {
        match if writable { book::Book::create(&path) } else { book::Book::open(&path) } {
            Ok(book) => Ok(Self(Mutex::new(Some(book)))),
            Err(BookError::Io(error)) => {
                Err(std::io::Error::new(error.kind(), format!("{}: {error}", path.display())).into())
            }
            Err(error) => Err(refused(format_args!("{}: {error}", path.display()))),
        }
    }

    fn close(&self) -> PyResult<()> {
        sole_use(&self.0, "book").map(|mut book| *book = None)
    }

    fn add(&self, py: Python<'_>, records: Vec<PyRef<'_, Record>>, plies: Option<i64>) -> PyResult<String> {
        let (records, mut options) =
            (Vec::from_iter(records.into_iter().map(|record| record.0.clone())), AddOptions::default());
        options.plies = plies.map(|plies| count("plies", plies)).transpose()?;
        self.run(py, &Watch::default(), |book, stop, _| {
            Ok(json(&book.add(records.into_iter().take_while(|_| !stop.is_raised()), options)?))
        })
    }

    fn entry(&self, position: &Position, player: Option<String>) -> PyResult<String> {
        let mut filter = Filter::default();
        filter.player = player;
        self.with(|book| book.entry(&position.0, &filter).map(|entry| json(&entry)).map_err(raised))
    }

    fn choose(&self, position: &Position, seed: Option<u64>) -> PyResult<Option<String>> {
        self.with(|book| Ok(book.choose(&position.0, seed).map_err(raised)?.map(|point| point.to_string())))
    }

    fn proof(&self, position: &Bound<'_, Position>) -> PyResult<Option<Proof>> {
        let (py, position) = (position.py(), copy_of(position)?);
        self.run(py, &Watch::default(), |book, _, _| Ok(book.proof(&position)?.map(Box::new).map(Proof)))
    }

    fn records(&self, py: Python<'_>, root: Option<&Bound<'_, Position>>) -> PyResult<Vec<Record>> {
        let root = root.map(copy_of).transpose()?;
        self.run(py, &Watch::default(), |book, _, _| {
            Ok(book.records(root.as_ref())?.into_iter().map(Record).collect())
        })
    }

    fn grow(
        &self,
        position: &Bound<'_, Position>,
        time_ms: Option<f64>,
        searches: Option<i64>,
        nodes: Option<i64>,
        threads: i64,
        watch: Watch,
    ) -> PyResult<String> {
        let (py, position, mut options) = (position.py(), copy_of(position)?, GrowOptions::default());
        options.time = time_ms.map(|ms| duration("time_ms", ms)).transpose()?;
        options.searches = searches.map(|searches| count("searches", searches)).transpose()?;
        options.nodes = nodes.map_or(Ok(options.nodes), |nodes| count("nodes", nodes))?;
        options.threads = count::<u8>("threads", threads)?.into();
        self.run(py, &watch, |book, stop, tell| {
            Ok(growth_json(&book.grow(&position, options, stop, |growth| tell(growth_json(growth)))?))
        })
    }
}

impl Book {
    fn with<T>(&self, work: impl FnOnce(&mut book::Book) -> PyResult<T>) -> PyResult<T> {
        work(sole_use(&self.0, "book")?.as_mut().ok_or_else(|| refused("the book is closed"))?)
    }

    fn run<T: Send>(
        &self,
        py: Python<'_>,
        watch: &Watch,
        work: impl FnOnce(&mut book::Book, &Stop, &dyn Fn(String)) -> Result<T, BookError> + Send,
    ) -> PyResult<T> {
        self.with(|book| watch.run(py, |stop, tell| work(book, stop, tell))?.map_err(raised))
    }
}

fn raised(error: BookError) -> PyErr {
    if let BookError::Io(error) = error { error.into() } else { refused(error) }
}

fn growth_json(Growth { searches, proven, value, line, .. }: &Growth) -> String {
    let (win_rate, mate) =
        (value.map(|value| value.score.win_rate()), value.and_then(|value| value.score.mate()));
    json!({ "searches": searches, "proven": proven, "win_rate": win_rate, "mate": mate, "line": line })
        .to_string()
}
