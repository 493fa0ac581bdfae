//! Turns the language's names into Rust's. A name that is taken gains underscores until it is free.

use std::collections::HashSet;

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};

/// What the generated module imports from the runtime.
pub(super) const IMPORTED: &[&str] =
    &["Context", "Entity", "Fault", "Fixed", "Ref", "Word", "World"];

/// What else it defines or relies on.
#[rustfmt::skip]
pub(super) const ITEMS: &[&str] = &[
    "Err", "Event", "Fields", "Globals", "INTERFACE", "InternalBitFlags", "Into", "Intrinsics", "None",
    "Ok", "Option", "Result", "Sized", "Some", "dispatch", "generated", "runtime",
];

/// Methods that every `Copy` type has.
const UNIVERSAL_METHODS: &[&str] =
    &["borrow", "borrow_mut", "clone", "clone_from", "clone_into", "into", "to_owned", "try_into"];

/// A runtime type's own methods, which would hide a trait's.
pub(super) struct Methods {
    public: &'static [&'static str],
    private: &'static [&'static str],
}

pub(super) const ENTITY_METHODS: Methods = Methods {
    public: &["array", "get", "id", "kind", "set", "set_kind", "set_state", "slot", "state"],
    private: &["position"],
};

pub(super) const VIEW_METHODS: Methods = Methods { public: &["entity", "of"], private: &[] };

#[rustfmt::skip]
pub(super) const WORLD_METHODS: Methods = Methods {
    public: &[
        "array", "frame", "get", "new", "outcome", "pool", "random", "register", "set", "set_frame",
        "set_seed", "set_spawn_quota", "spawn_quota", "this", "totals",
    ],
    private: &["argument_values", "arguments", "counter", "list", "state_runs", "stop", "tally"],
};

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "Self", "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "crate",
    "do", "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in",
    "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "self", "static", "struct", "super", "trait", "true", "try", "type", "typeof", "unsafe", "unsized",
    "use", "virtual", "where", "while", "yield",
];

/// What a name is for, and so how Rust spells it.
#[derive(Clone, Copy)]
pub(super) enum Case {
    Constant,
    Type,
    /// A function or a variable.
    Value,
}

impl Case {
    /// A name that is in this case already is kept as it is.
    fn apply(self, name: &str) -> String {
        let has = |test: fn(&u8) -> bool| name.as_bytes().iter().any(test);
        let (has_lower, has_upper) = (has(u8::is_ascii_lowercase), has(u8::is_ascii_uppercase));
        let (converted, prefix) = match self {
            Self::Constant if has_upper && !has_lower => return name.to_owned(),
            Self::Value if has_lower && !has_upper => return name.to_owned(),
            Self::Type
                if has_lower && !name.contains('_') && name.starts_with(char::is_uppercase) =>
            {
                return name.to_owned();
            }
            Self::Constant => (name.to_shouty_snake_case(), "N"),
            Self::Type => (name.to_upper_camel_case(), "N"),
            Self::Value => (name.to_snake_case(), "n"),
        };
        if converted.starts_with(char::is_alphabetic) {
            converted
        } else {
            format!("{prefix}{converted}")
        }
    }
}

/// Items in the order in which they choose their names: last those that `yields` picks, such as a struct's `pos.x`. So
/// adding one of those never takes its name from a plain `pos_x`.
pub(crate) fn by_precedence<T>(
    items: impl IntoIterator<Item = T>,
    yields: impl Fn(&T) -> bool,
) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_by_key(yields);
    items
}

/// Names that must differ from one another.
#[derive(Default)]
pub(super) struct Scope(HashSet<String>);

impl Scope {
    pub fn without<'a>(taken: impl IntoIterator<Item = &'a &'a str>) -> Self {
        Self(taken.into_iter().map(|&name| name.to_owned()).collect())
    }

    /// The scope of a trait for a type that has these methods.
    pub fn beside(methods: &Methods, sees_private: bool) -> Self {
        let private = if sees_private { methods.private } else { &[] };
        Self::without(methods.public.iter().chain(private).chain(UNIVERSAL_METHODS))
    }

    pub fn claim(&mut self, name: &str, case: Case) -> String {
        let mut name = case.apply(&name.replace('.', "_"));
        while KEYWORDS.contains(&&*name) || !self.0.insert(name.clone()) {
            name.push('_');
        }
        name
    }
}
