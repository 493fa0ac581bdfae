//! Printing measurements, which come ordered by workload and then by engine.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::engine::Entry;
use crate::measure::Measurement;

/// The pairs of engines for which the table says how many times as fast the first is.
const COMPARISONS: [(&str, &str); 8] = [
    ("native", "camwheel-native"),
    ("camwheel-native", "luajit-on"),
    ("camwheel-native", "camwheel"),
    ("camwheel", "lua54"),
    ("camwheel", "wasmi"),
    ("camwheel", "luajit-off"),
    ("camwheel", "luajit-on"),
    ("camwheel", "rhai"),
];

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

/// Writes every figure, and then the comparisons that these figures allow.
pub fn write_table(output: &mut impl Write, measurements: &[Measurement]) -> io::Result<()> {
    writeln!(output, "Times are ns a controller call; for loop, ns an iteration.\n")?;
    writeln!(output, "workload    engine               each   batched  checksum  whole frames")?;
    for workload in by_workload(measurements) {
        for (best, entries) in rows(workload) {
            let [each, batched] = Entry::ALL.map(|entry| {
                let found = entries.iter().find(|measurement| measurement.case.entry == entry);
                two_places(found.map(|measurement| measurement.nanoseconds))
            });
            let frames = best.mean_and_worst_frame().map_or(String::new(), |(mean, worst)| {
                format!("  mean {mean:.2?}, worst {worst:.2?}")
            });
            writeln!(
                output,
                "{:<11} {:<15} {each:>9} {batched:>9}  {:08x}{frames}",
                best.case.workload.name(),
                best.case.engine.name(),
                best.checksum,
            )?;
        }
        writeln!(output)?;
    }
    write_comparisons(output, measurements)
}

fn write_comparisons(output: &mut impl Write, measurements: &[Measurement]) -> io::Result<()> {
    let line = |label: &str, cells: Vec<String>| {
        cells.iter().fold(format!("{label:<32}"), |line, cell| format!("{line} {cell:>11}"))
    };
    let names = by_workload(measurements).map(|workload| workload[0].case.workload.name().into());
    let mut heading = Some(line("times as fast", names.collect()));
    for (subject, other) in COMPARISONS {
        let speed_up = |workload: &[Measurement]| {
            let best = |name: &str| {
                let row = rows(workload).find(|(best, _)| best.case.engine.name() == name);
                row.map(|(best, _)| best.nanoseconds)
            };
            Some(best(other)? / best(subject)?)
        };
        let ratios: Vec<_> = by_workload(measurements).map(speed_up).collect();
        if ratios.iter().any(Option::is_some) {
            let cells = ratios.into_iter().map(two_places).collect();
            let ratios = line(&format!("{subject} over {other}"), cells);
            heading
                .take()
                .into_iter()
                .chain([ratios])
                .try_for_each(|line| writeln!(output, "{line}"))?;
        }
    }
    Ok(())
}

fn two_places(figure: Option<f64>) -> String {
    figure.map_or("-".into(), |figure| format!("{figure:.2}"))
}

fn by_workload(measurements: &[Measurement]) -> impl Iterator<Item = &[Measurement]> {
    measurements.chunk_by(|a, b| a.case.workload == b.case.workload)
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
    use crate::engine::{Engine, Sample};
    use crate::engines;
    use crate::measure::Case;
    use crate::workload::Workload;

    struct Named(&'static str);

    impl Engine for Named {
        fn name(&self) -> &'static str {
            self.0
        }

        fn run(&self, _: Workload, _: Entry, _: u32) -> anyhow::Result<Sample> {
            anyhow::bail!("it has only a name")
        }
    }

    #[test]
    fn a_comparison_takes_the_best_entry_and_needs_both_engines() {
        let measurements = [
            (&Named("camwheel"), Entry::Each, 4.0),
            (&Named("lua54"), Entry::Each, 30.0),
            (&Named("lua54"), Entry::Batched, 10.0),
        ]
        .map(|(engine, entry, nanoseconds)| Measurement {
            case: Case { workload: Workload::Tick, engine, entry },
            nanoseconds,
            checksum: 0,
            frame_times: Vec::new(),
        });
        let mut output = Vec::new();
        write_comparisons(&mut output, &measurements).unwrap();
        let words = Vec::from_iter(str::from_utf8(&output).unwrap().split_whitespace());
        assert_eq!(words.join(" "), "times as fast tick camwheel over lua54 2.50");
    }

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
