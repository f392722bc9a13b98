//! The promises of the elastic load model.

mod plain;
mod properties;
mod recorded;
mod shapes;
mod textbook;
