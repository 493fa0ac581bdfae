//! Makes a page of a file that has parsed.

use std::mem;

use super::page::{Comment, Gap, Group, Kind, Page, Piece};
use crate::syntax::{Lexeme, Token, TokenRole, comments};

/// A group that has not closed yet.
#[derive(Default)]
struct Level {
    group: usize,
    /// Where its latest item began.
    item: usize,
    /// Each `if` and `match` of that item which still awaits its `{`.
    heads: Vec<usize>,
}

pub fn read<'a>(text: &'a str, lexemes: &[Lexeme]) -> Page<'a> {
    let file = Group { is_spread: true, ..group(Kind::Parts, 0, 0) };
    let mut page = Page { pieces: Vec::new(), groups: vec![file] };
    let (mut level, mut outer_levels) = (Level::default(), Vec::new());
    for mut piece in pieces(text, lexemes) {
        if piece.is_closer()
            && let Some(comma) = page.pieces.pop_if(|last| last.token == Token::Comma)
        {
            page.groups[level.group].had_last_comma = true;
            take_comments(&mut piece, comma);
        }
        let at = page.pieces.len();
        piece.group = level.group;
        piece.starts_item = page.starts_item(&piece);
        piece.chain = page.chain(&piece, &level);
        if piece.starts_item {
            page.groups[level.group].items += 1;
            level.item = at;
            level.heads.clear();
        }
        match piece.token {
            Token::If | Token::Match => level.heads.push(at),
            Token::OpenBrace | Token::OpenBracket | Token::OpenParenthesis => {
                let opened = page.opened_by(&piece, &mut level);
                piece.opens = Some(page.groups.len());
                let inner = Level { group: page.groups.len(), ..Level::default() };
                outer_levels.push(mem::replace(&mut level, inner));
                page.groups.push(opened);
            }
            _ if piece.is_closer() => {
                page.groups[level.group].closer = at;
                level = outer_levels.pop().unwrap_or_default();
            }
            _ => {}
        }
        page.pieces.push(piece);
    }
    page.pieces[0].start_line();
    page
}

fn group(kind: Kind, opener: usize, head: usize) -> Group {
    Group { kind, opener, closer: opener, head, items: 0, had_last_comma: false, is_spread: false }
}

/// Gives `closer` the comments of the comma before it, which is dropped.
fn take_comments<'a>(closer: &mut Piece<'a>, comma: Piece<'a>) {
    if let Some(first) = closer.gaps().next().filter(|_| !comma.comments.is_empty()) {
        *first = comma.gap.max(*first);
    }
    closer.comments.splice(..0, comma.comments);
}

/// Each lexeme with its comments, and as yet without a place among the groups.
fn pieces<'a>(text: &'a str, lexemes: &[Lexeme]) -> impl Iterator<Item = Piece<'a>> {
    let (mut end, mut column) = (0, 0);
    lexemes.iter().map(move |lexeme| {
        let range =
            if lexeme.token == Token::End { text.len()..text.len() } else { lexeme.span.range() };
        let between = &text[mem::replace(&mut end, range.end)..range.start];
        column = match between.rsplit_once('\n') {
            Some((_, start_of_line)) => start_of_line.chars().count(),
            None => column + between.chars().count(),
        };
        let (comments, gap) = comments_and_gap(between);
        let piece = Piece {
            comments,
            gap,
            token: lexeme.token,
            role: lexeme.role,
            text: &text[range],
            starts_item: lexeme.starts_item,
            group: 0,
            opens: None,
            chain: None,
            column,
            indent: 0,
            padding: 0,
        };
        column += piece.text.chars().count();
        piece
    })
}

fn comments_and_gap(between: &str) -> (Vec<Comment<'_>>, Gap) {
    let gap = |space: &str| match space.matches('\n').count() {
        0 => Gap::SameLine,
        1 => Gap::NewLine,
        _ => Gap::Blank,
    };
    let (mut found, mut end, mut least) = (Vec::new(), 0, Gap::SameLine);
    for range in comments(between) {
        let text = between[range.clone()].trim_end();
        found.push(Comment { gap: gap(&between[end..range.start]).max(least), text });
        // What follows a comment of several lines begins another.
        least = if text.contains('\n') { Gap::NewLine } else { Gap::SameLine };
        end = range.end;
    }
    (found, gap(&between[end..]).max(least))
}

/// These look at the piece that is about to be added.
impl Page<'_> {
    fn starts_item(&self, piece: &Piece) -> bool {
        match self.groups[piece.group].kind {
            _ if piece.is_closer() || piece.token == Token::Semicolon => false,
            kind if kind.has_an_item_a_line() => piece.starts_item,
            _ => self
                .pieces
                .last()
                .is_some_and(|last| last.token == Token::Comma || last.opens.is_some()),
        }
    }

    fn chain(&self, piece: &Piece, level: &Level) -> Option<usize> {
        let last = self.pieces.last()?;
        match piece.token {
            Token::If | Token::OpenBrace if last.token == Token::Else => last.chain,
            Token::If => Some(self.pieces.len()),
            Token::Else if last.token == Token::CloseBrace => {
                self.pieces[self.groups[last.group].opener].chain
            }
            Token::OpenBrace if self.ends_heading(piece) => self.pieces[*level.heads.last()?].chain,
            _ => None,
        }
    }

    /// Whether this is the `{` of a body, and not a record or a block that stands alone as a value or a statement.
    fn ends_heading(&self, piece: &Piece) -> bool {
        use Token as T;
        let awaits_value = |last: &Piece| {
            matches!(last.token, T::Assign | T::Update(_) | T::FatArrow | T::Colon | T::Else)
                || matches!(last.token, T::Operator(_) | T::Not | T::If | T::Match | T::Return)
        };
        matches!(piece.role, TokenRole::Statements | TokenRole::Members)
            && !piece.starts_item
            && !self.pieces.last().is_some_and(awaits_value)
    }

    fn opened_by(&self, piece: &Piece, level: &mut Level) -> Group {
        let at = self.pieces.len();
        let head =
            if self.ends_heading(piece) { level.heads.pop().unwrap_or(level.item) } else { at };
        let mut heading = self.pieces[head..].iter().map(|piece| piece.text);
        let keyword = heading.find(|&word| word != "private").unwrap_or_default();
        let kind = match (piece.token, piece.role, keyword) {
            (Token::OpenParenthesis, ..) => Kind::Parentheses,
            (Token::OpenBracket, ..) => Kind::Brackets,
            (_, TokenRole::Statements, "controller" | "behaviour" | "script")
                if level.group == 0 =>
            {
                Kind::Parts
            }
            (_, TokenRole::Statements, _) => Kind::Block,
            (_, TokenRole::Members, "match") => Kind::Arms,
            _ => Kind::Members,
        };
        group(kind, at, head)
    }
}
