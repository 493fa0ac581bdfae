//! VOL archives, and the list of chassis in one.

use camwheel_runtime::earthsiege::files::layout::archive::{
    ENTRY_BYTES, MAGIC, MOST_DIRECTORIES, NAME_BYTES, STORED,
};

use super::writer::{Result, Writer, at_most};

/// The codec, the size and four bytes more.
const DATA_HEADER_BYTES: usize = 9;

/// Writes a VOL archive of files with paths such as `dmg/HERCULES.DMG`.
pub fn archive(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<Vec<u8>> {
    let mut directories = Vec::new();
    let mut entries = Vec::new();
    for (path, data) in files {
        let (directory, name) =
            path.as_ref().rsplit_once(['/', '\\']).unwrap_or(("", path.as_ref()));
        let index = directories.iter().position(|&known| known == directory).unwrap_or_else(|| {
            directories.push(directory);
            directories.len() - 1
        });
        at_most(MOST_DIRECTORIES, directories.len(), "directories")?;
        entries.push((name, index as u8, data.as_ref()));
    }
    let block = terminated(&directories)?;
    Writer::file(|out| {
        out.bytes(MAGIC).zeros(6).count(block.len(), "bytes of directory names")?.bytes(&block);
        out.count(entries.len(), "files")?.bytes(&long(entries.len() * ENTRY_BYTES)?);
        let mut offset = out.0.len() + entries.len() * ENTRY_BYTES;
        for &(name, directory, data) in &entries {
            out.name(name, NAME_BYTES - 1)?.zeros(NAME_BYTES - name.len());
            out.bytes(&[directory]).bytes(&long(offset)?);
            offset += DATA_HEADER_BYTES + data.len();
        }
        for (_, _, data) in entries {
            out.bytes(&[STORED]).bytes(&long(data.len())?).zeros(4).bytes(data);
        }
        Ok(())
    })
}

/// Writes `MECHS.NAM`.
pub fn chassis_names(names: &[impl AsRef<str>]) -> Result<Vec<u8>> {
    terminated(names)
}

fn terminated(names: &[impl AsRef<str>]) -> Result<Vec<u8>> {
    Writer::file(|out| {
        for name in names {
            out.name(name.as_ref(), usize::MAX)?.zeros(1);
        }
        Ok(())
    })
}

fn long(bytes: usize) -> Result<[u8; 4]> {
    at_most(u32::MAX as usize, bytes, "bytes in the archive")?;
    Ok((bytes as u32).to_le_bytes())
}
