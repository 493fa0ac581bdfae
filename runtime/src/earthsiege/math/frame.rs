//! Rigid transforms, rounded as the original rounds them.

use super::{Angle, Vector, bearing, round};

const ONE: i16 = 1 << 14;
/// From this Z component on, the Y axis points straight up or down.
const VERTICAL: u16 = 16382;

/// A rotation and then a translation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The images of the X, Y and Z axes, in Q14.
    pub axes: [[i16; 3]; 3],
    /// The image of zero.
    pub origin: Vector,
}

impl Frame {
    /// The frame that moves nothing.
    pub const IDENTITY: Self =
        Self { axes: [[ONE, 0, 0], [0, ONE, 0], [0, 0, ONE]], origin: [0; 3] };

    /// The frame of a pitch, a roll and a yaw, at an origin.
    pub fn new([pitch, roll, yaw]: [Angle; 3], origin: Vector) -> Self {
        if pitch.0 == 0 && roll.0 == 0 {
            let (cos, sin) = (yaw.cos(), yaw.sin());
            return Self { axes: [[cos, sin, 0], [-sin, cos, 0], [0, 0, ONE]], origin };
        }
        let cos = |angle: Angle| i64::from(angle.cos());
        let sin = |angle: Angle| i64::from(angle.sin());
        // Products of the roll's and the yaw's functions, by the sum formulas.
        let cos_cos = (cos(roll - yaw) + cos(roll + yaw)) >> 1;
        let sin_sin = (cos(roll - yaw) - cos(roll + yaw)) >> 1;
        let cos_sin = (sin(roll + yaw) + sin(yaw - roll)) >> 1;
        let sin_cos = (sin(roll + yaw) - sin(yaw - roll)) >> 1;
        let tilt = |product: i64| round::<14>(sin(pitch) * product);
        let axes = [
            [
                cos_cos - tilt(sin_sin),
                cos_sin + tilt(sin_cos),
                (-sin(roll - pitch) - sin(roll + pitch)) >> 1,
            ],
            [
                -((sin(yaw - pitch) + sin(yaw + pitch)) >> 1),
                (cos(pitch - yaw) + cos(pitch + yaw)) >> 1,
                sin(pitch),
            ],
            [
                sin_cos + tilt(cos_sin),
                sin_sin - tilt(cos_cos),
                (cos(pitch - roll) + cos(pitch + roll)) >> 1,
            ],
        ];
        Self { axes: axes.map(|axis| axis.map(|entry| entry as i16)), origin }
    }

    /// Turns a vector.
    pub fn rotate(&self, vector: Vector) -> Vector {
        let mut sums = [0; 3];
        for (axis, component) in self.axes.iter().zip(vector) {
            for (sum, &entry) in sums.iter_mut().zip(axis) {
                *sum += i64::from(component) * i64::from(entry);
            }
        }
        sums.map(|sum| round::<14>(sum) as i32)
    }

    /// Turns a point and then moves it.
    pub fn place(&self, point: Vector) -> Vector {
        let ([x, y, z], [by_x, by_y, by_z]) = (self.rotate(point), self.origin);
        [x.wrapping_add(by_x), y.wrapping_add(by_y), z.wrapping_add(by_z)]
    }

    /// The frame that undoes this one.
    pub fn inverse(&self) -> Self {
        let [[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]] = self.axes;
        let turned = Self { axes: [[xx, yx, zx], [xy, yy, zy], [xz, yz, zz]], origin: [0; 3] };
        Self { origin: turned.rotate(self.origin.map(i32::wrapping_neg)), ..turned }
    }

    /// This frame first and `outer` second. Rounding makes the grouping of a chain matter.
    pub fn then(&self, outer: &Self) -> Self {
        let axes =
            self.axes.map(|axis| outer.rotate(axis.map(i32::from)).map(|entry| entry as i16));
        Self { axes, origin: outer.place(self.origin) }
    }

    /// Its pitch, roll and yaw.
    pub fn angles(&self) -> [Angle; 3] {
        let [[_, _, right_z], [_, _, ahead_z], [_, _, up_z]] = self.axes;
        let roll = if ahead_z.unsigned_abs() >= VERTICAL {
            Angle(0)
        } else {
            bearing(up_z.into(), -i32::from(right_z))
        };
        [Angle::from_sine(ahead_z), roll, self.heading()]
    }

    /// The yaw at which it faces.
    pub fn heading(&self) -> Angle {
        let [[right_x, right_y, _], [ahead_x, ahead_y, ahead_z], _] = self.axes;
        if ahead_z.unsigned_abs() >= VERTICAL {
            bearing(right_x.into(), right_y.into())
        } else {
            bearing(ahead_y.into(), -i32::from(ahead_x))
        }
    }
}
