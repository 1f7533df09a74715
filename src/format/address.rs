//! Addresses of pages that show a game without holding its moves.

/// What to do instead, for each site whose addresses people try.
const SITES: [(&str, &str); 4] = [
    ("playhex.org", "download the game's SGF from PlayHex, or copy its HexWorld link"),
    ("littlegolem.", "download the game's SGF from Little Golem"),
    ("hexworld.org", "copy the whole link, with the '#' and all that follows it"),
    ("trmph.com", "copy the board's link, with the '#' and all that follows it"),
];
const OTHER_SITE: &str = "download the game's SGF; only HexWorld and trmph links can be read";

/// If `word` is a web address, with or without its `https://`, says what to do instead.
pub(crate) fn advice(word: &str) -> Option<String> {
    let word = word.to_ascii_lowercase();
    let has_scheme = word.contains("://");
    let host = word.trim_start_matches("www.");
    let is_site = |name| if has_scheme { word.contains(name) } else { host.starts_with(name) };
    let known = SITES.iter().find(|(name, _)| is_site(name) && word.contains('/'));
    let remedy = known.map(|(_, remedy)| *remedy).or(has_scheme.then_some(OTHER_SITE))?;
    Some(format!("this address holds no moves: {remedy}"))
}
