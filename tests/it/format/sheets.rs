//! Workbooks and Parquet files, which the tests make for themselves.

use super::*;

#[cfg(feature = "xlsx")]
pub mod workbooks {
    use super::*;
    use std::io::Write;

    /// Sheets from lines of fields with commas between. A field that starts with `=` is a number.
    pub fn workbook(sheets: &[String]) -> Vec<u8> {
        named_workbook("S", sheets)
    }

    /// The same with sheets that are named by this word and their numbers.
    pub fn named_workbook(word: &str, sheets: &[String]) -> Vec<u8> {
        let cell = |(field, column): (&str, char), row: usize| match field.strip_prefix('=') {
            _ if field.is_empty() => String::new(),
            Some(number) => format!("<c r='{column}{row}'><v>{number}</v></c>"),
            None => format!("<c r='{column}{row}' t='inlineStr'><is><t>{field}</t></is></c>"),
        };
        let row = |(line, row): (&str, usize)| {
            format!("<row r='{row}'>{}</row>", line.split(',').zip('A'..).map(|field| cell(field, row)).join(""))
        };
        let each = |tag: &dyn Fn(usize) -> String| (0..sheets.len()).map(tag).join("");
        const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        let links =
            each(&|n| format!("<Relationship Id='r{n}' Type='{OFFICE}/worksheet' Target='worksheets/{n}.xml'/>"));
        let mut parts = vec![
            (
                "_rels/.rels".to_owned(),
                format!(
                    "<Relationships><Relationship Id='r' Type='{OFFICE}/officeDocument' Target='xl/workbook.xml'/></Relationships>"
                ),
            ),
            (
                "xl/workbook.xml".into(),
                format!(
                    "<workbook xmlns:r='{OFFICE}'><sheets>{}</sheets></workbook>",
                    each(&|n| format!("<sheet name='{word}{n}' r:id='r{n}'/>"))
                ),
            ),
            ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        ];
        for (number, sheet) in sheets.iter().enumerate() {
            let rows = sheet.lines().zip(1..).map(row).join("");
            parts.push((
                format!("xl/worksheets/{number}.xml"),
                format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
            ));
        }
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in parts {
            archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            archive.write_all(text.as_bytes()).unwrap();
        }
        archive.finish().unwrap().into_inner()
    }

    #[test]
    fn every_sheet_is_read() {
        let table = format!("Our set\n\nid,puzzle,solution\n=1,{P},{SOLVED}\n\n=2,=4.3e80,{SOLVED}");
        let matrix = format!("\n{}", rows(R, "", ",").iter().map(|row| format!(",{row}\n")).join(""));
        let reading = read(workbook(&[table, "About this set".into(), matrix, format!("{Q}\n{P}")]));
        assert_eq!(reading.outline(), [P, "!", R, Q, P], "{}", reading.complaints());
        let mut places = reading.records.iter().map(|record| format!("{}:{}", record.source(), record.line()));
        assert_eq!(places.join(" "), "input[S0]:4 input[S0]:6 input[S2]:2 input[S3]:1 input[S3]:2");
        assert!(reading.complaints().contains("a spreadsheet") && reading.remarks.concat().contains("\"S1\""));
    }

    #[test]
    fn damage_and_bombs_are_refused() {
        let sound = workbook(&[P.into()]);
        assert_eq!(read(&sound[..sound.len() / 2]).outline(), ["error"]);
        assert!(read(workbook(&["1".repeat(2 << 20)])).complaints().contains("1 MiB"));
    }
}

/// A Parquet file of optional binary columns.
#[cfg(feature = "parquet")]
pub fn parquet_file(columns: &[(&str, &[Option<&[u8]>])]) -> Vec<u8> {
    use parquet::data_type::ByteArrayType;
    use parquet::{file::writer::SerializedFileWriter, schema::parser::parse_message_type};

    let fields = columns.iter().map(|(name, _)| format!("optional binary {name};")).join(" ");
    let schema = parse_message_type(&format!("message set {{ {fields} }}")).unwrap();
    let mut writer = SerializedFileWriter::new(Vec::new(), schema.into(), Default::default()).unwrap();
    let mut group = writer.next_row_group().unwrap();
    for (_, values) in columns {
        let present = values.iter().map(|value| i16::from(value.is_some())).collect_vec();
        let values = values.iter().flatten().map(|value| value.to_vec().into()).collect_vec();
        let mut column = group.next_column().unwrap().unwrap();
        column.typed::<ByteArrayType>().write_batch(&values, Some(&present), None).unwrap();
        column.close().unwrap();
    }
    group.close().unwrap();
    writer.into_inner().unwrap()
}

#[cfg(feature = "parquet")]
#[test]
fn every_parquet_row_is_a_record_whatever_stands_beside_the_puzzle() {
    let (essay, picture) = ("a \"long\", thought\n".repeat(9000), vec![0xff; 2 << 20]);
    let digits = Q.bytes().map(|byte| byte.saturating_sub(b'0')).collect_vec();
    let notes = [Some(essay.as_bytes()), None, Some(&picture), Some(b"# none")];
    let reading = read(parquet_file(&[("note", &notes), ("puzzle", &[Some(P.as_bytes()), None, Some(&digits), None])]));
    assert_eq!(reading.outline(), [P, "!", Q, "!"], "{}", reading.complaints());
    assert_eq!(reading.records[0].fields()[0].1.trim(), essay.trim());
}

#[cfg(feature = "parquet")]
#[test]
fn a_parquet_page_is_held_to_a_limit() {
    let mut file = parquet_file(&[("puzzle", &[Some(P.as_bytes())])]);
    // The size in the first page's header becomes 1 GiB.
    file[7..12].copy_from_slice(&[0x80, 0x80, 0x80, 0x80, 0x08]);
    assert!(read(file).complaints().contains("limit of 256 MiB"));
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_columns() {
    use parquet::data_type::{ByteArrayType, Int32Type};
    use parquet::{file::writer::SerializedFileWriter, schema::parser::parse_message_type};

    let schema = "message set { required int32 id; required binary answer (UTF8); optional binary question (UTF8); }";
    let mut writer =
        SerializedFileWriter::new(Vec::new(), parse_message_type(schema).unwrap().into(), Default::default()).unwrap();
    let mut group = writer.next_row_group().unwrap();
    let mut column = group.next_column().unwrap().unwrap();
    column.typed::<Int32Type>().write_batch(&[7, 8, 9], None, None).unwrap();
    column.close().unwrap();
    for (values, present) in [(vec![SOLVED; 3], None), (vec![P, Q], Some(&[1, 0, 1][..]))] {
        let mut column = group.next_column().unwrap().unwrap();
        column
            .typed::<ByteArrayType>()
            .write_batch(&values.into_iter().map_into().collect_vec(), present, None)
            .unwrap();
        column.close().unwrap();
    }
    group.close().unwrap();
    let file = writer.into_inner().unwrap();
    let reading = read(&file);
    assert_eq!(reading.outline(), [P, "!", Q]);
    let last = &reading.records[2];
    assert_eq!(
        (last.line(), last.id(), last.stated_solution().unwrap().unwrap().to_string()),
        (3, Some("9".into()), SOLVED.into())
    );
    assert_eq!(read(&file[..file.len() - 9]).outline(), ["error"]);
}
