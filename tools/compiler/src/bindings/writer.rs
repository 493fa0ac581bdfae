//! Lays out Rust source.

const INDENT: &str = "    ";
const LINE_WIDTH: usize = 100;

#[derive(Default)]
pub(super) struct Writer {
    text: String,
    depth: usize,
}

impl Writer {
    pub fn finish(self) -> String {
        self.text
    }

    pub fn line(&mut self, line: &str) {
        if !line.is_empty() {
            self.text += &INDENT.repeat(self.depth);
        }
        self.text += line;
        self.text.push('\n');
    }

    pub fn lines(&mut self, lines: &str) {
        lines.lines().for_each(|line| self.line(line));
    }

    pub fn open(&mut self, line: &str) {
        self.line(line);
        self.depth += 1;
    }

    pub fn close(&mut self, line: &str) {
        self.depth -= 1;
        self.line(line);
    }

    /// A list between `before` and `after`: on one line if it fits, else an item a line.
    pub fn list(&mut self, before: &str, items: &[String], after: &str) {
        let whole = format!("{before}{}{after}", items.join(", "));
        if items.is_empty() || INDENT.len() * self.depth + whole.len() <= LINE_WIDTH {
            return self.line(&whole);
        }
        self.open(before.trim_end());
        items.iter().for_each(|item| self.line(&format!("{item},")));
        self.close(after.trim_start());
    }

    /// As [`list`](Self::list), where `after` opens a block.
    pub fn open_list(&mut self, before: &str, items: &[String], after: &str) {
        self.list(before, items, after);
        self.depth += 1;
    }

    /// Begins an item: a blank line unless it is the first in its block, then its documentation.
    pub fn item(&mut self, documentation: &str, default: &str) {
        if !self.text.ends_with("{\n") {
            self.line("");
        }
        self.documentation(documentation, default);
    }

    /// Marks examples as text, since rustdoc would run them as tests of Rust.
    pub fn documentation(&mut self, documentation: &str, default: &str) {
        let mut is_in_example = false;
        for line in if documentation.trim().is_empty() { default } else { documentation }.lines() {
            let line = harmless(line);
            let is_fence = ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
            is_in_example ^= is_fence;
            let text = match (is_fence, is_in_example) {
                (true, true) => "```text",
                (true, false) => "```",
                (false, true) => &line,
                (false, false) => line.trim_start(),
            };
            self.line(format!("/// {text}").trim_end());
        }
    }
}

/// Text without the characters that compilers refuse in a comment: controls and changes of direction.
pub(crate) fn harmless(text: &str) -> String {
    let turns = |character| matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.replace(|character: char| character.is_control() || turns(character), " ")
}
