//! Imports run one way, as `docs/architecture.md` says: down the layers, and never in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The modules of `src`, top first. One may use only those in later layers.
const LAYERS: &[&[&str]] = &[
    &["cli"],
    &["web"],
    &["service"],
    DOMAINS,
    &["report"],
    &["model", "scene"],
    &["infer", "export"],
    &["backend", "count", "steps"],
    &["search"],
    &["grid", "problem", "syntax"],
    &["cell", "limits", "outcome", "random", "text", "words"],
    &["error"],
];
const DOMAINS: &[&str] =
    &["coloring", "csp", "logic", "minesweeper", "oozplorer", "puzzle", "sudoku"];

/// A path from the crate's root, such as `sudoku::Grid`.
type Item = Vec<String>;

/// For each file's module, the items of the crate that it names.
#[derive(Default)]
struct Crate(BTreeMap<Item, Vec<Item>>);

/// The paths that `tokens` start with: one, or those of a `use` tree.
fn paths(tokens: &mut &[&str]) -> Vec<Item> {
    let Some(&first) = tokens.split_off_first() else { return Vec::new() };
    if first == "{" {
        let mut all = Vec::new();
        while let Some(&next) = tokens.first().filter(|&&next| next != "}") {
            if next == "," { *tokens = &tokens[1..] } else { all.extend(paths(tokens)) }
        }
        tokens.split_off_first();
        return all;
    }
    let Some(rest) = tokens.strip_prefix(&[":", ":"]) else { return vec![vec![first.into()]] };
    *tokens = rest;
    paths(tokens).into_iter().map(|rest| [vec![first.into()], rest].concat()).collect()
}

/// Words and single marks, without comments and unit tests.
fn tokens(text: &str) -> Vec<&str> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let code = text.lines().take_while(|&line| line != "mod tests {");
    code.filter(|line| !line.trim().starts_with("//"))
        .flat_map(|line| line.as_bytes().chunk_by(move |a, b| is_word(a) && is_word(b)))
        .map(|token| str::from_utf8(token).unwrap())
        .filter(|&token| token != " ")
        .collect()
}

impl Crate {
    fn read(&mut self, module: Item, path: &Path) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let is_root = matches!(name, "src" | "lib" | "mod");
        let module = if is_root { module } else { [module, vec![name.into()]].concat() };
        if name == "bin" {
            return;
        }
        if let Ok(entries) = fs::read_dir(path) {
            entries.for_each(|entry| self.read(module.clone(), &entry.unwrap().path()));
        } else if path.extension() == Some("rs".as_ref()) && !matches!(name, "main" | "tests") {
            self.add(module, &fs::read_to_string(path).unwrap());
        }
    }

    fn add(&mut self, module: Item, text: &str) {
        let (tokens, mut named) = ([vec![";"], tokens(text)].concat(), Vec::new());
        for (at, window) in tokens.windows(4).enumerate() {
            let &[before, first, ":", ":"] = window else { continue };
            if before == "use" || before != ":" && matches!(first, "crate" | "deduce" | "super") {
                named.extend(paths(&mut &tokens[at + 1..]));
            }
        }
        let absolute = |path: Item| {
            path.into_iter().fold(module.clone(), |mut item, name| {
                match name.as_str() {
                    "crate" | "deduce" => item.clear(),
                    "super" => _ = item.pop(),
                    "self" => {}
                    _ => item.push(name),
                }
                item
            })
        };
        let named = named.into_iter().map(absolute).collect();
        self.0.insert(module, named);
    }

    /// The module that defines `item`, past any that only pass it on.
    fn home<'a>(&'a self, item: &'a [String]) -> &'a [String] {
        let length =
            (0..=item.len()).rfind(|&length| self.0.contains_key(&item[..length])).unwrap();
        let (module, name) = (&item[..length], item.get(length));
        let is_source = |other: &&Item| other.last() == name && !item.starts_with(other);
        self.0[module].iter().find(is_source).map_or(module, |source| self.home(source))
    }

    /// The modules that `module` uses. One that holds it, or that it holds, is part of the same whole.
    fn imports(&self, module: &[String]) -> BTreeSet<&[String]> {
        let homes = self.0[module].iter().map(|item| self.home(item));
        homes.filter(|home| !home.starts_with(module) && !module.starts_with(home)).collect()
    }

    fn imports_against_the_layers(&self) -> Vec<String> {
        let layer = |name: &str| LAYERS.iter().position(|layer| layer.contains(&name)).expect(name);
        let mut faults = Vec::new();
        for module in self.0.keys().filter(|module| !module.is_empty()) {
            let (own, own_layer) = (module[0].as_str(), layer(&module[0]));
            for used in self.imports(module).into_iter().filter(|used| used[0] != own) {
                let names_backend = DOMAINS.contains(&own) && used[0] == "backend";
                if layer(&used[0]) <= own_layer || names_backend {
                    faults.push(format!("{} uses {}", module.join("::"), used.join("::")));
                }
            }
        }
        faults
    }

    /// The modules from which imports lead back to themselves.
    fn circles(&self) -> Vec<String> {
        let imports: BTreeMap<_, _> = self.0.keys().map(|at| (&at[..], self.imports(at))).collect();
        let way_back = |start: &[String]| {
            imports[start].iter().copied().find(|&first| {
                let (mut waiting, mut reached) = (vec![first], BTreeSet::new());
                while let Some(module) = waiting.pop() {
                    waiting.extend(imports[module].iter().filter(|&&next| reached.insert(next)));
                }
                reached.contains(start)
            })
        };
        let circle = |module: &Item| {
            Some(format!("{} through {}", module.join("::"), way_back(module)?.join("::")))
        };
        self.0.keys().filter_map(circle).collect()
    }
}

fn ours() -> Crate {
    let mut ours = Crate::default();
    ours.read(Vec::new(), &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    ours
}

#[test]
fn imports_run_down_the_layers() {
    assert_eq!(ours().imports_against_the_layers().join("\n"), "");
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(ours().circles().join("\n"), "");
}

#[test]
fn wrong_imports_are_found() {
    let mut wrong = Crate::default();
    for (module, text) in [
        ("", "pub use infer::{Solver, Stats};"),
        ("backend", ""),
        ("infer", "use crate::problem::Problem;"),
        ("logic", ""),
        ("problem", "use crate::{Lit, Solver};"),
        ("sudoku", "use crate::logic::Formula; let _ = crate::backend::Splr::new();"),
    ] {
        wrong.add(module.split_terminator("::").map(String::from).collect(), text);
    }
    let faults = ["problem uses infer", "sudoku uses backend", "sudoku uses logic"];
    assert_eq!(wrong.imports_against_the_layers(), faults);
    assert_eq!(wrong.circles(), ["infer through problem", "problem through infer"]);
}
