//! The profiler: every T-state is charged to a node in a tree of calls.
//!
//! A shadow stack follows calls and returns. Z80 code also jumps and falls from one routine into
//! another; while PC is outside the routine that was called, time goes to a child of its node.

mod report;
mod routines;

use std::collections::HashMap;

pub use report::{Profile, Routine};

use zxkit_zx_model::Paging;
use zxkit_zx_model::memory::RAM_START;

use crate::Symbols;
use routines::{RoutineId, Routines, UNLABELLED};

type NodeId = u32;

const ROOT: NodeId = 0;
/// Beyond these the tree stops growing, and deeper calls are charged to what is there.
const MOST_NODES: usize = 1 << 20;
const MOST_FRAMES: usize = 512;
/// SP that jumps farther than this has moved to another stack, or is walking a table.
const STACK_REACH: u16 = 1024;

/// What a step of the CPU can mean for the stack.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Interrupt,
    Halt,
    Call,
    Return,
    LoadSp,
    Other,
}

impl Activity {
    #[inline(always)]
    pub(crate) fn of_instruction(first: u8, second: u8) -> Self {
        static UNPREFIXED: [Activity; 256] = {
            let mut table = [Activity::Other; 256];
            let mut condition = 0;
            while condition < 8 {
                table[0xC0 + 8 * condition] = Activity::Return;
                table[0xC4 + 8 * condition] = Activity::Call;
                table[0xC7 + 8 * condition] = Activity::Call; // rst
                condition += 1;
            }
            table[0xCD] = Activity::Call;
            table[0xC9] = Activity::Return;
            table[0xE9] = Activity::Return; // jp (hl), when the address has been popped
            table[0x31] = Activity::LoadSp;
            table[0xF9] = Activity::LoadSp;
            table
        };
        match (first, second) {
            (0xED, 0x7B) => Self::LoadSp,
            (0xED, _) if second & 0xC7 == 0x45 => Self::Return,
            (0xDD | 0xFD, opcode) | (opcode, _) => UNPREFIXED[usize::from(opcode)],
        }
    }
}

/// One step of the CPU.
pub(crate) struct Sample {
    pub activity: Activity,
    pub pc: u16,
    pub sp: u16,
    pub next_pc: u16,
    pub next_sp: u16,
    pub tstates: u64,
    pub contention: u64,
}

#[derive(Clone)]
struct Node {
    parent: NodeId,
    routine: RoutineId,
    tstates: u64,
    contention: u64,
}

#[derive(Clone, Copy)]
struct Frame {
    node: NodeId,
    /// Where the return address lies.
    slot: u16,
}

#[derive(Clone)]
pub(crate) struct Profiler {
    routines: Routines,
    nodes: Vec<Node>,
    children: HashMap<(NodeId, RoutineId), NodeId>,
    frames: Vec<Frame>,
    /// The node last charged, with the frame's node and the routine that led to it.
    current: (NodeId, RoutineId, NodeId),
    /// No call or return has happened since `current` was found.
    settled: bool,
    /// Executions and T-states at each address.
    addresses: Vec<(u64, u64)>,
    halted: u64,
    stack: Stack,
}

/// The extent of the stack that calls are made on.
#[derive(Clone, Default)]
struct Stack {
    top: Option<u16>,
    /// SP has been loaded, and no call has yet shown that it points at a stack.
    in_doubt: bool,
    /// SP before and after that load.
    left_at: u16,
    loaded: u16,
    deepest: u16,
    lowest: u16,
}

impl Stack {
    fn follow(&mut self, sample: &Sample, called: bool) {
        let near = |a: u16, b: u16| a.wrapping_sub(b).min(b.wrapping_sub(a)) < STACK_REACH;
        let top = self.top.get_or_insert(sample.sp);
        if sample.activity == Activity::LoadSp {
            if !self.in_doubt {
                self.left_at = sample.sp;
            }
            self.loaded = sample.next_sp;
            self.in_doubt = !near(self.loaded, self.left_at) && !near(self.loaded, *top);
        } else if self.in_doubt && called {
            (*top, self.in_doubt) = (self.loaded, false);
        }
        if !self.in_doubt {
            let depth = top.wrapping_sub(sample.next_sp);
            if (depth as i16) < 0 {
                *top = sample.next_sp;
            } else if depth > self.deepest {
                (self.deepest, self.lowest) = (depth, sample.next_sp);
            }
        }
    }
}

impl Profiler {
    pub fn new(symbols: &Symbols) -> Self {
        Self {
            routines: Routines::new(symbols),
            nodes: vec![Node {
                parent: ROOT,
                routine: UNLABELLED,
                tstates: 0,
                contention: 0,
            }],
            children: HashMap::new(),
            frames: Vec::new(),
            current: (ROOT, UNLABELLED, ROOT),
            settled: false,
            addresses: vec![(0, 0); 0x10000],
            halted: 0,
            stack: Stack::default(),
        }
    }

    /// To be called when the paging may have changed.
    #[inline(always)]
    pub fn set_paging(&mut self, paging: Paging) {
        self.routines.set_paging(paging);
    }

    /// Notes a call that the host makes.
    pub fn enter_from_outside(&mut self, address: u16, sp: u16) {
        self.frames.clear();
        self.settled = false;
        (self.stack.top, self.stack.in_doubt) = (Some(sp.wrapping_add(2)), false);
        self.enter(ROOT, address, sp);
    }

    #[inline(always)]
    pub fn record(&mut self, sample: &Sample) {
        // Most instructions leave the stack alone and stay within the routine last charged.
        let routine = self.routines.at(sample.pc);
        if sample.activity == Activity::Other
            && sample.sp == sample.next_sp
            && self.settled
            && routine == self.current.1
            && routine == self.routines.at(sample.next_pc)
        {
            self.charge(self.current.2, sample.pc, 1, sample);
        } else {
            self.record_in_full(sample);
            self.settled = self.current.0 == self.called_node();
        }
    }

    #[inline(always)]
    fn charge(&mut self, node: NodeId, address: u16, executions: u64, sample: &Sample) {
        let (node, address) = (
            &mut self.nodes[node as usize],
            &mut self.addresses[usize::from(address)],
        );
        node.tstates += sample.tstates;
        node.contention += sample.contention;
        address.0 += executions;
        address.1 += sample.tstates;
    }

    fn called_node(&self) -> NodeId {
        self.frames.last().map_or(ROOT, |frame| frame.node)
    }

    #[inline(never)]
    fn record_in_full(&mut self, sample: &Sample) {
        let called = match sample.activity {
            Activity::Interrupt => true,
            Activity::Call => sample.next_sp == sample.sp.wrapping_sub(2),
            _ => false,
        };
        self.stack.follow(sample, called);
        let (address, executions) = match sample.activity {
            // A handler is nobody's callee, so its time stays out of what it interrupts.
            Activity::Interrupt => {
                self.enter(ROOT, sample.next_pc, sample.next_sp);
                (sample.next_pc, 0)
            }
            Activity::Halt => {
                self.halted += sample.tstates;
                (sample.pc.wrapping_sub(1), 0)
            }
            _ => (sample.pc, 1),
        };
        let node = self.node_at(address);
        self.charge(node, address, executions, sample);

        match sample.activity {
            Activity::Interrupt | Activity::Halt => {}
            Activity::Call if called => {
                let unwound = self.unwind(sample.sp);
                let caller = if unwound { self.node_at(address) } else { node };
                self.enter(caller, sample.next_pc, sample.next_sp);
            }
            Activity::Return if self.unwind(sample.next_sp) => {}
            // An imitated ROM routine returns without executing a `ret`.
            _ if sample.pc < RAM_START
                && sample.next_pc >= RAM_START
                && self.unwind(sample.next_sp) => {}
            _ => self.follow_jump(sample),
        }
    }

    /// Drops the frames whose return addresses are no longer on the stack.
    fn unwind(&mut self, sp: u16) -> bool {
        let popped = |frame: &mut Frame| (1..STACK_REACH).contains(&sp.wrapping_sub(frame.slot));
        let before = self.frames.len();
        while self.frames.pop_if(popped).is_some() {}
        self.frames.len() < before
    }

    /// Counts a jump or fall into another routine as a call of it.
    fn follow_jump(&mut self, sample: &Sample) {
        let from = self.routines.at(sample.pc);
        let to = self.routines.at(sample.next_pc);
        if from == to {
            return;
        }
        let start = self.routines.entries[to as usize].start;
        if start == sample.next_pc {
            self.routines.entries[to as usize].calls += 1;
        } else if sample.pc < start && sample.next_pc.wrapping_sub(sample.pc) <= 4 {
            // The label is inside an instruction: it names an operand that the code modifies.
            self.routines.absorb(to, from);
        }
    }

    fn enter(&mut self, caller: NodeId, address: u16, slot: u16) {
        let routine = match self.routines.at(address) {
            UNLABELLED => self.routines.name_by_address(address),
            routine => routine,
        };
        // A call to a local label is part of its routine.
        let local = routine == self.nodes[caller as usize].routine
            && address != self.routines.entries[routine as usize].start;
        self.routines.entries[routine as usize].calls += u64::from(!local);
        if self.frames.len() == MOST_FRAMES {
            self.frames.clear();
        }
        let node = if local {
            caller
        } else {
            self.child(caller, routine)
        };
        self.frames.push(Frame { node, slot });
    }

    /// The node to charge for an instruction.
    fn node_at(&mut self, address: u16) -> NodeId {
        let called = self.called_node();
        let routine = self.routines.at(address);
        if (called, routine) != (self.current.0, self.current.1) {
            let within = routine == UNLABELLED || routine == self.nodes[called as usize].routine;
            let node = if within {
                called
            } else {
                self.child(called, routine)
            };
            self.current = (called, routine, node);
        }
        self.current.2
    }

    fn child(&mut self, parent: NodeId, routine: RoutineId) -> NodeId {
        if let Some(&node) = self.children.get(&(parent, routine)) {
            return node;
        }
        if self.nodes.len() >= MOST_NODES && parent != ROOT {
            return self.child(ROOT, routine);
        }
        let node = self.nodes.len() as NodeId;
        self.nodes.push(Node {
            parent,
            routine,
            tstates: 0,
            contention: 0,
        });
        self.children.insert((parent, routine), node);
        node
    }
}
