//! Who may come in. Any web page can send a request to loopback, so each must show that it is from ours.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use camwheel_lab::error::{Error, Result};
use tungstenite::{
    handshake::server::Request,
    http::{
        HeaderName, StatusCode,
        header::{HOST, ORIGIN},
    },
};

const TOKEN_BYTES: usize = 18;

pub struct Door {
    port: u16,
    token: String,
}

/// All that there is to ask for.
pub enum Wanted {
    Page,
    Socket,
}

/// A status, and a sentence for whoever sees it.
pub type Refusal = (StatusCode, &'static str);

impl Door {
    pub fn new(port: u16) -> Result<Self> {
        let mut secret = [0; TOKEN_BYTES];
        getrandom::fill(&mut secret).map_err(Error::unable)?;
        Ok(Self { port, token: BASE64_URL_SAFE_NO_PAD.encode(secret) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.port, self.token)
    }

    pub fn admit(&self, request: &Request) -> std::result::Result<Wanted, Refusal> {
        let header = |name: HeaderName| request.headers().get(name).map(|value| value.as_bytes());
        // Another name that leads here is somebody else's, whose pages would count as having our origin.
        let host = header(HOST).and_then(|host| str::from_utf8(host).ok());
        let host = host.filter(|host| self.is_own(host));
        let host = host.ok_or((
            StatusCode::FORBIDDEN,
            "This server answers only to 127.0.0.1 and localhost.",
        ))?;
        let is_own_origin =
            header(ORIGIN).map(|origin| origin == format!("http://{host}").as_bytes());
        let token = request.uri().query().and_then(|query| query.strip_prefix("token="));
        match (request.uri().path(), is_own_origin) {
            _ if token != Some(&self.token) => Err((
                StatusCode::FORBIDDEN,
                "Open the whole address that `camwheel play` printed, with its token.",
            )),
            ("/", None | Some(true)) => Ok(Wanted::Page),
            ("/socket", Some(true)) => Ok(Wanted::Socket),
            ("/" | "/socket", _) => {
                Err((StatusCode::FORBIDDEN, "Only the game's own page may drive it."))
            }
            _ => Err((StatusCode::NOT_FOUND, "This server has only the game's page.")),
        }
    }

    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string()
    }
}
