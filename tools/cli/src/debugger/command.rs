//! What can be typed.

use std::num::NonZeroU32;

use clap::{Parser, builder::TypedValueParser, value_parser};

const VALUES: &str = "\
A VALUE is a variable, a global or a field of `self`; SLOT.FIELD, such as 3.x; a chain, such as self.target.x or
trail[2]; `frame`; `slot`; a number, a constant, a controller or a state; or a member, as Cause.RAM or RAM. The
language's operators join them. A CONDITION is a VALUE that holds unless it is false, 0 or none.
Before a script's instruction, its operands are variables. At a terminal, an empty line repeats a step.";

#[derive(Parser)]
#[command(multicall = true, infer_subcommands = true, disable_help_flag = true, after_help = VALUES, help_template = "{subcommands}{after-help}")]
pub enum Typed {
    /// Stop at [FILE:]LINE, a state, a controller, a function, `event NAME`, `frame N`, `script [FORMAT] [ADDRESS]` or `op NAME`; add `if CONDITION`
    #[command(visible_alias = "b", help_template = ONE)]
    Break {
        #[arg(required = true, allow_hyphen_values = true)]
        place: Vec<String>,
    },
    /// Stop when a field or a global changes; add `if CONDITION`
    #[command(help_template = ONE)]
    Watch {
        #[arg(required = true, allow_hyphen_values = true)]
        value: Vec<String>,
    },
    /// Forget these breakpoints and watches, or all
    #[command(visible_alias = "d", help_template = ONE)]
    Delete { numbers: Vec<usize> },
    /// Play until a breakpoint, a finding or the end
    #[command(visible_alias = "c", help_template = ONE)]
    Continue,
    /// Play from the beginning
    #[command(visible_alias = "r", help_template = ONE)]
    Run,
    /// Go on by a line, into calls
    #[command(visible_alias = "s", help_template = ONE)]
    Step(Count),
    /// Go on by a line, over calls
    #[command(visible_alias = "n", help_template = ONE)]
    Next(Count),
    /// Go on until this function has returned
    #[command(help_template = ONE)]
    Finish,
    /// Go on by a script's instruction
    #[command(visible_alias = "o", help_template = ONE)]
    Op(Count),
    /// Go back by a script's instruction, by replaying
    #[command(visible_alias = "ob", help_template = ONE)]
    OpBack(Count),
    /// Go on to the next entity's update
    #[command(visible_alias = "u", help_template = ONE)]
    Update(Count),
    /// Go on to the end of a frame
    #[command(visible_alias = "f", help_template = ONE)]
    Frame(Count),
    /// Go back to the end of the frame before, by replaying
    #[command(alias = "reverse-frame", help_template = ONE)]
    Back(Count),
    /// Go to the end of this frame, forward or back, past any breakpoint
    #[command(help_template = ONE)]
    Goto { frame: u32 },
    /// Show a VALUE, or every field of a slot or a ref
    #[command(visible_alias = "p", help_template = ONE)]
    Print {
        #[arg(required = true, allow_hyphen_values = true)]
        value: Vec<String>,
    },
    /// Name the frame and the line or intrinsic that last wrote SLOT.FIELD or a global
    #[command(help_template = ONE)]
    Why {
        #[arg(required = true, allow_hyphen_values = true)]
        value: Vec<String>,
    },
    /// Show the locals, globals, pool, threads or breakpoints
    #[command(visible_alias = "i", help_template = ONE)]
    Info { topic: String },
    /// Show the source around this line, or around [FILE:]LINE
    #[command(visible_alias = "l", help_template = ONE)]
    List { place: Option<String> },
    /// Show the script around this instruction, or around [FORMAT] [ADDRESS]
    #[command(help_template = ONE)]
    Script { place: Vec<String> },
    /// Show the calls that are under way
    #[command(visible_aliases = ["bt", "where"], help_template = ONE)]
    Backtrace,
    /// Leave
    #[command(visible_alias = "q", alias = "exit", help_template = ONE)]
    Quit,
}

const ONE: &str = "{about}\n{usage}";

#[derive(clap::Args)]
pub struct Count {
    #[arg(default_value_t = NonZeroU32::MIN, value_parser = value_parser!(u32).range(1..).try_map(NonZeroU32::try_from))]
    pub count: NonZeroU32,
}

/// Whether an empty line should repeat this one.
pub fn is_step(line: &str) -> bool {
    use Typed::{Back, Continue, Frame, Next, Op, OpBack, Step, Update};
    matches!(
        Typed::try_parse_from(line.split_whitespace()),
        Ok(Continue | Step(_) | Next(_) | Update(_) | Frame(_) | Back(_) | Op(_) | OpBack(_))
    )
}
