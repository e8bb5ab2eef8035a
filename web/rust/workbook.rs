//! A workbook's clean records as a workbook again. From CSV a spreadsheet would round 81 digits to 15, drop the
//! leading zeros and guess at the encoding.

use crate::archive::archive;
use crate::failure::Failure;
use csv_core::ReadFieldResult;
use wasm_bindgen::prelude::*;

const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const TYPES: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml";

/// The limits of a sheet and of a cell.
const MOST_ROWS: usize = 1 << 20;
const MOST_CHARACTERS: usize = 32_767;
/// A longer number may be a row of a grid, so it stays text.
const LONGEST_NUMBER: usize = 8;
const WIDEST_COLUMN: usize = 90;

/// Style 1 is the format "Text", under which a long row of digits also survives an edit.
const STYLES: &str = "<fonts count=\"1\"><font><sz val=\"11\"/><name val=\"Calibri\"/></font></fonts>\
    <fills count=\"2\"><fill><patternFill patternType=\"none\"/></fill>\
    <fill><patternFill patternType=\"gray125\"/></fill></fills>\
    <borders count=\"1\"><border/></borders><cellStyleXfs count=\"1\"><xf/></cellStyleXfs>\
    <cellXfs count=\"2\"><xf xfId=\"0\"/><xf xfId=\"0\" numFmtId=\"49\" applyNumberFormat=\"1\"/></cellXfs>\
    <cellStyles count=\"1\"><cellStyle name=\"Normal\" xfId=\"0\" builtinId=\"0\"/></cellStyles>";

/// The CSV that the library writes for a workbook, as an xlsx file of one sheet, if it fits on one.
#[wasm_bindgen]
pub fn workbook(csv: &str) -> Result<Option<Vec<u8>>, Failure> {
    let mut rows = rows_of(csv);
    uncomment_titles(&mut rows);
    if rows.len() > MOST_ROWS || rows.iter().flatten().any(|text| text.chars().count() > MOST_CHARACTERS) {
        return Ok(None);
    }
    let relation = |kind: &str, target: &str| {
        format!(r#"<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{target}"/>"#)
    };
    let relations = |list: String| format!(r#"<Relationships xmlns="{PACKAGE}/relationships">{list}</Relationships>"#);
    let part =
        |name: &str, kind: &str| format!(r#"<Override PartName="/xl/{name}.xml" ContentType="{TYPES}.{kind}+xml"/>"#);
    let types = [
        format!(r#"<Types xmlns="{PACKAGE}/content-types">"#),
        r#"<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>"#.into(),
        part("workbook", "sheet.main"),
        part("worksheets/sheet1", "worksheet"),
        part("styles", "styles"),
        "</Types>".into(),
    ];
    let sheets = r#"<sheets><sheet name="Sheet1" sheetId="1" r:id="worksheet"/></sheets>"#;
    let contents = relation("worksheet", "worksheets/sheet1.xml") + &relation("styles", "styles.xml");
    let files = [
        ("[Content_Types].xml", types.concat()),
        ("_rels/.rels", relations(relation("officeDocument", "xl/workbook.xml"))),
        ("xl/_rels/workbook.xml.rels", relations(contents)),
        ("xl/workbook.xml", format!(r#"<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}">{sheets}</workbook>"#)),
        ("xl/styles.xml", format!(r#"<styleSheet xmlns="{MAIN}">{STYLES}</styleSheet>"#)),
        ("xl/worksheets/sheet1.xml", sheet(&rows)),
    ];
    archive(&Vec::from_iter(files.iter().map(|(name, xml)| (*name, xml.as_bytes())))).map(Some).map_err(Failure::input)
}

/// An empty line is an empty row, since that is what parts one grid from the next.
fn rows_of(csv: &str) -> Vec<Vec<String>> {
    let (mut reader, mut rest, mut field) = (csv_core::Reader::new(), csv.as_bytes(), vec![0; csv.len() + 1]);
    let (mut rows, mut row, mut length) = (Vec::new(), Vec::new(), 0);
    loop {
        if row.is_empty() && length == 0 {
            let line_ends = rest.iter().take_while(|byte| matches!(byte, b'\r' | b'\n'));
            let is_split = csv[..csv.len() - rest.len()].ends_with('\r') && rest.starts_with(b"\n");
            let empty_lines = line_ends.filter(|&&byte| byte == b'\n').count() - usize::from(is_split);
            rows.extend(std::iter::repeat_n(Vec::new(), empty_lines));
        }
        let (result, read, written) = reader.read_field(rest, &mut field[length..]);
        (rest, length) = (&rest[read..], length + written);
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { record_end } => {
                row.push(unguarded(&String::from_utf8_lossy(&field[..std::mem::take(&mut length)])).to_owned());
                rows.extend(record_end.then(|| std::mem::take(&mut row)));
            }
            ReadFieldResult::OutputFull | ReadFieldResult::End => return rows,
        }
    }
}

/// In CSV a grid's title is a comment. On a sheet it is a cell like any other.
fn uncomment_titles(rows: &mut [Vec<String>]) {
    for below in 1..rows.len() {
        let starts_a_grid = rows[below].len() > 1 && rows[below].iter().all(|text| text.parse::<u8>().is_ok());
        if let ([title], true) = (&mut rows[below - 1][..], starts_a_grid) {
            *title = title.strip_prefix("# ").unwrap_or(title).to_owned();
        }
    }
}

/// CSV has an apostrophe before what would run as a formula. A cell of text needs none.
fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@', '\t', '\r'])).unwrap_or(text)
}

fn sheet(rows: &[Vec<String>]) -> String {
    let mut xml = format!(r#"<worksheet xmlns="{MAIN}">"#);
    let mut columns = String::new();
    for index in 0..rows.iter().map(Vec::len).max().unwrap_or_default() {
        let longest = rows.iter().filter_map(|row| row.get(index)).map(|text| text.chars().count()).max();
        let (number, width) = (index + 1, (longest.unwrap_or_default() + 3).min(WIDEST_COLUMN));
        columns += &format!(r#"<col min="{number}" max="{number}" width="{width}" customWidth="1"/>"#);
    }
    xml.extend((!columns.is_empty()).then(|| format!("<cols>{columns}</cols>")));
    xml += "<sheetData>";
    for (number, row) in (1..).zip(rows) {
        xml += &format!(r#"<row r="{number}">"#);
        for (index, text) in row.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            xml += &cell(&format!("{}{number}", column_name(index)), text);
        }
        xml += "</row>";
    }
    xml + "</sheetData></worksheet>"
}

fn cell(name: &str, text: &str) -> String {
    let reads_back = |number: f64| number.is_finite() && number.to_string() == text;
    if text.len() <= LONGEST_NUMBER && text.parse().is_ok_and(reads_back) {
        format!(r#"<c r="{name}"><v>{text}</v></c>"#)
    } else {
        format!(r#"<c r="{name}" s="1" t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>"#, escaped(text))
    }
}

/// A, B, and after Z, AA.
fn column_name(index: usize) -> String {
    let before = if index < 26 { String::new() } else { column_name(index / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}

/// What XML cannot hold is written as `_xHHHH_`, and so is the start of any text that looks like that.
fn escaped(text: &str) -> String {
    let mut xml = String::new();
    for (at, character) in text.char_indices() {
        let looks_escaped = text[at..].starts_with("_x") && text.as_bytes().get(at + 6) == Some(&b'_');
        match character {
            '&' => xml += "&amp;",
            '<' => xml += "&lt;",
            '>' => xml += "&gt;",
            '\t' | '\n' => xml.push(character),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => xml += &format!("_x{:04X}_", u32::from(character)),
            _ if looks_escaped => xml += "_x005F_",
            _ => xml.push(character),
        }
    }
    xml
}
