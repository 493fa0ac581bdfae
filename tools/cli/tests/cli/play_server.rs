//! The server of `camwheel play`, which each test starts for itself.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Stdio},
};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket, client::IntoClientRequest};

use crate::sandbox::Sandbox;

struct Server {
    process: Child,
    /// With its port.
    host: String,
    query: String,
}

impl Server {
    fn start(sandbox: &Sandbox, target: &str) -> Self {
        let mut command = sandbox.command(&format!("play {target} --no-open --port 0"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address =
            BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, query) = address.strip_prefix("http://").unwrap().split_once('/').unwrap();
        assert!(host.starts_with("127.0.0.1:"));
        Self { process, host: host.to_owned(), query: query.to_owned() }
    }

    fn status(&self, path: &str, headers: &str) -> u16 {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(format!("GET {path} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response.split(' ').nth(1).unwrap().parse().unwrap()
    }

    fn socket(&self, query: &str, origin: Option<&str>) -> Option<WebSocket<TcpStream>> {
        let mut request =
            format!("ws://{}/socket{query}", self.host).into_client_request().unwrap();
        request
            .headers_mut()
            .extend(origin.map(|it| (tungstenite::http::header::ORIGIN, it.parse().unwrap())));
        Some(tungstenite::client(request, TcpStream::connect(&self.host).unwrap()).ok()?.0)
    }

    fn tab(&self) -> WebSocket<TcpStream> {
        self.socket(&self.query, Some(&format!("http://{}", self.host))).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn ask(tab: &mut WebSocket<TcpStream>, request: &str) -> Value {
    tab.send(Message::text(request)).unwrap();
    serde_json::from_str(tab.read().unwrap().to_text().unwrap()).unwrap()
}

/// Looks until the status is as wanted.
fn await_status(tab: &mut WebSocket<TcpStream>, is_wanted: impl Fn(&Value) -> bool) {
    let is_met = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        is_wanted(&ask(tab, r#"{"do":"look"}"#)["status"])
    });
    assert!(is_met);
}

#[test]
fn it_serves_only_its_page_and_only_to_its_own_address() {
    let sandbox = Sandbox::new();
    let server = Server::start(sandbox.write("game.ctl", "global x: i32;"), "game.ctl");
    let (page, host) = (format!("/{}", server.query), format!("Host: {}", server.host));
    let cases = [
        (&*page, host.clone(), 200),
        (&page, host.replace("127.0.0.1", "localhost"), 200),
        ("/", host.clone(), 403),
        ("/?token=", host.clone(), 403),
        (&page[..page.len() - 1], host.clone(), 403),
        (&page, host.replace("127.0.0.1", "game.example"), 403),
        (&page, "Host: 127.0.0.1".to_owned(), 403),
        (&page, "Accept: */*".to_owned(), 403),
        (&page, format!("{host}\r\nOrigin: http://game.example"), 403),
        (&format!("/game.ctl{}", server.query), host.clone(), 404),
        (&format!("/../game.ctl{}", server.query), host.clone(), 404),
        (&page, "no header".to_owned(), 400),
    ];
    for (path, headers, status) in cases {
        assert_eq!(server.status(path, &headers), status, "{path} with {headers}");
    }
    assert!(server.socket(&server.query, None).is_none());
    assert!(server.socket(&server.query, Some("http://game.example")).is_none());
    assert!(server.socket("?token=", Some(&format!("http://{}", server.host))).is_none());
    assert_ne!(Server::start(&sandbox, "game.ctl").query, server.query);

    let port = server.host.split_once(':').unwrap().1;
    sandbox.run(&format!("play game.ctl --no-open --port {port}")).fails(2, "--port 0");
}

#[test]
fn a_message_past_the_limit_closes_only_its_own_socket() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "fountain");
    let (mut tab, mut other) = (server.tab(), server.tab());
    let padded = |length: usize| format!("{{\"do\":\"look\"}}{}", " ".repeat(length - 13));
    assert_eq!(ask(&mut tab, &padded(64 << 10))["status"]["notice"], Value::Null);
    let answer = tab.send(Message::text(padded((64 << 10) + 1))).and_then(|()| tab.read());
    assert!(!answer.is_ok_and(|message| message.is_text()));
    assert_eq!(ask(&mut other, r#"{"do":"look"}"#)["kept"], json!([1]));
}

#[test]
fn a_save_reloads_however_the_file_is_replaced_and_a_new_import_is_followed() {
    let sandbox = Sandbox::new();
    let server = Server::start(sandbox.write("game.ctl", "global x: i32;"), "game.ctl");
    let mut tab = server.tab();
    sandbox.write("game.ctl~", "global x: i32; use \"more.ctl\";");
    fs::rename(sandbox.path("game.ctl~"), sandbox.path("game.ctl")).unwrap();
    await_status(&mut tab, |status| {
        status["error"].as_str().is_some_and(|it| it.contains("more.ctl"))
    });
    sandbox.write("more.ctl", "global y: i32;");
    await_status(&mut tab, |status| status["error"].is_null() && status["notice"]["serial"] == 1);
    sandbox.write("more.ctl", "global y: i32; global z: i32;");
    await_status(&mut tab, |status| status["notice"]["serial"] == 2);
}
