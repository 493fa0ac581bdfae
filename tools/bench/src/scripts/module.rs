//! A module of our own making, whose instructions come in about the shares that the game's do.

use super::{FIELDS, THREADS, opcode::*};

/// How many variables the scripts use. They are few, so that what one script stores steers the others.
const BUSY_VARIABLES: u16 = 24;
const NATIVES: u16 = 115;

/// Its words so far, and the state of its random numbers.
struct Writer(Vec<u16>, u32);

pub fn generate() -> Vec<u8> {
    let mut writer = Writer(vec![THREADS as u16; THREADS + 1], 1);
    for script in 1..=THREADS {
        writer.0[script] = writer.0.len() as u16;
        let statements = 6 + writer.below(8);
        (0..statements).for_each(|_| writer.statement(2));
        if writer.below(9) == 0 {
            // A call, so that every way round can yield.
            writer.call();
            writer.0.push(RESTART);
        }
        writer.0.push(EXIT);
    }
    writer.0.into_iter().flat_map(u16::to_le_bytes).collect()
}

impl Writer {
    fn below(&mut self, limit: u16) -> u16 {
        self.1 = self.1.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.1 >> 16) as u16 % limit
    }

    fn statement(&mut self, nesting: u8) {
        match self.below(if nesting == 0 { 82 } else { 100 }) {
            0..58 => self.call(),
            58..72 => self.assignment(POP_VARIABLE, 4, BUSY_VARIABLES),
            72..82 => self.assignment(POP_FIELD, 2, FIELDS as u16),
            82..95 => self.choice(nesting - 1),
            95..98 => self.wait(),
            _ => self.switch(),
        }
    }

    fn block(&mut self, nesting: u8) {
        for _ in 0..=self.below(2) {
            self.statement(nesting);
        }
    }

    fn call(&mut self) {
        let count = [0, 0, 0, 1, 1, 1, 2, 2, 3, 3][usize::from(self.below(10))];
        (0..count).for_each(|_| self.value());
        let native = self.below(NATIVES);
        self.0.extend([CALL, count, 4 * native]);
    }

    fn assignment(&mut self, opcode: u16, width: u16, places: u16) {
        self.value();
        if self.below(11) == 0 {
            self.number();
            let operator = if self.below(6) == 0 { MINUS } else { PLUS };
            self.0.push(operator);
        }
        let place = self.below(places);
        self.0.extend([opcode, width * place]);
    }

    fn choice(&mut self, nesting: u8) {
        self.condition();
        let past_first = self.jump(SKIP_ZERO);
        self.block(nesting);
        if self.below(12) == 0 {
            self.0.push(EXIT_EARLY);
        }
        if self.below(2) == 0 {
            let past_second = self.jump(SKIP);
            self.land(past_first, 1);
            self.block(nesting);
            self.land(past_second, 1);
        } else {
            self.land(past_first, 1);
        }
    }

    /// Calls until the result is 0.
    fn wait(&mut self) {
        let top = self.0.len();
        self.call();
        self.0.extend([PUSH_VARIABLE, 0, PUSH_NUMBER, 0, NOT_EQUAL, SKIP_NOT_ZERO]);
        self.0.push((2 * top.wrapping_sub(self.0.len() + 1) as i16) as u16);
    }

    fn switch(&mut self) {
        self.state();
        let count = 2 + self.below(6);
        self.0.extend([SWITCH, count]);
        let first = self.0.len();
        self.0.extend((0..count).flat_map(|value| [value, 0]).chain([0]));
        let mut breaks = Vec::new();
        for case in 0..usize::from(count) {
            self.land(first + 2 * case + 1, 0);
            self.statement(0);
            breaks.push(self.jump(SKIP));
        }
        self.land(first + 2 * usize::from(count), 0);
        breaks.into_iter().for_each(|distance| self.land(distance, 1));
    }

    fn condition(&mut self) {
        self.state();
        self.number();
        let test = match self.below(32) {
            0 => LESS,
            1 => MORE,
            2..10 => NOT_EQUAL,
            _ => EQUAL,
        };
        self.0.push(test);
        if self.below(9) == 0 {
            self.condition();
            let join = if self.below(4) == 0 { OR } else { AND };
            self.0.push(join);
        }
    }

    fn value(&mut self) {
        if self.below(7) == 0 { self.state() } else { self.number() }
    }

    fn number(&mut self) {
        let number = self.below(4);
        self.0.extend([PUSH_NUMBER, number]);
    }

    fn state(&mut self) {
        let instruction = match self.below(4) {
            0 => [PUSH_FIELD, 2 * self.below(FIELDS as u16)],
            1 => [PUSH_VARIABLE, 0],
            _ => [PUSH_VARIABLE, 4 * self.below(BUSY_VARIABLES)],
        };
        self.0.extend(instruction);
    }

    /// Gives the index of its distance, for [`land`](Self::land).
    fn jump(&mut self, opcode: u16) -> usize {
        self.0.extend([opcode, 0]);
        self.0.len() - 1
    }

    /// Makes a distance lead to the next word to be written. It counts from `origin` words past itself.
    fn land(&mut self, distance: usize, origin: usize) {
        self.0[distance] = 2 * (self.0.len() - distance - origin) as u16;
    }
}
