//! The server of `camwheel play`: one page and its socket, on loopback.
//!
//! The session stays on the caller's thread. Each connection has a thread of its own, and so has the compiler, so that
//! neither a slow tab nor a long compilation holds up the game.

mod connection;
mod door;

use std::{
    net::{Ipv4Addr, TcpListener},
    ops::ControlFlow,
    path::PathBuf,
    sync::mpsc::{self, Sender},
    thread,
    time::SystemTime,
};

use camwheel_lab::{
    console::{Console, Transcript},
    error::{Error, Result},
    files::whenever_saved,
    live::{Session, TabId},
    run::Plan,
    target::Target,
};

use door::Door;

/// What the other threads bring to the session.
enum Event {
    Request(TabId, String, Sender<Result<String>>),
    Closed(TabId),
    /// The target as its files now are, and the compiler's warnings.
    Reopened(Box<Result<Target>>, String),
}

/// Opens the target again.
pub type Reopen<'a> = &'a (dyn Fn(&mut dyn Console) -> Result<Target> + Sync);

/// A server that is listening.
pub struct Server {
    listener: TcpListener,
    door: Door,
    page: String,
    /// Just after the target's files were read.
    bound_at: SystemTime,
}

impl Server {
    /// Listens on this port of loopback, or on any if it is 0.
    pub fn bind(port: u16, plan: &Plan) -> Result<Self> {
        let refuse = |error| {
            Error::unable(format_args!(
                "cannot listen on port {port}: {error}; --port 0 takes any that is free"
            ))
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refuse)?;
        let door = Door::new(listener.local_addr().map_err(refuse)?.port())?;
        Ok(Self { listener, door, page: crate::live_page(plan), bound_at: SystemTime::now() })
    }

    /// The page's address. Whoever has it can drive the game.
    pub fn address(&self) -> String {
        self.door.address()
    }

    /// Serves until the process ends. `files` are those that the session's target was made from.
    pub fn serve(
        &self,
        mut session: Session,
        files: Vec<PathBuf>,
        reopen: Reopen<'_>,
        console: &mut dyn Console,
    ) {
        let (events, inbox) = mpsc::channel();
        thread::scope(|scope| {
            scope.spawn(|| connection::accept_all(self, &events));
            scope.spawn(|| watch(files, self.bound_at, reopen, &events));
            for event in &inbox {
                match event {
                    // A tab that has gone needs no answer.
                    Event::Request(tab, request, reply) => {
                        _ = reply.send(session.answer(tab, &request, console))
                    }
                    Event::Closed(tab) => session.close(tab),
                    Event::Reopened(target, warnings) => {
                        session.reload(*target, &warnings, console)
                    }
                }
            }
        });
    }
}

/// Opens the target again whenever one of its files is saved.
fn watch(files: Vec<PathBuf>, read_at: SystemTime, reopen: Reopen<'_>, events: &Sender<Event>) {
    whenever_saved(Some(files), read_at, || {
        let mut transcript = Transcript::default();
        let target = reopen(&mut transcript);
        let files = target.as_ref().ok().map(|target| target.files.clone());
        let sent = events.send(Event::Reopened(Box::new(target), transcript.messages));
        if sent.is_ok() { ControlFlow::Continue(files) } else { ControlFlow::Break(()) }
    });
}
