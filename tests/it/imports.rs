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
