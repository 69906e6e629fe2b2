//! A Python function as a technique. It gets the position as text, and yields steps as JSON.

use std::fmt::Display;
use std::ops::ControlFlow;
use std::sync::Arc;

use nonetto::{
    Candidate, CandidateGrid, Definition, Findings, Level, Puzzle, Registry, Rejection, Setting,
    Shape, Technique, Uniqueness, Verifier, record,
};
use nonetto_calls::{Failure, Kind};
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

use crate::supervisor::{Supervisor, failed};

/// An option's name, least and most value, default and description.
type PluginOption = (String, usize, usize, usize, String);

#[pyclass(frozen, module = "nonetto._native")]
pub struct Plugin {
    id: &'static str,
    name: &'static str,
    level: Level,
    description: &'static str,
    assumes: Uniqueness,
    settings: Vec<Setting>,
    find: Py<PyAny>,
}

#[pymethods]
impl Plugin {
    /// Its texts are never freed, as the library's names last as long as the process.
    #[new]
    fn new(
        id: String,
        name: String,
        level: &str,
        description: String,
        assumes_uniqueness: bool,
        options: Vec<PluginOption>,
        find: Py<PyAny>,
    ) -> PyResult<Self> {
        if Registry::new().get(&id).is_some() {
            return Err(bad_argument("id", format!("{id:?} is a built-in technique")));
        }
        let setting = |(name, least, most, default, description): PluginOption| {
            Setting::new(name.leak(), least..=most, description.leak()).with_default(default)
        };
        Ok(Self {
            level: level.parse().map_err(|error| bad_argument("level", error))?,
            id: id.leak(),
            name: name.leak(),
            description: description.leak(),
            assumes: if assumes_uniqueness { Uniqueness::Givens } else { Uniqueness::Unproved },
            settings: options.into_iter().map(setting).collect(),
            find,
        })
    }
}

/// The built-in techniques and these, unless there are none of these.
pub fn registry(
    py: Python,
    plugins: &[Py<Plugin>],
    supervisor: &Supervisor,
) -> PyResult<Option<Registry>> {
    let mut registry = Registry::new();
    for plugin in plugins {
        let (own, shared, supervisor) =
            (plugin.get(), Arc::new(plugin.clone_ref(py)), supervisor.clone());
        let definition = Definition::new(own.id, own.name, own.level, move |settings| {
            let names = shared.get().settings.iter().map(|setting| setting.name);
            let options = names.filter_map(|name| Some((name, settings.get(name)?))).collect();
            InPython { plugin: Arc::clone(&shared), options, supervisor: supervisor.clone() }
        });
        let definition = definition.described(own.description).assuming(own.assumes);
        let definition = own.settings.iter().cloned().fold(definition, Definition::with_setting);
        registry.register(definition).map_err(|error| bad_argument("id", error))?;
    }
    Ok(Some(registry).filter(|_| !plugins.is_empty()))
}

fn bad_argument(name: &str, cause: impl Display) -> PyErr {
    failed(Failure::new(Kind::Argument, cause).within(name))
}

struct InPython {
    plugin: Arc<Py<Plugin>>,
    options: Vec<(&'static str, usize)>,
    supervisor: Supervisor,
}

impl Technique for InPython {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        findings.check_time()?;
        let search =
            |py: Python| self.supervisor.interruptibly(py, || self.search(py, grid, findings));
        Python::try_attach(search).flatten().unwrap_or(ControlFlow::Break(()))
    }
}

impl InPython {
    fn search(
        &self,
        py: Python,
        grid: &CandidateGrid,
        findings: &mut Findings,
    ) -> PyResult<ControlFlow<()>> {
        let (plugin, shape, symbols) = (self.plugin.get(), grid.shape(), grid.grid().symbols());
        let spelt =
            |cell| grid.candidates(cell).iter().map(|digit| symbols.symbol(digit)).collect();
        let candidates: Vec<String> = shape.cells().map(spelt).collect();
        let are_given: Vec<bool> = shape.cells().map(|cell| grid.is_given(cell)).collect();
        let box_shape = (shape.box_height(), shape.box_width());
        let mark = |cell| grid.grid().get(cell).map_or('.', |digit| symbols.symbol(digit));
        let cells: String = shape.cells().map(mark).collect();
        let arguments = (box_shape, symbols.to_string(), cells, are_given, candidates);
        let options = self.options.iter().copied().into_py_dict(py)?;
        let mut position = None;
        for text in plugin.find.bind(py).call1((arguments, options))?.try_iter()? {
            let position = position.get_or_insert_with(|| position_of(grid));
            let step = Verifier::default().read_step(&text?.extract::<String>()?, position);
            let step = step.map_err(|rejection| refusal(plugin.id, rejection))?;
            if findings.report(step).is_break() || findings.check_time().is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

fn refusal(id: &str, rejection: Rejection) -> PyErr {
    let flaw = match rejection {
        Rejection::Step { flaw, .. } => flaw,
        other => other.to_string(),
    };
    failed(Failure::new(Kind::Technique, format!("a step of {id:?} is refused: {flaw}")))
}

fn position_of(grid: &CandidateGrid) -> Puzzle {
    let (shape, mut givens) = (grid.shape(), grid.grid().clone());
    let entries: Vec<_> = givens.filled().filter(|entry| !grid.is_given(entry.cell)).collect();
    // All these cells and digits are the grid's own, so none is out of range.
    entries.iter().for_each(|entry| _ = givens.set(entry.cell, None));
    let mut position = Puzzle::from(givens);
    entries.into_iter().for_each(|entry| _ = position.place(entry));
    for cell in shape.cells().filter(|&cell| grid.grid().get(cell).is_none()) {
        let gone = shape.digits().filter(|&digit| !grid.candidates(cell).contains(digit));
        gone.for_each(|digit| _ = position.erase(Candidate::new(cell, digit)));
    }
    position
}

/// Each house with its cells, as JSON.
#[pyfunction]
pub fn houses(box_height: usize, box_width: usize) -> PyResult<String> {
    let shape = Shape::with_boxes(box_height, box_width);
    let shape = shape.map_err(|error| bad_argument("box", error))?;
    let houses = shape.houses().map(|house| (house, shape.cells_in(house).collect::<Vec<_>>()));
    Ok(record::to_json(&houses.collect::<Vec<_>>()))
}
