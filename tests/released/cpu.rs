use zxkit_z80_emu::{Bus, Cpu, Registers, cpm, flag};

/// A bus with every method that the release had.
struct Ram(Vec<u8>);

impl Bus for Ram {
    fn read(&mut self, address: u16, clock: &mut u64) -> u8 {
        *clock += 3;
        self.0[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8, clock: &mut u64) {
        *clock += 3;
        self.0[usize::from(address)] = value;
    }

    fn fetch(&mut self, address: u16, clock: &mut u64) -> u8 {
        *clock += 1;
        self.read(address, clock)
    }

    fn idle(&mut self, _: u16, tstates: u8, clock: &mut u64) {
        *clock += u64::from(tstates);
    }

    fn input(&mut self, _: u16, _: &mut u64) -> u8 {
        0xFF
    }

    fn output(&mut self, _: u16, _: u8, _: &mut u64) {}

    fn stops_at(&self, _: u16) -> bool {
        false
    }

    fn pushed(&mut self, _: u16) {}
}

#[test]
fn the_cpu_runs_on_a_bus_of_ones_own() {
    let (mut cpu, mut ram) = (Cpu::new(), Ram(vec![0; 0x10000]));
    ram.0[0x100..0x103].copy_from_slice(&[0xAF, 0xFB, 0x76]); // xor a : ei : halt
    cpu.registers = Registers {
        a: 1,
        f: 0,
        b: 0,
        c: 0,
        d: 0,
        e: 0,
        h: 0,
        l: 0,
        ixh: 0,
        ixl: 0,
        iyh: 0,
        iyl: 0,
        i: 0,
        r: 0,
        af_alt: 0,
        bc_alt: 0,
        de_alt: 0,
        hl_alt: 0,
        pc: 0,
        sp: 0x8000,
        memptr: 0,
        im: 1,
        iff1: false,
        iff2: false,
    };
    cpu.jump(0x100);
    cpu.step(&mut ram);
    assert_eq!((cpu.clock, cpu.q()), (4, flag::Z | flag::PV));
    assert!(cpu.registers.zero() && !cpu.registers.carry() && !cpu.accepts_interrupt());
    assert_eq!(
        flag::C | flag::N | flag::X | flag::H | flag::Y | flag::S,
        !cpu.q()
    );
    cpu.set_flags_computed(false);
    cpu.run(&mut ram, 12);
    cpu.skip_halt(100);
    assert!(cpu.halted && cpu.clock == 100 && cpu.interrupt(&mut ram, 0xFF));
    assert!(cpu.non_maskable_interrupt(&mut ram) && cpu.registers.pc == 0x66);
}

#[test]
fn register_pairs_are_read_and_set() {
    let mut registers = Registers::default();
    registers.set_af(1);
    registers.set_bc(2);
    registers.set_de(3);
    registers.set_hl(4);
    registers.set_ix(5);
    registers.set_iy(6);
    let pairs = [
        Registers::af,
        Registers::bc,
        Registers::de,
        Registers::hl,
        Registers::ix,
        Registers::iy,
    ];
    assert_eq!(pairs.map(|pair| pair(&registers)), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn a_cpm_program_echoes_its_input() {
    let mut machine = cpm::Machine::new(&[0x0E, 1, 0xCD, 5, 0, 0xC3, 0, 0]).unwrap();
    machine.type_input(b"x");
    assert!(machine.run(1000).unwrap());
    assert_eq!(
        (machine.take_output(), machine.cpu().registers.a),
        (b"x".to_vec(), b'x')
    );
    assert!(matches!(cpm::Machine::new(&[]), Err(cpm::Error::Empty)));
}
