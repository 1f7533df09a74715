//! The commands that change the record. Each change is saved before it is shown.

use super::event::{StudyEvent, StudyRefusal};
use super::line::ShownLine;
use super::state::StudySession;
use crate::format::event::Action;
use crate::format::record::cursor::{Cursor, Obstacle};
use crate::format::record::pie_rule::AssumedRule;
use crate::rules::{Cell, CellSet, Color, PieRule};
use crate::session::context::Context;
use crate::session::event::{GameEvent, Stored};
use crate::store::{GameFile, Unranked};

const MOST_UNDONE: usize = 50;

impl StudySession {
    pub(super) fn take_cell(
        &mut self,
        cell: Cell,
        context: &mut Context,
    ) -> Result<(), StudyRefusal> {
        match self.tool {
            Some(stone) => self.set_up(cell.into(), stone, context),
            None => self.edit(context, |cursor| cursor.play(Action::Place(cell))).map(drop),
        }
    }

    /// A swap can only have been made under the pie rule.
    pub(super) fn swap(&mut self, context: &mut Context) -> Result<(), StudyRefusal> {
        self.cursor.clone().play(Action::SwapPieces)?;
        if self.rule.rule == PieRule::Off {
            self.toggle_rule(context);
        }
        self.edit(context, |cursor| cursor.play(Action::SwapPieces)).map(drop)
    }

    /// With no `names`, every cell that is typed or clicked from now on gets `stone`.
    pub(super) fn place(
        &mut self,
        names: &str,
        stone: Option<Color>,
        context: &mut Context,
    ) -> Result<(), StudyRefusal> {
        if names.is_empty() {
            self.tool = Some(stone);
            context.emit(StudyEvent::SettingUp(stone));
            return Ok(());
        }
        let names = names.split([' ', ',']).filter(|name| !name.is_empty());
        let cells = names
            .map(|name| name.parse::<Cell>().map_err(|_| Obstacle::Unreadable(name.to_owned())));
        self.set_up(cells.collect::<Result<_, _>>()?, stone, context)
    }

    fn set_up(
        &mut self,
        cells: CellSet,
        stone: Option<Color>,
        context: &mut Context,
    ) -> Result<(), StudyRefusal> {
        let to_move = self.cursor.position().to_move();
        self.edit(context, |cursor| cursor.set_up(cells, stone, to_move).map(|()| true)).map(drop)
    }

    /// With no `name`, to the other side.
    pub(super) fn give_turn(
        &mut self,
        name: &str,
        context: &mut Context,
    ) -> Result<(), StudyRefusal> {
        let named =
            Color::ALL.into_iter().find(|color| color.to_string().eq_ignore_ascii_case(name));
        let other = name.is_empty().then(|| !self.cursor.position().to_move());
        let color = named.or(other).ok_or(StudyRefusal::NotAColor)?;
        self.edit(context, |cursor| cursor.set_up(CellSet::EMPTY, None, color).map(|()| true))
            .map(drop)
    }

    /// Adds the numbered line, or else the best one, to the record, and goes to its first move.
    pub(super) fn keep_line(
        &mut self,
        shown: Option<ShownLine>,
        context: &mut Context,
    ) -> Result<(), StudyRefusal> {
        let line = shown.map(|line| line.variation).or_else(|| self.line_of(0));
        let moves = line.ok_or(StudyRefusal::NoSuchLine)?.moves;
        let add = |cursor: &mut Cursor| {
            let added: Vec<bool> =
                moves.iter().map_while(|&played| cursor.play(played.into()).ok()).collect();
            added.iter().skip(1).for_each(|_| cursor.back());
            Ok(added.contains(&true))
        };
        self.edit(context, add).map(drop)
    }

    pub(super) fn delete(&mut self, context: &mut Context) -> Result<(), StudyRefusal> {
        self.edit(context, Cursor::delete)?.then_some(()).ok_or(StudyRefusal::NothingToDelete)?;
        context.emit(StudyEvent::Deleted);
        Ok(())
    }

    pub(super) fn undo(&mut self, context: &mut Context) -> Result<(), StudyRefusal> {
        self.cursor = self.earlier.pop().ok_or(StudyRefusal::NothingToUndo)?;
        self.is_review_begun = false;
        self.save(context);
        Ok(())
    }

    pub(super) fn toggle_rule(&mut self, context: &mut Context) {
        self.rule = AssumedRule::chosen((self.rule.rule == PieRule::Off).into());
        self.knowledge.forget_review();
        self.is_review_begun = false;
        if self.file.is_some() || self.origin.study.is_some() {
            self.save(context);
        }
        context.emit(StudyEvent::Rule(self.rule));
    }

    /// `change` says whether it changed the record, and so does this.
    pub(super) fn edit(
        &mut self,
        context: &mut Context,
        change: impl FnOnce(&mut Cursor) -> Result<bool, Obstacle>,
    ) -> Result<bool, StudyRefusal> {
        let mut cursor = self.cursor.clone();
        let is_changed = change(&mut cursor)?;
        // The study that this makes would open with the engine running.
        if is_changed {
            self.accept_help(context)?;
        }
        let before = std::mem::replace(&mut self.cursor, cursor);
        if is_changed {
            self.is_review_begun &= before.record().events().eq(self.cursor.record().events());
            self.earlier.push(before);
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDONE));
            self.save(context);
        }
        Ok(is_changed)
    }

    /// Unranks the game that the board was opened on, if it can still be won.
    pub(super) fn accept_help(&mut self, context: &mut Context) -> Result<(), StudyRefusal> {
        let Some(listed) = &self.origin.unfinished else {
            return Ok(());
        };
        if GameFile::mark_helped(&listed.path).map_err(StudyRefusal::CannotUnrank)? {
            context.emit(GameEvent::BecameUnranked(Unranked::Help));
        }
        Ok(())
    }

    pub(super) fn save(&mut self, context: &mut Context) {
        self.note_rule();
        let claim = || context.store.studies.claim(self.origin.study.as_deref(), context.now());
        let file = self.file.take().map_or_else(claim, Ok);
        let result = file.and_then(|file| self.file.insert(file).save(self.cursor.record()));
        self.save_error = result.clone().err();
        context.report_saving(Stored::Study, result);
    }

    /// Writes a rule that was chosen into the record, so that it is known when that is opened again.
    pub(super) fn note_rule(&mut self) {
        let record = self.cursor.record();
        if self.rule.rule != record.stated_rule().unwrap_or_else(|| record.assumed_rule().rule) {
            self.cursor.record_mut().state_rule(self.rule.rule);
        }
    }
}
