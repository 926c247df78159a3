//! LZMA for JavaScript, which has only gzip. The engine is a quarter smaller with it.

use std::io::Read;

use lzma_rust2::LzmaReader;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// The contents of a `.lzma` file.
#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, JsError> {
    let mut contents = Vec::new();
    LzmaReader::new_mem_limit(packed, u32::MAX, None)?.read_to_end(&mut contents)?;
    Ok(contents)
}
