//! Opens zips in memory, under limits.

use std::io::{Cursor, Read};
use std::sync::Arc;

use zip::ZipArchive;

use super::{Entry, Unreadable};

/// The largest zip that is opened, in bytes.
pub(crate) const MAX_ZIP_SIZE: u64 = 256 << 20;
/// The most files and folders in one zip.
pub(crate) const MAX_ZIP_ENTRIES: usize = 100_000;

/// The contents of a zip. Each file is unpacked only when it is read, and only as far as it is read.
pub(crate) fn unzip(file: &Entry) -> Result<Vec<Entry>, Unreadable> {
    let bytes: Arc<[u8]> = file.read_whole(MAX_ZIP_SIZE)?.into();
    let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| Unreadable::BadZip(error.to_string()))?;
    if archive.len() > MAX_ZIP_ENTRIES {
        return Err(Unreadable::TooManyFiles { limit: MAX_ZIP_ENTRIES });
    }
    let entries = archive.file_names_raw().enumerate().map(|(index, name)| {
        let archive = archive.clone();
        Entry::new(decode_name(name), move |limit| unpack(archive.clone(), index, limit))
    });
    Ok(entries.collect())
}

fn unpack(mut archive: ZipArchive<Cursor<Arc<[u8]>>>, index: usize, limit: u64) -> Result<Vec<u8>, Unreadable> {
    let file = archive.by_index(index).map_err(|error| Unreadable::BadZip(error.to_string()))?;
    let mut bytes = Vec::new();
    file.take(limit).read_to_end(&mut bytes).map_err(|error| Unreadable::BadZip(error.to_string()))?;
    Ok(bytes)
}

/// A file name in UTF-8, or in the GBK that Chinese Windows writes into zips.
pub(crate) fn decode_name(raw: &[u8]) -> String {
    match std::str::from_utf8(raw) {
        Ok(name) => name.to_owned(),
        Err(_) => encoding_rs::GB18030.decode_without_bom_handling(raw).0.into_owned(),
    }
}
