//! Values in brackets: JSON, and lists as Python, NumPy, R and people write them. A value is only a stretch of the
//! text, so numbers stay exact and no tree is built.

use std::borrow::Cow;

use crate::Error;

const OPENERS: [char; 3] = ['[', '(', '{'];

/// A value, with the key that it stands under, if any.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    key: Option<&'a str>,
    pub text: &'a str,
    pub line: usize,
}

impl<'a> Node<'a> {
    /// The values that stand one after another in a text.
    pub fn all(text: &'a str, line: usize) -> Result<Vec<Self>, Error> {
        let mut scanner = Scanner { text, at: 0, line };
        let (mut nodes, mut key, mut after_value) = (Vec::<Self>::new(), None, false);
        while let Some(byte) = scanner.next_start() {
            let (start, line) = (scanner.at, scanner.line);
            match byte {
                b':' | b'=' if after_value => key = nodes.pop().map(|node| node.text),
                b',' if !after_value => nodes.push(Self { key: key.take(), text: "", line }),
                b',' | b';' | b':' | b'=' => {}
                _ => {
                    let start = scanner.pass_value()?.unwrap_or(start);
                    nodes.push(Self { key: key.take(), text: &text[start..scanner.at], line });
                    after_value = true;
                    continue;
                }
            }
            (scanner.at, after_value) = (start + 1, false);
        }
        Ok(nodes)
    }

    pub fn is_nested(&self) -> bool {
        self.text.starts_with(OPENERS)
    }

    /// The values inside the brackets.
    pub fn children(&self) -> Result<Vec<Self>, Error> {
        Self::all(self.inside(), self.line)
    }

    /// Whether a value in brackets comes first inside the brackets.
    pub fn starts_nested(&self) -> bool {
        self.is_nested() && self.inside().trim_start().starts_with(OPENERS)
    }

    fn inside(&self) -> &'a str {
        if self.is_nested() { &self.text[1..self.text.len() - 1] } else { self.text }
    }

    pub fn key(&self) -> Option<Cow<'a, str>> {
        self.key.map(unquoted)
    }

    pub fn without_key(self) -> Self {
        Self { key: None, ..self }
    }

    /// The value as a cell of a table.
    pub fn cell(&self) -> Cow<'a, str> {
        if matches!(self.text, "null" | "None") { "".into() } else { unquoted(self.text) }
    }
}

fn unquoted(text: &str) -> Cow<'_, str> {
    let Some(inside) = ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote)) else {
        return text.into();
    };
    if inside.contains('\\') {
        serde_json::from_str(text).unwrap_or_else(|_| inside.replace("\\'", "'")).into()
    } else {
        inside.into()
    }
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    line: usize,
}

impl Scanner<'_> {
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn pass_while(&mut self, wanted: impl Fn(u8) -> bool) {
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|&&byte| wanted(byte)).count();
    }

    /// Passes space, comments and Markdown fences.
    fn next_start(&mut self) -> Option<u8> {
        loop {
            match &self.text.as_bytes()[self.at..] {
                [b' ' | b'\t', ..] | [b'\r', b'\n', ..] => self.at += 1,
                [b'\r' | b'\n', ..] => (self.at, self.line) = (self.at + 1, self.line + 1),
                [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => {
                    self.pass_while(|byte| byte != b'\n' && byte != b'\r');
                }
                rest => return rest.first().copied(),
            }
        }
    }

    /// Passes one value. If it is a call such as `array([1, 2])`, tells where its brackets start.
    fn pass_value(&mut self) -> Result<Option<usize>, Error> {
        if !matches!(self.peek(), Some(b'[' | b'(' | b'{')) {
            self.pass_scalar()?;
            if self.peek() != Some(b'(') {
                return Ok(None);
            }
        }
        let start = self.at;
        self.pass_brackets().map(|()| Some(start))
    }

    fn pass_brackets(&mut self) -> Result<(), Error> {
        let (line, mut depth) = (self.line, 0_usize);
        while let Some(byte) = self.next_start() {
            match byte {
                b'[' | b'(' | b'{' => depth += 1,
                b']' | b')' | b'}' => depth -= 1,
                b',' | b';' | b':' | b'=' => {}
                _ => {
                    self.pass_scalar()?;
                    continue;
                }
            }
            self.at += 1;
            if depth == 0 {
                return Ok(());
            }
        }
        Err(Error::Syntax { line, fault: "a bracket is never closed" })
    }

    fn pass_scalar(&mut self) -> Result<(), Error> {
        match self.peek() {
            Some(quote @ (b'"' | b'\'')) => return self.pass_string(quote),
            Some(b']' | b')' | b'}') => {
                return Err(Error::Syntax { line: self.line, fault: "a bracket closes nothing" });
            }
            _ => {}
        }
        self.pass_while(|byte| {
            !matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b',' | b';' | b':' | b'=')
                && !matches!(byte, b'[' | b']' | b'(' | b')' | b'{' | b'}')
        });
        Ok(())
    }

    fn pass_string(&mut self, quote: u8) -> Result<(), Error> {
        self.at += 1;
        loop {
            self.pass_while(|byte| byte != quote && byte != b'\\' && byte != b'\n');
            match &self.text.as_bytes()[self.at..] {
                [b'\\', _, ..] => self.at += 2,
                [byte, ..] if *byte == quote => break,
                _ => return Err(Error::Syntax { line: self.line, fault: "a quote is never closed" }),
            }
        }
        self.at += 1;
        Ok(())
    }
}
