//! Compiles the workloads and generates their bindings, as an embedder's build would.

use std::{env, error::Error, fs, path::Path};

use camwheel_compiler::{FileResolver, Source, bindings, compile};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=workloads");
    let (out, resolver) = (env::var("OUT_DIR")?, FileResolver::new());
    let read = |name: &str| Source::read(format!("workloads/{name}.ctl"));
    fs::write(Path::new(&out).join("interface.rs"), bindings(read("interface")?, &resolver)?)?;
    for name in ["tick", "swarm", "enemy", "loop"] {
        fs::write(Path::new(&out).join(name), compile(read(name)?, &resolver)?.image)?;
    }
    Ok(())
}
