//! The readers, and the fitting of weapons.

use camwheel_games::earthsiege::formats::{self, ChassisFiles};
use camwheel_runtime::earthsiege::{Chassis, InternalId, WeaponId, files::*};
use camwheel_tests::Result;
use serde_json::{Value, json};

use super::{field, geometry::show_sphere};
use crate::Case;

fn each<T>(items: impl Iterator<Item = T>, show: impl FnMut(T) -> Value) -> Value {
    items.map(show).collect()
}

fn show_section(section: SectionRecord<'_>) -> Value {
    json!({
        "armour": section.armour, "cell": section.cell, "parent": section.parent, "flags": section.flags.bits(),
        "internals": each(section.internals.iter(), |pair| json!([pair.weight, pair.internal])),
    })
}

fn show_list(list: SphereList<'_>) -> Value {
    json!({ "section": list.section, "spheres": Vec::from_iter(list.spheres.iter().map(show_sphere)) })
}

fn show_weapons(file: Weapons<'_>) -> Value {
    let weapons = each(file.weapons.iter(), |weapon| {
        json!({
            "section": show_section(weapon.section),
            "spheres": Vec::from_iter(weapon.spheres.iter().map(show_sphere)),
            "internal_capacity": weapon.internal_capacity,
            "side_offset": weapon.side_offset,
            "projectile": weapon.projectile,
        })
    });
    let projectiles = each(file.projectiles.iter(), |shot| {
        json!({
            "kind": shot.kind, "subtype": shot.subtype, "splash": shot.splash, "speed": shot.speed,
            "shield_damage": shot.shield_damage, "armour_damage": shot.armour_damage,
            "shield_effects": shot.shield_effects,
            "ground_effects": shot.ground_effects,
            "armour_effects": shot.armour_effects,
        })
    });
    json!({ "weapons": weapons, "projectiles": projectiles })
}

fn show_archive(archive: Archive<'_>) -> Value {
    let mut entries = Vec::from_iter(archive.entries());
    entries.sort_by(|a, b| a.path().cmp(b.path()));
    let entries = each(entries.iter(), |entry| {
        let path = String::from_iter(entry.path().map(char::from));
        json!({ "path": path, "offset": entry.offset, "size": entry.data.len() })
    });
    json!({ "entries": entries })
}

pub fn run(Case { input, .. }: &Case) -> Result<Value> {
    let bytes = &hex::decode(field::<String>(input, "hex")?)?;
    let read = match field::<String>(input, "format")?.as_str() {
        "DMG" => Damage::parse(bytes).map(|file| json!({
            "internal_capacity": Vec::from_iter(file.internal_capacity.iter()),
            "sections": each(file.sections.iter(), show_section),
        })),
        "COL" => Collision::parse(bytes).map(|file| {
            let show = |group: CollisionGroup| json!({ "part": group.part.0, "lists": each(group.lists.iter(), show_list) });
            json!({ "collision": each(file.groups.iter(), show) })
        }),
        "GL" => Mounts::parse(bytes).map(|file| {
            let show = |mount: Mount| json!({
                "part": mount.part.0, "orientation": mount.orientation, "position": mount.position, "slot": mount.slot,
            });
            json!({ "mounts": each(file.mounts.iter(), show) })
        }),
        "DAT" => Profile::parse(bytes).map(|file| json!({
            "name": String::from_utf8_lossy(file.name), "camera_part": file.camera_part.0, "legs": file.legs,
            "shield_height": file.shield.height, "shield_radius": file.shield.radius,
            "shield_capacity": file.shield_capacity, "remove_when_dead": file.remove_when_dead,
            "salvage_value": file.salvage_value, "weapons_can_detach": file.weapons_can_detach,
        })),
        "WEAPONS" => Weapons::parse(bytes).map(show_weapons),
        "DEBRIS" => Debris::parse(bytes).map(|file| {
            let show = |group: DebrisGroup| json!({
                "count_limit": group.count_limit,
                "pieces": each(group.pieces.iter(), |piece| json!([piece.model, piece.weight])),
            });
            json!({ "debris_groups": each(file.groups().iter(), show) })
        }),
        "MEC" => Roster::parse(bytes).map(|file| {
            let show = |herc: RosterHerc| json!({
                "chassis": herc.chassis,
                "equipment": Vec::from_iter(herc.equipment.iter()),
                "condition": herc.condition,
            });
            json!({ "selected": file.selected, "hercs": each(file.hercs.iter(), show) })
        }),
        "VOL" => Archive::parse(bytes).map(show_archive),
        other => return Err(format!("there is no format {other}").into()),
    };
    Ok(read.unwrap_or(json!({ "error": true })))
}

pub fn loadout(Case { input, .. }: &Case) -> Result<Value> {
    let mut weapons = vec![formats::Weapon::default(); WeaponId::COUNT];
    for mut given in field::<Vec<serde_json::Map<String, Value>>>(input, "weapons")? {
        let id = given.remove("weapon").and_then(|id| id.as_u64()).ok_or("a weapon has no id")?;
        weapons[id as usize] = serde_json::from_value(given.into())?;
    }
    let files = ChassisFiles {
        damage: formats::damage(
            &field::<Vec<_>>(input, "internal_capacity")?,
            &field::<Vec<_>>(input, "sections")?,
        )?,
        collision: formats::collision(&field::<Vec<_>>(input, "collision")?)?,
        mounts: formats::mounts(&field::<Vec<_>>(input, "mounts")?)?,
        profile: formats::profile(&formats::Profile::default())?,
        weapons: formats::weapons(&weapons, &[])?,
    };
    let design = files.design()?;
    let Ok(chassis) = Chassis::fit(&design, &field::<Vec<_>>(input, "equipment")?) else {
        return Ok(json!({ "error": true }));
    };

    let sections = each(chassis.sections().map(|id| chassis.section(id)), |section| {
        json!({
            "armour": section.armour,
            "cell": section.cell.map_or(-1, |cell| cell.index() as i8),
            "parent": section.parent.map_or(-1, |parent| parent.index() as i8),
            "flags": section.flags.bits(),
            "internals": each(section.internals(), |(weight, id)| json!([weight, id.index()])),
        })
    });
    let mut volumes = chassis.volumes();
    let collision = each(design.collision.groups.iter(), |group| {
        let lists = each(
            volumes.by_ref().take(group.lists.len()),
            |volume| json!({ "section": volume.section.index(), "spheres": Vec::from_iter(volume.spheres().map(show_sphere)) }),
        );
        json!({ "part": group.part.0, "lists": lists })
    });
    Ok(json!({
        "internal_capacity": each(InternalId::all(), |id| chassis.capacity(id).into()),
        "sections": sections,
        "collision": collision,
        "present": each(chassis.sections(), |id| u8::from(chassis.present_when_fresh().contains(id)).into()),
    }))
}
