//! Every command and job on boards that are not plain squares, and under general rules.

mod commands;
mod library;
mod pictures;
