//! Maps as people write them.

use deduce::coloring::Map;
use itertools::Itertools;

fn read(text: &str) -> (Map, usize) {
    let mut warnings = 0;
    (
        Map::parse(text, |_| warnings += 1).unwrap_or_else(|error| panic!("{text:?}: {error}")),
        warnings,
    )
}

#[test]
fn lists_are_read_however_they_are_typed() {
    let expected = Map::new(["D"], [["A", "B"], ["A", "C"], ["B", "C"]]).unwrap();
    for text in [
        "A: B C\nB: A C\nC: A B\nD:\n",
        "A: B, C\r\nB: C\r\n\r\nD: -",
        "A:B;C\rB :\tc\rD:\r;;",
        "A: B C; B: C; D: ",
        "A: B C\nB: A, C\nC: A B\nD:",
        "# a triangle\nregion: neighbours\nD:\nC: b a # two\nB: A\nA:",
        "{\n  'A': ['B', 'C'],\n  'B': ['C'],\n  'D': [],\n}",
        "\"A: B, C\",\n\"B: C\",\nD:,",
    ] {
        assert_eq!(read(text), (expected.clone(), 0), "{text:?}");
    }
    assert_eq!(read("My map\nA: B C\nB: C\nD:"), (expected, 1));
}

#[test]
fn names_may_have_spaces() {
    let (map, _) = read("Utah: New Mexico, Arizona\nNew Mexico: Texas\nEl Paso: New Mexico");
    let names = (0..map.region_count()).map(|region| map.name(region));
    assert_eq!(names.collect_vec(), ["Arizona", "El Paso", "New Mexico", "Texas", "Utah"]);
    assert_eq!(map.neighbors(2), [1, 3, 4]);
}

#[test]
fn numbers_compare_as_numbers() {
    let (map, _) = read("v10: b 10 v2 9 A");
    assert_eq!((0..6).map(|region| map.name(region)).join(" "), "9 10 A b v2 v10");
}

#[test]
fn dimacs_graphs_are_read_with_edges_once_or_twice() {
    let expected = Map::new(["4"], [["1", "2"], ["2", "3"]]).unwrap();
    for text in [
        "c FILE: path.col\np edge 4 2\ne 1 2\ne 2 3\n",
        "A path\r\nP COL 4 4\r\n\r\nE 1 2\r\nE 2 1\r\nc midway\r\nE\t3\t2\r\nE 2 3",
        "p edges 4 4\nn 1 7\ne 01 2\ne 2 3",
    ] {
        assert_eq!(read(text), (expected.clone(), 0), "{text:?}");
    }
    assert_eq!(read("p edge 4 9\ne 1 2\ne 2 3"), (expected, 1));
}

#[test]
fn a_bad_map_is_refused_with_its_place() {
    for (text, message) in [
        ("", "expected a region, a colon"),
        ("A: B\nB C", "line 2, column 1: expected a region, a colon"),
        ("A: B: C", "line 1, column 1: expected a region, a colon"),
        ("A: B\n: C", "a name cannot be empty"),
        ("A: B\u{7}", "line 1, column 4: a name must be printable"),
        ("A: B a", "line 1, column 6: region A borders itself"),
        ("A: B\nB: A Z", "line 2, column 6: unknown region Z"),
        ("New York: New Jersey", "line 1, column 11: is this one region or several?"),
        ("p edge 2 1\ne 2 2", "line 2, column 1: region 2 borders itself"),
        ("p edge 2 1\ne 0 1", "line 2, column 3: expected a region from 1 to 2"),
        ("p edge 2 1\ne 1 3", "line 2, column 5: expected a region from 1 to 2"),
        ("p edge 2 1\ne 1", "line 2, column 1: expected an edge"),
        ("e 1 2", "line 1, column 1: expected `p edge"),
        ("p cnf 2 1\n1 2 0", "line 1, column 1: expected `p edge"),
        ("p edge 0 0", "no regions"),
        ("p edge 99999999999 0", "past the limit of 100000 regions"),
    ] {
        let error = Map::parse(text, drop).unwrap_err().to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn a_byte_order_mark_is_no_part_of_a_name() {
    for text in ["A: B\nB: A", "p edge 2 1\ne 1 2"] {
        let clean = Map::parse(text, drop).unwrap();
        assert_eq!(Map::parse(&format!("\u{feff}{text}"), drop), Ok(clean));
    }
}
