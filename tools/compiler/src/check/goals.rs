//! What a `goal` has beyond an invariant: its trigger, its time, and a word to count that down in.

use super::Checker;
use super::types::Type;
use crate::limits::{MAX_ENTITY_WORDS, MAX_GLOBAL_WORDS, MAX_GOAL_FRAMES};
use crate::source::Span;
use crate::syntax::ast::{self, Term};
use crate::tree::{Base, Deadline, Expression, KIND_FIELD, Kinds, LocalId, Place};

const TRUE: Expression = Expression::Constant(1);
const FALSE: Expression = Expression::Constant(0);

impl<'a> Checker<'a> {
    pub(super) fn deadline(
        &mut self,
        syntax: &'a ast::Deadline,
        each: Option<&(LocalId, Kinds)>,
        name: Span,
    ) -> Option<Deadline> {
        let trigger =
            syntax.trigger.as_ref().map_or(Some(TRUE), |term| self.stored_word(term, Type::BOOL));
        let frames = self.goal_frames(&syntax.frames);
        let countdown = self.countdown(each.map(|(entity, _)| *entity), name);
        let applies = match each {
            Some((entity, Kinds::Only(kinds))) => is_of_kinds(*entity, kinds),
            _ => TRUE,
        };
        Some(Deadline { trigger: trigger?, frames: frames?, countdown: countdown?, applies })
    }

    fn goal_frames(&mut self, term: &'a Term) -> Option<u32> {
        let frames = self.constant_integer(term, None, "a goal's number of frames")?;
        let help = format!("choose a number from 0 to {MAX_GOAL_FRAMES}");
        if frames < 0 {
            return self.report.fail(term.span, "a goal cannot be due before its condition", help);
        }
        self.report.within(
            term.span,
            frames as usize,
            MAX_GOAL_FRAMES,
            "frames for a goal",
            &help,
        )?;
        Some(frames as u32)
    }

    /// A new word after all that are declared, so that no name moves.
    fn countdown(&mut self, entity: Option<LocalId>, name: Span) -> Option<Place> {
        let (countdown, limit, what) = match entity {
            Some(entity) => {
                let countdown = field(entity, self.program.entity_words());
                self.program.goal_fields += 1;
                (countdown, MAX_ENTITY_WORDS, "words in an entity")
            }
            None => {
                let countdown = Place::at(Base::Globals, self.program.global_words());
                self.program.goal_globals += 1;
                (countdown, MAX_GLOBAL_WORDS, "words of globals")
            }
        };
        let help = "each goal takes one, to count its frames in";
        self.report.within(name, countdown.offset as usize + 1, limit, what, help)?;
        Some(countdown)
    }
}

fn is_of_kinds(entity: LocalId, kinds: &[u16]) -> Expression {
    let runs = kinds.chunk_by(|kind, next| next - kind == 1);
    let cases = runs.map(|run| (run[0].into(), run[run.len() - 1].into())).collect();
    let kind = Expression::Read(field(entity, KIND_FIELD));
    Expression::Match(Box::new(kind), vec![(cases, TRUE)], Box::new(FALSE))
}

fn field(entity: LocalId, offset: u32) -> Place {
    Place::at(Base::Entity(Box::new(Expression::Read(Place::at(Base::Local(entity), 0)))), offset)
}
