//! Entities that pile up, and that nothing will release.

use std::collections::BTreeMap;

use camwheel_runtime::{CodeIndex, Entity};

use super::{Evidence, Inquiry, Suspect};
use crate::{
    outlook::Outlook,
    run::{Class, Signature, births::Birth},
};

/// Entities that were spawned in fewer frames than this are scenery, however many they are.
const LEAST_FRAMES: usize = 3;
/// A pile is looked into once one of it has lived this long, or for half of the run.
const OLD_AGE: u32 = 200;
/// A growing pile is a leak at this size, or at a quarter of the pool.
const LARGE: usize = 32;

/// The living entities of one kind that one line has spawned, oldest first.
pub(super) struct Pile<'a> {
    signature: Signature,
    members: Vec<(Birth, Entity<'a>)>,
}

fn is_spread_out(members: &[(Birth, Entity<'_>)]) -> bool {
    members.chunk_by(|one, next| one.0.frame == next.0.frame).nth(LEAST_FRAMES - 1).is_some()
}

impl<'a> Pile<'a> {
    fn doomed(&self, outlook: &Outlook<'_>) -> Vec<(Birth, Entity<'a>)> {
        let stays =
            |entity: Entity<'_>| outlook.actor(entity.id()).is_some_and(|it| !it.may_be_released);
        self.members.iter().copied().filter(|&(_, entity)| stays(entity)).collect()
    }

    pub fn may_leak(&self, outlook: &Outlook<'_>) -> bool {
        is_spread_out(&self.doomed(outlook))
    }
}

impl<'i> Inquiry<'i, '_> {
    pub(super) fn piles(&self) -> Vec<Pile<'i>> {
        let world = self.run.world();
        let mut by_site: BTreeMap<(CodeIndex, u16), Vec<_>> = BTreeMap::new();
        for entity in world.pool().live() {
            let birth = self.births.of(entity);
            if let Some(at) = birth.at.filter(|_| birth.frame > 0) {
                by_site.entry((at, entity.kind())).or_default().push((birth, entity));
            }
        }
        // A function that is inlined gives one line several instructions.
        let mut by_line: BTreeMap<(String, u16), Vec<_>> = BTreeMap::new();
        for ((at, kind), members) in by_site {
            by_line.entry((self.place(at), kind)).or_default().extend(members);
        }
        let piles = by_line.into_iter().filter_map(|((place, kind), mut members)| {
            members.sort_by_key(|(birth, _)| birth.frame);
            let age = world.frame() - members.first()?.0.frame;
            let what = format!("entities of {} pile up", self.name(kind));
            let signature = Signature { class: Class::Leak, what, place };
            let is_old = age >= OLD_AGE.min(world.frame() / 2);
            (is_old && is_spread_out(&members) && (self.is_open)(&signature))
                .then_some(Pile { signature, members })
        });
        piles.collect()
    }

    /// The part of a pile that no code can release.
    pub(super) fn proven_leak(&self, pile: &Pile<'_>, outlook: &Outlook<'_>) -> Option<Suspect> {
        let doomed = pile.doomed(outlook);
        let &(first, oldest) = doomed.first()?;
        if self.births.deaths.by_host.contains(&oldest.kind()) {
            return self.presumed_leak(pile);
        }
        let can_grow = outlook.spawners().any(|at| self.place(at) == pile.signature.place);
        // What a host places through an export is its own affair, unless such entities are meant to end.
        // So is a kind that is left to grow to its `max`.
        let has_max = self.legend.program.home_of(oldest.kind()).most.is_some();
        let is_placed = (has_max || !first.is_in_update) && !outlook.may_release_new(oldest.kind());
        self.leak(pile, &doomed, false).filter(|_| can_grow && !is_placed)
    }

    /// The part that has far outlived all of its kind that were released: shots that missed, when only a hit removes one.
    pub(super) fn presumed_leak(&self, pile: &Pile<'_>) -> Option<Suspect> {
        let lives = &self.births.deaths.longest_lives;
        let longest = lives.get(&pile.members.first()?.1.kind()).copied().unwrap_or(0);
        let age = OLD_AGE.max(longest.saturating_mul(Suspect::OUTLIVING));
        let latest = self.run.world().frame().checked_sub(age)?;
        let old = pile.members.partition_point(|(birth, _)| birth.frame <= latest);
        self.leak(pile, &pile.members[..old], true)
    }

    fn leak(
        &self,
        pile: &Pile<'_>,
        leaked: &[(Birth, Entity<'_>)],
        is_presumed: bool,
    ) -> Option<Suspect> {
        let (&(first, oldest), &(last, _)) =
            leaked.first().zip(leaked.last()).filter(|_| is_spread_out(leaked))?;
        let (world, size) = (self.run.world(), leaked.len());
        let (frame, pool) = (world.frame(), world.pool());
        let home = pool.home_of(oldest.kind());
        let slots = self.legend.program.pools().nth(home.pool.into())?.capacity;
        let most = home.most.filter(|&most| most < slots);
        let capacity = most.unwrap_or(slots);
        let has_filled =
            world.totals().peak_live == pool.capacity() || !pool.has_room_for(oldest.kind());
        let is_growing = frame - last.frame <= frame / 4 && !is_presumed;
        let evidence = if has_filled && size >= usize::from(capacity / 4) {
            Evidence::Plain
        } else if is_growing && size >= LARGE.min((capacity / 4).into()) {
            Evidence::Growing
        } else {
            Evidence::Slight
        };
        let fate = if is_presumed {
            "have far outlived any that was released"
        } else {
            "nothing will release"
        };
        let limit = if most.is_some() { "under a `max`" } else { "in a pool" };
        let details = format!(
            "by frame {frame} this line has spawned {size} that {fate}, {limit} of {capacity}"
        );
        let mut finding =
            self.finding(pile.signature.clone(), &details, first.frame, first.at?, oldest);
        // The frame is that of its spawn, when it had no state yet.
        finding.incident = finding.incident.in_state(0, self.legend);
        Some(Suspect {
            finding,
            entity: oldest.id(),
            size,
            room: capacity.into(),
            evidence,
            is_presumed,
        })
    }
}
