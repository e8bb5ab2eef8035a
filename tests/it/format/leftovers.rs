//! Each row of the gate's table, in each place of each container, beside a harmless twin.

use super::files::{Random, how_many};
use super::*;
use ninefold::NamedRule;
use ninefold::internal::Setting;

/// It has many solutions, and `P` has one.
const OPEN: &str = "..............3.85..1.2.......5.7.....4...1...9.......5.........................9";

/// A file in which `{text}` bears on the last `{puzzle}`. A line that ends in `…` may stand any number of times.
struct Place {
    name: &'static str,
    template: &'static str,
}

const fn within(template: &'static str) -> Place {
    Place { name: "input", template }
}

/// Where a variant may be named.
const LABELS: [Place; 25] = [
    within("{text}\n{other}…\n{puzzle}\n"),
    within("# {text}\n{other}…\n{puzzle}\n"),
    within("{other}…\n# {text}\n{puzzle}\n"),
    within("{other} # easy…\n{puzzle} # {text}\n"),
    within("{other} easy…\n{puzzle} {text}\n"),
    within("{text}\n\n{grid}"),
    within("{grid}{text}\n"),
    within("{text}\nid,puzzle\n1,{other}…\n2,{puzzle}\n"),
    within("id,puzzle\n1,{other}…\n# {text}\n2,{puzzle}\n"),
    within("puzzle,title\n{other},easy…\n{puzzle},{text}\n"),
    within("source,puzzle\nweb,{other}…\n{text},{puzzle}\n"),
    within("puzzle;collection\n{other};easy…\n{puzzle};{text}\n"),
    within("{\"puzzle\":\"{other}\"}…\n{\"puzzle\":\"{puzzle}\",\"title\":\"{text}\"}\n"),
    within("{\"puzzle\":\"{puzzle}\",\"meta\":{\"series\":\"{text}\"}}"),
    within("{\"name\":\"{text}\",\"puzzles\":[\n\"{other}\",…\n\"{puzzle}\"]}"),
    within("// {text}\n[\"{puzzle}\"]"),
    within("{\"puzzle\":[\"{other}\",\"{puzzle}\"],\"title\":[\"easy\",\"{text}\"]}"),
    within("<set><name>{text}</name>\n<game data='{other}'/>…\n<game data='{puzzle}'/></set>"),
    within("<set><!-- {text} --><game data='{puzzle}'/></set>"),
    within("<html><h1>{text}</h1><pre>{grid}</pre></html>"),
    Place { name: "book", template: "{text}\n\n{puzzle}\n" },
    Place { name: "book", template: "puzzle,title\n{other},easy…\n{puzzle},{text}\n" },
    Place { name: "book with sheets named {text} ", template: "{puzzle}\n" },
    Place { name: "sets/{text}.txt", template: "{other}…\n{puzzle}\n" },
    Place { name: "sets/{text}/1.csv", template: "id,puzzle\n1,{other}…\n2,{puzzle}\n" },
];

/// Where a rule may be switched on, by its name as a key or as a value.
const FLAGS: [Place; 10] = [
    within("{\"puzzle\":\"{other}\"}…\n{\"puzzle\":\"{puzzle}\",\"{text}\":true}\n"),
    within("{\"givens\":\"{puzzle}\",\"variant\":\"{text}\"}"),
    within("{\"puzzles\":[\n\"{other}\",…\n\"{puzzle}\"],\"type\":\"{text}\"}"),
    within("{\"puzzle\":\"{puzzle}\",\"rules\":[\"classic\",\"{text}\"]}"),
    within("puzzle,{text}\n{other},0…\n{puzzle},1\n"),
    within("puzzle,{text}\n{other},N…\n{puzzle},Y\n"),
    within("puzzle,variant\n{other},classic…\n{puzzle},{text}\n"),
    within("<set><game data='{puzzle}' type='{text}'/></set>"),
    Place { name: "book", template: "puzzle,variant\n{other},…\n{puzzle},{text}\n" },
    Place { name: "set/variant={text}/0.csv", template: "id,puzzle\n1,{other}…\n2,{puzzle}\n" },
];

/// Where setters write rules, and where a sentence may stand beside a grid.
const PROSE: [Place; 18] = [
    within("{\"puzzle\":\"{other}\"}…\n{\"puzzle\":\"{puzzle}\",\"rules\":\"{text}\"}\n"),
    within("{\"givens\":\"{puzzle}\",\"instructions\":\"{text}\"}"),
    within("{\"description\":\"{text}\",\"puzzles\":[\n\"{other}\",…\n\"{puzzle}\"]}"),
    within("{\"puzzle\":\"{puzzle}\",\"metadata\":{\"rules\":\"{text}\"}}"),
    within("{\"puzzle\":\"{puzzle}\",\"note\":\"{text}\"}"),
    within("puzzle,rules\n{other},…\n{puzzle},{text}\n"),
    within("puzzle,comment\n{other},…\n{puzzle},{text}\n"),
    within("<set><description>{text}</description>\n<game data='{other}'/>…\n<game data='{puzzle}'/></set>"),
    within("rules: {text}\ngivens: {puzzle}\n"),
    within("{text}\n\n{grid}"),
    within("{grid}\n{text}\n"),
    within("# {text}\n{other}…\n{puzzle}\n"),
    within("{other} # easy…\n{puzzle} # {text}\n"),
    within("{text}\nid,puzzle\n1,{other}…\n2,{puzzle}\n"),
    within("<html><pre>{grid}</pre><p>{text}</p></html>"),
    Place { name: "book", template: "Our puzzle\n{puzzle}\n\n{text}\n" },
    within("puzzle,extra\n{other},…\n{puzzle},{text}\n"),
    Place { name: "book", template: "puzzle,instructions\n{other},…\n{puzzle},{text}\n" },
];

/// Where a board may stand that is not the record's.
const BOARDS: [Place; 8] = [
    within("{other}…\n{text}\n{puzzle}\n"),
    within("{other}…\n{puzzle} # see {text}\n"),
    within("{other}…\n# see {text}\n{puzzle}\n"),
    within("{grid}\n{text}\n"),
    within("puzzle,puzzle 2\n{puzzle},{text}\n"),
    within("{\"puzzle\":\"{puzzle}\",\"board\":\"{text}\"}"),
    within("<set>{text}<puzzle>{puzzle}</puzzle></set>"),
    within("<html><p>{text}</p><pre>{grid}</pre></html>"),
];

struct Case {
    name: String,
    bytes: Vec<u8>,
    description: String,
}

impl Case {
    fn read(&self, options: &ReadOptions) -> Reading {
        drain(options.read(&self.name, Cursor::new(self.bytes.clone())).unwrap())
    }

    #[track_caller]
    fn last(&self, options: &ReadOptions) -> Record {
        let mut reading = self.read(options);
        assert!(reading.error.is_none(), "{}\n{}", reading.complaints(), self.description);
        reading.records.pop().unwrap()
    }
}

/// The text in each of the places, after few or many other records.
fn cases(places: &[Place], text: &str, puzzle: &str) -> Vec<Case> {
    let case = |(seed, Place { name, template }): (u64, &Place)| {
        let random = &mut Random(seed << 8 | template.len() as u64);
        let (blank, others) = (random.pick(&[".", "0"]), random.pick(&[1, 2, 40, 40 + 900 * seed.min(1) as usize]));
        let repeated = |line: &str| line.replace('…', "").repeat(if line.contains('…') { others } else { 1 });
        let filled = template.split_inclusive('\n').map(repeated).join("");
        let filled = filled.replace("{grid}", &grid(puzzle, blank, " ")).replace("{other}", &R.replace('.', blank));
        let filled = filled.replace("{puzzle}", &puzzle.replace('.', blank)).replace("{text}", text);
        let name = name.replace("{text}", text);
        let description = format!("{name}, with {text:?} after {others} others:\n{template}");
        match name.strip_prefix("book") {
            None => Some(Case { name, bytes: filled.into_bytes(), description }),
            #[cfg(feature = "xlsx")]
            Some(rest) => {
                let word = rest.strip_prefix(" with sheets named ").unwrap_or("S");
                let bytes = super::sheets::workbooks::named_workbook(word, &[filled]);
                Some(Case { name: "input".into(), bytes, description })
            }
            #[cfg(not(feature = "xlsx"))]
            Some(_) => None,
        }
    };
    (0..how_many(1)).cartesian_product(places).filter_map(case).collect()
}

#[track_caller]
fn assert_harmless(places: &[Place], text: &str, puzzle: &str) {
    for case in cases(places, text, puzzle) {
        let record = case.last(&ReadOptions::new());
        let is_plain = record.puzzle().is_ok_and(|read| read.rules().is_classic() && read.to_string() == puzzle);
        assert!(is_plain && record.unread().is_empty(), "{record:?}\n{}", case.description);
    }
}

/// Returns the option that each fault names.
#[track_caller]
fn assert_unread(places: &[Place], text: &str, puzzle: &str) -> Vec<Setting> {
    let setting = |case: Case| {
        let (strict, lenient) = (case.last(&ReadOptions::new()), case.last(&ReadOptions::new().ignore_unread(true)));
        let is_delivered = lenient.puzzle().is_ok_and(|read| read.to_string() == puzzle);
        assert!(is_delivered && !lenient.unread().is_empty(), "{lenient:?}\n{}", case.description);
        strict.puzzle().err().and_then(|invalid| invalid.setting()).expect(&case.description)
    };
    cases(places, text, puzzle).into_iter().map(setting).collect()
}

const NAMES: [(&str, NamedRule); 6] = [
    ("Anti-knight", NamedRule::AntiKnight),
    ("ANTI_KING", NamedRule::AntiKing),
    ("nonconsecutive", NamedRule::NonConsecutive),
    ("Disjoint groups", NamedRule::DisjointGroups),
    ("Windoku", NamedRule::Windoku),
    ("Sudoku X", NamedRule::Diagonals),
];

#[test]
fn a_rule_that_is_only_named_withholds_the_verdict_until_it_is_added() {
    for (name, rule) in NAMES {
        assert!(assert_unread(&LABELS, name, P).iter().all(|&setting| setting == Setting::Rule(rule)), "{name}");
        for case in cases(&LABELS, name, P) {
            assert!(case.last(&ReadOptions::new().rule(rule)).puzzle().is_ok(), "{}", case.description);
        }
    }
    assert_harmless(&LABELS, "Sunday favourites", P);
    assert_harmless(&LABELS, "Knightsbridge X-Wing", OPEN);
}

#[test]
fn a_rule_that_is_switched_on_is_enforced() {
    for (name, rule) in NAMES {
        let expected = rule.add_to(ninefold::Rules::classic(9).unwrap()).unwrap();
        for case in cases(&FLAGS, name, P) {
            let record = case.last(&ReadOptions::new());
            assert_eq!(record.puzzle().map(|puzzle| puzzle.rules()), Ok(&expected), "{}", case.description);
        }
    }
    assert_harmless(&FLAGS[..1], "published", P);
    assert_harmless(&FLAGS[1..], "standard", P);
}

#[test]
fn a_kind_whose_clues_are_missing_leaves_only_unique_standing() {
    for name in ["Killer", "thermo sudoku"] {
        assert_harmless(&LABELS, name, P);
        assert_unread(&LABELS, name, OPEN);
    }
}

#[test]
fn a_sentence_is_accounted_for_or_unread() {
    for rule in ["Digits in the corners must be odd.", "Neighbouring cells cannot add up to 10."] {
        assert_unread(&PROSE, rule, P);
    }
    for twin in ["Normal sudoku rules apply.", "Have fun!", "Each row must contain the digits 1 to 9."] {
        assert_harmless(&PROSE, twin, OPEN);
    }
    for description in [&PROSE[2..3], &PROSE[7..8]] {
        assert_harmless(description, "Made for Monday mornings. 26 givens and symmetric.", OPEN);
    }
    assert_harmless(&PROSE[9..15], "Can anyone tell me why r1c1 must be 9?", OPEN);
}

#[test]
fn an_unknown_kind_or_key_is_unread() {
    assert_unread(&FLAGS, "anti-queen", P);
}

#[test]
fn a_board_or_a_piece_of_one_never_vanishes() {
    for case in cases(&BOARDS, Q, P) {
        let outline = case.read(&ReadOptions::new()).outline();
        assert!(outline.iter().any(|read| ["!", "error", Q].contains(&&**read)), "{}", case.description);
    }
    for piece in [&Q[..50], &Q.replace('2', "２")[..60], &Q.replace('2', "٢")] {
        for case in cases(&BOARDS[..1], piece, P).into_iter().chain(cases(&BOARDS[3..4], piece, P)) {
            assert!(case.read(&ReadOptions::new()).outline().contains(&"!".into()), "{}", case.description);
        }
    }
    assert_harmless(&BOARDS[1..], "the next page", P);
    assert_harmless(&BOARDS[..1], &format!("#{Q}"), P);
}
