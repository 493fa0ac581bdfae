//! From what is written for a number or a list to what is stored.

use camwheel_compiler::script_format::{Layout, Length, Number, Operand};

use super::{Encoded, Labels, Refusal, find, is, unknown};
use crate::script::syntax::{Value, excerpt};
use crate::script::{Decoder, number};

/// Gives the origin of a target that lies at an address.
pub type Origin<'o> = &'o dyn Fn(&Number, u32) -> Option<i64>;

#[derive(Clone, Copy)]
pub struct Values<'l, 'a> {
    pub decoder: Decoder<'a>,
    /// While there are none, whatever depends on a label is stored as 0.
    pub labels: Option<Labels<'l>>,
}

impl Values<'_, '_> {
    fn label(&self, name: &str) -> Encoded<i64> {
        let Some(labels) = self.labels else { return Ok(0) };
        Ok(labels(name).ok_or_else(|| format!("there is no label `{}`", excerpt(name)))?.into())
    }

    pub fn address(&self, value: &Value<'_>) -> Encoded<u32> {
        let address = match *value {
            Value::Number(address) => address,
            Value::Name(name, distance) => self.label(name)?.saturating_add(distance),
            _ => return Err("expected a label or an address".into()),
        };
        Ok(u32::try_from(address).map_err(|_| format!("{address} is no address"))?)
    }

    /// The value that a body would see, for a number that is not a target.
    pub fn value(&self, number: &Number, value: &Value<'_>) -> Encoded<i64> {
        let group = number.group.and_then(|id| self.decoder.vocabulary.groups.get(id.0));
        match (value, group) {
            (&Value::Raw(stored), _) => Ok(number::scaled(number, stored)),
            (&Value::Number(whole), _) if number.is_fixed => Ok(whole.saturating_mul(number::ONE)),
            (&Value::Number(whole), _) => Ok(whole),
            (&Value::Decimal(decimal), _) if number.is_fixed => {
                Ok((decimal * number::ONE as f64).round() as i64)
            }
            (Value::Decimal(_), _) => Err("expected a whole number".into()),
            (&Value::Name(name, added), Some(group)) => {
                let within = name.split_once('.').filter(|(outer, _)| is(outer, &group.name));
                let name = within.map_or(name, |(_, member)| member);
                let names = group.members.iter().map(|(name, _)| &**name);
                let lacking = || unknown(&format!("`{}` has no", group.name), name, names.clone());
                let (_, word) = group.members[find(names.clone(), name).ok_or_else(lacking)?];
                Ok(number::member(group, word).saturating_add(added))
            }
            (&Value::Name(name, added), None) => Ok(self.label(name)?.saturating_add(added)),
            (Value::Flags(flags), _) => {
                flags.iter().try_fold(0, |all, flag| Ok(all | self.value(number, flag)?))
            }
            _ => Err("expected a single number".into()),
        }
    }

    /// What to store for the number with this name. `origin` is a target's.
    pub fn stored(
        &self,
        name: &str,
        number: &Number,
        value: &Value<'_>,
        origin: Option<i64>,
    ) -> Encoded<i64> {
        let (least, most) = number::range(number);
        if let Value::Raw(stored) = *value {
            let problem =
                || format!("{stored} does not fit `{name}`, which stores {least} to {most}");
            return Ok(Some(stored)
                .filter(|it| (least..=most).contains(it))
                .ok_or_else(problem)?);
        }
        let is_label = matches!(value, Value::Name(..)) && number.group.is_none();
        if self.labels.is_none() && (is_label || number.target.is_some()) {
            return Ok(0);
        }
        let shown = |stored| number::shown(number, number::scaled(number, stored));
        let room = || {
            let steps = if number.multiplier > number.divisor {
                format!(" in steps of {}", shown(1))
            } else {
                String::new()
            };
            format!("{} to {}{steps}", shown(least), shown(most))
        };
        if number.target.is_some() {
            let (address, origin) = (self.address(value)?, origin.unwrap_or(0));
            return Ok(number::aimed(number, origin, address).ok_or_else(|| {
                let (distance, room) = (i64::from(address) - origin, room());
                format!(
                    "{address:#06x} does not fit `{name}`: it is {distance} bytes from {origin:#06x}, and that reaches {room}"
                )
            })?);
        }
        let value = self.value(number, value)?;
        Ok(number::unscaled(number, value).ok_or_else(|| {
            format!(
                "{} does not fit `{name}`, which holds {}",
                number::shown(number, value),
                room()
            )
        })?)
    }

    pub fn put(&self, number: &Number, stored: i64, bytes: &mut Vec<u8>) {
        let lowest_first = &stored.to_le_bytes()[..number::bytes(number) as usize];
        if self.decoder.is_big_endian {
            bytes.extend(lowest_first.iter().rev());
        } else {
            bytes.extend(lowest_first);
        }
    }

    /// Appends a list that lies at an address, with its end if it has one, and gives how many elements it has.
    pub fn list(
        &self,
        Operand { name, layout }: &Operand,
        value: &Value<'_>,
        address: u32,
        origin: Origin<'_>,
        bytes: &mut Vec<u8>,
    ) -> Encoded<u32> {
        let Layout::List { members, length, .. } = layout else { return Ok(0) };
        let start = bytes.len();
        let mut put_element = |element: &Value<'_>| -> Encoded {
            let given = match element {
                Value::Record(given) => given,
                single => std::slice::from_ref(single),
            };
            if given.len() != members.len() {
                let names = Vec::from_iter(members.iter().map(|(name, _)| &**name)).join(", ");
                let shape =
                    if members.len() == 1 { "one number".into() } else { format!("`({names})`") };
                return Err(format!("each element of `{name}` is {shape}").into());
            }
            for (place, ((member, number), value)) in members.iter().zip(given).enumerate() {
                let at = address.wrapping_add((bytes.len() - start) as u32);
                let called = if member.is_empty() { name } else { member };
                let stored = self.stored(called, number, value, origin(number, at))?;
                if let (Length::Until(last, _), 0, Some(_)) = (length, place, self.labels)
                    && stored == number::stored(number, *last)
                {
                    return Err(format!("{last} ends `{name}`, so it cannot be in it").into());
                }
                self.put(number, stored, bytes);
            }
            Ok(())
        };
        match value {
            Value::List(elements) => elements.iter().try_for_each(|(line, element)| {
                put_element(element).map_err(|refusal| Refusal { line: Some(*line), ..refusal })
            })?,
            Value::Text(text) => {
                text.iter().try_for_each(|&it| put_element(&Value::Number(it.into())))?
            }
            _ => return Err(format!("`{name}` is a list: write it in `[` and `]`").into()),
        }
        let count = value.count().unwrap_or(0);
        if let (&Length::Until(last, most), Some((_, first))) = (length, members.first()) {
            if count > most {
                return Err(format!("`{name}` has {count} elements, and may have {most}").into());
            }
            self.put(first, last, bytes);
        }
        Ok(count)
    }

    pub fn byte(&self, value: &Value<'_>) -> Encoded<u8> {
        match *value {
            Value::Number(number @ -128..=255) => Ok(number as u8),
            Value::Number(number) => Err(format!("{number} does not fit a byte").into()),
            _ => Err("expected a byte, such as 0x1F".into()),
        }
    }

    /// Appends a byte, a list of them or a text.
    pub fn bytes(&self, value: &Value<'_>, bytes: &mut Vec<u8>) -> Encoded {
        match value {
            Value::Text(text) => bytes.extend(text),
            Value::List(elements) => {
                for (_, element) in elements {
                    bytes.push(self.byte(element)?);
                }
            }
            _ => bytes.push(self.byte(value)?),
        }
        Ok(())
    }
}

impl Value<'_> {
    /// How many elements it has, if it is a list.
    pub fn count(&self) -> Option<u32> {
        match self {
            Self::List(elements) => Some(elements.len() as u32),
            Self::Text(text) => Some(text.len() as u32),
            _ => None,
        }
    }
}
