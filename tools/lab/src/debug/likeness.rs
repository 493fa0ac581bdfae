//! Whether a program that has been compiled again still makes the run that was asked for.

use camwheel_runtime::{ValueType, World};

use crate::{
    error::Result,
    program::{Legend, Variable},
    run::{Plan, Run, Storage},
};

/// Plays two builds of one source side by side, and gives the first frame in which they differ.
pub fn first_difference(stored: &Plan, rebuilt: &Plan) -> Result<Option<u32>> {
    let (stored_legend, rebuilt_legend) =
        (Legend::of(&stored.program()?)?, Legend::of(&rebuilt.program()?)?);
    let (mut storage, mut other_storage) = (Storage::default(), Storage::default());
    let mut stored = Run::new(stored, &mut storage)?;
    let mut rebuilt = Run::new(rebuilt, &mut other_storage)?;
    loop {
        let outcomes = [stored.advance(&mut ()), rebuilt.advance(&mut ())]
            .map(|ending| ending.map(|ending| ending.outcome()));
        // Two builds reach the limit at different points, and the session will report it.
        if stored.check_limit().is_err() {
            return Ok(None);
        }
        let world = stored.world();
        if outcomes[0] != outcomes[1]
            || declared_words(world, &stored_legend)
                != declared_words(rebuilt.world(), &rebuilt_legend)
        {
            return Ok(Some(world.frame()));
        }
        if stored.ending().is_some() {
            return Ok(None);
        }
    }
}

/// The globals and the entities, without the refs and the waits, which each build stores in its own way.
fn declared_words(world: &World<'_>, legend: &Legend<'_>) -> Vec<i32> {
    let is_plain = |variable: &&Variable<'_>| variable.symbol.value_type != ValueType::Ref;
    let mut words = Vec::new();
    for global in legend.globals.iter().filter(is_plain) {
        words.extend(global.words(world).iter());
    }
    for entity in world.pool().live() {
        words.extend([entity.slot().0, entity.kind(), entity.state().into()].map(i32::from));
        for field in legend.fields_of(entity.kind()).filter(is_plain) {
            words.extend(field.values(entity));
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use camwheel_compiler::{FileResolver, Source, compile};

    use super::*;

    #[test]
    fn it_finds_the_frame_in_which_a_field_first_differs() {
        let plan = |most: u8| {
            let text = format!(
                "entity {{ n: i32 }} start {{ let _ = spawn(A); }}
                controller A {{ state S {{ if self.n < {most} {{ self.n += 1; }} }} }}"
            );
            Plan::new(compile(Source::new("a.ctl", text), &FileResolver::new()).unwrap().image)
        };
        let found = [3, 5].map(|most| first_difference(&plan(3), &plan(most)).unwrap());
        assert_eq!(found, [None, Some(4)]);
    }
}
