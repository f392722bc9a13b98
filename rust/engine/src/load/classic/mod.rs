//! The classic load model: distance to ground, downhill flow and levers.
