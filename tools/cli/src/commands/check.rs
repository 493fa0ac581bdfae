//! `camwheel check`.

use std::path::PathBuf;

use camwheel_lab::{
    Lab,
    console::{Console, HEADING, column_width},
    error::{Error, Result},
    program::{Bound, Bounds},
    target::Target,
};

/// Compile and verify a program, and show the most that it can take
#[derive(clap::Args)]
#[command(after_help = "Example:\n  camwheel check game.ctl --budget 200")]
pub struct Arguments {
    /// A .ctl file, an image or a bundled scenario's name [default: the host's program]
    file: Option<PathBuf>,
    /// Fail if one update of any controller could take more than N instructions
    #[arg(long, value_name = "N")]
    budget: Option<u64>,
    /// Print the bounds as one object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, lab: &Lab, console: &mut dyn Console) -> Result {
        let target = Target::open(lab, &lab.program_or(self.file.clone())?, console)?;
        let bounds = Bounds::of(&target.plan.program()?)?;
        let printed = if self.json { console.json(&bounds) } else { print(&bounds, console) };
        self.budget.map_or(Ok(()), |budget| enforce(budget, &bounds.controllers)).and(printed)
    }
}

fn enforce(budget: u64, controllers: &[Bound]) -> Result {
    let over: Vec<String> = controllers
        .iter()
        .filter(|bound| u64::from(bound.max_instructions) > budget)
        .map(|bound| format!("  controller {} could take {}", bound.name, bound.max_instructions))
        .collect();
    if over.is_empty() {
        return Ok(());
    }
    let over = over.join("\n");
    Err(Error::wrong(format_args!("over the budget of {budget} instructions an update:\n{over}")))
}

fn print(bounds: &Bounds, console: &mut dyn Console) -> Result {
    let Bounds { slots, slot_bytes, state_bytes, stripped_image_bytes, .. } = bounds;
    let rows: Vec<(String, &Bound)> = (bounds.controllers.iter())
        .map(|bound| (format!("controller {}", bound.name), bound))
        .chain(bounds.start.iter().map(|bound| (bound.name.clone(), bound)))
        .chain(bounds.exports.iter().map(|bound| (format!("export {}", bound.name), bound)))
        .chain(
            bounds.invariants.iter().map(|bound| (format!("invariant \"{}\"", bound.name), bound)),
        )
        .collect();
    let title = "at most";
    let width = column_width(rows.iter().map(|(label, _)| &**label).chain([title])).unwrap_or(0);
    let columns = "instructions  intrinsic calls  stack bytes";
    writeln!(console, "{HEADING}{title:width$}  {columns}{HEADING:#}")?;
    for (label, bound) in rows {
        writeln!(
            console,
            "{label:width$}  {:>12}  {:>15}  {:>11}",
            bound.max_instructions, bound.max_intrinsic_calls, bound.max_stack_bytes
        )?;
    }
    let frame = bounds.max_frame_instructions;
    writeln!(console, "\n{HEADING}frame{HEADING:#}  at most {frame} instructions")?;
    writeln!(
        console,
        "{HEADING}state{HEADING:#}  {state_bytes} bytes, with {slots} slots of {slot_bytes}"
    )?;
    writeln!(console, "{HEADING}image{HEADING:#}  {stripped_image_bytes} bytes when stripped")
}
