//! A kit without its game's type, so that kits can stand in one list.

use std::fmt;

use camwheel_runtime::{Program, World};

use super::{Campaign, GameData, GameFile, Kit, Originals, Profile, Scripts};
use crate::{
    console::Console,
    error::Result,
    run::{Hosted, Plan, Session, Storage},
    scenario::{Item, Kinds, Reader},
};

macro_rules! erase {
    ($(fn $method:ident($($parameter:ident: $type:ty),*) -> $result:ty;)*) => {
        /// Any [`Kit`]. Every kit is one, so there is nothing to implement.
        pub trait AnyKit: Sync {
            #[doc(hidden)]
            fn open<'a>(
                &'static self,
                plan: &'a Plan,
                program: Program<'a>,
                storage: &'a mut Storage,
            ) -> Result<(World<'a>, Box<dyn Session + 'a>)>;

            $(#[doc(hidden)] fn $method(&self, $($parameter: $type),*) -> $result;)*
        }

        impl<K: Kit> AnyKit for K {
            fn open<'a>(
                &'static self,
                plan: &'a Plan,
                program: Program<'a>,
                storage: &'a mut Storage,
            ) -> Result<(World<'a>, Box<dyn Session + 'a>)> {
                let session = Hosted::new(self, plan, program, storage)?;
                Ok((session.world(), Box::new(session)))
            }

            $(fn $method(&self, $($parameter: $type),*) -> $result {
                Kit::$method(self, $($parameter),*)
            })*
        }
    };
}

erase! {
    fn profile() -> &Profile;
    fn stand_in() -> Result<GameData>;
    fn read_scenario(reader: &mut Reader<'_, '_>, root: &Item<'_>, kinds: Option<&Kinds>) -> Option<GameData>;
    fn kind_names() -> Vec<(String, u16)>;
    fn open_file(file: &GameFile<'_>, console: &mut dyn Console) -> Option<Result<Plan>>;
    fn open_campaign(file: &GameFile<'_>, console: &mut dyn Console) -> Option<Result<Campaign>>;
    fn open_scripts(file: &GameFile<'_>, console: &mut dyn Console) -> Option<Result<Scripts>>;
    fn restore(stored: &GameData, originals: &mut Originals) -> Option<Result<GameData>>;
    fn explain_divergence(program: &Program<'_>) -> Option<String>;
    fn commands() -> Vec<clap::Command>;
    fn run_command(name: &str, arguments: &clap::ArgMatches, console: &mut dyn Console) -> Result;
}

impl fmt::Debug for dyn AnyKit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.profile().name)
    }
}

impl PartialEq for dyn AnyKit {
    fn eq(&self, other: &Self) -> bool {
        self.profile().name == other.profile().name
    }
}
