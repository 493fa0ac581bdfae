//! Deciding where each spawn list of a text goes.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, VecDeque},
    iter,
};

use camwheel_lab::error::Result;
use camwheel_vm::level_script::{Address, Opcode, ScriptId, SpawnEntry};

use super::{Editor, claims::extent};
use crate::{
    ssa::level_text::{LevelText, list_bytes},
    ssa::scripts::stored::{self, StoredScript},
};

/// An end marker's x and y. The rest of it is never read, and is left as it was.
const MARKER_BYTES_READ: usize = 4;

/// The first spawn of a list in the text.
struct FirstUse {
    script: ScriptId,
    line: u32,
    /// The list of the spawn that had this one's place among its script's spawns.
    home: Option<Address>,
}

/// Writes the lists that are new or changed, and gives the address of every list that is spawned.
pub fn place(
    editor: &mut Editor<'_>,
    text: &LevelText,
    old_scripts: &[StoredScript],
) -> Result<BTreeMap<usize, Address>> {
    let uses = first_uses(text, old_scripts);
    let memory = editor.memory;
    let read = |address: Address| stored::list(memory, address).ok();

    // Lists that are as they were stay where they were, even if their spawns have moved in the script.
    let mut addresses = BTreeMap::new();
    for (&list, first) in &uses {
        if let Some(home) =
            first.home.filter(|&home| read(home).as_ref() == Some(&text.lists[list]))
        {
            addresses.insert(list, home);
        }
    }
    let mut taken = BTreeSet::from_iter(addresses.values().copied());
    let mut vacant = BTreeMap::<ScriptId, VecDeque<Address>>::new();
    let mut twins = HashMap::<&[SpawnEntry], VecDeque<usize>>::new();
    for &list in uses.keys().filter(|list| !addresses.contains_key(list)) {
        twins.entry(&text.lists[list]).or_default().push_back(list);
    }
    if !twins.is_empty() {
        for (script, old) in text.scripts.iter().zip(old_scripts) {
            let mut seen = BTreeSet::new();
            for address in old.lists().filter(|&address| seen.insert(address)) {
                let Some(entries) = (!taken.contains(&address)).then(|| read(address)).flatten()
                else {
                    continue;
                };
                match twins.get_mut(entries.as_slice()).and_then(VecDeque::pop_front) {
                    Some(list) => {
                        addresses.insert(list, address);
                        taken.insert(address);
                    }
                    None => vacant.entry(script.id).or_default().push_back(address),
                }
            }
        }
    }
    editor.claims.add_lists(memory, &taken);

    // The others take over their own place or the next that their script has left, or are appended.
    for (&list, first) in &uses {
        if addresses.contains_key(&list) {
            continue;
        }
        let new = list_bytes(&text.lists[list]);
        let needed = &new[..new.len() - (SpawnEntry::SIZE - MARKER_BYTES_READ)];
        let fits = |&address: &Address| {
            let size = read(address).map_or(0, |old| (old.len() + 1) * SpawnEntry::SIZE);
            editor.claims.allow(address, editor.original(address, size), needed, 0)
                && editor.is_unwritten(address, needed.len())
        };

        let home = first.home.filter(|home| !taken.contains(home));
        let mut left = iter::from_fn(|| vacant.get_mut(&first.script)?.pop_front());
        let candidate = home.or_else(|| left.find(|address| !taken.contains(address)));
        let place = candidate.filter(fits);
        let address = editor.write(
            place,
            if place.is_some() { needed } else { &new },
            first.script,
            Some(first.line),
        )?;
        editor.claims.add(extent(address, new.len()));
        taken.extend(candidate);
        addresses.insert(list, address);
    }
    Ok(addresses)
}

fn first_uses(text: &LevelText, old_scripts: &[StoredScript]) -> BTreeMap<usize, FirstUse> {
    let mut uses = BTreeMap::new();
    for (index, script) in text.scripts.iter().enumerate() {
        // A script that the level gains has no old one.
        let mut homes = old_scripts.get(index).into_iter().flat_map(StoredScript::lists);
        for step in script.steps.iter().filter(|step| step.record.opcode == Opcode::Spawn) {
            let first = FirstUse { script: script.id, line: step.line, home: homes.next() };
            if let Some(list) = step.list {
                uses.entry(list).or_insert(first);
            }
        }
    }
    uses
}
