//! A run's end of the line to one script's process.

use std::io::BufReader;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use super::functions::FUNCTIONS;
use super::wire::{self, Datum, Order, Report};
use super::{Budgets, Fault, Source};
use crate::run::Rig;

const MAX_KNOWN_COUNT: usize = 32;

pub struct Link {
    pub name: String,
    pub has_update: bool,
    process: Child,
    orders: ChildStdin,
    reports: BufReader<ChildStdout>,
    /// The sim values that the script has read.
    read: Vec<String>,
    last_line: Option<u32>,
}

impl Link {
    pub fn start(source: &Source, budgets: Budgets, mut worker: Command) -> Result<Self, Fault> {
        let started = worker.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut process = started.map_err(|error| source.fault(format!("cannot start its process: {error}")))?;
        let mut link = Self {
            name: source.name.clone(),
            has_update: false,
            orders: process.stdin.take().expect("it is piped"),
            reports: BufReader::new(process.stdout.take().expect("it is piped")),
            process,
            read: Vec::new(),
            last_line: None,
        };
        link.ask(Order::Compile { source: source.text.clone(), budgets }, &mut Rig::default())?;
        Ok(link)
    }

    pub fn init(&mut self, rig: &mut Rig) -> Result<(), Fault> {
        self.ask(Order::Init, rig)
    }

    pub fn update(&mut self, rig: &mut Rig, dt_s: f64) -> Result<(), Fault> {
        if !self.has_update {
            return Ok(());
        }
        let known = self.read.iter().filter_map(|name| Some((name.clone(), rig.get(name).ok()?.into()))).collect();
        self.ask(Order::Update { dt_s, known }, rig)
    }

    pub fn fault(&self, line: Option<u32>, message: String) -> Fault {
        Fault { script: self.name.clone(), line, message }
    }

    /// Serves the script's calls until it has carried out the order. The process keeps its own time limit.
    fn ask(&mut self, order: Order, rig: &mut Rig) -> Result<(), Fault> {
        self.tell(&order);
        loop {
            match wire::receive(&mut self.reports) {
                Some(Report::Compiled { has_update }) => self.has_update = has_update,
                Some(Report::Call { function, arguments }) => {
                    let answer = self.serve(function, &arguments, rig);
                    self.tell(&Order::Answer(answer));
                }
                Some(Report::At(line)) => self.last_line = line,
                Some(Report::Done) => return Ok(()),
                Some(Report::Fault { line, message }) => return Err(self.fault(line, message)),
                None => {
                    let message = "its process ended, as it does when calls, brackets or values are nested without end";
                    return Err(self.fault(self.last_line, message.into()));
                }
            }
        }
    }

    fn tell(&mut self, order: &Order) {
        // A process that has gone may have left its reason to be read.
        let _ = wire::send(&mut self.orders, order);
    }

    fn serve(&mut self, function: usize, arguments: &[Datum], rig: &mut Rig) -> Result<Datum, String> {
        let function = FUNCTIONS.get(function).ok_or("there is no such function")?;
        let answer = function.call(rig, arguments)?;
        if let Some(name) = function.value_read(arguments)
            && self.read.len() < MAX_KNOWN_COUNT
            && !self.read.iter().any(|own| own == name)
        {
            self.read.push(name.to_owned());
        }
        Ok(answer)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // Either fails only if the process has gone already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
