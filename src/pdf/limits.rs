//! What a PDF may cost. hayro sets no limit of its own, so all its work is counted before it starts.

/// The most bytes in a file.
pub(crate) const MAX_FILE: u64 = 256 << 20;
pub(super) const MAX_PAGES: usize = 5_000;
pub(super) const MAX_GRIDS: usize = 20_000;
/// The most bytes that one stream, and that all the streams other than pictures, may unpack to.
pub(super) const MAX_STREAM: usize = 64 << 20;
pub(super) const MAX_UNPACKED: usize = 512 << 20;
/// The most pixels in the pictures of one page.
pub(super) const MAX_PIXELS: u64 = 50_000_000;

/// A step is one drawing operation, or work that takes as long.
const STEPS_A_PAGE: u64 = 2_000_000;
/// Pages can share their content, so a file's steps are held to its size: this many, and some for each byte.
const STEPS_A_FILE: u64 = 6_000_000;
const STEPS_A_BYTE: u64 = 40;

/// Why a page cannot be read, in words.
pub(super) type Refusal = String;

/// The work that is still allowed, in sixteenths of a step.
pub(super) struct Budget {
    page: u64,
    file: u64,
}

impl Budget {
    const PARTS: u64 = 16;

    pub fn for_file(bytes: usize) -> Self {
        Self { page: STEPS_A_PAGE * Self::PARTS, file: (STEPS_A_FILE + STEPS_A_BYTE * bytes as u64) * Self::PARTS }
    }

    pub fn turn_page(&mut self) {
        self.page = STEPS_A_PAGE * Self::PARTS;
    }

    pub fn is_spent(&self) -> bool {
        self.file == 0
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), Refusal> {
        self.glance(steps.saturating_mul(Self::PARTS as usize))
    }

    /// Pays for work as slight as comparing two rectangles, or unpacking two bytes.
    pub fn glance(&mut self, count: usize) -> Result<(), Refusal> {
        let cost = (count as u64).min(self.page);
        (self.page, self.file) = (self.page - cost, self.file.saturating_sub(cost));
        if self.page == 0 || self.file == 0 {
            return Err(format!("the page is over the limit of {} million drawing steps", STEPS_A_PAGE / 1_000_000));
        }
        Ok(())
    }
}
