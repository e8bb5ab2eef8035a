//! Human techniques and ratings.
