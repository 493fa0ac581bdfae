//! What the tools know of a game before they have its data.

use std::ops::RangeInclusive;

use camwheel_compiler::{FileResolver, Source, tree::GlobalRole};
use serde::Serialize;

use super::View;
use crate::error::Result;

/// The input that says how much time a frame stands for, unless the game has another.
pub(super) const TICKS: &str = "ticks";

/// A game's name, and whatever else is known without playing it. Begin with [`Profile::new`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Profile {
    /// What scenarios and replays call it, which is also the name of its module.
    pub name: &'static str,
    /// The text of that module, if programs import it by name and not as a file.
    pub interface: Option<&'static str>,
    /// The path or the module of the program that is played when none is named.
    pub program: Option<&'static str>,
    /// How it is told a frame's length, if that varies.
    pub clock: Option<Clock>,
    /// The keys of a scenario that only this game has.
    pub keys: &'static [&'static str],
    /// Which keys set its inputs in `camwheel play`, where the usual ones will not do: the lines of a scenario's `[keys]`.
    pub controls: &'static str,
    /// What `camwheel run --help` says of it.
    pub help: Option<&'static str>,
    /// How its entities are drawn, and how fast it plays.
    pub view: View,
    /// A JavaScript module that gives the viewer gauges, and whatever else the view cannot say.
    pub panel: Option<&'static str>,
    /// Whether the game's `encode` leaves out nothing that a later frame, its `check` or its kit's `milestone` reads.
    /// The fuzzer then resumes runs from saved states. Otherwise it plays each from the start.
    pub resumable: bool,
    /// Whether its own files, as a target, take [the names of who plays](super::GameFile::cast).
    pub cast: bool,
    /// The only exports that the fuzzer calls between frames, each as `name` or `name(argument = LOW..HIGH, …)`. For a
    /// ref, write `living` or a controller's name in place of the range. Unless this is set, it calls all with anything.
    pub calls: Option<&'static [&'static str]>,
    /// The C library that it is in, which a suggested command must name with `--host`.
    #[doc(hidden)]
    pub library: Option<&'static str>,
}

/// The input that says how much time a frame stands for.
#[derive(Clone, Debug)]
pub struct Clock {
    /// Its name.
    pub input: &'static str,
    /// Its value unless one is given.
    pub usual: i32,
    /// The values that the fuzzer tries.
    pub range: RangeInclusive<i32>,
}

/// An option that a game declares.
#[derive(Clone, Debug, Serialize)]
#[doc(hidden)]
pub struct GameOption {
    pub name: String,
    /// Its `///` comment, on one line.
    pub description: String,
}

impl Profile {
    /// With a name and nothing else.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            interface: None,
            program: None,
            clock: None,
            keys: &[],
            controls: "",
            help: None,
            view: View::new(),
            panel: None,
            resumable: false,
            cast: false,
            calls: None,
            library: None,
        }
    }

    setters! {
        with_interface(interface: &'static str) = Some(interface);
        with_program(program: &'static str) = Some(program);
        with_clock(clock: Clock) = Some(clock);
        with_keys(keys: &'static [&'static str]) = keys;
        with_controls(controls: &'static str) = controls;
        with_help(help: &'static str) = Some(help);
        with_view(view: View) = view;
        with_panel(panel: &'static str) = Some(panel);
        with_resumable(resumable: bool) = resumable;
        with_cast(cast: bool) = cast;
        with_calls(calls: &'static [&'static str]) = Some(calls);
    }

    /// The input that `--ticks` and a scenario's `ticks` set.
    pub fn clock_input(&self) -> &'static str {
        self.clock.as_ref().map_or(TICKS, |clock| clock.input)
    }

    /// The options of its interface, in the order declared.
    #[doc(hidden)]
    pub fn options(&self) -> Result<Vec<GameOption>> {
        let source = Source::new(self.name, self.interface.unwrap_or_default());
        let globals = camwheel_compiler::analyse(source, &FileResolver::new())?.program.globals;
        let options = globals.into_iter().filter(|global| global.role == GlobalRole::Option);
        let described = options.map(|option| GameOption {
            name: option.variable.name,
            description: option.variable.documentation.trim().replace('\n', " "),
        });
        Ok(described.collect())
    }
}
