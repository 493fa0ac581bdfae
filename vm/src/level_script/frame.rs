//! The interpreter: one record for each thread, each frame.

use core::mem;

use super::{
    Fault, FaultKind, Group, Host, Machine, Mode, MoverId, Opcode, Particle, Quirk, Record,
    Scripts, Spawn, SpawnEntry, Thread,
};

const TICKS_PER_SECOND: u32 = 60;

/// Where a thread goes after its record.
enum Flow {
    Stay,
    Advance,
    End,
}

/// What the threads share during a frame.
struct Frame<'a, H: ?Sized> {
    machine: &'a mut Machine,
    scripts: &'a Scripts<'a>,
    host: &'a mut H,
    ticks: u8,
    latest_spawn_height: Option<i16>,
}

impl Machine {
    /// Runs a frame that covers `ticks` sixtieths of a second. Each thread executes exactly one record, even if that
    /// record finishes at once.
    pub fn run_frame<H: Host + ?Sized>(
        &mut self,
        scripts: &Scripts<'_>,
        ticks: u8,
        host: &mut H,
    ) -> Result<(), Fault> {
        let mut frame = Frame { machine: self, scripts, host, ticks, latest_spawn_height: None };
        for index in 0..Self::THREADS {
            let Some(mut thread) = frame.machine.threads().get(index).copied() else { break };
            let flow = frame.execute(&mut thread);
            match flow {
                Ok(Flow::Advance) => thread.record = thread.record.plus(Record::SIZE),
                // The last script moves to a place that this frame has passed, and so misses its turn.
                Ok(Flow::End) => thread = frame.machine.vacate_last_thread().unwrap_or(thread),
                Ok(Flow::Stay) | Err(_) => {}
            }
            if let Some(stored) = frame.machine.threads.get_mut(index) {
                *stored = thread;
            }
            flow.map_err(|kind| Fault { thread: index, record: thread.record, kind })?;
        }
        Ok(())
    }

    /// Gives a copy of the last running thread. The original leaves the scratch behind, where it goes stale.
    fn vacate_last_thread(&mut self) -> Option<Thread> {
        let last = *self.threads().last()?;
        self.running -= 1;
        Some(last)
    }
}

impl<H: Host + ?Sized> Frame<'_, H> {
    fn execute(&mut self, thread: &mut Thread) -> Result<Flow, FaultKind> {
        let record = self.scripts.memory().record(thread.record)?;
        Ok(match record.opcode {
            Opcode::Spawn => self.spawn(thread, record)?,
            Opcode::Wait => {
                let group =
                    Group::new(record.argument).ok_or(FaultKind::NoSuchGroup(record.argument))?;
                if self.machine.group(group) == 0 { Flow::Advance } else { Flow::Stay }
            }
            Opcode::Nothing => Flow::Advance,
            Opcode::Mover(command) => {
                self.host.command_mover(command, MoverId(record.argument));
                Flow::Advance
            }
            Opcode::Delay => self.delay(thread, record),
            Opcode::Exit => {
                self.machine.exit_requested = true;
                self.machine.exit_toggle = !self.machine.exit_toggle;
                Flow::Stay
            }
            Opcode::End => Flow::End,
            Opcode::Unknown(_) => Flow::Stay,
        })
    }

    /// Puts the thread in `mode`, and says whether the record has yet to set up its scratch. The original goes by the
    /// mode alone, so a stale one passes for the script's own.
    fn begins(&mut self, thread: &mut Thread, mode: Mode, if_stale: Quirk) -> bool {
        let begins = mem::replace(&mut thread.mode, mode) != mode;
        if mem::take(&mut thread.stale) && !begins {
            self.host.quirk(if_stale, thread.record);
        }
        begins
    }

    /// Counts this frame's ticks off a timer, and says whether it is due.
    fn runs_out(&self, timer: &mut i32) -> bool {
        *timer = timer.wrapping_sub(i32::from(self.ticks));
        *timer <= 0
    }

    fn delay(&mut self, thread: &mut Thread, record: Record) -> Flow {
        if self.begins(thread, Mode::Delaying, Quirk::StaleDelay) {
            thread.cursor = record.pointer;
            thread.delay = record.argument.wrapping_mul(TICKS_PER_SECOND).cast_signed();
            Flow::Stay
        } else if self.runs_out(&mut thread.delay) {
            thread.mode = Mode::Idle;
            Flow::Advance
        } else {
            Flow::Stay
        }
    }

    fn spawn(&mut self, thread: &mut Thread, record: Record) -> Result<Flow, FaultKind> {
        if self.begins(thread, Mode::Spawning, Quirk::StaleSpawn) {
            thread.cursor = record.pointer;
            thread.delay = record.argument.cast_signed();
            thread.countdown = record.interval.cast_signed();
        }
        if !self.runs_out(&mut thread.countdown) {
            return Ok(Flow::Stay);
        }
        // The overshoot is dropped, and the end marker costs an interval like any entry.
        thread.countdown = record.interval.cast_signed();
        let entry = self.scripts.memory().spawn_entry(thread.cursor)?;
        if entry.ends_list() {
            thread.mode = Mode::Idle;
            return Ok(Flow::Advance);
        }

        let spawn_type = self.scripts.spawn_type(entry.type_index)?;
        let tag = record.tag();
        let spawn = Spawn {
            kind: spawn_type.kind,
            state: spawn_type.state as u8,
            x: entry.x,
            y: entry.y,
            facing: entry.facing(),
            tag,
            animation: spawn_type.animation,
            period: spawn_type.period,
        };
        // With a full pool the entry is lost and not counted, but its particle still shows.
        if let Some(height) = self.host.spawn(&spawn) {
            self.latest_spawn_height = Some(height);
            if tag.script().is_none() {
                self.machine.add_to_counter(tag, 1);
                if tag.group().is_none() {
                    self.host.quirk(Quirk::GroupZero, thread.record);
                }
            }
        }
        self.host.particle(Particle { x: entry.x, y: entry.y, z: self.latest_spawn_height });
        thread.cursor = thread.cursor.plus(SpawnEntry::SIZE);
        Ok(Flow::Stay)
    }
}
