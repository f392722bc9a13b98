//! The elastic load model: rigid blocks joined by springs.
