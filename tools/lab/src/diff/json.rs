//! JSON that is walked as text. A tree of values would take tens of times the room.

use std::borrow::Cow;

use serde_json::value::RawValue;

/// The most keys in an object, and the most names in a comparison.
pub const MAX_NAMES: usize = 1 << 18;

/// The text of one well-formed value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Json<'a>(pub &'a str);

impl<'a> Json<'a> {
    pub const NULL: Self = Self("null");

    pub fn is_array(self) -> bool {
        matches!(self.0.as_bytes(), [b'[', ..])
    }

    pub fn is_object(self) -> bool {
        matches!(self.0.as_bytes(), [b'{', ..])
    }

    /// An array's elements, or an object's keys and values by turns.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let mut rest = if self.is_array() || self.is_object() { &self.0[1..] } else { "" };
        std::iter::from_fn(move || {
            let (start, end) = first_item(rest.as_bytes())?;
            let item = &rest[start..end];
            rest = &rest[end..];
            Some(Self(item))
        })
    }

    /// An object's keys and values, in the order given.
    pub fn members(self) -> impl Iterator<Item = (Cow<'a, str>, Self)> {
        let mut items = self.items();
        std::iter::from_fn(move || {
            let key = items.next().filter(|_| self.is_object())?;
            Some((key.string().unwrap_or(key.0.into()), items.next()?))
        })
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.members().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    pub fn string(self) -> Option<Cow<'a, str>> {
        let [b'"', .., b'"'] = self.0.as_bytes() else { return None };
        let inner = &self.0[1..self.0.len() - 1];
        if inner.contains('\\') { serde_json::from_str(self.0).ok() } else { Some(inner.into()) }
    }

    pub fn to_raw(self) -> Box<RawValue> {
        RawValue::from_string(self.0.to_owned()).unwrap_or_default()
    }
}

/// Where the next item of an array or object starts and ends. The line has been checked, so only brackets and quotes matter.
fn first_item(text: &[u8]) -> Option<(usize, usize)> {
    let (mut start, mut at, mut depth, mut is_in_string) = (0, 0, 0, false);
    while at < text.len() {
        match text[at] {
            b'\\' => at += 1,
            b'"' => is_in_string = !is_in_string,
            _ if is_in_string => {}
            b'[' | b'{' => depth += 1,
            b']' | b'}' if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            b']' | b'}' if at == start => return None,
            b',' | b':' | ..=b' ' if at == start => start += 1,
            b']' | b'}' | b',' | b':' | ..=b' ' => return Some((start, at)),
            _ => {}
        }
        at += 1;
    }
    None
}

/// An object whose keys can be looked up.
pub struct Object<'a> {
    pub members: Vec<(Cow<'a, str>, Json<'a>)>,
    by_key: Vec<usize>,
}

impl<'a> Object<'a> {
    /// The error says what is wrong with it.
    pub fn of(object: Json<'a>) -> Result<Self, String> {
        let members = Vec::from_iter(object.members().take(MAX_NAMES + 1));
        if members.len() > MAX_NAMES {
            return Err(format!("an object has more than {MAX_NAMES} keys"));
        }
        let key = |index: usize| &members[index].0;
        let mut by_key = Vec::from_iter(0..members.len());
        by_key.sort_unstable_by_key(|&index| key(index));
        if let Some(pair) = by_key.windows(2).find(|pair| key(pair[0]) == key(pair[1])) {
            return Err(format!("an object has the key `{}` twice", key(pair[0]).escape_debug()));
        }
        Ok(Self { members, by_key })
    }

    pub fn get(&self, key: &str) -> Option<Json<'a>> {
        let found =
            self.by_key.binary_search_by_key(&key, |&index| &*self.members[index].0).ok()?;
        Some(self.members[self.by_key[found]].1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_end_where_they_should() {
        let items = ["-1e3", r#""a\"],\\""#, r#"{ "}" : [1, []] }"#, "[]", "null", "\"é \""];
        for gap in [",", " ,\t\r\n"] {
            let array = format!("[ {}]", items.join(gap));
            assert_eq!(Vec::from_iter(Json(&array).items().map(|item| item.0)), items);
        }
        assert_eq!(Json("[ ]").items().count(), 0);
        assert_eq!(Json(r#"{"a":{"b":1},"\u0062" : 2}"#).get("b"), Some(Json("2")));
    }
}
