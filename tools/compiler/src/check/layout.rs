//! Places the globals.

use super::Checker;
use super::types::Type;
use crate::limits::MAX_GLOBAL_WORDS;
use crate::syntax::ast::{Declaration, Typed};
use crate::tree::{Global, GlobalRole};

/// A global, input, option or param.
#[derive(Clone, Copy)]
pub struct Shared {
    pub ty: Type,
    pub offset: u32,
    /// What it is, if the program may not write it.
    pub read_only: Option<&'static str>,
    pub is_input: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn lay_out(&mut self, declarations: &[&'a Declaration]) {
        self.lay_out_fields(declarations);
        self.lay_out_globals(declarations);
        self.size_pools(declarations);
        self.choose_schedule(declarations);
    }

    fn lay_out_globals(&mut self, declarations: &[&'a Declaration]) {
        let mut words = 0;
        let mut globals = Vec::new();
        for declaration in declarations {
            let (name, read_only, typed) = match declaration {
                Declaration::Global(Typed { name, annotation }) => {
                    (name, None, self.state_type(annotation).zip(Some(GlobalRole::Global)))
                }
                Declaration::Input(Typed { name, annotation }) => (
                    name,
                    Some("an input"),
                    self.state_type(annotation).zip(Some(GlobalRole::Input)),
                ),
                Declaration::Option(name) => {
                    (name, Some("an option"), Some((Type::BOOL, GlobalRole::Option)))
                }
                Declaration::Param(item) => {
                    let known = self.initial_value(item);
                    let typed =
                        known.map(|known| (known.ty, GlobalRole::Param(known.words.to_vec())));
                    (&item.name, Some("a param"), typed)
                }
                _ => continue,
            };
            globals.push(typed.map(|(ty, role)| {
                let offset = words as u32;
                words += ty.words();
                let help = "inputs, options and params count too; a `const` does not";
                self.report.within(name.span, words, MAX_GLOBAL_WORDS, "words of globals", help);
                if read_only.is_some() {
                    self.refuse_from_host(ty, name.span);
                }
                for variable in self.variables(ty, Some(name), offset) {
                    let own =
                        (variable.offset - offset) as usize..(variable.end() - offset) as usize;
                    let role = match &role {
                        GlobalRole::Param(defaults) => GlobalRole::Param(defaults[own].to_vec()),
                        role => role.clone(),
                    };
                    self.program.globals.push(Global { variable, role });
                }
                Shared {
                    ty,
                    offset,
                    read_only,
                    is_input: matches!(declaration, Declaration::Input(_)),
                }
            }));
        }
        self.declared.globals = globals;
    }
}
