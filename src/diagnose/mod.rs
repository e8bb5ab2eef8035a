//! Why a puzzle is not unique.
