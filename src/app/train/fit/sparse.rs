//! The [tape's](super::tape) operations that pick rows by number. Each row is a whole number of pieces.

use std::ops::Range;

use super::floats::{PIECE, Piece, add, add_scaled, is_zero, product, total};
use super::link::Link;
use super::tape::{Matrix, Tape, apart};
use crate::platform::simd::Simd;

/// Two rows, whose sum is multiplied by a row of gates.
#[derive(Clone, Copy, Default)]
pub struct Gated {
    pub gate: u16,
    pub from: [u16; 2],
}

/// The group towards which a row counts, and for which moments.
#[derive(Clone)]
pub struct Member {
    pub group: usize,
    pub moments: Range<usize>,
}

impl<S: Simd> Tape<S> {
    pub fn add_rows<const N: usize>(&mut self, to: Matrix, from: Matrix, links: Vec<Link<N>>) {
        let pieces = to.columns / PIECE;
        let place = move |row: u32, piece: usize| row as usize * pieces + piece;
        self.record(
            links,
            #[inline(always)]
            |links, values| {
                let [sums, rows] = apart(values, [to, from]).map(in_pieces);
                for piece in 0..pieces {
                    for link in links {
                        let mut sum = sums[place(link.to, piece)];
                        link.from.iter().for_each(|&row| add(&mut sum, rows[place(row, piece)]));
                        sums[place(link.to, piece)] = sum;
                    }
                }
            },
            #[inline(always)]
            move |links, _, gradients| {
                let [errors, rows] = apart(gradients, [to, from]).map(in_pieces);
                for piece in 0..pieces {
                    for link in links {
                        let error = errors[place(link.to, piece)];
                        if !is_zero(error) {
                            link.from.iter().for_each(|&row| add(&mut rows[place(row, piece)], error));
                        }
                    }
                }
            },
        );
    }

    /// The rows that the links make.
    pub fn rows<const N: usize>(&mut self, from: Matrix, links: Vec<Link<N>>) -> Matrix {
        let to = self.zeros(links.len(), from.columns);
        self.add_rows(to, from, links);
        to
    }

    /// Adds `N` gated sums to each row.
    pub fn add_gated<const N: usize>(
        &mut self,
        to: Matrix,
        from: Matrix,
        gates: Matrix,
        sums: Vec<[Gated; N]>,
    ) {
        let pieces = to.columns / PIECE;
        let place = move |row: u16, piece: usize| usize::from(row) * pieces + piece;
        self.record(
            sums,
            #[inline(always)]
            |sums, values| {
                let [results, rows, factors] = apart(values, [to, from, gates]).map(in_pieces);
                for (results, sums) in results.chunks_exact_mut(pieces).zip(sums) {
                    for (piece, result) in results.iter_mut().enumerate() {
                        let mut all = *result;
                        for &Gated { gate, from: [a, b] } in sums {
                            let mut sum = rows[place(a, piece)];
                            add(&mut sum, rows[place(b, piece)]);
                            add(&mut all, product(sum, factors[place(gate, piece)]));
                        }
                        *result = all;
                    }
                }
            },
            #[inline(always)]
            move |sums, values, gradients| {
                let [rows, factors] = [from, gates].map(|matrix| values[matrix.range()].as_chunks().0);
                let [errors, of_rows, of_factors] = apart(gradients, [to, from, gates]).map(in_pieces);
                for (errors, sums) in errors.chunks_exact(pieces).zip(sums) {
                    for (piece, &error) in errors.iter().enumerate().filter(|(_, error)| !is_zero(**error)) {
                        for &Gated { gate, from: [a, b] } in sums {
                            let mut sum = rows[place(a, piece)];
                            add(&mut sum, rows[place(b, piece)]);
                            add(&mut of_factors[place(gate, piece)], product(sum, error));
                            let error = product(error, factors[place(gate, piece)]);
                            add(&mut of_rows[place(a, piece)], error);
                            add(&mut of_rows[place(b, piece)], error);
                        }
                    }
                }
            },
        );
    }

    /// For each moment and then each group, `scale` times the sum of its members. There is one for each row of
    /// `from`, and it costs the same however long it lasts.
    pub fn pool(
        &mut self,
        from: Matrix,
        [moments, groups]: [usize; 2],
        scale: f32,
        members: Vec<Member>,
    ) -> Matrix {
        let (to, width) = (self.zeros((moments + 1) * groups, from.columns), from.columns);
        let place = move |moment: usize, group: usize| (moment * groups + group) * width;
        self.record(
            members,
            #[inline(always)]
            |members, values| {
                let [sums, rows] = apart(values, [to, from]);
                for (row, Member { group, moments }) in members.iter().enumerate() {
                    let row = &rows[row * width..][..width];
                    add_scaled(&mut sums[place(moments.start, *group)..][..width], scale, row);
                    add_scaled(&mut sums[place(moments.end, *group)..][..width], -scale, row);
                }
                for moment in 1..moments {
                    let (before, now) =
                        sums[place(moment - 1, 0)..place(moment + 1, 0)].split_at_mut(place(1, 0));
                    add_scaled(now, 1.0, before);
                }
            },
            #[inline(always)]
            move |members, _, gradients| {
                let [errors, rows] = apart(gradients, [to, from]);
                for moment in (1..moments).rev() {
                    let (before, now) =
                        errors[place(moment - 1, 0)..place(moment + 1, 0)].split_at_mut(place(1, 0));
                    add_scaled(before, 1.0, now);
                }
                for (row, Member { group, moments }) in members.iter().enumerate() {
                    let row = &mut rows[row * width..][..width];
                    add_scaled(row, scale, &errors[place(moments.start, *group)..][..width]);
                    add_scaled(row, -scale, &errors[place(moments.end, *group)..][..width]);
                }
            },
        );
        to.slice(0..moments * groups)
    }

    /// For each group, the greatest number in each column of its rows, or zero. `groups` has one for each row.
    pub fn peaks(&mut self, from: Matrix, count: usize, groups: impl Iterator<Item = usize>) -> Matrix {
        let (to, width) = (self.zeros(count, from.columns), from.columns);
        // Where each peak was found.
        let mut sources = vec![None; to.range().len()];
        for (row, group) in groups.enumerate() {
            for (column, source) in sources[group * width..][..width].iter_mut().enumerate() {
                let at = from.start + row * width + column;
                if self.values[at] > source.map_or(0.0, |source| self.values[source]) {
                    *source = Some(at);
                }
            }
        }
        let found = to.range().zip(sources).filter_map(|(peak, source)| Some((peak, source?)));
        self.record(
            found.collect::<Vec<_>>(),
            |found, values| found.iter().for_each(|&(peak, source)| values[peak] = values[source]),
            |found, _, gradients| {
                found.iter().for_each(|&(peak, source)| gradients[source] += gradients[peak])
            },
        );
        to
    }

    /// One number for each row of `left`: its dot product with the row of `right` that `partners` names.
    pub fn dots(&mut self, left: Matrix, right: Matrix, partners: Vec<usize>) -> Matrix {
        let (to, width) = (self.zeros(left.rows, 1), left.columns);
        self.record(
            partners,
            #[inline(always)]
            |partners, values| {
                let [dots, a, b] = apart(values, [to, left, right]);
                for ((dot, a), partner) in dots.iter_mut().zip(a.chunks_exact(width)).zip(partners) {
                    let mut sum = [0.0; PIECE];
                    for (&a, &b) in a.as_chunks().0.iter().zip(b[partner * width..].as_chunks().0) {
                        add(&mut sum, product(a, b));
                    }
                    *dot = total(sum);
                }
            },
            #[inline(always)]
            move |partners, values, gradients| {
                let (a, b) = (&values[left.range()], &values[right.range()]);
                let [errors, of_a, of_b] = apart(gradients, [to, left, right]);
                for (row, (&error, partner)) in errors.iter().zip(partners).enumerate() {
                    if error != 0.0 {
                        add_scaled(&mut of_a[row * width..][..width], error, &b[partner * width..][..width]);
                        add_scaled(&mut of_b[partner * width..][..width], error, &a[row * width..][..width]);
                    }
                }
            },
        );
        to
    }
}

#[inline(always)]
fn in_pieces(numbers: &mut [f32]) -> &mut [Piece] {
    numbers.as_chunks_mut().0
}
