//! From the arguments of `launch` to a machine with the program in it. Nothing is written.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use zxkit_z80_asm::{Dialect, Image, Options};
use zxkit_z80_debug::{Content, DebugInfo};
use zxkit_zx_build::Output;
use zxkit_zx_build::project::{self, Project, normalise};
use zxkit_zx_dap::{Launch, Launched, Machine, RomChoice};
use zxkit_zx_model::Address;
use zxkit_zx_tape::{BankedSnapshot, Contents, Format};
use zxkit_zx_workbench::debugger::LoadedAt;
use zxkit_zx_workbench::program::Program;

use crate::commands::asm::DiskAndRoutines;
use crate::commands::run::knowledge::{Knowledge, refuse_the_next};
use crate::commands::run::machine::{self, Load, MachineArgs};
use crate::files;

pub fn launch(arguments: &Launch) -> Result<Launched> {
    if let Some(folder) = &arguments.cwd {
        std::env::set_current_dir(folder)
            .map_err(|error| anyhow!("`cwd`: {}: {error}", folder.display()))?;
    }
    let path = normalise(&std::path::absolute(&arguments.program)?);
    let mut machine = machine_args(arguments)?;
    let (contents, knowledge) = if is_built(&path)? {
        (
            machine::Program::read(&path, &machine)?,
            Knowledge::find(&path, None, None)?,
        )
    } else {
        let (snapshot, knowledge) = assemble(&path, arguments, &machine)?;
        (machine::Program::Snapshot(snapshot), knowledge)
    };
    let Knowledge {
        program,
        folder,
        warnings,
    } = knowledge;
    machine.default_model = program.machine();
    let info = program.info();
    let on_disk =
        |file| Some(normalise(&info.path_of(file, &folder))).filter(|path| path.is_file());
    Ok(Launched {
        spectrum: machine.switch_on(&path.display().to_string(), &contents, Load::Automatically)?,
        loading: matches!(contents, machine::Program::Tape(_)).then(|| {
            program
                .entry()
                .map_or(LoadedAt::MachineCode, LoadedAt::Entry)
        }),
        paths: (0..info.files.len() as u32).map(on_disk).collect(),
        warnings: warnings.join("\n"),
        program,
    })
}

fn machine_args(arguments: &Launch) -> Result<MachineArgs> {
    let model = arguments.machine.as_ref().map(|machine| match machine {
        Machine::Number(number) => number.to_string().parse(),
        Machine::Name(name) => name.parse(),
    });
    Ok(MachineArgs {
        machine: model.transpose()?,
        rom: match &arguments.rom {
            Some(RomChoice::File(path)) => vec![std::path::absolute(path)?],
            _ => Vec::new(),
        },
        no_rom: matches!(arguments.rom, Some(RomChoice::LookForOne(false))),
        kempston: arguments.kempston,
        ..MachineArgs::default()
    })
}

/// Whether a file is a tape or a snapshot. A `.z80` may also be source.
fn is_built(path: &Path) -> Result<bool> {
    let bytes = files::read(path)?;
    Ok(match Output::of(path) {
        Some(Output::Snapshot(Format::Z80)) => files::decode_text(&bytes).contains('\0'),
        Some(Output::Tape(_) | Output::Snapshot(_)) => true,
        _ => false,
    })
}

/// The program that a project file describes, or that a source is part of.
fn build(path: &Path, arguments: &Launch) -> Result<(project::Program, Image)> {
    let (files, folder) = (&DiskAndRoutines, path.parent().unwrap_or(path));
    let build = |mut program: project::Program| -> Result<_> {
        add_options(arguments, &mut program.options)?;
        let image = program
            .build(files)
            .map_err(|errors| anyhow!("{}", errors.to_string().trim_end()))?;
        Ok((program, image))
    };
    let name = arguments.program_name.as_deref();
    if Project::is_project_file(path) {
        return build(Project::load(path, files)?.program(name)?.clone());
    }
    let mut options = Options::default();
    if let Some(found) = Project::find(folder, files) {
        let project = Project::load(&found, files)?;
        let program = if name.is_some() {
            project.program(name)?
        } else {
            project.program_near(path)
        };
        let (program, image) = build(program.clone())?;
        if image
            .source_files()
            .any(|source| normalise(Path::new(source)) == path)
        {
            return Ok((program, image));
        }
        options = program.options;
    }
    add_options(arguments, &mut options)?;
    build(project::Program::guess(path, folder, files, &options))
}

fn add_options(arguments: &Launch, options: &mut Options) -> Result<()> {
    options.dialect = match arguments
        .dialect
        .as_deref()
        .map(str::to_lowercase)
        .as_deref()
    {
        None => options.dialect,
        Some("native") => Dialect::Native,
        Some("pasmo") => Dialect::Pasmo,
        Some("sjasmplus") => Dialect::Sjasmplus,
        Some(other) => {
            bail!("no dialect is called `{other}`; choose from native, pasmo, sjasmplus")
        }
    };
    for folder in &arguments.include_paths {
        options.include_paths.push(std::path::absolute(folder)?);
    }
    for define in &arguments.defines {
        let (name, value) = define.split_once('=').unwrap_or((define, ""));
        options.defines.retain(|(known, _)| known != name);
        options.defines.push((name.into(), value.into()));
    }
    Ok(())
}

fn assemble(
    path: &Path,
    arguments: &Launch,
    machine: &MachineArgs,
) -> Result<(BankedSnapshot, Knowledge)> {
    let (program, image) = build(path, arguments)?;
    let info = image.debug_info();
    refuse_the_next(&info, path)?;
    let model = machine
        .machine
        .or(program.machine)
        .or(info.machine)
        .unwrap_or_default();
    let entry = info
        .entry
        .or_else(|| saved_start(&image))
        .or_else(|| first_instruction(&info));
    let entry =
        entry.ok_or_else(|| anyhow!("{}: there is no instruction to run", path.display()))?;
    let mut snapshot = image
        .machine(model, entry)
        .map_err(|errors| anyhow!("{}", errors.to_string().trim_end()))?;

    // Otherwise an interrupt would come before the first instruction.
    snapshot.tstates = model.timing().interrupt as u32;

    let mut tables = info.into_tables();
    tables.entry = Some(entry);
    let warnings = Some(image.warnings().to_string()).filter(|text| !text.is_empty());
    let knowledge = Knowledge {
        program: Program::from(DebugInfo::new(tables)),
        folder: std::env::current_dir()?,
        warnings: warnings.into_iter().collect(),
    };
    Ok((snapshot, knowledge))
}

/// Where the snapshot that the source saves with `savesna` would start.
fn saved_start(image: &Image) -> Option<Address> {
    let saved = image.saved_files(&DiskAndRoutines, None).ok()?;
    saved.iter().find_map(|file| {
        match Contents::read(&file.path.to_string_lossy(), &file.bytes).ok()? {
            Contents::Snapshot(snapshot) => Some(snapshot.paging.locate(snapshot.registers.pc)),
            Contents::Tape(_) => None,
        }
    })
}

/// The one at `main` or `start`, or else the first that is written.
fn first_instruction(info: &DebugInfo) -> Option<Address> {
    let is_start = |name: &str| {
        ["main", "start"]
            .iter()
            .any(|start| start.eq_ignore_ascii_case(name))
    };
    let labelled = info
        .symbols
        .iter()
        .filter(|symbol| is_start(&symbol.name))
        .find_map(|symbol| symbol.address);
    let mut code = info
        .statements
        .iter()
        .filter(|statement| statement.content == Content::Code);
    labelled.or_else(|| code.find_map(|statement| statement.address))
}
