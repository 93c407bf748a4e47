//! `oddsmith serve`, over a plain socket.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::{command, run};

const BOARD: &str = "100021003233a985";

struct Server {
    child: Child,
    address: String,
}

#[derive(Debug)]
struct Reply {
    head: String,
    body: String,
}

impl Server {
    fn start(flags: &[&str]) -> Self {
        let mut serve = command(&["serve", "--port", "0", "--json"]);
        let mut child = serve
            .args(flags)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let line = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let url = serde_json::from_str::<Value>(&line).unwrap()["url"].take();
        let address = url
            .as_str()
            .unwrap()
            .trim_start_matches("http://")
            .trim_end_matches('/')
            .to_owned();
        assert!(address.starts_with("127.0.0.1:"));
        Self { child, address }
    }

    fn send(&self, request: &str, body: &str) -> TcpStream {
        self.send_with("Host: localhost", request, body)
    }

    fn send_with(&self, headers: &str, request: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let head = format!(
            "{request} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}",
            body.len()
        );
        stream
            .write_all(format!("{head}\r\n\r\n{body}").as_bytes())
            .unwrap();
        stream
    }

    fn ask(&self, request: &str, body: &str) -> Reply {
        let mut text = String::new();
        self.send(request, body).read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Reply {
            head: head.to_owned(),
            body: body.to_owned(),
        }
    }

    fn api(&self, route: &str, body: Value) -> Reply {
        self.ask(&format!("POST /api/{route}"), &body.to_string())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Reply {
    #[track_caller]
    fn text(self) -> String {
        assert!(self.head.starts_with("HTTP/1.1 200"), "{self:?}");
        self.body
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    #[track_caller]
    fn refused(self, cause: &str) {
        assert!(
            self.head.starts_with("HTTP/1.1 400") && self.body.contains(cause),
            "{self:?}"
        );
    }
}

#[test]
fn only_the_servers_own_page_may_use_the_api() {
    let server = Server::start(&["--eval", "score"]);
    let status = |headers: &str, request: &str| {
        let mut text = String::new();
        let mut stream = server.send_with(headers, request, "");
        stream.read_to_string(&mut text).unwrap();
        text[9..12].to_owned()
    };
    let best_move = format!("GET /move?board={BOARD}");
    for own in [
        "Host: localhost:8080",
        "Host: 127.0.0.1:8080\r\nOrigin: http://127.0.0.1:8080\r\nSec-Fetch-Site: same-origin",
        "Host: [::1]:8080\r\nOrigin: http://[::1]:8080",
    ] {
        assert_eq!(status(own, "GET /api/setup"), "200", "{own}");
    }
    for foreign in [
        "Host: rebound.example\r\nOrigin: http://rebound.example",
        "Host: localhost.rebound.example",
        "Host: localhost:8080\r\nOrigin: https://other.example",
        "Host: localhost:8080\r\nOrigin: http://localhost:3000",
        "Host: localhost:8080\r\nOrigin: null",
        "Host: localhost:8080\r\nSec-Fetch-Site: cross-site",
    ] {
        assert_eq!(status(foreign, "GET /api/setup"), "403", "{foreign}");
        assert_eq!(status(foreign, "POST /api/new"), "403", "{foreign}");
        assert_eq!(status(foreign, &best_move), "200", "{foreign}");
    }
}

#[test]
fn a_move_is_exactly_one_byte() {
    let server = Server::start(&[]);
    let best = run(&["advise", BOARD, "--json"]).json()["best"].take();
    let reply = server.ask(&format!("GET /move?board={}", BOARD.to_uppercase()), "");
    assert!(
        reply.head.contains("Content-Type: text/plain\r\n"),
        "{reply:?}"
    );
    assert!(
        reply.head.contains("Access-Control-Allow-Origin: *"),
        "{reply:?}"
    );
    assert_eq!(reply.text(), best.as_str().unwrap()[..1]);
    assert_eq!(
        server.ask("GET /move?board=1212212112122121", "").text(),
        "g"
    );
    assert_eq!(
        server
            .ask(&format!("POST /analyze?board={BOARD}&me=l"), "")
            .text(),
        ""
    );
}

#[test]
fn a_preflight_request_is_answered() {
    let server = Server::start(&["--search", "greedy", "--eval", "score"]);
    for route in ["move", "analyze"] {
        let Reply { head, body } = server.ask(&format!("OPTIONS /{route}?board={BOARD}"), "");
        assert!(
            head.starts_with("HTTP/1.1 204") && body.is_empty(),
            "{head}"
        );
        for allowed in ["Origin: *", "Methods: GET, POST", "Private-Network: true"] {
            assert!(
                head.contains(&format!("Access-Control-Allow-{allowed}")),
                "{head}"
            );
        }
    }
}

#[test]
fn a_replay_is_opened_reviewed_and_saved() {
    let server = Server::start(&["--search", "greedy", "--eval", "score"]);
    let replay = "4x4-1_00000g00O";
    let record = server.ask("POST /api/game/open", replay).json();
    assert_eq!(record["turns"], json!(["l032"]));
    assert_eq!(server.api("paste", json!(replay)).json(), record);
    assert_eq!(server.api("game", record.clone()).json()["score"], 4);
    assert_eq!(server.api("game/review", record.clone()).json()["moves"], 1);
    // A record has no times, so the saved replay marks them as unknown, in Latin-1 digits.
    let saved = server.api("game/save", record.clone()).json();
    let bytes: Vec<u8> = serde_json::from_value(saved["bytes"].clone()).unwrap();
    let saved: String = bytes.into_iter().map(char::from).collect();
    assert_eq!(server.ask("POST /api/game/open", &saved).json(), record);
}

#[test]
fn a_bad_request_gets_its_cause() {
    let server = Server::start(&["--search", "greedy", "--eval", "score"]);
    server.ask("GET /move", "").refused("board");
    server.ask("GET /move?board=12", "").refused("16 cells");
    server
        .ask("GET /move?board=hh00000000000000", "")
        .refused("131072");
    server
        .ask(&format!("POST /analyze?board={BOARD}&me=sideways"), "")
        .refused("sideways");
    server.ask("POST /api/board", "{").refused("JSON");
    server
        .ask("POST /api/board", &" ".repeat(3 << 20))
        .refused("limit");
    server
        .ask("POST /api/game/open", "4x4-1_00000g002")
        .refused("move 1");
    server
        .api("board", json!({ "board": "2 63 / 4 8" }))
        .refused("63");
    server
        .api("move", json!({ "board": "2 4 / . .", "direction": "up" }))
        .refused("illegal");
    server
        .api("advise", json!({ "board": BOARD, "player": "Cargo.toml" }))
        .refused("not a player");
    server
        .api("play", json!({ "board": BOARD, "moves": 1001 }))
        .refused("1000");
    server
        .api("ring/board", json!({ "size": 101 }))
        .refused("100 cells");
    for (turn, cause) in [
        ("u112", "move 1"),
        ("dé", "not a turn"),
        ("d992", "not a turn"),
    ] {
        let record = json!({ "start": "2 4 / . .", "turns": [turn] });
        server.api("game", record).refused(cause);
    }
    server
        .api("dice", json!({ "dice": "d6+" }))
        .refused(r#""span":{"index":0"#);
    for (field, value, cause) in [
        ("set", json!({ "luck": 1 }), "luck"),
        ("turns", json!(51), "50 turns"),
        ("rerolls", json!(6), "5 re-rolls"),
        ("dice", json!("9d6"), "3 dice"),
        ("dice", json!("d100"), "rolls"),
        ("from", json!(24), "off the board"),
    ] {
        let mut question =
            json!({ "board": { "size": 24 }, "from": 0, "to": [4], "dice": "d6", "turns": 3 });
        question[field] = value;
        server.api("ring/odds", question).refused(cause);
    }
}

#[test]
fn many_clients_at_once_each_get_their_own_answer() {
    let server = Server::start(&["--search", "greedy", "--eval", "score"]);
    // Each of these boards allows one move only.
    let cases = [
        ("1234000000000000", "d"),
        ("0000000000001234", "u"),
        ("1000200030004000", "r"),
        ("0001000200030004", "l"),
    ];
    std::thread::scope(|scope| {
        for (board, only) in cases.into_iter().cycle().take(32) {
            let server = &server;
            scope.spawn(move || {
                for _ in 0..5 {
                    assert_eq!(
                        server.ask(&format!("GET /move?board={board}"), "").text(),
                        only
                    );
                    server
                        .ask(&format!("GET /move?board={board}0"), "")
                        .refused("17");
                }
            });
        }
    });
}

#[test]
fn slow_searches_hold_up_no_other_request() {
    let server = Server::start(&[
        "--search",
        "minimax",
        "--eval",
        "score",
        "--depth",
        "64",
        "--threads",
        "1",
    ]);
    let slow = [(); 2].map(|()| server.send(&format!("GET /move?board={BOARD}"), ""));
    let advice = server.api(
        "advise",
        json!({ "board": "2 4 / . .", "player": "random" }),
    );
    assert_eq!(advice.json()["best"], "down");
    for stream in slow {
        stream.set_nonblocking(true).unwrap();
        assert!(
            stream.peek(&mut [0]).is_err(),
            "the search should still be running"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_work_of_a_ring_request_ends_with_the_request() {
    use std::time::Duration;

    let server = Server::start(&["--search", "greedy", "--eval", "score"]);
    // In ticks of 10 ms, of user and of system time.
    let cpu_time = || -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", server.child.id())).unwrap();
        let fields = stat.split(' ').skip(13).take(2);
        fields.map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    };
    let question = json!({
        "board": { "size": 100 }, "from": 50, "to": [0], "dice": "3d20", "rerolls": 1, "turns": 50
    });
    server.api("ring/odds", question).refused("limit of 8s");
    let before = cpu_time();
    std::thread::sleep(Duration::from_secs(1));
    assert!(cpu_time() - before < 5);
}
