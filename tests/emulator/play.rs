//! `zxkit play` in a virtual X server, with real key events. The tests read the server's pixels.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use zxkit_games::build::{Game, checkout};
use zxkit_spectrum::{Screen, Spectrum};

use crate::sinclair;
use crate::support::{Program, zxkit, zxkit_command};

const SCALE: usize = 2;
const PATIENCE: Duration = Duration::from_secs(60);

/// Ends a process when the test does.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A display just the size of the window.
struct Desktop {
    game: Option<Running>,
    _server: Running,
    display: String,
    folder: TempDir,
}

impl Desktop {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let size = format!("{}x{}x24", Screen::WIDTH * SCALE, Screen::HEIGHT * SCALE);
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-nolisten",
                "tcp",
                "-nocursor",
                "-screen",
                "0",
                &size,
                "-fbdir",
            ])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Running)
            .expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        Self {
            game: None,
            _server: server,
            display: format!(":{}", number.trim()),
            folder,
        }
    }

    /// Plays with stand-ins for the system's sound players: a `pacat` that finds no server, and
    /// an `aplay` that keeps what it is sent.
    fn play(&mut self, arguments: &str) {
        for (name, script) in [("pacat", "exit 1"), ("aplay", "exec /bin/cat > heard.raw")] {
            let player = self.folder.path().join(name);
            fs::write(&player, format!("#!/bin/sh\n{script}\n")).unwrap();
            fs::set_permissions(&player, fs::Permissions::from_mode(0o755)).unwrap();
        }
        let mut command = zxkit_command(self.folder.path());
        command
            .args(["play", "--scale", &SCALE.to_string()])
            .args(arguments.split_whitespace());
        command
            .env("DISPLAY", &self.display)
            .env("PATH", self.folder.path());
        self.game = Some(Running(command.stderr(Stdio::null()).spawn().unwrap()));
    }

    fn tool(&self, program: &str, arguments: &[&str]) {
        let status = Command::new(program)
            .args(arguments)
            .env("DISPLAY", &self.display)
            .status();
        assert!(status.expect("the tool is installed").success());
    }

    fn xdotool(&self, arguments: &[&str]) {
        self.tool("xdotool", arguments);
    }

    /// Starts a program that shows in the top line the code of each key that the ROM reads.
    fn play_key_logger(&mut self) {
        Program::new(
            "call 0x0D6B | ld a,2 | out (0xFE),a | ld hl,0x4000 | res 5,(iy+1)
            set 3,(iy+1) | ld a,255 | ld (23561),a ; letters, and no repeats however slow the host
wait:       halt | bit 5,(iy+1) | jr z,wait | res 5,(iy+1)
            ld a,(23560) | ld (hl),a | inc hl | jr wait",
        )
        .save(self.folder.path());
        fs::write(self.folder.path().join("48.rom"), sinclair::rom_bytes()).unwrap();
        self.play("test.tap --rom 48.rom --mute");
        self.wait_for_line(&[0]);
    }

    /// The display's pixels as 0xRRGGBB, from the end of the server's XWD file.
    fn pixels(&self) -> Vec<u32> {
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = &file[file.len() - Screen::WIDTH * Screen::HEIGHT * SCALE * SCALE * 4..];
        pixels
            .chunks(4)
            .map(|pixel| u32::from_le_bytes([pixel[0], pixel[1], pixel[2], 0]))
            .collect()
    }

    /// The bytes that show as black on white in the paper's top line, once the border is red.
    fn top_line(&self) -> Option<Vec<u8>> {
        let pixels = self.pixels();
        let line = &pixels
            [(Screen::BORDER_HEIGHT * Screen::WIDTH * SCALE + Screen::BORDER_WIDTH) * SCALE..];
        let byte = |cell: &[u32]| {
            cell.iter()
                .step_by(SCALE)
                .fold(0, |byte, &pixel| byte << 1 | u8::from(pixel == 0))
        };
        (pixels[0] == 0xD7_0000).then(|| line.chunks(8 * SCALE).take(32).map(byte).collect())
    }

    fn wait_until(&mut self, what: &str, done: impl Fn(&mut Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(
                start.elapsed() < PATIENCE,
                "{what} never came; the top line is {:02X?}",
                self.top_line()
            );
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    fn wait_for_line(&mut self, bytes: &[u8]) {
        let shown = |desktop: &mut Self| {
            desktop
                .top_line()
                .is_some_and(|line| line.starts_with(bytes))
        };
        self.wait_until(&format!("{bytes:02X?}"), shown);
    }

    /// Types keys on another machine, and waits for the window to show what that one does.
    fn wait_for_twin(&mut self, twin: &mut Spectrum, keys: &str) {
        twin.type_text(&format!("{keys}{{wait 6}}")).unwrap();
        let mut expected = self.pixels();
        twin.screen().fill(&mut expected, Screen::WIDTH * SCALE);
        self.wait_until("the game's picture", |desktop| {
            let pixels = desktop.pixels();
            let differing = pixels.iter().zip(&expected).filter(|(a, b)| a != b).count();
            differing < pixels.len() / 50 // room for what is animated
        });
    }

    fn quit(&mut self) {
        self.xdotool(&["key", "F10"]);
        let status = |desktop: &mut Self| desktop.game.as_mut().unwrap().0.try_wait().unwrap();
        self.wait_until("the end", |desktop| status(desktop).is_some());
        assert!(status(self).unwrap().success());
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn pc_keys_reach_the_rom_as_what_they_say() {
    let mut desktop = Desktop::new();
    desktop.play_key_logger();
    desktop.xdotool(&["type", "Hello, \"5+3\"?"]);
    desktop.wait_for_line(b"Hello, \"5+3\"?");
    desktop.xdotool(&["key", "F5"]);
    desktop.wait_for_line(&[0]);
    desktop.xdotool(&[
        "key",
        "BackSpace",
        "Left",
        "Right",
        "Down",
        "Up",
        "Escape",
        "Return",
        "ctrl+m",
        "alt+9",
    ]);
    desktop.wait_for_line(b"\x0C\x08\x09\x0A\x0B\x07\x0D.\x0F\0");
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb, setxkbmap and xdotool"]
fn french_german_and_russian_keyboards_work() {
    // X's key codes: 10 is the top row's 1, 24 a US keyboard's Q, 37 Ctrl, 50 Shift, 64 Alt, and
    // 92 AltGr. CAPS SHIFT with 1 is EDIT, whose code is 7.
    for (layout, keys, expected) in [
        ("fr", "24 50+10 10 64+10 11 37+47", &b"a1&\x072.\0"[..]),
        ("de", "29 52 50+11 92+24 34 64+10 37+29", b"zy\"@\x07:\0"),
        ("ru", "41 14 50+41 37+33 64+10 36", b"f5F\"\x07\r\0"),
    ] {
        let mut desktop = Desktop::new();
        desktop.tool("setxkbmap", &[layout]);
        desktop.play_key_logger();
        desktop.xdotool(&Vec::from_iter(["key"].into_iter().chain(keys.split(' '))));
        desktop.wait_for_line(expected);
        desktop.quit();
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_watched_file_is_loaded_again_and_a_broken_one_is_outlived() {
    let mut desktop = Desktop::new();
    let folder = desktop.folder.path().to_owned();
    let save = |byte: u8, end: &str| {
        let source = format!("ld a,2 | out (0xFE),a | ld a,{byte} | ld (0x4000),a | halt | {end}");
        Program::new(&source).save(&folder);
    };
    save(1, "jr $");
    desktop.play("test.tap --no-rom --mute --watch");
    desktop.wait_for_line(&[1]);
    save(2, "halt | call 0x1234");
    desktop.wait_for_line(&[2]);
    save(3, "jr $");
    desktop.wait_for_line(&[3]);
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_joystick_sound_and_fast_forward_work_with_no_rom() {
    let mut desktop = Desktop::new();
    // Hums, and shows the joystick and the frame counter's high byte.
    Program::new(
        "again: halt | ld a,(23672) | and 0x10 | or 2 | out (0xFE),a
        in a,(0x1F) | ld (0x4000),a | ld a,(23673) | ld (0x4001),a | jr again",
    )
    .save(desktop.folder.path());
    desktop.play("test.tap --no-rom --kempston");
    desktop.wait_for_line(&[0]);
    desktop.xdotool(&["keydown", "Up", "keydown", "Alt_L"]);
    desktop.wait_for_line(&[0x18]);
    desktop.xdotool(&["keyup", "Up", "keyup", "Alt_L"]);
    desktop.wait_for_line(&[0]);
    if !cfg!(feature = "sound") {
        desktop.wait_until("sound", |desktop| {
            let heard = fs::read(desktop.folder.path().join("heard.raw")).unwrap_or_default();
            heard
                .chunks_exact(2)
                .any(|sample| i16::from_le_bytes([sample[0], sample[1]]) > 5000)
        });
    }

    // At true speed this would take over three minutes.
    desktop.xdotool(&["keydown", "Tab"]);
    desktop.wait_until("frame 10,240", |desktop| {
        desktop.top_line().is_some_and(|line| line[1] >= 40)
    });
    desktop.xdotool(&["keyup", "Tab"]);
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn with_no_arguments_it_plays_reversi() {
    let mut twin = checkout(Game::Reversi).unwrap().boot().unwrap();
    let mut desktop = Desktop::new();
    desktop.play("");
    // The title, and then what its "two players" leads to.
    for keys in ["", "2\n"] {
        desktop.xdotool(&["type", keys]);
        desktop.wait_for_twin(&mut twin, keys);
    }
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_played_by_mouse_is_stored_and_can_be_continued_in_the_other_edition() {
    let mut twin = checkout(Game::Reversi).unwrap().boot().unwrap();
    let mut desktop = Desktop::new();
    let stored = ".local/share/zxkit/reversi.tap";
    let wait_for_moves = |desktop: &mut Desktop, moves: &str| {
        desktop.wait_until(moves, |desktop| {
            let exported = zxkit(desktop.folder.path(), &format!("reversi export {stored}"));
            exported.status == 0 && exported.output.trim() == moves
        });
    };
    let click = |desktop: &Desktop, column: usize, row: usize| {
        let x = (Screen::BORDER_WIDTH + 16 * column) * SCALE;
        let y = (Screen::BORDER_HEIGHT + 16 * row) * SCALE;
        desktop.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "click", "1"]);
    };

    // A stored game that is damaged is kept under another name.
    let path = desktop.folder.path().join(stored);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, "damaged").unwrap();
    desktop.play("--mute");
    desktop.wait_for_twin(&mut twin, "");
    desktop.xdotool(&["type", "2\n "]);
    desktop.wait_for_twin(&mut twin, "2\n ");
    click(&desktop, 6, 5);
    wait_for_moves(&mut desktop, "f5");
    desktop.quit();
    assert_eq!(fs::read(path.with_extension("1.tap")).unwrap(), b"damaged");

    desktop.play("--mute --machine 128");
    desktop.wait_until("the title", |desktop| desktop.pixels().contains(&0x00FFFF));
    desktop.xdotool(&["type", "c\nd6\n"]);
    wait_for_moves(&mut desktop, "f5d6");
    desktop.quit();
}
