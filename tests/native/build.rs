//! Translates the images that the tests run, since native code must be compiled before it can be tried.

use std::{env, fs, path::Path};

use camwheel_compiler::{FileResolver, Source, assemble, compile};
use camwheel_tests::generated::{Case, seeds};
use camwheel_tests::{Result, mutants};

const GENERATED_PROGRAMS: u64 = 40;
/// One mutant in this many is translated.
const MUTANT_SPACING: usize = 25;
const MUTANT_TRIES_PER_PROGRAM: usize = 50;
const WAITS: usize = 250;
const CASES: usize = 1200;

type Named = (String, Vec<u8>);

fn main() -> Result {
    println!("cargo::rerun-if-changed=programs");
    println!("cargo::rerun-if-env-changed=CAMWHEEL_CASES");
    println!("cargo::rerun-if-env-changed=CAMWHEEL_SEED");
    let generated = seeds(GENERATED_PROGRAMS)
        .map(|seed| compiled(&format!("seed_{seed}"), Case::of_seed(seed).to_string()))
        .collect::<Result<Vec<_>>>()?;

    let tries = generated.len() * MUTANT_TRIES_PER_PROGRAM;
    let mutants = (mutants::ancestors().into_iter())
        .flat_map(|ancestor| mutants::mutants(&ancestor, tries))
        .step_by(MUTANT_SPACING)
        .zip(0..)
        .map(|(image, number)| (format!("mutant_{number}"), image));

    let mut awkward = vec![compiled("deep", deep())?, compiled("wide", wide())?];
    awkward.push(compiled("faults", include_str!("programs/faults.ctl").to_owned())?);
    awkward.push(compiled("names", include_str!("programs/names.ctl").to_owned())?);
    awkward.push(compiled("goals", include_str!("programs/goals.ctl").to_owned())?);
    awkward.push(compiled("constructs", include_str!("programs/constructs.ctl").to_owned())?);
    for schedule in ["fair", "swap_last", "oldest_first", "by_slot"] {
        let brawl = include_str!("programs/brawl.ctl");
        awkward.push(compiled(
            &format!("brawl_{schedule}"),
            format!("schedule {schedule};\n{brawl}"),
        )?);
    }
    awkward.push(compiled("kinds", include_str!("programs/kinds.ctl").to_owned())?);
    awkward.push(compiled("scripts", include_str!("programs/scripts.ctl").to_owned())?);
    awkward.push(("registers".to_owned(), assemble(Source::read("programs/registers.asm")?)?));

    let text = [
        group("GENERATED", generated)?,
        group("MUTANTS", mutants.collect())?,
        group("AWKWARD", awkward)?,
    ];
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("subjects.rs"), text.concat())?)
}

fn compiled(name: &str, text: String) -> Result<Named> {
    Ok((name.to_owned(), compile(Source::new(name, text), &FileResolver::new())?.image))
}

/// A module for each image, and a list of them all.
fn group(list: &str, images: Vec<Named>) -> Result<String> {
    let (mut modules, mut subjects) = (String::new(), String::new());
    for (name, image) in images {
        modules += &format!("pub mod {name} {{\n{}}}\n", camwheel_native::translate(&image)?);
        subjects +=
            &format!("Subject::new({name:?}, {name}::IMAGE, |run| native(run, {name}::Native)),\n");
    }
    Ok(format!("{modules}pub static {list}: &[Subject] = &[\n{subjects}];\n"))
}

/// A state with very many places to go on from.
fn deep() -> String {
    let waits = (0..WAITS).map(|n| format!("total ^= {n}; if random(9) == 0 {{ wait 1; }} "));
    format!(
        "global total: i32; start {{ let _ = spawn(Deep); }}
         controller Deep {{ state Only {{ {} }} }}",
        String::from_iter(waits)
    )
}

/// Switches with very many cases, one of them in a loop that they leave in every way.
fn wide() -> String {
    let arms = |ending: [&str; 4]| {
        let arm = |n: usize| format!("{n} => {{ total += {}; {} }} ", n * n, ending[n % 4]);
        format!(
            "match random({CASES} + 9) {{ {} _ => {{ total /= 2; }} }}",
            String::from_iter((0..CASES).map(arm))
        )
    };
    format!(
        "global total: i32; start {{ for i in 0..20 {{ let _ = spawn(Wide); }} }}
         controller Wide {{ state Only {{ for i in 0..5 {{ {} total ^= i; }} {} total *= 3; }} }}",
        arms(["", "", "continue;", "break;"]),
        arms(["", "", "", "goto Only;"])
    )
}
