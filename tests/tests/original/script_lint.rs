//! What lint finds in the campaign.

use camwheel_games::ssa::scripts::lint::{Kind, lint};
use camwheel_runtime::ssa::{Cartridge, Level};
use camwheel_tests::{Result, original_data::script_cartridge};

pub fn the_campaigns_faulty_waits_are_found() -> Result {
    let image = script_cartridge()?;
    let cartridge = Cartridge::new(&image.bytes)?;
    let (mut waits, mut with_group_zero) = (Vec::new(), Vec::new());
    for level in Level::all() {
        for finding in lint(cartridge.scripts(level), None) {
            match finding.kind {
                Kind::GroupZero => with_group_zero.push(level.number()),
                kind => waits.push((level.number(), finding.site.id.0, kind.name())),
            }
        }
    }
    with_group_zero.dedup();
    assert_eq!(
        waits,
        [(5, 5, "never-fed"), (6, 1, "never-fed"), (6, 1, "never-fed"), (12, 3, "never-satisfied")]
    );
    assert_eq!(with_group_zero, [2, 5, 6, 7, 8, 9, 12]);
    Ok(())
}
