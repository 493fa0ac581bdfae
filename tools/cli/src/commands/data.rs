//! `--data`, for every command that takes a target or a replay.

use camwheel_lab::{
    error::Result,
    run::{DataFile, Plan},
    target::Target,
};

#[derive(clap::Args)]
pub struct DataFlags {
    /// Supply a `data` from a file, or from a range such as FILE@0x100..0x200; for a replay, name your copy
    #[arg(long = "data", value_name = "NAME=FILE[@START..END]", value_parser = parse)]
    pub named: Vec<(String, DataFile)>,
}

fn parse(text: &str) -> std::result::Result<(String, DataFile), String> {
    let (name, file) = text.split_once('=').ok_or("write NAME=FILE")?;
    Ok((name.trim().to_owned(), file.parse()?))
}

impl DataFlags {
    /// Reads each file into a plan.
    pub fn supply(&self, plan: &mut Plan) -> Result {
        self.named.iter().try_for_each(|(name, DataFile { path, range })| {
            plan.supply_data(name, path, range.clone())
        })
    }

    /// The same for a target, which then counts them among its files.
    pub fn supply_to(&self, target: &mut Target) -> Result {
        self.supply(&mut target.plan)?;
        target.files.extend(target.plan.data.paths());
        Ok(())
    }
}
