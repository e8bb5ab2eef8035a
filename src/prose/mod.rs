//! What words say about rules.
