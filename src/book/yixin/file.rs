//! The file: a count, then entries of a key and a record, each after its length. All may be inside one LZ4 frame.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};

use lz4_flex::frame::{BlockSize, FrameDecoder, FrameEncoder, FrameInfo};

use crate::book::BookError;
use crate::game::Error;
use crate::grid::Size;

pub const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
/// The entry from which on text is UTF-8. Before it, text is in whatever code page its writer had.
const CHARSET_KEY: [u8; 3] = [0; 3];
const CHARSET_RECORD: &[u8] = b"\0\0\0\0\0charset=\"UTF-8\"";

/// Hands `visit` each key and record, and whether the record's text is UTF-8.
pub fn read_entries<E: From<BookError>>(
    input: impl Read,
    mut visit: impl FnMut(&[u8], &[u8], bool) -> Result<(), E>,
) -> Result<(), E> {
    let mut input = BufReader::new(input);
    let is_packed = input.fill_buf().map_err(BookError::from)?.starts_with(&LZ4_MAGIC);
    let mut input: Box<dyn Read> =
        if is_packed { Box::new(BufReader::new(FrameDecoder::new(input))) } else { Box::new(input) };
    let count = u32::from_le_bytes(array(&mut input)?);
    let (mut key, mut record, mut is_utf8) = (Vec::new(), Vec::new(), false);
    for number in 1..=count {
        field(&mut input, &mut key)?;
        if key.is_empty() {
            continue;
        }
        // Nothing marks the format, so its keys must make sense.
        if key.len() < 3
            || key.len() % 2 == 0
            || key[1..3].iter().any(|&side| usize::from(side) > Size::MAX_SIDE)
        {
            return Err(malformed(format_args!("entry {number} has no position")).into());
        }
        field(&mut input, &mut record)?;
        if key == CHARSET_KEY {
            is_utf8 = record.ends_with(&CHARSET_RECORD[5..]);
        } else {
            visit(&key, &record, is_utf8)?;
        }
    }
    // Reading to the end also checks the frame's checksum.
    match input.read(&mut [0]).map_err(unreadable)? {
        0 => Ok(()),
        _ => Err(malformed("it goes on after its last entry").into()),
    }
}

/// Writes the entries that `each` hands to its argument. It is called twice, since their number comes first.
///
/// With each goes whether its text is UTF-8. Those of an unknown charset must come before the others.
pub fn write_entries<E: From<io::Error>>(
    output: impl Write,
    each: impl Fn(&mut dyn FnMut(&[u8], &[u8], bool) -> io::Result<()>) -> Result<(), E>,
) -> Result<(), E> {
    let mut count = 1_u32;
    each(&mut |_, _, _| {
        count = count
            .checked_add(1)
            .ok_or_else(|| io::Error::other("a Yixin database holds at most 4 billion positions"))?;
        Ok(())
    })?;
    // The encoder buffers a block. It panics if written to after an error, as a `BufWriter` around it would do.
    let frame = FrameInfo::new().content_checksum(true).block_size(BlockSize::Max64KB);
    let mut output = FrameEncoder::with_frame_info(frame, output);
    output.write_all(&count.to_le_bytes())?;
    let mut charset = Some((&CHARSET_KEY, CHARSET_RECORD));
    each(&mut |key, record, is_utf8| {
        charset.take_if(|_| is_utf8).map_or(Ok(()), |(key, record)| write_entry(&mut output, key, record))?;
        write_entry(&mut output, key, record)
    })?;
    charset.map_or(Ok(()), |(key, record)| write_entry(&mut output, key, record))?;
    Ok(output.finish().map_err(io::Error::from)?.flush()?)
}

fn write_entry(output: &mut impl Write, key: &[u8], record: &[u8]) -> io::Result<()> {
    for field in [key, record] {
        let length = u16::try_from(field.len())
            .map_err(|_| io::Error::other("a Yixin database holds at most 64 KiB of text for a position"))?;
        output.write_all(&length.to_le_bytes())?;
        output.write_all(field)?;
    }
    Ok(())
}

fn array<const N: usize>(input: &mut impl Read) -> Result<[u8; N], BookError> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes).map_err(unreadable)
}

fn field(input: &mut impl Read, bytes: &mut Vec<u8>) -> Result<(), BookError> {
    bytes.resize(u16::from_le_bytes(array(input)?).into(), 0);
    input.read_exact(bytes).map_err(unreadable)
}

fn unreadable(error: io::Error) -> BookError {
    match error.kind() {
        ErrorKind::UnexpectedEof => malformed("the file is cut off"),
        _ if error.raw_os_error().is_some() => error.into(),
        _ => malformed("its compressed data is damaged"),
    }
}

fn malformed(how: impl std::fmt::Display) -> BookError {
    Error::malformed(how).in_format("a Yixin database").into()
}
