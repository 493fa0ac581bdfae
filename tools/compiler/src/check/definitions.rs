//! For an editor: what to say of each declaration, once its types and values are known.

use camwheel_vm::ValueType;

use super::Checker;
use super::constants::Known;
use super::declarations::Symbol;
use super::imports::Sources;
use super::index::Index;
use super::values::FRACTION_BITS;
use crate::survey::Sort;
use crate::syntax::ast::{self, Annotation, Declaration, Name, Signature, Typed};

impl<'a> Checker<'a> {
    pub(super) fn describe_declarations(&self, sources: &Sources) {
        self.with_index(|index| {
            for declaration in sources.parsed.iter().flat_map(|file| &file.declarations) {
                self.describe(declaration, index);
            }
        });
        // A state that takes the place of a behaviour's must keep its name.
        for (index, controller) in self.declared.controllers.iter().enumerate() {
            for state in self.declared.parts_of(index).iter().flat_map(|part| &part.states) {
                if let Some(&(_, own)) = controller.states.get(&*state.name.text) {
                    self.note_use(&state.name.text, own, state.name.span);
                }
            }
        }
    }

    fn describe(&self, declaration: &Declaration, index: &mut Index<'a>) {
        use Declaration as D;
        let (name, sort, heading) = match declaration {
            D::Entity(block) => return describe_fields(&block.members, "entity", index),
            D::Struct(ast::Struct { name, members }) => {
                describe_fields(members, &name.text, index);
                let fields = members.iter().map(|member| typed(member, index));
                let fields = Vec::from_iter(fields).join(", ");
                (name, Sort::Struct, format!("struct {} {{ {fields} }}", name.text))
            }
            D::Alias(name, field) => {
                (name, Sort::Field, format!("alias {} = {}", name.text, field.text))
            }
            D::Global(item) => (&item.name, Sort::Global, format!("global {}", typed(item, index))),
            D::Input(item) => (&item.name, Sort::Global, format!("input {}", typed(item, index))),
            D::Option(name) => (name, Sort::Global, format!("option {}: bool", name.text)),
            D::Param(item) => (&item.name, Sort::Global, self.initialised("param", item, index)),
            D::Const(item) => (&item.name, Sort::Constant, self.initialised("const", item, index)),
            D::Group(group) => (&group.name, Sort::Enum, self.describe_group(group, index)),
            D::Event(signature) => return describe_routine("event", Sort::Event, signature, index),
            D::Extern(signature) => {
                return describe_routine("extern fn", Sort::Function, signature, index);
            }
            D::Function(function) => {
                let plain = if function.is_task { "task" } else { "fn" };
                let keyword = if function.is_export { "export fn" } else { plain };
                return describe_routine(keyword, Sort::Function, &function.signature, index);
            }
            D::Controller(syntax) => {
                (&syntax.name, Sort::Controller, describe_parts("controller", syntax, index))
            }
            D::Behaviour(syntax) => {
                (&syntax.name, Sort::Behaviour, describe_parts("behaviour", syntax, index))
            }
            D::Pool(Some(name), size) => {
                (name, Sort::Pool, format!("pool {} {}", name.text, index.text(size.span)))
            }
            D::Data(data) => (&data.name, Sort::Data, format!("data {}", data.name.text)),
            D::Script(script) => {
                for op in &script.ops {
                    let operands = Vec::from_iter(op.operands.iter().map(|it| index.text(it.span)));
                    let heading = format!("op {}({})", op.name.text, operands.join(", "));
                    index.define(&op.name, Sort::Member, heading, Vec::new());
                }
                let heading = format!("script {} in {}", script.name.text, script.data.text);
                (&script.name, Sort::Struct, heading)
            }
            D::Pool(None, _)
            | D::Schedule(_)
            | D::Start(_)
            | D::Placement(_)
            | D::Invariant(_)
            | D::Test(..) => return,
        };
        index.define(name, sort, heading, Vec::new());
    }

    fn declared_as(&self, name: &Name) -> Option<Symbol> {
        self.declared.names.get(&name.text, name.span)
    }

    fn initialised(&self, keyword: &str, item: &ast::Initialised, index: &Index<'_>) -> String {
        let written = Some(index.text(item.value.span)).filter(|text| !text.contains('\n'));
        let (ty, value) = match self.declared_as(&item.name) {
            Some(Symbol::Constant(at)) => {
                let known = self.declared.constants[at].value();
                (known.map(|known| known.ty), known.and_then(number))
            }
            Some(Symbol::Global(at)) => (self.declared.globals[at].map(|global| global.ty), None),
            _ => (None, None),
        };
        let written = written.unwrap_or("…");
        let heading =
            format!("{keyword} {}{} = {written}", item.name.text, self.colon_and_type(ty));
        match value.filter(|value| value != written) {
            Some(value) => format!("{heading}  // {value}"),
            None => heading,
        }
    }

    fn describe_group(&self, group: &ast::Group, index: &mut Index<'a>) -> String {
        for (member, _) in &group.members {
            let value = match self.declared_as(&group.name) {
                Some(Symbol::Group(at)) => self.declared.groups[at].members.get(&*member.text),
                _ => None,
            };
            let value = value.and_then(|&(at, _)| number(self.declared.constants[at].value()?));
            let value = value.map(|value| format!(" = {value}")).unwrap_or_default();
            index.define(
                member,
                Sort::Member,
                format!("{}.{}{value}", group.name.text, member.text),
                Vec::new(),
            );
        }
        let base = group.base.as_ref().map(|base| format!(": {}", base.text)).unwrap_or_default();
        format!("{} {}{base}", if group.is_flags { "flags" } else { "enum" }, group.name.text)
    }
}

/// A constant of one word that is a number or a truth value.
fn number(Known { ty, words }: &Known) -> Option<String> {
    let &[word] = &words[..] else { return None };
    match ty.stored_as {
        _ if ty.is_compound() || ty.is_function() || ty.is_ref() => None,
        ValueType::Bool => Some((word != 0).to_string()),
        ValueType::Fixed => {
            Some(format!("{:?}", (f64::from(word) / f64::from(1 << FRACTION_BITS)) as f32))
        }
        _ => Some(ty.number(word).to_string()),
    }
}

fn typed(item: &Typed, index: &Index<'_>) -> String {
    format!("{}: {}", item.name.text, index.text(item.annotation.span))
}

fn describe_fields(members: &[Typed], owner: &str, index: &mut Index<'_>) {
    for member in members {
        index.define(
            &member.name,
            Sort::Field,
            format!("{owner}.{}", typed(member, index)),
            Vec::new(),
        );
    }
}

fn describe_routine(keyword: &str, sort: Sort, signature: &Signature, index: &mut Index<'_>) {
    let written = |annotation: &Annotation| index.text(annotation.span);
    let this = signature.this.iter().map(|this| format!("self: {}", written(this)));
    let parameters = Vec::from_iter(signature.parameters.iter().map(|it| typed(it, index)));
    let listed = Vec::from_iter(this.chain(parameters.iter().cloned())).join(", ");
    let results = match &Vec::from_iter(signature.results.iter().map(written))[..] {
        [] => String::new(),
        [result] => format!(" -> {result}"),
        results => format!(" -> ({})", results.join(", ")),
    };
    for (parameter, heading) in signature.parameters.iter().zip(&parameters) {
        index.define(&parameter.name, Sort::Variable, heading.clone(), Vec::new());
    }
    let heading = format!("{keyword} {}({listed}){results}", signature.name.text);
    index.define(&signature.name, sort, heading, parameters);
}

/// Describes its fields and states, and gives its own heading.
fn describe_parts(keyword: &str, syntax: &ast::Controller, index: &mut Index<'_>) -> String {
    let owner = &syntax.name.text;
    syntax.fields.iter().for_each(|block| describe_fields(&block.members, owner, index));
    for ast::State { name, .. } in &syntax.states {
        index.define(name, Sort::State, format!("state {owner}.{}", name.text), Vec::new());
    }
    let before_braces = crate::source::Span { end: syntax.span.start, ..syntax.name.span };
    format!("{keyword} {}", index.text(before_braces).trim_end())
}
