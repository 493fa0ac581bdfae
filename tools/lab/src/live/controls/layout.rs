//! Hands out keys by what inputs are called. It knows general words, and no game.

use std::{collections::BTreeSet, ops::Range};

use camwheel_runtime::{Fixed, ValueType};

use super::{Action, Control, Input, Key, KeyTable, Shape, input::words_of, table::Choice};

/// Words in an axis's name, and the pairs of keys that it would like, the lesser value's first. The first row that
/// matches counts, and earlier rows choose first.
const AXES: &[(&str, &str)] = &[
    (UPWARD, VERTICAL),
    ("turn steer rudder yaw rotate spin x dx vx horizontal right", HORIZONTAL),
    ("strafe slide sidestep side", "Left Right A D Q E J L U O Numpad7 Numpad9"),
    ("look pitch climb elevation tilt up", "Down Up F R K I H Y PageDown PageUp"),
    (EITHER_WAY, HORIZONTAL),
];
const UPWARD: &str = "y dy vy vertical forward drive throttle thrust accelerate gas speed";
/// Those of them that follow the map's y, whichever way it grows.
const ALONG_Y: &str = "y dy vy vertical";
/// Forward if something else goes sideways, and else sideways.
const EITHER_WAY: &str = "move walk run";
const HORIZONTAL: &str = "Left Right A D J L Numpad4 Numpad6";
const VERTICAL: &str = "Down Up S W K I Numpad2 Numpad8";
const ANY_PAIRS: &str =
    "Left Right Down Up Q E Z X Comma Period BracketLeft BracketRight Minus Equal";

/// The same for a button or a member, with single keys.
const BUTTONS: &[(&str, &str)] = &[
    ("left west", "Left A J"),
    ("right east", "Right D L"),
    ("up north forward accelerate thrust raise", "Up W I"),
    ("down south back backward brake lower", "Down S K"),
    ("start", "Enter"),
    ("select", "Shift"),
    ("a", "Z"),
    ("b", "X"),
    ("fire shoot trigger attack", "Space Enter"),
    ("jump", "Space X"),
    ("bomb drop action button press use", "Space"),
    ("run sprint boost dash", "Shift"),
];
const ANY_KEYS: &str = "Space Z X C V B N M G H T Y U O Q E R F 1 2 3 4 5 6 7 8 9 0";

/// Words in the name of an unsigned number that picks one of a few things.
const CHOICES: &str = "weapon choice slot item tool gear mode select selection selected spell lane";
/// Words in the name of a button that stays as it is put.
const SWITCHES: &str = "switch toggle enabled enable";
/// Names of an enum's zero that mean that nothing is asked for.
const RESTS: &str = "none nothing idle rest stay still stand wait neutral centre center no";

/// The keys that also do what an arrow does, if they are free.
const LIKE_ARROWS: &str = "Left A Right D Up W Down S";
/// The parts of a gamepad that do what a key does.
const LIKE_KEYS: &str = "Left PadLeft Right PadRight Up PadUp Down PadDown \
    Left StickLeft Right StickRight Up StickUp Down StickDown \
    Space PadA Enter PadStart Shift PadSelect";
/// The same, for the first player's further axes.
const LIKE_AXES: &str = "A PadLB D PadRB Q RightStickLeft E RightStickRight \
    R RightStickUp F RightStickDown W RightStickUp S RightStickDown";
const ANY_BUTTONS: &str = "PadA PadB PadX PadY PadRT PadLT PadRB PadLB";

/// The first rank of the names that no row knows.
const UNKNOWN: usize = AXES.len() + BUTTONS.len();

/// Of two tables that speak of an input or give out a key, the earlier wins. `y_down` is as the map is drawn.
pub fn lay_out(inputs: &[Input], tables: &[&KeyTable], y_down: bool) -> Vec<Control> {
    let mut layout = Layout { controls: Vec::new(), taken: BTreeSet::new(), wishes: Vec::new() };
    let goes_sideways = inputs.iter().any(|input| {
        input.shape() == Shape::Axis && matches!(row_of(AXES, &input.words), Some((1 | 2, _)))
    });
    let mut given = Vec::new();
    for (at, input) in inputs.iter().enumerate() {
        let choices = || tables.iter().filter_map(|table| table.0.get(&input.name));
        let scale = choices().find_map(|it| input.parse(it.scale.as_ref()?).ok());
        let mut control = usual(input, scale, y_down);
        control.latches = choices().find_map(|it| it.latches).unwrap_or(control.latches);
        layout.controls.push(control);
        let is_told = |it: &&Choice| it.values.is_some() || it.scale.is_some();
        let told = tables.iter().enumerate().find_map(|(rank, table)| {
            Some((rank, table.0.get(&input.name).filter(is_told)?.values.as_ref()))
        });
        match told {
            Some((rank, Some(values))) => given.push((rank, at, values)),
            _ => layout.wish(at, input, goes_sideways),
        }
    }
    given.sort_by_key(|&(rank, ..)| rank);
    for (_, at, values) in given {
        layout.give(at, &inputs[at], values);
    }
    layout.wishes.sort_by_key(|wish| wish.rank);
    for ranks in [0..UNKNOWN, UNKNOWN..usize::MAX] {
        layout.grant(1, ranks);
        layout.add_alike(LIKE_ARROWS, |_, _| true);
    }
    // A keyboard has no room for a third player.
    layout.grant(2, 0..usize::MAX);
    layout.add_gamepad();
    layout.controls
}

fn has_any(words: &[String], list: &str) -> bool {
    list.split_whitespace().any(|known| words.iter().any(|word| word == known))
}

fn row_of(rows: &[(&str, &'static str)], words: &[String]) -> Option<(usize, &'static str)> {
    let at = rows.iter().position(|(list, _)| has_any(words, list))?;
    Some((at, rows[at].1))
}

/// An input's control, with no keys yet.
fn usual(input: &Input, scale: Option<i32>, y_down: bool) -> Control {
    let members = || input.group.iter().flat_map(|group| &group.members);
    let shape = input.shape();
    let (words, latches) = match shape {
        Shape::Button => (vec![1], has_any(&input.words, SWITCHES)),
        Shape::Axis => {
            let one = if input.value_type == ValueType::Fixed { Fixed::ONE.to_bits() } else { 1 };
            let most =
                scale.unwrap_or(if y_down && has_any(&input.words, ALONG_Y) { -one } else { one });
            (vec![most.wrapping_neg(), most], false)
        }
        Shape::Number if has_any(&input.words, CHOICES) => ((1..=9).chain([0]).collect(), true),
        Shape::Number => (Vec::new(), false),
        Shape::Enum => {
            let rests = members().any(|(name, word)| *word == 0 && has_any(&words_of(name), RESTS));
            (members().map(|&(_, word)| word).collect(), !rests)
        }
        Shape::Flags => (members().map(|&(_, word)| word).filter(|&it| it != 0).collect(), false),
    };
    let mut seen = BTreeSet::new();
    let words = words.into_iter().filter(|&word| seen.insert(word));
    Control {
        name: input.name.clone(),
        player: input.player,
        shape,
        type_name: input.value_type.name(),
        latches,
        actions: words
            .map(|word| Action { label: input.label(word), word, keys: vec![] })
            .collect(),
    }
}

/// Some neighbouring actions of one control, and the keys that they would like, a key for each at a time.
struct Wish {
    /// The lowest chooses first.
    rank: usize,
    control: usize,
    actions: Range<usize>,
    keys: Vec<Key>,
}

struct Layout {
    controls: Vec<Control>,
    taken: BTreeSet<Key>,
    wishes: Vec<Wish>,
}

impl Layout {
    fn give(&mut self, at: usize, input: &Input, values: &[(String, Vec<Key>)]) {
        let actions = &mut self.controls[at].actions;
        if matches!(input.shape(), Shape::Axis | Shape::Number) {
            actions.clear();
        }
        for (value, keys) in values {
            let Ok(word) = input.parse(value) else { continue };
            let keys = Vec::from_iter(keys.iter().copied().filter(|&key| self.taken.insert(key)));
            match actions.iter_mut().find(|action| action.word == word) {
                Some(action) => action.keys.extend(keys),
                None => actions.push(Action { label: input.label(word), word, keys }),
            }
        }
    }

    fn wish(&mut self, at: usize, input: &Input, goes_sideways: bool) {
        let control = &self.controls[at];
        let mut wish = |rank, actions, keys: &str| {
            self.wishes.push(Wish { rank, control: at, actions, keys: Key::list(keys).collect() });
        };
        if control.shape == Shape::Axis {
            let (rank, keys) = match row_of(AXES, &input.words) {
                Some((row, _)) if AXES[row].0 == EITHER_WAY && goes_sideways => (0, VERTICAL),
                row => row.unwrap_or((UNKNOWN, "")),
            };
            return wish(rank, 0..2, &format!("{keys} {ANY_PAIRS}"));
        }
        for (index, action) in control.actions.iter().enumerate() {
            let is_rest = action.word == 0 && !control.latches;
            let is_several = control.shape == Shape::Flags
                && control
                    .actions
                    .iter()
                    .any(|it| it.word != action.word && it.word & !action.word == 0);
            let actions = index..index + 1;
            match control.shape {
                _ if is_rest || is_several => {}
                Shape::Number => wish(UNKNOWN, actions, &action.label),
                shape => {
                    let own = words_of(&action.label);
                    let words = if shape == Shape::Button { &input.words } else { &own };
                    let (rank, keys) = row_of(BUTTONS, words)
                        .map_or((UNKNOWN + 1, ""), |(row, keys)| (AXES.len() + row, keys));
                    let initials = Vec::from_iter(words.iter().filter_map(|word| word.get(..1)));
                    wish(rank, actions, &format!("{keys} {} {ANY_KEYS}", initials.join(" ")));
                }
            }
        }
    }

    fn grant(&mut self, player: u8, ranks: Range<usize>) {
        for wish in self.wishes.iter().filter(|wish| ranks.contains(&wish.rank)) {
            let control = &mut self.controls[wish.control];
            let is_free = |keys: &&[Key]| keys.iter().all(|key| !self.taken.contains(key));
            let free = wish.keys.chunks_exact(wish.actions.len()).find(is_free);
            let Some(keys) = free.filter(|_| control.player == player) else { continue };
            for (action, &key) in control.actions[wish.actions.clone()].iter_mut().zip(keys) {
                self.taken.insert(key);
                action.keys.push(key);
            }
        }
    }

    /// Of each pair in a list, gives the second to the first player's action that has the first.
    fn add_alike(&mut self, pairs: &str, may: impl Fn(Shape, &Action) -> bool) {
        let pairs = Vec::from_iter(Key::list(pairs));
        for (at, control) in self.controls.iter_mut().enumerate().filter(|(_, it)| it.player == 1) {
            let is_usual = self.wishes.iter().any(|wish| wish.control == at);
            for action in control.actions.iter_mut().filter(|action| may(control.shape, action)) {
                for pair in pairs.chunks_exact(2).filter(|it| is_usual || it[1].is_of_gamepad()) {
                    if action.keys.contains(&pair[0]) && self.taken.insert(pair[1]) {
                        action.keys.push(pair[1]);
                    }
                }
            }
        }
    }

    /// Gives parts of a gamepad to the first player's actions that have keys and no such part.
    fn add_gamepad(&mut self) {
        let lacks =
            |it: &Action| !it.keys.is_empty() && !it.keys.iter().any(|it| it.is_of_gamepad());
        self.add_alike(LIKE_KEYS, |_, action| lacks(action));
        self.add_alike(LIKE_AXES, |shape, action| shape == Shape::Axis && lacks(action));
        let mut free = Key::list(ANY_BUTTONS).filter(|key| !self.taken.contains(key));
        let is_pressed =
            |it: &&mut Control| it.player == 1 && !matches!(it.shape, Shape::Number | Shape::Axis);
        let actions = self.controls.iter_mut().filter(is_pressed).flat_map(|it| &mut it.actions);
        actions.filter(|action| lacks(action)).for_each(|action| action.keys.extend(free.next()));
    }
}
