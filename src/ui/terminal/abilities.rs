//! What the terminal says of itself: its background, and how it takes pictures.
//!
//! The answers come in among the keys, so nothing waits for a terminal that gives none.

use std::env;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::draw::diagram::Theme;
use crate::ui::output::print;

const BACKGROUND: &str = "\x1b]11;?\x1b\\";
/// Whether it takes kitty's pictures, the pixels of a character, and how many colours a sixel may have.
const PICTURES: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[16t\x1b[?1;1;0S";
/// Every terminal answers this, and so it goes last.
const ATTRIBUTES: &str = "\x1b[c";
/// Keys are held back for so long at most, or an answer might reach whatever reads them next.
const LONGEST_WAIT: Duration = Duration::from_millis(80);
/// What sixel terminals that do not say agree on.
const USUAL_CHARACTER: (u16, u16) = (10, 20);

/// The starts of the answers that end in a terminator of their own.
#[cfg(unix)]
pub(super) const STRING_REPLIES: [&[u8]; 2] = [b"\x1b]11;", b"\x1b_G"];

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(unix), expect(dead_code, reason = "a console is not asked"))]
pub(in crate::ui) enum Reply {
    Background([u8; 3]),
    Kitty { is_ok: bool },
    Character(u16, u16),
    SixelColours(u16),
    Attributes { has_sixel: bool },
    Unusable,
}

#[cfg(unix)]
impl Reply {
    /// `None` unless `bytes` are one whole answer.
    pub(super) fn parse(bytes: &[u8]) -> Option<Self> {
        let text = std::str::from_utf8(bytes).ok()?.strip_prefix('\x1b')?;
        if let Some(body) = text.strip_suffix("\x1b\\").or(text.strip_suffix('\x07')) {
            return Some(match body.split_once("rgb") {
                _ if body.starts_with("_G") => Self::Kitty { is_ok: body.ends_with(";OK") },
                Some((_, levels)) => colour(levels).map_or(Self::Unusable, Self::Background),
                None => Self::Unusable,
            });
        }
        let (body, last) = text.strip_prefix('[')?.split_at_checked(text.len().checked_sub(2)?)?;
        let numbers = body.trim_start_matches('?').split(';').map(|it| it.parse().unwrap_or(0));
        match (body.starts_with('?'), &Vec::<u16>::from_iter(numbers)[..], last) {
            (true, [_, abilities @ ..], "c") => {
                Some(Self::Attributes { has_sixel: abilities.contains(&4) })
            }
            (true, &[1, 0, colours], "S") => Some(Self::SixelColours(colours)),
            (false, &[6, height @ 1..=200, width @ 1..=200], "t") => {
                Some(Self::Character(width, height))
            }
            (true, _, "S") | (false, _, "t") => Some(Self::Unusable),
            _ => None,
        }
    }
}

/// `:ffff/ffff/ffff`, with one to four digits each.
#[cfg(unix)]
fn colour(text: &str) -> Option<[u8; 3]> {
    let level = |digits: &str| u8::from_str_radix(digits.repeat(2).get(..2)?, 16).ok();
    let mut levels = text.split_once(':')?.1.split('/').map(level);
    Some([levels.next()??, levels.next()??, levels.next()??])
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ui) enum Protocol {
    Kitty,
    ITerm2,
    Sixel { colours: u16 },
}

/// How to put a picture on the terminal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ui) struct Graphics {
    pub(in crate::ui) protocol: Protocol,
    /// The width and the height of one, in pixels.
    pub(in crate::ui) character: (u16, u16),
    pub(in crate::ui) theme: Theme,
    pub(in crate::ui) background: [u8; 3],
}

#[derive(Default)]
pub(in crate::ui) struct Abilities {
    asked: Option<Instant>,
    has_answered: bool,
    background: Option<[u8; 3]>,
    has_kitty: bool,
    has_sixel: bool,
    sixel_colours: Option<u16>,
    character: Option<(u16, u16)>,
}

impl Abilities {
    /// Asks once. The terminal must be in raw mode, or it would show its own answers.
    pub(in crate::ui) fn ask(&mut self) -> Result<()> {
        let is_asked = cfg!(unix) && console::colors_enabled() && variable("TERM") != "linux";
        if self.asked.is_some() || !is_asked {
            return Ok(());
        }
        self.asked = Some(Instant::now());
        let pictures = if is_multiplexed() { "" } else { PICTURES };
        // A terminal that does not know a question may print a part of it.
        print(&format!("\x1b7{BACKGROUND}{pictures}{ATTRIBUTES}\x1b8\x1b[K"))
    }

    /// Until when keys are held back, if they still are.
    pub(in crate::ui) fn awaited_until(&self) -> Option<Instant> {
        Some(self.asked? + LONGEST_WAIT)
            .filter(|&until| !self.has_answered && Instant::now() < until)
    }

    pub(in crate::ui) fn learn(&mut self, reply: Reply) {
        match reply {
            Reply::Background(levels) => self.background = Some(levels),
            Reply::Kitty { is_ok } => self.has_kitty = is_ok,
            Reply::Character(width, height) => self.character = Some((width, height)),
            Reply::SixelColours(colours) => self.sixel_colours = Some(colours),
            Reply::Attributes { has_sixel } => {
                (self.has_sixel, self.has_answered) = (has_sixel, true);
            }
            Reply::Unusable => {}
        }
    }

    /// By its answer, or else by `COLORFGBG`.
    pub(in crate::ui) fn theme(&self) -> Option<Theme> {
        let is_light = match self.background.map(|levels| levels.map(u32::from)) {
            Some([red, green, blue]) => 3 * red + 6 * green + blue > 10 * 128,
            None => matches!(variable("COLORFGBG").rsplit(';').next()?.parse().ok()?, 7 | 9..=15),
        };
        Some(if is_light { Theme::Light } else { Theme::Dark })
    }

    /// `None` if it shows no pictures, or has not said so yet.
    pub(in crate::ui) fn graphics(&self) -> Option<Graphics> {
        let is_iterm2 = || {
            ["iTerm.app", "WezTerm"].contains(&&*variable("TERM_PROGRAM"))
                || variable("LC_TERMINAL") == "iTerm2"
        };
        let protocol = match self {
            _ if !self.has_answered || is_multiplexed() => return None,
            _ if is_iterm2() && variable("TERM") != "xterm-kitty" => Protocol::ITerm2,
            Self { has_kitty: true, .. } => Protocol::Kitty,
            Self { has_sixel: true, sixel_colours, .. } => {
                Protocol::Sixel { colours: sixel_colours.unwrap_or(u16::MAX).clamp(16, 64) }
            }
            _ => return None,
        };
        // Unlike the answer, this follows a change of font.
        let measured = crossterm::terminal::window_size().ok().and_then(|window| {
            Some((
                window.width.checked_div(window.columns)?,
                window.height.checked_div(window.rows)?,
            ))
        });
        let measured = measured
            .filter(|&(width, height)| [width, height].iter().all(|side| (1..=200).contains(side)));
        let theme = self.theme().unwrap_or_default();
        let usual = if theme == Theme::Dark { [26; 3] } else { [255; 3] };
        Some(Graphics {
            protocol,
            character: measured.or(self.character).unwrap_or(USUAL_CHARACTER),
            theme,
            background: self.background.unwrap_or(usual),
        })
    }
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

/// tmux and screen answer for themselves, whatever the terminal around them can show.
fn is_multiplexed() -> bool {
    ["tmux", "screen"].iter().any(|name| variable("TERM").starts_with(name))
        || ["TMUX", "STY"].iter().any(|name| !variable(name).is_empty())
}
