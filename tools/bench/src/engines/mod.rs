//! The engines under test. To add one, implement [`Engine`] and list it in [`ALL`].

pub mod camwheel;
#[cfg(feature = "peers")]
mod lua;
#[cfg(feature = "peers")]
mod lua54;
#[cfg(feature = "peers")]
mod luajit;
pub mod native;
#[cfg(feature = "peers")]
mod rhai;
#[cfg(feature = "peers")]
mod wasmi;

#[cfg(feature = "peers")]
use self::lua54 as flavour;
use crate::engine::Engine;

/// Every engine in this build.
pub const ALL: &[&dyn Engine] = &[
    &camwheel::Camwheel::Interpreted,
    &camwheel::Camwheel::Native,
    &native::Native,
    #[cfg(feature = "peers")]
    &lua::LinkedLua,
    #[cfg(feature = "peers")]
    &luajit::LuaJit::Off,
    #[cfg(feature = "peers")]
    &luajit::LuaJit::On,
    #[cfg(feature = "peers")]
    &wasmi::Wasmi,
    #[cfg(feature = "peers")]
    &rhai::Rhai,
];
