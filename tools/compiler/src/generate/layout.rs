//! The notes by which a snapshot follows an edit: enums, aliases, goals, states and waits. `docs/bytecode.md` gives their form.

use super::meanings::{Meaning, Meanings, Site};
use super::waits::Kept;
use crate::object::OwnedSymbol;
use crate::tree::{
    Base, Call, Callee, ConstantGroup, Controller, Expression, GlobalRole, Place, Program, Variable,
};
use camwheel_vm::image::{Checksum, SymbolClass};
use std::collections::{BTreeMap, BTreeSet};

/// A longer name of a kept variable is written as its checksum, which keeps a wait's line within a symbol.
const LONGEST_KEPT_NAME: usize = 16;
/// The same for the lines that list names.
const NAMES_IN_A_LINE: usize = 64;

/// The notes of a program, gathered as its controllers are compiled.
#[derive(Default)]
pub struct Layout {
    /// The enums and flag sets that something stored is of, as indices into the program's, in the order of their notes.
    groups: Vec<usize>,
    controllers: Vec<String>,
}

impl Layout {
    pub fn add_controller(
        &mut self,
        program: &Program,
        controller: &Controller,
        meanings: &Meanings<'_>,
        waits: &[Kept],
    ) {
        self.controllers.push(format!("c {} {}", controller.name, controller.words));
        let mut waits = (1..).zip(waits).peekable();
        let mut first_site = 0;
        for (index, state) in controller.states.iter().enumerate() {
            let later = &meanings.sites[first_site..];
            let sites = &later[..later.partition_point(|site| site.state == Some(index))];
            let number = state.number.map_or("_".to_owned(), |number| number.to_string());
            let mut line = format!("s {} {number}", state.name);
            if !sites.is_empty() {
                let texts = sites.iter().map(|site| describe(program, controller, site));
                line += &format!(" {:x}", Checksum::of(String::from_iter(texts).as_bytes()).0);
            }
            self.controllers.push(line);
            let end = first_site + sites.len();
            while let Some((number, wait)) = waits.next_if(|(_, wait)| (wait.site as usize) < end) {
                let mut line = format!("w {number} {}", wait.site as usize - first_site);
                for meaning in meanings.kept(wait.site, &wait.temporaries) {
                    line += &format!(" {}", self.spell_kept(program, meaning));
                }
                self.controllers.push(line);
            }
            first_site = end;
        }
    }

    fn spell_kept(&mut self, program: &Program, meaning: Option<Meaning<'_>>) -> String {
        let (variable, suffix, rule) = match meaning {
            None => return "?:i32".to_owned(),
            Some(Meaning::TurnsLeft(most)) => return format!("<:i32::<{most}"),
            Some(Meaning::Counter(variable, first, last)) => {
                (variable, "", format!("={first}..{last}"))
            }
            Some(Meaning::Bound(variable)) => (variable, "..", String::new()),
            Some(Meaning::Variable(variable)) => {
                let group = self.number_group(program, variable);
                (variable, "", group.map(|number| format!("@{number}")).unwrap_or_default())
            }
        };
        let is_plain =
            variable.name.len() <= LONGEST_KEPT_NAME && !variable.name.contains([':', ' ']);
        let checksum = || format!("{:x}", Checksum::of(variable.name.as_bytes()).0);
        let name = if is_plain { variable.name.clone() } else { checksum() };
        let lengths = Vec::from_iter(variable.dimensions.iter().map(u32::to_string)).join("x");
        let text = format!("{name}{suffix}:{}:{lengths}:{rule}", variable.scalar.stored_as.name());
        text.trim_end_matches(':').to_owned()
    }

    fn number_group(&mut self, program: &Program, variable: &Variable) -> Option<usize> {
        let group = program.group_of(variable.scalar, variable.span)?.0;
        Some(self.groups.iter().position(|&known| known == group).unwrap_or_else(|| {
            self.groups.push(group);
            self.groups.len() - 1
        }))
    }

    /// All the notes, in as few symbols as will hold them.
    pub fn symbols(&self, program: &Program) -> Vec<OwnedSymbol> {
        let mut lines = Self { groups: self.groups.clone(), ..Self::default() }.groups(program);
        lines.extend(aliases(program).chain(goals(program)));
        let mut texts: Vec<String> = Vec::new();
        for line in lines.iter().chain(&self.controllers) {
            match texts.last_mut().filter(|text| text.len() + line.len() < u16::MAX.into()) {
                Some(text) => text.extend(["\n", line]),
                None => texts.push(line.clone()),
            }
        }
        let numbered = (0..=u16::MAX).zip(texts);
        numbered
            .map(|(index, text)| OwnedSymbol::item(SymbolClass::Layout, index, "", text))
            .collect()
    }

    /// Each group, with its members and the fields and globals that are of it.
    fn groups(mut self, program: &Program) -> Vec<String> {
        let common = program.fields.iter().map(|field| (".".to_owned(), field));
        let own = program.controllers.iter().flat_map(|controller| {
            controller.fields.iter().map(|field| (format!(".{}.", controller.name), field))
        });
        let globals = (program.globals.iter())
            .filter(|global| global.role != GlobalRole::Option)
            .map(|global| (String::new(), &global.variable));
        let mut users = BTreeMap::<usize, Vec<String>>::new();
        for (prefix, variable) in common.chain(own).chain(globals) {
            if let Some(number) = self.number_group(program, variable) {
                users.entry(number).or_default().push(prefix + &variable.name);
            }
        }
        let mut lines = Vec::new();
        for (number, &index) in self.groups.iter().enumerate() {
            let group = &program.groups[index];
            lines.push(if group.is_flags { "f" } else { "e" }.to_owned());
            for (tag, names) in
                [("m", members(group)), ("v", users.remove(&number).unwrap_or_default())]
            {
                let rows = names.chunks(NAMES_IN_A_LINE);
                lines.extend(rows.map(|row| format!("{tag} {}", row.join(" "))));
            }
        }
        lines
    }
}

/// A member's value is left out if it is the next number, or in a flag set the next bit.
fn members(group: &ConstantGroup) -> Vec<String> {
    let mut next = i32::from(group.is_flags);
    let spelt = group.members.iter().map(|member| {
        let is_implied = member.value == next;
        next = if group.is_flags { member.value << 1 } else { member.value.wrapping_add(1) };
        if is_implied { member.name.clone() } else { format!("{}={}", member.name, member.value) }
    });
    spelt.collect()
}

fn aliases(program: &Program) -> impl Iterator<Item = String> {
    program
        .aliases
        .iter()
        .filter_map(|alias| Some(format!("a {} {}", alias.name, program.field_of(alias)?.name)))
}

fn goals(program: &Program) -> impl Iterator<Item = String> {
    program.invariants.iter().enumerate().filter_map(|(message, goal)| {
        let deadline = goal.deadline.as_ref()?;
        let holder = if goal.each.is_some() { "e" } else { "w" };
        Some(format!("g {message} {holder} {} {}", deadline.countdown.offset, deadline.frames))
    })
}

/// What makes a wait the one that it is: its form, its place among loops and tasks, and the names that it reads.
/// Constants are left out, since tuning them is the commonest edit.
fn describe(program: &Program, controller: &Controller, site: &Site<'_>) -> String {
    let mut reading = Reading { program, controller, site, names: BTreeSet::new() };
    reading.expression(site.subject);
    let mut tasks = program.functions.iter().filter(|function| function.is_task);
    let task = tasks.find(|task| std::ptr::eq(&task.body, site.body));
    let form = if site.is_until { "until" } else { "wait" };
    let (task, names) = (task.map_or("", |task| &task.name), Vec::from_iter(reading.names));
    format!("{task} {} {form} {};", site.loops_around, names.join(" "))
}

struct Reading<'r> {
    program: &'r Program,
    controller: &'r Controller,
    site: &'r Site<'r>,
    names: BTreeSet<&'r str>,
}

impl<'r> Reading<'r> {
    fn expression(&mut self, expression: &'r Expression) {
        use Expression::*;
        match expression {
            Constant(_) | This | Frame | Count(None) => {}
            Read(place) => self.place(place),
            Call(call) => self.call(call),
            Count(Some(kind)) => {
                let is_counted = |controller: &&Controller| {
                    controller
                        .kinds
                        .iter()
                        .any(|&own| matches!(**kind, Constant(kind) if kind == i32::from(own)))
                };
                let counted = self.program.controllers.iter().find(is_counted);
                self.names.extend(counted.map(|controller| &*controller.name));
                self.expression(kind);
            }
            Unary(_, inner, _) | Not(inner) | Otherwise(inner, _) | Sequence(_, inner) => {
                self.expression(inner)
            }
            Spawn(inner) | Alive(inner) | Random(inner) | Data(_, inner) | Match(inner, ..) => {
                self.expression(inner)
            }
            Binary(_, left, right, _)
            | Compare(_, left, right)
            | Both(left, right)
            | Either(left, right) => {
                [left, right].into_iter().for_each(|part| self.expression(part))
            }
            Choose(condition, one, other) => {
                [condition, one, other].into_iter().for_each(|part| self.expression(part))
            }
        }
    }

    fn call(&mut self, call: &'r Call) {
        self.names.insert(match call.callee {
            Callee::Function(function) => &self.program.functions[function.0].name,
            Callee::Intrinsic(number) => &self.program.intrinsics[number].name,
        });
        let receiver = call.receiver.as_deref();
        receiver.into_iter().chain(&call.arguments).for_each(|part| self.expression(part));
    }

    fn place(&mut self, place: &'r Place) {
        place.indices.iter().for_each(|index| self.expression(&index.value));
        let bit = place.packing.map_or(0, |packing| packing.first_bit);
        let has_begun = |variable: &Variable| {
            (variable.offset, variable.first_bit.unwrap_or(0)) <= (place.offset, bit)
        };
        let variable = match &place.base {
            Base::Local(local) => self.site.body.locals.get(local.0),
            Base::Globals => {
                let globals = &self.program.globals;
                let begun = globals.partition_point(|global| has_begun(&global.variable));
                globals[..begun].last().map(|global| &global.variable)
            }
            Base::Entity(entity) if matches!(**entity, Expression::This) => {
                let fields = self.program.fields.iter().chain(&self.controller.fields);
                fields.filter(|field| has_begun(field)).max_by_key(|it| (it.offset, it.first_bit))
            }
            // Whose own field a word is cannot be told here, and moving a field must not change a wait.
            Base::Entity(entity) => return self.expression(entity),
            Base::Tables => None,
        };
        self.names.extend(variable.map(|variable| &*variable.name).filter(|name| !name.is_empty()));
    }
}
