//! `camwheel script assemble`.

use std::path::{Path, PathBuf};

use camwheel_lab::{
    console::Console,
    error::{Error, Result},
    files::{self, Kind, OutputFile},
    kit::Scripts,
    program::Legend,
    replay::is_recording,
    script::{Assembled, Decoder, MAX_TEXT_BYTES, Mistake, Section, assemble},
};

use super::source::{Choice, Request, Source};

const NOUN: &str = "script data of about this size";
/// How much of a file tells text from data, and by how much more than twice an earlier output may be longer.
const SAMPLE_BYTES: u64 = 4096;

/// Assemble the text that `script dump` prints into the bytes of its data
#[derive(clap::Args)]
#[command(after_help = "Example:\n  camwheel script assemble game.ctl scripts.txt -o scripts.bin")]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The text
    text: PathBuf,
    /// Where to write the bytes
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Arguments {
    pub fn run(self, request: Request<'_>, console: &mut dyn Console) -> Result {
        let mut scripts = match self.source.open(request, console)? {
            Scripts::Custom(scripts) => return scripts.assemble(&self.text, &self.output, console),
            Scripts::Declared(scripts) => scripts,
        };
        let text = files::read_text(&self.text, MAX_TEXT_BYTES)?;
        let section =
            self.choose(Section::all(&text).map_err(|it| self.refusal(&[it], console))?)?;
        let Choice { format, part } = &self.source.choice;
        let choice = Choice {
            format: format.clone().or(section.format.map(str::to_owned)),
            part: part.clone().or(section.part.clone()),
        };
        // A program of one's own has no parts, and takes the text of any.
        if scripts.parts.len() > 1 {
            choice.keep_part(&mut scripts)?;
        }
        let [part] = &scripts.parts[..] else {
            let noun = scripts.noun;
            return Err(Error::file(
                &self.text,
                format_args!("it names no {noun}: say which with --part"),
            ));
        };
        let program = part.plan.program()?;
        let legend = Legend::of(&program)?;
        let all = Decoder::all(&program, &legend.debug);
        let is_meant =
            |name: &&String| choice.format.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(name));
        let names = || all.iter().map(|decoder| &decoder.format().name);
        let spelt =
            names().find(|name| Some(*name) == choice.format.as_ref()).or(names().find(is_meant));
        let choice = Choice { format: spelt.cloned().or(choice.format.clone()), part: None };
        let decoder = choice.one_format(&all, &self.source.target)?;
        let Assembled { bytes, warnings, .. } =
            assemble(decoder, &section).map_err(|mistakes| self.refusal(&mistakes, console))?;
        if bytes.is_empty() && !decoder.bytes().is_empty() {
            return Err(Error::file(&self.text, "it is empty but for its heading"));
        }
        let may_replace = may_replace(&self.output, &bytes, &scripts.files);
        scripts.files.push(self.text.clone());
        let kind =
            if may_replace { Kind::Other(NOUN, |_| true) } else { Kind::Other(NOUN, |_| false) };
        OutputFile::create(&self.output, kind, &scripts.files)?.commit_with(&bytes)?;
        warnings.iter().for_each(|warning| console.warning(self.placed(warning)));
        Ok(())
    }

    /// The one section that the flags leave.
    fn choose<'t>(&self, mut sections: Vec<Section<'t>>) -> Result<Section<'t>> {
        if sections.is_empty() {
            return Err(Error::file(&self.text, "it is empty"));
        }
        if let [Section { format: None, .. }, Section { line, .. }, ..] = sections[..] {
            let text = self.text.display();
            return Err(Error::wrong(format_args!(
                "{text}:{line}: only comments may come before `.format`"
            )));
        }
        let Choice { format, part } = &self.source.choice;
        let fits = |own: Option<&str>, wanted: &Option<String>| {
            own.zip(wanted.as_ref()).is_none_or(|(own, wanted)| own.eq_ignore_ascii_case(wanted))
        };
        sections.retain(|it| fits(it.format, format) && fits(it.part.as_deref(), part));
        let cause = match &sections[..] {
            [only] => return Ok(only.clone()),
            [] => "it has no `.format` line that agrees with --format and --part".to_owned(),
            [first, second, ..] => format!(
                "lines {} and {} each begin the text of some data: choose one with --format or --part",
                first.line, second.line
            ),
        };
        Err(Error::file(&self.text, cause))
    }

    fn placed(&self, Mistake { line, message, .. }: &Mistake) -> String {
        format!("{}:{line}: {message}", self.text.display())
    }

    /// Reports all but the last, which it gives.
    fn refusal(&self, mistakes: &[Mistake], console: &mut dyn Console) -> Error {
        let mut messages = Vec::from_iter(mistakes.iter().map(|mistake| self.placed(mistake)));
        let last = messages.pop().unwrap_or_default();
        messages.into_iter().for_each(|message| console.error(message));
        Error::wrong(last)
    }
}

/// Plain bytes have no mark. An earlier output is known by being named as data is, and by not being text, Camwheel's own
/// or far longer.
fn may_replace(path: &Path, bytes: &[u8], inputs: &[PathBuf]) -> bool {
    let is_text = |bytes: &[u8]| {
        bytes.iter().all(|byte| !byte.is_ascii_control() || byte.is_ascii_whitespace())
    };
    let Some(start) = files::peek(path, SAMPLE_BYTES) else { return false };
    let size = path.metadata().map_or(u64::MAX, |file| file.len());
    let is_source = ["ctl", "toml", "txt"].iter().any(|it| files::has_extension(path, it));
    let extensions = inputs.iter().filter_map(|input| input.extension()?.to_str());
    let is_named_as_data = path.extension().is_none()
        || extensions.chain(["bin", "dat"]).any(|it| files::has_extension(path, it));
    is_named_as_data
        && !is_recording(path)
        && size <= 2 * bytes.len() as u64 + SAMPLE_BYTES
        && (!is_text(&start) || (is_text(bytes) && !is_source))
        && ![Kind::Image, Kind::Snapshot].iter().any(|kind| kind.is_kind_of(path))
}
