//! The promises of the elastic load model.

mod buckling;
mod costs;
mod edits;
mod hinges;
mod plain;
mod properties;
mod recorded;
mod shapes;
mod system;
mod textbook;
