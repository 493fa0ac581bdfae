//! The status line of a campaign.

use std::time::{Duration, Instant};

use camwheel_lab::{
    console::Console,
    error::{Error, Result},
    fuzz::{Settings, Share, Totals},
};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// How often the line is printed where it cannot be redrawn, as in a log.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// It goes to stderr, so that the results do not depend on the clock.
pub struct Status {
    bar: ProgressBar,
    started: Instant,
    logged: Instant,
    /// This shard's limits.
    most_runs: usize,
    time: Option<Duration>,
    pub runs: u32,
    pub coverage: Totals,
    /// What has been found, in words.
    pub found: String,
}

impl Status {
    pub fn new(settings: &Settings, found: String) -> Result<Self> {
        let style =
            ProgressStyle::with_template("{percent:>3}% {wide_msg}").map_err(Error::unable)?;
        let bar = ProgressBar::new(100).with_style(style).with_finish(ProgressFinish::AndClear);
        let (started, most_runs, coverage) =
            (Instant::now(), settings.own_runs().len(), Totals::default());
        Ok(Self {
            bar,
            started,
            logged: started,
            most_runs,
            time: settings.time,
            runs: 0,
            coverage,
            found,
        })
    }

    pub fn show(&mut self, console: &mut dyn Console) {
        if !self.bar.is_hidden() {
            let of_time =
                self.time.map_or(0.0, |time| self.started.elapsed().div_duration_f64(time));
            let of_runs = f64::from(self.runs) / self.most_runs.max(1) as f64;
            self.bar.set_position((100.0 * of_time.max(of_runs)) as u64);
            self.bar.set_message(self.line());
        } else if self.logged.elapsed() >= LOG_INTERVAL {
            self.logged = Instant::now();
            console.message(self.line());
        }
    }

    /// Takes the line off the screen while something else is printed.
    pub fn suspend<Printed>(&self, print: impl FnOnce() -> Printed) -> Printed {
        self.bar.suspend(print)
    }

    /// Leaves its last state behind. A log does not get the rate of a campaign too short to have one.
    pub fn finish(self, console: &mut dyn Console) {
        self.bar.finish_and_clear();
        if !self.bar.is_hidden() || self.started.elapsed() >= Duration::from_secs(1) {
            console.message(self.line());
        }
    }

    fn line(&self) -> String {
        let elapsed = self.started.elapsed();
        let (seconds, rate) = (elapsed.as_secs(), f64::from(self.runs) / elapsed.as_secs_f64());
        let Totals { lines, instructions, .. } = self.coverage;
        let (Share { reached, total }, unit) =
            if lines.total > 0 { (lines, "lines") } else { (instructions, "instructions") };
        // Rounded down, so that 100% means all.
        let percent = (100 * reached).checked_div(total).unwrap_or(100);
        format!(
            "{}:{:02}:{:02}  {} runs, {rate:.*} runs/s, coverage {percent}% ({reached}/{total} {unit}), {}",
            seconds / 3600,
            seconds / 60 % 60,
            seconds % 60,
            self.runs,
            usize::from(rate < 10.0),
            self.found
        )
    }
}
