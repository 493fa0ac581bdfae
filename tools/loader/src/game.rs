//! One run of a C game, with state of its own.

use std::{
    cell::RefCell,
    collections::BTreeSet,
    marker::PhantomData,
    mem,
    sync::{Mutex, PoisonError},
};

use camwheel_abi::{Description, Handle, Hook, Host, Memory, Owner, camwheel_attach};
use camwheel_runtime::{
    Context, Failure, Fault, Frame, Game, Interface, IntrinsicId, Observer, Program, World,
};

use crate::{
    crash::{self, Visit},
    services::{SERVICES, Sheet},
};

/// The most state that a host may have. Every frame hashes all of it.
const MOST_STATE_BYTES: usize = 64 << 20;

static OWNER: Owner = Owner { keep: |_, reason| intern(reason), watch };

/// Faults and tables name things by `&'static str`. Each different text is kept once.
pub fn intern(text: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    kept.get(text).copied().unwrap_or_else(|| {
        let text = &*String::from(text).leak();
        kept.insert(text);
        text
    })
}

fn watch(handle: &Handle, callback: Option<&'static str>) {
    let frame = || handle.world().map_or(0, World::frame);
    crash::note(callback.map(|name| Visit::Callback { name, frame: frame() }));
}

/// What a `camwheel *` points to in the tools.
#[repr(C)]
pub struct Guest {
    /// First, so that one pointer serves for both.
    pub handle: Handle,
    /// What `draw` or `report` has given so far, while one is running.
    pub sheet: RefCell<Option<Sheet>>,
}

/// A unit of memory that is aligned for any C type.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Block([u8; 64]);

fn blocks(bytes: usize) -> Vec<Block> {
    vec![Block([0; _]); bytes.div_ceil(size_of::<Block>())]
}

/// A C game that is being played.
pub struct CGame<'a> {
    host: Host,
    /// These two are only kept in place, on the heap, for the pointers into them.
    guest: Vec<Guest>,
    _memory: [Vec<Block>; 2],
    program: PhantomData<Program<'a>>,
}

impl<'a> CGame<'a> {
    /// Joins a host to a program, or says why they do not fit.
    pub(crate) fn new(
        description: &'static Description,
        program: Program<'a>,
    ) -> Result<Self, String> {
        let state_bytes = description.state_bytes;
        if state_bytes > MOST_STATE_BYTES {
            return Err(format!(
                "its state of {state_bytes} bytes passes the limit of {MOST_STATE_BYTES}"
            ));
        }
        let (mut tables, mut state) = (blocks(Handle::table_bytes(&program)), blocks(state_bytes));
        // SAFETY: the memory has the sizes that were asked for. It, and the program, last as long as this game, and
        // nothing that is borrowed from either leaves it for longer.
        unsafe {
            let program = mem::transmute::<Program<'a>, Program<'static>>(program);
            let mut handle = Handle::new(program, &mut Memory(tables.as_mut_ptr().cast()), &OWNER);
            handle.services = (&raw const SERVICES).cast();
            if !camwheel_attach(Some(&handle), Some(description), state.as_mut_ptr().cast()) {
                return Err(handle.with_error(str::to_owned));
            }
            let guest = vec![Guest { handle, sheet: RefCell::new(None) }];
            let host = Host::new(guest.as_ptr().cast());
            Ok(Self { host, guest, _memory: [tables, state], program: PhantomData })
        }
    }

    /// Calls `draw` or `report`, and gives what it has put on the sheet.
    pub(crate) fn fill(
        &self,
        name: &'static str,
        hook: Hook,
        world: &World<'_>,
    ) -> Result<Sheet, String> {
        let Guest { handle, sheet } = &self.guest[0];
        sheet.replace(Some(Sheet::default()));
        // SAFETY: C gave this function for this argument.
        let shown = handle.show(name, world, || unsafe { hook(self.guest.as_ptr().cast()) });
        let filled = sheet.take().unwrap_or_default();
        shown.map(|()| filled).map_err(|failure| failure.to_string())
    }
}

impl Game for CGame<'_> {
    fn interface(&self) -> Interface<'static> {
        self.host.interface()
    }

    fn call(&mut self, intrinsic: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        self.host.call(intrinsic, context)
    }

    fn start(&mut self, frame: &mut Frame<'_, impl Observer>) -> Result<(), Failure> {
        self.host.start(frame)
    }

    fn play(&mut self, frame: &mut Frame<'_, impl Observer>) -> Result<(), Failure> {
        self.host.play(frame)
    }

    fn encode(&self, write: &mut impl FnMut(i32)) {
        self.host.encode(write);
    }

    fn decode(&mut self, words: &mut impl Iterator<Item = i32>) -> bool {
        self.host.decode(words)
    }
}
