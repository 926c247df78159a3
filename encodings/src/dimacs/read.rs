//! Reads DIMACS CNF as it is found in public collections.

use crate::{ClauseSink, Cnf, Lit, ParseError, Var};

/// What [`parse`] found in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The formula.
    pub cnf: Cnf,
    /// Oddities that leave the formula's meaning clear, such as a wrong clause count.
    pub warnings: Vec<ParseError>,
}

struct Header<'a> {
    line: &'a str,
    var_count: usize,
    clause_count: usize,
}

/// Reads a DIMACS CNF file.
///
/// Comments may stand anywhere, clauses may run across lines, and a line that starts with `%` ends
/// the file, as in SATLIB. A wrong clause count and a missing final `0` are warnings.
///
/// # Errors
///
/// If the header is missing or absurd, or a word is not a literal of a declared variable.
pub fn parse(text: &str) -> Result<Parsed, ParseError> {
    let text = text.trim_start_matches('\u{feff}');
    let mut lines = text
        .split(['\n', '\r'])
        .map(str::trim)
        .take_while(|line| !line.starts_with('%'))
        .filter(|line| !line.is_empty() && !line.starts_with(['c', 'C', '#']));
    let header = parse_header(text, lines.next().unwrap_or_default())?;

    let mut cnf = Cnf::new(header.var_count);
    let mut clause = Vec::new();
    let mut last_word = header.line;
    for word in lines.flat_map(|line| line.split_whitespace().take_while(|&word| word != "c")) {
        last_word = word;
        match parse_literal(word, header.var_count)
            .map_err(|message| ParseError::new(text, word, message))?
        {
            Some(lit) => clause.push(lit),
            None => {
                cnf.add_clause(&clause);
                clause.clear();
            }
        }
    }

    let mut warnings = Vec::new();
    if !clause.is_empty() {
        cnf.add_clause(&clause);
        warnings.push(ParseError::new(text, last_word, "the last clause does not end in 0"));
    }
    if cnf.clause_count() != header.clause_count {
        let (declared, found) = (header.clause_count, cnf.clause_count());
        let message = format!("the header's clause count is {declared}, but the file has {found}");
        warnings.push(ParseError::new(text, header.line, message));
    }
    Ok(Parsed { cnf, warnings })
}

fn parse_header<'a>(text: &str, line: &'a str) -> Result<Header<'a>, ParseError> {
    let words: Vec<&str> = line.split_whitespace().take(5).collect();
    let (vars, clauses) = match words[..] {
        ["p" | "P", format, vars, clauses] | ["p" | "P", format, vars, clauses, "c"]
            if format.eq_ignore_ascii_case("cnf") =>
        {
            (vars, clauses)
        }
        _ => {
            return Err(ParseError::new(
                text,
                line,
                "expected a header, `p cnf VARIABLES CLAUSES`",
            ));
        }
    };
    let var_count = vars.parse().ok().filter(|&count| count <= Var::LIMIT).ok_or_else(|| {
        ParseError::new(
            text,
            vars,
            format!("expected a number of variables up to the limit of {}", Var::LIMIT),
        )
    })?;
    let clause_count = clauses
        .parse()
        .map_err(|_| ParseError::new(text, clauses, "expected a number of clauses"))?;
    Ok(Header { line, var_count, clause_count })
}

/// Gives `None` for the 0 that ends a clause.
fn parse_literal(word: &str, var_count: usize) -> Result<Option<Lit>, String> {
    match word.parse::<i128>() {
        Ok(number) if number.unsigned_abs() <= var_count as u128 => {
            Ok(Lit::from_dimacs(number as i32))
        }
        Ok(_) => Err(format!("this variable is out of range: the header declares {var_count}")),
        Err(_) => Err("expected a literal (a whole number), or 0 to end the clause".into()),
    }
}
