//! Runs cbindgen and wasm-bindgen as libraries. So nothing has to be installed, and `Cargo.lock` keeps wasm-bindgen's
//! two halves at the same version, which they insist on.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    match Vec::from_iter(words.iter().map(String::as_str))[..] {
        ["header", file] => {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../c");
            let config =
                cbindgen::Config::from_file(folder.join("cbindgen.toml")).map_err(|cause| anyhow!(cause))?;
            cbindgen::Builder::new()
                .with_config(config)
                .with_src(folder.join("src/lib.rs"))
                .generate()?
                .write_to_file(file);
            Ok(())
        }
        ["glue", module, folder] => Bindgen::new()
            .input_path(module)
            .web(true)?
            .typescript(true)
            .remove_name_section(true)
            .omit_default_module_path(true)
            .out_name("core")
            .generate(folder),
        _ => bail!("expected `header FILE` or `glue MODULE FOLDER`"),
    }
}
