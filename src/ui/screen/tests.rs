use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::column::Column;
use super::layout::{BoardPlace, Layout, Needs};
use super::look::{Look, Palette};
use super::scene::Scene;
use crate::draw::marks::{Marks, Tint};
use crate::rng::{Rng, Seed};
use crate::rules::{CellSet, Size};
use crate::session::event::{Board, Event};
use crate::testing::random_position;
use crate::ui::message::Message;

const NEEDS: Needs = Needs { messages: 5, extras: 0 };
const USUAL: Rect = Rect::new(0, 0, 80, 24);

fn scene(size: Size) -> Scene {
    let position = random_position(size, size.side(), &mut Rng::new(Seed(1)));
    let marks = Marks::of_position(&position).with_area(position.free(), Tint::Good, "free");
    let mut scene = Scene::default();
    scene.take(&Event::Board(Box::new(Board { position, marks })), None);
    scene.messages.push(Message::plain("AI claims cell S19."));
    scene.question = Message::plain("A question that is longer than a narrow window is wide > ");
    scene
}

fn drawn(scene: &Scene, window: Rect, look: Look) -> String {
    let mut buffer = Buffer::empty(window);
    let prompt = scene.draw(&mut buffer, look, None).prompt;
    if !prompt.is_empty() {
        scene.draw_question(&mut buffer, prompt, look);
    }
    buffer.content.iter().map(|cell| cell.symbol()).collect()
}

#[test]
fn every_size_is_whole_in_80_by_24_with_the_last_move_and_the_prompt() {
    for size in Size::all() {
        for palette in [Palette::None, Palette::Full] {
            let text = drawn(&scene(size), USUAL, Look { palette, has_unicode: true });
            let free = text.matches(Tint::Good.symbol()).count();
            assert_eq!(free, size.area() - size.side() + 1, "{size}: one is in the key");
            assert!(text.contains("AI claims cell S19.") && text.contains("wide >"), "{size}");
        }
    }
}

#[test]
fn a_click_on_any_part_of_a_cells_middle_line_finds_that_cell() {
    for (size, window) in
        Size::all().flat_map(|size| [(size, USUAL), (size, Rect::new(0, 0, 240, 66))])
    {
        let BoardPlace::Text(grid) = Layout::fit(window, size, NEEDS, None).unwrap().board else {
            panic!("it is a picture");
        };
        for cell in size.cells() {
            let centre = grid.centre(cell);
            for x in centre.x + 1 - grid.scale..centre.x + grid.scale {
                assert_eq!(
                    grid.cell_at((x, centre.y).into()),
                    Some(cell),
                    "{size} at {}",
                    grid.scale
                );
            }
        }
    }
}

#[test]
fn a_click_can_reach_every_cell_of_a_picture() {
    for (size, window) in
        Size::all().flat_map(|size| [(size, USUAL), (size, Rect::new(0, 0, 120, 40))])
    {
        let board = Layout::fit(window, size, NEEDS, Some((9, 18))).unwrap().board;
        let cells: CellSet = window.positions().filter_map(|place| board.cell_at(place)).collect();
        assert_eq!(cells, size.cells(), "{size} in {window}");
    }
}

#[test]
fn text_has_36_columns_beside_or_below_any_board_that_could_be_smaller() {
    for (size, width) in Size::all().flat_map(|size| (70..200).step_by(5).map(move |it| (size, it)))
    {
        for (height, character) in
            [(24, None), (40, None), (24, Some((9, 18))), (50, Some((9, 18)))]
        {
            let Some(layout) = Layout::fit(Rect::new(0, 0, width, height), size, NEEDS, character)
            else {
                continue;
            };
            let has_room = |column: Column| column.width() >= 36 && column.height() >= 5;
            let is_smallest = matches!(layout.board, BoardPlace::Text(grid) if grid.scale == 1);
            assert!(
                is_smallest || has_room(layout.side) || has_room(layout.below),
                "{size} {width}x{height}"
            );
        }
    }
}

#[test]
fn any_window_shows_the_board_or_says_that_it_is_too_small_and_ascii_stays_ascii() {
    for size in [Size::of::<2>(), Size::of::<5>(), Size::MAX] {
        let (scene, (least_width, least_height)) = (scene(size), Layout::smallest_window(size));
        for width in (0..130).step_by(7).chain([least_width - 1, least_width]) {
            for height in (0..44).step_by(3).chain([least_height - 1, least_height]) {
                let window = Rect::new(0, 0, width, height);
                drawn(&scene, window, Look { palette: Palette::Full, has_unicode: true });
                let text =
                    drawn(&scene, window, Look { palette: Palette::Sixteen, has_unicode: false });
                let fits = width >= least_width && height >= least_height;
                assert!(text.is_ascii() && text.contains('*') == fits, "{size} in {window}");
                assert!(
                    fits || width < 30 || height < 5 || text.contains("too small"),
                    "{size} in {window}"
                );
            }
        }
    }
}

#[test]
fn without_colour_the_key_leaves_out_a_tint_that_has_no_symbol_to_show() {
    let mut scene = scene(Size::STANDARD);
    let Board { position, marks } = scene.board.as_mut().unwrap();
    *marks = Marks::default().with_area(position.free(), Tint::Heat(0), "under 20%");
    marks.labels.extend(position.free().iter().map(|cell| (cell, "1".to_owned())));
    let has_key =
        |palette| drawn(&scene, USUAL, Look { palette, has_unicode: true }).contains("under 20%");
    assert!(has_key(Palette::Full) && !has_key(Palette::None));
}

#[test]
fn messages_that_overflow_the_lines_below_the_board_go_beside_it() {
    let mut scene = scene(Size::of::<5>());
    scene.messages = (1..=8).map(|number| Message::plain(format!("Message {number}."))).collect();
    let look = Look { palette: Palette::Full, has_unicode: true };
    let text = drawn(&scene, Rect::new(0, 0, 120, 40), look);
    assert_eq!(text.matches("Message").count(), 8);
}
