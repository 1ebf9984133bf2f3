//! A small editor. A place in a file is written as the text around it, with `|` at the cursor.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::Folder;

pub struct Editor {
    pub folder: Folder,
    server: Child,
    output: BufReader<ChildStdout>,
    texts: BTreeMap<String, String>,
    /// The last that were published, by file.
    diagnostics: BTreeMap<String, Value>,
    serial: i32,
}

impl Editor {
    /// Opens the first of the files.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let mut editor = Self::on(Folder::with(files));
        editor.open(files[0].0);
        editor
    }

    pub fn on(folder: Folder) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zxkit"));
        command.arg("lsp").current_dir(folder.path(""));
        let mut server = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self {
            folder,
            server,
            output,
            texts: BTreeMap::new(),
            diagnostics: BTreeMap::new(),
            serial: 0,
        };
        let capabilities = json!({ "textDocument": { "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } } });
        let params = json!({ "rootUri": editor.uri(""), "capabilities": capabilities });
        editor.ask("initialize", params).unwrap();
        editor.tell("initialized", json!({}));
        editor
    }

    fn uri(&self, file: &str) -> String {
        let escaped = file.bytes().map(|byte| match byte {
            b'!'..=b'~' => char::from(byte).to_string(),
            _ => format!("%{byte:02X}"),
        });
        format!(
            "file://{}{}",
            self.folder.path("").display(),
            escaped.collect::<String>()
        )
    }

    fn file(&self, uri: &str) -> String {
        let known = self
            .texts
            .keys()
            .find(|file| self.uri(file) == uri)
            .cloned();
        known.unwrap_or_else(|| uri.strip_prefix(&self.uri("")).unwrap().into())
    }

    pub fn text(&self, file: &str) -> String {
        (self.texts.get(file).cloned()).unwrap_or_else(|| self.folder.text(file))
    }

    fn send(&mut self, message: impl Into<Message>) {
        message
            .into()
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    fn receive(&mut self) -> Message {
        let message = Message::read(&mut self.output)
            .unwrap()
            .expect("the server has gone");
        if let Message::Notification(Notification { params, .. }) = &message {
            self.diagnostics
                .insert(self.file(params["uri"].as_str().unwrap()), params.clone());
        }
        message
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.serial += 1;
        self.send(Request::new(self.serial.into(), method.into(), params));
        loop {
            if let Message::Response(response) = self.receive() {
                return response.response_result.map_err(|error| error.message);
            }
        }
    }

    fn await_diagnostics(&mut self, file: &str) {
        while self
            .diagnostics
            .get(file)
            .is_none_or(|it| it["version"] != self.serial)
        {
            self.receive();
        }
    }

    pub fn open(&mut self, file: &str) {
        self.open_as(file, &self.folder.text(file));
    }

    pub fn open_as(&mut self, file: &str, text: &str) {
        self.serial += 1;
        self.texts.insert(file.into(), text.into());
        let document = json!({ "uri": self.uri(file), "languageId": "z80", "version": self.serial, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": document }));
        self.await_diagnostics(file);
    }

    pub fn close(&mut self, file: &str) {
        self.tell("textDocument/didClose", self.about(file));
        self.texts.remove(file);
    }

    /// Types over the first `old` in an open file.
    pub fn replace(&mut self, file: &str, old: &str, new: &str) {
        let range = json!({ "start": self.position(file, &format!("|{old}")), "end": self.position(file, &format!("{old}|")) });
        self.serial += 1;
        self.texts
            .insert(file.into(), self.text(file).replacen(old, new, 1));
        let document = json!({ "uri": self.uri(file), "version": self.serial });
        let changes = json!([{ "range": range, "text": new }]);
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
        self.await_diagnostics(file);
    }

    pub fn position(&self, file: &str, marked: &str) -> Value {
        let text = self.text(file);
        let start = text
            .find(&marked.replace('|', ""))
            .unwrap_or_else(|| panic!("{file} has no {marked}"));
        let before = &text[..start + marked.find('|').unwrap()];
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        json!({ "line": before.matches('\n').count(), "character": column })
    }

    pub fn about(&self, file: &str) -> Value {
        json!({ "textDocument": { "uri": self.uri(file) } })
    }

    pub fn ask_at(
        &mut self,
        method: &str,
        file: &str,
        marked: &str,
        more: Value,
    ) -> Result<Value, String> {
        let mut params = more;
        params["textDocument"] = json!({ "uri": self.uri(file) });
        params["position"] = self.position(file, marked);
        self.ask(&format!("textDocument/{method}"), params)
    }

    fn bytes_of(text: &str, range: &Value) -> std::ops::Range<usize> {
        let [start, end] = ["start", "end"].map(|which| {
            let number = |key: &str| range[which][key].as_u64().unwrap() as usize;
            let start: usize = text
                .split_inclusive('\n')
                .take(number("line"))
                .map(str::len)
                .sum();
            let units: Vec<u16> = text[start..]
                .encode_utf16()
                .take(number("character"))
                .collect();
            start + String::from_utf16(&units).unwrap().len()
        });
        start..end
    }

    /// As `file:line text`, with lines counted from 1.
    fn shown(&self, file: &str, range: &Value) -> String {
        let (text, line) = (
            self.text(file),
            range["start"]["line"].as_u64().unwrap() + 1,
        );
        format!("{file}:{line} {}", &text[Self::bytes_of(&text, range)])
    }

    pub fn locations(&self, found: &Value) -> Vec<String> {
        let shown = |it: &Value| self.shown(&self.file(it["uri"].as_str().unwrap()), &it["range"]);
        let mut all: Vec<_> = found.as_array().into_iter().flatten().map(shown).collect();
        all.sort();
        all
    }

    /// As `file:line text: message`.
    pub fn problems(&self, file: &str) -> Vec<String> {
        let all = self
            .diagnostics
            .get(file)
            .and_then(|it| it["diagnostics"].as_array());
        let shown = |it: &Value| {
            format!(
                "{}: {}",
                self.shown(file, &it["range"]),
                it["message"].as_str().unwrap()
            )
        };
        all.into_iter().flatten().map(shown).collect()
    }

    /// For messages that come without an edit to the file itself.
    pub fn await_problems(&mut self, file: &str, count: usize) -> Vec<String> {
        while self.problems(file).len() != count {
            self.receive();
        }
        self.problems(file)
    }

    pub fn definition(&mut self, file: &str, marked: &str) -> String {
        let found = self.ask_at("definition", file, marked, json!({})).unwrap();
        self.locations(&found).join(", ")
    }

    pub fn references(&mut self, file: &str, marked: &str) -> String {
        let context = json!({ "context": { "includeDeclaration": false } });
        let found = self.ask_at("references", file, marked, context).unwrap();
        self.locations(&found).join(", ")
    }

    pub fn hover(&mut self, file: &str, marked: &str) -> String {
        let found = self.ask_at("hover", file, marked, json!({})).unwrap();
        found["contents"]["value"]
            .as_str()
            .unwrap_or_default()
            .into()
    }

    pub fn completions(&mut self, file: &str, marked: &str) -> Vec<String> {
        let found = self.ask_at("completion", file, marked, json!({})).unwrap();
        let items = found["items"].as_array().into_iter().flatten();
        items
            .map(|it| it["label"].as_str().unwrap().into())
            .collect()
    }

    /// The text that each file would have after an edit.
    pub fn edited(&self, edit: &Value) -> BTreeMap<String, String> {
        let apply = |(uri, edits): (&String, &Value)| {
            let file = self.file(uri);
            let mut text = self.text(&file);
            for edit in edits.as_array().unwrap().iter().rev() {
                text.replace_range(
                    Self::bytes_of(&text, &edit["range"]),
                    edit["newText"].as_str().unwrap(),
                );
            }
            (file, text)
        };
        edit["changes"]
            .as_object()
            .unwrap()
            .iter()
            .map(apply)
            .collect()
    }

    pub fn rename(
        &mut self,
        file: &str,
        marked: &str,
        new: &str,
    ) -> Result<BTreeMap<String, String>, String> {
        let edit = self.ask_at("rename", file, marked, json!({ "newName": new }))?;
        Ok(self.edited(&edit))
    }

    pub fn exit(&mut self) -> Option<i32> {
        self.tell("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
