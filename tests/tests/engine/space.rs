//! What the vectors leave out of Serious Sam Advance's space: misuse, wild values, crowds and the drifter.

use camwheel_runtime::ssa::bindings::{Body, Fields, Type};
use camwheel_runtime::ssa::map::LineId;
use camwheel_runtime::ssa::math::{Heading, units};
use camwheel_runtime::ssa::space::{Cells, Contacts, Crossed, Look, Point, Space};
use camwheel_runtime::{Context, Entity, Fixed, Ref, Slot};
use camwheel_tests::space::{Site, with_world};
use camwheel_tests::{Result, workspace_path};
use fastrand::Rng;

fn in_map(name: &str, test: impl FnOnce(&mut Space, &mut Context) -> Result) -> Result {
    let mut site = Site::load(&workspace_path(format!("corpus/vectors/ssa/maps/{name}.json")))?;
    with_world(|world| test(&mut site.space(world), &mut Context::new(world, &mut ())))
}

fn place<'c>(space: &mut Space, context: &mut Context<'c>, x: i16, y: i16) -> Result<Entity<'c>> {
    let body = context.spawn(Type::KAMIKAZE).ok_or("the pool is full")?;
    body.set_x(units(x));
    body.set_y(units(y));
    body.set_radius(units(16));
    space.insert(body)?;
    Ok(body)
}

fn encoded(cells: &Cells) -> Vec<i32> {
    let mut words = Vec::new();
    cells.encode(&mut |word| words.push(word));
    words
}

#[test]
fn a_body_released_without_remove_blocks_nothing_even_when_its_slot_is_reused() -> Result {
    in_map("box", |space, context| {
        let (mover, ghost) = (place(space, context, -100, 0)?, place(space, context, 0, 0)?);
        let blocker =
            |space: &mut Space| space.query(mover, units(0), units(0), None, &mut ()).blocker;
        assert_eq!(blocker(space), ghost.id());
        context.release(ghost.id())?;
        assert_eq!(blocker(space), Ref::NONE);
        let heir = context.spawn(Type::KAMIKAZE).ok_or("the pool is full")?;
        assert_eq!((heir.slot(), blocker(space)), (ghost.slot(), Ref::NONE));
        space.insert(heir)?;
        assert_eq!(blocker(space), heir.id());
        Ok(())
    })
}

#[test]
fn a_body_inserted_twice_is_linked_once() -> Result {
    in_map("box", |space, context| {
        let body = place(space, context, 0, 0)?;
        space.insert(body)?;
        assert_eq!(Vec::from_iter(space.cells.bodies()), [body.id()]);
        space.remove(body);
        assert_eq!(*space.cells, Cells::new());
        Ok(())
    })
}

#[test]
fn cells_refuse_words_that_they_did_not_write() {
    let body = |slot| Ref::new(Slot(slot), 0).to_word();
    assert!(Cells::decode(&mut [2, body(0), 0, body(1), 1].into_iter()).is_some());
    for words in [
        &[-1][..],
        &[1, body(0)],
        &[1, 0, 0],
        &[1, body(128), 0],
        &[1, body(0), 0x1_0000],
        &[2, body(0), 0, body(0), 1],
        &[2, body(0), 1, body(1), 0],
    ] {
        assert_eq!(Cells::decode(&mut words.iter().copied()), None, "{words:?}");
    }
}

#[test]
fn a_look_meets_each_of_a_crowd_once_and_newest_first() -> Result {
    in_map("facets", |space, context| {
        let source = place(space, context, 3, 5)?;
        space.remove(source);
        let mut random = Rng::with_seed(1);
        let mut crowd = Vec::new();
        while let Ok(body) = place(space, context, 3, 5) {
            crowd.insert(0, Crossed::Body(body.slot()));
            for _ in 0..20 {
                // All tie at the start of the ray, so the batches end at every line in turn as the crowd grows.
                let heading = Heading(random.u16(..));
                let look = Look { heading, eye: units(0), range: units(1500), start: Point::ZERO };
                let (sine, cosine) = space.trigonometry.sincos(heading);
                let end = Point::of(source) + Point::new(sine * 1500, cosine * 1500);
                let lines = space.trace(Point::of(source), end).map(|crossing| crossing.what);
                let seen = space.sight(source, look).map(|crossing| crossing.what);
                assert_eq!(
                    Vec::from_iter(seen),
                    Vec::from_iter(crowd.iter().copied().chain(lines))
                );
            }
        }
        assert_eq!(crowd.len(), 99);
        Ok(())
    })
}

#[test]
fn a_drifter_is_pushed_out_of_a_corner_and_keeps_its_cell() -> Result {
    in_map("box", |space, context| {
        let drifter = place(space, context, 0, 0)?;
        let cells = space.cells.clone();
        space.drift_to(drifter, units(500), units(-490), units(999))?;
        // The walls are at 512, and each pushes it to 35 units away.
        assert_eq!((Point::of(drifter), drifter.z()), (Point::new(477i16, -477i16), units(256)));
        assert_eq!(*space.cells, cells);
        Ok(())
    })
}

struct Specials(Vec<LineId>);

impl Contacts for Specials {
    fn touch(&mut self, _mover: Entity<'_>, _pickup: Entity<'_>) -> bool {
        true
    }

    fn special_line(&mut self, line: LineId) {
        self.0.push(line);
    }
}

#[test]
fn special_lines_are_found_through_walls_and_once_each() -> Result {
    in_map("steps", |space, context| {
        let giant = place(space, context, 0, 0)?;
        giant.set_radius(units(8000));
        let mut found = Specials(Vec::new());
        space.special_lines(giant, Point::ZERO, &mut found);
        found.0.sort();
        let all =
            Vec::from_iter(space.map.lines().filter(|line| line.special != 0).map(|line| line.id));
        assert!(!all.is_empty());
        assert_eq!(found.0, all);
        Ok(())
    })
}

fn wild(random: &mut Rng) -> Fixed {
    Fixed::from_bits(match random.u8(..8) {
        0 => [i32::MIN, i32::MAX, 0, -1][random.usize(..4)],
        1 => random.i32(..),
        2..5 => random.i32(..) >> 9,
        _ => random.i32(..) >> 5,
    })
}

#[test]
fn any_calls_on_any_values_leave_the_cells_consistent() -> Result {
    for (seed, map) in (0..).zip(["arena", "facets", "steps"]) {
        in_map(map, |space, context| {
            let random = &mut Rng::with_seed(seed);
            let mut bodies = Vec::new();
            for _ in 0..10_000 {
                let kind = [Type::PICKUP, Type::CANNONBALL][random.usize(..2)];
                bodies.extend(context.spawn(kind));
                // Some of these are stale, and some name free slots.
                let body = bodies[random.usize(bodies.len().saturating_sub(150)..bodies.len())];
                let setters = [
                    Entity::set_x,
                    Entity::set_y,
                    Entity::set_z,
                    Entity::set_vx,
                    Entity::set_vy,
                    Entity::set_vz,
                    Entity::set_radius,
                    Entity::set_height,
                ];
                setters.iter().for_each(|set| set(body, wild(random)));
                body.set_flags(Body::from_bits_retain(random.u16(..)));
                body.set_player_index(random.u8(..6));
                let [x, y, z] = [(); 3].map(|()| wild(random));
                let (ticks, contacts) = (random.u8(..4), &mut Specials(Vec::new()));
                match random.u8(..12) {
                    0 => space.remove(body),
                    1 => _ = context.release(body.id()),
                    2 => _ = space.try_move(body, x, y, None, contacts),
                    3 => space.horizontal_step(body, ticks, contacts),
                    4 => _ = space.vertical_step(body, ticks),
                    5 => _ = space.bounce(body, ticks),
                    6 => _ = space.drift_to(body, x, y, z),
                    7 => _ = space.walk_ray(Point::of(body), Point { x, y }),
                    8 => {
                        let heading = Heading(random.u16(..));
                        space.aim(
                            body,
                            Look { heading, eye: z, range: x, start: Point { x: y, y } },
                        );
                    }
                    _ => space.insert(body)?,
                }
                assert!(space.cells.is_consistent());
                let decoded = Cells::decode(&mut encoded(space.cells).into_iter());
                assert_eq!(decoded.as_ref(), Some(&*space.cells));
            }
            Ok(())
        })?;
    }
    Ok(())
}
