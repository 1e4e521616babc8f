//! The engine's `train::feed` as a Python module. `teacher/_feed.pyi` describes it.

use pyo3::prelude::*;

#[pymodule]
mod _feed {
    use std::path::PathBuf;
    use std::sync::Arc;

    use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray2, PyReadwriteArray3};
    use pyo3::exceptions::PyValueError;
    use pyo3::prelude::*;
    use tengen::internal::feed::{self, Part};
    use tengen::{Rule, Size};

    #[pymodule_export]
    const BLANK: usize = feed::BLANK;
    #[pymodule_export]
    const DRAWS: usize = feed::DRAWS;
    #[pymodule_export]
    const ROW_BYTES: usize = feed::ROW_BYTES;

    /// A name, the rows and columns, the integer that stands for 1.0, and the greatest one.
    type Tensor = (&'static str, [usize; 2], i32, i16);

    fn refuse(error: impl Into<anyhow::Error>) -> PyErr {
        PyValueError::new_err(format!("{:#}", error.into()))
    }

    fn rule(name: &str) -> PyResult<Rule> {
        name.parse().map_err(refuse)
    }

    #[pyclass(frozen)]
    struct Lessons(Arc<feed::Lessons>);

    #[pymethods]
    impl Lessons {
        #[staticmethod]
        fn read(files: Vec<PathBuf>, held_out: Option<bool>) -> PyResult<Vec<Self>> {
            let part =
                held_out.map_or(Part::All, |held_out| if held_out { Part::HeldOut } else { Part::Training });
            let sets = feed::Lessons::read(&files, part).map_err(refuse)?;
            Ok(sets.into_iter().map(|set| Self(Arc::new(set))).collect())
        }

        #[getter]
        fn rule(&self) -> String {
            self.0.rule.to_string()
        }

        #[getter]
        fn size(&self) -> (usize, usize) {
            (self.0.size.width(), self.0.size.height())
        }

        fn __len__(&self) -> usize {
            self.0.count()
        }

        fn write(
            &self,
            py: Python<'_>,
            numbers: Vec<usize>,
            seed: u64,
            mut records: PyReadwriteArray3<'_, u8>,
            mut labels: PyReadwriteArray2<'_, f32>,
        ) -> PyResult<()> {
            let (records, labels) = (records.as_slice_mut()?, labels.as_slice_mut()?);
            py.detach(|| self.0.write(&numbers, seed, records, labels));
            Ok(())
        }
    }

    #[pyclass]
    struct Walks(feed::Walks);

    #[pymethods]
    impl Walks {
        #[new]
        fn new(starts: &Lessons, size: (usize, usize), count: usize, seed: u64) -> PyResult<Self> {
            let (width, height) = size;
            let holds_starts = |_: &Size| width >= starts.0.size.width() && height >= starts.0.size.height();
            let size = Size::new(width, height).filter(holds_starts);
            let size = size.ok_or_else(|| {
                PyValueError::new_err(format!("games on {} cannot go on on {width}x{height}", starts.0.size))
            })?;
            Ok(Self(feed::Walks::new(starts.0.clone(), size, count, seed)))
        }

        fn step(
            &mut self,
            py: Python<'_>,
            answers: PyReadonlyArray2<'_, f32>,
            mut records: PyReadwriteArray3<'_, u8>,
        ) -> PyResult<()> {
            let (answers, records) = (answers.as_slice()?.as_chunks().0, records.as_slice_mut()?);
            py.detach(|| self.0.step(answers, records));
            Ok(())
        }
    }

    #[pyfunction]
    fn swapped_patterns() -> Vec<usize> {
        feed::swapped_patterns()
    }

    #[pyfunction]
    fn tensors(name: &str) -> PyResult<Vec<Tensor>> {
        Ok(feed::tensors(rule(name)?).map(|it| (it.name, [it.rows, it.columns], it.one, it.limit)).collect())
    }

    #[pyfunction]
    fn read_weights<'py>(py: Python<'py>, file: PathBuf, name: &str) -> PyResult<Bound<'py, PyArray1<i16>>> {
        Ok(PyArray1::from_vec(py, feed::read_weights(&file, rule(name)?).map_err(refuse)?))
    }

    #[pyfunction]
    fn write_weights(file: PathBuf, name: &str, values: PyReadonlyArray1<'_, i16>) -> PyResult<()> {
        feed::write_weights(&file, rule(name)?, values.as_slice()?).map_err(refuse)
    }
}
