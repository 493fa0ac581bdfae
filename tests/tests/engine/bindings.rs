//! The games' committed bindings are what their interfaces generate today.

use std::fs;

use camwheel_compiler::{BindingOptions, FileResolver, Source, compile};
use camwheel_runtime::{Budget, Program, ssa};
use camwheel_tests::{assert_fresh, workspace_path};

#[test]
fn serious_sams_bindings_are_fresh() {
    let text = fs::read_to_string(workspace_path("runtime/src/ssa/interface.ctl")).unwrap();
    let (source, resolver) = (Source::new("interface.ctl", text), FileResolver::new());
    let bindings = BindingOptions::new()
        .with_runtime_path("crate")
        .bindings(source.clone(), &resolver)
        .unwrap();
    assert_fresh("runtime/src/ssa/bindings.rs", &bindings);

    let image = compile(source, &resolver).unwrap().image;
    assert_eq!(
        Program::load(&image, &Budget::UNLIMITED).unwrap().image().shape,
        ssa::INTERFACE_SHAPE
    );
}
