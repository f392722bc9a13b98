//! SI formulas and material presets.
