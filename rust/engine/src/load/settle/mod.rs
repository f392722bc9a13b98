//! What follows from an edit, under any load model: drop what floats, solve, break what fails, and repeat.

mod adopt;
mod blast;
mod choice;
mod debris;
mod pieces;

pub use self::adopt::Adoption;
pub use self::blast::{Blast, BlastOutcome, Hit};
pub use self::choice::{ModelKind, ModelOptions, UnknownModel};
pub use self::debris::Debris;
pub use self::pieces::{Contact, Piece, pieces};
use super::{LoadModel, Member, Solve, Stress};
use crate::budget::Budget;
use crate::grid::Pos;

/// A member that gave way, and why.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Failure {
    pub stress: Stress,
    pub member: Member,
}

/// One round of a settle. All of it has already left the model, and each list is in canonical order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Round {
    /// Empty when the edit itself cut something loose.
    pub failed: Vec<Failure>,
    /// What had no other way to the ground.
    pub loose: Vec<(Pos, Member)>,
    /// The members that debris hit, with their damage now.
    pub damaged: Vec<(Pos, f64)>,
}

impl Round {
    /// Every member that the round removed, in the order of removal.
    pub fn fallen(&self) -> impl Iterator<Item = Pos> {
        self.failed.iter().map(|failure| failure.stress.pos).chain(self.loose.iter().map(|&(pos, _)| pos))
    }

    /// The failure with the greatest ratio; the first among equals.
    pub fn worst(&self) -> Option<Stress> {
        self.failed.iter().map(|failure| failure.stress).reduce(|a, b| if b.ratio > a.ratio { b } else { a })
    }

    /// What was cut loose, as connected pieces, each with the failed members that held it.
    pub fn pieces(&self) -> Vec<Piece> {
        let loose: Vec<Pos> = self.loose.iter().map(|&(pos, _)| pos).collect();
        let failed: Vec<Pos> = self.failed.iter().map(|failure| failure.stress.pos).collect();
        pieces(&loose, &failed, Contact::Any)
    }
}

#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub enum Step {
    Fell(Round),
    /// Nothing floats or is overloaded.
    Settled,
    /// The budget ran out.
    Paused,
    /// The solve did not converge, so nothing more may break.
    Unconverged,
}

/// The rules of a settle. Its progress is all in the model, so it can stop after any step and edits may come between.
#[derive(Clone, Copy, Default)]
pub struct Settle<'a> {
    pub debris: Option<Debris<'a>>,
}

impl Settle<'_> {
    /// Advances by at most one round.
    pub fn step(&self, model: &mut dyn LoadModel, budget: &mut Budget) -> Step {
        if let Some(round) = self.drop_floating(model, budget) {
            return Step::Fell(round);
        }
        match model.solve_for_failure(budget) {
            Solve::Paused => Step::Paused,
            Solve::Unconverged => Step::Unconverged,
            Solve::Done => match model.failing() {
                failing if failing.is_empty() => Step::Settled,
                failing => Step::Fell(self.fail(model, &failing, budget)),
            },
        }
    }

    /// Runs to the end, whatever it costs.
    pub fn finish(&self, model: &mut dyn LoadModel) -> Outcome {
        let mut rounds = Vec::new();
        loop {
            match self.step(model, &mut Budget::unlimited()) {
                Step::Fell(round) => rounds.push(round),
                Step::Paused => {}
                last => return Outcome { rounds, is_converged: last == Step::Settled },
            }
        }
    }

    /// Removes what has no way to the ground, if anything.
    pub fn drop_floating(&self, model: &mut dyn LoadModel, budget: &mut Budget) -> Option<Round> {
        Some(self.fail(model, &[], budget)).filter(|round| !round.loose.is_empty())
    }

    /// Removes these members, and then what they alone held.
    pub fn fail(&self, model: &mut dyn LoadModel, failing: &[Stress], budget: &mut Budget) -> Round {
        let mut round = Round::default();
        for &stress in failing {
            round.failed.extend(model.member(stress.pos).map(|member| Failure { stress, member }));
            model.set(stress.pos, None);
        }
        budget.spend(8 * failing.len() as u64);
        if let Some(debris) = self.debris {
            let failed = round.failed.iter().map(|failure| (failure.stress.pos, failure.member));
            debris.shed(model, failed, &mut round.damaged, budget);
        }
        round.loose = model.take_floating(budget);
        if let Some(debris) = self.debris {
            debris.shed(model, round.loose.iter().copied(), &mut round.damaged, budget);
            // Damage is an edit too, and a solve must not follow one directly. It sets nothing afloat.
            round.loose.extend(model.take_floating(budget));
            round.damaged.retain(|&(pos, _)| model.member(pos).is_some());
            round.damaged.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
            round.damaged.dedup_by_key(|&mut (pos, _)| pos);
        }
        round
    }
}

/// A whole settle.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub rounds: Vec<Round>,
    /// If not, the settle stopped early and the model may still be overloaded.
    pub is_converged: bool,
}

impl Outcome {
    pub fn fallen_count(&self) -> usize {
        self.rounds.iter().map(|round| round.failed.len() + round.loose.len()).sum()
    }

    /// Every member that fell, in canonical order.
    pub fn fallen(&self) -> Vec<Pos> {
        canonical(self.rounds.iter().flat_map(Round::fallen))
    }

    /// Those that failed by overload rather than by floating, in canonical order.
    pub fn overloaded(&self) -> Vec<Pos> {
        canonical(self.rounds.iter().flat_map(|round| &round.failed).map(|failure| failure.stress.pos))
    }
}

/// A letter for a structure with this peak ratio.
pub fn grade(peak_ratio: f64) -> char {
    let limits = [(0.4, 'S'), (0.6, 'A'), (0.75, 'B'), (0.9, 'C')];
    limits.into_iter().find(|&(limit, _)| peak_ratio < limit).map_or('F', |(_, grade)| grade)
}

fn canonical(cells: impl Iterator<Item = Pos>) -> Vec<Pos> {
    let mut cells: Vec<Pos> = cells.collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}
