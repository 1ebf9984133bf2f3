//! The adapter with a window that the test watches and types in.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use serde_json::json;
use zxkit_spectrum::{Key, Screen};
use zxkit_zx_dap::{Host, Launch, Launched, Window};
use zxkit_zx_workbench::debugger::Held;

use crate::support::Program;

/// The border is red while A is held, and otherwise blue.
const BORDER: &str =
    "main: ld a,0xFD | in a,(0xFE) | and 1 | neg | add a,2 | out (0xFE),a | jr main";

/// Holds A from the sixth frame on, and passes on each picture.
#[derive(Clone)]
struct Desk {
    frames: u32,
    pictures: Sender<(u32, Screen)>,
}

impl Host for Desk {
    fn launch(&mut self, _: &Launch) -> Result<Launched, String> {
        let program = Program::new(BORDER);
        Ok(Launched {
            spectrum: program.machine(),
            program: program.symbols.into(),
            loading: None,
            paths: Vec::new(),
            warnings: String::new(),
        })
    }

    fn open_window(&mut self, _: &Launch) -> Result<Box<dyn Window>, String> {
        Ok(Box::new(self.clone()))
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        path.into()
    }
}

impl Window for Desk {
    fn show(&mut self, screen: &Screen) {
        let _ = self.pictures.send((self.frames, screen.clone()));
    }

    fn held(&mut self) -> Held {
        let keys = Vec::from_iter((self.frames >= 5).then_some(Key::A));
        Held {
            keys,
            joystick: None,
        }
    }

    fn keep_pace(&mut self, _: Duration) {
        self.frames += 1;
    }

    fn is_closed(&mut self) -> bool {
        self.frames == 10
    }
}

#[test]
fn the_window_shows_each_frame_and_its_keys_reach_the_program() {
    let ((input, mut requests), (pictures, shown)) = (io::pipe().unwrap(), channel());
    let adapter = std::thread::spawn(|| {
        let mut output = Vec::new();
        zxkit_zx_dap::serve(
            input,
            &mut output,
            &mut Desk {
                frames: 0,
                pictures,
            },
        )
        .unwrap();
        String::from_utf8(output).unwrap()
    });
    for command in ["launch", "configurationDone"] {
        let request = json!({"type": "request", "command": command, "arguments": {"program": "a"}})
            .to_string();
        write!(
            requests,
            "Content-Length: {}\r\n\r\n{request}",
            request.len()
        )
        .unwrap();
    }
    let border = |colour: u8| {
        let mut spectrum = Program::new(&format!("ld a,{colour} | out (0xFE),a | jr $")).machine();
        spectrum.run_frames(1).unwrap();
        spectrum.screen()
    };
    for frame in 0..10 {
        let (paced, picture) = shown.recv_timeout(Duration::from_secs(60)).unwrap();
        assert_eq!(paced, frame);
        assert!(
            picture == border(if frame < 5 { 1 } else { 2 }) || frame == 0,
            "frame {frame}"
        );
    }
    drop(requests);
    assert!(adapter.join().unwrap().contains(r#""success":true"#));
}
