//! Choosing an instruction set at run time.

use std::str::FromStr;

#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
use super::Paired;
#[cfg(target_arch = "x86_64")]
use super::{Avx2, Avx512};

/// An instruction set that both this build and this processor have.
#[derive(Clone, Copy, Debug)]
pub enum Isa {
    /// Plain Rust, for any processor.
    Portable,
    /// x86-64 with AVX2.
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    /// x86-64 with AVX-512 and VNNI.
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    /// NEON on 64-bit ARM, or simd128 in WebAssembly that is compiled for it.
    #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
    Paired(Paired),
}

impl Isa {
    /// Every usable set, slowest first.
    pub fn available() -> Vec<Self> {
        [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            Some(Self::Paired(Paired)),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// The name that `--isa` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            Self::Paired(_) => Paired::NAME,
        }
    }
}

impl Default for Isa {
    /// The fastest usable set.
    fn default() -> Self {
        Self::available().pop().unwrap_or(Self::Portable)
    }
}

impl FromStr for Isa {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.to_ascii_lowercase();
        Self::available().into_iter().find(|isa| isa.name() == name).ok_or_else(|| match name.as_str() {
            "avx2" => "this processor lacks AVX2".into(),
            "avx512" => "this processor lacks AVX-512 with VNNI".into(),
            "neon" => "this processor lacks NEON".into(),
            _ => format!("{text:?} is not an instruction set: portable, avx2 or avx512, or neon on ARM"),
        })
    }
}

/// Evaluates an expression that is generic over a [`Simd`](super::Simd) token, with the token of an [`Isa`].
macro_rules! dispatch {
    ($isa:expr, |$simd:ident| $body:expr) => {
        match $isa {
            $crate::platform::simd::Isa::Portable => {
                let $simd = $crate::platform::simd::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::platform::simd::Isa::Avx2($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::platform::simd::Isa::Avx512($simd) => $body,
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            $crate::platform::simd::Isa::Paired($simd) => $body,
        }
    };
}
pub(crate) use dispatch;
