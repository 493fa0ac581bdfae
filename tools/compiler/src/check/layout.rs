//! Places the fields and the globals, and sizes the pool.

use super::Checker;
use super::types::Type;
use crate::diagnostic::suggest;
use crate::limits::{MAX_ENTITY_WORDS, MAX_GLOBAL_WORDS, MAX_POOL};
use crate::source::Span;
use crate::syntax::ast::{Declaration, Name, Term, Typed};
use crate::tree::{FIRST_FIELD, Global, GlobalRole, KIND_FIELD, Pool, STATE_FIELD};
use camwheel_vm::Schedule;

const DEFAULT_POOL: u16 = 100;

#[derive(Clone, Copy)]
pub struct Field {
    /// `None` if its declaration is wrong.
    pub ty: Option<Type>,
    pub offset: u32,
    /// `None` if it is built in.
    span: Option<Span>,
}

/// A global, input, option or param.
#[derive(Clone, Copy)]
pub struct Shared {
    pub ty: Type,
    pub offset: u32,
    /// What it is, if the program may not write it.
    pub read_only: Option<&'static str>,
    pub is_input: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn lay_out(&mut self, declarations: &[&'a Declaration]) {
        self.lay_out_fields(declarations);
        self.add_aliases(declarations);
        self.lay_out_globals(declarations);
        self.program.pools = vec![Pool { name: String::new(), capacity: DEFAULT_POOL }];
        let mut first = None;
        for declaration in declarations {
            let Declaration::Pool(size) = declaration else { continue };
            if let Some(first) = first.replace(size.span) {
                let message = "the pool's size is given twice";
                self.report.conflict(size.span, message, (first, "also given here"), "remove one");
            }
            self.size_pool(size);
        }
        self.choose_schedule(declarations);
    }

    /// A program may repeat what its interface declares.
    fn choose_schedule(&mut self, declarations: &[&'a Declaration]) {
        let mut first = None;
        for declaration in declarations {
            let Declaration::Schedule(name) = declaration else { continue };
            let Some(&schedule) = Schedule::ALL.iter().find(|known| known.name() == name.text)
            else {
                let names = Schedule::ALL.iter().map(|known| known.name()).collect::<Vec<_>>();
                let all = format!("write one of: {}", names.join(", "));
                let help = suggest(&name.text, names, &all);
                self.report.error(name.span, format!("unknown schedule `{}`", name.text), help);
                continue;
            };
            let earlier = *first.get_or_insert(name.span);
            if *self.program.schedule.get_or_insert(schedule) != schedule {
                let message = "two different schedules are declared";
                self.report.conflict(name.span, message, (earlier, "the other"), "remove one");
            }
        }
    }

    fn size_pool(&mut self, size: &'a Term) -> Option<()> {
        let slots = self.constant_integer(size, None, "the pool's size")?;
        let help = format!("choose a size from 1 to {MAX_POOL}");
        if slots < 1 {
            return self.report.fail(size.span, "the pool needs at least one slot", help);
        }
        self.report.within(size.span, slots as usize, MAX_POOL, "slots in the pool", &help)?;
        self.program.pools[0].capacity = slots as u16;
        Some(())
    }

    fn lay_out_fields(&mut self, declarations: &[&'a Declaration]) {
        for (name, ty, offset) in
            [("kind", Type::KIND, KIND_FIELD), ("state", Type::STATE, STATE_FIELD)]
        {
            self.fields.insert(name, Field { ty: Some(ty), offset, span: None });
        }
        let mut words = FIRST_FIELD as usize;
        for declaration in declarations {
            let Declaration::Entity(fields) = declaration else { continue };
            for Typed { name, annotation } in fields {
                let (ty, offset) = (self.resolve_type(annotation), words as u32);
                self.add_field(name, ty, offset);
                self.program.fields.extend(ty.map(|ty| ty.variable(Some(name), offset)));
                words += ty.map_or(0, Type::words);
                let help = "three are built in; let kinds share a field through `alias`";
                self.report.within(name.span, words, MAX_ENTITY_WORDS, "words in an entity", help);
            }
        }
    }

    fn add_field(&mut self, name: &'a Name, ty: Option<Type>, offset: u32) {
        match self.fields.get(name.text.as_str()).map(|field| field.span) {
            Some(Some(first)) => self.duplicate(name, first),
            Some(None) => {
                let message = format!("every entity already has `{}`", name.text);
                self.report.error(name.span, message, "remove this, or rename it");
            }
            None => _ = self.fields.insert(&name.text, Field { ty, offset, span: Some(name.span) }),
        }
    }

    fn add_aliases(&mut self, declarations: &[&'a Declaration]) {
        for declaration in declarations {
            let Declaration::Alias(name, target) = declaration else { continue };
            let field = self.field(target, "an alias names a field, or an alias above it");
            let (ty, offset) = field.map_or((None, 0), |field| (field.ty, field.offset));
            self.add_field(name, ty, offset);
            self.program.aliases.extend(ty.map(|ty| ty.variable(Some(name), offset)));
        }
    }

    pub(super) fn field(&mut self, name: &Name, otherwise: &str) -> Option<Field> {
        self.fields.get(name.text.as_str()).copied().or_else(|| {
            self.unknown("field", &name.text, name.span, otherwise, |checker| {
                checker.fields.keys().copied().collect()
            })
        })
    }

    fn lay_out_globals(&mut self, declarations: &[&'a Declaration]) {
        let mut words = 0;
        let mut globals = Vec::new();
        for declaration in declarations {
            let (name, read_only, typed) = match declaration {
                Declaration::Global(Typed { name, annotation }) => {
                    (name, None, self.resolve_type(annotation).zip(Some(GlobalRole::Global)))
                }
                Declaration::Input(Typed { name, annotation }) => (
                    name,
                    Some("an input"),
                    self.resolve_type(annotation).zip(Some(GlobalRole::Input)),
                ),
                Declaration::Option(name) => {
                    (name, Some("an option"), Some((Type::BOOL, GlobalRole::Option)))
                }
                Declaration::Param(item) => {
                    let known = self.initial_value(item);
                    let typed =
                        known.map(|known| (known.ty, GlobalRole::Param(known.words.to_vec())));
                    (&item.name, Some("a param"), typed)
                }
                _ => continue,
            };
            globals.push(typed.map(|(ty, role)| {
                let offset = words as u32;
                words += ty.words();
                let help = "inputs, options and params count too; a `const` does not";
                self.report.within(name.span, words, MAX_GLOBAL_WORDS, "words of globals", help);
                self.program
                    .globals
                    .push(Global { variable: ty.variable(Some(name), offset), role });
                Shared {
                    ty,
                    offset,
                    read_only,
                    is_input: matches!(declaration, Declaration::Input(_)),
                }
            }));
        }
        self.declared.globals = globals;
    }
}
