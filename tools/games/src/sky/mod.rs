//! Beneath a Steel Sky's kit. Its format and its stand-in natives are `.ctl`, so this only finds the scripts.

mod disk;

use camwheel_lab::{
    Error, Kit, Result,
    console::Console,
    kit::{
        DeclaredScripts, GameData, GameFile, Plan, Profile, ScriptPart, Scripts, Setting, Source,
    },
};
use camwheel_runtime::{
    Context, Fault, Game, Global, Interface, IntrinsicId, Program, SymbolClass, World,
};

use disk::{Disk, MODULES};

const PROFILE: Profile =
    Profile::new("sky").with_program(PROGRAM).with_resumable(true).with_help(HELP);

const HELP: &str = "\
Beneath a Steel Sky's scripts, with stand-ins for the game:
  camwheel run FOLDER --level 4 --param script=10      script 10 of module 4";

const PROGRAM: &str = "sky_stand_in";
/// The program's `data`.
const DATA: &str = "Module";
/// Its param that says which of the module's scripts runs.
const SCRIPT: &str = "script";
/// A script's id is its module times this, plus its number there.
const IDS_A_MODULE: u32 = 4096;

/// It has no data but the module, which a plan supplies to the program.
pub struct SkyKit;

/// A game with no intrinsics. It keeps the program in order to check its params.
pub struct Sky<'a>(Program<'a>);

impl Game for Sky<'_> {
    fn interface(&self) -> Interface<'static> {
        ().interface()
    }

    fn call(
        &mut self,
        intrinsic: IntrinsicId,
        context: &mut Context<'_>,
    ) -> std::result::Result<(), Fault> {
        ().call(intrinsic, context)
    }
}

impl Kit for SkyKit {
    type Game<'a> = Sky<'a>;

    fn profile(&self) -> &Profile {
        &PROFILE
    }

    fn game<'a>(&self, setting: Setting<'a>) -> Result<Sky<'a>> {
        Ok(Sky(setting.program))
    }

    fn open_file(&self, file: &GameFile<'_>, console: &mut dyn Console) -> Option<Result<Plan>> {
        let open = |disk| plan_of(&disk, file.level.unwrap_or(0), &compile(file, console)?);
        Some(Disk::find(file.path)?.and_then(open))
    }

    fn open_scripts(
        &self,
        file: &GameFile<'_>,
        console: &mut dyn Console,
    ) -> Option<Result<Scripts>> {
        Some(Disk::find(file.path)?.and_then(|disk| scripts(disk, file, console)))
    }

    fn check_params(&self, Sky(program): &Sky<'_>, world: &World<'_>) -> Result {
        let param =
            program.symbols().find(|it| it.class == SymbolClass::Param && it.name() == SCRIPT);
        let script = param.map(|param| world.get(Global::<i32>::at(param.index)));
        let count = module_of(program).first_chunk().copied().map(u16::from_le_bytes);
        match script.zip(count) {
            Some((script, count)) if !(1..=count.into()).contains(&script) => Err(Error::unable(
                format_args!("there is no script {script}: this module has 1 to {count}"),
            )),
            _ => Ok(()),
        }
    }
}

fn scripts(disk: Disk, file: &GameFile<'_>, console: &mut dyn Console) -> Result<Scripts> {
    let image = compile(file, console)?;
    let part = |module| {
        let part = ScriptPart::new(module, plan_of(&disk, module, &image)?);
        Ok(part.with_first_id(module * IDS_A_MODULE + 1))
    };
    let modules = file.level.map_or(0..=MODULES - 1, |module| module..=module);
    let mut scripts = DeclaredScripts::new("module", modules.map(part).collect::<Result<_>>()?);
    scripts.files = vec![disk.index_path, disk.path];
    let start = |mut plan: Plan, id| {
        plan.set_param(SCRIPT, &u32::to_string(&(id % IDS_A_MODULE))).map(|()| plan)
    };
    Ok(scripts.with_starter(start).into())
}

fn compile(file: &GameFile<'_>, console: &mut dyn Console) -> Result<Vec<u8>> {
    file.lab.compile(Source::new(PROFILE.name, format!("use {PROGRAM};")), console)
}

/// The run of a module's first script.
fn plan_of(disk: &Disk, module: u32, image: &[u8]) -> Result<Plan> {
    let mut plan = Plan::in_game(image.to_vec(), &SkyKit, GameData::empty(PROFILE.name));
    plan.supply_data(DATA, &disk.path, Some(disk.locate(module)?))?;
    disk.check(module, module_of(&plan.program()?))?;
    Ok(plan)
}

fn module_of<'a>(program: &Program<'a>) -> &'a [u8] {
    program.data().find(|data| data.name == DATA).and_then(|data| data.bytes).unwrap_or_default()
}
