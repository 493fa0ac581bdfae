//! The instructions that only work something out, each as a function of its operands, named by its mnemonic.
//!
//! The interpreter and native code both call these, and the compiler folds constants with them.

use crate::instruction::Opcode;
use crate::{Fault, arithmetic};

/// Hands every operation to the macro `$consumer`, with its operands in the order of the instruction table.
macro_rules! operation_table {
    ($consumer:ident) => {
        $consumer! {
            tests {
                IfEqual if_equal(a, b) = a == b;
                IfNotEqual if_not_equal(a, b) = a != b;
                IfLess if_less(a, b) = a < b;
                IfNotLess if_not_less(a, b) = a >= b;
                IfBelow if_below(a, b) = (a as u32) < b as u32;
                IfNotBelow if_not_below(a, b) = a as u32 >= b as u32;
                IfEqualConstant if_equal_constant(a, short) = a == short;
                IfNotEqualConstant if_not_equal_constant(a, short) = a != short;
                IfLessConstant if_less_constant(a, short) = a < short;
                IfNotLessConstant if_not_less_constant(a, short) = a >= short;
                IfAnyBits if_any_bits(a, short) = a & short != 0;
                IfNoBits if_no_bits(a, short) = a & short == 0;
            }
            calculations {
                Add add(b, c) = b.wrapping_add(c);
                Subtract subtract(b, c) = b.wrapping_sub(c);
                Multiply multiply(b, c) = b.wrapping_mul(c);
                MultiplyFixed multiply_fixed(b, c) = arithmetic::multiply_fixed(b, c);
                And and(b, c) = b & c;
                Or or(b, c) = b | c;
                Xor xor(b, c) = b ^ c;
                ShiftLeft shift_left(b, c) = b.wrapping_shl(c as u32);
                ShiftRight shift_right(b, c) = b.wrapping_shr(c as u32);
                ShiftRightUnsigned shift_right_unsigned(b, c) = (b as u32).wrapping_shr(c as u32) as i32;
                Minimum minimum(b, c) = b.min(c);
                Maximum maximum(b, c) = b.max(c);
                Angle angle(b, c) = arithmetic::angle(b, c);
                Hypotenuse hypotenuse(b, c) = arithmetic::length(b, c);
                Root root(b, c) = arithmetic::root(b, c);
                AddConstant add_constant(b, word) = b.wrapping_add(word);
                SubtractFromConstant subtract_from_constant(b, word) = word.wrapping_sub(b);
                MultiplyConstant multiply_constant(b, word) = b.wrapping_mul(word);
                MultiplyFixedConstant multiply_fixed_constant(b, word) = arithmetic::multiply_fixed(b, word);
                AndConstant and_constant(b, word) = b & word;
                OrConstant or_constant(b, word) = b | word;
                XorConstant xor_constant(b, word) = b ^ word;
                ShiftRightConstant shift_right_constant(b, word) = b.wrapping_shr(word as u32);
                ShiftRightUnsignedConstant shift_right_unsigned_constant(b, word) = (b as u32).wrapping_shr(word as u32) as i32;
                MinimumConstant minimum_constant(b, word) = b.min(word);
                MaximumConstant maximum_constant(b, word) = b.max(word);
            }
            divisions {
                Divide divide(b, c) = arithmetic::divide(b, c);
                DivideUnsigned divide_unsigned(b, c) = (b as u32).checked_div(c as u32).map(u32::cast_signed);
                DivideFixed divide_fixed(b, c) = arithmetic::divide_fixed(b, c);
                Remainder remainder(b, c) = arithmetic::remainder(b, c);
                RemainderUnsigned remainder_unsigned(b, c) = (b as u32).checked_rem(c as u32).map(u32::cast_signed);
                DivideConstant divide_constant(b, word) = arithmetic::divide(b, word);
            }
            others {
                Copy copy(b) = b;
                Constant constant(word) = word;
                Absolute absolute(b) = b.wrapping_abs();
                WrapByte wrap_byte(b) = (b as i8).into();
                WrapHalf wrap_half(b) = (b as i16).into();
                Sine sine(b) = arithmetic::sine(b);
                AddHalf add_half(b, c) = wrap_half(add(b, c));
                SubtractHalf subtract_half(b, c) = wrap_half(subtract(b, c));
                AddConstantHalf add_constant_half(b, word) = wrap_half(add(b, word));
                AddMasked add_masked(b, c, mask) = add(b, c) & mask;
                AddConstantMasked add_constant_masked(b, addend, mask) = add(b, addend) & mask;
                Distance distance(b, c) = absolute(subtract(b, c));
                Scale scale(b, factor, shift) = shift_right(multiply(b, factor), shift);
                AddShifted add_shifted(b, c, shift) = add(shift_right(b, shift), c);
                MultiplyAdd multiply_add(b, c, factor, shift) = add(multiply(b, factor), c) & shift_right_unsigned(!0, shift);
            }
        }
    };
}

macro_rules! define_functions {
    (
        tests { $($test_code:ident $test:ident($a:ident, $b:ident) = $holds:expr;)* }
        calculations { $($code:ident $name:ident($left:ident, $right:ident) = $result:expr;)* }
        divisions { $($division_code:ident $division:ident($dividend:ident, $divisor:ident) = $quotient:expr;)* }
        others { $($other_code:ident $other:ident($($input:ident),*) = $value:expr;)* }
    ) => {
        $(
            #[doc = concat!("Whether `", stringify!($test), "` jumps.")]
            #[inline(always)]
            pub fn $test($a: i32, $b: i32) -> bool { $holds }
        )*
        $(
            #[doc = concat!("The result of `", stringify!($name), "`.")]
            #[inline(always)]
            pub fn $name($left: i32, $right: i32) -> i32 { $result }
        )*
        $(
            #[doc = concat!("The result of `", stringify!($division), "`, unless the divisor is zero.")]
            #[inline(always)]
            pub fn $division($dividend: i32, $divisor: i32) -> Result<i32, Fault> {
                $quotient.ok_or(Fault::DivisionByZero)
            }
        )*
        $(
            #[doc = concat!("The result of `", stringify!($other), "`.")]
            #[inline(always)]
            pub fn $other($($input: i32),*) -> i32 { $value }
        )*

        impl Opcode {
            /// Whether [`operations`](crate::operations) has a function for it.
            pub const fn is_operation(self) -> bool {
                matches!(self, $(Self::$test_code)|* $(| Self::$code)* $(| Self::$division_code)* $(| Self::$other_code)*)
            }

            /// Whether it jumps on these operands, if it is a test of two.
            pub fn test(self, left: i32, right: i32) -> Option<bool> {
                match self {
                    $(Self::$test_code => Some($test(left, right)),)*
                    _ => None,
                }
            }

            /// What it makes of two operands, if it is a calculation or a division.
            pub fn calculate(self, left: i32, right: i32) -> Result<Option<i32>, Fault> {
                match self {
                    $(Self::$code => Ok(Some($name(left, right))),)*
                    $(Self::$division_code => $division(left, right).map(Some),)*
                    _ => Ok(None),
                }
            }
        }
    };
}

operation_table!(define_functions);

/// Lets the interpreter treat alike the operations that can fault and those that cannot.
pub(crate) trait Checked {
    fn checked(self) -> Result<i32, Fault>;
}

impl Checked for i32 {
    #[inline(always)]
    fn checked(self) -> Result<i32, Fault> {
        Ok(self)
    }
}

impl Checked for Result<i32, Fault> {
    #[inline(always)]
    fn checked(self) -> Self {
        self
    }
}
