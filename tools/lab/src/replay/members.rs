//! A plan's enums and flag sets, in a program that may number their members differently.

use camwheel_compiler::vocabulary::{Group, GroupId};
use camwheel_runtime::{Symbol, SymbolClass};

use crate::{
    error::{Error, Result},
    program::{Legend, Variable},
    run::{Action, Plan},
};

/// Makes each value that a plan gives to the `old` program mean the same member in the `new` one.
pub(super) fn renumber(plan: &mut Plan, old: &Legend<'_>, new: &Legend<'_>) -> Result {
    let programs = Programs([old, new]);
    let inputs = plan.inputs.iter_mut().map(|input| (&input.name, &mut input.words));
    for (name, words) in inputs.chain(&mut plan.params) {
        programs.carry(name, words, |legend| group_of_global(legend, name))?;
    }
    for body in &mut plan.bodies {
        for (name, words) in &mut body.fields {
            programs.carry(name, words, |legend| {
                legend.name(Variable::field_of(&legend.program, body.kind, name).ok()?).group_id()
            })?;
        }
    }
    for deed in &mut plan.deeds {
        match &mut deed.action {
            Action::Set { name, word, .. } => {
                programs.carry(name, [word], |legend| group_of_global(legend, name))?;
            }
            Action::Call { name, arguments, .. } => {
                for (position, word) in (0..=u8::MAX).zip(arguments) {
                    programs.carry(name, [word], |legend| {
                        let export = find(legend, name, |class| class == SymbolClass::Export)?;
                        legend.group_of_argument(export.index, position)
                    })?;
                }
            }
            Action::Seed(_) | Action::Quota(_) => {}
        }
    }
    Ok(())
}

/// The old one, then the new.
struct Programs<'l, 'a>([&'l Legend<'a>; 2]);

impl<'a> Programs<'_, 'a> {
    /// Leaves the words alone unless both programs name their members, which a stripped one does not.
    fn carry<'w>(
        &self,
        name: &str,
        words: impl IntoIterator<Item = &'w mut i32>,
        group_in: impl Fn(&Legend<'a>) -> Option<GroupId>,
    ) -> Result {
        let [Some(old), Some(new)] = self.0.map(|legend| legend.group(group_in(legend)?)) else {
            return Ok(());
        };
        for word in words.into_iter().filter(|_| old.members != new.members) {
            *word = carried(old, new, *word).map_err(|member| {
                let group = &old.name;
                Error::unable(format_args!("`{name}` is given `{group}.{member}`, which is gone"))
            })?;
        }
        Ok(())
    }
}

fn find<'a>(
    legend: &Legend<'a>,
    name: &str,
    suits: impl Fn(SymbolClass) -> bool,
) -> Option<Symbol<'a>> {
    legend.program.symbols().find(|symbol| suits(symbol.class) && symbol.name() == name)
}

fn group_of_global(legend: &Legend<'_>, name: &str) -> Option<GroupId> {
    let class = find(legend, name, SymbolClass::is_global)?.class;
    legend.name(Variable::find(&legend.program, class, name).ok()?).group_id()
}

/// The error is a member that it holds, and that `new` lacks. A number or a bit that no member had stays as it is.
fn carried<'g>(old: &'g Group, new: &Group, word: i32) -> std::result::Result<i32, &'g str> {
    if !old.is_flags {
        let mut names = old.members.iter().filter(|member| member.1 == word);
        let Some((first, _)) = names.clone().next() else { return Ok(word) };
        return names.find_map(|member| successor(old, new, member)).ok_or(first);
    }
    let mut held = Vec::from_iter(old.members.iter().filter(|(_, bits)| word & bits == *bits));
    // Single flags go first, since a member that joins several may have gained another.
    held.sort_by_key(|(_, bits)| bits.count_ones());
    let (mut followed, mut carried) = (0, 0);
    for &member in &held {
        if let Some(bits) = successor(old, new, member).filter(|_| member.1 & !followed != 0) {
            followed |= member.1;
            carried |= bits;
        }
    }
    let lost = held.into_iter().find(|(_, bits)| bits & !followed != 0);
    lost.map_or(Ok(carried | word & !followed), |(name, _)| Err(name))
}

/// A member's new number: that of its name, or the same one if it has only been renamed.
fn successor(old: &Group, new: &Group, (name, word): &(String, i32)) -> Option<i32> {
    let is_new = |name: &String| old.members.iter().all(|(known, _)| known != name);
    let namesake = new.members.iter().find(|member| member.0 == *name);
    let renamed = || new.members.iter().find(|member| member.1 == *word && is_new(&member.0));
    namesake.or_else(renamed).map(|&(_, word)| word)
}
