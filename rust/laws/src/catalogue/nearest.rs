//! The name that was probably meant.

/// No real name is longer, and the work grows with the length.
const MOST_LETTERS: usize = 80;

/// The candidate that the fewest slips of the keyboard lead to; of equals, the first. Failing a close one, the
/// shortest that contains the name. Letter case makes no difference.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    candidates.into_iter().min_by_key(|candidate| remoteness(name, candidate))
}

/// A slip adds, drops or changes a letter, or swaps two neighbours.
pub(super) fn remoteness(name: &str, candidate: &str) -> (u8, usize) {
    let folded = |text: &str| text.chars().take(MOST_LETTERS).flat_map(char::to_lowercase).collect::<String>();
    let (name, candidate) = (folded(name), folded(candidate));
    let (slips, length) = (strsim::osa_distance(&name, &candidate), name.chars().count());
    if slips <= (length / 3).min(2) {
        (0, slips)
    } else if length > 2 && candidate.contains(&name) {
        (1, slips)
    } else {
        (2, slips)
    }
}
