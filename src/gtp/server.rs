//! Lines in, replies out.

use std::io::{self, BufReader, Read};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use super::analysis::STREAMING;
use super::handler::Handler;
use crate::limits::StopFlag;
use crate::system::input::read_line;

const QUEUED_COMMANDS: usize = 256;

/// Answers commands until `quit` or the end of input.
pub(crate) fn serve(mut handler: Handler, input: impl Read + Send + 'static) -> io::Result<()> {
    let (sender, commands) = sync_channel(QUEUED_COMMANDS);
    thread::Builder::new().spawn(move || listen(input, &sender))?;
    for (line, stop) in commands {
        let words: Vec<&str> = line.split_whitespace().collect();
        let (id, words) = match words.split_first() {
            Some((id, rest)) if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
            _ => ("", &words[..]),
        };
        handler.stream.expect_reply(id);
        let (sign, text) = match handler.answer(words, stop) {
            Ok(text) => ('=', text),
            Err(text) => ('?', text),
        };
        handler.stream.reply(sign, &text)?;
        if handler.has_quit() {
            break;
        }
    }
    Ok(())
}

/// Runs on its own thread, so that `# interrupt` is seen during a search.
fn listen(input: impl Read, commands: &SyncSender<(String, StopFlag)>) {
    let mut input = BufReader::new(input);
    let mut stop = StopFlag::default();
    let mut is_streaming = false;
    loop {
        let line = read_line(&mut input);
        // Any input ends a command that streams, and so does the end of input.
        if std::mem::take(&mut is_streaming) {
            std::mem::take(&mut stop).raise();
        }
        let Some(mut line) = line else {
            return;
        };
        // The protocol drops every control character but the tab, which is white space.
        line.retain(|symbol| symbol == '\t' || !symbol.is_control());
        let (command, comment) = line.split_once('#').unwrap_or((&line, ""));
        if !command.trim().is_empty() {
            let mut first_words = command.split_whitespace().take(2);
            is_streaming = first_words
                .any(|word| STREAMING.iter().any(|name| name.eq_ignore_ascii_case(word)));
            if commands.send((command.to_owned(), stop.clone())).is_err() {
                return;
            }
        } else if comment.trim() == "interrupt" {
            // Later commands get a new flag, so a late interruption cannot reach them.
            std::mem::take(&mut stop).raise();
        }
    }
}
