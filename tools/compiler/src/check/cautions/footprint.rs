//! What a piece of code reads and writes, with the functions that it calls.

use std::collections::{HashMap, HashSet};
use std::ops::BitOrAssign;

use super::walk::Node;
use crate::check::declarations::{Declared, Symbol};
use crate::check::fields::Fields;
use crate::check::structs::Struct;
use crate::syntax::ast::{Call, Form, Step, Term};
use crate::tree::STATE_FIELD;

/// A bit for each field, then bits that the globals share. Sharing can only hide a warning.
#[derive(Clone, Copy, Default)]
pub struct Places([u128; 4]);

impl Places {
    const FIELDS: usize = 256;

    fn bit(number: usize) -> Self {
        let mut places = Self::default();
        places.0[number / 128] = 1 << (number % 128);
        places
    }

    fn field(offset: u32) -> Self {
        Self::bit(offset as usize)
    }

    fn global(index: usize) -> Self {
        Self::bit(Self::FIELDS + index % Self::FIELDS)
    }

    pub fn state() -> Self {
        Self::field(STATE_FIELD)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0.iter().zip(other.0).any(|(own, other)| own & other != 0)
    }
}

impl BitOrAssign for Places {
    fn bitor_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own |= other);
    }
}

#[derive(Clone, Copy, Default)]
pub struct Footprint {
    pub reads: Places,
    pub writes: Places,
    /// The globals that it sets to `false`, `0` or `none`.
    pub resets: Places,
    /// True if it reads what changes by itself: the frame, an input, a random number or the host's answer.
    pub is_fleeting: bool,
    pub asks_alive: bool,
    pub waits: bool,
    /// True if it holds a `return`, `goto` or `become`.
    pub may_leave: bool,
}

impl BitOrAssign for Footprint {
    fn bitor_assign(&mut self, other: Self) {
        self.reads |= other.reads;
        self.writes |= other.writes;
        self.resets |= other.resets;
        self.is_fleeting |= other.is_fleeting;
        self.asks_alive |= other.asks_alive;
        self.waits |= other.waits;
        self.may_leave |= other.may_leave;
    }
}

pub struct Footprints<'c, 'a> {
    declared: &'c Declared<'a>,
    fields: &'c Fields<'a>,
    /// The names of all the structs' fields.
    members: HashSet<&'a str>,
    /// By routine.
    functions: HashMap<usize, Footprint>,
}

impl<'c, 'a> Footprints<'c, 'a> {
    pub fn new(declared: &'c Declared<'a>, fields: &'c Fields<'a>) -> Self {
        let members = declared.structs.iter().flat_map(Struct::member_names).collect();
        let mut footprints = Self { declared, fields, members, functions: HashMap::new() };
        for (routine, body) in declared.callees_first() {
            let footprint = Footprint { may_leave: false, ..footprints.of(Node::Block(body)) };
            footprints.functions.insert(routine, footprint);
        }
        footprints
    }

    pub fn of(&self, node: Node<'_>) -> Footprint {
        let mut footprint = Footprint::default();
        let mut pending = vec![node];
        while let Some(node) = pending.pop() {
            footprint |= self.own(node);
            pending.extend(node.parts());
        }
        footprint
    }

    /// Without the node's parts.
    pub fn own(&self, node: Node<'_>) -> Footprint {
        let mut footprint = Footprint::default();
        match node {
            Node::Statement(statement) => self.add_step(&statement.step, &mut footprint),
            Node::Term(term) => self.add_term(term, &mut footprint),
            Node::Block(_) => {}
        }
        footprint
    }

    fn add_step(&self, step: &Step, footprint: &mut Footprint) {
        match step {
            Step::Assign(target, operator, value) => {
                footprint.writes |= self.places(target);
                let is_zero = matches!(
                    value.form,
                    Form::Bool(false) | Form::None | Form::Integer { value: 0, .. }
                );
                if is_zero && operator.is_none() && target.name().is_some() {
                    footprint.resets |= self.places(target);
                }
            }
            Step::Wait(_) | Step::WaitUntil(_) => footprint.waits = true,
            Step::Return(_) | Step::Goto(_) | Step::Become(_) => footprint.may_leave = true,
            _ => {}
        }
    }

    fn add_term(&self, term: &Term, footprint: &mut Footprint) {
        match &term.form {
            Form::Name(name) => {
                footprint.reads |= self.places(term);
                footprint.is_fleeting |= match self.declared.names.get(name, term.span) {
                    Some(Symbol::Global(index)) => {
                        self.declared.globals[index].is_some_and(|global| global.is_input)
                    }
                    other => other.is_none() && name == "frame",
                };
            }
            Form::Field(..) => footprint.reads |= self.places(term),
            Form::Apply(..) => footprint.is_fleeting = true,
            Form::Call(call) => self.add_call(call, footprint),
            _ => {}
        }
    }

    fn add_call(&self, call: &Call, footprint: &mut Footprint) {
        match (self.declared.callee(&call.name), call.name.built_in(), &call.receiver) {
            (Some(routine), ..) => match self.functions.get(&routine) {
                Some(&function) => *footprint |= function,
                None => footprint.is_fleeting = true,
            },
            (None, "random" | "spawn", _) => footprint.is_fleeting = true,
            (None, "alive", _) => footprint.asks_alive = true,
            (None, "set" | "clear", Some(flags)) => footprint.writes |= self.places(flags),
            _ => {}
        }
    }

    /// The fields and globals that a term names as a whole.
    pub fn places(&self, term: &Term) -> Places {
        match &term.form {
            Form::Name(name) => match self.declared.names.get(name, term.span) {
                Some(Symbol::Global(index)) => Places::global(index),
                _ => Places::default(),
            },
            Form::Field(owner, name) => {
                let leaf = self.fields.any(&name.text).and_then(|field| field.leaves.first());
                let mut places = leaf.map(|leaf| Places::field(leaf.offset)).unwrap_or_default();
                // A part of a struct counts as the whole.
                if self.members.contains(name.text.as_str()) {
                    places |= self.places(owner);
                }
                places
            }
            Form::Index(array, _) => self.places(array),
            Form::Tuple(terms) => terms.iter().fold(Places::default(), |mut all, term| {
                all |= self.places(term);
                all
            }),
            _ => Places::default(),
        }
    }
}
