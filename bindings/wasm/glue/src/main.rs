//! Does the job of the `wasm-bindgen` command, which must be of the same version as the crate.
//! Built here, it is held to that by `Cargo.lock`, and nothing has to be installed. Then it packs
//! the engine.

use std::error::Error;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use lzma_rust2::{LzmaOptions, LzmaWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, modules, site] = &std::env::args_os().map(PathBuf::from).collect::<Vec<_>>()[..] else {
        return Err("usage: deduce-wasm-glue MODULES SITE".into());
    };
    for name in ["deduce_wasm.wasm", "deduce_wasm_unpack.wasm"] {
        let module = modules.join(name);
        Bindgen::new().input_path(module).web(true)?.remove_name_section(true).generate(site)?;
    }

    // WebAssembly is aligned to nothing, so a byte is best foretold by the one before it alone.
    let options = LzmaOptions { lc: 4, pb: 0, ..LzmaOptions::with_preset(6) };
    let engine = site.join("deduce_wasm_bg.wasm");
    let mut packer = LzmaWriter::new_use_header(Vec::new(), &options, None)?;
    packer.write_all(&fs::read(&engine)?)?;
    fs::write(engine.with_extension("lzma"), packer.finish()?)?;
    Ok(fs::remove_file(engine)?)
}
