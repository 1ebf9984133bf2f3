//! Lists `z80src/` for inclusion in the binary, so that an installed copy can build the games,
//! and has the binary export Lua's functions.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const FOLDER: &str = "z80src";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut paths = Vec::new();
    list(Path::new(FOLDER), "", &mut paths)?;
    paths.sort();
    let entry = |path: &String| {
        format!(
            "({path:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{FOLDER}/\", {path:?}))),\n"
        )
    };
    let entries: String = paths.iter().map(entry).collect();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("z80src.rs"), format!("&[\n{entries}]"))?;
    export_lua(&out)
}

/// A native Lua module expects to find these in the program that loads it.
fn export_lua(out: &Path) -> io::Result<()> {
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        let list = out.join("exported.txt");
        fs::write(&list, "{ lua_*; luaL_*; };\n")?;
        println!("cargo::rustc-link-arg-bins=-Xlinker");
        println!(
            "cargo::rustc-link-arg-bins=--dynamic-list={}",
            list.display()
        );
    }
    Ok(())
}

fn list(folder: &Path, prefix: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        if entry.path().is_dir() {
            list(&entry.path(), &format!("{prefix}{name}/"), paths)?;
        } else {
            paths.push(format!("{prefix}{name}"));
        }
    }
    Ok(())
}
