//! Telling a title at the top of a file from a mistyped first line.

/// How many lines at the top of a text are its title.
///
/// A title has a real word, and nothing that `is_like_data`. Blank lines, comments and
/// underlining may come with it. If nothing follows, it is not a title but a mistake.
pub(crate) fn title_lines(text: &str, is_like_data: impl Fn(&str) -> bool) -> usize {
    let is_word = |word: &str| {
        let letters = word.chars().filter(|c| c.is_alphabetic());
        // Discs are written with X, O, B and W. A Japanese word may be one character.
        let spelt = letters.clone().any(|c| !"xobwXOBW".contains(c));
        (spelt && letters.clone().count() >= 3) || letters.into_iter().any(|c| c > '\u{2FFF}')
    };
    let mut has_title = false;
    let is_heading = |line: &str| {
        let line = line.trim();
        if line.is_empty() || line.starts_with(['#', '%']) {
            return true;
        }
        let is_prose = line.split(|c: char| !c.is_alphabetic()).any(is_word) && !is_like_data(line);
        has_title |= is_prose;
        is_prose || (has_title && !line.contains(char::is_alphanumeric) && !line.contains('{'))
    };
    let mut headings = text.lines().map(is_heading);
    headings.position(|heading| !heading).unwrap_or(0)
}
