//! `corbel scene`.
