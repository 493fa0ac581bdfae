//! The player's use of doors and switches (recovered).

use super::{Ssa, State};
use crate::ssa::bindings::{Event, Fields};
use crate::ssa::map::{Line, LineId};
use crate::ssa::math::Heading;
use crate::ssa::movers::SwitchEffect;
use crate::ssa::space::{Contacts, Point, Space};
use crate::{Context, Entity};

/// How far ahead the player reaches, through walls too.
const REACH: i32 = 64;

struct EachLine<F>(F);

impl<F: FnMut(LineId)> Contacts for EachLine<F> {
    fn touch(&mut self, _: Entity<'_>, _: Entity<'_>) -> bool {
        false
    }

    fn special_line(&mut self, line: LineId) {
        self.0(line);
    }
}

impl Ssa<'_> {
    /// Opens every door within reach, and if asked throws every switch. Gives whether a switch is within reach.
    pub(super) fn use_lines(
        &mut self,
        context: &mut Context<'_>,
        player: Entity<'_>,
        throws_switches: bool,
    ) -> bool {
        let (stage, State { heights, cells, movers, switches, scripts, .. }) =
            (&self.stage, &mut self.state);
        let (sine, cosine) = stage.trigonometry.sincos(Heading(u16::from(player.facing()) << 8));
        let ahead = Point::of(player)
            + Point::new(sine.wrapping_mul_int(REACH), cosine.wrapping_mul_int(REACH));
        let space = Space {
            map: &stage.map,
            trigonometry: stage.trigonometry,
            heights,
            cells,
            world: context.world(),
        };
        let mut is_at_switch = false;
        let act = |id: LineId| match stage.map.line(id) {
            Some(line @ Line { special: Line::DOOR, .. }) => {
                movers.use_line(stage.movers, Some(line.front), stage.map.stored_back(id), |id| {
                    Event::Sound { id }.emit(context)
                });
            }
            Some(line @ Line { special: Line::SWITCH, .. }) => {
                is_at_switch = true;
                if throws_switches {
                    switches.use_line(&line, |effect| match effect {
                        SwitchEffect::Start(script) => _ = scripts.start(&stage.scripts, script),
                        SwitchEffect::Sound(id) => Event::Sound { id }.emit(context),
                    });
                }
            }
            _ => {}
        };
        space.special_lines(player, ahead, &mut EachLine(act));
        is_at_switch
    }
}
