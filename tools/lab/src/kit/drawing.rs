//! A [`View`] set against a program: its mistakes, and what the page is told.

use std::ops::RangeInclusive;

use camwheel_runtime::{Program, SymbolClass, ValueType};
use serde_json::{Value, json};

use super::{Amount, Direction, Profile, View, profile::TICKS};
use crate::{
    error::{Error, Result},
    program::Variable,
    suggestion,
};

const USUAL_RATE: f64 = 60.0;
const HEADING: &str = "heading";
const TURNS: RangeInclusive<f64> = 0.001..=4_294_967_296.0;
const FRAME_RATES: RangeInclusive<f64> = 0.1..=1000.0;
const TICK_RATES: RangeInclusive<f64> = 0.001..=1e9;

/// What is wrong with one key of a view.
pub struct Mistake {
    pub key: &'static str,
    pub problem: String,
    pub help: String,
}

/// How one program of a game is drawn.
pub struct Drawing<'a> {
    view: View<&'a str>,
    /// Those of every entity, and each controller's own.
    fields: Vec<Variable<'a>>,
    clock: &'static str,
    has_clock: bool,
}

impl<'a> Drawing<'a> {
    /// `said` is the scenario's view.
    pub fn new(said: &'a View<String>, profile: &Profile, program: &Program<'a>) -> Self {
        let (all, clock) = (|class| Variable::all(program, class), profile.clock_input());
        Self {
            view: said.over(&profile.view),
            fields: all(SymbolClass::Field).chain(all(SymbolClass::OwnField)).collect(),
            clock,
            has_clock: all(SymbolClass::Input).any(|input| input.name() == clock),
        }
    }

    fn named(&self, name: &'a str) -> impl Iterator<Item = &Variable<'a>> {
        self.fields.iter().filter(move |field| field.name() == name)
    }

    /// The field that is the heading. Unless something is said of it, only a `u16` is taken for one.
    fn heading(&self) -> Option<&'a str> {
        let View { heading, turn, zero, clockwise, .. } = self.view;
        let is_meant = turn.is_some() || zero.is_some() || clockwise.is_some();
        let is_angle = self.named(HEADING).any(|field| field.symbol.value_type == ValueType::U16);
        heading.or((is_meant || is_angle).then_some(HEADING))
    }

    /// Refuses a view that does not fit the program. A scenario has had its own reported, so they are the kit's.
    pub fn check(&self) -> Result {
        self.mistakes().first().map_or(Ok(()), |Mistake { key, problem, help }| {
            let help = if help.is_empty() { String::new() } else { format!("; {help}") };
            Err(Error::unable(format_args!("in the view's `{key}`, {problem}{help}")))
        })
    }

    pub fn mistakes(&self) -> Vec<Mistake> {
        let View { x, y, radius, heading, turn, zero, frames_a_second, ticks_a_second, .. } =
            self.view;
        let heading_key = match (heading, turn, zero) {
            (Some(_), ..) => HEADING,
            (_, Some(_), _) => "turn",
            (_, _, Some(_)) => "zero",
            _ => "clockwise",
        };
        let is_said = heading_key != "clockwise" || self.view.clockwise.is_some();
        let heading = self.heading().filter(|_| is_said);
        let mut mistakes = Vec::new();
        let mut note = |key, problem: String, help: &str| {
            mistakes.push(Mistake { key, problem, help: help.to_owned() });
        };
        for (key, name) in [("x", x), ("y", y), ("radius", radius), (heading_key, heading)] {
            let Some(name) = name else { continue };
            let is = |wanted: fn(&Variable<'_>) -> bool| self.named(name).all(wanted);
            if self.named(name).next().is_none() {
                let hint = suggestion::hint(name, self.fields.iter().map(Variable::name));
                let hint = hint.as_deref().unwrap_or("the entities have no fields");
                note(key, format!("no entity has a field `{}`", name.escape_debug()), hint);
            } else if !is(is_a_number) {
                note(key, format!("the field `{name}` is not a single number"), "");
            } else if key == heading_key && turn.is_none() && !is(is_an_angle) {
                let help = "give `turn`, such as 256, 360 or 6.283185";
                note(key, format!("nothing says how much of `{name}` is a full turn"), help);
            }
        }
        for (key, amount, range) in [
            ("turn", turn, TURNS),
            ("frames_a_second", frames_a_second, FRAME_RATES),
            ("ticks_a_second", ticks_a_second, TICK_RATES),
        ] {
            if amount.is_some_and(|amount| !range.contains(&amount.get())) {
                note(key, format!("`{key}` must be from {} to {}", range.start(), range.end()), "");
            }
        }
        if ticks_a_second.is_some() && frames_a_second.is_some() {
            let problem = "`ticks_a_second` and `frames_a_second` both give the rate";
            note("ticks_a_second", problem.to_owned(), "keep one");
        } else if ticks_a_second.is_some() && !self.has_clock {
            let problem = format!("the program has no input `{}` to count", self.clock);
            note("ticks_a_second", problem, "give `frames_a_second`");
        }
        mistakes
    }

    pub fn has_y_down(&self) -> bool {
        self.view.y_down == Some(true)
    }

    /// The page's `Drawing`. Its angles are in turns, from +y toward +x, whichever way y points.
    pub fn for_the_page(&self, y_points_down: bool) -> Value {
        let view = &self.view;
        let zero = match (view.zero.unwrap_or(Direction::Right), y_points_down) {
            (Direction::Up, false) | (Direction::Down, true) => 0.0,
            (Direction::Right, _) => 0.25,
            (Direction::Up, true) | (Direction::Down, false) => 0.5,
            (Direction::Left, _) => 0.75,
        };
        let is_toward_x = view.clockwise.is_some_and(|clockwise| clockwise != y_points_down);
        let turn = view.turn.map_or(65536.0, Amount::get);
        let heading = self.heading().map(|field| {
            json!({ "field": field, "zero": zero, "turn": if is_toward_x { turn } else { -turn } })
        });
        let ticks = view.ticks_a_second.map(Amount::get);
        let ticks = ticks.or((self.clock == TICKS).then_some(USUAL_RATE));
        let ticks = ticks.filter(|_| self.has_clock && view.frames_a_second.is_none());
        json!({
            "axes": [view.x.unwrap_or("x"), view.y.unwrap_or("y")],
            "radius": view.radius.unwrap_or("radius"),
            "heading": heading,
            "framesASecond": view.frames_a_second.map_or(USUAL_RATE, Amount::get),
            "clock": ticks.map(|ticks| json!({ "input": self.clock, "aSecond": ticks })),
        })
    }
}

fn is_a_number(field: &Variable<'_>) -> bool {
    field.dimensions().is_empty()
        && !matches!(field.symbol.value_type, ValueType::Ref | ValueType::Bool)
}

/// Whether it wraps where `sin` and `cos` do.
fn is_an_angle(field: &Variable<'_>) -> bool {
    matches!(field.symbol.value_type, ValueType::U16 | ValueType::I16)
}
