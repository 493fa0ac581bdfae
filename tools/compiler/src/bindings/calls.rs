//! What crosses between a program and its host: intrinsics, events and exports.

use camwheel_vm::image::SymbolClass;

use super::Generator;
use super::names::{Case, Scope};
use crate::tree::Signature;

/// A signature in Rust's terms.
struct Call {
    name: String,
    parameters: Vec<String>,
    /// Each parameter with its type.
    declarations: Vec<String>,
    result: String,
}

impl Generator<'_> {
    /// `reserved` are the names that its parameters must avoid.
    fn call(&self, name: String, signature: &Signature, reserved: &[&str]) -> Call {
        let mut scope = Scope::without(reserved);
        let (mut parameters, mut declarations) = (Vec::new(), Vec::new());
        for (parameter, scalar) in &signature.parameters {
            let parameter = scope.claim(parameter, Case::Value);
            declarations.push(format!("{parameter}: {}", self.type_of(*scalar)));
            parameters.push(parameter);
        }
        let result = tuple(signature.results.iter().map(|&result| self.type_of(result)).collect());
        Call { name, parameters, declarations, result }
    }

    fn calls(&self, signatures: &[Signature], case: Case) -> Vec<Call> {
        let mut names = Scope::default();
        let call = |signature: &Signature| {
            self.call(names.claim(&signature.name, case), signature, &["context"])
        };
        signatures.iter().map(call).collect()
    }

    pub(super) fn intrinsics(&mut self) {
        let signatures = &self.program.intrinsics;
        let calls = self.calls(signatures, Case::Value);
        self.out.item("", "What the host does for a program: a method for each `extern fn`.");
        self.out.open("pub trait Intrinsics {");
        for (signature, call) in signatures.iter().zip(&calls) {
            self.out
                .item(&signature.documentation, &format!("The intrinsic `{}`.", signature.name));
            let parameters = after(&["&mut self", "context: &mut Context<'_>"], &call.declarations);
            let result = format!(") -> Result<{}, Fault>;", call.result);
            self.out.list(&format!("fn {}(", call.name), &parameters, &result);
        }
        self.out.close("}");

        self.out
            .item("", "Runs an intrinsic with its arguments and results. `Game::call` calls it.");
        self.out.line("#[inline]");
        let parameters = [
            "host: &mut (impl Intrinsics + ?Sized)",
            "intrinsic: runtime::IntrinsicId",
            "context: &mut Context<'_>",
        ];
        self.out.open_list(
            "pub fn dispatch(",
            &after(&parameters, &[]),
            ") -> Result<(), Fault> {",
        );
        self.out.open("match intrinsic.0 {");
        for (number, (signature, call)) in signatures.iter().zip(&calls).enumerate() {
            self.dispatch_arm(number, call, signature.results.len());
        }
        self.out.line("_ => Err(Fault::Internal),");
        self.out.close("}");
        self.out.close("}");
    }

    fn dispatch_arm(&mut self, number: usize, call: &Call, results: usize) {
        let arguments =
            numbered(call.parameters.len(), |index| format!("context.argument({index})"));
        let (arguments, callee) = (after(&["host", "context"], &arguments), &call.name);
        if results == 0 {
            return self.out.list(&format!("{number} => Intrinsics::{callee}("), &arguments, "),");
        }
        self.out.open(&format!("{number} => {{"));
        self.out.list(&format!("let result = Intrinsics::{callee}("), &arguments, ")?;");
        for index in 0..results {
            let part = if results == 1 { String::new() } else { format!(".{index}") };
            self.out.line(&format!("context.set_result({index}, result{part});"));
        }
        self.out.line("Ok(())");
        self.out.close("}");
    }

    pub(super) fn events(&mut self) {
        let signatures = &self.program.events;
        let events = self.calls(signatures, Case::Type);
        self.out.item("", "The interface's events.");
        self.out.line("#[derive(Clone, Copy, Debug, PartialEq, Eq)]");
        self.out.open("pub enum Event {");
        for (signature, event) in signatures.iter().zip(&events) {
            self.out.documentation(
                &signature.documentation,
                &format!("The event `{}`.", signature.name),
            );
            if event.parameters.is_empty() {
                self.out.line(&format!("{},", event.name));
                continue;
            }
            self.out.open(&format!("{} {{", event.name));
            for ((name, _), declaration) in signature.parameters.iter().zip(&event.declarations) {
                self.out.lines(&format!("/// Its `{name}`.\n{declaration},"));
            }
            self.out.close("},");
        }
        self.out.close("}");
        self.out.line("");
        self.out.open("impl Event {");
        self.decode(&events);
        self.emit(&events);
        self.out.close("}");
    }

    fn decode(&mut self, events: &[Call]) {
        self.out
            .item("", "What an observer has heard. `None` for an event that the interface lacks.");
        self.out.open("pub fn decode(event: runtime::Event<'_>) -> Option<Self> {");
        self.out.open("match (event.host_id?.0, event.arguments) {");
        for (number, Call { name, parameters, .. }) in events.iter().enumerate() {
            let arm = format!("({number}, &[{}]) => Some(Self::{name}", parameters.join(", "));
            let fields: Vec<_> = parameters
                .iter()
                .map(|field| format!("{field}: Word::from_word({field})"))
                .collect();
            if fields.is_empty() {
                self.out.line(&format!("{arm}),"));
            } else {
                self.out.list(&format!("{arm} {{ "), &fields, " }),");
            }
        }
        self.out.line("_ => None,");
        self.out.close("}");
        self.out.close("}");
    }

    fn emit(&mut self, events: &[Call]) {
        self.out
            .item("", "Emits it, as a program would. Nobody hears of one that the program lacks.");
        self.out.open("pub fn emit(self, context: &mut Context<'_>) {");
        self.out.open("match self {");
        for (number, Call { name, parameters, .. }) in events.iter().enumerate() {
            let fields = if parameters.is_empty() {
                String::new()
            } else {
                format!(" {{ {} }}", parameters.join(", "))
            };
            let link =
                self.links.to(SymbolClass::Event, number as u16, &self.program.events[number].name);
            let arm = format!(
                "Self::{name}{fields} => context.emit_linked(runtime::EventId({number}), {link}, &["
            );
            self.out.list(&arm, &as_words(parameters), "]),");
        }
        self.out.close("}");
        self.out.close("}");
    }

    pub(super) fn exports(&mut self) {
        for (number, export) in self.program.exports.iter().enumerate() {
            let (signature, written) = (&export.signature, &export.signature.name);
            let name = self.items.claim(written, Case::Value);
            let id = self.items.claim(&format!("{written}_export"), Case::Constant);
            let call = self.call(name, signature, &["frame", "game"]);
            self.out
                .item("", &format!("The number of the export `{written}`, for `Frame::defines`."));
            self.out.line(&format!(
                "pub const {id}: runtime::ExportId = runtime::ExportId::of_host({number});"
            ));

            self.out.item(&signature.documentation, &format!("Calls the export `{written}`."));
            let own = [
                "game: &mut (impl runtime::Game + ?Sized)",
                "frame: &mut runtime::Frame<'_, impl runtime::Observer>",
            ];
            let result = format!(") -> Result<{}, runtime::Failure> {{", call.result);
            self.out.open_list(
                &format!("pub fn {}(", call.name),
                &after(&own, &call.declarations),
                &result,
            );
            let results = numbered(signature.results.len(), |index| {
                format!("Word::from_word(results[{index}])")
            });
            let keep = if results.is_empty() { "" } else { "let results = " };
            self.out.list(
                &format!("{keep}frame.call(game, {id}, &["),
                &as_words(&call.parameters),
                "])?;",
            );
            let (open, close) = if results.len() == 1 { ("Ok(", ")") } else { ("Ok((", "))") };
            self.out.list(open, &results, close);
            self.out.close("}");
        }
    }
}

fn after(first: &[&str], rest: &[String]) -> Vec<String> {
    first.iter().map(|&item| item.to_owned()).chain(rest.iter().cloned()).collect()
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> Vec<String> {
    (0..count).map(item).collect()
}

fn as_words(parameters: &[String]) -> Vec<String> {
    parameters.iter().map(|parameter| format!("{parameter}.to_word()")).collect()
}

/// One type as it is, and any other number of them in brackets.
fn tuple(mut types: Vec<String>) -> String {
    if types.len() == 1 { types.remove(0) } else { format!("({})", types.join(", ")) }
}
