//! `corbel survey`.
