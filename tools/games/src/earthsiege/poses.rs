//! A HERC's parts: from its shape, or as a scenario or a design writes them.

use camwheel_lab::error::{Error, Result};
use camwheel_runtime::earthsiege::{Design, Part, PartId, RestPose, files, math::Angle};
use serde::Deserialize;

use super::{
    battle::{Files, chassis_path},
    formats::{Shape, ShapePart},
};

/// The most parts in a pose.
const MOST_PARTS: usize = 256;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AuthoredPart {
    part: i16,
    parent: Option<i16>,
    #[serde(default)]
    angles: [u16; 3],
    #[serde(default)]
    origin: [i32; 3],
}

/// The place in the list of each part's parent.
fn parents(pose: &[AuthoredPart]) -> Result<Vec<Option<usize>>> {
    if pose.len() > MOST_PARTS {
        return Err(Error::wrong(format_args!("a pose has at most {MOST_PARTS} parts")));
    }
    let parent_of = |(place, &AuthoredPart { part, parent, .. }): (usize, &AuthoredPart)| {
        let earlier = |id| pose[..place].iter().position(|known| known.part == id);
        if earlier(part).is_some() {
            return Err(Error::wrong(format_args!("part {part} is posed twice")));
        }
        let orphan =
            || Error::wrong(format_args!("the parent of part {part} is not listed before it"));
        parent.filter(|&id| id >= 0).map(|id| earlier(id).ok_or_else(orphan)).transpose()
    };
    pose.iter().enumerate().map(parent_of).collect()
}

fn compose(pose: &[AuthoredPart]) -> Result<Vec<Part>> {
    let mut parts: Vec<Part> = Vec::new();
    for (one, parent) in pose.iter().zip(parents(pose)?) {
        let parent = parent.map(|place| &parts[place]);
        parts.push(Part::new(PartId(one.part), one.angles.map(Angle), one.origin, parent));
    }
    Ok(parts)
}

/// A shape with a node for each part, below node 0.
pub(super) fn shape(pose: &[AuthoredPart], cells: usize) -> Result<Shape> {
    let mut shape = Shape {
        cells: vec![3; cells],
        poses: vec![[0; 6]],
        defaults: vec![0],
        links: vec![[-1, 0]],
        ..Shape::default()
    };
    for ((one, parent), node) in pose.iter().zip(parents(pose)?).zip(1..) {
        let [pitch, roll, yaw] = one.angles.map(u16::cast_signed);
        let [Ok(x), Ok(y), Ok(z)] = one.origin.map(i16::try_from) else {
            return Err(Error::wrong(format_args!(
                "the origin of part {} is not within -32768 to 32767",
                one.part
            )));
        };
        shape.parts.push(ShapePart { id: one.part, node, children: Vec::new() });
        shape.poses.push([pitch, roll, yaw, x, y, z]);
        shape.defaults.push(node);
        shape.links.push([parent.map_or(0, |place| place as i16 + 1), node]);
    }
    Ok(shape)
}

impl<'a> Files<'a> {
    /// Those of `pose`, and from the shape any others that the chassis names. A `pose` that has all needs no shape.
    pub(super) fn parts(
        &self,
        chassis: &str,
        design: &Design<'a>,
        pose: &[AuthoredPart],
    ) -> Result<Vec<Part>> {
        let mut parts = compose(pose)?;
        let path = chassis_path(chassis, "DTS");
        let rest = self.parse(&path, files::Shape::parse).and_then(|shape| {
            RestPose::new(shape, &design.profile).map_err(|error| self.refuse(&path, error))
        });
        let of_body = design
            .collision
            .groups
            .iter()
            .map(|group| group.part)
            .chain([design.profile.camera_part]);
        // A written pose may leave a mount's part out, and the weapon is then on the actor itself.
        let of_mounts = design.mounts.mounts.iter().map(|mount| (mount.part, pose.is_empty()));
        for (id, is_needed) in of_body.map(|id| (id, true)).chain(of_mounts) {
            if id.0 < 0 || parts.iter().any(|part| part.id == id) {
                continue;
            }
            match rest.as_ref().map(|rest| rest.part(id)) {
                Ok(Ok(part)) => parts.push(part),
                _ if !is_needed => {}
                Ok(Err(error)) => return Err(self.refuse(&path, error)),
                Err(error) => {
                    return Err(Error::unable(format_args!(
                        "{error}, and no `pose` gives part {}",
                        id.0
                    )));
                }
            }
        }
        Ok(parts)
    }
}
