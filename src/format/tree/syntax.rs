//! A tree of values, from JSON as people write it: comments, trailing commas, single quotes and bare words pass. Every
//! value keeps its slice of the input, which gives a record its line and its text, and an error its caret.

use crate::format::{record::Field, vocabulary};
use jsonc_parser::{ParseStringErrorKind, Scanner, ScannerOptions, errors::ParseErrorKind, tokens::Token};
use std::borrow::Cow;

/// The deepest nesting in JSON and XML.
pub(super) const MAX_DEPTH: usize = 64;

#[derive(Clone)]
pub(in crate::format) struct Node<'a> {
    pub raw: &'a str,
    pub value: Value<'a>,
}

#[derive(Clone)]
pub(in crate::format) enum Value<'a> {
    /// A number, `true`, `null` or any other bare word.
    Word,
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    Object(Vec<Member<'a>>),
}

#[derive(Clone)]
pub(in crate::format) struct Member<'a> {
    pub key: Cow<'a, str>,
    /// The key without case and punctuation.
    pub name: Cow<'a, str>,
    pub node: Node<'a>,
}

impl<'a> Member<'a> {
    pub fn new(key: Cow<'a, str>, node: Node<'a>) -> Self {
        Self { name: vocabulary::normal(&key).into(), key, node }
    }

    /// A table's field or an attribute.
    pub fn field(key: &'a str, text: &'a str) -> Self {
        Self::new(key.into(), Node::field(text))
    }

    pub fn to_field(&self) -> Field {
        let is_json = !matches!(self.node.value, Value::Text(_)) && !self.node.raw.starts_with('<');
        Field { name: self.key.to_string(), text: self.node.written().into(), is_json }
    }
}

impl<'a> Node<'a> {
    /// A table's field or an attribute, which may hold a list or an object.
    pub fn field(text: &'a str) -> Self {
        let tree = Some(text)
            .filter(|text| {
                text.starts_with(['[', '{']) && !(text.starts_with('[') && text.contains(';') && !text.contains('"'))
            })
            .and_then(parse);
        tree.unwrap_or(Self { raw: text, value: Value::Text(text.into()) })
    }

    /// The content of a string, or any other value as written.
    pub fn text(&self) -> &str {
        self.scalar().unwrap_or(self.raw)
    }

    /// As [`Node::text`], but null is no text.
    pub fn written(&self) -> &str {
        if matches!((&self.value, self.raw), (Value::Word, "null" | "None")) { "" } else { self.text() }
    }

    pub fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Word => {
                self.raw.to_ascii_lowercase().replace("none", "null").parse().unwrap_or_else(|_| self.raw.into())
            }
            Value::Text(text) => text.as_ref().into(),
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Object(members) => members.iter().map(|it| (it.key.to_string(), it.node.to_json())).collect(),
        }
    }

    /// The content of a string or a word.
    pub fn scalar(&self) -> Option<&str> {
        match &self.value {
            Value::Word => Some(self.raw),
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn items(&self) -> Option<&[Node<'a>]> {
        if let Value::List(items) = &self.value { Some(items) } else { None }
    }

    pub fn members(&self) -> Option<&[Member<'a>]> {
        if let Value::Object(members) = &self.value { Some(members) } else { None }
    }

    /// The value under the first of these names that the object has.
    pub fn get(&self, names: &[&str]) -> Option<&Node<'a>> {
        let members = self.members()?;
        names.iter().find_map(|name| members.iter().find(|member| member.name == *name)).map(|member| &member.node)
    }

    pub fn number(&self) -> Option<usize> {
        vocabulary::count(self.scalar()?)
    }

    /// Whether the value says no, none or nothing.
    pub fn is_nothing(&self) -> bool {
        match &self.value {
            Value::List(items) => items.is_empty(),
            Value::Object(members) => members.is_empty(),
            _ => vocabulary::is_nothing(self.text()),
        }
    }

    pub fn is_true(&self) -> bool {
        self.scalar().is_some_and(|text| ["true", "yes", "y", "on"].iter().any(|yes| text.eq_ignore_ascii_case(yes)))
    }
}

pub(super) enum Stop {
    /// The text ends inside the value.
    Short,
    Deep,
    /// What was expected at that byte.
    Expected(usize, &'static str),
}

/// Reads one value off the front of a text.
pub(super) struct Parser<'a> {
    text: &'a str,
    tokens: Scanner<'a>,
    /// Whether the text goes no further, so that a word at its end is whole.
    complete: bool,
    pub comments: Vec<&'a str>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, complete: bool) -> Self {
        Self { text, tokens: Scanner::new(text, &ScannerOptions::default()), complete, comments: Vec::new() }
    }

    /// Where the last token starts.
    pub fn start(&self) -> usize {
        self.tokens.token_start()
    }

    pub fn end(&self) -> usize {
        self.tokens.token_end()
    }

    /// The next token that is no comment.
    pub fn token(&mut self) -> Result<Token<'a>, Stop> {
        loop {
            let token = self.tokens.scan().map_err(|error| match error.kind() {
                ParseErrorKind::UnterminatedCommentBlock
                | ParseErrorKind::String(ParseStringErrorKind::UnterminatedStringLiteral) => Stop::Short,
                // An escape or a number may be cut at any of its characters.
                _ if !self.complete && self.text.len() - error.range().end.min(self.text.len()) < 16 => Stop::Short,
                _ => Stop::Expected(error.range().start, "a value"),
            })?;
            match token.ok_or(Stop::Short)? {
                Token::CommentLine(comment) | Token::CommentBlock(comment) => self.comments.push(comment),
                token => return Ok(token),
            }
        }
    }

    /// The value that starts with this token.
    pub fn value(&mut self, token: Token<'a>, depth: usize) -> Result<Node<'a>, Stop> {
        let start = self.start();
        let value = match token {
            Token::OpenBracket | Token::OpenBrace if depth >= MAX_DEPTH => return Err(Stop::Deep),
            Token::OpenBracket => Value::List(self.items(Token::CloseBracket, |it, token| it.value(token, depth + 1))?),
            Token::OpenBrace => Value::Object(self.items(Token::CloseBrace, |it, token| {
                let (key, token) = (it.key(token)?, it.token()?);
                Ok(Member::new(key, it.value(token, depth + 1)?))
            })?),
            Token::String(text) => Value::Text(text),
            Token::Word(_) | Token::Number(_) | Token::Boolean(_) | Token::Null => {
                // To JSON each leading zero of a puzzle is a number of its own.
                while self.text[self.end()..].starts_with(|c: char| c.is_ascii_digit()) {
                    self.token()?;
                }
                if self.end() == self.text.len() && !self.complete { return Err(Stop::Short) } else { Value::Word }
            }
            _ => return Err(Stop::Expected(start, "a value")),
        };
        Ok(Node { raw: &self.text[start..self.end()], value })
    }

    fn items<T>(
        &mut self,
        closer: Token,
        item: impl Fn(&mut Self, Token<'a>) -> Result<T, Stop>,
    ) -> Result<Vec<T>, Stop> {
        let mut items = Vec::new();
        loop {
            let mut token = self.token()?;
            if token == Token::Comma && !items.is_empty() {
                token = self.token()?;
            }
            if token == closer {
                return Ok(items);
            }
            items.push(item(self, token)?);
        }
    }

    /// The key that is this token, and its colon.
    pub fn key(&mut self, token: Token<'a>) -> Result<Cow<'a, str>, Stop> {
        let key = match token {
            Token::String(key) => key,
            Token::Word(key) | Token::Number(key) => key.into(),
            _ => return Err(Stop::Expected(self.start(), "a key or }")),
        };
        if self.token()? == Token::Colon { Ok(key) } else { Err(Stop::Expected(self.start(), "a colon")) }
    }
}

/// The value that is all of the text.
pub(super) fn parse(text: &str) -> Option<Node<'_>> {
    let mut parser = Parser::new(text, true);
    let node = parser.token().and_then(|token| parser.value(token, 0)).ok()?;
    text[parser.end()..].trim().is_empty().then_some(node)
}
