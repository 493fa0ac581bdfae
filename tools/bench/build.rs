//! Compiles the workloads and generates their bindings and native code, as an embedder's build would.

use std::{env, error::Error, fs, path::Path};

use camwheel_compiler::{FileResolver, Source, bindings, compile};

const SSA_INTERFACE: &str = "../../runtime/src/ssa/interface.ctl";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=workloads");
    println!("cargo::rerun-if-changed={SSA_INTERFACE}");
    let out = env::var("OUT_DIR")?;
    let mut resolver = FileResolver::new().with_module("ssa", fs::read_to_string(SSA_INTERFACE)?);
    for &(name, text) in camwheel_corpus::MODULES {
        resolver = resolver.with_module(name, text);
    }
    fs::write(Path::new(&out).join("ssa.rs"), bindings(Source::read(SSA_INTERFACE)?, &resolver)?)?;
    let read = |name: &str| Source::read(format!("workloads/{name}.ctl"));
    fs::write(Path::new(&out).join("interface.rs"), bindings(read("interface")?, &resolver)?)?;
    for name in ["tick", "swarm", "enemy", "loop", "projectiles", "scripts"] {
        let translation = camwheel_native::translate(&compile(read(name)?, &resolver)?.image)?;
        fs::write(Path::new(&out).join(name).with_extension("rs"), translation)?;
    }
    Ok(())
}
