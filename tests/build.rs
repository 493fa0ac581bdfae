//! Generates the bindings and images that the embedding tests host.

use std::{env, error::Error, fs, path::Path};

use camwheel_compiler::{
    BindingOptions, Budget, FileResolver, Program, Source, bindings, compile, image_constants,
    strip, verified_program,
};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=embedding");
    let (out, resolver) = (env::var("OUT_DIR")?, FileResolver::new());
    let out = Path::new(&out);

    let interface = bindings(Source::read("embedding/arena.ctl")?, &resolver)?;
    let image = compile(Source::read("embedding/gallery.ctl")?, &resolver)?.image;
    fs::write(out.join("arena.rs"), interface + &image_constants(&image)?)?;
    fs::write(out.join("gallery.cwi"), &image)?;

    let budget = Budget { update_instructions: 50, ..Budget::UNLIMITED };
    let stripped = strip(&Program::load(&image, &budget)?);
    fs::write(out.join("verified.rs"), verified_program(&stripped, &budget)?)?;

    let image = compile(Source::read("embedding/gallery.ctl")?, &resolver)?.image;
    fs::write(out.join("gallery.rs"), camwheel_native::translate(&image)?)?;

    let walkers = compile(Source::read("embedding/walkers.ctl")?, &resolver)?.image;
    let grown = bindings(Source::read("embedding/grown.ctl")?, &resolver)?;
    fs::write(out.join("grown.rs"), grown + &image_constants(&walkers)?)?;
    fs::write(out.join("walkers.rs"), camwheel_native::translate(&walkers)?)?;
    fs::write(out.join("walkers.cwi"), walkers)?;

    let scripted = compile(Source::read("embedding/scripted.ctl")?, &resolver)?.image;
    let code = image_constants(&scripted)? + &camwheel_native::translate(&scripted)?;
    fs::write(out.join("scripted.rs"), code)?;

    let options = BindingOptions::new().with_runtime_path("crate::embedding::renamed_runtime");
    for name in ["wide", "awkward", "empty", "young", "towers"] {
        let source = Source::read(format!("embedding/{name}.ctl"))?;
        fs::write(out.join(name).with_extension("rs"), options.bindings(source, &resolver)?)?;
    }
    Ok(())
}
