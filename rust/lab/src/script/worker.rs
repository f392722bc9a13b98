//! The process in which one script runs. One thread runs it, and the other keeps the time.

use std::io::{stdin, stdout};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

use rune::alloc::limit;

use super::compile::{Program, Stop};
use super::functions::{FUNCTIONS, Function};
use super::machine::{self, Machine};
use super::wire::{self, Datum, Order, Report};

/// Rune's compiler recurses. Only the pages that it touches cost memory.
const STACK_BYTES: usize = 64 << 20;
const COMPILER_MEMORY_BYTES: usize = 128 << 20;
const COMPILER_S: f64 = 30.0;
const WATCH_INTERVAL: Duration = Duration::from_millis(4);

/// When the present order was begun, and the seconds that it may take.
static WORK: Mutex<Option<(Instant, f64)>> = Mutex::new(None);
/// Sim values that came with the order. Any other call may change them, and so clears them.
static KNOWN: Mutex<Vec<(String, Datum)>> = Mutex::new(Vec::new());

/// Takes orders on standard input until it closes or the script fails, and then ends the process.
pub fn serve() -> ! {
    let script = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| end(obey().err()));
    let script = script.unwrap_or_else(|error| end(Some(error.into())));
    let mut told_line = None;
    while !script.is_finished() {
        thread::sleep(WATCH_INTERVAL);
        let (Some((start, limit_s)), line) = (*lock(&WORK), machine::line()) else { continue };
        if start.elapsed().as_secs_f64() > limit_s {
            end(Some(Stop { line, message: format!("it used up its budget of {limit_s} s for one call") }));
        }
        if line != told_line {
            tell(&Report::At(line));
            told_line = line;
        }
    }
    end(Some(Stop { line: machine::line(), message: "the interpreter could not carry this out".into() }))
}

/// Has the run carry out a function.
pub fn call(function: &Function, arguments: Vec<Datum>) -> Result<Datum, String> {
    let mut known = lock(&KNOWN);
    match function.value_read(&arguments).map(|name| known.iter().find(|own| own.0 == name)) {
        Some(Some((_, value))) => return Ok(value.clone()),
        Some(None) => {}
        None => known.clear(),
    }
    let is_it = |own: &Function| (own.module, own.name) == (function.module, function.name);
    tell(&Report::Call { function: FUNCTIONS.iter().position(is_it).expect("it is from the table"), arguments });
    match listen() {
        Order::Answer(answer) => answer,
        _ => end(None),
    }
}

fn obey() -> Result<(), Stop> {
    let Order::Compile { source, budgets } = listen() else { return Ok(()) };
    let program = carry_out(COMPILER_S, || {
        let program = limit::with(COMPILER_MEMORY_BYTES, || Program::compile(&source)).call()?;
        tell(&Report::Compiled { has_update: program.update_parameter_count.is_some() });
        Ok(program)
    })?;
    let mut machine = Machine::new(program, budgets)?;
    // One limit spans all the calls, so it counts what they leave behind too.
    let run = || loop {
        let outcome = match listen() {
            Order::Init => carry_out(budgets.call_s, || machine.init()),
            Order::Update { dt_s, known } => {
                *lock(&KNOWN) = known;
                carry_out(budgets.call_s, || machine.update(dt_s))
            }
            _ => end(None),
        };
        // Ending here spares the drop of the script's values, which has no budget.
        outcome.unwrap_or_else(|stop| end(Some(stop)));
    };
    limit::with((budgets.memory_mib as usize).saturating_mul(1 << 20), run).call()
}

fn carry_out<T>(limit_s: f64, work: impl FnOnce() -> Result<T, Stop>) -> Result<T, Stop> {
    *lock(&WORK) = Some((Instant::now(), limit_s));
    let result = work()?;
    *lock(&WORK) = None;
    tell(&Report::Done);
    Ok(result)
}

fn listen() -> Order {
    wire::receive(&mut stdin().lock()).unwrap_or_else(|| end(None))
}

fn tell(report: &Report) {
    if wire::send(&mut stdout().lock(), report).is_err() {
        process::exit(0);
    }
}

fn end(stop: Option<Stop>) -> ! {
    if let Some(Stop { line, message }) = stop {
        tell(&Report::Fault { line, message });
    }
    process::exit(0)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
