//! `bindgen INPUT.wasm FOLDER` does what `wasm-bindgen --target web` does. The library compiles in
//! a fraction of the time that the whole command takes.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, input, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: bindgen INPUT.wasm FOLDER".into());
    };
    Bindgen::new()
        .input_path(input)
        .out_name("machine")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
