//! Where a shot starts, and what a rocket makes for.

use super::{
    Chassis, Pose, SectionId, Sections,
    files::{Mount, Weapon},
    math::{Angle, Frame, Vector, displacement, toward},
};

/// How a weapon is pointed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aim {
    /// How far ahead its line of fire meets the line of sight. With 0 it points straight ahead.
    pub distance: i32,
    /// How far its part is raised from the pose, about the part's own origin. Modelled.
    pub elevation: Angle,
    /// How far that part is turned to the left. Modelled.
    pub traverse: Angle,
    /// What the muzzle's x is multiplied by: 1, or for the other two of three barrels 0 and −1.
    pub barrel: i8,
}

impl Chassis<'_> {
    /// The frame in which a weapon's shot starts, travelling along Y.
    pub fn muzzle(&self, pose: &Pose<'_>, mount: &Mount, weapon: &Weapon<'_>, aim: Aim) -> Frame {
        let seat = mount.seat(weapon.side_offset).map(i32::from);
        let sighted = [0, aim.distance, self.profile().eye.into()];
        let (pitch, yaw) = toward(displacement(seat, sighted));
        let if_free = |is_free, angle| if is_free && aim.distance != 0 { angle } else { Angle(0) };
        let angles = [if_free(mount.aims_pitch, pitch), Angle(0), if_free(mount.aims_yaw, yaw)];

        let at_rest = pose.part_frame(mount.part).unwrap_or(&Frame::IDENTITY);
        let turn = Frame::new([aim.elevation, Angle(0), aim.traverse], [0; 3]);
        let part = Frame { origin: at_rest.origin, ..at_rest.then(&turn) };

        let frame = Frame::new(angles, [0; 3]).then(&part).then(&pose.placement());
        let ([seat_x, seat_y, seat_z], [x, y, z]) = (seat, weapon.muzzle.map(i32::from));
        let origin = frame.place([seat_x + x * i32::from(aim.barrel), seat_y + y, seat_z + z]);
        Frame { origin, ..frame }
    }

    /// Where a blast finds a section, and so where a rocket follows it.
    pub fn section_position(&self, pose: &Pose<'_>, section: SectionId) -> Vector {
        let (part, point) = self.blast_anchor(section);
        pose.locate(part, point)
    }

    /// Of these sections, the first that is nearest in pitch to a rocket's nose.
    pub fn section_ahead(
        &self,
        pose: &Pose<'_>,
        present: Sections,
        rocket: Vector,
        nose: Angle,
    ) -> Option<SectionId> {
        present.iter().min_by_key(|&section| {
            let (pitch, _) = toward(displacement(rocket, self.section_position(pose, section)));
            (pitch - nose).0.cast_signed().unsigned_abs()
        })
    }
}
