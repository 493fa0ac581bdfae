//! A run: a program, its state and its game.

use crate::world::Counter;
use crate::{
    BackEnd, Failure, Frame, Game, Interpreted, Mismatch, Name, Observer, Scheduler, Stage,
    StateHash, Translation, World, state_words,
};
use camwheel_vm::{Program, Schedule};
use core::cell::Cell;
use core::fmt;
use core::marker::PhantomData;

/// Why a program cannot run with this state and this game.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupError {
    /// It was built against another interface.
    Interface(Mismatch),
    /// The state is too small.
    TooFewWords {
        /// What the program needs, its links included.
        needed: usize,
    },
    /// The program has this schedule, and the engine was given another's scheduler.
    OtherSchedule(Schedule),
    /// The program has several pools, a `max` or own fields, and the engine was given a scheduler without the code
    /// for them.
    SchedulerLacksPools,
    /// The native code was translated from another image.
    OtherImage,
    /// The program has `data`, and the engine was given a scheduler without the code for it.
    SchedulerLacksData,
    /// [`Program::with_data`] has not given this `data` its bytes.
    DataNotSupplied(Name),
    /// It has given a `data` too many.
    DataTooLong {
        /// Which.
        name: Name,
        /// Its [`most_bytes`](crate::Data::most_bytes).
        most_bytes: usize,
    },
    /// It has given more slices than the program has `data` to be supplied.
    UndeclaredData {
        /// How many the program has.
        declared: usize,
    },
}

impl fmt::Display for SetupError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Interface(mismatch) => mismatch.fmt(out),
            Self::TooFewWords { needed } => {
                write!(out, "the program needs {needed} words of state")
            }
            Self::SchedulerLacksPools => out.write_str(
                "the program has several pools, a `max` or own fields, so its scheduler needs `with_pools`",
            ),
            Self::OtherImage => out.write_str("the native code was translated from another image"),
            Self::SchedulerLacksData => {
                out.write_str("the program has `data`, so its scheduler needs `with_data`")
            }
            Self::DataNotSupplied(name) => write!(out, "the data `{name}` has not been supplied"),
            Self::DataTooLong { name, most_bytes } => {
                write!(out, "the data `{name}` is too long: it may have {most_bytes} bytes")
            }
            Self::UndeclaredData { declared } => {
                write!(out, "more data is supplied than the {declared} that the program declares")
            }
            Self::OtherSchedule(schedule) => {
                write!(out, "the program needs the scheduler for `{}`", schedule.name())
            }
        }
    }
}

/// The message, since this is what a `main` that returns the error prints.
impl fmt::Debug for SetupError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl core::error::Error for SetupError {}

/// One run of a program. Set its seed, options and params through [`world`](Self::world), [`start`](Self::start) it,
/// then set its inputs and [`step`](Self::step) it once a frame. `B` says whether it is interpreted or native.
#[derive(Debug)]
pub struct Engine<'a, G, B = Interpreted> {
    program: Program<'a>,
    world: World<'a>,
    game: G,
    /// Whether a failure has left the state as no whole frame would.
    pub(crate) has_failed: bool,
    /// 0 until a snapshot or a recording has needed it, since it reads all the supplied data.
    pub(crate) supplied_checksum: Cell<u32>,
    back_end: PhantomData<B>,
}

impl<'a, G: Game> Engine<'a, G> {
    /// Links the program to the game's interface, and clears the [`state_words`] that it needs.
    pub fn new(program: Program<'a>, words: &'a mut [i32], game: G) -> Result<Self, SetupError> {
        Self::with_scheduler(program, words, game, Scheduler::of(program.shape().schedule))
    }

    /// As [`new`](Self::new), for programs of one schedule, so that the others take no flash. Nor do several pools or
    /// `data`, unless the scheduler has them. `image_constants` generates the right one as `SCHEDULER`.
    pub fn with_scheduler(
        program: Program<'a>,
        words: &'a mut [i32],
        game: G,
        scheduler: &'static Scheduler,
    ) -> Result<Self, SetupError> {
        let interface = game.interface();
        let links = interface.link(&program).map_err(SetupError::Interface)?;
        let image = program.image();
        if scheduler.schedule != image.shape.schedule {
            return Err(SetupError::OtherSchedule(image.shape.schedule));
        }
        if !scheduler.keeps(&image.shape) {
            return Err(SetupError::SchedulerLacksPools);
        }
        match scheduler.data {
            Some(data) => (data.check)(&program)?,
            None if program.has_data() => return Err(SetupError::SchedulerLacksData),
            None => {}
        }
        let link_words = links.as_ref().map_or(0, |links| links.words_after_state);
        let mut world = World::of_image(image, link_words, words, scheduler).ok_or_else(|| {
            SetupError::TooFewWords { needed: state_words(image.shape) + link_words }
        })?;
        if let Some(links) = links {
            world.pool.links = links.fill(interface, &program, world.addresses);
        }
        world
            .globals
            .iter()
            .zip(image.initial_globals)
            .for_each(|(word, &initial)| word.set(i32::from_le_bytes(initial)));
        #[cfg(feature = "log")]
        crate::logging::loaded(&program);
        Ok(Self {
            program,
            world,
            game,
            has_failed: false,
            supplied_checksum: Cell::new(0),
            back_end: PhantomData,
        })
    }

    /// Runs the program as native code from now on. It refuses the translation of any other image.
    pub fn with_native<T: Translation>(self, _: T) -> Result<Engine<'a, G, T>, SetupError> {
        let Self { program, world, game, has_failed, supplied_checksum, .. } = self;
        if program.fingerprint().0 != T::FINGERPRINT || program.shape() != T::SHAPE {
            return Err(SetupError::OtherImage);
        }
        Ok(Engine { program, world, game, has_failed, supplied_checksum, back_end: PhantomData })
    }
}

impl<'a, G: Game, B: BackEnd> Engine<'a, G, B> {
    /// Runs what comes before frame 1.
    pub fn start(&mut self, observer: &mut impl Observer) -> Result<(), Failure> {
        observer.beginning(&self.world, Stage::Start);
        let started = self.act(observer, |game, frame| game.start(frame));
        #[cfg(feature = "log")]
        crate::logging::outcome(&self.program, &self.world, &started);
        self.has_failed = started.is_err();
        observer.ended(&self.world, self.has_failed, &|| self.hash());
        started
    }

    /// Plays the next frame, then checks the invariants.
    pub fn step(&mut self, observer: &mut impl Observer) -> Result<(), Failure> {
        observer.beginning(&self.world, Stage::Frame);
        self.world.tally(Counter::Frame);
        let played = self.act(observer, |game, frame| {
            game.play(frame)?;
            frame.check_invariants(game)
        });
        #[cfg(feature = "log")]
        crate::logging::outcome(&self.program, &self.world, &played);
        self.has_failed = played.is_err();
        observer.ended(&self.world, self.has_failed, &|| self.hash());
        played
    }

    /// Does something between frames, such as calling an export or spawning an entity.
    pub fn act<'o, O: Observer, T>(
        &mut self,
        observer: &'o mut O,
        action: impl FnOnce(&mut G, &mut Frame<'_, B::Observing<'o, O>>) -> T,
    ) -> T {
        let Self { program, world, game, has_failed, .. } = self;
        B::observing(observer, |observer| {
            action(game, &mut Frame { program, world, observer, has_failed })
        })
    }

    /// How the program or the game has ended the run, if either has.
    pub fn outcome(&self) -> Option<&'a str> {
        self.world
            .outcome()
            .map(|id| self.program.message(id).unwrap_or_default())
            .or(self.game.outcome())
    }

    /// The hash of the state, the game's own included.
    pub fn hash(&self) -> StateHash {
        StateHash::of_run(&self.world, &self.game)
    }

    /// Checks what must hold of the pool and of the game between frames. [`step`](Self::step) does not spend time on it.
    pub fn check(&self) -> Result<(), &'static str> {
        self.world.pool().check()?;
        self.game.check(&self.world)
    }

    /// After a snapshot or a checkpoint has replaced the state.
    pub(crate) fn note_restored(&mut self) {
        self.has_failed = false;
        self.world.restorations = self.world.restorations.wrapping_add(1);
    }

    /// The program.
    pub fn program(&self) -> &Program<'a> {
        &self.program
    }

    /// The state.
    pub fn world(&self) -> &World<'a> {
        &self.world
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game, to change between frames.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }
}
