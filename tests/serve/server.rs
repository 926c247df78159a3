//! A running server, and a client that sends exactly the headers it is given.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub(crate) struct Server {
    process: Child,
    pub(crate) port: u16,
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: String,
}

pub(crate) fn deduce() -> Command {
    Command::new(env!("CARGO_BIN_EXE_deduce"))
}

impl Server {
    pub(crate) fn start(options: &[&str]) -> Self {
        let mut command = deduce();
        command.args(["serve", "--port", "0"]).args(options).stdout(Stdio::piped());
        let mut server = Self { process: command.spawn().unwrap(), port: 0 };
        let mut line = String::new();
        BufReader::new(server.process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let (_, rest) = line.split_once("http://127.0.0.1:").expect("it prints its address");
        server.port = rest.split(' ').next().unwrap().parse().unwrap();
        server
    }

    pub(crate) fn send(&self, request: &str, headers: &[&str], body: &str) -> Reply {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        let headers: String = headers.iter().flat_map(|header| [header, "\r\n"]).collect();
        let framing = format!("Connection: close\r\nContent-Length: {}", body.len());
        let message = format!("{request} HTTP/1.1\r\n{headers}{framing}\r\n\r\n{body}");
        stream.write_all(message.as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        Reply { status, head: head.into(), body: body.into() }
    }

    pub(crate) fn get(&self, route: &str) -> Reply {
        self.send(&format!("GET {route}"), &["Host: localhost"], "")
    }

    pub(crate) fn post(&self, route: &str, body: impl ToString) -> (u16, Value) {
        let reply =
            self.send(&format!("POST /api/{route}"), &["Host: localhost"], &body.to_string());
        (reply.status, serde_json::from_str(&reply.body).unwrap())
    }

    #[track_caller]
    pub(crate) fn ask(&self, route: &str, question: impl ToString) -> Value {
        let (status, answer) = self.post(route, question);
        assert_eq!(status, 200, "{answer}");
        answer
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
