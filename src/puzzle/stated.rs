//! States a puzzle as a model: expands its genre's rules on its clues.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::board::Puzzle;
use super::header::{Heading, keyword, split_at_word};
use super::layer::{Look, Marks, Part};
use super::place::Place;
use super::words::{Geometry, code, decode, listing};
use crate::model::text::{Item, Places, Script};
use crate::model::{Expr, Kind, Model, Solution, Value, Variable};
use crate::{Error, Limits, Outcome, Result, Solver};

/// The least top of the genres' `sizes`: regions are seldom so large without a clue to say so.
const LEAST_TOP: i64 = 10;

/// What a model is for. It has only what that needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The rules, with no words.
    Solving,
    /// The rules, with their labels and the words for their variables.
    Exporting,
    /// Those, and the techniques.
    Explaining,
    /// The rules and the techniques, with no words.
    Rating,
    /// The rules and the setter's, with no words.
    Setting,
}

/// A puzzle as a model, and where on the board its parts are.
pub(crate) struct Stated {
    /// It shows the variables of the answer.
    pub(crate) model: Model,
    /// The rule that states each given, with its answer layer, its place and its value.
    pub(crate) givens: Vec<(usize, usize, Place, i64)>,
    /// Booleans that a setter tries to make true, with the chance of that in percent.
    pub(crate) favoured: Vec<(u32, Vec<Variable>)>,
    terms: BTreeMap<(usize, Place), Expr>,
    variable_places: Vec<Vec<Place>>,
    rule_places: Vec<Vec<Place>>,
    /// The value that stands for itself and all above it, if one does.
    pub(super) top: Option<i64>,
}

impl Puzzle {
    /// The model of its clues. If the genre uses `sizes`, see [`Stated::is_exact`].
    pub(crate) fn state(&self, purpose: Purpose, limits: Limits) -> Result<Stated> {
        self.state_up_to(self.first_top(), purpose, limits)
    }

    /// Like [`state`](Self::state), and each solution of the model is exact.
    pub(crate) fn state_exactly(&self, purpose: Purpose, solver: &mut Solver) -> Result<Stated> {
        let mut stated = self.state(purpose, solver.limits())?;
        while let Some(top) = stated.top {
            let mut trial = stated.model.clone();
            trial.require(Expr::any(stated.terms.values().map(|term| term.clone().is(top))))?;
            match trial.solve(solver)? {
                Outcome::Satisfiable(_) => {}
                Outcome::Unsatisfiable => break,
                Outcome::Unknown => return Err(Error::Interrupted),
            }
            stated = self.state_up_to(2 * top, purpose, solver.limits())?;
        }
        Ok(stated)
    }

    /// A top for `sizes` that is above every given and mark.
    pub(super) fn first_top(&self) -> i64 {
        let givens = self.givens().map(|(.., value)| value);
        givens.chain(self.marks.values().copied()).map(|value| value + 1).fold(LEAST_TOP, i64::max)
    }

    /// The answer layer, the place and the value of each given.
    pub(crate) fn givens(&self) -> impl Iterator<Item = (usize, Place, i64)> {
        let layers = self.genre().clues.iter().enumerate();
        layers.filter_map(|(at, layer)| Some((at, layer.gives?))).flat_map(|(at, answer)| {
            self.clues(at).iter().filter_map(move |(&place, clue)| Some((answer, place, clue[0]?)))
        })
    }

    pub(super) fn state_up_to(&self, top: i64, purpose: Purpose, limits: Limits) -> Result<Stated> {
        self.expand(&self.geometry(top), purpose, limits).map_err(|fault| self.in_genre(fault))
    }

    pub(super) fn geometry(&self, top: i64) -> Geometry {
        Geometry::new(self.size(), self.genre().has_sides()).with(self.regions(), top)
    }

    fn expand(&self, geometry: &Geometry, purpose: Purpose, limits: Limits) -> Result<Stated> {
        let (genre, mut favoured) = (self.genre(), Vec::new());
        let is_worded = matches!(purpose, Purpose::Exporting | Purpose::Explaining);
        let mut script = self.script(geometry, limits)?.worded(is_worded);
        self.define_clues(&mut script)?;
        genre.under(Heading::Rules).try_for_each(|statement| script.run(statement))?;
        let terms = self.terms(&script)?;

        if matches!(purpose, Purpose::Explaining | Purpose::Rating) {
            genre.under(Heading::Techniques).try_for_each(|statement| script.run(statement))?;
        }
        for statement in genre.under(Heading::Setting).filter(|_| purpose == Purpose::Setting) {
            match keyword(statement) {
                ("favour", rest) => favoured.push(self.favour(rest, &mut script)?),
                ("offer", rest) => {
                    script.check(split_at_word(rest, "at").map_or(rest, |at| at.1))?
                }
                _ => script.run(statement)?,
            }
        }

        let (mut model, Places { variables, rules }) = script.finish();
        model.show(terms.values().flat_map(Expr::scope))?;
        let [variable_places, rule_places] = [variables, rules].map(|lists| {
            lists.into_iter().map(|codes| codes.into_iter().map(decode).collect()).collect()
        });
        let (givens, top) = (Vec::new(), geometry.open_top());
        let mut stated =
            Stated { model, givens, favoured, terms, variable_places, rule_places, top };
        self.add_givens(&mut stated, is_worded)?;
        Ok(stated)
    }

    /// A script that knows the options.
    pub(super) fn script<'a>(
        &'a self,
        geometry: &'a Geometry,
        limits: Limits,
    ) -> Result<Script<'a>> {
        let mut script = Script::new(self.genre().text(), geometry, limits);
        for name in &self.genre().options {
            script.define(name, self.option(name).unwrap_or_default().into())?;
        }
        Ok(script)
    }

    /// Makes each part of a clue an array over the places that have one.
    pub(super) fn define_clues(&self, script: &mut Script<'_>) -> Result<()> {
        for (at, layer) in self.genre().clues.iter().enumerate() {
            if layer.look == Look::Regions {
                script.define(
                    &layer.name,
                    Item::list(self.regions().into_iter().map(listing).collect())?,
                )?;
                continue;
            }
            let (clues, names) = (self.clues(at), &self.genre().parts[at].0);
            for (position, (name, part)) in names.iter().zip(self.parts(at)).enumerate() {
                let item = |value: &Option<i64>| match (*value, part) {
                    (None, _) => Item::Unknown,
                    (Some(number), Part::Numbers(_)) => number.into(),
                    (Some(code), Part::Symbols(names)) => names[code as usize - 1].as_str().into(),
                };
                let entries = clues.values().map(|clue| match layer.is_list {
                    true => Item::list(clue.iter().map(item).collect()),
                    false => Ok(item(&clue[position])),
                });
                let places = clues.keys().copied().map(code).collect();
                script.define(
                    name,
                    Item::at_places(places, entries.try_collect()?, Some(Item::Unknown))?,
                )?;
                if let Part::Symbols(names) = part {
                    names.iter().for_each(|name| script.name_value(name));
                }
            }
        }
        Ok(())
    }

    /// The term at each place of each answer.
    fn terms(&self, script: &Script<'_>) -> Result<BTreeMap<(usize, Place), Expr>> {
        let (genre, mut terms) = (self.genre(), Vec::new());
        for (at, layer) in genre.answers.iter().enumerate() {
            let fault = || {
                let (name, site) = (&layer.name, layer.site.name());
                let fault = format!(
                    "the rules need an array {name} of numbers or truths on these places, \
                     such as `{name}[{site}] in bool`"
                );
                Error::at(genre.text(), genre.at(&genre.answer_lines[at]), fault)
            };
            let array = script.get(&layer.name).ok_or_else(fault)?;
            let is_on_site = |&code: &i64| self.size().holds(layer.site, decode(code));
            if !array.places().is_some_and(|places| places.iter().all(is_on_site)) {
                return Err(fault());
            }
            for place in self.size().places(layer.site) {
                let term = match array.at_place(code(place)) {
                    None => 0.into(),
                    Some(Item::Term(term)) if script.model().check(&term)? != Kind::Name => term,
                    Some(_) => return Err(fault()),
                };
                terms.push(((at, place), term));
            }
        }
        Ok(terms.into_iter().collect())
    }

    /// Reads what follows `favour`.
    fn favour<'a>(
        &'a self,
        line: &'a str,
        script: &mut Script<'a>,
    ) -> Result<(u32, Vec<Variable>)> {
        let usage = || Error::at(self.genre().text(), line, "write this as `favour Shaded at 50%`");
        let (array, percent) = line.rsplit_once(" at ").ok_or_else(usage)?;
        let percent = percent.trim().strip_suffix('%').and_then(|digits| digits.parse().ok());
        let variables = Item::list(script.values(array)?)?.terms()?;
        let variables = variables.iter().filter_map(Expr::as_variable).unique().collect();
        Ok((percent.filter(|&percent| percent <= 100).ok_or_else(usage)?, variables))
    }

    fn add_givens(&self, stated: &mut Stated, is_worded: bool) -> Result<()> {
        for (layer, place, value) in self.givens() {
            let claim = stated.claim(layer, place, value);
            let rule = if is_worded {
                stated.model.rule(format!("{} is given", self.name(place)), claim)?
            } else {
                stated.model.require(claim)?
            };
            stated.givens.push((rule, layer, place, value));
        }
        stated.givens.sort_by_key(|&(_, layer, place, _)| (layer, place));
        if let Some(top) = stated.top.filter(|_| is_worded) {
            for variable in stated.terms.values().filter_map(Expr::as_variable) {
                stated.model.set_predicate(variable, top, format!("{top} or more"));
            }
        }
        Ok(())
    }
}

impl Stated {
    /// The term at each place of each answer layer. It is a constant where nothing can be marked.
    pub(crate) fn terms(&self) -> &BTreeMap<(usize, Place), Expr> {
        &self.terms
    }

    /// The variables that the answer's terms are made of.
    pub(crate) fn answer(&self) -> Vec<Variable> {
        self.terms.values().flat_map(Expr::scope).sorted().dedup().collect()
    }

    /// The variable that is the term at this place, if it is just that.
    pub(crate) fn variable(&self, layer: usize, place: Place) -> Option<Variable> {
        self.terms.get(&(layer, place))?.as_variable()
    }

    /// Whether this place is for the player to mark.
    pub(crate) fn is_open(&self, layer: usize, place: Place) -> bool {
        let given = self.givens.binary_search_by_key(&(layer, place), |given| (given.1, given.2));
        given.is_err()
            && self.terms.get(&(layer, place)).is_some_and(|term| !term.scope().is_empty())
    }

    /// The formula that says that a place of an answer has `value`.
    pub(crate) fn claim(&self, layer: usize, place: Place, value: i64) -> Expr {
        let term = self.terms.get(&(layer, place)).cloned().unwrap_or_else(|| 0.into());
        match value {
            0 if self.model.is_formula(&term) => !term,
            1 if self.model.is_formula(&term) => term,
            _ => term.is(value),
        }
    }

    /// The answer in which the variables have these codes.
    pub(crate) fn marks(&self, code_of: &impl Fn(Variable) -> i64) -> Marks {
        let value = |term| self.model.value_of(term, code_of).unwrap_or(0);
        self.terms.iter().map(|(&at, term)| (at, value(term))).collect()
    }

    /// The answer that `solution` gives.
    pub(crate) fn read(&self, solution: &Solution) -> Marks {
        let code = |value: &Value| self.model.code(value).expect("a variable has it");
        self.marks(&|variable| code(&solution[variable]))
    }

    /// Whether a solution of the model is one of the puzzle. A region could be as large as the
    /// board, but a Boolean for each such size would swamp the search. So the top of `sizes` stands
    /// for all from there up, and a solution that has it calls for a higher top.
    pub(crate) fn is_exact(&self, solution: &Marks) -> bool {
        self.top.is_none_or(|top| !solution.values().contains(&top))
    }

    /// The places that `variable` was declared at.
    pub(crate) fn places(&self, variable: Variable) -> &[Place] {
        self.variable_places.get(variable.index()).map_or(&[], Vec::as_slice)
    }

    /// The places that a rule is about: those of its loops, such as its clue's, and then those of
    /// its variables. The first are kept only in a model with words.
    pub(crate) fn about(&self, rule: usize) -> Vec<Place> {
        let scope = self.model.formula(rule).scope();
        let own = scope.into_iter().flat_map(|variable| self.places(variable));
        self.rule_places.get(rule).into_iter().flatten().chain(own).copied().unique().collect()
    }
}
