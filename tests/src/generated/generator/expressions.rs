//! Generates expressions. `depth` is how many more operators may nest.

use super::Generator;
use crate::generated::data::{READINGS, SAFE_OFFSET, START};
use crate::generated::tree::{COMPARISONS, Expression, Form, KIND, Patterns};
use crate::generated::types::{ENUMS, Group, Type, VECTOR};

const NUMBERS: [Type; 4] = [Type::I32, Type::I32, Type::U32, Type::Fixed];

impl Generator<'_, '_> {
    /// An expression for a context that fixes its type, so it may be a bare literal.
    pub(super) fn expression(&mut self, of: Type, depth: usize) -> Expression {
        let is_literal = self.chance(match of {
            Type::Struct(_) => 0,
            Type::Bool | Type::Ref | Type::RefTo(_) => 5,
            _ => 25,
        });
        if is_literal { Expression::literal(of, self.word(of)) } else { self.typed(of, depth) }
    }

    /// An expression that has its type in any context.
    pub(super) fn typed(&mut self, of: Type, depth: usize) -> Expression {
        let Some(inner) = depth.checked_sub(1).filter(|_| self.operators_left > 0) else {
            return self.leaf(of, 0);
        };
        self.operators_left -= 1;
        let make = |form| Some(Expression::new(of, form));
        let chosen = self.choose(&[
            (8, &|it| Some(it.leaf(of, depth))),
            (20, &|it| match of {
                Type::Bool => it.condition(inner),
                Type::Ref => it.reference(Group::Everyone, inner),
                Type::RefTo(group) => it.reference(group, inner),
                Type::Enum(_) => Some(it.cast_to_enum(of, inner)),
                Type::Struct(_) => Some(it.structure(of, inner)),
                Type::Function(_) => None,
                Type::Flags => {
                    let (left, operator) = (it.typed(of, inner), it.pick(&["|", "&", "^"]));
                    Some(left.binary(operator, it.expression(of, inner)))
                }
                _ => it.number(of, inner),
            }),
            (5, &|it| make(Form::Call(it.call(Some(of), inner)?.0))),
            (1, &|it| it.member(of, inner)),
            (2, &|it| {
                let (condition, first) = (it.typed(Type::Bool, inner), it.typed(of, inner));
                make(Form::If(Box::new([condition, first, it.expression(of, inner)])))
            }),
            (1, &|it| {
                let (subject, patterns) = it.cases(inner);
                let arms = patterns
                    .into_iter()
                    .map(|arm| (arm, it.expression(of, inner.min(1))))
                    .collect();
                make(Form::Match(Box::new(subject), arms, Box::new(it.typed(of, inner))))
            }),
            (1, &|it| if it.scope.is_value { None } else { make(it.sequence(of, inner)) }),
        ]);
        chosen.unwrap_or_else(|| self.leaf(of, 0))
    }

    fn sequence(&mut self, of: Type, depth: usize) -> Form {
        self.scoped(|it| {
            (it.scope.is_value, it.scope.can_wait) = (true, false);
            Form::Block(it.statements(2, 0), Box::new(it.typed(of, depth)))
        })
    }

    fn leaf(&mut self, of: Type, depth: usize) -> Expression {
        let place = self.place(0, depth, |_, shape| shape.of.widened() == of);
        match (of, place) {
            _ if of.group().is_some_and(|group| self.self_is(group)) && self.chance(25) => {
                Expression::new(of, Form::This)
            }
            (Type::I32, _) if self.chance(10) => Expression::new(of, Form::Frame).cast(of),
            // Operators on these are folded by the compiler.
            (Type::I32 | Type::U32, _) if self.chance(10) => {
                Expression::literal(Type::I32, self.word(of)).cast(of)
            }
            (Type::Fixed, _) if self.chance(10) => Expression::literal(of, self.word(of)),
            (_, Some(place)) => Expression::new(of, Form::Read(place)),
            (_, None) => self.variable(of, depth),
        }
    }

    /// Two operands of one type, of which either may be a literal.
    fn pair(&mut self, of: Type, depth: usize) -> [Expression; 2] {
        let mut pair = [self.typed(of, depth), self.expression(of, depth)];
        if self.chance(25) {
            pair.reverse();
        }
        pair
    }

    fn number(&mut self, of: Type, depth: usize) -> Option<Expression> {
        let is_signed = of != Type::U32;
        self.choose(&[
            (14, &|it| {
                let left = it.typed(of, depth);
                Some(it.operation(left, depth))
            }),
            (3, &|it| {
                let ([left, right], operator) = (it.pair(of, depth), it.pick(&["-", "+", "*"]));
                Some(left.binary(operator, right))
            }),
            (2, &|it| {
                let operator =
                    if of == Type::Fixed || (is_signed && it.chance(60)) { "-" } else { "!" };
                Some(Expression::new(of, Form::Unary(operator, Box::new(it.typed(of, depth)))))
            }),
            (5, &|it| {
                let narrow = [Type::I32, Type::I8, Type::U8, Type::I16, Type::U16];
                let to = if of == Type::I32 { it.pick(&narrow) } else { of };
                let from = match it.between(0, 7) {
                    6 if of != Type::Fixed => Type::Bool,
                    7 if of != Type::Fixed => it.pick(&[Type::Flags, ENUMS[0], ENUMS[1]]),
                    _ => it.pick(&NUMBERS),
                };
                Some(it.typed(from, depth).cast(to))
            }),
            (3, &|it| Some(Expression::builtin(of, it.pick(&["min", "max"]), it.pair(of, depth)))),
            (1, &|it| {
                let ([value, least], most) = (it.pair(of, depth), it.expression(of, depth));
                Some(Expression::builtin(of, "clamp", [value, least, most]))
            }),
            (1, &|it| Some(Expression::builtin(of, "abs", [it.typed(of, depth)]))),
            (5, &|it| it.library_call(of, depth)),
            (3, &|it| (of == Type::I32).then(|| it.fusible(depth))),
            (1, &|it| is_signed.then(|| it.interpolation(of, depth))),
            (8, &|it| (of == Type::Fixed).then(|| it.product(depth))),
            (1, &|it| Some(it.length()?.cast(of))),
            (2, &|it| Some(it.data(of, depth))),
        ])
    }

    fn data(&mut self, of: Type, depth: usize) -> Expression {
        let fitting = Vec::from_iter(READINGS.into_iter().filter(|reading| reading.1 == of));
        let (name, _) = self.pick(&fitting);
        let offset = match self.dares() {
            true => self.unknown(depth).with("%", 16),
            false => self.typed(Type::I32, depth).with("&", SAFE_OFFSET),
        };
        Expression::builtin(of, name, [offset.with("+", START)])
    }

    /// A `fixed` that is made of other types.
    fn product(&mut self, depth: usize) -> Expression {
        match self.between(0, 3) {
            2 => Expression::builtin(Type::Fixed, "length", [self.typed(VECTOR, depth)]),
            3 => Expression::builtin(Type::Fixed, "dot", self.pair(VECTOR, depth)),
            _ => {
                let integer = self.pick(&[Type::I32, Type::I32, Type::U32]);
                self.typed(integer, depth).binary("*", self.typed(Type::Fixed, depth))
            }
        }
    }

    fn length(&mut self) -> Option<Expression> {
        let form = match self.chance(20) {
            true => Form::MemberCount(self.pick(&ENUMS)),
            false => Form::Length(self.place(1, 1, |_, _| true)?),
        };
        Some(Expression::new(Type::I32, form))
    }

    /// Calculations of which the compiler makes one instruction, and their near misses.
    fn fusible(&mut self, depth: usize) -> Expression {
        let (one, other) = (self.typed(Type::I32, depth), self.leaf(Type::I32, 0));
        let factor = self.pick(&[3, 250, 0xFFFF, 0x1_0000, -5]);
        let (shift, mask) = (self.pick(&[1, 8, 31]), self.pick(&[0xFF, 0xFFFF, 0xF0, 1, 0]));
        match self.between(0, 4) {
            0 => Expression::builtin(Type::I32, "abs", [one.binary("-", other)]),
            1 => one.with("*", factor).with(">>", shift),
            2 => other.binary("+", one.with(">>", shift)),
            3 => one.with("*", factor).binary("+", other),
            _ => one.with("*", factor).binary("+", other).with("&", mask),
        }
    }

    fn library_call(&mut self, of: Type, depth: usize) -> Option<Expression> {
        let (name, parameters): (_, &[Type]) = match (of, self.between(0, 5)) {
            (Type::Fixed | Type::I32 | Type::U32, 5) => {
                let name = self.pick(&["sqrt", "sign"]);
                return Some(Expression::builtin(of, name, [self.typed(of, depth)]));
            }
            (Type::Fixed, 0 | 1) => {
                let integer = self.pick(&[Type::I32, Type::U32]);
                return Some(Expression::builtin(of, "from_bits", [self.typed(integer, depth)]));
            }
            (Type::Fixed, 2) => ("sin", &[Type::U16]),
            (Type::Fixed, 3) => ("cos", &[Type::U16]),
            (Type::Fixed, _) => ("hypot", &[Type::Fixed; 2]),
            (Type::I32, 0) => ("bits", &[Type::Fixed]),
            (Type::I32, 1) => ("atan2", &[Type::Fixed; 2]),
            (Type::I32, 2 | 3) if !self.scope.is_pure => {
                let count = match self.between(0, 3) {
                    _ if self.dares() => self.unknown(depth).with("&", 15),
                    0 => self.typed(of, depth).with("&", i32::MAX).with("|", 1),
                    _ => Expression::literal(of, self.pick(&[2, 1, 10, 1000, i32::MAX])),
                };
                return Some(Expression::builtin(of, "random", [count]));
            }
            (Type::I32, _) => return Some(Expression::new(of, Form::Count(self.group())).cast(of)),
            _ => return None,
        };
        Some(Expression::builtin(of, name, self.values(parameters, depth)))
    }

    pub(super) fn operation(&mut self, left: Expression, depth: usize) -> Expression {
        let (operator, right) = self.right_side(left.of, depth);
        left.binary(operator, right)
    }

    /// An operator on a number or a vector, and its right operand.
    pub(super) fn right_side(&mut self, of: Type, depth: usize) -> (&'static str, Expression) {
        const OPERATORS: [&str; 12] =
            ["+", "-", "*", "/", "+", "-", "%", "&", "|", "^", "<<", ">>"];
        let operator = self.pick(if of == Type::Fixed || of.is_struct() {
            &OPERATORS[..4]
        } else {
            &OPERATORS
        });
        let right = match operator {
            "*" | "/" if of.is_struct() => self.factor_type(of),
            "*" | "/" if of == Type::Fixed && self.chance(40) => self.pick(&[Type::I32, Type::U32]),
            "<<" | ">>" => self.pick(&[Type::I32, Type::U32]),
            _ => of,
        };
        let divides = matches!(operator, "/" | "%");
        let operand =
            if divides { self.divisor(right, depth) } else { self.expression(right, depth) };
        // Beside another type, nothing else would make a literal a `u32`.
        (operator, if right == Type::U32 && of != right { operand.cast(right) } else { operand })
    }

    fn divisor(&mut self, of: Type, depth: usize) -> Expression {
        let word = self.word(of);
        if word != 0 && self.chance(50) {
            return Expression::literal(of, word);
        }
        let bits = if self.dares() {
            self.unknown(depth).with("%", 16)
        } else {
            self.typed(Type::I32, depth).with("|", self.pick(&[1, 2, 0x1_0000]))
        };
        match of {
            Type::Fixed => Expression::builtin(of, "from_bits", [bits]),
            Type::U32 => bits.cast(of),
            _ => bits,
        }
    }

    fn condition(&mut self, depth: usize) -> Option<Expression> {
        let of = Type::Bool;
        let combine = |it: &mut Self, sides, operators: &[&'static str]| {
            let [left, right] = it.pair(sides, depth);
            Some(left.binary(it.pick(operators), right))
        };
        self.choose(&[
            (10, &|it| {
                let sides = it.pick(&NUMBERS);
                combine(it, sides, &COMPARISONS)
            }),
            (3, &|it| {
                let sides = it.pick(&[Type::Ref, Type::Ref, Type::Bool, Type::Flags]);
                combine(it, sides, &["==", "!="])
            }),
            (3, &|it| {
                let sides = it.own_type(|_| true)?;
                combine(it, sides, &["==", "!="])
            }),
            (1, &|it| {
                let kind = Box::new(Expression::at(it.built_in_field(KIND)?));
                Some(Expression::new(of, Form::IsKindOf(kind, it.owner())))
            }),
            (5, &|it| combine(it, of, &["&&", "||", "&&", "||", "&", "|", "^"])),
            (2, &|it| Some(Expression::new(of, Form::Unary("!", Box::new(it.typed(of, depth)))))),
            (2, &|it| Some(Expression::builtin(of, "alive", [it.typed(Type::Ref, depth)]))),
            (2, &|it| {
                let member = Expression::literal(Type::Flags, it.word(Type::Flags));
                Some(Expression::builtin(of, "has", [it.typed(Type::Flags, depth), member]))
            }),
            (4, &|it| {
                let mask = if it.chance(30) { it.word(Type::I32) } else { it.pick(&[1, 2, 3]) };
                Some(it.unknown(depth).with("&", mask).with(it.pick(&["==", "!="]), 0))
            }),
        ])
    }

    /// The subject of a `match`, and the patterns of its arms: dense or sparse, but near the subject's values.
    pub(super) fn cases(&mut self, depth: usize) -> (Expression, Vec<Patterns>) {
        if self.chance(40)
            && let Some(of @ Type::Enum(declared)) = self.own_type(|of| matches!(of, Type::Enum(_)))
        {
            return (self.typed(of, depth), self.member_patterns(declared));
        }
        let of = self.pick(&[Type::I32, Type::I32, Type::U32]);
        let (first, stride) = (self.word(of), self.pick(&[1, 1, 1, 2, 1000, 0x1000_0001]));
        let mut subject = self.unknown(depth).with("%", 11).cast(of);
        if stride != 1 {
            subject = subject.with("*", stride);
        }
        subject = if self.chance(15) { self.typed(of, depth) } else { subject.with("+", first) };
        let mut values: Vec<i64> =
            (0..10).map(|step| of.number(stride.wrapping_mul(step).wrapping_add(first))).collect();
        values.sort_unstable();
        let mut arms = vec![Patterns::new(); self.between(1, 5)];
        let mut rest = &values[self.between(0, 8)..];
        while !rest.is_empty() {
            let (run, after) = rest.split_at(self.pick(&[1, 1, 1, 2, 3]).min(rest.len()));
            let arm = self.between(0, arms.len());
            arms.get_mut(arm).into_iter().for_each(|arm| arm.push((run[0], run[run.len() - 1])));
            rest = after;
        }
        arms.retain(|patterns| !patterns.is_empty());
        (subject, arms)
    }
}
