//! The frame and the parts of an HTML page that needs no other file. `maud` escapes all text.

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(super) fn page(title: &str, wide: bool, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("../../assets/page/style.css"))) }
            }
            body.wide[wide] { h1 { (title) } (body) }
        }
    };
    page.into_string()
}

/// Headline numbers, each above its label.
pub(super) fn figures<'a>(figures: impl IntoIterator<Item = (&'a str, String)>) -> Markup {
    html! { .figures { @for (name, value) in figures { div { b { (value) } (name) } } } }
}

/// A table of one value to a row.
pub(super) fn facts<'a>(facts: impl IntoIterator<Item = (&'a str, String)>) -> Markup {
    html! { table { @for (name, value) in facts { tr { th { (name) } td { (value) } } } } }
}

pub(super) fn table<'a>(
    heading: impl IntoIterator<Item = &'a str>,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = String>>,
) -> Markup {
    html! {
        table {
            thead { tr { @for title in heading { th { (title) } } } }
            @for row in rows { tr { @for cell in row { td { (cell) } } } }
        }
    }
}

/// The text with which every page begins whose title begins with `title`.
pub fn opening_of_page(title: &str) -> String {
    let empty = page(title, false, html! {});
    empty.split_inclusive(title).next().unwrap_or(&empty).into()
}

/// The few lines that a page opens with.
pub(super) fn conclusion(lines: &[String]) -> Markup {
    html! { section.conclusion { h2 { "Conclusion" } ul { @for line in lines { li { (line) } } } } }
}
