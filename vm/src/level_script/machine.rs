//! The machine's state, and the calls that the rest of the game makes between frames.

use super::{Address, Group, Rejection, ScriptId, Scripts, Tag};

/// Which record a thread's scratch belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// None. The original stores 0.
    Idle,
    /// A spawn is part-way through its list. The original stores 1.
    Spawning,
    /// A delay is running down. The original stores 8.
    Delaying,
}

/// A program counter and its scratch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thread {
    /// The record that it executes next.
    pub record: Address,
    /// What the scratch is being used for.
    pub mode: Mode,
    /// A spawn's next list entry.
    pub cursor: Address,
    /// Ticks left of a delay.
    pub delay: i32,
    /// Ticks left until a spawn's next entry.
    pub countdown: i32,
    /// Whether the mode is another script's. This is our note, not the original's, and only serves to report quirks.
    pub stale: bool,
}

impl Thread {
    const IDLE: Self = Self {
        record: Address(0),
        mode: Mode::Idle,
        cursor: Address(0),
        delay: 0,
        countdown: 0,
        stale: false,
    };
}

/// Everything that level scripts change: a plain value, with no pointers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    /// Those past `running` are state too, since the next script to start there inherits their scratch.
    pub(super) threads: [Thread; Self::THREADS],
    pub(super) running: u8,
    /// Indexed by a tag's low byte, so the group-zero byte comes first. Nothing can write group 256.
    pub(super) counters: [u8; Self::COUNTERS],
    /// A bit for each sector.
    pub(super) visited: [u32; Self::VISITED_WORDS],
    pub(super) exit_requested: bool,
    pub(super) exit_toggle: bool,
}

impl Machine {
    /// Scripts that can run at once.
    pub const THREADS: usize = 5;
    /// Sectors whose first entry is tracked.
    pub const SECTORS: usize = 256;
    pub(super) const COUNTERS: usize = 256;
    pub(super) const VISITED_WORDS: usize = Self::SECTORS / u32::BITS as usize;

    /// The machine at power-on.
    pub const fn new() -> Self {
        Self {
            threads: [Thread::IDLE; Self::THREADS],
            running: 0,
            counters: [0; Self::COUNTERS],
            visited: [0; Self::VISITED_WORDS],
            exit_requested: false,
            exit_toggle: false,
        }
    }

    /// Starts a script, even one that is already running. As in the original, the thread's scratch is not cleared.
    pub fn start(&mut self, scripts: &Scripts<'_>, id: ScriptId) -> Result<(), Rejection> {
        let address =
            scripts.address(id).ok_or(Rejection::NoSuchScript { id, count: scripts.count() })?;
        let Some(thread) = self.threads.get_mut(usize::from(self.running)) else {
            #[cfg(feature = "log")]
            log::warn!(target: "camwheel::scripts", "script {} finds no free thread", id.0);
            return Err(Rejection::NoFreeThread(id));
        };
        #[cfg(feature = "log")]
        log::info!(target: "camwheel::scripts", "script {} starts in thread {}", id.0, self.running);
        thread.record = address;
        thread.stale = thread.mode != Mode::Idle;
        self.running += 1;
        Ok(())
    }

    /// Notes that the player is in a sector. The first time, it starts the script that the sector's `flags` name, if
    /// any. A rejected start leaves the sector unvisited.
    pub fn enter(
        &mut self,
        scripts: &Scripts<'_>,
        sector: u16,
        flags: u16,
    ) -> Result<(), Rejection> {
        if usize::from(sector) >= Self::SECTORS {
            return Err(Rejection::NoSuchSector(sector));
        }
        if let Some(id) = Tag(flags).script().filter(|_| !self.has_visited(sector)) {
            self.start(scripts, id)?;
        }
        let (index, bit) = visited_flag(sector);
        if let Some(word) = self.visited.get_mut(index) {
            *word |= bit;
        }
        Ok(())
    }

    /// Takes an enemy that has just died out of its group. An empty group wraps to 255.
    pub fn defeat(&mut self, tag: Tag) -> Result<(), Rejection> {
        match tag.group() {
            None => {}
            // A spawn counts by the tag's low byte, but the original's defeat indexes by all of it.
            Some(group) if group.number() != tag.0 => return Err(Rejection::NoSuchGroup(tag)),
            Some(_) => self.add_to_counter(tag, -1),
        }
        Ok(())
    }

    /// Prepares for a new level. As in the original, the countdowns, the group-zero byte and the exit survive.
    pub fn reset(&mut self) {
        self.running = 0;
        for thread in &mut self.threads {
            *thread = Thread { countdown: thread.countdown, ..Thread::IDLE };
        }
        let [_group_zero, groups @ ..] = &mut self.counters;
        groups.fill(0);
        self.visited.fill(0);
    }

    /// The running threads, in the order in which a frame runs them.
    pub fn threads(&self) -> &[Thread] {
        self.threads.get(..usize::from(self.running)).unwrap_or_default()
    }

    /// A group's spawns less its defeats, wrapping.
    pub fn group(&self, group: Group) -> u8 {
        self.counters.get(usize::from(group.number())).copied().unwrap_or(0)
    }

    /// The groups that are not empty, in order, with their counts.
    pub fn groups(&self) -> impl Iterator<Item = (Group, u8)> {
        let groups = (1..=u32::from(Group::LAST)).filter_map(Group::new);
        groups.map(|group| (group, self.group(group))).filter(|&(_, count)| count != 0)
    }

    /// The byte before the counters, which spawns into group 0 raise by mistake. No script reads it.
    pub const fn group_zero(&self) -> u8 {
        self.counters[0]
    }

    /// Whether the player has been in a sector.
    pub fn has_visited(&self, sector: u16) -> bool {
        let (index, bit) = visited_flag(sector);
        self.visited.get(index).is_some_and(|word| word & bit != 0)
    }

    /// Whether any script has asked for the level's exit.
    pub const fn exit_requested(&self) -> bool {
        self.exit_requested
    }

    /// The bit that flips each time an exit record runs.
    pub const fn exit_toggle(&self) -> bool {
        self.exit_toggle
    }

    pub(super) fn add_to_counter(&mut self, tag: Tag, change: i8) {
        if let Some(counter) = self.counters.get_mut(usize::from(tag.low_byte())) {
            *counter = counter.wrapping_add_signed(change);
        }
    }
}

impl Default for Machine {
    fn default() -> Self {
        Self::new()
    }
}

/// The word and bit of a sector's visited flag.
const fn visited_flag(sector: u16) -> (usize, u32) {
    let sector = sector as u32;
    ((sector / u32::BITS) as usize, 1 << (sector % u32::BITS))
}
