//! A stand-in for the model hub, on the loopback interface.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};

pub struct Hub {
    pub url: String,
    requests: Receiver<String>,
}

impl Hub {
    /// Gives each response to one connection, and then hangs up.
    pub fn new(responses: Vec<Vec<u8>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (sender, requests) = mpsc::channel();
        std::thread::spawn(move || {
            for response in responses {
                let (mut stream, _) = listener.accept().unwrap();
                let lines = BufReader::new(&stream).lines().map(Result::unwrap);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                _ = sender.send(head[0].clone());
                _ = stream.write_all(&response);
            }
        });
        Self { url, requests }
    }

    /// The first line of each request so far.
    pub fn requests(&self) -> Vec<String> {
        self.requests.try_iter().collect()
    }
}

/// `head` is the status and any headers.
pub fn response(head: &str, promised_bytes: usize, body: &[u8]) -> Vec<u8> {
    [format!("HTTP/1.1 {head}\r\nConnection: close\r\nContent-Length: {promised_bytes}\r\n\r\n").as_bytes(), body]
        .concat()
}
