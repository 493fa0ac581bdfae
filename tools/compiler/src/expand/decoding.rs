//! The code that reads an instruction's operands into variables.

use super::quote::Quote;
use crate::diagnostic::Report;
use crate::syntax::ast::{Annotation, Form, Name, Statement, Term};
use crate::syntax::script::ast::{Layout, Length, List, Number, Operand, Script, Storage};

/// The addresses that a body or an origin may name.
pub const ADDRESSES: [&str; 4] = ["here", "next", "entry", "own"];

/// How far an instruction has been read.
#[derive(Clone)]
pub struct Decoder<'a> {
    script: &'a Script,
    /// The next operand is this many bytes past that address.
    cursor: (Term, u32),
    pub operands: Vec<&'a Operand>,
    /// How many of those have their targets worked out.
    finished: usize,
}

impl<'a> Decoder<'a> {
    pub fn new(script: &'a Script) -> Self {
        Self {
            script,
            cursor: (script.quote().term("here", &[]), 0),
            operands: Vec::new(),
            finished: 0,
        }
    }

    /// The address after the operands so far.
    pub fn end(&self, quote: Quote<'_>) -> Term {
        quote.term("_0 + _1", &[&self.cursor.0, &quote.number(self.cursor.1)])
    }

    /// Reads all that does not depend on `next`.
    pub fn read(&mut self, operands: &'a [Operand], report: &mut Report) -> Vec<Statement> {
        let mut code = Vec::new();
        for operand in operands {
            let quote = self.script.quote().at(operand.span);
            if self.check(operand, report).is_none() {
                // So that its uses are not blamed too.
                code.push(quote.bind(operand.name.clone(), quote.number(0)));
                continue;
            }
            code.push(quote.bind(part(quote, operand, "at"), self.end(quote)));
            match &operand.layout {
                Layout::Single(number, condition) => {
                    self.single(operand, number, condition.as_ref(), &mut code)
                }
                Layout::List(list @ List { at: None, .. }) => {
                    code.extend(self.measure(operand, list));
                    let count = quote.read(&part(quote, operand, "count"));
                    let ending = if matches!(list.length, Length::Until { .. }) {
                        list.members[0].1.bytes()
                    } else {
                        0
                    };
                    let bytes = quote.term("_0 * _1", &[&count, &quote.number(list.stride())]);
                    self.skip(operand, &bytes, &mut code);
                    self.cursor.1 = ending;
                }
                Layout::List(_) => {}
            }
            self.operands.push(operand);
        }
        code
    }

    /// Works out the targets, and the lists that lie elsewhere, of what has been read.
    pub fn finish(&mut self) -> Vec<Statement> {
        let mut code = Vec::new();
        for &operand in &self.operands[self.finished..] {
            let quote = self.script.quote().at(operand.span);
            match &operand.layout {
                Layout::Single(number, _) if number.target.is_some() => {
                    let (stored, own) = (
                        quote.read(&part(quote, operand, "stored")),
                        self.address_of(operand, number),
                    );
                    code.push(quote.bind(
                        operand.name.clone(),
                        value(quote, number, &stored, &own, &origin(quote, number)),
                    ));
                }
                Layout::Single(..) => {}
                Layout::List(list) => {
                    if let Some(at) = &list.at {
                        code.push(
                            quote.bind(
                                part(quote, operand, "at"),
                                quote.term("__unsigned(_0)", &[at]),
                            ),
                        );
                        code.extend(self.measure(operand, list));
                    }
                    // Now, before a variable of the body can take the name of something in them.
                    let origins = list.members.iter().map(|(member, number)| {
                        quote.bind(
                            part(quote, operand, &format!("{}.origin", member.text)),
                            origin(quote, number),
                        )
                    });
                    code.extend(origins);
                }
            }
        }
        self.finished = self.operands.len();
        code
    }

    fn check(&self, operand: &Operand, report: &mut Report) -> Option<()> {
        let name = &operand.name;
        if ADDRESSES.contains(&name.text.as_str()) {
            return report.fail(
                name.span,
                format!("`{}` is the name of an address", name.text),
                "rename the operand",
            );
        }
        if let Some(first) = self.find(name).filter(|_| name.text != "_") {
            let message = format!("`{}` is declared twice", name.text);
            report.conflict(
                name.span,
                message,
                (first.name.span, "also declared here"),
                "rename one of them",
            );
            return None;
        }
        let Layout::Single(Number { storage: Storage::Bits { of, bits, .. }, .. }, _) =
            &operand.layout
        else {
            return Some(());
        };
        match self.find(of).map(|whole| &whole.layout) {
            Some(Layout::Single(whole, _)) if bits.end <= whole.bytes() * u8::BITS => Some(()),
            Some(Layout::Single(whole, _)) if whole.bytes() > 0 => {
                let message = format!("`{}` has only {} bits", of.text, whole.bytes() * u8::BITS);
                report.fail(
                    of.span,
                    message,
                    "the lowest is bit 0, and a range ends before its second number",
                )
            }
            _ => {
                let message =
                    format!("`{}` is not an earlier operand with bytes of its own", of.text);
                report.fail(of.span, message, "take the bits of a number such as `opcode`")
            }
        }
    }

    fn find(&self, name: &Name) -> Option<&'a Operand> {
        self.operands.iter().rev().copied().find(|operand| operand.name.text == name.text)
    }

    /// That of a single number's bytes.
    fn address_of(&self, operand: &Operand, number: &Number) -> Term {
        let quote = self.script.quote().at(operand.span);
        let holder =
            if let Storage::Bits { of, .. } = &number.storage { self.find(of) } else { None };
        quote.read(&part(quote, holder.unwrap_or(operand), "at"))
    }

    fn single(
        &mut self,
        operand: &Operand,
        number: &Number,
        condition: Option<&Term>,
        code: &mut Vec<Statement>,
    ) {
        let quote = self.script.quote().at(operand.span);
        let mut stored = match &number.storage {
            Storage::Bytes(..) => fetch(self.script, quote, number, self.end(quote)),
            Storage::Bits { of, bits, is_signed } => {
                let whole = quote.read(&part(quote, self.find(of).unwrap_or(operand), "stored"));
                let count = bits.end - bits.start;
                let (template, first, second) = match is_signed {
                    true => ("_0 as i32 << _1 >> _2", u32::BITS - bits.end, u32::BITS - count),
                    false => ("_0 as i32 >> _1 & _2", bits.start, (1 << count) - 1),
                };
                quote.term(template, &[&whole, &quote.number(first), &quote.number(second)])
            }
        };
        if let Some(condition) = condition {
            let is_there = part(quote, operand, "is_there");
            code.push(
                quote.bind(
                    is_there.clone(),
                    quote.term("if _0 { true } else { false }", &[condition]),
                ),
            );
            let is_there = quote.read(&is_there);
            stored = quote.term("if _0 { _1 } else { 0 }", &[&is_there, &stored]);
            self.skip(
                operand,
                &quote.term("if _0 { _1 } else { 0 }", &[&is_there, &quote.number(number.bytes())]),
                code,
            );
        } else {
            self.cursor.1 += number.bytes();
        }
        let held = part(quote, operand, "stored");
        code.push(quote.bind(held.clone(), stored));
        if number.target.is_none() {
            let unused = quote.number(0);
            code.push(quote.bind(
                operand.name.clone(),
                value(quote, number, &quote.read(&held), &unused, &unused),
            ));
        }
    }

    /// Moves past a number of bytes that is known only at run time.
    fn skip(&mut self, operand: &Operand, bytes: &Term, code: &mut Vec<Statement>) {
        let quote = self.script.quote().at(operand.span);
        let end = part(quote, operand, "end");
        code.push(
            quote.bind(end.clone(), quote.term("_0 + _1 as u32", &[&self.end(quote), bytes])),
        );
        self.cursor = (quote.read(&end), 0);
    }

    /// Counts a list's elements.
    fn measure(&self, operand: &Operand, list: &List) -> Vec<Statement> {
        let quote = self.script.quote().at(operand.span);
        let count = part(quote, operand, "count");
        match &list.length {
            Length::Counted(length) => vec![quote.bind(count, quote.term("_0 as i32", &[length]))],
            Length::Until { end, most } => {
                let counted = quote.read(&count);
                let first = fetch(
                    self.script,
                    quote,
                    &list.members[0].1,
                    element(quote, operand, list, &counted),
                );
                let mut code = vec![quote.bind(count, quote.number(0))];
                code.extend(quote.statements(
                    "while _0 != _1 max _2 { _3 += 1; }",
                    &[&first, end, most, &counted],
                ));
                code
            }
        }
    }
}

/// A hidden variable that holds something of an operand's. Its place tells apart those that are named `_`.
pub fn part(quote: Quote<'_>, operand: &Operand, what: &str) -> Name {
    match operand.name.text.as_str() {
        "_" => quote.hidden(&format!("_{}.{what}", operand.span.start)),
        name => quote.hidden(&format!("{name}.{what}")),
    }
}

/// The address of a list's element.
pub fn element(quote: Quote<'_>, operand: &Operand, list: &List, index: &Term) -> Term {
    let start = quote.read(&part(quote, operand, "at"));
    quote.term("_0 + (_1 * _2) as u32", &[&start, index, &quote.number(list.stride())])
}

/// The value of a member of the element at `address`, which is a variable. `None` if there is no such member.
pub fn member(
    script: &Script,
    operand: &Operand,
    list: &List,
    name: &str,
    address: &Term,
) -> Option<Term> {
    let quote = script.quote().at(operand.span);
    let place = list.members.iter().position(|(member, _)| member.text == name)?;
    let (number, offset) =
        (&list.members[place].1, list.members[..place].iter().map(|(_, it)| it.bytes()).sum());
    let own = quote.term("_0 + _1", &[address, &quote.number(offset)]);
    let origin = quote.read(&part(quote, operand, &format!("{name}.origin")));
    Some(value(quote, number, &fetch(script, quote, number, own.clone()), &own, &origin))
}

/// The stored bits at an address.
fn fetch(script: &Script, quote: Quote<'_>, number: &Number, address: Term) -> Term {
    let name = match &number.storage {
        Storage::Bytes(name, _) if !number.is_fixed() => name.clone(),
        _ => Name::new("i32", quote.span),
    };
    quote.call(Some(quote.read(&script.data)), name, vec![address])
}

fn origin(quote: Quote<'_>, number: &Number) -> Term {
    quote.term("__unsigned(_0)", &[number.origin.as_deref().unwrap_or(&quote.number(0))])
}

/// What a number that is stored at `own` means.
fn value(quote: Quote<'_>, number: &Number, stored: &Term, own: &Term, origin: &Term) -> Term {
    let scaled = |template, by| quote.term(template, &[stored, &quote.number(by)]);
    let value = match (number.multiplier, number.divisor) {
        (1, 1) if number.is_fixed() => quote.term("__from_bits(_0)", &[stored]),
        (1, 1) => stored.clone(),
        (1, divisor) if divisor.is_power_of_two() && !number.is_signed() => {
            scaled("_0 >> _1", divisor.ilog2())
        }
        (1, divisor) => scaled("_0 / _1", divisor),
        (multiplier, _) => scaled("_0 * _1", multiplier),
    };
    match (&number.cast, number.target) {
        (Some(name), _) => Term::new(
            Form::Cast(Box::new(value), Box::new(Annotation::named(&name.text, name.span))),
            quote.span,
        ),
        (_, Some(_)) if number.is_from_own => {
            quote.term("_0 as u32 + _1 + _2", &[&value, origin, own])
        }
        (_, Some(_)) => quote.term("_0 as u32 + _1", &[&value, origin]),
        _ => value,
    }
}
