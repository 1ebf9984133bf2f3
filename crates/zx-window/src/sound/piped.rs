//! Sound through a player program.

use std::io::{self, ErrorKind, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::{Queue, SoundError};

const RATE: u32 = 44_100;
/// Each is tried in turn. `pacat` is often installed with no server to talk to, and then exits.
const PLAYERS: [(&str, &str); 2] = [
    (
        "pacat",
        "--raw --format=s16le --channels=1 --rate=44100 --latency-msec=60",
    ),
    ("aplay", "-q -t raw -f S16_LE -c 1 -r 44100 -B 80000"),
];
/// A hundredth of a second.
const CHUNK: usize = RATE as usize / 100;
const POLL: Duration = Duration::from_millis(5);

pub struct Device {
    queue: Arc<Queue>,
    player: Option<Child>,
    /// What became of each player that has been tried, but for the one that is running.
    failures: Vec<String>,
}

impl Device {
    pub fn open(queue: Arc<Queue>) -> Result<Self, SoundError> {
        let mut device = Self {
            queue,
            player: None,
            failures: Vec::new(),
        };
        device.recover().map(|()| device)
    }

    pub fn rate(&self) -> u32 {
        RATE
    }

    /// Moves on to the next player if this one has stopped.
    pub fn recover(&mut self) -> Result<(), SoundError> {
        while let Some(&(program, arguments)) = PLAYERS.get(self.failures.len()) {
            let ended = match &mut self.player {
                Some(player) => player.try_wait(),
                None => self.start(program, arguments).map(|()| None),
            };
            self.failures.push(match ended {
                Ok(None) => return Ok(()),
                Ok(Some(status)) => format!("{program} stopped ({status})"),
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    format!("{program} is not installed")
                }
                Err(error) => format!("{program} cannot be run ({error})"),
            });
            self.player = None;
        }
        Err(SoundError(format!(
            "{}; a zxkit built with `--features sound` needs neither",
            self.failures.join(" and ")
        )))
    }

    fn start(&mut self, program: &str, arguments: &str) -> io::Result<()> {
        let mut player = Command::new(program)
            .args(arguments.split(' '))
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let pipe = player.stdin.take().expect("its input was piped");
        // A pipe of the usual size holds 0.7 s of sound, beyond the reach of the queue.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&pipe, 4096);
        let queue = Arc::downgrade(&self.queue);
        thread::spawn(move || feed(pipe, || queue.upgrade()));
        self.player = Some(player);
        Ok(())
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        if let Some(player) = &mut self.player {
            let _ = player.kill();
            let _ = player.wait();
        }
    }
}

/// Writes samples until the player or the queue has gone.
fn feed(mut pipe: ChildStdin, queue: impl Fn() -> Option<Arc<Queue>>) -> io::Result<()> {
    let mut samples = [0; CHUNK];
    while let Some(count) = queue().map(|queue| queue.take(&mut samples)) {
        let bytes = samples[..count].iter().flat_map(|s| s.to_le_bytes());
        pipe.write_all(&Vec::from_iter(bytes))?;
        if count < CHUNK {
            thread::sleep(POLL);
        }
    }
    Ok(())
}
