//! The proof that a routine ends, and of how soon: one backward pass, with no heap.
//!
//! Every jump goes forward, so an instruction's cost follows from those of later ones. The pass keeps only the next
//! instruction's; [`KnownCosts`] supplies those of jump targets. The one backward edge closes a loop, whose counter is
//! in a control register that nothing inside the loop can write.

use super::Flaw;
use super::form::Form;
use crate::CodeIndex;
use crate::image::{Cost, Label, Reach, Routine, Shape};
use crate::instruction::{Encoded, Opcode, Operand};

/// How deep loops may nest within one routine.
pub const MAX_LOOP_DEPTH: usize = 16;

/// A walk of the pool is charged one more instruction a slot for this many kinds that it looks for.
const KINDS_AN_INSTRUCTION: u32 = 8;
/// A longer list of kinds is taken to run to the end of the tables, so that verifying stays quick.
const MOST_KINDS_COUNTED: usize = 1024;

/// Where the pass finds and leaves costs. The verifier's holds the image to its claims; an assembler's takes them down.
pub trait KnownCosts {
    /// The label at a later instruction.
    fn label(&self, at: CodeIndex) -> Option<Label>;
    /// The routine that begins at `start`.
    fn routine(&self, start: CodeIndex) -> Option<Routine>;
    /// Takes what the pass found for an instruction, last to first. False if that contradicts a claim.
    fn settle(&mut self, found: Label) -> bool;
}

/// The cost of `routine`, which ends where `code` does, in a program of this shape. Its stated cost is not read.
#[cfg_attr(ample_flash, inline(never))]
pub fn measure(
    code: &[Encoded],
    tables: &[[u8; 4]],
    routine: Routine,
    shape: Shape,
    known: &mut impl KnownCosts,
) -> Result<Cost, (CodeIndex, Flaw)> {
    let mut pass = Pass {
        code,
        tables,
        routine,
        capacity: shape.capacity,
        // Version 1 claims one instruction for a whole walk.
        charged_slots: if shape.version > 1 { shape.capacity } else { 0 },
        is_divided: shape.totals.is_divided(),
        loops: &mut [OpenLoop::default(); MAX_LOOP_DEPTH],
        depth: 0,
    };
    // The cost from the next instruction on, if the routine has one.
    let (mut following, mut scope) = (None, routine.start.0);
    let own = code.get(routine.start.0.into()..).unwrap_or_default();
    let mut at = code.len() as u16;
    for encoded in own.iter().rev() {
        at = at.wrapping_sub(1);
        let cost = pass.step(at, encoded, following, &mut scope, known);
        following = Some(cost.map_err(|flaw| (CodeIndex(at), flaw))?);
    }
    following.ok_or((routine.start, Flaw::RunsOn))
}

/// A loop whose end the pass has met, and whose opening it has not.
#[derive(Clone, Copy, Default)]
struct OpenLoop {
    head: u16,
    afterwards: Cost,
}

struct Pass<'a> {
    code: &'a [Encoded],
    tables: &'a [[u8; 4]],
    routine: Routine,
    capacity: u16,
    charged_slots: u16,
    is_divided: bool,
    loops: &'a mut [OpenLoop; MAX_LOOP_DEPTH],
    depth: usize,
}

impl<'a> Pass<'a> {
    /// The cost from an instruction on. It keeps `scope` at the head of the innermost loop, or the routine's start.
    #[inline(always)]
    fn step(
        &mut self,
        at: u16,
        encoded: &Encoded,
        following: Option<Cost>,
        scope: &mut u16,
        known: &mut impl KnownCosts,
    ) -> Result<Cost, Flaw> {
        let form = Form::of(encoded).ok_or(Flaw::UnknownOpcode)?;
        let mut rest =
            if form.continues() { following.ok_or(Flaw::RunsOn)? } else { Cost::default() };
        if form.has(Operand::Target) {
            rest = rest.max(self.target_cost(at.into(), encoded, known)?);
        }
        if form.is_intricate() {
            rest = self.intricate_cost(at, form, encoded, rest, known)?;
            *scope = self.scope();
        }
        let intrinsic_calls = is(encoded, Opcode::Intrinsic).into();
        let cost = rest.plus(Cost { instructions: 1, intrinsic_calls }, 1)?;
        if at < *scope {
            return Err(Flaw::BadLoop);
        }
        let found = Label { at: CodeIndex(at), scope: CodeIndex(*scope), cost };
        if known.settle(found) { Ok(cost) } else { Err(Flaw::WrongClaim) }
    }

    /// `rest`, with whatever else the instruction runs.
    // Kept apart, so that the loop over the other instructions has the machine's registers to itself.
    #[cfg_attr(ample_flash, inline(never))]
    fn intricate_cost(
        &mut self,
        at: u16,
        form: Form,
        instruction: &Encoded,
        mut rest: Cost,
        known: &impl KnownCosts,
    ) -> Result<Cost, Flaw> {
        if form.has(Operand::Head) {
            rest = rest.max(self.costliest_exit(at, instruction, known));
            self.close_loop(at, instruction, rest)?;
        }
        let control = Operand::Control.read(instruction) as usize;
        let (reach, kinds) = self.reach(instruction);
        if is(instruction, Opcode::Visit) {
            self.check_visit(instruction)?;
        } else if form.has(Operand::Turns) || form.has(Operand::List) {
            let stated = Operand::Turns.read(instruction) as u32;
            let turns = if form.has(Operand::Turns) { stated } else { reach.most.into() };
            rest = self.open_loop(at, control, turns, rest)?;
        } else if is(instruction, Opcode::Switch) {
            rest = self.switch_cost(at.into(), instruction, known)?;
        } else if is(instruction, Opcode::Call) {
            rest = rest.plus(self.call_cost(instruction, known)?, 1)?;
        } else if is(instruction, Opcode::Return)
            && (!self.routine.is_function || control != self.routine.link.into())
        {
            return Err(Flaw::BadCall);
        }
        let walk = Cost { instructions: self.walks(form, kinds), intrinsic_calls: 0 };
        rest.plus(walk, reach.slots.into())
    }

    /// How far an instruction that walks the pools may go, and its list of kinds if it has one.
    #[inline(always)]
    fn reach(&self, instruction: &Encoded) -> (Reach, &'a [[u8; 4]]) {
        let table =
            || self.tables.get(Operand::Table.read(instruction) as usize..).unwrap_or_default();
        // With one pool and no `max`, `each_within` lists nothing.
        if self.is_divided && is(instruction, Opcode::EachWithin) {
            return Reach::split(table());
        }
        let everywhere = Reach { most: self.capacity, first_slot: 0, slots: self.charged_slots };
        (everywhere, if is(instruction, Opcode::EachOfKinds) { table() } else { &[] })
    }

    /// How many instructions it is charged for each slot that it may look at, if its kinds are `listed`.
    fn walks(&self, form: Form, listed: &[[u8; 4]]) -> u32 {
        if listed.is_empty() {
            return form.walks_the_pool().into();
        }
        let counted = listed.get(..MOST_KINDS_COUNTED).unwrap_or(listed);
        let kinds = counted.iter().position(|&[.., top]| top >= 0x80);
        1 + kinds.unwrap_or(self.tables.len()).min(u16::MAX.into()) as u32 / KINDS_AN_INSTRUCTION
    }

    fn scope(&self) -> u16 {
        self.innermost().map_or(self.routine.start.0, |open| open.head)
    }

    fn innermost(&self) -> Option<&OpenLoop> {
        self.loops.get(self.depth.wrapping_sub(1))
    }

    /// The innermost loop's counter, or the link outside all loops.
    fn highest_control(&self) -> usize {
        usize::from(self.routine.link) + self.depth
    }

    fn target_cost(
        &self,
        at: usize,
        jump: &Encoded,
        known: &impl KnownCosts,
    ) -> Result<Cost, Flaw> {
        let target = at + Operand::Target.read(jump) as usize;
        let label = (at < target && target < self.code.len())
            .then(|| known.label(CodeIndex(target as u16)))
            .flatten();
        label
            .filter(|label| usize::from(label.scope.0) <= at)
            .map(|label| label.cost)
            .ok_or(Flaw::BadJump)
    }

    /// A switch goes straight to a case's target, so the jumps themselves cost nothing.
    fn switch_cost(
        &self,
        at: usize,
        switch: &Encoded,
        known: &impl KnownCosts,
    ) -> Result<Cost, Flaw> {
        let mut worst = Cost::default();
        for case in at + 1..at + 2 + Operand::Cases.read(switch) as usize {
            let jump =
                self.code.get(case).filter(|jump| is(jump, Opcode::Jump)).ok_or(Flaw::BadSwitch)?;
            worst = worst.max(self.target_cost(case, jump, known)?);
        }
        Ok(worst)
    }

    fn call_cost(&self, call: &Encoded, known: &impl KnownCosts) -> Result<Cost, Flaw> {
        let callee = known.routine(CodeIndex(Operand::Routine.read(call) as u16));
        let callee = callee
            .filter(|callee| callee.is_function && callee.start < self.routine.start)
            .ok_or(Flaw::BadCall)?;
        if Operand::Control.read(call) != callee.link.into()
            || usize::from(callee.link) <= self.highest_control()
        {
            return Err(Flaw::BadOperand(Operand::Control));
        }
        Ok(callee.cost)
    }

    /// Lists and counters are not state, so a visit may read only those that its own loop has just filled.
    fn check_visit(&self, visit: &Encoded) -> Result<(), Flaw> {
        let opening = self
            .innermost()
            .and_then(|open| self.code.get(usize::from(open.head).wrapping_sub(1)))
            .filter(|&opening| Form::of(opening).is_some_and(|form| form.has(Operand::List)))
            .ok_or(Flaw::BadVisit)?;
        let same = |operand: Operand| operand.read(visit) == operand.read(opening);
        if same(Operand::Control) && same(Operand::List) { Ok(()) } else { Err(Flaw::BadVisit) }
    }

    /// The most that follows a jump out of a loop. Counting it as what follows the loop charges it once, not to each
    /// turn, which would multiply the bound by every loop in a row. A bad jump is reported when the pass reaches it.
    fn costliest_exit(&self, end: u16, closing: &Encoded, known: &impl KnownCosts) -> Cost {
        let end = usize::from(end);
        let exits =
            (end.saturating_sub(Operand::Head.read(closing) as usize)..end).filter_map(|at| {
                let jump = self.code.get(at)?;
                let leaves = Form::of(jump)?.has(Operand::Target)
                    && at + Operand::Target.read(jump) as usize > end;
                leaves.then(|| self.target_cost(at, jump, known).ok())?
            });
        exits.fold(Cost::default(), Cost::max)
    }

    fn close_loop(&mut self, at: u16, closing: &Encoded, afterwards: Cost) -> Result<(), Flaw> {
        let head = at.checked_sub(Operand::Head.read(closing) as u16);
        let outer = self.scope();
        let head = head.filter(|&head| head > outer).ok_or(Flaw::BadLoop)?;
        *self.loops.get_mut(self.depth).ok_or(Flaw::LoopsTooDeep)? = OpenLoop { head, afterwards };
        self.depth += 1;
        let has_own_counter = Operand::Control.read(closing) as usize == self.highest_control();
        if has_own_counter { Ok(()) } else { Err(Flaw::BadOperand(Operand::Control)) }
    }

    /// `from_head` covers the last turn and what follows. Each other turn costs at most that less what follows.
    fn open_loop(
        &mut self,
        at: u16,
        counter: usize,
        turns: u32,
        from_head: Cost,
    ) -> Result<Cost, Flaw> {
        let open = *self.innermost().filter(|open| open.head == at + 1).ok_or(Flaw::BadLoop)?;
        if counter != self.highest_control() {
            return Err(Flaw::BadOperand(Operand::Control));
        }
        self.depth -= 1;
        from_head.plus(from_head.less(open.afterwards), turns.saturating_sub(1))
    }
}

#[inline(always)]
fn is(&[first, ..]: &Encoded, opcode: Opcode) -> bool {
    first == opcode as u8
}

impl Cost {
    fn max(self, other: Self) -> Self {
        Self {
            instructions: self.instructions.max(other.instructions),
            intrinsic_calls: self.intrinsic_calls.max(other.intrinsic_calls),
        }
    }

    fn less(self, other: Self) -> Self {
        Self {
            instructions: self.instructions.saturating_sub(other.instructions),
            intrinsic_calls: self.intrinsic_calls.saturating_sub(other.intrinsic_calls),
        }
    }

    #[cfg_attr(ample_flash, inline(always))]
    fn plus(self, other: Self, times: u32) -> Result<Self, Flaw> {
        let sum = |own: u32, other: u32| {
            other.checked_mul(times).and_then(|all| own.checked_add(all)).ok_or(Flaw::TooCostly)
        };
        Ok(Self {
            instructions: sum(self.instructions, other.instructions)?,
            intrinsic_calls: sum(self.intrinsic_calls, other.intrinsic_calls)?,
        })
    }
}
