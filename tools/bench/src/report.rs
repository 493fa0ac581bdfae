//! Printing measurements, which come ordered by workload and then by engine.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::engine::Entry;
use crate::measure::Measurement;

/// Writes each engine's best figure for each workload.
pub fn write_json(output: &mut impl Write, measurements: &[Measurement]) -> io::Result<()> {
    let row = |(best, _): (&Measurement, _)| {
        let mut row = json!({
            "workload": best.case.workload.name(),
            "engine": best.case.engine.name(),
            "ns": (best.nanoseconds * 1000.0).round() / 1000.0,
            "checksum": format!("{:08x}", best.checksum),
        });
        if let Some((mean, worst)) = best.mean_and_worst_frame() {
            row["mean_frame_ns"] = json!(mean.as_nanos() as u64);
            row["worst_frame_ns"] = json!(worst.as_nanos() as u64);
        }
        row
    };
    writeln!(output, "{:#}", rows(measurements).map(row).collect::<Value>())
}

/// Writes every figure, and the first engine's speed-up over each engine's best.
pub fn write_table(output: &mut impl Write, measurements: &[Measurement]) -> io::Result<()> {
    let Some(first) = measurements.first() else { return Ok(()) };
    writeln!(output, "Times are ns a controller call; for loop, ns an iteration.")?;
    writeln!(output, "Speed-up is that of {} over the row's best.\n", first.case.engine.name())?;
    writeln!(
        output,
        "workload    engine           each   batched  speed-up  checksum  whole frames"
    )?;
    for workload in measurements.chunk_by(|a, b| a.case.workload == b.case.workload) {
        let mut baseline = None;
        for (best, entries) in rows(workload) {
            let [each, batched] = Entry::ALL.map(|entry| {
                let found = entries.iter().find(|measurement| measurement.case.entry == entry);
                found.map_or("-".into(), |measurement| format!("{:.2}", measurement.nanoseconds))
            });
            let frames = best.mean_and_worst_frame().map_or(String::new(), |(mean, worst)| {
                format!("  mean {mean:.2?}, worst {worst:.2?}")
            });
            writeln!(
                output,
                "{:<11} {:<11} {each:>9} {batched:>9} {:>8.2}x  {:08x}{frames}",
                best.case.workload.name(),
                best.case.engine.name(),
                best.nanoseconds / *baseline.get_or_insert(best.nanoseconds),
                best.checksum,
            )?;
        }
    }
    Ok(())
}

/// For each workload on each engine: its fastest entry, and all its entries.
fn rows(measurements: &[Measurement]) -> impl Iterator<Item = (&Measurement, &[Measurement])> {
    let row = |Measurement { case, .. }: &Measurement| (case.workload, case.engine.name());
    measurements.chunk_by(move |a, b| row(a) == row(b)).filter_map(|entries| {
        let best = entries.iter().min_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds))?;
        Some((best, entries))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines;
    use crate::measure::Case;
    use crate::workload::Workload;

    #[test]
    fn json_has_the_best_entry_and_eight_hex_digits() {
        let engine = engines::ALL[0];
        let measurements =
            [(Entry::Each, 9.0), (Entry::Batched, 2.5)].map(|(entry, nanoseconds)| {
                let case = Case { workload: Workload::Enemy, engine, entry };
                Measurement {
                    case,
                    nanoseconds,
                    checksum: 0x079b_014f,
                    frame_times: [200, 400].map(std::time::Duration::from_nanos).into(),
                }
            });
        let mut output = Vec::new();
        write_json(&mut output, &measurements).unwrap();
        assert_eq!(
            serde_json::from_slice::<Value>(&output).unwrap(),
            json!([{"workload": "enemy", "engine": engine.name(), "ns": 2.5, "checksum": "079b014f",
                "mean_frame_ns": 300, "worst_frame_ns": 400}])
        );
    }
}
