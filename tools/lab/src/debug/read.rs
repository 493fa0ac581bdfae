//! Places as people type them, in every front end.

use camwheel_runtime::ValueType;

use super::{LineId, Paused, Place};
use crate::{
    error::{Error, Result},
    program::Scalar,
};

/// Reads what `break` takes, without its condition.
pub fn place(words: &[String], paused: &Paused<'_>) -> Result<Place> {
    let in_script = |(format, address)| Place::Script { format, address };
    match Vec::from_iter(words.iter().map(String::as_str))[..] {
        ["frame", number] => number
            .parse()
            .map(Place::Frame)
            .map_err(|_| Error::unable(format_args!("`{number}` is not a frame's number"))),
        ["event", name] => Ok(Place::Event(name.to_owned())),
        ["state", name] => Ok(Place::Code(name.to_owned())),
        ["op", name] => Ok(Place::Op(name.to_owned())),
        ["script", ..] => script_place(&words[1..]).map(in_script),
        [place] if place.starts_with("0x") => script_place(words).map(in_script),
        [place] => match line(place, paused) {
            Some(line) => line.map(Place::Line),
            None => Ok(Place::Named(place.to_owned())),
        },
        _ => Err(Error::unable(
            "write a line, a state, a controller, a function, `event NAME`, `frame N`, `script ADDRESS` or `op NAME`",
        )),
    }
}

/// Reads `[FORMAT] [ADDRESS]`.
pub fn script_place(words: &[String]) -> Result<(Option<String>, Option<u32>)> {
    let is_name = |word: &String| word.starts_with(|it: char| it.is_alphabetic() || it == '_');
    let format = words.first().filter(|word| is_name(word)).cloned();
    match &words[usize::from(format.is_some())..] {
        [] => Ok((format, None)),
        [address] => match Scalar::parse(ValueType::U32, address) {
            Ok(address) => Ok((format, Some(address.word.cast_unsigned()))),
            Err(_) => {
                Err(Error::unable(format_args!("`{address}` is not an address, such as 0x80")))
            }
        },
        _ => Err(Error::unable("write [FORMAT] [ADDRESS]")),
    }
}

/// Reads `[FILE:]LINE`. `None` if the text is something else.
pub fn line(text: &str, paused: &Paused<'_>) -> Option<Result<LineId>> {
    let (name, number) =
        text.rsplit_once(':').map_or((None, text), |(name, number)| (Some(name), number));
    let number = number.parse().ok()?;
    let file = name.map_or(Ok(current_line(paused).file), |name| paused.file_named(name));
    Some(file.map(|file| LineId { file, number }))
}

/// Where the run is, or else the first line of all.
pub fn current_line(paused: &Paused<'_>) -> LineId {
    paused.site().and_then(|site| site.line).unwrap_or(LineId { file: 0, number: 1 })
}
