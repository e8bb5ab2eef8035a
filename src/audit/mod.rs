//! Findings about whole sets.
