//! Octagonal hit spheres, and the choice of the section that a ray strikes.

use super::{
    PartId, Pose, SectionId, Sections,
    files::List,
    math::{Frame, length, planar_length},
};

/// Where the search for a list's extremes begins, so that a list wholly beyond it has loose bounds.
const FIRST_EXTREME: i16 = 10000;

/// A shot's path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ray {
    /// It travels along this frame's Y axis.
    pub frame: Frame,
    /// How far.
    pub reach: i32,
    /// Added to the radius of each hit sphere.
    pub radius: i16,
}

/// A hit sphere. Seen along a ray it is an octagon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sphere {
    /// Relative to its part.
    pub centre: [i16; 3],
    /// Its size.
    pub radius: i16,
}

impl Sphere {
    /// How far along the ray it is entered, given a frame into the ray's coordinates (0x89d4).
    pub fn depth(self, to_ray: &Frame, shot_radius: i16, reach: i32) -> Option<i32> {
        let [x, ahead, z] = to_ray.place(self.centre.map(i32::from));
        let side = planar_length(x, z);
        let radius = i32::from(self.radius.wrapping_add(shot_radius));
        let passes = (ahead as u32) < reach as u32
            && side < i32::from(i16::MAX)
            && (side.wrapping_add(radius) as u16) < (2 * radius) as u16;
        passes.then(|| ahead.wrapping_sub(radius).wrapping_add(side).max(0))
    }

    /// The depth at which a list is hit. Each sphere that passes shortens the reach for the rest (0x8ab8).
    pub fn list_depth(
        spheres: impl IntoIterator<Item = Self>,
        to_ray: &Frame,
        shot_radius: i16,
        reach: i32,
    ) -> Option<i32> {
        spheres.into_iter().fold(None, |depth, sphere| {
            sphere.depth(to_ray, shot_radius, depth.unwrap_or(reach)).or(depth)
        })
    }

    /// The sphere around a list's box.
    pub fn bounding(spheres: impl IntoIterator<Item = Self>) -> Self {
        let mut extremes = [(FIRST_EXTREME, -FIRST_EXTREME); 3];
        for Self { centre, radius } in spheres {
            for ((low, high), centre) in extremes.iter_mut().zip(centre.map(i32::from)) {
                *low = i32::from(*low).min(centre - i32::from(radius)) as i16;
                *high = i32::from(*high).max(centre + i32::from(radius)) as i16;
            }
        }
        let middle = |(low, high): (i16, i16)| low.wrapping_add(high) >> 1;
        let extent = extremes.map(|(low, high)| high.wrapping_sub(middle((low, high))).into());
        Self { centre: extremes.map(middle), radius: length(extent) as i16 }
    }
}

/// A list of spheres that belongs to a section and follows a part.
#[derive(Clone, Copy, Debug)]
pub struct Volume<'a> {
    /// The part that carries it.
    pub part: PartId,
    /// The section that takes its hits.
    pub section: SectionId,
    spheres: List<'a, Sphere>,
    offset: [i16; 3],
    bounds: Sphere,
}

impl<'a> Volume<'a> {
    /// These spheres, each moved by `offset`.
    pub fn new(
        part: PartId,
        section: SectionId,
        spheres: List<'a, Sphere>,
        offset: [i16; 3],
    ) -> Self {
        Self { part, section, spheres, offset, bounds: Sphere::bounding(moved(spheres, offset)) }
    }

    /// Its spheres, in order.
    pub fn spheres(&self) -> impl Iterator<Item = Sphere> + use<'a> {
        moved(self.spheres, self.offset)
    }

    /// The sphere that a ray must pass before the others are tried.
    pub fn bounds(&self) -> Sphere {
        self.bounds
    }
}

fn moved(spheres: List<'_, Sphere>, [by_x, by_y, by_z]: [i16; 3]) -> impl Iterator<Item = Sphere> {
    spheres.iter().map(move |Sphere { centre: [x, y, z], radius }| Sphere {
        centre: [x.wrapping_add(by_x), y.wrapping_add(by_y), z.wrapping_add(by_z)],
        radius,
    })
}

/// The section that a ray strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    /// Which.
    pub section: SectionId,
    /// How far along the ray.
    pub depth: i32,
}

/// Finds the last volume of a present section that the ray hits, as each hit shortens it (0x9064).
pub fn select_section<'a>(
    volumes: impl IntoIterator<Item = Volume<'a>>,
    present: Sections,
    pose: &Pose<'_>,
    ray: &Ray,
) -> Option<Selection> {
    let to_ray = pose.placement().then(&ray.frame.inverse());
    let (mut part, mut frame) = (PartId::ACTOR, to_ray);
    let (mut selection, mut reach) = (None, ray.reach);
    for volume in volumes.into_iter().filter(|volume| present.contains(volume.section)) {
        if volume.part != part {
            part = volume.part;
            frame = pose.part_frame(part).map_or(to_ray, |own| own.then(&to_ray));
        }
        if volume.bounds.depth(&frame, ray.radius, reach).is_some()
            && let Some(depth) = Sphere::list_depth(volume.spheres(), &frame, ray.radius, reach)
        {
            (selection, reach) = (Some(Selection { section: volume.section, depth }), depth);
        }
    }
    selection
}
