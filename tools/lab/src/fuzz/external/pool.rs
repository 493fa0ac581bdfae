//! What a host can do to a pool, as a fuzzer's choice.

use arbitrary::{Arbitrary, Result, Unstructured};
use camwheel_runtime::{Context, Ref};

/// One thing that a host does to the pool. Take a `Vec` of them to fuzz Rust code that keeps refs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PoolOperation {
    /// Spawns an entity of this kind, which is usually below 16.
    Spawn(u16),
    /// Releases whatever is in the slot of this ref.
    Release(Handle),
    /// Makes spawns fail while this many entities are alive.
    Quota(u16),
}

/// A way to come by a ref.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    /// One that a spawn has given, which may be stale by now. The number counts back from the latest, and wraps.
    Issued(u8),
    /// Any word.
    Forged(i32),
}

impl PoolOperation {
    /// Does it, and gives the ref that was spawned or released, if one was. `issued` gains each that is spawned.
    pub fn apply(self, context: &mut Context<'_>, issued: &mut Vec<Ref>) -> Option<Ref> {
        match self {
            Self::Spawn(kind) => {
                context.spawn(kind).map(|entity| entity.id()).inspect(|&id| issued.push(id))
            }
            Self::Release(handle) => {
                Some(handle.resolve(issued)).filter(|&id| context.release(id).is_ok())
            }
            Self::Quota(most_alive) => {
                context.world().set_spawn_quota(most_alive);
                None
            }
        }
    }
}

impl Handle {
    /// Its ref, given those that have been issued.
    pub fn resolve(self, issued: &[Ref]) -> Ref {
        match self {
            Self::Issued(back) => {
                let back = usize::from(back).checked_rem(issued.len());
                back.map_or(Ref::NONE, |back| issued[issued.len() - 1 - back])
            }
            Self::Forged(word) => Ref::from_word(word),
        }
    }
}

/// Random bytes seldom give a kind that exists, or a quota that bites.
fn usually_small(bytes: &mut Unstructured<'_>) -> Result<u16> {
    match bytes.arbitrary::<u8>()? {
        small @ ..192 => Ok((small % 16).into()),
        _ => bytes.arbitrary(),
    }
}

impl Arbitrary<'_> for PoolOperation {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        Ok(match bytes.arbitrary::<u8>()? % 8 {
            ..4 => Self::Spawn(usually_small(bytes)?),
            4..7 => Self::Release(bytes.arbitrary()?),
            _ => Self::Quota(usually_small(bytes)?),
        })
    }
}

impl Arbitrary<'_> for Handle {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        Ok(match bytes.arbitrary::<u8>()? {
            back @ ..224 => Self::Issued(back),
            _ => Self::Forged(bytes.arbitrary()?),
        })
    }
}
