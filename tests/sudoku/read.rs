//! The reader, on puzzles as people save them and as they get damaged.

#![cfg(feature = "variants")]

use std::io::{self, BufReader, Read};

use deduce::sudoku::{Game, Grid, Reader, Shape};
use deduce::{Cancel, Cell, Error, Limits, Noted, Result};
use itertools::Itertools;
use proptest::prelude::*;

use crate::common::seeded;
use crate::slips::{Repeats, no_line_vanishes};

fn puzzle(shape: &str, seed: u64) -> Grid {
    Grid::random(shape.parse().unwrap(), 0.6, seed).unwrap()
}

/// A tiny buffer puts line ends across its edges.
fn read(text: &str) -> Result<Vec<Grid>> {
    Reader::new(BufReader::with_capacity(7, text.as_bytes()), None).collect()
}

fn rows(grid: &Grid, blank: &str, separator: &str) -> Vec<String> {
    let cell = |&value: &u8| if value == 0 { blank.into() } else { value.to_string() };
    let rows = grid.values().chunks(grid.shape().side());
    rows.map(|row| row.iter().map(cell).join(separator)).collect()
}

fn boxed(grid: &Grid, blank: &str) -> String {
    let shape = grid.shape();
    let digits = shape.side().to_string().len();
    let cell = |&value: &u8| match value {
        0 => format!("{blank:>digits$}"),
        _ => format!("{value:0digits$}"),
    };
    let row = |row: &[u8]| {
        let mut boxes = row.chunks(shape.box_width()).map(|cells| cells.iter().map(cell).join(" "));
        format!("| {} |\n", boxes.join(" | "))
    };
    let bands = grid.values().chunks(shape.side() * shape.box_height());
    bands.map(|band| band.chunks(shape.side()).map(row).join("")).join("+-----+-----+\n")
}

#[track_caller]
fn assert_fault(text: &str, line: usize, cause: &str) {
    let Err(Error::Parse(fault)) = games(text) else { panic!("{text} gave {:?}", games(text)) };
    assert!(fault.line() == line && fault.message().contains(cause), "{fault}");
}

#[test]
fn grids_are_read_with_any_blank_separator_and_line_end() {
    for shape in ["2x2", "3x2", "3x3", "4x3", "4x4", "6x6"] {
        let grids = [puzzle(shape, 1), puzzle(shape, 2)];
        let forms = ["0", ".", "-", "_", "*", "-1", "None", "null", "NaN"]
            .into_iter()
            .cartesian_product([" ", ",", "; ", "\t"]);
        for ((blank, separator), end) in forms.zip(["\n", "\r\n", "\r"].into_iter().cycle()) {
            for between in [end.to_owned(), end.repeat(2), format!("{end}Grid 02{end}")] {
                let text = grids.iter().map(|grid| rows(grid, blank, separator).join(end));
                let text = format!("\u{feff}{}", text.format(&between));
                assert_eq!(read(&text), Ok(grids.to_vec()), "{text}");
            }
        }
    }
}

#[test]
fn lines_are_read_among_other_fields() {
    for shape in ["2x2", "3x2", "4x2", "3x3", "4x4", "5x5"] {
        let grids = (0..20).map(|seed| puzzle(shape, seed)).collect_vec();
        let solution = Grid::random(grids[0].shape(), 0.0, 0).unwrap().to_string();
        for form in ["P", "P # note", "P 7.2 hard", "17,\"P\",S", "S\tP", "first_puzzle_of_all;P"] {
            let line = |grid: &Grid| form.replace('S', "\0").replace('P', &grid.to_string());
            let lines = grids.iter().map(line).join("\n").replace('\0', &solution);
            assert_eq!(read(&format!("id,puzzle\n{lines}")), Ok(grids.clone()), "{lines}");
        }
    }
}

#[test]
fn the_largest_grids_are_read_back() {
    for grid in [puzzle("7x5", 1), puzzle("6x6", 1), puzzle("8x8", 1)] {
        assert_eq!(grid.to_string().parse(), Ok(grid));
    }
}

#[test]
fn drawn_lines_give_the_shape() {
    for shape in ["2x2", "2x3", "3x2", "2x4", "3x3", "3x4", "6x2", "4x4"] {
        for blank in [".", " "] {
            let grid = puzzle(shape, 3);
            assert_eq!(boxed(&grid, blank).parse(), Ok(grid));
        }
    }
    let asked: Shape = "3x2".parse().unwrap();
    assert_eq!(Grid::parse(&boxed(&puzzle("2x3", 3), "."), Some(asked)).unwrap().shape(), asked);
}

#[test]
fn small_grids_are_read_in_many_hands() {
    for text in [
        "12|..\n..|..\n-----\n2.|..\n..|.3",
        "12--\n----\n2---\n---3",
        "1,2,,\n,,,\n2,,,\n,,,3\n,,,",
        "1,2,,,\n,,,,\n2,,,,\n,,,3,",
        "17.05.2024\n12..\n....\n2...\n...3",
        "2024 17 finals\n\n12|..\n..|..\n2.|..\n..|.3",
        "{\n{1,2,0,0},\n{0,0,0,0},\n{2,0,0,0},\n{0,0,0,3}\n}",
        "{\n  \"board\": [\n    [1, 2, 0, 0], [0, 0, 0, 0],\n    [2, 0, 0, 0], [0, 0, 0, 3]\n  ]\n}",
        "Title,,,,\n,,,,\n,1,2,0,0\n,0,0,0,0\n,,,,\n,2,0,0,0\n,0,0,0,3",
        "[[1, 2, 0, 0],\n [0, 0, 0, 0],\n [2, 0, 0, 0],\n [0, 0, 0, 3]]",
        "[[1,2,0,0],[0,0,0,0],[2,0,0,0],[0,0,0,3]]",
        "1.0,2.0,0.0,0.0\n0.0,0.0,0.0,0.0\n2.0,0.0,0.0,0.0\n0.0,0.0,0.0,3.0",
        "```\n12xx\nXXXX\n\n2xxx\nxxx3\n```",
        "┌──┬──┐\n│12│··│\n│··│··│\n├──┼──┤\n│2·│··│\n│··│·3│\n└──┴──┘",
        "12../..../2.../...3",
        "board = [[1, 2, None, None],\n [None, None, None, None],\n [2, None, None, None],\n [None, None, None, 3]]",
    ] {
        let grid = text.parse::<Grid>().map(|grid| grid.to_string());
        assert_eq!(grid.as_deref(), Ok("12......2......3"), "{text}");
    }
}

#[test]
fn empty_lines_of_a_spreadsheet_part_grids() {
    let text = "Week 1,,,\n,,,\n1,,,2\n,3,,\n,,4,\n,1,,\n,,,\n2,,,1\n,3,,\n,,4,\n,1,,";
    assert_eq!(read(text).unwrap().iter().join(" "), "1..2.3....4..1.. 2..1.3....4..1..");
}

#[test]
fn sixteen_lines_of_sixteen_are_one_grid_or_sixteen_puzzles() {
    let small = (0..16).map(|seed| puzzle("2x2", seed)).collect_vec();
    assert_eq!(read(&small.iter().join("\n")), Ok(small));
    for large in [puzzle("4x4", 1), Grid::empty("4x4".parse().unwrap())] {
        let text =
            large.to_string().chars().chunks(16).into_iter().map(String::from_iter).join("\n");
        assert_eq!(text.parse(), Ok(large));
    }
}

#[test]
fn damage_is_refused_with_its_line_and_cause() {
    let line = puzzle("3x3", 1).to_string();
    let solution = Grid::random(Shape::CLASSIC, 0.0, 1).unwrap();
    assert_fault(&format!("{line}\n{}", &line[1..]), 2, "80 cells");
    assert_fault(&format!("{line}\r\n{line}5"), 2, "82 cells");
    assert_fault(&format!("{},{solution}", &line[1..]), 1, "80 cells");
    assert_fault(&format!("{line}\n\nO{}", &line[1..]), 3, "not `O`");
    assert_fault(&format!("quiz,answer\n4.30021E+78,{solution}"), 2, "spreadsheet");
    assert_fault("12..\n.....\n2...\n...3", 2, "5 cells");
    assert_fault("12..\n....\n2...", 3, "after 3 rows");
    assert_fault("12..\n....\n2...\n\n12..\n....\n2...\n...3", 3, "after 3 rows");
    assert_fault("12..\n....\n2...\n...3\n...4", 5, "too many");
    assert_fault("12..\n....\n5...\n...3", 3, "from 1 to 4");
    assert_fault("1 2 . | .\n. | . . .\n2 . | . .\n. . | . 3", 3, "irregular regions");
    assert_fault(&"1....\n".repeat(5), 1, "cannot be cut");
    assert_fault(&["12|..|..\n".repeat(2).as_str(); 3].join("--+--+--\n"), 4, "boxes of 2x2");
    assert_fault(&format!("0F{}", ".".repeat(254)), 1, "may be a value");
}

#[test]
fn a_frame_with_nothing_in_it_is_no_puzzle() {
    assert_fault("|     |\n", 1, "2 cells");
    assert!(read("|\n+--+\n").unwrap_err().to_string().contains("no puzzle"));
}

#[test]
fn a_text_must_hold_as_many_puzzles_as_are_asked_for() {
    assert!(read("# nothing\n\n").unwrap_err().to_string().contains("no puzzle"));
    let two = "1..4.4....4.4..1\n".repeat(2).parse::<Grid>();
    assert!(two.unwrap_err().to_string().contains("several"));
}

#[test]
fn a_fault_in_json_is_placed_after_the_lines_before_it() {
    assert_fault("[\n\n\n  {\"size\":4,\"grid\":3}\n]\n", 4, "no f-puzzles puzzle");
}

#[test]
fn an_endless_line_is_refused() {
    let mut reader = Reader::new(BufReader::new(io::repeat(b'1')), None);
    assert!(matches!(reader.next(), Some(Err(Error::TooLarge(_)))));
    assert!(reader.next().is_none());
}

#[test]
fn puzzles_come_before_the_text_ends() {
    let grid = puzzle("3x3", 1);
    let line = format!("{grid}\n");
    let endless = BufReader::new(line.as_bytes().chain(io::repeat(b'\n')));
    assert_eq!(Reader::new(endless, None).next(), Some(Ok(grid)));
}

/// The puzzle, and the notes.
fn read_one(text: &str, shape: Option<&str>) -> (Grid, String) {
    let mut reader = Reader::new(text.as_bytes(), shape.map(|shape| shape.parse().unwrap()));
    let puzzle = reader.by_ref().exactly_one().ok().unwrap().unwrap();
    (puzzle, reader.take_notes().iter().join("; "))
}

/// Pencil marks that leave every value open in each blank.
fn pencil_marks(grid: &Grid) -> String {
    let places = grid.values().iter().cartesian_product(1..=grid.shape().side() as u8);
    let mark = |(&value, own)| if value == 0 || value == own { b'0' + own } else { b'.' };
    places.map(mark).map(char::from).collect()
}

#[test]
fn pencil_marks_are_told_from_a_larger_grid() {
    for grid in [puzzle("3x3", 1), puzzle("2x2", 1), Grid::empty(Shape::CLASSIC)] {
        let (marks, shape) = (pencil_marks(&grid), grid.shape().to_string());
        for (text, shape) in [(marks.replace('.', "0"), None), (marks, Some(shape.as_str()))] {
            let (read, notes) = read_one(&text, shape);
            assert_eq!(read, grid);
            assert!(notes.contains("as the pencil marks") && !notes.contains("rule out"));
        }
    }
    for large in [puzzle("9x3", 1), Grid::random("9x3".parse().unwrap(), 0.0, 1).unwrap()] {
        assert_eq!(read_one(&large.to_string(), None), (large, String::new()));
    }
    assert!(read_one(&".".repeat(729), None).1.contains("read as a 27x27 grid"));
    assert_eq!(read_one(&"123456789".repeat(81), Some("9x3")).0.shape().side(), 27);
}

#[test]
fn pencil_marks_are_never_dropped_in_silence() {
    let rest = "123456789".repeat(80);
    let marks = format!("12.......{rest}");
    assert!(read_one(&marks, None).1.contains("rule out more"));
    assert!(marks.parse::<Grid>().unwrap_err().to_string().contains("rule out more"));
    assert_fault(&format!("{rest}........."), 1, "r9c9 has no pencil mark");
    assert_fault(&format!("21.......{rest}"), 1, "pencil mark 1 of r1c1");
}

#[test]
fn puzzles_are_found_in_links_and_opensudoku_files() {
    let grids = vec![puzzle("3x3", 1), puzzle("3x3", 2)];
    let each = |form: &str| grids.iter().map(|it| form.replace('P', &it.to_string())).join("");
    for text in [
        each("https://example.org/play?id=1234567890123456&bd=P&lang=en\n"),
        each("See https://example.org/a#P\r\nFrom https://example.org/about\n"),
        each("example.org/play/P\n"),
        each("3x3:P\n").replace('.', "x"),
        each("9x9:P\n"),
        each("{\"status\":\"new\",\"quiz\":\"P\"}\n"),
        each(&format!("P https://example.org/{}\n", "1".repeat(81))),
        format!("<opensudoku><name>1 2 3 4</name>{}</opensudoku>", each("<game data = 'P'/>")),
        format!("<?xml?>\n{}", each("<game created=\"1300000000000\"\n data=\"P\" />\n")),
    ] {
        assert_eq!(read(&text), Ok(grids.clone()), "{text}");
    }
    let short = "0".repeat(80);
    assert_fault(&format!("https://example.org/?s={short}"), 1, "80 cells");
    assert_fault(&format!("<?xml?>\n<opensudoku>\n<game data=\"{short}\"/>"), 3, "80 cells");
}

#[test]
fn solo_ids_give_the_shape_and_variants_are_named() {
    for (id, shape, line) in [
        ("2x2:1_2f2f3", "2x2", "12......2......3".into()),
        ("9x9:easy\nhttps://example.org/solo.html#2x2%3A1_2f2f3", "2x2", "12......2......3".into()),
        ("7,2x3:6zh1,easy", "3x2", format!("6{}1", ".".repeat(34))),
        ("3x2du:6zh1", "2x3", format!("6{}1", ".".repeat(34))),
        ("3x4:12_1zzzzzk10", "4x3", format!("C1{}A", ".".repeat(141))),
    ] {
        assert_eq!(id.parse(), Grid::parse(&line, shape.parse().ok()), "{id}");
    }
    assert_fault("2x2x:1_2f2f3", 1, "diagonal");
    assert_fault("4j:1_2f2f3,aba_b", 1, "jigsaw");
    assert_fault("3x3k:zzzc,__aab,10a7", 1, "killer");
    assert_fault("3x3db#123456789012", 1, "random seed");
    assert_fault("2x2:1_2f2f", 1, "15 cells");
    assert_fault("2x2:1_2f5f3", 1, "from 1 to 4");
}

#[test]
fn cancelling_ends_the_reading_of_an_endless_text() {
    static STOP: Cancel = Cancel::new();
    STOP.cancel();
    let reader = Reader::new(BufReader::new(io::repeat(b'\n')), None);
    assert_eq!(
        reader.limits(Limits::default().cancelled_by(&STOP)).only(),
        Err(Error::Interrupted)
    );
}

fn games(text: &str) -> Result<Noted<Vec<Game>>> {
    let mut reader = Reader::new(BufReader::with_capacity(7, text.as_bytes()), None);
    let value = std::iter::from_fn(|| reader.next_game()).try_collect()?;
    Ok(Noted { value, notes: reader.take_notes() })
}

fn game(text: &str) -> Game {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// An f-puzzles document of an empty 4x4 grid with these further `fields`.
fn document(fields: &str) -> String {
    format!(r#"{{"size":4,"grid":[{}],{fields}}}"#, ["[{},{},{},{}]"; 4].join(","))
}

/// The puzzle `12....122......3` with a diagonal.
fn diagonal() -> Game {
    game(&game("12....122......3").to_fpuzzles().replacen('{', r#"{"diagonal+":true,"#, 1))
}

#[test]
fn remarks_and_titles_are_noted_and_cost_no_row() {
    let text = "No. 5\n12.. <- top row\n. . . .  (easy so far)\n2... # a comment\n...3";
    let notes = "line 1, column 1: `No. 5` was passed over; line 2, column 6: `<- top row` was passed \
                 over; line 3, column 10: `(easy so far)` was passed over";
    assert_eq!(read_one(text, None), ("12......2......3".parse().unwrap(), notes.into()));

    let list = games(&format!("{} 7.2\n", puzzle("3x3", 1)).repeat(10)).unwrap();
    assert_eq!((list.value.len(), list.notes.len()), (10, 4));
    assert_eq!(list.notes[3].message(), "text was passed over on 7 further lines");
}

#[test]
fn the_caption_of_a_generated_puzzle_needs_no_note() {
    let notes = |caption| read_one(&format!("{caption}\n12..\n....\n2...\n...3"), None).1;
    assert_eq!(notes("seed 18446744073709551615, 4 clues"), "");
    assert!(notes("seed 1, my best, 4 clues").ends_with("was passed over"));
    let link = diagonal().to_link();
    assert_eq!(games(&format!("seed 1, diagonal, 6 clues\n{link}")).unwrap().notes, []);
    assert_fault("seed 1, diagonal, 4 clues\n12......2......3", 1, "diagonal Sudoku");
}

#[test]
fn a_spreadsheets_error_is_no_comment() {
    assert_fault("1,2,,\n,,,\n2,,,\n,,,#DIV/0!", 4, "formula has failed");
    assert_fault("#REF!,2,,\n,,,\n2,,,\n,,,3", 1, "formula has failed");
    assert_eq!(read("12......2......3,#N/A"), read("12......2......3"));
}

#[test]
fn trailing_commas_are_no_cells() {
    assert_eq!(
        "1,,,,\n,,2,,\n,3,,,\n,,,4,".parse::<Grid>().unwrap().to_string(),
        "1.....2..3.....4"
    );
}

#[test]
fn what_could_be_a_puzzle_or_a_rule_is_never_passed_over() {
    let line = puzzle("3x3", 1);
    let regions = (1..=9).map(|region| region.to_string().repeat(9)).join("");
    for (second, cause) in [
        ("https://example.org/play?id=Zq81".into(), "holds no puzzle"),
        ("https://sudokupad.app/3kq9x".into(), "export the long link"),
        ("SCv7_32_f2e9qjq91".into(), "sudoku.coach"),
        (format!("https://example.org/?map={regions}&cells={line}"), "jigsaw's regions"),
        (format!("https://example.org/?cells=Zq81&map={regions}"), "jigsaw's regions"),
        (format!("https://example.org/diagonal?cells={line}"), "diagonal"),
        (format!("{line} {}", puzzle("3x3", 2)), "second puzzle"),
        (format!("{line} Sudoku X"), "diagonal"),
        (format!("seed 1, diagonal\n{line}"), "diagonal"),
        ("Anti-knight\n12..\n....\n2...\n...3".into(), "variant"),
        ("The diagonals hold each digit too.".into(), "diagonal"),
        ("Easy 12.. .... 2... ...3".into(), "may be cells"),
        (r#"{"name": "Monday"}"#.into(), "no puzzle under"),
    ] {
        assert_fault(&format!("{line}\n{second}\n"), 2, cause);
    }
    for title in ["With diagonal symmetry", "9x9 Sudoku", "Sudoku X-wing"] {
        assert_eq!(read(&format!("{title}\n{line}")), Ok(vec![line.clone()]));
    }
}

#[test]
fn packed_games_of_other_programs_are_read() {
    let blanks = |cell: &str| cell.repeat(78);
    let hodoku = format!(
        ":0000:x:7+2.{}:{}:",
        blanks("."),
        (3..=9).map(|value| format!("{value}13")).join(" ")
    );
    for packed in [
        format!("S9B070b0l{}", blanks("00")),
        format!("https://www.sudokuwiki.org/sudoku.htm?bd=S9B070b0l{}", blanks("00")),
        format!("https://www.sudokuwiki.org/sudoku.htm?bd=410406{}", blanks("00")),
    ] {
        assert_eq!(game(&packed), game(&hodoku), "{packed}");
    }
    let short = game(&format!("https://sudokuexchange.com/play/?s=7C{}t", "o".repeat(12)));
    let clues = [(Cell::new(0, 0), 7), (Cell::new(0, 1), 2), (Cell::new(8, 3), 5)];
    assert_eq!(short.puzzle().clues().collect_vec(), clues);
    assert_fault("https://sudokuexchange.com/play/?s=7C", 1, "3 cells");
}

#[test]
fn links_of_sudokuwiki_keep_their_rules() {
    let rules = |path: String| game(&format!("https://www.sudokuwiki.org/{path}")).to_fpuzzles();
    let cells = format!("7{}", "0".repeat(80));
    assert!(
        rules(format!("SudokuX.aspx?bd={cells}"))
            .ends_with(r#""diagonal+":true,"diagonal-":true}"#)
    );
    assert_eq!(rules(format!("Windoku.aspx?bd={cells}")).matches("cells").count(), 4);

    let columns = "123456789".repeat(9);
    let jigsaw = rules(format!("jigsaw.aspx?bd={cells}&jigmap={columns}"));
    assert!(jigsaw.contains(r#"[[{"value":7,"given":true},{"region":1},"#), "{jigsaw}");
    assert_fault(
        &format!("https://www.sudokuwiki.org/jigsaw.aspx?shape=3&bd={cells}"),
        1,
        "nine regions",
    );

    let (colours, sums) = (
        ["111111111", "222222222"].iter().cycle().take(9).join(""),
        format!("45{}", "00".repeat(8)),
    );
    let killer = rules(format!("killersudoku.htm?bd={colours},{}", sums.repeat(9)));
    assert_eq!(killer.matches(r#"C9"],"value":"45"}"#).count(), 9);
}

#[test]
fn plain_puzzles_and_variants_share_a_file() {
    let (variant, line) = (diagonal(), puzzle("3x3", 1));
    let wrapped =
        variant.to_link().chars().chunks(60).into_iter().map(String::from_iter).join("\r\n");
    let json = variant.to_fpuzzles().replace(',', ",\n");
    let read = games(&format!("{line}\n{wrapped}\n[{json},{json}]\n{line}")).unwrap().value;
    assert_eq!(read.iter().map(Game::is_plain).collect_vec(), [true, false, false, false, true]);
    assert!(
        variant.to_link().parse::<Grid>().unwrap_err().to_string().contains("this is a variant")
    );
}

#[test]
fn a_grid_beside_a_link_is_compared_cell_by_cell() {
    let link = diagonal().to_link();
    let picture = "1 2 | . .\r\n. . | 1 2\r\n----+----\r\n2 . | . .\r\n. . | . 3";
    for text in [format!("Diagonal\n{picture}\n{link}"), format!("{link}\n\n{picture}")] {
        assert_eq!(game(&text).to_link(), link);
    }
    assert_fault(&format!("{}\n{link}", picture.replacen("1 2", "2 1", 1)), 1, "differs in r1c1");
    assert_fault(&format!("{link}\n{}", picture.replace('3', "A")), 6, "differs in r4c4");
}

#[test]
fn what_may_be_a_rule_of_a_document_is_named() {
    let line = r#"[{"lines":[["R1C1","R1C2"]],"isNewConstraint":true}]"#;
    for (fields, unread) in [
        (r#""ruleset":"Normal Sudoku rules apply.""#.into(), &[][..]),
        (r#""ruleset":"No 1 touches a 2.""#.into(), &["the text of the rules"]),
        (r#""metadata":{"rules":"No 1 touches a 2."}"#.into(), &["the text of the rules"]),
        (format!(r#""line":{line},"renban":{line}"#), &[]),
        (format!(r#""line":{line},"text":[{{}},{{}}]"#), &["1 drawn line", "2 drawn texts"]),
        (r#""fogofwar":["R1C1"],"_state":7,"cage":[{"cells":["R1C1"],"value":"FOW"}]"#.into(), &[]),
    ] {
        assert_eq!(game(&document(&fields)).unread(), unread, "{fields}");
    }
}

#[test]
fn a_cage_with_a_value_of_0_has_no_sum() {
    let caged = game(&document(r#""killercage":[{"cells":["R1C1","R1C2"],"value":"0"}]"#));
    assert!(caged.check(&mut deduce::Solver::new(0)).unwrap().satisfiable().is_some());
}

#[test]
fn a_repeated_key_is_refused() {
    assert_fault(&document("\"odd\":[],\n\"odd\":[]"), 2, "`odd` stands twice");
    assert_fault(&document(r#""odd":[{"cell":"R1C1","cell":"R2C2"}]"#), 1, "`cell` stands twice");
}

#[test]
fn no_line_of_a_file_vanishes() {
    let [first, second] = [1, 2].map(|seed| puzzle("3x3", seed));
    let link = diagonal().to_link();
    let samples = [
        format!("{first}\n{second}"),
        format!("a,{first},7.2\nb,{second},3.0"),
        "12......2......3\n1..4.4....4.4..1".into(),
        rows(&first, ".", "").join("\n"),
        [rows(&first, "0", " "), rows(&second, "0", " ")].concat().join("\n"),
        rows(&first, "", ",").join("\n"),
        "1 2 34 34\n34 34 2 1\n24 3 14 12\n2 1 3 4".into(),
        format!("https://example.org/?p={first}\n2x2:1_2f2f3\nS9B07{}\n{link}", "00".repeat(80)),
        format!("{}\n{}", diagonal().to_fpuzzles(), document(r#""antiking":true"#)),
        format!(":0000:x:{first}::\n:0000:x:{second}::"),
    ];
    no_line_vanishes(&samples.each_ref().map(String::as_str), Repeats::Count, games);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_gives_puzzles_or_a_fault(text in "([-.0-4,|│ x\t+é]{0,9}\n|,,,\n|1,,2,\n|1\\.\\.2\n){0,20}") {
        let values = text.matches(['1', '2', '3', '4']).count();
        match read(&text) {
            Ok(puzzles) => prop_assert!(!puzzles.is_empty() && puzzles.iter().flat_map(Grid::clues).count() <= values),
            Err(Error::Parse(fault)) => {
                let line = text.lines().nth(fault.line() - 1).unwrap();
                prop_assert!(!line.is_empty() && fault.excerpt().0 == line, "{fault}");
            }
            Err(other) => prop_assert!(other.to_string().starts_with("no puzzle was found"), "{other}"),
        }
    }

    #[test]
    fn a_lost_cell_is_never_passed_over(seed in 0..50_u64, lost in 0..162_usize, as_lines: bool) {
        let grids = [puzzle("3x3", seed), puzzle("3x3", seed + 1)];
        let end = if as_lines { "" } else { "\n" };
        let mut text = grids.iter().map(|grid| rows(grid, "0", "").join(end)).join("\n");
        text.remove(text.match_indices(char::is_numeric).nth(lost).unwrap().0);
        let width = if as_lines { 81 } else { 9 };
        assert_fault(&text, lost / width + 1, &format!("this line has {} cells", width - 1));
    }
}
