//! An enum that is a type of its own, as one of Rust's.

use std::collections::HashMap;

use super::Generator;
use super::names::{Case, Scope};
use crate::tree::ConstantGroup;

/// The Rust name of each member.
pub(super) fn variants(group: &ConstantGroup) -> Vec<String> {
    let mut scope = Scope::default();
    group.members.iter().map(|member| scope.claim(&member.name, Case::Type)).collect()
}

impl Generator<'_> {
    pub(super) fn closed_enumeration(&mut self, group: &ConstantGroup, name: &str) {
        let named = Vec::from_iter(group.members.iter().zip(variants(group)));
        // Rust gives a number to only one variant, so a later member of that number is a constant.
        let mut firsts = HashMap::new();
        let (distinct, synonyms): (Vec<_>, Vec<_>) = named.iter().partition(|(member, variant)| {
            *firsts.entry(member.value).or_insert(variant) == variant
        });
        let default = firsts.get(&0).copied().or(named.first().map(|(_, variant)| variant));

        self.out.item(&group.documentation, &format!("The enum `{}`.", group.name));
        self.out.lines("#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]\n#[repr(i32)]");
        self.out.open(&format!("pub enum {name} {{"));
        for (member, variant) in &distinct {
            self.out.documentation(&member.documentation, &format!("`{}`.", member.name));
            if Some(variant) == default {
                self.out.line("#[default]");
            }
            self.out.line(&format!("{variant} = {},", member.value));
        }
        self.out.close("}");

        self.out.line("");
        self.out.open(&format!("impl {name} {{"));
        for (member, variant) in synonyms {
            self.out.item(&member.documentation, &format!("`{}`.", member.name));
            self.out.line(&format!("pub const {variant}: Self = Self::{};", firsts[&member.value]));
        }
        self.out.item("", "The member that has this number, if one does.");
        self.out.open("pub const fn from_number(number: i32) -> Option<Self> {");
        self.out.open("match number {");
        for (member, variant) in &distinct {
            self.out.line(&format!("{} => Some(Self::{variant}),", member.value));
        }
        self.out.line("_ => None,");
        ["}"; 3].into_iter().for_each(|brace| self.out.close(brace));
        self.word(name, "Self::from_number(word).unwrap_or_default()", "self as i32");
    }
}
