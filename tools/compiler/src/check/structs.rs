//! Structs. None reaches the tree: a value of one is a variable for each *leaf*, which is a field that is no struct
//! itself. An array of structs is an array for each leaf, and a value's words go leaf by leaf.

use std::ops::Range;
use std::rc::Rc;

use super::Checker;
use super::arrays::Words;
use super::declarations::{Namespace, Symbol};
use super::graph;
use super::places::Located;
use super::types::{Nature, Type};
use super::values::Operand;
use crate::limits::{MAX_ARRAY_WORDS, MAX_STRUCT_DEPTH, MAX_STRUCT_FIELDS};
use crate::source::Span;
use crate::syntax::ast::{self, Name, Term, Typed};
use crate::tree::{Expression, Variable};

pub struct Struct<'a> {
    pub name: &'a str,
    /// `None` for one that is built in.
    syntax: Option<&'a ast::Struct>,
    /// `Some(None)` if it is wrong.
    layout: Option<Option<Rc<Layout<'a>>>>,
}

impl<'a> Struct<'a> {
    pub fn member_names(&self) -> impl Iterator<Item = &'a str> {
        self.layout.iter().flatten().flat_map(|layout| &layout.members).map(|member| member.name)
    }
}

#[derive(Default)]
pub struct Layout<'a> {
    pub members: Vec<Member<'a>>,
    leaves: Vec<Leaf>,
    words: usize,
    /// 1 if it holds no other struct.
    depth: usize,
}

pub struct Member<'a> {
    pub name: &'a str,
    /// `None` if it is built in.
    pub span: Option<Span>,
    pub ty: Type,
    /// Which of the struct's leaves are its.
    pub leaves: Range<usize>,
}

#[derive(Clone)]
pub struct Leaf {
    /// What follows a variable's name, such as `.aim.x`.
    path: String,
    /// No struct. It has the lengths of all the arrays on the way to it.
    pub ty: Type,
    /// Its name in its struct.
    span: Option<Span>,
}

impl<'a> Checker<'a> {
    pub(super) fn declare_struct(&mut self, syntax: &'a ast::Struct) -> Symbol {
        self.refuse_built_in_type(&syntax.name);
        self.declared.structs.push(Struct {
            name: &syntax.name.text,
            syntax: Some(syntax),
            layout: None,
        });
        Symbol::Struct(self.declared.structs.len() - 1)
    }

    pub(super) fn declare_built_in_struct(&mut self, name: &'a str, members: &[(&'a str, Type)]) {
        let mut layout = Layout::default();
        members.iter().for_each(|&(name, ty)| self.add_member(&mut layout, name, None, ty));
        self.declared.structs.push(Struct {
            name,
            syntax: None,
            layout: Some(Some(Rc::new(layout))),
        });
    }

    pub(super) fn resolve_structs(&mut self) {
        for index in 0..self.declared.structs.len() {
            let span = self.declared.structs[index].syntax.map(|it| it.name.span);
            self.struct_type(index, span.unwrap_or_default());
        }
    }

    /// A struct is resolved when it is first named, since it and the constants may need one another.
    pub(super) fn struct_type(&mut self, index: usize, span: Span) -> Option<Type> {
        if self.declared.structs[index].layout.is_none() {
            self.refuse_cycle(index, span)?;
            let missing = self.missing.len();
            self.declared.open_structs.push(index);
            let layout = self.struct_layout(self.declared.structs[index].syntax?);
            self.declared.open_structs.pop();
            if self.missing.len() > missing {
                return None;
            }
            self.declared.structs[index].layout = Some(layout.map(Rc::new));
        }
        let words = self.declared.structs[index].layout.as_ref()?.as_ref()?.words as u16;
        Some(Type::I32.with(Nature::Struct { index: index as u32, words }))
    }

    fn refuse_cycle(&mut self, index: usize, span: Span) -> Option<()> {
        let (open, structs) = (&self.declared.open_structs, &self.declared.structs);
        if let Some(first) = open.iter().position(|&open| open == index) {
            let cycle = graph::spell_cycle(&open[first..], |node| structs[node].name);
            let message = format!("`{}` holds itself: {cycle}", structs[index].name);
            return self.report.fail(span, message, "hold an index into a table instead");
        }
        self.within_depth(open.len() + 1, span)
    }

    fn within_depth(&mut self, depth: usize, span: Span) -> Option<()> {
        self.report.within(
            span,
            depth,
            MAX_STRUCT_DEPTH,
            "structs inside one another",
            "flatten some",
        )
    }

    fn struct_layout(&mut self, syntax: &'a ast::Struct) -> Option<Layout<'a>> {
        if syntax.members.is_empty() {
            return self.report.fail(syntax.name.span, "this struct has no fields", "give it one");
        }
        let (mut layout, mut names, mut is_whole) = (Layout::default(), Namespace::new(), true);
        for Typed { name, annotation } in &syntax.members {
            self.define(&mut names, name, ());
            let Some(ty) = self.resolve_type(annotation) else {
                is_whole = false;
                continue;
            };
            self.add_member(&mut layout, &name.text, Some(name.span), ty);
            let help = "split it into several";
            self.report.within(
                name.span,
                layout.leaves.len(),
                MAX_STRUCT_FIELDS,
                "fields in a struct",
                help,
            )?;
            self.report.within(
                name.span,
                layout.words,
                MAX_ARRAY_WORDS,
                "words in a struct",
                help,
            )?;
            self.within_depth(layout.depth, name.span)?;
        }
        is_whole.then_some(layout)
    }

    fn add_member(&self, layout: &mut Layout<'a>, name: &'a str, span: Option<Span>, ty: Type) {
        let first = layout.leaves.len();
        layout.leaves.extend(self.leaves(ty).into_iter().map(|leaf| Leaf {
            path: format!(".{name}{}", leaf.path),
            span: leaf.span.or(span),
            ..leaf
        }));
        layout.members.push(Member { name, span, ty, leaves: first..layout.leaves.len() });
        layout.words += ty.words();
        layout.depth = layout.depth.max(1 + self.layout(ty).map_or(0, |inner| inner.depth));
    }

    /// That of a struct, or of an array's structs.
    pub(super) fn layout(&self, ty: Type) -> Option<Rc<Layout<'a>>> {
        let Nature::Struct { index, .. } = ty.nature else { return None };
        self.declared.structs[index as usize].layout.clone()?
    }

    /// Any type but a struct or an array of them is its own only leaf.
    pub(super) fn leaves(&self, ty: Type) -> Vec<Leaf> {
        let Some(layout) = self.layout(ty) else {
            return vec![Leaf { path: String::new(), ty, span: None }];
        };
        let within = |leaf: &Leaf| ty.dimensions().rev().fold(leaf.ty, Type::repeated);
        layout.leaves.iter().map(|leaf| Leaf { ty: within(leaf), ..leaf.clone() }).collect()
    }

    /// The type of each of a value's words.
    pub(super) fn word_types(&self, ty: Type) -> Vec<Type> {
        self.leaves(ty).iter().flat_map(|leaf| vec![leaf.ty.word(); leaf.ty.words()]).collect()
    }

    /// A variable for each leaf, one after another from `offset`.
    pub(super) fn variables(
        &self,
        ty: Type,
        name: Option<&Name>,
        mut offset: u32,
    ) -> Vec<Variable> {
        let variable = |leaf: Leaf| {
            let variable = Variable {
                name: name.map(|name| name.text.clone() + &leaf.path).unwrap_or_default(),
                documentation: name.map(|name| name.documentation.clone()).unwrap_or_default(),
                scalar: leaf.ty.scalar(),
                dimensions: leaf.ty.dimensions().collect(),
                offset,
                first_bit: None,
                span: leaf.span.or(name.map(|name| name.span)).unwrap_or_default(),
            };
            offset = variable.end();
            variable
        };
        self.leaves(ty).into_iter().map(variable).collect()
    }

    fn unknown_member<T>(&mut self, ty: Type, layout: &Layout<'a>, name: &Name) -> Option<T> {
        self.offer_at(name, || layout.members.iter().map(|member| (member.name, member.span)));
        let names = Vec::from_iter(layout.members.iter().map(|member| member.name));
        let otherwise = format!("`{}` has these: {}", self.spell(ty), names.join(", "));
        self.unknown("field", &name.text, name.span, &otherwise, |_| names)
    }

    pub(super) fn has_member(&self, ty: Type, name: &str) -> bool {
        ty.is_struct()
            && self.layout(ty).is_some_and(|it| it.members.iter().any(|member| member.name == name))
    }

    /// `value.name`.
    pub(super) fn member_of(&mut self, mut value: Box<Located>, name: &Name) -> Option<Operand> {
        let layout = self.layout(value.ty)?;
        let Some(member) = layout.members.iter().find(|member| member.name == name.text) else {
            return self.unknown_member(value.ty, &layout, name);
        };
        member.span.inspect(|&declared| self.note_use(member.name, name.span, declared));
        value.places = value.places.drain(member.leaves.clone()).collect();
        value.ty = member.ty;
        Some(Operand::Place(value))
    }

    /// `Name { field: value }`. A field that is left out is zero.
    pub(super) fn record(&mut self, name: &'a Name, values: &'a [Term]) -> Option<Operand> {
        let ty = self.record_type(name).or_else(|| self.check_loosely(values))?;
        let (layout, mut names) = (self.layout(ty)?, Namespace::new());
        let (mut parts, mut starts, mut given) = (Vec::new(), vec![None; layout.members.len()], 0);
        for (label, value) in values.iter().map(Term::labelled) {
            let label = label?;
            self.define(&mut names, label, ());
            let found = layout.members.iter().position(|member| member.name == label.text);
            let index = found.or_else(|| self.unknown_member(ty, &layout, label));
            parts.push(self.stored_if_known(value, index.map(|index| layout.members[index].ty)));
            if let Some(index) = index {
                layout.members[index]
                    .span
                    .inspect(|&declared| self.note_use(&label.text, label.span, declared));
                starts[index] = Some(given);
                given += layout.members[index].ty.words();
            }
        }
        self.expand(ty.words(), name.span)?;
        let (mut words, mut order) = (self.join(parts)?, Vec::new());
        for (member, start) in layout.members.iter().zip(starts) {
            let start = start.unwrap_or_else(|| {
                self.refuse_memberless_zero(member.ty, name.span);
                let zeros = words.words.len();
                words.words.resize(zeros + member.ty.words(), Expression::Constant(0));
                zeros
            });
            order.extend(start..start + member.ty.words());
        }
        Some(Operand::Compound(Box::new(self.rearranged(words, &order)), ty))
    }

    fn record_type(&mut self, name: &Name) -> Option<Type> {
        match self.symbol(&name.text, name.span) {
            Some(Symbol::Struct(index)) => self.struct_type(index, name.span),
            Some(Symbol::Controller(_)) => {
                let help = format!("write `spawn({} {{ … }})`", name.text);
                self.report.fail(name.span, "an entity is made by `spawn`", help)
            }
            _ => {
                let otherwise = format!("declare it with `struct {} {{ … }}`", name.text);
                self.unknown("struct", &name.text, name.span, &otherwise, |checker| {
                    checker.declared.structs.iter().map(|it| it.name).collect()
                })
            }
        }
    }

    /// The words of an array, from those of its elements one after another.
    pub(super) fn leaf_by_leaf(&mut self, words: Words, element: Type) -> Words {
        let (length, mut first, mut order) = (words.words.len() / element.words(), 0, Vec::new());
        for leaf in self.leaves(element) {
            let starts = (0..length).map(|index| index * element.words() + first);
            order.extend(starts.flat_map(|start| start..start + leaf.ty.words()));
            first += leaf.ty.words();
        }
        self.rearranged(words, &order)
    }
}
