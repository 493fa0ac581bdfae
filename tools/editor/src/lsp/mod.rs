//! The language server. Each request is answered from a [`Survey`](camwheel_compiler::survey::Survey) of the program that its
//! file belongs to.

mod assistance;
mod diagnostics;
mod files;
mod navigation;
mod places;
mod programs;
mod rename;
mod server;

use std::{
    io::{BufRead, Write},
    sync::mpsc,
    thread,
};

use camwheel_lab::{Error, Lab, Result};

use crate::wire;
pub use server::Server;

/// Messages that are read ahead, so that a burst of edits is checked once.
const READ_AHEAD: usize = 16;

/// Serves until the editor says `exit` or goes away. As the protocol asks, that is a failure unless `shutdown` came first.
pub fn serve(
    lab: &Lab,
    mut input: impl BufRead + Send + 'static,
    mut output: impl Write,
) -> Result {
    let (sender, inbox) = mpsc::sync_channel(READ_AHEAD);
    thread::spawn(move || {
        while let Ok(Some(message)) = wire::read(&mut input)
            && sender.send(message).is_ok()
        {}
    });
    let mut server = Server::new(lab);
    let mut send = |messages: Vec<_>| {
        messages.iter().try_for_each(|message| wire::write(&mut output, message)).is_ok()
    };
    while !server.has_exited() {
        let next =
            inbox.try_recv().ok().or_else(|| send(server.diagnose()).then(|| inbox.recv().ok())?);
        if !next.is_some_and(|message| send(server.take(message))) {
            break;
        }
    }
    server
        .is_shut_down()
        .then_some(())
        .ok_or_else(|| Error::wrong("the editor left without a `shutdown`"))
}
