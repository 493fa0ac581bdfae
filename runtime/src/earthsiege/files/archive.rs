//! VOL archives.

use super::layout::archive::{ENTRY_BYTES, MAGIC, MOST_DIRECTORIES, NAME_BYTES, STORED};
use super::reader::{Reader, Result, until_nul};

/// A file in an archive.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    directory: &'a [u8],
    name: &'a [u8],
    /// Where its data starts in the archive.
    pub offset: usize,
    /// Its contents.
    pub data: &'a [u8],
}

impl<'a> Entry<'a> {
    /// The bytes of its path, in lower case and with `/` between the parts.
    pub fn path(&self) -> impl Iterator<Item = u8> + use<'a> {
        let separator =
            self.directory.last().filter(|&byte| normalise(byte) != b'/').map(|_| &b'/');
        self.directory.iter().chain(separator).chain(self.name).map(normalise)
    }
}

fn normalise(byte: &u8) -> u8 {
    if *byte == b'\\' { b'/' } else { byte.to_ascii_lowercase() }
}

/// A VOL archive of uncompressed files.
#[derive(Clone, Copy, Debug)]
pub struct Archive<'a> {
    bytes: &'a [u8],
    directories: &'a [u8],
    table_start: usize,
    count: usize,
}

impl<'a> Archive<'a> {
    /// Checks an archive and the bounds of every file in it.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes);
        let magic = reader.take(MAGIC.len())?;
        reader.require(magic == MAGIC, "it does not begin with VOLN")?;
        let size = reader.skip(6)?.count()?;
        let directories = reader.take(size)?;
        reader.require(
            directories.last().is_none_or(|&last| last == 0),
            "a directory's name has no end",
        )?;
        let (count, table_size) = (reader.count()?, reader.long()?);
        reader.require(
            table_size == count * ENTRY_BYTES,
            "the size of the entries does not match their count",
        )?;
        let archive = Self { bytes, directories, table_start: reader.offset(), count };
        archive.read_entries().try_for_each(|entry| entry.map(drop))?;
        Ok(archive)
    }

    /// Its files, in stored order.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        self.read_entries().map_while(Result::ok)
    }

    /// The first file with a path such as `dmg/HERCULES.DMG`, in any case and with either slash.
    pub fn find(&self, path: &str) -> Option<&'a [u8]> {
        let wanted = path.as_bytes().iter().map(normalise);
        self.entries().find(|entry| entry.path().eq(wanted.clone())).map(|entry| entry.data)
    }

    fn read_entries(&self) -> impl Iterator<Item = Result<Entry<'a>>> + use<'a> {
        let archive = *self;
        // Where each directory's NUL is, so that no entry has to search the block.
        let ends = self.directories.iter().zip(0..=u16::MAX).filter(|&(&byte, _)| byte == 0);
        let ends: heapless::Vec<u16, MOST_DIRECTORIES> =
            ends.map(|(_, end)| end).take(MOST_DIRECTORIES).collect();
        (0..self.count).map(move |index| {
            archive.read_entry(index, &ends).map_err(|error| error.within("entry", Some(index)))
        })
    }

    fn read_entry(&self, index: usize, directory_ends: &[u16]) -> Result<Entry<'a>> {
        let mut row = Reader::new(self.bytes);
        let name = until_nul(row.skip(self.table_start + index * ENTRY_BYTES)?.take(NAME_BYTES)?);
        row.require(name.len() < NAME_BYTES, "its name has no end")?;
        let directory = self.directory(row.byte()?.into(), directory_ends);
        row.require(directory.is_some(), "its directory does not exist")?;
        let start = row.long()?;
        row.require(
            start >= self.table_start + self.count * ENTRY_BYTES,
            "its data starts before the entries end",
        )?;
        row.require(start <= self.bytes.len(), "its data starts past the end of the archive")?;

        let mut file = Reader::new(self.bytes);
        let codec = file.skip(start)?.byte()?;
        file.require(codec == STORED, "it is compressed, and only stored files can be read")?;
        let size = file.long()?;
        let offset = file.skip(4)?.offset();
        Ok(Entry { directory: directory.unwrap_or_default(), name, offset, data: file.take(size)? })
    }

    fn directory(&self, index: usize, ends: &[u16]) -> Option<&'a [u8]> {
        let start = ends.get(..index)?.last().map_or(0, |&end| usize::from(end) + 1);
        self.directories.get(start..usize::from(*ends.get(index)?))
    }
}
