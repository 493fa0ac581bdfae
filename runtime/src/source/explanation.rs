//! A failure, told in the source's terms.

use super::{SourceLine, Text, state_name};
use crate::{BackEnd, Engine, Failure, Game, Interface, World};
use camwheel_vm::instruction::{Instruction, Opcode, Operand};
use camwheel_vm::{ExportId, Fault, Program, Symbol, SymbolClass};
use core::cell::Cell;
use core::fmt;

/// A [`Failure`] with every name that its image still has. It shows as the tools show it:
///
/// ```text
/// assertion failed: a fuse burns down
///   in frame 4, slot 0, controller Fuse (kind 0x01), state Burning (0)
///   at fuse.ctl:7: assert(self.length > 0, "a fuse burns down");
/// ```
///
/// A stripped image gives all but the state's name and the line.
#[derive(Clone, Copy, Debug)]
pub struct Explanation<'a> {
    program: Program<'a>,
    failure: Failure,
    frame: u32,
    /// What names an export that the host called by its own number.
    interface: Interface<'a>,
    /// Each script format that was running, with the address of its instruction.
    scripts: [Option<(&'a str, u32)>; MOST_SCRIPTS],
}

/// A native may run a script of another format, so several can be running. Any more than these go unnamed.
const MOST_SCRIPTS: usize = 3;

impl<'a, G: Game, B: BackEnd> Engine<'a, G, B> {
    /// Names what a failure of the last frame only numbers.
    pub fn explain(&self, failure: Failure) -> Explanation<'a> {
        let interface = self.game().interface();
        Explanation { interface, ..Explanation::in_world(self.program(), failure, self.world()) }
    }
}

impl<'a> Explanation<'a> {
    /// Explains a failure of `program`, or of its stripped self, in a frame that is 0 for `start`.
    pub fn new(program: &Program<'a>, failure: Failure, frame: u32) -> Self {
        Self { program: *program, failure, frame, interface: Interface(&[]), scripts: [None; _] }
    }

    /// The same while the state is as the failure left it, which says what scripts were running.
    pub fn in_world(program: &Program<'a>, failure: Failure, world: &World<'_>) -> Self {
        let globals = || program.symbols().filter(|symbol| symbol.class == SymbolClass::Global);
        let word = |symbol: Symbol<'_>| world.globals.get(usize::from(symbol.index)).map(Cell::get);
        let mut running = globals().filter_map(|flag| {
            let format = flag.name().strip_suffix(".is_busy").filter(|_| word(flag) != Some(0))?;
            let here = globals().find(|it| it.name().strip_suffix(".here") == Some(format))?;
            Some((format, word(here)? as u32))
        });
        let scripts = core::array::from_fn(|_| running.next());
        Self { scripts, ..Self::new(program, failure, world.frame()) }
    }

    /// The name of each script format that was running, and the address of its instruction.
    pub fn scripts(&self) -> impl Iterator<Item = (&'a str, u32)> + use<'a> {
        self.scripts.into_iter().flatten()
    }

    /// What went wrong, on one line, with the assertion's text and the invariant's name.
    pub fn cause(&self) -> impl fmt::Display {
        fmt::from_fn(|out| self.write_cause(out))
    }

    /// Where it happened, on indented lines: any intrinsic, the frame and the entity, the source, then any script.
    pub fn place(&self) -> impl fmt::Display {
        fmt::from_fn(|out| self.write_place(out))
    }

    /// For a missed goal, the frame in which its condition held.
    pub fn pending_since(&self) -> Option<u32> {
        let Fault::Invariant(_) = self.failure.fault else { return None };
        Some(self.frame.wrapping_sub(self.goal_frames()?))
    }

    fn goal_frames(&self) -> Option<u32> {
        self.program.goal_frames(self.failure.invariant?)
    }

    /// The controller of the entity that is blamed, if there is one.
    pub fn controller(&self) -> Option<&'a str> {
        self.failure.slot.and_then(|_| self.name(SymbolClass::Controller, self.failure.kind))
    }

    /// The name of that entity's state, unless the image is stripped.
    pub fn state(&self) -> Option<Text<'a>> {
        state_name(&self.program, self.controller()?, self.failure.state)
    }

    /// The intrinsic that was being called, if one was.
    pub fn intrinsic(&self) -> Option<&'a str> {
        let call = Instruction(*self.program.image().code.get(usize::from(self.failure.at?.0))?);
        let call = call.without_probes();
        call.opcode().filter(|&opcode| opcode == Opcode::Intrinsic)?;
        self.name(SymbolClass::Intrinsic, call.get(Operand::Intrinsic) as u16)
    }

    /// The line that was running, unless the image is stripped.
    pub fn line(&self) -> Option<SourceLine<'a>> {
        SourceLine::of(&self.program, self.failure.at?)
    }

    fn name(&self, class: SymbolClass, index: u16) -> Option<&'a str> {
        let found =
            self.program.symbols().find(|symbol| (symbol.class, symbol.index) == (class, index));
        found.map(|symbol| symbol.name())
    }

    fn export(&self, export: ExportId) -> Option<&'a str> {
        let Some(number) = export.host_number() else {
            return self.name(SymbolClass::Export, export.0);
        };
        let mut exports = self.interface.0.iter().filter(|host| host.class == SymbolClass::Export);
        exports.nth(number.into()).map(|host| host.name())
    }

    fn write_cause(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = |id| self.program.message(id).unwrap_or_default();
        let (fault, invariant) = (self.failure.fault, self.failure.invariant.map(message));
        match (fault, invariant) {
            (Fault::Invariant(_), Some(name)) => {
                let Some((frames, since)) = self.goal_frames().zip(self.pending_since()) else {
                    return write!(out, "invariant \"{name}\" is broken");
                };
                let unit = if frames == 1 { "frame" } else { "frames" };
                write!(out, "goal \"{name}\" is missed: ")?;
                return write!(out, "it was due within {frames} {unit} of frame {since}");
            }
            (Fault::Assertion(text), _) => write!(out, "{fault}: {}", message(text))?,
            (Fault::UndefinedExport(export), _) => match self.export(export) {
                Some(name) => write!(out, "{fault}: `{name}`")?,
                None => write!(out, "{fault}")?,
            },
            _ => write!(out, "{fault}")?,
        }
        let noun = if self.goal_frames().is_some() { "goal" } else { "invariant" };
        invariant.map_or(Ok(()), |name| write!(out, ", while checking {noun} \"{name}\""))
    }

    fn write_place(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (failure, frame) = (self.failure, self.frame);
        let (intrinsic, controller) = (self.intrinsic(), self.controller());
        let (state, line) = (self.state(), self.line());
        write!(out, "{}", Place { failure, frame, intrinsic, controller, state, line })?;
        self.scripts().try_for_each(|(name, address)| {
            write!(out, "\n  in the script `{name}` at {address:#06x}")
        })
    }
}

/// The wording of [`Explanation::place`], for the tools, which have quicker ways to find the names.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug)]
pub struct Place<'a, State, Line> {
    pub failure: Failure,
    pub frame: u32,
    pub intrinsic: Option<&'a str>,
    pub controller: Option<&'a str>,
    pub state: Option<State>,
    pub line: Option<Line>,
}

impl<State: fmt::Display, Line: fmt::Display> fmt::Display for Place<'_, State, Line> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Failure { slot, kind, state, at, .. } = self.failure;
        if let Some(name) = self.intrinsic {
            writeln!(out, "  in a call of the intrinsic `{name}`")?;
        }
        match self.frame {
            0 => out.write_str("  in `start`")?,
            frame => write!(out, "  in frame {frame}")?,
        }
        if let Some(slot) = slot {
            write!(out, ", slot {}, ", slot.0)?;
            match self.controller {
                Some(name) => write!(out, "controller {name} (kind {kind:#04X})")?,
                None => write!(out, "kind {kind:#04X}")?,
            }
            match &self.state {
                Some(name) => write!(out, ", state {name} ({state})")?,
                None => write!(out, ", state {state}")?,
            }
        }
        match (&self.line, at) {
            (Some(line), _) => write!(out, "\n  at {line}"),
            (None, Some(at)) => {
                write!(out, "\n  at instruction {}, which has no source line", at.0)
            }
            (None, None) => Ok(()),
        }
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}\n{}", self.cause(), self.place())
    }
}

impl core::error::Error for Explanation<'_> {}
