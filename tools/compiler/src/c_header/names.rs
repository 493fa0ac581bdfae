//! Turns the language's names into C's. A name that is taken gains underscores until it is free.

use std::collections::HashSet;

use heck::ToSnakeCase;

/// The words of C and C++, and the lower-case macros of their compilers and usual headers.
#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "alignas", "alignof", "and", "and_eq", "asm", "auto", "bitand", "bitor", "bool", "break", "case", "catch",
    "char", "class", "co_await", "co_return", "co_yield", "compl", "complex", "concept", "const", "const_cast",
    "consteval", "constexpr", "constinit", "continue", "contract_assert", "decltype", "default", "delete", "do",
    "double", "dynamic_cast", "else", "enum", "errno", "explicit", "export", "extern", "false", "far", "float",
    "for", "friend", "goto", "i386", "if", "imaginary", "inline", "int", "interface", "linux", "long", "mips",
    "mutable", "namespace", "near", "new", "noexcept", "noreturn", "not", "not_eq", "nullptr", "offsetof",
    "operator", "or", "or_eq", "private", "protected", "public", "register", "reinterpret_cast", "requires",
    "restrict", "return", "short", "signed", "sizeof", "small", "static", "static_assert", "static_cast", "stderr",
    "stdin", "stdout", "struct", "sun", "switch", "template", "this", "thread_local", "throw", "true", "try",
    "typedef", "typeid", "typename", "typeof", "typeof_unqual", "union", "unix", "unreachable", "unsigned", "using",
    "virtual", "void", "volatile", "while", "xor", "xor_eq",
];

/// First words of the names in `camwheel.h` and the headers that it includes, without their digits.
const TAKEN_PREFIXES: &[&str] = &[
    "camwheel", "int", "intmax", "intptr", "ptrdiff", "sig", "size", "uint", "uintmax", "uintptr",
    "wchar", "wint",
];

/// What the generated functions call their own parameters and variables.
const OWN_LOCALS: &[&str] = &["engine", "user", "values"];

/// The names at the top of the header.
pub(super) struct Names {
    prefix: String,
    taken: HashSet<String>,
}

impl Names {
    pub fn new(prefix: &str) -> Self {
        let ascii = prefix.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
        let prefix = ascii.to_snake_case();
        let first = prefix.split(|character: char| !character.is_ascii_alphabetic()).next();
        let is_usable =
            first.is_some_and(|word| !word.is_empty() && !TAKEN_PREFIXES.contains(&word));
        let prefix = if is_usable { prefix } else { format!("game_{prefix}").to_snake_case() };
        Self { prefix, taken: HashSet::new() }
    }

    /// The name of a function or a type.
    pub fn item(&mut self, parts: &[&str]) -> String {
        claim(self.join(parts), |name| self.taken.insert(name.to_owned()))
    }

    /// The name of a macro or a constant array.
    pub fn constant(&mut self, parts: &[&str]) -> String {
        claim(self.join(parts).to_uppercase(), |name| self.taken.insert(name.to_owned()))
    }

    /// Names for the parameters of one function or the members of one struct, which hide nothing that it needs.
    pub fn locals<'a>(&self, written: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let mut taken: HashSet<String> = OWN_LOCALS.iter().map(|&name| name.to_owned()).collect();
        let local = |written: &str| {
            let name = written.to_snake_case();
            let could_hide = [&*self.prefix, "camwheel"]
                .iter()
                .any(|prefix| name.strip_prefix(prefix).is_some_and(|rest| rest.starts_with('_')));
            let is_usable =
                name.starts_with(char::is_alphabetic) && !could_hide && name != "camwheel";
            let name = if is_usable { name } else { format!("the_{name}") };
            claim(name, |name| !self.taken.contains(name) && taken.insert(name.to_owned()))
        };
        written.into_iter().map(local).collect()
    }

    fn join(&self, parts: &[&str]) -> String {
        // A name in one case is kept as it is, since converting `PLAYER2X` would split it.
        let words = parts.iter().flat_map(|part| part.split('.')).map(|part| {
            match part.contains(char::is_lowercase) && part.contains(char::is_uppercase) {
                true => part.to_snake_case(),
                false => part.to_lowercase(),
            }
        });
        words.fold(self.prefix.clone(), |name, word| format!("{name}_{word}"))
    }
}

/// The standard headers' types all end in `_t`, but a field may well be called `t`, so only a short name is suspect.
fn claim(mut name: String, mut take: impl FnMut(&str) -> bool) -> String {
    let is_standard_type = |name: &str| {
        name.strip_suffix("_t").is_some_and(|rest| !rest.contains('_') || rest == "max_align")
    };
    while KEYWORDS.contains(&&*name) || is_standard_type(&name) || !take(&name) {
        name.push('_');
    }
    name
}
