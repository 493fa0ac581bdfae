//! A program's bounds, for a person.

use camwheel_lab::{
    console::{Console, HEADING, column_width},
    error::Result,
    program::{Bound, Bounds, FieldSize, Path, PoolLayout},
};

/// How many parts of the frame's bound share a line.
const TERMS_IN_A_ROW: usize = 4;

/// The bounds, any paths that they have, and if asked what fills each slot.
pub fn print(bounds: &Bounds, with_slots: bool, console: &mut dyn Console) -> Result {
    print_bounds(bounds, console)?;
    for pool in bounds.pools.iter().filter(|_| with_slots) {
        print_slot(pool, console)?;
    }
    for (keyword, bound) in bounds.each() {
        let Some((own, called)) = bound.paths.split_first() else { continue };
        let title = format!("costliest path of {}", label(keyword, bound));
        print_path(&title, own, console)?;
        for path in called {
            let times =
                if path.times == 1 { "once".to_owned() } else { format!("{} times", path.times) };
            print_path(&format!("fn {}, counted {times}", path.routine), path, console)?;
        }
    }
    Ok(())
}

fn label(keyword: &str, Bound { name, .. }: &Bound) -> String {
    match keyword {
        "" => name.clone(),
        "invariant" => format!("{keyword} \"{name}\""),
        _ => format!("{keyword} {name}"),
    }
}

fn print_bounds(bounds: &Bounds, console: &mut dyn Console) -> Result {
    let Bounds { state_bytes, stripped_image_bytes, .. } = bounds;
    let rows = Vec::from_iter(bounds.each().map(|(keyword, bound)| (label(keyword, bound), bound)));
    let title = "at most";
    let width = column_width(rows.iter().map(|(label, _)| &**label).chain([title])).unwrap_or(0);
    let columns = "instructions  intrinsic calls  stack bytes";
    writeln!(console, "{HEADING}{title:width$}  {columns}{HEADING:#}")?;
    for (label, bound) in rows {
        writeln!(
            console,
            "{label:width$}  {:>12}  {:>15}  {:>11}",
            bound.max_instructions, bound.max_intrinsic_calls, bound.max_stack_bytes
        )?;
    }
    let frame = bounds.max_frame_instructions;
    let updates = bounds.controllers.iter().filter_map(|bound| {
        let counted = bound.counted_updates.filter(|&counted| counted > 0)?;
        Some(format!("{counted} × {} for {}", bound.max_instructions, bound.name))
    });
    let checks: u64 = bounds.invariants.iter().map(|bound| u64::from(bound.max_instructions)).sum();
    let terms =
        Vec::from_iter(updates.chain((checks > 0).then(|| format!("{checks} for invariants"))));
    writeln!(console, "\n{HEADING}frame{HEADING:#}  at most {frame} instructions")?;
    for row in terms.chunks(TERMS_IN_A_ROW) {
        writeln!(console, "       {}", row.join(", "))?;
    }
    let pools =
        bounds.pools.iter().map(|pool| format!("{} slots of {}", pool.slots, pool.slot_bytes));
    let pools = Vec::from_iter(pools).join(" and ");
    writeln!(console, "{HEADING}state{HEADING:#}  {state_bytes} bytes, with {pools}")?;
    for pool in &bounds.pools {
        let parts = parts(pool).into_iter().map(|(bytes, what, _)| format!("{bytes} for {what}"));
        let name = if pool.name.is_empty() { String::new() } else { format!("in {}: ", pool.name) };
        writeln!(console, "{HEADING}slot{HEADING:#}   {name}{}", Vec::from_iter(parts).join(", "))?;
    }
    writeln!(console, "{HEADING}image{HEADING:#}  {stripped_image_bytes} bytes when stripped")
}

/// What adds up to a slot's bytes, each with its fields.
fn parts(pool: &PoolLayout) -> Vec<(usize, String, &[FieldSize])> {
    let mut parts = vec![
        (pool.built_in_bytes, "built-in words".to_owned(), &[][..]),
        (pool.list_bytes, "lists".to_owned(), &[]),
        (pool.common_bytes, "common fields".to_owned(), &pool.common_fields),
        (pool.goal_bytes, "goals".to_owned(), &[]),
    ];
    if let Some(largest) =
        pool.controllers.iter().find(|it| Some(&it.name) == pool.sized_by.as_ref())
    {
        parts.push((largest.field_bytes, format!("{}'s fields", largest.name), &largest.fields));
        parts.push((largest.wait_bytes, format!("{}'s waits", largest.name), &[]));
    }
    let explained: usize = parts.iter().map(|part| part.0).sum();
    parts.push((pool.slot_bytes.saturating_sub(explained), "unnamed words".to_owned(), &[]));
    parts.retain(|part| part.0 > 0);
    parts
}

fn print_slot(pool: &PoolLayout, console: &mut dyn Console) -> Result {
    let name = if pool.name.is_empty() { "the default pool" } else { &pool.name };
    writeln!(console, "\n{HEADING}a slot of {name}: {} bytes{HEADING:#}", pool.slot_bytes)?;
    for (bytes, what, fields) in parts(pool) {
        writeln!(console, "  {bytes:>4}  {what}")?;
        print_fields(fields, console)?;
    }
    for controller in pool.controllers.iter().filter(|controller| controller.bytes() > 0) {
        let (name, bytes) = (&controller.name, controller.bytes());
        let is_largest = Some(name) == pool.sized_by.as_ref();
        let remark = if is_largest { ", which sets the size" } else { "" };
        writeln!(console, "\n  {HEADING}controller {name} adds {bytes}{remark}{HEADING:#}")?;
        if controller.field_bytes > 0 {
            writeln!(console, "  {:>4}  own fields", controller.field_bytes)?;
            print_fields(if is_largest { &[] } else { &controller.fields }, console)?;
        }
        if controller.wait_bytes > 0 {
            let kept = match controller.wait_bytes / size_of::<i32>() - 1 {
                0 => String::new(),
                1 => " and 1 waiting variable".to_owned(),
                words => format!(" and {words} words of waiting variables"),
            };
            let place = controller.largest_wait.iter().map(|line| format!(", at {line}"));
            let place = String::from_iter(place);
            writeln!(console, "  {:>4}  a countdown{kept}{place}", controller.wait_bytes)?;
            print_fields(&controller.waiting_variables, console)?;
        }
    }
    Ok(())
}

fn print_fields(fields: &[FieldSize], console: &mut dyn Console) -> Result {
    fields.iter().try_for_each(|FieldSize { name, signature, bits }| {
        let size = if bits % 8 == 0 { (bits / 8).to_string() } else { format!("{bits}/8") };
        writeln!(console, "        {size:>4}  {name}: {signature}")
    })
}

fn print_path(title: &str, path: &Path, console: &mut dyn Console) -> Result {
    writeln!(console, "\n{HEADING}{title}: {} instructions{HEADING:#}", path.instructions)?;
    for stretch in &path.stretches {
        let times =
            if stretch.times > 1 { format!("in {} turns", stretch.times) } else { String::new() };
        let place = match &stretch.line {
            Some(line) => line.to_string(),
            None => format!("instruction {}", stretch.instruction),
        };
        let calls = stretch.calls.iter().map(|name| format!("  [calls {name}]"));
        let remarks = String::from_iter(
            calls.chain(stretch.walks_pool.then(|| "  [walks the pool]".to_owned())),
        );
        writeln!(console, "  {:>8} {times:<14} {place}{remarks}", stretch.instructions)?;
    }
    Ok(())
}
