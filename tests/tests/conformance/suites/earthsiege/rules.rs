//! The generator, the accumulator and power.

use camwheel_runtime::earthsiege::{Flags, Power, Random, Shields, accumulate};
use camwheel_tests::Result;
use serde_json::{Value, json};

use super::field;
use crate::Case;

pub fn random(Case { input, .. }: &Case) -> Result<Value> {
    let mut random = match input.get("state") {
        Some(state) => {
            let words = field::<Vec<u16>>(state, "words")?.as_slice().try_into()?;
            Random::from_state(words, field(state, "read")?, field(state, "write")?)
                .ok_or("bad state")?
        }
        None => Random::new(field(input, "warmup")?),
    };
    let values =
        Vec::from_iter(field::<Vec<Value>>(input, "calls")?.iter().map(
            |call| match call.as_i64() {
                Some(limit) => random.below(limit as i16) as u16,
                None => random.draw(),
            },
        ));
    let (words, read, write) = random.state();
    Ok(
        json!({ "values": values, "state": { "words": words.as_slice(), "read": read, "write": write } }),
    )
}

pub fn accumulator(Case { input, .. }: &Case) -> Result<Value> {
    let mut damage = field(input, "damage")?;
    let outcome = accumulate(&mut damage, field(input, "capacity")?, field(input, "amount")?);
    Ok(json!({ "damage": damage, "amount": outcome.amount, "exhausted": outcome.exhausted }))
}

pub fn power(Case { input, .. }: &Case) -> Result<Value> {
    let mut flags = Flags::empty();
    flags.set(Flags::REACTOR_LIGHT, field(input, "reactor_light")?);
    flags.set(Flags::REACTOR_HEAVY, field(input, "reactor_heavy")?);
    let mut power = Power { reserve: field(input, "reserve")?, balance: field(input, "balance")? };
    let mut shields = Shields { front: field(input, "front")?, rear: field(input, "rear")? };
    let income = i32::from(Power::generation(flags, field(input, "ratio")?))
        - field::<i32>(input, "weapon_draw")?;
    power.update(&mut shields, field(input, "capacity")?, income);
    Ok(json!({ "reserve": power.reserve, "front": shields.front, "rear": shields.rear }))
}
