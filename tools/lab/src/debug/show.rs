//! The core's stops and answers as text, so that every front end says the same.

use super::{
    Binding, Change, History, Limitation, LineId, Occupant, Paused, Point, PoolState, Reason, Site,
    SlotState, Stop, ThreadState, Value, Write, Writer,
};
use crate::error::{Error, Result};
use camwheel_compiler::script_format::CALL_STACK;

/// Lines shown on each side of the one asked for.
const CONTEXT: u32 = 5;

/// What cannot be shown, and why.
pub fn limitation(limitation: Limitation) -> String {
    let obstacle = match limitation {
        Limitation::Stripped => "the image is stripped, so no line or variable",
        Limitation::NotRecompiled => {
            "its source cannot be compiled with a register for each, so no variable"
        }
        Limitation::WouldDiffer { frame } => &format!(
            "compiled again, its source would differ in frame {frame}; \
             the stored code is played, so no variable"
        ),
    };
    format!("{obstacle} can be shown")
}

/// Each reason, and then the place.
pub fn stop(stop: &Stop, paused: &Paused<'_>) -> String {
    let frame = paused.frame();
    let point = match &stop.point {
        Point::BeforeStart => "before `start`; `help` lists the commands".to_owned(),
        Point::WithinFrame => here(paused),
        Point::BeforeStaleAccess => "stopped before that access".to_owned(),
        Point::EndOfFrame => format!("end of frame {frame}"),
        Point::Ended(outcome) => format!("the run has ended in frame {frame}: {outcome}"),
    };
    String::from_iter(stop.reasons.iter().map(|it| reason(it, paused) + "\n")) + &point
}

/// Why the run has stopped.
pub fn reason(reason: &Reason, paused: &Paused<'_>) -> String {
    match reason {
        Reason::Breakpoint(id) => format!("breakpoint {}", id.0),
        Reason::Event(id, event) => {
            let arguments = event.arguments.iter().map(|it| format!("{}: {}", it.name, it.value));
            format!("breakpoint {}: {}({})", id.0, event.name, Vec::from_iter(arguments).join(", "))
        }
        Reason::Changed { breakpoint, old, new, by } => {
            format!(
                "breakpoint {}: changed from {old} to {new} {}",
                breakpoint.0,
                writer(by, paused)
            )
        }
        Reason::ConditionFailed(id, error) => {
            format!("breakpoint {}, whose condition failed: {error}", id.0)
        }
        Reason::Finding(finding) => finding.to_string(),
        Reason::Divergence(divergence) => divergence.to_string(),
        Reason::Limit(limit) => limit.clone(),
        Reason::Interrupted => "interrupted".to_owned(),
    }
}

fn here(paused: &Paused<'_>) -> String {
    let entity = match paused.this() {
        Some(SlotState { slot, occupant: None }) => format!(", slot {}, released", slot.0),
        Some(this) => format!(", {}", heading(&this)),
        None => String::new(),
    };
    let place = paused
        .site()
        .map_or("in the host, outside any controller".to_owned(), |at| site(at, paused));
    // Between two instructions of a script, the format's own line says nothing.
    let place = (!paused.is_at_script_step()).then_some(place);
    let scripts = paused.scripts().into_iter().map(|script| script.to_string());
    let lines = place.into_iter().chain(scripts).map(|line| format!("\n  {line}"));
    format!("frame {}{entity}{}", paused.frame(), String::from_iter(lines))
}

/// `file:line: text`.
pub fn site(site: Site, paused: &Paused<'_>) -> String {
    let line = site.line.and_then(|LineId { file, number }| {
        let file = paused.files().get(file as usize)?;
        let text = file.text.lines().nth(number.checked_sub(1)? as usize)?;
        Some(format!("{}:{number}: {}", file.name, text.trim()))
    });
    line.unwrap_or_else(|| format!("instruction {}", site.instruction.0))
}

fn writer(writer: &Writer, paused: &Paused<'_>) -> String {
    match writer {
        Writer::Code(at) => format!("at {}", site(*at, paused)),
        Writer::Intrinsic(name, at) => {
            format!("by the intrinsic `{name}`, called at {}", site(*at, paused))
        }
        Writer::Host => "by the host, outside any controller".to_owned(),
    }
}

/// The answer to `why NAME`.
pub fn history(name: &str, history: &History, paused: &Paused<'_>) -> String {
    let now = format!("{name} = {}", history.value);
    let Some(Write { change, frame, by }) = &history.last_write else {
        return format!("{now}, and nothing has written it");
    };
    let when = format!("in frame {frame} {}", writer(by, paused));
    match change {
        Change::Overwritten(before) => format!("{now}, and was {before}\n  written {when}"),
        Change::Spawned => format!("{now}, since its entity was spawned\n  {when}"),
        Change::Released => format!("{now}, since its entity was released\n  {when}"),
    }
}

/// `name = value`.
pub fn binding(Binding { name, value }: &Binding) -> String {
    format!("{name} = {value}")
}

/// `slot 1, Controller.State`.
pub fn heading(SlotState { slot, occupant }: &SlotState) -> String {
    let Some(Occupant { kind, controller, state, state_name }) = occupant else {
        return format!("slot {}, free", slot.0);
    };
    let controller = controller.clone().unwrap_or_else(|| format!("kind {kind:#X}"));
    let state = state_name.clone().unwrap_or_else(|| state.to_string());
    format!("slot {}, {controller}.{state}", slot.0)
}

/// A slot with all its fields.
pub fn slot(slot: &SlotState, paused: &Paused<'_>) -> Result<String> {
    let fields = paused.fields(slot.slot)?;
    let lines = fields.iter().map(|field| format!("\n  {}", binding(field)));
    Ok(heading(slot) + &String::from_iter(lines))
}

/// A line for each live entity, and then their number.
pub fn pool(pool: &PoolState) -> Vec<String> {
    let live = pool.live.iter().enumerate();
    live.map(|(position, it)| format!("{position:4}  {}", heading(it)))
        .chain([usage(pool)])
        .collect()
}

/// How full a pool is.
pub fn usage(PoolState { name, live, capacity, next_free }: &PoolState) -> String {
    let next = next_free.map(|slot| format!("; the next spawn takes slot {}", slot.0));
    let place = if name.is_empty() { String::new() } else { format!(" in {name}") };
    format!("{} of {capacity} slots are live{place}{}", live.len(), next.unwrap_or_default())
}

/// The lines around one.
pub fn source(middle: LineId, paused: &Paused<'_>) -> Result<String> {
    let file = paused.files().get(middle.file as usize);
    let file = file.ok_or_else(|| Error::unable("the image has no source"))?;
    let near = (1..)
        .zip(file.text.lines())
        .filter(|&(number, _)| middle.number.abs_diff(number) <= CONTEXT);
    let lines = near.map(|(number, text)| {
        format!("\n{} {number:4}  {text}", if number == middle.number { '>' } else { ' ' })
    });
    Ok(file.name.clone() + &String::from_iter(lines))
}

/// A script's instructions around one.
pub fn script(format: Option<&str>, address: Option<u32>, paused: &Paused<'_>) -> Result<String> {
    let (middle, near) = paused.script_around(format, address, CONTEXT as usize)?;
    let lines = near.iter().map(|line| {
        let mark = if line.address == middle { '>' } else { ' ' };
        format!("\n{mark} {:#06x}  {}", line.address, line.instruction)
    });
    Ok(near.iter().take(1).map(|line| line.format.clone()).chain(lines).collect())
}

/// A script's thread, with its next instruction and its stacks.
pub fn thread(ThreadState { slot, name, line, stacks }: &ThreadState) -> String {
    let owner = slot.map(|slot| format!("{}.", slot.0)).unwrap_or_default();
    let address = |value: &Value| match value {
        Value::Word(address) => format!("{:#06x}", address.scalar.word),
        other => other.to_string(),
    };
    let stacks = stacks.iter().map(|stack| match &stack.value {
        Value::Array(ways_back) if stack.name == CALL_STACK => {
            format!("\n  calls = [{}]", Vec::from_iter(ways_back.iter().map(address)).join(", "))
        }
        _ => format!("\n  {}", binding(stack)),
    });
    format!("{owner}{name}  {line}{}", String::from_iter(stacks))
}

/// A line for each call.
pub fn stack(paused: &Paused<'_>) -> String {
    let stack = paused.stack();
    let lines = stack.iter().enumerate().map(|(depth, call)| {
        let routine = call.routine.as_deref().unwrap_or("?");
        format!("#{depth}  {routine} at {}\n", site(call.site, paused))
    });
    if stack.is_empty() { "no controller is running".to_owned() } else { lines.collect() }
}
