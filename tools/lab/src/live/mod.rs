//! A game that a person plays while its program is edited.

pub mod controls;
