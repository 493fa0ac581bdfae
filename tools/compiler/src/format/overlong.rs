//! Breaks lines that are too long, each at its loosest joint.

use std::ops::Range;

use super::page::{Kind, Page};
use super::{INDENT, WIDTH};
use crate::syntax::ast::{COMPARISON, Operator};
use crate::syntax::{Token, TokenRole};

/// Beyond this level there is too little room for breaks to help. It also bounds how often a line is broken again.
const DEEPEST: usize = 20;
/// Operands that are no wider than this share lines.
const SHORT_OPERAND: usize = 12;
/// A list that is no wider than this is not worth spreading.
const SHORT_LIST: usize = 8;
/// More lists than this on a line are broken wherever they pass the margin.
const MANY_LISTS: usize = 8;

/// A line that is too long.
struct Line<'a> {
    page: &'a Page<'a>,
    range: Range<usize>,
    /// Its pieces that are in no group which opens on it.
    outermost: Vec<usize>,
    room: usize,
}

impl Page<'_> {
    /// Breaks each such line once. False if there is none left that can be broken.
    pub fn break_overlong_lines(&mut self) -> bool {
        let mut starts = Vec::new();
        for range in self.lines() {
            let indent = self.pieces[range.start].indent;
            let room = WIDTH.saturating_sub(indent * INDENT);
            if indent <= DEEPEST && self.width(range.clone()) > room {
                let outermost = self.outermost(range.clone()).collect();
                starts.extend(Line { page: self, range, outermost, room }.breaks());
            }
        }
        starts.retain(|&at| !self.pieces[at].starts_line());
        for &at in &starts {
            self.pieces[at].start_line();
        }
        !starts.is_empty()
    }
}

impl Line<'_> {
    /// The pieces that should begin lines.
    fn breaks(&self) -> Vec<usize> {
        let joints = [
            Self::between_items,
            Self::before_value_that_fits,
            Self::inside_bodies,
            Self::before_clauses,
            Self::after_commas,
            Self::before_elses,
            Self::before_operators,
            Self::between_many_calls,
            Self::inside_list,
            Self::before_value,
            Self::before_calls,
        ];
        joints.iter().map(|joint| joint(self)).find(|starts| !starts.is_empty()).unwrap_or_default()
    }

    /// The outermost pieces, but for the first, that pass a test.
    fn find(&self, test: impl Fn(usize) -> bool) -> Vec<usize> {
        self.outermost[1..].iter().copied().filter(|&at| test(at)).collect()
    }

    /// As few of `joints` as leave each part within `room`.
    fn filled(&self, joints: &[usize], room: usize) -> Vec<usize> {
        let mut starts = Vec::new();
        let Some(&first) = joints.first() else { return starts };
        let mut used = self.page.width(self.range.start..first);
        let ends = joints[1..].iter().chain([&self.range.end]);
        for (&start, &end) in joints.iter().zip(ends) {
            let width = self.page.width(start..end);
            used += 1 + width;
            if used > room {
                starts.push(start);
                used = width;
            }
        }
        starts
    }

    /// Names and numbers fill their lines, and anything more has a line to itself.
    fn between_items(&self) -> Vec<usize> {
        let pieces = &self.page.pieces;
        let items = self.find(|at| pieces[at].starts_item);
        let is_plain = self.outermost.iter().all(|&at| {
            pieces[at].opens.is_none() && !matches!(pieces[at].token, Token::Colon | Token::Text)
        });
        let is_call = self.page.groups[pieces[self.range.start].group].kind == Kind::Parentheses;
        if is_plain && !is_call { self.filled(&items, self.room) } else { items }
    }

    fn before_value(&self) -> Vec<usize> {
        let pieces = &self.page.pieces;
        let mut values = self.find(|at| {
            matches!(pieces[at - 1].token, Token::Assign | Token::Update(_) | Token::FatArrow)
                && pieces[at].token != Token::OpenBrace
        });
        values.truncate(1);
        values
    }

    fn before_value_that_fits(&self) -> Vec<usize> {
        let (page, end) = (self.page, self.range.end);
        let has_statements = self.outermost.iter().any(|&at| {
            let opened = page.pieces[at].opens.map(|group| &page.groups[group]);
            opened.is_some_and(|group| {
                group.closer < end && page.pieces[group.closer - 1].token == Token::Semicolon
            })
        });
        let is_whole = match page.pieces[end - 1].opens {
            Some(group) => page.groups[group].kind == Kind::Parts,
            None => page.pieces[end].starts_item || page.pieces[end].is_closer(),
        };
        let mut values = self.before_value();
        values
            .retain(|&at| is_whole && !has_statements && page.width(at..end) + INDENT <= self.room);
        values
    }

    /// The groups that open here and could be spread.
    fn closed_groups(&self) -> impl Iterator<Item = usize> {
        let groups = self.outermost.iter().filter_map(|&at| self.page.pieces[at].opens);
        groups.filter(|&index| {
            let group = &self.page.groups[index];
            !group.is_spread && !group.is_empty()
        })
    }

    /// A body that ends the line is spread before anything in its heading is.
    fn inside_bodies(&self) -> Vec<usize> {
        let page = self.page;
        let bodies = self.closed_groups().filter(|&group| {
            let group = &page.groups[group];
            page.pieces[group.opener].role != TokenRole::Plain
                && page.pieces[group.opener].token == Token::OpenBrace
                && group.closer + 2 >= self.range.end
        });
        bodies.last().map(|group| self.spread(group)).unwrap_or_default()
    }

    fn before_clauses(&self) -> Vec<usize> {
        self.find(|at| self.page.starts_clause(at))
    }

    /// Only in a long `if`, since a short one reads better with its blocks spread.
    fn before_elses(&self) -> Vec<usize> {
        let pieces = &self.page.pieces;
        let elses = self.find(|at| {
            pieces[at].token == Token::Else
                && pieces[at].chain.is_some()
                && !pieces[at - 1].starts_line()
        });
        if elses.len() > 1 { elses } else { Vec::new() }
    }

    fn before_operators(&self) -> Vec<usize> {
        let page = self.page;
        let precedence = |at: usize| page.pieces[at].precedence();
        let operators = self.outermost[1..].iter().filter_map(|&at| precedence(at));
        let Some(loosest) = operators.min() else { return Vec::new() };
        let operators = self.find(|at| precedence(at) == Some(loosest));
        if loosest >= COMPARISON && self.is_mostly_a_list() {
            return Vec::new();
        }
        let is_short = |pair: &[usize]| page.width(pair[0] + 1..pair[1]) <= SHORT_OPERAND;
        if loosest > Operator::Both.precedence()
            && operators.len() > 2
            && operators.windows(2).all(is_short)
        {
            return self.filled(&operators, self.room - INDENT);
        }
        operators
    }

    fn is_mostly_a_list(&self) -> bool {
        let whole = self.page.width(self.range.clone());
        self.widest_group().is_some_and(|(width, _)| width * 3 > whole * 2)
    }

    /// The width and the index of the group that takes up most of the line.
    fn widest_group(&self) -> Option<(usize, usize)> {
        let measured = |index: usize| {
            let group = &self.page.groups[index];
            (self.page.width(group.opener..self.range.end.min(group.closer + 1)), index)
        };
        self.closed_groups().map(measured).max()
    }

    fn inside_list(&self) -> Vec<usize> {
        // Taking these one at a time would read a very long line again for each.
        if self.closed_groups().count() > MANY_LISTS {
            let firsts = self.closed_groups().map(|group| self.page.groups[group].opener + 1);
            let starts = self.filled(&Vec::from_iter(firsts), self.room);
            if !starts.is_empty() {
                return starts;
            }
        }
        let widest = self.widest_group().filter(|&(width, _)| width > SHORT_LIST);
        let Some((_, group)) = widest else { return Vec::new() };
        self.spread(self.hugged(group).unwrap_or(group))
    }

    /// The record, array or `match` that ends a call, if it can be spread instead of the call.
    fn hugged(&self, call: usize) -> Option<usize> {
        let (page, call) = (self.page, &self.page.groups[call]);
        let last = &page.pieces[call.closer - 1];
        let inner = &page.groups[last.group];
        let is_literal = matches!(inner.kind, Kind::Members | Kind::Arms | Kind::Brackets)
            && page.pieces[inner.opener].role != TokenRole::Suffix;
        (call.kind == Kind::Parentheses
            && call.closer < self.range.end
            && last.is_closer()
            && is_literal
            && inner.items > 1
            && page.width(self.range.start..inner.opener + 1) <= self.room * 2 / 3)
            .then_some(last.group)
    }

    /// The breaks that spread a group. Each field gets a line, while other items share one if they can.
    fn spread(&self, group: usize) -> Vec<usize> {
        let (page, group) = (self.page, &self.page.groups[group]);
        let first = group.opener + 1;
        if group.kind == Kind::Members && page.pieces[first + 1].token == Token::Colon {
            let inside = page.outermost(first..group.closer);
            return inside.filter(|&at| page.pieces[at].starts_item).collect();
        }
        vec![group.closer]
    }

    /// As between a controller's behaviours.
    fn after_commas(&self) -> Vec<usize> {
        let pieces = &self.page.pieces;
        let joints = self.find(|at| pieces[at - 1].token == Token::Comma);
        self.filled(&joints, self.room - INDENT)
    }

    fn between_many_calls(&self) -> Vec<usize> {
        if self.closed_groups().count() > 2 && !self.is_mostly_a_list() {
            self.before_calls()
        } else {
            Vec::new()
        }
    }

    fn before_calls(&self) -> Vec<usize> {
        let pieces = &self.page.pieces;
        let joints = self.find(|at| {
            pieces[at].token == Token::Dot
                && matches!(pieces[at - 1].token, Token::CloseParenthesis | Token::CloseBracket)
        });
        self.filled(&joints, self.room - INDENT)
    }
}
