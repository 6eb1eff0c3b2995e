//! A loopback HTTP server whose answers a test decides.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

pub struct Request {
    /// The path, or for a proxy the whole address.
    pub target: String,
    /// How many requests came before it.
    pub number: usize,
    pub authorization: Option<String>,
    pub host: Option<String>,
    pub proxy_authorization: Option<String>,
    pub body: Vec<u8>,
}

pub struct Server {
    pub url: String,
    targets: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// `answer` returns the whole response.
    pub fn start<T: AsRef<[u8]>>(answer: impl Fn(Request) -> T + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            targets: Arc::default(),
        };
        let (targets, answer) = (server.targets.clone(), Arc::new(answer));
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (targets, answer) = (targets.clone(), answer.clone());
                thread::spawn(move || serve(&stream, &targets, &*answer));
            }
        });
        server
    }

    pub fn targets(&self) -> Vec<String> {
        self.targets.lock().unwrap().clone()
    }
}

fn serve<T: AsRef<[u8]>>(
    mut stream: &TcpStream,
    targets: &Mutex<Vec<String>>,
    answer: &dyn Fn(Request) -> T,
) -> Option<()> {
    let mut reader = BufReader::new(stream);
    let lines = reader.by_ref().lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let target = head.first()?.split(' ').nth(1)?.to_owned();
    let number = {
        let mut targets = targets.lock().unwrap();
        targets.push(target.clone());
        targets.len() - 1
    };
    let header = |name: &str| {
        let line = head
            .iter()
            .find(|line| line.to_lowercase().starts_with(name))?;
        Some(line[name.len()..].trim().to_owned())
    };
    if header("expect:").is_some() {
        stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n").ok()?;
    }
    let mut body = vec![0; header("content-length:").map_or(0, |text| text.parse().unwrap())];
    reader.read_exact(&mut body).ok()?;
    let request = Request {
        target,
        number,
        authorization: header("authorization:"),
        host: header("host:"),
        proxy_authorization: header("proxy-authorization:"),
        body,
    };
    stream.write_all(answer(request).as_ref()).ok()
}

/// `status` may be followed by header lines.
pub fn response(status: &str, body: &str) -> String {
    let length = body.len();
    format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}")
}

/// A server of files that a test can change.
pub struct Site {
    pub server: Server,
    files: Arc<Mutex<BTreeMap<String, String>>>,
}

impl Site {
    pub fn start() -> Self {
        let files = Arc::<Mutex<BTreeMap<String, String>>>::default();
        let shared = files.clone();
        let server = Server::start(move |request| {
            let found = shared.lock().unwrap().get(&request.target).cloned();
            found.map_or(response("404 Not Found", ""), |text| {
                response("200 OK", &text)
            })
        });
        Self { server, files }
    }

    pub fn put(&self, path: &str, text: String) {
        self.files.lock().unwrap().insert(path.to_owned(), text);
    }

    /// The source for `/REF/crd.yaml`.
    pub fn source(&self, reference: &str) -> String {
        let url = &self.server.url;
        format!("{{ url = \"{url}/{{ref}}/crd.yaml\", ref = \"{reference}\" }}")
    }
}
