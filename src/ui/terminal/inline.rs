//! A question on the line below whatever the terminal shows.

use std::time::Instant;

use anyhow::Result;
use console::{Term, measure_text_width};

use super::input::{LineInput, Request, Typed};
use super::raw::{Extent, RawMode};
use crate::session::CommandTable;
use crate::ui::output::print;

/// `None` if `deadline` comes first.
pub(super) fn ask(
    input: &mut LineInput,
    question: &str,
    commands: Option<&CommandTable>,
    deadline: Option<Instant>,
) -> Result<Option<Typed>> {
    let mode = RawMode::enter(Extent::Keyboard)?;
    let room = usize::from(Term::stdout().size().1)
        .saturating_sub(measure_text_width(question) + 1)
        .max(8);
    let mut shown = View::default();
    input.set_text("");
    print(question)?;
    let answer = loop {
        let patience = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let Some(event) = mode.next_event(patience)? else {
            break None;
        };
        match event.as_key_press_event().and_then(|key| input.press(key, commands)) {
            Some(Request::Answer(typed)) => break Some(typed),
            Some(Request::Suspend) => {
                mode.suspend()?;
                print(&format!("\r{question}"))?;
                shown = View::default();
            }
            None => {}
        }
        let view = input.view(room);
        print(&redraw(&shown, &view))?;
        shown = view;
    };
    print("\r\n").map(|()| answer)
}

/// Visible text, and the cursor's column in it.
type View = (String, usize);

/// What to print to turn one view into the next. A screen reader hears only what was added, and
/// there are no escape codes, which a Windows console shows as text under NO_COLOR.
fn redraw(old: &View, new: &View) -> String {
    let left = |columns: usize| "\x08".repeat(columns);
    let after_cursor = |(text, cursor): &View| measure_text_width(text).saturating_sub(*cursor);
    match new.0.strip_prefix(&old.0) {
        Some(typed) if after_cursor(old) == 0 && after_cursor(new) == 0 => typed.to_owned(),
        _ => {
            let stale = measure_text_width(&old.0).saturating_sub(measure_text_width(&new.0));
            [left(old.1), new.0.clone(), " ".repeat(stale), left(stale + after_cursor(new))]
                .concat()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_redrawn_without_escape_codes() {
        let (old, new) = (("save 李李".to_owned(), 4), ("sa 李".to_owned(), 2));
        let redrawn = redraw(&old, &new);
        let mut screen = vt100::Parser::default();
        screen.process((redraw(&View::default(), &old) + &redrawn).as_bytes());
        assert_eq!(screen.screen().contents().trim_end(), "sa 李");
        assert_eq!(screen.screen().cursor_position(), (0, 2));
        assert!(!redrawn.contains('\x1b'));
    }
}
