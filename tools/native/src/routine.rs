//! One routine as a Rust function.

use camwheel_vm::FIRST_GLOBAL;
use camwheel_vm::instruction::{Effect, Opcode, Operand, Place};

use crate::blocks::{self, Block};
use crate::listing::Listing;
use crate::liveness::{Homes, Signature};
use crate::registers::{Registers, THIS};
use crate::relays::{Relay, Relays};

/// On a small target a longer routine stays a function, which keeps stack frames small and lets a linker place it.
const MOST_INLINED_INSTRUCTIONS: usize = 48;
/// rustc overflows its stack at some hundreds more.
const DEEPEST_NEST: usize = 160;
/// Deeper code is indented no further, so that the text grows only as the code does.
const DEEPEST_INDENT: usize = 24;

/// A routine and what its function needs to know of the others.
pub struct Function<'a> {
    listing: &'a Listing,
    homes: &'a Homes,
    names: &'a [String],
    /// Its position among the routines.
    index: usize,
    relays: Relays,
}

impl<'a> Function<'a> {
    pub fn new(listing: &'a Listing, homes: &'a Homes, names: &'a [String], index: usize) -> Self {
        let (routine, mut relays) = (&listing.routines[index], Relays::default());
        if blocks::depth(&blocks::of(listing, routine, &relays)) > DEEPEST_NEST {
            relays = Relays::of(listing, routine);
        }
        Self { listing, homes, names, index, relays }
    }

    pub fn write(&self, out: &mut String) {
        let routine = &self.listing.routines[self.index];
        let Signature { parameters, results, locals } = self.homes.signatures[self.index];
        let mut line = |depth: usize, text: &str| {
            out.extend([&"    ".repeat(depth.min(DEEPEST_INDENT)), text, "\n"]);
        };
        if routine.span.len() > MOST_INLINED_INSTRUCTIONS {
            line(1, "#[cfg_attr(not(target_pointer_width = \"64\"), inline(never))]");
        }
        let parameters = list(parameters, |register| {
            format!("mut {}: {}", variable(register), type_of(register))
        });
        let (name, results) = (&self.names[self.index], list(results, type_of));
        line(
            1,
            &format!(
                "fn {name}<'a>(machine: &mut {MACHINE}, {parameters}) -> Result<({results}), Exit> {{"
            ),
        );
        for register in locals.iter() {
            line(2, &format!("let mut {} = 0;", variable(register)));
        }
        if !self.relays.is_empty() {
            line(2, "let mut bound_for = 0;");
        }
        let mut unopened = blocks::of(self.listing, routine, &self.relays).into_iter().peekable();
        let mut open: Vec<Block> = Vec::new();
        for at in routine.span.clone() {
            while open.pop_if(|block| block.end == at).is_some() {
                line(2 + open.len(), "}");
            }
            while let Some(block) = unopened.next_if(|block| block.start == at && !block.is_loop) {
                line(2 + open.len(), &format!("'to_{}: {{", block.end));
                open.push(block);
            }
            if let Some(relay) = self.relays.at(at) {
                line(2 + open.len(), &pass_on(relay));
            }
            line(2 + open.len(), &format!("{} // {at}", self.statement(at)));
            open.extend(unopened.next_if(|block| block.start == at));
        }
        line(1, "}\n");
    }

    fn statement(&self, at: usize) -> String {
        let (opcode, instruction) = self.listing.at(at);
        let number = |operand| instruction.get(operand);
        let read = |operand| self.read(instruction.place(operand));
        let give = |value: &str| self.assign(instruction.place(Operand::Out), value);
        let [a, b, c] = [Operand::A, Operand::B, Operand::C].map(read);
        let jump = self.listing.targets(at).next().map(|to| self.jump(at, to)).unwrap_or_default();
        let jump_if = |condition: &str| format!("if {condition} {{ {jump} }}");
        let turns = format!("turns_{}", number(Operand::Control));
        let open_loop = |count: &str| format!("let mut {turns}: i32 = {count}; loop {{");
        let open_list = |kinds: &str| {
            open_loop(&format!("machine.fill_list({}, {kinds})", number(Operand::List)))
        };
        let table = format!("table_from(&STORED_TABLES, {})", number(Operand::Table));
        let close_loop = format!("{turns} -= 1; if {turns} <= 0 {{ break; }}");
        let element = |index: &str, length| {
            format!("machine.element({index}, {}, {at})?", number(length) as u32)
        };
        let nth =
            |first, index: &str, length| format!("{} + {}", number(first), element(index, length));
        let entity = format!("machine.entity({b}, {at})?");
        let fail = |fault: &str| format!("return Err(machine.fail(Fault::{fault}, {at}));");
        let (address, field) = (number(Operand::Address) as usize, number(Operand::Field));

        match opcode {
            _ if opcode.is_operation() => {
                let inputs = opcode.operands().iter().filter_map(|&operand| match operand {
                    Operand::Out | Operand::Target => None,
                    _ if operand.field_bit() == 0 => Some(number(operand).to_string()),
                    _ => Some(read(operand)),
                });
                let result =
                    format!("{}({})", opcode.mnemonic(), Vec::from_iter(inputs).join(", "));
                match (opcode.has(Operand::Target), opcode.may(Effect::Faults)) {
                    (true, _) => jump_if(&result),
                    (_, true) => give(&format!("machine.checked({result}, {at})?")),
                    _ => give(&result),
                }
            }

            Opcode::End if self.listing.routines[self.index].is_function => {
                "return Err(Exit::Ended);".to_owned()
            }
            Opcode::End | Opcode::Return => {
                format!(
                    "return Ok(({}));",
                    list(self.homes.signatures[self.index].results, variable)
                )
            }
            Opcode::Call => self.call(at),
            Opcode::Jump => jump,
            Opcode::Switch => self.switch(at, &a),
            Opcode::IfReleased => jump_if("machine.is_released(this)"),

            Opcode::Loop => open_loop(&number(Operand::Turns).to_string()),
            _ if opcode == Opcode::EachWithin
                || self.listing.is_divided
                    && opcode.may(Effect::OpensLoop)
                    && opcode.has(Operand::List) =>
            {
                let kinds = match opcode {
                    Opcode::Each => "All".to_owned(),
                    Opcode::EachOfKind => format!("One({})", number(Operand::Kind)),
                    Opcode::EachWithin => format!("Within({table})"),
                    _ => format!("Listed({table})"),
                };
                open_loop(&format!(
                    "machine.fill_any_list({}, Kinds::{kinds})",
                    number(Operand::List)
                ))
            }
            Opcode::Each => open_list("any_kind"),
            Opcode::EachOfKind => open_list(&format!("is_kind::<{}>", number(Operand::Kind))),
            Opcode::EachOfKinds => open_list(&format!("is_listed_at_{}", number(Operand::Table))),
            Opcode::Visit => {
                let listed =
                    format!("let entity = machine.listed({}, {turns});", number(Operand::List));
                [listed, give("entity"), jump_if("!machine.is_alive(entity)")].join(" ")
            }
            Opcode::Repeat => close_loop,
            Opcode::Next => format!("{} {close_loop}", give(&format!("add({a}, 1)"))),

            Opcode::Load => give(&self.load(address)),
            Opcode::Store => self.store(address, &a),
            Opcode::LoadElement => {
                give(&format!("machine.get({})", nth(Operand::Address, &b, Operand::Length)))
            }
            Opcode::StoreElement => {
                format!("machine.set({}, {a});", nth(Operand::Address, &b, Operand::Length))
            }
            Opcode::LoadTable => give(&format!(
                "machine.table(&TABLES, {})",
                nth(Operand::Table, &b, Operand::Length)
            )),
            Opcode::ReadData => {
                let (nth, record) = self.listing.data_at(number(Operand::Table) as usize);
                give(&format!(
                    "machine.read_data({nth}, {}, {:#X}, add({b}, {}), {at})?",
                    number(Operand::Reading),
                    record.start,
                    number(Operand::Offset)
                ))
            }
            Opcode::Get => give(&format!("{entity}.get({field})")),
            Opcode::Set => format!("{entity}.set({field}, {a});"),
            // The index is checked before the ref.
            Opcode::GetElement => {
                let value = give(&format!("{entity}.get(field)"));
                format!("let field = {}; {value}", nth(Operand::Field, &c, Operand::Width))
            }
            Opcode::SetElement => {
                format!(
                    "let field = {}; {entity}.set(field, {a});",
                    nth(Operand::Field, &c, Operand::Width)
                )
            }
            Opcode::CheckIndex => format!("{};", element(&a, Operand::Word)),

            Opcode::SetState => format!("machine.set_state(this, {});", number(Operand::Word)),
            Opcode::Select => format!("this = machine.select({a}, {at})?;"),
            Opcode::Deselect => format!("this = machine.deselect(this, {a}, {at})?;"),
            Opcode::Spawn => format!("let entity = machine.spawn({b}); {}", give("entity")),
            Opcode::Release => format!("machine.release({a}, {at})?;"),
            Opcode::SetKind => format!("machine.set_kind({b}, {a}, {at})?;"),
            Opcode::Alive => give(&format!("i32::from(machine.is_alive({b}))")),
            Opcode::Count => give(&format!("machine.count({b})")),
            Opcode::CountAll => give("machine.count_all()"),
            Opcode::Random => give(&format!("machine.random({b}, {at})?")),
            Opcode::Frame => give("machine.frame()"),
            Opcode::Intrinsic => {
                let intrinsic = number(Operand::Intrinsic);
                format!(
                    "let result = machine.intrinsic::<{intrinsic}>({b}, {c}, {at})?; {}",
                    give("result")
                )
            }
            Opcode::Emit => {
                format!("machine.emit({}, {});", number(Operand::Event), number(Operand::Arguments))
            }
            Opcode::Stop => format!("machine.stop({});", number(Operand::Message)),
            Opcode::FailAssertion => {
                fail(&format!("Assertion(MessageId({}))", number(Operand::Message)))
            }
            Opcode::FailScript => {
                format!(
                    "return Err(machine.fail_script({}, {a}, {at}));",
                    number(Operand::Word) as u8
                )
            }
            Opcode::FailLoop => fail("LoopLimit"),
            Opcode::FailInvariant => fail(&format!("Invariant(Ref::from_word({a}))")),
            _ => format!(
                "compile_error!(\"this camwheel-native is older than `{}`\");",
                opcode.mnemonic()
            ),
        }
    }

    fn call(&self, at: usize) -> String {
        let callee = self.listing.callee(at).unwrap_or_default();
        let Signature { parameters, results, .. } = self.homes.signatures[callee];
        let call = format!("{}(machine, {})?;", self.names[callee], list(parameters, variable));
        if results == Registers::NONE {
            call
        } else {
            format!("({}) = {call}", list(results, variable))
        }
    }

    fn switch(&self, at: usize, value: &str) -> String {
        let mut targets = Vec::from_iter(self.listing.targets(at));
        let otherwise = targets.pop().unwrap_or_default();
        let cases = targets.iter().enumerate().filter(|&(_, &target)| target != otherwise);
        let arms =
            cases.map(|(case, &target)| format!("{case} => {{ {} }} ", self.jump(at, target)));
        let (arms, otherwise) = (String::from_iter(arms), self.jump(at, otherwise));
        format!("match {value} {{ {arms}_ => {{ {otherwise} }} }}")
    }

    fn jump(&self, at: usize, target: usize) -> String {
        match self.relays.first_stop(at, target) {
            stop if stop == target => format!("break 'to_{target};"),
            relay => format!("bound_for = {target}; break 'to_{relay};"),
        }
    }

    fn read(&self, place: Place) -> String {
        match place {
            Place::Register(address) => self.load(address.into()),
            Place::Field(field) => format!("this.get({field})"),
        }
    }

    fn assign(&self, place: Place, value: &str) -> String {
        match place {
            Place::Register(address) => self.store(address.into(), value),
            Place::Field(field) => format!("this.set({field}, {value});"),
        }
    }

    fn load(&self, address: usize) -> String {
        self.variable_at(address).unwrap_or_else(|| format!("machine.get({address})"))
    }

    fn store(&self, address: usize, value: &str) -> String {
        match self.variable_at(address) {
            Some(name) => format!("{name} = {value};"),
            None => format!("machine.set({address}, {value});"),
        }
    }

    fn variable_at(&self, address: usize) -> Option<String> {
        let register = u8::try_from(address).ok().filter(|&register| register < FIRST_GLOBAL)?;
        (!self.homes.stored.contains(register)).then(|| variable(register))
    }
}

/// The type of every function's first parameter.
const MACHINE: &str = "Machine<'a, super::Native, impl Game + ?Sized, impl Observer>";

/// A relay's statement. `bound_for` is zero except while a jump is on its way.
fn pass_on(Relay { serves, next }: &Relay) -> String {
    let arms = serves.iter().map(|to| format!("{to} => {{ bound_for = 0; break 'to_{to}; }} "));
    let onward = next.map(|next| format!("{next}.. => break 'to_{next}, ")).unwrap_or_default();
    format!("match bound_for {{ {}{onward}_ => bound_for = 0 }}", String::from_iter(arms))
}

fn variable(register: u8) -> String {
    if register == THIS { "this".to_owned() } else { format!("r{register}") }
}

fn type_of(register: u8) -> &'static str {
    if register == THIS { "Fields<'a>" } else { "i32" }
}

fn list<T: Into<String>>(registers: Registers, item: impl Fn(u8) -> T) -> String {
    Vec::from_iter(registers.iter().map(|register| item(register).into())).join(", ")
}
