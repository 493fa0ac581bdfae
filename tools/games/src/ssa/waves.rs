//! Which scripts a boss starts, where no table says (inferred): those that spawn a group and that nothing else starts.

use std::collections::BTreeSet;

use camwheel_runtime::ssa::{Stage, bindings::Type, map::Line};
use camwheel_vm::level_script::{
    Address, Group, Opcode, Record, ScriptId, Scripts, SpawnEntry, Tag,
};

use super::{level_text::MAX_ENTRIES, scripts::stored::records};

/// In the order of the params.
const BOSSES: [u16; 2] = [Type::SIRIAN_SPHINX, Type::WOLFIATOR];
const PHASES: usize = 2;
/// For a boss with no wave to summon: no script has this number, and no tag names this group.
const NO_WAVE: Wave = Wave { script: ScriptId(0), group: Group::LAST };

#[derive(Clone, Copy)]
struct Wave {
    script: ScriptId,
    group: u16,
}

/// `wave_scripts` and `wave_counters`, if the level has a boss.
pub(super) fn params(stage: &Stage<'_>) -> Vec<(&'static str, Vec<i32>)> {
    let present = bosses_present(stage);
    if !present.contains(&true) {
        return Vec::new();
    }
    let found = unstarted_waves(stage);
    // Bosses take the waves in turn, and share them if there are too few.
    let mut supply = found.iter().copied().cycle();
    let slots = present.into_iter().flat_map(|is_present| [is_present; PHASES]);
    let waves: Vec<Wave> = slots
        .map(|is_present| is_present.then(|| supply.next()).flatten().unwrap_or(NO_WAVE))
        .collect();
    vec![
        ("wave_scripts", waves.iter().map(|wave| wave.script.0.into()).collect()),
        ("wave_counters", waves.iter().map(|wave| i32::from(wave.group) - 1).collect()),
    ]
}

fn bosses_present(&Stage { map, scripts, .. }: &Stage<'_>) -> [bool; 2] {
    let lists: BTreeSet<Address> = spawns(scripts).map(|spawn| spawn.pointer).collect();
    let spawned = lists.into_iter().flat_map(|list| {
        let read = move |index| scripts.memory().spawn_entry(list.plus(index * SpawnEntry::SIZE));
        (0..MAX_ENTRIES).map_while(move |index| read(index).ok().filter(|it| !it.ends_list()))
    });
    let indices = map.things().map(|thing| thing.kind).chain(spawned.map(|it| it.type_index));
    let kinds: BTreeSet<u16> =
        indices.filter_map(|index| Some(scripts.spawn_type(index).ok()?.kind)).collect();
    BOSSES.map(|boss| kinds.contains(&boss))
}

/// In order of id. The game's own waves do nothing but spawn, so if there are such, a leftover script is not taken.
fn unstarted_waves(&Stage { map, scripts, .. }: &Stage<'_>) -> Vec<Wave> {
    let tags = (map.sectors().map(|sector| Tag(sector.flags)))
        .chain(map.things().map(|thing| Tag(thing.tag)))
        .chain(spawns(scripts).map(Record::tag));
    let switches = map.lines().filter(|line| line.special == Line::SWITCH);
    let started: BTreeSet<ScriptId> =
        tags.filter_map(Tag::script).chain(switches.map(|line| ScriptId(line.tag))).collect();
    let (mut plain, mut others) = (Vec::new(), Vec::new());
    for (script, start) in scripts.iter().filter(|(id, _)| !started.contains(id)) {
        let spawns = records(scripts, start).filter(|record| record.opcode == Opcode::Spawn);
        let Some(group) = spawns.filter_map(|spawn| spawn.tag().group()).next() else { continue };
        let only_spawns =
            records(scripts, start).all(|it| matches!(it.opcode, Opcode::Spawn | Opcode::End));
        let waves = if only_spawns { &mut plain } else { &mut others };
        waves.push(Wave { script, group: group.number() });
    }
    if plain.is_empty() { others } else { plain }
}

fn spawns(scripts: Scripts<'_>) -> impl Iterator<Item = Record> {
    let all = scripts.iter().flat_map(move |(_, start)| records(scripts, start));
    all.filter(|record| record.opcode == Opcode::Spawn)
}
