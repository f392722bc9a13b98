//! `corbel check`.
