//! The statements that loaders use.

use zxkit_zx_model::{screen, token};

use super::expression::Text;

/// A statement with its numbers worked out. A variable is a number from 0 for a to 25 for z.
pub(super) enum Statement {
    Nothing,
    EndOfLine,
    Stop,
    GoTo(u16),
    Let(usize, f64),
    For {
        variable: usize,
        first: f64,
        last: f64,
    },
    Next(usize),
    Cls,
    Clear(Option<u16>),
    Border(u8),
    /// Sets the bits of the permanent attribute that are in the mask.
    Colour {
        mask: u8,
        bits: u8,
    },
    Poke(u16, u8),
    Out(u16, u8),
    LoadProgram(Vec<u8>),
    LoadCode(Vec<u8>, Option<u16>),
    Usr(u16),
}

/// The next statement, unless it is beyond a loader.
pub(super) fn statement(text: &mut Text<'_>) -> Option<Statement> {
    let colour = |text: &mut Text<'_>, mask: u8| {
        let bits = (text.whole_number()? as u8) << mask.trailing_zeros();
        Some(Statement::Colour { mask, bits })
    };
    let place_and_byte = |text: &mut Text<'_>| {
        let (place, ()) = (text.whole_number()?, text.expect(b',')?);
        Some((place, text.whole_number()? as u8))
    };
    let statement = match text.take()? {
        b':' => return Some(Statement::Nothing),
        token::ENTER | token::REM => return Some(Statement::EndOfLine),
        token::IF => {
            let (condition, ()) = (text.number()?, text.expect(token::THEN)?);
            return Some(match condition != 0.0 {
                true => Statement::Nothing,
                false => Statement::EndOfLine,
            });
        }
        token::STOP => Statement::Stop,
        token::GO_TO => Statement::GoTo(text.whole_number()?),
        token::LET => match (text.variable()?, text.expect(b'=')?) {
            _ if text.accept(token::USR) => Statement::Usr(text.whole_number()?),
            (variable, ()) => Statement::Let(variable, text.number()?),
        },
        token::FOR => for_loop(text)?,
        token::NEXT => Statement::Next(text.variable()?),
        token::CLS => Statement::Cls,
        token::CLEAR if text.at_end_of_statement() => Statement::Clear(None),
        token::CLEAR => Statement::Clear(Some(text.whole_number()?)),
        token::BORDER => Statement::Border(text.whole_number()? as u8 & 7),
        token::INK => colour(text, screen::INK_BITS)?,
        token::PAPER => colour(text, screen::PAPER_BITS)?,
        token::BRIGHT => colour(text, screen::BRIGHT)?,
        token::FLASH => colour(text, screen::FLASH)?,
        token::PAUSE => text.number().map(|_| Statement::Nothing)?,
        token::POKE => {
            place_and_byte(text).map(|(address, byte)| Statement::Poke(address, byte))?
        }
        token::OUT => place_and_byte(text).map(|(port, byte)| Statement::Out(port, byte))?,
        token::LOAD => load(text)?,
        token::RANDOMIZE | token::PRINT if text.accept(token::USR) => {
            Statement::Usr(text.whole_number()?)
        }
        _ => return None,
    };
    text.at_end_of_statement().then_some(statement)
}

/// A loop that counts up by one, and runs at least once.
fn for_loop(text: &mut Text<'_>) -> Option<Statement> {
    let (variable, ()) = (text.variable()?, text.expect(b'=')?);
    let (first, ()) = (text.number()?, text.expect(token::TO)?);
    let last = text.number().filter(|&last| last >= first)?;
    Some(Statement::For {
        variable,
        first,
        last,
    })
}

fn load(text: &mut Text<'_>) -> Option<Statement> {
    let name = text.string()?.to_vec();
    if text.accept(token::SCREEN) {
        return Some(Statement::LoadCode(name, Some(screen::START)));
    }
    if !text.accept(token::CODE) {
        return Some(Statement::LoadProgram(name));
    }
    if text.at_end_of_statement() {
        return Some(Statement::LoadCode(name, None));
    }
    let address = text.whole_number()?;
    if text.accept(b',') {
        text.number()?;
    }
    Some(Statement::LoadCode(name, Some(address)))
}
