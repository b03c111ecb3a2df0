//! The objects together: who depends on whom, and who waits for whom.

use std::collections::{BTreeMap, BTreeSet};

use super::Rows;
use super::row::{Row, State};
use crate::object::Key;
use crate::status::reason;

#[derive(PartialEq)]
pub struct Estate {
    pub rows: Rows,
    /// How many Ready objects `--not-ok` has taken out.
    pub hidden: usize,
}

/// A row, with whether each of the objects on the way to it is the last beneath its parent.
pub type Branch<'a> = (&'a Row, Vec<bool>);

/// A chain may be far longer than a line is wide.
pub const MAX_DEPTH: usize = 6;

impl Estate {
    /// Depending on a connection Secret counts as depending on its object.
    pub fn new(mut rows: Rows) -> Estate {
        let writers =
            BTreeMap::from_iter(rows.values().filter_map(|it| Some((it.writes.clone()?, it.key.clone()))));
        for row in rows.values_mut() {
            let sources = std::mem::take(&mut row.depends_on).into_iter();
            row.depends_on = sources.map(|source| writers.get(&source).cloned().unwrap_or(source)).collect();
        }
        Estate { rows, hidden: 0 }
    }

    pub fn keep_with_sources(&mut self, is_wanted: impl Fn(&Row) -> bool) {
        let mut open =
            Vec::from_iter(self.rows.values().filter(|row| is_wanted(row)).map(|row| row.key.clone()));
        let mut kept = Rows::new();
        while let Some(key) = open.pop() {
            if let Some(row) = self.rows.remove(&key) {
                open.extend(row.depends_on.iter().cloned());
                kept.insert(key, row);
            }
        }
        self.rows = kept;
    }

    /// Adds what objects wait for, where it would have been listed if it existed.
    pub fn add_missing(&mut self, would_be_listed: impl Fn(&Key) -> bool) {
        let waiting = self.rows.values().filter(|row| row.state == State::Waiting);
        let missing = waiting.flat_map(|row| &row.depends_on).filter(|key| !self.rows.contains_key(key));
        let missing = Vec::from_iter(missing.filter(|key| would_be_listed(key)).cloned());
        self.rows.extend(missing.into_iter().map(|key| (key.clone(), Row::missing(key))));
    }

    pub fn summary(&self) -> BTreeMap<State, usize> {
        let mut counts = BTreeMap::new();
        self.rows.values().for_each(|row| *counts.entry(row.state).or_default() += 1);
        counts
    }

    /// Each pair of an object and one that comes after it. A deletion comes after those of its dependents.
    pub fn edges(&self) -> impl Iterator<Item = (&Row, &Row)> {
        self.rows.values().flat_map(|row| {
            let sources = row.depends_on.iter().filter_map(|key| self.rows.get(key));
            sources.map(
                move |it| if it.reason == reason::WAITING_FOR_DEPENDENTS { (row, it) } else { (it, row) },
            )
        })
    }

    /// Each object once, beneath the worst of those that come before it.
    pub fn tree(&self) -> Vec<Branch<'_>> {
        let mut parents: BTreeMap<&Key, &Row> = BTreeMap::new();
        for (before, after) in self.edges() {
            let parent = parents.entry(&after.key).or_insert(before);
            *parent = std::cmp::max_by_key(before, parent, |row| row.state);
        }
        let mut children: BTreeMap<&Key, Vec<&Row>> = BTreeMap::new();
        parents
            .iter()
            .for_each(|(key, parent)| children.entry(&parent.key).or_default().push(&self.rows[key]));

        // What no root leads to is in a cycle.
        let (roots, others): (Vec<_>, Vec<_>) =
            self.rows.values().partition(|row| !parents.contains_key(&row.key));
        let mut open = Vec::from_iter(roots.into_iter().chain(others).rev().map(|row| (row, Vec::new())));
        let (mut seen, mut branches) = (BTreeSet::new(), Vec::new());
        while let Some((row, way)) = open.pop() {
            if !seen.insert(&row.key) {
                continue;
            }
            let above = &way[..way.len().min(MAX_DEPTH - 1)];
            let below = children.get(&row.key).into_iter().flatten().rev().enumerate();
            open.extend(below.map(|(from_end, child)| (*child, [above, &[from_end == 0]].concat())));
            branches.push((row, way));
        }
        branches
    }
}
