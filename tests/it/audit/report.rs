//! `--report`

use super::*;
use ninefold::{Audit, Auditor, Engine, Position, Verifier};
use serde_json::json;

#[test]
fn markup_from_the_input_stays_text() {
    let markup = "</title><script>alert(1)</script><img src=x onerror=alert(2)>";
    let set = [MULTIPLE, UNIQUE, "<script>alert(3)</script>"]
        .map(|givens| json!({"title": markup, "puzzle": givens, "difficulty": "<script>"}).to_string());
    let mut audit = Audit::new();
    audit.add(Auditor::new().rate(true).examine(Position::default(), &records(markup, &set.join("\n"))).unwrap());
    let html = audit.to_html();
    assert!(html.contains("&lt;script&gt;alert(1)&lt;/script&gt;&lt;img src=x onerror=alert(2)&gt;"));
    assert_eq!((audit.total("multiple"), audit.total("invalid")), (Some(1), Some(1)));
    assert!(!html.contains("<script") && !html.contains("<img"));
    assert_eq!(html.matches("</title>").count(), 1);
}

#[test]
fn findings_are_drawn_and_nothing_is_fetched() {
    let folder = Folder::with(&[("set.txt", &format!("{UNIQUE}\n{MULTIPLE}\n{}\n", unsolvable()))]);
    assert_eq!(folder.audit("set.txt --report report.html").0, 1);
    let html = folder.read("report.html");
    assert!(html.contains("2 of 3 records need attention.") && !html.contains("left out"));
    assert_eq!((html.matches("<article").count(), html.matches("<svg").count()), (2, 3));
    assert!(["src=", "<link", "url(", "@import", "href=\"http"].iter().all(|fetch| !html.contains(fetch)));
}

#[test]
fn the_page_stops_growing_and_says_what_it_left_out() {
    let auditor = Auditor::new().verifier(Verifier::new().engines([Engine::Native]));
    let hundred =
        auditor.examine(Position::default(), &records("set.txt", &format!("{UNIQUE}\n").repeat(100))).unwrap();
    let mut audit = Audit::new();
    let mut page_after = |more: usize| {
        (0..more).for_each(|_| drop(audit.add(hundred.clone().after(audit.records()))));
        audit.to_html()
    };
    let (smaller, larger) = (page_after(10), page_after(190));
    assert!(larger.len() < 250_000 && larger.len() < smaller.len() + 100);
    let shown = larger.matches("Repeats ").count();
    assert!(larger.contains(&format!("19,{} more left out", 999 - shown)), "{shown}");
}
