//! Writes PDFs by hand, so that a test or the fuzzer can say what stands in them.

/// A file of these objects, numbered from 1, of which the first is the catalogue.
pub fn of_objects(objects: &[Vec<u8>]) -> Vec<u8> {
    let (mut file, count) = (b"%PDF-1.4\n".to_vec(), objects.len() + 1);
    let mut index = format!("xref\n0 {count}\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        index += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let end = format!("trailer\n<</Size {count}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file.len());
    [file, index.into_bytes(), end.into_bytes()].concat()
}

pub fn stream(keys: &str, data: &[u8]) -> Vec<u8> {
    [format!("<<{keys}/Length {}>>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"].concat()
}

/// A file whose pages are 600 points square and have these streams. `F` is Helvetica and `X` is the further object.
/// `G` shows each digit for the next one's code, and `H` has digits under codes that mean nothing.
pub fn of_streams(pages: &[Vec<u8>], page_keys: &str, further: Vec<u8>) -> Vec<u8> {
    let kids = String::from_iter((0..pages.len()).map(|page| format!("{} 0 R ", 5 + 2 * page)));
    let font = |more: &str| format!("<</Type/Font/Subtype/Type1/BaseFont/Helvetica{more}>>");
    let shifted = "/Encoding<</Differences[49/two/three/four/five/six/seven/eight/nine/one]>>/ToUnicode 4 0 R";
    let resources = format!(
        "/Font<</F{}/G{}/H{}>>/XObject<</X 3 0 R>>/ExtGState<</Clear<</ca 0>>>>",
        font(""),
        font(shifted),
        font("/Encoding<</Differences[97/one/two/three/four/five/six/seven/eight/nine]>>/ToUnicode 4 0 R"),
    );
    let map = "begincmap 1 begincodespacerange <00> <ff> endcodespacerange \
               2 beginbfrange <31> <39> <0031> <61> <69> <e001> endbfrange endcmap";
    let tree =
        format!("<</Type/Pages/Kids[{kids}]/Count {}/MediaBox[0 0 600 600]/Resources<<{resources}>>>>", pages.len());
    let mut objects =
        vec![b"<</Type/Catalog/Pages 2 0 R>>".to_vec(), tree.into_bytes(), further, stream("", map.as_bytes())];
    for page in pages {
        objects.push(format!("<</Type/Page/Parent 2 0 R/Contents {} 0 R{page_keys}>>", objects.len() + 2).into_bytes());
        objects.push(page.clone());
    }
    of_objects(&objects)
}

pub fn of_pages(pages: &[impl AsRef<[u8]>]) -> Vec<u8> {
    of_streams(&Vec::from_iter(pages.iter().map(|page| stream("", page.as_ref()))), "", b"null".to_vec())
}
