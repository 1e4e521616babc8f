//! Starts `tengen serve` on a free port, and talks to it as the pages do. The load benchmark uses this too.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

/// Dropping it kills the process, as `kill -9` does.
pub struct Server {
    pub child: Child,
    pub address: String,
}

impl Server {
    pub fn start(folder: &Path, flags: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tengen"));
        command.args(["serve", "--port", "0", "--data"]).arg(folder).args(flags.split_whitespace());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, address: line.split('/').nth(2).unwrap().into() }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).and(stream.set_nodelay(true)).unwrap();
        stream
    }

    /// Sends a request. In HTTP/1.0 the reply is not cut into chunks, and ends with the connection.
    pub fn send(&self, path: &str, headers: &str, body: &str) -> BufReader<TcpStream> {
        let mut stream = self.connect();
        write!(stream, "POST {path} HTTP/1.0\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
        BufReader::new(stream)
    }

    /// The status and the last line of the reply.
    pub fn request(&self, path: &str, headers: &str, body: &str) -> (u16, Value) {
        let mut reply = String::new();
        self.send(path, headers, body).read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.lines().last().unwrap().parse().unwrap())
    }

    pub fn post(&self, path: &str, body: &Value) -> (u16, Value) {
        self.request(path, "Host: localhost", &body.to_string())
    }

    /// Opens a table at which `name` holds the first seat. `setup` has the keys that differ from a plain game's.
    pub fn try_table(&self, name: &str, mut setup: Value) -> (u16, Value) {
        let keys = setup.as_object_mut().unwrap();
        keys.entry("start").or_insert(json!({}));
        keys.entry("seats").or_insert(json!(["person", "person"]));
        self.post(
            "/app/tables",
            &json!({"guest": guest(name), "setup": setup, "listed": true, "sit": ["first"]}),
        )
    }

    pub fn table(&self, name: &str, setup: Value) -> String {
        self.try_table(name, setup).1["id"].as_str().unwrap().into()
    }

    pub fn join(&self, id: &str, name: &str) -> Peer {
        let address = format!("ws://{}/app/tables/{id}", self.address);
        let mut peer =
            Peer { socket: tungstenite::client(address, self.connect()).unwrap().0, table: Value::Null };
        peer.send(&guest(name));
        peer
    }

    /// A table, with `black` and `white` seated at it.
    pub fn pair(&self, setup: Value) -> (String, [Peer; 2]) {
        let id = self.table("black", setup);
        let mut peers = ["black", "white"].map(|name| self.join(&id, name));
        peers[1].order(json!({"sit": "second"})).unwrap();
        (id, peers)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

pub fn guest(name: &str) -> Value {
    json!({"key": format!("the secret key of {name}"), "name": name})
}

pub struct Peer {
    socket: WebSocket<TcpStream>,
    table: Value,
}

impl Peer {
    /// A broken connection shows when the answer is awaited.
    pub fn send(&mut self, message: &Value) {
        drop(self.socket.send(Message::text(message.to_string())));
    }

    fn receive(&mut self) -> Result<Value, String> {
        loop {
            if let Message::Text(text) = self.socket.read().map_err(|error| error.to_string())? {
                let mut message: Value = text.parse().unwrap();
                if let Some(table) = message.get_mut("table") {
                    self.table = table.take();
                }
                return message["error"].as_str().map(String::from).map_or(Ok(message), Err);
            }
        }
    }

    /// Waits for the answer to the oldest command that has had none.
    pub fn answer(&mut self) -> Result<(), String> {
        while self.receive()?["done"] != true {}
        Ok(())
    }

    pub fn order(&mut self, command: Value) -> Result<(), String> {
        self.send(&command);
        self.answer()
    }

    /// Waits until the table is as wanted.
    pub fn see(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Result<&Value, String> {
        while self.table.is_null() || !is_wanted(&self.table) {
            self.receive()?;
        }
        Ok(&self.table)
    }
}

pub fn stone(cell: &str) -> Value {
    json!({"act": {"cell": cell}})
}

pub fn moves(table: &Value) -> &[Value] {
    table["sheet"]["moves"].as_array().unwrap()
}
