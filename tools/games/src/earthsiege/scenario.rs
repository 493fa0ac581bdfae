//! The keys of the game `earthsiege`.

use camwheel_lab::{
    error::Error,
    scenario::{self, Item, MAX_SCENARIO_BYTES, Reader},
};
use camwheel_runtime::earthsiege::{MAX_HERCS, files::Roster};

use crate::earthsiege::{Armoury, AuthoredHerc, Battle, Designs, Herc, credit::Groups, folder};

const MAX_ROSTER_BYTES: usize = 1 << 20;

pub fn battle(reader: &mut Reader<'_, '_>, root: &Item<'_>) -> Option<Battle> {
    let tables = scenario::elements(scenario::get(root, "hercs"));
    if let Some(excess) = tables.get(MAX_HERCS) {
        return reader.refuse(excess.span(), format_args!("the limit is {MAX_HERCS} HERCs"), "");
    }
    let author = |(place, table): (usize, &Item<'_>)| match table.get_ref().as_str() {
        Some(name) => Some(AuthoredHerc::named(name, place)),
        None => reader.shaped(table),
    };
    let authored: Vec<Option<AuthoredHerc>> = tables.iter().enumerate().map(author).collect();
    let groups =
        scenario::get(root, "groups").map_or(Some(Groups::new()), |item| reader.shaped(item))?;
    let armoury = armoury(reader, root)?;
    let source = scenario::get(root, "archive").or(scenario::get(root, "designs")).unwrap_or(root);
    let files = reader.blame(source, armoury.open())?;
    reader.blame(source, files.battlefield())?;

    let roster_file = match scenario::get(root, "roster") {
        Some(item) => Some((item, reader.open_bytes(item, MAX_ROSTER_BYTES)?)),
        None => None,
    };
    let roster = match &roster_file {
        Some((item, (path, bytes))) => Some(
            reader.blame(item, Roster::parse(bytes).map_err(|error| Error::file(path, error)))?,
        ),
        None => None,
    };
    let resolve = |(table, herc): (&Item<'_>, Option<AuthoredHerc>)| {
        reader.blame(table, herc?.resolve(&files, roster.as_ref(), &groups))
    };
    let hercs: Vec<Herc> = tables.iter().zip(authored).filter_map(resolve).collect();
    Some(Battle { armoury, hercs })
}

fn armoury(reader: &mut Reader<'_, '_>, root: &Item<'_>) -> Option<Armoury> {
    if let Some(item) = scenario::get(root, "archive") {
        reader.forbid(root, &["designs"], "chassis come from the `archive` or from `designs`");
        return reader.open_found(item, folder::read_archive);
    }
    let Some(item) = scenario::get(root, "designs") else {
        return reader.blame(root, Designs::default().armoury());
    };
    let designs: Designs = if item.get_ref().is_table() {
        reader.shaped(item)?
    } else {
        let file = reader.open(item, MAX_SCENARIO_BYTES)?;
        let mut inner = reader.within(&file);
        let table = inner.parse()?;
        inner.shaped(&table)?
    };
    reader.blame(item, designs.armoury())
}
