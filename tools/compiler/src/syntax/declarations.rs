//! Parses what stands at the top of a file.

use std::mem::take;

use super::ast::{
    Annotation, Controller, Data, Deadline, Declaration, Fields, File, Function, Group,
    Initialised, Invariant, Name, Signature, Struct, Typed,
};
use super::parser::Parser;
use super::token::{Token, TokenRole};
use crate::help::{Help, suggest};

#[rustfmt::skip]
pub const KEYWORDS: [&str; 28] = [
    "alias", "behaviour", "const", "controller", "data", "entity", "enum", "event", "export", "extern",
    "flags", "fn", "global", "goal", "input", "invariant", "option", "packed", "param", "pool",
    "private", "schedule", "script", "start", "struct", "task", "test", "use",
];
/// What leaves no name in an image, and so may be `private`.
const HELPERS: [&str; 7] = ["behaviour", "const", "enum", "flags", "fn", "struct", "task"];

impl Parser<'_> {
    pub fn file(&mut self) -> File {
        let mut file = File::default();
        let mut is_lost = false;
        while self.token() != Token::End {
            let start = self.position;
            self.mark_item();
            // After one mistake, stray text up to the next declaration is part of it.
            let is_stray = is_lost && !self.starts_declaration();
            is_lost = is_stray || self.top_level(&mut file).is_none();
            if is_lost {
                self.recover(start, Token::Semicolon);
                self.eat(Token::CloseBrace);
            }
        }
        File {
            doubtful: take(&mut self.doubtful),
            wrapping: take(&mut self.wrapping),
            referred: take(&mut self.referred),
            ..file
        }
    }

    /// True only where no statement, field or arm could begin this way.
    pub fn starts_declaration(&self) -> bool {
        let next = self.ahead(1).token;
        match self.spelling() {
            "entity" | "start" => next == Token::OpenBrace,
            "quirk" => next == Token::Word,
            "goal" | "test" => next == Token::Text,
            "packed" => self.spelling_at(1) == "entity",
            word => {
                matches!(next, Token::Word | Token::Text | Token::Number | Token::Fn)
                    && KEYWORDS.contains(&word)
            }
        }
    }

    fn top_level(&mut self, file: &mut File) -> Option<()> {
        let documentation = self.ahead(0).documentation.clone();
        let is_private = self.eat_word("private");
        let keyword = self.spelling();
        if is_private && !HELPERS.contains(&keyword) {
            let help = format!(
                "only these can be private, since the host and saved games know the rest by name: {}",
                HELPERS.join(", ")
            );
            return self.expected("a declaration that can be private", &help);
        }
        if !KEYWORDS.contains(&keyword) && keyword != "quirk" {
            let help: Help = match keyword {
                "let" => "outside a body, declare a `global` or a `const`".into(),
                "state" | "before" | "after" | "fields" | "on" => {
                    "this belongs inside a `controller`".into()
                }
                "pub" => "every declaration is public, unless it begins with `private`".into(),
                "}" => "this closes nothing: remove it, or add the `{` that it lacks".into(),
                _ => suggest(
                    keyword,
                    KEYWORDS,
                    &format!("begin with one of: {}", KEYWORDS.join(", ")),
                ),
            };
            return self.expected("a declaration", help);
        }
        self.advance();
        if keyword == "use" {
            match self.token() {
                Token::Text => file.imports.push(self.string("a path")?),
                _ => file.modules.push(self.name("a module's name or a quoted path")?),
            }
            return self.semicolon();
        }
        let mut declaration = self.declaration(keyword)?;
        if let Some(name) = declared_name(&mut declaration) {
            name.documentation = documentation;
            file.private.extend(is_private.then_some(name.span));
        }
        let ends_in_brace = match &declaration {
            Declaration::Function(function) => function.body.is_some(),
            Declaration::Invariant(_)
            | Declaration::Entity(_)
            | Declaration::Struct(_)
            | Declaration::Script(_)
            | Declaration::Group(_)
            | Declaration::Start(_)
            | Declaration::Test(..)
            | Declaration::Controller(_)
            | Declaration::Behaviour(_) => true,
            _ => false,
        };
        if keyword == "const" {
            // A value that is cut short may have the wrong type, for which each use would be blamed.
            return self.semicolon().map(|()| file.declarations.push(declaration));
        }
        file.declarations.push(declaration);
        if ends_in_brace {
            self.eat(Token::Semicolon);
            return Some(());
        }
        if self.token() == Token::Assign && matches!(keyword, "global" | "input" | "option") {
            let help = "it starts at zero: assign a global in `start`, or declare a `param`";
            return self.report.fail(
                self.span(),
                format!("`{keyword}` takes no first value"),
                help,
            );
        }
        self.semicolon()
    }

    fn declaration(&mut self, keyword: &str) -> Option<Declaration> {
        Some(match keyword {
            "pool" => Declaration::Pool(self.pool_name(), self.term()?),
            "schedule" => Declaration::Schedule(self.name("a schedule, such as `fair`")?),
            "entity" => Declaration::Entity(self.fields(false)?),
            "packed" if self.eat_word("entity") => Declaration::Entity(self.fields(true)?),
            "packed" => return self.expected("`entity`", "write `packed entity { … }`"),
            "struct" => {
                let name = self.name("the struct's name")?;
                Declaration::Struct(Struct { name, members: self.members(Self::typed)? })
            }
            "data" => Declaration::Data(self.data()?),
            "script" => Declaration::Script(Box::new(self.script()?)),
            "test" => Declaration::Test(self.string("the test's description")?, self.block()?),
            "alias" => {
                let name = self.name("the second name")?;
                self.expect(Token::Assign, "`=`", "write `alias second_name = field;`")?;
                Declaration::Alias(name, self.name("a field")?)
            }
            "global" => Declaration::Global(self.typed()?),
            "input" => Declaration::Input(self.typed()?),
            "option" => Declaration::Option(self.name("the option's name")?),
            "param" => Declaration::Param(self.initialised()?),
            "const" => Declaration::Const(self.initialised()?),
            "flags" | "enum" => Declaration::Group(self.group(keyword == "flags")?),
            "event" => Declaration::Event(self.signature(false)?),
            "extern" => {
                self.expect(Token::Fn, "`fn`", "write `extern fn name(…);`")?;
                Declaration::Extern(self.signature(true)?)
            }
            "export" => {
                self.expect(Token::Fn, "`fn`", "write `export fn name(…) { … }`")?;
                Declaration::Function(self.function(keyword)?)
            }
            "fn" | "task" => Declaration::Function(self.function(keyword)?),
            "start" => Declaration::Start(self.block()?),
            "controller" => self.controller()?,
            "behaviour" => Declaration::Behaviour(self.behaviour()?),
            _ => Declaration::Invariant(self.invariant(keyword)?),
        })
    }

    /// The name before a pool's size. A name alone, or that of a built-in function, is part of the size.
    fn pool_name(&mut self) -> Option<Name> {
        let is_named = match self.ahead(1).token {
            Token::Word | Token::Number => !self.ahead(1).starts_line,
            Token::OpenParenthesis => self.spelling().starts_with(char::is_uppercase),
            _ => false,
        };
        (is_named && self.token() == Token::Word).then(|| self.name("the pool's name"))?
    }

    pub fn fields(&mut self, is_packed: bool) -> Option<Fields> {
        Some(Fields { is_packed, members: self.nested(|parser| parser.members(Self::typed))? })
    }

    /// `{ a, b, … }`.
    fn members<T>(&mut self, member: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut members = Vec::new();
        self.braced(Token::Comma, |parser| {
            members.push(member(parser)?);
            if !parser.eat(Token::Comma) && !parser.ends_list() {
                parser.expected::<()>("`,` or `}`", "put a comma after each member");
                let can_go_on = parser.eat(Token::Semicolon) || parser.token() == Token::Word;
                return can_go_on.then_some(());
            }
            Some(())
        })?;
        Some(members)
    }

    /// True at a `}`, or where one is missing.
    pub fn ends_list(&self) -> bool {
        matches!(self.token(), Token::CloseBrace | Token::End)
            || self.starts_declaration()
            || self.starts_controller_part()
    }

    pub fn typed(&mut self) -> Option<Typed> {
        let name = self.name("a name")?;
        self.expect(Token::Colon, "`:` and a type", "write the name first, as in `speed: fixed`")?;
        Some(Typed { name, annotation: self.annotation()? })
    }

    pub fn initialised(&mut self) -> Option<Initialised> {
        let name = self.name("a name")?;
        let annotation = if self.eat(Token::Colon) { Some(self.annotation()?) } else { None };
        self.expect(Token::Assign, "`=`", "give it a value, as in `= 0`")?;
        Some(Initialised { name, annotation, value: self.term()? })
    }

    fn group(&mut self, is_flags: bool) -> Option<Group> {
        let name = self.name("a name")?;
        let mut base = None;
        if is_flags || self.token() != Token::OpenBrace {
            self.expect(Token::Colon, "`:` and a type", "say how it is stored, as in `: u8`")?;
            base = Some(self.name("an integer type")?);
        }
        let members = self.members(|parser| {
            let name = parser.name("a member's name")?;
            Some((name, if parser.eat(Token::Assign) { Some(parser.term()?) } else { None }))
        })?;
        Some(Group { name, is_flags, base, members })
    }

    fn signature(&mut self, is_function: bool) -> Option<Signature> {
        let name = self.name("a name")?;
        let mut signature =
            Signature { name, this: None, parameters: Vec::new(), results: Vec::new() };
        if is_function || self.token() != Token::Semicolon {
            self.mark(TokenRole::Suffix);
            self.expect(Token::OpenParenthesis, "`(`", "list the parameters, or write `()`")?;
            if self.token() == Token::This {
                signature.this = Some(self.type_of_this()?);
            }
            signature.parameters = self.list(Token::CloseParenthesis, Self::typed)?;
        }
        if is_function && self.eat(Token::Arrow) {
            signature.results = if self.eat(Token::OpenParenthesis) {
                self.list(Token::CloseParenthesis, Self::annotation)?
            } else {
                vec![self.annotation()?]
            };
        }
        Some(signature)
    }

    /// `self: ref Turret`, with any comma after it.
    fn type_of_this(&mut self) -> Option<Annotation> {
        let this = self.advance();
        if !self.eat(Token::Colon) {
            let help = "remove it: every function sees its caller's `self`. To say what kind that is, write `self: ref Kind`";
            return self.report.fail(this, "`self` is not declared as a parameter", help);
        }
        let annotation = self.annotation()?;
        if self.token() != Token::CloseParenthesis {
            self.expect(Token::Comma, "`,` or `)`", "put commas between parameters")?;
        }
        Some(annotation)
    }

    /// What follows `fn`, `task` or `export fn`.
    fn function(&mut self, keyword: &str) -> Option<Function> {
        let (is_export, is_task) = (keyword == "export", keyword == "task");
        let signature = self.signature(true)?;
        let most_calls = if self.eat_word("max") { Some(self.term()?) } else { None };
        let body = match self.token() {
            Token::Semicolon if is_export => None,
            Token::Semicolon => {
                return self.expected("a body", "a function that the host provides is `extern fn`");
            }
            _ => Some(self.block()?),
        };
        Some(Function { signature, is_export, is_task, most_calls, body })
    }

    /// What follows `invariant`, `goal` or `quirk`.
    fn invariant(&mut self, keyword: &str) -> Option<Invariant> {
        let is_quirk = keyword == "quirk";
        let is_goal = keyword == "goal" || is_quirk && self.eat_word("goal");
        if is_quirk && !is_goal && !self.eat_word("invariant") {
            let help = "a `quirk \"…\" { … }` block goes inside a body";
            return self.expected("`invariant` or `goal`", help);
        }
        let name = self.string(if is_goal {
            "the goal's description"
        } else {
            "the invariant's description"
        })?;
        let mut each = None;
        if self.eat(Token::For) {
            each = Some((self.loop_variable()?, self.term()?));
        }
        if !is_goal && matches!(self.spelling(), "when" | "within") {
            return self.expected("`{`", "an invariant holds in every frame: write `goal` instead");
        }
        let deadline = if is_goal { Some(self.deadline()?) } else { None };
        Some(Invariant { name, is_quirk, each, deadline, body: self.block()? })
    }

    fn deadline(&mut self) -> Option<Deadline> {
        let trigger = if self.eat_word("when") { Some(self.term()?) } else { None };
        if !self.eat_word("within") {
            let help =
                "write `goal \"…\" when condition within 60 { … }`, with any `for` before `when`";
            return self.expected("`within`", help);
        }
        Some(Deadline { trigger, frames: self.term()? })
    }
}

/// The name that a declaration's `///` comment describes.
fn declared_name(declaration: &mut Declaration) -> Option<&mut Name> {
    use Declaration as D;
    match declaration {
        D::Alias(name, _)
        | D::Option(name)
        | D::Global(Typed { name, .. })
        | D::Input(Typed { name, .. })
        | D::Param(Initialised { name, .. })
        | D::Const(Initialised { name, .. })
        | D::Group(Group { name, .. })
        | D::Event(Signature { name, .. })
        | D::Extern(Signature { name, .. })
        | D::Function(Function { signature: Signature { name, .. }, .. })
        | D::Data(Data { name, .. })
        | D::Struct(Struct { name, .. })
        | D::Behaviour(Controller { name, .. })
        | D::Controller(Controller { name, .. }) => Some(name),
        D::Script(script) => Some(&mut script.name),
        D::Pool(name, _) => name.as_mut(),
        D::Placement(_)
        | D::Schedule(_)
        | D::Entity(_)
        | D::Start(_)
        | D::Invariant(_)
        | D::Test(..) => None,
    }
}
