//! Lines of any input, read in bounded memory.

use std::io::{self, BufRead, Read};

/// A line without its `\n`.
pub struct BoundedLine {
    pub bytes: Vec<u8>,
    /// Whether it was longer than the limit, so that these bytes are only its start.
    pub is_cut: bool,
}

/// The lines of `input`, each cut to `limit` bytes.
pub fn lines(mut input: impl BufRead, limit: usize) -> impl Iterator<Item = io::Result<BoundedLine>> {
    let mut is_cut = false;
    let mut next = move || {
        // The rest of a long line is skipped only now, so that even an endless one can be refused.
        if is_cut {
            input.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        let count = input.by_ref().take(limit as u64 + 1).read_until(b'\n', &mut bytes)?;
        is_cut = bytes.pop_if(|byte| *byte == b'\n').is_none() && count > limit;
        bytes.truncate(limit);
        Ok((count > 0).then_some(BoundedLine { bytes, is_cut }))
    };
    std::iter::from_fn(move || next().transpose())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_line_over_the_limit_is_cut() {
        let read = lines(&b"abc\nabcd\n\nabcdefg\nabc"[..], 3).map(Result::unwrap);
        let read: Vec<_> = read.map(|line| (line.bytes.len(), line.is_cut)).collect();
        assert_eq!(read, [(3, false), (3, true), (0, false), (3, true), (3, false)]);
    }

    #[test]
    fn an_endless_line_is_reported() {
        assert!(lines(io::BufReader::new(io::repeat(b'a')), 3).next().unwrap().unwrap().is_cut);
    }
}
