//! The pool's two orders, through the calls that bytecode and intrinsics make.

use camwheel_runtime::{Context, Ref, Schedule, Shape, Slot, World, state_words};
use camwheel_tests::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Case;

const SHAPE: Shape = {
    let mut shape = Shape::new(100, 3, 0);
    shape.schedule = Schedule::SwapLast;
    shape
};

#[derive(Deserialize)]
struct Input {
    prefill: u32,
    ops: Vec<Vec<Value>>,
}

pub fn run(case: &Case) -> Result<Value> {
    let input: Input = case.input()?;
    let mut words = [0; state_words(SHAPE)];
    let world = World::new(SHAPE, &mut words).ok_or("too few words")?;
    let mut nobody = ();
    let mut context = Context::new(&world, &mut nobody);
    (0..input.prefill).for_each(|_| _ = context.spawn(1));
    let mut results = Vec::new();
    for op in &input.ops {
        results.push(match op.as_slice() {
            [name] if name == "alloc" => json!(context.spawn(1).map(|entity| entity.slot().0)),
            // A number too large for a slot is no ref at all.
            [name, slot] if name == "release" => {
                let entity =
                    u16::deserialize(slot).map_or(Ref::NONE, |slot| Ref::new(Slot(slot), 0));
                json!(context.release(entity).is_ok())
            }
            _ => return Err(format!("unknown op {op:?}").into()),
        });
    }
    let active: Vec<u16> = world.pool().live().map(|entity| entity.slot().0).collect();
    let free: Vec<u16> = world.pool().free().map(|slot| slot.0).collect();
    Ok(json!({ "results": results, "active": active, "free": free }))
}
