//! A playground on a free loopback port, and a minimal client for it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub struct Server {
    process: Child,
    /// As in `127.0.0.1:9595`.
    pub address: String,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tiaoma"));
        command.args(["serve", "--port", "0", "--no-open", "--lang", "en"]).args(flags);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let greeting = BufReader::new(process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let address = greeting.split('/').nth(2).expect("the greeting has an address").to_owned();
        Self { process, address }
    }

    /// Asks about a program, and must get an answer.
    pub fn ask(&self, question: &str, request: &Value) -> Value {
        let (status, body) = answer(self.post(question, request));
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    pub fn post(&self, question: &str, request: &Value) -> TcpStream {
        let head = format!("POST /api/{question} HTTP/1.1\r\nHost: {}\r\nContent-Type: application/json", self.address);
        self.send(&head, request.to_string().as_bytes())
    }

    pub fn send(&self, head: &str, body: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(std::time::Duration::from_secs(120))).unwrap();
        let head = format!("{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        stream
    }
}

/// The status and the body.
pub fn answer(mut stream: TcpStream) -> (u16, String) {
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    let (head, body) = response.split_once("\r\n\r\n").expect("a whole response");
    (head.split(' ').nth(1).unwrap().parse().unwrap(), body.to_owned())
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
