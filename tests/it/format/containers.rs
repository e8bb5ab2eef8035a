//! One table gives the same records from every container, and each of its values survives every way of writing them.

use super::files::{Random, how_many};
use super::*;
use crate::support::{ninefold, run};
use ninefold::{Form, Puzzle, PuzzleWriter, RecordWriter};
use serde_json::{Map, Value, json};

const NAMES: [&str; 8] = ["id", "puzzle", "solution", "variant", "time", "serial", "remark", "score"];

/// The values under `NAMES`. An empty one is null.
type Row = [String; NAMES.len()];

fn table(random: &mut Random) -> Vec<Row> {
    let row = |number: usize, random: &mut Random| {
        let (puzzle, solution) = random.puzzle((3, 3));
        [
            format!("{number:03}"),
            puzzle,
            random.pick(&[&solution, &solution, ""]).into(),
            random.pick(&["classic", "", "anti-knight", "diagonal"]).into(),
            format!("2030-01-{:02}T0{}:05:30", 1 + random.below(28), random.below(10)),
            format!("9007199254740993{}", random.below(1000)),
            random.pick(&["", "Zoë's 1st", "easy", "1.50", "yes; really"]).into(),
            random.pick(&["", "0", "-3", "2.25"]).into(),
        ]
    };
    (0..2 + random.below(6)).map(|number| row(number, random)).collect()
}

fn delimited(rows: &[Row], delimiter: u8) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    writer.write_record(NAMES).and_then(|()| rows.iter().try_for_each(|row| writer.write_record(row))).unwrap();
    writer.into_inner().unwrap()
}

fn containers(rows: &[Row]) -> Vec<(&'static str, Vec<u8>)> {
    let value = |text: &String| if text.is_empty() { Value::Null } else { text.as_str().into() };
    let object = |row: &Row| Value::from_iter(NAMES.into_iter().zip(row.iter().map(value)));
    let by_columns = |column: &dyn Fn(usize) -> Value| {
        Value::from(Map::from_iter(NAMES.iter().enumerate().map(|(at, &name)| (name.to_owned(), column(at)))))
    };
    let lists = by_columns(&|at| rows.iter().map(|row| value(&row[at])).collect());
    let keyed = by_columns(&|at| rows.iter().map(|row| (row[0].clone(), value(&row[at]))).collect());
    let split =
        json!({"columns": NAMES, "data": rows.iter().map(|row| row.iter().map(value).collect_vec()).collect_vec()});
    let cells = |tag: &str, row: &[String]| row.iter().map(|cell| format!("<{tag}>{cell}</{tag}>")).join("");
    let page = rows.iter().map(|row| format!("<tr>{}</tr>\n", cells("td", row))).join("");
    let element = |row: &Row| NAMES.iter().zip(row).map(|(name, it)| format!("<{name}>{it}</{name}>")).join("");
    let mut all = vec![
        ("commas", delimited(rows, b',')),
        ("semicolons", delimited(rows, b';')),
        ("tabs", delimited(rows, b'\t')),
        ("JSON Lines", rows.iter().map(object).join("\n").into()),
        ("JSON objects", format!("{:#}", Value::from_iter(rows.iter().map(object))).into()),
        ("JSON lists", lists.to_string().into()),
        ("JSON by columns", keyed.to_string().into()),
        ("JSON split", split.to_string().into()),
        (
            "XML",
            format!("<set>{}</set>", rows.iter().map(|row| format!("<item>{}</item>", element(row))).join("\n")).into(),
        ),
        ("web page", format!("<html><table><tr>{}</tr>\n{page}</table>", cells("th", &NAMES.map(String::from))).into()),
    ];
    #[cfg(feature = "xlsx")]
    all.push(("workbook", super::sheets::workbooks::workbook(&[String::from_utf8(delimited(rows, b',')).unwrap()])));
    #[cfg(feature = "parquet")]
    {
        let column =
            |at: usize| rows.iter().map(|row| Some(row[at].as_bytes()).filter(|it| !it.is_empty())).collect_vec();
        let columns = (0..NAMES.len()).map(column).collect_vec();
        let named = NAMES.into_iter().zip(columns.iter().map(Vec::as_slice)).collect_vec();
        all.push(("Parquet", super::sheets::parquet_file(&named)));
    }
    all
}

#[track_caller]
fn assert_holds(reading: &Reading, rows: &[Row], what: &str) {
    assert!(reading.complaints().is_empty() && reading.records.len() == rows.len(), "{what}: {}", reading.complaints());
    for (record, row) in reading.records.iter().zip(rows) {
        let expected: Puzzle = json!({"puzzle": row[1], "variant": row[3]}).to_string().parse().unwrap();
        assert_eq!(expected.rules().is_classic(), ["", "classic"].contains(&&*row[3]));
        let solution = record.stated_solution().map(|solution| solution.unwrap().to_string()).unwrap_or_default();
        assert_eq!(
            (record.id().as_ref(), record.puzzle(), &solution),
            (Some(&row[0]), Ok(&expected), &row[2]),
            "{what}"
        );
        let fields = record.fields();
        for (name, value) in NAMES.iter().zip(row).skip(3) {
            let found = fields.iter().find(|(field, _)| field == name).map_or("", |(_, value)| value);
            assert_eq!(found, value, "{what}: {name} in {fields:?}");
        }
    }
}

#[test]
fn a_table_is_the_same_in_every_container_and_after_every_writer() {
    for seed in 0..how_many(6) {
        let rows = table(&mut Random(seed));
        let in_memory = Box::new(rows.iter().map(|row| row.to_vec()).collect_vec().into_iter());
        let frame = ReadOptions::new().read_rows("frame", NAMES.map(String::from).into(), in_memory).unwrap();
        let readings = containers(&rows).into_iter().map(|(name, bytes)| (name, read(bytes)));
        for (name, reading) in readings.chain([("rows in memory", drain(frame))]) {
            assert_holds(&reading, &rows, &format!("{name}, seed {seed}"));
            for form in [Form::Json, Form::JsonNested, Form::Csv] {
                let mut writer = PuzzleWriter::new(Vec::new(), form);
                reading.records.iter().for_each(|record| writer.write_from(record.puzzle().unwrap(), record).unwrap());
                assert_holds(&read(writer.finish().unwrap()), &rows, &format!("{name} as {form:?}, seed {seed}"));
            }
            let mut writer = RecordWriter::new(Vec::new());
            reading.records[1..].iter().for_each(|record| writer.write(record).unwrap());
            assert_holds(&read(writer.finish().unwrap()), &rows[1..], &format!("{name} as kept, seed {seed}"));
        }
    }
}

#[test]
fn the_results_stand_beside_every_value_of_every_container() {
    for rows in (0..how_many(1)).map(|seed| table(&mut Random(seed))) {
        for (name, bytes) in containers(&rows) {
            let written = run(ninefold(["verify", "--engines", "native", "--keep-columns"]).stdin(bytes)).1;
            assert_holds(&read(written), &rows, name);
        }
    }
}
