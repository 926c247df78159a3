//! A plain proof checker that shares nothing with the solvers. It honours every deletion.

use itertools::Itertools;

/// Literals as DIMACS writes them.
pub(crate) type Clause = Vec<i32>;

/// Checks that each added clause follows by unit propagation, and that the last one is empty.
pub(crate) fn check(formula: &[Clause], proof: &str) -> Result<(), String> {
    let mut clauses = formula.iter().map(|clause| normal(clause.iter().copied())).collect_vec();
    let var_count = clauses.iter().flatten().map(|lit| lit.unsigned_abs()).max().unwrap_or(0);
    for line in proof.lines() {
        let numbers = line.trim_start_matches("d ").split(' ').map(|word| word.parse().unwrap());
        let clause = normal(numbers.take_while(|&number| number != 0));
        if line.starts_with('d') {
            let place = clauses.iter().position(|known| *known == clause);
            clauses.remove(place.ok_or(format!("`{line}` deletes an unknown clause"))?);
        } else if follows(&clause, &clauses, var_count as usize) {
            clauses.push(clause);
        } else {
            return Err(format!("`{line}` does not follow"));
        }
    }
    (proof.lines().last() == Some("0")).then_some(()).ok_or("the empty clause is missing".into())
}

fn normal(lits: impl Iterator<Item = i32>) -> Clause {
    lits.sorted().dedup().collect()
}

fn follows(lemma: &Clause, clauses: &[Clause], var_count: usize) -> bool {
    let place = |lit: i32| var_count.wrapping_add_signed(lit as isize);
    let mut is_false = vec![false; 2 * var_count + 1];
    lemma.iter().for_each(|&lit| is_false[place(lit)] = true);
    let mut grew = true;
    while std::mem::take(&mut grew) {
        for clause in clauses {
            let mut open = clause.iter().filter(|&&lit| !is_false[place(lit)]);
            match (open.next(), open.next()) {
                (None, _) => return true,
                (Some(&unit), None) => {
                    grew |= !std::mem::replace(&mut is_false[place(-unit)], true)
                }
                _ => {}
            }
        }
    }
    false
}
