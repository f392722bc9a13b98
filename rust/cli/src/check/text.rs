//! The result of a check, for people.

use std::cmp::Reverse;
use std::fmt::{self, Write};

use corbel_formats::Site;

use super::Args;
use super::report::{Collapse, Help, Report, Suggestions};
use crate::files;
use crate::output::{BAD, BOLD, DIM, GOOD, WARN, counted, thousands};
use crate::words::{self, percent};

pub fn describe(out: &mut String, args: &Args, site: &Site, report: &Report) -> fmt::Result {
    let (size, blocks) = (report.size, counted(report.blocks, "block"));
    writeln!(
        out,
        "{BOLD}{}{BOLD:#}: {}, {} x {} x {}",
        files::name(&args.build),
        site.build.format,
        size.x,
        size.y,
        size.z
    )?;
    writeln!(
        out,
        "{blocks}, {} of them structural, judged by the {} model.",
        thousands(report.structural),
        report.model
    )?;
    write!(out, "Layer {} rests on the ground", report.ground)?;
    if report.buried > 0 {
        write!(out, ", with {} buried below it", counted(report.buried, "block"))?;
    }
    writeln!(out, "{}.", if args.ground.is_none() { " (inferred; --ground sets it)" } else { "" })?;
    if report.floating + report.overloaded > 0 {
        let (overloaded, floating) = (counted(report.overloaded, "block"), thousands(report.floating));
        writeln!(out, "As found: {overloaded} overloaded, {floating} with nothing to join them to the ground.")?;
    }
    if let Some(help) = &report.adoption {
        writeln!(out, "Adopted with {}.", given(help))?;
    }
    if let Some(edits) = &report.edits {
        let counts = [
            (edits.removed, "removed"),
            (edits.placed, "placed"),
            (edits.reinforced, "reinforced"),
            (edits.damaged, "cracked"),
        ];
        let made = counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|&(count, verb)| format!("{} {verb}", counted(count, "block")));
        let made = made.reduce(|list, next| format!("{list}, {next}"));
        writeln!(out, "What if: {}.", made.as_deref().unwrap_or("no block of the build changed"))?;
    }

    let style = [(report.falls > 0, BAD), (report.grade == 'F' || still_floating(report) > 0, WARN)];
    let style = style.into_iter().find_map(|(applies, style)| applies.then_some(style)).unwrap_or(GOOD);
    writeln!(out, "\n{style}{}{style:#}", verdict(report))?;
    if !report.weakest.is_empty() {
        writeln!(
            out,
            "\n{BOLD}Weakest places{}{BOLD:#}",
            if report.edits.is_some() { " after the edits" } else { "" }
        )?;
        report.weakest.iter().try_for_each(|place| writeln!(out, "  {}", place.words))?;
    }
    report.collapse.iter().try_for_each(|collapse| describe_collapse(out, collapse))?;
    report.suggestions.iter().try_for_each(|suggestions| describe_suggestions(out, suggestions))
}

/// The result in one line.
pub fn verdict(report: &Report) -> String {
    let mut line = format!("Grade {}, peak load {}%.", report.grade, percent(report.peak));
    if let Some(edits) = &report.edits {
        line += &format!(" After the edits, {}%.", percent(edits.peak));
    }
    line + &match (report.falls, still_floating(report)) {
        (0, 0) => " It stands.".to_owned(),
        (0, floating) => format!(" It stands, but for {} afloat.", counted(floating, "block")),
        (falls, _) if report.falls_is_estimate => format!(" About {} would fall.", counted(falls, "block")),
        (falls, _) => format!(" {} would fall.", counted(falls, "block")),
    }
}

fn still_floating(report: &Report) -> usize {
    let unedited = if report.adoption.is_some() { 0 } else { report.floating };
    report.edits.as_ref().map_or(unedited, |edits| edits.floating)
}

fn given(help: &Help) -> String {
    format!("{} and {}", counted(help.anchors, "anchor"), counted(help.reinforced, "reinforced block"))
}

fn describe_collapse(out: &mut String, collapse: &Collapse) -> fmt::Result {
    const NAMED_COUNT: usize = 4;
    writeln!(out, "\n{BOLD}What would fall{BOLD:#}")?;
    let (overloaded, loose) = (thousands(collapse.overloaded), thousands(collapse.cut_loose));
    writeln!(out, "  {overloaded} overloaded and {loose} cut loose, between {} and {}", collapse.from, collapse.to)?;
    let mut commonest = Vec::from_iter(&collapse.falls_by_block);
    commonest.sort_by_key(|&(_, &count)| Reverse(count));
    let (named, others) = commonest.split_at(commonest.len().min(NAMED_COUNT));
    let mut kinds: Vec<String> =
        named.iter().map(|&(name, &count)| format!("{} {}", thousands(count), words::block(name))).collect();
    if !others.is_empty() {
        kinds.push(counted(others.iter().map(|&(_, count)| count).sum(), "other"));
    }
    writeln!(out, "  {}", kinds.join(", "))?;
    collapse.first.iter().try_for_each(|first| writeln!(out, "  first to give way: {}", first.words))
}

fn describe_suggestions(out: &mut String, suggestions: &Suggestions) -> fmt::Result {
    writeln!(out, "\n{BOLD}To make it stand{BOLD:#}")?;
    if let Some(help) = &suggestions.adoption {
        return writeln!(
            out,
            "  No short list of props was found. Adopted in this state, it stands with {}.",
            given(help)
        );
    }
    for prop in &suggestions.props {
        match words::block(&prop.block) {
            block if prop.from == prop.to => writeln!(out, "  put {block} at {}", prop.from)?,
            block => writeln!(out, "  put a prop of {block} from {} up to {}", prop.from, prop.to)?,
        }
    }
    for reinforcement in &suggestions.reinforcements {
        writeln!(out, "  reinforce {} to {} times its strength", reinforcement.at, reinforcement.factor)?;
    }
    if suggestions.floating > 0 {
        writeln!(out, "  adopt it, to anchor the {} afloat", counted(suggestions.floating, "scattered block"))?;
    }
    let peak = percent(suggestions.peak.unwrap_or_default());
    writeln!(out, "  Solved again with these, it stands with a peak load of {peak}%. To see it, add:")?;
    writeln!(out, "  {DIM}{}{DIM:#}", suggestions.options.join(" "))
}
