//! Earthsiege's readers. Each is given the whole input, and what it accepts must keep its format's promises.

#![no_main]

use camwheel_runtime::earthsiege::{Battlefield, PartId, PoseError, RestPose, WeaponId, files::*};

const SECTION_BYTES: usize = 8;

fn archive(bytes: &[u8]) -> Result<(), FileError> {
    let archive = Archive::parse(bytes)?;
    for entry in archive.entries().take(8) {
        assert_eq!(entry.data, &bytes[entry.offset..][..entry.data.len()]);
        if let Ok(path) = String::from_utf8(entry.path().collect()) {
            assert!(archive.find(&path.to_ascii_uppercase()).is_some());
        }
    }
    Ok(())
}

fn damage(bytes: &[u8]) -> Result<(), FileError> {
    let Damage { internal_capacity, sections } = Damage::parse(bytes)?;
    let size: usize =
        sections.iter().map(|section| SECTION_BYTES + 4 * section.internals.iter().count()).sum();
    assert_eq!(4 + 2 * internal_capacity.iter().count() + size, bytes.len());
    Ok(())
}

fn collision(bytes: &[u8]) -> Result<(), FileError> {
    let collision = Collision::parse(bytes)?;
    let size: usize = collision.lists().map(|(_, list)| 4 + 8 * list.spheres.iter().count()).sum();
    assert_eq!(2 + 4 * collision.groups.iter().count() + size, bytes.len());
    Ok(())
}

fn debris(bytes: &[u8]) -> Result<(), FileError> {
    let debris = Debris::parse(bytes)?;
    for group in debris.groups().iter() {
        assert!(group.count_limit > 0 && group.pieces.iter().any(|piece| piece.weight > 0));
        assert!(group.pieces.iter().all(|piece| piece.model >= 0 && piece.weight >= 0));
    }
    assert_eq!(Battlefield::new(debris).is_ok(), debris.groups().len() > 3);
    Ok(())
}

fn shape(bytes: &[u8]) -> Result<(), FileError> {
    let shape = Shape::parse(bytes)?;
    assert_eq!(Shape::cells_of(bytes, 0)?.len(), shape.cells.len());
    let mut profile = Profile::parse(&[0; Profile::SIZE])?;
    for sequences in [[-1; 3], [0, 1, 2]] {
        profile.rest_sequences = sequences;
        let Ok(rest) = RestPose::new(shape, &profile) else { continue };
        for id in (0..16).map(PartId) {
            assert_eq!(
                rest.part(id) == Err(PoseError::NoSuchPart(id)),
                shape.node_of(id).is_none()
            );
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let outcomes = [
        archive(bytes),
        damage(bytes),
        collision(bytes),
        debris(bytes),
        shape(bytes),
        Shape::cells_of(bytes, 4).map(drop),
        Bullets::parse(bytes).map(|_| assert_eq!(bytes.len() % 10, 2)),
        Rockets::parse(bytes).map(|_| assert_eq!(bytes.len() % 14, 2)),
        Mounts::parse(bytes)
            .map(|file| assert_eq!(2 + 26 * file.mounts.iter().count(), bytes.len())),
        Profile::parse(bytes).map(|_| assert_eq!(bytes.len(), Profile::SIZE)),
        Weapons::parse(bytes)
            .map(|file| assert!(WeaponId::all().all(|id| file.weapon(id).is_some()))),
        Roster::parse(bytes).map(|roster| assert!(roster.hercs.get(roster.selected).is_some())),
        ChassisNames::parse(bytes)
            .map(|names| assert!(names.iter().all(|name| !name.contains(&0)))),
    ];
    for error in outcomes.into_iter().filter_map(Result::err) {
        assert!(error.offset <= bytes.len(), "{error}");
    }
});
