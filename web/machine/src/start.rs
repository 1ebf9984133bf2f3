//! Getting a file into a machine. The messages begin as the command line's do.

use wasm_bindgen::JsError;
use zxkit_spectrum::{Error, Model, Rom, Spectrum};
use zxkit_zx_tape::Contents;

pub const ROM_ADVICE: &str = "If you have a Spectrum ROM (a .rom file), drop it on this page.";

/// Names the file, and says how to give a ROM if that is what is lacking.
pub fn explain(name: &str, error: Error) -> JsError {
    JsError::new(&match error {
        Error::NeedsRom(_) => format!("{name}: {error}\n{ROM_ADVICE}"),
        _ => format!("{name}: {error}"),
    })
}

pub fn read(name: &str, bytes: &[u8]) -> Result<Contents, JsError> {
    let contents = Contents::read(name, bytes).map_err(|error| explain(name, error.into()))?;
    if let Contents::Tape(tape) = &contents
        && let Some(fault) = tape.faults().into_iter().next()
    {
        return Err(explain(name, fault.into()));
    }
    Ok(contents)
}

/// If nothing names a model, it is the first that the ROM suits.
pub fn switch_on(
    contents: &Contents,
    model: Option<Model>,
    rom: Option<&[u8]>,
) -> Result<Spectrum, Error> {
    let suits = |&model: &Model| rom.is_none_or(|rom| Rom::for_model(model, rom).is_ok());
    let model = model
        .or(contents.model())
        .or(Model::ALL.into_iter().find(suits));
    let model = model.unwrap_or_default();
    let rom = rom.map(|rom| Rom::for_model(model, rom)).transpose()?;
    let mut spectrum = Spectrum::with_model(model, rom.as_ref());
    spectrum.load(contents)?;
    Ok(spectrum)
}
