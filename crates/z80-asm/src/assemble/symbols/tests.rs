use super::*;
use crate::Dialect::{Native, Pasmo, Sjasmplus};
use crate::assemble::fixture::Fixture;

impl Fixture {
    fn constant(&mut self, name: &str, number: i32) {
        self.with(|_, operands, _| {
            let (symbol, value) = (operands.lookup(name.as_bytes()), Value::number(number));
            operands
                .symbols
                .define(
                    symbol,
                    SymbolKind::Constant,
                    value,
                    0..0,
                    operands.output,
                    operands.log,
                )
                .unwrap();
        });
    }

    fn number(&mut self) -> Option<i32> {
        self.with(|cursor, operands, _| operands.number(cursor).ok())
    }

    /// How many things the pass has forecast wrongly.
    fn end_pass(&mut self) -> usize {
        let Symbols {
            forecast,
            names,
            graph,
            ..
        } = &mut self.symbols;
        let wrong = forecast
            .review(names, Forecast::settled(&graph.nodes, &[]), &self.log)
            .len();
        self.symbols.next_pass();
        wrong
    }
}

#[test]
fn operators_follow_the_dialect() {
    let values = |text| {
        [Native, Pasmo, Sjasmplus].map(|dialect| Fixture::new(text, dialect).number().unwrap())
    };
    assert_eq!(values("1+2<<3"), [24, 17, 24]);
    assert_eq!(values("not 5"), [-6, 0xFFFA, 0]);
}

#[test]
fn a_later_definition_fills_in_an_earlier_use() {
    let mut fixture = Fixture::new("later * 2 + 1", Native);
    let value = fixture.with(|cursor, operands, _| operands.expression(cursor).unwrap());
    assert_eq!(value.as_number(), None);
    fixture.constant("later", 20);
    assert_eq!(
        Forecast::settled(&fixture.symbols.graph.nodes, &[])(value),
        Some(Value::number(41))
    );
}

#[test]
fn a_value_that_is_needed_at_once_comes_from_the_pass_before() {
    let mut fixture = Fixture::new("later", Native);
    for (forecast, defined, wrong) in [(None, 3, 1), (Some(3), 4, 1), (Some(4), 4, 0)] {
        assert_eq!(fixture.number(), forecast);
        fixture.constant("later", defined);
        assert_eq!(fixture.end_pass(), wrong);
    }
}

#[test]
fn a_word_names_the_symbol_of_its_scope() {
    let (mut scopes, names) = (Scopes::new(Native.rules(), false), &mut Names::default());
    scopes.open_module(b"sound");
    let play = scopes.symbol(b"play", names);
    scopes.open(b"play", play);
    scopes.open_expansion();
    let private = scopes.symbol(b".loop", names);
    let outwards = |symbol| {
        names
            .outwards(symbol)
            .map(|outer| names.text(outer))
            .collect::<Vec<_>>()
    };
    assert_eq!(outwards(play), [&b"sound.play"[..], b"play"]);
    assert_eq!(outwards(private)[1..], [b"sound.play.loop"]);
    assert!(names.symbols[private as usize].private);
}
