//! Bodies in a map. The suites of one call are here, and those that are lists of operations in `operations`.

pub mod operations;

use camwheel_runtime::ssa::bindings::{Body, Fields, Globals};
use camwheel_runtime::ssa::map::SectorId;
use camwheel_runtime::ssa::space::{Crossed, Point};
use camwheel_runtime::{Context, Entity, Fixed, World};
use camwheel_tests::Result;
use camwheel_tests::space::{Site, with_world};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Case;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct BodyInput {
    #[serde(rename = "type")]
    kind: u16,
    x: i32,
    y: i32,
    z: i32,
    velocity_x: i32,
    velocity_y: i32,
    velocity_z: i32,
    radius: i32,
    height: i32,
    flags: u16,
    player_index: u8,
    hover_offset: i8,
    floor: i16,
    ceiling: i16,
    taken_on_touch: bool,
}

impl BodyInput {
    fn spawn<'w>(&self, world: &'w World<'w>) -> Result<Entity<'w>> {
        let id = Context::new(world, &mut ()).spawn(self.kind).ok_or("too many bodies")?.id();
        let body = world.pool().entity(id)?;
        body.set_x(Fixed::from_bits(self.x));
        body.set_y(Fixed::from_bits(self.y));
        body.set_z(Fixed::from_bits(self.z));
        body.set_vx(Fixed::from_bits(self.velocity_x));
        body.set_vy(Fixed::from_bits(self.velocity_y));
        body.set_vz(Fixed::from_bits(self.velocity_z));
        body.set_radius(Fixed::from_bits(self.radius));
        body.set_height(Fixed::from_bits(self.height));
        body.set_flags(Body::from_bits_retain(self.flags));
        body.set_player_index(self.player_index);
        body.set_hover_offset(self.hover_offset);
        body.set_floor(self.floor);
        body.set_ceiling(self.ceiling);
        Ok(body)
    }
}

#[derive(Deserialize)]
struct SetSector {
    sector: u16,
    floor: i16,
    ceiling: i16,
}

impl SetSector {
    fn apply(&self, site: &mut Site) {
        site.set_sector(SectorId(self.sector), self.floor, self.ceiling);
    }
}

fn load(case: &Case, map: &str) -> Result<Site> {
    Site::load(&case.file.with_file_name(format!("maps/{map}.json")))
}

fn point([x, y]: [i32; 2]) -> Point {
    Point::new(Fixed::from_bits(x), Fixed::from_bits(y))
}

#[derive(Deserialize)]
struct VerticalInput {
    body: BodyInput,
    player: Option<Player>,
    ticks: Vec<u8>,
}

#[derive(Deserialize)]
struct Player {
    eye_offset: i32,
    eye_velocity: i32,
    on_floor: bool,
}

pub fn vertical(case: &Case) -> Result<Value> {
    let input: VerticalInput = case.input()?;
    // A vertical step reads nothing of the map, so any will do.
    let mut site = load(case, "box")?;
    with_world(|world| {
        let (space, body) = (site.space(world), input.body.spawn(world)?);
        let index = usize::from(body.player_index());
        if let Some(player) = &input.player {
            world.eye_offset().set(index, Fixed::from_bits(player.eye_offset));
            world.eye_velocity().set(index, Fixed::from_bits(player.eye_velocity));
            world.on_floor().set(index, player.on_floor);
        }
        let steps = input.ticks.iter().map(|&ticks| {
            let landed = space.vertical_step(body, ticks);
            let mut step = json!({ "z": body.z().to_bits(), "velocity_z": body.vz().to_bits(), "landed": landed });
            if input.player.is_some() {
                step["eye_offset"] = json!(world.eye_offset().get(index).map(Fixed::to_bits));
                step["eye_velocity"] = json!(world.eye_velocity().get(index).map(Fixed::to_bits));
                step["on_floor"] = json!(world.on_floor().get(index));
            }
            step
        });
        Ok(json!({ "steps": Value::from_iter(steps) }))
    })
}

#[derive(Deserialize)]
struct RayInput {
    map: String,
    from: [i32; 2],
    to: [i32; 2],
    set_sector: Option<SetSector>,
}

pub fn ray(case: &Case) -> Result<Value> {
    let input: RayInput = case.input()?;
    let mut site = load(case, &input.map)?;
    if let Some(change) = &input.set_sector {
        change.apply(&mut site);
    }
    with_world(|world| {
        let (space, from, to) = (site.space(world), point(input.from), point(input.to));
        let crossings = space.trace(from, to).map(|crossing| match crossing.what {
            Crossed::Line(line) => {
                json!({ "line": line.0, "fraction": crossing.fraction.to_bits() })
            }
            Crossed::Body(slot) => json!({ "body": slot.0 }),
        });
        Ok(
            json!({ "crossings": Value::from_iter(crossings), "walkable": space.walk_ray(from, to) }),
        )
    })
}

#[derive(Deserialize)]
struct BounceInput {
    map: String,
    body: BodyInput,
    ticks: u8,
}

pub fn bounce(case: &Case) -> Result<Value> {
    let input: BounceInput = case.input()?;
    let mut site = load(case, &input.map)?;
    with_world(|world| {
        let body = input.body.spawn(world)?;
        let wall = site.space(world).bounce(body, input.ticks);
        Ok(json!({
            "bounced": wall.is_some(),
            "line": wall.map(|wall| wall.line.0),
            "fraction": wall.map(|wall| wall.fraction.to_bits()),
            "velocity_x": body.vx().to_bits(),
            "velocity_y": body.vy().to_bits(),
        }))
    })
}
