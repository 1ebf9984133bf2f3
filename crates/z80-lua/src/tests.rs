use std::io;

use super::*;

/// Notes what it is asked, and has one file of text and one of Lua.
#[derive(Default)]
struct Recorder {
    lines: Vec<String>,
    printed: String,
    place: Option<Place>,
}

impl Assembler for Recorder {
    fn called_from(&mut self, place: Place) {
        self.place = Some(place);
    }
    fn pass(&self) -> u8 {
        3
    }
    fn evaluate(&mut self, _: &[u8]) -> i32 {
        0
    }
    fn assemble(&mut self, line: &[u8]) {
        self.lines.push(String::from_utf8_lossy(line).into());
    }
    fn emit(&mut self, _: &[u8]) {}
    fn define(&mut self, _: &[u8], _: bool) -> Option<Vec<u8>> {
        None
    }
    fn set_define(&mut self, _: &[u8], _: &[u8]) -> bool {
        true
    }
    fn set_label(&mut self, _: &[u8], _: i32) -> bool {
        true
    }
    fn modules(&mut self) -> String {
        String::new()
    }
    fn device(&mut self) -> Option<String> {
        None
    }
    fn has_device(&mut self, _: &str) -> bool {
        false
    }
    fn flush(&mut self) {}
    fn page_at(&mut self, _: i32) -> i32 {
        0
    }
    fn error(&mut self, _: String) {}
    fn warning(&mut self, _: String) {}
    fn error_count(&self) -> usize {
        0
    }
    fn warning_count(&self) -> usize {
        0
    }
    fn print(&mut self, text: &[u8]) {
        self.printed += &String::from_utf8_lossy(text);
    }
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        match path.to_str() {
            Some("data.txt") => Ok("one\n 0x10 2.5\nrest".into()),
            Some("./lib/twice.lua") => Ok("return function(n) return 2 * n end".into()),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }
    fn read_script(&mut self, path: &Path) -> io::Result<Script> {
        Ok(Script {
            id: 1,
            text: self.read(path)?,
        })
    }
}

fn run_in(interpreter: &Interpreter, text: &str) -> Result<Recorder, Failure> {
    let (script, mut recorder) = (
        Script {
            id: 7,
            text: text.into(),
        },
        Recorder::default(),
    );
    interpreter.run(&script, &mut recorder).map(|()| recorder)
}

fn run(text: &str) -> Result<Recorder, Failure> {
    run_in(&Interpreter::with_budget(false, 2_000_000).unwrap(), text)
}

fn printed(text: &str) -> String {
    run(text).unwrap().printed
}

fn line(line: usize) -> Option<Place> {
    Some(Place { script: 7, line })
}

#[test]
fn a_function_kept_from_one_script_serves_a_later_one() {
    let interpreter = Interpreter::new(false).unwrap();
    run_in(&interpreter, "kept = _pc").unwrap();
    let later = run_in(&interpreter, "\nkept('nop') sj.current_address = 5").unwrap();
    assert_eq!(later.lines, [" nop", " org 5"]);
    assert_eq!(later.place, line(2));
}

#[test]
fn errors_name_their_line() {
    for (text, cause) in [
        ("\nx = = 1", "unexpected symbol"),
        ("\nerror('mine')", "mine"),
        ("\nerror('mine', 0)", "mine"),
        ("\nsj.add_byte('x')", "bad argument #1"),
        ("\nsj.pass = 1", "`sj.pass` cannot be set"),
        ("\nos.execute('true')", "`os.execute` needs `--allow-shell`"),
        ("\nio.popen('true')", "`io.popen` needs `--allow-shell`"),
        (
            "\npackage.loadlib('a.so', 'f')",
            "`package.loadlib` needs `--allow-shell`",
        ),
        (
            "\nos.remove('data.txt')",
            "removing data.txt needs `--allow-shell`",
        ),
        ("\nrequire('lpeg')", "native modules need `--allow-shell`"),
        (
            "\nassert(load(string.dump(function() end)))",
            "binary chunk",
        ),
        (
            "\nlocal function f() return 1 + f() end f()",
            "stack overflow",
        ),
    ] {
        let interpreter = Interpreter::new(false).unwrap();
        let Err(Failure::Error { place, message }) = run_in(&interpreter, text) else {
            panic!("{text} gave no error");
        };
        assert_eq!(place, line(2), "{text}");
        assert!(
            message.contains(cause) && !message.contains("traceback"),
            "{message}"
        );
    }
}

#[test]
fn an_endless_script_is_stopped_even_if_it_catches_errors() {
    for text in [
        "while true do end",
        "while true do _pc('nop') end",
        "while true do pcall(function() while true do end end) end",
        "while true do xpcall(function() while true do end end, print) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "coroutine.wrap(function() while true do end end)()",
    ] {
        let Err(Failure::Limit { place, message }) = run(text) else {
            panic!("{text} was not stopped");
        };
        assert_eq!(place, line(1));
        assert!(message.contains("2 million steps"), "{message}");
    }
}

#[test]
fn a_hungry_script_is_stopped() {
    for text in [
        "local s = ('x'):rep(1 << 30)",
        "local f = io.open('big', 'w') f:seek('set', 1 << 30) f:write('x')",
    ] {
        let Err(Failure::Limit { message, .. }) = run(text) else {
            panic!("{text} was not stopped");
        };
        assert!(message.contains("256 MiB"), "{message}");
    }
}

#[test]
fn exit_gives_its_status() {
    for (text, status) in [
        ("sj.exit()", 1),
        ("pcall(sj.exit, 3) x()", 3),
        ("os.exit()", 0),
    ] {
        assert_eq!(
            run(text).err(),
            Some(Failure::Exit {
                place: line(1),
                status
            })
        );
    }
}

#[test]
fn files_are_read_in_every_format() {
    let open = "local f <close> = io.open('data.txt', 'rb') ";
    for (reads, expected) in [
        (
            "print(f:read('l', 'n', '*n', 'L', 2, 0, '*all', 'a', 1))",
            "one\t16\t2.5\t\n\tre\t\tst\t\tnil\n",
        ),
        (
            "print(f:seek('end'), f:seek('cur', -4), f:read())",
            "18\t14\trest\n",
        ),
        (
            "for line in io.lines('data.txt') do io.write(#line, ' ') end",
            "3 9 4 ",
        ),
        (
            "print(io.type(f), f:close(), io.type(f), io.type(1))",
            "file\ttrue\tclosed file\tnil\n",
        ),
        (
            "print(f:write('x'))",
            "nil\tthe file is not open for writing\n",
        ),
        (
            "print(io.open('none'), sj.file_exists('none'), sj.file_exists('data.txt'))",
            "nil\tfalse\ttrue\n",
        ),
    ] {
        assert_eq!(printed(&format!("{open}{reads}")), expected);
    }
}

#[test]
fn written_files_stay_in_memory_and_read_back() {
    let interpreter = Interpreter::new(false).unwrap();
    let text = "io.open('./out/a', 'wb'):write('ab', 12):close()
        io.open('data.txt', 'a'):write('!')
        io.output('temporary') io.write('x') io.close() os.rename('temporary', 'b')
        io.open('gone', 'w') os.remove('gone')
        print(io.open('out\\\\a'):read('a'))";
    assert_eq!(run_in(&interpreter, text).unwrap().printed, "ab12\n");
    let expected = [
        ("b", "x"),
        ("data.txt", "one\n 0x10 2.5\nrest!"),
        ("out/a", "ab12"),
    ];
    let expected = expected.map(|(path, text)| (PathBuf::from(path), Vec::from(text)));
    assert_eq!(interpreter.written_files(), expected);
}

#[test]
fn other_files_of_lua_come_through_the_assembler() {
    assert_eq!(
        printed("print(require('lib.twice')(4), dofile('./lib/twice.lua')(5))"),
        "8\t10\n"
    );
}

#[test]
fn a_coroutine_can_yield_inside_pcall() {
    assert_eq!(
        printed("print(coroutine.wrap(function() pcall(coroutine.yield, 9) end)())"),
        "9\n"
    );
}

#[test]
fn random_numbers_are_the_same_in_every_build() {
    let random = "print(math.random(1 << 40))";
    assert_eq!(printed(random), printed(random));
}
