//! Expressions, as the choice of where to go.

use super::Lowering;
use crate::generate::code::{Code, Label, Value, opposite};
use crate::tree::{BinaryOperator, Cases, Comparison, Expression};
use camwheel_vm::SlotMask;
use camwheel_vm::instruction::Opcode;

/// Fewer cases than this are tested one by one.
const FEWEST_CASES_FOR_A_TABLE: usize = 3;
/// How many entries a jump table may spend on each case.
const TABLE_ENTRIES_PER_CASE: i64 = 4;

/// An inclusive range of values, and where they go.
pub(super) type Route = (i32, i32, Label);

impl<'p> Lowering<'_, 'p> {
    /// Jumps to `target` if the condition is `wanted`, and otherwise goes on.
    pub(super) fn branch(&mut self, condition: &'p Expression, wanted: bool, target: Label) {
        match condition {
            Expression::Not(inner) => self.branch(inner, !wanted, target),
            Expression::Both(left, right) | Expression::Either(left, right) => {
                let settling = matches!(condition, Expression::Either(..));
                let settled = self.code.label();
                self.branch(left, settling, if wanted == settling { target } else { settled });
                self.branch(right, wanted, target);
                self.code.mark(settled);
            }
            Expression::Compare(comparison, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                self.compare(*comparison, left, right, wanted, target);
            }
            _ => {
                let value = if let Expression::Read(place) = condition {
                    let address = self.address(place);
                    self.read_to_test(&address)
                } else {
                    self.value(condition)
                };
                self.compare(Comparison::NotEqual, value, Value::Constant(0), wanted, target);
            }
        }
    }

    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        left: Value,
        right: Value,
        wanted: bool,
        target: Label,
    ) {
        let (opcode, inputs) = match comparison {
            Comparison::Equal => (Opcode::IfEqual, [left, right]),
            Comparison::NotEqual => (Opcode::IfNotEqual, [left, right]),
            Comparison::Less => (Opcode::IfLess, [left, right]),
            Comparison::Greater => (Opcode::IfLess, [right, left]),
            Comparison::GreaterOrEqual => (Opcode::IfNotLess, [left, right]),
            Comparison::LessOrEqual => (Opcode::IfNotLess, [right, left]),
            Comparison::LessUnsigned => (Opcode::IfBelow, [left, right]),
            Comparison::GreaterUnsigned => (Opcode::IfBelow, [right, left]),
            Comparison::GreaterOrEqualUnsigned => (Opcode::IfNotBelow, [left, right]),
            Comparison::LessOrEqualUnsigned => (Opcode::IfNotBelow, [right, left]),
            Comparison::SameSlot | Comparison::OtherSlot => {
                let difference = self.binary(BinaryOperator::Xor, left, right);
                let mask = Value::Constant(SlotMask::of(self.unit.program.capacity()).bits());
                let in_slot = self.binary(BinaryOperator::And, difference, mask);
                let opcode = if comparison == Comparison::SameSlot {
                    Opcode::IfEqual
                } else {
                    Opcode::IfNotEqual
                };
                (opcode, [in_slot, Value::Constant(0)])
            }
        };
        let opcode = if wanted {
            opcode
        } else {
            opposite(opcode).expect("every comparison has an opposite")
        };
        self.code.add(opcode, &inputs).to(target);
    }

    /// Lowers the arm that the subject selects, each by `lower`.
    pub(super) fn match_arms<Arm>(
        &mut self,
        subject: &'p Expression,
        arms: &'p [(Cases, Arm)],
        otherwise: &'p Arm,
        lower: impl Fn(&mut Self, &'p Arm),
    ) {
        let subject = self.value(subject);
        let labels: Vec<Label> = arms.iter().map(|_| self.code.label()).collect();
        let (no_case, done) = (self.code.label(), self.code.label());
        let cases = arms.iter().zip(&labels);
        let routes = cases.flat_map(|((cases, _), &label)| {
            cases.iter().map(move |&(low, high)| (low, high, label))
        });
        self.code.route(subject, routes.collect(), no_case);
        for (arm, label) in
            arms.iter().map(|(_, arm)| arm).zip(labels).chain([(otherwise, no_case)])
        {
            self.code.mark(label);
            lower(self, arm);
            self.code.jump(done);
        }
        self.code.mark(done);
    }
}

impl Code {
    /// Jumps along the route that holds the subject, by table where the cases are dense and by halving where not.
    pub fn route(&mut self, subject: Value, mut routes: Vec<Route>, otherwise: Label) {
        routes.sort_by_key(|route| route.0);
        self.route_sorted(subject, &routes, otherwise);
    }

    fn route_sorted(&mut self, subject: Value, routes: &[Route], otherwise: Label) {
        if routes.len() < FEWEST_CASES_FOR_A_TABLE {
            for &(low, high, target) in routes {
                if low == high {
                    self.add(Opcode::IfEqual, &[subject, Value::Constant(low)]).to(target);
                } else {
                    self.add(Opcode::IfLess, &[subject, Value::Constant(low)]).to(otherwise);
                    self.add(Opcode::IfNotLess, &[Value::Constant(high), subject]).to(target);
                }
            }
            return self.jump(otherwise);
        }
        let (lowest, highest) = (routes[0].0, routes[routes.len() - 1].1);
        let fits_from = |first: i32| {
            i64::from(highest) - i64::from(first) < TABLE_ENTRIES_PER_CASE * routes.len() as i64
        };
        // A table that starts at 0 saves a subtraction.
        let Some(first) =
            [0, lowest].into_iter().find(|&first| first <= lowest && fits_from(first))
        else {
            let ((lower, upper), in_upper) = (routes.split_at(routes.len() / 2), self.label());
            self.add(Opcode::IfNotLess, &[subject, Value::Constant(upper[0].0)]).to(in_upper);
            self.route_sorted(subject, lower, otherwise);
            self.mark(in_upper);
            return self.route_sorted(subject, upper, otherwise);
        };
        let mut targets = vec![otherwise; (highest - first) as usize + 2];
        for &(low, high, target) in routes {
            targets[(low - first) as usize..=(high - first) as usize].fill(target);
        }
        let case = self.compute(Opcode::Subtract, &[subject, Value::Constant(first)], &[]);
        self.add(Opcode::Switch, &[case]).targets = targets;
    }
}
