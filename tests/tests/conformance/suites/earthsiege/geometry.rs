//! Frames, spheres, shields and the choice of a section.

use camwheel_games::earthsiege::formats::{self, CollisionGroup};
use camwheel_runtime::earthsiege::{
    Part, PartId, Pose, Ray, SectionId, ShieldVolume, Shields, Sphere, Volume,
    files::Collision,
    math::{Angle, Frame, length},
    select_section,
};
use camwheel_tests::Result;
use serde_json::{Value, json};

use super::field;
use crate::Case;

fn angles(given: &Value) -> Result<[Angle; 3]> {
    Ok(field::<[u16; 3]>(given, "angles")?.map(Angle))
}

fn frame(given: &Value) -> Result<Frame> {
    Ok(Frame::new(angles(given)?, field(given, "origin")?))
}

pub fn ray(given: &Value) -> Result<Ray> {
    Ok(Ray { frame: frame(given)?, reach: field(given, "reach")?, radius: field(given, "radius")? })
}

pub fn pose<'a>(given: &Value, parts: &'a mut Vec<Part>) -> Result<Pose<'a>> {
    for part in field::<Vec<Value>>(given, "parts")? {
        let parent = PartId(field(&part, "parent")?);
        let parent = parts.iter().find(|earlier| earlier.id == parent);
        parts.push(Part::new(
            PartId(field(&part, "part")?),
            angles(&part)?,
            field(&part, "origin")?,
            parent,
        ));
    }
    Ok(Pose { position: field(given, "origin")?, angles: angles(given)?, parts })
}

pub fn show_sphere(Sphere { centre: [x, y, z], radius }: Sphere) -> [i16; 4] {
    [x, y, z, radius]
}

pub fn frames(Case { input, .. }: &Case) -> Result<Value> {
    let show =
        |frame: Frame| json!({ "matrix": frame.axes.as_flattened(), "origin": frame.origin });
    let (inner, vector) = (frame(&input["inner"])?, field(input, "vector")?);
    let combined = inner.then(&frame(&input["outer"])?);
    Ok(json!({
        "inner": show(inner),
        "inverse": show(inner.inverse()),
        "combined": show(combined),
        "point": combined.place(field(input, "point")?),
        "vector": combined.rotate(vector),
        "dist3": length(vector),
        "heading": combined.heading().0,
    }))
}

pub fn spheres(Case { input, .. }: &Case) -> Result<Value> {
    let spheres = field::<Vec<[i16; 4]>>(input, "spheres")?.into_iter();
    let spheres = spheres.map(|[x, y, z, radius]| Sphere { centre: [x, y, z], radius });
    let to_ray = frame(&input["to_ray"])?;
    let depth = Sphere::list_depth(
        spheres.clone(),
        &to_ray,
        field(input, "shot_radius")?,
        field(input, "reach")?,
    );
    Ok(json!({ "depth": depth, "bounds": show_sphere(Sphere::bounding(spheres)) }))
}

pub fn shield(Case { input, .. }: &Case) -> Result<Value> {
    let mut shields = Shields { front: field(input, "front")?, rear: field(input, "rear")? };
    let volume = ShieldVolume { height: field(input, "height")?, radius: field(input, "radius")? };
    let damage = field(input, "shield_damage")?;
    let met = shields.intercept(volume, &frame(&input["to_ray"])?, field(input, "reach")?, damage);
    Ok(json!({
        "depth": met.map(|met| met.depth),
        "front": shields.front,
        "rear": shields.rear,
        "left_over": met.map_or(damage, |met| met.left_over),
    }))
}

pub fn selection(Case { input, .. }: &Case) -> Result<Value> {
    let file = formats::collision(&field::<Vec<CollisionGroup>>(input, "collision")?)?;
    let volumes: Vec<Volume> = Collision::parse(&file)?
        .lists()
        .map(|(part, list)| {
            Some(Volume::new(part, SectionId::new(list.section)?, list.spheres, [0; 3]))
        })
        .collect::<Option<_>>()
        .ok_or("no such section")?;
    let present = SectionId::all().zip(field::<Vec<i16>>(input, "present")?);
    let present = present.filter(|&(_, present)| present != 0).map(|(id, _)| id).collect();
    let mut parts = Vec::new();
    let pose = pose(&input["pose"], &mut parts)?;
    let mut hits = Vec::new();
    for given in field::<Vec<Value>>(input, "rays")? {
        let hit = select_section(volumes.iter().copied(), present, &pose, &ray(&given)?);
        hits.push(hit.map(|hit| json!({ "section": hit.section.index(), "depth": hit.depth })));
    }
    Ok(json!({ "hits": hits }))
}
