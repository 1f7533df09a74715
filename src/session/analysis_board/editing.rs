//! The commands that change the record. Each change is saved before it is shown.

use super::AnalysisBoard;
use super::event::{AnalysisEvent, AnalysisRefusal};
use super::view::ShownLine;
use crate::format::event::Action;
use crate::format::record::cursor::{Cursor, Obstacle};
use crate::format::record::markup::{Markup, Symbol};
use crate::format::record::pie_rule::AssumedRule;
use crate::rules::{Cell, CellSet, Color, PieRule};
use crate::session::context::Context;
use crate::session::event::{GameEvent, Stored};
use crate::store::analyses::GameKey;
use crate::store::studies::Studies;
use crate::store::{GameAtStake, Unranked};

const MOST_UNDONE: usize = 50;

impl AnalysisBoard {
    pub(super) fn take_cell(
        &mut self,
        cell: Cell,
        context: &mut Context,
    ) -> Result<(), AnalysisRefusal> {
        match self.tool {
            Some(stone) => self.set_up(cell.into(), stone, context),
            None => self.edit(context, |cursor| cursor.play(Action::Place(cell))).map(drop),
        }
    }

    /// A swap can only have been made under the pie rule.
    pub(super) fn swap(&mut self, context: &mut Context) -> Result<(), AnalysisRefusal> {
        self.cursor.clone().play(Action::SwapPieces)?;
        self.accept_help(context)?;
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
    ) -> Result<(), AnalysisRefusal> {
        if names.is_empty() {
            self.tool = Some(stone);
            context.emit(AnalysisEvent::SettingUp(stone));
            return Ok(());
        }
        self.set_up(cells_named(names)?, stone, context)
    }

    /// `text` is a symbol's name, or none for a triangle, and then cells.
    pub(super) fn mark(
        &mut self,
        text: &str,
        context: &mut Context,
    ) -> Result<(), AnalysisRefusal> {
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        let (symbol, names) = Symbol::named(word).map_or((Symbol::Triangle, text), |it| (it, rest));
        let cells = cells_named(names).ok().filter(|cells| !cells.is_empty());
        let cells = cells.ok_or(AnalysisRefusal::Usage("mark square c3 d4"))?;
        self.set_markup(cells, Some(&Markup::Symbol(symbol)), context)
    }

    /// With no `names`, every cell.
    pub(super) fn unmark(
        &mut self,
        names: &str,
        context: &mut Context,
    ) -> Result<(), AnalysisRefusal> {
        let all = self.cursor.record().size().cells();
        self.set_markup(if names.is_empty() { all } else { cells_named(names)? }, None, context)
    }

    pub(super) fn label(
        &mut self,
        text: &str,
        context: &mut Context,
    ) -> Result<(), AnalysisRefusal> {
        let (name, label) = text.split_once(' ').ok_or(AnalysisRefusal::Usage("label c3 A"))?;
        self.set_markup(cells_named(name)?, Some(&Markup::Label(label.trim().into())), context)
    }

    fn set_markup(
        &mut self,
        cells: CellSet,
        markup: Option<&Markup>,
        context: &mut Context,
    ) -> Result<(), AnalysisRefusal> {
        self.edit(context, |cursor| cursor.mark(cells, markup).map(|()| true)).map(drop)
    }

    fn set_up(
        &mut self,
        cells: CellSet,
        stone: Option<Color>,
        context: &mut Context,
    ) -> Result<(), AnalysisRefusal> {
        let to_move = self.cursor.position().to_move();
        self.edit(context, |cursor| cursor.set_up(cells, stone, to_move).map(|()| true)).map(drop)
    }

    /// With no `name`, to the other side.
    pub(super) fn give_turn(
        &mut self,
        name: &str,
        context: &mut Context,
    ) -> Result<(), AnalysisRefusal> {
        let named =
            Color::ALL.into_iter().find(|color| color.to_string().eq_ignore_ascii_case(name));
        let other = name.is_empty().then(|| !self.cursor.position().to_move());
        let color = named.or(other).ok_or(AnalysisRefusal::NotAColor)?;
        self.edit(context, |cursor| cursor.set_up(CellSet::EMPTY, None, color).map(|()| true))
            .map(drop)
    }

    /// Adds the numbered line, or else the best one, to the record, and goes to its first move.
    pub(super) fn keep_line(
        &mut self,
        shown: Option<ShownLine>,
        context: &mut Context,
    ) -> Result<(), AnalysisRefusal> {
        let line = shown.map(|line| line.variation).or_else(|| self.line_of(0));
        let moves = line.ok_or(AnalysisRefusal::NoSuchLine)?.moves;
        let add = |cursor: &mut Cursor| {
            let added: Vec<bool> =
                moves.iter().map_while(|&played| cursor.play(played.into()).ok()).collect();
            added.iter().skip(1).for_each(|_| cursor.back());
            Ok(added.contains(&true))
        };
        self.edit(context, add).map(drop)
    }

    pub(super) fn delete(&mut self, context: &mut Context) -> Result<(), AnalysisRefusal> {
        self.edit(context, Cursor::delete)?
            .then_some(())
            .ok_or(AnalysisRefusal::NothingToDelete)?;
        context.emit(AnalysisEvent::Deleted);
        Ok(())
    }

    pub(super) fn undo(&mut self, context: &mut Context) -> Result<(), AnalysisRefusal> {
        self.cursor.undo(self.undos.pop().ok_or(AnalysisRefusal::NothingToUndo)?);
        context.stop_job(self.review_job.take());
        self.save(context);
        Ok(())
    }

    pub(super) fn toggle_rule(&mut self, context: &mut Context) {
        self.rule = AssumedRule::chosen((self.rule.rule == PieRule::Off).into());
        self.knowledge.forget_review();
        self.review = None;
        context.stop_job(self.review_job.take());
        if self.file.is_some() || self.origin.study.is_some() {
            self.save(context);
        }
        context.emit(AnalysisEvent::Rule(self.rule));
    }

    /// `change` says whether it changed the record, and so does this.
    pub(super) fn edit(
        &mut self,
        context: &mut Context,
        change: impl FnOnce(&mut Cursor) -> Result<bool, Obstacle>,
    ) -> Result<bool, AnalysisRefusal> {
        let mut cursor = self.cursor.clone();
        let is_changed = change(&mut cursor)?;
        if is_changed {
            cursor.record().to_readable_sgf().map_err(AnalysisRefusal::TooLarge)?;
            // The study that this makes would open with the engine running.
            self.accept_help(context)?;
        }
        let before = std::mem::replace(&mut self.cursor, cursor);
        if is_changed {
            if GameKey::of(before.record()) != GameKey::of(self.cursor.record()) {
                self.kept_effort = None;
                context.stop_job(self.review_job.take());
            }
            self.undos.push(self.cursor.undo_to(before));
            self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDONE));
            self.save(context);
        }
        Ok(is_changed)
    }

    /// Unranks the game that the board was opened on, if it can still be won. A person is asked first.
    pub(super) fn accept_help(&mut self, context: &mut Context) -> Result<(), AnalysisRefusal> {
        let at_stake = self.origin.at_stake().map(|listed| GameAtStake::claim(&listed.path));
        if let Some(game) = at_stake.transpose().map_err(AnalysisRefusal::CannotUnrank)?.flatten() {
            if context.is_attended && !self.has_consent {
                return Err(AnalysisRefusal::NeedsConsent);
            }
            game.unrank().map_err(AnalysisRefusal::CannotUnrank)?;
            context.emit(GameEvent::BecameUnranked(Unranked::Help));
        }
        if let Some(listed) = &mut self.origin.unfinished {
            listed.saved.unranked.get_or_insert(Unranked::Help);
        }
        Ok(())
    }

    pub(super) fn save(&mut self, context: &mut Context) {
        self.note_rule();
        let file = self.file.get_or_insert_with(|| {
            let own = self.origin.study.as_ref().map(Studies::reclaim);
            if let Some(None) = own {
                context.emit(AnalysisEvent::KeptApart);
            }
            own.flatten().unwrap_or_else(|| context.store.studies.new_file(context.now()))
        });
        let result = file.save(self.cursor.record());
        self.save_error = result.clone().err();
        self.link_study(context);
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

fn cells_named(names: &str) -> Result<CellSet, Obstacle> {
    let names = names.split([' ', ',']).filter(|name| !name.is_empty());
    names.map(|name| name.parse::<Cell>().map_err(|_| Obstacle::Unreadable(name.into()))).collect()
}
