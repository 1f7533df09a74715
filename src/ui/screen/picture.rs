//! The board as a picture, on a terminal that can show one.

use std::fmt::Write as _;
use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use crossterm::cursor::{Hide, MoveTo, RestorePosition, SavePosition, Show};
use crossterm::queue;
use crossterm::style::Print;
use icy_sixel::{EncodeOptions, sixel_encode};
use ratatui::layout::Rect;
use resvg::tiny_skia::Pixmap;

use crate::draw::picture::png::Renderer;
use crate::draw::picture::tiles::{Canvas, Tiles};
use crate::rules::Cell;
use crate::session::event::Board;
use crate::ui::terminal::abilities::{Graphics, Protocol};

/// The tiles across and down. xterm keeps sixteen pictures at most.
const TILES: (u16, u16) = (5, 3);
/// After so long, the keys are seen to before the next tile.
const LONGEST_TURN: Duration = Duration::from_millis(10);
/// The most that kitty takes at once.
const KITTY_CHUNK: usize = 4096;

pub(super) struct Picture {
    renderer: Renderer,
    /// The SVG of each tile that the terminal shows.
    shown: Vec<String>,
    /// The tiles that differ from that, each with its number, its place and its SVG.
    waiting: Vec<(usize, Rect, String)>,
}

impl Picture {
    pub(super) fn new() -> Self {
        Self { renderer: Renderer::new(false), shown: Vec::new(), waiting: Vec::new() }
    }

    /// The window has been cleared.
    pub(super) fn forget(&mut self) {
        (self.shown, self.waiting) = Default::default();
    }

    pub(super) fn update(
        &mut self,
        (board, cursor): (&Board, Option<Cell>),
        (area, canvas): (Rect, Canvas),
        graphics: Graphics,
    ) {
        let look = (graphics.theme, graphics.background);
        let tiles = Tiles::new((&board.position, &board.marks), cursor, canvas, look);
        let (width, height) = graphics.character;
        let part =
            |index: u16, parts: u16, whole: u16| index * whole / parts..(index + 1) * whole / parts;
        let pixels = |part: &std::ops::Range<u16>, each: u16| {
            u32::from(part.start) * u32::from(each)..u32::from(part.end) * u32::from(each)
        };
        self.shown.resize((TILES.0 * TILES.1).into(), String::new());
        self.waiting.clear();
        for number in (0..TILES.0 * TILES.1).rev() {
            let across = part(number % TILES.0, TILES.0, area.width);
            let down = part(number / TILES.0, TILES.1, area.height);
            let svg = tiles.tile(pixels(&across, width), pixels(&down, height));
            let (x, y) = (area.x + across.start, area.y + down.start);
            let place = Rect::new(x, y, across.len() as u16, down.len() as u16);
            if !place.is_empty() && svg != self.shown[usize::from(number)] {
                self.waiting.push((number.into(), place, svg));
            }
        }
    }

    /// Sends some of the waiting tiles, and returns whether that was all.
    pub(super) fn send(&mut self, protocol: Protocol) -> Result<bool> {
        let (started, mut out) = (Instant::now(), Vec::new());
        while started.elapsed() < LONGEST_TURN
            && let Some((number, place, svg)) = self.waiting.pop()
        {
            let code = encode(&self.renderer.render(&svg)?, protocol, number, place)?;
            queue!(
                out,
                SavePosition,
                Hide,
                MoveTo(place.x, place.y),
                Print(code),
                RestorePosition,
                Show
            )?;
            self.shown[number] = svg;
        }
        stdout().write_all(&out).and_then(|()| stdout().flush())?;
        Ok(self.waiting.is_empty())
    }
}

fn encode(pixels: &Pixmap, protocol: Protocol, number: usize, place: Rect) -> Result<String> {
    let Rect { width, height, .. } = place;
    Ok(match protocol {
        Protocol::Sixel { colours } => {
            let options =
                EncodeOptions { max_colors: colours, diffusion: 0.0, ..Default::default() };
            sixel_encode(
                pixels.data(),
                pixels.width() as usize,
                pixels.height() as usize,
                &options,
            )?
        }
        Protocol::ITerm2 => {
            let (png, mut code) = (pixels.encode_png()?, String::from("\x1b]1337;File=inline=1;"));
            write!(
                code,
                "size={};width={width};height={height};preserveAspectRatio=0:",
                png.len()
            )?;
            code + &BASE64_STANDARD.encode(png) + "\x07"
        }
        Protocol::Kitty => {
            // A picture takes the place of the one with its number.
            let mut keys = format!("a=T,f=100,q=2,C=1,i={},p=1,c={width},r={height},", number + 1);
            let (png, mut code) = (pixels.encode_png()?, String::new());
            let mut chunks = png.chunks(KITTY_CHUNK / 4 * 3).peekable();
            while let Some(chunk) = chunks.next() {
                let (has_more, data) =
                    (u8::from(chunks.peek().is_some()), BASE64_STANDARD.encode(chunk));
                write!(code, "\x1b_G{}m={has_more};{data}\x1b\\", std::mem::take(&mut keys))?;
            }
            code
        }
    })
}
