//! The games' committed bindings are what their interfaces generate today.

use std::fs;

use camwheel_compiler::{BindingOptions, FileResolver, Source, compile};
use camwheel_runtime::{Budget, Program, Shape, ssa};
use camwheel_tests::{assert_fresh, workspace_path};

/// Checks a game's bindings, and gives the shape of its interface alone.
fn assert_bindings_are_fresh(game: &str) -> Shape {
    let text = fs::read_to_string(workspace_path(format!("runtime/src/{game}/interface.ctl")));
    let (source, resolver) = (Source::new("interface.ctl", text.unwrap()), FileResolver::new());
    let bindings = BindingOptions::new()
        .with_runtime_path("crate")
        .bindings(source.clone(), &resolver)
        .unwrap();
    assert_fresh(&format!("runtime/src/{game}/bindings.rs"), &bindings);

    let image = compile(source, &resolver).unwrap().image;
    Program::load(&image, &Budget::UNLIMITED).unwrap().image().shape
}

#[test]
fn serious_sams_bindings_are_fresh() {
    assert_eq!(assert_bindings_are_fresh("ssa"), ssa::INTERFACE_SHAPE);
}

#[test]
fn red_planets_bindings_are_fresh() {
    assert_bindings_are_fresh("red_planet");
}

#[test]
fn earthsieges_bindings_are_fresh() {
    assert_bindings_are_fresh("earthsiege");
}

#[test]
fn battletechs_bindings_are_fresh() {
    assert_bindings_are_fresh("battletech");
}
