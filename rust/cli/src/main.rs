//! The `corbel` program: the engine of the mod, run on files.

mod args;
mod bench;
mod check;
mod context;
mod files;
mod law;
mod mcp;
mod output;
mod picture;
mod replay;
mod scene;
mod script;
mod storm;
mod survey;
mod words;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::context::{Context, Globals, Outcome, UsageError};

const EXAMPLES: &str = "\
Examples:
  corbel check house.litematic                  Will it stand?
  corbel check house.schem --html house.html    Look at it in a browser
  corbel check tower.nbt --break 3,1,4          What if this block goes?
  corbel survey saves/world --mine 200          What does mining bring down?
  corbel storm house.schem --rating EF3 --from -40,5 --to 60,5
  corbel script bridge.nbt breaking-load.rn     What load breaks it?

Exit status: 0 done (whatever fell), 1 unreadable input, 2 wrong usage, 3 partial result.";

/// Structural physics for Minecraft: try it on builds and worlds before you install the mod.
#[derive(Parser)]
#[command(name = "corbel", version, after_help = EXAMPLES, max_term_width = 110, arg_required_else_help = true)]
struct Cli {
    #[command(flatten)]
    globals: Globals,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    Survey(survey::Args),
    Storm(storm::Args),
    Scene(scene::Args),
    Replay(replay::Args),
    Law(law::Args),
    Script(script::Args),
    Mcp(mcp::Args),
    Bench(bench::Args),
    /// Print a completion script for your shell
    #[command(after_help = "Examples:\n  corbel completions bash > ~/.local/share/bash-completion/completions/corbel")]
    Completions {
        shell: clap_complete::Shell,
    },
}

fn run(cli: Cli) -> anyhow::Result<Outcome> {
    let context = Context::new(cli.globals)?;
    match cli.command {
        Command::Check(args) => check::run(&args, &context),
        Command::Survey(args) => survey::run(&args, &context),
        Command::Storm(args) => storm::run(&args, &context),
        Command::Scene(args) => scene::run(&args, &context),
        Command::Replay(args) => replay::run(&args, &context),
        Command::Law(args) => law::run(&args, &context),
        Command::Script(args) => script::run(&args, &context),
        Command::Mcp(args) => mcp::run(&args, &context),
        Command::Bench(args) => bench::run(&args, &context),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "corbel", &mut script);
            output::print(&String::from_utf8_lossy(&script))?;
            Ok(Outcome::Done)
        }
    }
}

fn main() -> ExitCode {
    // Kept from the parser, which would offer it in completions and suggestions.
    if std::env::args_os().nth(1).is_some_and(|word| word == script::WORKER) {
        corbel_lab::script::serve();
    }
    match run(Cli::parse()) {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::Partial) => ExitCode::from(3),
        Err(error) => {
            output::error(format_args!("{error:#}"));
            ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
        }
    }
}
