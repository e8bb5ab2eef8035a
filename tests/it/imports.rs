//! Holds the code to the table of imports in ARCHITECTURE.md.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each module with the modules in its last column.
fn table() -> BTreeMap<String, BTreeSet<String>> {
    let text = std::fs::read_to_string(format!("{ROOT}/ARCHITECTURE.md")).unwrap();
    let quoted = |cell: &str| BTreeSet::from_iter(cell.split('`').skip(1).step_by(2).map(String::from));
    let section = text.split("\n## ").find(|section| section.starts_with("Modules")).unwrap();
    let rows = section.lines().filter(|line| line.starts_with("| `")).map(|line| Vec::from_iter(line.split('|')));
    rows.map(|cells| (quoted(cells[1]).pop_first().unwrap(), quoted(cells[3]))).collect()
}

/// What a file names at the crate's root, by `crate::` or by enough `super::`, outside comments and unit tests.
fn imports(source: &str, depth: usize) -> BTreeSet<String> {
    let product = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = product.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let name = |rest: &str| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap().to_string();
    let names = |rest: &str| {
        let (mut names, mut depth) = (vec![name(rest)], 0);
        for (at, character) in rest.char_indices() {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (depth, character) {
                (0, _) => break,
                (1, '{' | ',') => names.push(name(rest[at + 1..].trim_start())),
                _ => {}
            }
        }
        names.into_iter().filter(|name| !name.is_empty())
    };
    code.split("crate::").skip(1).flat_map(names).collect()
}

#[test]
fn modules_import_only_what_the_table_allows() {
    let (table, source) = (table(), Path::new(ROOT).join("src"));
    let mut seen = BTreeSet::new();
    for entry in walkdir::WalkDir::new(&source).into_iter().map(Result::unwrap) {
        let path = entry.path().strip_prefix(&source).unwrap().with_extension("");
        let parts = Vec::from_iter(path.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod"));
        let is_rust = entry.path().extension().is_some_and(|extension| extension == "rs");
        if !is_rust || parts.contains(&"tests") || ["lib", "main"].contains(&parts[0]) {
            continue;
        }
        for import in imports(&std::fs::read_to_string(entry.path()).unwrap(), parts.len()) {
            assert!(
                import == parts[0] || table[parts[0]].contains(&import),
                "{} imports crate::{import}",
                path.display()
            );
        }
        seen.insert(parts[0].to_string());
    }
    assert_eq!(seen, table.into_keys().collect());
}

#[test]
fn the_table_keeps_the_engines_and_the_checker_apart() {
    let table = table();
    for module in ["sat", "native", "check"] {
        assert!(table[module].iter().all(|import| ["puzzle", "search"].contains(&import.as_str())), "{module}");
    }
    assert!(table["puzzle"].is_empty() && table["search"].iter().eq(["puzzle"]));
}

#[test]
fn the_scan_sees_every_way_to_import() {
    let source = "use crate::sat::solve;\n// crate::logic\nuse super::super::check;\nuse super::own;\nuse crate::{a::{X, Y}, b};";
    assert_eq!(Vec::from_iter(imports(source, 2)), ["a", "b", "check", "sat"]);
}

type Graph = BTreeMap<String, BTreeSet<String>>;

/// Every path that a `use` tree or an expression at the start of the text spells out.
fn paths(text: &str) -> Vec<String> {
    let end = text.find(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).unwrap_or(text.len());
    let (prefix, Some(list)) = (&text[..end], text[end..].strip_prefix('{')) else { return vec![text[..end].into()] };
    let (mut all, mut depth) = (paths(list.trim_start()), 0);
    for (at, character) in list.char_indices() {
        depth += i32::from(character == '{') - i32::from(character == '}');
        match (depth, character) {
            (-1, _) => break,
            (0, ',') => all.extend(paths(list[at + 1..].trim_start())),
            _ => {}
        }
    }
    all.into_iter().filter(|rest| !rest.is_empty()).map(|rest| format!("{prefix}{rest}")).collect()
}

/// The file that a path leads to, through any `pub use`. Files are named by their paths in the crate.
fn resolve(path: &str, files: &BTreeMap<String, String>) -> Option<String> {
    let parts = Vec::from_iter(path.split("::"));
    let length = (1..=parts.len()).rev().find(|&length| files.contains_key(&parts[..length].join("::")))?;
    let module = parts[..length].join("::");
    let exports = files[&module].split("\npub").skip(1).filter_map(|item| item.split_once(" use "));
    let mut exports = exports.filter(|(scope, _)| !scope.contains('\n')).flat_map(|(_, tree)| paths(tree));
    let export = exports.find(|export| export.rsplit("::").next() == parts.get(length).copied());
    let inner = export.map(|export| format!("{module}::{export}")).filter(|inner| inner != path);
    inner.and_then(|inner| resolve(&inner, files)).or(Some(module))
}

/// Each file with the files that it imports.
fn graph(files: &BTreeMap<String, String>) -> Graph {
    let edges = |(name, source): (&String, &String)| {
        let product = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code = Vec::from_iter(product.lines().filter(|line| !line.trim_start().starts_with("//"))).join("\n");
        // A visibility names a module, and imports nothing.
        let code = code.replace("pub(in crate::", "pub(in ");
        let mut all = Vec::from_iter(code.split("crate::").skip(1).flat_map(paths));
        for (at, _) in code.match_indices("super::").filter(|(at, _)| !code[..*at].ends_with("::")) {
            for path in paths(&code[at..]) {
                let parts = Vec::from_iter(name.split("::"));
                let above = parts[..parts.len().saturating_sub(path.matches("super::").count())].iter();
                all.push(Vec::from_iter(above.copied().chain([path.trim_start_matches("super::")])).join("::"));
            }
        }
        let children = code.split("\nuse ").skip(1).flat_map(paths).map(|path| format!("{name}::{path}"));
        let imported = all.into_iter().chain(children).filter_map(|path| resolve(&path, files));
        (name.clone(), imported.filter(|other| other != name).collect())
    };
    files.iter().map(edges).collect()
}

/// What is left once all that imports nothing, or that nothing imports, has been taken away again and again.
fn in_circles(mut graph: Graph) -> Vec<String> {
    loop {
        let before = graph.clone();
        graph.retain(|name, imports| {
            imports.iter().any(|other| before.contains_key(other)) && before.values().any(|all| all.contains(name))
        });
        if graph.len() == before.len() {
            return graph.into_keys().collect();
        }
    }
}

#[test]
fn no_files_or_modules_import_each_other_in_a_circle() {
    let (source, mut files) = (Path::new(ROOT).join("src"), BTreeMap::new());
    for entry in walkdir::WalkDir::new(&source).into_iter().map(Result::unwrap) {
        let path = entry.path().strip_prefix(&source).unwrap().with_extension("");
        let parts = Vec::from_iter(path.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod"));
        let is_rust = entry.path().extension().is_some_and(|extension| extension == "rs");
        if is_rust && !parts.contains(&"tests") && !["lib", "main"].contains(&parts[0]) {
            files.insert(parts.join("::"), std::fs::read_to_string(entry.path()).unwrap());
        }
    }
    let graph = graph(&files);
    assert!(graph["format::scan"].contains("format::dialect") && graph["format::record"].contains("puzzle::grid"));
    assert_eq!(in_circles(graph), [""; 0], "these files are in a circle, or between two");
    assert_eq!(in_circles(table()), [""; 0], "these modules are in a circle");
}

#[test]
fn the_scan_sees_a_circle_through_a_re_export() {
    let files = [
        ("a", "mod b;\npub use b::B;"),
        ("a::b", "use super::{c::C};"),
        ("a::c", "use crate::a::B;"),
        ("d", "use crate::a::c;"),
    ];
    assert_eq!(in_circles(graph(&files.map(|(name, code)| (name.into(), code.into())).into())), ["a::b", "a::c"]);
}
