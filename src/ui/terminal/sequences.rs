//! Cuts a terminal's bytes into the sequences of single keys. terminput says what each one means.

use std::time::Duration;

use crossterm::event::{Event, KeyModifiers};

use super::abilities::{Reply, STRING_REPLIES};

const ESC: u8 = 0x1b;
const BELL: u8 = 7;
const PASTE_START: &[u8] = b"\x1b[200~";
/// The parts of one sequence come closer together than this, even over a network.
const LONGEST_GAP: Duration = Duration::from_millis(100);
const LONGEST_GAP_IN_PASTE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Decoder {
    /// The start of a sequence.
    pending: Vec<u8>,
    /// The terminal's own answers, which are no keys.
    pub(super) replies: Vec<Reply>,
}

impl Decoder {
    /// `gap` is how long the terminal was silent before `bytes`. What makes no sense is dropped.
    pub(super) fn decode(&mut self, bytes: &[u8], gap: Duration) -> Vec<Event> {
        // Alt+[ is the start of a sequence that never goes on.
        if gap > if self.is_in_paste() { LONGEST_GAP_IN_PASTE } else { LONGEST_GAP } {
            self.pending.clear();
        }
        let mut events = Vec::new();
        for (index, &byte) in bytes.iter().enumerate() {
            let is_after_escape = self.pending.iter().all(|&earlier| earlier == ESC);
            let ends_reply = self.is_in_reply() && [ESC, BELL].contains(&byte);
            // No other sequence holds a control character, so that is a key of its own.
            let belongs =
                self.is_in_paste() || ends_reply || (is_after_escape && self.pending.len() < 2);
            if byte.is_ascii_control() && !belongs {
                self.pending.clear();
            }
            self.pending.push(byte);
            let may_go_on = byte == ESC && index + 1 < bytes.len();
            if !may_go_on {
                events.extend(self.take_event());
            }
        }
        events
    }

    fn is_in_paste(&self) -> bool {
        self.pending.starts_with(PASTE_START)
    }

    fn is_in_reply(&self) -> bool {
        let is_start =
            |start: &&[u8]| self.pending.iter().zip(*start).all(|(one, other)| one == other);
        self.pending.len() > 1 && STRING_REPLIES.iter().any(is_start)
    }

    fn take_event(&mut self) -> Option<Event> {
        if let Some(reply) = (!self.is_in_paste()).then(|| Reply::parse(&self.pending)).flatten() {
            self.replies.push(reply);
            self.pending.clear();
        }
        if self.pending.is_empty() || self.is_in_reply() {
            return None;
        }
        // Some terminals send Alt and an arrow as Esc and that arrow's own sequence.
        let has_alt = self.pending.starts_with(&[ESC, ESC]);
        let parsed =
            terminput::Event::parse_from(&self.pending[usize::from(has_alt)..]).transpose()?;
        self.pending.clear();
        let mut event = terminput_crossterm::to_crossterm(parsed.ok()?).ok()?;
        if let (Event::Key(key), true) = (&mut event, has_alt) {
            key.modifiers |= KeyModifiers::ALT;
        }
        Some(event)
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyCode, KeyEvent};

    use super::*;
    use crate::rng::{Rng, Seed};

    const PAUSE: Duration = Duration::from_secs(5);

    fn key(code: KeyCode, modifiers: KeyModifiers) -> Event {
        Event::Key(KeyEvent::new(code, modifiers))
    }

    #[test]
    fn an_unknown_or_unfinished_sequence_costs_no_later_key() {
        for bytes in ["\x1b[E", "\x1b[", "\x1bO", "\x1b[<128;5;5M", "\x1b[200~cut off"] {
            let mut decoder = Decoder::default();
            assert_eq!(decoder.decode(bytes.as_bytes(), PAUSE), [], "{bytes:?}");
            assert_eq!(decoder.decode(b"c", PAUSE), [key(KeyCode::Char('c'), KeyModifiers::NONE)]);
        }
    }

    #[test]
    fn escape_before_an_arrow_is_alt() {
        let events = Decoder::default().decode(b"\x1b\x1b[A\x1b", PAUSE);
        assert_eq!(
            events,
            [key(KeyCode::Up, KeyModifiers::ALT), key(KeyCode::Esc, KeyModifiers::NONE)]
        );
    }

    #[test]
    fn a_paste_and_a_letter_may_come_in_parts() {
        let mut decoder = Decoder::default();
        let parts: [&[u8]; 3] = [b"\x1b[200~a\r", b"b\x1b[201~\xc3", b"\xa9"];
        let events = parts.map(|part| decoder.decode(part, Duration::ZERO)).concat();
        assert_eq!(
            events,
            [Event::Paste("a\rb".into()), key(KeyCode::Char('é'), KeyModifiers::NONE)]
        );
    }

    #[test]
    fn no_bytes_keep_the_next_key_from_arriving() {
        let (mut decoder, mut rng) = (Decoder::default(), Rng::new(Seed(1)));
        let symbols = b"\x1b\x1b\x1b[[[O<;;:?0012M~mu\xc3\xff\r";
        for _ in 0..20_000 {
            let noise: Vec<u8> =
                (0..rng.below(12)).map(|_| symbols[rng.below(symbols.len())]).collect();
            decoder.decode(&noise, PAUSE);
            assert_eq!(decoder.decode(b"\r", PAUSE), [key(KeyCode::Enter, KeyModifiers::NONE)]);
        }
    }

    #[test]
    fn the_terminals_answers_are_told_from_the_keys_around_them_however_they_are_cut() {
        let bytes = b"a\x1b]11;rgb:ffff/8080/0\x1b\\\x1b_Gi=31;OK\x1b\\\x1b[6;18;9t\x1b[?1;0;16S\x1b[?63;4cb";
        for cut in (2..bytes.len()).filter(|&cut| bytes[cut - 1] != ESC) {
            let mut decoder = Decoder::default();
            let events =
                [&bytes[..cut], &bytes[cut..]].map(|part| decoder.decode(part, Duration::ZERO));
            assert_eq!(
                events.concat(),
                ['a', 'b'].map(|it| key(KeyCode::Char(it), KeyModifiers::NONE))
            );
            let replies = [
                Reply::Background([255, 128, 0]),
                Reply::Kitty { is_ok: true },
                Reply::Character(9, 18),
                Reply::SixelColours(16),
                Reply::Attributes { has_sixel: true },
            ];
            assert_eq!(decoder.replies, replies, "{cut}");
        }
    }
}
