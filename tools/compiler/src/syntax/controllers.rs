//! Parses controllers and behaviours.

use super::ast::{Controller, Declaration, Operator, Reaction, State};
use super::parser::Parser;
use super::token::Token;
use crate::help::suggest;

pub const PARTS: [&str; 6] = ["after", "before", "fields", "on", "packed", "state"];

impl Parser<'_> {
    pub fn starts_controller_part(&self) -> bool {
        matches!(
            (self.spelling(), self.ahead(1).token),
            ("state" | "packed", Token::Word)
                | ("on", Token::Word | Token::This)
                | ("before" | "after" | "fields", Token::OpenBrace)
        )
    }

    pub fn controller(&mut self) -> Option<Declaration> {
        let mut controller = Controller::named(self.name("the controller's name")?);
        // The clauses of the heading come in any order.
        loop {
            if controller.kinds.is_empty() && self.eat(Token::Assign) {
                controller.kinds = self.joined(Token::Operator(Operator::Or), Self::alternative)?;
            } else if controller.behaviours.is_empty() && self.eat(Token::Colon) {
                controller.behaviours = self.joined(Token::Comma, |it| it.name("a behaviour"))?;
            } else if controller.pool.is_none() && self.eat(Token::In) {
                controller.pool = Some(self.name("a pool")?);
            } else if controller.most.is_none() && self.eat_word("max") {
                controller.most = Some(self.term()?);
            } else {
                break;
            }
        }
        let only_places = controller.kinds.is_empty()
            && controller.behaviours.is_empty()
            && (controller.pool.is_some() || controller.most.is_some());
        if only_places && self.token() == Token::Semicolon {
            return Some(Declaration::Placement(controller));
        }
        self.parts(controller).map(Declaration::Controller)
    }

    pub fn behaviour(&mut self) -> Option<Controller> {
        let behaviour = Controller::named(self.name("the behaviour's name")?);
        if self.token() == Token::Colon {
            let help = "list both behaviours in each controller: `controller Name: A, B { … }`";
            return self.report.fail(self.span(), "a behaviour cannot have behaviours", help);
        }
        self.parts(behaviour)
    }

    /// One item or more.
    pub fn joined<T>(
        &mut self,
        separator: Token,
        item: fn(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Some(items)
    }

    fn parts(&mut self, mut controller: Controller) -> Option<Controller> {
        let mut is_lost = false;
        let (span, _) = self.braced(Token::Semicolon, |parser| {
            is_lost = (is_lost && !parser.starts_controller_part())
                || parser.part(&mut controller).is_none();
            (!is_lost).then_some(())
        })?;
        Some(Controller { span, ..controller })
    }

    fn part(&mut self, controller: &mut Controller) -> Option<()> {
        let keyword = self.spelling();
        if !PARTS.contains(&keyword) {
            let help = "code goes inside `state Name { … }`; functions go outside the controller";
            let expected = "`state`, `before`, `after`, `fields` or `on`";
            return self.expected(expected, suggest(keyword, PARTS, help));
        }
        let span = self.advance();
        match keyword {
            "state" => controller.states.push(self.state()?),
            "on" => controller.reactions.push(self.reaction()?),
            "fields" => controller.fields.push(self.fields(false)?),
            "packed" if self.eat_word("fields") => controller.fields.push(self.fields(true)?),
            "packed" => return self.expected("`fields`", "write `packed fields { … }`"),
            _ => {
                let part = if keyword == "before" {
                    &mut controller.before
                } else {
                    &mut controller.after
                };
                if let Some(first) = part.replace(self.block()?) {
                    let message = format!("this controller has a second `{keyword}`");
                    let help = "join them into one";
                    self.report.conflict(span, message, (first.span, "the first"), help);
                }
            }
        }
        Some(())
    }

    fn state(&mut self) -> Option<State> {
        let name = self.name("the state's name")?;
        let number = if self.eat(Token::Assign) { Some(self.term()?) } else { None };
        Some(State { name, number, body: self.block()? })
    }

    fn reaction(&mut self) -> Option<Reaction> {
        let condition = self.term()?;
        self.expect(Token::FatArrow, "`=>`", "write `on condition => State;`")?;
        let state = self.term()?;
        self.semicolon()?;
        Some(Reaction { condition, state })
    }
}
