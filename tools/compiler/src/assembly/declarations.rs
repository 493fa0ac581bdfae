//! The directives that declare symbols, in both directions.

use std::collections::BTreeMap;
use std::ops::Range;

use camwheel_vm::image::SymbolClass;
use camwheel_vm::{FIRST_FIELD, ValueType, WINDOW_WORDS};

use super::line::{Line, Parsed, json};
use super::names::{Names, Space, spell_name};
use crate::limits::MAX_DIMENSIONS;
use crate::object::OwnedSymbol;

/// The symbols so far, and the names of those and of everything else.
pub(super) struct Declarations {
    pub names: Names,
    /// By class and first bit.
    symbols: BTreeMap<(SymbolClass, usize), OwnedSymbol>,
    /// These may overlap, and keep the order in which they are given.
    own_fields: Vec<OwnedSymbol>,
    /// Where the last symbol of each space ends.
    ends: BTreeMap<Space, usize>,
}

impl Declarations {
    pub fn new() -> Self {
        let ends = BTreeMap::from([(Space::FIELD, FIRST_FIELD.into())]);
        Self { names: Names::built_in(), symbols: BTreeMap::new(), own_fields: Vec::new(), ends }
    }

    /// The index that a symbol has unless it says `at`.
    pub fn end(&self, class: SymbolClass) -> usize {
        let end = self.ends.get(&Space::of_class(class)).copied().unwrap_or(0);
        if class == SymbolClass::OwnField { end.max(self.end(SymbolClass::Field)) } else { end }
    }

    pub fn into_symbols(self) -> Vec<OwnedSymbol> {
        self.symbols.into_values().chain(self.own_fields).collect()
    }

    pub fn add(&mut self, symbol: OwnedSymbol) {
        self.names.define_symbol(&symbol);
        let end = self.end(symbol.class).max(usize::from(symbol.index) + symbol.words_spanned());
        self.ends.insert(Space::of_class(symbol.class), end);
        if symbol.class == SymbolClass::OwnField {
            self.own_fields.push(symbol);
        } else {
            self.symbols.insert((symbol.class, bits_of(&symbol).start), symbol);
        }
    }

    /// The directive for a symbol that is about to be added: the usual one if that reads back the same.
    pub fn spell(&self, symbol: &OwnedSymbol) -> String {
        let OwnedSymbol { class, index, value_type, words, name, signature, .. } = symbol;
        let name = if *class == SymbolClass::Message { json(&**name) } else { spell_name(name) };
        let separator = if *words > 0 || *class == SymbolClass::Data { ": " } else { "" };
        let mut usual = format!("{name}{}{signature}", separator);
        if *class == SymbolClass::Controller {
            usual += &format!(" at {index:#04X}");
        } else if usize::from(*index) != self.end(*class) || *class == SymbolClass::Data {
            usual += &format!(" at {index}");
        }
        let bit = symbol.first_bit.map(|bit| format!(" bit {bit}")).unwrap_or_default();
        usual += &bit;
        if self.read(*class, &mut Line::new(&usual, 0)).is_ok_and(|read| read == *symbol) {
            return format!(".{} {usual}", class.name());
        }
        let (class, value_type, signature) = (class.name(), value_type.name(), json(&**signature));
        format!(".symbol {class} {name}, {index}, {value_type}, {words}, {signature}{bit}")
    }

    /// What follows `.field`, `.event` and the like.
    pub fn read(&self, class: SymbolClass, line: &mut Line<'_>) -> Parsed<OwnedSymbol> {
        let name = line.name(&format!("the {}'s name", class.name()))?;
        let name_span = line.last;
        // A controller has a symbol for each of its kinds.
        let may_repeat = matches!(class, SymbolClass::Controller | SymbolClass::Message);
        if !may_repeat && self.names.value(Space::of_class(class), &name).is_some() {
            return line.refuse(format!("`{}` is declared twice", spell_name(&name)), "rename one");
        }
        let mut symbol = OwnedSymbol::item(class, 0, &name, String::new());
        if is_variable(class) {
            line.expect(":", "give its type, as in `speed: fixed`")?;
            (symbol.value_type, symbol.words, symbol.signature) = read_type(line)?;
        } else if matches!(class, SymbolClass::Event | SymbolClass::Intrinsic | SymbolClass::Export)
        {
            symbol.signature = read_signature(line)?;
        } else if class == SymbolClass::Data {
            line.expect(":", "give its byte order, as in `Rom: little_endian`")?;
            let orders = &["little_endian", "big_endian"];
            symbol.signature = line.choice("a byte order", orders, |order| order)?.to_owned();
        }
        let index =
            if line.eat_word("at") { line.half_word("an index")?.into() } else { self.end(class) };
        symbol.first_bit = read_first_bit(&symbol, line)?;
        line.last = name_span.to(line.last);
        self.placed(symbol, index, line)
    }

    /// What follows `.symbol`, which spells out a symbol that has no usual form.
    pub fn read_in_full(&self, line: &mut Line<'_>) -> Parsed<OwnedSymbol> {
        const FORM: &str = "write `.symbol class name, index, type, words, \"signature\"`";
        let class = line.choice("a class of symbol", SymbolClass::ALL, SymbolClass::name)?;
        let name = line.name("a name")?;
        let index = line.expect(",", FORM).and_then(|()| line.half_word("an index"))?;
        let value_type = line.expect(",", FORM).and_then(|()| read_value_type(line))?;
        let sizes = if is_variable(class) { 1..=u16::MAX.into() } else { 0..=0 };
        let words = line.expect(",", FORM).and_then(|()| line.number("its size", sizes))? as u16;
        let signature = line.expect(",", FORM).and_then(|()| line.name("a signature"))?;
        let mut symbol =
            OwnedSymbol { class, index, value_type, words, first_bit: None, name, signature };
        symbol.first_bit = read_first_bit(&symbol, line)?;
        self.placed(symbol, index.into(), line)
    }

    /// The symbol at `index`, if the verifier will allow it there.
    pub fn placed(
        &self,
        symbol: OwnedSymbol,
        index: usize,
        line: &Line<'_>,
    ) -> Parsed<OwnedSymbol> {
        const MOST: usize = u16::MAX as usize;
        let (class, noun) = (symbol.class, symbol.class.name());
        let end = index + symbol.words_spanned();
        let (least, limit) = match class {
            SymbolClass::Field | SymbolClass::OwnField => (FIRST_FIELD.into(), WINDOW_WORDS),
            SymbolClass::Event | SymbolClass::Intrinsic | SymbolClass::Message => {
                (self.end(class), MOST.min(self.end(class)) + 1)
            }
            _ => (0, MOST + usize::from(!class.is_global())),
        };
        if index < least || end > limit {
            let help = format!("it must lie from {least} to {}", limit - 1);
            return line.refuse(format!("this {noun} is out of range"), help);
        }
        let symbol = OwnedSymbol { index: index as u16, ..symbol };
        let bits = bits_of(&symbol);
        let earlier = self.symbols.range((class, 0)..(class, bits.end)).next_back();
        if let Some((_, other)) = earlier.filter(|(_, other)| bits_of(other).end > bits.start) {
            let message = format!("this {noun} overlaps `{}`", spell_name(&other.name));
            return line.refuse(message, "leave out `at` to put it after the others");
        }
        if symbol.name.len().max(symbol.signature.len()) > MOST {
            return line.refuse(format!("this {noun} has more than {MOST} bytes"), "shorten it");
        }
        Ok(symbol)
    }
}

fn is_variable(class: SymbolClass) -> bool {
    class.is_field() || class.is_global()
}

/// The bits that it takes, where each index has a word's.
fn bits_of(symbol: &OwnedSymbol) -> Range<usize> {
    const WORD: u8 = u32::BITS as u8;
    let (skipped, width) =
        symbol.first_bit.map_or((0, WORD), |bit| (bit, symbol.value_type.bits()));
    let start = usize::from(symbol.index) * usize::from(WORD) + usize::from(skipped);
    start..start + usize::from(symbol.words.max(1)) * usize::from(width)
}

/// The `bit N` that makes a field packed, if it is there.
fn read_first_bit(symbol: &OwnedSymbol, line: &mut Line<'_>) -> Parsed<Option<u8>> {
    if !(symbol.class.is_field() && line.eat_word("bit")) {
        return Ok(None);
    }
    let (bit, width) = (line.number("a bit of a word", 0..=31)? as u8, symbol.value_type.bits());
    if bit % width != 0 {
        return line.refuse("this field is not aligned", format!("write a multiple of {width}"));
    }
    Ok(Some(bit))
}

fn read_value_type(line: &mut Line<'_>) -> Parsed<ValueType> {
    line.choice("a type", ValueType::ALL, ValueType::name)
}

/// A variable's type: that of its elements, its size, and its text as the compiler writes it.
fn read_type(line: &mut Line<'_>) -> Parsed<(ValueType, u16, String)> {
    const ARRAY: &str = "an array type is written `[u8; 4]`";
    let dimensions = (0..MAX_DIMENSIONS).take_while(|_| line.eat("[")).count();
    let element = read_value_type(line)?;
    let (mut words, mut text) = (1, element.name().to_owned());
    for _ in 0..dimensions {
        line.expect(";", ARRAY)?;
        let length = line.number("an array's length", 1..=(u16::MAX / words).into())? as u16;
        line.expect("]", ARRAY)?;
        (words, text) = (words * length, format!("[{text}; {length}]"));
    }
    Ok((element, words, text))
}

/// Parameters and results, as the compiler writes them.
fn read_signature(line: &mut Line<'_>) -> Parsed<String> {
    const FORM: &str = "a signature is written `(x: fixed, y: fixed) -> (u16)`";
    let type_name = |line: &mut Line<'_>| Ok(read_value_type(line)?.name().to_owned());
    let parameter = |line: &mut Line<'_>| {
        let name = line.word().map_or_else(|| line.expected("a parameter", FORM), Ok)?.to_owned();
        line.expect(":", FORM)?;
        Ok(format!("{name}: {}", type_name(line)?))
    };
    let bracketed = |line: &mut Line<'_>, item: &dyn Fn(&mut Line<'_>) -> Parsed<String>| {
        line.expect("(", FORM)?;
        let items = if line.is_at(")") { Vec::new() } else { line.list(item)? };
        line.expect(")", FORM)?;
        Ok(items.join(", "))
    };
    let parameters = bracketed(line, &parameter)?;
    if !line.eat("->") {
        return Ok(format!("({parameters})"));
    }
    let results = if line.is_at("(") { bracketed(line, &type_name)? } else { type_name(line)? };
    Ok(format!("({parameters}) -> ({results})"))
}
