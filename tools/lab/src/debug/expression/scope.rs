//! Evaluating an expression at a moment of a run.

use camwheel_compiler::vocabulary::GroupId;
use camwheel_runtime::{CodeIndex, Entity, Event, Ref, Slot, ValueType, World};

use super::{BinaryOperator, Expression, UnaryOperator, operators::Operand};
use crate::{
    debug::{
        Binding, Emitted, Value,
        home::{Home, Located},
        subject::Subject,
    },
    error::{Error, Result},
    program::ScriptAddress,
    suggestion,
};

/// What names mean at a moment.
#[derive(Clone, Copy)]
pub struct Scope<'s> {
    pub subject: &'s Subject<'s>,
    pub world: &'s World<'s>,
    /// The instruction, if bytecode is running.
    pub at: Option<CodeIndex>,
    pub event: Option<Event<'s>>,
    /// The script's instruction that is just about to run. The program has yet to read its operands.
    pub script: Option<ScriptAddress>,
}

impl<'s> Scope<'s> {
    /// Whether a condition is true, or else not zero or none.
    pub fn holds(&self, condition: &Expression) -> Result<bool> {
        Ok(match condition {
            Expression::Unary(UnaryOperator::Not, inner) => !self.holds(inner)?,
            Expression::Binary(BinaryOperator::Both, left, right) => {
                self.holds(left)? && self.holds(right)?
            }
            Expression::Binary(BinaryOperator::Either, left, right) => {
                self.holds(left)? || self.holds(right)?
            }
            _ => self.operand(condition, None)?.word != 0,
        })
    }

    pub fn locate(&self, expression: &Expression) -> Result<Located<'s>> {
        self.locate_among(expression, None)
    }

    /// One word of a field or a global.
    pub fn word_of_state(&self, expression: &Expression) -> Result<Located<'s>> {
        match self.locate(expression)? {
            found if !found.leaves.is_empty() => Err(whole_struct(expression, &found)),
            Located { home: Home::Register(_) | Home::Known(_), .. } => {
                Err(Error::unable(format_args!("`{expression}` is not a field or a global")))
            }
            Located { dimensions, .. } if !dimensions.is_empty() => Err(whole_array(expression)),
            word => Ok(word),
        }
    }

    /// The way to a global, or to a field in this slot, with no ref or variable in it.
    pub fn pinned(&self, expression: &Expression, slot: Option<Slot>) -> Result<Expression> {
        let number = |word| Box::new(Expression::Literal(ValueType::I32, word));
        Ok(match (expression, slot) {
            (Expression::Element(array, index), _) => {
                let index = self.operand(index, None)?.word;
                Expression::Element(Box::new(self.pinned(array, slot)?), number(index))
            }
            (Expression::Field(owner, name), _) if !self.locate(owner)?.leaves.is_empty() => {
                Expression::Field(Box::new(self.pinned(owner, slot)?), name.clone())
            }
            (Expression::Field(_, name) | Expression::Name(name), Some(slot)) => {
                Expression::Field(number(slot.0.into()), name.clone())
            }
            _ => expression.clone(),
        })
    }

    pub fn value(&self, located: &Located<'_>) -> Value {
        if !located.leaves.is_empty() {
            return Value::Struct(self.bindings(&located.leaves));
        }
        if !located.dimensions.is_empty() {
            let elements = (0..).map_while(|index| located.element(index));
            return Value::Array(elements.map(|element| self.value(&element)).collect());
        }
        let word = located.home.read(self.world);
        let named = self.subject.legend.named(located.value_type, located.group, word);
        let entity = Ref::from_word(word);
        let is_ref = located.value_type == ValueType::Ref && !entity.is_none();
        if is_ref && !self.world.pool().is_alive(entity) {
            Value::Released(named)
        } else {
            Value::Word(named)
        }
    }

    /// The event that is being emitted.
    pub fn emitted(&self) -> Option<Emitted> {
        let declared = self.subject.legend.events.get(usize::from(self.event?.id.0))?;
        let arguments = self.bindings(&Vec::from_iter(self.parameters()));
        Some(Emitted { name: declared.name.to_owned(), arguments })
    }

    /// Variables with their values, a struct as one.
    pub fn bindings(&self, variables: &[(&str, Located<'_>)]) -> Vec<Binding> {
        let wholes = Located::gathered(variables).into_iter();
        wholes.map(|(name, it)| Binding { name: name.to_owned(), value: self.value(&it) }).collect()
    }

    pub fn this(&self) -> Option<Entity<'s>> {
        self.at.and_then(|_| self.world.pool().entity(self.world.this()).ok())
    }

    /// The slot that a ref or a plain number stands for.
    pub fn entity(&self, owner: &Located<'_>) -> Result<Entity<'s>> {
        let entity = match (owner.value_type, owner.home, &*owner.dimensions) {
            (ValueType::Ref, home, []) => Ref::from_word(home.read(self.world)),
            (ValueType::I32, Home::Known(slot), []) => {
                let slots = self.world.pool().capacity();
                let slot = u16::try_from(slot).ok().filter(|&slot| slot < slots);
                let outside = || Error::unable(format_args!("the slots are 0 to {}", slots - 1));
                Ref::new(Slot(slot.ok_or_else(outside)?), 0)
            }
            _ => return Err(Error::unable("only a slot's number or a ref has fields")),
        };
        self.world.pool().entity(entity).map_err(Error::unable)
    }

    /// A bare member is looked for first in `likely`, the group of what it is compared or combined with.
    fn locate_among(
        &self,
        expression: &Expression,
        likely: Option<GroupId>,
    ) -> Result<Located<'s>> {
        let result = match expression {
            &Expression::Literal(value_type, word) => Operand { word, value_type, group: None },
            Expression::Name(name) => return self.named(name, likely),
            Expression::Field(owner, name) => {
                return self.qualified(owner, name).unwrap_or_else(|| self.part(owner, name));
            }
            Expression::Element(array, index) => {
                let (whole, index) = (self.locate(array)?, self.operand(index, None)?.index()?);
                let element = usize::try_from(index).ok().and_then(|index| whole.element(index));
                let missing = || Error::unable(format_args!("`{array}` has no element {index}"));
                return element.ok_or_else(missing);
            }
            Expression::Unary(operator, inner) => {
                self.operand(inner, likely)?.unary(*operator, self.subject.legend)?
            }
            Expression::Binary(BinaryOperator::Both | BinaryOperator::Either, ..) => {
                Operand::truth(self.holds(expression)?)
            }
            Expression::Binary(operator, left, right) => {
                let is_swapped = self.is_bare(left) && !self.is_bare(right);
                let (first, second) = if is_swapped { (right, left) } else { (left, right) };
                let first = self.operand(first, likely)?;
                let second = self.operand(second, first.group.or(likely))?;
                let (left, right) = if is_swapped { (second, first) } else { (first, second) };
                left.binary(*operator, right, self.subject.legend)?
            }
        };
        Ok(Located::known(result.word, result.value_type, result.group))
    }

    /// A field of a struct or of an entity.
    fn part(&self, owner: &Expression, name: &str) -> Result<Located<'s>> {
        let whole = self.locate(owner)?;
        if whole.leaves.is_empty() {
            return self.field(self.entity(&whole)?, name);
        }
        Located::among(name, whole.leaves.iter().cloned()).ok_or_else(|| {
            let known = Located::gathered(&whole.leaves);
            let hint = suggestion::ending(name, known.iter().map(|&(name, _)| name));
            Error::unable(format_args!("`{owner}` has no field `{name}`{hint}"))
        })
    }

    fn operand(&self, expression: &Expression, likely: Option<GroupId>) -> Result<Operand> {
        let found = self.locate_among(expression, likely)?;
        if !found.leaves.is_empty() {
            return Err(whole_struct(expression, &found));
        }
        let Located { home, value_type, group, dimensions, .. } = found;
        let operand = Operand { word: home.read(self.world), value_type, group };
        dimensions.is_empty().then_some(operand).ok_or_else(|| whole_array(expression))
    }

    /// Whether it has nothing that could say which group its members are of.
    fn is_bare(&self, expression: &Expression) -> bool {
        match expression {
            Expression::Literal(..) => true,
            Expression::Name(name) => self.variable(name).is_none(),
            Expression::Field(..) | Expression::Element(..) => false,
            Expression::Unary(_, inner) => self.is_bare(inner),
            Expression::Binary(_, left, right) => self.is_bare(left) && self.is_bare(right),
        }
    }
}

fn whole_array(array: &Expression) -> Error {
    Error::unable(format_args!("name one element, such as `{array}[0]`"))
}

fn whole_struct(whole: &Expression, found: &Located<'_>) -> Error {
    Error::unable(format_args!("name one field, such as `{whole}.{}`", found.leaves[0].0))
}
