//! The weight file, and the weights that ship inside the program. `docs/training.md` gives the format.

use super::Architecture;
use super::features::side_count;
use super::layout::PATTERN;
use super::tensor::Tensor;
use crate::game::{Error, Rule};

const MAGIC: &[u8; 8] = b"TENGEN-W";
/// Version 1 names no architecture, and holds [`Architecture::Cell`].
const VERSION: u8 = 2;
/// The bytes for an architecture's name, which zeros fill up.
const NAME: usize = 16;

/// A network's weights as integers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    architecture: Architecture,
    rule: Rule,
    values: Vec<i16>,
}

impl Weights {
    /// Builds the weights from a function of the tensor and the index in the flat list.
    pub fn from_fn(
        architecture: Architecture,
        rule: Rule,
        mut weight: impl FnMut(Tensor, usize) -> i16,
    ) -> Self {
        let mut values = Vec::new();
        for (tensor, side) in architecture.tensors(side_count(rule)) {
            let places = architecture.range(tensor, side);
            values.extend(places.map(|index| weight(tensor, index).clamp(-tensor.limit, tensor.limit)));
        }
        Self { architecture, rule, values }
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

    /// The design of network that they are for.
    pub fn architecture(&self) -> Architecture {
        self.architecture
    }

    /// The rule for which they were trained. They can play any.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// One of the architecture's tensors. Weights with one side give it for both.
    pub fn tensor(&self, tensor: Tensor, side: usize) -> &[i16] {
        &self.values[self.architecture.range(tensor, side % side_count(self.rule))]
    }

    /// Reads a weight file of any version.
    pub fn from_bytes(file: &[u8]) -> Result<Self, Error> {
        let Some([version, code, rest @ ..]) = file.strip_prefix(MAGIC) else {
            return Err(refuse("is not one of Tengen's: it does not start with TENGEN-W"));
        };
        let (architecture, rest) = match *version {
            1 => (Architecture::Cell, rest),
            VERSION => read_name(rest)?,
            _ => {
                return Err(refuse(format!("has version {version}, and this program reads up to {VERSION}")));
            }
        };
        let rule = Rule::from_code((*code).into())
            .ok_or_else(|| refuse(format!("names the unknown rule {code}")))?;
        let narrow = PATTERN.range().len();
        let expected = file.len() - rest.len() + 2 * architecture.length(side_count(rule)) - narrow + 4;
        if file.len() != expected {
            return Err(refuse(format!(
                "is damaged: it has {} bytes and should have {expected}",
                file.len()
            )));
        }
        let (checked, checksum) = file.split_at(file.len() - 4);
        if crc32fast::hash(checked).to_le_bytes() != checksum {
            return Err(refuse("is damaged: its checksum does not match"));
        }
        let (bytes, words) = rest[..rest.len() - 4].split_at(narrow);
        let words = words.as_chunks().0.iter().map(|&word| i16::from_le_bytes(word));
        let values = bytes.iter().map(|&byte| i16::from(byte as i8)).chain(words).collect();
        Ok(Self { architecture, rule, values })
    }

    /// Writes a weight file. Weights from a file of version 1 keep its bytes, by which files of games know them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let version = if self.architecture == Architecture::Cell { 1 } else { VERSION };
        let mut file = [MAGIC.as_slice(), &[version, self.rule.code()]].concat();
        if version > 1 {
            file.extend(padded_name(self.architecture));
        }
        let (bytes, words) = self.values.split_at(PATTERN.range().len());
        file.extend(bytes.iter().map(|&value| value as u8));
        file.extend(words.iter().flat_map(|value| value.to_le_bytes()));
        file.extend(crc32fast::hash(&file).to_le_bytes());
        file
    }
}

fn padded_name(architecture: Architecture) -> [u8; NAME] {
    std::array::from_fn(|index| architecture.name().as_bytes().get(index).copied().unwrap_or(0))
}

/// The architecture that the bytes start by naming, and the bytes that follow.
fn read_name(bytes: &[u8]) -> Result<(Architecture, &[u8]), Error> {
    let (name, rest) =
        bytes.split_first_chunk().ok_or_else(|| refuse("is damaged: it ends in its header"))?;
    let known = Architecture::ALL.into_iter().find(|&known| padded_name(known) == *name);
    let unknown = || {
        let name = String::from_utf8_lossy(name);
        refuse(format!("is for the architecture {:?}, which this program lacks", name.trim_end_matches('\0')))
    };
    Ok((known.ok_or_else(unknown)?, rest))
}

fn refuse(why: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("the weight file {why}"))
}
