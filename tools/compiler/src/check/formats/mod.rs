//! Describes each script format for the tools. Its code has been checked already, as the functions that it was expanded to.

mod effects;
mod formulas;
mod typed;

use super::Checker;
use super::declarations::Symbol;
use super::scope::Context;
use crate::script_format::{
    Entries, Format, Formula, Layout, Length, Number, Op, Operand, Operator, Stack, Storage,
    Thread, Variable,
};
use crate::syntax::ast::{Declaration, Form, Range, Term};
use crate::syntax::script::ast as written;
use crate::vocabulary::GroupId;
use formulas::Scope;

impl<'a> Checker<'a> {
    pub(super) fn describe_formats(&mut self, declarations: &[&'a Declaration]) {
        self.context = Context::default();
        for declaration in declarations {
            if let Declaration::Script(script) = declaration {
                let format = self.format(script);
                self.program.formats.extend(format);
            }
        }
    }

    fn format(&mut self, script: &'a written::Script) -> Option<Format> {
        let header = Scope::of(&script.header, &[]);
        let stacks = script.stacks.iter().map(|stack| {
            Some(Stack {
                name: stack.name.text.clone(),
                depth: self.count_of(&stack.depth, "a stack's depth")?,
            })
        });
        let format = Format {
            stacks: stacks.collect::<Option<_>>()?,
            name: script.name.text.clone(),
            data: script.data.text.clone(),
            limit: self.count_of(&script.limit, "a format's `max`")?,
            thread: self.thread(&script.thread.place)?,
            header: self.operands_from(0, &header)?,
            opcode: header.number_of(written::OPCODE)?,
            size: self.optional_formula(script.size.as_ref(), &header)?,
            ops: script.ops.iter().map(|op| self.op(script, op)).collect::<Option<_>>()?,
            before: script
                .before
                .as_ref()
                .map(|body| self.effects(script, body, header.clone()))
                .unwrap_or_default(),
            entries: script
                .entries
                .iter()
                .map(|entries| self.entries(script, entries))
                .collect::<Option<_>>()?,
        };
        self.refuse_hidden_ops(script, &format.ops);
        // The reader of debug data limits nesting, and a format lies two levels down in that.
        let stored = serde_json::to_vec(&[[&format]]).ok()?;
        if serde_json::from_slice::<[[Format; 1]; 1]>(&stored).is_err() {
            let help = "move the inner part of a long expression or a deep body into a function";
            return self.report.fail(
                script.name.span,
                "something in this format is nested too deeply for the tools",
                help,
            );
        }
        Some(format)
    }

    /// A single opcode that an earlier op takes is surely a slip. Ranges and masks may overlap on purpose.
    fn refuse_hidden_ops(&mut self, script: &written::Script, ops: &[Op]) {
        for (place, op) in ops.iter().enumerate().filter(|(_, op)| op.mask.is_none()) {
            for (&(first, last), pattern) in op.opcodes.iter().zip(&script.ops[place].opcodes) {
                if let Some(earlier) =
                    ops[..place].iter().position(|earlier| first == last && earlier.fits(first))
                {
                    let related = (script.ops[earlier].name.span, "this takes it");
                    let help = "the first op that fits is taken: put this one before it, or change a number";
                    self.report.conflict(
                        pattern.first.span,
                        "an earlier op has this opcode",
                        related,
                        help,
                    );
                }
            }
        }
    }

    fn count_of(&mut self, term: &'a Term, what: &str) -> Option<u32> {
        let count =
            u32::try_from(self.constant_integer(term, None, what)?).ok().filter(|&count| count > 0);
        count.or_else(|| {
            self.report.fail(term.span, format!("{what} must be at least 1"), "raise it")
        })
    }

    fn thread(&mut self, place: &Term) -> Option<Thread> {
        match &place.form {
            Form::Name(name) => Some(Thread { name: name.clone(), is_field: false }),
            Form::Field(owner, name) if matches!(owner.form, Form::This) => {
                Some(Thread { name: name.text.clone(), is_field: true })
            }
            Form::Field(owner, name) => self
                .thread(owner)
                .map(|outer| Thread { name: format!("{}.{}", outer.name, name.text), ..outer }),
            Form::Index(array, _) => self.thread(array),
            _ => self.report.fail(
                place.span,
                "a thread is a field of `self` or a global",
                "write one such as `self.script` or `threads[index]`",
            ),
        }
    }

    fn op(&mut self, script: &'a written::Script, op: &'a written::Op) -> Option<Op> {
        let scope = Scope::of(&script.header, &op.operands);
        let mask = match &op.mask {
            Some(mask) => Some(self.constant_integer(mask, None, "a mask")? as u32),
            None => None,
        };
        let opcodes: Vec<(i64, i64)> =
            op.opcodes.iter().map(|range| self.opcodes(range)).collect::<Option<_>>()?;
        for (&(first, last), range) in opcodes.iter().zip(&op.opcodes) {
            if first == last && mask.is_some_and(|mask| first as u32 & !mask != 0) {
                return self.report.fail(
                    range.first.span,
                    "this has a bit that its mask clears, so no opcode fits",
                    "correct one of them",
                );
            }
        }
        let operands = self.operands_from(script.header.len(), &scope)?;
        Some(Op {
            name: op.name.text.clone(),
            opcodes,
            mask,
            operands,
            effects: self.effects(script, &op.body, scope),
        })
    }

    fn opcodes(&mut self, range: &'a Range) -> Option<(i64, i64)> {
        let first = self.constant_number(&range.first)?;
        match &range.last {
            Some(last) => {
                Some((first, self.constant_number(last)? - i64::from(!range.is_inclusive)))
            }
            None => Some((first, first)),
        }
    }

    fn entries(
        &mut self,
        script: &'a written::Script,
        entries: &'a written::Entries,
    ) -> Option<Entries> {
        match entries {
            written::Entries::Address(address) => {
                Some(Entries::Address(self.constant_number(address)? as u32))
            }
            written::Entries::Table(operands, at) => {
                let operands = self.operands_from(0, &Scope::of(operands, &[]))?;
                if let Some((table, pointer)) =
                    at.as_ref().and_then(|at| pointer_named(script, at.name()?))
                {
                    return Some(Entries::Pointed { table, pointer, operands });
                }
                let address = match (at, self.symbol(&script.data.text, script.data.span)?) {
                    (Some(address), _) => self.constant_number(address)? as u32,
                    (None, Symbol::Data(data)) => self.start_of_data(data, &script.data)?,
                    _ => return None,
                };
                Some(Entries::Table(address, operands))
            }
        }
    }

    fn operands_from(&mut self, first: usize, scope: &Scope<'a>) -> Option<Vec<Operand>> {
        let described = (first..scope.operands.len()).map(|place| {
            let operand = scope.operands[place];
            Some(Operand {
                name: operand.name.text.clone(),
                layout: self.layout_of(&operand.layout, place, scope)?,
            })
        });
        described.collect()
    }

    /// What decides an operand's size may name only what comes before it. An origin is worked out after them all.
    fn layout_of(
        &mut self,
        layout: &'a written::Layout,
        place: usize,
        scope: &Scope<'a>,
    ) -> Option<Layout> {
        let earlier = scope.before(place);
        Some(match layout {
            written::Layout::Single(number, condition) => Layout::Single(
                self.stored_number(number, &earlier, scope)?,
                self.optional_formula(condition.as_ref(), &earlier)?,
            ),
            written::Layout::List(written::List { members, length, at }) => {
                let members = members.iter().map(|(name, number)| {
                    Some((name.text.clone(), self.stored_number(number, &earlier, scope)?))
                });
                let members = members.collect::<Option<_>>()?;
                let length = match length {
                    written::Length::Counted(count) => {
                        Length::Counted(self.needed_formula(count, &earlier)?)
                    }
                    written::Length::Until { end, most } => Length::Until(
                        self.constant_number(end)?,
                        self.count_of(most, "a list's `max`")?,
                    ),
                };
                Layout::List { members, length, at: self.optional_formula(at.as_ref(), &earlier)? }
            }
        })
    }

    fn stored_number(
        &mut self,
        number: &'a written::Number,
        earlier: &Scope<'a>,
        all: &Scope<'a>,
    ) -> Option<Number> {
        let storage = match &number.storage {
            written::Storage::Bytes(_, stored) => Storage::Bytes(stored.bytes),
            written::Storage::Bits { of, bits, .. } => {
                let whole = earlier.number_of(&of.text).or_else(|| {
                    self.report.fail(
                        of.span,
                        format!("`{}` is not an earlier operand", of.text),
                        "take the bits of one",
                    )
                })?;
                Storage::Bits { of: whole, first: bits.start as u8, count: bits.len() as u8 }
            }
        };
        let origin =
            match (self.optional_formula(number.origin.as_deref(), all)?, number.is_from_own) {
                (None | Some(Formula::Number(0)), true) => Formula::Read(Variable::Own),
                (Some(rest), true) => {
                    Formula::binary(Operator::Add, Formula::Read(Variable::Own), rest)
                }
                (origin, false) => origin.unwrap_or(Formula::Number(0)),
            };
        let group = match number.cast.as_ref().and_then(|name| self.symbol(&name.text, name.span)) {
            Some(Symbol::Group(group)) => Some(GroupId(group)),
            _ => None,
        };
        Some(Number {
            storage,
            is_signed: number.is_signed(),
            is_fixed: number.is_fixed(),
            multiplier: number.multiplier,
            divisor: number.divisor,
            target: number.target.map(|target| (target, origin)),
            group,
        })
    }
}

/// The first table of entries that has a target of this name, and that operand's number. Its own address must be a constant.
fn pointer_named(script: &written::Script, name: &str) -> Option<(usize, usize)> {
    let find = |operands: &[written::Operand], name: &str| {
        let is_single =
            |operand: &written::Operand| matches!(operand.layout, written::Layout::Single(..));
        operands.iter().position(|it| it.name.text == name && is_single(it) && it.has_target())
    };
    let tables = script.entries.iter().enumerate().filter_map(|(place, part)| match part {
        written::Entries::Table(operands, at) => {
            Some((place, operands, at.as_ref().and_then(Term::name)))
        }
        written::Entries::Address(_) => None,
    });
    let (place, operands, at) =
        tables.clone().find(|(_, operands, _)| find(operands, name).is_some())?;
    let is_pointed =
        at.is_some_and(|at| tables.clone().any(|(_, operands, _)| find(operands, at).is_some()));
    find(operands, name).filter(|_| !is_pointed).map(|pointer| (place, pointer))
}
