//! Parsers for the values that several commands take. An option that uses one needs `allow_hyphen_values`, or a
//! negative coordinate is taken for another option.

use corbel_engine::grid::{Bounds, Pos};

/// One coordinate, within the engine's limit.
pub fn coordinate(text: &str) -> Result<i32, String> {
    let text = text.trim();
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("{text:?} is not a whole number"));
    }
    let within = |value: &i32| (-Pos::LIMIT..=Pos::LIMIT).contains(value);
    text.parse().ok().filter(within).ok_or_else(|| format!("{text} is further from the origin than {}", Pos::LIMIT))
}

fn coordinates<const N: usize>(text: &str, form: &str) -> Result<[i32; N], String> {
    let parts: Vec<&str> =
        if text.contains(',') { text.split(',').collect() } else { text.split_whitespace().collect() };
    let parts: [&str; N] = parts.try_into().map_err(|_| format!("expected {form}"))?;
    let mut values = [0; N];
    for (value, part) in values.iter_mut().zip(parts) {
        *value = coordinate(part)?;
    }
    Ok(values)
}

/// `x,y,z`, or `x y z` as the game prints it.
pub fn pos(text: &str) -> Result<Pos, String> {
    coordinates(text, "x,y,z, such as 12,9,-4").map(Pos::from)
}

/// `x,z`.
pub fn column(text: &str) -> Result<[i32; 2], String> {
    coordinates(text, "x,z, such as -20,5")
}

/// `x,y,z:x,y,z` with the corners in any order, or a single cell.
pub fn bounds(text: &str) -> Result<Bounds, String> {
    let (from, to) = text.split_once(':').unwrap_or((text, text));
    Ok(Bounds::between(pos(from)?, pos(to)?))
}

/// The game's own seeds may be negative.
pub fn seed(text: &str) -> Result<u64, String> {
    let signed = |_| text.parse().map(i64::cast_unsigned);
    text.parse().or_else(signed).map_err(|_| "expected a whole number of up to 64 bits".into())
}
