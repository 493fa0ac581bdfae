//! What a name in an expression stands for.

use camwheel_compiler::vocabulary::{Group, GroupId};
use camwheel_runtime::{Entity, Slot, SymbolClass, ValueType};
use camwheel_vm::{KIND_FIELD, STATE_FIELD};

use super::{Expression, Scope};
use crate::{
    debug::{
        home::{Home, Located},
        subject::Subject,
    },
    error::{Error, Result},
    program::{Variable, no_member},
    suggestion,
};

const BUILT_IN_FIELDS: [&str; 3] = ["slot", "kind", "state"];

impl<'s> Scope<'s> {
    /// Refuses a condition with a name that means nothing anywhere in the program.
    pub fn vet(&self, expression: &Expression) -> Result {
        match expression {
            Expression::Literal(..) => Ok(()),
            Expression::Name(name) if self.is_field(name) || self.is_known(name) => Ok(()),
            Expression::Name(name) => self.named(name, None).map(drop),
            Expression::Field(owner, name) => match self.qualified(owner, name) {
                Some(constant) => constant.map(drop),
                None if self.is_field(name) || self.is_part_of_a_struct(name) => self.vet(owner),
                None => self.vet(owner).and(Err(self.unknown(name))),
            },
            Expression::Unary(_, inner) => self.vet(inner),
            Expression::Element(left, right) | Expression::Binary(_, left, right) => {
                self.vet(left).and_then(|()| self.vet(right))
            }
        }
    }

    pub(super) fn named(&self, name: &str, likely: Option<GroupId>) -> Result<Located<'s>> {
        let constant =
            || likely.and_then(|id| self.member(id, name)).or_else(|| self.numbered(name));
        if let Some(found) = self.variable(name).or_else(constant) {
            return Ok(found);
        }
        let members = Vec::from_iter(self.groups().filter_map(|(id, group)| {
            Some((format!("`{}.{name}`", group.name), self.member(id, name)?))
        }));
        Err(match &members[..] {
            [(_, only)] => return Ok(only.clone()),
            [(first, _), (second, _), ..] => {
                Error::unable(format_args!("which `{name}`? Write {first} or {second}"))
            }
            [] if name == "self" || self.is_field(name) => match self.this() {
                Some(this) => return self.field(this, name),
                None => Error::unable("there is no `self` here; name a slot, as in `3.state`"),
            },
            [] if self.is_known(name) => {
                Error::unable(format_args!("`{name}` is not in scope here"))
            }
            [] => self.unknown(name),
        })
    }

    /// What the name means without any help from the expression around it, innermost first.
    pub(super) fn variable(&self, name: &str) -> Option<Located<'s>> {
        let Subject { legend, globals, .. } = self.subject;
        let parameter = || Located::among(name, self.parameters());
        let global =
            || Located::among(name, globals.iter().map(|it| (it.name(), Located::global(it))));
        // A program's own constant comes after a module's of the same name.
        let constants = legend.debug.vocabulary.constants.iter();
        let constants = constants.filter_map(|it| Some((&*it.name, Located::constant(it)?)));
        let constant = || Located::last_among(name, constants);
        let built_in = || match name {
            "frame" => Some(Located::known(self.world.frame().cast_signed(), ValueType::U32, None)),
            "self" => Some(Located::known(self.this()?.id().to_word(), ValueType::Ref, None)),
            _ => {
                self.this().filter(|_| self.is_field(name)).and_then(|it| self.field(it, name).ok())
            }
        };
        let local = Located::last_among(name, self.locals().into_iter());
        local.or_else(parameter).or_else(global).or_else(constant).or_else(built_in)
    }

    /// The variables in scope, in the order declared, and the operands of a script's instruction that is about to run.
    pub fn locals(&self) -> Vec<(&'s str, Located<'s>)> {
        let in_scope = self.at.into_iter().flat_map(|at| self.subject.locals_at(at));
        let mut locals =
            Vec::from_iter(in_scope.map(|local| (&*local.name, Located::local(local))));
        locals.reverse();
        let operands =
            self.script.into_iter().flat_map(|at| self.subject.legend.script_operands(at));
        locals
            .extend(operands.map(|it| (it.name, Located::known(it.word, it.value_type, it.group))));
        locals
    }

    /// The fields in a slot: those of every entity, and its occupant's own.
    pub fn fields(&self, slot: Slot) -> Vec<(&'s str, Located<'s>)> {
        let (legend, occupant) = (self.subject.legend, self.world.pool().occupant(slot));
        let located = |field: &Variable<'s>| (field.name(), Located::field(field, slot));
        match occupant {
            Some(entity) => legend.fields_of(entity.kind()).map(located).collect(),
            None => legend.fields.iter().map(located).collect(),
        }
    }

    /// `Type.MEMBER` or `Controller.State`. `None` if the owner is neither a type nor a controller.
    pub(super) fn qualified(&self, owner: &Expression, name: &str) -> Option<Result<Located<'s>>> {
        let Expression::Name(owner) = owner else { return None };
        if self.variable(owner).is_some() {
            return None;
        }
        if let Some((id, group)) = self.groups().find(|(_, group)| group.name == *owner) {
            return Some(
                self.member(id, name).ok_or_else(|| Error::unable(no_member(group, name))),
            );
        }
        self.kind(owner)?;
        let missing = || Error::unable(format_args!("`{owner}` has no state `{name}`"));
        Some(self.numbered(&format!("{owner}.{name}")).ok_or_else(missing))
    }

    pub(super) fn field(&self, entity: Entity<'_>, name: &str) -> Result<Located<'s>> {
        let slot = entity.slot();
        let built_in =
            |field: u8, value_type| Located::word(Home::Field(slot, field.into()), value_type);
        let aliases = self.subject.aliases.iter();
        let aliases = aliases.map(|(alias, field)| (*alias, Located::field(field, slot)));
        match (name, Located::among(name, self.fields(slot).into_iter().chain(aliases))) {
            ("kind", _) => Ok(built_in(KIND_FIELD, ValueType::U16)),
            ("state", _) => Ok(built_in(STATE_FIELD, ValueType::U8)),
            (_, Some(field)) => Ok(field),
            ("slot", None) => Ok(Located::known(slot.0.into(), ValueType::U16, None)),
            _ => Err(self.not_its_own(slot, name).unwrap_or_else(|| self.unknown(name))),
        }
    }

    /// What to say of a field that only other controllers have.
    fn not_its_own(&self, slot: Slot, name: &str) -> Option<Error> {
        let legend = self.subject.legend;
        let owner = legend.all_fields().find(|field| first_name(field.name()) == name)?.owner()?;
        let occupant = match self.world.pool().occupant(slot).map(|it| legend.controller(it.kind()))
        {
            Some(Some(controller)) => format!("is of `{controller}`"),
            Some(None) => "has no controller".to_owned(),
            None => "is free".to_owned(),
        };
        Some(Error::unable(format_args!(
            "`{name}` is a field of `{owner}`, and slot {} {occupant}",
            slot.0
        )))
    }

    /// The arguments of the event that is being emitted.
    pub(super) fn parameters(&self) -> impl Iterator<Item = (&'s str, Located<'s>)> + use<'s> {
        let events = &self.subject.legend.events;
        let known =
            self.event.and_then(|event| Some((events.get(usize::from(event.id.0))?, event)));
        known.into_iter().flat_map(|(declared, event)| {
            let parameters = declared.parameters.iter().zip(&declared.groups).zip(event.arguments);
            parameters.map(|((&(name, value_type), &group), &word)| {
                (name, Located::known(word, value_type, group))
            })
        })
    }

    fn groups(&self) -> impl Iterator<Item = (GroupId, &'s Group)> + Clone + use<'s> {
        (0..).map(GroupId).zip(&self.subject.legend.debug.vocabulary.groups)
    }

    fn member(&self, id: GroupId, name: &str) -> Option<Located<'s>> {
        let group = self.subject.legend.group(id)?;
        let &(_, word) = group.members.iter().find(|(known, _)| known == name)?;
        Some(Located::known(word, group.value_type, Some(id)))
    }

    fn kind(&self, name: &str) -> Option<u16> {
        let mut symbols = self.subject.program.image().symbols();
        let found = symbols.find(|it| it.class == SymbolClass::Controller && it.name() == name);
        found.map(|symbol| symbol.index)
    }

    /// A controller's kind, or a state's number. A state of the running controller comes before another's.
    fn numbered(&self, name: &str) -> Option<Located<'s>> {
        let running = self.this().and_then(|this| self.subject.legend.controller(this.kind()));
        let states = self.subject.states_named(name);
        let state = states.min_by_key(|state| Some(&*state.controller) != running);
        let number = self.kind(name).or_else(|| state?.number.map(u16::from))?;
        Some(Located::known(number.into(), ValueType::U16, None))
    }

    fn is_field(&self, name: &str) -> bool {
        let declared = self.subject.legend.all_fields().map(Variable::name);
        let mut fields = declared.chain(self.subject.aliases.iter().map(|&(alias, _)| alias));
        BUILT_IN_FIELDS.contains(&name) || fields.any(|field| first_name(field) == name)
    }

    fn is_part_of_a_struct(&self, name: &str) -> bool {
        self.dotted_names().any(|known| known.split('.').skip(1).any(|part| part == name))
    }

    fn is_known(&self, name: &str) -> bool {
        self.names().any(|known| known == name)
    }

    fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.dotted_names().map(first_name)
    }

    fn dotted_names(&self) -> impl Iterator<Item = &str> + Clone {
        let Subject { legend, globals, locals, .. } = self.subject;
        let variables = legend.all_fields().chain(globals).map(Variable::name);
        let parameters =
            legend.events.iter().flat_map(|event| &event.parameters).map(|(name, _)| *name);
        let members = self.groups().flat_map(|(_, group)| &group.members);
        let operands = legend.debug.formats.iter().flat_map(|format| {
            format.header.iter().chain(format.ops.iter().flat_map(|op| &op.operands))
        });
        variables
            .chain(operands.map(|operand| operand.name.as_str()))
            .chain(locals.iter().map(|local| local.name.as_str()))
            .chain(parameters)
            .chain(legend.debug.vocabulary.constants.iter().map(|constant| constant.name.as_str()))
            .chain(members.map(|(name, _)| name.as_str()))
            .chain(["self", "frame"])
            .chain(BUILT_IN_FIELDS)
    }

    fn unknown(&self, name: &str) -> Error {
        if self.groups().any(|(_, group)| group.name == name) {
            return Error::unable(format_args!("`{name}` is a type; name one of its members"));
        }
        let types = self.groups().map(|(_, group)| group.name.as_str());
        let hint = suggestion::ending(name, self.names().chain(types));
        Error::unable(format_args!("nothing is called `{name}`{hint}"))
    }
}

/// That of the struct, if it is the name of a field of one.
fn first_name(dotted: &str) -> &str {
    dotted.split('.').next().unwrap_or(dotted)
}
