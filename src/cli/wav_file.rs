//! A WAV file that a command writes. It replaces only one that the game wrote before.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Seek, SeekFrom, Write},
    path::Path,
};

use super::{Failure, out_file::OutFile};

/// A RIFF chunk that names the program that made the file. It comes last, where players and editors expect it.
const MARK: &[u8] = b"LIST\x16\0\0\0INFOISFT\x0a\0\0\0TestGame\0\0";

pub(super) struct WavFile<'a>(&'a Path);

impl<'a> WavFile<'a> {
    pub(super) fn claim(path: &'a Path, flag: &str) -> Result<Self, Failure> {
        let has_mark = || {
            let mut end = [0; MARK.len()];
            let mut file = File::open(path)?;
            file.seek(SeekFrom::End(-(MARK.len() as i64)))?;
            file.read_exact(&mut end).map(|()| end == MARK)
        };
        OutFile::claim_if(path, has_mark().unwrap_or(false), "a sound file that this game", flag).map(|_| Self(path))
    }

    /// Has `fill` write the whole file, and then marks it. What it would replace stays until that has succeeded.
    pub(super) fn write<T>(self, fill: impl FnOnce(BufWriter<&mut File>) -> hound::Result<T>) -> Result<T, Failure> {
        let attempt = || {
            let folder = self.0.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
            let file = draft.as_file_mut();
            let filled = fill(BufWriter::new(file)).map_err(io::Error::other)?;
            let size = file.seek(SeekFrom::End(0))? + MARK.len() as u64;
            file.write_all(MARK)?;
            file.seek(SeekFrom::Start(4))?;
            file.write_all(&(size as u32 - 8).to_le_bytes())?;
            draft.persist(self.0)?;
            io::Result::Ok(filled)
        };
        attempt().map_err(|error| Failure::Unable(format!("cannot write {}: {error}", self.0.display())))
    }
}
