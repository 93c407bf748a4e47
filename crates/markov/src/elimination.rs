//! Sparse elimination, modulo a prime or in floats. The next pivot is always the diagonal entry that
//! can fill in the fewest others (Markowitz's rule).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

/// A row is a hub while it is this many times as long as the pivot rows that are taken from it.
const HUB_RATIO: usize = 64;

/// The arithmetic of the entries.
pub(crate) trait Field: Copy {
    /// Its default is 0.
    type Number: Copy + Default;

    fn product(self, a: Self::Number, b: Self::Number) -> Self::Number;
    fn difference(self, a: Self::Number, b: Self::Number) -> Self::Number;
}

/// A column and the number there.
pub(crate) type Entry<T> = (u32, T);

#[derive(Debug, Default)]
pub(crate) struct Line<T> {
    pub(crate) diagonal: T,
    /// The row's other entries in columns that were live when it was last touched.
    pub(crate) upper: Vec<Entry<T>>,
    /// The multiples of earlier pivot rows that were taken from it.
    pub(crate) lower: Vec<Entry<T>>,
    /// The rows, live or not, with an entry in this column.
    users: Vec<u32>,
    live_users: u32,
    pub(crate) eliminated: bool,
}

impl<T> Line<T> {
    fn cost(&self) -> u64 {
        self.upper.len() as u64 * u64::from(self.live_users)
    }
}

pub(crate) struct Elimination<F: Field> {
    pub(crate) lines: Vec<Line<F::Number>>,
    /// How many entries the factors have so far.
    pub(crate) entries: usize,
    /// How many rows are live, which means not yet eliminated.
    live: u64,
    /// Pivots by their cost. An entry whose cost is out of date stays in, and is skipped when popped.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    /// For each column, where the row being updated has it.
    positions: Vec<u32>,
    /// The same for each hub, kept up to date. Listing its columns for every pivot would take
    /// quadratic time.
    hubs: FxHashMap<u32, FxHashMap<u32, u32>>,
    field: F,
}

impl<F: Field> Elimination<F> {
    /// For a matrix of so many rows, each given as its diagonal entry and its other entries.
    pub(crate) fn new<R: Iterator<Item = Entry<F::Number>>>(
        field: F,
        size: usize,
        rows: impl Iterator<Item = (F::Number, R)>,
    ) -> Self {
        let mut lines: Vec<Line<_>> = (0..size).map(|_| Line::default()).collect();
        for (index, (diagonal, others)) in rows.enumerate() {
            lines[index].diagonal = diagonal;
            for (column, value) in others {
                lines[index].upper.push((column, value));
                lines[column as usize].users.push(index as u32);
                lines[column as usize].live_users += 1;
            }
        }
        Self {
            queue: lines
                .iter()
                .zip(0..)
                .map(|(line, i)| Reverse((line.cost(), i)))
                .collect(),
            entries: lines.iter().map(|line| line.upper.len()).sum(),
            live: size as u64,
            positions: vec![0; size],
            hubs: FxHashMap::default(),
            lines,
            field,
        }
    }

    /// The cheapest pivot, or `None` once what is left is better done densely, where an update
    /// is `penalty` times cheaper. A penalty of 0 leaves nothing.
    pub(crate) fn next_pivot(&mut self, penalty: u64) -> Option<usize> {
        loop {
            let Reverse((cost, index)) = self.queue.pop()?;
            let line = &self.lines[index as usize];
            if !line.eliminated && line.cost() == cost {
                return (cost * penalty < self.live * self.live).then_some(index as usize);
            }
        }
    }

    /// Clears the pivot's column, and returns the number of entries visited.
    pub(crate) fn eliminate(&mut self, pivot: usize, inverse: F::Number) -> u64 {
        let row = std::mem::take(&mut self.lines[pivot].upper);
        self.lines[pivot].eliminated = true;
        self.live -= 1;
        let mut visited = 0;
        for user in std::mem::take(&mut self.lines[pivot].users) {
            if !self.lines[user as usize].eliminated {
                visited += self.update(user, pivot, &row, inverse);
                self.enqueue(user);
            }
        }
        for &(column, _) in &row {
            self.lines[column as usize].live_users -= 1;
            self.enqueue(column);
        }
        self.lines[pivot].upper = row;
        visited as u64
    }

    /// Clears the pivot's column in one row, and returns the number of entries visited.
    fn update(
        &mut self,
        user: u32,
        pivot: usize,
        pivot_row: &[Entry<F::Number>],
        inverse: F::Number,
    ) -> usize {
        let row = &self.lines[user as usize].upper;
        let (length, columns) = (row.len(), row.iter().map(|&(column, _)| column).zip(0..));
        let known = if self.hubs.is_empty() {
            None
        } else {
            self.hubs.remove(&user)
        };
        if length < HUB_RATIO * (pivot_row.len() + 4) {
            columns.for_each(|(column, position)| self.positions[column as usize] = position);
            self.subtract(user, pivot, pivot_row, inverse);
            return pivot_row.len() + length;
        }
        let mut hub = known.unwrap_or_else(|| columns.collect());
        for column in pivot_row
            .iter()
            .map(|&(column, _)| column)
            .chain([pivot as u32])
        {
            self.positions[column as usize] = hub.get(&column).copied().unwrap_or(0);
        }
        let cleared = self.positions[pivot] as usize;
        self.subtract(user, pivot, pivot_row, inverse);
        // New entries are at the end, except for one that took the cleared entry's place.
        let row = &self.lines[user as usize].upper;
        let moved = (length - 1..row.len()).chain([cleared]);
        hub.extend(moved.filter_map(|position| Some((row.get(position)?.0, position as u32))));
        self.hubs.insert(user, hub);
        10 * (pivot_row.len() + 1)
    }

    /// The `positions` must be right for the pivot, and for the columns that both rows have.
    fn subtract(
        &mut self,
        user: u32,
        pivot: usize,
        pivot_row: &[Entry<F::Number>],
        inverse: F::Number,
    ) {
        let field = self.field;
        let mut row = std::mem::take(&mut self.lines[user as usize].upper);
        let cleared = self.positions[pivot] as usize;
        let multiple = field.product(row[cleared].1, inverse);
        for &(column, value) in pivot_row {
            let change = field.product(multiple, value);
            match row.get_mut(self.positions[column as usize] as usize) {
                Some((found, entry)) if *found == column => {
                    *entry = field.difference(*entry, change)
                }
                _ => {
                    let line = &mut self.lines[column as usize];
                    if column == user {
                        line.diagonal = field.difference(line.diagonal, change);
                        continue;
                    }
                    row.push((column, field.difference(F::Number::default(), change)));
                    line.users.push(user);
                    line.live_users += 1;
                    self.entries += 1;
                }
            }
        }
        row.swap_remove(cleared);
        let line = &mut self.lines[user as usize];
        line.upper = row;
        line.lower.push((pivot as u32, multiple));
    }

    fn enqueue(&mut self, index: u32) {
        self.queue
            .push(Reverse((self.lines[index as usize].cost(), index)));
    }
}
