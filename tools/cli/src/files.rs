//! Reading inputs within a limit, and writing outputs whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use crate::error::{Error, Result};

/// What some editors put before UTF-8 text.
pub const BYTE_ORDER_MARK: &str = "\u{FEFF}";
const MEBIBYTE: usize = 1 << 20;

/// Reads a file of at most `limit` bytes.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let unreadable = |error: io::Error| unreadable(path, error);
    let file = File::open(path).map_err(unreadable)?;
    let stated_size = file.metadata().map_err(unreadable)?.len();
    if stated_size <= limit as u64 {
        // A pipe states no size, so the reading is limited too.
        let mut bytes = Vec::with_capacity(stated_size as usize);
        file.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() <= limit {
            return Ok(bytes);
        }
    }
    let limit = if limit.is_multiple_of(MEBIBYTE) {
        format!("{} MiB", limit / MEBIBYTE)
    } else {
        format!("{limit} bytes")
    };
    Err(Error::file(path, format_args!("too large: the limit is {limit}")))
}

/// Up to `length` bytes from the start of an ordinary file. A pipe is left unread.
pub fn peek(path: &Path, length: u64) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    path.is_file().then(|| File::open(path)?.take(length).read_to_end(&mut start))?.ok()?;
    Some(start)
}

/// Whether a file's name has this extension, in either case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}

/// Reads a UTF-8 file of at most `limit` bytes, without its byte-order mark. Line ends are left as they are.
pub fn read_text(path: &Path, limit: usize) -> Result<String> {
    text(path, read(path, limit)?)
}

/// The text in the bytes that were read from `path`, as [`read_text`] gives it.
pub fn text(path: &Path, bytes: Vec<u8>) -> Result<String> {
    if bytes.contains(&0) {
        return Err(Error::file(path, "it is not UTF-8 text: it holds a zero byte"));
    }
    let mut text = String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|&byte| byte == b'\n').count();
        Error::file(path, format_args!("line {line} is not UTF-8 text"))
    })?;
    if text.starts_with(BYTE_ORDER_MARK) {
        text.remove(0);
    }
    Ok(text)
}

/// Replaces a file with `bytes`, whole or not at all. It refuses to replace any of `inputs`.
pub fn write(path: &Path, bytes: &[u8], inputs: &[impl AsRef<Path>]) -> Result {
    OutputFile::create(path, inputs)?.commit_with(bytes)
}

/// An output that is written piece by piece. Dropped before [`commit`](Self::commit), it leaves no trace.
pub struct OutputFile {
    /// As the user gave it, for messages.
    path: PathBuf,
    writer: BufWriter<File>,
    /// The file being written and the one that it will replace. A device or pipe is written directly.
    replacement: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// Begins to replace `path`, unless it is one of `inputs` under any name.
    pub fn create(path: &Path, inputs: &[impl AsRef<Path>]) -> Result<Self> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target)) {
            return Err(Error::file(
                path,
                "the output would overwrite an input; give it another name",
            ));
        }
        let opened = if names_a_stream(path) {
            File::options().append(true).open(path).map(|file| (file, None))
        } else {
            open_output(target)
        };
        let (file, replacement) = opened.map_err(|error| unwritable(path, error))?;
        Ok(Self { path: path.to_owned(), writer: BufWriter::new(file), replacement })
    }

    /// Begins each output that was asked for, unless two of them are one file.
    pub fn create_each<const N: usize>(
        paths: [&Option<PathBuf>; N],
        inputs: &[PathBuf],
    ) -> Result<[Option<Self>; N]> {
        let mut outputs = [const { None }; N];
        let mut places = Vec::new();
        for (output, path) in outputs.iter_mut().zip(paths) {
            let Some(path) = path else { continue };
            let file: &Self = output.insert(Self::create(path, inputs)?);
            let Some((temporary, target)) = &file.replacement else { continue };
            let place = fs::canonicalize(temporary)
                .map(|temporary| temporary.with_file_name(target.file_name().unwrap_or_default()));
            let place = place.map_err(|error| unwritable(path, error))?;
            if places.contains(&place) {
                return Err(Error::file(
                    path,
                    "two outputs would be this one file; give each its own name",
                ));
            }
            places.push(place);
        }
        Ok(outputs)
    }

    /// Appends the last bytes, and commits.
    pub fn commit_with(mut self, bytes: &[u8]) -> Result {
        self.write(bytes)?;
        self.commit()
    }

    /// Appends bytes.
    pub fn write(&mut self, bytes: &[u8]) -> Result {
        self.writer.write_all(bytes).map_err(|error| unwritable(&self.path, error))
    }

    /// Puts the finished file in its place.
    pub fn commit(self) -> Result {
        let Self { path, writer, replacement } = self;
        let file = writer.into_inner().map_err(|error| unwritable(&path, error.into_error()))?;
        let Some((temporary, target)) = replacement else { return Ok(()) };
        let replaced = file.sync_all().and_then(|()| Ok(temporary.persist(target)?));
        replaced.map_err(|error| unwritable(&path, error))
    }
}

/// A stream of this process may lead to a file that holds other output, which must not be replaced.
fn names_a_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
}

fn open_output(target: PathBuf) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    let existing = fs::metadata(&target).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Ok((File::options().write(true).open(target)?, None));
    }
    // Beside the target, since a rename is atomic only within one file system.
    let folder = target.parent().unwrap_or(Path::new("."));
    let (file, temporary) =
        tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?.into_parts();
    if let Some(existing) = existing {
        file.set_permissions(existing.permissions())?;
    }
    Ok((file, Some((temporary, target))))
}

pub(crate) fn unreadable(path: &Path, error: io::Error) -> Error {
    Error::file(path, format_args!("cannot read it: {error}"))
}

pub(crate) fn unwritable(path: &Path, error: io::Error) -> Error {
    Error::file(path, format_args!("cannot write it: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const NO_INPUTS: &[&Path] = &[];

    fn file_with(bytes: &[u8]) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write(&path, bytes, NO_INPUTS).unwrap();
        (folder, path)
    }

    #[test]
    fn a_file_is_read_up_to_its_limit_and_refused_past_it() {
        let (_folder, path) = file_with(b"1234");
        assert_eq!(read(&path, 4).unwrap(), b"1234");
        assert!(read(&path, 3).unwrap_err().to_string().ends_with("the limit is 3 bytes"));
    }

    #[test]
    fn text_loses_its_byte_order_mark_and_must_be_utf8() {
        let (_folder, path) = file_with(b"\xEF\xBB\xBFone\r\n");
        assert_eq!(read_text(&path, 99).unwrap(), "one\r\n");
        let (_folder, path) = file_with(b"one\ntw\xF6\n");
        assert!(
            read_text(&path, 99).unwrap_err().to_string().ends_with("line 2 is not UTF-8 text")
        );
    }

    #[test]
    fn an_output_is_replaced_whole_or_not_at_all() {
        let (folder, path) = file_with(b"old");
        let mut abandoned = OutputFile::create(&path, NO_INPUTS).unwrap();
        abandoned.write(b"half").unwrap();
        drop(abandoned);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        write(&path, b"new", NO_INPUTS).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn an_input_is_not_overwritten_under_another_name() {
        let (folder, path) = file_with(b"input");
        fs::create_dir(folder.path().join("inner")).unwrap();
        let error = write(&folder.path().join("inner/../file"), b"", &[&path]).unwrap_err();
        assert!(error.to_string().contains("overwrite an input"));
        assert_eq!(fs::read(&path).unwrap(), b"input");
    }

    #[test]
    #[cfg(unix)]
    fn an_open_stream_is_added_to_and_not_replaced() {
        use std::os::fd::AsRawFd;
        let (_folder, path) = file_with(b"earlier ");
        let stream = File::options().append(true).open(&path).unwrap();
        write(Path::new(&format!("/dev/fd/{}", stream.as_raw_fd())), b"later", NO_INPUTS).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"earlier later");
    }

    #[test]
    #[cfg(unix)]
    fn a_link_is_followed_and_the_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let (folder, path) = file_with(b"old");
        let link = folder.path().join("link");
        symlink(&path, &link).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        assert!(write(&link, b"", &[&path]).is_err());
        write(&link, b"new", NO_INPUTS).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
