//! The interface's `extern fn`s: each finds its entities and hands over to the native code.

use super::{Ssa, animation, particles, senses};
use crate::ssa::bindings::{Credit, Event, Fields, Globals, Intrinsics, Type};
use crate::ssa::combat::{self, Beneficiary, Blast};
use crate::ssa::map::SectorId;
use crate::ssa::math::{self, Heading};
use crate::ssa::space::{Look, Point, Space};
use crate::{Context, Entity, Fault, Fixed, Ref, World};
use camwheel_vm::level_script::{Group, ScriptId, Tag};

type Result<T = ()> = core::result::Result<T, Fault>;

fn beneficiary(world: &World<'_>, attacker: Option<Entity<'_>>, credit: u8) -> Result<Beneficiary> {
    match attacker.filter(|_| credit == Credit::OWN) {
        Some(attacker) => Beneficiary::new(world, attacker.owner(), attacker.weapon()),
        None => Beneficiary::new(world, world.credited_player(), world.credited_weapon()),
    }
}

fn is_self_hit(space: &Space<'_>, ball: Entity<'_>, blocker: Ref) -> bool {
    let is_its_gunrilla = |body: Entity<'_>| {
        body.kind() == Type::GUNRILLA
            && Some(body.slot()) == space.world.pool().slot_of(ball.source())
    };
    ball.kind() == Type::CANNONBALL
        && ball.owner() == 0
        && space
            .world
            .pool()
            .entity(blocker)
            .is_ok_and(|body| is_its_gunrilla(body) && space.is_blocked_by(ball, body))
}

impl Intrinsics for Ssa<'_> {
    fn sincos(&mut self, _: &mut Context<'_>, heading: u16) -> Result<(Fixed, Fixed)> {
        Ok(self.stage.trigonometry.sincos(Heading(heading)))
    }

    fn direction(&mut self, _: &mut Context<'_>, x: i16, y: i16) -> Result<u16> {
        Ok(self.stage.trigonometry.direction(x, y).0)
    }

    fn length(&mut self, _: &mut Context<'_>, x: i16, y: i16) -> Result<i32> {
        Ok(self.stage.trigonometry.length(x, y))
    }

    fn fdiv(&mut self, _: &mut Context<'_>, dividend: Fixed, divisor: Fixed) -> Result<Fixed> {
        Ok(math::fdiv(dividend, divisor))
    }

    fn insert(&mut self, context: &mut Context<'_>, body: Ref) -> Result {
        self.space(context.world()).insert(context.entity(body)?)
    }

    fn remove(&mut self, context: &mut Context<'_>, body: Ref) -> Result {
        self.space(context.world()).remove(context.entity(body)?);
        Ok(())
    }

    fn try_move(
        &mut self,
        context: &mut Context<'_>,
        body: Ref,
        x: Fixed,
        y: Fixed,
    ) -> Result<bool> {
        self.try_move_ignoring(context, body, x, y, Ref::NONE)
    }

    fn try_move_ignoring(
        &mut self,
        context: &mut Context<'_>,
        body: Ref,
        x: Fixed,
        y: Fixed,
        other: Ref,
    ) -> Result<bool> {
        let body = context.entity(body)?;
        let other = context.pool().slot_of(other);
        let (mut space, touched) = self.for_a_move(context.world());
        let outcome = space.try_move(body, x, y, other, touched.by(body));
        if is_self_hit(&self.space(context.world()), body, outcome.blocker) {
            context.quirk(
                "self-hit: a Gunrilla's cannonball strikes it before it has got clear",
                body.id(),
            );
        }
        Ok(outcome.moved)
    }

    fn is_blocked_by(&mut self, context: &mut Context<'_>, body: Ref, other: Ref) -> Result<bool> {
        Ok(self.space(context.world()).is_blocked_by(context.entity(body)?, context.entity(other)?))
    }

    fn horizontal_step(&mut self, context: &mut Context<'_>, body: Ref) -> Result {
        let (body, ticks) = (context.entity(body)?, context.world().ticks());
        let (mut space, touched) = self.for_a_move(context.world());
        space.horizontal_step(body, ticks, touched.by(body));
        Ok(())
    }

    fn next_touched(&mut self, context: &mut Context<'_>) -> Result<Ref> {
        let (space, touched) = self.for_a_move(context.world());
        Ok(touched.next(&space))
    }

    fn vertical_step(&mut self, context: &mut Context<'_>, body: Ref) -> Result<bool> {
        Ok(self
            .space(context.world())
            .vertical_step(context.entity(body)?, context.world().ticks()))
    }

    fn bounce(&mut self, context: &mut Context<'_>, body: Ref) -> Result<bool> {
        Ok(self
            .space(context.world())
            .bounce(context.entity(body)?, context.world().ticks())
            .is_some())
    }

    fn drift_to(
        &mut self,
        context: &mut Context<'_>,
        body: Ref,
        x: Fixed,
        y: Fixed,
        z: Fixed,
    ) -> Result {
        self.space(context.world()).drift_to(context.entity(body)?, x, y, z)
    }

    fn walk_ray(
        &mut self,
        context: &mut Context<'_>,
        from_x: Fixed,
        from_y: Fixed,
        to_x: Fixed,
        to_y: Fixed,
    ) -> Result<bool> {
        Ok(self.space(context.world()).walk_ray(Point::new(from_x, from_y), Point::new(to_x, to_y)))
    }

    fn aim(
        &mut self,
        context: &mut Context<'_>,
        source: Ref,
        heading: u16,
        eye: Fixed,
        range: Fixed,
    ) -> Result<(Ref, Fixed, bool, Fixed)> {
        let aim = self.space(context.world()).aim(
            context.entity(source)?,
            Look { heading: Heading(heading), eye, range, start: Point::ZERO },
        );
        context.world().set_sight_closed(aim.window_closed);
        let wall = aim.stopped_at.filter(|_| aim.target.is_none());
        Ok((aim.target, aim.slope, wall.is_some(), wall.unwrap_or_default()))
    }

    fn trace_shot(
        &mut self,
        context: &mut Context<'_>,
        source: Ref,
        heading: u16,
        eye: Fixed,
        range: Fixed,
        slope: Fixed,
    ) -> Result<Ref> {
        let (world, look) =
            (context.world(), Look { heading: Heading(heading), eye, range, start: Point::ZERO });
        let (victim, fraction) = self.space(world).trace_shot(
            context.entity(source)?,
            look,
            slope,
            world.sight_closed(),
        );
        world.set_shot_distance(math::fmul(range, fraction));
        Ok(victim)
    }

    fn is_hidden_from(
        &mut self,
        context: &mut Context<'_>,
        viewer: Ref,
        body: Ref,
    ) -> Result<bool> {
        Ok(self.stage.map.is_hidden(
            SectorId(context.entity(viewer)?.sector()),
            SectorId(context.entity(body)?.sector()),
        ))
    }

    fn is_on_hazard(&mut self, context: &mut Context<'_>, body: Ref) -> Result<bool> {
        Ok(Ssa::is_on_hazard(self, context.entity(body)?, context.world().frame()))
    }

    fn nearest_enemy(&mut self, context: &mut Context<'_>, seeker: Ref) -> Result<Ref> {
        Ok(senses::nearest_enemy(context.pool(), context.entity(seeker)?))
    }

    fn use_lines(
        &mut self,
        context: &mut Context<'_>,
        player: Ref,
        throws_switches: bool,
    ) -> Result<bool> {
        let player = context.entity(player)?;
        Ok(Ssa::use_lines(self, context, player, throws_switches))
    }

    fn marker_count(&mut self, _: &mut Context<'_>, kind: u8) -> Result<u8> {
        Ok(self.stage.markers(kind).take(u8::MAX.into()).count() as u8)
    }

    fn marker_place(
        &mut self,
        _: &mut Context<'_>,
        kind: u8,
        index: u8,
    ) -> Result<(Fixed, Fixed, u16)> {
        let found = self.stage.markers(kind).nth(index.into());
        let thing = found.ok_or(Fault::host_value("the map has no such marker", index.into()))?;
        Ok((thing.x.into(), thing.y.into(), thing.heading.0))
    }

    fn send_request(
        &mut self,
        context: &mut Context<'_>,
        sender: u8,
        player: u8,
        what: u16,
    ) -> Result {
        combat::send_request(context.world(), sender, player, what);
        Ok(())
    }

    fn damage(
        &mut self,
        context: &mut Context<'_>,
        target: Ref,
        amount: u32,
        attacker: Ref,
        credit: u8,
    ) -> Result {
        let (target, attacker) = (context.entity(target)?, context.entity(attacker).ok());
        combat::damage(
            context,
            target,
            amount,
            attacker,
            beneficiary(context.world(), attacker, credit)?,
        )
    }

    fn blast(
        &mut self,
        context: &mut Context<'_>,
        origin: Ref,
        radius_squared: u32,
        amount: u32,
        hurts_players: bool,
        credit: u8,
    ) -> Result {
        let (world, origin) = (context.world(), context.entity(origin)?);
        let beneficiary = beneficiary(world, Some(origin), credit)?;
        let mut hits = Blast { origin, radius_squared, amount, hurts_players }
            .hits(world, |from, to| self.stage.map.is_hidden(from, to));
        hits.try_for_each(|(target, amount)| {
            combat::damage(context, target, amount, Some(origin), beneficiary)
        })
    }

    fn play(&mut self, context: &mut Context<'_>, body: Ref, animation: u16, period: u8) -> Result {
        context.entity(body).map(|body| animation::play(body, animation, period))
    }

    fn show_particle(
        &mut self,
        context: &mut Context<'_>,
        number: u8,
        x: Fixed,
        y: Fixed,
        z: Fixed,
    ) -> Result {
        let world = context.world();
        particles::show(context, &mut self.space(world), number, [x, y, z])
    }

    fn start_script(&mut self, context: &mut Context<'_>, id: u8) -> Result<bool> {
        Event::ScriptRequested { id }.emit(context);
        Ok(self.state.scripts.start(&self.stage.scripts, ScriptId(id.into())).is_ok())
    }

    /// With all five threads running, the sector stays unvisited and is tried again in the next frame.
    fn enter_sector(&mut self, context: &mut Context<'_>, player: Ref) -> Result {
        let id = context.entity(player)?.sector();
        if let Some(sector) = self.stage.map.sector(SectorId(id)) {
            _ = self.state.scripts.enter(&self.stage.scripts, id, sector.flags);
        }
        Ok(())
    }

    fn defeat(&mut self, context: &mut Context<'_>, tag: u16) -> Result {
        let defeated = context.this().map_or(Ref::NONE, Entity::id);
        if Tag(tag).group().is_some()
            && !self.state.group_members.defeat(context.pool().slot_of(defeated))
        {
            context.quirk(
                "uncounted defeat: an enemy that no script spawned is taken from a group",
                defeated,
            );
        }
        self.state
            .scripts
            .defeat(Tag(tag))
            .map_err(|_| Fault::host_value("a tag names no group", tag.into()))
    }

    fn group_count(&mut self, _: &mut Context<'_>, group: u16) -> Result<u8> {
        let known = Group::new(group.into())
            .ok_or(Fault::host_value("there is no such group", group.into()))?;
        Ok(self.state.scripts.group(known))
    }
}
