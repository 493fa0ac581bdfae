//! The tree of variables, which the editor opens a level at a time.

use camwheel_lab::{
    debug::{Binding, Expression, Paused, SlotState, Value, show},
    error::{Error, Result},
};
use camwheel_runtime::{Slot, ValueType};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{
    client::{Request, plain},
    stack,
};

/// Of a struct or an array, which can be opened for the rest.
const SUMMARY_CHARACTERS: usize = 100;

/// Something that can be opened.
#[derive(Clone)]
enum Branch {
    Locals,
    Globals,
    Pools,
    Entities(Vec<SlotState>),
    Fields(Slot),
    /// The slot of a released entity. What it holds now must not pass for that entity's fields.
    Successor(Slot),
    /// An array or a struct, with an expression for it.
    Parts(Value, String),
    Scripts,
}

/// A line of the tree.
struct Row {
    name: String,
    text: String,
    expression: Option<String>,
    branch: Option<Branch>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Arguments {
    variables_reference: Option<usize>,
    filter: Option<String>,
    start: usize,
    /// 0 for all.
    count: usize,
    name: String,
    expression: String,
    context: Option<String>,
}

/// What the editor may open at this stop, each with the depth of its call. A reference counts them from 1.
#[derive(Default)]
pub struct Variables(Vec<(Branch, usize)>);

impl Variables {
    pub fn scopes(&mut self, request: &Request, paused: &Paused<'_>) -> Result<Json> {
        let depth = stack::depth(request, paused)?;
        let has_scripts = paused.has_scripts() || !paused.threads().is_empty();
        let this = paused.this().map(|this| match this.occupant {
            Some(_) => Branch::Fields(this.slot),
            None => Branch::Successor(this.slot),
        });
        let scopes = [
            ("Locals", paused.site().map(|_| Branch::Locals)),
            ("Self", this),
            ("Globals", Some(Branch::Globals)),
            ("Pool", Some(Branch::Pools)),
            ("Scripts", has_scripts.then_some(Branch::Scripts)),
        ];
        let scopes = scopes.into_iter().filter_map(|(name, branch)| {
            let reference = self.keep(branch?, depth);
            Some(json!({ "name": name, "variablesReference": reference, "expensive": false }))
        });
        Ok(json!({ "scopes": Vec::from_iter(scopes) }))
    }

    pub fn variables(&mut self, request: &Request, paused: &Paused<'_>) -> Result<Json> {
        let Arguments { variables_reference, filter, start, count, .. } = request.arguments()?;
        let (branch, depth) = self.branch(variables_reference.unwrap_or(0))?;
        let sort = if branch.elements().is_some() { "indexed" } else { "named" };
        let is_wanted = filter.is_none_or(|filter| filter == sort);
        let rows = if is_wanted { branch.rows(depth, paused)? } else { Vec::new() };
        let rows = rows.into_iter().skip(start).take(if count == 0 { usize::MAX } else { count });
        let variables = rows.map(|Row { name, text, expression, branch }| {
            let mut variable = self.opening(branch, depth);
            (variable["name"], variable["value"]) = (name.into(), text.into());
            if let Some(expression) = expression {
                variable["evaluateName"] = expression.into();
            }
            variable
        });
        Ok(json!({ "variables": Vec::from_iter(variables) }))
    }

    /// In the debug console, `why VALUE` works too.
    pub fn evaluate(&mut self, request: &Request, paused: &Paused<'_>) -> Result<Json> {
        let Arguments { expression, context, .. } = request.arguments()?;
        let (text, depth) = (expression.trim(), stack::depth(request, paused)?);
        if let Some(name) = text.strip_prefix("why ").filter(|_| context.as_deref() == Some("repl"))
        {
            let history = paused.why(&paused.pinned(&name.parse()?, depth)?)?;
            let result = show::history(name, &history, paused);
            return Ok(json!({ "result": result, "variablesReference": 0 }));
        }
        let value = paused.evaluate(&text.parse()?, depth)?;
        let Row { text, branch, .. } = Row::of(String::new(), value, text.to_owned(), paused);
        let mut answer = self.opening(branch, depth);
        answer["result"] = text.into();
        Ok(answer)
    }

    /// Answers `dataBreakpointInfo`, of a variable or an expression.
    pub fn watchable(&self, request: &Request, paused: &Paused<'_>) -> Result<Json> {
        let Arguments { variables_reference, name, .. } = request.arguments()?;
        let (text, depth) = match variables_reference {
            None | Some(0) => (Some(name.clone()), stack::depth(request, paused)?),
            Some(reference) => {
                let (branch, depth) = self.branch(reference)?;
                let row = branch.rows(depth, paused)?.into_iter().find(|row| row.name == name);
                (row.and_then(|row| row.expression), depth)
            }
        };
        let text =
            text.ok_or_else(|| Error::unable(format_args!("`{name}` is not a field or a global")));
        Ok(match text.and_then(|text| paused.pinned(&text.parse()?, depth)) {
            Ok(word) => {
                let word = word.to_string();
                json!({ "dataId": word, "description": word, "accessTypes": ["write"] })
            }
            Err(error) => json!({ "dataId": null, "description": plain(error) }),
        })
    }

    fn branch(&self, reference: usize) -> Result<(Branch, usize)> {
        let kept = reference.checked_sub(1).and_then(|index| self.0.get(index)).cloned();
        kept.ok_or_else(|| Error::unable(format_args!("this stop has no variables {reference}")))
    }

    fn keep(&mut self, branch: Branch, depth: usize) -> usize {
        self.0.push((branch, depth));
        self.0.len()
    }

    /// The keys by which the editor opens a value.
    fn opening(&mut self, branch: Option<Branch>, depth: usize) -> Json {
        let elements = branch.as_ref().and_then(Branch::elements);
        let mut keys = json!({ "variablesReference": branch.map_or(0, |it| self.keep(it, depth)) });
        if let Some(elements) = elements {
            keys["indexedVariables"] = elements.into();
        }
        keys
    }
}

impl Branch {
    /// The length of a list, which an editor may ask for in pages.
    fn elements(&self) -> Option<usize> {
        match self {
            Self::Parts(Value::Array(elements), _) => Some(elements.len()),
            Self::Entities(live) => Some(live.len()),
            _ => None,
        }
    }

    fn rows(self, depth: usize, paused: &Paused<'_>) -> Result<Vec<Row>> {
        let named = |bindings: Vec<Binding>, owner: &str| {
            Vec::from_iter(bindings.into_iter().map(|Binding { name, value }| {
                let expression = format!("{owner}{name}");
                Row::of(name, value, expression, paused)
            }))
        };
        Ok(match self {
            Self::Locals => named(paused.locals(depth), ""),
            Self::Globals => {
                let frame = Row::note("frame", paused.frame(), None);
                [frame].into_iter().chain(named(paused.globals(), "")).collect()
            }
            Self::Pools => match &paused.pools()[..] {
                [only] => only.live.iter().map(Row::entity).collect(),
                pools => Vec::from_iter(pools.iter().map(|pool| {
                    let name = if pool.name.is_empty() { "default" } else { &pool.name };
                    Row::note(name, show::usage(pool), Some(Self::Entities(pool.live.clone())))
                })),
            },
            Self::Entities(live) => live.iter().map(Row::entity).collect(),
            Self::Fields(slot) => {
                let heading = Row::note("(entity)", show::heading(&state_of(slot, paused)?), None);
                let fields = named(paused.fields(slot)?, &format!("{}.", slot.0));
                [heading].into_iter().chain(fields).collect()
            }
            Self::Successor(slot) => {
                let heading = show::heading(&state_of(slot, paused)?);
                vec![Row::note("(its slot now)", heading, Some(Self::Fields(slot)))]
            }
            Self::Parts(Value::Struct(fields), whole) => named(fields, &format!("{whole}.")),
            Self::Parts(Value::Array(elements), whole) => {
                Vec::from_iter(elements.into_iter().enumerate().map(|(index, value)| {
                    Row::of(format!("[{index}]"), value, format!("{whole}[{index}]"), paused)
                }))
            }
            Self::Parts(..) => Vec::new(),
            Self::Scripts => {
                let running =
                    paused.scripts().into_iter().map(|it| Row::note("(running)", it, None));
                let declared = paused.script_threads();
                let threads =
                    paused.threads().iter().cloned().chain(declared.iter().map(show::thread));
                let threads = threads
                    .enumerate()
                    .map(|(index, it)| Row::note(&format!("[{index}]"), it, None));
                running.chain(threads).collect()
            }
        })
    }
}

impl Row {
    fn of(name: String, value: Value, expression: String, paused: &Paused<'_>) -> Self {
        let whole = value.to_string();
        let (text, branch) = match (&value, value.slot()) {
            (Value::Released(_), slot) => (whole, slot.map(Branch::Successor)),
            (Value::Word(_), Some(slot)) => {
                let heading = state_of(slot, paused).map_or(whole, |state| show::heading(&state));
                (heading, Some(Branch::Fields(slot)))
            }
            (Value::Word(_), None) => (whole, None),
            _ => {
                let cut = whole.char_indices().nth(SUMMARY_CHARACTERS).map(|(at, _)| &whole[..at]);
                let summary = cut.map_or(whole.clone(), |start| format!("{start}…"));
                (summary, Some(Branch::Parts(value, expression.clone())))
            }
        };
        Self { name, text, expression: Some(expression), branch }
    }

    fn entity(state: &SlotState) -> Self {
        let name = state.slot.0.to_string();
        Self::note(&name, show::heading(state), Some(Branch::Fields(state.slot)))
    }

    /// A row that no expression stands for.
    fn note(name: &str, text: impl ToString, branch: Option<Branch>) -> Self {
        Self { name: name.to_owned(), text: text.to_string(), expression: None, branch }
    }
}

fn state_of(slot: Slot, paused: &Paused<'_>) -> Result<SlotState> {
    paused.slot(&Expression::Literal(ValueType::I32, slot.0.into()), 0)
}
