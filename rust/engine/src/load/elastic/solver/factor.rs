//! Finds the numbers of a sparse Cholesky factor. It always works in double precision: rounding the finished factor does
//! far less harm than rounding the matrix.

use std::ops::Range;

use super::lanes::{Instructions, Lanes, Real, Six, kernel};
use super::level::{Level, Link, Tile, reach};
use super::matrix::{Matrix, Packed, six};
use super::pattern::Pattern;
use crate::load::elastic::pace::{Pace, STRIDE};

/// The factor's columns for one part of the pattern.
pub struct Factor<T> {
    pub steps: Range<usize>,
    pub inverse_roots: Vec<Packed<T>>,
    /// Negated.
    pub blocks: Vec<Packed<T>>,
}

/// A block by columns.
type Columns<T> = [Six<T>; 6];

fn columns_of(matrix: &Matrix) -> Columns<f64> {
    six(|column| Six::of(&six(|row| matrix.0[row][column])))
}

fn matrix_of(columns: &Columns<f64>) -> Matrix {
    Matrix(six(|column| columns[column].motion())).transposed()
}

fn add_block(sum: &mut Columns<f64>, block: &Matrix) {
    let mut total = matrix_of(sum);
    total.add(block);
    *sum = columns_of(&total);
}

/// What the steps so far have left for a later one.
#[derive(Default)]
struct Pending<T> {
    /// The body's own stiffness, and what elimination has taken from it.
    stiffness: Matrix,
    update: Columns<T>,
    column: Vec<Columns<T>>,
}

/// By step. One has memory only from its first update until it is eliminated.
type Front<T> = [Option<Box<Pending<T>>>];

struct Problem<'a, T> {
    pattern: &'a Pattern,
    /// By body.
    links: Vec<(&'a Tile<T>, &'a [Link])>,
    /// By body. What is held still comes after every step.
    steps: Vec<usize>,
    spacing_m: f64,
    instructions: Instructions,
}

pub async fn factor<T: Real>(
    level: &Level<T>,
    pattern: &Pattern,
    instructions: Instructions,
    pace: &Pace,
) -> [Factor<T>; 3] {
    let mut steps = vec![usize::MAX; level.slot_count];
    for (step, &body) in pattern.bodies.iter().enumerate() {
        steps[body as usize] = step;
    }
    let links = level.tiles.iter().flat_map(|tile| tile.links_by_row().map(move |links| (tile, links))).collect();
    let problem = Problem { pattern, links, steps, spacing_m: level.spacing_m, instructions };
    let [mut left, mut right, mut trunk] = pattern.parts.clone().map(|steps| Factor {
        inverse_roots: Vec::with_capacity(steps.len()),
        blocks: Vec::with_capacity(pattern.block_count(&steps)),
        steps,
    });
    let [mut front, mut right_front] = [(); 2].map(|()| Vec::from_iter((0..level.body_count).map(|_| None)));
    while left.next_step().or(right.next_step()).is_some() {
        let (units, right_units) = rayon::join(
            || problem.advance(&mut left, &mut front, STRIDE),
            || problem.advance(&mut right, &mut right_front, STRIDE),
        );
        pace.spend(units + right_units).await;
    }
    for (step, theirs) in right_front.into_iter().enumerate().filter_map(|(step, theirs)| Some((step, theirs?))) {
        let own = pending(&mut front, pattern, step);
        own.stiffness.add(&theirs.stiffness);
        add_block(&mut own.update, &matrix_of(&theirs.update));
        own.column.iter_mut().zip(&theirs.column).for_each(|(own, theirs)| add_block(own, &matrix_of(theirs)));
    }
    while trunk.next_step().is_some() {
        pace.spend(problem.advance(&mut trunk, &mut front, 1)).await;
    }
    [left, right, trunk]
}

impl<T> Factor<T> {
    fn next_step(&self) -> Option<usize> {
        self.steps.clone().nth(self.inverse_roots.len())
    }
}

#[inline]
fn pending<'a, T: Real>(front: &'a mut Front<T>, pattern: &Pattern, step: usize) -> &'a mut Pending<T> {
    let column = || vec![Columns::default(); pattern.column(step).len()];
    front[step].get_or_insert_with(|| Box::new(Pending { column: column(), ..Pending::default() }))
}

impl<T: Real> Problem<'_, T> {
    /// Takes steps until that many budget units are spent, and returns how many were.
    fn advance(&self, factor: &mut Factor<T>, front: &mut Front<f64>, units: u64) -> u64 {
        let mut spent = 0;
        while spent < units
            && let Some(step) = factor.next_step()
        {
            let later = self.pattern.column(step);
            let Pending { stiffness, update, mut column } = self.assemble(step, front);
            let mut pivot = matrix_of(&update);
            pivot.add(&stiffness);
            let inverse_root = pivot.inverse_root(&stiffness.diagonal());
            eliminate(self.instructions, self.pattern, later, &columns_of(&inverse_root), &mut column, front);
            factor.inverse_roots.push(Packed::of(&inverse_root));
            factor.blocks.extend(column.iter().map(|block| Packed::of(&matrix_of(block))));
            spent += (60 + later.len() * (later.len() + 8)) as u64;
        }
        spent
    }

    /// Takes a step out of the front, with its springs to later steps added. Both ends of a spring come from one copy
    /// of it, so that rigid motions stay exactly free.
    fn assemble(&self, step: usize, front: &mut Front<f64>) -> Pending<f64> {
        let later = self.pattern.column(step);
        let mut own = front[step].take().map_or_else(Pending::default, |own| *own);
        own.column.resize(later.len(), Columns::default());
        let (tile, links) = self.links[self.pattern.bodies[step] as usize];
        for link in links.iter().filter(|link| self.steps[link.body as usize] > step) {
            let mut resistance = tile.resistance(link.kind, self.spacing_m).scaled(0.5);
            resistance.add(&resistance.transposed());
            own.stiffness.add(&resistance);
            let other = self.steps[link.body as usize];
            if let Some(at) = later.iter().position(|&row| row as usize == other) {
                let back = reach(tile.kinds[link.kind as usize].direction, -self.spacing_m);
                let felt = resistance.felt_from(back);
                pending(front, self.pattern, other).stiffness.add(&felt.driven_from(back));
                add_block(&mut own.column[at], &felt.scaled(-1.0));
            }
        }
        own
    }
}

/// `target -= a × bᵀ`.
#[inline(always)]
fn subtract_product<T: Real, V: Lanes<T>>(target: &mut Columns<T>, a: &Columns<T>, b: &Columns<T>) {
    let [a0, a1, a2, a3, a4, a5] =
        [V::load(&a[0]), V::load(&a[1]), V::load(&a[2]), V::load(&a[3]), V::load(&a[4]), V::load(&a[5])];
    for (c, column) in target.iter_mut().enumerate() {
        let lane = c + c / 3;
        let low = a0 * V::splat(b[0].0[lane]) + a1 * V::splat(b[1].0[lane]) + a2 * V::splat(b[2].0[lane]);
        let high = a3 * V::splat(b[3].0[lane]) + a4 * V::splat(b[4].0[lane]) + a5 * V::splat(b[5].0[lane]);
        *column = (V::load(column) - (low + high)).store();
    }
}

kernel! {
    /// Scales one column, which leaves it negated, and takes its products from the later ones.
    fn eliminate(
        pattern: &Pattern,
        later: &[u32],
        inverse_root: &Columns<T>,
        column: &mut [Columns<T>],
        front: &mut Front<T>,
    ) {
        for block in column.iter_mut() {
            let unscaled = std::mem::take(block);
            subtract_product::<T, V>(block, &unscaled, inverse_root);
        }
        for (j, (&step, by)) in later.iter().zip(column.iter()).enumerate() {
            let (rows, target) = (pattern.column(step as usize), pending(front, pattern, step as usize));
            subtract_product::<T, V>(&mut target.update, by, by);
            let mut at = 0;
            for (&row, block) in later.iter().zip(column.iter()).skip(j + 1) {
                while rows[at] != row {
                    at += 1;
                }
                subtract_product::<T, V>(&mut target.column[at], block, by);
            }
        }
    }
}
