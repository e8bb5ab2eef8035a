//! The shell of every HTML page: one file, with no script and nothing to fetch.

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// A whole document. `style` is the page's own CSS, which follows the shared rules and is not escaped.
pub(crate) fn page(title: &str, style: &'static str, body: &Markup) -> String {
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="generator" content={ "ninefold " (env!("CARGO_PKG_VERSION")) };
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(style)) }
            }
            body { (body) }
        }
    };
    document.into_string() + "\n"
}
