//! What the two sides of a fight are called, after their colours in the viewer.

use camwheel_lab::kit::Cell;

pub fn name(side: u8) -> String {
    match side {
        0 => "blue".to_owned(),
        1 => "red".to_owned(),
        _ => format!("side {side}"),
    }
}

/// Its number, shown as its name.
pub fn cell(side: u8) -> Cell {
    Cell::new(side).shown_as(name(side))
}

/// Who has won a fight, from each fighter's side and whether it can fight on. `None` while two sides can, or if
/// there never were two.
pub fn last_standing(fighters: &[(String, bool)], what: &str) -> Option<String> {
    let (first, _) = fighters.first()?;
    fighters.iter().find(|(side, _)| side != first)?;
    let standing = Vec::from_iter(fighters.iter().filter(|(_, stands)| *stands));
    let Some((winner, _)) = standing.first() else {
        return Some(format!("a draw: no {what} can fight on"));
    };
    let fielded = fighters.iter().filter(|(side, _)| side == winner).count();
    standing.iter().all(|(side, _)| side == winner).then(|| match fielded {
        1 => format!("{winner} wins"),
        _ => format!("{winner} wins, with {} of {fielded} {what}s left", standing.len()),
    })
}
