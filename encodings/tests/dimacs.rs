//! DIMACS files as they are found, and as we write them.

use deduce_encodings::dimacs::{Document, parse};
use deduce_encodings::{ClauseSink, Var};

fn clauses(text: &str) -> Vec<Vec<i32>> {
    parse(text)
        .unwrap()
        .cnf
        .clauses()
        .map(|clause| clause.iter().map(|lit| lit.to_dimacs()).collect())
        .collect()
}

#[test]
fn layout_does_not_matter() {
    for text in [
        "p cnf 3 2\n1 -2 0\n2 3 0\n",
        "c title\r\nP CNF  3\t2 \r\n\r\n 1 -2 0 2\r\nc in a clause\r\n3 0",
        "p cnf 3 2\r1 -2 0 c why\r2 3 0\r",
        "p cnf 3 2\n1 -2 0\n2 3 0\n%\n0\n",
    ] {
        assert_eq!(clauses(text), [[1, -2], [2, 3]], "{text:?}");
        assert_eq!(parse(text).unwrap().warnings, []);
    }
}

#[test]
fn a_wrong_count_and_a_missing_zero_are_warnings() {
    let text = "p cnf 2 7\n1 0\n-2";
    assert_eq!(clauses(text), [[1], [-2]]);
    assert_eq!(
        parse(text).unwrap().warnings.iter().map(|warning| warning.line()).collect::<Vec<_>>(),
        [3, 1]
    );
}

#[test]
fn faults_are_placed() {
    for (text, place) in [
        ("", (1, 1)),
        ("1 2 0", (1, 1)),
        ("p cnf 2000000000 1\n", (1, 7)),
        ("p cnf 2 -1\n", (1, 9)),
        ("p cnf 2 1\n1 3 0", (2, 3)),
        ("p cnf 2 1\n1 -2147483648 0", (2, 3)),
        ("p cnf 2 1\n1 x 0", (2, 3)),
    ] {
        let error = parse(text).unwrap_err();
        assert_eq!((error.line(), error.column()), place, "{text:?}");
    }
}

#[test]
fn comments_cannot_add_clauses() {
    let mut file = Document::new(1);
    file.preface("a\np cnf 9 9");
    file.comment("b\r-1 0\n%");
    file.add_clause(&[Var::new(0).positive()]);
    assert_eq!(&parse(&file.to_string()).unwrap().cnf, file.cnf());
}
