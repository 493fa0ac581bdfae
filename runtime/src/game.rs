//! What an embedder supplies.

use crate::{Context, Failure, Frame, Interface, Observer, Ref, World};
use camwheel_vm::{Fault, IntrinsicId};

/// What the scheduler does with the entities of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Runs the program's controller, if it has one.
    Optional,
    /// Runs the program's controller, and faults if it has none.
    Required,
    /// Runs nothing.
    Passive,
}

/// A program's host: its intrinsics, its own state and the order of its frame. `()` hosts a program that needs none.
#[allow(unused_variables, reason = "the names document the default methods")]
pub trait Game {
    /// What it knows of a program: the `INTERFACE` of the generated bindings.
    fn interface(&self) -> Interface<'static>;

    /// Runs an intrinsic, numbered as in that interface: the `dispatch` of the generated bindings.
    fn call(&mut self, intrinsic: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault>;

    /// How a kind is scheduled. The answer must not change during a pass.
    fn role(&self, kind: u16) -> Role {
        Role::Optional
    }

    /// Sets the scene before frame 1.
    fn start(&mut self, frame: &mut Frame<'_, impl Observer>) -> Result<(), Failure> {
        frame.run_start(self)
    }

    /// Plays one frame. The invariants follow it.
    fn play(&mut self, frame: &mut Frame<'_, impl Observer>) -> Result<(), Failure> {
        frame.run_entities(self)
    }

    /// How the game itself has ended the run, if it has.
    fn outcome(&self) -> Option<&'static str> {
        None
    }

    /// Hands over whatever of its own state can affect a later frame, in the same form on every target.
    fn encode(&self, write: &mut impl FnMut(i32)) {}

    /// Takes back all that [`encode`](Self::encode) handed over. False, with nothing changed, if that is not what it is.
    fn decode(&mut self, words: &mut impl Iterator<Item = i32>) -> bool {
        words.next().is_none()
    }

    /// Whether a snapshot may be taken into an edited program that gives its entities other refs, as a smaller pool
    /// does. By default only a game with no state of its own allows it. Say so if yours holds no refs or slots, or
    /// implements [`follow_moves`](Self::follow_moves).
    fn can_follow_moves(&self) -> bool {
        let mut is_stateless = true;
        self.encode(&mut |_| is_stateless = false);
        is_stateless
    }

    /// Replaces each ref that it has just [decoded](Self::decode) with what `moved` gives for it.
    fn follow_moves(&mut self, moved: &dyn Fn(Ref) -> Ref) {}

    /// Identifies the data that its state refers to, so that a snapshot is not restored into another level. Every snapshot,
    /// checkpoint and return to one asks for it, so work a costly one out once.
    fn fingerprint(&self) -> u32 {
        0
    }

    /// Checks what must hold of its own state between frames, and says what does not.
    fn check(&self, world: &World<'_>) -> Result<(), &'static str> {
        Ok(())
    }
}

impl Game for () {
    fn interface(&self) -> Interface<'static> {
        Interface(&[])
    }

    fn call(&mut self, _: IntrinsicId, _: &mut Context<'_>) -> Result<(), Fault> {
        Err(Fault::Internal)
    }
}
