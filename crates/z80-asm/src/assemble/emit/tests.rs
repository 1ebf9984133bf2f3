use super::*;
use crate::assemble::fixture::Fixture;
use crate::expression::Base;
use crate::object::{Attributes, Field};
use crate::paging::Paging;

impl Fixture {
    fn emit(&mut self, steps: impl IntoIterator<Item = Step>, bytes: &[u8]) -> Parsed<()> {
        steps
            .into_iter()
            .for_each(|step| self.fragment.step(step, 0..0));
        self.fragment.bytes.extend(bytes);
        self.fragment.loaded = (!bytes.is_empty()).then_some(0..0);
        self.emitter
            .emit(&mut self.fragment, false, 0..0, &mut self.log)
    }
}

fn section(name: &str, uninit: bool) -> Step {
    Step::Section {
        name: name.into(),
        attributes: Attributes {
            uninit,
            ..Attributes::default()
        },
    }
}

#[test]
fn displaced_bytes_are_stored_in_place() {
    let mut fixture = Fixture::new("", Dialect::Native);
    fixture.emit([Step::Org(0x8000)], &[1]).unwrap();
    fixture
        .emit(
            [Step::Displace {
                address: Value::number(0xC000),
                page: None,
            }],
            &[2, 3],
        )
        .unwrap();
    assert_eq!(
        [
            fixture.emitter.here(),
            fixture.emitter.sections.stored_here()
        ],
        [0xC002, 0x8003].map(Value::number)
    );
    let mut unit = Unit::default();
    fixture.emitter.fill_in(&mut unit);
    let displacement = &unit.records.displacements[0];
    assert_eq!(
        (displacement.bytes.clone(), displacement.runs_at),
        (1..3, Value::number(0xC000))
    );
}

#[test]
fn a_section_goes_on_where_it_was_left() {
    let mut fixture = Fixture::new("", Dialect::Native);
    fixture.emit([section("code", false)], &[1, 2]).unwrap();
    assert!(
        fixture
            .emit([section("room", true)], &[3])
            .unwrap_err()
            .message
            .contains("`uninit`")
    );
    fixture
        .fragment
        .push(Field::Word, Value::node(0), 0..0, &mut fixture.log);
    fixture.emit([section("code", false)], &[]).unwrap();
    assert_eq!(
        fixture.emitter.here(),
        Value {
            base: Base::Section(1),
            offset: 4
        }
    );
    assert_eq!(fixture.emitter.sections.current().patches[0].offset, 2);
}

#[test]
fn a_full_slot_turns_to_the_next_page() {
    let mut fixture = Fixture::new("", Dialect::Sjasmplus);
    let device = Device::new("PAGED", Paging::new(0x4000, 8, &[]).unwrap());
    let slot = Slot {
        page: 5,
        guard: Guard::NextPage,
    };
    fixture
        .emit(
            [
                Step::ChooseDevice(Some(device), "PAGED".into(), Value::ZERO),
                Step::Map(3, slot),
                Step::Org(0xFFFF),
            ],
            &[1, 2],
        )
        .unwrap();
    let here = fixture.emitter.here();
    assert_eq!(
        (here, fixture.emitter.page_of(here)),
        (Value::number(0xC001), Some(6))
    );
}
