//! What a name means in an expression.

use super::Checker;
use super::declarations::Symbol;
use super::places::Located;
use super::scope::BodyRole;
use super::types::Type;
use super::values::Operand;
use crate::help::{Help, suggest};
use crate::source::Span;
use crate::syntax::ast::{Name, Term};
use crate::tree::{Base, Expression};

/// Bytes of names that one run searches for misspellings. A huge program gets suggestions for its first errors only.
const MOST_COMPARED_BYTES: usize = 4 << 20;

impl<'a> Checker<'a> {
    /// Reports a name that means nothing, unless an earlier error may be the cause.
    pub(super) fn unknown<T>(
        &mut self,
        what: &str,
        name: &str,
        span: Span,
        otherwise: &str,
        candidates: impl FnOnce(&Self) -> Vec<&'a str>,
    ) -> Option<T> {
        if self.is_cursor(name) {
            self.offer_names(what, span, &candidates(self));
            return None;
        }
        if self.is_incomplete || self.doubtful.contains(name) || self.report.is_halted() {
            return None;
        }
        if let Some(private) =
            self.declared.names.private_one(name).filter(|it| it.file != span.file)
        {
            let (message, related) =
                (format!("`{name}` is private to its file"), (private, "declared here"));
            self.report.conflict(
                span,
                message,
                related,
                "remove `private` there, or declare your own",
            );
            return None;
        }
        let candidates =
            if self.compared_bytes < MOST_COMPARED_BYTES { candidates(self) } else { Vec::new() };
        self.compared_bytes += candidates.iter().map(|candidate| candidate.len()).sum::<usize>();
        let help = suggest(name, candidates, otherwise);
        self.report.fail(span, format!("unknown {what} `{name}`"), help)
    }

    /// Looks among variables, then the enclosing group or controller, the program's names and all states.
    pub(super) fn name(&mut self, name: &str, span: Span, hint: Option<Type>) -> Option<Operand> {
        if self.is_cursor(name) {
            self.offer_values(span, hint);
            return None;
        }
        if let Some(binding) = self.context.binding(name) {
            binding.untested_spawn = None;
            let binding = *binding;
            self.note_use(name, span, binding.declared);
            let (local, ty) = binding.local?;
            let read_only = binding.is_loop_variable.then_some("a loop variable");
            return Some(self.local(local, ty, read_only).into());
        }
        if let Some(constant) = self.nearby_constant(name, span, hint) {
            return self.constant(constant, span);
        }
        match self.symbol(name, span) {
            Some(Symbol::Constant(constant)) => self.constant(constant, span),
            Some(Symbol::Controller(index)) => {
                self.constant(self.declared.controllers[index].kinds, span)
            }
            Some(Symbol::Global(_)) if self.context.role == BodyRole::Constant => {
                self.not_constant(span, "a value in a declaration")
            }
            Some(Symbol::Global(index)) => {
                let global = self.declared.globals[index]?;
                // A test stands in for the host.
                let read_only = global
                    .read_only
                    .filter(|_| !(global.is_input && self.context.role == BodyRole::Test));
                Some(self.in_a_row(&Base::Globals, global.offset, global.ty, read_only).into())
            }
            _ => self.distant_name(name, span, hint),
        }
    }

    fn nearby_constant(&self, name: &str, span: Span, hint: Option<Type>) -> Option<usize> {
        // A state may share its name with the controller that it spawns.
        if hint == Some(Type::KIND)
            && matches!(self.symbol(name, span), Some(Symbol::Controller(_)))
        {
            return None;
        }
        let members = self.context.group.map(|group| &self.declared.groups[group].members);
        let states = self.context.controller.map(|index| &self.declared.controllers[index].states);
        members.or(states)?.get(name).map(|&(constant, _)| constant)
    }

    fn distant_name(&mut self, name: &str, span: Span, hint: Option<Type>) -> Option<Operand> {
        let owners = self.declared.state_owners.get(name).map_or(&[][..], Vec::as_slice);
        let controller = |index: usize| &self.declared.controllers[index];
        let (problem, help) = match (owners, self.symbol(name, span)) {
            (&[owner], _) => return self.constant(controller(owner).states[name].0, span),
            (&[first, second, ..], _) => {
                let [first, second] =
                    [first, second].map(|owner| &controller(owner).syntax.name.text);
                (
                    "a state of several controllers",
                    format!("write `{first}.{name}` or `{second}.{name}`"),
                )
            }
            _ if name == "frame" => {
                let ty = hint.filter(|&hint| hint == Type::U32).unwrap_or(Type::I32);
                return Some(Operand::word(Expression::Frame, ty));
            }
            (_, Some(Symbol::Group(_))) => {
                ("a type, not a value", format!("name a member: `{name}.…`"))
            }
            (_, Some(Symbol::Struct(_))) => {
                ("a type, not a value", format!("write `{name} {{ … }}`"))
            }
            (_, Some(Symbol::Behaviour(_) | Symbol::Pool(_))) => (
                "not one kind",
                format!(
                    "name a controller; `count({name})` and `for e in {name}` take all of its kinds"
                ),
            ),
            (_, Some(Symbol::Data(_))) => {
                ("data, not a value", format!("read it, as in `{name}.u8(address)`"))
            }
            (_, Some(Symbol::Routine(index))) => return self.function_value(index, span),
            _ => return self.unknown_name(name, span),
        };
        self.report.fail(span, format!("`{name}` is {problem}"), help)
    }

    fn unknown_name<T>(&mut self, name: &str, span: Span) -> Option<T> {
        if self.is_incomplete || self.doubtful.contains(name) {
            return None;
        }
        if self.fields.any(name).is_some() {
            let help = Help::write("a field belongs to an entity: ", name, format!("self.{name}"));
            return self.report.fail(span, format!("unknown name `{name}`"), help);
        }
        let group = self.declared.groups.iter().find(|group| group.members.contains_key(name));
        if let Some(group) = group {
            let help = Help::write("", name, format!("{}.{name}", group.syntax.name.text));
            return self.report.fail(span, format!("unknown name `{name}`"), help);
        }
        let otherwise = "declare it with `let`, `const` or `global`, or import it with `use`";
        self.unknown("name", name, span, otherwise, |checker| {
            let states = checker.declared.state_owners.keys();
            let built_in = &["frame", "self", "none", "true", "false", "entities"];
            let others = states.chain(checker.context.names()).chain(built_in).copied();
            checker.declared.names.visible(span).chain(others).collect()
        })
    }

    fn constant(&mut self, index: usize, span: Span) -> Option<Operand> {
        let declared = self.declared.constants[index].name;
        self.note_use(&declared.text, span, declared.span);
        let known = self.known(index, span)?;
        if !known.ty.is_compound() {
            return Some(Operand::word(Expression::Constant(known.words[0]), known.ty));
        }
        let located = self.in_a_row(&Base::Tables, 0, known.ty, Some("a constant"));
        Some(Located { table: Some((index, known)), ..located }.into())
    }

    /// What `term` names, if it is the name of a declaration and no variable shadows it.
    pub(super) fn symbol_of(&mut self, term: &Term) -> Option<Symbol> {
        let name = term.name()?;
        if self.context.binding(name).is_some() { None } else { self.symbol(name, term.span) }
    }

    /// `Group.MEMBER` or `Controller.State`.
    pub(super) fn member(&mut self, owner: Symbol, name: &Name) -> Option<Operand> {
        let (what, members) = match owner {
            Symbol::Group(index) => ("member", &self.declared.groups[index].members),
            Symbol::Controller(index) => ("state", &self.declared.controllers[index].states),
            _ => return None,
        };
        self.offer_at(name, || members.iter().map(|(&name, &(_, span))| (name, Some(span))));
        if let Some(&(constant, _)) = members.get(name.text.as_str()) {
            return self.constant(constant, name.span);
        }
        if self.doubtful.contains(name.text.as_str()) || self.is_incomplete {
            return None;
        }
        let candidates = members.keys().copied().collect();
        let otherwise = format!("name a {what} that is declared, or declare this one");
        self.unknown(what, &name.text, name.span, &otherwise, |_| candidates)
    }
}
