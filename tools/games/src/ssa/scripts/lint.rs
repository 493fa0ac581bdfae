//! Finds the records that hang a script, fault it, or do not do what they seem to.

use std::collections::HashMap;

use camwheel_runtime::ssa::{self, Cartridge, is_enemy, movers::Movers};
use camwheel_vm::level_script::{
    Address, FaultKind, Group, Opcode, Record, ScriptId, Scripts, SpawnEntry, SpawnType,
};

use crate::ssa::level_text::{MAX_RECORDS, type_name};

/// The most findings reported for one script. More than that is data read as records.
const MAX_FINDINGS_IN_A_SCRIPT: usize = 100;

/// What is wrong with a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A wait on a group that holds something that is never defeated.
    NeverSatisfied,
    /// A wait on a group that no script of the level spawns into.
    NeverFed,
    /// A spawn into, or a wait on, the group that does not exist.
    GroupZero,
    /// An opcode that the game does not know.
    UnknownOpcode,
    /// An address that leads to no script or no spawn list.
    BadPointer,
    /// A spawn whose pickups would start a script that the level lacks.
    BadTrigger,
    /// A command to a door or lift that the map lacks.
    BadMover,
}

impl Kind {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::NeverSatisfied => "never-satisfied",
            Self::NeverFed => "never-fed",
            Self::GroupZero => "group-zero",
            Self::UnknownOpcode => "unknown-opcode",
            Self::BadPointer => "bad-pointer",
            Self::BadTrigger => "bad-trigger",
            Self::BadMover => "bad-mover",
        }
    }
}

/// A record's place in its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    /// Its script.
    pub id: ScriptId,
    /// Its number in that script, from 1.
    pub number: usize,
    /// Its address.
    pub address: Address,
}

/// One thing wrong with one record.
#[derive(Clone, Debug)]
pub struct Finding {
    /// What kind of thing.
    pub kind: Kind,
    /// Where.
    pub site: Site,
    /// The record, unless it cannot be read.
    pub record: Option<Record>,
    /// What happens there, and why.
    pub explanation: String,
}

/// How many doors and lifts a cartridge's level has, unless it has no map to say.
pub fn known_movers(cartridge: &Cartridge<'_>, level: ssa::Level) -> Option<usize> {
    let has_map = cartridge.stage(level, &mut vec![0; Cartridge::MAX_MAP_SIZE]).is_ok();
    cartridge.movers(level).ok().filter(|_| has_map).map(<[_]>::len)
}

/// The findings of one level, by script and record. `movers` is how many doors and lifts it has, if that is known.
pub fn lint(scripts: Scripts<'_>, movers: Option<usize>) -> Vec<Finding> {
    let mut level = Level { scripts, movers, lists: HashMap::new(), groups: HashMap::new() };
    for (site, record) in scripts.iter().flat_map(|script| records(scripts, script)) {
        record.into_iter().for_each(|record| level.note_spawn(site, record));
    }
    let mut findings = Vec::new();
    for script in scripts.iter() {
        let found = records(scripts, script).filter_map(|(site, record)| {
            let (kind, explanation) = level.judge(site, record)?;
            Some(Finding { kind, site, record: record.ok(), explanation })
        });
        findings.extend(found.take(MAX_FINDINGS_IN_A_SCRIPT));
    }
    findings
}

/// A script's records. After an unknown opcode they go on only if the next looks like a record again.
fn records(
    scripts: Scripts<'_>,
    (id, start): (ScriptId, Address),
) -> impl Iterator<Item = (Site, Result<Record, FaultKind>)> {
    let mut was_unknown = false;
    let plausible = scripts.memory().records(start).take_while(move |(_, record)| {
        let is_unknown = matches!(record, Ok(Record { opcode: Opcode::Unknown(_), .. }));
        !(std::mem::replace(&mut was_unknown, is_unknown) && (is_unknown || record.is_err()))
    });
    (1..=MAX_RECORDS + 1)
        .zip(plausible)
        .map(move |(number, (address, record))| (Site { id, number, address }, record))
}

/// What a spawn list holds from some entry on.
#[derive(Clone, Copy, Default)]
struct Contents {
    spawns_something: bool,
    /// The first thing in it that is not an enemy.
    undying: Option<SpawnType>,
    fault: Option<FaultKind>,
}

/// Why something that is counted into a group never leaves it.
#[derive(Clone, Copy)]
enum Lodger {
    NotAnEnemy(SpawnType),
    /// A spawn counts by the tag's low byte, but a defeat goes by all of it.
    WideTag(u16),
}

struct Level<'a> {
    scripts: Scripts<'a>,
    movers: Option<usize>,
    /// By every entry's address, since lists may overlap.
    lists: HashMap<Address, Contents>,
    /// The groups that are spawned into, each with the first lodger of each script that puts one there.
    groups: HashMap<Group, Vec<(Site, Lodger)>>,
}

impl Level<'_> {
    fn contents(&mut self, list: Address) -> Contents {
        let (mut entries, mut address) = (Vec::new(), list);
        let mut contents = loop {
            if let Some(&known) = self.lists.get(&address) {
                break known;
            }
            let entry = self.scripts.memory().spawn_entry(address);
            let spawned = entry.and_then(|entry| {
                (!entry.ends_list()).then(|| self.scripts.spawn_type(entry.type_index)).transpose()
            });
            match spawned {
                Ok(Some(spawned)) => entries.push((address, spawned)),
                ending => break Contents { fault: ending.err(), ..Contents::default() },
            }
            address = address.plus(SpawnEntry::SIZE);
        };
        for (address, spawned) in entries.into_iter().rev() {
            let undying =
                Some(spawned).filter(|spawned| !is_enemy(spawned.kind)).or(contents.undying);
            contents = Contents { spawns_something: true, undying, ..contents };
            self.lists.insert(address, contents);
        }
        contents
    }

    fn note_spawn(&mut self, site: Site, record: Record) {
        let (Opcode::Spawn, Some(group)) = (record.opcode, record.tag().group()) else { return };
        let contents = self.contents(record.pointer);
        if !contents.spawns_something {
            return;
        }
        let wide_tag =
            (record.tag().0 != group.number()).then_some(Lodger::WideTag(record.tag().0));
        let lodgers = self.groups.entry(group).or_default();
        if lodgers.last().is_none_or(|(earlier, _)| earlier.id != site.id) {
            lodgers.extend(
                contents.undying.map(Lodger::NotAnEnemy).or(wide_tag).map(|lodger| (site, lodger)),
            );
        }
    }

    fn judge(&mut self, site: Site, record: Result<Record, FaultKind>) -> Option<(Kind, String)> {
        let record = match record {
            _ if site.number > MAX_RECORDS => {
                return Some((
                    Kind::BadPointer,
                    format!("the script has no end or exit within {MAX_RECORDS} records"),
                ));
            }
            Err(fault) => {
                return Some((Kind::BadPointer, format!("the script faults here: {fault}")));
            }
            Ok(record) => record,
        };
        match record.opcode {
            Opcode::Spawn => self.judge_spawn(record),
            Opcode::Wait => self.judge_wait(site, record.argument),
            Opcode::Mover(_) => self.judge_command(record.argument),
            Opcode::Unknown(word) => Some((
                Kind::UnknownOpcode,
                format!(
                    "the game has no opcode {word}, so the thread stays on this record for ever"
                ),
            )),
            _ => None,
        }
    }

    fn judge_spawn(&mut self, record: Record) -> Option<(Kind, String)> {
        let (contents, tag) = (self.contents(record.pointer), record.tag());
        if let Some(fault) = contents.fault {
            return Some((
                Kind::BadPointer,
                format!("{} leads to no whole spawn list: {fault}", record.pointer),
            ));
        }
        if let Some(id) = tag.script().filter(|&id| self.scripts.address(id).is_none()) {
            let count = self.scripts.count();
            let explanation = format!(
                "there is no script {id}, since the level has {count}: taking one of these would have the game read outside its array of scripts"
            );
            return contents.spawns_something.then_some((Kind::BadTrigger, explanation));
        }
        let explanation = "there is no group 0: these are counted in the stray byte before the counters, and no wait can see them";
        (contents.spawns_something && tag.script().is_none() && tag.group().is_none())
            .then(|| (Kind::GroupZero, explanation.to_owned()))
    }

    fn judge_command(&self, mover: u32) -> Option<(Kind, String)> {
        let have = match self.movers {
            Some(count) => format!("the map has {count}"),
            None => format!("no map has more than {}", Movers::MAX),
        };
        let explanation = format!(
            "there is no door or lift {mover}, since {have}, numbered from 0: the frame faults"
        );
        (mover as usize >= self.movers.unwrap_or(Movers::MAX))
            .then_some((Kind::BadMover, explanation))
    }

    fn judge_wait(&self, site: Site, number: u32) -> Option<(Kind, String)> {
        let Some(group) = Group::new(number) else {
            let kind = if number == 0 { Kind::GroupZero } else { Kind::NeverFed };
            return Some((kind, format!("there is no group {number}, so this wait faults")));
        };
        let Some(lodgers) = self.groups.get(&group) else {
            let explanation = format!(
                "no script of this level spawns into group {group}, so the wait passes at once"
            );
            return Some((Kind::NeverFed, explanation));
        };
        // What this script spawns later cannot hold this wait up.
        let own =
            lodgers.iter().find(|(spawn, _)| spawn.id == site.id && spawn.number < site.number);
        let (spawn, lodger) =
            own.or_else(|| lodgers.iter().find(|(spawn, _)| spawn.id != site.id))?;
        let what = match *lodger {
            Lodger::NotAnEnemy(spawned) => format!(
                "{} into group {group}, and only enemies are ever defeated",
                describe(spawned)
            ),
            Lodger::WideTag(tag) => format!(
                "enemies into group {group} with tag {tag:#X}, whose defeat is not counted there"
            ),
        };
        let when = if own.is_some() { "" } else { "once that has run, " };
        let explanation = format!(
            "record {} of script {} spawns {what}; so {when}this wait never ends, and its thread stays taken",
            spawn.number, spawn.id
        );
        Some((Kind::NeverSatisfied, explanation))
    }
}

fn describe(spawned: SpawnType) -> String {
    type_name(spawned).map_or_else(|| format!("entity type {:#X}", spawned.kind), str::to_owned)
}
