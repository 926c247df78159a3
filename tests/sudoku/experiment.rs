//! The files that `sudoku experiment` writes.

#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;

use deduce::sudoku::search::Search;
use itertools::Itertools;

use crate::common;

fn experiment(out: &Path, arguments: &str) -> i32 {
    let arguments = format!("sudoku experiment --puzzles 3 --max-nodes 500 --out . {arguments}");
    common::deduce(out, &arguments, "").code
}

/// The CSV file's rows, without their times.
fn rows(path: &Path) -> Vec<Vec<String>> {
    let text = fs::read_to_string(path).unwrap();
    let mut rows =
        text.lines().skip(1).map(|row| row.split(',').map_into().collect_vec()).collect_vec();
    rows.iter_mut().for_each(|row: &mut Vec<String>| row[4].clear());
    rows
}

#[test]
fn each_row_can_be_run_again() {
    let out = tempfile::tempdir().unwrap();
    assert_eq!(experiment(out.path(), "difficulty"), 0);
    let rows = rows(&out.path().join("difficulty.csv"));
    assert_eq!(rows.iter().map(|row| (&row[2], &row[7])).unique().count(), 8 * 8 * 3);
    let searches = rows.iter().filter_map(|row| Some((row, row[2].parse().ok()?))).collect_vec();
    assert_eq!(searches.len(), 8 * 5 * 3);
    for (row, strategy) in searches {
        let run = Search::new(strategy).max_nodes(500).run(&row[7].parse().unwrap());
        assert_eq!(row[3], run.outcome.satisfiable().map_or("NA", |_| "solved"));
        assert_eq!(row[5..7], [run.generated.to_string(), run.expanded.to_string()]);
    }
    let plot = fs::read_to_string(out.path().join("difficulty-time.svg")).unwrap();
    assert!(["bfs-pruning", "splr backend", "0.9", "NA"].iter().all(|label| plot.contains(label)));
}

#[test]
fn counts_do_not_depend_on_threads_and_a_time_out_keeps_old_files() {
    let out = tempfile::tempdir().unwrap();
    let csv = out.path().join("size.csv");
    assert_eq!(experiment(out.path(), "size --jobs 1"), 0);
    let first = rows(&csv);
    assert_eq!(experiment(out.path(), "size --jobs 3"), 0);
    assert_eq!(rows(&csv), first);
    assert_eq!(experiment(out.path(), "size --seed 9 --timeout 0"), 3);
    assert_eq!(rows(&csv), first);
}
