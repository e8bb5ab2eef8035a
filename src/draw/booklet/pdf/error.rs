//! Why there is no PDF.

/// Why a [`Booklet`](crate::Booklet) cannot be written as a PDF.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PrintError {
    /// A text has a character that cannot be set.
    #[error("{text:?} cannot be set in the PDF: U+{:04X} {cause}; a browser can print the HTML book", u32::from(*.character))]
    Text {
        /// The line that has it.
        text: String,
        /// The first such character.
        character: char,
        /// Such as "is not in its font".
        cause: &'static str,
    },
    /// A puzzle is too detailed for the page.
    #[error("puzzle {puzzle} would have type of {points} pt even alone on its page, and print needs 7 pt")]
    SmallType {
        /// Its number in the book.
        puzzle: usize,
        /// The size of its smallest type.
        points: f32,
    },
    /// The writer of PDFs gave up.
    #[error("the PDF could not be written: {0}")]
    Failed(String),
}
