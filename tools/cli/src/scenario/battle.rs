//! The keys of the game `earthsiege`.

use camwheel_runtime::earthsiege::{MAX_HERCS, files::Roster};

use super::{
    MAX_SCENARIO_BYTES,
    reader::{self, Item, Reader},
};
use crate::{
    earthsiege::{Armoury, AuthoredHerc, Battle, Designs, Herc},
    error::Error,
    run::Original,
};

const MAX_ARCHIVE_BYTES: usize = 256 << 20;
const MAX_ROSTER_BYTES: usize = 1 << 20;

impl Reader<'_, '_> {
    pub fn battle(&mut self, root: &Item<'_>) -> Option<Battle> {
        let tables = reader::elements(reader::get(root, "hercs"));
        if let Some(excess) = tables.get(MAX_HERCS) {
            return self.refuse(excess.span(), format_args!("the limit is {MAX_HERCS} HERCs"), "");
        }
        let authored: Vec<Option<AuthoredHerc>> =
            tables.iter().map(|table| self.shaped(table)).collect();
        let armoury = self.armoury(root)?;
        let source = reader::get(root, "archive").or(reader::get(root, "designs")).unwrap_or(root);
        let files = self.blame(source, armoury.open())?;
        self.blame(source, files.battlefield())?;

        let roster_file = match reader::get(root, "roster") {
            Some(item) => Some((item, self.open_bytes(item, MAX_ROSTER_BYTES)?)),
            None => None,
        };
        let roster = match &roster_file {
            Some((item, (path, bytes))) => Some(
                self.blame(item, Roster::parse(bytes).map_err(|error| Error::file(path, error)))?,
            ),
            None => None,
        };
        let resolve = |(table, herc): (&Item<'_>, Option<AuthoredHerc>)| {
            self.blame(table, herc?.resolve(&files, roster.as_ref()))
        };
        let hercs: Vec<Herc> = tables.iter().zip(authored).filter_map(resolve).collect();
        Some(Battle { armoury, hercs })
    }

    fn armoury(&mut self, root: &Item<'_>) -> Option<Armoury> {
        if let Some(item) = reader::get(root, "archive") {
            self.forbid(root, &["designs"], "chassis come from the `archive` or from `designs`");
            let (path, bytes) = self.open_bytes(item, MAX_ARCHIVE_BYTES)?;
            return Some(Armoury::Original(Original::new(&path, bytes)));
        }
        let Some(item) = reader::get(root, "designs") else {
            return self.blame(root, Designs::default().armoury());
        };
        let designs: Designs = if item.get_ref().is_table() {
            self.shaped(item)?
        } else {
            let file = self.open(item, MAX_SCENARIO_BYTES)?;
            let mut reader = Reader { file: &file, shelf: self.shelf, findings: self.findings };
            let table = reader.parse()?;
            reader.shaped(&table)?
        };
        self.blame(item, designs.armoury())
    }
}
