//! `corbel storm`.
