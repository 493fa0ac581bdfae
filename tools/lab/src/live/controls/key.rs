//! The keys of a keyboard and of a gamepad, and their names.

use serde::Serialize;

use crate::suggestion;

/// A browser's `KeyboardEvent.code`, or a part of the standard gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Key(&'static str);

const CODES: &str = "\
    ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Backspace ShiftLeft ShiftRight \
    KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyQ KeyR KeyS KeyT KeyU \
    KeyV KeyW KeyX KeyY KeyZ Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 \
    Comma Period Slash Semicolon Quote BracketLeft BracketRight Backslash Minus Equal Backquote \
    PageUp PageDown Home End Insert Delete \
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadEnter \
    PadA PadB PadX PadY PadLB PadRB PadLT PadRT PadSelect PadStart PadUp PadDown PadLeft PadRight \
    StickLeft StickRight StickUp StickDown RightStickLeft RightStickRight RightStickUp RightStickDown";

/// Other spellings, and the names that they stand for.
const ALIASES: &str = "shift=ShiftLeft return=Enter ,=Comma .=Period /=Slash ;=Semicolon '=Quote \
    [=BracketLeft ]=BracketRight \\=Backslash -=Minus ==Equal `=Backquote";

impl Key {
    /// The key with a name, in any case: `Left` or `ArrowLeft`, `a` or `KeyA`. The error is a message and its help.
    pub fn named(name: &str) -> Result<Self, (String, String)> {
        let is = |other: &str| other.eq_ignore_ascii_case(name);
        let mut aliases = ALIASES.split(' ').filter_map(|pair| pair.rsplit_once('='));
        let meant = aliases.find(|&(alias, _)| is(alias)).map(|(_, code)| code);
        let found = Self::all().find(|key| is(key.0) || is(key.name()) || meant == Some(key.0));
        found.ok_or_else(|| {
            let reason = match name.to_lowercase().as_str() {
                "p" | "keyp" | "escape" | "esc" => "it pauses the game",
                "tab" => "it moves the focus",
                "ctrl" | "control" | "alt" | "meta" => "the browser's shortcuts begin with it",
                _ => {
                    let hint = suggestion::hint(name, Self::all().map(Self::name));
                    return (format!("unknown key `{name}`"), hint.unwrap_or_default());
                }
            };
            (format!("no input may take the key `{name}`"), reason.to_owned())
        })
    }

    /// Those of a list of names that are keys.
    pub fn list(names: &str) -> impl Iterator<Item = Self> {
        names.split_whitespace().filter_map(|name| Self::named(name).ok())
    }

    fn all() -> impl Iterator<Item = Self> {
        CODES.split_whitespace().map(Self)
    }

    /// Its shortest name.
    pub fn name(self) -> &'static str {
        ["Arrow", "Key", "Digit"].iter().find_map(|it| self.0.strip_prefix(it)).unwrap_or(self.0)
    }

    pub fn is_of_gamepad(self) -> bool {
        self.0.starts_with("Pad") || self.0.contains("Stick")
    }
}
