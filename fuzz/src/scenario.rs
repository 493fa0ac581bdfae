//! The bundled scenarios, as a fuzzer's choice. A new one joins by being in [`SCENARIOS`].

use std::{fmt, sync::OnceLock};

use arbitrary::{Arbitrary, Unstructured};
use camwheel_corpus::SCENARIOS;
use camwheel_lab::{console::Transcript, fuzzing::Fuzzer, run::Plan, target::Target};

/// An index into [`SCENARIOS`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scenario(usize);

impl Scenario {
    /// What plays its cases.
    pub fn fuzzer(self) -> &'static Fuzzer {
        static FUZZERS: [OnceLock<Fuzzer>; SCENARIOS.len()] =
            [const { OnceLock::new() }; SCENARIOS.len()];
        FUZZERS[self.0].get_or_init(|| {
            Fuzzer::new(|| camwheel_games::lab().clone(), SCENARIOS[self.0])
                .with_options_varied()
                .with_findings(concat!(env!("CARGO_MANIFEST_DIR"), "/artifacts/frames"))
        })
    }

    /// Its plan, with no last frame. It is compiled once.
    pub fn plan(self) -> &'static Plan {
        static PLANS: [OnceLock<Plan>; SCENARIOS.len()] =
            [const { OnceLock::new() }; SCENARIOS.len()];
        PLANS[self.0].get_or_init(|| {
            let plan = Target::bundled(
                camwheel_games::lab(),
                SCENARIOS[self.0],
                &mut Transcript::default(),
            )
            .unwrap()
            .plan;
            // Every run checksums the image, and most of that is debug data.
            let image = camwheel_compiler::strip(&plan.program().unwrap());
            Plan { image, frames: u32::MAX, ..plan }
        })
    }
}

impl Arbitrary<'_> for Scenario {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> arbitrary::Result<Self> {
        bytes.choose_index(SCENARIOS.len()).map(Self)
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(SCENARIOS[self.0])
    }
}
