//! Generates refs, plain and typed, and the spawns that make them.

use super::Generator;
use crate::generated::tree::{Expression, FIRST_FIELD, Form, Promise, STATE};
use crate::generated::types::{Group, Type};

impl Generator<'_, '_> {
    pub(super) fn self_is(&self, group: Group) -> bool {
        self.scope.this.is_some_and(|this| self.program.is_within(this, group))
    }

    /// The variables that are known to name an entity of a group.
    fn holders(&self, group: Group) -> impl Iterator<Item = Expression> {
        let known = self.scope.locals.iter().filter(|local| local.promise == Promise::NotNone);
        known
            .filter(move |local| {
                local.of.group().is_some_and(|it| self.program.is_within(it, group))
            })
            .map(Expression::read)
    }

    /// Whether an entity of a group is at hand.
    pub(super) fn reaches(&self, group: Group) -> bool {
        self.self_is(group) || self.holders(group).next().is_some()
    }

    pub(super) fn entity(&mut self, depth: usize) -> Option<Expression> {
        self.entity_of(Group::Everyone, depth)
    }

    /// A ref that may be stale, and is `none` only as the statement's hazard.
    pub(super) fn entity_of(&mut self, group: Group, depth: usize) -> Option<Expression> {
        let of = group.ref_type();
        if self.takes_hazard() {
            return Some(self.variable(of, 0));
        }
        let this = self.self_is(group).then(|| Expression::new(of, Form::This));
        let other = self.pick_any(Vec::from_iter(self.holders(group)));
        let known = if self.chance(50) { other.or(this) } else { this.or(other) }?;
        // Beside a typed ref, the `self` of a function that does not declare it is only a plain one.
        let may_lose_type = group != Group::Everyone && matches!(known.form, Form::This);
        if depth == 0 || may_lose_type || !self.chance(10) {
            return Some(known);
        }
        // A ref in a place, which the rest of the statement may overwrite.
        let stored = self.place(0, 0, |it, shape| shape.of == of && it.words() == 1);
        Some(stored.map(Expression::at).map_or(known.clone(), |stored| {
            Expression::new(of, Form::If(Box::new([stored.clone().with("!=", 0), stored, known])))
        }))
    }

    /// A ref that fits where one to this group is wanted.
    pub(super) fn reference(&mut self, group: Group, depth: usize) -> Option<Expression> {
        let made = self.choose(&[
            (4, &|it| it.entity_of(group, depth)),
            (2, &|it| it.narrowing(group, depth)),
            (3, &|it| if it.scope.is_pure { None } else { it.spawn(group, depth) }),
        ])?;
        Some(Expression { of: group.ref_type(), ..made })
    }

    /// `… as ref Owner`, for an owner within the group.
    pub(super) fn narrowing(&mut self, group: Group, depth: usize) -> Option<Expression> {
        let owner = Some(self.owner()).filter(|&owner| self.program.is_within(owner, group));
        let known = if self.chance(50) { self.entity(0) } else { None };
        let entity = known.unwrap_or_else(|| self.typed(Type::Ref, depth));
        Some(entity.cast(owner.unwrap_or(group).ref_type())).filter(|it| it.of != Type::Ref)
    }

    pub(super) fn spawn(&mut self, group: Group, depth: usize) -> Option<Expression> {
        if group == Group::Everyone && self.chance(50) {
            return Some(Expression::builtin(Type::Ref, "spawn", [self.kind_value(depth)]));
        }
        let controllers = 0..self.program.controllers.len();
        let fitting =
            controllers.filter(|&it| self.program.is_within(Group::Controller(it), group));
        let controller = self.pick_any(Vec::from_iter(fitting))?;
        let (own, kinds) =
            (Group::Controller(controller), self.program.controllers[controller].kinds.clone());
        if self.chance(25) {
            let kind = Expression::literal(Type::U16, self.pick(&kinds).into());
            return Some(Expression::builtin(own.ref_type(), "spawn", [kind]));
        }
        let fields = self.program.fields_of(own).skip(STATE).filter(|field| field.words() <= 6);
        let mut fields = Vec::from_iter(fields.cloned());
        self.shuffle(&mut fields);
        fields.truncate(self.between(1, 3));
        let given = fields.into_iter().map(|field| {
            let value = match field.offset < FIRST_FIELD {
                true => Expression::literal(Type::U8, self.between(0, 3) as i32),
                false => self.shaped(field.shape(), depth.min(1)),
            };
            (field, value)
        });
        Some(Expression::new(own.ref_type(), Form::Spawn(controller, given.collect())))
    }

    pub(super) fn kind_value(&mut self, depth: usize) -> Expression {
        let [first, second] = [(); 2].map(|()| Expression::literal(Type::U16, self.kind().into()));
        match self.between(0, 9) {
            8 => Expression::new(
                Type::U16,
                Form::If(Box::new([self.typed(Type::Bool, depth), first, second])),
            ),
            // The bits above a kind's sixteen are dropped.
            9 => self.unknown(depth).with("<<", 16).binary("|", first),
            _ => first,
        }
    }
}
