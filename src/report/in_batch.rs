//! An outcome that stays where its batch put it.
//!
//! It has room for two grids, so moving it into a report and on to the caller would slow an easy set down.

use crate::verify::{Disagreement, Outcome};
use std::fmt;
use std::sync::Arc;

type Batch = Vec<Result<Outcome, Disagreement>>;

#[derive(Clone)]
pub(super) struct InBatch {
    batch: Arc<Batch>,
    at: usize,
}

impl InBatch {
    pub fn all(batch: Batch) -> impl Iterator<Item = Result<Self, Disagreement>> {
        let batch = Arc::new(batch);
        (0..batch.len()).map(move |at| match &batch[at] {
            Ok(_) => Ok(Self { batch: Arc::clone(&batch), at }),
            Err(disagreement) => Err(disagreement.clone()),
        })
    }

    #[inline]
    pub fn get(&self) -> &Outcome {
        self.batch[self.at].as_ref().expect("a disagreement has no report that could ask")
    }
}

impl fmt::Debug for InBatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}
