//! The numbers that a library was compiled with, against those of a program that may have been edited since.

use std::collections::HashMap;

use camwheel_abi::{Name, text::Lossy};
use camwheel_compiler::{constant_digest, debug::DebugData};
use camwheel_runtime::Program;

/// The names whose values differ. One that the program no longer has is not among them.
#[derive(Default)]
pub struct Changed {
    /// Members of enums and flag sets, whose values pass between the program and its host.
    pub members: Vec<String>,
    pub constants: Vec<String>,
}

pub fn changed(names: &[Name], program: &Program<'_>) -> Changed {
    let vocabulary = DebugData::of(program.image()).unwrap_or_default().vocabulary;
    let members = vocabulary.groups.iter().flat_map(|group| {
        group.members.iter().map(|(member, value)| (format!("{}.{member}", group.name), *value))
    });
    let constants =
        vocabulary.constants.iter().map(|it| (it.name.clone(), constant_digest(&it.words)));
    let now: HashMap<String, i32> = members.chain(constants).collect();
    let differing = |what| {
        let built = names.iter().filter(|name| name.what == what);
        let built = built.map(|name| (Lossy(name.name()).to_string(), name.value));
        let differing = built.filter(|(name, value)| now.get(name).is_some_and(|now| now != value));
        differing.map(|(name, _)| name).collect()
    };
    Changed { members: differing(Name::MEMBER), constants: differing(Name::CONSTANT) }
}
