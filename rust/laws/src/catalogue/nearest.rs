//! The name that was probably meant.

/// No real name is longer, and the work grows with the length.
const MOST_LETTERS: usize = 80;

/// The candidate that the fewest slips of the keyboard lead to; of equals, the first. Failing a close one, the
/// shortest that contains the name. Letter case makes no difference.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    candidates.into_iter().min_by_key(|candidate| remoteness(name, candidate))
}

pub(super) fn remoteness(name: &str, candidate: &str) -> (u8, usize) {
    let letters = |text: &str| text.chars().take(MOST_LETTERS).flat_map(char::to_lowercase).collect::<Vec<_>>();
    let (name, candidate) = (letters(name), letters(candidate));
    let slips = slip_count(&name, &candidate);
    if slips <= (name.len() / 3).min(2) {
        (0, slips)
    } else if name.len() > 2 && candidate.windows(name.len()).any(|part| part == name) {
        (1, slips)
    } else {
        (2, slips)
    }
}

/// A slip adds, drops or changes a letter, or swaps two neighbours.
fn slip_count(a: &[char], b: &[char]) -> usize {
    let mut counts: Vec<Vec<usize>> = (0..=a.len()).map(|i| (i..=i + b.len()).collect()).collect();
    for i in 0..a.len() {
        for j in 0..b.len() {
            let changed = counts[i][j] + usize::from(a[i] != b[j]);
            let mut least = changed.min(counts[i][j + 1] + 1).min(counts[i + 1][j] + 1);
            if i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j] {
                least = least.min(counts[i - 1][j - 1] + 1);
            }
            counts[i + 1][j + 1] = least;
        }
    }
    counts[a.len()][b.len()]
}
