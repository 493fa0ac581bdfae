//! Lists the corpus's files, so that a new game or scenario needs only its own.

use std::{env, error::Error, fs, io, path::Path};

/// The folders that scenarios are made from.
const SCENARIO_FOLDERS: [&str; 2] = ["programs", "scenarios"];
/// Any folder but those and these is a game's.
const OTHER_FOLDERS: [&str; 4] = ["faulty", "src", "target", "vectors"];
/// These are listed before the rest.
const FIRST_SCENARIOS: [&str; 2] = ["demo", "fountain"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=.");
    let (mut scenarios, mut files, mut modules) = (Vec::new(), Vec::new(), Vec::new());
    for folder in entries(".")?.iter().filter(|name| Path::new(name).is_dir()) {
        if OTHER_FOLDERS.contains(&folder.as_str()) {
            continue;
        }
        for path in files_below(folder)? {
            let text =
                format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))");
            if SCENARIO_FOLDERS.contains(&folder.as_str()) {
                files.push(format!("({path:?}, {text})"));
            } else if let Some(module) = path.strip_suffix(".ctl") {
                modules.push(format!("({:?}, {text})", module.replace('/', "_")));
            }
        }
    }
    for file in entries("scenarios")? {
        scenarios.extend(file.strip_suffix(".toml").map(str::to_owned));
    }
    scenarios.sort_by_key(|name| (!FIRST_SCENARIOS.contains(&name.as_str()), name.clone()));
    let scenarios: Vec<String> = scenarios.iter().map(|name| format!("{name:?}")).collect();

    let out = env::var("OUT_DIR")?;
    for (name, list) in [("scenarios", scenarios), ("files", files), ("modules", modules)] {
        fs::write(format!("{out}/{name}.rs"), format!("&[{}]", list.join(",\n")))?;
    }
    Ok(())
}

/// The names in a folder, in order, without the hidden ones.
fn entries(folder: &str) -> io::Result<Vec<String>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into()));
    let mut names: Vec<String> = names.collect::<io::Result<_>>()?;
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    Ok(names)
}

fn files_below(path: &str) -> io::Result<Vec<String>> {
    if !Path::new(path).is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let below = entries(path)?.into_iter().map(|name| files_below(&format!("{path}/{name}")));
    Ok(below.collect::<io::Result<Vec<_>>>()?.concat())
}
