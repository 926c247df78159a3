//! Input past a limit in `docs/limits.md` is refused by name, and `--timeout` holds on conversions.

use itertools::Itertools;

use super::Folder;

/// A small file that takes tens of millions of clauses.
fn many_wide() -> String {
    format!("700 of {{{}}}\n", (0..1400).join(" ")).repeat(60)
}

#[test]
fn a_refusal_names_a_documented_limit() {
    let documented = include_str!("../../docs/limits.md");
    let xor = (0..40).map(|at| format!("P{at}")).join("^");
    let wide = format!("20 of {{{}}}", (0..40).join(" "));
    for (args, file, limit) in [
        ("csp solve file", "10000001 vars:", "10,000,000"),
        ("sat file", "p cnf 10000001 0", "10,000,000"),
        ("csp count file", "1000001 vars:", "1,000,000"),
        ("csp export file --encoding direct", &wide, "5,000,000"),
        ("csp solve file --backend varisat", &many_wide(), "10,000,000"),
        ("csp solve file --backend splr", &many_wide(), "10,000,000"),
        ("minesweeper sim --size 2001", "", "4,000,000"),
        ("minesweeper generate --size 501 --no-guess", "", "250,000"),
        ("minesweeper generate --size 256 --format mbf", "", "255"),
        ("sudoku generate --box 13x5", "", "64"),
        ("sudoku experiment size --out results --puzzles 101", "", "100"),
        ("logic solve --file file", &("~".repeat(201) + "P"), "200"),
        ("logic cnf --file file --steps", &xor, "50,000"),
        ("color file", "p edge 100001 0", "100,000"),
        ("color file --trace", "p edge 201 0", "200"),
        ("color australia --colors 1001", "", "1,000"),
        ("oozplorer 1001", "", "1,000"),
    ] {
        let mut run = Folder::with("file", file).run(args);
        run.messages.retain(|it| it != ',');
        run.assert_refused(&limit.replace(',', ""));
        assert!(documented.contains(&format!(" {limit} ")), "{limit} is not documented");
    }
}

#[test]
fn a_conversion_that_runs_out_of_time_prints_no_part_of_itself() {
    let xor = (0..17).map(|at| format!("P{at}")).join("^");
    for (args, file) in [
        ("csp export file", many_wide()),
        ("logic cnf --file file", xor),
        ("color file --colors 30 --dimacs", "p edge 100000 0".into()),
        ("minesweeper export file", format!("200x200x9\n{}", ("H".repeat(200) + "\n").repeat(200))),
        ("sudoku export file", (". ".repeat(64) + "\n").repeat(64)),
    ] {
        let folder = Folder::with("file", file);
        let text = folder.run(&format!("{args} --timeout 0"));
        assert_eq!((text.code, &*text.output), (Some(3), ""), "{args}");
        let json = folder.run(&format!("{args} --timeout 0 --json"));
        assert_eq!((json.code, json.output.trim()), (Some(3), r#"{"status":"unknown"}"#), "{args}");
    }
}

#[test]
fn a_conversion_that_ends_in_time_does_not_wait() {
    let folder = Folder::new();
    assert_eq!(folder.run("logic cnf P^Q --timeout 100000"), folder.run("logic cnf P^Q"));
}

#[test]
fn a_value_out_of_range_is_answered_in_plain_words() {
    let folder = Folder::new();
    folder.run("oozplorer --games 0").assert_refused("a whole number from 1");
    folder.run("minesweeper autoplay --games 0").assert_refused("a whole number from 1");
    folder.run("minesweeper autoplay --density 20%").assert_refused("0.2 for 20%");
    folder.run("oozplorer --timeout -1").assert_refused("a number of seconds");
    folder.run("sudoku generate --difficulty hard").assert_refused("--grade");
}

#[test]
fn a_very_long_clause_propagates_and_takes_part_in_conflicts() {
    // Each variable of the long clause but the last implies both 3000 and its negation.
    let denials =
        (0..2999).map(|at| format!("at least 1 of {{~{at} 3000}}, at most 1 of {{{at} 3000}}"));
    let file = format!("at least 1 of {{{}}}\n{}", (0..3000).join(" "), denials.format("\n"));
    let run = Folder::with("file", &file).run("csp infer file");
    assert!(run.output.ends_with("2998 = false\n2999 = true\n"), "{run:?}");
    let file = file + "\nat least 1 of {~2999 3000}, at most 1 of {2999 3000}";
    assert_eq!(Folder::with("file", file).run("csp solve file").code, Some(1));
}
