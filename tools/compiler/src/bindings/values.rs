//! Constants, enums and flag sets.

use camwheel_vm::ValueType;

use super::enums::variants;
use super::names::{Case, Scope, by_precedence};
use super::{Generator, plain_type};
use crate::tree::{Constant, ConstantGroup};

impl Generator<'_> {
    pub(super) fn constants(&mut self) {
        for constant in by_precedence(&self.program.constants, |it| it.name.contains('.')) {
            let name = self.items.claim(&constant.name, Case::Constant);
            self.out.item(&constant.documentation, &describe(constant));
            self.constant(&name, constant);
        }
    }

    fn constant(&mut self, name: &str, constant: &Constant) {
        let type_name = self.type_of(constant.scalar);
        let value = match constant.scalar.group.map(|group| &self.program.groups[group]) {
            Some(group) if group.is_own_type => {
                let mut named = group.members.iter().zip(variants(group));
                let (_, variant) = named
                    .find(|(member, _)| member.value == constant.value)
                    .expect("a constant of an enum is one of its members");
                format!("{type_name}::{variant}")
            }
            Some(_) => {
                format!(
                    "{type_name}::from_bits_retain({})",
                    bits(constant.scalar.stored_as, constant.value)
                )
            }
            None => literal(constant.scalar.stored_as, constant.value),
        };
        self.out.line(&format!("pub const {name}: {type_name} = {value};"));
    }

    pub(super) fn groups(&mut self) {
        for (group, name) in self.program.groups.iter().zip(self.group_names.clone()) {
            match (group.is_flags, group.is_own_type) {
                (true, _) => self.flags(group, &name),
                (false, true) => self.closed_enumeration(group, &name),
                (false, false) => self.enumeration(group, &name),
            }
        }
    }

    /// An enum with an integer type only names some of its values, so these are constants too.
    fn enumeration(&mut self, group: &ConstantGroup, name: &str) {
        self.out.item(&group.documentation, &format!("The values of enum `{}`.", group.name));
        self.out.lines(&format!("pub enum {name} {{}}\n\n"));
        self.out.open(&format!("impl {name} {{"));
        let mut members = Scope::default();
        for member in &group.members {
            self.out.documentation(&member.documentation, &describe(member));
            self.constant(&members.claim(&member.name, Case::Constant), member);
        }
        self.out.close("}");
    }

    fn flags(&mut self, group: &ConstantGroup, name: &str) {
        let base = plain_type(group.stored_as);
        self.out.line("");
        self.out.open("runtime::bitflags::bitflags! {");
        self.out.documentation(&group.documentation, &format!("The flag set `{}`.", group.name));
        self.out.line("#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]");
        self.out.open(&format!("pub struct {name}: {base} {{"));
        let mut members = Scope::default();
        for member in &group.members {
            let name = members.claim(&member.name, Case::Constant);
            self.out.documentation(&member.documentation, &format!("The flag `{}`.", member.name));
            self.out.line(&format!("const {name} = {};", bits(group.stored_as, member.value)));
        }
        self.out.lines("// Bits without a name are kept, by `!` too.\nconst _ = !0;");
        self.out.close("}");
        self.out.close("}");
        self.word(
            name,
            "Self::from_bits_retain(Word::from_word(word))",
            "Word::to_word(self.bits())",
        );
    }

    /// Lets a type be held in a word, by these two expressions.
    pub(super) fn word(&mut self, name: &str, from_word: &str, to_word: &str) {
        self.out.lines(&format!(
            "
impl Word for {name} {{
    #[inline]
    fn from_word(word: i32) -> Self {{
        {from_word}
    }}

    #[inline]
    fn to_word(self) -> i32 {{
        {to_word}
    }}
}}"
        ));
    }
}

fn describe(constant: &Constant) -> String {
    match constant.scalar.stored_as {
        ValueType::Fixed => {
            format!("`{}`, which is {}.", constant.name, f64::from(constant.value) / 65536.0)
        }
        _ => format!("The constant `{}`.", constant.name),
    }
}

fn literal(value_type: ValueType, word: i32) -> String {
    match value_type {
        ValueType::Bool => (word != 0).to_string(),
        ValueType::Fixed => format!("Fixed::from_bits({word})"),
        ValueType::Ref => format!("Ref::from_word({word})"),
        ValueType::U32 => word.cast_unsigned().to_string(),
        _ => word.to_string(),
    }
}

fn bits(value_type: ValueType, word: i32) -> String {
    if word < 0 && value_type != ValueType::U32 { word.to_string() } else { format!("{word:#04X}") }
}
