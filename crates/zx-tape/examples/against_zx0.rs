//! Packs files with zxkit and with ZX0, side by side.
//!
//! `cargo run --release -p zxkit-zx-tape --example against_zx0 -- PATH/TO/zx0 FILE...`
//!
//! A `.z80` or `.sna` file stands for its memory from 0x5E00 up, where the games lie.

use std::error::Error;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use zxkit_zx_tape::{Block, Media, TSTATES_PER_SECOND, Tape, pack, read};

const GAME_IN_RAM: usize = 0x5E00 - 0x4000;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let zx0 = arguments.next().ok_or("usage: against_zx0 ZX0 FILE...")?;
    let input = env::temp_dir().join(format!("against-zx0-{}", std::process::id()));
    let output = input.with_extension("zx0");
    for name in arguments {
        let mut data = fs::read(&name)?;
        if let Ok(Media::Snapshot(snapshot)) = read(&name, &data) {
            data = snapshot.ram[GAME_IN_RAM..].to_vec();
        }
        println!("{name}: {} bytes", data.len());
        measure("zxkit", || Ok(pack(&data)?))?;
        fs::write(&input, &data)?;
        measure("ZX0", || {
            Command::new(&zx0)
                .arg("-f")
                .args([&input, &output])
                .output()?;
            Ok(fs::read(&output)?)
        })?;
        [&input, &output]
            .into_iter()
            .try_for_each(fs::remove_file)?;
    }
    Ok(())
}

fn measure(
    name: &str,
    packer: impl Fn() -> Result<Vec<u8>, Box<dyn Error>>,
) -> Result<(), Box<dyn Error>> {
    let start = Instant::now();
    let packed = packer()?;
    let packing = start.elapsed().as_secs_f64();
    let tstates = Tape::new(vec![Block::standard(Block::DATA_FLAG, &packed)]).duration()?;
    let loading = tstates as f64 / f64::from(TSTATES_PER_SECOND);
    println!(
        "  {name:5} {:6} bytes, {loading:5.1} s of tape, packed in {packing:.2} s",
        packed.len()
    );
    Ok(())
}
