//! Earthsiege chassis that are given already fitted, taken apart into the game's files.

use camwheel_games::earthsiege::formats::{
    self, ChassisFiles, CollisionGroup, DebrisGroup, Mount, Profile, Section, Weapon,
};
use camwheel_runtime::earthsiege::{Actor, CellId, Chassis, EquipmentSlot, Flags, WeaponId};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Result;

/// A chassis as the vectors and the captures give it.
#[derive(Deserialize)]
pub struct Fitted {
    /// How many cells its model has.
    pub cell_count: usize,
    /// With the weapons' mechanisms.
    pub internal_capacity: Vec<i16>,
    /// With the weapons' sections.
    pub sections: Vec<Section>,
    /// With the weapons' spheres.
    #[serde(default)]
    pub collision: Vec<CollisionGroup>,
    /// In mount order.
    pub weapons: Vec<Armament>,
    /// What its DAT file holds.
    #[serde(flatten)]
    pub profile: Profile,
}

/// A fitted weapon.
#[derive(Deserialize)]
pub struct Armament {
    /// Its slot.
    pub slot: u8,
    /// Its number in the original.
    pub weapon: i16,
    #[serde(default)]
    external: bool,
}

impl Fitted {
    /// Files and equipment that fit back into this chassis. Each weapon gets its own record, numbered by its slot,
    /// since two of a kind differ once they are fitted.
    pub fn files(&self) -> Result<(ChassisFiles, Vec<i16>)> {
        let mut weapons = vec![Weapon::default(); EquipmentSlot::COUNT];
        let mut equipment = vec![WeaponId::EMPTY; EquipmentSlot::COUNT];
        let mut mounts = Vec::new();
        for fitted in &self.weapons {
            let slot = EquipmentSlot::new(fitted.slot).ok_or("no such slot")?;
            let section = slot.section().index();
            let list = self
                .collision
                .iter()
                .flat_map(|group| &group.lists)
                .find(|list| list.section == section as i16);
            equipment[slot.index()] = fitted.slot.into();
            weapons[slot.index()] = Weapon {
                section: self.sections[section].clone(),
                spheres: list.map(|list| list.spheres.clone()).unwrap_or_default(),
                internal_capacity: self.internal_capacity[slot.internal().index()],
                ..Weapon::default()
            };
            let orientation = if fitted.external { 0 } else { 4 };
            mounts.push(Mount { slot: fitted.slot as i8, orientation, ..Mount::default() });
        }
        let files = ChassisFiles {
            damage: formats::damage(&self.internal_capacity, &self.sections)?,
            collision: formats::collision(&self.collision)?,
            mounts: formats::mounts(&mounts)?,
            profile: formats::profile(&self.profile)?,
            weapons: formats::weapons(&weapons, &[])?,
        };
        Ok((files, equipment))
    }

    /// The original's number for a weapon of [`files`](Self::files).
    pub fn weapon_number(&self, id: WeaponId) -> Option<i16> {
        self.weapons
            .iter()
            .find(|fitted| usize::from(fitted.slot) == id.index())
            .map(|fitted| fitted.weapon)
    }

    /// An actor's damage, under the names that the vectors and the captures use.
    pub fn describe(&self, chassis: &Chassis<'_>, actor: &Actor) -> Value {
        let disabled = EquipmentSlot::all().filter(|&slot| actor.is_weapon_disabled(chassis, slot));
        json!({
            "armour": Vec::from_iter(chassis.sections().map(|id| actor.armour[id])),
            "internal": actor.internal.0,
            "present": Vec::from_iter(chassis.sections().map(|id| u8::from(actor.present.contains(id)))),
            "cells": Vec::from_iter(CellId::all().take(self.cell_count).map(|id| actor.cells.get(id))),
            "grades": Vec::from_iter(chassis.sections().map(|id| actor.grade(chassis, id))),
            "flags": flag_names(actor.flags),
            "disabled_slots": Vec::from_iter(disabled.map(EquipmentSlot::index)),
            "collapsed": actor.collapsed,
            "salvage_excluded": actor.salvage_excluded,
        })
    }
}

/// In lower case.
pub fn flag_names(flags: Flags) -> Vec<String> {
    flags.iter_names().map(|(name, _)| name.to_lowercase()).collect()
}

/// A `DEBRIS.DAT` for tests that do not look at debris.
pub fn plain_debris() -> Vec<u8> {
    let group = DebrisGroup { count_limit: 3, pieces: vec![[0, 1]] };
    formats::debris(&vec![group; 4]).expect("four groups fit")
}
