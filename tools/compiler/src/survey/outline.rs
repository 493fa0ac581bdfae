//! What one file declares and imports, from its syntax alone.

use super::Sort;
use crate::diagnostic::Report;
use crate::source::Span;
use crate::syntax::ast::{self, Declaration, Name, Signature, Typed};
use crate::syntax::parse;

/// What a `use` names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Import {
    /// By its name.
    Module(String),
    /// By its path from the importer's folder.
    File(String),
}

/// A declaration.
#[derive(Debug)]
pub struct Item {
    /// Its name or its description.
    pub name: String,
    /// Its sort.
    pub sort: Sort,
    /// Where that name stands.
    pub span: Span,
    /// From there to its end.
    pub whole: Span,
    /// Its fields, states, members or ops.
    pub children: Vec<Item>,
}

/// Each `use` of a file, and where its name or path stands.
pub fn imports(text: &str) -> Vec<(Span, Import)> {
    let file = parse(0, text, &mut Report::default());
    let modules = file.modules.into_iter().map(|name| (name.span, Import::Module(name.text)));
    modules
        .chain(file.imports.into_iter().map(|path| (path.span, Import::File(path.text))))
        .collect()
}

/// A file's declarations, in order.
pub fn outline(text: &str) -> Vec<Item> {
    parse(0, text, &mut Report::default()).declarations.iter().flat_map(items).collect()
}

fn item(name: &Name, sort: Sort, end: Option<Span>, mut children: Vec<Item>) -> Item {
    children.sort_by_key(|child| child.span);
    let ends = end.into_iter().chain(children.iter().map(|child| child.whole));
    let whole = name.span.to(ends.max_by_key(|span| span.end).unwrap_or(name.span));
    // An editor refuses a symbol with no name, such as `test ""`.
    let text = if name.text.trim().is_empty() { "\"\"" } else { &name.text };
    Item { name: text.to_owned(), sort, span: name.span, whole, children }
}

fn leaf(name: &Name, sort: Sort, end: Span) -> Item {
    item(name, sort, Some(end), Vec::new())
}

fn fields(members: &[Typed]) -> Vec<Item> {
    members.iter().map(|it| leaf(&it.name, Sort::Field, it.annotation.span)).collect()
}

fn routine(signature: &Signature, sort: Sort, body: Option<&ast::Block>) -> Item {
    item(&signature.name, sort, body.map(|body| body.span), Vec::new())
}

fn with_parts(syntax: &ast::Controller, sort: Sort) -> Item {
    let states = syntax.states.iter().map(|state| leaf(&state.name, Sort::State, state.body.span));
    let own = syntax.fields.iter().flat_map(|block| fields(&block.members));
    item(&syntax.name, sort, Some(syntax.span), own.chain(states).collect())
}

fn items(declaration: &Declaration) -> Vec<Item> {
    use Declaration as D;
    vec![match declaration {
        D::Entity(block) => return fields(&block.members),
        D::Struct(syntax) => item(&syntax.name, Sort::Struct, None, fields(&syntax.members)),
        D::Alias(name, field) => leaf(name, Sort::Field, field.span),
        D::Global(it) | D::Input(it) => leaf(&it.name, Sort::Global, it.annotation.span),
        D::Option(name) => leaf(name, Sort::Global, name.span),
        D::Param(it) => leaf(&it.name, Sort::Global, it.value.span),
        D::Const(it) => leaf(&it.name, Sort::Constant, it.value.span),
        D::Group(group) => {
            let members = group.members.iter().map(|(name, _)| leaf(name, Sort::Member, name.span));
            item(&group.name, Sort::Enum, None, members.collect())
        }
        D::Event(signature) => routine(signature, Sort::Event, None),
        D::Extern(signature) => routine(signature, Sort::Function, None),
        D::Function(function) => {
            routine(&function.signature, Sort::Function, function.body.as_ref())
        }
        D::Start(body) => leaf(
            &Name::new("start", Span { end: body.span.start, ..body.span }),
            Sort::Function,
            body.span,
        ),
        D::Controller(syntax) => with_parts(syntax, Sort::Controller),
        D::Behaviour(syntax) => with_parts(syntax, Sort::Behaviour),
        D::Pool(Some(name), size) => leaf(name, Sort::Pool, size.span),
        D::Invariant(syntax) => leaf(&syntax.name, Sort::Test, syntax.body.span),
        D::Test(name, body) => leaf(name, Sort::Test, body.span),
        D::Data(data) => leaf(&data.name, Sort::Data, data.name.span),
        D::Script(script) => {
            let ops = script.ops.iter().map(|op| leaf(&op.name, Sort::Function, op.body.span));
            item(&script.name, Sort::Struct, None, ops.collect())
        }
        D::Pool(None, _) | D::Schedule(_) | D::Placement(_) => return Vec::new(),
    }]
}
