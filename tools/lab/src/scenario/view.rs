//! The table `view`.

use toml::de::DeValue;

use super::reader::{self, Item, Reader};
use crate::{
    kit::{Amount, Direction, Drawing},
    run::Plan,
};

#[rustfmt::skip]
const KEYS: &[&str] =
    &["x", "y", "radius", "heading", "turn", "zero", "clockwise", "y_down", "frames_a_second", "ticks_a_second"];
const DIRECTIONS: [(&str, Direction); 4] = [
    ("up", Direction::Up),
    ("right", Direction::Right),
    ("down", Direction::Down),
    ("left", Direction::Left),
];

impl Reader<'_, '_> {
    /// Adds to whatever view the plan has from a base.
    pub(super) fn view(&mut self, root: &Item<'_>, plan: &mut Plan) -> Option<()> {
        // A game that has a key of this name reads it itself.
        let table =
            reader::get(root, "view").filter(|_| !plan.kit.profile().keys.contains(&"view"))?;
        self.table(table, KEYS)?;
        let (view, get) = (&mut plan.view, |key| reader::get(table, key));
        for (key, name) in [
            ("x", &mut view.x),
            ("y", &mut view.y),
            ("radius", &mut view.radius),
            ("heading", &mut view.heading),
        ] {
            *name = get(key).and_then(|item| self.text(item)).map(str::to_owned).or(name.take());
        }
        let [turn, frames, ticks] = ["turn", "frames_a_second", "ticks_a_second"]
            .map(|key| get(key).and_then(|item| self.amount(item)));
        view.turn = turn.or(view.turn);
        if frames.or(ticks).is_some() {
            (view.frames_a_second, view.ticks_a_second) = (frames, ticks);
        }
        view.zero = get("zero").and_then(|item| self.direction(item)).or(view.zero);
        view.clockwise = self.truth(table, "clockwise").or(view.clockwise);
        view.y_down = self.truth(table, "y_down").or(view.y_down);

        // A program that did not compile has been reported, and a `turn` that is no number too.
        let program = plan.program().ok().filter(|_| turn.is_some() == get("turn").is_some())?;
        for mistake in Drawing::new(&plan.view, plan.kit.profile(), &program).mistakes() {
            self.report(get(mistake.key).unwrap_or(table).span(), mistake.problem, &mistake.help);
        }
        Some(())
    }

    fn direction(&mut self, item: &Item<'_>) -> Option<Direction> {
        let name = self.text(item)?;
        self.choose(item.span(), "direction", &name.to_ascii_lowercase(), DIRECTIONS)
    }

    /// One that is out of all range comes to an amount that is out of range too.
    fn amount(&mut self, item: &Item<'_>) -> Option<Amount> {
        let value = match item.get_ref() {
            DeValue::Integer(whole) => {
                i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64)
            }
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => return self.mismatch(item, "a number"),
        };
        Some(Amount::new(value.unwrap_or(f64::NAN)))
    }
}
