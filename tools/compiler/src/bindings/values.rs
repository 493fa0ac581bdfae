//! Constants, enums and flag sets.

use camwheel_vm::ValueType;

use super::names::{Case, Scope};
use super::{Generator, plain_type};
use crate::tree::{Constant, ConstantGroup};

impl Generator<'_> {
    pub(super) fn constants(&mut self) {
        for constant in &self.program.constants {
            let name = self.items.claim(&constant.name, Case::Constant);
            self.out.item(&constant.documentation, &describe(constant));
            self.constant(&name, constant);
        }
    }

    fn constant(&mut self, name: &str, constant: &Constant) {
        let type_name = self.type_of(constant.scalar);
        let value = match constant.scalar.group {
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
            if group.is_flags { self.flags(group, &name) } else { self.enumeration(group, &name) }
        }
    }

    /// The language's enums name integers and do not close the type, so these are constants too.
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
        self.out.lines(&format!(
            "
impl Word for {name} {{
    #[inline]
    fn from_word(word: i32) -> Self {{
        Self::from_bits_retain(Word::from_word(word))
    }}

    #[inline]
    fn to_word(self) -> i32 {{
        Word::to_word(self.bits())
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
