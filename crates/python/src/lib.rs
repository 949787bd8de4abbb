//! `riddler._native`, which the Python package calls. A job takes its arguments as JSON and its files by role.

mod answer;
mod blotto;
mod call;
mod night_king;
mod pictures;

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use riddler::Control;

use crate::answer::Answer;
use crate::call::{Call, Failure, Source};

/// How often Python gets to see whether Ctrl-C was pressed.
const GLANCE: Duration = Duration::from_millis(30);

pyo3::create_exception!(riddler, Error, PyValueError, "The input or the options can't be used.");

/// Runs a job on threads of its own, without the GIL. Ctrl-C stops it, and is raised at once.
#[pyfunction]
fn run(
    py: Python,
    job: String,
    arguments: &str,
    files: HashMap<String, Vec<Source>>,
    time_limit: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Answer> {
    let limit = time_limit.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    let control = limit.into_iter().fold(Control::default(), Control::with_time_limit);
    let call = Call::new(arguments, files, control.clone())?;
    // The usual pool would not survive a fork, which multiprocessing does.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).panic_handler(drop).build();
    let pool = pool.map_err(|cause| PyOSError::new_err(cause.to_string()))?;
    let (sender, mut receiver) = mpsc::channel();
    pool.spawn(move || drop(sender.send(work(&job, &call).map(|answer| answer.with_inputs(call.inputs())))));
    loop {
        let waiting = &mut receiver;
        match py.detach(move || waiting.recv_timeout(GLANCE)) {
            Ok(answer) => return Ok(answer?),
            Err(RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| control.stop())?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the job failed, by a fault in Riddler"));
            }
        }
    }
}

fn work(job: &str, call: &Call) -> Result<Answer, Failure> {
    match job.split_once(' ') {
        Some(("blotto", job)) => blotto::run(job, call),
        Some(("night-king", job)) => night_king::run(job, call),
        _ => pictures::run(job, call),
    }
}

/// Runs the `riddler` command, and gives its exit status.
#[pyfunction]
fn command(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| riddler_cli::run(words))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Answer, Error, command, run};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
