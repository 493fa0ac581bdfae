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

use std::io::{BufRead, Write};

use camwheel_lab::{Error, Lab, Result};

use crate::wire;
pub use server::Server;

/// Serves until the editor says `exit` or goes away. As the protocol asks, that is a failure unless `shutdown` came first.
pub fn serve(lab: &Lab, input: impl BufRead + Send + 'static, mut output: impl Write) -> Result {
    let (inbox, mut server) = (wire::read_ahead(input), Server::new(lab));
    let mut send = |messages: Vec<_>| {
        messages
            .iter()
            .try_for_each(|message| wire::write(&mut output, message))
            .map_err(wire::broken)
    };
    while !server.has_exited() {
        // A burst of edits is checked once, when no more are waiting.
        let waiting = inbox.try_recv().ok();
        if waiting.is_none() {
            send(server.diagnose())?;
        }
        let Some(message) = waiting.or_else(|| inbox.recv().ok()) else { break };
        send(server.take(message.map_err(wire::broken)?))?;
    }
    server
        .is_shut_down()
        .then_some(())
        .ok_or_else(|| Error::wrong("the editor left without a `shutdown`"))
}
