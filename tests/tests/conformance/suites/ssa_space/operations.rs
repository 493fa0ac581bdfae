//! The suites that apply a list of operations to some bodies. A body's index is its slot.

use camwheel_runtime::ssa::INTERFACE_SHAPE;
use camwheel_runtime::ssa::bindings::{Fields, Globals};
use camwheel_runtime::ssa::map::LineId;
use camwheel_runtime::ssa::math::Heading;
use camwheel_runtime::ssa::space::{Contacts, Look, Space};
use camwheel_runtime::{Entity, Fixed, Ref, Slot};
use camwheel_tests::Result;
use camwheel_tests::space::with_world;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{BodyInput, SetSector, load, point};
use crate::Case;

#[derive(Deserialize)]
struct Input {
    map: String,
    bodies: Vec<BodyInput>,
    ops: Vec<Operation>,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
enum Operation {
    SetSector(SetSector),
    SectorAt {
        x: i32,
        y: i32,
    },
    #[serde(untagged)]
    OnBody {
        body: u16,
        #[serde(flatten)]
        action: Action,
    },
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
enum Action {
    Insert,
    Remove,
    SetZ {
        z: i32,
    },
    SetVelocity {
        velocity_x: Option<i32>,
        velocity_y: Option<i32>,
        velocity_z: Option<i32>,
    },
    Query {
        x: i32,
        y: i32,
    },
    TryMove {
        x: i32,
        y: i32,
        ignoring: Option<u16>,
    },
    HorizontalStep {
        ticks: u8,
    },
    VerticalStep {
        ticks: u8,
    },
    Aim {
        heading: u16,
        eye: i32,
        range: i32,
        #[serde(default)]
        start: [i32; 2],
    },
}

/// Takes the pickups that the case marks, and lists what an operation meets.
struct Witness<'a> {
    bodies: &'a [BodyInput],
    /// By index. Unlike being linked, this holds outside the grid too.
    inserted: &'a mut [bool],
    touched: Vec<u16>,
    special_lines: Vec<u16>,
}

impl Contacts for Witness<'_> {
    fn touch(&mut self, _mover: Entity<'_>, pickup: Entity<'_>) -> bool {
        let index = pickup.slot().0;
        let taken = self.bodies[usize::from(index)].taken_on_touch;
        self.inserted[usize::from(index)] &= !taken;
        self.touched.push(index);
        taken
    }

    fn special_line(&mut self, line: LineId) {
        self.special_lines.push(line.0);
    }
}

pub fn run(case: &Case) -> Result<Value> {
    let Input { map, bodies, ops } = case.input()?;
    let mut site = load(case, &map)?;
    with_world(|world| {
        let entities: Vec<Entity> =
            bodies.iter().map(|body| body.spawn(world)).collect::<Result<_>>()?;
        let mut inserted = vec![false; bodies.len()];
        let mut results = Vec::new();
        for operation in ops {
            results.push(match operation {
                Operation::SetSector(change) => {
                    change.apply(&mut site);
                    json!({})
                }
                Operation::SectorAt { x, y } => {
                    let at = point([x, y]);
                    json!({ "sector": site.space(world).map.sector_at(at.x, at.y).0 })
                }
                Operation::OnBody { body, action } => {
                    let body = *entities.get(usize::from(body)).ok_or("no such body")?;
                    let witness = Witness {
                        bodies: &bodies,
                        inserted: &mut inserted,
                        touched: Vec::new(),
                        special_lines: Vec::new(),
                    };
                    act(site.space(world), body, action, witness)?
                }
            });
        }
        let ends = entities.iter().zip(inserted).map(|(body, inserted)| {
            inserted.then(|| json!({
                "x": body.x().to_bits(), "y": body.y().to_bits(), "velocity_z": body.vz().to_bits(),
            }))
        });
        Ok(json!({ "results": results, "bodies": Value::from_iter(ends) }))
    })
}

fn act(
    mut space: Space<'_>,
    body: Entity<'_>,
    action: Action,
    mut witness: Witness<'_>,
) -> Result<Value> {
    let fixed = Fixed::from_bits;
    let index = |body: Ref| INTERFACE_SHAPE.slot_mask().slot(body).map(|slot| slot.0);
    Ok(match action {
        Action::Insert => {
            space.insert(body)?;
            witness.inserted[usize::from(body.slot().0)] = true;
            json!({ "sector": body.sector(), "floor": body.floor(), "ceiling": body.ceiling() })
        }
        Action::Remove => {
            space.remove(body);
            witness.inserted[usize::from(body.slot().0)] = false;
            json!({})
        }
        Action::SetZ { z } => {
            body.set_z(fixed(z));
            json!({})
        }
        Action::SetVelocity { velocity_x, velocity_y, velocity_z } => {
            body.set_vx(velocity_x.map_or(body.vx(), fixed));
            body.set_vy(velocity_y.map_or(body.vy(), fixed));
            body.set_vz(velocity_z.map_or(body.vz(), fixed));
            json!({})
        }
        Action::Query { x, y } => {
            let query = space.query(body, fixed(x), fixed(y), None, &mut witness);
            json!({
                "clear": query.is_clear(),
                "blocker": index(space.world.blocker()),
                "wall": query.wall.map(|line| line.0),
                "touched": witness.touched,
                "special_lines": witness.special_lines,
                "floor": query.clearance.floor,
                "ceiling": query.clearance.ceiling,
                "low_floor": query.clearance.low_floor,
            })
        }
        Action::TryMove { x, y, ignoring } => {
            let attempt =
                space.try_move(body, fixed(x), fixed(y), ignoring.map(Slot), &mut witness);
            json!({
                "moved": attempt.moved,
                "blocker": index(attempt.blocker),
                "wall": attempt.wall.map(|line| line.0),
                "touched": witness.touched,
                "special_lines": witness.special_lines,
                "floor": body.floor(),
                "ceiling": body.ceiling(),
                "sector": body.sector(),
            })
        }
        Action::HorizontalStep { ticks } => {
            space.horizontal_step(body, ticks, &mut witness);
            json!({
                "x": body.x().to_bits(),
                "y": body.y().to_bits(),
                "velocity_x": body.vx().to_bits(),
                "velocity_y": body.vy().to_bits(),
                "floor": body.floor(),
                "ceiling": body.ceiling(),
                "touched": witness.touched,
            })
        }
        Action::VerticalStep { ticks } => {
            space.vertical_step(body, ticks);
            json!({ "z": body.z().to_bits(), "velocity_z": body.vz().to_bits() })
        }
        Action::Aim { heading, eye, range, start } => {
            let look = Look {
                heading: Heading(heading),
                eye: fixed(eye),
                range: fixed(range),
                start: point(start),
            };
            let aim = space.aim(body, look);
            json!({
                "target": index(aim.target),
                "slope": aim.slope.to_bits(),
                "stopped_at": aim.stopped_at.map(Fixed::to_bits),
            })
        }
    })
}
