//! A malformed board is an invalid record that says where and why, and leaves the others as they are.

use super::*;

/// Each bad record alone, and in every place among two good ones.
fn placed<'a>(
    frame: &dyn Fn(Vec<String>) -> String,
    good: [String; 2],
    bad: &str,
    words: &'a str,
) -> Vec<(String, Vec<&'a str>, &'a str)> {
    let among = (0..3).map(|place| {
        let (mut texts, mut outline) = (good.to_vec(), vec![Q, R]);
        texts.insert(place, bad.into());
        outline.insert(place, "!");
        (frame(texts), outline, words)
    });
    among.chain([(frame(vec![bad.into()]), vec!["!"], words)]).collect()
}

#[test]
fn bad_lines_in_every_container() {
    let with = |symbol: &str| format!("{}{symbol}{}", &R[..40], &R[41..]);
    let bad = [
        (R[1..].to_owned(), "80 cells, expected 81"),
        (format!("{R}."), "82 cells, expected 81"),
        (R[..40].into(), "40 cells, expected 81"),
        (R[..64].into(), "64 cells, expected 81"),
        (with("O"), "r5c5 holds \"O\", expected 1-9 or a blank (the letter O"),
        (with("@"), "r5c5 holds \"@\""),
        (with("#"), "r5c5 holds \"#\""),
        (with("&"), "r5c5 holds \"&\""),
        (format!("#{}", &R[1..]), "r1c1 holds \"#\""),
        (format!("{}&{}", &R[..64].replace('9', "."), &R[65..]), "r8c2 holds \"&\""),
        (with("٥"), "r5c5 holds"),
        ("4.3E+80".into(), "a spreadsheet"),
        (Q.replace('.', "0").trim_start_matches('0').into(), "leading zeros"),
    ];
    let frames: [&dyn Fn(Vec<String>) -> String; 8] = [
        &|all| all.join("\n"),
        &|all| all.iter().map(|one| format!("{one} # note\n")).join(""),
        &|all| all.iter().map(|one| format!("{one} {SOLVED}\n")).join(""),
        &|all| format!("puzzle,solution\n{}", all.iter().map(|one| format!("{one},{SOLVED}\n")).join("")),
        &|all| all.iter().map(|one| format!("7,{SOLVED},{one}\n")).join(""),
        &|all| format!("{all:?}"),
        &|all| all.iter().map(|one| format!("{{\"puzzle\":\"{one}\",\"solution\":\"{SOLVED}\"}}\n")).join(""),
        &|all| {
            format!("<s>{}</s>", all.iter().map(|one| format!("<game data='{}'/>", one.replace('&', "&amp;"))).join(""))
        },
    ];
    check(
        frames
            .iter()
            .cartesian_product(&bad)
            .flat_map(|(frame, (bad, words))| placed(frame, [Q.into(), R.into()], bad, words)),
    );
}

#[test]
fn bad_grids_do_not_shift_the_others() {
    let mut cases = Vec::new();
    for (between, gap, row) in itertools::iproduct!(["", " ", ","], ["", "\n", "Grid 7\n", "-----------\n"], [0, 4, 8])
    {
        let change = |edit: &dyn Fn(&mut Vec<String>)| {
            let mut rows = rows(R, "0", between);
            edit(&mut rows);
            rows.join("\n") + "\n"
        };
        let bad = [
            (change(&|rows| _ = rows[row].pop()), "has 8 cells, expected 9"),
            (change(&|rows| rows[row] += &format!("{between}0")), "has 10 cells, expected 9"),
            (change(&|rows| rows[row].replace_range(..1, "z")), "holds \"z\""),
            (change(&|rows| _ = rows.remove(row)), "8 rows of 9 cells"),
            (change(&|rows| rows.insert(row, rows[row].clone())), "10 rows of 9 cells"),
        ];
        // With nothing between the grids, a row too few or too many cannot always be placed.
        for (bad, words) in &bad[..if gap.is_empty() { 3 } else { 5 }] {
            cases.extend(placed(&|all| all.join(gap), [Q, R].map(|good| grid(good, "0", between)), bad, words));
        }
    }
    let banded = |p: &str| drawn(p, ".", " ", ["", " | ", ""], "------+-------+------");
    let lacking =
        banded(R).lines().enumerate().filter(|(index, _)| *index != 5).map(|(_, line)| format!("{line}\n")).join("");
    cases.extend(placed(&|all| all.join("\n"), [Q, R].map(banded), &lacking, "8 rows"));
    let packed = [rows(Q, "0", ""), rows(R, "0", "")[1..].into(), rows(R, "0", ""), rows(Q, "0", "")];
    cases.push((packed.concat().join("\n"), vec![Q, "!", R, Q], "8 rows"));
    let garbled = grid(R, "0", "").replacen("000070000", "oops, a typo", 1);
    cases.push((garbled, vec!["!"], "line 5"));
    cases.push((grid(R, "0", " ").replacen('9', "12", 1), vec!["!"], "holds \"12\""));
    cases.push((grid(SOLVED, "", "").replacen("21\n", "2\n", 1), vec!["!"], "row 1 has 8 cells"));
    check(cases);
}

#[test]
fn bad_arrays_and_spread_lines() {
    let [good, list] = [nested(R, "0"), flat(R, "0", ",")];
    let bad = [
        (good.replacen(",0]", "]", 1), "row 1 has 8 cells"),
        (good.replacen(",0],[", "],[0,", 1), "row 1 has 8 cells"),
        (good.replacen('9', "10", 1), "holds \"10\""),
        (good.replacen('9', "-3", 1), "holds \"-3\""),
        (good.replacen('9', "1.5", 1), "holds \"1.5\""),
        (format!("[[{}]]", rows(R, "0", ",")[1..].join("],[")), "8 rows of 9 cells"),
        (format!("[{}]", &list[2..]), "80 cells"),
        (format!("[{list},0]"), "82 cells"),
    ];
    let frames: [&dyn Fn(Vec<String>) -> String; 3] =
        [&|all| all.join("\n"), &|all| format!("[{}]", all.join(",")), &|all| {
            all.iter().map(|one| format!("{{\"board\":{one}}}\n")).join("")
        }];
    let goods = || [Q, R].map(|good| nested(good, "0"));
    let mut cases = frames
        .iter()
        .cartesian_product(&bad)
        .flat_map(|(frame, (bad, words))| placed(frame, goods(), bad, words))
        .collect_vec();
    let spaced = flat(R, "0", " ");
    for (bad, words) in
        [(&spaced[2..], "80 cells"), (&format!("9 {spaced}"), "82 cells"), (&format!("{} 5", &R[1..]), "80 cells")]
    {
        cases.extend(placed(&|all| all.join("\n"), [Q, R].map(|good| flat(good, "0", " ")), bad, words));
    }
    check(cases);
}

#[test]
fn nothing_is_skipped_in_silence() {
    let record = |p: &str| format!("{{\"puzzle\":\"{p}\"}}");
    check([
        (format!("{Q}\nnot a puzzle\n{R}"), vec![Q, "!", R], "\"not a puzzle\" is not a puzzle"),
        (format!("{Q}\n12345\n{R}"), vec![Q, "!", R], "5 cells, expected 81"),
        (format!("{Q}\n123456789\n{R}"), vec![Q, "!", R], "9 cells, expected 81"),
        (format!("Easy\n{Q}\n{Q}\nHard\n{R}"), vec![Q, Q, R], ""),
        (
            format!("{SMALL}\n{}\n{}5\n{SMALL}", &SMALL[1..], &SMALL[1..]),
            vec![SMALL, "!", "!", SMALL],
            "15 cells, expected 16",
        ),
        ("123456789".into(), vec!["!"], "9 cells"),
        ("a".repeat(81), vec!["!"], "holds \"a\""),
        (format!("{}\nI001\nI171\nI265\nI521\n", grid(R, ".", "")), vec![R], ""),
        (format!("id,puzzle\n1,{Q}\n2,\n3,n/a\n4,{R}\nTotal,4\n"), vec![Q, "!", "!", R], "no puzzle under"),
        (format!("id,puzzle,solution\n1,,{SOLVED}\n2,{R},{SOLVED}\n"), vec!["!", R], "no puzzle under \"puzzle\""),
        (format!("id,puzzle\n\"1,{Q}\n2,{R}\n"), vec![Q, R], ""),
        (format!("[{},{{\"id\":2}},null,{}]", record(Q), record(R)), vec![Q, "!", "!", R], "is not a puzzle"),
        (format!("[\"{Q}\",\"oops\",\"{R}\"]"), vec![Q, "!", R], "is not a puzzle"),
        (format!("{{\"1\":\"{Q}\",\"2\":\"oops\",\"3\":\"{R}\"}}"), vec![Q, "!", R], "is not a puzzle"),
        (
            format!("{{\"id\":2}}\n{}\n{{\"puzzle\":\"12\n{}\n", record(Q), record(R)),
            vec!["!", Q, "!", R],
            "JSON is broken",
        ),
        (format!("[{},\n{}", record(Q), &record(R)[..50]), vec![Q, "error"], "cut short"),
        (format!("{{\"givens\":\"{Q}\",\"cages\":[{{"), vec!["error"], "broken"),
        (format!("<s><game data='{Q}'/><game da"), vec![Q, "error"], "XML is broken"),
        (format!("{{\"id\":2}}\n{{\"puzzle\":\"123456789\n{}\n", record(R)), vec!["!", "!", R], "line 2"),
        (format!("{Q}\n{}\n{R}", P.replace('.', "O")), vec![Q, "!", R], "holds \"O\""),
        (format!("{Q}\n{} {}\n{R}", &R[..40], &R[41..]), vec![Q, "!", R], "r5c5 holds"),
        (format!("{Q}\n{SMALL}\n{R}"), vec![Q, SMALL, R], ""),
        (format!("{Q}\n1..4............\n{R}"), vec![Q, "!", R], "cut short"),
        ("puzzle,solution\n".into(), vec!["error"], "only a header"),
        (format!("puzzle,id\n{Q},1\n#N/A,2\n"), vec![Q, "!"], "expected 81"),
    ]);
}

#[test]
fn what_is_left_of_a_record_is_invalid() {
    let (cut, zeros, [q, r]) = (&R[..11], Q.replace('.', "0"), [Q, R].map(|good| grid(good, "0", " ")));
    check([
        (format!("{cut}\n{Q}\n"), vec!["!", Q], "11 cells"),
        (format!("Our set\n{Q}\n{R}\n{cut}\n"), vec![Q, R, "!"], "11 cells"),
        (format!("Our set\n{Q}\n{R}\n{}", &zeros[..2]), vec![Q, R, "!"], "2 cells"),
        (format!("One: {Q}\nTwo: {cut}\n"), vec![Q, "!"], "11 cells"),
        (format!("puzzle\n{Q}\nnan\n{R}\n"), vec![Q, "!", R], "line 3"),
        (format!("{q}\n{}", &r[..9]), vec![Q, "!"], "ends within the first row"),
        (format!("Grid 1\n{q}Grid 2\nGrid 3\n{r}Grid 4\n"), vec![Q, "!", R, "!"], "no puzzle under \"Grid 2\""),
        (format!("{q}Grid 1\n{r}Grid 2\n"), vec![Q, R], ""),
        (format!("1,{cut}\n2,n/a\n3,\n4,{Q}\n5,{R}\n6,{P}\n"), vec!["!", "!", "!", Q, R, P], "11 cells"),
        (format!("{}\n{}\n", &flat(R, "0", " ")[..40], flat(Q, "0", " ")), vec!["!", Q], "20 cells"),
        (format!("{}\n{P},{SOLVED}\n{P},{SOLVED}\n", &zeros[..30]), vec!["!", P, P], "30 cells"),
        (format!("Game 1\n{Q}\nGame 2\nerror\nGame 3\n{R}\n"), vec![Q, "!", R], "no puzzle under \"Game 2\""),
        (format!("[{},{}]", nested(Q, "0"), nested(R, "0").replacen(',', ",,", 1)), vec![Q, "!"], "JSON is broken"),
        (format!(r#"{{"easy":["{Q}",NaN]}}"#), vec![Q, "!"], "is not a puzzle"),
        (format!(r#"{{"ids":["{:024}"],"puzzles":["{Q}"]}}"#, 101), vec![Q], ""),
        (format!("0,1\n7,{Q}\n"), vec![Q], ""),
        (format!(r#"{{"easy":["{Q}"],"hard":["{cut}"]}}"#), vec![Q, "!"], "11 cells"),
        (format!("<s><p grid='{Q}'/><p grid='{cut}'/><item>{cut}</item></s>"), vec![Q, "!", "!"], "11 cells"),
        (format!("<s><game data='{Q}'/><game/><game data='{R}'/></s>"), vec![Q, "!", R], "is not a puzzle"),
    ]);
}

#[test]
fn bad_values_around_a_broken_one_come_in_their_order() {
    let reading = read(format!("[[1, 2],\n[3,,],\n\"{Q}\"]"));
    assert_eq!(reading.outline(), ["!", "!", Q]);
    assert_eq!(Vec::from_iter(reading.records.iter().map(|record| record.line())), [1, 2, 3]);
}

#[test]
fn a_solution_does_not_stand_in_for_its_puzzle() {
    let (cut, words) = (&P[..20], "a full grid and no puzzle");
    let record = |board: &str| format!("{{{board}\"solution\":\"{SOLVED}\"}}\n");
    let sound = record(&format!("\"board\":\"{P}\","));
    check([
        (format!("{P} {SOLVED}\n{P} {SOLVED}\n{SOLVED}\n{Q}\n"), vec![P, P, "!", Q], words),
        (format!("{cut} {SOLVED}\n"), vec!["!"], "20 cells"),
        (format!("puzzle,solution\n{P},{SOLVED}\n{P},{SOLVED}\n{SOLVED}\n{SOLVED},\n"), vec![P, P, "!", SOLVED], words),
        (format!("id,puzzle,solution\n1,{P},{SOLVED}\n{P},{SOLVED}\n3,{P},\n"), vec![P, "!", P], words),
        (sound.clone() + &record(""), vec![P, "!"], words),
        (record("\"board\":null,") + &sound, vec!["!", P], "expected"),
        (record(&format!("\"q\":\"{cut}\",")), vec!["!"], "20 cells"),
        (record("").repeat(2), vec![SOLVED; 2], ""),
    ]);
}

#[test]
fn a_line_whose_blanks_are_spaces_is_never_a_title() {
    let short_runs = "8.53..6...42........1..7....7..9.26..1.48...7........9.....3....2.9..31.6...45...";
    let spaced = |lines: &[&str]| lines.iter().map(|line| line.replace('.', " ") + "\n").collect::<String>();
    check([
        (spaced(&[short_runs, P, Q]), vec![short_runs, P, Q], ""),
        (spaced(&[P, P, short_runs]), vec![P, P, short_runs], ""),
        (spaced(&[&short_runs[..78], R]), vec!["!", R], "expected 81"),
        (format!("Easy ones\n{}", spaced(&[R, R, &short_runs[..78], R])), vec![R, R, "!", R], "expected 81"),
    ]);
}

#[test]
fn digits_above_the_first_puzzle_are_a_cut_record_unless_they_can_be_a_date() {
    let cut =
        ["000007008", "0 0 0 2 8 0 0 % 0 0 0 1"].map(|top| (format!("{top}\n{Q}\n"), vec!["!", Q], "expected 81"));
    let dates = ["20300115", "15.01.2030", "2030-01-15", "1/15/2030"].map(|top| (format!("{top}\n{Q}\n"), vec![Q], ""));
    check(cut.into_iter().chain(dates));
}

#[test]
fn a_count_above_the_puzzles_is_held_against_them() {
    let remarks = |top: u32| read(format!("{top}\n{P}\n{Q}\n")).remarks.concat();
    assert!(remarks(50).contains("number 50, but holds 2 puzzles") && !remarks(2).contains("but holds"));
    check([
        (format!("50\n{P}\n{Q}\n"), vec![P, Q], ""),
        (format!("2\n{P}\n{Q}\n"), vec![P, Q], ""),
        (format!("9\n{P}\n{Q}\n"), vec![P, Q], ""),
        (format!("50\n{P}\n51\n{Q}\n"), vec![P, Q], ""),
    ]);
}

#[test]
fn one_record_does_not_hide_another() {
    let game = R.replacen('.', "1", 1);
    check([
        (format!("id,puzzle\n1,{P}\n2,{Q},3,{R}\n4,{P},a,b\n"), vec![P, "!", P], "run together"),
        (format!("{P},{SOLVED}\n{P},{SOLVED}\n{Q},{SOLVED}{R},{SOLVED}\n"), vec![P, P, "!"], "run together"),
        (format!("id,puzzle,note\n1,{P},\"a\n2,{Q},5\"\n3,{R},\n"), vec!["!", R], "takes in the rows below"),
        (format!("id,puzzle\n1,{P}\n2,\"{Q}\"\"3\",\"{R}\"\n"), vec![P, "!"], "run together"),
        (format!("puzzle,spare\n{P},{Q}\n"), vec![P], ""),
        (format!("puzzle,puzzle 2\n{P},{Q}\n"), vec!["error"], "both hold puzzles"),
        (format!(r#"[{{"puzzle":"{P}","puzzle":"{Q}"}},{{"puzzle":"{R}"}}]"#), vec!["!", R], "stands twice"),
        (format!(r#"{{"puzzle":"{P}","more":["{Q}"]}}"#), vec!["!"], "\"more\" holds another puzzle"),
        (format!(r#"{{"puzzle":"{P}","grid":"{Q}"}}"#), vec!["!"], "\"grid\" holds another puzzle"),
        (format!(r#"{{"puzzle":"{R}","history":["{game}"]}}"#), vec![R], ""),
        (format!("<s easy='{P}' hard='{Q}'/>"), vec![P, Q], ""),
        (format!(r#"{{"puzzle":"{P}","rules":"Normal rules. Shaded cells are odd."}}"#), vec!["!"], "are odd"),
        (format!("<set>\n{Q}\n<puzzle>{R}</puzzle></set>"), vec!["!"], "holds another puzzle"),
        (format!("<set><gamme data='{Q}'/><game data='{R}'/></set>"), vec![Q, R], ""),
    ]);
}

#[test]
fn a_nine_by_nine_cut_to_a_square_is_no_smaller_puzzle() {
    let low = R.replace('9', ".");
    let (start, end, clashing) = (&low[..64], &low[17..], "11..............");
    check([
        (format!("{start}\n{Q}\n{end}\n"), vec!["!", Q, "!"], "64 cells, expected 81"),
        (format!("id,puzzle\n1,{Q}\n2,{start}\n"), vec![Q, "!"], "seems cut short"),
        (format!("{:?}", [Q, start]), vec![Q, "!"], "seems cut short"),
        (format!("{:?}", [Q, clashing, SMALL]), vec![Q, clashing, SMALL], ""),
        (start.into(), vec![start], ""),
    ]);
}

#[test]
fn an_error_points_at_the_place() {
    let with = format!("{}z{}", &R[..10], &R[11..]);
    let cases = [
        (format!("{Q}\né {with}"), 2, 13),
        (format!("id,puzzle\n12,{with}"), 2, 14),
        (format!("Title\n{}", grid(&with, ".", " ")), 3, 3),
        (format!("[\n \"{Q}\",\n \"{with}\"]"), 3, 13),
        (format!("<s>\n<game data='{with}'/></s>"), 2, 23),
    ];
    for (text, line, column) in cases {
        let reading = read(&text);
        let invalid = reading.records.last().unwrap().puzzle().unwrap_err();
        let (snippet, span) = invalid.snippet().unwrap();
        assert_eq!((invalid.line(), invalid.column(), &snippet[span]), (line, column, "z"), "{text}");
    }
}

#[test]
fn a_damaged_solution_leaves_the_puzzle_valid() {
    let reading = read(format!("puzzle,solution\n{P},{SOLVED}\n{P},9.87E+80\n{P},{}\n{P},\n", &SOLVED[1..]));
    assert_eq!(reading.outline(), [P; 4]);
    let solutions = reading.records.iter().map(|record| record.stated_solution().map(|solution| solution.is_ok()));
    assert_eq!(solutions.collect_vec(), [Some(true), Some(false), Some(false), None]);
}

#[test]
fn a_message_spells_out_the_control_characters_that_it_repeats() {
    let reading = read(format!(r#"{{"puzzle":"{P}","constraints":[{{"type":"thermo","\u001b[2J":[]}}]}}"#));
    let invalid = reading.records[0].puzzle().unwrap_err();
    assert!(invalid.reason().contains(r"unknown field `\u{1b}[2J`"), "{invalid:?}");

    let mut nothing = ReadOptions::new().read("two\nlines", std::io::empty()).unwrap();
    let error = nothing.next().unwrap().unwrap_err().to_string();
    assert!(error.starts_with(r"two\nlines: "), "{error:?}");
}
