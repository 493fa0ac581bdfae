//! How two frames are compared.

use serde_json::value::RawValue;

use super::{
    Subject,
    coverage::{Census, Group},
    frame::Frame,
    json::{Json, Object},
    values::agree,
};

/// How deep arrays and objects may lie within a value.
const MAX_DEPTH: usize = 16;

pub type Difference = (Subject, Box<RawValue>, Box<RawValue>);

/// The first difference, if any. The search goes on past it, so that all of the frame's names are noted.
type Found<T> = Result<Option<T>, String>;

/// The name of what differs, down to the element, and its two values.
type Unequal<'a> = (String, Json<'a>, Json<'a>);

impl Census<'_> {
    /// The most telling difference comes first, and the hash last.
    pub fn frames(&mut self, a: &Frame, b: &Frame) -> Found<Difference> {
        let [mut in_entities, mut in_globals, mut in_events, mut in_others, mut in_hash] =
            [const { None }; 5];
        if let Some(refs) = &mut self.refs {
            refs.begin_frame(a, b);
        }
        for key in a.keys().chain(b.keys().filter(|key| a.part(key).is_none())) {
            let (one, other) = (a.part(key), b.part(key));
            let is_wanted = self.note(Group::Key, key, [one.is_some(), other.is_some()])?;
            let Some((one, other)) = one.zip(other).filter(|_| is_wanted) else { continue };
            match key {
                "entities" => {
                    in_entities = match self.refs.as_ref().map(|refs| refs.field) {
                        Some(key_field) => self.keyed_entities(a, b, key_field)?,
                        None => self.entities(a, b)?,
                    };
                }
                "events" => in_events = self.events(one, other)?,
                "globals" => {
                    let found = self.objects(Group::Global, "", one, other, 0)?;
                    in_globals = found
                        .map(|(global, a, b)| (Subject::Global { global }, a.to_raw(), b.to_raw()));
                }
                "hash" => {
                    let found = self.values(Group::Key, key, one, other, 0)?;
                    in_hash = found.map(|_| (Subject::Hash, one.to_raw(), other.to_raw()));
                }
                _ => {
                    let found = self.values(Group::Key, key, one, other, 0)?;
                    in_others =
                        in_others
                            .or(found
                                .map(|(key, a, b)| (Subject::Key { key }, a.to_raw(), b.to_raw())));
                }
            }
        }
        Ok(in_entities.or(in_globals).or(in_events).or(in_others).or(in_hash))
    }

    fn entities(&mut self, a: &Frame, b: &Frame) -> Found<Difference> {
        let about = |slot: u64, field: &str, a: &str, b: &str| {
            (Subject::Entity { slot, field: field.to_owned() }, Json(a).to_raw(), Json(b).to_raw())
        };
        let (mut first, mut moved) = (None, None);
        for (position, (slot, fields)) in a.entities().enumerate() {
            let Some((other_position, other_fields)) = b.entity(slot) else {
                first = first.or_else(|| Some(about(slot, "alive", "true", "false")));
                continue;
            };
            let found = self.objects(Group::Field, "", fields, other_fields, 0)?;
            first = first.or_else(|| found.map(|(field, a, b)| about(slot, &field, a.0, b.0)));
            if moved.is_none()
                && position != other_position
                && !self.ignores(Group::Field, "position")
            {
                moved = Some(about(
                    slot,
                    "position",
                    &position.to_string(),
                    &other_position.to_string(),
                ));
            }
        }
        let only_in_b = || {
            let (slot, _) = b.entities().find(|&(slot, _)| a.entity(slot).is_none())?;
            Some(about(slot, "alive", "false", "true"))
        };
        Ok(first.or_else(only_in_b).or(moved))
    }

    fn keyed_entities(&mut self, a: &Frame, b: &Frame, key_field: &str) -> Found<Difference> {
        let key_of = |entity| Json::get(entity, key_field).unwrap_or(Json::NULL);
        let about = |entity, field: &str, a: &str, b: &str| {
            (Subject::keyed(key_field, key_of(entity), field), Json(a).to_raw(), Json(b).to_raw())
        };
        let (mut lone, mut first) = (None, None);
        for (_, entity) in a.entities() {
            let Some((_, other)) = b.partner(a, key_field, entity) else {
                lone = lone.or_else(|| Some(about(entity, "alive", "true", "false")));
                continue;
            };
            if let Some(refs) = &mut self.refs {
                refs.holder = key_of(entity).to_raw();
            }
            let found = self.members(Group::Field, "", &["slot", key_field], [entity, other], 0)?;
            first = first.or_else(|| found.map(|(field, a, b)| about(entity, &field, a.0, b.0)));
        }
        let only_in_b = || {
            let (_, entity) =
                b.entities().find(|&(_, entity)| a.partner(b, key_field, entity).is_none())?;
            Some(about(entity, "alive", "false", "true"))
        };
        // An entity that one side lacks comes first, since every ref to it differs too.
        Ok(lone.or_else(only_in_b).or(first))
    }

    /// After one difference the lists may be out of step, so the search ends there.
    fn events(&mut self, a: Json<'_>, b: Json<'_>) -> Found<Difference> {
        let (mut ones, mut others) = (a.items(), b.items());
        loop {
            let (one, other) = (self.next_event(&mut ones)?, self.next_event(&mut others)?);
            let is_same = match (one, other) {
                (None, None) => return Ok(None),
                (Some(one), Some(other)) => self.is_same_event(one, other)?,
                _ => false,
            };
            if !is_same {
                let [a, b] = [one, other].map(|event| event.unwrap_or(Json::NULL).to_raw());
                return Ok(Some((Subject::Event, a, b)));
            }
        }
    }

    fn next_event<'a>(&mut self, events: impl Iterator<Item = Json<'a>>) -> Found<Json<'a>> {
        for event in events {
            match event.get("name").and_then(Json::string) {
                Some(name) if self.ignores(Group::Event, &name) => {
                    self.note(Group::Event, &name, [true; 2])?
                }
                _ => return Ok(Some(event)),
            };
        }
        Ok(None)
    }

    fn is_same_event(&mut self, a: Json<'_>, b: Json<'_>) -> Result<bool, String> {
        let name = match [a, b].map(|event| event.get("name").and_then(Json::string)) {
            [Some(one), Some(other)] if one != other => return Ok(false),
            [Some(name), Some(_)] => {
                self.note(Group::Event, &name, [true; 2])?;
                self.values += 1;
                let found = self.members(Group::Argument, &name, &["name"], [a, b], 0)?;
                return Ok(found.is_none());
            }
            [one, other] => one.or(other).unwrap_or_default(),
        };
        Ok(self.values(Group::Argument, &name, a, b, 0)?.is_none())
    }

    fn objects<'a>(
        &mut self,
        group: Group,
        owner: &str,
        a: Json<'a>,
        b: Json<'a>,
        depth: usize,
    ) -> Found<Unequal<'a>> {
        let identity: &[&str] = if group == Group::Field && depth == 0 { &["slot"] } else { &[] };
        self.members(group, owner, identity, [a, b], depth)
    }

    /// Compares the keys that both objects have, but for those by which they were paired.
    fn members<'a>(
        &mut self,
        group: Group,
        owner: &str,
        identity: &[&str],
        [a, b]: [Json<'a>; 2],
        depth: usize,
    ) -> Found<Unequal<'a>> {
        let (ones, mut first) = (Object::of(a)?, None);
        // Most objects are the same text on both sides, and those need no pairing.
        let others = (a != b).then(|| Object::of(b)).transpose()?;
        let partner = |key: &str, one| others.as_ref().map_or(Some(one), |others| others.get(key));
        let of_a = ones.members.iter().map(|(key, one)| (key, Some(*one), partner(key, *one)));
        let of_b = others.iter().flat_map(|others| &others.members);
        let only_of_b = of_b.filter(|(key, _)| ones.get(key).is_none());
        for (key, one, other) in of_a.chain(only_of_b.map(|(key, other)| (key, None, Some(*other))))
        {
            if identity.contains(&&**key) {
                continue;
            }
            let name = if owner.is_empty() { key.clone() } else { format!("{owner}.{key}").into() };
            let is_wanted = self.note(group, &name, [one.is_some(), other.is_some()])?;
            if let Some((one, other)) = one.zip(other).filter(|_| is_wanted) {
                first = first.or(self.values(group, &name, one, other, depth + 1)?);
            }
        }
        Ok(first)
    }

    fn values<'a>(
        &mut self,
        group: Group,
        name: &str,
        a: Json<'a>,
        b: Json<'a>,
        depth: usize,
    ) -> Found<Unequal<'a>> {
        if depth > MAX_DEPTH {
            return Err(format!("a value is nested more than {MAX_DEPTH} deep"));
        }
        if a.is_object() && b.is_object() {
            return self.objects(group, name, a, b, depth + 1);
        }
        // Equal refs may name different entities.
        if (a != b || self.refs.is_some()) && a.is_array() && b.is_array() {
            for (index, (one, other)) in a.items().zip(b.items()).enumerate() {
                if let Some((inner, one, other)) =
                    self.values(group, name, one, other, depth + 1)?
                {
                    let rest = inner.strip_prefix(name).unwrap_or_default();
                    return Ok(Some((format!("{name}[{index}]{rest}"), one, other)));
                }
            }
            return Ok((a.items().count() != b.items().count()).then(|| (name.to_owned(), a, b)));
        }
        self.values += u64::from(!a.is_array() || a.items().next().is_some());
        let is_same =
            self.refs.as_mut().map_or_else(|| agree(a, b), |refs| refs.agree(group, name, a, b));
        Ok((!is_same).then(|| (name.to_owned(), a, b)))
    }
}
