//! The calculations that can wrap and are not meant to, arranged by instruction.

use std::fmt;

use camwheel_compiler::overflow::{Calculation, MOST_STEPS, Number, Operator, OverflowPoint, Step};
use camwheel_runtime::{CodeIndex, Field, Fixed, World};
use camwheel_vm::instruction::Opcode;

use super::Legend;

/// For each instruction and for the end of the code, how many of the debug data's points come before it.
pub(super) fn index(points: &[OverflowPoint], instructions: usize) -> Vec<u32> {
    (0..=instructions)
        .map(|at| points.partition_point(|it| usize::from(it.0) < at) as u32)
        .collect()
}

impl Legend<'_> {
    /// The calculations to check when an instruction is about to run.
    #[inline(always)]
    pub fn overflow_points(&self, at: CodeIndex) -> &[OverflowPoint] {
        let at = usize::from(at.0);
        let Some(&[first, end]) = self.overflow_index.get(at..at + 2) else { return &[] };
        self.debug.overflows.get(first as usize..end as usize).unwrap_or_default()
    }
}

/// A calculation whose result does not fit. It shows as ``200 + 100 is 300, which wraps to 44 in `u8` ``.
#[derive(Clone, Copy, Debug)]
pub struct Overflow {
    /// What the source does.
    pub calculation: Calculation,
    /// Its operands' words.
    pub operands: [i32; 2],
    /// Its result if nothing wrapped.
    pub exact: i128,
}

impl Overflow {
    /// That of a point whose instruction is about to run, if it has one.
    #[inline]
    pub fn at(point: &OverflowPoint, world: &World<'_>) -> Option<Self> {
        let OverflowPoint(.., calculation, steps) = point;
        let (mut stack, mut depth) = ([0; MOST_STEPS], 0_usize);
        for &step in steps {
            let word = match step {
                Step::Constant(constant) => constant,
                Step::Register(register) => world.register(register),
                Step::Field(word) => world.pool().entity(world.this()).ok()?.get(Field::at(word)),
                Step::Apply(opcode) => {
                    depth = depth.checked_sub(2)?;
                    Opcode::from_byte(opcode)?.calculate(stack[depth], stack[depth + 1]).ok()??
                }
            };
            *stack.get_mut(depth)? = word;
            depth += 1;
        }
        let operands = [stack[0], stack[1]];
        Some(Self { calculation: *calculation, operands, exact: calculation.excess(operands)? })
    }
}

impl fmt::Display for Overflow {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Calculation(operator, types, result) = self.calculation;
        let [left, right] =
            [0, 1].map(|side| spell(types[side], types[side].read(self.operands[side]).into()));
        let exact = spell(result, self.exact);
        match operator {
            Operator::Add => write!(out, "{left} + {right} is {exact}, which"),
            Operator::Subtract => write!(out, "{left} - {right} is {exact}, which"),
            Operator::Multiply => write!(out, "{left} * {right} is {exact}, which"),
            Operator::Divide => write!(out, "{left} / {right} is {exact}, which"),
            Operator::Negate => write!(out, "-({left}) is {exact}, which"),
            Operator::Absolute => write!(out, "abs({left}) is {exact}, which"),
            Operator::Store => write!(out, "{left}"),
        }?;
        let wrapped = result.read(result.value_type().wrap(self.exact as i32));
        write!(
            out,
            " wraps to {} in `{}`",
            spell(result, wrapped.into()),
            result.value_type().name()
        )
    }
}

/// A number of a type, which may be too large for it.
fn spell(number_type: Number, number: i128) -> String {
    if number_type != Number::Fixed {
        return number.to_string();
    }
    let (sign, magnitude) = (if number < 0 { "-" } else { "" }, number.unsigned_abs());
    let fraction = Fixed::from_bits((magnitude as u16).into()).to_string();
    let decimals = fraction.strip_prefix("0.").unwrap_or("0");
    format!("{sign}{}.{decimals}", magnitude >> Fixed::FRAC_NBITS)
}
