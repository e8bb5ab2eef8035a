//! Kinds of file that could be read as another puzzle, and the options that settle them.

use super::*;
use ninefold::internal::Setting;
use ninefold::{Form, Puzzle, PuzzleWriter};

const MAP: &str = "111222333111222333111222333444555666444555666444555666777888999777888999777889899";
/// Its first four rows have four givens each.
const EVEN_ROWS: &str = ".8.17..6...6.48..77916........726..8...3.....8.3....72.4.967.255..8...9....253.8.";

fn shifted(puzzle: &str, left: usize, above: usize) -> String {
    let empty = ",".repeat(left + 8) + "\n";
    empty.repeat(above) + &rows(puzzle, "", ",").iter().map(|row| format!("{}{row}\n", ",".repeat(left))).join("")
}

#[test]
fn a_grid_lies_anywhere_on_a_sheet_or_is_refused() {
    let beside = rows(Q, "", ",").iter().zip(rows(R, "", ",")).map(|(q, r)| format!("{q},,{r}\n")).join("");
    let noted = rows(R, "", ",")
        .iter()
        .zip(["Clues,30", "Level,3"].into_iter().chain([","; 7]))
        .map(|(row, note)| format!("{row},,{note}\n"))
        .join("");
    check(
        [
            (shifted(R, 1, 1), vec![R], ""),
            (shifted(R, 7, 3), vec![R], ""),
            (beside, vec![Q, R], ""),
            (noted, vec![R], ""),
            (shifted(R, 1, 1).replacen('9', "10", 1), vec!["!"], ""),
            (shifted(P, 0, 1) + ",,,,,,,,\n", vec!["!"], "more than one place"),
        ]
        .map(|(text, outline, words)| {
            (text, outline.clone(), if outline == ["!"] && words.is_empty() { "line" } else { words })
        }),
    );
    let loose = shifted(P, 2, 1) + ",,,,,,,,,,\n";
    assert_eq!(read(&loose).records[0].puzzle().unwrap_err().setting(), Some(Setting::Range));
    assert_eq!(read_with(&ReadOptions::new().range("C2:K10"), &loose).outline(), [P]);
}

#[cfg(feature = "xlsx")]
#[test]
fn a_workbook_names_its_cells() {
    let book = |text: String| super::sheets::workbooks::workbook(&[text]);
    assert_eq!(read(book(shifted(R, 1, 1))).records[0].sheet_cell().as_deref(), Some("S0!B2"));
    assert!(read(book(shifted(R, 1, 1).replacen('2', "z", 1))).complaints().contains("cell S0!C2"));
    assert_eq!(read(book(shifted(P, 1, 1))).outline(), ["!"]);
    assert_eq!(read_with(&ReadOptions::new().range("S0!B2:J10"), book(shifted(P, 1, 1))).outline(), [P]);
    assert!(
        read_with(&ReadOptions::new().range("Other!B2:J10"), book(shifted(P, 1, 1)))
            .complaints()
            .contains("no such sheet")
    );
}

#[test]
fn ordinary_files_are_read() {
    let givens = || R.chars().enumerate().filter(|(_, c)| *c != '.').map(|(at, c)| (at / 9 + 1, at % 9 + 1, c));
    let chat = format!(
        r#"{{"messages":[{{"role":"user","content":{:?}}},{{"role":"assistant","content":"{SOLVED}"}}]}}"#,
        format!("Solve this:\n{}Thanks", grid(P, "0", " "))
    );
    let by_column = (0..81).map(|at| (at % 9, at / 9)).collect_vec();
    let (names, cells): (Vec<_>, Vec<_>) =
        by_column.iter().map(|(r, c)| (format!("r{}c{}", r + 1, c + 1), &R[r * 9 + c..][..1])).unzip();
    check([
        (chat, vec![P], ""),
        (
            format!("{}\n{}\n", names.join(",").replace("r5c5", "r5c15"), cells.join(",")),
            vec!["error"],
            "each cell once",
        ),
        (format!("[{}]", givens().map(|(r, c, d)| format!("[{r},{c},{d}]")).join(",")), vec![R], ""),
        (format!("bank = [{}, {}];\nx = 3\n", nested(Q, "0"), nested(R, "0")), vec![Q, R], ""),
        (format!("grid = {}\n", nested(R, "0").replace(',', ",\n")), vec![R], ""),
        (format!("grid = [\n{:?}\n]\n", rows(R, "0", "")).replacen(", ", ",\n", 2), vec![R], ""),
        (format!("Solve this: {}. Thanks\n", R.replace('.', "0")), vec![R], ""),
        (format!("{}\n{}\n", names.join(","), cells.join(",")), vec![R], ""),
        (
            format!(r#"{{"clues":{{{}}}}}"#, givens().map(|(r, c, d)| format!(r#""r{r}c{c}":{d}"#)).join(",")),
            vec![R],
            "",
        ),
        (
            format!(
                r#"{{"size":9,"givens":[{}]}}"#,
                givens().map(|(r, c, d)| format!("[{},{},{d}]", r - 1, c - 1)).join(",")
            ),
            vec![R],
            "",
        ),
        (
            format!(
                r#"{{"cells":[{}]}}"#,
                givens().map(|(r, c, d)| format!(r#"{{"row":{r},"col":{c},"value":{d}}}"#)).join(",")
            ),
            vec![R],
            "",
        ),
        (format!("row,col,value\n{}", givens().map(|(r, c, d)| format!("{r},{c},{d}\n")).join("")), vec![R], ""),
        (format!(r#"{{"columns":["id","puzzle"],"index":[0,1],"data":[[1,"{P}"],[2,"{Q}"]]}}"#), vec![P, Q], ""),
        (format!("var bank = [\"{P}\", \"{Q}\"];\nexport {{ bank }};\n"), vec![P, Q], ""),
        (
            format!("PUZZLES = {{\n  'easy': [\n    '{P}',\n    '{Q}',\n  ],\n  'hard': [\n    '{R}',\n  ],\n}}\n"),
            vec![P, Q, R],
            "",
        ),
        (
            format!("grid = [\n{}]\n", rows(R, ".", "").iter().map(|row| format!("  \"{row}\",\n")).join("")),
            vec![R],
            "",
        ),
        (format!("{}\n{}\n", P.replace('.', "+"), R.replace('.', "#")), vec![P, R], ""),
        (format!("id,board\n00000000-0000-0000-0000-000000000007,{P}\n"), vec![P], ""),
        (drawn(EVEN_ROWS, " ", " ", ["| ", " | ", " |"], "+-------+-------+-------+"), vec![EVEN_ROWS], ""),
        (".6125.1236..…3..".into(), vec!["!"], "line 1"),
        (format!("note,puzzle\n\"two\nlines\",{P}\n"), vec![P], ""),
        (format!("id,puzzle,tags\n#1,{P},a;b\n#2,{Q},c;d\n"), vec![P, Q], ""),
    ]);
}

#[test]
fn a_line_means_the_same_anywhere() {
    for before in [0, 1, 20, 2000] {
        let last = |line: String| {
            read(format!("{}{line}\n{Q}\n", format!("{Q} 1.0\n").repeat(before))).records.swap_remove(before)
        };
        for jigsaw in [format!("{P} {MAP}"), format!("{P} 1.0\n{MAP}")] {
            assert!(last(jigsaw).puzzle().unwrap().rules().regions().is_some(), "{before}");
        }
        assert_eq!(last(format!("{R} anti-king")).unread().len(), 1, "{before}");
        assert!(last(format!("{P} # {R}")).puzzle().is_err());
        let table = read(format!("puzzle,extra\n{}{P},r1c1 r1c2\n", format!("{Q},none\n").repeat(before)));
        assert!(table.records[before].puzzle().is_err(), "{before}");
    }
}

#[test]
fn grids_on_the_fast_path_keep_their_details() {
    let text = (1..=300).map(|number| format!("Grid {number}\n{}\n", grid([P, Q, R][number % 3], "0", " "))).join("");
    for (record, number) in read(text).records.iter().zip_eq(1..=300) {
        assert_eq!((record.id(), record.line()), (Some(format!("Grid {number}")), number as u64 * 11 - 9));
        assert_eq!(record.puzzle().unwrap().to_string(), [P, Q, R][number % 3]);
    }
}

#[test]
fn rules_fail_closed() {
    let json = |keys: &str| format!(r#"{{"puzzle":"{P}",{keys}}}"#);
    let thermo = r#""constraints":[{"type":"thermo","cells":["r1c1","r1c2"]}]"#;
    let refused = [
        json(r#""rules":"Normal rules apply. Digits on the green line differ by 5.""#),
        json(&format!(r#"{thermo},"rules":"Thermos rise. Digits a knight's move apart differ.""#)),
        json(r#""diagonls":"main""#),
        json(r#""anti_queen":1"#),
        json(r#""ten_lines":[["r1c2","r1c3"]]"#),
        json(r#""variant":"zigzag""#),
        json(r#""constraints":[{"type":"zigzag","cells":["r1c1"]}]"#),
        format!(r#"{{"anti_queen":true,"puzzles":["{P}"]}}"#),
        format!("puzzle,diagonls\n{P},True\n"),
        format!("givens: {P}\nthermos:\n  - [r1c1, r1c2]\n"),
        format!("Constraints:\n  Rows:\n  Zigzag:\n  Known:\n{}", grid(P, ".", "")),
        format!("<s><p grid='{P}' antiqueen='true'/></s>"),
    ];
    for text in refused {
        let (strict, lenient) = (read(&text), read_with(&ReadOptions::new().ignore_unread(true), &text));
        let setting = strict.records[0].puzzle().err().and_then(|it| it.setting());
        assert!(matches!(setting, Some(Setting::IgnoreUnread | Setting::Rule(_))), "{text}");
        assert!(lenient.outline() == [P] && !lenient.records[0].unread().is_empty(), "{text}");
    }
    for keys in [
        r#""rules":"Place the digits 1-9 once each in every row, column and 3x3 box.""#,
        r#""hints":["r1c1"],"solving_path":"r1c1=9","date":"2030-01-15","meta":{"x":[1]},"pages":1"#,
    ] {
        assert!(read(json(keys)).records[0].unread().is_empty() && read(json(keys)).outline() == [P], "{keys}");
    }
    let read_back = &read(json(&format!(r#"{thermo},"rules":"Digits rise along the thermometer.""#))).records[0];
    assert!(read_back.puzzle().unwrap().rules().constraints().len() == 1 && read_back.unread().is_empty());
    let named = drain(ReadOptions::new().read("anti-king.txt", Cursor::new(format!("{P}\n").repeat(50))).unwrap());
    assert!(named.records.iter().all(|record| record.unread().len() == 1));
}

#[test]
fn links_and_constraints_are_read_wherever_they_stand() {
    let own =
        format!(r#"{{"givens":"{SMALL}","box":"none","constraints":[{{"type":"thermo","cells":["r1c2","r1c3"]}}]}}"#);
    let latin: Puzzle = own.parse().unwrap();
    assert_eq!(latin.to_json(), own);
    assert_eq!(Form::Grid.would_lose(&latin), Some("constraints"));
    let puzzle: Puzzle = own.replace(r#""box":"none","#, "").parse().unwrap();
    let mut writer = PuzzleWriter::new(Vec::new(), Form::Fpuzzles);
    writer.write(&puzzle).unwrap();
    let link = String::from_utf8(writer.finish().unwrap()).unwrap().trim().to_owned();
    let string = ".Shape~4x4.~R1C1_1~R1C4_4~R2C3_1~R3C2_3~R4C1_4~R4C4_3.Thermo~R1C2~R1C3";
    for (text, count) in [
        (format!("{link}\n{link}\n"), 2),
        (format!("id,link\n1,{link}\n2,{string}\n"), 2),
        (format!(r#"[{{"id":1,"puzzle":"{link}"}},"{string}"]"#), 2),
        (format!("{string}\n{string}\n"), 2),
        (string.replace('.', "\n."), 1),
        (
            format!(
                "puzzle,constraints\n{SMALL},\"[{{\"\"type\"\":\"\"thermo\"\",\"\"cells\"\":[\"\"r1c2\"\",\"\"r1c3\"\"]}}]\"\n"
            ),
            1,
        ),
    ] {
        let reading = read(&text);
        assert_eq!(
            reading.records.iter().map(|it| it.puzzle().ok()).collect_vec(),
            vec![Some(&puzzle); count],
            "{text}"
        );
    }
}

#[test]
fn answers_and_rows_in_memory() {
    let options = ReadOptions::new().answers("reply");
    let table = format!("reply,q,solution\n\"It is {SOLVED}.\",{P},{SOLVED}\n,{P},{SOLVED}\n{Q},{P},\nno idea,{P},\n");
    let records = read_with(&options, table).records;
    assert!(records.iter().all(|record| record.puzzle().unwrap().to_string() == P));
    let answers = records.iter().map(|record| record.answer().unwrap());
    assert_eq!(answers.collect_vec(), [&format!("It is {SOLVED}."), "", Q, "no idea"]);
    assert_eq!(records[1].columns()[1], ("q".into(), P.into()));
    let row = |puzzle: &str| {
        let (names, values) = (["id", "puzzle", "solution"].map(String::from), ["a", puzzle, SOLVED].map(String::from));
        let rows = Box::new([values.to_vec()].into_iter());
        ReadOptions::new().read_rows("frame", names.into(), rows).unwrap().next().unwrap().unwrap()
    };
    let record = row(&nested(P, "null"));
    assert_eq!((record.puzzle().unwrap().to_string(), record.id(), record.line()), (P.into(), Some("a".into()), 1));
    assert!(record.stated_solution().unwrap().is_ok() && row("").puzzle().is_err());
    assert!(format!(",{SOLVED}").parse::<Puzzle>().is_err());
}

#[test]
fn empty_fields_are_blanks_and_are_never_closed_up() {
    let six = "..1524452..6326..551.2.3165432243...";
    check([
        ("3,4,,1\n2,,3,4\n1,3,,2\n,2,1,3\n".into(), vec!["34.12.3413.2.213"], ""),
        (grid(six, "", ","), vec![six], ""),
        // Neither a 6x6 nor a 10x10: the first has a margin, and the second a doubled row.
        (",,,,,\n,,,,,\n,,2,,,\n,,,1,,\n,,3,,,\n,,1,2,3,\n".into(), vec!["!"], "more than one place"),
        (shifted(R, 1, 0) + ",,6,,7,,,1,,\n", vec!["!"], "do not show the size"),
        // Nor an 8x8: it has lost a row.
        (
            rows(&P.replace('9', "."), "", ",")[1..]
                .iter()
                .map(|row| format!(",{}\n", &row[row.find(',').unwrap() + 1..]))
                .join(""),
            vec!["!"],
            "line",
        ),
    ]);
}

#[test]
fn a_row_of_blanks_is_a_row() {
    let large = ".".repeat(16) + &patterned(4, 4)[16..];
    let numbers = large.chars().map(|c| c.to_digit(36).unwrap_or(0)).collect_vec();
    let literal = format!("board = [[{}]]\n", numbers.chunks(16).map(|row| row.iter().join(",")).join("],\n  ["));
    let starred = ["........134..2..", ".......2..4.3..1"];
    check([
        (literal, vec![&*large], ""),
        (starred.map(|puzzle| grid(puzzle, "*", ",")).join("\n"), starred.into(), ""),
    ]);
}

#[test]
fn a_damaged_4x4_is_no_title_and_a_damaged_solution_no_puzzle() {
    let literal = format!("const p = [\n{},\n];\n\n", flat(SMALL, "0", ", "));
    check([
        (format!("Our puzzles{SMALL}\n{SMALL}\n"), vec!["!", SMALL], "line 1"),
        (format!("a1 1004001003090030 2.1\n{SMALL}\n"), vec!["!", SMALL], "line 1"),
        ("*****3*2*214*,*3 2431134232144123\n".into(), vec!["!"], "line 1"),
        (literal.clone() + &literal.replacen('3', "O", 1), vec![SMALL, "!"], "line 6"),
        (format!("Set of 2024-01-01/2024-01-31\n{SMALL}\n"), vec![SMALL], ""),
        (format!("{P} {}.\n", &SOLVED[..80]), vec![P], ""),
    ]);
}

#[test]
fn a_remark_may_name_a_cell() {
    check([
        (format!("puzzle\twhy it is here\n{P}\ta 5 at r6c3 was dropped\n"), vec![P], ""),
        (format!("puzzle\textra\n{P}\tr6c3 is even\n"), vec!["!"], "unknown rule"),
    ]);
}

#[test]
fn a_large_grid_that_starts_with_low_digits_is_not_several_small_ones() {
    for last in ["5.673128", "...1...2"] {
        let puzzle: Puzzle = format!("2{}342{}{last}", ".".repeat(28), ".".repeat(24)).parse().unwrap();
        let mut writer = PuzzleWriter::new(Vec::new(), Form::Grid);
        writer.write(&puzzle).unwrap();
        assert_eq!(read(writer.finish().unwrap()).outline(), [puzzle.to_string()]);
    }
}

#[test]
fn the_records_of_a_web_page_have_the_lines_of_its_file() {
    for (between, expected) in [("\n", [1, 2, 3]), ("\r\n", [1, 2, 3]), ("\r", [1, 2, 3]), ("&#10;", [1, 1, 1])] {
        let page = format!("<html><pre>{P}{between}{Q}{between}</pre><p>{R}</p></html>");
        assert_eq!(Vec::from_iter(read(page).records.iter().map(|record| record.line())), expected, "{between:?}");
    }
}

#[test]
fn a_row_may_end_before_any_column_that_has_a_role() {
    let row = ["a", P, SOLVED, "17", P, P, "", SOLVED];
    let head = format!("id,puzzle,solution,clues,current,entries,notes,other\n{0}\n{0}\n", row.join(","));
    for options in [ReadOptions::new(), ReadOptions::new().column("puzzle"), ReadOptions::new().resume(true)] {
        for length in 2..row.len() {
            assert_eq!(read_with(&options, head.clone() + &row[..length].join(",")).outline(), [P; 3], "{length}");
        }
    }
    assert_eq!(read(format!("puzzle,copy\n{P},{P}\n{P},{P}\n{P}\n")).outline(), [P; 3]);
}

#[test]
fn nothing_in_a_table_in_memory_stands_on_line_0() {
    let reading = |names: Vec<String>, rows: Vec<Vec<String>>| {
        drain(ReadOptions::new().read_rows("frame", names, Box::new(rows.into_iter())).unwrap())
    };
    let cells = rows(Q, "0", ",").into_iter().map(|row| row.split(',').map(String::from).collect_vec()).collect_vec();
    let grid = reading(cells[0].clone(), cells[1..].to_vec());
    assert_eq!((grid.outline(), grid.records[0].line()), (vec![Q.into()], 1));
    let damaged = reading(vec![P[1..].into()], Vec::new());
    assert!(damaged.complaints().starts_with("line 1, "), "{}", damaged.complaints());
    let endless = reading(vec!["name".repeat(300_000)], Vec::new());
    assert!(endless.error.as_ref().is_none_or(|error| error.line().is_none()), "{:.200}", endless.complaints());
}

#[test]
fn a_grid_with_empty_edges_in_a_margin_is_not_said_to_lack_a_row() {
    let sheet = ",,,,,,\n,,,,,,\n,,,,,,\n,,,,3,,2\n,,,,,,\n,,,,,,1\n,,,,1,2,\n";
    check([(sheet.to_owned(), vec!["!"], "do not show the size and the place of a grid")]);
    assert_eq!(read_with(&ReadOptions::new().range("D4:G7"), sheet).outline(), [".3.2.......1.12."]);
    check([(rows(R, "", ",")[1..].join("\n"), vec!["!"], "a row is missing")]);
}
