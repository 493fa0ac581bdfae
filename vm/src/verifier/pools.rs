//! The bound on a pass over several pools, or over controllers that have a `max`.
//!
//! It holds because the pass itself gives no turn to a kind in the wrong pool, and none past a controller's `max`.

use super::LoadError;
use crate::image::{ControllerRecord, Cost, KindRecord, PoolSize, PoolTable, Schedule};

/// Checks that a controller entry has its record, and costs no more than that record's controller claims.
#[inline(always)]
pub(super) fn check_kind(
    table: &PoolTable<'_>,
    record: Option<&[u8; 4]>,
    kind: u16,
    cost: Cost,
) -> Result<(), LoadError> {
    let record = record.map(KindRecord::decode).filter(|record| record.kind == kind);
    let controller = record.and_then(|it| table.controllers.get(usize::from(it.controller)));
    match controller.map(ControllerRecord::decode) {
        Some(controller) if cost.instructions <= controller.instructions => Ok(()),
        _ => Err(LoadError::BadPools),
    }
}

/// Each pool's turns go to its costliest controllers first, as many to each as its `max` allows.
#[inline(always)]
pub(super) fn pass_instructions(
    table: &PoolTable<'_>,
    schedule: Schedule,
) -> Result<u64, LoadError> {
    let (mut instructions, mut turns_left) = (0, 0);
    let (mut next_pool, mut dearest) = (0, 0);
    for record in table.controllers.iter().map(ControllerRecord::decode) {
        let pool = usize::from(record.pool);
        if pool >= next_pool {
            let size = PoolSize::decode(table.pools.get(pool).ok_or(LoadError::BadPools)?);
            (next_pool, turns_left) = (pool + 1, schedule.most_turns(size.capacity));
        } else if pool + 1 != next_pool || record.instructions > dearest {
            return Err(LoadError::BadPools);
        }
        let turns = if record.most == 0 { turns_left } else { turns_left.min(record.most.into()) };
        (turns_left, dearest) = (turns_left - turns, record.instructions);
        instructions += u64::from(turns) * u64::from(record.instructions);
    }
    Ok(instructions)
}
