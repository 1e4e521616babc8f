//! A whole conversation with the engine.

use std::io::Cursor;

use crate::app::protocol;

/// Follows every `INFO`, so that no script can make a search long or large.
const LIMITS: &[u8] = b"INFO max_node 40\nINFO thread_num 1\nINFO hash_size 256\n";
const REPLIES: [&str; 9] =
    ["OK", "SWAP", "FLIP", "FORBID ", "name=", "INFO ", "MESSAGE ", "ERROR ", "UNKNOWN "];

/// The session must end, and print nothing but whole lines of the protocol.
pub fn converse(bytes: &[u8]) {
    // Level 1 needs no network, which makes most runs far quicker. A script can raise it.
    let mut script = [b"INFO level 1\n", LIMITS].concat();
    for line in bytes.split(|&byte| byte == b'\n') {
        let text = String::from_utf8_lossy(line).to_ascii_lowercase();
        // These would read or write a file of the fuzzer's naming.
        if !["weights", "book", "setdatabase", "usedatabase"].iter().any(|word| text.contains(word)) {
            script.extend([line, b"\n", if text.contains("info") { LIMITS } else { &[] }].concat());
        }
    }
    let mut output = Vec::new();
    protocol::run(Cursor::new(script), &mut output, None).unwrap();
    for line in String::from_utf8(output).unwrap().split_terminator('\n') {
        let is_move = line.contains(',') && line.split([',', ' ']).all(|n| n.parse::<u8>().is_ok());
        assert!(is_move || REPLIES.iter().any(|reply| line.starts_with(reply)), "{line:?}");
        assert!(!line.contains(char::is_control) && !line.ends_with("playing without a search"), "{line:?}");
    }
}
