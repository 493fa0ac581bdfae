//! Pool operations, against a model made of two plain lists.

#![no_main]

use arbitrary::Arbitrary;
use camwheel_lab::fuzzing::{Handle, PoolOperation};
use camwheel_runtime::{Context, Field, Ref, Shape, Slot, World, state_words};
use camwheel_vm::{FIRST_FIELD, SlotMask};

const MARK: Field<i32> = Field::at(FIRST_FIELD);

#[derive(Arbitrary, Debug)]
enum Step {
    Operation(PoolOperation),
    Write(Handle, i32),
}

#[derive(Clone, Copy, Default)]
struct Contents {
    generation: u16,
    kind: u16,
    mark: i32,
}

struct Model {
    slots: Vec<Contents>,
    live: Vec<u16>,
    /// The next to be used is last.
    free: Vec<u16>,
    quota: usize,
    mask: SlotMask,
}

impl Model {
    fn new(capacity: u16) -> Self {
        Self {
            slots: vec![Contents::default(); capacity.into()],
            live: Vec::new(),
            free: (0..capacity).rev().collect(),
            quota: capacity.into(),
            mask: SlotMask::of(capacity),
        }
    }

    fn contents(&mut self, id: Ref) -> Option<&mut Contents> {
        self.slots.get_mut(usize::from(self.mask.slot(id)?.0))
    }

    fn id(&self, slot: u16) -> Ref {
        Ref::new(Slot(slot), self.slots[usize::from(slot)].generation)
    }

    fn spawn(&mut self, kind: u16) -> Option<Ref> {
        let slot = self.free.pop_if(|_| self.live.len() < self.quota)?;
        let id = self.id(slot);
        *self.contents(id)? =
            Contents { generation: self.slots[usize::from(slot)].generation, kind, mark: 0 };
        self.live.push(slot);
        Some(id)
    }

    fn release(&mut self, id: Ref) -> Option<Ref> {
        let position = self.live.iter().position(|&slot| self.mask.slot(id) == Some(Slot(slot)))?;
        self.free.push(self.live.swap_remove(position));
        let contents = self.contents(id)?;
        *contents = Contents { generation: contents.generation + 1, ..Contents::default() };
        Some(id)
    }

    fn apply(&mut self, operation: PoolOperation, issued: &[Ref]) -> Option<Ref> {
        match operation {
            PoolOperation::Spawn(kind) => self.spawn(kind),
            PoolOperation::Release(handle) => self.release(handle.resolve(issued)),
            PoolOperation::Quota(most_alive) => {
                self.quota = most_alive.into();
                None
            }
        }
    }

    fn compare(&self, world: &World<'_>, issued: &[Ref]) {
        let pool = world.pool();
        let live: Vec<Ref> = self.live.iter().map(|&slot| self.id(slot)).collect();
        assert_eq!(pool.check(), Ok(()));
        assert_eq!(Vec::from_iter(pool.live().map(|entity| entity.id())), live);
        assert!(pool.free().map(|slot| slot.0).eq(self.free.iter().rev().copied()));
        for (slot, contents) in (0..).zip(&self.slots) {
            let entity = pool.entity(self.id(slot)).unwrap();
            assert_eq!((entity.kind(), entity.get(MARK)), (contents.kind, contents.mark));
        }
        assert!(issued.iter().all(|id| pool.is_alive(*id) == live.contains(id)));
    }
}

fn check(capacity: u16, steps: Vec<Step>) {
    let shape = Shape::new(capacity, (FIRST_FIELD + 1).into(), 0);
    let mut words = vec![0; state_words(shape)];
    let world = World::new(shape, &mut words).unwrap();
    let mut nobody = ();
    let (mut context, mut model) = (Context::new(&world, &mut nobody), Model::new(capacity));
    let mut issued = Vec::new();
    for step in steps {
        match step {
            Step::Operation(operation) => {
                let expected = model.apply(operation, &issued);
                assert_eq!(operation.apply(&mut context, &mut issued), expected);
            }
            Step::Write(handle, mark) => {
                let id = handle.resolve(&issued);
                assert_eq!(
                    context.entity(id).ok().map(|entity| entity.set(MARK, mark)),
                    model.contents(id).map(|contents| contents.mark = mark)
                );
            }
        }
        model.compare(&world, &issued);
    }
}

libfuzzer_sys::fuzz_target!(|case: (u8, Vec<Step>)| check(1 + u16::from(case.0 % 12), case.1));
