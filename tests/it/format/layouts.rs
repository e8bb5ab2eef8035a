//! Sound files in every layout give their puzzles and no complaint.

use super::*;
use ninefold::{Layout, Puzzle};
use std::io::{Read, Write};

/// Checks each way of writing a puzzle on one puzzle and on several, with every kind of line end.
#[track_caller]
fn check_writers(writers: &[&dyn Fn(&str) -> String], gaps: &[&str]) {
    let mut cases = Vec::new();
    for write in writers {
        cases.extend([P, R].map(|puzzle| (write(puzzle), vec![puzzle], "")));
        for gap in gaps {
            let text = [Q, P, R].map(write).join(gap);
            cases.extend(["\n", "\r\n", "\r"].map(|end| (text.replace('\n', end), vec![Q, P, R], "")));
        }
    }
    check(cases);
}

#[test]
fn lines() {
    check_writers(
        &[
            &|p| format!("{p}\n"),
            &|p| format!("  {} \n", p.replace('.', "0")),
            &|p| p.replace('.', "_") + "\n",
            &|p| p.replace('.', "-") + "\n",
            &|p| p.replace('.', "*") + "\n",
            &|p| p.replace('.', "x") + "\n",
            &|p| p.replace('.', "?") + "\n",
            &|p| p.replace('.', " ") + "\n",
            &|p| p.replace("...", "…") + "\n",
            &|p| p.replace('5', "５") + "\n",
            &|p| format!("\"{p}\",\n"),
            &|p| format!("0000183b305c {}  1.2\n", p.replace('.', "0")),
            &|p| format!("{} {p}\n", "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"),
            &|p| format!("{p} ED=9.0/1.2/1.2\n"),
            &|p| format!("{p}:12\n"),
            &|p| format!("{p} # 81 cells, 17 clues\n"),
            &|p| format!("{p}#7\n"),
            &|p| format!("Puzzle 12: {p}\n"),
            &|p| format!("Puzzle 12\n{p}\n"),
            &|p| format!("17\n{p}\n"),
            &|p| format!("https://example.org/play?board={p}\n"),
            &|p| format!("See <https://example.org/play?board={p}>\n"),
            &|p| format!(":0000:1:{}:::182:\n", p.replacen('.', "+1", 2)),
            &|p| rows(p, ".", "").join(" ") + "\n",
            &|p| rows(p, "0", "").join("/") + "\n",
            &|p| rows(p, "0", "").join("-") + "\n",
            &|p| rows(p, "0", "").join(",") + "\n",
            &|p| rows(p, ".", "").join("|") + "\n",
            &|p| rows(p, "0", ",").join(";") + "\n",
            &|p| flat(p, "0", " ") + "\n",
            &|p| flat(p, "-1", ", ") + "\n",
            &|p| flat(p, "00", " ") + "\n",
            &|p| flat(p, "", ",") + "\n",
            &|p| format!("grid = {}\n", nested(p, "0")),
            &|p| format!("[[puzzle]]\ngivens = \"{p}\"\n"),
        ],
        &["", "\n", "// next\n"],
    );
}

#[test]
fn grids() {
    let framed = |edge: &str, inner: String| format!("{edge}\n{inner}{edge}\n");
    let rule = "+-------+-------+-------+";
    let labelled =
        |p: &str| rows(p, ".", " ").iter().zip('A'..).map(|(row, label)| format!("{label} | {row}\n")).join("");
    check_writers(
        &[
            &|p| grid(p, ".", ""),
            &|p| grid(p, "0", " "),
            &|p| grid(p, "-", ""),
            &|p| grid(p, "-", " "),
            &|p| grid(p, "_", ""),
            &|p| grid(p, "*", ""),
            &|p| grid(p, "x", ""),
            &|p| grid(p, "X", " "),
            &|p| grid(p, "-1", "\t"),
            &|p| grid(p, "0", ","),
            &|p| grid(p, "", ","),
            &|p| grid(p, "", ";"),
            &|p| grid(p, "", "\t"),
            &|p| grid(p, "\"\"", ", "),
            &|p| grid(p, "0.0", " "),
            &|p| grid(p, "0", ".000000000000000000e+00 ").replace('\n', "e+00\n"),
            &|p| format!("Grid 01\n{}", grid(p, "0", "")),
            &|p| format!("Sudoku 001\n{}", grid(p, "0", "")),
            &|p| format!("2024-01-05\n{}", grid(p, "0", "")),
            &|p| format!("9\n{}", grid(p, "0", " ")),
            &|p| format!("[Puzzle]\n{}", grid(p, ".", "")),
            &|p| format!("{}=========\n", grid(p, "0", "")),
            &|p| drawn(p, ".", "", ["", "|", ""], "---+---+---"),
            &|p| drawn(p, ".", "", ["", "!", ""], "---!---!---"),
            &|p| drawn(p, "0", "", ["", " ", ""], ""),
            &|p| drawn(p, ".", " ", ["", " | ", ""], "- - - + - - - + - - -"),
            &|p| drawn(p, "-", " ", ["", " | ", ""], "------+-------+------"),
            &|p| drawn(p, "0", ",", ["[", ", ", "],"], "").replacen('[', "board = [[", 1),
            &|p| drawn(p, "0", ",", ["{", ",", "},"], ""),
            &|p| framed(rule, drawn(p, ".", " ", ["| ", " | ", " |"], rule)),
            &|p| framed("╔═══╤═══╤═══╗", drawn(p, "·", "", ["║", "│", "║"], "╟───┼───┼───╢")),
            &|p| framed(rule, drawn(p, " ", " | ", ["| ", " | ", " |"], rule)),
            &|p| rows(p, "0", ", ").iter().map(|row| format!("[{row}]\n")).join(""),
            &|p| rows(p, "0", " ").iter().zip(1..).map(|(row, number)| format!("Row {number}: {row}\n")).join(""),
            &|p| format!("    1 2 3 4 5 6 7 8 9\n  +------------------\n{}", labelled(p)),
        ],
        &["", "\n"],
    );
    check_writers(
        &[
            &|p| framed(rule, drawn(p, " ", " ", ["| ", " | ", " |"], rule)),
            &|p| grid(p, " ", ""),
            &|p| format!("[{}]\n", rows(p, "0", " ").join(";\n")),
            &|p| format!("problem(1, [[{}]]).\n", rows(p, "_", ",").join("],\n[")),
            &|p| format!("vec![{}],\n", rows(p, "0", ", ").join("],\nvec![")),
            &|p| format!("array([[{}]], dtype=int8)\n", rows(p, "0", ", ").join("],\n[")),
            &|p| format!("m <- matrix(c({}), nrow=9)\n", rows(p, "0", ",").join(",\n")),
            &|p| rows(p, ".", "").iter().map(|row| format!("\"{row}\\n\"\n")).join(""),
            &|p| rows(p, " ", "|").iter().map(|row| format!("|{row}|.\n")).join(""),
            &|p| rows(p, " ", " & ").iter().map(|row| format!("{row} \\\\ \\hline\n")).join(""),
            &|p| grid(p, "0", "").replace('\n', "\n\n"),
            &|p| format!("A,B,C,D,E,F,G,H,I\n{}", grid(p, "0", ",")),
            &|p| format!("|1|2|3|4|5|6|7|8|9|\n|{}\n|{}|\n", ":-:|".repeat(9), rows(p, " ", "|").join("|\n|")),
            &|p| {
                format!(
                    ",0,1,2,3,4,5,6,7,8\n{}",
                    rows(p, "0", ",").iter().zip(0..).map(|(row, n)| format!("{n},{row}\n")).join("")
                )
            },
            &|p| rows(p, "", ",").iter().map(|row| format!(",{row}\n")).join(""),
        ],
        &["\n"],
    );
}

#[test]
fn tables() {
    let table = |header: &str, row: &dyn Fn(&str) -> String| {
        (format!("{header}{}", [Q, P, R].map(row).join("\n")), vec![Q, P, R], "")
    };
    let names = |stem: &str| (1..=81).map(|number| format!("{stem}{number}")).join(",");
    check([
        table("puzzle,solution\n", &|p| format!("{p},{SOLVED}")),
        table("solution;id;puzzle\n", &|p| format!("{SOLVED};7;{p}")),
        table("", &|p| format!("{SOLVED}\t{p}\t3.5")),
        table("Our set,,\n,,\nid,Rätsel,note\n", &|p| format!("1,{p},\"two\nlines, \"\"quoted\"\"\"")),
        table("sep=;\n\"id\";\"grid\"\n", &|p| format!("\"1\"; \"{p}\";\n;;")),
        table("id,puzzle\n", &|p| format!("1,=\"{}\"", p.replace('.', "0"))),
        table("id,puzzle\n", &|p| format!("1,'{}", p.replace('.', "0"))),
        table("id,puzzle,note\n", &|p| format!("1,{p},5\" disk")),
        table("id,board\n", &|p| format!("1,\"{}\"", nested(p, "0"))),
        table("id,board\n", &|p| format!("1,\"{}\"", grid(p, "0", " "))),
        table("board\n", &|p| format!("\"{}\"", grid(p, "0", " "))),
        table("| name | puzzle |\n|---|---|\n", &|p| format!("| one | {p} |")),
        table("initial,board\n", &|p| format!("{p},{}", p.replacen('.', "1", 1))),
        table(&format!("{}\n", names("c")), &|p| flat(p, "0", ",")),
        table(&format!("id,{},level\n", names("c")), &|p| format!("1,{},2", flat(p, "", ","))),
        table(&format!("{},{}\n", names("q"), names("s")), &|p| {
            format!("{},{}", flat(p, "0", ","), flat(SOLVED, "", ","))
        }),
        table(&format!("Details,Values{}\nid,{}\n", ",".repeat(80), names("c")), &|p| {
            format!("1,{}", flat(p, "0", ","))
        }),
        table(&format!("{}\n", names("c").split(',').rev().join(",")), &|p| flat(p, "0", ",").chars().rev().collect()),
        table("", &|p| format!("name,{}", flat(p, "0", ","))),
    ]);
}

#[test]
fn json_and_xml() {
    let cell = |c: char| {
        if c == '.' { r#"{"value":7,"fixed":false}"#.into() } else { format!(r#"{{"value":{c},"fixed":true}}"#) }
    };
    let values: [&dyn Fn(&str) -> String; 13] = [
        &|p| nested(p, "\" \""),
        &|p| format!("{p:?}"),
        &|p| format!("[{}]", flat(p, "0", ",")),
        &|p| nested(p, "null"),
        &|p| nested(p, "\"\""),
        &|p| nested(p, "0").replace(',', ",\n  "),
        &|p| format!("{:?}", rows(p, ".", "")),
        &|p| format!("{:?}", grid(p, "-", " ")),
        &|p| format!("[{}]", p.chars().map(cell).join(",")),
        &|p| format!(r#"{{"solution":"{SOLVED}","clues":30,"grid":{},"seen":[1,2,3]}}"#, nested(p, "0")),
        &|p| format!(r#"{{"id":3,"data":{{"q":"{p}","a":"{SOLVED}"}}}}"#),
        &|p| format!("{{'puzzle': '{p}', 'hard': True,}}"),
        &|p| format!(r#"{{"puzzle":{{"rows":{}}},"solution":{{"rows":{}}}}}"#, nested(p, "0"), nested(SOLVED, "")),
    ];
    let documents = values.iter().flat_map(|value| {
        let [q, p, r] = [Q, P, R].map(value);
        [
            format!("{q}\n{p}\n{r}\n"),
            format!("// three\n[{q},{p},\n{r},]"),
            format!(r#"{{"count":3,"easy":[{q}],"hard":[{p},{r}]}}"#),
            format!(r#"{{"10":{q},"2":{p},"3":{r}}}"#),
        ]
    });
    let xml = [
        format!(
            "<?xml version='1.0'?><opensudoku><name>a &amp; b</name><game data='{Q}'/><game data='{P}'></game><game data='{R}'/></opensudoku>"
        ),
        format!(
            "<set><s><puzzle>{Q}</puzzle></s><s><puzzle>{P}</puzzle><solution>{SOLVED}</solution></s><s><row>{}</row></s></set>",
            rows(R, "0", " ").join("</row>\n<row>")
        ),
    ];
    check(documents.chain(xml).map(|text| (text, vec![Q, P, R], "")));
}

#[test]
fn every_size_and_alphabet() {
    let mut cases = Vec::new();
    let puzzles = [(2, 2), (2, 3), (2, 4), (2, 5), (3, 4), (3, 5), (4, 4), (4, 5), (5, 5)]
        .map(|(rows, columns)| patterned(rows, columns));
    for puzzle in &puzzles {
        let size = puzzle.len().isqrt();
        let each = |write: &dyn Fn(u32) -> String, blank: &str, between: &str| {
            let cells = puzzle.chars().map(|c| c.to_digit(36).map_or(blank.into(), write)).collect_vec();
            cells.chunks(size).map(|row| row.join(between)).join("\n")
        };
        let letter = |digit: u32| char::from_digit(digit + 9, 36).unwrap().to_string();
        let mut texts = vec![puzzle.clone(), grid(puzzle, "0", ""), grid(puzzle, ".", " "), each(&letter, ".", " ")];
        texts.extend([each(&|digit| digit.to_string(), "0", ","), each(&|digit| format!("{digit:02}"), "00", " ")]);
        texts.push(each(&|digit| (digit - 1).to_string(), "-1", " "));
        texts.extend((size > 9).then(|| each(&|digit| char::from_digit(digit - 1, 36).unwrap().into(), ".", "")));
        cases.extend(texts.into_iter().map(|text| (text, vec![puzzle.as_str()], "")));
    }
    let all = puzzles.iter().map(String::as_str).collect_vec();
    cases.push((all.join("\n"), all.clone(), ""));
    cases.push((all.iter().map(|puzzle| grid(puzzle, ".", " ")).join("\n"), all.clone(), ""));
    cases.extend([15, 16, 17, 300].map(|count| (vec![SMALL; count].join("\n"), vec![SMALL; count], "")));
    cases.push((format!("[{}]", vec![format!("[{}]", flat(SMALL, "0", ",")); 16].join(",")), vec![SMALL; 16], ""));
    cases.push((grid(R, "0", "").repeat(60), vec![R; 60], ""));
    check(cases);
}

#[test]
fn a_solution_belongs_to_its_puzzle() {
    let texts = [
        format!("{P} {SOLVED}\n").repeat(2),
        format!("{P}:1:{SOLVED}\n").repeat(2),
        format!("{P}{SOLVED}\n").repeat(2),
        format!("{P}\n{SOLVED}\n").repeat(2),
        format!("Puzzle: {P}\nSolution: {SOLVED}\n\n").repeat(2),
        format!("{}\n{}\n", grid(P, ".", ""), grid(SOLVED, "", "")).repeat(2),
        format!("Puzzle 1\n{}Solution 1\n{}", grid(P, "0", " "), grid(SOLVED, "", " ")).repeat(2),
        format!("{} {}\n", flat(P, "0", " "), flat(SOLVED, "", " ")).repeat(2),
        format!("quizzes,solutions\n{P},{SOLVED}\n{P},{SOLVED}\n{P},{SOLVED}\n"),
        format!(r#"[["{P}","{SOLVED}"],["{P}","{SOLVED}"]]"#),
        format!(r#"{{"quizzes":{{"0":"{P}","1":"{P}"}},"solutions":{{"0":"{SOLVED}","1":"{SOLVED}"}}}}"#),
    ];
    for text in texts {
        let reading = read(&text);
        assert!(
            reading.records.len() > 1 && reading.outline().iter().all(|line| line == P),
            "{text}{:?}",
            reading.outline()
        );
        for record in &reading.records {
            assert_eq!(
                record.stated_solution().map(|grid| grid.unwrap().to_string()).as_deref(),
                Some(SOLVED),
                "{text}"
            );
        }
    }
    check([
        (format!("{P}\n{SOLVED}\n{Q}\n"), vec![P, Q], ""),
        (format!("[Puzzle]\n{}[State]\n{}", grid(R, ".", ""), grid(&R.replacen('.', "1", 1), ".", "")), vec![R], ""),
        (format!("{}\n{}", grid(R, ".", ""), grid(SOLVED, "", "")), vec![R, SOLVED], ""),
    ]);
    assert_eq!(read_with(&ReadOptions::new().layout(Layout::Line), format!("{P}\n{SOLVED}")).outline(), [P, SOLVED]);
}

#[test]
fn records_keep_their_place_and_their_details() {
    let table = read(format!("title\n\nid,clues,puzzle,note\na,17,{P},\"x\ny\"\n\nb,24.0,{Q},z\nc,,{R},w\n"));
    let details =
        table.records.iter().map(|record| (record.line(), record.id().unwrap(), record.stated_clues())).collect_vec();
    assert_eq!(details, [(4, "a".into(), Some(17)), (7, "b".into(), Some(24)), (8, "c".into(), None)]);
    assert_eq!(table.records[2].fields(), [("clues".into(), String::new()), ("note".into(), "w".into())]);
    assert_eq!(table.records[1].text(), format!("b,24.0,{Q},z"));
    let lines = read(format!("# set\r\nab12 {P} 2.5\r\ncd34 {Q} 7.1 # hard\r\n"));
    assert_eq!((lines.records[1].line(), lines.records[1].id()), (3, Some("cd34".into())));
    assert_eq!(lines.records[1].fields(), [("note".into(), "7.1".into()), ("comment".into(), "hard".into())]);
    let grids = read(format!("Grid 01\n{}Grid 02\n{}", grid(P, "0", ""), grid(Q, "0", "")));
    assert_eq!((grids.records[1].line(), grids.records[1].id()), (12, Some("Grid 02".into())));
    assert_eq!(grids.remarks[0], "read as grids");
    let json =
        read(format!("{{\"set\": {{\n\"first\": \"{P}\",\n\"second\": {{\"puzzle\": \"{Q}\",\n\"level\": 3}}}}}}"));
    assert_eq!((json.records[1].line(), json.records[1].id()), (3, Some("second".into())));
    assert_eq!(json.records[1].fields(), [("level".into(), "3".into())]);
}

#[test]
fn wrappers_and_encodings() {
    let text = format!("name,puzzle\nZoë,{P}\r\n");
    let wide = |order: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(order).collect_vec();
    let gzip = |bytes: &[u8]| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    };
    let zstd = |bytes: &[u8]| zstd::encode_all(bytes, 1).unwrap();
    let (marked, (front, back)) = (format!("\u{feff}{text}"), text.as_bytes().split_at(30));
    let files = [
        marked.clone().into_bytes(),
        wide(u16::to_le_bytes, &marked),
        wide(u16::to_be_bytes, &marked),
        [gzip(front), gzip(back)].concat(),
        [zstd(front), zstd(back)].concat(),
        gzip(&wide(u16::to_le_bytes, &marked)),
    ];
    for file in files {
        let reading = read(&file);
        assert_eq!((reading.outline(), reading.records[0].id()), (vec![P.into()], Some("Zoë".into())), "{file:?}");
    }
    for (file, charset) in
        [(text.chars().map(|c| c as u8).collect(), "latin1"), (wide(u16::to_le_bytes, &text), "utf-16le")]
    {
        assert_eq!(read(&file).error.unwrap().setting(), Some(ninefold::internal::Setting::Charset));
        assert_eq!(read_with(&ReadOptions::new().charset(charset), &file).records[0].id().unwrap(), "Zoë");
    }
    let packed = gzip(format!("{P}\n").repeat(5000).as_bytes());
    let cut = read(&packed[..packed.len() - 20]);
    assert!(cut.records.len() > 1000 && cut.records.iter().all(|record| record.puzzle().is_ok()));
    assert!(cut.complaints().contains("gzip data is damaged or cut short"));
}

/// Gives a few bytes at a time, as a slow pipe does.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = self.1.min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

#[test]
fn how_the_bytes_arrive_changes_nothing() {
    let texts = [
        format!("é {P}\r\n{Q}\r\n\r\n{R}\r\n").repeat(300),
        format!("id,puzzle,note\r\n{}", format!("1,{P},\"é\r\né\"\r\n2,{Q},\r\n").repeat(400)),
        format!("Grid é\r\n{}", grid(R, "0", " ")).repeat(400),
        format!("{{\"puzzle\": \"{P}\", \"n\": 12345}}\r\n").repeat(700),
        format!("<set>\r\n{}</set>", format!("<game data='{P}' id='é'/>\r\n").repeat(700)),
    ];
    for (text, step) in texts.iter().cartesian_product([7, 61]) {
        let places = |reading: Reading| {
            reading.records.iter().map(|r| (r.line(), r.text().to_owned(), r.puzzle().unwrap().clone())).collect_vec()
        };
        let slow = drain(ReadOptions::new().read("input", Trickle(Cursor::new(text.clone().into()), step)).unwrap());
        assert!(places(slow) == places(read(text)), "{text:.100}");
    }
}

#[test]
fn a_line_is_answered_before_the_pipe_closes() {
    let (pipe, mut feed) = std::io::pipe().unwrap();
    let (mut reader, mut records) = (ReadOptions::new().read("pipe", pipe).unwrap(), Vec::new());
    for count in 1..=3 {
        feed.write_all(format!("{P}\n").as_bytes()).unwrap();
        reader.read_batch(&mut records, 100).unwrap();
        assert_eq!(records.len(), count);
    }
}

#[test]
fn overrides() {
    let with = |options: ReadOptions, text: &str| read_with(&options, text);
    assert_eq!(with(ReadOptions::new().symbols("WORD"), "W..D..W..R..D..R").outline(), [SMALL]);
    assert_eq!(with(ReadOptions::new().symbols("0123"), "0..3\n..0.\n.2..\n3..2").outline(), [SMALL]);
    let two = format!("easy,hard\n{P},{Q}\n");
    assert!(read(&two).complaints().contains("choose one"));
    assert_eq!(with(ReadOptions::new().column("Hard"), &two).outline(), [Q]);
    assert_eq!(with(ReadOptions::new().column("1"), &two).outline(), [P]);
    assert!(with(ReadOptions::new().column("x"), &two).complaints().contains(r#"the columns are "easy", "hard""#));
    assert_eq!(with(ReadOptions::new().column("b"), &format!(r#"[{{"puzzle":"{P}","b":"{Q}"}}]"#)).outline(), [Q]);
    let both = (0..16)
        .map(|row| format!("{}1{}\n", ".".repeat(row % 4 * 4 + row / 4), ".".repeat(15 - row % 4 * 4 - row / 4)))
        .join("");
    assert!(read(&both).complaints().contains("one 16x16 grid or sixteen 4x4 puzzles"));
    assert_eq!(with(ReadOptions::new().layout(Layout::Grid), &both).records.len(), 1);
    assert_eq!(with(ReadOptions::new().layout(Layout::Line), &both).records.len(), 16);
    assert!(ReadOptions::new().symbols("aab").read("input", &b""[..]).is_err());
}

#[test]
fn boxes_the_other_way_up() {
    let tall = patterned(3, 2);
    let shape =
        |reading: Reading| (reading.records[0].puzzle().unwrap().rules().box_shape().unwrap(), reading.complaints());
    assert!(read(&tall).outline() == ["!"] && read(&tall).complaints().contains("the other way up"));
    for header in ["3\n2\n", "3 2\n", "6 3 2\n", "# box 3x2\n"] {
        assert_eq!(shape(read(format!("{header}{}", grid(&tall, ".", "")))), ((3, 2), String::new()));
    }
    assert_eq!(shape(read_with(&ReadOptions::new().box_shape(3, 2), &tall)), ((3, 2), String::new()));
    assert_eq!(read_with(&ReadOptions::new().box_shape(3, 2), P).outline(), ["!"]);
}

#[test]
fn parsing_takes_exactly_one_puzzle() {
    for line in [P.into(), P.replace('.', "0") + "\r\n", P.replace('.', "_")] {
        assert_eq!(line.parse::<Puzzle>().unwrap().to_string(), P);
    }
    assert_eq!(grid(P, "0", " ").parse::<Puzzle>().unwrap().to_string(), P);
    for text in [String::new(), format!("{P}\n{Q}"), P[1..].into(), format!("Anti-king Sudoku\n{P}")] {
        assert!(text.parse::<Puzzle>().is_err(), "{text}");
    }
}
