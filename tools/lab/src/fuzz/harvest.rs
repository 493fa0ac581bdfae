//! All that a campaign's runs have shown so far.

use std::collections::HashSet;

use super::{
    Report,
    case::Case,
    mutation::Kept,
    rig::Played,
    trial::Docket,
    waypoints::{Atlas, Trail},
};
use crate::run::{Class, Feature, Finding, Signature};

pub struct Harvest<'a> {
    pub seen: HashSet<Feature>,
    pub kept: Vec<Kept>,
    /// It has a trail for each of `kept`.
    pub atlas: Atlas<'a>,
    pub report: Report,
    pub docket: Docket,
    found: HashSet<Signature>,
    wants_quirks: bool,
}

impl<'a> Harvest<'a> {
    pub fn new(atlas: Atlas<'a>, wants_quirks: bool) -> Self {
        let (seen, kept, report, docket, found) = Default::default();
        Self { seen, kept, atlas, report, docket, found, wants_quirks }
    }

    /// Gives the run's findings that are new.
    pub fn take(&mut self, case: &Case, mut played: Played, trail: Trail<'a>) -> Vec<Finding> {
        self.docket.take(case, &mut played);
        self.report.refused += u32::from(played.is_refused);
        self.report.frames += u64::from(played.frames);
        self.report.skipped_frames += u64::from(played.skipped_frames);
        let new_features =
            played.features.into_iter().filter(|&(feature, _)| self.seen.insert(feature));
        if let Some(discovery) = new_features.map(|(_, frame)| frame).max() {
            self.kept.push(Kept { case: case.clone(), discovery, spawns: played.spawns });
            self.atlas.keep(trail);
            self.report.kept += 1;
        }
        let new = played
            .findings
            .into_iter()
            .filter(|finding| self.found.insert(finding.signature.clone()));
        let (findings, quirks): (Vec<_>, Vec<_>) =
            new.partition(|finding| self.wants_quirks || finding.signature.class != Class::Quirk);
        for quirk in quirks {
            if !self.report.quirks.contains(&quirk.incident.message) {
                self.report.quirks.push(quirk.incident.message);
            }
        }
        findings
    }
}
