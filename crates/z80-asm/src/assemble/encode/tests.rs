use super::*;
use crate::Dialect::{self, Native, Pasmo, Sjasmplus};
use crate::assemble::emit::Place;
use crate::assemble::fixture::Fixture;
use crate::expression::Value;
use crate::isa::Mnemonic;
use crate::syntax::keyword::Text;

/// The bytes of an instruction, and a description of all else that came of it.
fn encoded(mnemonic: Mnemonic, text: &str, dialect: Dialect, short_cut: bool) -> (Vec<u8>, String) {
    let mut fixture = Fixture::new(text, dialect);
    let encode = if short_cut {
        Instructions::encode
    } else {
        Instructions::encode_any
    };
    let outcome = fixture.with(|cursor, operands, out| {
        encode(
            &mut Instructions::default(),
            mnemonic,
            0..0,
            cursor,
            operands,
            out,
        )
    });
    let Fixture {
        mut emitter,
        mut fragment,
        mut log,
        symbols,
        ..
    } = fixture;
    emitter.emit(&mut fragment, true, 0..0, &mut log).unwrap();
    let section = emitter.sections.current();
    let patches = Vec::from_iter(
        section
            .patches
            .iter()
            .map(|patch| (patch.offset, patch.field, patch.value)),
    );
    let messages = Vec::from_iter(log.diagnostics.iter().map(|told| &told.message));
    (
        section.bytes.clone(),
        format!(
            "{outcome:?} {patches:?} {:?} {messages:?}",
            symbols.graph.nodes
        ),
    )
}

#[test]
fn lists_and_compounds_follow_the_dialect() {
    let bytes = |mnemonic, text| {
        [Native, Pasmo, Sjasmplus].map(|dialect| encoded(mnemonic, text, dialect, true).0)
    };
    assert_eq!(
        bytes(Mnemonic::And, "a, 7"),
        [vec![0xE6, 7], vec![0xE6, 7], vec![0xA7, 0xE6, 7]]
    );
    assert_eq!(
        bytes(Mnemonic::Ld, "de, hl"),
        [vec![0x54, 0x5D], vec![], vec![0x54, 0x5D]]
    );
}

#[test]
fn the_short_cut_changes_nothing() {
    let operands = "a|C|hl|Hl|SP|ix|ixh|xh|i|f|m|nz|af|af'|(hl)|( de )|(c)|(sp)|(ix)|(iy + 5)|(ix+n)|(ix-1)|(hl+1)|(ix+200)|\
                    3|300|0x1F|$38|#ff|1b|12h|$|far|name|.loop+2|name * 2|low+1|(name)|(name-1) |(9)+1|(4|x)||n?";
    let operands: Vec<&str> = operands.split('|').collect();
    let mnemonics: Vec<Mnemonic> = Mnemonic::all()
        .map(|entry| entry.1)
        .filter(|mnemonic| !mnemonic.forms().starts_with("no "))
        .collect();
    let (mut random, mut encodable) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let mnemonic = if random.bool() {
            Mnemonic::Ld
        } else {
            *random.choice(&mnemonics).unwrap()
        };
        let chosen: Vec<&str> = (0..random.usize(1..3))
            .map(|_| *random.choice(&operands).unwrap())
            .collect();
        let (text, dialect) = (
            chosen.join(if random.bool() { "," } else { " , " }),
            random.choice([Native, Pasmo, Sjasmplus]).unwrap(),
        );
        let long_way = encoded(mnemonic, &text, dialect, false);
        assert_eq!(
            encoded(mnemonic, &text, dialect, true),
            long_way,
            "{mnemonic:?} {text} in {dialect:?}"
        );
        encodable += usize::from(!long_way.0.is_empty());
    }
    assert!(encodable > 2000, "{encodable}");
}

#[test]
fn text_gets_its_ending() {
    for (ending, bytes) in [
        (Text::Zero, &b"Hi!\0"[..]),
        (Text::TopBit, b"H\xE9!"),
        (Text::Counted, b"\x03Hi!"),
    ] {
        let mut fixture = Fixture::new("\"Hi\", 33", Native);
        fixture
            .with(|cursor, operands, out| data::text(ending, Value::ZERO, cursor, operands, out))
            .unwrap();
        assert_eq!(fixture.fragment.bytes, bytes);
    }
}

#[test]
fn a_jump_that_grows_pushes_another_out_of_reach() {
    let (mut jumps, distances) = (Jumps::default(), [127, 200, 0]);
    let pass = |jumps: &mut Jumps| {
        [0, 1, 2].map(|turn| {
            jumps.is_long(
                Place {
                    section: 0,
                    offset: 2 * turn,
                },
                Value::node(turn),
            )
        })
    };
    assert_eq!(pass(&mut jumps), [false; 3]);
    assert!(jumps.grow(|open| {
        (0..3)
            .find(|&turn| Value::node(turn) == open)
            .map(|turn| Value::number(distances[turn as usize]))
    }));
    assert_eq!(pass(&mut jumps.next_pass()), [true, true, false]);
}
