//! One connection: a request for the page, or a tab's socket.

use std::{
    io::Write,
    net::TcpStream,
    sync::{
        Arc,
        mpsc::{self, Sender},
    },
    thread,
    time::Duration,
};

use camwheel_lab::live::TabId;
use tungstenite::{
    Error, Message, Result, WebSocket,
    handshake::{
        machine::{HandshakeMachine, RoundResult, StageResult},
        server::{Request, create_response, write_response},
    },
    http::{Response, StatusCode, header},
    protocol::{CloseFrame, Role, WebSocketConfig, frame::coding::CloseCode},
};

use super::{Event, Server, door::Wanted};

/// A request of the page's is a few hundred bytes.
const MAX_MESSAGE_BYTES: usize = 64 << 10;
const MAX_CONNECTIONS: usize = 64;
/// For a request's headers to come, and for a tab to take what it has asked for.
const PATIENCE: Duration = Duration::from_secs(20);
const TEXT: &str = "text/plain; charset=utf-8";

pub fn accept_all(server: &Server, events: &Sender<Event>) {
    let connections = Arc::new(());
    thread::scope(|scope| {
        for (number, stream) in (0..).zip(server.listener.incoming().flatten()) {
            if Arc::strong_count(&connections) <= MAX_CONNECTIONS {
                let (tab, counted) = (TabId(number), Arc::clone(&connections));
                scope.spawn(move || {
                    // However a connection ends, it ends alone.
                    _ = serve(server, stream, tab, events);
                    _ = events.send(Event::Closed(tab));
                    drop(counted);
                });
            }
        }
    });
}

fn serve(server: &Server, mut stream: TcpStream, tab: TabId, events: &Sender<Event>) -> Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let Some((request, unread)) = read_request(&stream) else {
        return respond(
            &mut stream,
            StatusCode::BAD_REQUEST,
            TEXT,
            "This server takes only a browser's GET.",
        );
    };
    match server.door.admit(&request) {
        Err((status, reason)) => respond(&mut stream, status, TEXT, reason),
        Ok(Wanted::Page) => {
            respond(&mut stream, StatusCode::OK, "text/html; charset=utf-8", &server.page)
        }
        Ok(Wanted::Socket) => {
            write_response(&mut stream, &create_response(&request)?)?;
            // A tab that is hidden may be silent for a long time.
            stream.set_read_timeout(None)?;
            let limit = Some(MAX_MESSAGE_BYTES);
            let limits = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
            converse(
                WebSocket::from_partially_read(stream, unread, Role::Server, Some(limits)),
                tab,
                events,
            )
        }
    }
}

/// The request, and what has come after it. The library limits its size.
fn read_request(stream: &TcpStream) -> Option<(Request, Vec<u8>)> {
    let mut machine = HandshakeMachine::start_read(stream);
    loop {
        match machine.single_round().ok()? {
            RoundResult::Incomplete(rest) => machine = rest,
            RoundResult::StageFinished(StageResult::DoneReading { result, tail, .. }) => {
                return Some((result, tail));
            }
            _ => return None,
        }
    }
}

fn respond(
    stream: &mut TcpStream,
    status: StatusCode,
    content_type: &str,
    body: &str,
) -> Result<()> {
    let response = Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, content_type)
        .header(header::CONTENT_LENGTH, body.len())
        .header(header::CONNECTION, "close")
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::REFERRER_POLICY, "no-referrer")
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::X_FRAME_OPTIONS, "DENY");
    write_response(&mut *stream, &response.body(())?)?;
    Ok(stream.write_all(body.as_bytes())?)
}

fn converse(mut socket: WebSocket<TcpStream>, tab: TabId, events: &Sender<Event>) -> Result<()> {
    let (reply, replies) = mpsc::channel();
    let (code, reason) = loop {
        let request = match socket.read() {
            Ok(Message::Text(request)) => request.as_str().to_owned(),
            Ok(Message::Binary(_)) => break (CloseCode::Unsupported, "a request is text"),
            Ok(_) => continue,
            Err(Error::Capacity(_)) => break (CloseCode::Size, "the request is too large"),
            Err(error) => return Err(error),
        };
        let asked = events.send(Event::Request(tab, request, reply.clone()));
        match asked.ok().and_then(|()| replies.recv().ok()) {
            Some(Ok(update)) => socket.send(Message::text(update))?,
            _ => break (CloseCode::Error, "the game could not answer"),
        }
    };
    socket.close(Some(CloseFrame { code, reason: reason.into() }))
}
