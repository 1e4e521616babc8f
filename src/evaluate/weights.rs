//! The weight file, and the weights that ship inside the program.
//!
//! A file is the magic `TENGEN-W`, a version byte, the rule's Gomocup code, the tensors of
//! [`layout`](super::layout) in order (`PATTERN` as bytes, the rest as little-endian 16-bit integers),
//! and a CRC-32 of all that.

use super::features::side_count;
use super::layout::{self, PATTERN, Tensor};
use crate::error::Error;
use crate::game::Rule;

const MAGIC: &[u8; 8] = b"TENGEN-W";
const VERSION: u8 = 1;

/// A network's weights as integers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    rule: Rule,
    values: Vec<i16>,
}

impl Weights {
    /// Builds the weights from a function of the tensor and the index in the flat list.
    pub fn from_fn(rule: Rule, mut weight: impl FnMut(Tensor, usize) -> i16) -> Self {
        let tensors = layout::tensors(side_count(rule));
        let places = tensors.flat_map(|(tensor, side)| tensor.range(side).map(move |index| (tensor, index)));
        let values = places.map(|(tensor, index)| weight(tensor, index).clamp(-tensor.limit, tensor.limit));
        Self { rule, values: values.collect() }
    }

    /// The shipped weights for a rule.
    pub fn embedded(rule: Rule) -> Self {
        let file: &[u8] = match rule {
            Rule::Freestyle => include_bytes!("../../weights/freestyle.weights"),
            Rule::Standard => include_bytes!("../../weights/standard.weights"),
            Rule::Renju => include_bytes!("../../weights/renju.weights"),
            Rule::Caro6 => include_bytes!("../../weights/caro6.weights"),
            Rule::Caro => include_bytes!("../../weights/caro.weights"),
        };
        Self::from_bytes(file).expect("the tests read every embedded file")
    }

    /// The rule for which they were trained. They can play any.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// One tensor. Weights with one side give it for both.
    pub fn tensor(&self, tensor: Tensor, side: usize) -> &[i16] {
        &self.values[tensor.range(side % side_count(self.rule))]
    }

    /// Reads a weight file.
    pub fn from_bytes(file: &[u8]) -> Result<Self, Error> {
        let refuse = |why: String| Error::Invalid(format!("the weight file {why}"));
        let Some([version, code, rest @ ..]) = file.strip_prefix(MAGIC) else {
            return Err(refuse("is not one of Tengen's: it does not start with TENGEN-W".into()));
        };
        if *version != VERSION {
            return Err(refuse(format!("has version {version}, and this program reads version {VERSION}")));
        }
        let rule = Rule::from_code((*code).into())
            .ok_or_else(|| refuse(format!("names the unknown rule {code}")))?;
        let narrow = PATTERN.range(0).len();
        let expected = MAGIC.len() + 2 + narrow + 2 * (layout::length(side_count(rule)) - narrow) + 4;
        if file.len() != expected {
            return Err(refuse(format!(
                "is damaged: it has {} bytes and should have {expected}",
                file.len()
            )));
        }
        let (checked, checksum) = file.split_at(file.len() - 4);
        if crc32fast::hash(checked).to_le_bytes() != checksum {
            return Err(refuse("is damaged: its checksum does not match".into()));
        }
        let (bytes, words) = rest[..rest.len() - 4].split_at(narrow);
        let words = words.as_chunks().0.iter().map(|&word| i16::from_le_bytes(word));
        Ok(Self { rule, values: bytes.iter().map(|&byte| i16::from(byte as i8)).chain(words).collect() })
    }

    /// Writes a weight file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (bytes, words) = self.values.split_at(PATTERN.range(0).len());
        let mut file = [MAGIC.as_slice(), &[VERSION, self.rule.code()]].concat();
        file.extend(bytes.iter().map(|&value| value as u8));
        file.extend(words.iter().flat_map(|value| value.to_le_bytes()));
        file.extend(crc32fast::hash(&file).to_le_bytes());
        file
    }
}
