//! The threads of a program's declared script formats, as its state has them.

use camwheel_runtime::{Entity, Slot, World};

use super::{FormatId, Legend, ScriptAddress, Variable, indices_of, part_of};

/// A thread that has been started, and has not exited.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ScriptThread {
    /// Its entity's, unless it is a global.
    pub slot: Option<Slot>,
    /// As the source names it: `walk`, or `levels[2]`.
    pub name: String,
    /// Those in that name.
    pub indices: Vec<usize>,
    /// Its next instruction.
    pub at: ScriptAddress,
    /// Where it was started.
    pub entry: u32,
}

impl Legend<'_> {
    /// The global ones, and then each entity's, in the order of their updates.
    pub fn script_threads(&self, world: &World<'_>) -> Vec<ScriptThread> {
        let of = |owner: Option<Entity<'_>>| {
            let formats = self.formats().filter(|(_, it)| it.thread.is_field == owner.is_some());
            Vec::from_iter(
                formats.filter_map(|(id, _)| self.threads_of(id, owner, world)).flatten(),
            )
        };
        let has_fields = self.formats().any(|(_, format)| format.thread.is_field);
        let entities = world.pool().live().take_while(|_| has_fields).map(Some);
        [None].into_iter().chain(entities).flat_map(of).collect()
    }

    /// `None` if the owner has no such variable.
    fn threads_of(
        &self,
        format: FormatId,
        owner: Option<Entity<'_>>,
        world: &World<'_>,
    ) -> Option<Vec<ScriptThread>> {
        let name = &self.format(format).thread.name;
        let leaf = |leaf: &str| {
            let is_it = |it: &&Variable<'_>| part_of(it.name(), name) == Some(leaf);
            Some(match owner {
                Some(entity) => {
                    let field = self.fields_of(entity.kind()).find(is_it)?;
                    (field.dimensions(), Vec::from_iter(field.values(entity)))
                }
                None => {
                    let global = self.globals.iter().find(is_it)?;
                    (global.dimensions(), Vec::from_iter(global.words(world).iter()))
                }
            })
        };
        let (dimensions, is_running) = leaf("is_running")?;
        let places = leaf("position")?.1.into_iter().zip(leaf("entry")?.1).zip(is_running);
        let running = places.enumerate().filter(|&(_, (_, is_running))| is_running != 0);
        let threads = running.map(|(element, ((position, entry), _))| {
            let indices = indices_of(element, dimensions);
            ScriptThread {
                slot: owner.map(Entity::slot),
                name: indices.iter().fold(name.clone(), |name, index| format!("{name}[{index}]")),
                indices,
                at: ScriptAddress { format, address: position.cast_unsigned() },
                entry: entry.cast_unsigned(),
            }
        });
        Some(threads.collect())
    }
}
