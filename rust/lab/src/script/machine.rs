//! Runs a script's hooks one instruction at a time, so that the line is known whatever stops it.

use std::sync::atomic::{AtomicU32, Ordering};

use rune::runtime::{Object, Value, VmError};

use super::Budgets;
use super::bindings::{shortened, shown};
use super::compile::{INIT, Program, Stop, UPDATE};

const MAX_CALL_DEPTH: usize = 1000;

/// The line that is running, for the thread that keeps the time. 0 before any has run.
static LINE: AtomicU32 = AtomicU32::new(0);

pub fn line() -> Option<u32> {
    Some(LINE.load(Ordering::Relaxed)).filter(|&line| line > 0)
}

pub struct Machine {
    program: Program,
    budgets: Budgets,
    /// What `on_init` returned, or an empty object.
    state: Value,
}

impl Machine {
    pub fn new(program: Program, budgets: Budgets) -> Result<Self, Stop> {
        Ok(Self { program, budgets, state: rune::to_value(Object::new())? })
    }

    pub fn init(&mut self) -> Result<(), Stop> {
        if self.program.has_init {
            let state = self.call(INIT, Vec::new())?;
            if state.into_unit().is_err() {
                self.state = state;
            }
        }
        Ok(())
    }

    pub fn update(&mut self, dt_s: f64) -> Result<(), Stop> {
        let Some(count) = self.program.update_parameter_count else { return Ok(()) };
        self.call(UPDATE, [dt_s.into(), self.state.clone()].into_iter().take(count).collect()).map(drop)
    }

    /// A hook that returns `Err` has failed, and one that returns `Ok` has returned what is inside.
    fn call(&mut self, hook: &str, arguments: Vec<Value>) -> Result<Value, Stop> {
        let (Program { vm, lines, .. }, budgets) = (&mut self.program, self.budgets);
        let stop = |message| Stop { line: line(), message };
        let failed = |error: VmError| {
            let innermost = error.first_location().and_then(|place| lines.get(place.ip).copied());
            Stop { line: innermost.filter(|&line| line > 0).or_else(line), message: explain(&error, budgets) }
        };
        let mut execution = vm.execute([hook], arguments).map_err(failed)?;
        for _ in 0..budgets.instruction_count {
            if let Some(&line) = lines.get(execution.vm().ip()).filter(|&&line| line > 0) {
                LINE.store(line, Ordering::Relaxed);
            }
            if let Some(value) = execution.step().into_result().map_err(failed)? {
                let result = value.borrow_ref::<Result<Value, Value>>().map(|result| result.clone());
                let thrown = |error| stop(format!("{hook} gave an error: {}", execution.vm().with(|| shown(&error))));
                return result.unwrap_or(Ok(value)).map_err(thrown);
            }
            if execution.vm().call_frames().len() > MAX_CALL_DEPTH {
                return Err(stop(format!("its calls are nested more than {MAX_CALL_DEPTH} deep")));
            }
        }
        Err(stop(format!("{hook} used up its budget of {} instructions", budgets.instruction_count)))
    }
}

fn explain(error: &VmError, budgets: Budgets) -> String {
    let message = error.to_string().replace("::std::", "");
    match message.strip_prefix("Panicked: ") {
        Some(own) => shortened(own),
        None if message.contains("to allocate") || message.contains("apacity overflow") => {
            format!("it used up its budget of {} MiB of memory", budgets.memory_mib)
        }
        None if message.contains("`f64` and `i64`") || message.contains("`i64` and `f64`") => {
            "a float and a whole number do not mix; write the number with a point, such as 5.0, or add `as f64`".into()
        }
        None if message.starts_with("Missing instance function") => {
            format!("{} has no such method", message.rsplit(" for ").next().unwrap_or_default())
        }
        None => shortened(&message),
    }
}
