//! The framing that both protocols share: headers, an empty line, and then JSON of the length that they gave.
//!
//! `lsp-server` has a reader too, but it gives up at the first bad message and allocates whatever length it is told.

use std::{
    io::{self, BufRead, Read, Write},
    sync::mpsc::{self, Receiver},
    thread,
};

use serde_json::Value;

/// Several times the largest source file, however it is escaped.
pub const MAX_MESSAGE_BYTES: u64 = 32 << 20;
const MAX_HEADER_BYTES: u64 = 4 << 10;
const LENGTH_HEADER: &str = "content-length:";

/// A message, or why it is malformed.
pub type Received = Result<Value, String>;

/// Reads on a thread of its own, a few messages ahead, until the input ends or fails.
pub fn read_ahead(mut input: impl BufRead + Send + 'static) -> Receiver<io::Result<Received>> {
    const MESSAGES: usize = 16;
    let (sender, inbox) = mpsc::sync_channel(MESSAGES);
    thread::spawn(move || {
        while let Some(message) = read(&mut input).transpose() {
            let has_failed = message.is_err();
            if sender.send(message).is_err() || has_failed {
                break;
            }
        }
    });
    inbox
}

/// The error with which a server ends when one of its streams fails.
pub fn broken(error: io::Error) -> camwheel_lab::Error {
    camwheel_lab::Error::unable(format_args!("cannot talk to the editor: {error}"))
}

/// The next message. `None` once the input has ended.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Received>> {
    let (mut length, mut has_headers) = (None, false);
    loop {
        let Some(line) = end_of_line(input)? else { return Ok(None) };
        if line.trim().is_empty() && has_headers {
            break;
        }
        has_headers |= !line.trim().is_empty();
        // After a message whose length was wrong, the rest of its body comes before the header.
        if let Some((_, number)) = line.rsplit_once(LENGTH_HEADER) {
            length = number.trim().parse::<u64>().ok();
        }
    }
    let Some(length) = length else {
        return Ok(Some(Err("the message has no Content-Length that is a number".to_owned())));
    };
    if length > MAX_MESSAGE_BYTES {
        // Its body, if one comes, is passed over as stray text before the next header.
        return Ok(Some(Err(format!("a message may have at most {MAX_MESSAGE_BYTES} bytes"))));
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok(Some(
        serde_json::from_slice(&body).map_err(|error| format!("the message is not JSON: {error}")),
    ))
}

/// The last part of the next line, in lower case. That is enough to hold a header.
fn end_of_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    while !line.ends_with(b"\n") {
        line.drain(..line.len().saturating_sub(MAX_HEADER_BYTES as usize));
        if input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
    }
    Ok(Some(String::from_utf8_lossy(&line).to_ascii_lowercase()))
}

/// Sends a message.
pub fn write(output: &mut impl Write, message: &Value) -> io::Result<()> {
    let body = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_all(mut bytes: &[u8]) -> Vec<Option<Value>> {
        std::iter::from_fn(|| read(&mut bytes).unwrap()).map(Result::ok).collect()
    }

    #[test]
    fn the_message_after_a_malformed_one_is_read() {
        let long = format!(
            "Content-Length: 99999999999\r\n\r\n{}",
            "x".repeat(MAX_HEADER_BYTES as usize - 5)
        );
        for bad in [
            "Content-Length: 2\r\n\r\n{]",
            "Content-Length: 2\r\n\r\n[1, 2]",
            "Content-Length: two\r\n\r\n{}",
            "Content-Type: json\r\n\r\n{}",
            &long,
        ] {
            let messages = read_all(format!("{bad}content-length:1\r\nX: y\r\n\r\n7").as_bytes());
            assert_eq!(messages, [None, Some(7.into())], "{bad:.40}");
        }
    }
}
