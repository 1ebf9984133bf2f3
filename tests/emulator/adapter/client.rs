//! A client of `zxkit dap`, as small as an editor could be.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::zxkit_command;

pub struct Client {
    pub folder: TempDir,
    adapter: Child,
    messages: Receiver<Value>,
    events: VecDeque<Value>,
    seq: u64,
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.adapter.kill();
        let _ = self.adapter.wait();
    }
}

impl Client {
    /// An adapter in a new folder that holds these files.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let mut command = zxkit_command(folder.path());
        let piped = command
            .arg("dap")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut adapter = piped.spawn().unwrap();
        let mut output = BufReader::new(adapter.stdout.take().unwrap());
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).is_ok_and(|bytes| bytes > 0) {
                let length: usize = header
                    .trim()
                    .strip_prefix("Content-Length: ")
                    .unwrap()
                    .parse()
                    .unwrap();
                let mut body = vec![0; 2 + length];
                output.read_exact(&mut body).unwrap();
                let _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        let mut client = Self {
            folder,
            adapter,
            messages,
            events: VecDeque::new(),
            seq: 0,
        };
        client.ask("initialize", json!({"adapterID": "zxkit"}));
        client
    }

    /// Stopped at the first instruction of a source.
    pub fn at_entry(source: &str) -> Self {
        let mut client = Self::new(&[("game.asm", source)]);
        client.enter(json!({"program": "game.asm"}));
        client
    }

    pub fn enter(&mut self, mut arguments: Value) {
        arguments["stopOnEntry"] = true.into();
        arguments["window"] = false.into();
        arguments["rom"] = false.into();
        self.ask("launch", arguments);
        self.event("initialized");
        assert_eq!(self.go("configurationDone"), "entry");
    }

    fn next(&mut self) -> Value {
        let message = self.messages.recv_timeout(Duration::from_secs(60));
        message.unwrap_or_else(|error| panic!("{error}, after {:?}", self.events))
    }

    pub fn send_bytes(&mut self, body: &[u8]) {
        let input = self.adapter.stdin.as_mut().unwrap();
        write!(input, "Content-Length: {}\r\n\r\n", body.len()).unwrap();
        input.write_all(body).unwrap();
    }

    /// The whole response.
    pub fn request(&mut self, command: &str, arguments: Value) -> Value {
        self.seq += 1;
        let request =
            json!({"seq": self.seq, "type": "request", "command": command, "arguments": arguments});
        self.send_bytes(request.to_string().as_bytes());
        loop {
            match self.next() {
                response if response["request_seq"] == self.seq => return response,
                event => self.events.push_back(event),
            }
        }
    }

    pub fn ask(&mut self, command: &str, arguments: Value) -> Value {
        let mut response = self.request(command, arguments);
        assert_eq!(response["success"], true, "{response}");
        response["body"].take()
    }

    pub fn refusal(&mut self, command: &str, arguments: Value) -> String {
        let response = self.request(command, arguments);
        assert_eq!(response["success"], false, "{response}");
        text(&response["message"])
    }

    pub fn event(&mut self, name: &str) -> Value {
        loop {
            if let Some(index) = self.events.iter().position(|event| event["event"] == name) {
                return self.events.remove(index).unwrap()["body"].take();
            }
            let message = self.next();
            self.events.push_back(message);
        }
    }

    /// What has gone to the debug console so far.
    pub fn output(&mut self) -> String {
        let outputs = self
            .events
            .drain(..)
            .filter(|event| event["event"] == "output");
        outputs
            .map(|event| text(&event["body"]["output"]))
            .collect()
    }

    /// Sets the program going, and gives the reason for its next stop.
    pub fn go(&mut self, command: &str) -> String {
        let (command, granularity) = command.split_once(' ').unwrap_or((command, "line"));
        self.ask(command, json!({"threadId": 1, "granularity": granularity}));
        text(&self.event("stopped")["reason"])
    }

    /// The same, giving the stack there.
    pub fn to(&mut self, command: &str) -> String {
        self.go(command);
        self.stack()
    }

    /// As `inner:12 < outer:3`, with line numbers.
    pub fn stack(&mut self) -> String {
        let trace = self.ask("stackTrace", json!({"threadId": 1}));
        let frames = trace["stackFrames"].as_array().unwrap().iter();
        let rows: Vec<_> = frames
            .map(|frame| format!("{}:{}", text(&frame["name"]), frame["line"]))
            .collect();
        rows.join(" < ")
    }

    pub fn value(&mut self, expression: &str) -> String {
        text(
            &self.ask(
                "evaluate",
                json!({"expression": expression, "context": "watch"}),
            )["result"],
        )
    }

    pub fn break_in(&mut self, file: &str, breakpoints: Value) -> Value {
        let source = json!({"path": self.folder.path().join(file)});
        self.ask(
            "setBreakpoints",
            json!({"source": source, "breakpoints": breakpoints}),
        )["breakpoints"]
            .take()
    }

    pub fn break_at(&mut self, breakpoints: Value) -> Value {
        self.break_in("game.asm", breakpoints)
    }

    pub fn watch(&mut self, name: &str, access: &str) {
        let info = self.ask("dataBreakpointInfo", json!({"name": name}));
        let breakpoints = json!([{"dataId": info["dataId"], "accessType": access}]);
        let set = self.ask("setDataBreakpoints", json!({"breakpoints": breakpoints}));
        assert_eq!(set["breakpoints"][0]["verified"], true, "{set}");
    }

    pub fn scope(&mut self, name: &str) -> Value {
        let scopes = self.ask("scopes", json!({"frameId": 1}));
        named(&scopes["scopes"], name)["variablesReference"].clone()
    }

    pub fn variable(&mut self, scope: &str, name: &str) -> Value {
        let reference = self.scope(scope);
        named(
            &self.ask("variables", json!({"variablesReference": reference}))["variables"],
            name,
        )
        .clone()
    }

    pub fn set(&mut self, scope: &str, name: &str, value: &str) -> Value {
        let reference = self.scope(scope);
        self.request(
            "setVariable",
            json!({"variablesReference": reference, "name": name, "value": value}),
        )
    }
}

pub fn text(value: &Value) -> String {
    value
        .as_str()
        .unwrap_or_else(|| panic!("{value} is not text"))
        .into()
}

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    let found = list
        .as_array()
        .unwrap()
        .iter()
        .find(|item| item["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {list}"))
}
