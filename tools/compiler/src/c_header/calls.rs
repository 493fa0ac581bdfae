//! What crosses between a program and its host: events, exports and intrinsics.

use super::Generator;
use super::text::{after_engine, comment, function};
use crate::symbols::function_signature;
use crate::tree::Signature;

/// A parameter or a result, in C's terms.
struct Value {
    name: String,
    type_name: String,
}

/// A signature in C's terms.
struct Call {
    parameters: Vec<Value>,
    results: Vec<Value>,
}

impl Call {
    fn declarations(&self) -> Vec<String> {
        self.parameters.iter().map(|it| format!("{} {}", it.type_name, it.name)).collect()
    }

    /// Its parameters, then a pointer for each result.
    fn declarations_with_results(&self) -> Vec<String> {
        let results = self.results.iter().map(|it| format!("{} *{}", it.type_name, it.name));
        self.declarations().into_iter().chain(results).collect()
    }

    /// Declares `values`, with its arguments in them.
    fn pack(&self) -> String {
        let words =
            Vec::from_iter(self.parameters.iter().map(|it| format!("(int32_t){}", it.name)));
        let words = if words.is_empty() { "0".to_owned() } else { words.join(", ") };
        format!("int32_t values[CAMWHEEL_VALUES] = {{{words}}};")
    }

    /// Its arguments, out of `values`, each after a comma.
    fn unpack(&self) -> String {
        let typed = self.parameters.iter().enumerate();
        typed.map(|(index, it)| format!(", ({})values[{index}]", it.type_name)).collect()
    }
}

impl Generator<'_> {
    fn call(&self, signature: &Signature) -> Call {
        let result_name = |index| match signature.results.len() {
            1 => "result".to_owned(),
            _ => format!("result{index}"),
        };
        let results = signature.results.iter().enumerate();
        let results = results.map(|(index, &scalar)| (result_name(index), scalar));
        let all = Vec::from_iter(signature.parameters.iter().cloned().chain(results));
        let names = self.names.locals(all.iter().map(|(name, _)| &**name));
        let typed = names.into_iter().zip(&all);
        let mut parameters =
            Vec::from_iter(typed.map(|(name, it)| Value { name, type_name: self.type_of(it.1) }));
        let results = parameters.split_off(signature.parameters.len());
        Call { parameters, results }
    }

    fn bind_call(&mut self, what: &str, signature: &Signature, function: &str) -> String {
        self.bind(what, &signature.name, &function_signature(signature), 0, function)
    }

    pub(super) fn events(&mut self) {
        if self.program.events.is_empty() {
            return;
        }
        self.heading = Some("Events");
        let [listener, hear, listen] =
            ["listener", "hear", "listen"].map(|it| self.names.item(&[it]));
        let members = self.names.locals(self.program.events.iter().map(|event| &*event.name));
        let mut declarations = String::new();
        let mut hearing = vec![
            format!("const {listener} *listener = (const {listener} *)user;"),
            "(void)values, (void)count;".to_owned(),
        ];
        for (event, member) in self.program.events.iter().zip(members) {
            let (call, binding) = (self.call(event), self.bind_call("EVENT", event, "NULL"));
            let name = self.names.item(&["emit", &event.name]);
            let body = [call.pack(), format!("return camwheel_emit_bound({binding}, values);")];
            self.item(&event.documentation, &function("bool", &name, &call.declarations(), &body));

            let parameters = after_engine(&call.declarations());
            let documentation = comment(&event.documentation);
            declarations.extend(documentation.lines().map(|line| format!("    {line}\n")));
            declarations += &format!("    void (*{member})({parameters}, void *user);\n");
            hearing.extend([
                format!("if (listener->{member} && camwheel_is_bound_event({binding}, event)) {{"),
                format!("    listener->{member}(engine{}, listener->user);", call.unpack()),
                "}".to_owned(),
            ]);
        }
        self.item(
            "A function for each event, or NULL, and what to pass them.",
            &format!("typedef struct {{\n{declarations}    void *user;\n}} {listener};"),
        );
        let parameters =
            ["uint16_t event, const int32_t *values, size_t count, void *user".to_owned()];
        self.item("", &function("void", &hear, &parameters, &hearing));
        let body = [format!("camwheel_listen(engine, {hear}, listener);")];
        self.item(
            "Hears events from now on. The listener must stay where it is.",
            &function("void", &listen, &[format!("{listener} *listener")], &body),
        );
    }

    pub(super) fn exports(&mut self) {
        self.heading = Some("Exports. A result that is not wanted may be NULL");
        for export in self.program.exports.iter().map(|export| &export.signature) {
            let (call, binding) = (self.call(export), self.bind_call("EXPORT", export, "NULL"));
            let mut body = vec![
                call.pack(),
                format!("if (!camwheel_call_bound({binding}, values)) return false;"),
            ];
            for (index, Value { name, type_name }) in call.results.iter().enumerate() {
                body.push(format!("if ({name}) *{name} = ({type_name})values[{index}];"));
            }
            body.push("return true;".to_owned());
            let name = self.names.item(&["call", &export.name]);
            let code = function("bool", &name, &call.declarations_with_results(), &body);
            self.item(&export.documentation, &code);
        }
    }

    pub(super) fn name_intrinsics(&mut self) -> Vec<String> {
        self.program.intrinsics.iter().map(|it| self.names.item(&[&it.name])).collect()
    }

    pub(super) fn intrinsics(&mut self, names: &[String]) {
        let intrinsics = || self.program.intrinsics.iter().zip(names);
        let calls = Vec::from_iter(intrinsics().map(|(it, name)| (it, name, self.call(it))));
        self.heading = Some("Intrinsics, which you define. `camwheel_fail` makes one fail");
        for (intrinsic, name, call) in &calls {
            let (result, parameters) = match &call.results[..] {
                [only] => (&*only.type_name, call.declarations()),
                _ => ("void", call.declarations_with_results()),
            };
            let code = format!("{result} {name}({});", after_engine(&parameters));
            self.item(&intrinsic.documentation, &code);
        }
        self.heading = Some("How the engine calls them");
        for (intrinsic, name, call) in &calls {
            let adapter = self.names.item(&["adapt", &intrinsic.name]);
            let parameters = ["int32_t values[CAMWHEEL_VALUES], void *user".to_owned()];
            self.item("", &function("bool", &adapter, &parameters, &adaptation(name, call)));
            self.bind_call("EXTERN", intrinsic, &adapter);
        }
    }
}

/// The body of a `camwheel_intrinsic` that calls a typed function.
fn adaptation(function: &str, call: &Call) -> Vec<String> {
    let (arguments, mut body) = (call.unpack(), Vec::new());
    if let [_] = &call.results[..] {
        body.push(format!("values[0] = (int32_t){function}(engine{arguments});"));
    } else {
        let results = || call.results.iter().enumerate();
        body.extend(
            results().map(|(index, it)| format!("{0} result{index} = ({0})0;", it.type_name)),
        );
        let places: String = results().map(|(index, _)| format!(", &result{index}")).collect();
        body.push(format!("{function}(engine{arguments}{places});"));
        body.extend(
            results().map(|(index, _)| format!("values[{index}] = (int32_t)result{index};")),
        );
    }
    body.extend(["(void)values, (void)user;", "return true;"].map(str::to_owned));
    body
}
