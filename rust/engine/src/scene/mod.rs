//! Scenes: small worlds in JSON, with known outcomes.
